//! What each event sounds like.

use seedcade_shared::{
    Seat,
    games::five_point_five::{BlastCause, BulletKind, Event, Impact, Phase, RockKind, RockSize, THRUST},
    math,
};

use super::scene::ArenaScene;
use crate::{
    audio::{AudioQueue, Sound, Tone, Wave::*, sounds},
    platform::Voice,
    stage::px,
};

/// Other ships are quieter than the player's own.
const RIVAL_GAIN: f32 = 0.5;
/// Each seat's gun has its own pitch, and together they make a chord.
const GUN_PITCHES: [f32; 5] = [1.0, 1.189, 0.749, 1.498, 0.891];
const SECONDS_BETWEEN_RUMBLES: f32 = 0.13;

sounds! {
    SHOT = [Tone::new(Square, 1174.7, 0.13, 0.16).with_glide(0.25), Tone::new(Sine, 587.3, 0.09, 0.1).with_glide(0.5)];
    ENGINE = [Tone::new(Noise, 520.0, 0.3, 0.17).with_attack(0.1)];
    SMALL_ROCK = [Tone::new(Noise, 3600.0, 0.2, 0.3).with_glide(0.35), Tone::new(Triangle, 392.0, 0.1, 0.14).with_glide(0.5)];
    MEDIUM_ROCK = [Tone::new(Noise, 2000.0, 0.38, 0.36).with_glide(0.25), Tone::new(Sine, 180.0, 0.2, 0.24).with_glide(0.45)];
    LARGE_ROCK = [Tone::new(Noise, 1200.0, 0.75, 0.42).with_glide(0.15), Tone::new(Sine, 120.0, 0.45, 0.36).with_glide(0.35)];
    PUSH = [Tone::new(Sine, 190.0, 0.14, 0.36).with_glide(1.9)];
    SHIELD = [Tone::new(Triangle, 1568.0, 0.26, 0.2).with_glide(0.8), Tone::new(Sine, 2217.5, 0.2, 0.13)];
    HULL = [Tone::new(Saw, 174.6, 0.24, 0.34).with_glide(0.5), Tone::new(Noise, 4200.0, 0.12, 0.28)];
    BUMP = [Tone::new(Sine, 140.0, 0.22, 0.45).with_glide(0.4), Tone::new(Noise, 900.0, 0.12, 0.22)];
    WRECK = [Tone::new(Noise, 2400.0, 0.8, 0.4).with_glide(0.1), Tone::new(Square, 440.0, 0.6, 0.17).with_glide(0.15)];
    RESPAWN = [Tone::new(Triangle, 220.0, 0.45, 0.24).with_glide(4.0).with_attack(0.15)];
    POWER_UP = [
        Tone::new(Square, 587.3, 0.1, 0.15),
        Tone::new(Square, 880.0, 0.1, 0.15).after(0.06),
        Tone::new(Square, 1174.7, 0.3, 0.15).after(0.12),
    ];
    KILL = [
        Tone::new(Noise, 3000.0, 1.6, 0.38).with_glide(0.04),
        Tone::new(Sine, 110.0, 1.0, 0.36).with_glide(0.28),
        Tone::new(Saw, 587.3, 0.7, 0.12).with_glide(0.1),
    ];
    GO = [Tone::new(Square, 880.0, 0.55, 0.17), Tone::new(Triangle, 440.0, 0.55, 0.2)];
    CRUMBLING = [Tone::new(Noise, 260.0, 2.0, 0.55).with_attack(0.5).with_glide(0.5)];
    DUEL = [
        Tone::new(Sine, 130.0, 1.3, 0.3).with_glide(0.25),
        Tone::new(Noise, 6000.0, 1.1, 0.16).with_glide(0.1),
        Tone::new(Saw, 73.4, 2.2, 0.2).with_attack(0.05),
        Tone::new(Saw, 146.8, 0.4, 0.16),
        Tone::new(Saw, 220.0, 0.4, 0.14).after(0.22),
        Tone::new(Saw, 311.1, 1.6, 0.14).after(0.44),
        Tone::new(Saw, 155.6, 1.6, 0.12).after(0.44),
    ];
    CLOSING = [
        Tone::new(Saw, 392.0, 0.5, 0.26).with_glide(1.5).with_attack(0.2),
        Tone::new(Saw, 392.0, 0.5, 0.26).with_glide(1.5).with_attack(0.2).after(0.45),
        Tone::new(Saw, 392.0, 0.7, 0.26).with_glide(1.5).with_attack(0.2).after(0.9),
    ];
    SPREAD_SHOT = [Tone::new(Saw, 880.0, 0.14, 0.16).with_glide(0.3), Tone::new(Noise, 5200.0, 0.08, 0.14)];
    HOMING_SHOT = [Tone::new(Triangle, 440.0, 0.24, 0.2).with_glide(2.6), Tone::new(Noise, 1800.0, 0.2, 0.08)];
    NUDGE_SHOT = [Tone::new(Sine, 330.0, 0.16, 0.22).with_glide(0.6)];
    DASH = [
        Tone::new(Noise, 900.0, 0.3, 0.34).with_glide(6.0).with_attack(0.04),
        Tone::new(Saw, 146.8, 0.2, 0.14).with_glide(3.0),
    ];
    PARRY = [
        Tone::new(Triangle, 2349.3, 0.6, 0.22),
        Tone::new(Sine, 3520.0, 0.45, 0.14),
        Tone::new(Noise, 8000.0, 0.05, 0.25),
        Tone::new(Square, 587.3, 0.2, 0.12).with_glide(3.0).after(0.16),
    ];
    RAM = [
        Tone::new(Sine, 160.0, 0.3, 0.4).with_glide(0.3),
        Tone::new(Noise, 3000.0, 0.09, 0.3),
        Tone::new(Noise, 2200.0, 0.35, 0.24).with_glide(0.2).after(0.1),
    ];
    CLANG = [Tone::new(Square, 622.3, 0.16, 0.13), Tone::new(Triangle, 1661.2, 0.22, 0.15), Tone::new(Noise, 6000.0, 0.04, 0.2)];
    CHIME = [Tone::new(Sine, 1318.5, 0.1, 0.18), Tone::new(Sine, 1975.5, 0.35, 0.18).after(0.06)];
    BLAST = [
        Tone::new(Noise, 1600.0, 1.0, 0.42).with_glide(0.08),
        Tone::new(Sine, 90.0, 0.6, 0.4).with_glide(0.35),
    ];
    SHOCK_WAVE = [Tone::new(Sine, 420.0, 0.5, 0.36).with_glide(0.12), Tone::new(Noise, 5000.0, 0.4, 0.16).with_glide(0.15)];
    BURN = [Tone::new(Saw, 98.0, 0.3, 0.26).with_glide(1.4), Tone::new(Noise, 7000.0, 0.28, 0.18).with_glide(0.4)];
    BUMPER = [Tone::new(Sine, 196.0, 0.2, 0.34).with_glide(2.5), Tone::new(Triangle, 1046.5, 0.35, 0.18).after(0.02)];
    PORTAL = [
        Tone::new(Sine, 1400.0, 0.16, 0.2).with_glide(0.15),
        Tone::new(Triangle, 220.0, 0.3, 0.22).with_glide(7.0).after(0.1),
    ];
    PICKUP_CHANGED = [Tone::new(Triangle, 784.0, 0.07, 0.2), Tone::new(Triangle, 1046.5, 0.12, 0.2).after(0.06)];
    TURRET = [Tone::new(Square, 146.8, 0.1, 0.16), Tone::new(Square, 220.0, 0.2, 0.16).after(0.11)];
    PERK = [
        Tone::new(Triangle, 587.3, 0.5, 0.16),
        Tone::new(Triangle, 740.0, 0.5, 0.16).after(0.07),
        Tone::new(Triangle, 880.0, 0.5, 0.16).after(0.14),
        Tone::new(Sine, 1480.0, 0.7, 0.14).after(0.21),
    ];
    REWIND = [Tone::new(Saw, 1200.0, 0.35, 0.12).with_glide(0.12).with_attack(0.08), Tone::new(Noise, 6000.0, 0.35, 0.14).with_glide(0.2).with_attack(0.1)];
    ROUND_OVER = [
        Tone::new(Triangle, 440.0, 0.3, 0.24).after(0.35),
        Tone::new(Triangle, 587.3, 0.3, 0.24).after(0.5),
        Tone::new(Triangle, 880.0, 1.1, 0.24).after(0.65),
    ];
}

pub(super) fn play(scene: &ArenaScene, events: &[Event], dt: f32, audio: &mut AudioQueue) {
    let pan = |pos| Voice::at(scene.viewport.to_screen(px(pos)).x, scene.window).pan;
    let is_near = |seat| scene.roster.own.is_empty() || scene.roster.is_own(seat);
    for &event in events {
        let Some(SoundEvent { sound, pos, seat, speed }) = SoundEvent::of(event) else { continue };
        let is_unsure = matches!(event, Event::Hit { seat, .. } if scene.may_yet_parry(seat));
        let gain = if seat.is_none_or(is_near) && !is_unsure { 1.0 } else { RIVAL_GAIN };
        audio.play_as(sound, Voice { gain, pan: pos.map_or(0.0, pan), speed });
    }
    if scene.time % SECONDS_BETWEEN_RUMBLES < dt && scene.view.phase != Phase::Countdown {
        let own = scene.visible_ships().filter(|ship| scene.roster.is_own(ship.seat));
        for ship in own.filter(|ship| ship.controls.has(THRUST)) {
            audio.play_as(ENGINE, Voice { pan: pan(ship.pos), ..Voice::PLAIN });
        }
    }
}

struct SoundEvent {
    sound: &'static Sound,
    pos: Option<math::Vec2>,
    /// The seat that the sound is about. Another player's sound is quieter.
    seat: Option<Seat>,
    speed: f32,
}

impl SoundEvent {
    fn of(event: Event) -> Option<Self> {
        let plain = |sound| Self { sound, pos: None, seat: None, speed: 1.0 };
        let at = |sound, pos, seat| Self { pos: Some(pos), seat, ..plain(sound) };
        Some(match event {
            Event::Fired { seat, pos, power, kind, .. } => {
                let sound = match kind {
                    BulletKind::Spread => SPREAD_SHOT,
                    BulletKind::Homing => HOMING_SHOT,
                    BulletKind::Nudge => NUDGE_SHOT,
                    _ => SHOT,
                };
                let speed = GUN_PITCHES[seat.index() % GUN_PITCHES.len()] * (1.0 - 0.1 * f32::from(power));
                Self { speed, ..at(sound, pos, Some(seat)) }
            }
            Event::RockBroke { size: RockSize::Large, pos, .. } => at(LARGE_ROCK, pos, None),
            Event::RockBroke { size: RockSize::Medium, pos, .. } => at(MEDIUM_ROCK, pos, None),
            Event::RockBroke { pos, .. } => at(SMALL_ROCK, pos, None),
            Event::Hit { impact: Impact::Hull, pos, .. } => at(HULL, pos, None),
            Event::Hit { impact: Impact::Shield, pos, .. } => at(SHIELD, pos, None),
            Event::Hit { seat, pos, .. } => at(PUSH, pos, Some(seat)),
            Event::Bumped { seat, pos, .. } => at(BUMP, pos, Some(seat)),
            Event::Wrecked { seat, pos, .. } => at(WRECK, pos, Some(seat)),
            Event::Respawned { seat, pos, .. } => at(RESPAWN, pos, Some(seat)),
            Event::Collected { seat, pos, level, .. } => {
                Self { speed: 0.88 + 0.12 * f32::from(level), ..at(POWER_UP, pos, Some(seat)) }
            }
            Event::Destroyed { pos, .. } => at(KILL, pos, None),
            Event::RoundBegan { .. } => plain(GO),
            Event::Crumbling => plain(CRUMBLING),
            Event::DuelBegan => plain(DUEL),
            Event::Closing => plain(CLOSING),
            Event::RoundOver { .. } => plain(ROUND_OVER),
            Event::Dashed { seat, pos, .. } => at(DASH, pos, Some(seat)),
            Event::Parried { pos, .. } => at(PARRY, pos, None),
            Event::Rammed { pos, .. } => at(RAM, pos, None),
            // The pitch rises as the rock comes nearer to breaking.
            Event::Chipped { kind, hits_left, by, pos, .. } => {
                let sound = if kind == RockKind::Rich { CHIME } else { CLANG };
                Self { speed: (1.3 - 0.06 * f32::from(hits_left)).max(0.7), ..at(sound, pos, by) }
            }
            Event::Blast { cause: BlastCause::ShockWave, pos, .. } => at(SHOCK_WAVE, pos, None),
            Event::Blast { pos, .. } => at(BLAST, pos, None),
            Event::Hurt { seat, pos, .. } => at(BURN, pos, Some(seat)),
            Event::Bounced { seat, pos, .. } => at(BUMPER, pos, Some(seat)),
            Event::Teleported { seat, pos, .. } => at(PORTAL, pos, Some(seat)),
            Event::PickupChanged { pos, .. } => at(PICKUP_CHANGED, pos, None),
            Event::ReachedEdge { seat, pos, .. } => at(TURRET, pos, Some(seat)),
            Event::PerkTaken { seat, .. } => Self { seat: Some(seat), ..plain(PERK) },
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use seedcade_shared::{Seed, game::BotLevel, games, replay::Exhibition};

    use super::*;

    #[test]
    fn every_event_of_real_matches_has_a_sound_and_every_sound_an_event() {
        let sound = |event| SoundEvent::of(event).unwrap_or_else(|| panic!("{event:?} is silent")).sound.name;
        // Bots end a duel before the arena closes in, so that event is added by hand.
        let mut heard = BTreeSet::from([ENGINE.name, REWIND.name, sound(Event::Closing)]);
        // Easy bots leave many rocks for long enough that they crumble. Five rounds go through every arena.
        let lineups = [("rocks", 10, vec![BotLevel::Easy; 2]), ("wins", 5, vec![BotLevel::Hard; 5])];
        for (seed, (setting, value, bots)) in (0..).zip(lineups) {
            let mut setup = games::find(games::five_point_five::ID).unwrap().setup(Seed::Open(seed), 2);
            setup.settings.insert(setting.into(), value);
            let mut exhibition = Exhibition::new(setup, &bots).unwrap();
            while exhibition.step() {
                heard.extend(exhibition.events().into_iter().map(sound));
            }
        }
        assert_eq!(heard, ALL.iter().map(|sound| sound.name).collect());
    }
}
