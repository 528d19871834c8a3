//! The one error type of the API: an RFC 9457 problem document.

use axum::{
    Extension, Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use seedcade_shared::{ErrorCode, Refusal};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{limits::Exceeded, names::BadName, secrets::BadCode, store::StoreError};

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

/// 400 is for what does not fit the OpenAPI document, and 409 for what fits it and breaks a rule.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Code {
    Malformed,
    BadToken,
    Banned,
    NotFound,
    WrongMethod,
    TooSlow,
    NameTaken,
    BadName,
    BadSetup,
    BadCursor,
    Contradictory,
    TooLarge,
    TooMany,
    Unavailable,
}

impl Code {
    fn status(self) -> StatusCode {
        match self {
            Self::Malformed => StatusCode::BAD_REQUEST,
            Self::BadToken => StatusCode::UNAUTHORIZED,
            Self::Banned => StatusCode::FORBIDDEN,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::NameTaken | Self::BadName | Self::BadSetup | Self::BadCursor | Self::Contradictory => {
                StatusCode::CONFLICT
            }
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// Why a request was refused (RFC 9457).
#[derive(Debug, Clone, Serialize, ToSchema)]
pub(crate) struct Problem {
    #[schema(example = "about:blank")]
    r#type: &'static str,
    #[schema(example = "Not Found")]
    pub(super) title: &'static str,
    #[schema(example = 404)]
    status: u16,
    /// Names the cause, in words fit to show to a player.
    #[schema(example = "That player is not on this board.")]
    pub(super) detail: String,
    /// The kind of cause, for programs. Later releases add more.
    #[schema(value_type = String, example = "not_found")]
    code: Code,
    #[serde(skip)]
    retry_seconds: Option<u64>,
}

impl Problem {
    pub(super) fn new(code: Code, detail: impl ToString) -> Self {
        let status = code.status();
        let title = status.canonical_reason().unwrap_or_default();
        Self {
            r#type: "about:blank",
            title,
            status: status.as_u16(),
            detail: detail.to_string(),
            code,
            retry_seconds: None,
        }
    }

    pub(crate) fn bad_request(detail: impl ToString) -> Self {
        Self::new(Code::Malformed, detail)
    }

    pub(crate) fn not_found(detail: impl ToString) -> Self {
        Self::new(Code::NotFound, detail)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let challenge = matches!(self.code, Code::BadToken).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let retry = self.retry_seconds.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        // As an extension, it lets the pages show it as HTML.
        let headers = ([(header::CONTENT_TYPE, MEDIA_TYPE)], challenge, retry, Extension(self.clone()));
        (self.code.status(), headers, Json(self)).into_response()
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal.code {
            ErrorCode::Unavailable => Code::Unavailable,
            ErrorCode::BadToken => Code::BadToken,
            ErrorCode::Banned => Code::Banned,
            ErrorCode::UnknownGame | ErrorCode::UnknownRoom => Code::NotFound,
            ErrorCode::BadSetup | ErrorCode::WrongVersion => Code::BadSetup,
            _ => Code::Malformed,
        };
        Self::new(code, refusal)
    }
}

impl From<Exceeded> for Problem {
    fn from(Exceeded { sentence, is_global, retry_seconds }: Exceeded) -> Self {
        Self {
            retry_seconds,
            ..Self::new(if is_global { Code::Unavailable } else { Code::TooMany }, sentence)
        }
    }
}

impl From<BadName> for Problem {
    fn from(error: BadName) -> Self {
        Self::new(Code::BadName, error)
    }
}

impl From<BadCode> for Problem {
    fn from(error: BadCode) -> Self {
        Self::not_found(error)
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::NameTaken | StoreError::NameLooksTaken | StoreError::NameReserved => {
                Self::new(Code::NameTaken, error)
            }
            StoreError::NoPlayer(_) | StoreError::NoMatch(_) => Self::not_found(error),
            StoreError::Banned | StoreError::Silent | StoreError::Database(_) => error.into_refusal().into(),
        }
    }
}
