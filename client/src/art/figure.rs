//! Drawing a figure in a pose.

use macroquad::{
    math::Affine2,
    prelude::{Color, Rect, Vec2, WHITE, vec2},
};

use super::animation::Pose;
use crate::gfx::{Canvas, Paint, Tint};

/// A drawing made of parts, which are listed from back to front.
pub(crate) struct Figure(pub(super) &'static [FigurePart]);

pub(super) struct FigurePart {
    /// The joint that this part moves with. Joint 0 is the whole figure, and joint `n` is the `n`th part.
    pub(super) parent: usize,
    pub(super) pivot: [f32; 2],
    /// The part's left, top, width and height in the figure's units.
    pub(super) bounds: [f32; 4],
    /// The same rectangle in the atlas, from 0 to 1.
    pub(super) source: [f32; 4],
    pub(super) is_hidden: bool,
}

/// Where and how a figure is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    at: Vec2,
    scale: Vec2,
    radians: f32,
    color: Color,
}

impl Placement {
    /// Puts the figure's origin at `at`, and draws each of its units as `scale` layout units.
    pub(crate) fn new(at: Vec2, scale: f32) -> Self {
        Self { at, scale: Vec2::splat(scale), radians: 0.0, color: WHITE }
    }

    /// Scales the figure's width and height. A width of -1 makes it face left.
    pub(crate) fn stretched(self, width: f32, height: f32) -> Self {
        Self { scale: self.scale * vec2(width, height), ..self }
    }

    pub(crate) fn turned(self, radians: f32) -> Self {
        Self { radians, ..self }
    }

    /// Multiplies the figure's colours by `color`.
    pub(crate) fn tinted(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        self.tinted(self.color.faded(opacity))
    }
}

impl Figure {
    pub(crate) fn draw(&self, canvas: &mut Canvas, placement: Placement) {
        self.draw_in(canvas, placement, &Pose::REST);
    }

    pub(crate) fn draw_in(&self, canvas: &mut Canvas, placement: Placement, pose: &Pose) {
        let whole = Affine2::from_scale_angle_translation(placement.scale, placement.radians, placement.at);
        for (part, joint) in
            self.0.iter().zip(1..).filter(|&(part, joint)| part.is_hidden == pose.toggles(joint))
        {
            let transform = whole * self.transform(joint, pose);
            let [bounds, source] = [part.bounds, part.source].map(|[x, y, w, h]| Rect::new(x, y, w, h));
            canvas.sprite(transform, bounds, source, Paint::from(placement.color));
        }
    }

    fn transform(&self, joint: usize, pose: &Pose) -> Affine2 {
        let Some(part) = joint.checked_sub(1).map(|index| &self.0[index]) else {
            return pose.joint_transform(0, Vec2::ZERO);
        };
        self.transform(part.parent, pose) * pose.joint_transform(joint, part.pivot.into())
    }
}
