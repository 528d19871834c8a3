//! The match as far as it has been animated, and the state of the two fighters.

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::{
    Seat,
    games::stance::{Body, Deed, Event, Outcome, Perk, Phase, SLOTS, Stance, TRACK, View},
};

use super::{
    card_text,
    fighters::SEATS,
    played_turn::PlayedTurn,
    poses::{self, is_thrown},
    sounds,
};
use crate::{
    art::{Animator, fighter},
    audio::AudioQueue,
    fx::{EffectQuality, Popups, Shake, easing},
    gfx::palette,
    roster::Roster,
    stage::side_of,
};

/// The width of one cell of the track, in the art's units.
pub(super) const CELL: f32 = 205.0;
/// How high a fighter in the air is drawn, in the art's units.
pub(super) const LIFT: f32 = 115.0;

/// One step of the animation. A slot takes two steps, so that a blow is seen to swing before it lands.
#[derive(Clone, Copy)]
pub(super) enum FightStep {
    WindUp { slot: u8, deeds: [Option<Deed>; 2], bodies: [Body; 2] },
    Show(Event),
}

impl FightStep {
    pub(super) fn of(event: Event) -> impl Iterator<Item = Self> {
        let wind_up = if let Event::Acted { slot, deeds, bodies } = event {
            Some(Self::WindUp { slot, deeds, bodies })
        } else {
            None
        };
        wind_up.into_iter().chain([Self::Show(event)])
    }
}

pub(super) struct FighterSprite {
    pub(super) animator: Animator,
    /// Where the fighter's feet are, measured from the middle of the track.
    pub(super) at: Vec2,
    /// This follows the health down slowly, so that the health bar shows what a blow took.
    pub(super) lagging_health: f32,
}

pub(super) struct Fight {
    pub(super) shown: View,
    /// The turn that is being played.
    pub(super) turn: Option<PlayedTurn>,
    pub(super) last_turn: Option<PlayedTurn>,
    pub(super) slot: Option<usize>,
    pub(super) commentary: String,
    pub(super) fighters: [FighterSprite; 2],
    pub(super) popups: Popups,
    pub(super) shake: Shake,
    pub(super) time: f32,
    /// It is set once a bout has ended, and holds the winner unless the bout was drawn.
    bout_result: Option<Option<Seat>>,
}

impl Default for Fight {
    fn default() -> Self {
        let fighter = |x| FighterSprite {
            animator: Animator::new(&fighter::STAND),
            at: vec2(x, 0.0),
            lagging_health: 0.0,
        };
        Self {
            shown: View::default(),
            turn: None,
            last_turn: None,
            slot: None,
            commentary: String::new(),
            fighters: [-CELL, CELL].map(fighter),
            popups: Popups::default(),
            shake: Shake::default(),
            time: 0.0,
            bout_result: None,
        }
    }
}

impl Fight {
    /// Shows the match as it stands, or with the fighters as they were after the slot `looked_at` of the last turn.
    pub(super) fn catch_up(&mut self, view: &View, looked_at: Option<usize>) {
        self.shown.clone_from(view);
        (self.last_turn, self.slot) = (self.turn.take().or(self.last_turn), None);
        if let Some(bodies) = self.last_turn.zip(looked_at).and_then(|(turn, slot)| turn.bodies[slot]) {
            self.pose(bodies);
        }
        for (fighter, public) in self.fighters.iter_mut().zip(&self.shown.fighters) {
            if fighter.animator.is_playing(&fighter::KO) && public.body.health > 0 {
                fighter.animator.play(&fighter::STAND);
            }
        }
        self.bout_result.take_if(|_| view.phase != Phase::Over);
    }

    pub(super) fn has_bout_ended(&self) -> bool {
        self.bout_result.is_some()
    }

    /// Starts one step of the animation, and returns its length in seconds.
    pub(super) fn begin(&mut self, step: FightStep, roster: &Roster, audio: &mut AudioQueue) -> f32 {
        match step {
            FightStep::WindUp { slot, deeds, bodies } => self.wind_up(slot.into(), deeds, bodies, audio),
            FightStep::Show(Event::Acted { slot, deeds, bodies }) => {
                self.land(slot.into(), deeds, bodies, roster, audio)
            }
            FightStep::Show(Event::Revealed { plans }) => {
                self.turn = Some(PlayedTurn { plans, ..PlayedTurn::default() });
                self.commentary = "Both plans are shown.".into();
                audio.play(sounds::REVEAL);
                0.9
            }
            FightStep::Show(Event::BoutBegan { bout, bodies }) => {
                (self.shown.bout, self.bout_result, self.commentary) =
                    (bout, None, format!("Bout {bout} begins."));
                self.fighters.iter_mut().for_each(|fighter| fighter.animator.play(&fighter::CHARGE));
                self.pose(bodies);
                audio.play(sounds::GONG);
                1.2
            }
            FightStep::Show(Event::TurnBegan { turn, bodies }) => {
                (self.shown.turn, self.slot) = (turn, None);
                self.pose(bodies);
                0.3
            }
            FightStep::Show(Event::Burned { seat }) => {
                self.tick_health(seat, -1, "Burn -1", palette::ORANGE, audio)
            }
            FightStep::Show(Event::Mended { seat }) => self.tick_health(seat, 1, "+1", palette::GREEN, audio),
            FightStep::Show(Event::BoutEnded { winner }) => {
                self.commentary = winner.map_or("The bout is drawn.".into(), |seat| {
                    format!("{} wins the bout.", roster.name(seat))
                });
                winner.into_iter().for_each(|seat| self.shown.fighters[side_of(seat)].wins += 1);
                (self.bout_result, self.slot) = (Some(winner), None);
                // The popups are cleared, because on a phone the last of them would cover the announcement.
                self.popups = Popups::default();
                audio.play(sounds::GONG);
                2.4
            }
            FightStep::Show(Event::Shuffled { .. }) => {
                audio.play(sounds::REVEAL);
                0.0
            }
            FightStep::Show(_) => 0.0,
        }
    }

    /// Moves the fighters. `preview` shows a player who is planning the stance that their fighter will be in.
    pub(super) fn update(&mut self, preview: Option<(Seat, Stance)>, quality: EffectQuality, dt: f32) {
        self.time += dt;
        self.popups.update(dt);
        self.shake.update(if quality.shakes { dt } else { f32::MAX });
        for ((seat, fighter), public) in SEATS.into_iter().zip(&mut self.fighters).zip(&self.shown.fighters) {
            let planned = preview.filter(|(planner, _)| *planner == seat).map(|(_, stance)| stance);
            let is_resting = self.bout_result.is_some() || public.body.health == 0;
            let stance = if is_resting { Stance::Standing } else { planned.unwrap_or(public.body.stance) };
            let from_middle = (f32::from(public.body.advance) - f32::from(TRACK / 2)) * CELL;
            let goal = vec2(from_middle * facing(seat), if stance == Stance::Air { -LIFT } else { 0.0 });
            fighter.at += (goal - fighter.at) * easing(13.0, dt);

            if public.body.health == 0 && !fighter.animator.is_playing(&fighter::KO) {
                fighter.animator.play(&fighter::KO);
            }
            fighter.animator.update(dt);
            fighter.animator.loop_when_idle(match stance {
                _ if self.bout_result == Some(Some(seat)) => &fighter::WIN,
                Stance::Standing if (goal.x - fighter.at.x).abs() > 12.0 => &fighter::WALK,
                _ if self.shown.phase == Phase::Draft && self.shown.turn == 0 && !public.committed => {
                    &fighter::THINK
                }
                _ => poses::resting(stance),
            });
            let health = f32::from(public.body.health);
            fighter.lagging_health = (fighter.lagging_health - 5.0 * dt).max(health);
        }
    }

    fn wind_up(
        &mut self,
        slot: usize,
        deeds: [Option<Deed>; 2],
        after: [Body; 2],
        audio: &mut AudioQueue,
    ) -> f32 {
        let mut seconds = 0.16;
        self.slot = Some(slot);
        for (side, Deed { card, outcome, .. }) in deeds_by_side(deeds) {
            let (body, animator) = (&mut self.shown.fighters[side].body, &mut self.fighters[side].animator);
            if let Outcome::Skipped(stance) = outcome {
                animator.play(poses::shrug(stance));
                continue;
            }
            animator.play(poses::action(card, body.stance));
            body.stance = card.face().into.unwrap_or(body.stance);
            if card.face().step != 0 {
                body.advance = after[side].advance;
            }
            audio.play(sounds::of_wind_up(card));
            seconds = f32::max(seconds, if is_thrown(card) { 0.42 } else { 0.0 });
        }
        seconds
    }

    fn land(
        &mut self,
        slot: usize,
        deeds: [Option<Deed>; 2],
        after: [Body; 2],
        roster: &Roster,
        audio: &mut AudioQueue,
    ) -> f32 {
        let mut lines = Vec::new();
        self.turn.get_or_insert_default().bodies[slot % SLOTS] = Some(after);
        for (side, deed) in deeds_by_side(deeds) {
            self.turn.get_or_insert_default().deeds[side][slot % SLOTS] = Some(deed);
            lines.push(format!("{}: {}", roster.name(SEATS[side]), card_text::deed(deed)));
            sounds::of_outcome(deed).into_iter().for_each(|sound| audio.play(sound));
            match (deed.outcome, deed.card.face().perk) {
                (Outcome::Hit(damage), _) => {
                    self.pop(1 - side, format!("-{damage}"), 24.0, palette::GOLD);
                    self.shake.add_impulse(0.3 + 0.07 * f32::from(damage));
                    self.fighters[1 - side].animator.play(poses::hurt(after[1 - side].stance));
                }
                (Outcome::Skipped(now), _) => {
                    self.pop(side, format!("Skipped: {}", card_text::stance(now)), 11.0, palette::RED);
                }
                (Outcome::TooFar, _) => self.pop(side, "Too far", 11.0, palette::MUTED),
                (Outcome::Missed(_), _) => self.pop(1 - side, "Dodged", 11.0, palette::GREEN),
                (Outcome::Blocked, _) => self.pop(1 - side, "Blocked", 11.0, palette::CYAN),
                (_, Some(Perk::Heal(_))) => self.pop(side, "Healed", 11.0, palette::GREEN),
                (_, Some(_)) => self.pop(side, card_text::summary(deed.card), 11.0, palette::VIOLET),
                _ => {}
            }
        }
        self.commentary = lines.join(" ");
        self.pose(after);
        if deeds_by_side(deeds).all(|(_, deed)| deed.outcome == Outcome::Done) { 0.4 } else { 0.75 }
    }

    fn tick_health(
        &mut self,
        seat: Seat,
        change: i8,
        word: &str,
        color: Color,
        audio: &mut AudioQueue,
    ) -> f32 {
        let health = &mut self.shown.fighters[side_of(seat)].body.health;
        *health = health.saturating_add_signed(change);
        self.pop(side_of(seat), word, 14.0, color);
        audio.play(if change < 0 { sounds::FIRE } else { sounds::HEAL });
        0.5
    }

    fn pose(&mut self, bodies: [Body; 2]) {
        self.shown.fighters.iter_mut().zip(bodies).for_each(|(public, body)| public.body = body);
    }

    fn pop(&mut self, side: usize, text: impl Into<String>, height: f32, color: Color) {
        let over = vec2(-60.0 * facing(SEATS[side]), -230.0);
        self.popups.add(vec2(self.fighters[side].at.x, 0.0) + over, text, height, color);
    }
}

/// Returns 1 for the fighter who faces right, and -1 for the other.
pub(super) fn facing(seat: Seat) -> f32 {
    if seat == Seat(0) { 1.0 } else { -1.0 }
}

pub(super) fn deeds_by_side(deeds: [Option<Deed>; 2]) -> impl Iterator<Item = (usize, Deed)> {
    deeds.into_iter().enumerate().filter_map(|(side, deed)| Some((side, deed?)))
}
