use seedcade_shared::{
    Seat, conformance,
    game::{BotLevel, Controls, Game},
    headless::{Headless, play_many},
    math::Vec2,
};
use swarm_rules::{Outcome, Swarm, arcade, controls};

fn start(seed: u64, players: &[Option<BotLevel>]) -> Headless {
    Headless::new(&arcade(), Swarm::INFO.setup(Swarm::INFO.seed_from(seed), 1), players).unwrap()
}

#[test]
fn it_conforms() -> Result<(), conformance::Fault> {
    conformance::check(&arcade())
}

#[test]
fn a_ship_that_does_nothing_is_overrun() {
    let mut game = start(1, &[None]);
    while game.step() {}
    assert_eq!(game.view::<Swarm>(None).outcome, Some(Outcome::Overrun));
}

#[test]
fn a_ship_flies_one_way_and_fires_another() {
    let mut game = start(1, &[None]);
    game.hold(Seat(0), controls(Vec2::new(-500, 20), Some(Vec2::new(0, 500)))).unwrap();
    game.step();
    let view = game.view::<Swarm>(None);
    let signs = |velocity: Vec2| (velocity.x.signum(), velocity.y.signum());
    assert_eq!([view.ships[0].velocity, view.bullets[0].velocity].map(signs), [(-1, 0), (0, 1)]);
    assert_eq!(controls(Vec2::ZERO, None), Controls::NONE);
}

#[test]
fn better_play_scores_more() {
    let score = |level| play_many(5, |seed| Ok(start(seed, &[Some(level)]))).unwrap().seats[0].total_score;
    assert!(score(BotLevel::Hard) > 2 * score(BotLevel::Easy));
}
