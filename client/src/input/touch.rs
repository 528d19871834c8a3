//! Touch controls: a floating stick under one thumb and a trigger under the other.

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::Pointer;
use crate::gfx::{Canvas, Lettering, Paint, Tint, palette};

/// How far the thumb moves for a full push.
const REACH: f32 = 52.0;
/// A drag of the trigger thumb that is shorter than this is taken to be an accident.
const LEAST_DRAG: f32 = 16.0;

#[derive(Debug, Clone, Copy)]
struct Stick {
    finger: u64,
    base: Vec2,
    tip: Vec2,
}

/// The state of both thumbs.
#[derive(Debug, Default)]
pub(crate) struct TouchControls {
    stick: Option<Stick>,
    trigger: Option<Pointer>,
    /// Whether the stick is on the right.
    pub(crate) is_swapped: bool,
}

impl TouchControls {
    /// Assigns the fingers. One that lands on the stick's side of the line `x = divide` becomes the stick,
    /// and any other is the trigger.
    pub(crate) fn update(&mut self, pointers: &[Pointer], divide: f32) {
        let fingers = || pointers.iter().filter(|pointer| pointer.is_finger());
        let is_steering = |finger: &Pointer| (finger.start.x < divide) != self.is_swapped;
        let down = || fingers().filter(|finger| !finger.released);
        let held = self.stick.and_then(|stick| {
            let tip = down().find(|finger| finger.id == stick.finger && !finger.pressed)?.at;
            // The base trails a thumb that overshoots, so that reversing is always a short move.
            Some(Stick { base: tip - (tip - stick.base).clamp_length_max(REACH), tip, ..stick })
        });
        self.stick = held.or_else(|| {
            let finger = down().find(|finger| is_steering(finger))?;
            Some(Stick { finger: finger.id, base: finger.start, tip: finger.at })
        });
        let stick = self.stick.map(|stick| stick.finger);
        self.trigger = fingers()
            .find(|finger| Some(finger.id) != stick && (!is_steering(finger) || !finger.released))
            .copied();
    }

    /// Where the stick points on the screen, with a length of at most 1.
    pub(crate) fn push(&self) -> Vec2 {
        self.stick.map_or(Vec2::ZERO, |stick| ((stick.tip - stick.base) / REACH).clamp_length_max(1.0))
    }

    /// How far the trigger thumb has been dragged, if it has.
    pub(crate) fn drag(&self) -> Option<Vec2> {
        self.trigger.map(|finger| finger.at - finger.start).filter(|drag| drag.length() >= LEAST_DRAG)
    }

    pub(crate) fn is_firing(&self) -> bool {
        self.trigger.is_some()
    }

    /// Draws both controls. One that is not being touched rests faintly in a lower corner of `area`.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, color: Color) {
        let inset = REACH + 22.0;
        let mut corners = [area.x + inset, area.right() - inset].map(|x| vec2(x, area.bottom() - inset));
        corners.rotate_left(self.is_swapped.into());
        let strength = |active: bool| if active { 0.7 } else { 0.28 };
        let label = |canvas: &mut Canvas, text, at: Vec2, color| {
            canvas.letter(text, Rect::new(at.x - 30.0, at.y, 60.0, 0.0), Lettering::new(9.0, color));
        };

        let base = self.stick.map_or(corners[0], |stick| stick.base);
        let (knob, tint) = (base + self.push() * REACH, color.faded(strength(self.stick.is_some())));
        canvas.ring(base, REACH, 1.5, tint);
        canvas.disc(knob, 24.0, tint.faded(0.25));
        canvas.ring(knob, 24.0, 2.0, Paint::neon(tint, 6.0));
        label(canvas, "Fly", knob, tint);

        let trigger = self.trigger.map_or(corners[1], |finger| finger.at);
        let tint = palette::WHITE.faded(strength(self.is_firing()));
        canvas.disc(trigger, 38.0, tint.faded(0.15));
        canvas.ring(trigger, 38.0, 2.0, Paint::neon(tint, 6.0));
        label(canvas, "Fire", trigger, tint);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finger(id: u64, start: f32, at: f32) -> Pointer {
        Pointer { id, start: vec2(start, 0.0), at: vec2(at, 0.0), pressed: start == at, released: false }
    }

    #[test]
    fn one_thumb_steers_while_the_other_fires() {
        let mut touch = TouchControls::default();
        touch.update(&[finger(1, 100.0, 100.0 + REACH / 2.0)], 400.0);
        assert_eq!((touch.push(), touch.is_firing()), (vec2(0.5, 0.0), false));
        touch.update(&[finger(1, 100.0, 450.0), finger(2, 700.0, 700.0)], 400.0);
        assert_eq!((touch.push(), touch.is_firing()), (Vec2::X, true));
        touch.update(&[], 400.0);
        assert_eq!((touch.push(), touch.is_firing()), (Vec2::ZERO, false));
    }

    #[test]
    fn the_thumbs_can_change_sides() {
        let mut touch = TouchControls { is_swapped: true, ..TouchControls::default() };
        touch.update(&[finger(1, 100.0, 100.0), finger(2, 700.0, 700.0 - REACH)], 400.0);
        assert_eq!((touch.push(), touch.is_firing()), (Vec2::NEG_X, true));
    }

    #[test]
    fn the_base_follows_a_thumb_that_overshoots() {
        let mut touch = TouchControls::default();
        for at in [100.0, 300.0, 300.0 - 2.0 * REACH] {
            touch.update(&[finger(1, 100.0, at)], 400.0);
        }
        assert!(touch.push().abs_diff_eq(Vec2::NEG_X, 1e-4));
    }
}
