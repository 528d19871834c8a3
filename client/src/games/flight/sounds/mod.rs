//! The flight games' sounds.

mod music;

use macroquad::{prelude::Vec2, rand::gen_range};
use seedcade_shared::{
    Seat,
    games::flight::{Breed, Event, SPACE_SIZE, THRUST, Tactic},
    math,
};

pub(super) use self::music::tracks;
use super::scene::FlightScene;
use crate::{
    audio::{AudioQueue, Sound, Tone, Wave::*, sounds},
    fx::span,
    gfx::across_wrap,
    platform::Voice,
    stage::{direction, px},
};

/// Team-mates are quieter than the player's own ship.
const MATE_GAIN: f32 = 0.4;
const SECONDS_BETWEEN_RUMBLES: f32 = 0.13;
const SECONDS_BETWEEN_BEEPS: f32 = 0.25;
/// A sound is at its full volume up to the first distance, and silent from the second.
const EARSHOT: [f32; 2] = [450.0, 1400.0];

sounds! {
    SHOT = [Tone::new(Triangle, 1250.0, 0.08, 0.11).with_glide(0.3), Tone::new(Saw, 420.0, 0.05, 0.05).with_glide(0.5)];
    ENGINE = [Tone::new(Noise, 420.0, 0.3, 0.17).with_attack(0.1)];
    ENEMY_SHOT = [Tone::new(Square, 330.0, 0.2, 0.1).with_glide(0.55)];
    STRUCK = [Tone::new(Triangle, 1760.0, 0.07, 0.2), Tone::new(Noise, 5000.0, 0.05, 0.12)];
    KILLED = [Tone::new(Noise, 1900.0, 0.7, 0.38).with_glide(0.12), Tone::new(Sine, 140.0, 0.4, 0.3).with_glide(0.35)];
    NODE = [Tone::new(Sine, 659.3, 0.35, 0.26).with_glide(2.0), Tone::new(Triangle, 1318.5, 0.3, 0.14).after(0.15)];
    HIT = [Tone::new(Saw, 200.0, 0.3, 0.34).with_glide(0.45), Tone::new(Noise, 3800.0, 0.15, 0.26)];
    LOST = [Tone::new(Noise, 2800.0, 1.5, 0.4).with_glide(0.05), Tone::new(Sine, 100.0, 1.1, 0.36).with_glide(0.3)];
    CLEARED = [
        Tone::new(Triangle, 493.9, 0.25, 0.22).after(0.2),
        Tone::new(Triangle, 659.3, 0.25, 0.22).after(0.35),
        Tone::new(Triangle, 987.8, 1.0, 0.22).after(0.5),
    ];
    POP = [Tone::new(Noise, 3400.0, 0.2, 0.24).with_glide(0.25), Tone::new(Sine, 420.0, 0.12, 0.2).with_glide(0.4)];
    WRECKED = [
        Tone::new(Noise, 2400.0, 0.8, 0.34).with_glide(0.1),
        Tone::new(Sine, 110.0, 0.8, 0.3).with_glide(0.35),
        Tone::new(Noise, 1500.0, 0.5, 0.24).with_glide(0.2).after(0.35),
        Tone::new(Noise, 1900.0, 1.6, 0.36).with_glide(0.05).after(0.85),
        Tone::new(Sine, 80.0, 1.4, 0.36).with_glide(0.35).after(0.85),
    ];
    BLAST = [Tone::new(Noise, 900.0, 0.55, 0.36).with_glide(0.15), Tone::new(Sine, 95.0, 0.45, 0.34).with_glide(0.4)];
    RAIL = [Tone::new(Saw, 2400.0, 0.28, 0.14).with_glide(0.1), Tone::new(Noise, 6000.0, 0.08, 0.1)];
    LAUNCH = [Tone::new(Noise, 700.0, 0.45, 0.2).with_glide(3.0).with_attack(0.05)];
    BEEP = [Tone::new(Sine, 1480.0, 0.07, 0.13)];
    HUM = [Tone::new(Saw, 82.4, 0.4, 0.13).with_attack(0.1), Tone::new(Square, 166.0, 0.4, 0.05).with_attack(0.1)];
    BLOCKED = [Tone::new(Sine, 2350.0, 0.09, 0.1).with_glide(1.15), Tone::new(Triangle, 3130.0, 0.05, 0.05)];
    EXPOSED = [Tone::new(Saw, 880.0, 0.7, 0.2).with_glide(0.12), Tone::new(Noise, 7000.0, 0.4, 0.16).with_glide(0.3)];
    MENDED = [Tone::new(Sine, 880.0, 0.18, 0.1).with_glide(1.5).with_attack(0.04)];
    ARRIVING = [
        Tone::new(Sine, 160.0, 0.75, 0.17).with_glide(4.0).with_attack(0.5),
        Tone::new(Noise, 900.0, 0.75, 0.08).with_glide(5.0).with_attack(0.55),
    ];
    BEGAN = [Tone::new(Saw, 164.8, 0.6, 0.16), Tone::new(Saw, 246.9, 0.8, 0.14).after(0.16)];
    SIREN = [
        Tone::new(Square, 440.0, 0.34, 0.11).with_glide(1.5).with_attack(0.12).after(0.25),
        Tone::new(Square, 440.0, 0.4, 0.11).with_glide(1.5).with_attack(0.12).after(0.6),
    ];
    OVERTIME = [
        Tone::new(Saw, 233.1, 0.4, 0.24),
        Tone::new(Saw, 220.0, 0.4, 0.24).after(0.35),
        Tone::new(Saw, 164.8, 1.1, 0.26).after(0.7),
    ];
    GATE_OPENED = [
        Tone::new(Sine, 82.4, 1.4, 0.24).with_glide(2.0).with_attack(0.3),
        Tone::new(Triangle, 659.3, 0.6, 0.15).after(0.3),
        Tone::new(Triangle, 987.8, 0.6, 0.15).after(0.42),
        Tone::new(Triangle, 1318.5, 1.1, 0.15).after(0.54),
    ];
    JUMP = [
        Tone::new(Saw, 70.0, 1.6, 0.2).with_glide(12.0).with_attack(0.9),
        Tone::new(Noise, 500.0, 1.7, 0.2).with_glide(10.0).with_attack(1.1),
    ];
    SHIFTED = [Tone::new(Noise, 3000.0, 0.03, 0.14), Tone::new(Square, 330.0, 0.16, 0.1).with_glide(2.0).after(0.03)];
    UPGRADED = [
        Tone::new(Square, 329.6, 0.14, 0.1),
        Tone::new(Square, 493.9, 0.14, 0.1).after(0.08),
        Tone::new(Square, 659.3, 0.14, 0.1).after(0.16),
        Tone::new(Triangle, 1318.5, 0.6, 0.18).after(0.24),
    ];
    MULTIPLIED = [Tone::new(Triangle, 659.3, 0.1, 0.16), Tone::new(Triangle, 987.8, 0.25, 0.16).after(0.06)];
}

pub(super) fn play(scene: &FlightScene, events: &[Event], dt: f32, audio: &mut AudioQueue) {
    audio.music = Some(music::track(scene.variant, scene.view));
    let mut play = |(sound, voice): (&'static Sound, Voice)| {
        if voice.gain > 0.0 {
            audio.play_as(sound, voice);
        }
    };
    events.iter().filter_map(|&event| sound_of(scene, event)).for_each(&mut play);
    let is_thrusting =
        scene.view.flying().any(|ship| scene.roster.is_own(ship.seat) && ship.controls.has(THRUST));
    if is_thrusting && scene.time % SECONDS_BETWEEN_RUMBLES < dt {
        play((ENGINE, Voice::PLAIN));
    }
    // Some dangers last, and so have no event.
    for enemy in scene.view.enemies.iter().filter(|_| scene.time % SECONDS_BETWEEN_BEEPS < dt) {
        match (enemy.breed, enemy.tactic) {
            (Breed::Scout | Breed::Mine, Tactic::WindUp) => play((BEEP, voice_at(scene, enemy.pos))),
            (Breed::Emitter, Tactic::Attack) => play((HUM, voice_at(scene, enemy.pos))),
            _ => {}
        }
    }
}

fn sound_of(scene: &FlightScene, event: Event) -> Option<(&'static Sound, Voice)> {
    let enemy = |id: u8| scene.view.enemies.iter().find(|enemy| enemy.id == id);
    let of_seat = |seat: Seat| {
        let is_own = scene.roster.own.is_empty() || scene.roster.is_own(seat);
        Voice { gain: if is_own { 1.0 } else { MATE_GAIN }, ..Voice::PLAIN }
    };
    // A sound that repeats is less tiring if its pitch wanders.
    let varied = |voice| Voice { speed: gen_range(0.92, 1.08), ..voice };
    let raised = |voice, semitones: u8| Voice { speed: (f32::from(semitones) / 12.0).exp2(), ..voice };
    let near = |pos| varied(voice_at(scene, pos));
    Some(match event {
        Event::Fired { seat } => (SHOT, varied(of_seat(seat))),
        Event::EnemyFired { enemy: id } => enemy(id).map(|it| (gun_of(it.breed), near(it.pos)))?,
        Event::Struck { pos, .. } => (STRUCK, near(pos)),
        Event::Killed { breed, pos, .. } => (end_of(breed), near(pos)),
        Event::Collected { seat, .. } => (NODE, of_seat(seat)),
        Event::Hit { seat } => (HIT, of_seat(seat)),
        Event::Destroyed { .. } => (LOST, Voice::PLAIN),
        Event::Cleared { .. } => (if scene.view.gate.is_some() { JUMP } else { CLEARED }, Voice::PLAIN),
        Event::Began { .. } => (BEGAN, Voice::PLAIN),
        Event::Overtime => (OVERTIME, Voice::PLAIN),
        Event::Arriving => (ARRIVING, Voice::PLAIN),
        Event::Blocked { pos, .. } => (BLOCKED, near(pos)),
        Event::Blast { pos, .. } => (BLAST, near(pos)),
        Event::Exposed { enemy: id } => (EXPOSED, near(enemy(id)?.pos)),
        Event::Mended { by, .. } => (MENDED, near(enemy(by)?.pos)),
        Event::AlarmRaised { alarm } => (SIREN, raised(Voice::PLAIN, alarm)),
        Event::GateOpened => (GATE_OPENED, Voice::PLAIN),
        Event::Shifted { seat, power } => (SHIFTED, raised(of_seat(seat), power as u8 * 3)),
        Event::Upgraded { seat, .. } => (UPGRADED, of_seat(seat)),
        Event::Multiplied { seat, times } => (MULTIPLIED, raised(of_seat(seat), times.saturating_sub(2) * 2)),
        _ => return None,
    })
}

fn gun_of(breed: Breed) -> &'static Sound {
    match breed {
        Breed::Lancer => RAIL,
        Breed::Launcher | Breed::Carrier | Breed::Bomber => LAUNCH,
        _ => ENEMY_SHOT,
    }
}

fn end_of(breed: Breed) -> &'static Sound {
    match breed {
        Breed::Mite | Breed::Missile | Breed::Mine => POP,
        Breed::Carrier | Breed::Station | Breed::Mothership => WRECKED,
        _ => KILLED,
    }
}

/// How the nearest of this device's ships hears a sound from `pos`. If none of them is flying, any ship does.
fn voice_at(scene: &FlightScene, pos: math::Vec2) -> Voice {
    let has_own = scene.view.flying().any(|ship| scene.roster.is_own(ship.seat));
    let listeners = scene.view.flying().filter(|ship| !has_own || scene.roster.is_own(ship.seat));
    let voices = listeners.map(|ship| {
        let offset = across_wrap(px(pos) - px(ship.pos), px(SPACE_SIZE));
        let right = scene.variant.pick(direction(ship.heading).perp(), Vec2::X);
        let gain = (1.0 - span(offset.length(), EARSHOT[0], EARSHOT[1])).powi(2);
        Voice { gain, pan: (offset.dot(right) / 700.0).clamp(-0.8, 0.8), speed: 1.0 }
    });
    voices
        .max_by(|one, other| one.gain.total_cmp(&other.gain))
        .unwrap_or(Voice { gain: MATE_GAIN, ..Voice::PLAIN })
}
