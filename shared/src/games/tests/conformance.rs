//! What every revision of every built-in game must do. Adding a revision to the arcade adds it to these tests.

use std::time::Duration;

use crate::{
    MatchId, Seat, Seed, Tick,
    conformance::{self, players::RandomPlayer},
    game::{BotLevel, Controls, GameInfo, LONGEST_RUN, Presence, SeatEvent, Setup},
    games::{self, installed},
    log::{self, Log, LogAction, LogEntry},
    replay::{Exhibition, MAX_LOG_BYTES, Recorder, Replay, SeatOwner},
    sim::Revision,
};

pub(super) fn setup(game: &GameInfo, number: u8) -> Setup {
    let seed = if game.has_secrets() { Seed::Secret([number; 32]) } else { Seed::Open(number.into()) };
    game.setup(seed, game.min_seats + number % (game.max_seats - game.min_seats + 1))
}

/// The games are split between two tests, so that two cores share the work.
fn check_half(in_turns: bool) {
    // Matches with no secrets are long, so most of their setups are left to `scripts/bench conformance`.
    let is_thorough = std::env::var_os("SEEDCADE_EVERY_SETUP").is_some();
    let is_wanted = |revision: &Revision, setup| {
        let game = revision.info;
        let is_newest = games::find(game.id).unwrap().revision == game.revision;
        let is_quick = game.has_secrets() || setup == 0 || setup == 2 || (setup == 1 && is_newest);
        game.in_turns == in_turns && (is_thorough || is_quick)
    };
    conformance::check_some(installed(), is_wanted, Duration::from_secs(120)).unwrap();
}

#[test]
fn every_real_time_game_passes_the_conformance_suite() {
    check_half(false);
}

#[test]
fn every_turn_based_game_passes_the_conformance_suite() {
    check_half(true);
}

/// A replay file can hold a timeout that no room would send.
#[test]
fn random_input_with_timeouts_at_any_moment_ends_the_match_and_its_file_gives_the_same_hash() {
    for (game, number) in
        installed().all_revisions().flat_map(|game| (0..6).map(move |number| (game, number)))
    {
        let setup = setup(game, number);
        let mut player = RandomPlayer::new(number.into(), setup.seats);
        let mut recorder = Recorder::new(installed(), MatchId::from_bits(0), setup).unwrap();
        while !recorder.sim().is_over() {
            let LogEntry { tick, seat, action } = player.next(recorder.sim());
            assert!(tick.0 < LONGEST_RUN, "{} {number}", game.id);
            recorder.run_to(tick);
            let timeout = (tick.0 % 100 == 0).then_some(LogAction::Seat(SeatEvent::TimedOut));
            recorder.apply_if_allowed(seat, timeout.unwrap_or(action));
            recorder.clear_events();
        }
        let hash = recorder.sim().hash();
        let file = recorder.finish(|_| SeatOwner::default()).to_bytes();
        assert_eq!(Replay::from_bytes(&file).unwrap().verify(), Ok(hash), "{} {number}", game.id);
    }
}

#[test]
fn a_seat_that_changes_its_controls_in_every_tick_of_the_longest_run_stays_within_its_share_of_the_log() {
    for game in installed().all_revisions().filter(|game| game.is_for_score() && !game.in_turns) {
        let (mut log, all) = (Log::default(), Controls((1 << game.controls.len()) - 1));
        for tick in 0..LONGEST_RUN {
            log.push(&LogEntry { tick: Tick(tick), seat: Seat(0), action: LogAction::Hold(all) });
        }
        assert!(log.bytes().len() * usize::from(game.max_seats) < MAX_LOG_BYTES * 9 / 10, "{}", game.id);
    }
}

#[test]
fn seats_that_flood_the_log_are_put_out_of_the_match_and_its_replay_can_still_be_read() {
    for game in installed().all_revisions() {
        let setup = Setup { seats: game.max_seats, ..setup(game, 0) };
        let mut recorder = Recorder::new(installed(), MatchId::from_bits(0), setup).unwrap();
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
        (Recorder::new(installed(), MatchId::from_bits(0), setup(game, 0)).unwrap(), Log::default());
    while log.bytes().len() <= MAX_LOG_BYTES {
        log.push(&LogEntry { tick: Tick(0), seat: Seat(0), action: LogAction::Hold(Controls::NONE) });
    }
    assert_eq!(
        Recorder::resume(installed(), recorder.save(log.bytes()), &[], Tick(0)).unwrap().log().len(),
        0
    );
}

#[test]
fn a_headless_bot_pauses_when_its_turn_comes_and_then_keeps_its_own_pace() {
    let game = games::find(games::dungeon::ID).unwrap();
    let replay = Exhibition::new(setup(game, 0), &[BotLevel::Medium]).unwrap().finish();
    let ticks = log::entries(&replay.log, Tick(0)).take(3).map(|entry| entry.unwrap().tick.0);
    assert_eq!(Vec::from_iter(ticks), [45, 61, 77]);
}
