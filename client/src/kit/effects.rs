//! Effects and sounds that a stage starts, and that then run by themselves.

use std::{cell::RefCell, fmt::Display};

use macroquad::prelude::{Color, Vec2};

use super::scene::{Scene, Surface};
use crate::{
    audio::{Sound, Tone},
    fx::Burst,
    gfx::{Tint, palette},
};

const MOST_SPARKS: u32 = 1000;
const SPARK_SECONDS: f32 = 0.7;
const SHOCKWAVE_SECONDS: f32 = 0.5;
const POPUP_HEIGHT: f32 = 11.0;

/// Effects. Each is started once, usually in [`on_event`](super::Stage::on_event), and then runs by itself. They
/// follow the player's settings, and thin out on a slow device.
impl<G> Scene<'_, G> {
    /// Throws out up to 1,000 sparks. The fastest start at `speed` pixels a second, and fly about a third as far.
    pub fn sparks(&mut self, at: Vec2, count: u32, speed: f32, color: Color) {
        let burst = Burst::round(count.min(MOST_SPARKS), speed, SPARK_SECONDS);
        self.state.particles.burst(at, burst, [color.mixed(palette::WHITE, 0.6), color]);
    }

    /// Starts a ring that spreads to `radius` as it fades.
    pub fn shockwave(&mut self, at: Vec2, radius: f32, color: Color) {
        self.state.particles.ring(at, radius, SHOCKWAVE_SECONDS, color);
    }

    /// Starts a number or a few words that rise and fade.
    pub fn popup(&mut self, at: Vec2, text: impl Display, color: Color) {
        self.state.popups.add(at, text.to_string(), POPUP_HEIGHT, color);
    }

    /// Shakes the world, with a `strength` from 0 to 1.
    pub fn shake(&mut self, strength: f32) {
        self.state.shake.add_impulse(strength);
    }

    /// Plays a sound, which is one or more tones at once.
    ///
    /// ```
    /// use seedcade_client::kit::{Tone, Wave};
    ///
    /// const ZAP: &[Tone] = &[Tone::new(Wave::Square, 880.0, 0.1, 0.2).with_glide(0.5)];
    /// # fn fire<G>(scene: &mut seedcade_client::kit::Scene<G>) {
    /// scene.play(ZAP);
    /// # }
    /// ```
    pub fn play(&mut self, tones: &'static [Tone]) {
        if let Surface::Screen(ui) = &mut self.showing.surface {
            ui.audio.play(sound_of(tones));
        }
    }
}

/// Gives the tones a lasting name, because the mixer renders a sound once and then finds it by its name.
fn sound_of(tones: &'static [Tone]) -> &'static Sound {
    thread_local!(static KNOWN: RefCell<Vec<&'static Sound>> = const { RefCell::new(Vec::new()) });
    KNOWN.with_borrow_mut(|known| {
        known.iter().copied().find(|sound| std::ptr::eq(sound.tones, tones)).unwrap_or_else(|| {
            let name = format!("kit {}", known.len()).leak();
            known.push_mut(Box::leak(Box::new(Sound { name, tones })))
        })
    })
}
