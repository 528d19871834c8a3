//! A TCP stream that can move between single-threaded runtimes.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};

/// A tokio stream is woken by the runtime that made it, which would cost a second thread's
/// wake-up for every packet. This one joins whichever runtime polls it after a `detach`.
pub(crate) enum Movable {
    Attached(TcpStream),
    Detached(std::net::TcpStream),
    Broken,
}

impl Movable {
    pub(super) fn detach(&mut self) {
        *self = match std::mem::replace(self, Self::Broken) {
            Self::Attached(stream) => stream.into_std().map_or(Self::Broken, Self::Detached),
            other => other,
        };
    }

    fn attached(&mut self) -> io::Result<Pin<&mut TcpStream>> {
        if !matches!(self, Self::Attached(_))
            && let Self::Detached(stream) = std::mem::replace(self, Self::Broken)
        {
            *self = Self::Attached(TcpStream::from_std(stream)?);
        }
        match self {
            Self::Attached(stream) => Ok(Pin::new(stream)),
            _ => Err(io::ErrorKind::NotConnected.into()),
        }
    }
}

impl AsyncRead for Movable {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.get_mut().attached()?.poll_read(cx, buffer)
    }
}

impl AsyncWrite for Movable {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.get_mut().attached()?.poll_write(cx, bytes)
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        parts: &[io::IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.get_mut().attached()?.poll_write_vectored(cx, parts)
    }

    /// So that hyper sends the browser's download from where it is, and makes no copy for each reader.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.get_mut().attached()?.poll_flush(cx)
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.get_mut().attached()?.poll_shutdown(cx)
    }
}
