//! Shows the moment that decided a match again, in slow motion.

use seedcade_shared::{TICKS_PER_SECOND, session::Session};

use super::route::Transition;
use crate::{
    gfx::{Align, Lettering, palette},
    roster::{Roster, ViewMode},
    stage::{AutoPlayback, ClientGame, Highlight, MatchSource, PlaybackSource},
    ui::{Layout, TARGET, Ui},
};

/// The seconds of the match that are shown before the deciding moment.
const BEFORE: f32 = 1.4;
/// The seconds that are shown after it.
const AFTER: f32 = 0.6;
const SLOWEST: f32 = 0.2;

pub(super) struct HighlightScreen {
    highlight: Highlight,
    playback: AutoPlayback,
    roster: Roster,
    /// The seconds of the match since the deciding moment. It starts below zero.
    since: f32,
}

impl HighlightScreen {
    /// Opens the highlight of the match that has just ended, if it had one.
    pub(super) fn new(game: &'static dyn ClientGame, session: &Session) -> Option<Self> {
        let (mirror, result) = session.mirror().zip(session.result())?;
        let highlight = game.highlight(mirror)?;
        let past = mirror.rewind(highlight.ticks_ago + (BEFORE * TICKS_PER_SECOND as f32) as u32);
        let mut roster = Roster::of_replay(&result.standings, Some(&result.players));
        roster.mode = ViewMode::Highlight;
        Some(Self {
            highlight,
            playback: AutoPlayback::new(PlaybackSource::Past(past)),
            roster,
            since: -BEFORE,
        })
    }

    pub(super) fn frame(&mut self, ui: &mut Ui) -> Option<Transition> {
        // The playback is slowest at the deciding moment.
        self.playback.speed = (SLOWEST + 0.6 * self.since.abs()).min(1.0);
        self.since += ui.dt * self.playback.speed;
        let mut area = ui.safe.inset(5.0, 5.0);
        let mut bar = area.cut_top(TARGET).middle(820.0, TARGET);
        self.highlight.stage.draw(ui, area, MatchSource::AutoPlayback(&mut self.playback), &self.roster);
        ui.audio.slow_down(self.playback.speed.sqrt());
        ui.audio.music = None;

        // Skip does not take the focus, or a gamepad that is still firing would skip the highlight for
        // everyone.
        let is_skipped = ui.button(bar.cut_right(84.0), "Skip") || ui.escaped() || ui.interrupted();
        let style = Lettering::new(20.0, palette::RED).glowing().align(Align::Left);
        ui.canvas.letter(self.highlight.title, bar.inset(10.0, 0.0), style);
        (is_skipped || self.since > AFTER || self.playback.has_ended).then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("{}, in slow motion.", self.highlight.title)
    }
}
