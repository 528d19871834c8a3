//! The error for a limit that was reached.

use seedcade_shared::{ErrorCode, Refusal};

use crate::metrics::METRICS;

/// Whose limit was reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LimitScope {
    /// The server is full, through no fault of this client.
    Server,
    /// The client's address has used more than its share.
    Address,
}

/// Creating one counts a refusal in the metrics, under the name of the flag that sets the limit, or else `busy`.
#[derive(Debug)]
pub(crate) struct LimitExceeded {
    pub(crate) message: String,
    pub(crate) scope: LimitScope,
    pub(crate) retry_seconds: Option<u64>,
}

impl LimitExceeded {
    pub(crate) fn for_server(flag: &'static str, message: String) -> Self {
        METRICS.refused(flag);
        Self { message, scope: LimitScope::Server, retry_seconds: None }
    }

    pub(super) fn for_address(flag: &'static str, message: String, retry_seconds: Option<u64>) -> Self {
        METRICS.refused(flag);
        Self { message, scope: LimitScope::Address, retry_seconds }
    }
}

impl From<LimitExceeded> for Refusal {
    fn from(exceeded: LimitExceeded) -> Self {
        let code = match exceeded.scope {
            LimitScope::Server => ErrorCode::Unavailable,
            LimitScope::Address => ErrorCode::TooMany,
        };
        Self::new(code, exceeded.message)
    }
}
