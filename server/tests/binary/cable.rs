//! The way to PostgreSQL, which a test can cut or freeze without troubling the tests beside it.

use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::watch,
};
use url::Url;

use crate::postgres;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum State {
    Whole,
    /// As a stopped database: connections close.
    Cut,
    /// As a hung one: connections stay open, and nothing comes.
    Frozen,
}

pub(crate) struct Cable {
    pub(crate) url: String,
    state: watch::Sender<State>,
}

impl Cable {
    /// To a fresh database. Its thread ends when it is dropped.
    pub(crate) async fn new(state: State) -> Self {
        let mut url = Url::parse(&postgres::fresh().await.url).unwrap();
        let (port, listener) = (url.port().unwrap(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let (state, watched) = watch::channel(state);
        std::thread::spawn(move || relay(listener, port, watched));
        Self { url: url.into(), state }
    }

    pub(crate) fn set(&self, state: State) {
        self.state.send_replace(state);
    }
}

#[tokio::main(flavor = "current_thread")]
async fn relay(listener: std::net::TcpListener, port: u16, mut state: watch::Receiver<State>) {
    listener.set_nonblocking(true).unwrap();
    let listener = TcpListener::from_std(listener).unwrap();
    loop {
        tokio::select! {
            accepted = listener.accept() => drop(tokio::spawn(carry(accepted.unwrap().0, port, state.clone()))),
            changed = state.changed() => if changed.is_err() { return },
        }
    }
}

async fn carry(mut near: TcpStream, port: u16, mut state: watch::Receiver<State>) -> Option<()> {
    let mut far = TcpStream::connect(("127.0.0.1", port)).await.ok()?;
    [&near, &far].into_iter().try_for_each(|end| end.set_nodelay(true)).ok()?;
    let mut copying = std::pin::pin!(copy_bidirectional(&mut near, &mut far));
    loop {
        let now = *state.borrow_and_update();
        if now == State::Cut {
            return None;
        }
        tokio::select! {
            biased;
            changed = state.changed() => changed.ok()?,
            _ = &mut copying, if now == State::Whole => return None,
        }
    }
}
