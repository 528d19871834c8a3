//! Games that are broken on purpose, and what the suite says of each.

mod broken_real_time;
mod broken_turn_based;

use std::time::Duration;

use broken_real_time::{self as real_time, Race};
use broken_turn_based::{self as turn_based, Bids};

use super::{FaultKind::*, *};

fn race<const FLAW: u8>() -> Arcade {
    Arcade::new("test", "Test").real_time::<Race<FLAW>>()
}

fn bids<const FLAW: u8>() -> Arcade {
    Arcade::new("test", "Test").turn_based::<Bids<FLAW>>()
}

#[track_caller]
fn assert_fault(arcade: Arcade, kind: FaultKind, phrases: &[&str]) {
    let fault = check(&arcade).unwrap_err();
    println!("{fault}\n");
    assert_eq!(fault.kind(), kind, "{fault}");
    for phrase in phrases {
        assert!(fault.to_string().contains(phrase), "{phrase:?} is not in: {fault}");
    }
}

#[test]
fn the_games_pass_without_their_flaws() {
    check(&race::<{ real_time::SOUND }>().turn_based::<Bids<{ turn_based::SOUND }>>()).unwrap();
}

#[test]
fn a_game_that_is_not_deterministic_is_caught() {
    let phrases = ["Race (revision 1) is not deterministic", "`view.distance[", "`HashSet`", "seed_from("];
    assert_fault(race::<{ real_time::HASH_ORDER }>(), NotDeterministic, &phrases);
    assert_fault(
        race::<{ real_time::SHARED_STATE }>(),
        NotDeterministic,
        &["a clone of it changes the original"],
    );
    assert_fault(
        race::<{ real_time::ACTS_IN_HOLD }>(),
        NotDeterministic,
        &["Only store the controls in `hold`"],
    );
}

#[test]
fn a_game_that_does_not_restore_is_caught() {
    assert_fault(race::<{ real_time::FORGETS_CONTROLS }>(), DoesNotRestore, &["missing from `snapshot`"]);
    assert_fault(race::<{ real_time::SHORT_SNAPSHOT }>(), DoesNotRestore, &["because it ends too early"]);
}

#[test]
fn a_game_that_leaks_a_secret_is_caught() {
    assert_fault(bids::<{ turn_based::SHOWS_BID }>(), LeaksSecret, &["`view.bids[", "out of `view`"]);
    assert_fault(bids::<{ turn_based::ANNOUNCES_BID }>(), LeaksSecret, &["Placed", "`GameEvent::seen_by`"]);
    assert_fault(bids::<{ turn_based::SHOWS_SEED }>(), LeaksSecret, &["is sent the seed"]);
    assert_fault(bids::<{ turn_based::NO_DISGUISE }>(), LeaksSecret, &["`self.seed = rng.secret_seed()`"]);
}

#[test]
fn a_game_that_never_ends_is_caught() {
    assert_fault(race::<{ real_time::NO_TIME_LIMIT }>(), NeverEnds, &["after 1 h", "idle players"]);
    assert_fault(bids::<{ turn_based::IGNORES_TIMEOUTS }>(), NeverEnds, &["`SeatEvent::TimedOut`"]);
    assert_fault(bids::<{ turn_based::AWAITS_NOBODY }>(), NeverEnds, &["awaits no seat's move"]);
    let fault =
        check_some(&race::<{ real_time::ENDLESS_LOOP }>(), |_, _| true, Duration::from_secs(1)).unwrap_err();
    assert!(fault.kind() == NeverEnds && fault.to_string().contains("has not returned for 1 s"), "{fault}");
}

#[test]
fn a_game_that_panics_is_caught() {
    assert_fault(bids::<{ turn_based::TRUSTS_MOVES }>(), Panics, &["index out of bounds", "random players"]);
    assert_fault(race::<{ real_time::BOT_PANICS }>(), Panics, &["divide by zero", "a match of bots"]);
}

#[test]
fn a_game_that_mishandles_moves_is_caught() {
    assert_fault(bids::<{ turn_based::BIDS_TWICE }>(), WrongMoves, &["must check whose turn it is"]);
    assert_fault(
        bids::<{ turn_based::CHANGES_THEN_REFUSES }>(),
        WrongMoves,
        &["has already changed its state"],
    );
    assert_fault(bids::<{ turn_based::OFFERS_TOO_MUCH }>(), WrongMoves, &["the move 3", "Bid 0, 1 or 2."]);
}

#[test]
fn a_game_that_no_client_could_play_is_caught() {
    assert_fault(bids::<{ turn_based::COUNTS_SECONDS }>(), Unplayable, &["allows 10 ms", "milliseconds"]);
    assert_fault(bids::<{ turn_based::SKIPS_A_FIELD }>(), Unplayable, &["`skip_serializing_if`"]);
}

#[test]
fn a_game_that_rewards_leaving_is_caught() {
    assert_fault(bids::<{ turn_based::IGNORES_LEAVERS }>(), WrongPlacings, &["`Game::presence`"]);
}

#[test]
fn two_games_with_one_id_are_refused() {
    let twice = race::<{ real_time::SOUND }>().real_time::<Race<{ real_time::HASH_ORDER }>>();
    assert_fault(twice, BadInfo, &["the game \"Race\" (race) cannot be added", "has the same id"]);
    assert_fault(bids::<0>().built_in("acorn").every_built_in(), BadInfo, &["(acorn)", "has the same id"]);
    assert_fault(
        bids::<0>().built_in("acron"),
        BadInfo,
        &["There is no game \"acron\". There is: five-point-five"],
    );
    assert_fault(Arcade::new("empty", "Empty"), BadInfo, &["it has 0 games"]);
}
