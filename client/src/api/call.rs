//! Calls to the HTTP API, and their answers. Nothing here does any I/O.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use crate::platform::{HttpRequest, HttpResponse, Network};

/// Parses the body of a successful answer.
type Reader<T> = fn(&[u8]) -> Option<T>;

/// Why a call has no answer.
#[derive(Debug, Clone)]
pub(crate) struct Failure {
    /// A sentence for the player.
    pub(crate) why: String,
    /// The HTTP status, if the refusal came from Seedcade rather than from a proxy or a broken link.
    status: Option<u16>,
}

impl Failure {
    pub(crate) fn is_bad_token(&self) -> bool {
        self.status == Some(401)
    }

    pub(crate) fn is_forbidden(&self) -> bool {
        self.status == Some(403)
    }

    pub(crate) fn is_not_found(&self) -> bool {
        self.status == Some(404)
    }
}

/// A request that has yet to be sent, whose answer is a `T`.
pub(crate) struct Call<T> {
    method: &'static str,
    pub(super) path: String,
    body: Option<Value>,
    reader: Reader<T>,
}

impl<T: DeserializeOwned> Call<T> {
    pub(super) fn get(path: &str) -> Self {
        Self::new("GET", path, None)
    }

    pub(super) fn new(method: &'static str, path: &str, body: Option<Value>) -> Self {
        Self { body, ..Self::raw(method, path, |body| serde_json::from_slice(body).ok()) }
    }
}

impl<T> Call<T> {
    /// Makes a call whose answer is not JSON.
    pub(super) fn raw(method: &'static str, path: &str, reader: Reader<T>) -> Self {
        Self { method, path: format!("api/v1/{path}"), body: None, reader }
    }

    /// Adds a parameter to the query, if it has a value.
    pub(super) fn with(mut self, name: &str, value: Option<impl ToString>) -> Self {
        if let Some(value) = value {
            let joint = if self.path.contains('?') { '&' } else { '?' };
            self.path += &format!("{joint}{name}={}", percent_encode(&value.to_string()));
        }
        self
    }
}

/// The requests that wait to be sent. Screens add to it, and the client hands them to the network in each frame.
#[derive(Default)]
pub(crate) struct Http {
    queue: Vec<(HttpRequest, Sender<HttpResponse>)>,
    token_was_refused: bool,
}

impl Http {
    pub(crate) fn send<T>(&mut self, Call { method, path, body, reader }: Call<T>) -> Pending<T> {
        let (sender, receiver) = mpsc::channel();
        let body = body.map(|body| body.to_string());
        self.queue.push((HttpRequest { method, path, token: None, body }, sender));
        Pending(Some((receiver, reader)))
    }

    /// Polls a call that needed the player's token, and notes whether the server refused that token.
    pub(crate) fn poll_as_player<T>(&mut self, pending: &mut Pending<T>) -> Option<Result<T, Failure>> {
        let answer = pending.poll()?;
        self.token_was_refused |= answer.as_ref().is_err_and(Failure::is_bad_token);
        Some(answer)
    }

    /// Returns whether the server has refused the player's token since the last call.
    pub(crate) fn take_token_refusal(&mut self) -> bool {
        std::mem::take(&mut self.token_was_refused)
    }

    /// Starts every waiting request. Each carries the token, since on a members-only server even a read needs it.
    pub(crate) fn flush(&mut self, network: &mut dyn Network, token: Option<&str>) {
        for (request, answer) in self.queue.drain(..) {
            network.fetch(HttpRequest { token: token.map(String::from), ..request }, answer);
        }
    }
}

/// An answer that is on its way. The default value waits for nothing.
pub(crate) struct Pending<T>(Option<(Receiver<HttpResponse>, Reader<T>)>);

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Pending<T> {
    pub(crate) fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    /// Returns the answer once, when it has arrived.
    pub(crate) fn poll(&mut self) -> Option<Result<T, Failure>> {
        let (response, reader) = self.0.as_ref()?;
        let answer = match response.try_recv() {
            Ok(response) => read(&response, *reader),
            Err(TryRecvError::Disconnected) => {
                Err(Failure { why: "The server cannot be reached.".into(), status: None })
            }
            Err(TryRecvError::Empty) => return None,
        };
        self.0 = None;
        Some(answer)
    }
}

fn read<T>(HttpResponse { status, body }: &HttpResponse, reader: Reader<T>) -> Result<T, Failure> {
    #[derive(Deserialize)]
    struct Problem {
        detail: String,
    }

    let answer = if (200..300).contains(status) {
        reader(body).map(Ok)
    } else {
        let refusal = |Problem { detail }| Err(Failure { why: detail, status: Some(*status) });
        serde_json::from_slice(body).ok().map(refusal)
    };
    answer.unwrap_or_else(|| {
        let why = format!("The answer (HTTP {status}) did not come from a Seedcade server.");
        Err(Failure { why, status: None })
    })
}

fn percent_encode(text: &str) -> String {
    let encode = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_told_in_the_server_s_words_if_it_has_any() {
        let reader = crate::api::rooms::create("any", crate::api::rooms::LevelRequest::Ordinary).reader;
        let fail =
            |status, body: &str| read(&HttpResponse { status, body: body.into() }, reader).err().unwrap();
        assert_eq!(fail(429, r#"{"title":"Too Many","detail":"Wait a minute."}"#).why, "Wait a minute.");
        assert!(fail(502, "<html>Bad gateway</html>").why.contains("HTTP 502"));
        assert!(fail(200, "<html>Hotel Wi-Fi</html>").why.contains("did not come from a Seedcade server"));
        assert!(fail(401, r#"{"detail":"Who?"}"#).is_bad_token());
        assert!(!fail(401, "<html>A proxy wants a password</html>").is_bad_token());
    }

    #[test]
    fn a_query_holds_only_the_parameters_that_have_values() {
        let call = Call::<()>::get("x").with("a", None::<u8>).with("b", Some("1+1=2")).with("c", Some(3));
        assert_eq!(call.path, "api/v1/x?b=1%2B1%3D2&c=3");
    }
}
