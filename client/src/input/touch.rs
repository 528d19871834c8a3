//! Touch controls: a floating stick under one thumb, and a trigger and perhaps a dash button under the other.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::Pointer;
use crate::gfx::{Canvas, Lettering, Paint, Tint, around, palette};

/// How far the thumb moves for a full push.
const REACH: f32 = 52.0;
/// A drag of the trigger thumb that is shorter than this is taken to be an accident.
const LEAST_DRAG: f32 = 16.0;
/// How far the resting stick and trigger are from the sides of their area.
const INSET: f32 = REACH + 22.0;
const TRIGGER_RADIUS: f32 = 38.0;
const DASH_RADIUS: f32 = 31.0;
/// A thumb that lands this near the middle of the dash button presses it.
const DASH_REACH: f32 = DASH_RADIUS + 5.0;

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
    /// The middle of the dash button, if the last frame drew one.
    dash_button: Option<Vec2>,
    is_dashing: bool,
    /// Whether the stick is on the right.
    pub(crate) is_swapped: bool,
}

impl TouchControls {
    /// Assigns the fingers. One that lands on the stick's side of the line `x = divide` becomes the stick,
    /// and any other is the trigger. Only a finger that lands on the dash button dashes, so a trigger thumb
    /// can drift over the button safely.
    pub(crate) fn update(&mut self, pointers: &[Pointer], divide: f32) {
        let button = self.dash_button.take();
        let is_on_button = |at: Vec2| button.is_some_and(|button| button.distance(at) <= DASH_REACH);
        let is_dash =
            |finger: &Pointer| is_on_button(finger.start) && (finger.pressed || is_on_button(finger.at));
        self.is_dashing = pointers.iter().any(|pointer| pointer.is_finger() && is_dash(pointer));
        let fingers = || pointers.iter().filter(|pointer| pointer.is_finger() && !is_dash(pointer));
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

    pub(crate) fn is_dashing(&self) -> bool {
        self.is_dashing
    }

    /// Where the stick and the trigger rest, in the lower corners of `area`.
    fn corners(&self, area: Rect) -> [Vec2; 2] {
        let mut corners = [area.x + INSET, area.right() - INSET].map(|x| vec2(x, area.bottom() - INSET));
        corners.rotate_left(self.is_swapped.into());
        corners
    }

    /// Draws the dash button above the trigger, and makes it work in the next frame. Its rim fills as `charge`
    /// goes from 0 to 1. Returns the square that it takes up.
    pub(crate) fn draw_dash(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        label: &str,
        color: Color,
        charge: f32,
    ) -> Rect {
        let outwards = if self.is_swapped { -1.0 } else { 1.0 };
        let centre = self.corners(area)[1] + vec2(30.0 * outwards, -84.0);
        self.dash_button = Some(centre);
        let is_ready = charge >= 1.0;
        let tint = if is_ready { color.faded(0.85) } else { palette::WHITE.faded(0.3) };
        canvas.disc(centre, DASH_RADIUS, palette::NIGHT.faded(0.35));
        canvas.disc(centre, DASH_RADIUS, tint.faded(if self.is_dashing { 0.5 } else { 0.16 }));
        if is_ready {
            canvas.ring(centre, DASH_RADIUS, 2.5, Paint::neon(tint, 8.0));
        } else {
            canvas.ring(centre, DASH_RADIUS, 1.0, tint);
            canvas.arc(centre, DASH_RADIUS, -TAU / 4.0, TAU * charge, 3.5, color.faded(0.6));
        }
        let square = around(centre, 2.0 * DASH_RADIUS, 2.0 * DASH_RADIUS);
        canvas.letter(label, square, Lettering::new(9.0, tint));
        square
    }

    /// Draws the stick and the trigger. One that is not being touched rests faintly in its corner.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, color: Color, [steering, firing]: [&str; 2]) {
        let corners = self.corners(area);
        let strength = |active: bool| if active { 0.7 } else { 0.28 };
        let label = |canvas: &mut Canvas, text, at: Vec2, color| {
            canvas.letter(text, Rect::new(at.x - 30.0, at.y, 60.0, 0.0), Lettering::new(9.0, color));
        };

        let base = self.stick.map_or(corners[0], |stick| stick.base);
        let (knob, tint) = (base + self.push() * REACH, color.faded(strength(self.stick.is_some())));
        canvas.ring(base, REACH, 1.5, tint);
        canvas.disc(knob, 24.0, tint.faded(0.25));
        canvas.ring(knob, 24.0, 2.0, Paint::neon(tint, 6.0));
        label(canvas, steering, knob, tint);
        if firing.is_empty() {
            return;
        }

        let trigger = self.trigger.map_or(corners[1], |finger| finger.at);
        let tint = palette::WHITE.faded(strength(self.is_firing()));
        canvas.disc(trigger, TRIGGER_RADIUS, tint.faded(0.15));
        canvas.ring(trigger, TRIGGER_RADIUS, 2.0, Paint::neon(tint, 6.0));
        label(canvas, firing, trigger, tint);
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

    const SCREEN: Rect = Rect { x: 0.0, y: 0.0, w: 360.0, h: 640.0 };

    fn draw_button(touch: &mut TouchControls) -> Rect {
        touch.draw_dash(&mut Canvas::new(), SCREEN, "Dash", palette::CYAN, 1.0)
    }

    /// Draws the button, and then says whether a finger dashes and whether it fires.
    fn effect(touch: &mut TouchControls, finger: Pointer) -> (bool, bool) {
        draw_button(touch);
        touch.update(&[finger], SCREEN.center().x);
        (touch.is_dashing(), touch.is_firing())
    }

    #[test]
    fn the_dash_button_is_large_and_on_the_firing_side_and_a_tap_between_frames_works_it() {
        for is_swapped in [false, true] {
            let mut touch = TouchControls { is_swapped, ..TouchControls::default() };
            let button = draw_button(&mut touch);
            assert!(button.w >= 56.0 && SCREEN.intersect(button) == Some(button));
            assert_eq!(button.x < SCREEN.center().x, is_swapped);
            let at = button.center();
            assert!(at.distance(touch.corners(SCREEN)[1]) > DASH_REACH + TRIGGER_RADIUS + 10.0);
            let tap = Pointer { id: 1, start: at, at, pressed: true, released: true };
            assert_eq!(effect(&mut touch, tap), (true, false));
        }
    }

    #[test]
    fn a_thumb_that_drifts_onto_the_dash_button_only_fires_and_one_that_slides_off_it_fires_again() {
        let mut touch = TouchControls::default();
        let (button, trigger) = (draw_button(&mut touch).center(), touch.corners(SCREEN)[1]);
        for (start, at) in [(trigger, button), (button, trigger)] {
            let thumb = Pointer { id: 1, start, at, pressed: false, released: false };
            assert_eq!(effect(&mut touch, thumb), (false, true));
        }
    }

    #[test]
    fn a_dash_button_that_is_no_longer_drawn_is_part_of_the_trigger() {
        let mut touch = TouchControls::default();
        let at = draw_button(&mut touch).center();
        touch.update(&[], 180.0);
        touch.update(&[Pointer { id: 1, start: at, at, pressed: true, released: false }], 180.0);
        assert_eq!((touch.is_dashing(), touch.is_firing()), (false, true));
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
