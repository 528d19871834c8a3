//! Revision 1: two points win, and there are no settings.

use serde::{Deserialize, Serialize};

use super::{
    bot::PenniesBot,
    view::{Event, ID, Side, TURN_MS, View},
};
use crate::{
    Rng, Seat, Seed,
    codec::{self, Malformed},
    game::{
        AwaitedMove, Game, GameInfo, Placing, Presence, SeatEvent, Secrets, Setup, TurnBasedGame, places,
    },
};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pennies {
    seed: Seed,
    chosen: [Option<Side>; 2],
    points: [u8; 2],
    presence: [Presence; 2],
}

impl Pennies {
    fn round(&self) -> u32 {
        self.points.iter().map(|&points| u32::from(points)).sum()
    }
}

impl Game for Pennies {
    const INFO: GameInfo = GameInfo::turn_based(ID, "Pennies", "Heads or tails, in secret.");

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        Self { seed: setup.seed, chosen: [None; 2], points: [0; 2], presence: Default::default() }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, events: &mut Vec<Event>) {
        self.presence[seat.index()] = self.presence[seat.index()].after(event);
        if event == SeatEvent::TimedOut {
            let side = Side::random(&mut Rng::new(self.seed, &[self.round().into(), seat.0.into()]));
            self.act(seat, side, events).ok();
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        View { own: viewer.and_then(|seat| self.chosen[seat.index()]), points: self.points }
    }

    fn is_over(&self) -> bool {
        self.points.iter().any(|&points| points >= 2) || self.presence.contains(&Presence::Left)
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.presence[seat.index()]
    }

    fn placings(&self) -> Vec<Placing> {
        let places = places(self.presence.into_iter().zip(self.points));
        let placing = |(place, points): (u8, u8)| Placing::new(place, points.into());
        places.into_iter().zip(self.points).map(placing).collect()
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
        self.chosen[seat.index()] = Some(side);
        events.push(Event::Chose(seat, side));
        if let [Some(first), Some(second)] = self.chosen {
            self.points[usize::from(first != second)] += 1;
            self.chosen = [None; 2];
            events.push(Event::Shown([first, second]));
        }
        Ok(())
    }

    fn legal(&self, seat: Seat) -> Vec<Side> {
        self.awaited(seat).map_or(Vec::new(), |_| vec![Side::Heads, Side::Tails])
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        let is_awaited = !self.is_over() && self.chosen[seat.index()].is_none();
        is_awaited.then_some(AwaitedMove::new(self.round(), TURN_MS))
    }

    fn disguise(&mut self, viewer: Option<Seat>, _: Secrets, rng: &mut Rng) {
        self.seed = rng.secret_seed();
        for (_, chosen) in Seat::all().zip(&mut self.chosen).filter(|(seat, _)| Some(*seat) != viewer) {
            *chosen = chosen.map(|_| Side::random(rng));
        }
    }
}
