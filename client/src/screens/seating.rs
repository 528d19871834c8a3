//! Who sits where in a lobby, what each may do, and the words for it. Nothing here draws.

use seedcade_shared::{
    Seat,
    game::{BotLevel, GameInfo},
    protocol::{Lobby, Occupant, Player},
};

use crate::{roster::Name, wording::count};

pub(super) fn is_taken(occupant: &Occupant) -> bool {
    occupant.player.is_some() || occupant.bot.is_some()
}

/// Whether this player is the host of a room that can be changed. Nobody can change a quick match.
pub(super) fn may_change_room(lobby: &Lobby) -> bool {
    lobby.seat.is_some() && lobby.seat == lobby.host && lobby.starts_in_ms.is_none()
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
        BotLevel::Medium => "a fair opponent",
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
pub(super) fn removal(lobby: &Lobby, occupant: &Occupant) -> Option<Removal> {
    match lobby.couch.iter().position(|&own| own == occupant.seat) {
        Some(nth) => (lobby.couch.len() > 1).then_some(Removal::OwnSeat(nth)),
        None => may_change_room(lobby)
            .then(|| occupant.player.clone().map_or(Removal::Bot(occupant.seat), Removal::Player)),
    }
}

/// Says what the room is waiting for. `seconds_left` is a quick match's countdown.
pub(super) fn waiting_for(lobby: &Lobby, seconds_left: Option<u64>) -> String {
    let unready: Vec<_> = lobby.seats.iter().filter(|seat| !seat.ready).collect();
    match (seconds_left, lobby.seat) {
        (Some(seconds), _) => format!("Starting in {seconds}. Bots fill the open seats."),
        (_, None) if lobby.queued => "You get the next seat that comes free.".into(),
        (_, None) => "You are watching.".into(),
        _ if !lobby.seats.iter().all(is_taken) => {
            let remedy =
                if may_change_room(lobby) { "Invite a friend, or add a bot." } else { "Invite a friend." };
            format!("A seat must be filled. {remedy}")
        }
        (_, Some(own)) if unready.iter().any(|seat| seat.seat == own) => {
            "The match starts when everyone is ready.".into()
        }
        _ => match unready[..] {
            [occupant] => format!("Waiting for {}.", Name::in_lobby(occupant, lobby)),
            _ => format!("Waiting for {}.", count(unready.len() as u32, "player")),
        },
    }
}

/// Sums up the match's options in a few words, for a button.
pub(super) fn options_summary(rules: &GameInfo, lobby: &Lobby) -> String {
    let setting = rules
        .settings
        .first()
        .map(|setting| format!("{}: {}", setting.label, setting.show(setting.value_in(&lobby.settings))));
    let otherwise = match rules.has_secrets() {
        _ if lobby.daily => "Daily level",
        true => "Secret seed",
        false => "New seed each time",
    };
    lobby.seed.map(|seed| format!("Seed {seed}")).or(setting).unwrap_or(otherwise.into())
}
