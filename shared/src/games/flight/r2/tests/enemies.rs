//! What each breed does.

use super::*;

#[test]
fn a_dart_warns_before_it_lunges_and_misses_a_ship_that_has_moved() {
    let is_hit = |controls| {
        let mut game = hunted_by(&[(Breed::Dart, 280, 0)]);
        game.until(|game| game.world.enemies[0].tactic == Tactic::WindUp);
        game.fly(controls, 75).contains(&HIT)
    };
    assert_eq!([is_hit(Controls::NONE), is_hit(THRUST)], [true, false]);
}

#[test]
fn a_pack_of_mites_circles_and_then_dives_in_one_tick() {
    let mut game = hunted_by(&[0, 1, 2, 3].map(|nth| (Breed::Mite, 40 * nth, -300)));
    game.until(|game| game.world.enemies.iter().any(|mite| mite.tactic == Tactic::Attack));
    assert!(game.world.enemies.iter().all(|mite| mite.tactic == Tactic::Attack));
    assert!((0..4).all(|mite| game.offset_of(mite).1 > -150), "they have come round from the north");
}

#[test]
fn two_wings_take_a_flank_each_and_one_that_is_hurt_retreats_once_to_mend() {
    let mut game = hunted_by(&[(Breed::Wing, -20, -600), (Breed::Wing, 20, -600)]);
    game.ship().safe = u8::MAX;
    game.wait(240);
    let [(one, ahead), (other, _)] = [0, 1].map(|wing| game.offset_of(wing));
    assert!(one * other < -200 * 200 && ahead.abs() < 60, "{one}, {other}, {ahead}");

    game.world.enemies[0].harm(2, Seat(0), &mut Vec::new());
    game.wait(150);
    let (x, y) = game.offset_of(0);
    assert!(game.world.enemies[0].tactic == Tactic::Retreat && x * x + y * y > 360 * 360);
    game.wait(60);
    assert_eq!(game.world.enemies[0].health, 3);
    game.world.enemies[0].harm(2, Seat(0), &mut Vec::new());
    assert_ne!(game.world.enemies[0].tactic, Tactic::Retreat);
}

#[test]
fn a_lancer_fires_along_the_line_that_it_showed() {
    let mut game = hunted_by(&[(Breed::Lancer, 310, 0)]);
    game.until(|game| game.world.enemies[0].tactic == Tactic::WindUp);
    let shown = game.world.enemies[0].heading;
    game.hold(Seat(0), THRUST);
    game.until(|game| !game.world.bullets.is_empty());
    assert!((Angle::of(game.world.bullets[0].vel) - shown).signed().abs() < Angle::degrees(1).signed());
}

#[test]
fn splitters_carriers_bombers_and_launchers_send_out_others_up_to_a_limit() {
    let mut splitter = hunted_by(&[(Breed::Splitter, 0, -300)]);
    splitter.destroy(0);
    assert_eq!((splitter.count(Breed::Mite), splitter.world.lull), (3, 0));
    splitter.add(&[(Breed::Mite, 600, 0); 20]);
    splitter.add(&[(Breed::Splitter, 0, -300)]);
    splitter.destroy(23);
    assert_eq!(splitter.count(Breed::Mite), 26, "a splitter has no limit");
    for (parent, child) in
        [(Breed::Carrier, Breed::Mite), (Breed::Bomber, Breed::Mine), (Breed::Launcher, Breed::Missile)]
    {
        let mut game = hunted_by(&[(parent, 0, -300)]);
        let most = (0..60).map(|_| {
            (game.ship().safe, game.world.ticks_left) = (u8::MAX, 1000);
            game.wait(60);
            game.count(child)
        });
        assert!((1..=16).contains(&most.max().unwrap()), "{parent:?}");
    }
}

#[test]
fn a_mender_heals_the_enemy_that_is_hurt() {
    let mut game = hunted_by(&[(Breed::Hulk, 0, -300), (Breed::Mender, 300, -300)]);
    game.world.enemies[0].health = 10;
    let events = game.wait(200);
    assert_eq!(count(&events, |event| matches!(event, Event::Mended { .. })), 4);
    assert_eq!(game.world.enemies[0].health, game.world.enemies[0].full_health);
}

#[test]
fn a_warden_is_hurt_from_behind_or_as_it_fires_but_not_from_the_front() {
    let is_hurt = |change: fn(&mut EnemyState)| {
        let mut game = hunted_by(&[(Breed::Warden, 0, -200)]);
        game.world.enemies[0].reload = u8::MAX;
        change(&mut game.world.enemies[0]);
        game.fly(FIRE, 15);
        game.world.enemies[0].health < game.world.enemies[0].full_health
    };
    assert!(!is_hurt(|_| {}));
    assert!(is_hurt(|warden| warden.heading = -warden.heading) && is_hurt(|warden| warden.reload = 0));
}

#[test]
fn a_piercing_shot_passes_a_wardens_shield_even_after_another_enemy() {
    let mut game = hunted_by(&[(Breed::Mite, 0, -200), (Breed::Warden, 0, -420)]);
    let shot = BulletState::new(Some(Seat(0)), at(0, -150), Vec2::new(0, px(-16)), 28);
    game.world.fire(BulletState { pierces: 1, ..shot });
    game.wait(28);
    let [warden] = game.world.enemies[..] else { panic!("the mite is still there") };
    assert_eq!(warden.health, warden.full_health - 1);
}

#[test]
fn a_phantom_shows_itself_before_it_fires_and_guns_do_not_find_it_until_then() {
    let mut game = hunted_by(&[(Breed::Phantom, 110, -330)]);
    game.fly(FIRE, 1);
    assert!(game.view(None).enemies[0].is_cloaked && game.world.bullets[0].vel.x == 0);
    game.hold(Seat(0), Controls::NONE);
    game.until(|game| !game.world.enemies[0].is_cloaked());
    assert!(game.until(|game| game.world.bullets.iter().any(|shot| shot.seat.is_none())) >= 40);
}

#[test]
fn a_mine_gives_a_ship_time_to_leave_and_its_blast_sets_off_the_next_and_hurts_enemies() {
    let is_hit = |controls| {
        let mut game = raided_by(&[(Breed::Mine, 0, 90)]);
        game.until(|game| game.world.enemies[0].tactic == Tactic::WindUp);
        game.fly(controls, 60).contains(&HIT)
    };
    assert_eq!([is_hit(Controls::NONE), is_hit(THRUST)], [true, false]);

    let mut game = raided_by(&[(Breed::Mine, 0, -300), (Breed::Mine, 120, -300), (Breed::Turret, 240, -300)]);
    game.destroy(0);
    assert_eq!((game.world.enemies.len(), game.world.score, game.ship().kills), (0, 150, 1));
}

#[test]
fn a_host_is_shielded_until_its_last_part_is_gone() {
    let mut game = raided_by(&[]);
    game.world.spawn_host(EnemyState::new(Breed::Station, at(0, -250)), &[Breed::Turret; 2]);
    game.world.enemies[0].harm(9, Seat(0), &mut Vec::new());
    let exposed = Event::Exposed { enemy: game.world.enemies[0].id };
    assert_eq!([game.destroy(1).contains(&exposed), game.destroy(1).contains(&exposed)], [false, true]);
    assert_eq!(game.world.enemies[0].health, game.world.enemies[0].full_health);
    game.fly(FIRE, 120);
    assert_eq!(game.world.enemies, []);
}

#[test]
fn a_beam_hits_only_once_its_warning_is_over_and_only_along_its_line() {
    let first_hit = |y| {
        let mut game = raided_by(&[]);
        game.world.spawn_host(EnemyState::new(Breed::Station, at(-300, y)), &[Breed::Emitter]);
        game.world.enemies[1].reload = 0;
        (0..150).position(|_| game.wait(1).contains(&HIT))
    };
    // The station turns clockwise, so the beam sweeps from the east towards the south.
    assert!(first_hit(-220).is_some_and(|tick| tick >= 50));
    assert_eq!(first_hit(220), None);
}

#[test]
fn an_enemy_that_is_arriving_neither_hits_nor_is_hit() {
    let mut game = hunted_by(&[]);
    game.world.spawn(EnemyState::new(Breed::Dart, at(0, -10)).arriving());
    assert_eq!(count(&game.fly(FIRE, 40), |event| !matches!(event, Event::Fired { .. })), 0);
    assert!(game.wait(10).contains(&HIT));
}
