//! The music of each part of a round.

use seedcade_shared::games::five_point_five::{Phase, RockSize, Status, View};

use super::scene::ArenaScene;
use crate::audio::{
    Track,
    music::{ACTION, BASS, BELL, CLIMAX, HAT, KICK, LEAD, PAD, PLUCK, SNARE},
};

pub(super) const TRACKS: &[&Track] = &[&COUNTDOWN, &ACTION, &LAST_ROCKS, &CLIMAX, &SHOWDOWN, &PERKS];

/// The music speeds up when the rocks that are left weigh no more than this many small ones.
const LIGHT_FIELD: u32 = 8;

const COUNTDOWN: Track = Track {
    name: "music-countdown",
    beats_per_minute: 120.0,
    beats: 8,
    parts: &[
        (KICK, 2.0, "D3 . . ."),
        (HAT, 4.0, "A9 . A9 A9"),
        (BASS, 2.0, "D2 D2 D2 D2   D2 D2 F2 F2   G2 G2 A2 A2   A2 A2 A2 A2"),
    ],
};

const LAST_ROCKS: Track = Track {
    name: "music-last-rocks",
    beats_per_minute: 132.0,
    beats: 16,
    parts: &[
        (KICK, 1.0, "D3"),
        (HAT, 4.0, ". . A9 A9"),
        (SNARE, 2.0, ". . A7 .   . . A7 .   . . A7 .   A7 A7 A7 A7"),
        (
            BASS,
            2.0,
            "D2 D2 D2 D2 D2 D2 D2 D2   E2 E2 E2 E2 E2 E2 E2 E2   F2 F2 F2 F2 F2 F2 F2 F2   G2 G2 G2 G2 A2 A2 A2 A2",
        ),
        (
            PLUCK,
            2.0,
            "D5 A4 D5 F5 D5 A4 D5 F5   E5 A4 E5 G5 E5 A4 E5 G5   F5 A4 F5 A5 F5 A4 F5 A5   G5 D5 G5 A#5 A5 E5 A5 C#6",
        ),
    ],
};

const SHOWDOWN: Track = Track {
    name: "music-showdown",
    beats_per_minute: 168.0,
    beats: 32,
    parts: &[
        (KICK, 2.0, "D3 . D3 . D3 . D3 D3"),
        (HAT, 4.0, ". A9 A9 A9"),
        (SNARE, 2.0, ". . A7 .   . . A7 .   . . A7 .   . A7 A7 A7"),
        (
            BASS,
            2.0,
            "D2 D3 D2 D3 D2 D3 D2 D3   C2 C3 C2 C3 C2 C3 C2 C3   A#1 A#2 A#1 A#2 A#1 A#2 A#1 A#2   A1 A2 A1 A2 A1 A2 C#2 C#3",
        ),
        (PLUCK, 4.0, "D6 A5 F5 A5"),
        (
            LEAD,
            1.0,
            "D5 . F5 A5   G5 . E5 C5   D5 F5 A#5 A5   A5 . E5 C#5   D6 . A5 F5   C6 . G5 E5   A#5 A5 G5 F5   E5 F5 E5 C#5",
        ),
    ],
};

const PERKS: Track = Track {
    name: "music-perks",
    beats_per_minute: 104.0,
    beats: 8,
    parts: &[
        (PAD, 0.25, "F3+A3+C4 G3+A#3+D4"),
        (HAT, 2.0, ". A9"),
        (BELL, 2.0, "F5 C5 A5 C5 G5 C5 A5 C6   G5 D5 A#5 D5 A5 D5 A#5 D6"),
    ],
};

pub(super) fn track(ArenaScene { view, confirmed, .. }: &ArenaScene) -> Option<&'static Track> {
    // Nothing can stop a countdown, so the music need not wait for the server to end it.
    track_of(if confirmed.phase == Phase::Countdown { view } else { confirmed })
}

fn track_of(view: &View) -> Option<&'static Track> {
    // A rock weighs more than all of its pieces, so the music never goes back.
    let weights = view.rocks.iter().map(|rock| match rock.size {
        RockSize::Large => 13,
        RockSize::Medium => 4,
        _ => 1,
    });
    let left = view.ships.iter().filter(|ship| !matches!(ship.status, Status::Destroyed | Status::Left));
    let is_last_two = view.ships.len() > 2 && left.count() <= 2;
    match view.phase {
        Phase::Countdown => Some(&COUNTDOWN),
        Phase::Rocks if view.crumbling || weights.sum::<u32>() <= LIGHT_FIELD => Some(&LAST_ROCKS),
        Phase::Rocks => Some(&ACTION),
        Phase::Duel if view.closing_radius.is_some() || is_last_two => Some(&SHOWDOWN),
        Phase::Duel => Some(&CLIMAX),
        _ => view.ships.iter().any(|ship| ship.offer.is_some()).then_some(&PERKS),
    }
}

#[cfg(test)]
mod tests {
    use super::{super::fixtures, *};

    #[test]
    fn a_round_plays_each_track_once_and_in_order() {
        let round = fixtures::views(4).take_while(|view| view.round == 1);
        let mut heard: Vec<_> = round.filter_map(|view| Some(track_of(&view)?.name)).collect();
        heard.dedup();
        assert_eq!(heard, TRACKS.iter().map(|track| track.name).collect::<Vec<_>>());
    }
}
