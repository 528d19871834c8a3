//! A match: its rounds, its end and its standings.

use super::{
    bot::FivePointFiveBot,
    pilot::Pilot,
    round::Round,
    settings::{ARENA_KIND, CONTROL_NAMES, GOAL, MODE, MatchRules, ROCKS, WINS},
    ship::Life,
    snapshot,
};
use crate::{
    Seat,
    codec::Malformed,
    game::{
        Controls, Game, GameInfo, Placing, PredictionHints, Presence, RealTimeGame, SeatEvent, Setup, places,
    },
    games::five_point_five::{DASH, Event, LEFT, Mode, RIGHT, THRUST, View, r1},
};

/// A match of Five Point Five: a series of rounds, until a side has won enough of them or reached the goal.
#[derive(Clone)]
pub(crate) struct FivePointFive {
    pub(super) round: Round,
}

impl FivePointFive {
    /// Whether everyone who has not left is on the same side.
    fn is_walkover(&self) -> bool {
        let Round { rules, pilots, .. } = &self.round;
        let mut staying = rules.all_seats().filter(|seat| !pilots[seat.index()].has_left());
        staying.next().is_none_or(|first| !staying.any(|other| rules.are_rivals(first, other)))
    }
}

impl Game for FivePointFive {
    const INFO: GameInfo = r1::FivePointFive::INFO
        .with_revision(2)
        .with_settings(&[MODE, WINS, GOAL, ARENA_KIND, ROCKS])
        .with_controls(CONTROL_NAMES);

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        Self { round: Round::new(MatchRules::new(setup), 1, vec![Pilot::default(); setup.seats.into()]) }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        let have_left = self.round.pilots.iter().filter(|pilot| pilot.has_left()).count();
        if self.is_decided() || self.presence(seat) == Presence::Left {
            return;
        }
        let (pilot, ship) = (&mut self.round.pilots[seat.index()], &mut self.round.ships[seat.index()]);
        pilot.presence = pilot.presence.after(event);
        if pilot.has_left() {
            (pilot.left_after, pilot.offer, ship.life) = (have_left as u8, None, Life::Left);
            ship.dash.stop();
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        self.round.view()
    }

    fn is_over(&self) -> bool {
        self.is_walkover() || (self.round.has_decided_match() && self.round.is_finished())
    }

    fn is_decided(&self) -> bool {
        self.is_walkover() || self.round.has_decided_match()
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.round.pilots[seat.index()].presence
    }

    fn placings(&self) -> Vec<Placing> {
        let pilots = &self.round.pilots;
        // Scores do not separate team-mates, who win and lose together.
        let has_teams = self.round.rules.mode == Mode::Teams;
        let merit = |pilot: &Pilot| (pilot.left_after, pilot.wins, if has_teams { 0 } else { pilot.score });
        let places = places(pilots.iter().map(|pilot| (pilot.presence, merit(pilot))));
        let placing = |(pilot, place): (&Pilot, u8)| {
            Placing::new(place, pilot.score.into()).with_stats([
                ("rounds", pilot.wins.into()),
                ("kills", pilot.kills.into()),
                ("rocks", pilot.rocks.into()),
                ("parries", pilot.parries.into()),
            ])
        };
        pilots.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        snapshot::encode(&self.round)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        Ok(Self { round: snapshot::decode(MatchRules::new(setup), snapshot)? })
    }
}

impl RealTimeGame for FivePointFive {
    type Bot = FivePointFiveBot;

    const PREDICTION: PredictionHints =
        PredictionHints::NONE.with_brief(&[(LEFT, 9), (RIGHT, 9), (THRUST, 6)]).with_early(&[THRUST, DASH]);

    fn hold(&mut self, seat: Seat, controls: Controls) {
        self.round.pilots[seat.index()].controls = controls;
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if self.is_over() {
            return;
        }
        self.round.tick(events);
        if self.round.is_finished() && !self.round.has_decided_match() {
            let pilots = std::mem::take(&mut self.round.pilots);
            self.round = Round::new(self.round.rules, self.round.number() + 1, pilots);
        }
    }
}
