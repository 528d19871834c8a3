//! HTTP requests, each on a thread of its own.

use std::{io::Read, sync::mpsc::Sender, thread, time::Duration};

use ureq::{
    Agent, http,
    tls::{Certificate, RootCerts, TlsConfig},
};

use crate::platform::{HttpRequest, HttpResponse};

const TIMEOUT: Duration = Duration::from_secs(10);
/// The longest answer is a player's data, which has about 400 bytes for each match.
const LONGEST_ANSWER: u64 = 64 << 20;

pub(super) fn agent() -> Agent {
    // The system's root certificates are used, as for the socket, so that a host's own authority can be
    // trusted.
    let trusted = rustls_native_certs::load_native_certs().certs;
    let roots = RootCerts::from(trusted.iter().map(|root| Certificate::from_der(root).to_owned()));
    // No proxy is used, because the socket cannot use one and a server on the home network is not behind one.
    Agent::config_builder()
        .http_status_as_error(false)
        .timeout_global(Some(TIMEOUT))
        .tls_config(TlsConfig::builder().root_certs(roots).build())
        .proxy(None)
        .build()
        .into()
}

pub(super) fn fetch(agent: Agent, root: String, request: HttpRequest, answer: Sender<HttpResponse>) {
    thread::spawn(move || {
        if let Ok(response) = run(&agent, &root, request) {
            // Sending fails if the screen that asked has closed, and then nobody needs the answer.
            let _ = answer.send(response);
        }
    });
}

fn run(agent: &Agent, root: &str, request: HttpRequest) -> Result<HttpResponse, ureq::Error> {
    let mut head = http::Request::builder().method(request.method).uri(format!("{root}{}", request.path));
    if let Some(token) = request.token {
        head = head.header("Authorization", format!("Bearer {token}"));
    }
    let mut response = match request.body {
        Some(body) => agent.run(head.header("Content-Type", "application/json").body(body)?)?,
        None => agent.run(head.body(())?)?,
    };
    let mut body = Vec::new();
    response.body_mut().as_reader().take(LONGEST_ANSWER).read_to_end(&mut body)?;
    Ok(HttpResponse { status: response.status().as_u16(), body })
}
