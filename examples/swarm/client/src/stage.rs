//! Connects the rules to the screen, the speakers and the players' hands.

use seedcade_client::kit::{Intent, Scene, Stage, Tint, Vec2, palette, to_pixels, vec2};
use seedcade_shared::{
    Seat,
    game::{Controls, Presence},
    math,
};
use swarm_rules::{Event, Outcome, SIDE, Swarm, WAVES, controls};

use crate::{art, sounds};

const CENTRE: Vec2 = Vec2::splat(SIDE as f32 / 2.0);
/// A wave's number is shown for this many ticks.
const BANNER_TICKS: f32 = 110.0;

#[derive(Default)]
pub struct SwarmStage;

impl Stage for SwarmStage {
    type Game = Swarm;
    const SIZE: Vec2 = Vec2::splat(SIDE as f32);
    const AIMS: bool = true;
    const HELP: &'static [(&'static str, &'static str)] = &[
        (
            "Survive",
            "A ring warns where an enemy is coming. One touch costs a life, and you all share the lives.",
        ),
        (
            "Take the gems",
            "Every ten gems raise the multiplier, and your guns grow with it. A crash halves it.",
        ),
        ("Choose targets", "If you do not aim, you fire at the nearest. Aim to reach the red turrets first."),
    ];

    fn controls(&mut self, view: &Swarm, seat: Seat, intent: &Intent) -> Controls {
        let ship = &view.ships[seat.index()];
        let exact = |direction: Vec2| math::Vec2::new((direction.x * 1e4) as i32, (direction.y * 1e4) as i32);
        let nearest = view.nearest_enemy(ship.at).map(|enemy| enemy.at - ship.at);
        let aim = intent.aim_from(to_pixels(ship.at)).map(exact).or(nearest);
        controls(exact(intent.movement), intent.fire.then(|| aim.unwrap_or(ship.aim.vector(10_000))))
    }

    fn position(view: &Swarm, seat: Seat) -> Option<Vec2> {
        Some(to_pixels(view.ships[seat.index()].at))
    }

    fn on_event(&mut self, event: &Event, _view: &Swarm, scene: &mut Scene<Swarm>) {
        match *event {
            Event::Fired { seat } if scene.is_own(seat) => scene.play(sounds::SHOT),
            Event::Fired { .. } => {}
            Event::Killed { kind, at, .. } if kind.armour() > 1 => {
                scene.sparks(to_pixels(at), 60, 520.0, art::color(kind));
                scene.shockwave(to_pixels(at), 110.0, art::color(kind));
                scene.shake(0.4);
                scene.play(sounds::BURST);
            }
            Event::Killed { kind, at, .. } => {
                scene.sparks(to_pixels(at), 18, 340.0, art::color(kind));
                scene.play(sounds::POP);
            }
            Event::Collected { at, .. } => {
                scene.sparks(to_pixels(at), 4, 160.0, palette::GREEN);
                scene.play(sounds::GEM);
            }
            Event::Upgraded { barrels } => {
                scene.popup(CENTRE - vec2(0.0, 220.0), format!("{barrels} barrels!"), palette::GREEN);
                scene.play(sounds::FANFARE);
            }
            Event::Crashed { seat, at } => {
                scene.sparks(to_pixels(at), 160, 800.0, palette::seat(seat));
                scene.shockwave(to_pixels(at), 220.0, palette::seat(seat));
                scene.shake(1.0);
                scene.play(sounds::CRASH);
            }
            Event::WaveCleared { bonus } => {
                scene.popup(CENTRE + vec2(0.0, 120.0), format!("Cleared +{bonus}"), palette::GOLD);
                scene.shockwave(CENTRE, 420.0, palette::GOLD);
                scene.play(sounds::FANFARE);
            }
        }
    }

    fn draw(&mut self, view: &Swarm, scene: &mut Scene<Swarm>) {
        art::floor(scene, if view.lives > 1 { palette::CYAN } else { palette::RED });
        draw_tallies(view, scene);
        view.gems.iter().for_each(|gem| art::gem(scene, gem));
        view.bullets.iter().for_each(|bullet| art::bullet(scene, bullet));
        view.enemies.iter().for_each(|enemy| art::enemy(scene, enemy));
        for (seat, ship) in (0..).map(Seat).zip(&view.ships).filter(|(_, it)| it.presence != Presence::Left) {
            art::ship(scene, seat, ship);
            scene.set_score(
                seat,
                if view.ships.len() > 1 { format!("Kills: {}", ship.kills) } else { view.score.to_string() },
            );
        }
        draw_banner(view, scene);
        scene.set_status(format!("Wave {} of {WAVES}. Lives: {}.", view.wave, view.lives));
    }
}

/// The lives, the score and the multiplier are on the floor, where the players' eyes are.
fn draw_tallies(view: &Swarm, scene: &mut Scene<Swarm>) {
    for life in 0..view.lives {
        scene.circle(vec2(30.0 + 20.0 * life as f32, 36.0), 7.0, palette::RED.faded(0.8));
    }
    scene.heading(&view.score.to_string(), vec2(CENTRE.x, 36.0), 26.0, palette::WHITE.faded(0.7));
    let place = vec2(SIDE as f32 - 64.0, 36.0);
    scene.heading(&format!("×{}", view.multiplier()), place, 26.0, palette::GREEN.faded(0.8));
}

fn draw_banner(view: &Swarm, scene: &mut Scene<Swarm>) {
    let (banner, color) = match view.outcome {
        None => (
            format!("Wave {}", view.wave),
            palette::CYAN.faded(3.0 - 3.0 * view.wave_tick as f32 / BANNER_TICKS),
        ),
        Some(Outcome::Survived) => {
            scene.set_ending(format!("You held all {WAVES} waves."));
            ("You held".into(), palette::GOLD)
        }
        Some(Outcome::Overrun) => {
            scene.set_ending(format!("Overrun in wave {}.", view.wave));
            ("Overrun".into(), palette::RED)
        }
        Some(Outcome::Deserted) => return,
    };
    if color.a > 0.0 {
        scene.heading(&banner, CENTRE - vec2(0.0, 120.0), 56.0, color);
    }
}
