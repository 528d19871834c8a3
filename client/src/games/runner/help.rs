//! The runners' posters, and their rules on one screen.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::game::GameInfo;

use super::{RunnerVariant, milestones, sprites::INK};
use crate::{
    art::{Placement, cold_store, duck, market, marsh, squid},
    gfx::Canvas,
    input::{Action, Device},
    stage::HelpCard,
    ui::Ui,
};

pub(super) fn hint(variant: RunnerVariant, ui: &Ui) -> String {
    let button = match ui.input.device {
        Device::Touch => "anywhere".into(),
        device => ui.main_binding(device.controller(), Action::Fire),
    };
    variant.pick(format!("Hold {button} to rise"), format!("Tap {button} to flap"))
}

pub(super) fn draw_poster(variant: RunnerVariant, canvas: &mut Canvas, rect: Rect, time: f32) {
    let scale = (rect.w / 290.0).min(rect.h / 170.0);
    // The props stand where the landscape has its floor.
    let floor = vec2(rect.center().x, rect.y + rect.h * 0.9);
    let at = |x, y| floor + vec2(x, y) * scale;
    let place = |x, y| Placement::new(at(x, y), scale);
    if variant == RunnerVariant::Squid {
        market::CRATE.draw(canvas, place(20.0, -80.0));
        market::CRAB.draw(canvas, place(70.0, -80.0));
        market::FISH.draw(canvas, place(-55.0, 0.0));
        jet(canvas, at(-55.0, -58.0), scale, time);
    } else {
        marsh::POST.draw(canvas, place(30.0, -70.0).stretched(1.0, 0.6));
        marsh::CAP.draw(canvas, place(80.0, -80.0));
        marsh::REEDS.draw(canvas, place(-95.0, 2.0).stretched(0.6, 0.6));
        flap(canvas, at(-35.0, -95.0), scale * 1.3, time);
    }
}

pub(super) fn help_cards(variant: RunnerVariant, ui: &Ui, rules: &GameInfo) -> [HelpCard; 4] {
    let [controls, aim, danger, race] = first_revision_cards(variant, ui);
    match variant {
        _ if rules.revision == 1 => [controls, aim, danger, race],
        RunnerVariant::Squid => [
            controls,
            ("Ink it", "Jet over crates, bins, ice blocks, barrels and seafood to break them for points. Striped freezers do not break.".into(), |canvas, centre, time| {
                market::CRATE.draw(canvas, Placement::new(centre + vec2(-38.0, 12.0), 0.36));
                cold_store::FREEZER.draw(canvas, Placement::new(centre + vec2(2.0, 12.0), 0.36));
                jet(canvas, centre + vec2(-20.0, -6.0), 0.4, time);
            }),
            danger,
            ("Pick up", "Pearls score, a pot refills your ink, a heart heals, and a bubble lets you smash through for a moment.".into(), |canvas, centre, _| {
                let figures = [(&market::PEARL, 0.8), (&market::INK_POT, 0.75), (&market::HEART, 0.8), (&market::BUBBLE, 0.34)];
                for ((figure, scale), [x, y]) in figures.into_iter().zip([[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]) {
                    figure.draw(canvas, Placement::new(centre + vec2(x, y) * 19.0, scale));
                }
            }),
        ],
        RunnerVariant::Duck => [
            controls,
            ("Win medals", "Each gap is a point. Medals at 10, 20, 35 and 50 bring the tide, the wind, dusk and a storm.".into(), |canvas, centre, time| {
                let medals = milestones::medals_for(u32::MAX);
                let placement = Placement::new(centre + Vec2::Y * 10.0, 0.85);
                marsh::MEDAL.draw(canvas, placement.tinted(medals[time as usize % medals.len()].1));
            }),
            danger,
            race,
        ],
    }
}

fn first_revision_cards(variant: RunnerVariant, ui: &Ui) -> [HelpCard; 4] {
    let hint = hint(variant, ui);
    let race = "Friends run the same course. Open any replay to race its ghost.";
    match variant {
        RunnerVariant::Squid => [
            (
                "Jet",
                format!("{hint}. The ink runs out, and comes back fastest on foot."),
                |canvas, centre, time| {
                    jet(canvas, centre + Vec2::Y * 10.0, 0.55, time);
                },
            ),
            (
                "Break the wares",
                "Ink breaks the fish, crabs and jars below you, for 25 points each.".into(),
                |canvas, centre, _| {
                    market::CRAB.draw(canvas, Placement::new(centre + vec2(-18.0, 0.0), 0.8));
                    market::FISH.draw(canvas, Placement::new(centre + vec2(14.0, 34.0), 0.8));
                },
            ),
            (
                "Three hearts",
                "Walk on crates and bins. Running into one, or into what hangs above, costs a heart.".into(),
                |canvas, centre, _| {
                    market::LAMP.draw(canvas, Placement::new(centre + vec2(-14.0, -22.0), 0.5));
                    market::CRATE.draw(canvas, Placement::new(centre + vec2(-10.0, 0.0), 0.48));
                },
            ),
            ("Race", race.into(), |canvas, centre, time| racing(RunnerVariant::Squid, canvas, centre, time)),
        ],
        RunnerVariant::Duck => [
            ("Flap", format!("{hint}. Each flap is as strong as the last."), |canvas, centre, time| {
                flap(canvas, centre, 0.8, time);
            }),
            (
                "Mind the gap",
                "Each gap is a point. They get narrower, and come faster.".into(),
                |canvas, centre, _| {
                    for way in [-1.0, 1.0] {
                        marsh::CAP.draw(
                            canvas,
                            Placement::new(centre + Vec2::Y * 18.0 * way, 0.55).stretched(1.0, way),
                        );
                    }
                },
            ),
            (
                "One life",
                "A post or the water ends the run. One press starts another.".into(),
                |canvas, centre, _| {
                    duck::DUCK.draw_in(
                        canvas,
                        Placement::new(centre, 0.8).turned(0.7),
                        &duck::OUT.still(usize::MAX),
                    );
                },
            ),
            ("Race", race.into(), |canvas, centre, time| racing(RunnerVariant::Duck, canvas, centre, time)),
        ],
    }
}

fn jet(canvas: &mut Canvas, feet: Vec2, scale: f32, time: f32) {
    for drop in 0..3 {
        let fallen = (time * 2.0 + drop as f32 / 3.0).fract();
        canvas.disc(feet + Vec2::Y * 42.0 * fallen * scale, (9.0 - 4.0 * fallen) * scale, INK);
    }
    let placement = Placement::new(feet + Vec2::Y * 4.0 * (time * 3.0).sin() * scale, scale);
    squid::SQUID.draw_in(canvas, placement, &squid::HOVER.at(time));
}

fn flap(canvas: &mut Canvas, centre: Vec2, scale: f32, time: f32) {
    let phase = (time * 1.3).fract();
    let placement = Placement::new(centre + Vec2::Y * (10.0 - 80.0 * phase * (1.0 - phase)) * scale, scale);
    duck::DUCK.draw_in(canvas, placement.turned(0.6 * phase - 0.3), &duck::FLAP.at(phase / 1.3));
}

fn racing(variant: RunnerVariant, canvas: &mut Canvas, centre: Vec2, time: f32) {
    for (way, opacity) in [(-1.0, 0.4), (1.0, 1.0)] {
        let at = centre + vec2(14.0, 8.0 + 5.0 * (time * 3.0).sin()) * way - variant.centre_offset() * 0.55;
        variant.figure().draw(canvas, Placement::new(at, 0.55).faded(opacity));
    }
}
