//! Follows the offers of perks between rounds, and turns this device's presses into picks.

use seedcade_shared::{
    Seat,
    game::Controls,
    games::five_point_five::{PICK_PERK, Perk, Phase, View},
};

use super::perks;
use crate::{
    games::ending::subject,
    input::{Action, Intent, Pointer},
    roster::Roster,
    wording::list,
};

/// Nobody reads the cards and picks one sooner than this.
const REACTION_SECONDS: f32 = 0.3;
/// A press picks only after a pause this long, so that fire which is still held or mashed picks nothing.
const QUIET_SECONDS: f32 = 0.5;
/// How far a stick must lean to move the cursor, and how far to go on counting as the same lean.
const LEANING: [f32; 2] = [0.6, 0.35];

/// The three perks that one seat was offered.
pub(super) struct Offer {
    pub(super) seat: Seat,
    pub(super) perks: [Perk; 3],
    /// The card that fire would pick.
    pub(super) cursor: usize,
    /// The card that was picked on this device, which the server may not have confirmed yet.
    pub(super) picked: Option<usize>,
    /// The perk that the rules gave.
    pub(super) taken: Option<Perk>,
    round: u8,
    /// How many perks the seat had before.
    earlier_perks: usize,
}

impl Offer {
    pub(super) fn is_open(&self) -> bool {
        self.picked.is_none() && self.taken.is_none()
    }

    /// Says what the seat is doing, or what it took.
    pub(super) fn describe(&self, roster: &Roster) -> String {
        let who = subject(roster, self.seat);
        match self.taken.or(self.picked.map(|card| self.perks[card])) {
            Some(perk) => format!("{who} took {}.", perks::look(perk).name),
            None if roster.is_own(self.seat) => {
                let (names, cursor) = (self.perks.map(|perk| perks::look(perk).name), self.cursor);
                format!("{who} can pick from {}. The cursor is on {}.", list(names), names[cursor])
            }
            None => format!("{who} is picking a perk."),
        }
    }
}

/// What a seat's controller did before this frame.
#[derive(Clone, Copy, Default)]
struct RecentInput {
    seconds_since_fire: f32,
    /// -1 for left, 1 for right, or 0.
    direction: isize,
}

#[derive(Default)]
pub(super) struct PerkPicker {
    /// The offers of this pause. They stay through the next countdown, to show what was taken.
    pub(super) offers: Vec<Offer>,
    /// The seconds since the offers appeared.
    pub(super) age: f32,
    /// Whether a menu is over the match. Presses are then meant for the menu.
    is_covered: bool,
    /// How many perks each seat had in the last frame.
    perk_counts: Vec<usize>,
    recent: Vec<RecentInput>,
    seconds_since_tap: f32,
    /// The finger or mouse whose press came after a pause.
    deliberate_pointer: Option<u64>,
}

impl PerkPicker {
    /// Follows the confirmed view, and this frame's fingers and mouse.
    pub(super) fn update(&mut self, view: &View, pointers: &[Pointer], is_covered: bool, dt: f32) {
        if self.offers.is_empty() {
            self.age = 0.0;
        }
        self.follow_offers(view);
        (self.age, self.is_covered) = (self.age + dt, is_covered);
        self.recent.resize(view.ships.len(), RecentInput::default());
        self.seconds_since_tap += dt;
        for pointer in pointers.iter().filter(|pointer| pointer.pressed) {
            let is_deliberate = self.is_showing() && self.seconds_since_tap >= QUIET_SECONDS;
            (self.deliberate_pointer, self.seconds_since_tap) = (is_deliberate.then_some(pointer.id), 0.0);
        }
    }

    fn follow_offers(&mut self, view: &View) {
        let round = match view.phase {
            Phase::RoundOver { .. } => Some(view.round),
            Phase::Countdown => view.round.checked_sub(1),
            _ => None,
        };
        for (ship, &earlier_perks) in view.ships.iter().zip(&self.perk_counts) {
            // A bot can pick between two frames, and then only its new perk is ever seen.
            let perks = ship.offer.or(ship.perks.get(earlier_perks).map(|&perk| [perk; 3]));
            if let Some((perks, round)) = perks.zip(round)
                && self.offers.iter().all(|offer| offer.seat != ship.seat)
            {
                let earlier_perks = ship.perks.len() - usize::from(ship.offer.is_none());
                let seat = ship.seat;
                self.offers.push(Offer {
                    seat,
                    perks,
                    cursor: 0,
                    picked: None,
                    taken: None,
                    round,
                    earlier_perks,
                });
            }
        }
        self.perk_counts = view.ships.iter().map(|ship| ship.perks.len()).collect();
        self.offers.retain_mut(|offer| {
            let Some(ship) = view.ships.get(offer.seat.index()) else { return false };
            offer.taken = ship.perks.get(offer.earlier_perks).copied();
            Some(offer.round) == round && (ship.offer.is_some() || offer.taken.is_some())
        });
    }

    /// Whether any seat has yet to get its perk.
    pub(super) fn is_showing(&self) -> bool {
        self.offers.iter().any(|offer| offer.taken.is_none())
    }

    /// Whether a press would pick now. It would not under a menu, or while fire has only just been released.
    pub(super) fn is_listening(&self, seat: Seat) -> bool {
        let is_quiet = self.recent.get(seat.index()).is_some_and(|it| it.seconds_since_fire >= QUIET_SECONDS);
        is_quiet && !self.is_covered
    }

    /// The perk that a seat has just taken.
    pub(super) fn new_perk(&self, seat: Seat) -> Option<Perk> {
        self.offers.iter().find(|offer| offer.seat == seat)?.taken
    }

    /// Returns a seat's controls while it has an offer. A pick is held until the server confirms it.
    pub(super) fn controls(&mut self, seat: Seat, intent: Intent, dt: f32) -> Option<Controls> {
        let recent = self.recent.get_mut(seat.index())?;
        let before = *recent;
        // A thumb picks by tapping a card, and not as a stick or a trigger.
        let intent = if intent.is_pressing { Intent::default() } else { intent };
        let (is_firing, lean) = (intent.holds(Action::Fire), intent.arrows().x + intent.stick.x);
        let is_leaning = lean.abs() > LEANING[usize::from(before.direction != 0)];
        *recent = RecentInput {
            seconds_since_fire: if is_firing { 0.0 } else { before.seconds_since_fire + dt },
            direction: if is_leaning { lean.signum() as isize } else { 0 },
        };

        let offer = self.offers.iter_mut().find(|offer| offer.seat == seat && offer.taken.is_none())?;
        if offer.is_open() && !self.is_covered && self.age >= REACTION_SECONDS {
            if recent.direction != before.direction {
                offer.cursor = offer.cursor.saturating_add_signed(recent.direction).min(PICK_PERK.len() - 1);
            }
            offer.picked = (is_firing && before.seconds_since_fire >= QUIET_SECONDS).then_some(offer.cursor);
        }
        Some(offer.picked.map_or(Controls::NONE, |card| PICK_PERK[card]))
    }

    /// Picks a card that was clicked, unless a finger that was still mashing fire did it.
    pub(super) fn click(&mut self, seat: Seat, card: usize, pointers: &[Pointer]) {
        let mut lifted = pointers.iter().filter(|pointer| pointer.released);
        if lifted.all(|pointer| Some(pointer.id) == self.deliberate_pointer)
            && let Some(offer) = self.offers.iter_mut().find(|offer| offer.seat == seat && offer.is_open())
        {
            (offer.cursor, offer.picked) = (card, Some(card));
            // The next player at this device may tap at once.
            self.seconds_since_tap = QUIET_SECONDS;
        }
    }

    pub(super) fn describe(&self, roster: &Roster) -> impl Iterator<Item = String> {
        self.offers.iter().map(|offer| offer.describe(roster))
    }
}
