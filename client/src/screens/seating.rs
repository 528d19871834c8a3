//! Who sits where in a lobby, what each may do, and the words for it. Nothing here draws.

use seedcade_shared::{
    Millis, Seat,
    game::{BotLevel, GameInfo},
    protocol::{Lobby, MemberStatus, Occupant, Player},
};

use super::room_view::{RoomView, waiting_for_party};
use crate::client::ServerConnection;

pub(super) fn is_taken(occupant: &Occupant) -> bool {
    occupant.player.is_some() || occupant.bot.is_some()
}

/// Describes a seat, such as "you, host, ready".
pub(super) fn describe_seat(lobby: &Lobby, occupant: &Occupant) -> String {
    let state = match occupant {
        Occupant { bot: Some(level), .. } => level.name(),
        Occupant { away: true, .. } => "away",
        Occupant { ready: true, .. } => "ready",
        _ => "not ready",
    };
    let role = |seat, role| (seat == Some(occupant.seat)).then_some(role);
    let host = lobby.host.filter(|_| lobby.starts_in_ms.is_none());
    let words = [lobby.couch.contains(&occupant.seat).then_some("you"), role(host, "host"), Some(state)];
    words.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub(super) fn describe_bot(level: BotLevel) -> &'static str {
    match level {
        BotLevel::Easy => "gentle, but unranked",
        BotLevel::Medium => "plays a fair game",
        _ => "knows every trick",
    }
}

pub(super) fn next_bot_level(level: BotLevel) -> BotLevel {
    match level {
        BotLevel::Easy => BotLevel::Medium,
        BotLevel::Medium => BotLevel::Hard,
        _ => BotLevel::Easy,
    }
}

/// What the cross on a seat's row does.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Removal {
    /// It gives up this one of the device's seats, counted from 0.
    OwnSeat(usize),
    Player(Player),
    Bot(Seat),
}

/// A device can give up any of its seats but its last, and the host can remove anyone else.
pub(super) fn removal(view: &RoomView, occupant: &Occupant) -> Option<Removal> {
    let lobby = &view.lobby;
    match lobby.couch.iter().position(|&own| own == occupant.seat) {
        Some(nth) => (lobby.couch.len() > 1).then_some(Removal::OwnSeat(nth)),
        None => view
            .is_host()
            .then(|| occupant.player.clone().map_or(Removal::Bot(occupant.seat), Removal::Player)),
    }
}

/// Says what the room is waiting for. `seconds_left` is a quick match's countdown.
pub(super) fn waiting_for(
    view: &RoomView,
    rules: &GameInfo,
    seconds_left: Option<u64>,
    now: Millis,
) -> String {
    let lobby = &view.lobby;
    let waiting = waiting_for_party(view, now);
    match (seconds_left, view.own_status()) {
        (Some(seconds), _) if rules.is_for_score() => format!("Starting in {seconds}, with whoever is here."),
        (Some(seconds), _) => format!("Starting in {seconds}. Bots fill the open seats."),
        _ if view.is_round_running() => "Other tables are still playing.".into(),
        _ if view.seconds_to_forfeit(now).is_some() => waiting.unwrap_or_default(),
        (_, None) if lobby.queued => "You get the next seat that comes free.".into(),
        (_, None) => "You are watching.".into(),
        (_, Some(MemberStatus::SittingOut)) => {
            format!("You are sitting out. {}", waiting.unwrap_or_default())
        }
        _ if !lobby.seats.iter().all(is_taken) => {
            let remedy = if view.is_host() { "Invite a friend, or add a bot." } else { "Invite a friend." };
            format!("A seat must be filled. {remedy}")
        }
        (_, Some(MemberStatus::NotReady)) => "The match starts when everyone is ready.".into(),
        _ => waiting.unwrap_or("The next round starts in a moment.".into()),
    }
}

/// The party points of whoever has a seat, once there is a score.
pub(super) fn points_of(view: &RoomView, occupant: &Occupant) -> Option<u32> {
    let player = occupant.player.as_ref().map(|player| player.id);
    let earlier =
        view.lobby.seats.iter().filter(|other| other.player == occupant.player && other.seat < occupant.seat);
    let nth = if player.is_some() { earlier.count() as u8 } else { occupant.seat.0 };
    let score = view.running_score();
    let own = score
        .iter()
        .map(|row| row.standing)
        .find(|standing| (standing.player, standing.nth) == (player, nth));
    (!score.is_empty()).then(|| own.map_or(0, |standing| standing.points))
}

/// Sums up the match's options in a few words, for a button.
pub(super) fn options_summary(rules: &GameInfo, lobby: &Lobby) -> String {
    let setting = rules
        .settings
        .first()
        .map(|setting| format!("{}: {}", setting.label, setting.show(setting.value_in(&lobby.settings))));
    setting.filter(|_| lobby.seed.is_none() && !lobby.daily).unwrap_or_else(|| describe_level(rules, lobby))
}

/// Says which level is played. A seed that is too long to have been typed is not spelled out.
pub(super) fn describe_level(rules: &GameInfo, lobby: &Lobby) -> String {
    match lobby.seed.map(|seed| seed.to_string()) {
        Some(seed) if seed.len() <= 12 => format!("Seed {seed}"),
        Some(_) => "A chosen level".into(),
        None if lobby.daily => "Daily run".into(),
        None if rules.has_secrets() && !rules.is_for_score() => "Fresh shuffle".into(),
        None => "Random level".into(),
    }
}

/// Says that the next match will not count for the leaderboard, and why, if that is so.
pub(super) fn ranking_warning(connection: &ServerConnection, rules: &GameInfo) -> Option<String> {
    let why = match connection.offline {
        Some(_) => "It is played offline.",
        None => connection.session.lobby()?.unranked(rules)?,
    };
    Some(format!("This match will not count. {why}"))
}
