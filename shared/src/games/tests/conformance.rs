//! What every revision of every game must do. Adding a revision to the registry adds it to these tests.

use std::collections::BTreeMap;

use crate::{
    MatchId, Seat, Seed, TICKS_PER_SECOND, Tick,
    game::{BotLevel, Controls, GameInfo, LONGEST_RUN, Presence, SeatEvent, Setup, SyncMode},
    games::{self, BUILT_IN},
    log::{Log, LogAction, LogEntry},
    protocol::Format,
    replay::{Exhibition, MAX_LOG_BYTES, Recorder, Replay, SeatOwner},
    rng::Rng,
    sim::Sim,
};

const SEEDS: u8 = 6;
const LONGEST_MATCH: Tick = Tick(60 * 60 * TICKS_PER_SECOND);

pub(super) fn setup(game: &GameInfo, number: u8) -> Setup {
    let seed =
        if game.sync == SyncMode::Mirrored { Seed::Open(number.into()) } else { Seed::Secret([number; 32]) };
    game.setup(seed, game.min_seats + number % (game.max_seats - game.min_seats + 1))
}

/// Every revision of every game, with each number of seats, and a source of random input for it.
fn cases() -> impl Iterator<Item = (Setup, RandomPlayer)> {
    let case = |game: &GameInfo, number| {
        let setup = setup(game, number);
        println!("{} revision {} with seed {number}", setup.game, setup.revision);
        let player = RandomPlayer { rng: Rng::new(Seed::Open(number.into()), &[1]), seats: setup.seats };
        (setup, player)
    };
    BUILT_IN.all_revisions().flat_map(move |game| (0..SEEDS).map(move |number| case(game, number)))
}

/// Makes random actions, whether or not the rules allow them.
struct RandomPlayer {
    rng: Rng,
    seats: u8,
}

impl RandomPlayer {
    fn act(&mut self, sim: &dyn Sim) -> (Tick, Seat, LogAction) {
        let rng = &mut self.rng;
        let seat = Seat(rng.below(self.seats.into()) as u8);
        let legal = sim.legal(seat, Format::Bincode);
        let action = match rng.below(4000) {
            0 => LogAction::Seat(SeatEvent::Left),
            1..20 => LogAction::Seat(SeatEvent::Away),
            20..80 => LogAction::Seat(SeatEvent::Back),
            80..120 => LogAction::Seat(SeatEvent::TimedOut),
            120..200 => LogAction::Hold(Controls(rng.bits() as u32)),
            200..600 => LogAction::Move((0..rng.below(3)).map(|_| rng.below(4) as u8).collect()),
            _ if legal.is_empty() => LogAction::Hold(Controls(rng.below(1 << sim.info().controls.len()))),
            _ => sim.read_move(&legal[rng.below(legal.len() as u32) as usize], Format::Bincode).unwrap(),
        };
        (sim.tick() + rng.below(12), seat, action)
    }
}

#[test]
fn random_input_ends_the_match_and_its_log_gives_the_same_hash() {
    for (setup, mut player) in cases() {
        let mut recorder = Recorder::new(BUILT_IN, MatchId::from_bits(0), setup.clone()).unwrap();
        while !recorder.sim().is_over() {
            let (tick, seat, action) = player.act(recorder.sim());
            assert!(tick < LONGEST_MATCH);
            recorder.run_to(tick);
            recorder.apply_if_allowed(seat, action);
            recorder.clear_events();
        }
        let hash = recorder.sim().hash();
        let replay = recorder.finish(|_| SeatOwner::default());
        assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap().verify(), Ok(hash));
        assert_eq!((replay.standings().len(), replay.standings()[0].place), (setup.seats.into(), 1));
    }
}

#[test]
fn a_match_ends_even_if_nobody_does_anything() {
    for (setup, _) in cases() {
        let mut sim = BUILT_IN.start(&setup).unwrap();
        while !sim.is_over() {
            assert!(sim.tick() < LONGEST_MATCH);
            sim.run_to(sim.tick() + TICKS_PER_SECOND);
            if let Some(seat) = Seat::all().take(setup.seats.into()).find(|&seat| sim.awaited(seat).is_some())
            {
                sim.apply(seat, &LogAction::Seat(SeatEvent::TimedOut)).unwrap();
            }
        }
    }
}

#[test]
fn a_restored_snapshot_continues_as_the_original_does() {
    for (setup, mut player) in cases() {
        let (mut original, mut copy) = (BUILT_IN.start(&setup).unwrap(), BUILT_IN.start(&setup).unwrap());
        while !original.is_over() {
            copy.restore(&setup, original.tick(), &original.snapshot()).unwrap();
            for _ in 0..=player.rng.below(40) {
                let (tick, seat, action) = player.act(&*original);
                original.run_to(tick);
                copy.run_to(tick);
                assert_eq!(copy.apply(seat, &action), original.apply(seat, &action));
            }
            assert_eq!(copy.snapshot(), original.snapshot());
            assert_eq!(copy.encoded_view(None, Format::Json), original.encoded_view(None, Format::Json));
            original.clear_events();
        }
    }
}

#[test]
fn a_refused_action_changes_nothing() {
    let mut refusals = BTreeMap::new();
    for (setup, mut player) in cases() {
        let mut sim = BUILT_IN.start(&setup).unwrap();
        for _ in 0..500 {
            let (tick, seat, action) = player.act(&*sim);
            sim.run_to(tick);
            sim.clear_events();
            let before = sim.snapshot();
            if sim.apply(seat, &action).is_err() {
                assert_eq!((sim.snapshot(), sim.events().count()), (before, 0));
                *refusals.entry((setup.game.clone(), setup.revision)).or_insert(0) += 1;
            }
        }
    }
    assert_eq!(refusals.len(), BUILT_IN.all_revisions().count());
}

#[test]
fn bots_of_every_level_finish_a_match_that_verifies() {
    for (setup, _) in cases() {
        let levels = [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard].into_iter().cycle();
        let levels: Vec<_> = levels.skip(setup.seats.into()).take(setup.seats.into()).collect();
        assert!(Exhibition::new(setup, &levels).unwrap().finish().verify().is_ok());
    }
}

#[test]
fn a_seat_that_changes_its_controls_in_every_tick_of_the_longest_run_stays_within_its_share_of_the_log() {
    for game in BUILT_IN.all_revisions().filter(|game| game.is_for_score() && !game.in_turns) {
        let (mut log, all) = (Log::default(), Controls((1 << game.controls.len()) - 1));
        for tick in 0..LONGEST_RUN {
            log.push(&LogEntry { tick: Tick(tick), seat: Seat(0), action: LogAction::Hold(all) });
        }
        assert!(log.bytes().len() * usize::from(game.max_seats) < MAX_LOG_BYTES * 9 / 10, "{}", game.id);
    }
}

#[test]
fn seats_that_flood_the_log_are_put_out_of_the_match_and_its_replay_can_still_be_read() {
    for game in BUILT_IN.all_revisions() {
        let setup = Setup { seats: game.max_seats, ..setup(game, 0) };
        let mut recorder = Recorder::new(BUILT_IN, MatchId::from_bits(0), setup).unwrap();
        for seat in Seat::all().take(game.max_seats.into()) {
            let mut flood = [SeatEvent::Away, SeatEvent::Back].into_iter().cycle().take(MAX_LOG_BYTES);
            assert!(flood.any(|event| recorder.apply(seat, LogAction::Seat(event)).is_err()), "{}", game.id);
        }
        assert_eq!(recorder.presence(Seat(0)), Presence::Left, "{}", game.id);
        recorder.apply_if_allowed(Seat(0), LogAction::Abandon);
        assert!(
            Replay::from_bytes(&recorder.finish(|_| SeatOwner::default()).to_bytes())
                .unwrap()
                .verify()
                .is_ok()
        );
    }
}

#[test]
fn a_log_that_an_earlier_release_filled_with_empty_holds_is_cleared_of_them_on_resuming() {
    let game = games::find_revision(games::whirligig::ID, 1).unwrap();
    let (recorder, mut log) =
        (Recorder::new(BUILT_IN, MatchId::from_bits(0), setup(game, 0)).unwrap(), Log::default());
    while log.bytes().len() <= MAX_LOG_BYTES {
        log.push(&LogEntry { tick: Tick(0), seat: Seat(0), action: LogAction::Hold(Controls::NONE) });
    }
    assert_eq!(Recorder::resume(BUILT_IN, recorder.save(log.bytes()), &[], Tick(0)).unwrap().log().len(), 0);
}

#[test]
fn once_a_match_is_decided_it_stays_so_and_soon_ends() {
    for (setup, mut player) in cases() {
        let mut sim = BUILT_IN.start(&setup).unwrap();
        while !sim.is_decided() {
            let (tick, seat, action) = player.act(&*sim);
            sim.run_to(tick);
            sim.apply(seat, &action).ok();
            sim.clear_events();
        }
        let latest = sim.tick() + 30 * TICKS_PER_SECOND;
        while !sim.is_over() {
            assert!(sim.is_decided() && sim.tick() < latest);
            sim.run_to(sim.tick() + 1);
        }
    }
}
