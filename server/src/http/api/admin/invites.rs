//! Making, listing and revoking invites.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use jiff::{SignedDuration, Timestamp};
use qrcode::{QrCode, render::svg};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::log;
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{paging::PagingParams, schema},
        extract::{JsonBody, PathParams, QueryParams},
    },
    ids::InviteId,
    json_time::JsonTime,
    names, secrets,
    store::{Invite, InviteError, TimeCursor},
};

const LIST: &str = "invites";
/// A class.
const USUAL_USES: i64 = 30;
const MAX_USES: i64 = 10_000;
const USUAL_DAYS: i64 = 7;
const MAX_DAYS: i64 = 365;

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(list_invites, create_invite)).routes(routes!(revoke_invite))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewClubInvite)]
struct NewInviteJson {
    /// How many players it lets in. The default is 30.
    #[schema(minimum = 1, maximum = 10_000)]
    uses: Option<i64>,
    /// For how many days it works. The default is 7.
    #[schema(minimum = 1, maximum = 365)]
    days: Option<i64>,
    /// Up to 60 characters that remind you whom it was for. Only the admin sees them.
    #[schema(example = "Class 7B")]
    name: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ClubInvite)]
struct InviteJson {
    #[schema(value_type = schema::InviteIdSchema)]
    id: InviteId,
    #[schema(required)]
    name: Option<String>,
    uses: i64,
    /// How many players it has let in.
    used: i64,
    created: JsonTime,
    expires: JsonTime,
    /// One of `open`, `used_up`, `expired` and `revoked`.
    status: &'static str,
}

impl From<Invite> for InviteJson {
    fn from(invite: Invite) -> Self {
        let status = match invite.check(Timestamp::now()) {
            Ok(()) => "open",
            Err(InviteError::UsedUp) => "used_up",
            Err(InviteError::Expired) => "expired",
            Err(InviteError::Revoked | InviteError::Unknown) => "revoked",
        };
        let Invite { id, name, uses, used, created, expires, .. } = invite;
        Self { id, name, uses, used, created: JsonTime(created), expires: JsonTime(expires), status }
    }
}

/// A new invite. Its code, link and QR code are shown only this once.
#[derive(Serialize, ToSchema)]
#[schema(as = MadeClubInvite)]
struct MadeInviteJson {
    #[serde(flatten)]
    details: InviteJson,
    /// The code to send as `invite` to `POST /api/v1/players`.
    #[schema(example = "7K2M-Q9XD-4TBW-R6HN-0ZCF")]
    invite: String,
    /// The link to hand out.
    url: String,
    /// The link as a QR code, in SVG. It is null if the link is too long for one.
    #[schema(required)]
    qr: Option<String>,
}

/// Make an invite
///
/// It is needed only while the server is members only.
#[utoipa::path(
    post, path = "/api/v1/admin/invites", tag = "Admin", security(("admin_token" = [])),
    request_body = Option<NewInviteJson>,
    responses(
        (status = 201, description = "The invite", body = MadeInviteJson),
        (status = 409, description = "The name cannot be a name"),
    ),
)]
async fn create_invite(
    State(app): State<AppState>,
    headers: HeaderMap,
    JsonBody(new): JsonBody<NewInviteJson>,
) -> Result<(StatusCode, Json<MadeInviteJson>), ApiError> {
    let within = |field, value, most| match (1..=most).contains(&value) {
        true => Ok(value),
        false => Err(ApiError::bad_request(format!("An invite's {field} go from 1 to {most}, not {value}."))),
    };
    let uses = within("uses", new.uses.unwrap_or(USUAL_USES), MAX_USES)?;
    let days = within("days", new.days.unwrap_or(USUAL_DAYS), MAX_DAYS)?;
    let name = new.name.as_deref().filter(|name| !name.trim().is_empty()).map(names::label).transpose()?;
    let ((code, hash), created) = (secrets::new_code(), Timestamp::now());
    let expires = created + SignedDuration::from_hours(24 * days);
    let invite = Invite { id: InviteId::random(), name, uses, used: 0, created, expires, revoked: None };
    app.store.create_invite(&invite, &hash).await?;
    log::record(&app, "create_invite", invite.id, invite.name.as_deref()).await;
    let url = format!("{}?invite={code}", app.address.for_invite(&headers));
    let qr = QrCode::new(&url).ok().map(|qr| qr.render::<svg::Color<'_>>().build());
    Ok((StatusCode::CREATED, Json(MadeInviteJson { details: invite.into(), invite: code, url, qr })))
}

#[derive(Serialize, ToSchema)]
#[schema(as = ClubInvites)]
struct InviteListJson {
    /// Newest first.
    invites: Vec<InviteJson>,
    /// The `cursor` for older invites, or null if there are none.
    #[schema(required)]
    next: Option<String>,
}

/// List the invites
#[utoipa::path(
    get, path = "/api/v1/admin/invites", tag = "Admin", security(("admin_token" = [])), params(PagingParams),
    responses(
        (status = 200, description = "The invites, without their codes", body = InviteListJson),
        (status = 409, description = "The cursor is not this list's"),
    ),
)]
async fn list_invites(
    State(app): State<AppState>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<Json<InviteListJson>, ApiError> {
    let before = paging.position(&LIST)?.unwrap_or(TimeCursor::NEWEST);
    let mut invites = app.store.invites(before, paging.limit() + 1).await?;
    let next = paging.cut(&mut invites, &LIST, |last| TimeCursor::after(last.created, last.id));
    Ok(Json(InviteListJson { invites: invites.into_iter().map(InviteJson::from).collect(), next }))
}

/// Revoke an invite
///
/// Those whom it has let in stay members.
#[utoipa::path(
    delete, path = "/api/v1/admin/invites/{id}", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::InviteIdSchema, Path)),
    responses(
        (status = 204, description = "The invite lets nobody in"),
        (status = 404, description = "There is no such invite"),
    ),
)]
async fn revoke_invite(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<StatusCode, ApiError> {
    let id = id.parse()?;
    let name = app.store.revoke_invite(id).await?;
    log::record(&app, "revoke_invite", id, name.as_deref()).await;
    Ok(StatusCode::NO_CONTENT)
}
