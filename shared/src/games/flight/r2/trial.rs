//! Runs in which a bot has one fixed habit, from which the benchmark learns what each choice is worth.

use super::{bot::FlightBot, game::FlightGame, hunt::Hunt, mission::Mission, raid::Raid};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, Game, RealTimeGame, Setup},
    games::flight::{HOSHI, PICK_UPGRADE, Power, Upgrade, View},
};

/// A choice that the bot of a [`trial`] always makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    /// It chooses as it would in a match.
    None,
    /// It leaves its power with one system.
    Power(Power),
    /// It is given this upgrade after each wave until that has its top rank, and then picks at random.
    Upgrade(Upgrade),
}

/// Plays a run of revision 2 for one bot, and returns its last view. `watch` gets a view ten times a second.
pub fn trial(setup: &Setup, level: BotLevel, habit: Habit, watch: impl FnMut(&View)) -> View {
    if setup.game == HOSHI {
        play::<Hunt>(setup, level, habit, watch)
    } else {
        play::<Raid>(setup, level, habit, watch)
    }
}

fn play<M: Mission>(setup: &Setup, level: BotLevel, habit: Habit, mut watch: impl FnMut(&View)) -> View {
    let mut game = FlightGame::<M>::new(setup);
    let mut bot: FlightBot = Bot::<FlightGame<M>>::new(Seat(0), level, Rng::new(setup.seed, &[u64::MAX]));
    let (mut next_thought, mut events) = (0, Vec::new());
    while !game.is_decided() {
        let ship = &mut game.world.ships[0];
        if let Habit::Upgrade(upgrade) = habit
            && ship.rank(upgrade) < Upgrade::TOP_RANK
        {
            ship.offer = ship.offer.map(|_| [upgrade; PICK_UPGRADE.len()]);
        }
        if game.world.ticks >= next_thought {
            let mut plan = Bot::<FlightGame<M>>::think(&mut bot, &game.view(None));
            if let Habit::Power(kept) = habit {
                for power in Power::ALL {
                    plan.choice = plan.choice.with(power.button(), power == kept);
                }
            }
            game.hold(Seat(0), plan.choice);
            next_thought = game.world.ticks + plan.rest_ticks;
        }
        game.tick(&mut events);
        events.clear();
        if game.world.ticks.is_multiple_of(6) {
            watch(&game.view(None));
        }
    }
    game.view(None)
}
