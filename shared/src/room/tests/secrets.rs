//! Nothing that a viewer is sent may depend on what they may not know. These tests cover every revision in the
//! arcade that has secrets.

use bytes::Bytes;
use proptest::prelude::*;

use super::*;
use crate::{
    Seat,
    game::{GameInfo, Secrets},
    games::{self, installed},
    protocol::{ClientMessage, Payload},
    rng::Rng,
    sim::Sim,
};

const FORMATS: [Format; 2] = [Format::Bincode, Format::Json];

fn games_with_secrets() -> impl Iterator<Item = &'static GameInfo> {
    installed().all_revisions().filter(|game| game.has_secrets())
}

/// A room whose frames are kept as bytes. Connection 1 has seat 0, and so on; 9 watches.
struct RawRoom {
    room: Room,
    format: Format,
    frames: BTreeMap<u64, Vec<Bytes>>,
}

impl RawRoom {
    fn new(game: &GameInfo, format: Format, entropy: u8) -> Self {
        let config = RoomConfig { revision: Some(game.revision), ..RoomConfig::new(game.id) };
        let room = Room::new(RoomCode::from_bits(0), &config, [entropy; 32], 0).unwrap();
        let mut room = Self { room, format, frames: BTreeMap::new() };
        room.enter(9);
        for id in 1..=game.min_seats.into() {
            room.enter(id);
            room.say(id, &ClientMessage::Ready);
        }
        room
    }

    fn enter(&mut self, id: u64) {
        let enter = if id % 10 == 9 { Room::watch } else { Room::join };
        enter(&mut self.room, ConnectionId(id), TestRoom::player(id), self.format, 0).unwrap();
        self.drain();
    }

    fn say(&mut self, id: u64, message: &ClientMessage) {
        self.room.receive(ConnectionId(id), &message.encode(self.format), 0);
        self.drain();
    }

    fn drain(&mut self) {
        while let Some(output) = self.room.poll_output() {
            if let Output::Send { to, frame } | Output::Offer { to, frame } = output {
                self.frames.entry(to.0).or_default().push(frame);
            }
        }
    }

    /// The moves that a connection was last offered.
    fn legal(&self, id: u64) -> Vec<ClientMessage> {
        let messages = self.frames[&id].iter().rev().map(|frame| ServerMessage::decode(frame, self.format));
        let mut views = messages.filter_map(|message| match message.unwrap() {
            ServerMessage::View(view) => Some(view),
            _ => None,
        });
        let view = views.next().unwrap();
        view.legal
            .unwrap()
            .into_iter()
            .map(|play| ClientMessage::Move { turn: view.turn.unwrap(), play })
            .collect()
    }

    /// Makes random moves, but not the last one of the match.
    fn play(game: &GameInfo, format: Format, entropy: u8, moves: u32) -> Self {
        let (mut room, mut rng) =
            (Self::new(game, format, entropy), Rng::new(Seed::Open(entropy.into()), &[]));
        for made in 0..moves {
            let id = 1 + u64::from(rng.below(game.min_seats.into()));
            let legal = room.legal(id);
            legal.get(rng.below(legal.len() as u32) as usize).into_iter().for_each(|play| room.say(id, play));
            if room.room.tables[0].running.is_none() {
                return Self::play(game, format, entropy, made);
            }
        }
        room
    }

    fn hash(&self) -> u64 {
        self.room.tables[0].running.as_ref().unwrap().recorder().sim().hash()
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn matches_that_differ_only_in_what_a_viewer_may_not_see_send_that_viewer_the_same_bytes(
        entropy: u8, moves in 0..150_u32, format in prop::sample::select(&FORMATS), viewer in prop::option::of(0..2_u8),
    ) {
        for game in games_with_secrets() {
            let viewer = viewer.map(|seat| Seat(seat % game.min_seats));
            let id = viewer.map_or(9, |seat| u64::from(seat.0) + 1);
            let [plain, disguised] = [false, true].map(|is_disguised| {
                let mut room = RawRoom::play(game, format, entropy, moves);
                if is_disguised {
                    room.room.tables[0].running.as_mut().unwrap().recorder_mut().sim_mut().disguise(viewer, Secrets::All, &mut Rng::new(Seed::Open(1), &[]));
                }
                // A nonsense move, a second tab, a reconnection, and then the same after a restart.
                room.say(id, &ClientMessage::Move { turn: 0, play: Payload::of(&200_u8, format) });
                room.say(id, &ClientMessage::Resync);
                room.enter(id + 10);
                room.room.disconnect(ConnectionId(id + 10), 0);
                room.enter(id + 20);
                room.room = Room::resume(&room.room.checkpoint().unwrap().whole.unwrap(), &[], [0; 32], 0).unwrap();
                room.enter(id + 30);
                room.frames.retain(|to, _| to % 10 == id);
                room
            });
            prop_assert_ne!(plain.hash(), disguised.hash(), "{} has no disguise", game.id);
            prop_assert_eq!(plain.room.table_scores(), disguised.room.table_scores());
            prop_assert_eq!(plain.frames.len(), 4);
            prop_assert_eq!(plain.frames, disguised.frames);
        }
    }

    #[test]
    fn however_a_rival_drafts_and_plans_in_stance_nobody_else_is_sent_a_byte_before_the_commit(
        entropy: u8, moves in 0..150_u32, format in prop::sample::select(&FORMATS),
        secret in prop::collection::vec(any::<prop::sample::Index>(), 1..12),
    ) {
        let mut room = RawRoom::play(games::find("stance").unwrap(), format, entropy, moves);
        let mover = if room.legal(1).is_empty() { 2 } else { 1 };
        let others = |room: &RawRoom| [3 - mover, 9].map(|id| room.frames[&id].clone());
        let (before, hash) = (others(&room), room.hash());
        for choice in secret {
            // The first is the commit.
            let play = choice.get(&room.legal(mover)[1..]).clone();
            room.say(mover, &play);
        }
        prop_assert_ne!(room.hash(), hash);
        prop_assert_eq!(others(&room), before);
    }
}

/// The viewer's view and events after one more move, which is made on a copy of the match.
fn after_move(
    sim: &dyn Sim,
    seat: Seat,
    play: &Payload,
    viewer: Option<Seat>,
) -> Option<(Payload, Vec<Payload>)> {
    let mut sim = sim.fork();
    sim.apply(seat, &sim.read_move(play, Format::Bincode).unwrap()).ok()?;
    Some((sim.encoded_view(viewer, Format::Bincode), sim.encoded_events(viewer, Format::Bincode)))
}

/// A move may reveal a secret, and then the view shows that it did. So whenever a move leaves the same view in a
/// match and in its disguised copy, it must give the same events too. A move that changes no view gives none.
#[test]
fn the_events_of_a_move_reveal_nothing_that_is_still_secret_after_it() {
    for game in games_with_secrets() {
        let (mut rng, mut events_compared) = (Rng::new(Seed::Open(1), &[]), 0);
        let seats: Vec<_> = Seat::all().take(game.min_seats.into()).collect();
        for seed in 0..40 {
            let mut sim = installed().start(&game.setup(Seed::Secret([seed; 32]), game.min_seats)).unwrap();
            while !sim.is_over() {
                let seat = rng.pick(&seats);
                let legal = sim.legal(seat, Format::Bincode);
                // Stance's first move is the commit, without which its match would hardly move on.
                let nth = if rng.chance(20) { 0 } else { rng.below(legal.len() as u32) };
                let Some(play) = legal.get(nth as usize) else { continue };
                for viewer in seats.iter().copied().map(Some).chain([None]) {
                    let (view, events) = after_move(&*sim, seat, play, viewer).unwrap();
                    if viewer != Some(seat) && view == sim.encoded_view(viewer, Format::Bincode) {
                        assert_eq!(events, [], "{} tells {viewer:?} of a secret move", game.id);
                    }
                    let mut disguised = sim.fork();
                    disguised.disguise(viewer, Secrets::Lasting, &mut rng);
                    if let Some((_, other_events)) =
                        after_move(&*disguised, seat, play, viewer).filter(|other| other.0 == view)
                    {
                        assert_eq!(events, other_events, "an event of {} leaks to {viewer:?}", game.id);
                        events_compared += events.len();
                    }
                }
                sim.apply(seat, &sim.read_move(play, Format::Bincode).unwrap()).unwrap();
            }
        }
        assert!(events_compared > 50, "{} had only {events_compared} events to compare", game.id);
    }
}

#[test]
fn the_hash_is_announced_at_the_start_and_the_seed_only_at_the_end() {
    for game in games_with_secrets() {
        let mut test =
            TestRoom::playing(json!({"game": game.id, "revision": game.revision}), game.min_seats.into());
        let announced = test.last(1, "lobby")["seed_hash"].clone();
        let replay = test.play_out().replay;
        let seed = replay.setup().seed;
        assert_eq!([json!(seed.hash()), json!(replay.seed_hash())], [announced.clone(), announced]);
        let first = test.inboxes[&1].iter().find(|message| message.to_string().contains(&seed.to_string()));
        assert_eq!(first.unwrap()["result"]["seed"], json!(seed));
    }
}

#[test]
fn nobody_can_choose_a_secret_seed() {
    for game in games_with_secrets() {
        for seed in [json!("42"), json!("0".repeat(64))] {
            let config = serde_json::from_value(json!({"game": game.id, "seed": seed})).unwrap();
            assert_eq!(
                Room::new(RoomCode::from_bits(0), &config, [0; 32], 0).err().unwrap().code,
                ErrorCode::BadSetup
            );
            let mut test = TestRoom::new(json!({"game": game.id, "revision": game.revision}));
            test.join(1).unwrap();
            assert_eq!(test.refusal(1, json!({"configure": {"seed": seed}})), "bad_setup");
        }
    }
}
