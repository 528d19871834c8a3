//! Makes one HTTP request to the webhook's address.

use std::{
    io,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use jiff::{Timestamp, fmt::rfc2822::DateTimeParser};
use percent_encoding::percent_decode_str;
use tokio::sync::oneshot;
use ureq::{
    Agent, Body, RequestBuilder,
    http::{Response, StatusCode, header},
    tls::{Certificate, RootCerts, TlsConfig},
    typestate::WithBody,
    unversioned::transport::DefaultConnector,
};
use url::Url;

use super::{resolver::CachingResolver, signature::SigningKey};

/// For a whole request, from looking up the host to the end of the answer.
pub(super) const POST_TIMEOUT: Duration = Duration::from_secs(15);
/// An answer's body is read only so that its connection can be used again.
const ANSWER_BODY_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_ANSWER_BYTES: u64 = 64 * 1024;

/// Why a post failed. It holds nothing of the URL, nor of the answer's body, which may repeat the URL.
#[derive(Debug, thiserror::Error)]
pub(super) enum PostError {
    #[error("it answered {status}{}", if status.is_redirection() { ", and redirects are not followed" } else { "" })]
    Status { status: StatusCode, retry_after: Option<Duration> },
    #[error("it did not answer within {} s", POST_TIMEOUT.as_secs())]
    TimedOut,
    #[error(
        "its certificate has expired, is for another name, or is from an authority that SSL_CERT_FILE must name"
    )]
    Certificate,
    #[error("it cannot be reached: {0}")]
    Unreachable(io::Error),
    #[error("it gave no answer in HTTP")]
    NoAnswer,
}

impl From<ureq::Error> for PostError {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(_) => Self::TimedOut,
            ureq::Error::Io(error) => match error.get_ref().and_then(|inner| inner.downcast_ref()) {
                Some(rustls::Error::InvalidCertificate(_)) => Self::Certificate,
                _ => Self::Unreachable(error),
            },
            ureq::Error::HostNotFound => Self::Unreachable(io::ErrorKind::HostUnreachable.into()),
            _ => Self::NoAnswer,
        }
    }
}

/// A request, its body, and where its outcome goes.
type Job = (RequestBuilder<WithBody>, String, oneshot::Sender<Result<(), PostError>>);

#[derive(Clone)]
pub(super) struct Endpoint {
    jobs: mpsc::Sender<Job>,
    agent: Agent,
    url: Url,
    authorization: Option<String>,
    key: Option<SigningKey>,
}

impl Endpoint {
    pub(super) fn new(mut url: Url, key: Option<SigningKey>) -> io::Result<Self> {
        // ureq would send a user and a password without decoding them.
        let login = format!("{}:{}", url.username(), url.password().unwrap_or_default());
        let authorization = (login != ":")
            .then(|| format!("Basic {}", BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&login)))));
        url.set_username("").and(url.set_password(None)).ok();
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .timeout_global(Some(POST_TIMEOUT))
            .timeout_recv_body(Some(ANSWER_BODY_TIMEOUT))
            .user_agent(concat!("Seedcade/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls_config())
            .build();
        let agent = Agent::with_parts(config, DefaultConnector::new(), CachingResolver::default());
        Ok(Self { jobs: start_thread()?, agent, url, authorization, key })
    }

    /// The same address, for posts that neither wait for this one's nor hold them up.
    pub(super) fn on_own_thread(&self) -> io::Result<Self> {
        Ok(Self { jobs: start_thread()?, ..self.clone() })
    }

    pub(super) async fn post(&self, id: &str, body: String) -> Result<(), PostError> {
        let timestamp = Timestamp::now().as_second();
        let mut request = self
            .agent
            .post(self.url.as_str())
            .content_type("application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp);
        if let Some(key) = &self.key {
            request = request.header("webhook-signature", key.sign(id, timestamp, &body));
        }
        if let Some(authorization) = &self.authorization {
            request = request.header(header::AUTHORIZATION, authorization);
        }
        let (sender, outcome) = oneshot::channel();
        self.jobs.send((request, body, sender)).ok();
        outcome.await.unwrap_or(Err(PostError::NoAnswer))
    }
}

/// The thread is not the runtime's, since a runtime that stops would wait for a receiver that hangs.
fn start_thread() -> io::Result<mpsc::Sender<Job>> {
    let (jobs, queue) = mpsc::channel::<Job>();
    thread::Builder::new().name("webhook".into()).spawn(move || {
        for (request, body, outcome) in queue {
            outcome.send(request.send(body).map_err(PostError::from).and_then(judge)).ok();
        }
    })?;
    Ok(jobs)
}

/// Trusts the system's authorities, so that a host can add their own. A small container has none, and then
/// Mozilla's list is used, which is built in.
fn tls_config() -> TlsConfig {
    let system = rustls_native_certs::load_native_certs();
    for error in system.errors {
        tracing::warn!("the webhook cannot use some certificate authorities: {error}");
    }
    let roots = match system.certs.as_slice() {
        [] => RootCerts::WebPki,
        roots => roots.iter().map(|root| Certificate::from_der(root).to_owned()).into(),
    };
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is far lighter to build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(provider).build()
}

fn judge(mut answer: Response<Body>) -> Result<(), PostError> {
    answer.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec().ok();
    let status = answer.status();
    if status.is_success() {
        return Ok(());
    }
    let asked = answer.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok());
    Err(PostError::Status { status, retry_after: asked.and_then(|text| retry_after(text, Timestamp::now())) })
}

/// Reads a number of seconds, which may have a fraction, or a date.
fn retry_after(text: &str, now: Timestamp) -> Option<Duration> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => DateTimeParser::new().parse_timestamp(text).ok()?.duration_since(now).try_into().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let ms =
            |text| retry_after(text, "2026-01-31T18:00:00Z".parse().unwrap()).map(|wait| wait.as_millis());
        assert_eq!(["3", "0.25", "Sat, 31 Jan 2026 18:02:00 GMT"].map(ms), [3000, 250, 120_000].map(Some));
        assert_eq!(["-1", "NaN", "1e99", "soon", "", "Sat, 31 Jan 2026 17:00:00 GMT"].map(ms), [None; 6]);
    }
}
