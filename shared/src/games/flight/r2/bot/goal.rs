//! Where a bot wants to be, and where it wants its power.

use crate::{
    game::Controls,
    games::flight::{Breed, Enemy, FULL_ENERGY, Gate, Power, Ship, View, constants::SPACE},
    math::{Angle, Vec2, px},
};

/// With less energy than this, a bot plays safe.
const LOW_ENERGY: u16 = 2 * FULL_ENERGY / 5;
/// It goes for a sector's prize only with at least this many ticks on the clock.
const TICKS_FOR_PRIZE: u16 = 25 * 60;

/// The place to fly to, measured from the ship.
pub(super) fn place(view: &View, own: &Ship) -> Vec2 {
    match view.gate {
        Some(gate) => raiding(view, own, gate),
        None => hunting(view, own),
    }
}

/// The button that shifts the power to what the moment needs, if it is not there already.
pub(super) fn power_button(view: &View, own: &Ship, has_target: bool) -> Controls {
    let wanted = match view.gate {
        _ if own.energy < LOW_ENERGY => Power::Shields,
        Some(Gate { nodes_needed: 1.., .. }) if has_target => Power::Guns,
        _ => Power::Engines,
    };
    if own.power.is_some_and(|power| power != wanted) { wanted.button() } else { Controls::NONE }
}

fn nearest(own: &Ship, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    places.map(|pos| SPACE.offset(own.pos, pos)).min_by_key(|offset| offset.length_squared())
}

fn raiding(view: &View, own: &Ship, gate: Gate) -> Vec2 {
    let to_gate = SPACE.offset(own.pos, gate.pos);
    let is_greedy = own.energy > 4 * FULL_ENERGY / 5 && view.ticks_left > Some(TICKS_FOR_PRIZE);
    let node = nearest(own, view.nodes.iter().map(|node| node.pos))
        .filter(|node| gate.nodes_needed > 0 || (is_greedy && node.is_shorter_than(to_gate.length())));
    let Some(node) = node else { return to_gate };
    let holds_it = |enemy: &&Enemy| enemy.breed == Breed::Station && SPACE.offset(own.pos, enemy.pos) == node;
    view.enemies.iter().find(holds_it).map_or(node, |station| beside(view, own, station, px(170)))
}

fn hunting(view: &View, own: &Ship) -> Vec2 {
    let node = nearest(own, view.nodes.iter().map(|node| node.pos));
    if let Some(node) = node.filter(|node| own.energy < 4 * FULL_ENERGY / 5 && node.is_shorter_than(px(700)))
    {
        return node;
    }
    let prey = view.enemies.iter().filter(|enemy| !enemy.breed.is_ordnance() && enemy.host.is_none());
    let prey = prey.min_by_key(|enemy| SPACE.offset(own.pos, enemy.pos).length_squared());
    let gap = px(if own.energy < LOW_ENERGY { 280 } else { 100 });
    prey.map_or(Vec2::ZERO, |enemy| beside(view, own, enemy, gap))
}

/// A point that is `gap` from an enemy's edge, and part of the way round it. For a host, that is towards the part
/// that is nearest.
fn beside(view: &View, own: &Ship, enemy: &Enemy, gap: i32) -> Vec2 {
    let offset = SPACE.offset(own.pos, enemy.pos);
    let parts = view.enemies.iter().filter(|part| part.host == Some(enemy.id));
    let is_part_clockwise = nearest(own, parts.map(|part| part.pos))
        .is_none_or(|part| (part - offset).dot((-offset).perpendicular()) > 0);
    let turn = Angle::degrees(if is_part_clockwise { 35 } else { -35 });
    offset - turn.rotate(offset).with_length(gap + enemy.breed.radius().0)
}
