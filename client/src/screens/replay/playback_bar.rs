//! The bar under a replay, and the keys that do the same.

use macroquad::prelude::{KeyCode, Rect};
use seedcade_shared::{TICKS_PER_SECOND, Tick};

use crate::{
    gfx::{Align, Text, palette},
    input::{Device, Input},
    stage::ReplayPlayer,
    ui::{Button, CopyButton, Icon, Layout, TARGET, Ui},
    wording::clock,
};

const JUMP_TICKS: i32 = 5 * TICKS_PER_SECOND as i32;
const MARGIN: f32 = 5.0;
const TIME_WIDTH: f32 = 34.0;
const SPEED_WIDTH: f32 = 44.0;

#[derive(Default)]
pub(super) struct PlaybackBar {
    is_scrubbing: bool,
    copy: CopyButton,
}

impl PlaybackBar {
    /// The bar has one row on a wide screen, and two on a tall one.
    pub(super) fn height(ui: &Ui) -> f32 {
        MARGIN + if ui.is_tall() { 2.0 * TARGET + 8.0 } else { TARGET }
    }

    pub(super) fn is_scrubbing(&self) -> bool {
        self.is_scrubbing
    }

    /// Draws the bar and acts on it. `link` leads to this replay, if the server has it.
    pub(super) fn frame(&mut self, ui: &mut Ui, rect: Rect, player: &mut ReplayPlayer, link: Option<&str>) {
        let mut row = Rect { h: rect.h - MARGIN, ..rect }.inset(MARGIN, 0.0).middle(1100.0, f32::MAX);
        let upper_row = ui.is_tall().then(|| row.cut_top(TARGET));
        let [back, play, forward] = [(); 3].map(|()| row.cut_left(TARGET));
        let [faster, speed, slower] = [TARGET, SPEED_WIDTH, TARGET].map(|width| row.cut_right(width));
        let mut timeline = upper_row.unwrap_or(row);

        if ui.button(back, Button::icon(Icon::Rewind, "Back 5 seconds")) {
            player.jump(-JUMP_TICKS);
        }
        let toggle = match (player.has_ended(), player.is_paused()) {
            (true, _) => Button::icon(Icon::Again, "Play again"),
            (false, true) => Button::icon(Icon::Play, "Play"),
            (false, false) => Button::icon(Icon::Pause, "Pause"),
        };
        // Keys can bring the focus with Tab. A gamepad cannot, so for a gamepad this button starts with it.
        let toggle = if let Device::Pad(_) = ui.input.device { toggle.fallback() } else { toggle };
        if ui.button(play, toggle.marked(true)) {
            player.toggle();
        }
        if ui.button(forward, Button::icon(Icon::Forward, "Forward 5 seconds")) {
            player.jump(JUMP_TICKS);
        }
        if let Some(link) = link {
            self.copy.link(ui, timeline.cut_right(96.0), link);
        }
        for (rect, icon, spoken, steps) in
            [(slower, Icon::Minus, "Slower", -1), (faster, Icon::Plus, "Faster", 1)]
        {
            if ui.button(rect, Button::icon(icon, spoken).enabled(player.can_change_speed(steps))) {
                player.change_speed(steps);
            }
        }
        ui.canvas.text(&format!("{}×", player.speed()), speed.inset(-4.0, 0.0), Text::BODY.centred());
        self.scrub(ui, timeline, player);
        ui.take_arrows();
        handle_keys(&ui.input, player);
    }

    fn scrub(&mut self, ui: &mut Ui, mut rect: Rect, player: &mut ReplayPlayer) {
        let (now, length) = (rect.cut_left(TIME_WIDTH), rect.cut_right(TIME_WIDTH));
        let ticks = player.length().0.max(1) as f32;
        let held = ui.slider(rect.inset(-6.0, 0.0), player.tick().0 as f32 / ticks);
        self.is_scrubbing = held.is_some();
        if let Some(share) = held {
            player.seek(Tick((share * ticks).round() as u32));
        }
        let style = Text::SMALL.color(palette::WHITE).align(Align::Right);
        ui.canvas.text(&clock(player.tick().0 / TICKS_PER_SECOND), now, style);
        ui.canvas.text(&clock(player.length().0 / TICKS_PER_SECOND), length, Text::SMALL);
    }
}

fn handle_keys(input: &Input, player: &mut ReplayPlayer) {
    let net = |less, more| input.strokes(more) as i32 - input.strokes(less) as i32;
    if input.was_pressed(KeyCode::Space) {
        player.toggle();
    }
    if input.was_pressed(KeyCode::Home) {
        player.seek(Tick(0));
    }
    if input.was_pressed(KeyCode::End) {
        player.seek(player.length());
    }
    player.change_speed(net(KeyCode::Down, KeyCode::Up) as isize);
    match (net(KeyCode::Left, KeyCode::Right), net(KeyCode::Comma, KeyCode::Period)) {
        (0, 0) => {}
        (0, ticks) => player.step_ticks(ticks),
        (jumps, _) => player.jump(jumps * JUMP_TICKS),
    }
}

/// Formats a time such as "1:05.25", finely enough to tell any two ticks apart.
pub(super) fn exact_time(Tick(tick): Tick) -> String {
    format!("{}.{:02}", clock(tick / TICKS_PER_SECOND), tick % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}
