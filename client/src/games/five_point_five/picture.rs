//! Everything that the picture of the arena remembers from frame to frame.

use macroquad::prelude::Vec2;
use seedcade_shared::games::five_point_five::{Event, Phase, View};

use super::{
    arena,
    camera::{Camera, Framing},
    effects::ArenaEffects,
    framing::{self, Kill},
    motion::Motion,
    scene::{ArenaScene, under_thumbs},
};
use crate::{
    fx::EffectQuality,
    gfx::Viewport,
    roster::Roster,
    stage::{MirroredFrame, px},
    ui::Ui,
};

/// The camera keeps a kill in view for this long.
const WRECK_SECONDS: f32 = 1.3;
/// The camera moves this much faster in slow motion, so that it still arrives in time.
const KILL_CAMERA_SPEED: f32 = 3.0;

#[derive(Default)]
pub(super) struct ArenaPicture {
    motion: Motion,
    effects: ArenaEffects,
    camera: Camera,
    /// The seconds of the match that have been shown. In a replay they can pass faster or slower than real
    /// time.
    time: f32,
    /// How red the arena is: 0 while there are rocks, and 1 in the duel.
    danger: Option<f32>,
    /// The place and time of the latest kill.
    wreck: Option<(Vec2, f32)>,
    /// The kill that this picture shows again, if it does.
    replayed: Option<Kill>,
}

impl ArenaPicture {
    pub(super) fn of_kill(kill: Kill) -> Self {
        Self { replayed: Some(kill), ..Self::default() }
    }

    /// `whole` is the view of the whole arena, in which the camera closes in.
    pub(super) fn update(
        &mut self,
        frame: &MirroredFrame<View, Event>,
        roster: &Roster,
        whole: Viewport,
        quality: EffectQuality,
    ) {
        let MirroredFrame { predicted: view, confirmed, dt, .. } = frame;
        self.time += dt;
        self.motion.update(view, frame.mispredicted.as_ref(), frame.blend, *dt);
        self.wreck.take_if(|(_, time)| self.time - *time > WRECK_SECONDS);
        if let Some(kill) = frame.events.iter().find_map(Kill::of) {
            self.motion.hit_stop(view, &roster.own);
            self.wreck = Some((kill.at, self.time));
        }
        // Someone who arrives in the middle of a duel sees its colour at once, with no fade.
        let change = if confirmed.phase == Phase::Duel { 6.0 } else { -0.7 };
        self.danger = Some(self.danger.map_or(change, |danger| danger + change * dt).clamp(0.0, 1.0));

        let (framing, speed) = match self.replayed {
            Some(kill) => (framing::of_kill(view, &self.motion, kill), KILL_CAMERA_SPEED),
            None => (framing::of_play(view, &self.motion, &roster.own, self.wreck.map(|(at, _)| at)), 1.0),
        };
        // Whoever has turned the shake off is likely to dislike a camera that moves, too.
        let is_calm = !quality.shakes && self.replayed.is_none();
        let framing = Framing { is_calm, covered: under_thumbs(whole.rect, roster), ..framing };
        self.camera.update(&framing, whole, px(view.arena), dt * speed);

        let viewport = self.camera.viewport(whole);
        let scene = scene(frame, &self.motion, roster, viewport, quality, self.time);
        self.effects.update(&scene, &frame.events, *dt);
    }

    pub(super) fn scene<'a>(
        &'a self,
        frame: &'a MirroredFrame<View, Event>,
        roster: &'a Roster,
        whole: Viewport,
        quality: EffectQuality,
    ) -> ArenaScene<'a> {
        let shake = if quality.shakes { self.effects.shake(self.time) } else { Vec2::ZERO };
        scene(frame, &self.motion, roster, self.camera.viewport(whole).shifted(shake), quality, self.time)
    }

    pub(super) fn draw(&self, ui: &mut Ui, scene: &ArenaScene) {
        arena::draw(ui, scene, &self.effects, self.danger.unwrap_or_default());
    }
}

fn scene<'a>(
    MirroredFrame { predicted: view, confirmed, .. }: &'a MirroredFrame<View, Event>,
    motion: &'a Motion,
    roster: &'a Roster,
    viewport: Viewport,
    quality: EffectQuality,
    time: f32,
) -> ArenaScene<'a> {
    ArenaScene { view, confirmed, motion, roster, viewport, window: viewport.rect, quality, time }
}
