//! Health bars, bouts won, the turn and the clock.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{
    Millis, Seat,
    games::stance::{MOST_TURNS, Public, View},
    labels,
};

use super::{fight::Fight, fighters::SEATS, layout::StanceLayout};
use crate::{
    games::names,
    gfx::{Align, Paint, Text, Tint, around, palette},
    roster::Roster,
    stage::side_of,
    ui::{Layout, Ui},
    wording::clock,
};

const HURRY_UP: Millis = 15_000;

pub(super) fn draw(
    ui: &mut Ui,
    layout: &StanceLayout,
    fight: &Fight,
    roster: &Roster,
    ms_left: Option<Millis>,
) {
    let shown = &fight.shown;
    ui.canvas.vertical_gradient(
        Rect { h: layout.button.bottom() + 50.0, ..ui.screen },
        palette::NIGHT.faded(0.95),
        palette::NIGHT.faded(0.0),
    );
    for seat in SEATS {
        let (Public { body, wins, burn, mend, .. }, mut line) =
            (&shown.fighters[side_of(seat)], layout.bars[side_of(seat)]);
        let (bar, is_left, color) = (line.cut_top(18.0), seat == Seat(0), palette::seat(seat));
        let part = |health: f32| {
            let width = (bar.w - 4.0) * health / f32::from(shown.full_health.max(1));
            Rect::new(
                if is_left { bar.x + 2.0 } else { bar.right() - 2.0 - width },
                bar.y + 2.0,
                width,
                bar.h - 4.0,
            )
        };
        ui.canvas.panel(bar, 5.0, palette::NIGHT.faded(0.85));
        ui.canvas.fill_rect(part(fight.fighters[side_of(seat)].lagging_health), palette::CREAM);
        ui.canvas.vertical_gradient(part(body.health.into()), color, color.mixed(palette::NIGHT, 0.3));
        let [outer, inner] = if is_left { [Align::Left, Align::Right] } else { [Align::Right, Align::Left] };
        let mut label = bar;
        let label = if is_left { label.cut_left(26.0) } else { label.cut_right(26.0) };
        ui.canvas.panel(label, 5.0, palette::NIGHT);
        ui.canvas.text(&body.health.to_string(), label, Text::SMALL.color(palette::WHITE).centred());

        line = line.offset(vec2(0.0, -4.0));
        let mut inward = |width| if is_left { line.cut_right(width) } else { line.cut_left(width) };
        for bout in 0..shown.wins_needed {
            let centre = inward(8.0).center();
            if bout < *wins {
                ui.canvas.disc(centre, 5.5, Paint::neon(palette::GOLD, 6.0));
            } else {
                ui.canvas.ring(centre, 4.8, 1.4, palette::CREAM.faded(0.7));
            }
        }
        for (turns, word, color) in [(burn, "burn", palette::ORANGE), (mend, "mend", palette::GREEN)] {
            if *turns > 0 {
                ui.canvas.text(
                    &format!("{word} {turns}"),
                    inward(42.0),
                    Text::TINY.color(color).align(inner),
                );
            }
        }
        let style = Text::SMALL.color(palette::WHITE).align(outer);
        let mut name = roster.name(seat);
        if roster.solo() == Some(seat) {
            name.text = labels::YOU.into();
        }
        ui.canvas.text(&names::fitted(&ui.canvas, &name, line.w, style), line, style);
    }
    let time = ms_left.map_or(String::new(), |left| format!(" · {}", clock(left.div_ceil(1000) as u32)));
    let color =
        if ms_left.is_some_and(|left| left < HURRY_UP) { palette::GOLD } else { palette::CREAM.faded(0.85) };
    let under = around(vec2(layout.button.center().x, layout.button.bottom() + 10.0), 220.0, 0.0);
    let (text, style) = (stage(shown) + &time, Text::TINY.color(color).centred());
    ui.canvas.panel(
        around(under.center(), ui.canvas.text_width(&text, style) + 14.0, 16.0),
        8.0,
        palette::NIGHT.faded(0.6),
    );
    ui.canvas.text(&text, under, style);
}

fn stage(view: &View) -> String {
    match view.turn {
        0 => format!("Bout {}", view.bout),
        turn => format!("Bout {}, turn {turn} of {MOST_TURNS}", view.bout),
    }
}

pub(super) fn describe(view: &View, roster: &Roster) -> String {
    let health =
        SEATS.map(|seat| format!("{} {}", roster.name(seat), view.fighters[side_of(seat)].body.health));
    format!("{}. Health: {}.", stage(view), health.join(", "))
}
