//! Stance: a fighting game played with cards.
//!
//! Both fighters place cards in five slots in secret. Then the slots are played from left to right, and
//! each card works only from its own stances.

mod bot;
mod card;
mod cards;
mod fighter;
mod ring;
#[cfg(test)]
mod tests;
mod trial;
mod view;

pub use card::{Face, Perk, Stance};
pub use cards::Card;
pub use ring::{Body, Deed, Outcome};
use serde::{Deserialize, Serialize};
#[doc(hidden)]
pub use trial::trial;
pub use view::{Event, Move, Phase, Private, Public, View};

use self::{fighter::Fighter, ring::Ring};
use crate::{
    Millis, Seat,
    codec::{self, Malformed},
    game::{
        AwaitedMove, Contest, Game, GameInfo, Placing, Presence, SeatEvent, Setting, Setup, SyncMode,
        TurnBasedGame, places,
    },
    rng::Rng,
};

/// The game's name in URLs and messages.
pub const ID: &str = "stance";
/// The cells of the track.
pub const TRACK: u8 = 7;
/// The slots of a plan.
pub const SLOTS: usize = 5;
/// The cards that a draft lets a fighter take.
pub const PICKS: usize = 2;
/// After this many turns, health decides a bout.
pub const MOST_TURNS: u8 = 8;

/// The card in each slot.
pub type Plan = [Option<Card>; SLOTS];

const OFFERS: usize = 4;
/// It includes the time that the last turn takes to watch.
const TIME_TO_PLAN: Millis = 90_000;
const POINTS_PER_DAMAGE: u32 = 10;
const POINTS_PER_BOUT: u32 = 300;
/// For what the winner of a bout has left.
const POINTS_PER_HEALTH: u32 = 10;

const WINS: Setting = Setting::new("wins", "Bouts to win", [1, 2, 3]);
const HEALTH: Setting = Setting::new("health", "Health", [5, 20, 40]);

const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// A match: bouts, each with a draft before it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Duel {
    wins_needed: u8,
    phase: Phase,
    bout: u8,
    turn: u8,
    ring: Ring,
    fighters: [Fighter; 2],
}

impl Duel {
    fn begin_draft(&mut self) {
        (self.phase, self.bout, self.turn) = (Phase::Draft, self.bout + 1, 0);
        self.ring = Ring::new(self.ring.full_health);
        self.fighters.iter_mut().for_each(Fighter::begin_draft);
    }

    fn go_on_if_committed(&mut self, events: &mut Vec<Event>) {
        if !self.fighters.iter().all(|fighter| fighter.is_committed) {
            return;
        }
        if self.phase == Phase::Draft {
            self.fighters.iter_mut().for_each(Fighter::begin_bout);
            events.push(Event::BoutBegan { bout: self.bout, bodies: self.ring.bodies });
        } else {
            self.resolve(events);
            self.end_turn(events);
        }
        if self.ring.has_knockout() || self.turn >= MOST_TURNS {
            self.end_bout(events);
        } else {
            self.begin_turn(events);
        }
    }

    fn begin_turn(&mut self, events: &mut Vec<Event>) {
        (self.phase, self.turn) = (Phase::Plan, self.turn + 1);
        for (seat, fighter) in SEATS.into_iter().zip(&mut self.fighters) {
            self.ring.bodies[seat.index()].stance = Stance::Standing;
            events.extend(fighter.begin_turn().then_some(Event::Shuffled { seat }));
            if count_down(&mut fighter.mend) && self.ring.heal(seat.index(), 1) > 0 {
                events.push(Event::Mended { seat });
            }
        }
        events.push(Event::TurnBegan { turn: self.turn, bodies: self.ring.bodies });
    }

    fn resolve(&mut self, events: &mut Vec<Event>) {
        let plans = self.fighters.each_ref().map(|fighter| fighter.slots);
        events.push(Event::Revealed { plans });
        for fighter in &mut self.fighters {
            fighter
                .shown
                .extend(fighter.slots.iter().flatten().filter(|card| !cards::STARTER.contains(card)));
            fighter.shown.sort();
            fighter.shown.dedup();
        }
        for slot in 0..SLOTS {
            self.ring.resolve(plans.map(|plan| plan[slot]), |deeds, ring| {
                events.push(Event::Acted { slot: slot as u8, deeds, bodies: ring.bodies });
                follow_up(&mut self.fighters, slot, deeds);
            });
        }
    }

    fn end_turn(&mut self, events: &mut Vec<Event>) {
        let is_decided = self.ring.has_knockout();
        for (seat, fighter) in SEATS.into_iter().zip(&mut self.fighters) {
            if !is_decided && count_down(&mut fighter.burn) {
                self.ring.bodies[seat.index()].health -= 1;
                events.push(Event::Burned { seat });
            }
            fighter.end_turn();
        }
    }

    fn end_bout(&mut self, events: &mut Vec<Event>) {
        let health = |seat: Seat| self.ring.bodies[seat.index()].health;
        let winner = SEATS.into_iter().find(|&seat| health(seat) > health(seat.rival()));
        if let Some(seat) = winner {
            let fighter = &mut self.fighters[seat.index()];
            fighter.wins += 1;
            fighter.score +=
                fighter.attendance.earns(POINTS_PER_BOUT + POINTS_PER_HEALTH * u32::from(health(seat)));
        }
        events.push(Event::BoutEnded { winner });
        let is_won = self.fighters.iter().any(|fighter| fighter.wins >= self.wins_needed);
        if is_won || self.bout >= 2 * self.wins_needed - 1 {
            self.phase = Phase::Over;
        } else {
            self.begin_draft();
        }
    }
}

/// What a beat does to the piles. In a trade both users come before both victims, so that no seat is first.
fn follow_up(fighters: &mut [Fighter; 2], slot: usize, deeds: [Option<Deed>; 2]) {
    let done = || deeds.into_iter().enumerate().filter_map(|(side, deed)| Some((side, deed?)));
    for (side, deed) in done().filter(|(_, deed)| !matches!(deed.outcome, Outcome::Skipped(_))) {
        fighters[side].used(slot, deed.card);
    }
    for (side, Deed { card, outcome }) in done() {
        if let Outcome::Hit(damage) = outcome {
            fighters[1 - side].suffer(card);
            let fighter = &mut fighters[side];
            fighter.damage = fighter.damage.saturating_add(damage.into());
            fighter.score += fighter.attendance.earns(POINTS_PER_DAMAGE * u32::from(damage));
        }
    }
}

/// Takes one off, and says whether there was any.
fn count_down(turns: &mut u8) -> bool {
    std::mem::replace(turns, turns.saturating_sub(1)) > 0
}

impl Game for Duel {
    const INFO: GameInfo = GameInfo {
        id: ID,
        name: "Stance",
        summary: "Build a deck, plan five moves in secret, and watch the fight.",
        min_seats: 2,
        max_seats: 2,
        revision: 1,
        settings: &[WINS, HEALTH],
        controls: &[],
        in_turns: true,
        contest: Contest::Versus,
        sync: SyncMode::Viewed,
    };

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let mut duel = Self {
            wins_needed: WINS.value_in(&setup.settings) as u8,
            phase: Phase::Draft,
            bout: 0,
            turn: 0,
            ring: Ring::new(HEALTH.value_in(&setup.settings) as u8),
            fighters: [0, 1].map(|side| Fighter::new(Rng::new(setup.seed, &[side]).secret())),
        };
        duel.begin_draft();
        duel
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, events: &mut Vec<Event>) {
        let fighter = &mut self.fighters[seat.index()];
        if event == SeatEvent::TimedOut && std::mem::replace(&mut fighter.is_committed, true) {
            return;
        }
        fighter.attendance.note(event);
        if fighter.attendance.has_left() {
            self.phase = Phase::Over;
        } else {
            self.go_on_if_committed(events);
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let Ring { bodies, full_health } = self.ring;
        View {
            phase: self.phase,
            bout: self.bout,
            turn: self.turn,
            wins_needed: self.wins_needed,
            full_health,
            fighters: [0, 1].map(|side| Public::of(&self.fighters[side], bodies[side])),
            own: viewer
                .map(|seat| Private::of(&self.fighters[seat.index()], seat, bodies[seat.index()].stance)),
        }
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.fighters[seat.index()].attendance.presence
    }

    fn placings(&self) -> Vec<Placing> {
        let places = places(self.fighters.iter().map(|fighter| (fighter.attendance.presence, fighter.wins)));
        let placing = |(fighter, place): (&Fighter, u8)| Placing {
            place,
            score: fighter.score.into(),
            stats: vec![("bouts", fighter.wins.into()), ("damage", fighter.damage.into())],
        };
        self.fighters.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let (duel, fresh): (Self, _) = (codec::decode(snapshot)?, Self::new(setup));
        let is_sound = (duel.wins_needed, duel.ring.full_health)
            == (fresh.wins_needed, fresh.ring.full_health)
            && duel.ring.is_sound()
            && duel.bout < 2 * duel.wins_needed
            && duel.fighters.iter().all(|fighter| fighter.wins <= duel.bout && fighter.score < 1 << 20);
        is_sound.then_some(duel).ok_or(Malformed::Invalid)
    }
}

impl TurnBasedGame for Duel {
    type Move = Move;
    type Bot = bot::Sparrer;

    fn act(&mut self, seat: Seat, play: Move, events: &mut Vec<Event>) -> Result<(), &'static str> {
        self.fighters[seat.index()].act(play)?;
        self.go_on_if_committed(events);
        Ok(())
    }

    fn legal(&self, seat: Seat) -> Vec<Move> {
        if self.is_over() { Vec::new() } else { self.fighters[seat.index()].legal() }
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        let turn = u32::from(self.bout) << 8 | u32::from(self.turn);
        let is_awaited = !self.is_over() && !self.fighters[seat.index()].is_committed;
        is_awaited.then_some(AwaitedMove { turn, allowed: TIME_TO_PLAN })
    }

    #[cfg(test)]
    fn disguise(&mut self, viewer: Option<Seat>, secrets: crate::game::Secrets, rng: &mut Rng) {
        for (seat, fighter) in SEATS.into_iter().zip(&mut self.fighters) {
            if viewer == Some(seat) {
                fighter.disguise_from_owner(secrets, rng);
            } else {
                fighter.disguise_from_others(secrets, rng);
            }
        }
    }
}
