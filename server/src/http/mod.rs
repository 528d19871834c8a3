//! Everything that speaks HTTP: the accept loop, the API, the pages, the browser client and the upgrade at
//! `/ws`.

mod accept;
mod api;
mod assets;
mod error;
mod extract;
mod gate;
mod health;
mod key_cookie;
mod layers;
mod metrics;
mod pages;
mod router;
mod token_cookie;
mod websocket;

pub(crate) use accept::{BindError, accept_connections, bind};
pub use assets::BrowserClient;
pub(crate) use assets::has_client;
use error::{ApiError, ApiErrorCode};
pub(crate) use metrics::metrics_router;
pub(crate) use router::router;
