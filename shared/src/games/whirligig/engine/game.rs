//! How a match starts, which moves it accepts, and how it places the seats.

use std::marker::PhantomData;

use super::{
    flight::AFTERMATH_TICKS,
    ruleset::{PLANETS, ROUNDS, Ruleset, SHOP},
    snapshot,
    state::{FlightState, Whirligig},
    tanks::{self, SeatState},
};
use crate::{
    Rng, Seat, Tick,
    codec::Malformed,
    game::{
        AwaitedMove, Game, GameInfo, Placing, Presence, SeatEvent, Secrets, Setup, TurnBasedGame, places,
    },
    games::whirligig::{Event, Item, Move, Phase, Sky, Tally, Tank, View, bot::WhirligigBot},
};

/// This limit keeps the log small. It is more than a client sends in a whole turn.
pub(super) const MOST_AIMS_A_TURN: u8 = 160;

impl<R: Ruleset> Whirligig<R> {
    /// Refuses an illegal move with a sentence for the player.
    fn check(&self, seat: Seat, play: Move) -> Result<(), &'static str> {
        let (tank, is_shop) = (&self.world.tanks[seat.index()], self.world.phase == Phase::Shop);
        match play {
            Move::AllowSkip | Move::Skip if !R::CAN_HURRY => {
                Err("In this revision a round cannot be skipped.")
            }
            Move::AllowSkip if tank.allows_skip => Err("You already allow that."),
            Move::AllowSkip => Ok(()),
            Move::Skip if self.world.can_skip(seat) && self.presence(seat) != Presence::Left => Ok(()),
            Move::Skip => Err("You can skip a round only once your tank is out, and only bots are left."),
            _ if !self.world.awaits(seat) && is_shop => Err("You have left the shop."),
            _ if !self.world.awaits(seat) => Err("It is not your turn."),
            Move::Fire(_) | Move::Aim(_) if is_shop => {
                Err("The shop is open. The next round comes after it.")
            }
            Move::Fire(aim) | Move::Aim(aim) if !tank.can_fire(aim.weapon) => {
                Err("You have none of that left.")
            }
            Move::Aim(_) if self.aims >= MOST_AIMS_A_TURN => {
                Err("You have aimed too often in this turn. Fire.")
            }
            Move::Fire(aim) | Move::Aim(aim) => aim.check(),
            Move::Buy(item) if is_shop || self.world.is_shop_always_open => tank.can_buy(item),
            Move::Done if is_shop => Ok(()),
            Move::Buy(_) | Move::Done => Err("The shop opens between rounds."),
        }
    }
}

impl<R: Ruleset> Game for Whirligig<R> {
    const INFO: GameInfo = R::INFO;

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let (seats, tank) = (usize::from(setup.seats), tanks::new(|item| R::stock(item, &setup.settings)));
        let planets = match PLANETS.value_in(&setup.settings) {
            0 => (seats / 2).min(3),
            planets => planets as usize,
        };
        let mut game = Self {
            seed: setup.seed,
            planets,
            seat_states: vec![SeatState::default(); seats],
            flight: FlightState::new(tank.aim),
            aims: 0,
            rules: PhantomData,
            world: View {
                phase: Phase::Aiming,
                ticks_left: 0,
                round: 0,
                rounds: ROUNDS.value_in(&setup.settings) as u8,
                turns_left: 0,
                is_shop_always_open: SHOP.value_in(&setup.settings) == 1,
                mover: Seat(0),
                winner: None,
                sky: Sky::default(),
                tanks: vec![tank; seats],
                shots: Vec::new(),
                can_hurry: R::CAN_HURRY,
                is_sudden_death: false,
            },
        };
        game.begin_round(&mut Vec::new());
        game
    }

    /// This game keeps its own time, so it ignores timeouts from the room.
    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        // Whatever a substitute allowed, the player who is back has not.
        let is_back = event == SeatEvent::Back && self.presence(seat) == Presence::Away;
        self.world.tanks[seat.index()].allows_skip &= !is_back;
        if event != SeatEvent::TimedOut {
            self.note_attendance(seat, event);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        self.world.clone()
    }

    fn is_over(&self) -> bool {
        self.world.phase == Phase::Over
    }

    /// The last shot of the last round decides the match, although that shot may still be flying.
    fn is_decided(&self) -> bool {
        let is_last_round = self.world.round >= self.world.rounds;
        match self.world.phase {
            Phase::Aiming | Phase::Shop => false,
            Phase::Flight => is_last_round && !self.has_another_turn(),
            Phase::RoundOver => is_last_round,
            Phase::Over => true,
        }
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.seat_states[seat.index()].attendance.presence
    }

    fn placings(&self) -> Vec<Placing> {
        let tanks = &self.world.tanks;
        let places = places(
            self.seat_states
                .iter()
                .zip(tanks)
                .map(|(seat_state, tank)| (seat_state.attendance.presence, tank.score)),
        );
        let placing = |(tank, place): (&Tank, u8)| {
            let Tally { rounds, kills, damage, shots, hits, own_goals } = tank.tally;
            let names = ["rounds", "kills", "damage", "shots", "hits", "own_goals"];
            let stats: Vec<_> = names
                .into_iter()
                .zip([rounds, kills, damage, shots, hits, own_goals].map(i64::from))
                .collect();
            Placing::new(place, tank.score.into()).with_stats(stats)
        };
        tanks.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        snapshot::encode(self)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        snapshot::decode(&Self::new(setup), snapshot)
    }
}

impl<R: Ruleset> TurnBasedGame for Whirligig<R> {
    type Move = Move;
    type Bot = WhirligigBot;

    fn act(&mut self, seat: Seat, play: Move, events: &mut Vec<Event>) -> Result<(), &'static str> {
        self.check(seat, play)?;
        let tank = &mut self.world.tanks[seat.index()];
        match play {
            Move::Aim(aim) => (tank.aim, self.aims) = (aim, self.aims + 1),
            Move::Fire(aim) => {
                tanks::spend(tank, aim);
                (tank.miss, self.flight) = (None, FlightState::new(aim));
                (self.world.phase, self.world.ticks_left) = (Phase::Flight, AFTERMATH_TICKS);
            }
            Move::Buy(item) => {
                tanks::buy(tank, item);
                events.push(Event::Bought { seat, item });
            }
            Move::Done => tank.is_shopping = false,
            // This is no sign that the player is still at their device, so it does not excuse a timeout.
            Move::AllowSkip => {
                tank.allows_skip = true;
                return Ok(());
            }
            Move::Skip => self.skip_round(seat, events),
        }
        self.seat_states[seat.index()].attendance.moved();
        Ok(())
    }

    fn legal(&self, seat: Seat) -> Vec<Move> {
        let aim = self.world.tanks[seat.index()].aim;
        let all = [Move::Fire(aim), Move::Aim(aim), Move::Done, Move::Skip]
            .into_iter()
            .chain(Item::ALL.map(Move::Buy));
        all.filter(|&play| self.check(seat, play).is_ok()).collect()
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        let wait = AwaitedMove::new(
            self.world.tanks[seat.index()].turn.into(),
            Tick(self.world.ticks_left).millis(),
        );
        self.world.awaits(seat).then_some(wait)
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.run_round(events);
    }

    fn disguise(&mut self, _: Option<Seat>, _: Secrets, _: &mut Rng) {}
}
