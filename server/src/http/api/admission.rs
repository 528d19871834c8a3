//! Makes a new player, who on a members-only server must show an invite.

use seedcade_shared::{RoomCode, protocol::Player};

use crate::{
    app::AppState,
    http::{ApiError, ApiErrorCode, gate},
    limits::{ClientLimiter, Quota},
    names::PlayerName,
    ranking::PlayerKind,
    rooms::RoomDetails,
    secrets::SecretHash,
    store::{Admission, InviteError, StoreError},
};

/// Returns the player and their token.
pub(super) async fn admit(
    app: &AppState,
    client: &ClientLimiter,
    invite: Option<&str>,
    (name, kind): (Option<PlayerName>, PlayerKind),
) -> Result<(Player, String), ApiError> {
    if !app.access.is_members_only() {
        client.spend(Quota::Players)?;
        return Ok(app.players.create(name, kind, None).await?);
    }
    let typed = invite.filter(|typed| !typed.trim().is_empty()).ok_or_else(gate::stranger)?;
    // A room's code is short, so guesses at it count against this hourly limit too.
    client.spend(Quota::Players)?;
    client.check(Quota::WrongCodes)?;
    let created = match read(app, typed).await? {
        Some(admission) => app.players.create(name, kind, Some(&admission)).await,
        None => Err(InviteError::Unknown.into()),
    };
    if let Err(StoreError::Invite(InviteError::Unknown)) = created {
        client.spend(Quota::WrongCodes)?;
    }
    Ok(created?)
}

/// Reads an invite's code or link, or a room's.
async fn read(app: &AppState, typed: &str) -> Result<Option<Admission>, ApiError> {
    let in_link = typed.split(['?', '&', '#']).find_map(|part| part.strip_prefix("invite="));
    let code = in_link.map_or(typed, |rest| rest.split_whitespace().next().unwrap_or_default());
    match (SecretHash::of_code(code), typed.parse().ok().filter(|_| in_link.is_none())) {
        (_, Some(room)) if app.access.has_room_invites() => by_room(app, room).await,
        (_, Some(_)) => Err(ApiError::new(
            ApiErrorCode::BadInvite,
            "A room's link is no invite to this arcade. Ask its host for one, and then open the room's link again.",
        )),
        (hash, None) => Ok(hash.ok().map(Admission::Invite)),
    }
}

/// A public room's code is no secret from a read key, so it lets nobody in.
async fn by_room(app: &AppState, code: RoomCode) -> Result<Option<Admission>, ApiError> {
    let room = app.router.describe(code).await?.filter(|room| !room.listing.public);
    Ok(room.map(|RoomDetails { listing, members, .. }| {
        let host = members.iter().find(|member| Some(&member.player.name) == listing.host.as_ref());
        Admission::Room(code, host.map(|host| host.player.id))
    }))
}
