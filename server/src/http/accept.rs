//! The accept loop. It serves HTTP on each connection, and rejects those that are over a limit.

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
use tokio_util::sync::CancellationToken;

use super::{ApiError, layers};
use crate::{
    limits::{LimitExceeded, ServerLimiter},
    transport,
};

/// The queue of connections that are not accepted yet. It is long, because all players reconnect at once
/// after a restart.
const BACKLOG: u32 = 4096;
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Limits how many rejected connections are being told why. Any more are closed with no answer.
static REJECTIONS: Semaphore = Semaphore::const_new(64);
const REJECTION_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {cause}. Choose another address or port with {flag}.")]
pub(crate) struct BindError {
    address: SocketAddr,
    cause: io::Error,
    flag: &'static str,
}

/// Listens on `address`. `flag` is the flag that chose it, for the error to name.
pub(crate) fn bind(address: SocketAddr, flag: &'static str) -> Result<TcpListener, BindError> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() };
    socket.and_then(|socket| listen(socket, address)).map_err(|cause| BindError { address, cause, flag })
}

fn listen(socket: TcpSocket, address: SocketAddr) -> io::Result<TcpListener> {
    // On Windows, `[::]` would otherwise leave IPv4 out.
    if address.is_ipv6() {
        SockRef::from(&socket).set_only_v6(false)?;
    }
    // On Unix, this lets a restarted server have its port at once. On Windows, it would let two servers share
    // a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Accepts connections for ever. Those that still speak HTTP are closed when `closing` is cancelled.
///
/// `axum::serve` would not do, because the sockets that it upgrades cannot be moved to a room's thread.
pub(crate) async fn accept_connections(
    listener: TcpListener,
    router: Router,
    limiter: &Arc<ServerLimiter>,
    closing: &CancellationToken,
) -> Infallible {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(limiter.limits.hello_timeout())
        .max_buf_size(MAX_HEADER_BYTES);
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                // The usual cause is a lack of file handles, so trying again at once would not help.
                tracing::warn!("cannot accept a connection: {error}");
                time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let permit = match limiter.connect(peer.ip().to_canonical()) {
            Ok(permit) => Arc::new(permit),
            Err(why) => {
                reject(stream, why);
                continue;
            }
        };
        // An input is only a few bytes, and must not wait for more to fill a packet.
        stream.set_nodelay(true).ok();
        let routes = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(permit.clone());
            routes.call(request)
        });
        let stream = transport::http_stream(stream, limiter.limits.hello_timeout());
        let connection = http.serve_connection(stream, service).with_upgrades();
        tokio::spawn(closing.clone().run_until_cancelled_owned(connection));
    }
}

fn reject(stream: TcpStream, why: LimitExceeded) {
    let Ok(slot) = REJECTIONS.try_acquire() else { return };
    let error = ApiError::from(why);
    let refuse = TowerToHyperService::new(Router::new().fallback(async || error).layer(layers::cors()));
    let connection = http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), refuse);
    tokio::spawn(async move {
        time::timeout(REJECTION_TIMEOUT, connection).await.ok();
        drop(slot);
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
