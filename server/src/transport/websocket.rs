//! Polls tungstenite over a tokio stream.
//!
//! tokio-tungstenite does the same, but passes each call's waker through four cells of its own. Those are cache misses,
//! and a room pays them for every frame.

use std::{
    io::{self, Read, Write},
    pin::Pin,
    task::{Context, Poll},
};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tungstenite::{
    Error, Message, Result,
    protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext},
};

use super::movable_stream::MovableStream;

/// This is enough for the largest message. Without it, a message of endless empty fragments would hold the thread.
const READS_PER_POLL: u32 = 32;

pub(super) struct WebSocket {
    pub(super) tcp: MovableStream,
    protocol: WebSocketContext,
}

impl WebSocket {
    /// `read` holds the bytes that were already read from the stream.
    pub(super) fn new(tcp: MovableStream, read: Vec<u8>, config: WebSocketConfig) -> Self {
        Self { tcp, protocol: WebSocketContext::from_partially_read(read, Role::Server, Some(config)) }
    }

    pub(super) fn poll_read(&mut self, cx: &mut Context<'_>) -> Poll<Result<Message>> {
        as_poll(self.protocol.read(&mut NonBlocking::new(&mut self.tcp, cx)))
    }

    /// The message is taken even if this is pending. Flush before writing another.
    pub(super) fn poll_write(&mut self, cx: &mut Context<'_>, message: Message) -> Poll<Result<()>> {
        as_poll(self.protocol.write(&mut NonBlocking::new(&mut self.tcp, cx), message))
    }

    pub(super) fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<Result<()>> {
        as_poll(self.protocol.flush(&mut NonBlocking::new(&mut self.tcp, cx)))
    }

    /// Sends `frame`, or answers the client if that closed first.
    pub(super) fn poll_close(&mut self, cx: &mut Context<'_>, frame: CloseFrame) -> Poll<Result<()>> {
        match self.protocol.close(&mut NonBlocking::new(&mut self.tcp, cx), Some(frame)) {
            Err(Error::ConnectionClosed) => Poll::Ready(Ok(())),
            closed => as_poll(closed),
        }
    }
}

/// A stream that fails with `WouldBlock` where it would wait, and wakes its context when that is over.
struct NonBlocking<'a, 'b> {
    tcp: Pin<&'a mut MovableStream>,
    cx: &'a mut Context<'b>,
    reads_left: u32,
}

impl<'a, 'b> NonBlocking<'a, 'b> {
    fn new(tcp: &'a mut MovableStream, cx: &'a mut Context<'b>) -> Self {
        Self { tcp: Pin::new(tcp), cx, reads_left: READS_PER_POLL }
    }
}

impl Read for NonBlocking<'_, '_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.reads_left == 0 {
            self.cx.waker().wake_by_ref();
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.reads_left -= 1;
        let mut buffer = ReadBuf::new(bytes);
        as_result(self.tcp.as_mut().poll_read(self.cx, &mut buffer)).map(|()| buffer.filled().len())
    }
}

impl Write for NonBlocking<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        as_result(self.tcp.as_mut().poll_write(self.cx, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn as_result<T>(poll: Poll<io::Result<T>>) -> io::Result<T> {
    match poll {
        Poll::Ready(result) => result,
        Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
    }
}

fn as_poll<T>(result: Result<T>) -> Poll<Result<T>> {
    match result {
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => Poll::Pending,
        result => Poll::Ready(result),
    }
}
