//! The order of turns and rounds, and of the shop between them.

use super::{flight::POINTS_PER_KILL, level::Level, ruleset::Ruleset, state::Whirligig, tanks};
use crate::{
    Rng, Seat, TICKS_PER_SECOND,
    game::SeatEvent,
    games::whirligig::{Event, Phase},
};

pub(super) const TURN_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// The health that a tank loses at the end of each of its turns, in sudden death.
const SUDDEN_DEATH_DAMAGE: u8 = 25;
/// The pause that shows the result of a round.
const ROUND_OVER_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
/// How long the shop is open: a fixed time, and more for each seat because all may be sharing one device.
const SHOP_TICKS: u32 = 30 * TICKS_PER_SECOND;
const SHOP_TICKS_PER_SEAT: u32 = 10 * TICKS_PER_SECOND;
const POINTS_PER_ROUND: i32 = 150;
/// The money that every seat gets after a round, so that a loser can shop too.
const MONEY_PER_ROUND: u32 = 120;

impl<R: Ruleset> Whirligig<R> {
    pub(super) fn begin_round(&mut self, events: &mut Vec<Event>) {
        self.world.round += 1;
        let (Level { planets, places }, seats) = (self.level(), self.seat_states.len() as u8);
        for ((tank, seat_state), place) in self.world.tanks.iter_mut().zip(&mut self.seat_states).zip(places)
        {
            tanks::land(tank, seat_state, planets[usize::from(place.0)], place);
            tank.is_shielded = R::IS_FORGIVING && tank.health > 0;
        }
        (self.world.sky.planets, self.world.sky.craters, self.world.turns_left) =
            (planets, Vec::new(), R::turns(seats));
        self.world.is_sudden_death = false;
        events.push(Event::RoundBegan { round: self.world.round });
        // The seed decides who starts the first round. After that, the seats take turns to start.
        let first = Rng::new(self.seed, &[0]).below(seats.into()) as u8;
        self.world.mover = Seat((first + self.world.round) % seats);
        self.next_turn(events);
    }

    /// Steps the match by one tick, and moves to the next phase when the present one ends.
    pub(super) fn run_round(&mut self, events: &mut Vec<Event>) {
        if self.world.phase == Phase::Flight && self.fly(events) {
            return;
        }
        self.world.ticks_left = self.world.ticks_left.saturating_sub(1);
        let (mover, is_due) = (self.world.mover, self.world.ticks_left == 0);
        match self.world.phase {
            Phase::Aiming if is_due => {
                events.push(Event::TimedOut { seat: mover });
                self.end_turn(events);
                self.note_attendance(mover, SeatEvent::TimedOut);
            }
            Phase::Aiming if self.world.tanks[mover.index()].health == 0 || self.living().count() < 2 => {
                self.next_turn(events);
            }
            Phase::Flight if is_due => self.end_turn(events),
            Phase::RoundOver if is_due && self.world.round >= self.world.rounds => {
                self.world.phase = Phase::Over;
            }
            Phase::RoundOver if is_due => self.open_shop(events),
            Phase::Shop if is_due || self.seats().all(|seat| !self.world.awaits(seat)) => {
                self.begin_round(events);
            }
            _ => {}
        }
    }

    /// Records a seat's coming or going. A seat that leaves loses its tank, and the match ends when one seat
    /// is left.
    pub(super) fn note_attendance(&mut self, seat: Seat, event: SeatEvent) {
        let (attendance, tank) =
            (&mut self.seat_states[seat.index()].attendance, &mut self.world.tanks[seat.index()]);
        attendance.note(event);
        if attendance.has_left() {
            (tank.health, tank.is_shopping) = (0, false);
        }
        if self.seat_states.iter().filter(|seat_state| !seat_state.attendance.has_left()).count() < 2 {
            self.world.phase = Phase::Over;
        }
    }

    /// Sudden death burns one tank at a time, and never the last, so it always leaves a winner.
    fn end_turn(&mut self, events: &mut Vec<Event>) {
        let (seat, has_rival) = (self.world.mover, self.living().count() > 1);
        let tank = &mut self.world.tanks[seat.index()];
        if self.world.is_sudden_death && has_rival && tank.health > 0 {
            let damage = SUDDEN_DEATH_DAMAGE.min(tank.health);
            tank.health -= damage;
            events.push(Event::Burnt { seat, damage, health: tank.health });
        }
        self.next_turn(events);
    }

    /// Gives the round, and all the points left in it, to the tank that then has the highest score. So skipping never
    /// takes the lead from a rival. Each of the others gets an even share.
    pub(super) fn skip_round(&mut self, by: Seat, events: &mut Vec<Event>) {
        let (left, tanks): (Vec<_>, _) = (self.living().collect(), &self.world.tanks);
        let points_for = |seat: Seat| -> i32 {
            let others = left.iter().filter(|&&other| other != seat);
            others.map(|other| i32::from(tanks[other.index()].health) + POINTS_PER_KILL).sum()
        };
        let outcomes = left.iter().map(|&seat| (seat, points_for(seat)));
        let final_score = |&(seat, points): &(Seat, i32)| {
            let earned =
                self.seat_states[seat.index()].attendance.earns((points + POINTS_PER_ROUND).unsigned_abs());
            tanks[seat.index()].score.saturating_add_unsigned(earned)
        };
        let Some((winner, points)) = outcomes.max_by_key(final_score) else { return };
        events.push(Event::Skipped { seat: by });
        self.credit(winner, points);
        for &seat in left.iter().filter(|&&seat| seat != winner) {
            self.credit(seat, points / left.len() as i32);
            self.world.tanks[seat.index()].health = 0;
        }
        self.world.shots.clear();
        self.end_round(events);
    }

    fn next_turn(&mut self, events: &mut Vec<Event>) {
        let next = self.living().find(|&seat| seat > self.world.mover).or(self.living().next());
        let Some(seat) = next.filter(|_| self.has_another_turn()) else {
            return self.end_round(events);
        };
        let world = &mut self.world;
        (world.phase, world.ticks_left, world.mover, self.aims) = (Phase::Aiming, TURN_TICKS, seat, 0);
        if world.turns_left == 0 && !std::mem::replace(&mut world.is_sudden_death, true) {
            events.push(Event::SuddenDeath);
        }
        world.turns_left = world.turns_left.saturating_sub(1);
        world.tanks[seat.index()].is_shielded = false;
        tanks::next_turn(&mut world.tanks[seat.index()]);
        events.push(Event::TurnBegan { seat });
    }

    /// Ends the round. The last tank left wins or, if the turns have run out, the tank with more health than
    /// every other.
    fn end_round(&mut self, events: &mut Vec<Event>) {
        let health = |seat: Seat| self.world.tanks[seat.index()].health;
        let winner = self
            .living()
            .find(|&seat| self.living().all(|other| other == seat || health(other) < health(seat)));
        if let Some(seat) = winner {
            let rounds = &mut self.world.tanks[seat.index()].tally.rounds;
            *rounds = rounds.saturating_add(1);
            self.credit(seat, POINTS_PER_ROUND);
        }
        (self.world.phase, self.world.ticks_left, self.world.winner) =
            (Phase::RoundOver, ROUND_OVER_TICKS, winner);
        events.push(Event::RoundOver { winner });
    }

    fn open_shop(&mut self, events: &mut Vec<Event>) {
        (self.world.phase, self.world.ticks_left) =
            (Phase::Shop, SHOP_TICKS + SHOP_TICKS_PER_SEAT * self.seat_states.len() as u32);
        for (tank, seat_state) in self.world.tanks.iter_mut().zip(&self.seat_states) {
            (tank.is_shopping, tank.money) =
                (!seat_state.attendance.has_left(), tank.money.saturating_add(MONEY_PER_ROUND));
            tanks::next_turn(tank);
        }
        events.push(Event::ShopOpened);
    }
}
