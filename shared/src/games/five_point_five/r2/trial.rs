//! Matches in which a seat is given or denied something, from which the balance benchmark learns what each part of the game is worth.

use super::{bot::FivePointFiveBot, game::FivePointFive, gear::POWER_UPS, pilot::PERKS};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, Controls, Game, RealTimeGame, Setup},
    games::five_point_five::{Event, Perk, PowerUp, View},
};

/// Who plays one seat of a [`Trial`], and what they are given or denied.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entrant {
    /// The bot that plays. With none, the caller plays with [`Trial::hold`].
    pub bot: Option<BotLevel>,
    /// Whether the bot does without its dash.
    pub never_dashes: bool,
    /// A power-up that the ship is given at the start of each round.
    pub power_up: Option<PowerUp>,
    /// A perk that the seat has from the start.
    pub perk: Option<Perk>,
}

/// A match of revision 2 that is not logged.
pub struct Trial {
    game: FivePointFive,
    entrants: Vec<Entrant>,
    /// Each seat's bot, with the ticks until its next decision.
    bots: Vec<Option<(FivePointFiveBot, u32)>>,
    events: Vec<Event>,
}

impl Trial {
    /// All that an entrant can be given.
    pub const POWER_UPS: [PowerUp; 7] = POWER_UPS;
    /// See [`Self::POWER_UPS`].
    pub const PERKS: [Perk; 6] = PERKS;

    /// Starts a match. `setup` must be valid, with a seat for each entrant.
    pub fn new(setup: &Setup, entrants: &[Entrant]) -> Self {
        let mut game = FivePointFive::new(setup);
        for (pilot, entrant) in game.round.pilots.iter_mut().zip(entrants) {
            pilot.perks.extend(entrant.perk);
        }
        let bot = |(seat, entrant): (Seat, &Entrant)| {
            let rng = Rng::new(setup.seed, &[u64::MAX, seat.0.into()]);
            let bot: FivePointFiveBot = Bot::<FivePointFive>::new(seat, entrant.bot?, rng);
            Some((if entrant.never_dashes { bot.without_dash() } else { bot }, 0))
        };
        Self {
            game,
            entrants: entrants.into(),
            bots: Seat::all().zip(entrants).map(bot).collect(),
            events: Vec::new(),
        }
    }

    /// Changes what a seat holds.
    pub fn hold(&mut self, seat: Seat, controls: Controls) {
        self.game.hold(seat, controls);
    }

    /// Plays one tick and returns its events, unless the match is over.
    pub fn step(&mut self) -> Option<&[Event]> {
        if self.game.is_over() {
            return None;
        }
        for (seat, bot) in Seat::all().zip(&mut self.bots) {
            let Some((bot, rest)) = bot else { continue };
            if *rest == 0 {
                let plan = Bot::<FivePointFive>::think(bot, &self.game.view(None));
                self.game.hold(seat, plan.choice);
                *rest = plan.rest_ticks.max(1);
            }
            *rest -= 1;
        }
        self.events.clear();
        self.game.tick(&mut self.events);
        if self.events.iter().any(|event| matches!(event, Event::RoundBegan { .. })) {
            for (ship, entrant) in self.game.round.ships.iter_mut().zip(&self.entrants) {
                entrant.power_up.into_iter().for_each(|power_up| _ = ship.gear.gain(power_up));
            }
        }
        Some(&self.events)
    }

    /// The match as it is now.
    pub fn view(&self) -> View {
        self.game.view(None)
    }

    /// The size of a snapshot of the match as it is now.
    pub fn snapshot_len(&self) -> usize {
        self.game.snapshot().len()
    }

    /// Each seat's place as the match stands.
    pub fn places(&self) -> Vec<u8> {
        self.game.placings().iter().map(|placing| placing.place).collect()
    }
}
