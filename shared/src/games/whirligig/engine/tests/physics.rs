//! Tests of gravity, of the ground and of falling.

#![expect(clippy::float_arithmetic, reason = "the expected values are worked out apart from the rules")]

use super::*;

/// A planet, a shot that circles it in so many seconds, and the radius of that orbit.
fn orbit(planet_px: i32, seconds: f64) -> (Sky, Shot, f64) {
    let (ticks, radius) = (seconds * 60.0, f64::from(px(planet_px)));
    // Kepler's third law gives the radius from the period of the lowest orbit.
    let distance =
        radius * (ticks / (TAU * (radius * f64::from(FINE) / SURFACE_PULL as f64).sqrt())).powf(2.0 / 3.0);
    let vel = Vec2::new(0, (TAU * distance / ticks * f64::from(FINE)) as i32);
    let sky =
        Sky { planets: vec![Circle { pos: Vec2::ZERO, radius: Length(px(planet_px)) }], craters: vec![] };
    (sky, Shot { id: 0, pos: Vec2::new(distance as i32, 0), vel, shell: Shell::Normal }, distance)
}

#[test]
fn a_circular_orbit_of_four_seconds_or_more_keeps_its_radius_within_2_percent_for_three_turns() {
    for (planet, seconds) in [72, 120, 190]
        .into_iter()
        .flat_map(|planet| [4.0, 5.0, 8.0, 20.0, 60.0].map(|seconds| (planet, seconds)))
    {
        let (sky, mut shot, distance) = orbit(planet, seconds);
        for _ in 0..(3.0 * 60.0 * seconds) as u32 {
            assert!(shot.fly(&sky, &[]).is_none());
            assert!((f64::from(shot.pos.length()) / distance - 1.0).abs() < 0.02, "{planet} px, {seconds} s");
        }
        assert!(Angle::of(shot.pos).signed().abs() < Angle::degrees(20).signed(), "{planet} px, {seconds} s");
    }
}

/// Puts `shot` in flight among `craters`, and returns the tick of the first events and those events.
fn first_events_of(shot: Shot, craters: Vec<Circle>) -> (Option<u16>, Vec<Event>) {
    let mut game = planet(&[90], &[]);
    game.act(Seat(0), Move::Fire(aim(-90, 1000)), &mut Vec::new()).unwrap();
    while game.world.shots.is_empty() {
        game.tick(&mut Vec::new());
    }
    (game.world.shots, game.world.sky.craters) = (vec![shot], craters);
    let mut events = Vec::new();
    ((1..).find(|_| (game.tick(&mut events), !events.is_empty()).1), events)
}

#[test]
fn a_shot_that_orbits_for_too_long_expires() {
    let (ticks, events) = first_events_of(orbit(200, 5.0).1, vec![]);
    assert!(ticks == Some(LIFE_TICKS) && matches!(events[..], [Event::Expired { .. }]));
}

#[test]
fn a_shot_that_circles_for_too_long_inside_a_hollowed_planet_explodes() {
    // Inside a planet, every circular orbit takes as long as the lowest orbit outside it.
    let (_, low, _) = orbit(200, 4.0);
    let shot = Shot { pos: low.pos.scaled(1, 2), vel: low.vel.scaled(1, 2), ..low };
    let (ticks, events) = first_events_of(shot, vec![Circle { pos: Vec2::ZERO, radius: Length(px(180)) }]);
    assert!(ticks == Some(LIFE_TICKS) && matches!(events[..], [Event::Exploded { .. }]), "{events:?}");
}

#[test]
fn a_tank_falls_when_its_ground_goes_and_is_hurt_but_a_core_holds_it() {
    for (depth, height, damage) in [(60, 140, 12), (400, 20, 36)] {
        let mut game = planet(&[90], &[]);
        let hole = |down: i32| Circle { pos: Vec2::new(0, px(200 - down + 30)), radius: Length(px(30)) };
        game.world.sky.craters = (30..=depth).step_by(30).map(hole).collect();
        waste_turn(&mut game);
        let tank = &game.world.tanks[1];
        assert!((tank.pos.y - px(height + 8)).abs() < px(1) && tank.pos.x == 0, "{:?}", tank.pos);
        assert!((FULL_HEALTH - tank.health).abs_diff(damage) <= 1 && game.world.tanks[0].score > 0);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(192))]

    /// Two craters leave a wall a fraction of a pixel thick, and the shot is twice as fast as any that is fired.
    #[test]
    fn the_fastest_shot_never_passes_through_ground_however_thin(thickness in 8..2048, start in 0..px(40), aside in -px(3)..px(3)) {
        let crater = |side: i32| Circle { pos: Vec2::new(side * (px(60) + thickness / 2), px(100)), radius: Length(px(60)) };
        let sky = Sky { craters: vec![crater(-1), crater(1)], ..planet(&[90], &[]).world.sky };
        let mut shot = Shot { id: 0, pos: Vec2::new(start - px(100), px(100) + aside), vel: Vec2::new(px(18) * FINE, 0), shell: Shell::Normal };
        let collision = (0..9).find_map(|_| shot.fly(&sky, &[]));
        prop_assert!(matches!(collision, Some(Collision::Ground(_))) && (-px(2)..=0).contains(&shot.pos.x));
    }

    #[test]
    fn no_point_of_a_flight_is_in_ground_and_it_ends_on_some(seed in 0..50_u64, degrees in 0..360, holes in prop::collection::vec((0..360, 0..140), 0..30)) {
        let View { mut sky, tanks, .. } = Whirligig::new(&setup(seed, 2, &[])).world;
        for (nth, (degrees, out)) in holes.into_iter().enumerate() {
            sky.carve(Circle { pos: sky.planets[nth % 3].pos + Angle::degrees(degrees).vector(px(out)), radius: Length(px(36)) });
        }
        let depth = |at: Vec2| {
            let within = |circle: &Circle| circle.radius.0 - (circle.pos - at).length();
            let hollow = sky.craters.iter().map(within).max().unwrap_or(i32::MIN + 1);
            sky.planets.iter().map(|planet| within(planet).min(-hollow).max(within(&Circle { radius: CORE, ..*planet }))).max().unwrap()
        };
        let mut shot = Shot::fired(tanks[0].pos + tanks[0].up.vector(px(20)), aim(degrees, 1000));
        for _ in 0..LIFE_TICKS {
            let (from, collision) = (shot.pos, shot.fly(&sky, &[]));
            prop_assert!((0..=32).all(|share| depth(from + (shot.pos - from).scaled(share, 32)) < 64));
            if let Some(collision) = collision {
                prop_assert!(!matches!(collision, Collision::Ground(_)) || depth(shot.pos) > -64);
                break;
            }
        }
    }
}
