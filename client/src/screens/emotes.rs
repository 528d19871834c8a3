//! Choosing an emote, and showing those of others.

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{
    PlayerId,
    protocol::{Emote, Player},
    session::Session,
};

use crate::{
    audio::ui_sounds,
    fx::ease_out,
    gfx::{Paint, Text, around, palette},
    ui::{Button, Icon, Layout, TARGET, Ui},
};

const EMOTES: [(Emote, &str); 6] = [
    (Emote::Hello, "Hello!"),
    (Emote::GoodLuck, "Good luck!"),
    (Emote::WellPlayed, "Well played!"),
    (Emote::Wow, "Wow!"),
    (Emote::Oops, "Oops!"),
    (Emote::OneMore, "One more?"),
];
const SHOWN_SECONDS: f32 = 3.5;
/// The wait between two emotes. It is longer than the room requires, so that jitter never causes a refusal.
const COOLDOWN_SECONDS: f32 = 1.5;

#[derive(Default)]
pub(super) struct Emotes {
    pub(super) is_choosing: bool,
    may_send_at: f32,
    /// What each player last said, and for how many seconds it has shown.
    said: BTreeMap<PlayerId, (&'static str, f32)>,
}

impl Emotes {
    pub(super) fn listen(&mut self, ui: &mut Ui, session: &mut Session) {
        self.said.values_mut().for_each(|(_, age)| *age += ui.dt);
        self.said.retain(|_, (_, age)| *age < SHOWN_SECONDS);
        while let Some((player, emote)) = session.poll_emote() {
            self.said
                .extend(EMOTES.iter().find(|known| known.0 == emote).map(|known| (player, (known.1, 0.0))));
            ui.audio.play(ui_sounds::EMOTE);
        }
    }

    pub(super) fn button(&mut self, ui: &mut Ui, rect: Rect) {
        self.is_choosing |=
            ui.button(rect, Button::icon(Icon::Speech, "Say something").enabled(ui.time >= self.may_send_at));
    }

    /// Draws the menu of emotes over the screen.
    pub(super) fn choose(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.dim_screen(0.7);
        let (columns, rows) = if ui.is_tall() { (2, 3) } else { (3, 2) };
        let card = ui.page().middle(150.0 * columns as f32 + 20.0, 60.0 * rows as f32 + TARGET + 24.0);
        ui.marked_card(card, palette::VIOLET);
        let mut inside = card.inset(12.0, 12.0);
        let cancel = inside.cut_bottom(TARGET).middle(140.0, TARGET);
        for (index, (emote, words)) in EMOTES.into_iter().enumerate() {
            if ui.button(inside.cell(columns, rows, index), Button::text(words).fallback()) {
                session.emote(emote);
                (self.is_choosing, self.may_send_at) = (false, ui.time + COOLDOWN_SECONDS);
            }
        }
        self.is_choosing &= !(ui.button(cancel, "Cancel") || ui.escaped());
    }

    /// Draws what a player has just said, if anything, in a bubble on their row.
    pub(super) fn draw(&self, ui: &mut Ui, row: Rect, player: Option<PlayerId>) {
        let Some(&(words, age)) = player.and_then(|player| self.said.get(&player)) else { return };
        let (style, mark) = (Text::BODY.color(palette::NIGHT).centred(), ui.canvas.mark());
        let width = ui.canvas.text_width(words, style) + 26.0;
        let bubble = around(vec2(row.right() - TARGET - 16.0 - width / 2.0, row.center().y), width, 32.0);
        let (tail, paint) = (vec2(bubble.x + 6.0, bubble.center().y), palette::WHITE);
        let tail_corners = [vec2(0.0, -8.0), vec2(0.0, 8.0), vec2(-16.0, 2.0), vec2(-16.0, 2.0)];
        ui.canvas.panel(bubble, 16.0, Paint::neon(paint, 12.0));
        ui.canvas.gradient(tail_corners.map(|corner| (tail + corner, paint)));
        ui.canvas.text(words, bubble, style);
        ui.canvas.shift_since(mark, vec2(-24.0 * (1.0 - ease_out(age * 4.0)), 0.0));
        ui.canvas.fade_since(mark, (age * 8.0).min((SHOWN_SECONDS - age) * 3.0));
    }

    /// Describes what is being said, such as " Ada says: Hello!"
    pub(super) fn status<'a>(&self, players: impl Iterator<Item = &'a Player>) -> String {
        let line = |player: &Player| {
            Some((player.id, format!(" {} says: {}", player.name, self.said.get(&player.id)?.0)))
        };
        players.filter_map(line).collect::<BTreeMap<_, _>>().into_values().collect()
    }
}
