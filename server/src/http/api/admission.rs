//! The invite that a new player must show on a members-only server.

use seedcade_shared::RoomCode;

use crate::{
    app::AppState,
    http::{ApiError, ApiErrorCode, gate},
    limits::{ClientLimiter, Quota},
    rooms::RoomDetails,
    secrets::SecretHash,
    store::{Admission, InviteError, StoreError},
};

/// Checks the invite of someone who asks for a new player, without using it. An open server needs none.
pub(super) async fn check(
    app: &AppState,
    client: &ClientLimiter,
    invite: Option<&str>,
) -> Result<Option<Admission>, ApiError> {
    if !app.access.is_members_only() {
        return Ok(None);
    }
    let typed = invite.filter(|typed| !typed.trim().is_empty()).ok_or_else(gate::stranger)?;
    client.check(Quota::Players)?;
    let found = client.guess(read(app, client, typed)).await?;
    Ok(Some(found.ok_or(StoreError::from(InviteError::Unknown))?))
}

/// Reads an invite's code or link, or a room's.
async fn read(app: &AppState, client: &ClientLimiter, typed: &str) -> Result<Option<Admission>, ApiError> {
    let in_link = typed.split(['?', '&', '#']).find_map(|part| part.strip_prefix("invite="));
    let code = in_link.map_or(typed, |rest| rest.split_whitespace().next().unwrap_or_default());
    match (SecretHash::of_code(code), typed.parse().ok().filter(|_| in_link.is_none())) {
        (_, Some(room)) if app.access.has_room_invites() => by_room(app, client, room).await,
        (_, Some(_)) => Err(ApiError::new(
            ApiErrorCode::BadInvite,
            "A room's link is no invite to this arcade. Ask its host for one, and then open the room's link again.",
        )),
        (Ok(hash), None) => Ok(app.store.has_open_invite(&hash).await?.then_some(Admission::Invite(hash))),
        (Err(_), None) => Ok(None),
    }
}

/// A public room's code is no secret from a read key, so it lets nobody in. Nor does an empty room's, since a
/// public room leaves the list when its players do.
async fn by_room(
    app: &AppState,
    client: &ClientLimiter,
    code: RoomCode,
) -> Result<Option<Admission>, ApiError> {
    let room = app.router.describe(code).await?.filter(|room| !room.listing.public);
    let host = room.and_then(|RoomDetails { listing, members, .. }| {
        members.into_iter().find(|member| Some(&member.player.name) == listing.host.as_ref())
    });
    if host.is_none() {
        // A room's code is short, so guesses at it count against this hourly limit too.
        client.spend(Quota::Players)?;
    }
    Ok(host.map(|host| Admission::Room(code, host.player.id)))
}
