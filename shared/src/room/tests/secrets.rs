//! Every game with secrets inherits these tests by being in the registry.

use proptest::prelude::*;

use super::*;
use crate::{
    Seat,
    game::GameInfo,
    games,
    protocol::{ClientMessage, Payload},
    rng::Rng,
};

const FORMATS: [Format; 2] = [Format::Bincode, Format::Json];

/// A room whose frames are kept as bytes. Connection 1 has seat 0, and so on; 9 watches.
struct Twin {
    room: Room,
    format: Format,
    frames: BTreeMap<u64, Vec<Bytes>>,
}

impl Twin {
    fn new(game: &GameInfo, format: Format, entropy: u8) -> Self {
        let room = Room::new(RoomCode::from_bits(0), &RoomConfig::new(game.id), [entropy; 32], 0).unwrap();
        let mut twin = Self { room, format, frames: BTreeMap::new() };
        twin.enter(9);
        for id in 1..=game.min_seats.into() {
            twin.enter(id);
            twin.say(id, &ClientMessage::Ready);
        }
        twin
    }

    fn enter(&mut self, id: u64) {
        let enter = if id % 10 == 9 { Room::watch } else { Room::join };
        enter(&mut self.room, ConnectionId(id), Bench::player(id), self.format, 0).unwrap();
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
        let (mut twin, mut rng) =
            (Self::new(game, format, entropy), Rng::new(Seed::Open(entropy.into()), &[]));
        for made in 0..moves {
            let id = 1 + u64::from(rng.below(game.min_seats.into()));
            let legal = twin.legal(id);
            legal.get(rng.below(legal.len() as u32) as usize).into_iter().for_each(|play| twin.say(id, play));
            if twin.room.play.is_none() {
                return Self::play(game, format, entropy, made);
            }
        }
        twin
    }

    fn hash(&self) -> u64 {
        self.room.play.as_ref().unwrap().recorder().sim().hash()
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn matches_that_differ_only_in_what_a_viewer_may_not_see_send_that_viewer_the_same_bytes(
        entropy: u8, moves in 0..150_u32, format in prop::sample::select(&FORMATS), viewer in prop::option::of(0..2_u8),
    ) {
        for game in games::all().filter(|game| game.has_secrets()) {
            let viewer = viewer.map(|seat| Seat(seat % game.min_seats));
            let id = viewer.map_or(9, |seat| u64::from(seat.0) + 1);
            let [plain, disguised] = [false, true].map(|is_disguised| {
                let mut twin = Twin::play(game, format, entropy, moves);
                if is_disguised {
                    twin.room.play.as_mut().unwrap().disguise(viewer, &mut Rng::new(Seed::Open(1), &[]));
                }
                // A nonsense move, a second tab, a reconnection, and then the same after a restart.
                twin.say(id, &ClientMessage::Move { turn: 0, play: Payload::of(&200_u8, format) });
                twin.say(id, &ClientMessage::Resync);
                twin.enter(id + 10);
                twin.room.disconnect(ConnectionId(id + 10), 0);
                twin.enter(id + 20);
                twin.room = Room::resume(&twin.room.checkpoint().unwrap().whole.unwrap(), &[], [0; 32], 0).unwrap();
                twin.enter(id + 30);
                twin.frames.retain(|to, _| to % 10 == id);
                twin
            });
            prop_assert_ne!(plain.hash(), disguised.hash(), "{} has no disguise", game.id);
            prop_assert_eq!(plain.frames.len(), 4);
            prop_assert_eq!(plain.frames, disguised.frames);
        }
    }

    #[test]
    fn however_a_rival_drafts_and_plans_in_stance_nobody_else_is_sent_a_byte_before_the_commit(
        entropy: u8, moves in 0..150_u32, format in prop::sample::select(&FORMATS),
        secret in prop::collection::vec(any::<prop::sample::Index>(), 1..12),
    ) {
        let mut twin = Twin::play(games::find("stance").unwrap(), format, entropy, moves);
        let mover = if twin.legal(1).is_empty() { 2 } else { 1 };
        let others = |twin: &Twin| [3 - mover, 9].map(|id| twin.frames[&id].clone());
        let (before, hash) = (others(&twin), twin.hash());
        for choice in secret {
            // The first is the commit.
            let play = choice.get(&twin.legal(mover)[1..]).clone();
            twin.say(mover, &play);
        }
        prop_assert_ne!(twin.hash(), hash);
        prop_assert_eq!(others(&twin), before);
    }
}

#[test]
fn the_hash_is_announced_at_the_start_and_the_seed_only_at_the_end() {
    for game in games::all().filter(|game| game.has_secrets()) {
        let mut bench = Bench::playing(json!({"game": game.id}), game.min_seats.into());
        let announced = bench.last(1, "lobby")["seed_hash"].clone();
        let replay = bench.play_out().replay;
        let seed = replay.setup().seed;
        assert_eq!([json!(seed.hash()), json!(replay.seed_hash())], [announced.clone(), announced]);
        let first = bench.inboxes[&1].iter().find(|message| message.to_string().contains(&seed.to_string()));
        assert_eq!(first.unwrap()["result"]["seed"], json!(seed));
    }
}

#[test]
fn nobody_can_choose_a_secret_seed() {
    for game in games::all().filter(|game| game.has_secrets()) {
        for seed in [json!("42"), json!("0".repeat(64))] {
            let config = serde_json::from_value(json!({"game": game.id, "seed": seed})).unwrap();
            assert_eq!(
                Room::new(RoomCode::from_bits(0), &config, [0; 32], 0).err().unwrap().code,
                ErrorCode::BadSetup
            );
            let mut bench = Bench::new(json!({"game": game.id}));
            bench.join(1).unwrap();
            assert_eq!(bench.refusal(1, json!({"configure": {"seed": seed}})), "bad_setup");
        }
    }
}
