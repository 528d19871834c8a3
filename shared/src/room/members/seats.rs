//! Who has which seat. A seat belongs to a player, not to a connection.
//!
//! A *couch* is one device that several people share. It is one player who has several seats.

use serde::{Deserialize, Serialize};

use crate::{
    ErrorCode, Millis, PlayerId, Refusal, Seat,
    game::{BotLevel, GameInfo},
    protocol::{Occupant, Player},
    replay::SeatOwner,
    room::config::RoomConfig,
};

/// How long a lobby keeps the seat of someone whose page is reloading or whose phone dozed off.
const AWAY_GRACE: Millis = 20_000;

#[derive(Debug, Clone)]
enum Slot {
    Open,
    Bot(BotLevel),
    Person(Person),
}

#[derive(Debug, Clone)]
pub(crate) struct Person {
    pub(crate) player: Player,
    pub(crate) status: PlayerStatus,
    /// The order in which they arrived. The earliest is the host.
    arrival: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlayerStatus {
    NotReady,
    Ready,
    /// Their connection has dropped.
    Away {
        since: Millis,
    },
    /// They have left the running match, which keeps their seat until it ends.
    Left,
}

impl PlayerStatus {
    pub(crate) fn is_connected(self) -> bool {
        matches!(self, Self::NotReady | Self::Ready)
    }

    /// When a lobby gives the seat away.
    fn expires_at(self) -> Option<Millis> {
        match self {
            Self::NotReady | Self::Ready => None,
            Self::Away { since } => Some(since + AWAY_GRACE),
            Self::Left => Some(0),
        }
    }
}

impl Slot {
    fn person(&self) -> Option<&Person> {
        if let Self::Person(person) = self { Some(person) } else { None }
    }

    fn bot(&self) -> Option<BotLevel> {
        if let Self::Bot(level) = self { Some(*level) } else { None }
    }

    fn is_open(&self) -> bool {
        matches!(self, Self::Open)
    }

    fn is_ready(&self) -> bool {
        self.bot().is_some() || self.person().is_some_and(|person| person.status == PlayerStatus::Ready)
    }
}

/// The seats as a checkpoint stores them.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSeats {
    flexible: bool,
    fewest_seats: u8,
    slots: Vec<SavedSlot>,
    arrivals: u64,
}

#[derive(Serialize, Deserialize)]
enum SavedSlot {
    Open,
    Bot(BotLevel),
    Person { player: Player, left: bool, arrival: u64 },
}

pub(crate) struct Seats {
    game: &'static GameInfo,
    pub(crate) flexible: bool,
    fewest_seats: u8,
    slots: Vec<Slot>,
    arrivals: u64,
}

impl Seats {
    pub(crate) fn new(game: &'static GameInfo, config: &RoomConfig) -> Result<Self, Refusal> {
        let bots = config.bots.unwrap_or(0);
        let seats = config.seats.unwrap_or(bots.saturating_add(1).clamp(game.min_seats, game.max_seats));
        game.check_seats(seats)?;
        if bots > seats {
            return Err(Refusal::new(
                ErrorCode::BadSetup,
                format!("{bots} bots do not fit in {seats} seats."),
            ));
        }
        let slot = |seat| if seat < seats - bots { Slot::Open } else { Slot::Bot(BotLevel::default()) };
        let slots = (0..seats).map(slot).collect();
        let flexible = config.flexible == Some(true);
        let fewest_seats = if flexible { game.min_seats } else { seats };
        Ok(Self { game, flexible, fewest_seats, slots, arrivals: 0 })
    }

    pub(crate) fn save(&self) -> SavedSeats {
        let save = |slot: &Slot| match slot.clone() {
            Slot::Open => SavedSlot::Open,
            Slot::Bot(level) => SavedSlot::Bot(level),
            Slot::Person(Person { player, status, arrival }) => {
                SavedSlot::Person { player, left: status == PlayerStatus::Left, arrival }
            }
        };
        let Self { flexible, fewest_seats, arrivals, .. } = *self;
        SavedSeats { flexible, fewest_seats, slots: self.slots.iter().map(save).collect(), arrivals }
    }

    /// Nobody is connected after a restart, so everyone counts as away since `now`.
    pub(crate) fn restore(&mut self, saved: SavedSeats, now: Millis) -> Result<(), Refusal> {
        let SavedSeats { flexible, fewest_seats, slots, arrivals } = saved;
        self.game.check_seats(fewest_seats)?;
        self.game.check_seats(u8::try_from(slots.len()).unwrap_or(u8::MAX))?;
        let restore = |slot| match slot {
            SavedSlot::Open => Slot::Open,
            SavedSlot::Bot(level) => Slot::Bot(level),
            SavedSlot::Person { player, left, arrival } => {
                let status = if left { PlayerStatus::Left } else { PlayerStatus::Away { since: now } };
                Slot::Person(Person { player, status, arrival })
            }
        };
        *self = Self {
            game: self.game,
            flexible,
            fewest_seats,
            slots: slots.into_iter().map(restore).collect(),
            arrivals,
        };
        Ok(())
    }

    /// Those who have a seat and have not left it.
    pub(crate) fn people(&self) -> impl Iterator<Item = (Seat, &Person)> {
        let seated = Seat::all().zip(&self.slots).filter_map(|(seat, slot)| Some((seat, slot.person()?)));
        seated.filter(|(_, person)| person.status != PlayerStatus::Left)
    }

    pub(super) fn people_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.slots
            .iter_mut()
            .filter_map(|slot| if let Slot::Person(person) = slot { Some(person) } else { None })
    }

    pub(crate) fn seats_of(&self, id: PlayerId) -> impl Iterator<Item = Seat> {
        self.people().filter(move |(_, person)| person.player.id == id).map(|(seat, _)| seat)
    }

    pub(crate) fn seat_of(&self, id: PlayerId) -> Option<Seat> {
        self.seats_of(id).next()
    }

    /// A player's entry in each of their seats.
    fn couch_mut(&mut self, id: PlayerId) -> impl Iterator<Item = &mut Person> {
        self.people_mut().filter(move |person| person.player.id == id && person.status != PlayerStatus::Left)
    }

    /// Whether everyone else who had a seat has left it.
    pub(crate) fn is_alone(&self, id: PlayerId) -> bool {
        self.people().all(|(_, person)| person.player.id == id)
    }

    /// Whether anyone has more than one seat.
    pub(crate) fn has_couch(&self) -> bool {
        self.players().len() < self.slots.iter().filter_map(Slot::person).count()
    }

    /// Whether any seat is a bot's, or people sit with programs.
    pub(crate) fn has_mixed_team(&self) -> bool {
        self.bots() > 0 || self.players().windows(2).any(|pair| pair[0].program != pair[1].program)
    }

    pub(crate) fn owner_of(&self, seat: Seat) -> SeatOwner {
        let owner =
            |slot: &Slot| SeatOwner { player: slot.person().map(|person| person.player.id), bot: slot.bot() };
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

    /// Changes the status of all a player's seats, and returns whether that changed anything.
    pub(crate) fn set_status(&mut self, id: PlayerId, status: PlayerStatus) -> bool {
        self.couch_mut(id).fold(false, |has_changed, person| {
            has_changed | (std::mem::replace(&mut person.status, status) != status)
        })
    }

    /// Changes the status of everyone who is connected.
    pub(crate) fn set_all_connected(&mut self, status: PlayerStatus) {
        self.people_mut()
            .filter(|person| person.status.is_connected())
            .for_each(|person| person.status = status);
    }

    /// A player has connected again. If they only changed tabs, they stay ready.
    pub(crate) fn reconnect(&mut self, player: &Player) {
        for person in self.couch_mut(player.id) {
            person.player.clone_from(player);
            if !person.status.is_connected() {
                person.status = PlayerStatus::NotReady;
            }
        }
    }

    /// Everyone with a seat, once each, whether or not they have left it.
    pub(crate) fn players(&self) -> Vec<Player> {
        let mut players: Vec<Player> = Vec::new();
        for person in self.slots.iter().filter_map(Slot::person) {
            if players.iter().all(|known| known.id != person.player.id) {
                players.push(person.player.clone());
            }
        }
        players
    }

    pub(crate) fn host(&self) -> Option<Seat> {
        self.people().min_by_key(|(_, person)| person.arrival).map(|(seat, _)| seat)
    }

    pub(crate) fn bots(&self) -> usize {
        self.slots.iter().filter_map(Slot::bot).count()
    }

    /// How many more people could have a seat in the next match.
    pub(crate) fn vacancies(&self) -> usize {
        let capacity =
            if self.flexible { self.game.max_seats.into() } else { self.slots.len() - self.bots() };
        capacity - self.people().count()
    }

    /// Whether people came, and all have gone.
    pub(crate) fn is_deserted(&self) -> bool {
        self.arrivals > 0 && !self.has_people()
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.slots.iter().all(Slot::is_ready)
    }

    /// Gives a newcomer a seat. There must be a vacancy.
    pub(crate) fn seat(&mut self, player: Player) {
        self.arrivals += 1;
        self.place(Person { player, status: PlayerStatus::NotReady, arrival: self.arrivals });
    }

    /// Gives a seated player `seats` seats, or as many as there are, and says whether that was enough.
    pub(crate) fn resize_couch(&mut self, id: PlayerId, seats: usize) -> bool {
        self.couch_mut(id).for_each(|person| person.status = PlayerStatus::NotReady);
        let Some(person) = self.couch_mut(id).next().cloned() else { return false };
        let held: Vec<_> = self.seats_of(id).collect();
        held.iter().skip(seats).for_each(|seat| self.slots[seat.index()] = Slot::Open);
        let (missing, vacancies) = (seats.saturating_sub(held.len()), self.vacancies());
        (0..missing.min(vacancies)).for_each(|_| self.place(person.clone()));
        self.shrink();
        missing <= vacancies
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

    /// Gives every open seat to a bot, and adds more until there are `seats`.
    pub(crate) fn fill_with_bots(&mut self, seats: u8) {
        self.slots.retain(|slot| !slot.is_open());
        let seats = seats.clamp(self.game.min_seats, self.game.max_seats);
        self.slots.resize(self.slots.len().max(seats.into()), Slot::Bot(BotLevel::default()));
    }

    /// Opens the seats of the people whose status says that they are gone.
    pub(crate) fn unseat(&mut self, is_gone: impl Fn(PlayerStatus) -> bool) {
        let opened =
            self.slots.iter_mut().filter(|slot| slot.person().is_some_and(|person| is_gone(person.status)));
        if opened.map(|slot| *slot = Slot::Open).count() > 0 {
            self.shrink();
        }
    }

    /// Opens the seats of those who have left, or have been away for too long.
    pub(crate) fn unseat_expired(&mut self, now: Millis) {
        self.unseat(|status| status.expires_at().is_some_and(|time| now >= time));
    }

    pub(crate) fn next_expiry(&self) -> Option<Millis> {
        self.people().filter_map(|(_, person)| person.status.expires_at()).min()
    }

    pub(crate) fn occupants(&self) -> Vec<Occupant> {
        let occupant = |(seat, slot): (Seat, &Slot)| Occupant {
            seat,
            player: slot.person().map(|person| person.player.clone()),
            bot: slot.bot(),
            ready: slot.is_ready(),
            away: slot.person().is_some_and(|person| !person.status.is_connected()),
        };
        Seat::all().zip(&self.slots).map(occupant).collect()
    }

    /// In a flexible room with every seat taken, a bot makes way.
    fn place(&mut self, person: Person) {
        if let Some(slot) = self.free_slot() {
            *slot = Slot::Person(person);
        } else if let Some(slot) = self.slots.iter_mut().rfind(|slot| slot.bot().is_some()) {
            *slot = Slot::Person(person);
        }
    }

    /// The first open seat, or a new one if the game allows another.
    fn free_slot(&mut self) -> Option<&mut Slot> {
        if !self.slots.iter().any(Slot::is_open) && self.slots.len() < self.game.max_seats.into() {
            self.slots.push(Slot::Open);
        }
        self.slots.iter_mut().find(|slot| slot.is_open())
    }

    /// Removes the open seats that the room added, so that a match does not wait for them to be filled.
    fn shrink(&mut self) {
        while self.slots.len() > self.fewest_seats.into()
            && let Some(open) = self.slots.iter().rposition(Slot::is_open)
        {
            self.slots.remove(open);
        }
    }
}
