//! One seat's cards: its draft, its piles and its plan. Each seat shuffles with a seed of its own.

use serde::{Deserialize, Serialize};

use super::decks::{STARTER_DECK, draft_pool};
use crate::game::Secrets;
use crate::{
    Rng, Seed,
    game::Attendance,
    games::stance::{Card, Move, PICKS, Perk, Plan},
};

/// The number of cards that a draft offers.
const OFFERS: usize = 4;
/// The number of cards that a fighter draws in each turn.
const HAND_SIZE: u8 = 6;
/// This limit keeps the log small. It is far more than anyone needs to make up their mind.
const MOST_MOVES_A_TURN: u8 = 200;

/// A card that a draft offers.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Offer {
    pub(super) card: Card,
    pub(super) is_picked: bool,
}

/// One seat's cards and tallies.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Fighter {
    pub(super) attendance: Attendance,
    /// The seed of this seat's shuffles.
    pub(super) seed: Seed,
    /// How many shuffles the seat has made. Each one draws from a new random stream.
    shuffles: u16,
    /// The cards that the seat owns between bouts, sorted.
    pub(super) cards: Vec<Card>,
    /// The cards that the draft offers. This is empty during a bout.
    pub(super) offers: Vec<Offer>,
    /// The card that the seat has chosen to remove in this draft.
    pub(super) cut: Option<Card>,
    /// The draw pile, with its top card last.
    pub(super) deck: Vec<Card>,
    pub(super) hand: Vec<Card>,
    pub(super) slots: Plan,
    pub(super) discard: Vec<Card>,
    /// The cards that are out for the rest of the bout.
    pub(super) removed: Vec<Card>,
    /// The cards outside the starter deck that the rival has seen this seat play.
    pub(super) shown: Vec<Card>,
    pub(super) is_committed: bool,
    /// How many moves the seat has made in this turn.
    moves: u8,
    /// For how many more turns the fighter loses 1 health.
    pub(super) burn: u8,
    /// For how many more turns the fighter gains 1 health.
    pub(super) mend: u8,
    /// How many more cards than usual the seat draws in the next turn.
    extra_draws: u8,
    pub(super) wins: u8,
    /// The damage that the seat has dealt in the match.
    pub(super) damage: u16,
    pub(super) score: u32,
}

impl Fighter {
    pub(super) fn new(seed: Seed) -> Self {
        Self {
            attendance: Attendance::default(),
            seed,
            shuffles: 0,
            cards: STARTER_DECK.into(),
            offers: Vec::new(),
            cut: None,
            deck: Vec::new(),
            hand: Vec::new(),
            slots: Plan::default(),
            discard: Vec::new(),
            removed: Vec::new(),
            shown: Vec::new(),
            is_committed: false,
            moves: 0,
            burn: 0,
            mend: 0,
            extra_draws: 0,
            wins: 0,
            damage: 0,
            score: 0,
        }
    }

    pub(super) fn begin_draft(&mut self) {
        (self.deck, self.hand, self.slots, self.discard, self.removed) = Default::default();
        (self.burn, self.mend, self.extra_draws, self.is_committed, self.moves) = Default::default();
        let pool = self.shuffled(draft_pool().into());
        self.offers = pool[..OFFERS].iter().map(|&card| Offer { card, is_picked: false }).collect();
    }

    /// Applies the draft's picks and cut, and shuffles the deck.
    pub(super) fn begin_bout(&mut self) {
        self.cut.take().and_then(|card| take(&mut self.cards, card));
        self.cards.extend(self.offers.drain(..).filter(|offer| offer.is_picked).map(|offer| offer.card));
        self.cards.sort();
        self.deck = self.shuffled(self.cards.clone());
    }

    /// Draws a hand, and returns whether the discards had to be shuffled into a new deck.
    pub(super) fn begin_turn(&mut self) -> bool {
        (self.is_committed, self.moves) = (false, 0);
        let mut has_shuffled = false;
        for _ in 0..HAND_SIZE.saturating_add(std::mem::take(&mut self.extra_draws)) {
            if self.deck.is_empty() {
                let discard = std::mem::take(&mut self.discard);
                (self.deck, has_shuffled) = (self.shuffled(discard), true);
            }
            self.hand.extend(self.deck.pop());
        }
        self.hand.sort();
        has_shuffled
    }

    pub(super) fn end_turn(&mut self) {
        self.discard.append(&mut self.hand);
        self.discard.extend(std::mem::take(&mut self.slots).into_iter().flatten());
    }

    /// Applies what the card in `slot` does to its own user's piles and later turns.
    pub(super) fn use_card(&mut self, slot: usize, card: Card) {
        if card.face().is_spent {
            self.removed.extend(self.slots[slot].take());
        }
        match card.face().perk {
            Some(Perk::Mend(turns)) => self.mend = self.mend.saturating_add(turns),
            Some(Perk::Draw(cards)) => self.extra_draws = self.extra_draws.saturating_add(cards).min(2),
            Some(Perk::OnTop(added)) => self.deck.push(added),
            Some(Perk::AtBottom(added)) => self.deck.insert(0, added),
            Some(Perk::Under(added, over)) => {
                let under = self.deck.iter().rposition(|&card| card == over);
                self.deck.insert(under.unwrap_or(self.deck.len()), added);
            }
            _ => {}
        }
    }

    /// Applies the perk of a rival's card that has hit this fighter.
    pub(super) fn take_hit(&mut self, card: Card) {
        match card.face().perk {
            Some(Perk::Burn(turns)) => self.burn = self.burn.saturating_add(turns),
            Some(Perk::Curse(added)) => self.deck.push(added),
            _ => {}
        }
    }

    pub(super) fn act(&mut self, play: Move) -> Result<(), &'static str> {
        self.check(play)?;
        self.moves = self.moves.saturating_add(1);
        self.attendance.moved();
        match play {
            Move::Pick(card) | Move::Unpick(card) => {
                for offer in self.offers.iter_mut().filter(|offer| offer.card == card) {
                    offer.is_picked = !offer.is_picked;
                }
            }
            Move::Cut(card) => self.cut = Some(card),
            Move::Uncut => self.cut = None,
            Move::Place { card, slot } => self.slots[usize::from(slot)] = take(&mut self.hand, card),
            Move::TakeBack(slot) => {
                self.hand.extend(self.slots[usize::from(slot)].take());
                self.hand.sort();
            }
            Move::Commit => self.is_committed = true,
        }
        Ok(())
    }

    pub(super) fn legal(&self) -> Vec<Move> {
        let slots = || 0..self.slots.len() as u8;
        let with = |card| {
            let places = slots().map(move |slot| Move::Place { card, slot });
            [Move::Pick(card), Move::Unpick(card), Move::Cut(card)].into_iter().chain(places)
        };
        let all = Card::ALL.iter().copied().flat_map(with).chain(slots().map(Move::TakeBack));
        [Move::Commit, Move::Uncut].into_iter().chain(all).filter(|&play| self.check(play).is_ok()).collect()
    }

    /// Refuses an illegal move with a sentence for the player.
    fn check(&self, play: Move) -> Result<(), &'static str> {
        let is_drafting = !self.offers.is_empty();
        let picks = || self.offers.iter().filter(|offer| offer.is_picked).count();
        let held = |slot: u8| self.slots.get(usize::from(slot)).ok_or("The slots are 0 to 4.");
        Err(match play {
            _ if self.is_committed => "You have committed. Wait for your rival.",
            Move::Commit => return Ok(()),
            _ if self.moves >= MOST_MOVES_A_TURN => {
                "You have changed your mind too often in this turn. Commit."
            }
            Move::Place { .. } | Move::TakeBack(_) if is_drafting => {
                "This is the draft. The bout comes next."
            }
            Move::Pick(_) | Move::Unpick(_) | Move::Cut(_) | Move::Uncut if !is_drafting => {
                "The draft is over. The next is before the next bout."
            }
            Move::Pick(card) if !self.offers.contains(&Offer { card, is_picked: false }) => {
                "That card is not on offer."
            }
            Move::Pick(_) if picks() >= PICKS => "You have picked two cards. Put one back first.",
            Move::Unpick(card) if !self.offers.contains(&Offer { card, is_picked: true }) => {
                "You have not picked that card."
            }
            Move::Cut(card) if !self.cards.contains(&card) => "That card is not in your deck.",
            Move::Cut(card) if self.cut == Some(card) => "You are removing that card already.",
            Move::Uncut if self.cut.is_none() => "You are removing no card.",
            Move::Place { card, .. } if !self.hand.contains(&card) => "That card is not in your hand.",
            Move::Place { slot, .. } if held(slot)?.is_some() => "That slot has a card. Take it back first.",
            Move::TakeBack(slot) if held(slot)?.is_none() => "That slot is empty.",
            _ => return Ok(()),
        })
    }

    fn shuffled(&mut self, mut cards: Vec<Card>) -> Vec<Card> {
        self.shuffles = self.shuffles.wrapping_add(1);
        Rng::new(self.seed, &[self.shuffles.into()]).shuffle(&mut cards);
        cards
    }

    /// Replaces what the fighter's own player cannot know, which is the order of the deck and the seed.
    pub(super) fn disguise_from_owner(&mut self, secrets: Secrets, rng: &mut Rng) {
        // The next turn's hand is drawn from the top of the deck, so those cards are about to be seen.
        let drawn = if secrets == Secrets::All { 0 } else { usize::from(HAND_SIZE + self.extra_draws) };
        let hidden = self.deck.len().saturating_sub(drawn);
        rng.shuffle(&mut self.deck[..hidden]);
        self.seed = rng.secret_seed();
    }

    /// Replaces what other viewers cannot know, which is the seed and every card that has not been revealed.
    pub(super) fn disguise_from_others(&mut self, secrets: Secrets, rng: &mut Rng) {
        self.seed = rng.secret_seed();
        let piles = [&mut self.deck, &mut self.discard, &mut self.hand, &mut self.cards];
        piles.into_iter().flatten().for_each(|card| *card = rng.pick(Card::ALL));
        self.offers.fill_with(|| Offer { card: rng.pick(Card::ALL), is_picked: rng.chance(30) });
        self.cut = self.offers.first().map(|_| self.cards[0]).filter(|_| rng.chance(50));
        if secrets == Secrets::All {
            self.hand.extend(std::mem::take(&mut self.slots).into_iter().flatten());
            self.slots = std::array::from_fn(|_| self.hand.pop_if(|_| rng.chance(50)));
        }
    }
}

/// Removes one copy of `card` from a pile.
fn take(pile: &mut Vec<Card>, card: Card) -> Option<Card> {
    Some(pile.remove(pile.iter().position(|&held| held == card)?))
}
