//! The bar under a replay, and the keys that do the same.

use macroquad::prelude::{KeyCode, Rect};
use seedcade_shared::{Millis, TICKS_PER_SECOND, Tick};

use crate::{
    gfx::{Align, Text, palette},
    input::Device,
    stage::ReplayPlayer,
    ui::{Button, Icon, Layout, Slider, SliderMove, TARGET, Ui},
    wording::clock,
};

const JUMP_TICKS: i32 = 5 * TICKS_PER_SECOND as i32;
const SPEED_WIDTH: f32 = 44.0;
/// While the replay plays, a screen reader is told the time no more often than this.
const DESCRIBE_EVERY: Millis = 1000;

#[derive(Default)]
pub(super) struct PlaybackBar {
    is_scrubbing: bool,
    /// The second that a screen reader was last told, and when it was told.
    described: (u32, Millis),
}

impl PlaybackBar {
    pub(super) fn is_scrubbing(&self) -> bool {
        self.is_scrubbing
    }

    /// Draws the buttons at the two ends of `row`, and acts on them. Returns the room that is left between
    /// them.
    pub(super) fn buttons(ui: &mut Ui, mut row: Rect, player: &mut ReplayPlayer) -> Rect {
        let [back, play, forward] = [(); 3].map(|()| row.cut_left(TARGET));
        let [faster, speed, slower] = [TARGET, SPEED_WIDTH, TARGET].map(|width| row.cut_right(width));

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
        for (rect, icon, spoken, steps) in
            [(slower, Icon::Minus, "Slower", -1), (faster, Icon::Plus, "Faster", 1)]
        {
            if ui.button(rect, Button::icon(icon, spoken).enabled(player.can_change_speed(steps))) {
                player.change_speed(steps);
            }
        }
        ui.canvas.text(&format!("{}×", player.speed()), speed.inset(-4.0, 0.0), Text::BODY.centred());
        row
    }

    /// Draws the slider over the present time and the replay's length, and acts on it.
    pub(super) fn timeline(&mut self, ui: &mut Ui, rect: Rect, player: &mut ReplayPlayer) {
        let (ticks, max) = (player.length().0.max(1) as f32, seconds(player.length()));
        let is_still = player.is_paused() || player.has_ended();
        if is_still || ui.now >= self.described.1 + DESCRIBE_EVERY {
            self.describe(player, ui.now);
        }
        let value = self.described.0;
        let text = format!("{} of {}", clock(value), clock(max));
        let slider = Slider { label: "Time", share: player.tick().0 as f32 / ticks, value, max, text };
        let moved = ui.slider(rect, slider);
        self.is_scrubbing = matches!(moved, Some(SliderMove::Held(_)));
        if let Some(moved) = moved {
            player.seek(match moved {
                SliderMove::Held(share) => Tick((share * ticks).round() as u32),
                // The last second is seldom whole, and the slider's end should still be the replay's end.
                SliderMove::Set(second) if second == max => player.length(),
                SliderMove::Set(second) => Tick(second * TICKS_PER_SECOND),
            });
            self.describe(player, ui.now);
        }
        let times = Rect { y: rect.bottom() - 5.0, h: 0.0, ..rect.inset(8.0, 0.0) };
        ui.canvas.text(&clock(seconds(player.tick())), times, Text::SMALL.color(palette::WHITE));
        ui.canvas.text(&clock(max), times, Text::SMALL.align(Align::Right));
    }

    fn describe(&mut self, player: &ReplayPlayer, now: Millis) {
        self.described = (seconds(player.tick()), now);
    }
}

fn seconds(Tick(tick): Tick) -> u32 {
    tick / TICKS_PER_SECOND
}

pub(super) fn handle_keys(ui: &mut Ui, player: &mut ReplayPlayer) {
    ui.take_arrows();
    let input = &ui.input;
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

#[cfg(test)]
mod tests {
    use macroquad::prelude::vec2;

    use super::*;
    use crate::{
        input::Input,
        platform::{MotionPreference, PadReading, fake::FakeServices},
        settings::SettingsStore,
        ui::WindowState,
        verifier::{GOLDEN, ReplayVerifier},
    };

    /// Buttons in the browser's standard mapping.
    const A: u32 = 1;
    const RIGHT: u32 = 1 << 15;

    #[test]
    fn a_gamepad_works_the_buttons_on_both_sides_of_the_slider() {
        let services = FakeServices::new(&seedcade_shared::room::RoomConfig::new("hoshi"));
        let mut ui = Ui::new(Input::default(), SettingsStore::open(&services, MotionPreference::Full).1);
        let mut verifier = ReplayVerifier::begin(GOLDEN).unwrap();
        assert!(verifier.resume(|| 0).unwrap());
        let (mut player, mut bar) = (ReplayPlayer::new(verifier.playback), PlaybackBar::default());
        // The first press only reveals the gamepad.
        let frames = [A, A, RIGHT, A, RIGHT, RIGHT, A].into_iter().flat_map(|buttons| [buttons, 0]);
        for (now, buttons) in (0..).step_by(500).zip(frames) {
            let pads = vec![PadReading { buttons, ..PadReading::default() }];
            ui.begin(WindowState {
                size: vec2(960.0, 540.0),
                pixel_ratio: 1.0,
                now,
                pads,
                ..WindowState::default()
            });
            let between = PlaybackBar::buttons(&mut ui, Rect::new(0.0, 0.0, 960.0, TARGET), &mut player);
            bar.timeline(&mut ui, between, &mut player);
            handle_keys(&mut ui, &mut player);
        }
        assert_eq!((player.is_paused(), seconds(player.tick()), player.speed()), (true, 5, 0.5));
    }
}
