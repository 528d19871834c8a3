//! Two tiny games that are made with the kit, for its tests.

use seedcade_shared::{
    Rng, Seat,
    codec::{self, Malformed},
    game::*,
};
use serde::{Deserialize, Serialize};

use crate::kit::{Intent, Rect, Scene, Sprite, Stage, Vec2, palette};

const TURNS: u8 = 4;

/// Two players pass in turn. Each has a number, which only they see if `IS_SECRET`.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Passing<const IS_SECRET: bool>(u8);

/// A pass, which only its maker hears of if the game has secrets.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Passed(Option<Seat>);

impl GameEvent for Passed {
    fn seen_by(&self, viewer: Option<Seat>) -> Option<Self> {
        self.0.is_none_or(|maker| viewer == Some(maker)).then(|| self.clone())
    }
}

impl<const IS_SECRET: bool> Game for Passing<IS_SECRET> {
    const INFO: GameInfo =
        GameInfo::turn_based(if IS_SECRET { "secret" } else { "open" }, "Passing", "Pass.");
    type View = (u8, Option<u8>);
    type Event = Passed;

    fn new(_: &Setup) -> Self {
        Self(0)
    }
    fn seat_event(&mut self, _: Seat, event: SeatEvent, _: &mut Vec<Passed>) {
        self.0 += u8::from(event == SeatEvent::TimedOut);
    }
    fn view(&self, viewer: Option<Seat>) -> Self::View {
        (self.0, viewer.filter(|_| IS_SECRET).map(|seat| 70 + seat.0))
    }
    fn is_over(&self) -> bool {
        self.0 >= TURNS
    }
    fn placings(&self) -> Vec<Placing> {
        vec![Placing::new(1, 1).with_stats([("neat_passes", 2)]), Placing::new(2, 0)]
    }
    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }
    fn restore(_: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        codec::decode(snapshot)
    }
}

impl<const IS_SECRET: bool> TurnBasedGame for Passing<IS_SECRET> {
    type Move = ();
    type Bot = Eager;

    fn act(&mut self, seat: Seat, (): (), events: &mut Vec<Passed>) -> Result<(), &'static str> {
        self.awaited(seat).ok_or("Wait.")?;
        self.0 += 1;
        events.push(Passed(IS_SECRET.then_some(seat)));
        Ok(())
    }
    fn legal(&self, seat: Seat) -> Vec<()> {
        Vec::from_iter(self.awaited(seat).map(drop))
    }
    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        (!self.is_over() && self.0 % 2 == seat.0).then_some(AwaitedMove::new(self.0.into(), 60_000))
    }
    fn disguise(&mut self, _: Option<Seat>, _: Secrets, _: &mut Rng) {}
}

/// One dot that moves right while its player does, and whose match ends after ten seconds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Dot {
    ticks: u32,
    steps: u32,
    held: Controls,
}

impl Game for Dot {
    const INFO: GameInfo = GameInfo::real_time("dot", "Dot", "Go right.", &["right"])
        .with_seats(1, 1)
        .with_contest(Contest::Score);
    type View = u32;
    type Event = ();

    fn new(_: &Setup) -> Self {
        Self::default()
    }
    fn seat_event(&mut self, _: Seat, _: SeatEvent, _: &mut Vec<()>) {}
    fn view(&self, _: Option<Seat>) -> u32 {
        self.steps
    }
    fn is_over(&self) -> bool {
        self.ticks >= 600
    }
    fn placings(&self) -> Vec<Placing> {
        vec![Placing::new(1, self.steps.into())]
    }
    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }
    fn restore(_: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        codec::decode(snapshot)
    }
}

impl RealTimeGame for Dot {
    type Bot = Eager;

    fn hold(&mut self, _: Seat, controls: Controls) {
        self.held = controls;
    }
    fn tick(&mut self, _: &mut Vec<()>) {
        (self.ticks, self.steps) = (self.ticks + 1, self.steps + self.held.0);
    }
}

pub(super) struct Eager;

impl<const IS_SECRET: bool> Bot<Passing<IS_SECRET>> for Eager {
    type Choice = Option<()>;

    fn new(_: Seat, _: BotLevel, _: Rng) -> Self {
        Self
    }
    fn think(&mut self, _: &(u8, Option<u8>)) -> BotPlan<Option<()>> {
        BotPlan::new(Some(()), 60)
    }
}

impl Bot<Dot> for Eager {
    type Choice = Controls;

    fn new(_: Seat, _: BotLevel, _: Rng) -> Self {
        Self
    }
    fn think(&mut self, _: &u32) -> BotPlan<Controls> {
        BotPlan::new(Controls(1), 60)
    }
}

/// It says all that it has been shown.
#[derive(Default)]
pub(super) struct PassingStage<const IS_SECRET: bool> {
    heard: u8,
}

impl<const IS_SECRET: bool> Stage for PassingStage<IS_SECRET> {
    type Game = Passing<IS_SECRET>;
    const SIZE: Vec2 = Vec2::splat(100.0);
    const HELP: &[(&str, &str)] = &[("Pass", "That is all.")];

    fn draw(&mut self, &(turn, number): &(u8, Option<u8>), scene: &mut Scene<Self::Game>) {
        scene.set_score(Seat(0), format!("turn {turn}, number {number:?}, heard {}", self.heard));
        scene.set_ending("All passed.");
        if !scene.legal().is_empty() && scene.tap(Rect::new(0.0, 0.0, 50.0, 50.0), "Pass") {
            scene.make_move(&());
        }
    }

    fn on_event(&mut self, _: &Passed, _: &(u8, Option<u8>), _: &mut Scene<Self::Game>) {
        self.heard += 1;
    }
}

/// Its `FAULT` is 0 for none, 1 for a sprite that is no picture, and 2 for a world with no size.
#[derive(Default)]
pub(super) struct DotStage<const FAULT: u8>;

impl<const FAULT: u8> Stage for DotStage<FAULT> {
    type Game = Dot;
    const SIZE: Vec2 = Vec2::splat(if FAULT == 2 { 0.0 } else { 600.0 });
    const BUTTON: &str = "";

    fn draw(&mut self, &steps: &u32, scene: &mut Scene<Dot>) {
        const SHIP: &[u8] = include_bytes!("../../../../examples/swarm/client/ship.png");
        let sprite = Sprite::png(if FAULT == 1 { b"GIF89a" } else { SHIP });
        scene.sprite(sprite, Vec2::splat(steps as f32), 20.0, 0.0, palette::CYAN);
        scene.set_status(if steps == 0 { "At rest." } else { "Moved." });
    }

    fn controls(&mut self, _: &u32, _: Seat, intent: &Intent) -> Controls {
        Controls((intent.movement.x > 0.5).into())
    }
}
