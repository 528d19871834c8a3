//! The bar under a replay, and the keys that do the same.

use macroquad::prelude::{KeyCode, Rect};
use seedcade_shared::{TICKS_PER_SECOND, Tick};

use crate::{
    gfx::{Align, Text, palette},
    input::{Device, Input},
    platform::Platform,
    replay::Reel,
    ui::{Button, CopyButton, Icon, Layout, TARGET, Ui},
    words::clock,
};

const JUMP_TICKS: i32 = 5 * TICKS_PER_SECOND as i32;
const MARGIN: f32 = 5.0;
const TIME_WIDTH: f32 = 34.0;
const SPEED_WIDTH: f32 = 44.0;

#[derive(Default)]
pub(super) struct Transport {
    is_scrubbing: bool,
    copy: CopyButton,
}

impl Transport {
    /// One row on a wide screen, and two on a tall one.
    pub(super) fn height(ui: &Ui) -> f32 {
        MARGIN + if ui.is_tall() { 2.0 * TARGET + 8.0 } else { TARGET }
    }

    pub(super) fn is_scrubbing(&self) -> bool {
        self.is_scrubbing
    }

    /// `link` leads to this replay, if the server has it.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        platform: &Platform,
        rect: Rect,
        reel: &mut Reel,
        link: Option<&str>,
    ) {
        let mut row = Rect { h: rect.h - MARGIN, ..rect }.inset(MARGIN, 0.0).middle(1100.0, f32::MAX);
        let upper_row = ui.is_tall().then(|| row.cut_top(TARGET));
        let [back, play, forward] = [(); 3].map(|()| row.cut_left(TARGET));
        let [faster, speed, slower] = [TARGET, SPEED_WIDTH, TARGET].map(|width| row.cut_right(width));
        let mut timeline = upper_row.unwrap_or(row);

        if ui.button(back, Button::icon(Icon::Rewind, "Back 5 seconds")) {
            reel.jump(-JUMP_TICKS);
        }
        let toggle = match (reel.has_ended(), reel.is_paused()) {
            (true, _) => Button::icon(Icon::Again, "Play again"),
            (false, true) => Button::icon(Icon::Play, "Play"),
            (false, false) => Button::icon(Icon::Pause, "Pause"),
        };
        // A gamepad has no Tab to bring the focus with.
        let toggle = if let Device::Pad(_) = ui.input.device { toggle.fallback() } else { toggle };
        if ui.button(play, toggle.marked(true)) {
            reel.toggle();
        }
        if ui.button(forward, Button::icon(Icon::Forward, "Forward 5 seconds")) {
            reel.jump(JUMP_TICKS);
        }
        if let Some(link) = link {
            self.copy.frame(ui, platform, timeline.cut_right(96.0), "Copy link", link);
        }
        for (rect, icon, spoken, steps) in
            [(slower, Icon::Minus, "Slower", -1), (faster, Icon::Plus, "Faster", 1)]
        {
            if ui.button(rect, Button::icon(icon, spoken).enabled(reel.can_shift(steps))) {
                reel.shift(steps);
            }
        }
        ui.canvas.text(&format!("{}×", reel.speed()), speed.inset(-4.0, 0.0), Text::BODY.centred());
        self.scrub(ui, timeline, reel);
        ui.take_arrows();
        obey_keys(&ui.input, reel);
    }

    fn scrub(&mut self, ui: &mut Ui, mut rect: Rect, reel: &mut Reel) {
        let (now, length) = (rect.cut_left(TIME_WIDTH), rect.cut_right(TIME_WIDTH));
        let ticks = reel.length().0.max(1) as f32;
        let held = ui.slider(rect.inset(-6.0, 0.0), reel.tick().0 as f32 / ticks);
        self.is_scrubbing = held.is_some();
        if let Some(share) = held {
            reel.seek(Tick((share * ticks).round() as u32));
        }
        let style = Text::SMALL.color(palette::WHITE).align(Align::Right);
        ui.canvas.text(&clock(reel.tick().0 / TICKS_PER_SECOND), now, style);
        ui.canvas.text(&clock(reel.length().0 / TICKS_PER_SECOND), length, Text::SMALL);
    }
}

fn obey_keys(input: &Input, reel: &mut Reel) {
    let net = |less, more| input.strokes(more) as i32 - input.strokes(less) as i32;
    if input.was_pressed(KeyCode::Space) {
        reel.toggle();
    }
    if input.was_pressed(KeyCode::Home) {
        reel.seek(Tick(0));
    }
    if input.was_pressed(KeyCode::End) {
        reel.seek(reel.length());
    }
    reel.shift(net(KeyCode::Down, KeyCode::Up) as isize);
    match (net(KeyCode::Left, KeyCode::Right), net(KeyCode::Comma, KeyCode::Period)) {
        (0, 0) => {}
        (0, ticks) => reel.nudge(ticks),
        (jumps, _) => reel.jump(jumps * JUMP_TICKS),
    }
}

/// Such as "1:05.25", which tells any two ticks apart.
pub(super) fn exact_time(Tick(tick): Tick) -> String {
    format!("{}.{:02}", clock(tick / TICKS_PER_SECOND), tick % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}
