//! Follows offers of three cards, such as perks or upgrades, and turns this device's presses into picks.

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::{Seat, game::Controls};

use crate::{
    gfx::Canvas,
    input::{Action, Intent, Pointer},
    roster::Roster,
    ui::Ui,
    wording::list,
};

/// Nobody reads the cards and picks one sooner than this.
const REACTION_SECONDS: f32 = 0.3;
/// A press picks only after a pause this long, so that fire which is still held or mashed picks nothing.
const QUIET_SECONDS: f32 = 0.5;
/// How far a stick must lean to move the cursor, and how far to go on counting as the same lean.
const LEANING: [f32; 2] = [0.6, 0.35];

/// Something that a game offers between its rounds.
pub(crate) trait Card: Copy + PartialEq {
    /// What one is called, with its article, such as "a perk".
    const NOUN: &'static str;
    /// The heading over several, such as "Perks".
    const HEADING: &'static str;

    fn look(self) -> CardLook;

    fn draw_icon(self, canvas: &mut Canvas, centre: Vec2, radius: f32);
}

pub(crate) struct CardLook {
    pub(crate) name: &'static str,
    /// What it does, in a few words.
    pub(crate) effect: &'static str,
    pub(crate) color: Color,
}

/// What the rules say about one seat's cards.
pub(crate) struct Hand<C> {
    pub(crate) offer: Option<[C; 3]>,
    /// All that it has taken so far, in any order.
    pub(crate) held: Vec<C>,
    /// The colour of its ship.
    pub(crate) color: Color,
}

/// The three cards that one seat was offered.
pub(super) struct Offer<C> {
    pub(super) seat: Seat,
    pub(super) color: Color,
    pub(super) cards: [C; 3],
    /// The card that fire would pick.
    pub(super) cursor: usize,
    /// The card that was picked on this device, which the server may not have confirmed yet.
    picked: Option<usize>,
    /// The card that the rules gave.
    pub(super) taken: Option<C>,
    /// What the seat had before.
    pub(super) earlier: Vec<C>,
    round: u16,
}

impl<C: Card> Offer<C> {
    pub(super) fn is_open(&self) -> bool {
        self.picked.is_none() && self.taken.is_none()
    }

    /// Says what the seat is doing, or what it took.
    pub(super) fn describe(&self, roster: &Roster) -> String {
        let who = roster.subject(self.seat);
        match self.taken.or(self.picked.map(|card| self.cards[card])) {
            Some(card) => format!("{who} took {}.", card.look().name),
            None if roster.is_own(self.seat) => {
                let (names, cursor) = (self.cards.map(|card| card.look().name), self.cursor);
                format!("{who} can pick from {}. The cursor is on {}.", list(names), names[cursor])
            }
            None => format!("{who} is picking {}.", C::NOUN),
        }
    }
}

/// How many of `card` there are among `cards`.
pub(super) fn copies<C: Card>(card: C, cards: &[C]) -> usize {
    cards.iter().filter(|&&other| other == card).count()
}

/// A card that is in `held` more often than in `earlier`.
fn gained<C: Card>(earlier: &[C], held: &[C]) -> Option<C> {
    held.iter().copied().find(|&card| copies(card, held) > copies(card, earlier))
}

/// What a seat's controller did before this frame.
#[derive(Clone, Copy, Default)]
struct RecentInput {
    seconds_since_fire: f32,
    /// -1 for left, 1 for right, or 0.
    direction: isize,
}

pub(crate) struct Picker<C> {
    /// The offers of this pause. They stay until it ends, to show what was taken.
    pub(super) offers: Vec<Offer<C>>,
    /// The seconds since the offers appeared.
    pub(super) age: f32,
    /// Whether a menu is over the match. Presses are then meant for the menu.
    is_covered: bool,
    /// What each seat held in the last frame.
    held: Vec<Vec<C>>,
    recent: Vec<RecentInput>,
    seconds_since_tap: f32,
    /// The finger or mouse whose press came after a pause.
    deliberate_pointer: Option<u64>,
}

impl<C> Default for Picker<C> {
    fn default() -> Self {
        let (offers, age, is_covered, held, recent, seconds_since_tap, deliberate_pointer) =
            Default::default();
        Self { offers, age, is_covered, held, recent, seconds_since_tap, deliberate_pointer }
    }
}

impl<C: Card> Picker<C> {
    /// Follows the confirmed `hands`, which are in seat order, and this frame's fingers and mouse. During a pause,
    /// `round` is the number of the round that it follows.
    pub(crate) fn update(&mut self, round: Option<u16>, hands: Vec<Hand<C>>, ui: &Ui) {
        let (pointers, dt) = (&ui.input.pointers, ui.dt);
        if self.offers.is_empty() {
            self.age = 0.0;
        }
        self.recent.resize(hands.len(), RecentInput::default());
        self.follow_offers(round, hands);
        (self.age, self.is_covered) = (self.age + dt, ui.is_covered());
        self.seconds_since_tap += dt;
        for pointer in pointers.iter().filter(|pointer| pointer.pressed) {
            let is_deliberate = self.is_showing() && self.seconds_since_tap >= QUIET_SECONDS;
            (self.deliberate_pointer, self.seconds_since_tap) = (is_deliberate.then_some(pointer.id), 0.0);
        }
    }

    fn follow_offers(&mut self, round: Option<u16>, hands: Vec<Hand<C>>) {
        for ((seat, hand), earlier) in (0..).map(Seat).zip(&hands).zip(&self.held) {
            // A bot can pick between two frames, and then only its new card is ever seen.
            let cards = hand.offer.or(gained(earlier, &hand.held).map(|card| [card; 3]));
            if let Some((cards, round)) = cards.zip(round)
                && self.offers.iter().all(|offer| offer.seat != seat)
            {
                let (color, earlier) =
                    (hand.color, if hand.offer.is_some() { &hand.held } else { earlier }.clone());
                self.offers.push(Offer {
                    seat,
                    color,
                    cards,
                    cursor: 0,
                    picked: None,
                    taken: None,
                    earlier,
                    round,
                });
            }
        }
        self.offers.retain_mut(|offer| {
            let Some(hand) = hands.get(offer.seat.index()) else { return false };
            offer.taken = gained(&offer.earlier, &hand.held);
            Some(offer.round) == round && (hand.offer.is_some() || offer.taken.is_some())
        });
        self.held = hands.into_iter().map(|hand| hand.held).collect();
    }

    /// Whether any seat has yet to get its card.
    pub(crate) fn is_showing(&self) -> bool {
        self.offers.iter().any(|offer| offer.taken.is_none())
    }

    /// Whether a press would pick now. It would not under a menu, or while fire has only just been released.
    pub(super) fn is_listening(&self, seat: Seat) -> bool {
        let is_quiet = self.recent.get(seat.index()).is_some_and(|it| it.seconds_since_fire >= QUIET_SECONDS);
        is_quiet && !self.is_covered
    }

    /// The card that a seat has just taken.
    pub(crate) fn new_card(&self, seat: Seat) -> Option<C> {
        self.offers.iter().find(|offer| offer.seat == seat)?.taken
    }

    /// Returns a seat's controls while it has an offer. A pick holds one of `buttons` until the server confirms it.
    pub(crate) fn controls(
        &mut self,
        buttons: [Controls; 3],
        seat: Seat,
        intent: Intent,
        dt: f32,
    ) -> Option<Controls> {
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
                offer.cursor = offer.cursor.saturating_add_signed(recent.direction).min(buttons.len() - 1);
            }
            offer.picked = (is_firing && before.seconds_since_fire >= QUIET_SECONDS).then_some(offer.cursor);
        }
        Some(offer.picked.map_or(Controls::NONE, |card| buttons[card]))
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

    /// Picks each card that a cursor has been moved to. The rules give the first card by themselves.
    pub(super) fn take_cursors(&mut self) {
        for offer in self.offers.iter_mut().filter(|offer| offer.is_open() && offer.cursor > 0) {
            offer.picked = Some(offer.cursor);
        }
    }

    pub(crate) fn describe(&self, roster: &Roster) -> impl Iterator<Item = String> {
        self.offers.iter().map(|offer| offer.describe(roster))
    }
}
