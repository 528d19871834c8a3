//! Draws the track at dusk. The camera is as near as it can be while both fighters show.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::stance::{Card, Deed, Event, Outcome, Stance, TRACK};

use super::{
    fight::{CELL, Fight, FightStep, LIFT, deeds_by_side, facing},
    fighters::{FIGHTERS, SEATS},
    poses::is_thrown,
};
use crate::{
    art::{Placement, dojo},
    fx::{detail_scale, draw_hills, ease_out, noise, span},
    gfx::{Canvas, Lettering, Paint, Tint, around, palette},
    stage::side_of,
    ui::{Layout, Ui},
};

const SKY: [Color; 3] = [Color::from_hex(0x211a52), Color::from_hex(0x9c4583), Color::from_hex(0xf59a62)];
const HILLS: Color = Color::from_hex(0x6a3873);
const BOARDS: [Color; 2] = [Color::from_hex(0x8a5340), Color::from_hex(0x4a2a33)];

/// Maps the art's units, in which the middle of the track is at 0, to the screen.
#[derive(Clone, Copy)]
struct TrackCamera {
    origin: Vec2,
    scale: f32,
}

impl TrackCamera {
    fn show(self, at: Vec2) -> Vec2 {
        self.origin + at * self.scale
    }
}

pub(super) fn draw(ui: &mut Ui, rect: Rect, fight: &Fight, current: Option<(FightStep, f32)>) {
    let [left, right] = fight.fighters.each_ref().map(|fighter| fighter.at.x);
    let scale = (rect.h / (270.0 + LIFT)).min(rect.w / (right - left + 420.0)).min(0.8);
    let slack = (f32::from(TRACK) * CELL * scale - rect.w).max(0.0) / 2.0 + 40.0 * scale;
    let pan = ((left + right) / 2.0 * scale).clamp(-slack, slack);
    let camera = TrackCamera {
        origin: vec2(rect.center().x - pan, rect.bottom()) + fight.shake.offset(fight.time),
        scale,
    };
    let canvas = &mut ui.canvas;
    draw_scenery(canvas, ui.screen, camera, fight.time);

    for (seat, fighter) in SEATS.into_iter().zip(&fight.fighters) {
        let shadow = |side: f32| camera.show(vec2(fighter.at.x + side * 70.0, 0.0));
        canvas.line(shadow(-1.0), shadow(1.0), 22.0 * scale, palette::NIGHT.faded(0.3));
        let placement = Placement::new(camera.show(fighter.at), scale).stretched(facing(seat), 1.0);
        FIGHTERS[side_of(seat)].draw_in(canvas, placement, &fighter.animator.pose());
    }
    match current {
        Some((FightStep::WindUp { deeds, .. }, progress)) => {
            draw_throws(canvas, camera, fight, deeds, progress);
        }
        Some((FightStep::Show(Event::Acted { deeds, bodies, .. }), progress)) => {
            for (side, _) in deeds_by_side(deeds).filter(|(_, deed)| matches!(deed.outcome, Outcome::Hit(_)))
            {
                let height = if bodies[1 - side].stance == Stance::Crouching { -90.0 } else { -150.0 };
                let at = camera.show(fight.fighters[1 - side].at + vec2(-45.0 * facing(SEATS[side]), height));
                let star =
                    Placement::new(at, scale * (0.5 + 0.7 * ease_out(progress * 5.0))).turned(progress);
                dojo::POW.draw(canvas, star.faded(span(progress, 0.35, 0.15)));
            }
        }
        Some((FightStep::Show(Event::BoutBegan { bout, .. }), progress)) => {
            announce(canvas, rect, &format!("Bout {bout}"), progress);
        }
        Some((FightStep::Show(Event::BoutEnded { .. }), progress)) => {
            let is_knockout = fight.shown.fighters.iter().any(|public| public.body.health == 0);
            announce(canvas, rect, if is_knockout { "K.O." } else { "Time" }, progress);
        }
        _ => {}
    }
    fight.popups.draw(canvas, rect, |at| camera.show(at));
}

fn announce(canvas: &mut Canvas, mut rect: Rect, text: &str, progress: f32) {
    // The plate stays under the line that names the turn, and shrinks to keep off the fighters.
    rect.cut_top(14.0);
    let size = (rect.h / 200.0).clamp(0.45, 1.0);
    let (height, opacity) = (size * (44.0 - 12.0 * ease_out(progress * 5.0)), span(progress, 1.0, 0.85));
    let style = Lettering::new(height, palette::GOLD.faded(opacity));
    let plate = around(rect.cut_top(66.0 * size).center(), style.width(text) + 36.0, height + 22.0 * size);
    canvas.panel(plate, 12.0, palette::NIGHT.faded(0.8 * opacity));
    canvas.letter(text, plate, style.glowing());
}

fn draw_throws(
    canvas: &mut Canvas,
    camera: TrackCamera,
    fight: &Fight,
    deeds: [Option<Deed>; 2],
    progress: f32,
) {
    for (side, Deed { card, .. }) in deeds_by_side(deeds)
        .filter(|(_, deed)| is_thrown(deed.card) && !matches!(deed.outcome, Outcome::Skipped(_)))
    {
        let (user, ahead) = (fight.fighters[side].at, facing(SEATS[side]));
        let (height, color, radius) = match card {
            Card::Quake => (-10.0, palette::ORANGE, 26.0),
            Card::Lasso => (-100.0, palette::CREAM, 12.0),
            Card::Sand => (-90.0, palette::GOLD, 12.0),
            Card::SpiritWave => (-130.0, palette::CYAN, 36.0),
            _ => (-135.0, palette::ORANGE, 28.0),
        };
        let range = (fight.fighters[1 - side].at.x - user.x).abs().min(f32::from(card.face().reach) * CELL);
        let place = |share: f32| camera.show(user + vec2(ahead * (140.0 + (range - 160.0) * share), height));
        let flown = span(progress, 0.3, 1.0);
        if flown > 0.0 {
            let tail = if card == Card::Lasso { 0.0 } else { (flown - 0.35).max(0.0) };
            canvas.line(
                place(tail),
                place(flown),
                radius * camera.scale * 0.7,
                Paint::neon(color.faded(0.6), 8.0),
            );
            canvas.disc(place(flown), radius * camera.scale, Paint::neon(color, 22.0));
            canvas.disc(place(flown), radius * camera.scale * 0.6, palette::CREAM);
        }
    }
}

pub(super) fn draw_landscape(canvas: &mut Canvas, rect: Rect, time: f32) {
    let scale = (rect.h / 620.0).min(rect.w / 760.0);
    let origin = vec2(rect.center().x + 60.0 * scale * (time * 0.2).sin(), rect.y + rect.h * 0.84);
    draw_scenery(canvas, rect, TrackCamera { origin, scale }, time);
}

fn draw_scenery(canvas: &mut Canvas, screen: Rect, camera: TrackCamera, time: f32) {
    let (scale, horizon) = (camera.scale, camera.origin.y - 36.0 * camera.scale);
    // Scenery that is further away moves less with the camera.
    let far = |x: f32, nearness: f32| {
        vec2(screen.center().x + (camera.origin.x - screen.center().x) * nearness + x * scale, horizon)
    };
    let (sky, detail) = (Rect { h: horizon - screen.y, ..screen }, detail_scale(screen));
    canvas.vertical_gradient(Rect { h: sky.h * 0.6, ..sky }, SKY[0], SKY[1]);
    canvas.vertical_gradient(Rect { y: sky.y + sky.h * 0.6, h: sky.h * 0.4, ..sky }, SKY[1], SKY[2]);
    canvas.vertical_gradient(
        Rect { y: horizon, h: screen.bottom() - horizon, ..screen },
        BOARDS[0],
        BOARDS[1],
    );
    canvas.disc(
        far(0.0, 0.1) - Vec2::Y * 170.0 * scale,
        110.0 * scale,
        Paint::neon(Color::from_hex(0xffd9a0), 50.0 * detail),
    );
    draw_hills(canvas, Rect { y: horizon - 150.0 * scale, ..screen }, horizon, -far(0.0, 0.2).x, HILLS);
    for side in [-1.0, 1.0] {
        dojo::PAGODA.draw(canvas, Placement::new(far(side * 430.0, 0.3), scale * (0.75 + 0.1 * side)));
        dojo::CHERRY.draw(canvas, Placement::new(far(side * 860.0, 0.7), scale * 0.8).stretched(side, 1.0));
    }
    dojo::GATE
        .draw(canvas, Placement::new(far(0.0, 0.6), scale * 0.85).tinted(palette::WHITE.mixed(HILLS, 0.45)));
    let half = f32::from(TRACK) / 2.0;
    for cell in 0..TRACK {
        let end = |side: f32| camera.show(vec2((f32::from(cell) + 0.5 - half + side * 0.36) * CELL, 0.0));
        canvas.line(end(-1.0), end(1.0), 34.0 * scale, palette::CREAM.faded(0.22));
    }
    for side in [-1.0, 1.0] {
        dojo::LANTERN
            .draw(canvas, Placement::new(camera.show(vec2(side * (half * CELL + 50.0), 0.0)), scale * 1.2));
    }
    for petal in 0..14 {
        let drift = (vec2(noise(petal, 0), noise(petal, 1))
            + time * vec2(0.035, 0.06 + 0.05 * noise(petal, 2)))
        .fract();
        dojo::PETAL.draw(
            canvas,
            Placement::new(sky.point() + drift * sky.size(), 0.45 * detail).turned(time * 2.0 + petal as f32),
        );
    }
}
