//! Taking connections, and turning away those that are over a limit.

use std::{convert::Infallible, io, net::SocketAddr, sync::Arc, time::Duration};

use axum::Router;
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use socket2::SockRef;
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    sync::Semaphore,
    time,
};

use crate::{
    http::{self, Problem},
    limits::{Exceeded, Gate},
    ws,
};

/// After a restart, everyone comes back at once.
const BACKLOG: u32 = 4096;
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Past this many at once, a connection is turned away without a word.
static EXPLANATIONS: Semaphore = Semaphore::const_new(64);
const EXPLAIN_WITHIN: Duration = Duration::from_secs(1);

pub(crate) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    listen(if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?, address)
}

fn listen(socket: TcpSocket, address: SocketAddr) -> io::Result<TcpListener> {
    // On Windows, `[::]` would otherwise leave IPv4 out.
    if address.is_ipv6() {
        SockRef::from(&socket).set_only_v6(false)?;
    }
    // Lets a restart have its port at once. On Windows it would let two servers share one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// In place of `axum::serve`, whose upgraded sockets cannot be moved to a room's thread.
pub(crate) async fn accept(listener: TcpListener, router: Router, gate: &Arc<Gate>) -> Infallible {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(gate.limits.hello_within())
        .max_buf_size(MAX_HEADER_BYTES);
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                // Usually out of file handles, which spinning would not mend.
                tracing::warn!("cannot accept a connection: {error}");
                time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let pass = match gate.connect(peer.ip().to_canonical()) {
            Ok(pass) => Arc::new(pass),
            Err(why) => {
                turn_away(stream, why);
                continue;
            }
        };
        // Inputs are a few bytes each and must not wait for company.
        stream.set_nodelay(true).ok();
        let routes = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(pass.clone());
            routes.call(request)
        });
        let stream = ws::http_stream(stream, gate.limits.hello_within());
        tokio::spawn(http.serve_connection(stream, service).with_upgrades());
    }
}

fn turn_away(stream: TcpStream, why: Exceeded) {
    let Ok(turn) = EXPLANATIONS.try_acquire() else { return };
    let problem = Problem::from(why);
    let refuse = TowerToHyperService::new(Router::new().fallback(async || problem).layer(http::cors()));
    let connection = http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), refuse);
    tokio::spawn(async move {
        time::timeout(EXPLAIN_WITHIN, connection).await.ok();
        drop(turn);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_ipv6_socket_takes_ipv4_too_whatever_the_systems_default() {
        let as_on_windows = TcpSocket::new_v6().unwrap();
        SockRef::from(&as_on_windows).set_only_v6(true).unwrap();
        let listener = listen(as_on_windows, "[::ffff:127.0.0.1]:0".parse().unwrap()).unwrap();
        TcpStream::connect(("127.0.0.1", listener.local_addr().unwrap().port())).await.unwrap();
    }
}
