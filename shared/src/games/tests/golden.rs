//! The replays in `golden/` pin what every released revision does, whatever happens in a match.

use std::{collections::BTreeMap, fs, path::PathBuf};

use super::conformance::setup;
use crate::{
    MatchId, Rng, Seat, Seed, TICKS_PER_SECOND, Tick,
    game::{BotLevel, Controls, GameInfo, SeatEvent, Setting, Setup},
    games::{installed, pennies},
    log::{self, LogAction},
    protocol::Format,
    replay::{BotPlayer, Exhibition, Recorder, Replay, SeatOwner},
};

/// How often a seat may act in a scenario's match.
const STEP_TICKS: u32 = 6;
/// An endless game is abandoned here, so that its file stays small.
const LONGEST_SCORE_RUN: Tick = Tick(40 * TICKS_PER_SECOND);

/// What happens in a match, besides the play of its seats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scenario {
    /// Every setting has its least value.
    Least,
    /// Every setting is above its default, where it can be.
    More,
    /// Every seat presses buttons and makes legal moves at random.
    People,
    /// The first seat goes away and comes back, and then the last goes away for good.
    Away,
    /// The first seat never acts.
    Idle,
    /// The first seat leaves.
    Left,
    /// Every seat goes away, and the match is abandoned.
    Abandoned,
    /// The game's last mode is played. `More` plays the second.
    Mode,
}

impl Scenario {
    const ALL: [Self; 8] = [
        Self::Least,
        Self::More,
        Self::People,
        Self::Away,
        Self::Idle,
        Self::Left,
        Self::Abandoned,
        Self::Mode,
    ];

    fn applies_to(self, game: &GameInfo) -> bool {
        match self {
            Self::Least | Self::More => !game.settings.is_empty(),
            Self::Mode => game.settings.iter().any(|setting| setting.name == "mode"),
            _ => true,
        }
    }

    fn value_of(self, setting: &Setting) -> i32 {
        match self {
            Self::Least => setting.min,
            Self::More => setting.max.min(setting.default + 1),
            Self::Mode if setting.name == "mode" => setting.max,
            _ => setting.default,
        }
    }

    /// What the room does at this step, and to which seat.
    fn interruptions(self, step: u32, seats: u8) -> Vec<(Seat, LogAction)> {
        let event = |seat, event| (Seat(seat), LogAction::Seat(event));
        match (self, step) {
            (Self::Away, 5) => vec![event(0, SeatEvent::Away)],
            (Self::Away, 9) => vec![event(0, SeatEvent::Back), event(0, SeatEvent::Back)],
            (Self::Away, 11) => vec![event(seats - 1, SeatEvent::Away)],
            (Self::Left, 11) => vec![event(0, SeatEvent::Left)],
            (Self::Abandoned, 9) => (0..seats).map(|seat| event(seat, SeatEvent::Away)).collect(),
            (Self::Abandoned, 11) => vec![(Seat(0), LogAction::Abandon)],
            _ => Vec::new(),
        }
    }

    fn record(self, game: &GameInfo) -> Replay {
        let seats = game.max_seats.min(3);
        let settings = game.settings.iter().map(|setting| (setting.name.into(), self.value_of(setting)));
        let setup = Setup { seats, settings: settings.collect(), ..setup(game, 10 + self as u8) };
        let mut recorder = Recorder::new(installed(), MatchId::from_bits(self as u64), setup).unwrap();
        let rng = |seat: Seat| Rng::new(Seed::Open(self as u64), &[seat.0.into()]);
        let new_player =
            |seat| (BotPlayer::new(recorder.sim(), seat, BotLevel::Medium, rng(seat)), rng(seat));
        let mut players: Vec<_> = Seat::all().take(seats.into()).map(new_player).collect();
        for step in 0.. {
            for (seat, action) in self.interruptions(step, seats) {
                recorder.apply_if_allowed(seat, action);
            }
            for (seat, (bot, rng)) in Seat::all().zip(&mut players) {
                let is_awaited = recorder.sim().awaited(seat).is_some();
                match self {
                    _ if recorder.sim().is_over() || (game.in_turns && !is_awaited) => {}
                    Self::People => act_at_random(&mut recorder, seat, rng),
                    // The room times a game with secrets, and any other game times itself.
                    Self::Idle if seat == Seat(0) && game.has_secrets() => {
                        recorder.apply_if_allowed(seat, LogAction::Seat(SeatEvent::TimedOut));
                    }
                    Self::Idle if seat == Seat(0) => {}
                    _ => bot.play(&mut recorder),
                }
            }
            if game.is_for_score() && recorder.sim().tick() >= LONGEST_SCORE_RUN {
                recorder.apply_if_allowed(Seat(0), LogAction::Abandon);
            }
            if recorder.sim().is_over() {
                break;
            }
            recorder.run_to(Tick((step + 1) * STEP_TICKS));
            recorder.clear_events();
        }
        recorder.finish(|_| SeatOwner::default())
    }
}

fn act_at_random(recorder: &mut Recorder, seat: Seat, rng: &mut Rng) {
    let (sim, is_quiet) = (recorder.sim(), rng.chance(70));
    let legal = sim.legal(seat, Format::Bincode);
    let action = match legal.len() as u32 {
        _ if is_quiet => return,
        0 => LogAction::Hold(Controls(rng.below(1 << sim.info().controls.len()))),
        moves => sim.read_move(&legal[rng.below(moves) as usize], Format::Bincode).unwrap(),
    };
    recorder.apply_if_allowed(seat, action);
}

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("golden")
}

fn read(name: &str) -> Replay {
    Replay::from_bytes(&fs::read(folder().join(name)).unwrap()).unwrap()
}

fn shipped_revisions() -> impl Iterator<Item = &'static GameInfo> {
    installed().all_revisions().filter(|game| game.id != pennies::ID)
}

fn file_name(game: &GameInfo, case: impl std::fmt::Debug) -> String {
    format!("{}-r{}-{case:?}.seedcade", game.id, game.revision).to_lowercase()
}

/// With `SEEDCADE_ADD_GOLDEN` set, this records the replays that are missing. It never replaces one.
#[test]
fn every_revision_has_golden_replays_that_give_their_recorded_hashes() {
    let index = folder().join("hashes.json");
    let mut hashes: BTreeMap<String, String> = serde_json::from_slice(&fs::read(&index).unwrap()).unwrap();
    let mut require = |name: String, record: &dyn Fn() -> Replay| {
        if hashes.contains_key(&name) {
            return;
        }
        assert!(std::env::var_os("SEEDCADE_ADD_GOLDEN").is_some(), "{name} is missing");
        let replay = record();
        fs::write(folder().join(&name), replay.to_bytes()).unwrap();
        hashes.insert(name, format!("{:016x}", replay.verify().unwrap()));
        fs::write(&index, format!("{:#}\n", serde_json::json!(hashes))).unwrap();
    };
    for game in shipped_revisions() {
        for seats in [game.min_seats, game.max_seats] {
            let (setup, bots) = (setup(game, seats), vec![BotLevel::Hard; seats.into()]);
            let record = || Exhibition::new(setup.clone(), &bots).unwrap().finish();
            require(file_name(game, seats), &record);
        }
        for scenario in Scenario::ALL.into_iter().filter(|scenario| scenario.applies_to(game)) {
            require(file_name(game, scenario), &|| scenario.record(game));
        }
    }
    for (name, hash) in hashes {
        assert_eq!(format!("{:016x}", read(&name).verify().unwrap()), hash, "{name}");
    }
    shipped_revisions().for_each(assert_scenarios_happened);
}

/// A match that ended before its scenario began would pin nothing.
fn assert_scenarios_happened(game: &GameInfo) {
    let timeout = game.has_secrets().then_some((Scenario::Idle, LogAction::Seat(SeatEvent::TimedOut)));
    let expected = [
        (Scenario::Away, LogAction::Seat(SeatEvent::Away)),
        (Scenario::Away, LogAction::Seat(SeatEvent::Back)),
        (Scenario::Left, LogAction::Seat(SeatEvent::Left)),
        (Scenario::Abandoned, LogAction::Abandon),
    ];
    for (scenario, action) in expected.into_iter().chain(timeout) {
        let name = file_name(game, scenario);
        let log: Vec<u8> = serde_json::from_value(serde_json::json!(read(&name))["log"].take()).unwrap();
        assert!(log::entries(log, Tick(0)).flatten().any(|entry| entry.action == action), "{name}");
    }
}
