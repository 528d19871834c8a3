use proptest::prelude::*;

use super::{
    formats::{knockout, podium},
    restarts::{Stored, restarted},
    *,
};

#[test]
fn every_table_goes_on_from_where_it_was_and_ends_with_a_replay_that_verifies() {
    let (mut before, mut stored) = (TestRoom::party("five-point-five", 101..=107), Stored::default());
    before.say(101, json!({"configure": {"settings": {"wins": 1}}}));
    before.all_ready(101..=107);
    for step in 0..25 {
        (101..=107).for_each(|id| before.say(id, json!({"input": {"left": (id + step) % 3 == 0}})));
        before.wait(500);
        stored.update(&mut before);
    }
    let mut after = stored.resume();
    let ticks = |test: &TestRoom| {
        test.room.running_matches().map(|it| it.recorder().sim().tick()).collect::<Vec<_>>()
    };
    assert_eq!((ticks(&after), after.running_tables()), (ticks(&before), before.running_tables()));
    after.keeps_views = false;
    (101..=107).for_each(|id| after.join(id).unwrap());
    after.wait_out_round();
    assert_eq!(after.finished.iter().filter(|finished| finished.replay.verify().is_ok()).count(), 2);
}

#[test]
fn a_round_counts_once_wherever_its_last_checkpoint_was() {
    let mut before = TestRoom::party("pennies", 101..=104);
    before.all_ready(101..=104);
    let mut stored = Stored::default();
    let mut checkpoints = vec![stored.update(&mut before).clone()];
    for table in before.running_tables() {
        before.win(table[0]);
        checkpoints.push(stored.update(&mut before).clone());
    }
    for stored in checkpoints {
        let mut after = stored.resume();
        assert_eq!(after.room.all_unsettled().len(), 2);
        for finished in before.finished.iter().chain(&before.finished) {
            after.room.settle(&finished.replay, 0);
        }
        after.join(101).unwrap();
        assert_eq!(after.last(101, "party"), before.last(101, "party"));
        assert_eq!((after.count(101, "result"), after.finished.len(), after.room.unsettled()), (1, 0, None));
    }
}

#[test]
fn a_bracket_survives_a_restart_after_every_match() {
    let mut test = knockout(101..=106);
    let mut matches = 0;
    while podium(&test, 101).is_empty() {
        test.all_ready(101..=106);
        test.wait(3000);
        test.win(*test.running_tables()[0].iter().min().unwrap());
        matches += 1;
        let party = test.room.party();
        test = restarted(&mut test);
        (101..=106).for_each(|id| test.join(id).unwrap());
        assert_eq!(test.room.party(), party);
    }
    assert_eq!((matches, &podium(&test, 106)[0].0), (5, &crowd::id_of(101)));
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn a_damaged_checkpoint_of_a_party_is_refused_or_resumed_without_a_panic(at: prop::sample::Index, byte: u8) {
        let mut before = knockout(101..=105);
        before.all_ready(101..=105);
        let mut whole = before.room.checkpoint().unwrap().whole.unwrap();
        *at.get_mut(&mut whole) = byte;
        if let Ok(room) = Room::resume(&whole, &[], [0; 32], 0) {
            let mut test = TestRoom::around(room);
            test.watch(9);
            test.wait(300_000);
            prop_assert!(test.last(9, "lobby").is_object());
        }
    }
}
