//! The state of a match, and its rules.

use serde::{Deserialize, Serialize};

use crate::{
    Millis, Rng, Seat, Seed,
    codec::{self, Malformed},
    game::{
        Attendance, AwaitedMove, Game, GameInfo, Placing, Presence, SeatEvent, Secrets, Setup, TurnBasedGame,
        places,
    },
    games::acorn::{Event, GOAL, ID, Move, ROW, View, bot::AcornBot, constants::DECK},
};

/// The number of cards in the deck.
const CARDS: usize = (DECK[0] + DECK[1] + DECK[2]) as usize;
/// The time allowed for each move. It is long so that a child is never rushed.
const TIME_TO_CHOOSE: Millis = 120_000;
/// The match ends after this many turns. Players who try to win never get near it.
const MOST_TURNS: u8 = 200;
const POINTS_PER_ACORN: u32 = 10;
const POINTS_FOR_WINNING: u32 = 100;

// The random streams that choose who starts and that shuffle each turn's deck.
const STARTER_STREAM: u64 = 0;
const DECK_STREAMS: u64 = 1;

/// One seat's state.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Squirrel {
    pub(super) attendance: Attendance,
    /// The acorns that the seat has saved.
    pub(super) saved: u8,
    pub(super) score: u32,
    /// How many zeros the seat has flipped.
    pub(super) zeros: u8,
}

/// A match of Acorn. Its fields, in this order, are its snapshot.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Acorn {
    pub(super) seed: Seed,
    pub(super) squirrels: [Squirrel; 2],
    /// The number of the turn, from 1.
    pub(super) turn: u8,
    /// The seat whose turn it is.
    pub(super) mover: Seat,
    /// The worth of each card, as shuffled for this turn. Rows are dealt from the front.
    pub(super) deck: [u8; CARDS],
    /// A bit for each card of `deck` that has been flipped.
    pub(super) flipped: u32,
}

impl Acorn {
    fn begin_turn(&mut self, mover: Seat) {
        (self.turn, self.mover, self.flipped) = (self.turn + 1, mover, 0);
        let mut cards = (0..).zip(DECK).flat_map(|(worth, count)| std::iter::repeat_n(worth, count.into()));
        self.deck.fill_with(|| cards.next().unwrap_or(0));
        Rng::new(self.seed, &[DECK_STREAMS, self.turn.into()]).shuffle(&mut self.deck);
    }

    /// Passes the turn to the rival, or announces the end of the match.
    fn end_turn(&mut self, events: &mut Vec<Event>) {
        self.flipped = 0;
        if !self.is_over() {
            self.begin_turn(self.mover.rival());
        }
        events.push(match self.is_over() {
            true => Event::Ended { winner: self.winner() },
            false => Event::TurnBegan { seat: self.mover },
        });
    }

    /// Where the row on the table starts in the deck.
    fn row_start(&self) -> usize {
        self.flipped.count_ones() as usize / ROW * ROW
    }

    /// The worth of a card of the deck, if it is face up.
    fn face_up(&self, index: usize) -> Option<u8> {
        (self.flipped >> index & 1 == 1).then(|| self.deck[index])
    }

    /// The acorns flipped in this turn, which a zero would take.
    fn at_risk(&self) -> u8 {
        (0..CARDS).filter_map(|index| self.face_up(index)).sum()
    }

    fn flip(&mut self, card: u8, events: &mut Vec<Event>) -> Result<(), &'static str> {
        if usize::from(card) >= ROW {
            return Err("The row has cards 0 to 3.");
        }
        let (seat, index) = (self.mover, self.row_start() + usize::from(card));
        if self.face_up(index).is_some() {
            return Err("That card is face up already.");
        }
        self.flipped |= 1 << index;
        events.push(Event::Flipped { seat, card, acorns: self.deck[index] });
        if self.deck[index] == 0 {
            self.squirrels[seat.index()].zeros += 1;
            events.push(Event::Lost { seat, acorns: self.at_risk() });
            self.end_turn(events);
        } else if self.row_start() > index {
            events.push(Event::NewRow);
        }
        Ok(())
    }

    /// Saves the acorns at risk. A win earns a prize that grows with the acorns that the rival still lacks.
    fn keep(&mut self, events: &mut Vec<Event>) {
        let (seat, acorns) = (self.mover, self.at_risk());
        let lead = GOAL.saturating_sub(self.squirrels[seat.rival().index()].saved);
        let squirrel = &mut self.squirrels[seat.index()];
        squirrel.saved += acorns;
        let prize = POINTS_FOR_WINNING + POINTS_PER_ACORN * u32::from(lead);
        let points = POINTS_PER_ACORN * u32::from(acorns) + if squirrel.saved >= GOAL { prize } else { 0 };
        squirrel.score += squirrel.attendance.earns(points);
        events.push(Event::Kept { seat, acorns, saved: squirrel.saved });
        self.end_turn(events);
    }

    /// Each seat's place, from 1.
    fn places(&self) -> Vec<u8> {
        places(self.squirrels.iter().map(|squirrel| (squirrel.attendance.presence, squirrel.saved)))
    }

    pub(super) fn winner(&self) -> Option<Seat> {
        let places = self.places();
        [Seat(0), Seat(1)].into_iter().find(|seat| places[seat.rival().index()] > 1)
    }
}

impl Game for Acorn {
    const INFO: GameInfo =
        GameInfo::turn_based(ID, "Acorn", "Flip cards for acorns, and keep them before the crow comes.");

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let (seed, squirrels) = (setup.seed, Default::default());
        let mut game = Self { seed, squirrels, turn: 0, mover: Seat(0), deck: [0; CARDS], flipped: 0 };
        game.begin_turn(Seat(Rng::new(seed, &[STARTER_STREAM]).below(2) as u8));
        game
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, events: &mut Vec<Event>) {
        let is_timeout = event == SeatEvent::TimedOut;
        if is_timeout && seat != self.mover {
            return;
        }
        self.squirrels[seat.index()].attendance.note(event);
        if self.is_over() {
            self.end_turn(events);
        } else if is_timeout {
            self.keep(events);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let count = |worth| (0..CARDS).filter(|&index| self.face_up(index) == Some(worth)).count() as u8;
        View {
            mover: (!self.is_over()).then_some(self.mover),
            saved: self.squirrels.map(|squirrel| squirrel.saved),
            at_risk: self.at_risk(),
            row: std::array::from_fn(|card| self.face_up(self.row_start() + card)),
            unseen: [0, 1, 2].map(|worth| DECK[usize::from(worth)] - count(worth)),
            winner: self.winner().filter(|_| self.is_over()),
        }
    }

    fn is_over(&self) -> bool {
        let is_done = |squirrel: &Squirrel| squirrel.saved >= GOAL || squirrel.attendance.has_left();
        self.turn > MOST_TURNS || self.squirrels.iter().any(is_done)
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.squirrels[seat.index()].attendance.presence
    }

    fn placings(&self) -> Vec<Placing> {
        let placing = |(squirrel, place): (&Squirrel, u8)| {
            Placing::new(place, squirrel.score.into())
                .with_stats([("acorns", squirrel.saved.into()), ("zeros", squirrel.zeros.into())])
        };
        self.squirrels.iter().zip(self.places()).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn restore(_: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let game: Self = codec::decode(snapshot)?;
        let is_complete = |worth: u8| {
            game.deck.iter().filter(|&&card| card == worth).count() == usize::from(DECK[usize::from(worth)])
        };
        let is_valid = game.mover.0 < 2
            && (0..3).all(is_complete)
            && game.flipped >> CARDS == 0
            && (0..CARDS).all(|index| game.face_up(index) != Some(0))
            && game.squirrels.iter().all(|squirrel| squirrel.zeros <= game.turn && squirrel.score < 1 << 20);
        is_valid.then_some(game).ok_or(Malformed::Invalid)
    }
}

impl TurnBasedGame for Acorn {
    type Move = Move;
    type Bot = AcornBot;

    fn act(&mut self, seat: Seat, play: Move, events: &mut Vec<Event>) -> Result<(), &'static str> {
        match play {
            _ if seat != self.mover => return Err("It is the other squirrel's turn."),
            Move::Flip(card) => self.flip(card, events)?,
            Move::Keep if self.flipped == 0 => return Err("There is nothing to keep yet. Flip a card."),
            Move::Keep => self.keep(events),
        }
        self.squirrels[seat.index()].attendance.moved();
        Ok(())
    }

    fn legal(&self, seat: Seat) -> Vec<Move> {
        self.view(Some(seat)).legal(seat)
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        let turn = u32::from(self.turn) * CARDS as u32 + self.flipped.count_ones();
        (seat == self.mover && !self.is_over()).then_some(AwaitedMove::new(turn, TIME_TO_CHOOSE))
    }

    fn disguise(&mut self, _viewer: Option<Seat>, _secrets: Secrets, rng: &mut Rng) {
        let hidden: Vec<_> = (0..CARDS).filter(|&index| self.face_up(index).is_none()).collect();
        hidden.iter().for_each(|&index| self.deck.swap(index, rng.pick(&hidden)));
        self.seed = rng.secret_seed();
    }
}
