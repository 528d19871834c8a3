//! Tests of how bots play. The balance benchmark measures them over far more matches.

use super::*;

#[test]
fn bots_press_buttons_at_a_human_rate() {
    for level in [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard] {
        let (mut scene, mut bots) = (Scene::new(&setup(1, 3)), Bots::new(&[level; 3]));
        let (mut held, mut changes) = (Controls::NONE, Vec::new());
        for tick in 0..120 * SECOND {
            bots.play_tick(&mut scene);
            if std::mem::replace(&mut held, scene.seen(A).controls) != held {
                changes.push(tick);
            }
        }
        assert!(changes.len() > 65);
        assert!(changes.windows(2).all(|pair| pair[1] - pair[0] >= 3), "{level:?}");
        assert!(changes.windows(66).all(|run| run[65] - run[0] >= 10 * SECOND), "{level:?}");
    }
}

#[test]
fn a_lone_bot_clears_the_field_and_beats_an_idle_ship_before_any_timer() {
    for level in [BotLevel::Medium, BotLevel::Hard] {
        for seed in 0..10 {
            let (mut scene, mut bots) = (Scene::new(&setup(seed, 2)), Bots::new(&[level]));
            while !scene.game.is_over() {
                bots.play_tick(&mut scene);
            }
            assert_eq!(scene.places(), [1, 2]);
            assert_eq!(count!(scene, Event::Crumbling | Event::Closing), 0, "{level:?}, seed {seed}");
        }
    }
}

/// Lets a hard bot fly ship A for `ticks` ticks.
fn play_hard(scene: &mut Scene, ticks: u16) {
    let mut bots = Bots::new(&[BotLevel::Hard]);
    (0..ticks).for_each(|_| bots.play_tick(scene));
}

#[test]
fn the_hard_bot_leads_its_shots() {
    let mut scene = Scene::rocks(2);
    scene.ship(B).body = at(1000, 100);
    scene.rock().body = MovingBody { vel: Vec2::new(0, FIELD.top_speed), ..at(500, 400) };
    play_hard(&mut scene, SECOND);
    assert_eq!(count!(scene, Event::RockBroke { size: RockSize::Large, .. }), 1);
}

#[test]
fn the_hard_bot_dodges_a_rock_that_comes_from_the_side() {
    let mut scene = Scene::rocks(2);
    scene.rock().body = MovingBody { vel: Vec2::new(0, FIELD.top_speed), ..at(190, 230) };
    play_hard(&mut scene, SECOND / 2);
    assert!(scene.seen(A).pos.x > px(230));
    play_hard(&mut scene, SECOND);
    assert_eq!(count!(scene, Event::Bumped { .. }), 0);
}

#[test]
fn the_hard_bot_collects_power_ups() {
    let mut scene = Scene::rocks(2);
    scene.game.round.drop_pickup(PowerUp::RapidFire, at(200, 750).pos, Vec2::new(1, 0));
    play_hard(&mut scene, 4 * SECOND);
    assert_eq!(scene.seen(A).power_ups.rapid_fire, 1);
}

#[test]
fn the_hard_bot_pushes_a_rival_into_a_rock() {
    let mut scene = Scene::rocks(2);
    (scene.ship(B).body, scene.rock().body) = (at(400, 550), at(500, 600));
    play_hard(&mut scene, 3 * SECOND / 2);
    assert!(count!(scene, Event::Bumped { seat: B, .. }) > 0);
}
