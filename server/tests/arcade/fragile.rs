//! A game that ends when its player leaves, and that panics when it is restored.

use seedcade_shared::{Rng, Seat, codec::Malformed, game::*};

#[derive(Clone)]
pub(crate) struct Fragile(Presence);

impl Game for Fragile {
    const INFO: GameInfo = GameInfo::real_time("fragile", "Fragile", "Wait.", &["wait"])
        .with_seats(1, 1)
        .with_contest(Contest::Score);
    type View = ();
    type Event = ();

    fn new(_: &Setup) -> Self {
        Self(Presence::Here)
    }
    fn seat_event(&mut self, _: Seat, event: SeatEvent, _: &mut Vec<()>) {
        self.0 = self.0.after(event);
    }
    fn view(&self, _: Option<Seat>) {}
    fn is_over(&self) -> bool {
        self.0 == Presence::Left
    }
    fn placings(&self) -> Vec<Placing> {
        vec![Placing::new(1, 1)]
    }
    fn snapshot(&self) -> Vec<u8> {
        Vec::new()
    }
    fn restore(_: &Setup, _: &[u8]) -> Result<Self, Malformed> {
        panic!("this game cannot be restored")
    }
}

impl RealTimeGame for Fragile {
    type Bot = Self;

    fn hold(&mut self, _: Seat, _: Controls) {}
    fn tick(&mut self, _: &mut Vec<()>) {}
}

impl Bot<Self> for Fragile {
    type Choice = Controls;

    fn new(_: Seat, _: BotLevel, _: Rng) -> Self {
        Self(Presence::Here)
    }
    fn think(&mut self, (): &()) -> BotPlan<Controls> {
        BotPlan::new(Controls::NONE, 60)
    }
}
