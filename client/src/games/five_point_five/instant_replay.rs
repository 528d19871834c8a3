//! Shows the kill that decided a round again, slowly and from close by, in the pause after it.

use std::ops::Range;

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::five_point_five::{Event, Phase, View},
    session::Mirror,
};

use super::{
    framing::{Kill, LINGER_TICKS},
    picture::ArenaPicture,
    scene::ArenaScene,
    sounds,
};
use crate::{
    audio::AudioQueue,
    fx::ease_out,
    games::names,
    gfx::{Align, Lettering, Paint, Text, Tint, Viewport, palette},
    roster::{Roster, ViewMode},
    stage::{AutoPlayback, PlaybackSource},
    ui::{Layout, Ui},
};

/// The ticks of the pause in which the replay shows. Perks are offered soon after.
const SHOWN: Range<u32> = LINGER_TICKS..TICKS_PER_SECOND * 43 / 10;
/// A replay that cannot start by this tick of the pause would be cut off before its kill.
const LATEST_START: u32 = LINGER_TICKS + TICKS_PER_SECOND / 2;
/// The seconds of the match that are shown before the kill.
const BEFORE: f32 = 0.9;
/// The speed at the kill. It is faster before and after.
const SLOWEST: f32 = 0.3;
const BAR_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub(super) struct InstantReplay(Option<Showing>);

struct Showing {
    kill: Kill,
    playback: AutoPlayback,
    picture: ArenaPicture,
    /// The seconds of the match since the kill. It starts below zero.
    since: f32,
    /// How much of the replay's time has passed, from 0 to 1.
    progress: f32,
    status: String,
}

/// Whether this is the time for a replay. Revision 1 pauses too briefly for one, and the match's last kill is
/// shown before the results instead.
fn is_due(view: &View) -> bool {
    matches!(view.phase, Phase::RoundOver { .. })
        && view.arena_kind.is_some()
        && !view.decided
        && SHOWN.contains(&view.phase_ticks)
        && view.ships.iter().all(|ship| ship.offer.is_none())
}

impl InstantReplay {
    /// Starts or ends the replay. Only a live match has a `mirror`, and so a replay.
    pub(super) fn update(&mut self, mirror: Option<&Mirror>, view: &View, audio: &mut AudioQueue) {
        if !is_due(view) {
            self.0 = None;
        } else if let Some(showing) = &mut self.0 {
            showing.progress = (view.phase_ticks - SHOWN.start) as f32 / SHOWN.len() as f32;
        } else if view.phase_ticks <= LATEST_START {
            self.0 = mirror.and_then(Showing::start).inspect(|_| audio.play(sounds::REWIND));
        }
    }

    /// Draws the replay in place of the arena, and returns whether there is one. `status` describes the match.
    pub(super) fn draw(&mut self, ui: &mut Ui, roster: &Roster, whole: Viewport, status: &str) -> bool {
        let Some(showing) = &mut self.0 else { return false };
        showing.status =
            format!("{status} Replay: {}.", showing.caption(|seat| roster.name(seat).to_string()));
        showing.draw(ui, roster, whole).is_some()
    }

    /// Describes the match and the replay for a screen reader, while there is a replay.
    pub(super) fn status(&self) -> Option<&str> {
        self.0.as_ref().map(|showing| showing.status.as_str())
    }
}

impl Showing {
    fn start(mirror: &Mirror) -> Option<Self> {
        let (kill, ticks_ago) = Kill::deciding(mirror)?;
        let past = mirror.rewind(ticks_ago + (BEFORE * TICKS_PER_SECOND as f32) as u32);
        let playback = AutoPlayback::new(PlaybackSource::Past(past));
        Some(Self {
            kill,
            playback,
            picture: ArenaPicture::of_kill(kill),
            since: -BEFORE,
            progress: 0.0,
            status: String::new(),
        })
    }

    fn draw(&mut self, ui: &mut Ui, roster: &Roster, whole: Viewport) -> Option<()> {
        self.playback.speed = (SLOWEST + 0.6 * self.since.abs()).min(1.0);
        let frame = self.playback.frame::<View, Event>(ui.dt)?;
        self.since += frame.dt;
        // Nobody flies in a replay, so every ship gets its name and none gets a player's marker.
        let mut roster = roster.clone();
        (roster.own, roster.mode) = (Vec::new(), ViewMode::Highlight);
        self.picture.update(&frame, &roster, whole, ui.quality);
        let scene = self.picture.scene(&frame, &roster, whole, ui.quality);
        sounds::play(&scene, &frame.events, frame.dt, &mut ui.audio);
        ui.audio.slow_down(self.playback.speed.sqrt());
        self.picture.draw(ui, &scene);
        self.draw_bars(ui, &scene);
        Some(())
    }

    fn caption(&self, name: impl Fn(Seat) -> String) -> String {
        let Kill { victim, by, .. } = self.kill;
        match by.filter(|&by| by != victim) {
            Some(by) => format!("{} destroys {}", name(by), name(victim)),
            None => format!("{} is destroyed", name(victim)),
        }
    }

    /// Draws a bar above that says "Replay", and one below that says who destroyed whom.
    fn draw_bars(&self, ui: &mut Ui, scene: &ArenaScene) {
        let (canvas, window) = (&mut ui.canvas, scene.window);
        let mark = canvas.mark();
        let hidden = BAR_HEIGHT * (1.0 - ease_out(self.progress * 12.0));
        let top = Rect { y: window.y - hidden, h: BAR_HEIGHT, ..window };
        let bottom = Rect { y: window.bottom() - BAR_HEIGHT + hidden, ..top };
        for bar in [top, bottom] {
            canvas.fill_rect(bar, palette::NIGHT.faded(0.88));
        }
        let foot = vec2(top.x, top.bottom());
        canvas.line(foot, foot + vec2(top.w * self.progress, 0.0), 2.0, Paint::neon(palette::GOLD, 6.0));
        for back in [14.0, 24.0] {
            let tip = vec2(top.x + back, top.center().y);
            let corners = [tip, tip + vec2(10.0, -7.0), tip + vec2(10.0, 7.0), tip];
            canvas.gradient(corners.map(|corner| (corner, palette::GOLD)));
        }
        let title = Lettering::new(15.0, palette::GOLD).glowing().align(Align::Left);
        canvas.letter("Replay", top.inset(44.0, 0.0), title);

        let style = Text::SMALL.color(scene.color_of(self.kill.by.unwrap_or(self.kill.victim))).centred();
        let caption = self
            .caption(|seat| names::fitted(canvas, &scene.roster.name(seat), window.w / 2.0 - 44.0, style));
        canvas.text(&caption, bottom, style);
        canvas.clip_since(mark, window, 6.0);
    }
}

#[cfg(test)]
mod tests {
    use super::{super::fixtures, *};

    #[test]
    fn every_round_but_the_last_has_three_seconds_for_a_replay_before_any_offer() {
        let views: Vec<_> = fixtures::views(2).collect();
        let last_round = views.last().unwrap().round;
        assert!(last_round > 1);
        for round in 1..=last_round {
            let round_views = || views.iter().filter(|view| view.round == round);
            let before_offers =
                round_views().take_while(|view| view.ships.iter().all(|ship| ship.offer.is_none()));
            let due = [
                round_views().filter(|view| is_due(view)).count(),
                before_offers.filter(|view| is_due(view)).count(),
            ];
            assert_eq!(due, [if round == last_round { 0 } else { 186 }; 2], "round {round}");
        }
    }
}
