//! A match: its rounds, its end and its standings.

use super::{
    bot::FivePointFiveBot,
    pilot::Pilot,
    round::{Round, RoundPhase},
    settings::{CONTROL_NAMES, MatchRules, ROCKS, WINS},
    ship::LifeState,
    snapshot,
    tuning::MAX_SEATS,
};
use crate::{
    Seat,
    codec::Malformed,
    game::{
        Controls, Game, GameInfo, Placing, PredictionHints, Presence, RealTimeGame, SeatEvent, Setup, places,
    },
    games::five_point_five::{Event, ID, LEFT, RIGHT, View},
};

/// A match of Five Point Five: a series of rounds, until a seat has won enough of them.
#[derive(Clone)]
pub(crate) struct FivePointFive {
    rules: MatchRules,
    pub(super) round: Round,
}

impl FivePointFive {
    fn is_last_round(&self) -> bool {
        self.round.number == self.rules.most_rounds()
            || self.round.pilots.iter().any(|pilot| pilot.wins >= self.rules.wins_needed)
    }

    fn has_last_round_ended(&self) -> bool {
        matches!(self.round.phase, RoundPhase::Over { .. }) && self.is_last_round()
    }
}

impl Game for FivePointFive {
    const INFO: GameInfo = GameInfo::real_time(
        ID,
        "Five Point Five",
        "Shove your rivals while the rocks last, then duel to the last ship.",
        CONTROL_NAMES,
    )
    .with_seats(2, MAX_SEATS as u8)
    .with_settings(&[WINS, ROCKS]);

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let rules = MatchRules::new(setup);
        Self { rules, round: Round::new(&rules, 1, vec![Pilot::default(); rules.seats.into()]) }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        let pilot = &mut self.round.pilots[seat.index()];
        pilot.presence = pilot.presence.after(event);
        if pilot.has_left() {
            self.round.ships[seat.index()].life = LifeState::Destroyed;
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        self.round.view(self.rules.wins_needed, self.has_last_round_ended())
    }

    fn is_over(&self) -> bool {
        let staying = self.round.pilots.iter().filter(|pilot| !pilot.has_left()).count();
        staying <= 1 || (self.round.is_finished() && self.is_last_round())
    }

    fn is_decided(&self) -> bool {
        self.is_over() || self.has_last_round_ended()
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.round.pilots[seat.index()].presence
    }

    fn placings(&self) -> Vec<Placing> {
        let pilots = &self.round.pilots;
        let places = places(pilots.iter().map(|pilot| (pilot.presence, (pilot.wins, pilot.score))));
        let placing = |(pilot, place): (&Pilot, u8)| {
            Placing::new(place, pilot.score.into()).with_stats([
                ("rounds", pilot.wins.into()),
                ("kills", pilot.kills.into()),
                ("rocks", pilot.rocks.into()),
            ])
        };
        pilots.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        snapshot::encode(&self.round)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let rules = MatchRules::new(setup);
        Ok(Self { rules, round: snapshot::decode(&rules, snapshot)? })
    }
}

impl RealTimeGame for FivePointFive {
    type Bot = FivePointFiveBot;

    const PREDICTION: PredictionHints = PredictionHints::NONE.with_brief(&[(LEFT, 9), (RIGHT, 9)]);

    fn hold(&mut self, seat: Seat, controls: Controls) {
        self.round.pilots[seat.index()].controls = controls;
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if self.is_over() {
            return;
        }
        self.round.tick(events);
        if self.round.is_finished() && !self.is_last_round() {
            let pilots = std::mem::take(&mut self.round.pilots);
            self.round = Round::new(&self.rules, self.round.number + 1, pilots);
        }
    }
}
