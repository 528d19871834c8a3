//! One ship in one round: how it flies, recovers and takes damage.

use serde::{Deserialize, Serialize};

use super::{
    dash::DashState,
    gear::Gear,
    pilot::Pilot,
    tuning::{FULL, field, perk, share, ship},
};
use crate::{
    Seat,
    game::Controls,
    games::five_point_five::{
        ARENA_SIZE, Impact, Perk, THRUST, body::MovingBody, constants::ARENA, turning::Turning,
    },
    math::{Angle, Vec2},
};

/// Whether a ship is in play, as in [`Status`](crate::games::five_point_five::Status), with its timers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Life {
    Flying,
    Safe {
        ticks_left: u16,
    },
    /// The ship comes back when the time is up.
    Wrecked {
        ticks_left: u16,
    },
    /// The ship goes to the edge when the time is up.
    Destroyed {
        ticks_left: u16,
    },
    AtEdge,
    Left,
}

/// A ship in the arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ShipState {
    pub(super) life: Life,
    pub(super) body: MovingBody,
    pub(super) heading: Angle,
    pub(super) turning: Turning,
    pub(super) shield: u16,
    pub(super) hull: u16,
    pub(super) gear: Gear,
    pub(super) dash: DashState,
    /// The ticks until the gun can fire.
    pub(super) reload_wait: u16,
    /// The ticks for which the ship stands still after a ram. It keeps its velocity for afterwards.
    pub(super) hit_stop: u16,
    /// The ticks for which rocks and hazards do no harm, because the ship has just crashed.
    pub(super) crash_grace: u16,
    /// The rival who hit the ship last, and for how many more ticks that can earn them a shove or a kill.
    attacker: Option<(Seat, u16)>,
    /// The ticks until the shield starts to recharge.
    recharge_wait: u16,
    /// The direction of the ship's starting place from the centre, which is also the way that it first faces.
    bearing: Angle,
}

/// Where a ship with this bearing starts, and where it comes back after a wreck.
pub(super) fn spawn_point(bearing: Angle) -> Vec2 {
    ARENA.centre() + bearing.vector(field::SPAWN_DISTANCE)
}

impl ShipState {
    pub(super) fn new(bearing: Angle) -> Self {
        Self {
            life: Life::Flying,
            body: MovingBody::still(spawn_point(bearing)),
            heading: bearing,
            turning: Turning::default(),
            shield: FULL,
            hull: FULL,
            gear: Gear::default(),
            dash: DashState::default(),
            reload_wait: 0,
            hit_stop: 0,
            crash_grace: 0,
            attacker: None,
            recharge_wait: 0,
            bearing,
        }
    }

    /// Puts the ship back at its spawn point, repaired and briefly safe. It keeps its power-ups.
    pub(super) fn respawn(&mut self) {
        *self =
            Self { life: Life::Safe { ticks_left: ship::SAFE }, gear: self.gear, ..Self::new(self.bearing) };
    }

    /// Puts the ship on the nearest part of the edge, facing the centre.
    pub(super) fn go_to_edge(&mut self) {
        let pos = on_edge(self.body.pos);
        (self.life, self.body, self.gear) = (Life::AtEdge, MovingBody::still(pos), Gear::default());
        self.heading = Angle::of(ARENA.centre() - pos);
    }

    pub(super) fn is_in_play(&self) -> bool {
        matches!(self.life, Life::Flying | Life::Safe { .. })
    }

    pub(super) fn can_be_hit(&self) -> bool {
        self.life == Life::Flying
    }

    /// How the ship moves in the coming tick.
    pub(super) fn motion(&self) -> MovingBody {
        if self.hit_stop > 0 { MovingBody::still(self.body.pos) } else { self.body }
    }

    /// Runs the ship's timers, and recharges its shield if it has not been hit lately.
    pub(super) fn recover(&mut self) {
        if let Life::Safe { ticks_left } | Life::Wrecked { ticks_left } | Life::Destroyed { ticks_left } =
            &mut self.life
        {
            *ticks_left = ticks_left.saturating_sub(1);
        }
        if self.life == (Life::Safe { ticks_left: 0 }) {
            self.life = Life::Flying;
        }
        for wait in
            [&mut self.reload_wait, &mut self.recharge_wait, &mut self.crash_grace, &mut self.hit_stop]
        {
            *wait = wait.saturating_sub(1);
        }
        self.attacker = self.attacker.and_then(|(seat, ticks)| Some((seat, ticks.checked_sub(1)?)));
        if self.recharge_wait == 0 && self.is_in_play() {
            self.restore_shield(ship::RECHARGE_PER_TICK[usize::from(self.gear.recharge)]);
        }
    }

    pub(super) fn restore_shield(&mut self, amount: u16) {
        self.shield = FULL.min(self.shield + amount);
    }

    pub(super) fn steer(&mut self, controls: Controls) {
        self.heading = self.heading + self.turning.steer(controls);
    }

    /// Applies thrust and drag, which neither a dash nor a hit-stop feels.
    pub(super) fn accelerate(&mut self, controls: Controls) {
        if self.dash.is_active() || self.hit_stop > 0 {
            return;
        }
        let MovingBody { pos, mut vel } = self.body;
        if controls.has(THRUST) {
            vel += self.heading.vector(ship::THRUST);
        }
        let drag = if vel.is_shorter_than(ship::CRUISING_SPEED) { ship::DRAG } else { ship::FAST_DRAG };
        vel = vel.scaled(drag - 1, drag);
        self.body.vel = if self.life == Life::AtEdge { on_edge(pos + vel) - pos } else { vel };
    }

    /// Moves the ship by one tick.
    pub(super) fn drift(&mut self) {
        // The cap comes after all of a tick's pushes, so that their order does not matter.
        self.body.vel = self.body.vel.capped(ship::TOP_SPEED);
        if self.hit_stop == 0 {
            self.body.drift(1);
        }
    }

    /// Takes damage from the shield first, and then from the hull.
    pub(super) fn damage(&mut self, amount: u16, pilot: &Pilot) -> Impact {
        let through = amount.saturating_sub(self.shield);
        let through = if pilot.has(Perk::Plating) { share(through, perk::PLATED_DAMAGE) } else { through };
        self.shield = self.shield.saturating_sub(amount);
        self.hull = self.hull.saturating_sub(through);
        self.recharge_wait = ship::RECHARGE_DELAY[usize::from(self.gear.recharge)];
        if through == 0 { Impact::Shield } else { Impact::Hull }
    }

    pub(super) fn record_hit_by(&mut self, seat: Seat) {
        self.attacker = Some((seat, ship::HIT_CREDIT));
    }

    /// The rival who hit this ship last, if that was recent.
    pub(super) fn last_attacker(&self) -> Option<Seat> {
        self.attacker.map(|(seat, _)| seat)
    }

    pub(super) fn is_valid(&self, seats: u8) -> bool {
        self.body.is_valid(ship::TOP_SPEED)
            && self.shield.max(self.hull) <= FULL
            && self.gear.is_valid()
            && self.turning.is_valid()
            && self.last_attacker().is_none_or(|seat| seat.0 < seats)
    }
}

/// The nearest point of the track that runs just inside the arena's border.
fn on_edge(pos: Vec2) -> Vec2 {
    let (near, far) = (ship::EDGE_INSET, ARENA_SIZE - Vec2::new(ship::EDGE_INSET, ship::EDGE_INSET));
    let inside = Vec2::new(pos.x.clamp(near, far.x), pos.y.clamp(near, far.y));
    let sides = [
        Vec2::new(near, inside.y),
        Vec2::new(far.x, inside.y),
        Vec2::new(inside.x, near),
        Vec2::new(inside.x, far.y),
    ];
    sides.into_iter().min_by_key(|&side| (side - inside).longer_axis()).unwrap_or(inside)
}
