//! Shares a thread's time fairly, first between addresses and then between each address's rooms.
//!
//! A match that keeps within its share runs whenever it wakes. Any other room waits for a *turn*, which comes only when
//! no such match has work. So spare time goes to whoever wants it, and an overload delays only its cause.

use std::{
    collections::{BTreeMap, HashMap},
    net::IpAddr,
    sync::{Arc, Mutex},
    task::{Context, Poll, ready},
    time::Duration,
};

use futures_util::FutureExt;
use tokio::{
    sync::{Notify, oneshot},
    task,
    time::Instant,
};

use super::load::{MOST_LOAD, Shedding};
use crate::mutex::lock;

/// A room's use of its share is averaged over about this long.
const AVERAGED_OVER: Duration = Duration::from_millis(250);
/// The shares add up to more than the thread has, so that a match that is only a little dearer than most never waits.
const SHARED_LOAD: f32 = 2.0 * MOST_LOAD;
/// In an overload they add up to far less, so that the matches that keep within theirs seldom wait for each other.
const SHARED_IN_OVERLOAD: f32 = MOST_LOAD / 2.0;
/// A room with no match takes part of its address's share only above this load, which an idle one stays far below.
const IDLE_LOAD: f32 = 0.0005;
/// One poll counts for at most twice the longest recent one, or else for this long. Any more is likely to be time
/// for which the system ran something else.
const LEAST_LONGEST_POLL: Duration = Duration::from_micros(100);

#[derive(Default)]
struct State {
    rooms_by_address: HashMap<IpAddr, u32>,
    /// The rooms that wait for a turn, in order. The number keeps equal times apart.
    waiting: BTreeMap<(Instant, u64), oneshot::Sender<()>>,
    turns_asked: u64,
}

/// The shares of one thread.
#[derive(Default)]
pub(super) struct Shares {
    state: Mutex<State>,
    has_waiting: Notify,
}

impl Shares {
    /// Gives out turns for ever. Run it on the thread whose time is shared.
    pub(super) async fn run(&self) {
        loop {
            let next = lock(&self.state).waiting.pop_first();
            match next {
                Some((_, room)) => {
                    room.send(()).ok();
                    // This comes back once the runtime has looked at its sockets and timers.
                    task::yield_now().await;
                }
                None => self.has_waiting.notified().await,
            }
        }
    }

    fn ask_for_turn(&self, place: Instant) -> oneshot::Receiver<()> {
        let ((give, turn), mut state) = (oneshot::channel(), lock(&self.state));
        state.turns_asked += 1;
        let key = (place, state.turns_asked);
        state.waiting.insert(key, give);
        self.has_waiting.notify_one();
        turn
    }
}

/// One room's share of its thread.
pub(super) struct RoomShare {
    shares: Arc<Shares>,
    /// The address that it is counted against.
    address: Option<IpAddr>,
    is_playing: bool,
    /// The part of the thread's time that is this room's.
    part: f32,
    load: f32,
    charged_at: Instant,
    longest_poll: Duration,
    turn: Option<oneshot::Receiver<()>>,
}

impl RoomShare {
    pub(super) fn new(shares: Arc<Shares>) -> Self {
        Self {
            shares,
            address: None,
            is_playing: false,
            part: SHARED_LOAD,
            load: 0.0,
            charged_at: Instant::now(),
            longest_poll: Duration::ZERO,
            turn: None,
        }
    }

    /// Says which address answers for the room, and works its share out again. An idle room keeps the share that it had.
    pub(super) fn update(&mut self, address: Option<IpAddr>, is_playing: bool, shedding: Shedding) {
        self.is_playing = is_playing;
        self.count_against(address.filter(|_| is_playing || self.load > IDLE_LOAD));
        let Some(address) = self.address else { return };
        let shared = if shedding < Shedding::HeavyViews { SHARED_LOAD } else { SHARED_IN_OVERLOAD };
        let rooms = &lock(&self.shares.state).rooms_by_address;
        self.part = shared / rooms.len() as f32 / rooms[&address] as f32;
    }

    fn count_against(&mut self, address: Option<IpAddr>) {
        let rooms = &mut lock(&self.shares.state).rooms_by_address;
        if let Some(old) = std::mem::replace(&mut self.address, address)
            && let Some(others) = rooms.remove(&old).map(|count| count - 1).filter(|&others| others > 0)
        {
            rooms.insert(old, others);
        }
        address.into_iter().for_each(|new| *rooms.entry(new).or_default() += 1);
    }

    /// The room has moved to the thread that has these shares.
    pub(super) fn move_to(&mut self, shares: Arc<Shares>) {
        let address = self.address;
        self.count_against(None);
        self.shares = shares;
        self.count_against(address);
    }

    /// The share of the thread's time that the room has lately used.
    pub(super) fn load(&self) -> f32 {
        self.load
    }

    pub(super) fn is_exceeded(&self) -> bool {
        self.load > self.part
    }

    /// Is ready when the room may work.
    pub(super) fn poll_turn(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if self.turn.is_none() && (!self.is_playing || self.is_exceeded()) {
            // Its place is the time by which its share would have paid for its work.
            self.turn = Some(self.shares.ask_for_turn(
                Instant::now() + AVERAGED_OVER.mul_f32((self.load / self.part - 1.0).max(0.0)),
            ));
        }
        if let Some(turn) = &mut self.turn {
            ready!(turn.poll_unpin(cx)).ok();
        }
        self.turn = None;
        Poll::Ready(())
    }

    /// Counts the time between `started` and `ended` as the room's work.
    pub(super) fn charge(&mut self, started: Instant, ended: Instant) {
        let passed = ended - std::mem::replace(&mut self.charged_at, ended);
        let faded = self.load * (-passed.div_duration_f32(AVERAGED_OVER)).exp();
        let worked = (ended - started).min(LEAST_LONGEST_POLL.max(2 * self.longest_poll));
        self.longest_poll = worked.max(self.longest_poll - self.longest_poll / 64);
        self.load = faded + worked.div_duration_f32(AVERAGED_OVER);
    }
}

impl Drop for RoomShare {
    fn drop(&mut self) {
        self.count_against(None);
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use super::*;

    fn room(shares: &Arc<Shares>, address: u8) -> RoomShare {
        let mut share = RoomShare::new(shares.clone());
        share.update(Some([192, 0, 2, address].into()), true, Shedding::Nothing);
        share
    }

    /// Has a room work for this share of the next two seconds.
    fn work(room: &mut RoomShare, share: f32) {
        let wake = Duration::from_millis(50);
        for _ in 0..40 {
            let ended = room.charged_at + wake;
            room.charge(ended - wake.mul_f32(share), ended);
        }
    }

    #[test]
    fn an_address_gains_nothing_by_opening_more_rooms() {
        let shares = Arc::default();
        let mut greedy: Vec<_> = (0..100).map(|_| room(&shares, 1)).collect();
        let mut honest = room(&shares, 2);
        greedy[0].update(Some([192, 0, 2, 1].into()), true, Shedding::Nothing);
        for room in [&mut honest, &mut greedy[0]] {
            work(room, 0.01);
        }
        assert_eq!([honest.is_exceeded(), greedy[0].is_exceeded()], [false, true]);

        greedy.truncate(1);
        greedy[0].update(Some([192, 0, 2, 1].into()), true, Shedding::Nothing);
        work(&mut greedy[0], 0.01);
        assert!(!greedy[0].is_exceeded());
        drop((greedy, honest));
        assert!(lock(&shares.state).rooms_by_address.is_empty());
    }

    #[test]
    fn neither_idle_lobbies_nor_one_hiccup_put_a_match_over_its_share() {
        let shares = Arc::default();
        let mut playing = room(&shares, 1);
        let mut lobbies: Vec<_> = (0..=255).map(|address| room(&shares, address)).collect();
        lobbies.iter_mut().for_each(|lobby| lobby.update(lobby.address, false, Shedding::Nothing));
        playing.update(playing.address, true, Shedding::Nothing);
        work(&mut playing, 0.01);
        playing.charge(playing.charged_at, playing.charged_at + Duration::from_secs(1));
        assert_eq!((playing.part, playing.is_exceeded()), (SHARED_LOAD, false));
    }

    #[tokio::test(start_paused = true)]
    async fn matches_within_their_share_run_first_and_then_the_others_from_the_lightest() {
        let (shares, order) = (Arc::<Shares>::default(), Arc::new(Mutex::new(Vec::new())));
        let mut rooms = task::JoinSet::new();
        for (usage, is_playing) in
            [(9.0, true), (0.1, false), (2.0, true), (0.5, true), (5.0, true), (0.9, true)]
        {
            let (mut room, order) = (room(&shares, 1), order.clone());
            (room.load, room.is_playing) = (usage * room.part, is_playing);
            rooms.spawn(async move {
                poll_fn(|cx| room.poll_turn(cx)).await;
                lock(&order).push(usage);
            });
        }
        tokio::spawn(async move { shares.run().await });
        rooms.join_all().await;
        assert_eq!(*lock(&order), [0.5, 0.9, 0.1, 2.0, 5.0, 9.0]);
    }
}
