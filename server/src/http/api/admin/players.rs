//! Finding players and reading about them, the banned ones included.

use axum::{Json, extract::State};
use seedcade_shared::{PlayerId, RoomCode};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    app::AppState,
    http::{
        ApiError, ApiErrorCode,
        api::{
            paging::PagingParams,
            players,
            schema::{self, PlayerJson},
        },
        extract::{PathParams, QueryParams},
    },
    ids::InviteId,
    json_time::JsonTime,
    store::{Account, AccountList, Actor, TimeCursor},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(list_accounts))
        .routes(routes!(get_account))
        .routes(routes!(list_bans))
}

/// A player as the admin sees them.
#[derive(Serialize, ToSchema)]
#[schema(as = Account)]
struct AccountJson {
    #[serde(flatten)]
    player: PlayerJson,
    created: JsonTime,
    /// When the player was banned, or null.
    #[schema(required)]
    banned: Option<JsonTime>,
    /// Whether only the admin can change the name.
    name_locked: bool,
    /// How many matches the player has, ranked or not.
    played: i64,
    /// The invite that let the player in, or null.
    #[schema(required)]
    invite: Option<UsedInviteJson>,
    /// The room whose link let the player in, or null.
    #[schema(required)]
    room_invite: Option<RoomInviteJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = UsedInvite)]
struct UsedInviteJson {
    #[schema(value_type = schema::InviteIdSchema)]
    id: InviteId,
    #[schema(required)]
    name: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = RoomInvite)]
struct RoomInviteJson {
    #[schema(value_type = String, example = "KM7QX")]
    code: RoomCode,
    /// Its host at the time, or null if they are deleted.
    #[schema(required)]
    host: Option<PlayerJson>,
}

impl From<Account> for AccountJson {
    fn from(Account { player, created, banned, is_name_locked, played, invite, room }: Account) -> Self {
        Self {
            player: player.into(),
            created: JsonTime(created),
            banned: banned.map(JsonTime),
            name_locked: is_name_locked,
            played,
            invite: invite.map(|(id, name)| UsedInviteJson { id, name }),
            room_invite: room.map(|(code, host)| RoomInviteJson { code, host: host.map(PlayerJson::from) }),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Accounts)]
struct AccountListJson {
    players: Vec<AccountJson>,
    /// The `cursor` for more players, or null if there are none.
    #[schema(required)]
    next: Option<String>,
}

impl AccountListJson {
    fn new(accounts: Vec<Account>, next: Option<String>) -> Json<Self> {
        Json(Self { players: accounts.into_iter().map(AccountJson::from).collect(), next })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct AccountParams {
    /// A name, or the start of one. Letter case and accents do not matter.
    name: Option<String>,
    /// Lists only those whom this invite let in.
    #[param(value_type = Option<schema::InviteIdSchema>)]
    invite: Option<InviteId>,
}

/// Find players, the banned ones included
///
/// Without a `name`, the newest players come first.
#[utoipa::path(
    get, path = "/api/v1/admin/players", tag = "Admin", security(("admin_token" = [])),
    params(AccountParams, PagingParams),
    responses(
        (status = 200, description = "The players", body = AccountListJson),
        (status = 409, description = "Both `name` and `invite` are given, or the cursor is not this list's"),
    ),
)]
async fn list_accounts(
    State(app): State<AppState>,
    QueryParams(AccountParams { name, invite }): QueryParams<AccountParams>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<Json<AccountListJson>, ApiError> {
    match (name.filter(|name| !name.trim().is_empty()), invite) {
        (Some(_), Some(_)) => {
            Err(ApiError::new(ApiErrorCode::Contradictory, "Give `name` or `invite`, not both."))
        }
        (Some(name), None) => {
            let found = players::search(&app, &name, Actor::Admin, &paging).await?;
            let ids: Vec<PlayerId> = found.players.iter().map(|player| player.id).collect();
            Ok(AccountListJson::new(app.store.accounts(&ids).await?, found.next))
        }
        (None, invite) => {
            page(&app, invite.map_or(AccountList::Newest, AccountList::NewestOf), &paging).await
        }
    }
}

/// List the banned players
#[utoipa::path(
    get, path = "/api/v1/admin/bans", tag = "Admin", security(("admin_token" = [])), params(PagingParams),
    responses(
        (status = 200, description = "The players, with the latest ban first", body = AccountListJson),
        (status = 409, description = "The cursor is not this list's"),
    ),
)]
async fn list_bans(
    State(app): State<AppState>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<Json<AccountListJson>, ApiError> {
    page(&app, AccountList::LatestBans, &paging).await
}

async fn page(
    app: &AppState,
    list: AccountList,
    paging: &PagingParams,
) -> Result<Json<AccountListJson>, ApiError> {
    let before = paging.position(&list)?.unwrap_or(TimeCursor::NEWEST);
    let mut accounts = app.store.list_accounts(list, before, paging.limit() + 1).await?;
    let next = paging.cut(&mut accounts, &list, |last| list.position_of(last));
    Ok(AccountListJson::new(accounts, next))
}

/// Read a player, even a banned one
#[utoipa::path(
    get, path = "/api/v1/admin/players/{id}", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerIdSchema, Path)),
    responses(
        (status = 200, description = "The player", body = AccountJson),
        (status = 404, description = "There is no such player"),
    ),
)]
async fn get_account(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<Json<AccountJson>, ApiError> {
    Ok(Json(app.store.account(id.parse()?).await?.into()))
}
