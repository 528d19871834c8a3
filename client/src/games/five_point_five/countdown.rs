//! The words of the countdown. The ships start on a circle, so the words go at the two ends of the arena.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{Seat, TICKS_PER_SECOND, games::five_point_five::View};

use super::{art, help, modes};
use crate::{
    fx::ease_out,
    gfx::{Canvas, Lettering, Text, Tint, Viewport, palette},
    input::Device,
    roster::Roster,
    stage::px,
    ui::{Layout, Ui},
};

/// The room that is kept round each ship's centre, for the ship and the label above it.
const CLEARANCE: f32 = 44.0;
const PADDING: f32 = 7.0;
const SPACING: f32 = 5.0;

enum Line {
    /// Capitals, and their height.
    Capitals(String, Lettering, f32),
    Sentence(String, Text),
}

impl Line {
    fn size(&self, canvas: &Canvas, width: f32) -> Vec2 {
        match self {
            Self::Capitals(text, style, height) => Vec2::new(style.width(text).min(width), height + 4.0),
            Self::Sentence(text, style) => Vec2::new(
                (canvas.text_width(text, *style) + 1.0).min(width),
                canvas.paragraph_height(text, width, *style),
            ),
        }
    }
}

/// Lines of text on one dark panel.
struct Panel {
    rect: Rect,
    lines: Vec<(Line, Rect)>,
}

impl Panel {
    /// Stacks lines at the top of `area`, and makes the panel just large enough for them.
    fn new(canvas: &Canvas, area: Rect, lines: Vec<Line>) -> Self {
        let inside = area.middle(300.0, f32::MAX).inset(PADDING, PADDING);
        let sizes: Vec<_> = lines.iter().map(|line| line.size(canvas, inside.w)).collect();
        let width = sizes.iter().map(|size| size.x).fold(0.0, f32::max);
        let (column, mut y) = (inside.middle(width, f32::MAX), inside.y);
        let place = |(line, size): (Line, Vec2)| {
            y += size.y + SPACING;
            (line, Rect { y: y - size.y - SPACING, h: size.y, ..column })
        };
        let lines = lines.into_iter().zip(sizes).map(place).collect();
        Self { rect: Rect { h: y - SPACING - inside.y, ..column }.inset(-PADDING, -PADDING), lines }
    }
}

pub(super) fn draw(ui: &mut Ui, view: &View, roster: &Roster, window: Rect) {
    for Panel { rect, lines } in panels(ui, view, roster, window) {
        ui.canvas.panel(rect, 12.0, palette::NIGHT.faded(0.72));
        for (line, rect) in lines {
            match line {
                Line::Capitals(text, style, _) => ui.canvas.letter(&text, rect, style),
                Line::Sentence(text, style) => ui.canvas.paragraph(&text, rect, style),
            }
        }
    }
}

fn panels(ui: &Ui, view: &View, roster: &Roster, window: Rect) -> Vec<Panel> {
    let [start, end] = free_ends(view, window);
    let mut panels = vec![Panel::new(&ui.canvas, start, title(view, start))];
    let style = Text::SMALL.color(palette::WHITE).centred();
    if let Some(own) = roster.solo() {
        let mut lines = vec![Line::Sentence(modes::goal(view, own), style)];
        let has_dash = view.ships.iter().any(|ship| ship.dash.is_some());
        // The touch controls carry their own labels, and take up the bottom of the screen.
        if ui.input.device != Device::Touch {
            let hints = help::controls_hints(ui, has_dash);
            lines.extend(hints.map(|hint| Line::Sentence(hint, style.color(palette::MUTED))));
        }
        panels.push(Panel::new(&ui.canvas, end, lines));
    } else if view.goal.is_some() {
        panels.push(Panel::new(&ui.canvas, end, vec![Line::Sentence(modes::goal(view, Seat(0)), style)]));
    }
    panels
}

/// The parts of `window` before and after the ships' circle, along its longer side.
fn free_ends(view: &View, window: Rect) -> [Rect; 2] {
    let viewport = Viewport::fit(px(view.arena), window);
    let distances = view.ships.iter().map(|ship| viewport.to_screen(px(ship.pos)).distance(window.center()));
    let (reach, area) = (distances.fold(0.0, f32::max) + CLEARANCE, window.inset(5.0, 5.0));
    if window.h > window.w {
        let h = area.h / 2.0 - reach;
        // Labels are above their ships, so the lower end can begin sooner.
        [Rect { h, ..area }, Rect { y: area.bottom() - h - CLEARANCE / 4.0, h, ..area }]
    } else {
        let (w, area) = (area.w / 2.0 - reach, area.inset(0.0, area.h * 0.08));
        [Rect { w, ..area }, Rect { x: area.right() - w, w, ..area }]
    }
}

fn title(view: &View, area: Rect) -> Vec<Line> {
    let seconds = view.ticks_left as f32 / TICKS_PER_SECOND as f32;
    // The opacity is never quite 0, so that a replay that is paused on a whole second shows its number.
    let landing = ease_out((seconds.ceil() - seconds) * 4.0 + 0.15);
    let height = ((area.h - 94.0) * 0.8).clamp(20.0, 46.0);
    let number = Lettering::new(height * (1.2 - 0.2 * landing), palette::WHITE.faded(landing)).glowing();
    let mut lines = vec![
        Line::Capitals(format!("Round {}", view.round), Lettering::new(11.0, palette::CYAN), 11.0),
        Line::Capitals(seconds.ceil().max(1.0).to_string(), number, height * 1.25),
    ];
    if let Some((name, effect)) = view.arena_kind.map(modes::arena_words) {
        let color = art::arena_color(view.arena_kind).mixed(palette::WHITE, 0.3);
        lines.push(Line::Capitals(name.into(), Lettering::new(15.0, color).glowing(), 15.0));
        lines.push(Line::Sentence(effect.into(), Text::SMALL.color(palette::WHITE).centred()));
    }
    lines
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::vec2;
    use seedcade_shared::{
        Seed,
        game::BotLevel,
        games::{find_revision, five_point_five::ID},
        replay::Exhibition,
    };

    use super::{super::hud::ArenaHud, *};
    use crate::{input::Input, platform::MotionPreference, settings::UserSettings, ui::WindowState};

    #[test]
    fn on_a_phone_the_words_stay_in_the_arena_and_cover_no_ship_or_its_label() {
        let mut ui = Ui::new(Input::default(), UserSettings::defaults(MotionPreference::Full));
        for seed in 0..240 {
            let (revision, bots) =
                (if seed % 5 == 0 { 1 } else { 2 }, vec![BotLevel::Easy; 2 + seed as usize % 4]);
            let mut setup = find_revision(ID, revision).unwrap().setup(Seed::Open(seed), 2);
            setup.settings.entry("mode".into()).and_modify(|mode| *mode = seed as i32 % 3);
            let view: View = Exhibition::new(setup, &bots).unwrap().view().unwrap();
            let mut roster = Roster::of_bots(&bots);
            roster.own = vec![Seat(0)];
            for size in [vec2(360.0, 640.0), vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(667.0, 375.0)] {
                ui.begin(WindowState { size, pixel_ratio: 1.0, ..WindowState::default() });
                ui.input.device = [Device::Touch, Device::Keys, Device::Pad(0)][seed as usize / 4 % 3];
                let viewport = ArenaHud::arrange(ui.safe, px(view.arena), bots.len()).viewport;
                for Panel { rect, .. } in panels(&ui, &view, &roster, viewport.rect) {
                    assert_eq!(viewport.rect.combine_with(rect).size().round(), viewport.rect.size().round());
                    for ship in &view.ships {
                        let Vec2 { x, y } = viewport.to_screen(px(ship.pos));
                        let with_label = Rect::new(x - 36.0, y - 42.0, 72.0, 60.0);
                        assert!(
                            !rect.overlaps(&with_label),
                            "seed {seed} at {size}: {rect:?} covers {x}, {y}"
                        );
                    }
                }
            }
        }
    }
}
