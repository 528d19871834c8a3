//! The computer player of both games. It picks a target and a place to be, and then flies the course towards that
//! place which looks safest.

mod course;
mod goal;

use self::course::Threat;
use super::shooting::{BULLET_SPEED, GUN_RANGE};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, BotPlan, Controls, Game},
    games::flight::{
        Breed, Enemy, FIRE, LEFT, PICK_UPGRADE, RIGHT, Ship, THRUST, Tactic, TerrainKind, View,
        aim::intercept,
        aimed,
        constants::{NORTH, SPACE},
    },
    math::{Angle, px},
};

/// How long a bot looks at its upgrades before it picks one.
const PICK_DELAY: u32 = 50;
/// The fewest ticks for which a bot holds a turn.
const SHORTEST_TURN: u32 = 3;

/// A computer player of Sector 7G and Hoshi.
pub(crate) struct FlightBot {
    seat: Seat,
    /// How far its aim may be off, in degrees.
    aim_error: i32,
    /// The ticks between its decisions.
    reaction: u32,
    /// The percentage of shots and enemies that it notices in time to dodge.
    alertness: u32,
    has_read_offer: bool,
    /// The direction that it is turning to, whether it will thrust, and the tick of its next decision.
    plan: (Angle, bool, u32),
    rng: Rng,
}

impl<G: Game<View = View>> Bot<G> for FlightBot {
    type Choice = Controls;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        let (aim_error, reaction, alertness) = level.pick([(30, 24, 25), (16, 16, 55), (6, 10, 90)]);
        Self { seat, aim_error, reaction, alertness, has_read_offer: false, plan: (NORTH, false, 0), rng }
    }

    fn think(&mut self, view: &View) -> BotPlan<Controls> {
        let own = &view.ships[self.seat.index()];
        if own.offer.is_some() {
            return if std::mem::replace(&mut self.has_read_offer, true) {
                BotPlan::new(self.rng.pick(&PICK_UPGRADE), self.reaction)
            } else {
                BotPlan::new(Controls::NONE, PICK_DELAY)
            };
        }
        self.has_read_offer = false;
        if !own.is_flying || view.lull > 0 {
            return BotPlan::new(Controls::NONE, self.reaction);
        }
        let target = target(view, own);
        if !(view.ticks + 1..=view.ticks + self.reaction).contains(&self.plan.2) {
            let threats: Vec<_> = Threat::all(view, own, |number| self.notices(number)).collect();
            let (heading, thrusts) = course::safest(own, goal::place(view, own), &threats);
            self.plan = (heading, thrusts, view.ticks + self.reaction);
        }
        let (heading, thrusts, until) = self.plan;
        let error = (heading - own.heading).signed();
        let turn_ticks = (error / own.turn_rate.signed().max(1)).unsigned_abs();
        let is_turning = turn_ticks >= SHORTEST_TURN;
        let controls = target.map_or(Controls::NONE, |enemy| self.fire_at(enemy, own, view));
        let controls = (controls.with(if error < 0 { LEFT } else { RIGHT }, is_turning))
            .with(THRUST, thrusts)
            .with(goal::power_button(view, own, target.is_some()), true);
        let rest = until - view.ticks;
        BotPlan::new(
            controls,
            if is_turning && turn_ticks + SHORTEST_TURN < rest { turn_ticks } else { rest },
        )
    }
}

impl FlightBot {
    /// Whether the bot notices the threat with this number. The answer is the same at each look, as it is for a
    /// person who has missed something.
    fn notices(&self, number: u32) -> bool {
        (number.wrapping_mul(0x9e37_79b9) >> 16) % 100 < self.alertness
    }

    fn fire_at(&mut self, enemy: &Enemy, own: &Ship, view: &View) -> Controls {
        let way = intercept(SPACE.offset(own.pos, enemy.pos), enemy.vel - own.vel, BULLET_SPEED);
        let aim = Angle::of(way) + Angle::degrees(self.rng.between(-self.aim_error, self.aim_error));
        let top = if view.gate.is_some() { own.heading } else { NORTH };
        aimed(((aim - top + Angle::turns(1, 256)).0 >> 9) as u8).with(FIRE, true)
    }
}

/// The nearest enemy that a shot can reach and hurt. Those that help the others count as nearer.
fn target<'a>(view: &'a View, own: &Ship) -> Option<&'a Enemy> {
    let rocks = view.terrain.iter().filter(|terrain| terrain.kind == TerrainKind::Rock);
    let hosts = view.enemies.iter().filter(|enemy| enemy.is_shielded && enemy.breed != Breed::Warden);
    let cover = rocks
        .map(|rock| (rock.pos, rock.radius.0))
        .chain(hosts.map(|host| (host.pos, host.breed.radius().0)));
    let cover: Vec<_> = cover.filter(|&(pos, _)| SPACE.are_near(pos, own.pos, GUN_RANGE)).collect();
    let is_open = |enemy: &&Enemy| {
        let offset = SPACE.offset(own.pos, enemy.pos);
        offset.is_shorter_than(GUN_RANGE - px(40))
            && !enemy.is_cloaked
            && enemy.tactic != Tactic::Arrive
            && cover.iter().all(|&(pos, radius)| SPACE.sweep(own.pos, offset, pos, radius).is_none())
    };
    view.enemies.iter().filter(is_open).min_by_key(|enemy| {
        let head_start = match enemy.breed {
            Breed::Scout | Breed::Mender => 200,
            Breed::Warden if enemy.is_shielded => -200,
            _ => 0,
        };
        SPACE.offset(own.pos, enemy.pos).length() - px(head_start)
    })
}
