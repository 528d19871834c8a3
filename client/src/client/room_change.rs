//! What the members of a room are told when its host changes the game or its options.

use seedcade_shared::session::RoomChange;

use super::{connection::ServerConnection, notices::Notices};

/// Tells a guest why they are no longer ready. The host is told only if the match will not count.
pub(super) fn announce(
    change: &RoomChange,
    game: &str,
    connection: &ServerConnection,
    notices: &mut Notices,
) {
    let session = &connection.session;
    let is_host = match session.attendance() {
        Some(attendance) => attendance.host == session.player().map(|player| player.id),
        None => session.lobby().is_some_and(|lobby| lobby.seat == lobby.host),
    };
    let verdict = match &change.unranked {
        Some(why) => format!("The next match will not count for the leaderboard. {why}"),
        None => "The next match will count for the leaderboard.".into(),
    };
    match (is_host, &change.unranked) {
        _ if !session.is_member() || connection.offline.is_some() => {}
        (true, None) => notices.clear(),
        (true, Some(_)) => notices.announce(verdict),
        (false, _) if change.is_new_game => {
            notices.announce(format!("The host has picked {game}. {verdict}"));
        }
        (false, _) => notices.announce(format!("The host has changed the options. {verdict}")),
    }
}
