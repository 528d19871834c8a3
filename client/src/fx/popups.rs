//! Words and numbers that rise from the place where something happened.

use macroquad::prelude::{Color, Rect, Vec2};

use super::{ease_out, span};
use crate::gfx::{Canvas, Lettering, Tint, around, palette};

const LIFE_SECONDS: f32 = 1.2;
/// Popups that appear this close together, in world units, are stacked.
const CROWDED: f32 = 40.0;
const MOST: usize = 32;

struct Popup {
    at: Vec2,
    text: String,
    height: f32,
    color: Color,
    age: f32,
    /// How far up the screen the popup starts, so that it clears others that appeared with it.
    lift: f32,
}

#[derive(Default)]
pub(crate) struct Popups(Vec<Popup>);

impl Popups {
    /// Adds a popup. `at` is in world units, and `height` is in layout units.
    pub(crate) fn add(&mut self, at: Vec2, text: impl Into<String>, height: f32, color: Color) {
        self.0.drain(..(self.0.len() + 1).saturating_sub(MOST));
        let crowd = self.0.iter().filter(|other| other.age < 0.3 && other.at.distance(at) < CROWDED).count();
        let lift = crowd.min(4) as f32 * (height + 14.0);
        self.0.push(Popup { at, text: text.into(), height, color, age: 0.0, lift });
    }

    pub(crate) fn update(&mut self, dt: f32) {
        self.0.retain_mut(|popup| {
            popup.age += dt / LIFE_SECONDS;
            popup.age < 1.0
        });
    }

    /// Draws every popup, keeping each between the left and right edges of `within`.
    pub(crate) fn draw(&self, canvas: &mut Canvas, within: Rect, to_screen: impl Fn(Vec2) -> Vec2) {
        for Popup { at, text, height, color, age, lift } in &self.0 {
            let (height, opacity) = (height * (1.5 - 0.5 * ease_out(age * 6.0)), 1.0 - span(*age, 0.7, 1.0));
            let style = Lettering::new(height, color.faded(opacity));
            let (width, mut centre) =
                (style.width(text) + 14.0, to_screen(*at) - Vec2::Y * (lift + 30.0 * ease_out(*age)));
            centre.x = centre.x.min(within.right() - width / 2.0).max(within.x + width / 2.0);
            let rect = around(centre, width, height + 12.0);
            canvas.panel(rect, 8.0, palette::NIGHT.faded(0.7 * opacity));
            canvas.letter(text, rect, style);
        }
    }
}
