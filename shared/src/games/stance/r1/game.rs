//! The state of a match, and the order of its drafts, turns and bouts.

use serde::{Deserialize, Serialize};

use super::{
    bot::StanceBot,
    decks::STARTER_DECK,
    fighter::Fighter,
    observe::{private_view, public_view},
    track::FightTrack,
};
use crate::{
    Millis, Rng, Seat,
    codec::{self, Malformed},
    game::{
        AwaitedMove, Game, GameInfo, Placing, Presence, SeatEvent, Secrets, Setting, Setup, TurnBasedGame,
        places,
    },
    games::stance::{Deed, Event, ID, MOST_TURNS, Move, Outcome, Phase, SLOTS, Stance, View},
};

/// The time allowed for a draft or a plan, including the time spent watching the previous turn.
const TIME_TO_PLAN: Millis = 90_000;
const POINTS_PER_DAMAGE: u32 = 10;
const POINTS_PER_BOUT: u32 = 300;
/// The points for each unit of health that the winner of a bout has left.
const POINTS_PER_HEALTH: u32 = 10;

const WINS: Setting = Setting::new("wins", "Bouts to win", [1, 2, 3]);
const HEALTH: Setting = Setting::new("health", "Health", [5, 20, 40]);

pub(super) const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// A match of Stance: a series of bouts, each with a draft before it. Its fields, in this order, are its
/// snapshot.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StanceGame {
    pub(super) wins_needed: u8,
    pub(super) phase: Phase,
    /// The number of the bout, from 1.
    pub(super) bout: u8,
    /// The number of the turn in this bout, from 1. It is 0 during the draft.
    pub(super) turn: u8,
    pub(super) track: FightTrack,
    pub(super) fighters: [Fighter; 2],
}

impl StanceGame {
    fn begin_draft(&mut self) {
        (self.phase, self.bout, self.turn) = (Phase::Draft, self.bout + 1, 0);
        self.track = FightTrack::new(self.track.full_health);
        self.fighters.iter_mut().for_each(Fighter::begin_draft);
    }

    /// Once both fighters have committed, starts the bout or plays the turn.
    fn advance_if_committed(&mut self, events: &mut Vec<Event>) {
        if !self.fighters.iter().all(|fighter| fighter.is_committed) {
            return;
        }
        if self.phase == Phase::Draft {
            self.fighters.iter_mut().for_each(Fighter::begin_bout);
            events.push(Event::BoutBegan { bout: self.bout, bodies: self.track.bodies });
        } else {
            self.resolve(events);
            self.end_turn(events);
        }
        if self.track.has_knockout() || self.turn >= MOST_TURNS {
            self.end_bout(events);
        } else {
            self.begin_turn(events);
        }
    }

    fn begin_turn(&mut self, events: &mut Vec<Event>) {
        (self.phase, self.turn) = (Phase::Plan, self.turn + 1);
        for (seat, fighter) in SEATS.into_iter().zip(&mut self.fighters) {
            self.track.bodies[seat.index()].stance = Stance::Standing;
            events.extend(fighter.begin_turn().then_some(Event::Shuffled { seat }));
            if count_down(&mut fighter.mend) && self.track.heal(seat.index(), 1) > 0 {
                events.push(Event::Mended { seat });
            }
        }
        events.push(Event::TurnBegan { turn: self.turn, bodies: self.track.bodies });
    }

    /// Reveals both plans, and plays their slots from left to right.
    fn resolve(&mut self, events: &mut Vec<Event>) {
        let plans = self.fighters.each_ref().map(|fighter| fighter.slots);
        events.push(Event::Revealed { plans });
        for fighter in &mut self.fighters {
            fighter.shown.extend(fighter.slots.iter().flatten().filter(|card| !STARTER_DECK.contains(card)));
            fighter.shown.sort();
            fighter.shown.dedup();
        }
        for slot in 0..SLOTS {
            self.track.resolve(plans.map(|plan| plan[slot]), |deeds, track| {
                events.push(Event::Acted { slot: slot as u8, deeds, bodies: track.bodies });
                apply_deeds(&mut self.fighters, slot, deeds);
            });
        }
    }

    fn end_turn(&mut self, events: &mut Vec<Event>) {
        let is_decided = self.track.has_knockout();
        for (seat, fighter) in SEATS.into_iter().zip(&mut self.fighters) {
            if !is_decided && count_down(&mut fighter.burn) {
                self.track.bodies[seat.index()].health -= 1;
                events.push(Event::Burned { seat });
            }
            fighter.end_turn();
        }
    }

    fn end_bout(&mut self, events: &mut Vec<Event>) {
        let health = |seat: Seat| self.track.bodies[seat.index()].health;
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

/// Applies the perks and points of the cards that have just acted. When both cards act at once, both users'
/// perks come before both victims', so that neither seat has an advantage.
fn apply_deeds(fighters: &mut [Fighter; 2], slot: usize, deeds: [Option<Deed>; 2]) {
    let done = || deeds.into_iter().enumerate().filter_map(|(side, deed)| Some((side, deed?)));
    for (side, deed) in done().filter(|(_, deed)| !matches!(deed.outcome, Outcome::Skipped(_))) {
        fighters[side].use_card(slot, deed.card);
    }
    for (side, Deed { card, outcome }) in done() {
        if let Outcome::Hit(damage) = outcome {
            fighters[1 - side].take_hit(card);
            let fighter = &mut fighters[side];
            fighter.damage = fighter.damage.saturating_add(damage.into());
            fighter.score += fighter.attendance.earns(POINTS_PER_DAMAGE * u32::from(damage));
        }
    }
}

/// Subtracts one from `turns` unless it is 0, and returns whether it did.
fn count_down(turns: &mut u8) -> bool {
    std::mem::replace(turns, turns.saturating_sub(1)) > 0
}

impl Game for StanceGame {
    const INFO: GameInfo =
        GameInfo::turn_based(ID, "Stance", "Build a deck, plan five moves in secret, and watch the fight.")
            .with_settings(&[WINS, HEALTH]);

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let mut game = Self {
            wins_needed: WINS.value_in(&setup.settings) as u8,
            phase: Phase::Draft,
            bout: 0,
            turn: 0,
            track: FightTrack::new(HEALTH.value_in(&setup.settings) as u8),
            fighters: [0, 1].map(|side| Fighter::new(Rng::new(setup.seed, &[side]).secret_seed())),
        };
        game.begin_draft();
        game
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
            self.advance_if_committed(events);
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let FightTrack { bodies, full_health } = self.track;
        View {
            phase: self.phase,
            bout: self.bout,
            turn: self.turn,
            wins_needed: self.wins_needed,
            full_health,
            fighters: [0, 1].map(|side| public_view(&self.fighters[side], bodies[side])),
            own: viewer
                .map(|seat| private_view(&self.fighters[seat.index()], seat, bodies[seat.index()].stance)),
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
        let placing = |(fighter, place): (&Fighter, u8)| {
            Placing::new(place, fighter.score.into())
                .with_stats([("bouts", fighter.wins.into()), ("damage", fighter.damage.into())])
        };
        self.fighters.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let (game, fresh): (Self, _) = (codec::decode(snapshot)?, Self::new(setup));
        let is_valid = (game.wins_needed, game.track.full_health)
            == (fresh.wins_needed, fresh.track.full_health)
            && game.track.is_valid()
            && game.bout < 2 * game.wins_needed
            && game.fighters.iter().all(|fighter| fighter.wins <= game.bout && fighter.score < 1 << 20);
        is_valid.then_some(game).ok_or(Malformed::Invalid)
    }
}

impl TurnBasedGame for StanceGame {
    type Move = Move;
    type Bot = StanceBot;

    fn act(&mut self, seat: Seat, play: Move, events: &mut Vec<Event>) -> Result<(), &'static str> {
        self.fighters[seat.index()].act(play)?;
        self.advance_if_committed(events);
        Ok(())
    }

    fn legal(&self, seat: Seat) -> Vec<Move> {
        if self.is_over() { Vec::new() } else { self.fighters[seat.index()].legal() }
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        let turn = u32::from(self.bout) << 8 | u32::from(self.turn);
        let is_awaited = !self.is_over() && !self.fighters[seat.index()].is_committed;
        is_awaited.then_some(AwaitedMove::new(turn, TIME_TO_PLAN))
    }

    fn disguise(&mut self, viewer: Option<Seat>, secrets: Secrets, rng: &mut Rng) {
        for (seat, fighter) in SEATS.into_iter().zip(&mut self.fighters) {
            if viewer == Some(seat) {
                fighter.disguise_from_owner(secrets, rng);
            } else {
                fighter.disguise_from_others(secrets, rng);
            }
        }
    }
}
