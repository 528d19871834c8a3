//! Tests of the state as bytes, and of the view as JSON.

use serde_json::json;

use super::*;

#[test]
fn a_small_snapshot_restores_any_moment_of_a_match() {
    let setup = setup(3, 5);
    let (mut scene, mut bots) = (Scene::new(&setup), Bots::new(&[BotLevel::Hard; 5]));
    while !scene.game.is_over() {
        bots.play_tick(&mut scene);
        let bytes = scene.game.snapshot();
        let restored = FivePointFive::restore(&setup, &bytes).unwrap();
        assert!(bytes.len() <= 2048);
        assert_eq!(restored.view(None), scene.view());
        assert_eq!(restored.snapshot(), bytes);
    }
}

#[test]
fn a_corrupt_snapshot_is_refused_or_plays_on_without_a_panic() {
    let setup = setup(3, 5);
    let (mut scene, mut bots) = (Scene::new(&setup), Bots::new(&[BotLevel::Medium; 5]));
    let mut rng = Rng::new(Seed::Open(1), &[]);
    let (mut refused, mut accepted) = (0, 0);
    while scene.view().round == 1 {
        bots.play_tick(&mut scene);
        let mut bytes = scene.game.snapshot();
        let index = rng.below(bytes.len() as u32) as usize;
        bytes[index] = [0, 1, 127, 128, 250, 255, rng.bits() as u8][rng.below(7) as usize];
        let Ok(game) = FivePointFive::restore(&setup, &bytes) else {
            refused += 1;
            continue;
        };
        accepted += 1;
        let (mut corrupt, mut bots) = (Scene { game, events: Vec::new() }, Bots::new(&[BotLevel::Hard; 5]));
        (0..SECOND).for_each(|_| bots.play_tick(&mut corrupt));
        corrupt.game.placings();
    }
    assert!(refused > 500 && accepted > 500, "{refused} refused and {accepted} accepted");
}

#[test]
fn a_snapshot_of_an_impossible_state_is_refused() {
    let corruptions: [fn(&mut Round); 9] = [
        |round| round.number = 0,
        |round| round.phase = RoundPhase::Over { winner: Some(C) },
        |round| round.phase_ticks = u32::MAX,
        |round| round.pilots[0].wins = u8::MAX,
        |round| round.ships.truncate(1),
        |round| round.ships[0].body.vel.x = i32::MIN,
        |round| round.ships[0].body.pos.y = -1,
        |round| round.ships[0].shield = u16::MAX,
        |round| round.ships[0].record_hit_by(C),
    ];
    for (nth, corrupt) in corruptions.into_iter().enumerate() {
        let mut game = FivePointFive::new(&setup(1, 2));
        corrupt(&mut game.round);
        assert!(FivePointFive::restore(&setup(1, 2), &game.snapshot()).is_err(), "spoiler {nth}");
    }
}

#[test]
fn json_is_in_pixels_degrees_and_seconds() {
    let mut scene = Scene::duel(2);
    (scene.ship(A).body.vel, scene.ship(A).heading) = (Vec2::new(px(2), 0), -Angle::QUARTER);
    let view = serde_json::to_value(scene.view()).unwrap();

    assert_eq!(view["phase"], "duel");
    assert_eq!(view["arena"], json!([1600.0, 900.0]));
    assert_eq!(view["ships"][0]["pos"], json!([200.0, 450.0]));
    assert_eq!(view["ships"][0]["vel"], json!([120.0, 0.0]));
    assert_eq!(view["ships"][0]["heading"], -90.0);
    assert_eq!(serde_json::to_value(scene.events.last()).unwrap(), json!({"type": "duel_began"}));
}
