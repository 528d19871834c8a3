//! Tests of what each weapon does.

use super::*;

pub(super) fn all() -> impl Iterator<Item = Weapon> {
    use {Projectile as P, Shell::*};
    let shells = [Normal, Bounce, DoubleBounce, DoubleSplit, TripleSplit, Cluster];
    let with = move |projectile| {
        (1..=5).flat_map(move |shot| shells.map(|shell| Weapon { projectile, shot, shell }))
    };
    [P::Normal, P::Large, P::Huge, P::Nova].into_iter().flat_map(with)
}

/// A high shot that splits in the air, and whose pieces all come down far from both tanks.
fn lob(weapon: Weapon) -> Aim {
    Aim { weapon, fuse: 5, ..aim(-45, 560) }
}

#[test]
fn each_of_the_120_weapons_splits_bounces_and_explodes_as_its_three_choices_say() {
    assert_eq!(all().count(), 120);
    for weapon in all() {
        let mut game = planet(&[180], &[]);
        // Destroyed tanks stop no shot, so every piece reaches the ground.
        game.act(Seat(0), Move::Fire(lob(weapon)), &mut Vec::new()).unwrap();
        game.world.tanks.iter_mut().for_each(|tank| tank.health = 0);
        let (mut events, mut craters) = (Vec::new(), Vec::new());
        while game.world.phase == Phase::Flight {
            game.tick(&mut events);
            // The craters are removed at once, or a later piece could fall through the planet.
            craters.append(&mut game.world.sky.craters);
        }

        let count = |wanted: fn(&Event) -> bool| events.iter().filter(|event| wanted(event)).count() as u8;
        let (bounces, splits, blasts) = match weapon.shell {
            Shell::Normal => (0, 0, 1),
            Shell::Bounce => (1, 0, 1),
            Shell::DoubleBounce => (2, 0, 1),
            Shell::DoubleSplit => (0, 1, 2),
            Shell::TripleSplit => (0, 1, 3),
            Shell::Cluster => (0, 0, 5),
        };
        let seen = [
            count(|event| matches!(event, Event::Bounced { .. })),
            count(|event| matches!(event, Event::Split { .. })) - u8::from(weapon.shot > 1),
            count(|event| matches!(event, Event::Exploded { .. })),
        ];
        assert_eq!(seen, [bounces, splits, blasts].map(|each| each * weapon.shot), "{weapon:?}");

        let radius = px([36, 50, 68, 92][weapon.projectile as usize]);
        assert!(!craters.is_empty() && craters.iter().all(|crater| crater.radius.0 == radius), "{weapon:?}");
        let used = Item::ALL.into_iter().filter(|&item| game.world.tanks[0].has(item) == 0).count();
        let special =
            [weapon.projectile != Projectile::Normal, weapon.shot > 1, weapon.shell != Shell::Normal];
        assert_eq!(used, special.into_iter().filter(|&is_special| is_special).count(), "{weapon:?}");
    }
}

#[test]
fn a_shot_splits_after_the_time_that_was_set_and_not_at_all_if_it_lands_first() {
    let split_at = |fuse| {
        let mut game = planet(&[180], &[]);
        let aim = Aim { fuse, ..lob(Weapon { shot: 3, ..Weapon::default() }) };
        game.act(Seat(0), Move::Fire(aim), &mut Vec::new()).unwrap();
        let counts: Vec<_> =
            (0..400).map(|_| (game.tick(&mut Vec::new()), game.world.shots.len()).1).collect();
        counts
            .contains(&3)
            .then(|| counts.iter().take_while(|&&count| count < 3).filter(|&&count| count == 1).count())
    };
    assert_eq!([2, 9, 50].map(split_at), [Some(12), Some(54), None]);
}

#[test]
fn the_worst_weapon_reaches_the_cap_on_live_projectiles_and_goes_no_further() {
    let most_with = |fuse| {
        let (mut game, weapon) =
            (planet(&[180], &[]), Weapon { shot: 5, shell: Shell::Cluster, ..Weapon::default() });
        game.act(Seat(0), Move::Fire(Aim { weapon, fuse, ..aim(-60, 500) }), &mut Vec::new()).unwrap();
        (0..600).map(|_| (game.tick(&mut Vec::new()), game.world.shots.len()).1).max()
    };
    assert_eq!((2..20).filter_map(most_with).max(), Some(MOST_SHOTS));
}

#[test]
fn a_direct_hit_does_full_damage_with_any_shell_and_a_blast_fades_to_its_rim() {
    for (projectile, full) in
        [(Projectile::Normal, 55), (Projectile::Large, 65), (Projectile::Huge, 80), (Projectile::Nova, 100)]
    {
        let aim = Aim {
            weapon: Weapon { projectile, shot: 1, shell: Shell::DoubleBounce },
            ..aim(POINT_BLANK.0, POINT_BLANK.1)
        };
        let hurt = Event::Hurt { seat: Seat(1), damage: full, health: 100 - full };
        assert!(fire(&mut planet(&[-78], &[]), aim).contains(&hurt), "{projectile:?}");
        let at = |gap| blast_damage(aim, Vec2::ZERO, Vec2::new(TANK_RADIUS.0 + gap, 0));
        assert_eq!([at(projectile.blast().0.0 / 2), at(projectile.blast().0.0)], [full.div_ceil(2), 0]);
    }
}

#[test]
fn the_plain_weapon_never_runs_out() {
    let mut game = planet(&[90], &[("stock", 0)]);
    (0..10).for_each(|_| waste_turn(&mut game));
    assert_eq!(game.world.tanks[0].tally.shots, 5);
}
