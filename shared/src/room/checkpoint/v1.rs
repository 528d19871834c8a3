//! The first layout of a whole, which had one table. It is only read.

use serde::Deserialize;

use super::layout::{SavedMatch, SavedRoom, SavedTable};
use crate::{
    PlayerId, RoomCode, Seed,
    game::{BotLevel, Settings},
    protocol::{Format, MatchResult, Player, Revisions},
    replay::Recording,
    room::{
        members::Members,
        quick_start::QuickStart,
        result::LastResult,
        table::{SavedPauses, SavedSeats, Sizing, Slot},
    },
};

#[derive(Deserialize)]
pub(super) struct RoomV1 {
    code: RoomCode,
    game: String,
    revision: u16,
    settings: Settings,
    seed: Option<Seed>,
    daily: bool,
    public: bool,
    quick: bool,
    flexible: bool,
    fewest_seats: u8,
    slots: Vec<SlotV1>,
    arrivals: u64,
    /// The match, and how many restarts it has been through.
    running: Option<(Recording, u32)>,
    /// The result, whether it is stored, and who is owed it.
    last_result: Option<(MatchResult, bool, Vec<PlayerId>)>,
    pauses: SavedPauses,
    removed: Vec<PlayerId>,
}

#[derive(Deserialize)]
enum SlotV1 {
    Open,
    Bot(BotLevel),
    Person { player: Player, left: bool, arrival: u64 },
}

impl From<RoomV1> for SavedRoom {
    fn from(old: RoomV1) -> Self {
        let members =
            Members { removed: old.removed, has_had_anyone: old.arrivals > 0, ..members_of(&old.slots) };
        let slot = |slot| match slot {
            SlotV1::Open => Slot::Open,
            SlotV1::Bot(level) => Slot::Bot(level),
            SlotV1::Person { player, left: false, .. } => Slot::Person(player),
            SlotV1::Person { player, left: true, .. } => Slot::Left(player),
        };
        let sizing = if old.flexible { Sizing::Flexible } else { Sizing::Fixed(old.fewest_seats) };
        let seats = SavedSeats { sizing, slots: old.slots.into_iter().map(slot).collect() };
        let pauses = old.pauses;
        let running =
            old.running.map(|(recording, resumptions)| SavedMatch { recording, resumptions, pauses });
        let result = |(result, is_saved, owed_to)| LastResult {
            table: 0,
            result,
            absences: Vec::new(),
            announced_at: 0,
            is_saved,
            owed_to,
        };
        Self {
            code: old.code,
            game: old.game,
            revision: old.revision,
            open_revision: None,
            settings: old.settings,
            seed: old.seed,
            daily: old.daily,
            public: old.public,
            quick_start: if old.quick { QuickStart::AwaitingFirstPlayer } else { QuickStart::Off },
            members,
            tables: vec![SavedTable { seats, running }],
            results: old.last_result.into_iter().map(result).collect(),
            party: None,
        }
    }
}

/// Those who have a seat and have not left it, in order of arrival.
fn members_of(slots: &[SlotV1]) -> Members {
    let person = |slot| {
        if let &SlotV1::Person { ref player, left: false, arrival } = slot {
            Some((arrival, player))
        } else {
            None
        }
    };
    let mut seated: Vec<(u64, &Player)> = slots.iter().filter_map(person).collect();
    seated.sort_by_key(|&(arrival, _)| arrival);
    let mut members = Members::default();
    for couch in seated.chunk_by(|one, other| one.1.id == other.1.id) {
        members.arrive(couch[0].1.clone(), Revisions::assumed(Format::Bincode));
        members.get_mut(couch[0].1.id).into_iter().for_each(|member| member.couch = couch.len() as u8);
    }
    members
}
