//! Snapshots in every mode and arena, and damaged ones.

use super::*;

/// Calls `check` every few ticks of matches in which seats press buttons at random.
fn during_random_play(mut check: impl FnMut(&Setup, &FivePointFive, &mut Rng)) {
    for (seed, kind) in (0..15).zip(ARENA_KINDS.into_iter().cycle()) {
        let setup =
            setup(seed, 2 + (seed % 4) as u8, &[("mode", (seed % 3) as i32), ("goal", 2), arena(kind)]);
        let (mut game, mut rng) = (FivePointFive::new(&setup), Rng::new(Seed::Open(seed), &[]));
        while !game.is_over() && game.round.number() <= 2 {
            for _ in 0..10 {
                game.hold(Seat(rng.below(setup.seats.into()) as u8), Controls(rng.below(256)));
                (0..rng.below(8)).for_each(|_| game.tick(&mut Vec::new()));
            }
            check(&setup, &game, &mut rng);
        }
    }
}

#[test]
fn a_restored_snapshot_goes_on_exactly_as_the_original() {
    during_random_play(|setup, game, _| {
        let (mut original, mut copy) =
            (game.clone(), FivePointFive::restore(setup, &game.snapshot()).unwrap());
        let (mut events, mut copied_events) = (Vec::new(), Vec::new());
        assert_eq!(copy.view(None), original.view(None));
        for _ in 0..20 {
            original.tick(&mut events);
            copy.tick(&mut copied_events);
        }
        assert_eq!((copy.snapshot(), copied_events), (original.snapshot(), events));
    });
}

#[test]
fn a_damaged_snapshot_is_refused_or_plays_on_without_a_panic() {
    let (mut refused, mut accepted) = (0, 0);
    during_random_play(|setup, game, rng| {
        for _ in 0..6 {
            let mut bytes = game.snapshot();
            let at = rng.below(bytes.len() as u32) as usize;
            bytes[at] = rng.bits() as u8;
            let Ok(mut damaged) = FivePointFive::restore(setup, &bytes) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            for _ in 0..15 {
                damaged.tick(&mut Vec::new());
            }
            assert_eq!(damaged.view(None).ships.len(), damaged.placings().len());
        }
    });
    assert!(refused > 1000 && accepted > 1000, "{refused} refused and {accepted} accepted");
}
