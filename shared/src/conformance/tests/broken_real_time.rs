//! A race to hold a button, with one flaw or none.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

use crate::{
    Rng, Seat,
    codec::{self, Malformed},
    game::{
        Bot, BotLevel, BotPlan, Contest, Controls, Game, GameInfo, Placing, Presence, RealTimeGame,
        SeatEvent, Setup, places,
    },
};

pub(super) const SOUND: u8 = 0;
pub(super) const HASH_ORDER: u8 = 1;
pub(super) const SHARED_STATE: u8 = 2;
pub(super) const FORGETS_CONTROLS: u8 = 3;
pub(super) const SHORT_SNAPSHOT: u8 = 4;
pub(super) const NO_TIME_LIMIT: u8 = 5;
pub(super) const ENDLESS_LOOP: u8 = 6;
pub(super) const BOT_PANICS: u8 = 7;
pub(super) const ACTS_IN_HOLD: u8 = 8;

const GOAL: u32 = 500;

#[derive(Clone)]
pub(super) struct Race<const FLAW: u8> {
    ticks: u32,
    held: Vec<Controls>,
    distance: Vec<u32>,
    shared_ticks: Arc<Mutex<u32>>,
}

#[derive(serde::Serialize)]
pub(super) struct View {
    distance: Vec<u32>,
}

impl<const FLAW: u8> Game for Race<FLAW> {
    const INFO: GameInfo =
        GameInfo::real_time("race", "Race", "Run.", &["run"]).with_seats(1, 3).with_contest(Contest::Score);
    type View = View;
    type Event = ();

    fn new(setup: &Setup) -> Self {
        let seats = setup.seats.into();
        Self {
            ticks: 0,
            held: vec![Controls::NONE; seats],
            distance: vec![0; seats],
            shared_ticks: Arc::default(),
        }
    }

    fn seat_event(&mut self, _: Seat, _: SeatEvent, _: &mut Vec<()>) {}

    fn view(&self, _: Option<Seat>) -> View {
        View { distance: self.distance.clone() }
    }

    fn is_over(&self) -> bool {
        self.distance.iter().any(|&distance| distance >= GOAL)
            || (FLAW != NO_TIME_LIMIT && self.ticks >= 2000)
    }

    fn placings(&self) -> Vec<Placing> {
        let places = places(self.distance.iter().map(|distance| (Presence::Here, distance)));
        places
            .into_iter()
            .zip(&self.distance)
            .map(|(place, &distance)| Placing::new(place, distance.into()))
            .collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        let held =
            if FLAW == FORGETS_CONTROLS { vec![Controls::NONE; self.held.len()] } else { self.held.clone() };
        let mut bytes =
            codec::encode(&(self.ticks, held, &self.distance, *self.shared_ticks.lock().unwrap()));
        bytes.truncate(bytes.len() - usize::from(FLAW == SHORT_SNAPSHOT));
        bytes
    }

    fn restore(_: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let (ticks, held, distance, shared_ticks) = codec::decode(snapshot)?;
        Ok(Self { ticks, held, distance, shared_ticks: Arc::new(Mutex::new(shared_ticks)) })
    }
}

impl<const FLAW: u8> RealTimeGame for Race<FLAW> {
    type Bot = Runner;

    fn hold(&mut self, seat: Seat, controls: Controls) {
        self.held[seat.index()] = controls;
        self.distance[seat.index()] += if FLAW == ACTS_IN_HOLD { controls.0 } else { 0 };
    }

    fn tick(&mut self, _: &mut Vec<()>) {
        self.ticks += 1;
        self.distance.iter_mut().zip(&self.held).for_each(|(distance, held)| *distance += held.0);
        match FLAW {
            HASH_ORDER => self.distance[0] += HashSet::<u32>::from_iter(0..9).into_iter().next().unwrap(),
            SHARED_STATE => *self.shared_ticks.lock().unwrap() += 1,
            // Parking keeps the abandoned thread from using the processor.
            ENDLESS_LOOP => loop {
                std::thread::park();
            },
            _ => {}
        }
    }
}

pub(super) struct Runner;

impl<const FLAW: u8> Bot<Race<FLAW>> for Runner {
    type Choice = Controls;

    fn new(_: Seat, _: BotLevel, _: Rng) -> Self {
        Self
    }

    fn think(&mut self, view: &View) -> BotPlan<Controls> {
        BotPlan::new(Controls(1), if FLAW == BOT_PANICS { GOAL / view.distance[0] } else { 10 })
    }
}
