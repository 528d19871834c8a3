//! Who has which seat. A seat belongs to a player, not to a connection.
//!
//! A *couch* is one device that several people share. It is one player who has several seats.

use serde::{Deserialize, Serialize};

use crate::{
    ErrorCode, PlayerId, Refusal, Seat,
    game::{BotLevel, GameInfo},
    protocol::{Occupant, Player},
    replay::SeatOwner,
    room::{config::RoomConfig, members::Members},
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Slot {
    Open,
    Bot(BotLevel),
    /// A bot that a party has added for one round, because a seat was left over.
    Filler,
    Person(Player),
    /// The player has left the running match, which keeps their seat until it ends.
    Left(Player),
}

impl Slot {
    fn person(&self) -> Option<&Player> {
        if let Self::Person(player) = self { Some(player) } else { None }
    }

    /// The player who has this seat, or who has left it.
    fn owner(&self) -> Option<&Player> {
        if let Self::Person(player) | Self::Left(player) = self { Some(player) } else { None }
    }

    fn bot(&self) -> Option<BotLevel> {
        match *self {
            Self::Bot(level) => Some(level),
            Self::Filler => Some(BotLevel::default()),
            Self::Open | Self::Person(_) | Self::Left(_) => None,
        }
    }

    fn is_open(&self) -> bool {
        matches!(self, Self::Open)
    }

    fn is_ready(&self, members: &Members) -> bool {
        self.bot().is_some() || self.person().is_some_and(|player| members.is_ready(player.id))
    }
}

/// How many seats a table has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Sizing {
    /// Seats are added and removed as people come and go, within the game's limits.
    Flexible,
    /// A match waits for this many seats to fill, or for the nearest number that the game allows.
    Fixed(u8),
}

/// The seats as a checkpoint stores them.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSeats {
    pub(crate) sizing: Sizing,
    pub(crate) slots: Vec<Slot>,
}

#[derive(Clone)]
pub(crate) struct Seats {
    game: &'static GameInfo,
    sizing: Sizing,
    slots: Vec<Slot>,
}

impl Seats {
    pub(crate) fn new(game: &'static GameInfo, config: &RoomConfig) -> Result<Self, Refusal> {
        let (bots, is_party) = (config.bots.unwrap_or(0), config.party == Some(true));
        let fewest = bots.saturating_add(1).clamp(game.min_seats, game.max_seats);
        let seats = config.seats.unwrap_or(fewest);
        game.check_seats(seats)?;
        if bots > seats {
            return Err(Refusal::new(
                ErrorCode::BadSetup,
                format!("{bots} bots do not fit in {seats} seats."),
            ));
        }
        let sizing =
            if is_party || config.flexible == Some(true) { Sizing::Flexible } else { Sizing::Fixed(seats) };
        let seats = if is_party { fewest } else { seats };
        let level = config.bot_level.unwrap_or_default();
        let slot = |seat| if seat < seats - bots { Slot::Open } else { Slot::Bot(level) };
        Ok(Self { game, sizing, slots: (0..seats).map(slot).collect() })
    }

    /// One of a party's tables, with a seat for each of `people`.
    pub(crate) fn dealt(game: &'static GameInfo, people: impl IntoIterator<Item = Player>) -> Self {
        let mut seats =
            Self { game, sizing: Sizing::Flexible, slots: people.into_iter().map(Slot::Person).collect() };
        seats.grow();
        seats
    }

    pub(crate) fn save(&self) -> SavedSeats {
        SavedSeats { sizing: self.sizing, slots: self.slots.clone() }
    }

    pub(crate) fn restore(
        game: &'static GameInfo,
        SavedSeats { sizing, slots }: SavedSeats,
    ) -> Result<Self, Refusal> {
        game.check_seats(u8::try_from(slots.len()).unwrap_or(u8::MAX))?;
        Ok(Self { game, sizing, slots })
    }

    /// The same people and as many of the bots as fit, at another game. It is `None` if the people do not fit.
    pub(crate) fn switched_to(&self, game: &'static GameInfo) -> Option<Self> {
        let mut seats = Self { game, ..self.clone() };
        seats.keep_only(|_| true);
        // A bot is there as a rival, and a score game needs none.
        if self.is_flexible() && game.is_for_score() && !self.game.is_for_score() {
            seats.slots.retain(|slot| slot.bot().is_none());
        }
        seats.shrink();
        while seats.len() > game.max_seats.into() {
            seats.slots.remove(seats.slots.iter().rposition(|slot| slot.bot().is_some())?);
        }
        seats.grow();
        Some(seats)
    }

    pub(crate) fn is_flexible(&self) -> bool {
        self.sizing == Sizing::Flexible
    }

    /// Those who have a seat and have not left it.
    pub(crate) fn people(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::all().zip(&self.slots).filter_map(|(seat, slot)| Some((seat, slot.person()?)))
    }

    pub(crate) fn seats_of(&self, id: PlayerId) -> impl Iterator<Item = Seat> {
        self.people().filter(move |(_, player)| player.id == id).map(|(seat, _)| seat)
    }

    pub(crate) fn seat_of(&self, id: PlayerId) -> Option<Seat> {
        self.seats_of(id).next()
    }

    /// Whether everyone else who had a seat has left it.
    pub(crate) fn is_alone(&self, id: PlayerId) -> bool {
        self.people().all(|(_, player)| player.id == id)
    }

    /// Whether anyone has more than one seat.
    pub(crate) fn has_couch(&self) -> bool {
        self.players().len() < self.slots.iter().filter_map(Slot::owner).count()
    }

    /// The player or the bot of each seat.
    pub(crate) fn owners(&self) -> Vec<(Option<&Player>, Option<BotLevel>)> {
        self.slots.iter().map(|slot| (slot.owner(), slot.bot())).collect()
    }

    pub(crate) fn owner_of(&self, seat: Seat) -> SeatOwner {
        let owner = |slot: &Slot| SeatOwner { player: slot.owner().map(|player| player.id), bot: slot.bot() };
        self.slots.get(seat.index()).map(owner).unwrap_or_default()
    }

    /// The level of the bot in each seat that has one.
    pub(crate) fn bot_levels(&self) -> impl Iterator<Item = Option<BotLevel>> {
        self.slots.iter().map(Slot::bot)
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn has_people(&self) -> bool {
        self.people().next().is_some()
    }

    /// Everyone with a seat, once each, whether or not they have left it.
    pub(crate) fn players(&self) -> Vec<Player> {
        let mut players: Vec<Player> = Vec::new();
        for player in self.slots.iter().filter_map(Slot::owner) {
            if players.iter().all(|known| known.id != player.id) {
                players.push(player.clone());
            }
        }
        players
    }

    pub(crate) fn bots(&self) -> usize {
        self.slots.iter().filter_map(Slot::bot).count()
    }

    /// How many more people could have a seat in the next match.
    pub(crate) fn vacancies(&self) -> usize {
        let capacity = if self.is_flexible() { self.game.max_seats.into() } else { self.len() - self.bots() };
        capacity - self.people().count()
    }

    pub(crate) fn is_ready(&self, members: &Members) -> bool {
        self.slots.iter().all(|slot| slot.is_ready(members))
    }

    pub(crate) fn rename(&mut self, player: &Player) {
        for slot in &mut self.slots {
            if let Slot::Person(seated) | Slot::Left(seated) = slot
                && seated.id == player.id
            {
                seated.name.clone_from(&player.name);
            }
        }
    }

    /// Gives a player `wanted` seats, or as many as there are.
    pub(crate) fn seat(&mut self, player: &Player, wanted: u8) {
        let held: Vec<_> = self.seats_of(player.id).collect();
        if held.len() > wanted.into() {
            held[wanted.into()..].iter().for_each(|seat| self.slots[seat.index()] = Slot::Open);
            self.shrink();
        }
        let added = usize::from(wanted).saturating_sub(held.len()).min(self.vacancies());
        (0..added).for_each(|_| self.place(player.clone()));
    }

    /// Marks a player's seats as left. [`Seats::keep_only`] opens them.
    pub(crate) fn leave(&mut self, id: PlayerId) {
        for slot in &mut self.slots {
            if let Some(player) = slot.person().filter(|player| player.id == id) {
                *slot = Slot::Left(player.clone());
            }
        }
    }

    /// Opens the seats that have been left or only filled, and those of anyone who is not to be kept.
    pub(crate) fn keep_only(&mut self, is_kept: impl Fn(PlayerId) -> bool) {
        let is_opened = |slot: &&mut Slot| match &**slot {
            Slot::Open | Slot::Bot(_) => false,
            Slot::Person(player) => !is_kept(player.id),
            Slot::Filler | Slot::Left(_) => true,
        };
        if self.slots.iter_mut().filter(is_opened).map(|slot| *slot = Slot::Open).count() > 0 {
            self.shrink();
        }
    }

    pub(crate) fn add_bot(&mut self, level: BotLevel) -> Result<(), Refusal> {
        let full = format!("{} has no more than {} seats.", self.game.name, self.game.max_seats);
        *self.free_slot().ok_or_else(|| Refusal::new(ErrorCode::RoomFull, full))? = Slot::Bot(level);
        Ok(())
    }

    /// Changes the level of the bot in `seat`, or with `None` takes it out.
    pub(crate) fn change_bot(&mut self, seat: Seat, level: Option<BotLevel>) -> Result<(), Refusal> {
        let slot = self.slots.get_mut(seat.index()).filter(|slot| slot.bot().is_some());
        let slot = slot.ok_or_else(|| Refusal::new(ErrorCode::OutOfPlace, "That seat has no bot."))?;
        *slot = level.map_or(Slot::Open, Slot::Bot);
        self.shrink();
        Ok(())
    }

    /// Gives each open seat to a bot, for one round.
    pub(crate) fn fill_odd_seats(&mut self) {
        self.slots.iter_mut().filter(|slot| slot.is_open()).for_each(|slot| *slot = Slot::Filler);
    }

    /// Whether the host has chosen any of the bots.
    pub(crate) fn has_own_bots(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Bot(_)))
    }

    /// Drops the open seats, and adds bots until there are `seats`, or as many as the game needs.
    pub(crate) fn fill_with_bots(&mut self, seats: u8) {
        self.slots.retain(|slot| !slot.is_open());
        let seats = seats.clamp(self.game.min_seats, self.game.max_seats);
        self.slots.resize(self.slots.len().max(seats.into()), Slot::Bot(BotLevel::default()));
    }

    pub(crate) fn occupants(&self, members: &Members) -> Vec<Occupant> {
        let occupant = |(seat, slot): (Seat, &Slot)| Occupant {
            seat,
            player: slot.owner().cloned(),
            bot: slot.bot(),
            ready: slot.is_ready(members),
            away: slot.owner().is_some()
                && !slot.person().is_some_and(|player| members.is_connected(player.id)),
        };
        Seat::all().zip(&self.slots).map(occupant).collect()
    }

    /// In a flexible room with every seat taken, a bot makes way.
    fn place(&mut self, player: Player) {
        if let Some(slot) = self.free_slot() {
            *slot = Slot::Person(player);
        } else if let Some(slot) = self.slots.iter_mut().rfind(|slot| slot.bot().is_some()) {
            *slot = Slot::Person(player);
        }
    }

    /// The first open seat, or a new one if the game allows another.
    fn free_slot(&mut self) -> Option<&mut Slot> {
        if !self.slots.iter().any(Slot::is_open) && self.slots.len() < self.game.max_seats.into() {
            self.slots.push(Slot::Open);
        }
        self.slots.iter_mut().find(|slot| slot.is_open())
    }

    fn fewest(&self) -> usize {
        let wanted = if let Sizing::Fixed(seats) = self.sizing { seats } else { 0 };
        wanted.clamp(self.game.min_seats, self.game.max_seats).into()
    }

    fn grow(&mut self) {
        self.slots.resize(self.len().max(self.fewest()), Slot::Open);
    }

    /// Removes the open seats that the room added, so that a match does not wait for them to be filled.
    fn shrink(&mut self) {
        while self.slots.len() > self.fewest()
            && let Some(open) = self.slots.iter().rposition(Slot::is_open)
        {
            self.slots.remove(open);
        }
    }
}
