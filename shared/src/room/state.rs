//! The parts of a room. The other files of this module each give it one kind of behaviour.

use super::{
    checkpoint::CheckpointWriter,
    config::RoomConfig,
    connections::Connections,
    members::Members,
    options::Options,
    output::Output,
    party::PartyState,
    quick_start::QuickStart,
    result::LastResult,
    table::{RunningMatch, Seats, Table},
};
use crate::{
    Millis, PlayerId, Refusal, RoomCode, Seed, Today,
    protocol::{Attendance, TableScore},
    rng::Rng,
    sim::Arcade,
};

/// One room, through any number of matches.
pub struct Room {
    pub(super) code: RoomCode,
    pub(super) arcade: &'static Arcade,
    pub(super) options: Options,
    pub(super) members: Members,
    pub(super) connections: Connections,
    /// There is always one, and only a party has more. Their matches start together, as one *round*.
    pub(super) tables: Vec<Table>,
    pub(super) party: Option<Box<PartyState>>,
    pub(super) quick_start: QuickStart,
    pub(super) waits: Waits,
    /// The results of the latest round, so far.
    pub(super) results: Vec<LastResult>,
    pub(super) last_sent: LastSent,
    pub(super) checkpoints: CheckpointWriter,
    /// Seeds and match ids are drawn from this, so it must stay unguessable.
    pub(super) rng: Rng,
    pub(super) today: Option<Today>,
    /// When a connection last went or a match last ended.
    pub(super) idle_since: Millis,
    /// Until this time, a lost connection is the server's fault.
    pub(super) recovering_until: Millis,
}

/// The waits that are running. A restart begins them again.
#[derive(Default)]
pub(super) struct Waits {
    pub(super) forfeit: Option<ForfeitWait>,
    /// Whether the host has called for the forfeits. Otherwise the wait stops when the absent players are back.
    pub(super) is_forfeit_called: bool,
    /// A host who is keeping others waiting, and when they lose the role.
    pub(super) idle_host: Option<(PlayerId, Millis)>,
    /// No round starts by itself until then, so that programs that are always ready do not hide a podium.
    pub(super) podium_until: Option<Millis>,
}

impl Waits {
    pub(super) fn next_end(&self) -> Option<Millis> {
        [self.forfeit.map(|wait| wait.ends_at), self.idle_host.map(|(_, until)| until), self.podium_until]
            .into_iter()
            .flatten()
            .min()
    }
}

/// The countdown after which a knockout's missing players forfeit.
#[derive(Clone, Copy)]
pub(super) struct ForfeitWait {
    pub(super) began_at: Millis,
    pub(super) ends_at: Millis,
}

/// What a party's connections have been sent.
#[derive(Default)]
pub(super) struct LastSent {
    pub(super) attendance: Attendance,
    pub(super) forfeit_at: Option<Millis>,
    pub(super) live_scores: Vec<TableScore>,
    pub(super) next_live_scores_at: Millis,
}

impl Room {
    pub(crate) fn new_in(
        arcade: &'static Arcade,
        code: RoomCode,
        config: &RoomConfig,
        entropy: [u8; 32],
        now: Millis,
    ) -> Result<Self, Refusal> {
        let options = Options::from_config(arcade, config)?;
        Ok(Self {
            code,
            arcade,
            members: Members { owner: config.maker, ..Members::default() },
            connections: Connections::default(),
            tables: vec![Table::new(Seats::new(options.game, config)?)],
            options,
            party: (config.party == Some(true)).then(|| Box::new(PartyState::new(config.seats))),
            quick_start: if config.quick { QuickStart::AwaitingFirstPlayer } else { QuickStart::Off },
            waits: Waits::default(),
            results: Vec::new(),
            last_sent: LastSent::default(),
            checkpoints: CheckpointWriter::default(),
            rng: Rng::new(Seed::Secret(entropy), &[]),
            today: None,
            idle_since: now,
            recovering_until: now,
        })
    }

    pub(super) fn output(&mut self, output: Output) {
        self.connections.outbox.push(output);
    }

    /// Whether a round is running.
    pub(super) fn is_playing(&self) -> bool {
        self.tables.iter().any(Table::is_playing)
    }

    pub(super) fn running_matches(&self) -> impl Iterator<Item = &RunningMatch> {
        self.tables.iter().filter_map(|table| table.running.as_ref())
    }

    pub(super) fn running_matches_mut(&mut self) -> impl Iterator<Item = &mut RunningMatch> {
        self.tables.iter_mut().filter_map(|table| table.running.as_mut())
    }

    /// Takes the first match for which `is_wanted` holds off its table, and gives that table's index with it.
    pub(super) fn take_match(
        &mut self,
        is_wanted: impl Fn(&RunningMatch) -> bool,
    ) -> Option<(usize, RunningMatch)> {
        let mut tables = self.tables.iter_mut().enumerate();
        tables.find_map(|(index, table)| Some((index, table.running.take_if(|running| is_wanted(running))?)))
    }

    /// The index of the table at which a player has a seat.
    pub(super) fn table_of(&self, player: PlayerId) -> Option<usize> {
        self.tables.iter().position(|table| table.seats.seat_of(player).is_some())
    }

    /// The pairs who are to play next, while a knockout is under way.
    pub(super) fn due_pairs(&self) -> Option<Vec<[PlayerId; 2]>> {
        Some(self.party.as_ref()?.bracket()?.due())
    }

    pub(super) fn is_in_match(&self, player: PlayerId) -> bool {
        self.table_of(player).is_some_and(|index| self.tables[index].is_playing())
    }
}
