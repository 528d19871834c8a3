//! Hoshi: its waves, its multiplier and its upgrades.

use std::collections::BTreeSet;

use super::{
    super::{
        hunt::{LULL_TICKS, PICK_TICKS},
        wave,
    },
    *,
};
use crate::{
    game::SeatEvent,
    games::flight::{PICK_UPGRADE, Upgrade},
};

/// A fixed enemy that never fires, which keeps a wave going.
fn with_dummies(places: &[(i32, i32)], upgrade: Option<Upgrade>) -> FlightGame<Hunt> {
    let mut game = hunted_by(&places.iter().map(|&(x, y)| (Breed::Station, x, y)).collect::<Vec<_>>());
    game.world.enemies.iter_mut().for_each(|dummy| (dummy.health, dummy.full_health) = (200, 200));
    upgrade.into_iter().for_each(|upgrade| *game.ship().upgrades.rank_mut(upgrade) = Upgrade::TOP_RANK);
    game
}

#[test]
fn each_of_the_first_twelve_waves_has_a_breed_that_no_earlier_one_had_and_every_fifth_has_a_boss() {
    for seed in 0..50 {
        let mut met = BTreeSet::new();
        for level in 1..=20 {
            let mut breeds: Vec<_> =
                wave::squads(Seed::Open(seed), level).iter().map(|squad| squad.breed).collect();
            assert_eq!(breeds.contains(&Breed::Mothership), level % 5 == 0);
            breeds.extend(wave::mothership_parts(level).iter().filter(|_| level % 5 == 0));
            assert_eq!(wave::new_breed(level).is_some(), level <= 12);
            assert!(
                wave::new_breed(level).is_none_or(|new| breeds.contains(&new) && !met.contains(&(new as u8)))
            );
            met.extend(breeds.into_iter().map(|breed| breed as u8));
        }
    }
}

#[test]
fn the_view_counts_every_enemy_that_will_arrive() {
    for (seats, level) in [(1, 1), (2, 2), (3, 7), (4, 9)] {
        let mut game = at_level::<Hunt>(3, seats, level);
        let (promised, mut arrived) = (game.view(None).reserves, 0);
        while game.world.lull == 0 {
            game.wait(1);
            arrived += game.world.enemies.drain(..).count() as u16;
        }
        assert_eq!(arrived, promised);
    }
}

#[test]
fn flying_close_raises_the_multiplier_a_hit_halves_it_and_distance_wears_it_down() {
    let mut game = with_dummies(&[(200, 0)], None);
    assert!(game.wait(225).contains(&Event::Multiplied { seat: Seat(0), times: 4 }));
    game.add(&[(Breed::Dart, 0, 900)]);
    game.destroy(1);
    assert_eq!(game.world.score, 400);
    game.wait(600);
    assert_eq!(game.ship().multiplier(), 8);
    game.shoot_ship();
    assert_eq!(game.ship().multiplier(), 5);
    game.world.enemies[0].pos = at(240, 0);
    game.wait(1400);
    assert_eq!(game.ship().multiplier(), 1);
}

#[test]
fn the_next_wave_waits_for_every_pick_and_time_gives_the_first() {
    let mut game = at_level::<Hunt>(1, 3, 1);
    game.mission.reserves.clear();
    game.wait(1);
    let offer = game.ship().offer.unwrap();
    game.seat_event(Seat(2), SeatEvent::Left, &mut Vec::new());
    let picked = game.fly(PICK_UPGRADE[2], 300);
    assert_eq!(picked, [Event::Upgraded { seat: Seat(0), upgrade: offer[2] }]);
    let waited = game.until(|game| game.world.level == 2);
    assert!((300 + waited).abs_diff(u32::from(PICK_TICKS) + u32::from(LULL_TICKS)) <= 2);
    let ranks = game.world.ships.iter().map(|ship| offer.map(|upgrade| ship.rank(upgrade)));
    assert_eq!(ranks.collect::<Vec<_>>(), [[0, 0, 1], [1, 0, 0], [0, 0, 0]]);
}

#[test]
fn no_upgrade_is_offered_beyond_its_top_rank_and_the_waves_go_on_without_offers() {
    let mut game = at_level::<Hunt>(1, 1, 1);
    game.hold(Seat(0), PICK_UPGRADE[1]);
    for level in 1..40 {
        game.mission.reserves.clear();
        game.until(|game| game.world.lull > 0);
        let ship = *game.ship();
        assert!(ship.offer.into_iter().flatten().all(|upgrade| ship.rank(upgrade) < Upgrade::TOP_RANK));
        assert!(game.until(|game| game.world.level > level) <= LULL_TICKS.into());
    }
    assert_eq!(game.ship().offer, None);
}

#[test]
fn each_gun_upgrade_hurts_an_enemy_that_the_plain_gun_hurts_less() {
    let cases: [(_, &[_]); 5] = [
        (Upgrade::RapidFire, &[(0, -300)]),
        (Upgrade::Spread, &[(0, -400), (120, -230)]),
        (Upgrade::Pierce, &[(0, -200), (0, -380)]),
        (Upgrade::TailGun, &[(0, 300)]),
        (Upgrade::Blades, &[(150, 0)]),
    ];
    for (upgrade, places) in cases {
        let health_left = |upgrade| {
            let mut game = with_dummies(places, upgrade);
            game.fly(FIRE, 120);
            game.world.enemies[places.len() - 1].health
        };
        assert!(health_left(Some(upgrade)) + 5 <= health_left(None), "{upgrade:?}");
    }
}

#[test]
fn armour_softens_a_hit_and_daring_keeps_more_of_the_multiplier() {
    let after_hit = |upgrade| {
        let mut game = with_dummies(&[(900, 0)], upgrade);
        game.ship().daring = 1000;
        game.shoot_ship();
        (FULL_ENERGY - game.ship().energy, game.ship().daring)
    };
    let (plain, armour, daring) =
        (after_hit(None), after_hit(Some(Upgrade::Armour)), after_hit(Some(Upgrade::Daring)));
    assert!(
        armour.0 < plain.0 && daring.1 > plain.1 && plain == (104, 500),
        "{plain:?} {armour:?} {daring:?}"
    );
}

#[test]
fn a_detonator_hurts_the_neighbours_of_a_kill_and_a_siphon_feeds_on_close_kills_only() {
    let mut game = with_dummies(&[(900, 0)], Some(Upgrade::Detonator));
    game.add(&[
        (Breed::Mite, 0, -300),
        (Breed::Mite, 90, -300),
        (Breed::Mite, 180, -300),
        (Breed::Mite, 0, 300),
    ]);
    game.destroy(1);
    assert_eq!(game.count(Breed::Mite), 1);

    let gain = |distance| {
        let mut game = with_dummies(&[(900, 0)], Some(Upgrade::Siphon));
        game.add(&[(Breed::Dart, distance, 0)]);
        game.ship().energy = 500;
        game.destroy(1);
        game.ship().energy - 500
    };
    assert!(gain(120) > 0 && gain(300) == 0);
}

#[test]
fn destroying_the_mothership_destroys_its_escort_and_leaves_a_node() {
    let mut game =
        hunted_by(&[(Breed::Mothership, 0, -300), (Breed::Hulk, 300, 0), (Breed::Carrier, 0, 1500)]);
    game.destroy(0);
    assert_eq!((game.world.enemies.len(), game.world.nodes.len()), (1, 1));
}
