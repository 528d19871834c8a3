//! Choosing a course, by imagining the next moments of a few and keeping the best.

use super::super::{
    breeds::is_host,
    ship::{DRAG, RADIUS, is_ramming, top_speed},
};
use crate::{
    games::flight::{BEAM_LENGTH, Breed, Enemy, Ship, Tactic, TerrainKind, View, constants::SPACE},
    math::{Angle, Vec2, px, px_per_s},
};

const COURSES: i32 = 12;
/// A course is imagined in this many steps, of this many ticks each.
const STEPS: i32 = 8;
const STEP_TICKS: i32 = 5;
/// Nothing further away than this can be met within those steps.
const HORIZON: i32 = px(520);
/// Flying one pixel too close to a threat is as bad as ending this many further from the goal.
const CAUTION: i32 = 9;

/// A circle to keep out of, measured from the ship.
pub(super) struct Threat {
    offset: Vec2,
    vel: Vec2,
    radius: i32,
}

impl Threat {
    /// The threats near the ship. `notices` gets a number that stays the same for one moving threat.
    pub(super) fn all<'a>(
        view: &'a View,
        own: &'a Ship,
        notices: impl Fn(u32) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Self> + 'a {
        let at = |pos, vel, radius| Self { offset: SPACE.offset(own.pos, pos), vel, radius: radius + RADIUS };
        let rocks = view.terrain.iter().filter(|terrain| terrain.kind == TerrainKind::Rock);
        let shots = view.bullets.iter().filter(move |shot| shot.seat.is_none() && notices(shot.vel.x as u32));
        let enemies = view.enemies.iter().filter(move |enemy| {
            let is_harmless = is_ramming(own.power, own.vel) && can_be_rammed(enemy);
            let is_noticed = enemy.vel.fits(px_per_s(100)) || notices(u32::from(enemy.id) + view.ticks / 120);
            is_noticed && !is_harmless && !enemy.is_cloaked
        });
        let aiming = view.enemies.iter().filter(move |enemy| match (enemy.breed, enemy.tactic) {
            (Breed::Emitter, Tactic::WindUp | Tactic::Attack) => true,
            (Breed::Lancer | Breed::Dart, Tactic::WindUp) => notices(enemy.id.into()),
            _ => false,
        });
        let along_line = move |enemy: &'a Enemy| {
            let line = enemy.heading.unwrap_or_default().vector(BEAM_LENGTH.0);
            (1..=7).map(move |nth| at(SPACE.wrap(enemy.pos + line.scaled(nth, 6)), Vec2::ZERO, px(35)))
        };
        (rocks.map(move |rock| at(rock.pos, Vec2::ZERO, rock.radius.0)))
            .chain(shots.map(move |shot| at(shot.pos, shot.vel, px(24))))
            .chain(enemies.map(move |enemy| at(enemy.pos, enemy.vel, keep_off(enemy))))
            .chain(aiming.flat_map(along_line))
            .filter(|threat| threat.offset.is_shorter_than(HORIZON))
    }
}

fn can_be_rammed(enemy: &Enemy) -> bool {
    enemy.host.is_none() && !is_host(enemy.breed) && !enemy.breed.is_ordnance()
}

/// How far from an enemy's middle is safe.
fn keep_off(enemy: &Enemy) -> i32 {
    if enemy.breed == Breed::Mine { px(110) } else { enemy.breed.radius().0 + px(30) }
}

/// The direction to turn to, and whether to thrust. `goal` is measured from the ship.
pub(super) fn safest(own: &Ship, goal: Vec2, threats: &[Threat]) -> (Angle, bool) {
    let direct = Angle::of(goal);
    let courses =
        (0..COURSES).map(|nth| (direct + Angle::turns(nth, COURSES), true)).chain([(direct, false)]);
    courses.min_by_key(|&course| cost(own, course, goal, threats)).unwrap_or((direct, false))
}

fn cost(own: &Ship, (wanted, thrusts): (Angle, bool), goal: Vec2, threats: &[Threat]) -> i64 {
    let (mut pos, mut vel, mut heading) = (Vec2::ZERO, own.vel, own.heading);
    let (most_turn, speed) =
        (own.turn_rate.signed() * STEP_TICKS, if thrusts { top_speed(own.power) } else { 0 });
    let (mut danger, mut nearest) = (0, i32::MAX);
    for step in 1..=STEPS {
        heading = heading + Angle((wanted - heading).signed().clamp(-most_turn, most_turn) as u16);
        vel += (heading.vector(speed) - vel).scaled(STEP_TICKS, DRAG + 2);
        pos += vel * STEP_TICKS;
        nearest = nearest.min((goal - pos).length());
        for threat in threats {
            let gap = threat.offset + threat.vel * (step * STEP_TICKS) - pos;
            if gap.is_shorter_than(threat.radius) {
                danger += i64::from(threat.radius - gap.length());
            }
        }
    }
    // Ending up facing the goal counts for a little, so that a ship at rest turns towards it.
    let facing_away = px((wanted - Angle::of(goal)).signed().abs() / 1000);
    danger * i64::from(CAUTION) + i64::from((nearest + (goal - pos).length()) / 2 + facing_away)
}
