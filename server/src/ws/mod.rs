//! `/ws`: from an HTTP request to a socket that a room can own.

mod movable;
mod socket;
mod visit;

use std::{
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use axum::{
    Extension,
    body::Body,
    extract::{Request, State},
    response::Response,
};
use hyper::upgrade::Parts;
use hyper_util::rt::TokioIo;
use movable::Movable;
use seedcade_shared::{protocol::Format, room::ConnectionId};
use serde::Deserialize;
pub(crate) use socket::{Hangup, Socket};
use tokio::net::TcpStream;
use tokio_io_timeout::TimeoutWriter;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::Instrument;

use crate::{
    app::App,
    http::{Problem, Query},
    limits::{Pass, Visitor},
};

#[cfg(target_os = "linux")]
const MAX_UNSENT_BYTES: u32 = 64 << 10;

static CONNECTIONS: AtomicU64 = AtomicU64::new(0);

/// What HTTP is spoken over, and what an upgrade takes its socket back from.
type HttpStream = TokioIo<Pin<Box<TimeoutWriter<Movable>>>>;

/// A write fails once its reader has taken nothing for `patience`, so that an unread answer is not kept for ever.
pub(crate) fn http_stream(tcp: TcpStream, patience: Duration) -> HttpStream {
    // Linux would otherwise queue megabytes, and take no more until a third has gone: a slow reader would look stalled.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(&tcp).set_tcp_notsent_lowat(MAX_UNSENT_BYTES).ok();
    let mut stream = TimeoutWriter::new(Movable::Attached(tcp));
    stream.set_timeout(Some(patience));
    TokioIo::new(Box::pin(stream))
}

#[derive(Deserialize)]
pub(crate) struct Params {
    #[serde(default)]
    format: Format,
}

pub(crate) async fn upgrade(
    State(app): State<App>,
    Query(params): Query<Params>,
    Extension(pass): Extension<Arc<Pass>>,
    Extension(visitor): Extension<Visitor>,
    request: Request,
) -> Result<Response, Problem> {
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|why| Problem::bad_request(format!("This address takes only WebSockets. {why}.")))?;
    let address = app.address.for_visitor(request.headers());
    let upgrade = hyper::upgrade::on(request);
    let id = ConnectionId(CONNECTIONS.fetch_add(1, Ordering::Relaxed));
    // A direct connection was counted against its address when it was accepted.
    let seat = if pass.is_proxy() { visitor.connect()? } else { None };
    let sockets = app.sockets.clone();
    let connection = async move {
        let Parts { io, read_buf, .. } = upgrade.await.ok()?.downcast::<HttpStream>().ok()?;
        let tcp = std::mem::replace(io.into_inner().as_mut().get_pin_mut().get_mut(), Movable::Broken);
        let socket = Socket::new(id, tcp, read_buf.to_vec(), params.format, &app.gate.limits);
        drop(read_buf);
        visit::run(&app, Box::new(socket.await), address, &visitor).await;
        drop((pass, seat));
        Some(())
    };
    sockets.spawn(connection.instrument(tracing::info_span!("connection", id = id.0)));
    Ok(response)
}
