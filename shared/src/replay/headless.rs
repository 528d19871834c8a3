//! A match with no room, clock or screen around it.

use serde::{Serialize, de::DeserializeOwned};

use super::{bot_player::BotPlayer, file::Replay, recorder::Recorder, standings::SeatOwner};
use crate::{
    Arcade, MatchId, Refusal, Rng, Seat, Tick, codec,
    game::{AwaitedMove, BotLevel, Controls, Placing, SeatEvent, Setup},
    log::LogAction,
    sim::Sim,
};

/// The bots' random streams start with this number, which no game uses for its own.
const BOT_STREAMS: u64 = u64::MAX;

/// A match that its caller steps, as fast as the processor allows. Each seat is played by a bot or by the caller.
/// The same setup and the same input give the same match.
///
/// ```
/// use seedcade_shared::{Seat, game::BotLevel, games::{self, acorn}, headless::Headless};
///
/// let arcade = games::seedcade();
/// let game = arcade.find("acorn")?;
/// let mut play = Headless::new(&arcade, game.setup(game.seed_from(7), 2), &[None, Some(BotLevel::Hard)])?;
/// while play.step() {
///     // This policy makes the first move on offer.
///     if let Some(first) = play.legal::<acorn::Move>(Seat(0)).first() {
///         play.make_move(Seat(0), first)?;
///     }
/// }
/// assert_eq!(play.placings()[1].place, 1);
/// # Ok::<(), seedcade_shared::Refusal>(())
/// ```
pub struct Headless {
    recorder: Recorder,
    players: Vec<SeatPlayer>,
    /// Whether the events are those of a step that has ended. They go when the next one begins.
    has_old_events: bool,
}

struct SeatPlayer {
    seat: Seat,
    level: Option<BotLevel>,
    bot: Option<BotPlayer>,
    /// In a game with secrets, the move that is awaited and the tick at which it times out.
    timer: Option<(AwaitedMove, Tick)>,
}

impl SeatPlayer {
    fn start_timer(&mut self, sim: &dyn Sim) {
        let wait = sim.awaited(self.seat);
        // A bot pauses when the turn comes to it, and keeps its own pace while the turn stays with it.
        if let (None, Some(_), Some(bot)) = (self.timer, wait, &mut self.bot) {
            bot.begin_turn(sim.tick());
        }
        if wait != self.timer.map(|(wait, _)| wait) {
            self.timer = wait.map(|wait| (wait, sim.tick() + Tick::after(wait.allowed).0));
        }
    }

    /// When it next moves or times out.
    fn due(&self) -> Option<Tick> {
        self.timer.map(|(_, timeout)| self.bot.as_ref().map_or(timeout, |bot| bot.due.min(timeout)))
    }

    fn play(&mut self, recorder: &mut Recorder) {
        if recorder.sim().info().has_secrets() {
            self.start_timer(recorder.sim());
            let Some((_, timeout)) = self.timer else { return };
            if recorder.sim().tick() >= timeout {
                self.timer = None;
                return recorder.apply_if_allowed(self.seat, LogAction::Seat(SeatEvent::TimedOut));
            }
        }
        if let Some(bot) = &mut self.bot {
            bot.play(recorder);
        }
    }
}

impl Headless {
    /// Starts a match with one seat for each of `players`, whatever number `setup` names. A seat is a bot of the
    /// given level, or with `None` it is the caller's. [`GameInfo::setup`](crate::game::GameInfo::setup) makes a setup.
    pub fn new(arcade: &Arcade, mut setup: Setup, players: &[Option<BotLevel>]) -> Result<Self, Refusal> {
        setup.seats = u8::try_from(players.len()).unwrap_or(u8::MAX);
        let seed = setup.seed;
        let recorder =
            Recorder::new(arcade, MatchId::from_bits(Rng::new(seed, &[BOT_STREAMS]).bits()), setup)?;
        let player = |(seat, &level): (Seat, &Option<BotLevel>)| {
            let rng = Rng::new(seed, &[BOT_STREAMS, seat.0.into()]);
            let bot = level.map(|level| BotPlayer::new(recorder.sim(), seat, level, rng));
            SeatPlayer { seat, level, bot, timer: None }
        };
        let players = Seat::all().zip(players).map(player).collect();
        Ok(Self { recorder, players, has_old_events: false })
    }

    /// Lets the bots act, plays one tick, and says whether the match goes on. A move that is not made in time
    /// times out, as it does in a room.
    pub fn step(&mut self) -> bool {
        self.step_until(|_| None)
    }

    /// Changes what a seat holds, in a real-time game.
    pub fn hold(&mut self, seat: Seat, controls: Controls) -> Result<(), Refusal> {
        self.forget_old_events();
        self.recorder.apply(seat, LogAction::Hold(controls))
    }

    /// Makes a move for a seat, in a turn-based game. `play` is of the game's `Move` type.
    pub fn make_move(&mut self, seat: Seat, play: &impl Serialize) -> Result<(), Refusal> {
        self.forget_old_events();
        self.recorder.apply(seat, LogAction::Move(codec::encode(play)))
    }

    /// The moves on offer to a seat.
    ///
    /// # Panics
    ///
    /// It panics if they cannot be read as `M`, which should be the game's `Move` type.
    pub fn legal<M: DeserializeOwned>(&self, seat: Seat) -> Vec<M> {
        self.sim().legal_as(seat).expect("`M` should be the game's `Move` type")
    }

    /// What the player in seat `viewer` sees, or with `None` what a spectator sees.
    ///
    /// # Panics
    ///
    /// It panics unless `V` is the game's `View` type.
    pub fn view<V: 'static>(&self, viewer: Option<Seat>) -> V {
        self.sim().view_as(viewer).expect("`V` should be the game's `View` type")
    }

    /// All that happened in the last step and in the moves just before it, secrets included. It is empty unless `E`
    /// is the game's `Event` type.
    pub fn events<E: 'static>(&self) -> Vec<E> {
        self.sim().events_as()
    }

    /// The current tick.
    pub fn tick(&self) -> Tick {
        self.sim().tick()
    }

    /// Each seat's place and score as the match stands now, in seat order.
    pub fn placings(&self) -> Vec<Placing> {
        self.sim().placings()
    }

    /// Plays what is left of the match, in which the caller's seats do nothing more.
    pub fn finish(mut self) -> Replay {
        while self.skip_ahead() {}
        let level_of = |seat: Seat| self.players.get(seat.index()).and_then(|player| player.level);
        self.recorder.finish(|seat| SeatOwner { player: None, bot: level_of(seat) })
    }

    pub(crate) fn sim(&self) -> &dyn Sim {
        self.recorder.sim()
    }

    /// Like [`Self::step`], but it passes over the ticks in which nothing is due.
    pub(crate) fn skip_ahead(&mut self) -> bool {
        self.step_until(|players| players.iter().filter_map(SeatPlayer::due).min())
    }

    fn step_until(&mut self, next: impl Fn(&[SeatPlayer]) -> Option<Tick>) -> bool {
        self.forget_old_events();
        self.players.iter_mut().for_each(|player| player.play(&mut self.recorder));
        if self.sim().info().has_secrets() {
            self.players.iter_mut().for_each(|player| player.start_timer(self.recorder.sim()));
        }
        self.recorder.run_to(next(&self.players).unwrap_or_default().max(self.tick() + 1));
        self.has_old_events = true;
        !self.sim().is_over()
    }

    fn forget_old_events(&mut self) {
        if std::mem::take(&mut self.has_old_events) {
            self.recorder.clear_events();
            self.recorder.take_unsent();
        }
    }
}
