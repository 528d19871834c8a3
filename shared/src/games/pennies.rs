//! Matching pennies, the smallest game with a secret. It keeps the viewed way of syncing honest in tests.
//!
//! Both seats choose a side in secret. Seat 0 scores if they match and seat 1 if not; two points win.

use serde::{Deserialize, Serialize};

use crate::{
    Seat, Seed,
    codec::{self, Malformed},
    game::{
        Bot, BotLevel, BotPlan, Contest, Effect, Game, GameInfo, Placing, Presence, SeatEvent, Setup,
        SyncMode, Wait, places,
    },
    rng::Rng,
};

pub(crate) const TURN_MS: u64 = 90_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    Heads,
    Tails,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pennies {
    seed: Seed,
    chosen: [Option<Side>; 2],
    points: [u8; 2],
    presence: [Presence; 2],
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    pub(crate) own: Option<Side>,
    pub(crate) points: [u8; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Chose(Seat, Side),
    Shown([Side; 2]),
}

impl Pennies {
    fn round(&self) -> u32 {
        self.points.iter().map(|&points| u32::from(points)).sum()
    }
}

impl Game for Pennies {
    const INFO: GameInfo = GameInfo {
        id: "pennies",
        name: "Pennies",
        summary: "Heads or tails, in secret.",
        min_seats: 2,
        max_seats: 2,
        revision: 1,
        settings: &[],
        controls: &[],
        in_turns: true,
        contest: Contest::Versus,
        sync: SyncMode::Viewed,
    };

    type Move = Side;
    type View = View;
    type Event = Event;
    type Bot = Guesser;

    fn new(setup: &Setup) -> Self {
        Self { seed: setup.seed, chosen: [None; 2], points: [0; 2], presence: Default::default() }
    }

    fn act(&mut self, seat: Seat, side: Side, events: &mut Vec<Event>) -> Result<(), &'static str> {
        self.waiting(seat).ok_or("You have already chosen.")?;
        self.chosen[seat.index()] = Some(side);
        events.push(Event::Chose(seat, side));
        if let [Some(first), Some(second)] = self.chosen {
            self.points[usize::from(first != second)] += 1;
            self.chosen = [None; 2];
            events.push(Event::Shown([first, second]));
        }
        Ok(())
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, events: &mut Vec<Event>) {
        self.presence[seat.index()] = self.presence[seat.index()].after(event);
        if event == SeatEvent::TimedOut {
            self.act(seat, toss(&mut Rng::new(self.seed, &[self.round().into(), seat.0.into()])), events)
                .ok();
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        View { own: viewer.and_then(|seat| self.chosen[seat.index()]), points: self.points }
    }

    fn legal(&self, seat: Seat) -> Vec<Side> {
        self.waiting(seat).map_or(Vec::new(), |_| vec![Side::Heads, Side::Tails])
    }

    fn waiting(&self, seat: Seat) -> Option<Wait> {
        let is_awaited = !self.is_over() && self.chosen[seat.index()].is_none();
        is_awaited.then_some(Wait { turn: self.round(), allowed: TURN_MS })
    }

    fn is_over(&self) -> bool {
        self.points.iter().any(|&points| points >= 2) || self.presence.contains(&Presence::Left)
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.presence[seat.index()]
    }

    fn placings(&self) -> Vec<Placing> {
        let places = places(self.presence.into_iter().zip(self.points));
        places
            .into_iter()
            .zip(self.points)
            .map(|(place, points)| Placing { place, score: points.into(), stats: vec![] })
            .collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn restore(_: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        codec::decode(snapshot)
    }

    fn disguise(&mut self, viewer: Option<Seat>, rng: &mut Rng) {
        self.seed = rng.secret();
        for (_, chosen) in Seat::all().zip(&mut self.chosen).filter(|(seat, _)| Some(*seat) != viewer) {
            *chosen = chosen.map(|_| toss(rng));
        }
    }
}

impl Effect for Event {
    fn key(&self) -> u64 {
        0
    }

    fn needs_confirming(&self) -> bool {
        true
    }

    fn seen_by(&self, viewer: Option<Seat>) -> Option<Self> {
        match self {
            Self::Chose(seat, _) if viewer != Some(*seat) => None,
            _ => Some(self.clone()),
        }
    }
}

pub(crate) struct Guesser(Rng);

impl Bot<Pennies> for Guesser {
    fn new(_: Seat, _: BotLevel, rng: Rng) -> Self {
        Self(rng)
    }

    fn think(&mut self, _: &View) -> BotPlan<Side> {
        BotPlan::play(Some(toss(&mut self.0)), 30)
    }
}

fn toss(rng: &mut Rng) -> Side {
    if rng.chance(50) { Side::Heads } else { Side::Tails }
}
