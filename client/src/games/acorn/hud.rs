//! Each squirrel's score bar, with ten places for acorns.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{Millis, games::acorn::GOAL, labels};

use super::{
    lawn,
    scene::AcornScene,
    squirrels::{FUR, SEATS, draw_seat_icon},
};
use crate::{
    art::{Placement, woods},
    games::names,
    gfx::{Align, Text, Tint, palette},
    roster::Roster,
    stage::side_of,
    ui::{Layout, Ui},
    wording::clock,
};

/// The turn's clock is hidden until this little time is left.
const WARNING: Millis = 20_000;

pub(super) fn draw(ui: &mut Ui, scene: &AcornScene, roster: &Roster, ms_left: Option<Millis>) {
    let shown = &scene.state.shown;
    for seat in SEATS {
        let (rect, fur, is_moving) =
            (scene.layout.score_bars[side_of(seat)], FUR[side_of(seat)], shown.mover == Some(seat));
        let canvas = &mut ui.canvas;
        canvas.panel(rect, 14.0, if is_moving { palette::WHITE.mixed(fur, 0.2) } else { palette::CREAM });
        canvas.border(
            rect,
            14.0,
            if is_moving { 5.0 } else { 2.0 },
            if is_moving { fur } else { palette::PLUM },
        );
        draw_seat_icon(canvas, seat, rect.point() + vec2(0.56, 0.5) * rect.h, rect.h * 0.3);

        let saved = shown.saved[side_of(seat)].saturating_sub(lawn::still_flying(scene, seat));
        for nth in 0..GOAL {
            let (centre, height) = scene.layout.in_score_bar(seat, nth);
            let acorn = Placement::new(centre, height / 110.0);
            if nth < saved {
                woods::ACORN.draw(canvas, acorn);
            } else if is_moving && nth < saved + shown.at_risk {
                // Faint acorns show where this turn's acorns would go if they were kept.
                woods::ACORN.draw(canvas, acorn.faded(0.42 + 0.14 * (scene.state.time * 5.0).sin()));
            } else {
                canvas.disc(centre, height * 0.3, palette::PLUM.faded(0.16));
            }
        }

        let mut line = Rect { x: rect.x + rect.h + 8.0, w: rect.w - rect.h - 20.0, h: rect.h * 0.4, ..rect }
            .offset(vec2(0.0, 2.0));
        let style = Text::SMALL.color(palette::PLUM);
        let note = match ms_left.filter(|&left| is_moving && left < WARNING) {
            Some(left) => clock(left.div_ceil(1000) as u32),
            None => if roster.solo() == Some(seat) { labels::YOU } else { "" }.into(),
        };
        canvas.text(&note, line.cut_right(34.0), style.align(Align::Right));
        canvas.text(&names::fitted(canvas, &roster.name(seat), line.w, style), line, style);
    }
}
