//! Whole runs of both games: how they end, their snapshots and their bots.

use super::{super::game::ENDING_TICKS, *};
use crate::{
    Rng,
    game::{BotLevel, LONGEST_RUN, Setup},
    games::flight::{Habit, trial},
};

#[test]
fn an_empty_shield_does_not_recharge_and_the_next_hit_ends_the_run_with_its_score_fixed() {
    let mut game = raided_by(&[(Breed::Station, 0, -400)]);
    game.shoot_ship();
    game.wait(700);
    assert_eq!(game.ship().energy, FULL_ENERGY);
    game.ship().energy = 1;
    assert_eq!(game.shoot_ship(), [HIT]);
    game.wait(600);
    game.world.enemies[0].health = 1;
    game.fly(FIRE, 1);
    assert_eq!(game.shoot_ship(), [Event::Destroyed { seat: Seat(0) }]);
    assert!(game.is_decided() && !game.is_over());
    assert_eq!((game.wait(ENDING_TICKS.into()), game.world.score, game.is_over()), (vec![], 0, true));
}

#[test]
fn a_ship_that_does_nothing_scores_nothing() {
    fn check<M: Mission>() {
        let mut game = at_level::<M>(1, 1, 1);
        game.wait(3 * 60 * 60);
        assert_eq!((game.is_over(), game.world.score, game.ship().kills), (true, 0, 0));
    }
    check::<Raid>();
    check::<Hunt>();
}

#[test]
fn in_overtime_kills_score_nothing_and_energy_does_not_come_back() {
    let mut game = raided_by(&[(Breed::Turret, 0, 1500)]);
    (game.world.ticks_left, game.ship().energy) = (2, 500);
    assert!(game.wait(2).contains(&Event::Overtime));
    game.destroy(0);
    game.wait(40);
    assert_eq!((game.world.score, game.ship().energy), (0, 500));
    assert!(game.world.hunters().count() > 0, "a ship that hides at the start is hunted too");
}

/// Calls `check` every few ticks of runs that start in late levels, in which seats press buttons at random.
fn during_random_play<M: Mission>(mut check: impl FnMut(&Setup, &FlightGame<M>, &mut Rng)) {
    for seed in 0..12 {
        let (seats, level) = (1 + seed as u8 % 4, 1 + 2 * seed as u16);
        let (mut game, mut rng) = (at_level::<M>(seed, seats, level), Rng::new(Seed::Open(seed), &[]));
        game.world.ticks = 100 * u32::from(level);
        for _ in 0..60 {
            game.world.ships.iter_mut().for_each(|ship| ship.energy = FULL_ENERGY);
            for _ in 0..8 {
                game.hold(Seat(rng.below(seats.into()) as u8), Controls(rng.below(1 << 15)));
                (0..rng.below(12)).for_each(|_| game.tick(&mut Vec::new()));
            }
            check(&M::INFO.setup(Seed::Open(seed), seats), &game, &mut rng);
        }
    }
}

#[test]
fn a_snapshot_of_any_level_restores_exactly_and_a_damaged_one_is_refused_or_plays_on() {
    fn check<M: Mission>() {
        let (mut refused, mut accepted) = (0, 0);
        during_random_play::<M>(|setup, game, rng| {
            let copy = FlightGame::<M>::restore(setup, &game.snapshot()).unwrap();
            assert_eq!((&copy.world, copy.view(None)), (&game.world, game.view(None)));
            for _ in 0..4 {
                let mut bytes = game.snapshot();
                // Half of the damage is to the first fields, which decide most.
                let within = if rng.chance(50) { bytes.len() as u32 } else { 60 };
                let at = rng.below(within) as usize % bytes.len();
                bytes[at] = rng.bits() as u8;
                let Ok(mut damaged) = FlightGame::<M>::restore(setup, &bytes) else {
                    refused += 1;
                    continue;
                };
                accepted += 1;
                damaged.fly(FIRE, 15);
                assert_eq!(damaged.view(None).ships.len(), damaged.placings().len());
            }
        });
        assert!(refused > 300 && accepted > 300, "{refused} refused and {accepted} accepted");
    }
    check::<Raid>();
    check::<Hunt>();
}

#[test]
fn a_run_that_nothing_can_end_ends_after_an_hour_and_its_snapshots_stay_small_and_valid() {
    fn check<M: Mission>(hurry: fn(&mut FlightGame<M>)) {
        let (mut game, setup) = (at_level::<M>(1, 4, 1), M::INFO.setup(Seed::Open(1), 4));
        while !game.is_over() {
            game.world
                .ships
                .iter_mut()
                .for_each(|ship| (ship.safe, ship.controls) = (u8::MAX, Controls(0x100c)));
            hurry(&mut game);
            (0..200).for_each(|_| game.tick(&mut Vec::new()));
            let snapshot = game.snapshot();
            assert!(snapshot.len() < 12_000 && FlightGame::<M>::restore(&setup, &snapshot).is_ok());
        }
        assert!(game.world.ticks == LONGEST_RUN && game.world.level > 50, "{}", game.world.level);
    }
    check::<Raid>(|game| (game.mission.nodes_needed, game.world.ships[0].pos) = (0, game.mission.gate));
    check::<Hunt>(|game| game.world.enemies.clear());
}

#[test]
fn better_bots_score_more() {
    for game in [Raid::INFO, Hunt::INFO] {
        let total = |level| -> u32 {
            (0..6).map(|seed| trial(&game.setup(Seed::Open(seed), 1), level, Habit::None, |_| {}).score).sum()
        };
        let totals = [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard].map(total);
        assert!(totals[0] > 0 && totals.is_sorted(), "{}: {totals:?}", game.id);
    }
}
