//! The stream that hyper speaks HTTP over, and how to get it back after an upgrade.

use std::{pin::Pin, time::Duration};

use hyper::upgrade::{Parts, Upgraded};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_io_timeout::TimeoutWriter;

use super::movable_stream::MovableStream;

#[cfg(target_os = "linux")]
const MAX_UNSENT_BYTES: u32 = 64 << 10;

type HttpStream = TokioIo<Pin<Box<TimeoutWriter<MovableStream>>>>;

/// Wraps a new connection for hyper. A write fails once the client has read nothing for `write_timeout`, so
/// that an unread answer is not kept for ever.
pub(crate) fn http_stream(tcp: TcpStream, write_timeout: Duration) -> HttpStream {
    // By default, Linux queues megabytes and takes no more until a third of them is sent. A slow reader would
    // then look as if it had stopped.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(&tcp).set_tcp_notsent_lowat(MAX_UNSENT_BYTES).ok();
    let mut stream = TimeoutWriter::new(MovableStream::Attached(tcp));
    stream.set_timeout(Some(write_timeout));
    TokioIo::new(Box::pin(stream))
}

/// Takes the TCP stream back from hyper, with any bytes that hyper has read beyond the request.
pub(crate) fn take_upgraded(upgraded: Upgraded) -> Option<(MovableStream, Vec<u8>)> {
    let Parts { io, read_buf, .. } = upgraded.downcast::<HttpStream>().ok()?;
    let tcp = std::mem::replace(io.into_inner().as_mut().get_pin_mut().get_mut(), MovableStream::Broken);
    Some((tcp, read_buf.to_vec()))
}
