//! A game of sealed bids for a hidden prize, with one flaw or none.

use serde::{Deserialize, Serialize};

use crate::{
    Rng, Seat, Seed,
    codec::{self, Malformed},
    game::{
        Attendance, AwaitedMove, Bot, BotLevel, BotPlan, Game, GameEvent, GameInfo, Placing, Presence,
        SeatEvent, Secrets, Setup, TurnBasedGame, places,
    },
};

pub(super) const SOUND: u8 = 0;
pub(super) const SHOWS_BID: u8 = 1;
pub(super) const ANNOUNCES_BID: u8 = 2;
pub(super) const SHOWS_SEED: u8 = 3;
pub(super) const NO_DISGUISE: u8 = 4;
pub(super) const IGNORES_TIMEOUTS: u8 = 5;
pub(super) const AWAITS_NOBODY: u8 = 6;
pub(super) const TRUSTS_MOVES: u8 = 7;
pub(super) const BIDS_TWICE: u8 = 8;
pub(super) const CHANGES_THEN_REFUSES: u8 = 9;
pub(super) const OFFERS_TOO_MUCH: u8 = 10;
pub(super) const IGNORES_LEAVERS: u8 = 11;
pub(super) const COUNTS_SECONDS: u8 = 12;
pub(super) const SKIPS_A_FIELD: u8 = 13;

const PRICES: [u32; 3] = [0, 1, 3];

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Bids<const FLAW: u8> {
    seed: Seed,
    round: u32,
    bids: [Option<u8>; 2],
    points: [u32; 2],
    attendance: [Attendance; 2],
}

#[derive(Serialize, Deserialize)]
pub(super) struct View {
    bids: [Option<u8>; 2],
    points: [u32; 2],
    seed: Option<Seed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Event {
    Placed(Option<u8>),
}

impl GameEvent for Event {
    fn seen_by(&self, _: Option<Seat>) -> Option<Self> {
        Some(self.clone())
    }
}

impl<const FLAW: u8> Game for Bids<FLAW> {
    const INFO: GameInfo = GameInfo::turn_based("bids", "Bids", "Bid in secret.");
    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        Self { seed: setup.seed, round: 0, bids: [None; 2], points: [0; 2], attendance: Default::default() }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, events: &mut Vec<Event>) {
        if event == SeatEvent::TimedOut && FLAW == IGNORES_TIMEOUTS {
            return;
        }
        if event == SeatEvent::TimedOut {
            self.act(seat, 0, events).ok();
        }
        if FLAW != IGNORES_LEAVERS {
            self.attendance[seat.index()].note(event);
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let bids =
            [0, 1].map(|nth| self.bids[nth].filter(|_| FLAW == SHOWS_BID || viewer == Some(Seat(nth as u8))));
        View {
            bids,
            points: self.points,
            seed: (FLAW == SHOWS_SEED).then_some(self.seed),
            round: (FLAW != SKIPS_A_FIELD).then_some(self.round),
        }
    }

    fn is_over(&self) -> bool {
        self.round == 8 || self.attendance.iter().any(|seat| seat.has_left())
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.attendance[seat.index()].presence
    }

    fn placings(&self) -> Vec<Placing> {
        let places = places(self.attendance.iter().map(|seat| seat.presence).zip(self.points));
        places
            .into_iter()
            .zip(self.points)
            .map(|(place, points)| Placing::new(place, points.into()))
            .collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn restore(_: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        codec::decode(snapshot)
    }
}

impl<const FLAW: u8> TurnBasedGame for Bids<FLAW> {
    type Move = u8;
    type Bot = Bidder;

    fn act(&mut self, seat: Seat, bid: u8, events: &mut Vec<Event>) -> Result<(), &'static str> {
        if FLAW == CHANGES_THEN_REFUSES {
            self.points[seat.index()] += 1;
        }
        if FLAW != BIDS_TWICE && self.bids[seat.index()].is_some() {
            return Err("You have already bid.");
        }
        if FLAW != TRUSTS_MOVES && usize::from(bid) >= PRICES.len() {
            return Err("Bid 0, 1 or 2.");
        }
        let price = PRICES[usize::from(bid)];
        self.bids[seat.index()] = Some(bid);
        events.push(Event::Placed((FLAW == ANNOUNCES_BID).then_some(bid)));
        if let [Some(first), Some(second)] = self.bids {
            let prize = 3 + Rng::new(self.seed, &[self.round.into()]).below(5);
            self.points[usize::from(second > first)] += prize - price;
            self.round += 1;
            if FLAW != AWAITS_NOBODY {
                self.bids = [None; 2];
            }
        }
        Ok(())
    }

    fn legal(&self, seat: Seat) -> Vec<u8> {
        let count = if FLAW == OFFERS_TOO_MUCH { 4 } else { 3 };
        self.awaited(seat).map_or(Vec::new(), |_| (0..count).collect())
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        (!self.is_over() && self.bids[seat.index()].is_none())
            .then_some(AwaitedMove::new(self.round, if FLAW == COUNTS_SECONDS { 10 } else { 10_000 }))
    }

    fn disguise(&mut self, viewer: Option<Seat>, _: Secrets, rng: &mut Rng) {
        if FLAW == NO_DISGUISE {
            return;
        }
        self.seed = rng.secret_seed();
        for (_, bid) in Seat::all().zip(&mut self.bids).filter(|(seat, _)| Some(*seat) != viewer) {
            *bid = bid.map(|_| rng.below(3) as u8);
        }
    }
}

pub(super) struct Bidder(Rng);

impl<const FLAW: u8> Bot<Bids<FLAW>> for Bidder {
    type Choice = Option<u8>;

    fn new(_: Seat, _: BotLevel, rng: Rng) -> Self {
        Self(rng)
    }

    fn think(&mut self, _: &View) -> BotPlan<Option<u8>> {
        BotPlan::new(Some(self.0.below(3) as u8), 30)
    }
}
