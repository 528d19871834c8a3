//! Revision 2: a setting says how many points win, and the standings count each seat's heads.
//!
//! Its state is a list of the sides chosen, so its snapshots have nothing in common with those of revision 1.

use serde::{Deserialize, Serialize};

use super::{
    bot::PenniesBot,
    r1,
    view::{Event, Side, TURN_MS, View},
};
use crate::{
    Rng, Seat, Seed,
    codec::{self, Malformed},
    game::{
        AwaitedMove, Game, GameInfo, Placing, Presence, SeatEvent, Secrets, Setting, Setup, TurnBasedGame,
        places,
    },
};

const POINTS: Setting = Setting::new("points", "Points to win", [1, 2, 9]);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pennies {
    points_to_win: u8,
    /// Every side that each seat has chosen. A seat's last one is a secret until its rival has chosen too.
    sides: [Vec<Side>; 2],
    presence: [Presence; 2],
    seed: Seed,
}

impl Pennies {
    /// How many rounds both seats have finished.
    fn round(&self) -> usize {
        self.sides[0].len().min(self.sides[1].len())
    }

    fn points(&self) -> [u8; 2] {
        let matches =
            self.sides[0].iter().zip(&self.sides[1]).filter(|(first, second)| first == second).count();
        [matches as u8, (self.round() - matches) as u8]
    }

    fn secret_side(&self, seat: Seat) -> Option<Side> {
        self.sides[seat.index()].get(self.round()).copied()
    }
}

impl Game for Pennies {
    const INFO: GameInfo = r1::Pennies::INFO.with_revision(2).with_settings(&[POINTS]);

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let points_to_win = POINTS.value_in(&setup.settings) as u8;
        Self { points_to_win, sides: Default::default(), presence: Default::default(), seed: setup.seed }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, events: &mut Vec<Event>) {
        self.presence[seat.index()] = self.presence[seat.index()].after(event);
        if event == SeatEvent::TimedOut {
            let side = Side::random(&mut Rng::new(self.seed, &[self.round() as u64, seat.0.into()]));
            self.act(seat, side, events).ok();
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        View { own: viewer.and_then(|seat| self.secret_side(seat)), points: self.points() }
    }

    fn is_over(&self) -> bool {
        self.points().contains(&self.points_to_win) || self.presence.contains(&Presence::Left)
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.presence[seat.index()]
    }

    fn placings(&self) -> Vec<Placing> {
        let places = places(self.presence.into_iter().zip(self.points()));
        let placing = |seat: usize| {
            let heads = self.sides[seat].iter().filter(|&&side| side == Side::Heads).count();
            Placing::new(places[seat], self.points()[seat].into()).with_stats([("heads", heads as i64)])
        };
        (0..2).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn restore(_: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        codec::decode(snapshot)
    }
}

impl TurnBasedGame for Pennies {
    type Move = Side;
    type Bot = PenniesBot;

    fn act(&mut self, seat: Seat, side: Side, events: &mut Vec<Event>) -> Result<(), &'static str> {
        self.awaited(seat).ok_or("You have already chosen.")?;
        let round = self.round();
        self.sides[seat.index()].push(side);
        events.push(Event::Chose(seat, side));
        if self.round() > round {
            events.push(Event::Shown(self.sides.each_ref().map(|sides| sides[round])));
        }
        Ok(())
    }

    fn legal(&self, seat: Seat) -> Vec<Side> {
        self.awaited(seat).map_or(Vec::new(), |_| vec![Side::Heads, Side::Tails])
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        let is_awaited = !self.is_over() && self.secret_side(seat).is_none();
        is_awaited.then_some(AwaitedMove::new(self.round() as u32, TURN_MS))
    }

    fn disguise(&mut self, viewer: Option<Seat>, _: Secrets, rng: &mut Rng) {
        self.seed = rng.secret_seed();
        let round = self.round();
        for (_, sides) in Seat::all().zip(&mut self.sides).filter(|(seat, _)| Some(*seat) != viewer) {
            sides[round..].fill_with(|| Side::random(rng));
        }
    }
}
