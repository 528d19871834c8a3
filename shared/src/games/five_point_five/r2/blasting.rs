//! How rocks break, and what blasts do: those of explosive rocks, of mines and of shock waves.

use super::{
    gear::random_power_up,
    loose::{MineState, PickupState},
    pilot::ScoreReason,
    rock::{Fuse, Rock, Stream},
    round::{Blast, Round},
    tuning::{BlastTuning, RockTuning, field, mine, pickup, ship},
};
use crate::{
    Seat,
    games::five_point_five::{
        BlastCause, Event, Impact, RockId, RockKind, body::MovingBody, constants::ARENA,
    },
    math::{Angle, Length},
};

impl Round {
    /// Hits a rock once, which breaks it if that was its last hit.
    pub(super) fn hit_rock(&mut self, id: RockId, by: Option<Seat>, events: &mut Vec<Event>) {
        let Some(index) = self.rock_index(id) else { return };
        let rock = &mut self.rocks[index];
        if rock.hits_left() <= 1 {
            return self.break_rock(id, by, events);
        }
        rock.state.hits_taken += 1;
        let (kind, hits_left, pos) = (rock.kind, rock.hits_left(), rock.state.body.pos);
        events.push(Event::Chipped { rock: id, kind, hits_left, by, pos });
        if kind == RockKind::Rich {
            self.credit(by, ScoreReason::Chip, field::RICH_HIT_POINTS);
        }
    }

    /// Replaces a rock with its children, and releases what it held. Does nothing if it has already broken.
    pub(super) fn break_rock(&mut self, id: RockId, by: Option<Seat>, events: &mut Vec<Event>) {
        let Some(index) = self.rock_index(id) else { return };
        let rock = self.rocks[index];
        self.rocks.splice(index..=index, rock.children(by, self.seed));
        let (MovingBody { pos, vel }, kind) = (rock.state.body, rock.kind);
        events.push(Event::RockBroke { rock: id, family: id.family(), size: id.size(), kind, pos, vel, by });
        let points =
            if kind == RockKind::Rich { field::RICH_BREAK_POINTS } else { RockTuning::of(id.size()).points };
        self.credit(by, ScoreReason::Rock, points);
        self.release_drops(&rock);
        if kind == RockKind::Explosive {
            self.blasts.push(Blast { cause: BlastCause::Rock, by, pos });
        }
    }

    /// Breaks the explosive rocks whose fuses have burnt down.
    pub(super) fn burn_fuses(&mut self, events: &mut Vec<Event>) {
        let mut due = Vec::new();
        for rock in &mut self.rocks {
            if let Some(Fuse { ticks_left, lit_by }) = &mut rock.state.fuse {
                *ticks_left = ticks_left.saturating_sub(1);
                due.extend((*ticks_left == 0).then_some((rock.state.id, *lit_by)));
            }
        }
        due.into_iter().for_each(|(id, by)| self.break_rock(id, by, events));
    }

    /// Leaves a mine where a seat's ship is.
    pub(super) fn lay_mine(&mut self, seat: Seat) {
        let mut own = (0..self.mines.len()).rev().filter(|&index| self.mines[index].seat == seat);
        if let Some(oldest) = own.nth(mine::MOST_EACH - 1) {
            self.mines.remove(oldest);
        }
        self.mines.push(MineState { seat, pos: self.ships[seat.index()].body.pos, ticks_left: mine::LIFE });
    }

    /// Sets off the mines that a rival has come near, and removes those that have expired.
    pub(super) fn watch_mines(&mut self) {
        for index in (0..self.mines.len()).rev() {
            self.mines[index].ticks_left -= 1;
            let mine = self.mines[index];
            let reach = mine::TRIGGER_RADIUS + ship::RADIUS;
            let mut offsets =
                self.targets_of(mine.seat).map(|(_, ship)| ARENA.offset(mine.pos, ship.body.pos));
            let is_tripped = mine.is_armed() && offsets.any(|offset| offset.is_shorter_than(reach));
            drop(offsets);
            if is_tripped {
                self.set_off_mine(index);
            } else if mine.ticks_left == 0 {
                self.mines.remove(index);
            }
        }
    }

    pub(super) fn set_off_mine(&mut self, index: usize) {
        let MineState { seat, pos, .. } = self.mines.remove(index);
        self.blasts.push(Blast { cause: BlastCause::Mine, by: Some(seat), pos });
    }

    /// Applies this tick's blasts. A blast only lights an explosive rock, so it causes no other in the same tick.
    pub(super) fn apply_blasts(&mut self, events: &mut Vec<Event>) {
        for blast in std::mem::take(&mut self.blasts) {
            let Blast { cause, by, pos } = blast;
            let radius = BlastTuning::of(cause).radius;
            events.push(Event::Blast { cause, by, pos, radius: Length(radius) });
            self.rules.all_seats().for_each(|seat| self.blast_ship(blast, seat, events));

            let mut struck = Vec::new();
            for rock in &mut self.rocks {
                if !ARENA.offset(pos, rock.state.body.pos).is_shorter_than(radius + rock.radius) {
                    continue;
                }
                match rock.kind {
                    RockKind::Explosive => {
                        rock.state.fuse.get_or_insert(Fuse { ticks_left: field::FUSE, lit_by: by });
                    }
                    _ => struck.push(rock.state.id),
                }
            }
            struck.into_iter().for_each(|id| self.hit_rock(id, by, events));
        }
    }

    fn blast_ship(&mut self, Blast { cause, by, pos }: Blast, seat: Seat, events: &mut Vec<Event>) {
        let BlastTuning { radius, push, damage } = BlastTuning::of(cause);
        let rival = by.filter(|&by| self.rules.are_rivals(by, seat));
        let ship = &mut self.ships[seat.index()];
        let outward = ARENA.offset(pos, ship.body.pos);
        let is_spared = cause != BlastCause::Rock && rival.is_none();
        if is_spared || !ship.can_be_hit() || !outward.is_shorter_than(radius + ship::RADIUS) {
            return;
        }
        ship.body.vel += outward.with_length(push);
        let pos = ship.body.pos;
        match rival {
            Some(by) if cause != BlastCause::Rock => {
                let impact = self.attack(seat, by, damage);
                events.extend((impact != Impact::Push).then_some(Event::Hurt { seat, impact, pos }));
            }
            _ => {
                rival.into_iter().for_each(|by| ship.record_hit_by(by));
                self.hurt(seat, damage, events);
            }
        }
    }

    fn release_drops(&mut self, rock: &Rock) {
        let pos = rock.state.body.pos;
        let mut release = |power_up, way: Angle, speed| {
            self.pickups.push(PickupState::new(power_up, MovingBody { pos, vel: way.vector(speed) }));
        };
        if rock.kind == RockKind::Rich {
            let mut rng = self.seed.stream(Stream::RichDrops, 0);
            for nth in 0..pickup::IN_RICH_ROCK {
                let way = rock.split_direction + Angle::turns(nth, pickup::IN_RICH_ROCK);
                release(random_power_up(&mut rng), way, pickup::BURST_SPEED);
            }
        } else if let Some(power_up) = rock.drop {
            release(power_up, rock.split_direction, pickup::SPEED);
        }
    }

    fn rock_index(&self, id: RockId) -> Option<usize> {
        self.rocks.binary_search_by_key(&id, |rock| rock.state.id).ok()
    }
}
