//! Turns a round's state into a [`View`].

use super::{
    arena,
    bullet::BulletState,
    loose::{MineState, PickupState},
    rock,
    round::{Round, RoundPhase},
    ship::Life,
    tuning::{FULL, mine, ship},
};
use crate::{
    Seat,
    games::five_point_five::{
        ARENA_SIZE, Bullet, Mine, Phase, Pickup, Rock, Ship, Status, View, body::MovingBody,
        turning::TURN_RATE,
    },
    math::{Angle, Length, Vec2},
};

impl Round {
    pub(super) fn view(&self) -> View {
        View {
            arena: ARENA_SIZE,
            round: self.number(),
            wins_needed: self.rules.wins_needed,
            mode: self.rules.mode,
            goal: self.rules.goal,
            decided: self.has_decided_match(),
            arena_kind: Some(self.rules.arena_of(self.number())),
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
            ships: self.rules.all_seats().map(|seat| self.view_ship(seat)).collect(),
            rocks: self.rocks.iter().map(|rock| self.view_rock(rock)).collect(),
            bullets: self.bullets.iter().map(|bullet| self.view_bullet(bullet)).collect(),
            pickups: self.pickups.iter().map(|pickup| self.view_pickup(pickup)).collect(),
            hazards: self.hazards.clone(),
            mines: self.mines.iter().map(view_mine).collect(),
        }
    }

    /// How a body really moves: with the current, and not at all during the countdown.
    fn true_velocity(&self, body: MovingBody) -> Vec2 {
        if self.phase == RoundPhase::Countdown {
            Vec2::ZERO
        } else {
            body.vel + arena::flow_at(&self.hazards, body.pos)
        }
    }

    fn view_ship(&self, seat: Seat) -> Ship {
        let (ship, pilot) = (&self.ships[seat.index()], &self.pilots[seat.index()]);
        // Rounding up means that only an empty shield or hull shows as 0.
        let percent = |amount: u16| amount.div_ceil(FULL / 100) as u8;
        let feels_current = ship.is_in_play() && ship.hit_stop == 0;
        Ship {
            seat,
            team: self.rules.team_of(seat),
            status: match ship.life {
                Life::Flying => Status::Flying,
                Life::Safe { .. } => Status::Safe,
                Life::Wrecked { .. } => Status::Wrecked,
                Life::Destroyed { .. } | Life::AtEdge => Status::Destroyed,
                Life::Left => Status::Left,
            },
            at_edge: ship.life == Life::AtEdge,
            pos: ship.body.pos,
            vel: if feels_current { self.true_velocity(ship.body) } else { ship.motion().vel },
            radius: Length(ship::RADIUS),
            heading: ship.heading,
            turn: ship.turning.last_turn(),
            controls: pilot.controls,
            shield: percent(ship.shield),
            hull: percent(ship.hull),
            power_ups: ship.gear.stacks(),
            gun: ship.gear.gun,
            gadget: ship.gear.gadget,
            dash: Some(ship.dash.view(pilot)),
            perks: pilot.perks.clone(),
            offer: pilot.offer,
            score: pilot.score,
            wins: pilot.wins,
        }
    }

    fn view_rock(&self, rock: &rock::Rock) -> Rock {
        let id = rock.state.id;
        Rock {
            id,
            family: id.family(),
            size: id.size(),
            kind: rock.kind,
            hits_left: rock.hits_left(),
            hits: rock.hits(),
            lit: rock.state.fuse.is_some(),
            pos: rock.state.body.pos,
            vel: self.true_velocity(rock.state.body),
            radius: Length(rock.radius),
            angle: rock.spin.times(self.age() as i32),
            spin: if self.phase == RoundPhase::Countdown { Angle::ZERO } else { rock.spin },
            shape: rock.shape,
        }
    }

    fn view_bullet(
        &self,
        &BulletState { seat, kind, body, power, ticks_left, caught, .. }: &BulletState,
    ) -> Bullet {
        let vel = if caught.is_some() { Vec2::ZERO } else { self.true_velocity(body) };
        Bullet { seat, kind, pos: body.pos, vel, power, ticks_left }
    }

    fn view_pickup(&self, &PickupState { power_up, body, ticks_left, .. }: &PickupState) -> Pickup {
        Pickup { power_up, pos: body.pos, vel: self.true_velocity(body), ticks_left }
    }
}

fn view_mine(mine @ &MineState { seat, pos, ticks_left }: &MineState) -> Mine {
    Mine { seat, pos, radius: Length(mine::TRIGGER_RADIUS), armed: mine.is_armed(), ticks_left }
}
