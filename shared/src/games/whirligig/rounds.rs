//! Turns, rounds, earnings and the shop's opening hours.

use super::{
    Event, Phase, Whirligig,
    level::{self, Level},
};
use crate::{Seat, TICKS_PER_SECOND, game::SeatEvent, rng::Rng};

pub(super) const TURN_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// For each seat, in a round.
pub(super) const TURNS: u8 = 8;
const VERDICT_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
/// And more for each seat, since all may be sharing one device.
const SHOP_TICKS: [u32; 2] = [30 * TICKS_PER_SECOND, 10 * TICKS_PER_SECOND];
const POINTS_PER_ROUND: i32 = 150;
/// What everyone gets after a round, so that a loser can shop too. Points are also money.
const WAGES: u32 = 120;

impl Whirligig {
    pub(super) fn level(&self) -> Level {
        level::grow(self.seed, self.shown.round, self.planets, self.crews.len())
    }

    pub(super) fn begin_round(&mut self, events: &mut Vec<Event>) {
        self.shown.round += 1;
        let (Level { planets, places }, seats) = (self.level(), self.crews.len() as u8);
        for ((tank, crew), place) in self.shown.tanks.iter_mut().zip(&mut self.crews).zip(places) {
            tank.land(crew, planets[usize::from(place.0)], place);
        }
        (self.shown.sky.planets, self.shown.sky.craters, self.shown.turns_left) =
            (planets, Vec::new(), TURNS * seats);
        events.push(Event::RoundBegan { round: self.shown.round });
        // The seed says who starts the first round, and then it goes round.
        let first = Rng::new(self.seed, &[0]).below(seats.into()) as u8;
        self.shown.mover = Seat((first + self.shown.round) % seats);
        self.next_turn(events);
    }

    pub(super) fn run_round(&mut self, events: &mut Vec<Event>) {
        if self.shown.phase == Phase::Flight && self.fly(events) {
            return;
        }
        self.shown.ticks_left = self.shown.ticks_left.saturating_sub(1);
        let (mover, is_due) = (self.shown.mover, self.shown.ticks_left == 0);
        match self.shown.phase {
            Phase::Aiming if is_due => {
                events.push(Event::TimedOut { seat: mover });
                self.next_turn(events);
                self.note(mover, SeatEvent::TimedOut);
            }
            Phase::Aiming if self.shown.tanks[mover.index()].health == 0 || self.living().count() < 2 => {
                self.next_turn(events);
            }
            Phase::Flight if is_due => self.next_turn(events),
            Phase::RoundOver if is_due && self.shown.round >= self.shown.rounds => {
                self.shown.phase = Phase::Over;
            }
            Phase::RoundOver if is_due => self.open_shop(events),
            Phase::Shop if is_due || self.seats().all(|seat| !self.shown.awaits(seat)) => {
                self.begin_round(events);
            }
            _ => {}
        }
    }

    /// The tank of whoever leaves is gone, and with one seat left so is the match.
    pub(super) fn note(&mut self, seat: Seat, event: SeatEvent) {
        let (attendance, tank) =
            (&mut self.crews[seat.index()].attendance, &mut self.shown.tanks[seat.index()]);
        attendance.note(event);
        if attendance.has_left() {
            (tank.health, tank.is_shopping) = (0, false);
        }
        if self.crews.iter().filter(|crew| !crew.attendance.has_left()).count() < 2 {
            self.shown.phase = Phase::Over;
        }
    }

    pub(super) fn credit(&mut self, seat: Seat, points: i32) {
        let (attendance, tank) = (self.crews[seat.index()].attendance, &mut self.shown.tanks[seat.index()]);
        tank.score =
            tank.score.saturating_add(points.signum() * attendance.earns(points.unsigned_abs()) as i32);
        tank.money = tank.money.saturating_add_signed(points.max(0));
    }

    fn living(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|seat| self.shown.tanks[seat.index()].health > 0)
    }

    pub(super) fn has_another_turn(&self) -> bool {
        self.shown.turns_left > 0 && self.living().count() > 1
    }

    fn next_turn(&mut self, events: &mut Vec<Event>) {
        let next = self.living().find(|&seat| seat > self.shown.mover).or(self.living().next());
        let Some(seat) = next.filter(|_| self.has_another_turn()) else {
            return self.end_round(events);
        };
        let shown = &mut self.shown;
        (shown.phase, shown.ticks_left, shown.mover, self.aims) = (Phase::Aiming, TURN_TICKS, seat, 0);
        shown.turns_left -= 1;
        shown.tanks[seat.index()].next_turn();
        events.push(Event::TurnBegan { seat });
    }

    /// The last tank wins, or if the turns have run out, the one that is healthier than all others.
    fn end_round(&mut self, events: &mut Vec<Event>) {
        let health = |seat: Seat| self.shown.tanks[seat.index()].health;
        let winner = self
            .living()
            .find(|&seat| self.living().all(|other| other == seat || health(other) < health(seat)));
        if let Some(seat) = winner {
            let rounds = &mut self.shown.tanks[seat.index()].tally.rounds;
            *rounds = rounds.saturating_add(1);
            self.credit(seat, POINTS_PER_ROUND);
        }
        (self.shown.phase, self.shown.ticks_left, self.shown.winner) =
            (Phase::RoundOver, VERDICT_TICKS, winner);
        events.push(Event::RoundOver { winner });
    }

    fn open_shop(&mut self, events: &mut Vec<Event>) {
        (self.shown.phase, self.shown.ticks_left) =
            (Phase::Shop, SHOP_TICKS[0] + SHOP_TICKS[1] * self.crews.len() as u32);
        for (tank, crew) in self.shown.tanks.iter_mut().zip(&self.crews) {
            (tank.is_shopping, tank.money) = (!crew.attendance.has_left(), tank.money.saturating_add(WAGES));
            tank.next_turn();
        }
        events.push(Event::ShopOpened);
    }
}
