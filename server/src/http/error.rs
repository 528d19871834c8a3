//! The API's one error type. It is sent as an RFC 9457 problem document.

use axum::{
    Extension, Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use seedcade_shared::{ErrorCode, Refusal};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    ids::IdError,
    limits::{LimitExceeded, LimitScope},
    names::NameError,
    ranking::{SeasonError, SeasonIdError},
    store::StoreError,
};

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

/// The kind of error. A request that does not fit the OpenAPI document gets 400. One that fits it and breaks
/// a rule gets 409.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ApiErrorCode {
    Malformed,
    BadToken,
    MembersOnly,
    Banned,
    BadInvite,
    ReadOnly,
    NameLocked,
    NotFound,
    WrongMethod,
    TooSlow,
    NameTaken,
    BadName,
    BadSetup,
    BadSeason,
    BadCursor,
    Contradictory,
    TooManyKeys,
    TooLarge,
    TooMany,
    Unavailable,
}

impl ApiErrorCode {
    fn status(self) -> StatusCode {
        match self {
            Self::Malformed => StatusCode::BAD_REQUEST,
            Self::BadToken | Self::MembersOnly => StatusCode::UNAUTHORIZED,
            Self::Banned | Self::BadInvite | Self::ReadOnly | Self::NameLocked => StatusCode::FORBIDDEN,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::NameTaken
            | Self::BadName
            | Self::BadSetup
            | Self::BadSeason
            | Self::BadCursor
            | Self::Contradictory
            | Self::TooManyKeys => StatusCode::CONFLICT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// Tells apart the causes of `not_found` that a program would handle differently.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum NotFoundReason {
    NotOnBoard,
    NoPlayer,
    NoSeason,
    Pruned,
}

/// Why a request was refused (RFC 9457).
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = Problem)]
pub(crate) struct ApiError {
    #[schema(example = "about:blank")]
    r#type: &'static str,
    #[schema(example = "Not Found")]
    pub(super) title: &'static str,
    #[schema(example = 404)]
    status: u16,
    /// The cause, in words that can be shown to a player.
    #[schema(example = "That player is not on this board.")]
    pub(super) detail: String,
    /// The kind of cause, for a program to act on. Later releases may add more kinds.
    #[schema(value_type = String, example = "not_found")]
    pub(super) code: ApiErrorCode,
    /// Narrows down some `not_found` errors: `not_on_board`, `no_player`, `no_season` or `pruned`. Later
    /// releases may add more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false, example = "not_on_board")]
    reason: Option<NotFoundReason>,
    #[serde(skip)]
    retry_seconds: Option<u64>,
}

impl ApiError {
    pub(super) fn new(code: ApiErrorCode, detail: impl ToString) -> Self {
        let status = code.status();
        let title = status.canonical_reason().unwrap_or_default();
        Self {
            r#type: "about:blank",
            title,
            status: status.as_u16(),
            detail: detail.to_string(),
            code,
            reason: None,
            retry_seconds: None,
        }
    }

    pub(super) fn because(self, reason: NotFoundReason) -> Self {
        Self { reason: Some(reason), ..self }
    }

    pub(crate) fn bad_request(detail: impl ToString) -> Self {
        Self::new(ApiErrorCode::Malformed, detail)
    }

    pub(crate) fn not_found(detail: impl ToString) -> Self {
        Self::new(ApiErrorCode::NotFound, detail)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let challenge = (self.code.status() == StatusCode::UNAUTHORIZED)
            .then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let retry = self.retry_seconds.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        // The error is also attached as an extension, so that the pages can show it as HTML.
        let headers = ([(header::CONTENT_TYPE, MEDIA_TYPE)], challenge, retry, Extension(self.clone()));
        (self.code.status(), headers, Json(self)).into_response()
    }
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal.code {
            ErrorCode::Unavailable => ApiErrorCode::Unavailable,
            ErrorCode::BadToken => ApiErrorCode::BadToken,
            ErrorCode::Banned => ApiErrorCode::Banned,
            ErrorCode::UnknownGame | ErrorCode::UnknownRoom => ApiErrorCode::NotFound,
            ErrorCode::BadSetup | ErrorCode::WrongVersion => ApiErrorCode::BadSetup,
            _ => ApiErrorCode::Malformed,
        };
        Self::new(code, refusal)
    }
}

impl From<LimitExceeded> for ApiError {
    fn from(LimitExceeded { message, scope, retry_seconds }: LimitExceeded) -> Self {
        let code = match scope {
            LimitScope::Server => ApiErrorCode::Unavailable,
            LimitScope::Address => ApiErrorCode::TooMany,
        };
        Self { retry_seconds, ..Self::new(code, message) }
    }
}

impl From<NameError> for ApiError {
    fn from(error: NameError) -> Self {
        Self::new(ApiErrorCode::BadName, error)
    }
}

impl From<SeasonIdError> for ApiError {
    fn from(error: SeasonIdError) -> Self {
        Self::bad_request(error)
    }
}

impl From<IdError> for ApiError {
    fn from(error: IdError) -> Self {
        Self::bad_request(error)
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::NameTaken | StoreError::NameLooksTaken | StoreError::NameReserved => {
                Self::new(ApiErrorCode::NameTaken, error)
            }
            StoreError::NoPlayer(_) => Self::not_found(error).because(NotFoundReason::NoPlayer),
            StoreError::NoSeason(_) => Self::not_found(error).because(NotFoundReason::NoSeason),
            StoreError::ReplayPruned => Self::not_found(error).because(NotFoundReason::Pruned),
            StoreError::NoMatch(_) | StoreError::NoInvite(_) | StoreError::NoKey(_) => Self::not_found(error),
            StoreError::NameLocked => Self::new(ApiErrorCode::NameLocked, error),
            StoreError::Invite(_) => Self::new(ApiErrorCode::BadInvite, error),
            StoreError::TooManyKeys(_) => Self::new(ApiErrorCode::TooManyKeys, error),
            StoreError::Season(SeasonError::NameTaken(_)) => Self::new(ApiErrorCode::NameTaken, error),
            StoreError::Season(_) => Self::new(ApiErrorCode::BadSeason, error),
            StoreError::EventsExpired | StoreError::NoEvent => Self::new(ApiErrorCode::BadCursor, error),
            StoreError::Banned | StoreError::TimedOut | StoreError::Database(_) => {
                error.into_refusal().into()
            }
        }
    }
}
