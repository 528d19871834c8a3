//! Shows how teams of bots fare, and how fast their matches run. Run it with `--release`.

use seedcade_shared::{
    Refusal,
    game::{BotLevel, Game},
    headless::{Headless, play_many},
};
use swarm_rules::{Outcome, Swarm, arcade};

const MATCHES: u64 = 40;

fn main() -> Result<(), Refusal> {
    let arcade = arcade();
    for seats in [1, 4] {
        for level in [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard] {
            let setup = |number| Swarm::INFO.setup(Swarm::INFO.seed_from(number), seats);
            let team = vec![Some(level); seats.into()];
            let mut survived = 0;
            let report = play_many(MATCHES, |number| {
                let mut game = Headless::new(&arcade, setup(number), &team)?;
                while game.step() {}
                survived += u64::from(game.view::<Swarm>(None).outcome == Some(Outcome::Survived));
                Ok(game)
            })?;
            println!(
                "{seats} × {}, which survived {survived} of {MATCHES}: {report}
",
                level.name()
            );
        }
    }
    Ok(())
}
