//! `/ws`: upgrades an HTTP request to a WebSocket, and starts its connection's task.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension,
    body::Body,
    extract::{Request, State},
    response::Response,
};
use seedcade_shared::protocol::Format;
use serde::Deserialize;
use tracing::Instrument;
use tungstenite::handshake::server::create_response_with_body;

use super::{ApiError, extract::QueryParams};
use crate::{
    app::AppState,
    connection,
    limits::{ClientLimiter, ConnectionPermit},
    transport::{self, ClientSocket},
};

#[derive(Deserialize)]
pub(super) struct SocketParams {
    #[serde(default)]
    format: Format,
}

pub(super) async fn upgrade(
    State(app): State<AppState>,
    QueryParams(params): QueryParams<SocketParams>,
    Extension(permit): Extension<Arc<ConnectionPermit>>,
    Extension(client): Extension<ClientLimiter>,
    request: Request,
) -> Result<Response, ApiError> {
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|why| ApiError::bad_request(format!("This address takes only WebSockets. {why}.")))?;
    let invite_address = app.address.for_invite(request.headers());
    let upgrade = hyper::upgrade::on(request);
    let id = transport::connection_id(Duration::ZERO);
    // A direct connection was counted against its address when it was accepted. Behind a proxy, the address
    // is only known now.
    let slot = if permit.is_proxy() { client.connect()? } else { None };
    let sockets = app.sockets.clone();
    let task = async move {
        let (tcp, unread) = transport::take_upgraded(upgrade.await.ok()?)?;
        let socket = ClientSocket::new(id, tcp, unread, params.format, &app.limiter.limits);
        connection::serve(&app, Box::new(socket), invite_address, &client).await;
        drop((permit, slot));
        Some(())
    };
    sockets.spawn(task.instrument(tracing::info_span!("connection", id = id.0)));
    Ok(response)
}
