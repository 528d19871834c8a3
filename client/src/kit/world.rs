//! Runs a game maker's stage for one frame, and draws its effects over it.

use std::marker::PhantomData;

use macroquad::prelude::{Rect, Vec2};

use super::{
    captions::Captions,
    scene::{Scene, SceneState, Showing, Surface},
    stage::{Event, Stage, View},
};
use crate::{
    fx::EffectQuality,
    gfx::{Viewport, around},
    roster::Roster,
    stage::MirroredFrame,
    ui::Layout,
};

/// What is drawn on the world's edge may glow this far beyond it.
const MARGIN: f32 = 6.0;

/// What to draw in one frame.
pub(super) struct Frame<S: Stage> {
    pub(super) view: View<S>,
    pub(super) events: Vec<Event<S>>,
    pub(super) dt: f32,
    mispredicted: Option<View<S>>,
    lag: f32,
}

impl<S: Stage> Frame<S> {
    /// A frame in which nothing is predicted.
    pub(super) fn new(view: View<S>, events: Vec<Event<S>>, dt: f32) -> Self {
        Self { view, events, dt, mispredicted: None, lag: 0.0 }
    }

    pub(super) fn mirrored(frame: MirroredFrame<View<S>, Event<S>>) -> Self {
        let MirroredFrame { predicted, mispredicted, blend, events, dt, .. } = frame;
        Self { view: predicted, events, dt, mispredicted, lag: 1.0 - blend }
    }
}

#[derive(Default)]
pub(super) struct World<S> {
    pub(super) stage: S,
    state: SceneState,
}

impl<S: Stage> World<S> {
    /// The largest picture of the world in the middle of `area`.
    pub(super) fn viewport(area: Rect) -> Viewport {
        let scale = (area.size() / S::SIZE).min_element().max(f32::EPSILON);
        let Vec2 { x, y } = S::SIZE * scale;
        Viewport::camera(around(area.center(), x, y), S::SIZE / 2.0, scale, Vec2::X)
    }

    pub(super) fn captions(&self) -> &Captions {
        &self.state.captions
    }

    pub(super) fn draw(&mut self, frame: &Frame<S>, mut showing: Showing) {
        let quality = match &showing.surface {
            Surface::Screen(ui) => ui.quality,
            Surface::Picture(_) => EffectQuality { shakes: false, flashes: false, ..EffectQuality::FULL },
        };
        self.advance(frame, showing.roster, quality);
        if quality.shakes {
            showing.viewport = showing.viewport.shifted(self.state.shake.offset(self.state.time));
        }
        let (mark, viewport) = (showing.surface.canvas().mark(), showing.viewport);
        let mut scene = Scene { showing, state: &mut self.state, game: PhantomData };
        frame.events.iter().for_each(|event| self.stage.on_event(event, &frame.view, &mut scene));
        self.stage.draw(&frame.view, &mut scene);

        let Scene { showing: Showing { mut surface, .. }, state, .. } = scene;
        state.particles.draw(surface.canvas(), viewport);
        surface.canvas().clip_since(mark, viewport.rect.inset(-MARGIN, -MARGIN), 0.0);
        if let Surface::Screen(ui) = surface {
            state.popups.draw(&mut ui.canvas, viewport.rect, |at| viewport.to_screen(at));
        }
    }

    fn advance(&mut self, frame: &Frame<S>, roster: &Roster, quality: EffectQuality) {
        let (state, dt) = (&mut self.state, frame.dt);
        (state.time, state.dt, state.lag, state.captions) =
            (state.time + dt, dt, frame.lag, Captions::default());
        state.particles.update(dt, quality);
        state.popups.update(dt);
        state.shake.update(dt);
        let error =
            |seat| Some(S::position(frame.mispredicted.as_ref()?, seat)? - S::position(&frame.view, seat)?);
        state.corrections.update(roster.seats().map(|seat| (error(seat).unwrap_or_default(), 0.0)), dt);
    }
}
