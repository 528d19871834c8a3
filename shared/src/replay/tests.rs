use proptest::prelude::*;

use super::{file::MAGIC, *};
use crate::{ErrorCode, Tick};

const GOLDEN: &[u8] = include_bytes!("../../golden/five-point-five-r1-2.seedcade");

fn altered(change: impl FnOnce(&mut Replay)) -> Result<u64, ReplayError> {
    let mut replay = Replay::from_bytes(GOLDEN).unwrap();
    change(&mut replay);
    Replay::from_bytes(&replay.to_bytes())?.verify()
}

#[test]
fn a_released_file_is_written_back_byte_for_byte() {
    assert!(GOLDEN.starts_with(b"SEEDCADE\x01\x00"));
    assert_eq!(Replay::from_bytes(GOLDEN).unwrap().to_bytes(), GOLDEN);
}

#[test]
fn a_file_that_cannot_be_read_is_told_apart_by_its_fault() {
    assert_eq!(Replay::from_bytes(b"<html>"), Err(ReplayError::NotAReplay));
    assert_eq!(Replay::from_bytes(b"SEEDCADE\x02\x00"), Err(ReplayError::TooNew(2)));
    assert_eq!(Replay::from_bytes(&[GOLDEN, &vec![0; MAX_FILE_BYTES]].concat()), Err(ReplayError::TooLarge));
    for length in MAGIC.len()..GOLDEN.len() {
        assert_eq!(Replay::from_bytes(&GOLDEN[..length]), Err(ReplayError::Damaged));
    }
}

#[test]
fn a_forged_result_is_caught_even_with_a_fresh_checksum() {
    assert_eq!(altered(|replay| replay.standings[0].score += 1), Err(ReplayError::Disagrees("standings")));
    assert_eq!(altered(|replay| replay.ticks = Tick(u32::MAX)), Err(ReplayError::Disagrees("length")));
    assert_eq!(altered(|replay| replay.final_hash ^= 1), Err(ReplayError::Disagrees("final state")));
}

#[test]
fn a_seed_that_is_not_the_announced_one_is_caught() {
    let mut replay = Replay::from_bytes(include_bytes!("../../golden/acorn-r1-2.seedcade")).unwrap();
    replay.setup.seed = crate::Seed::Secret([9; 32]);
    assert_eq!(replay.verify(), Err(ReplayError::Unfair));
}

#[test]
fn a_replay_of_newer_rules_asks_for_an_update() {
    let Err(ReplayError::Unplayable(why)) = altered(|replay| replay.setup.revision = 999) else { panic!() };
    assert_eq!(why.code, ErrorCode::WrongVersion);
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn any_changed_byte_is_noticed(at in 0..GOLDEN.len(), flip in 1..=255_u8) {
        let mut bytes = GOLDEN.to_vec();
        bytes[at] ^= flip;
        prop_assert!(Replay::from_bytes(&bytes).is_err());
    }

    #[test]
    fn a_made_up_log_is_refused_without_a_panic(log: Vec<u8>) {
        let verdict = altered(|replay| replay.log = log);
        prop_assert!(verdict.is_err());
    }
}
