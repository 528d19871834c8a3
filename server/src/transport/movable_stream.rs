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

/// A tokio stream is always woken by the runtime that made it. If another thread used it, every packet would
/// wake two threads. After `detach`, this stream joins whichever runtime polls it next.
pub(crate) enum MovableStream {
    Attached(TcpStream),
    Detached(std::net::TcpStream),
    Broken,
}

impl MovableStream {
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

impl AsyncRead for MovableStream {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.get_mut().attached()?.poll_read(cx, buffer)
    }
}

impl AsyncWrite for MovableStream {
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

    /// This lets hyper send the browser client straight from memory, with no copy for each download.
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
