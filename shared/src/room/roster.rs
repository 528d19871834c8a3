//! Who has which seat. A seat belongs to a player, not to a connection, and a player on a couch has several.

use serde::{Deserialize, Serialize};

use super::RoomConfig;
use crate::{
    ErrorCode, Millis, PlayerId, Refusal, Seat,
    game::{BotLevel, GameInfo},
    protocol::{Occupant, Player},
};

/// How long a lobby keeps the seat of someone whose page is reloading or whose phone dozed off.
const AWAY_GRACE: Millis = 20_000;

#[derive(Debug, Clone)]
pub(super) enum Slot {
    Open,
    Bot(BotLevel),
    Person(Person),
}

#[derive(Debug, Clone)]
pub(super) struct Person {
    pub(super) player: Player,
    pub(super) ready: bool,
    pub(super) away_since: Option<Millis>,
    /// They left the running match, which keeps their seat until it ends.
    pub(super) left: bool,
    /// The earliest arrival is the host.
    arrival: u64,
}

impl Slot {
    pub(super) fn person(&self) -> Option<&Person> {
        if let Self::Person(person) = self { Some(person) } else { None }
    }

    pub(super) fn bot(&self) -> Option<BotLevel> {
        if let Self::Bot(level) = self { Some(*level) } else { None }
    }

    fn is_open(&self) -> bool {
        matches!(self, Self::Open)
    }

    fn is_ready(&self) -> bool {
        self.bot().is_some() || self.person().is_some_and(|person| person.ready)
    }
}

/// A roster as a checkpoint holds it.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedRoster {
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

pub(super) struct Roster {
    game: &'static GameInfo,
    pub(super) flexible: bool,
    fewest_seats: u8,
    pub(super) slots: Vec<Slot>,
    arrivals: u64,
}

impl Roster {
    pub(super) fn new(game: &'static GameInfo, config: &RoomConfig) -> Result<Self, Refusal> {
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

    pub(super) fn save(&self) -> SavedRoster {
        let save = |slot: &Slot| match slot.clone() {
            Slot::Open => SavedSlot::Open,
            Slot::Bot(level) => SavedSlot::Bot(level),
            Slot::Person(Person { player, left, arrival, .. }) => SavedSlot::Person { player, left, arrival },
        };
        let Self { flexible, fewest_seats, arrivals, .. } = *self;
        SavedRoster { flexible, fewest_seats, slots: self.slots.iter().map(save).collect(), arrivals }
    }

    /// Everyone is away from `now`.
    pub(super) fn restore(&mut self, saved: SavedRoster, now: Millis) -> Result<(), Refusal> {
        let SavedRoster { flexible, fewest_seats, slots, arrivals } = saved;
        self.game.check_seats(fewest_seats)?;
        self.game.check_seats(u8::try_from(slots.len()).unwrap_or(u8::MAX))?;
        let restore = |slot| match slot {
            SavedSlot::Open => Slot::Open,
            SavedSlot::Bot(level) => Slot::Bot(level),
            SavedSlot::Person { player, left, arrival } => {
                Slot::Person(Person { player, ready: false, away_since: Some(now), left, arrival })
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
    pub(super) fn people(&self) -> impl Iterator<Item = (Seat, &Person)> {
        let seated = Seat::all().zip(&self.slots).filter_map(|(seat, slot)| Some((seat, slot.person()?)));
        seated.filter(|(_, person)| !person.left)
    }

    pub(super) fn people_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.slots
            .iter_mut()
            .filter_map(|slot| if let Slot::Person(person) = slot { Some(person) } else { None })
    }

    pub(super) fn seats_of(&self, id: PlayerId) -> impl Iterator<Item = Seat> {
        self.people().filter(move |(_, person)| person.player.id == id).map(|(seat, _)| seat)
    }

    pub(super) fn seat_of(&self, id: PlayerId) -> Option<Seat> {
        self.seats_of(id).next()
    }

    /// A player, once for each of their seats.
    pub(super) fn couch_mut(&mut self, id: PlayerId) -> impl Iterator<Item = &mut Person> {
        self.people_mut().filter(move |person| person.player.id == id && !person.left)
    }

    /// Whether everyone else who had a seat has left it.
    pub(super) fn is_alone(&self, id: PlayerId) -> bool {
        self.people().all(|(_, person)| person.player.id == id)
    }

    /// Whether anyone has more than one seat.
    pub(super) fn has_couch(&self) -> bool {
        self.players().len() < self.slots.iter().filter_map(Slot::person).count()
    }

    /// Whether any seat is a bot's, or people sit with programs.
    pub(super) fn is_mixed(&self) -> bool {
        self.bots() > 0 || self.players().windows(2).any(|pair| pair[0].program != pair[1].program)
    }

    /// Everyone with a seat, once each, whether or not they have left it.
    pub(super) fn players(&self) -> Vec<Player> {
        let mut players: Vec<Player> = Vec::new();
        for person in self.slots.iter().filter_map(Slot::person) {
            if players.iter().all(|known| known.id != person.player.id) {
                players.push(person.player.clone());
            }
        }
        players
    }

    pub(super) fn host(&self) -> Option<Seat> {
        self.people().min_by_key(|(_, person)| person.arrival).map(|(seat, _)| seat)
    }

    pub(super) fn bots(&self) -> usize {
        self.slots.iter().filter_map(Slot::bot).count()
    }

    /// How many more people could have a seat in the next match.
    pub(super) fn vacancies(&self) -> usize {
        let capacity =
            if self.flexible { self.game.max_seats.into() } else { self.slots.len() - self.bots() };
        capacity - self.people().count()
    }

    /// Whether people came, and all have gone.
    pub(super) fn is_deserted(&self) -> bool {
        self.arrivals > 0 && self.people().next().is_none()
    }

    pub(super) fn is_ready(&self) -> bool {
        self.slots.iter().all(Slot::is_ready)
    }

    /// Needs a vacancy.
    pub(super) fn seat(&mut self, player: Player) {
        self.arrivals += 1;
        self.place(Person { player, ready: false, away_since: None, left: false, arrival: self.arrivals });
    }

    /// Gives a seated player `seats` seats, or as many as there are, and says whether that was enough.
    pub(super) fn resize_couch(&mut self, id: PlayerId, seats: usize) -> bool {
        self.couch_mut(id).for_each(|person| person.ready = false);
        let Some(person) = self.couch_mut(id).next().cloned() else { return false };
        let held: Vec<_> = self.seats_of(id).collect();
        held.iter().skip(seats).for_each(|seat| self.slots[seat.index()] = Slot::Open);
        let (missing, vacancies) = (seats.saturating_sub(held.len()), self.vacancies());
        (0..missing.min(vacancies)).for_each(|_| self.place(person.clone()));
        self.shrink();
        missing <= vacancies
    }

    pub(super) fn add_bot(&mut self, level: BotLevel) -> Result<(), Refusal> {
        let full = format!("{} has no more than {} seats.", self.game.name, self.game.max_seats);
        *self.free_slot().ok_or_else(|| Refusal::new(ErrorCode::RoomFull, full))? = Slot::Bot(level);
        Ok(())
    }

    /// Changes the level of the bot in `seat`, or with `None` takes it out.
    pub(super) fn change_bot(&mut self, seat: Seat, level: Option<BotLevel>) -> Result<(), Refusal> {
        let slot = self.slots.get_mut(seat.index()).filter(|slot| slot.bot().is_some());
        let slot = slot.ok_or_else(|| Refusal::new(ErrorCode::OutOfPlace, "That seat has no bot."))?;
        *slot = level.map_or(Slot::Open, Slot::Bot);
        self.shrink();
        Ok(())
    }

    /// Gives every open seat to a bot, and adds more until there are `seats`.
    pub(super) fn fill_with_bots(&mut self, seats: u8) {
        self.slots.retain(|slot| !slot.is_open());
        let seats = seats.clamp(self.game.min_seats, self.game.max_seats);
        self.slots.resize(self.slots.len().max(seats.into()), Slot::Bot(BotLevel::default()));
    }

    /// Opens the seats of those who are `gone`, and says whether there were any.
    pub(super) fn unseat(&mut self, gone: impl Fn(&Person) -> bool) -> bool {
        let opened = self.slots.iter_mut().filter(|slot| slot.person().is_some_and(&gone));
        let any = opened.map(|slot| *slot = Slot::Open).count() > 0;
        if any {
            self.shrink();
        }
        any
    }

    pub(super) fn unseat_overdue(&mut self, now: Millis) -> bool {
        self.unseat(|person| person.away_since.is_some_and(|since| now >= since + AWAY_GRACE))
    }

    pub(super) fn next_overdue(&self) -> Option<Millis> {
        self.people().filter_map(|(_, person)| Some(person.away_since? + AWAY_GRACE)).min()
    }

    pub(super) fn occupants(&self) -> Vec<Occupant> {
        let occupant = |(seat, slot): (Seat, &Slot)| Occupant {
            seat,
            player: slot.person().map(|person| person.player.clone()),
            bot: slot.bot(),
            ready: slot.is_ready(),
            away: slot.person().is_some_and(|person| person.left || person.away_since.is_some()),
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

    /// Nobody waits for a seat that the room only grew for a while.
    fn shrink(&mut self) {
        while self.slots.len() > self.fewest_seats.into()
            && let Some(open) = self.slots.iter().rposition(Slot::is_open)
        {
            self.slots.remove(open);
        }
    }
}
