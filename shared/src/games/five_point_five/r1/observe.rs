//! Turns a round's state into a [`View`].

use super::{
    bullet::BulletState,
    pickup::PickupState,
    rock::RockState,
    round::{Round, RoundPhase},
    ship::LifeState,
    tuning::{FULL, POWER_UP_CAP, SHIP},
};
use crate::{
    Seat,
    games::five_point_five::{
        ARENA_SIZE, Bullet, BulletKind, Mode, Phase, Pickup, PowerUp, PowerUps, Rock, RockKind, Ship, Status,
        View, turning::TURN_RATE,
    },
    math::{Angle, Length, Vec2},
};

impl Round {
    pub(super) fn view(&self, wins_needed: u8, decided: bool) -> View {
        View {
            arena: ARENA_SIZE,
            round: self.number,
            wins_needed,
            mode: Mode::Classic,
            goal: None,
            decided,
            arena_kind: None,
            formation: self.formation,
            phase: match self.phase {
                RoundPhase::Countdown => Phase::Countdown,
                RoundPhase::Rocks => Phase::Rocks,
                RoundPhase::Duel => Phase::Duel,
                RoundPhase::Over { winner } => Phase::RoundOver { winner },
            },
            phase_ticks: self.phase_ticks,
            ticks_left: self.ticks_left(),
            crumbling: self.phase == RoundPhase::Rocks && self.ticks_left() == 0,
            closing_radius: self.closing_radius().map(Length),
            turn_rate: TURN_RATE,
            ships: Seat::all().take(self.ships.len()).map(|seat| self.view_ship(seat)).collect(),
            rocks: self.field.rocks.iter().map(|rock| self.view_rock(rock)).collect(),
            bullets: self.bullets.iter().map(view_bullet).collect(),
            pickups: self.pickups.iter().map(view_pickup).collect(),
            hazards: Vec::new(),
            mines: Vec::new(),
        }
    }

    fn view_ship(&self, seat: Seat) -> Ship {
        let (ship, pilot) = (&self.ships[seat.index()], &self.pilots[seat.index()]);
        // Rounding up means that only an empty shield or hull shows as 0.
        let percent = |amount: u16| amount.div_ceil(FULL / 100) as u8;
        Ship {
            seat,
            status: match ship.life {
                _ if pilot.has_left() => Status::Left,
                LifeState::Flying => Status::Flying,
                LifeState::Safe { .. } => Status::Safe,
                LifeState::Wrecked { .. } => Status::Wrecked,
                LifeState::Destroyed => Status::Destroyed,
            },
            team: None,
            at_edge: false,
            pos: ship.body.pos,
            vel: ship.body.vel,
            radius: Length(SHIP.radius),
            heading: ship.heading,
            turn: ship.turning.last_turn(),
            controls: pilot.controls,
            shield: percent(ship.shield),
            hull: percent(ship.hull),
            power_ups: PowerUps {
                rapid_fire: ship.level(PowerUp::RapidFire),
                power_shots: ship.level(PowerUp::PowerShots),
                recharge: ship.level(PowerUp::Recharge),
                cap: POWER_UP_CAP,
            },
            gun: None,
            gadget: None,
            dash: None,
            perks: Vec::new(),
            offer: None,
            score: pilot.score,
            wins: pilot.wins,
        }
    }

    fn view_rock(&self, rock: &RockState) -> Rock {
        // Rocks stand still during the countdown. If the view gave them a velocity, clients would draw them
        // shaking.
        let is_waiting = self.phase == RoundPhase::Countdown;
        Rock {
            id: rock.id,
            family: rock.id.family(),
            size: rock.id.size(),
            kind: RockKind::Plain,
            hits_left: 1,
            hits: 1,
            lit: false,
            pos: rock.body.pos,
            vel: if is_waiting { Vec2::ZERO } else { rock.body.vel },
            radius: Length(rock.radius),
            angle: rock.angle,
            spin: if is_waiting { Angle::ZERO } else { rock.spin },
            shape: rock.shape,
        }
    }
}

fn view_bullet(&BulletState { seat, body, power, ticks_left, .. }: &BulletState) -> Bullet {
    Bullet { seat, kind: BulletKind::Plain, pos: body.pos, vel: body.vel, power, ticks_left }
}

fn view_pickup(&PickupState { power_up, body, ticks_left }: &PickupState) -> Pickup {
    Pickup { power_up, pos: body.pos, vel: body.vel, ticks_left }
}
