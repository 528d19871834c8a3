//! A bot's tactics in the duel, in order of urgency.

use super::senses::{DASH_LENGTH, Senses};
use crate::{
    games::five_point_five::{
        BlastCause, Bullet, BulletKind, PowerUp, Ship,
        body::HasBody,
        buttons::BotIntent,
        constants::ARENA,
        r2::tuning::{BlastTuning, BulletTuning, dash, ship},
    },
    math::{Length, px},
};

/// How far inside the closing circle the bot wants to be.
const CLOSING_MARGIN: i32 = px(130);
/// A bot cannot react to a bullet that is younger than this, as a person could not.
const BULLET_NOTICED_AFTER: u16 = 12;
/// In a duel, the bot goes for a pickup only if no rival is this near.
const UNDISTURBED: i32 = px(520);

impl Senses<'_> {
    pub(super) fn play_duel(&self) -> Option<BotIntent> {
        let mut intent = self
            .stay_inside()
            .or_else(|| self.avoid_hazards())
            .or_else(|| self.collect_if_undisturbed())
            .or_else(|| self.hunt())
            .unwrap_or_default();
        intent.dash |= self.can_dash() && (self.can_parry() || self.can_ram());
        Some(intent)
    }

    /// From the edge, shoots at the rival who is nearest to winning the match.
    pub(super) fn harass(&self) -> Option<BotIntent> {
        let leader = self.rivals().max_by_key(|rival| (rival.wins, rival.score))?;
        Some(BotIntent { heading: Some(self.aim_at(leader.body())), thrust: false, fire: true, dash: false })
    }

    /// Flies towards the centre when the closing circle comes near.
    fn stay_inside(&self) -> Option<BotIntent> {
        let Length(radius) = self.view.closing_radius?;
        let inwards = ARENA.centre() - self.me.pos;
        if inwards.is_shorter_than(CLOSING_MARGIN.max(radius - CLOSING_MARGIN)) {
            return None;
        }
        self.fly_at(inwards.with_length(self.skill.cruise_speed))
    }

    fn collect_if_undisturbed(&self) -> Option<BotIntent> {
        let is_near = |rival: &Ship| self.offset_to(rival.pos).is_shorter_than(UNDISTURBED);
        if self.rivals().any(is_near) { None } else { self.collect(self.skill.pickup_range) }
    }

    fn hunt(&self) -> Option<BotIntent> {
        let rival = self.rivals().min_by_key(|rival| self.effort(rival.body()))?;
        let attack = self.attack(rival.body());
        // The bot keeps moving, because a ship at rest is easy to hit, but not into a brawl where aim counts for little.
        let is_slow = self.me.vel.is_shorter_than(self.skill.cruise_speed / 2)
            && !self.offset_to(rival.pos).is_shorter_than(self.skill.fighting_range * 2 / 3);
        Some(BotIntent { thrust: attack.thrust || is_slow, ..attack })
    }

    /// Whether a dash now would turn back a bullet that is about to hit the ship.
    fn can_parry(&self) -> bool {
        let is_threat = |bullet: &Bullet| {
            let age = BulletTuning::of(bullet.kind).life - bullet.ticks_left;
            let soon = bullet.ticks_left.min(2 * dash::PARRY_TICKS);
            bullet.kind != BulletKind::Nudge
                && (age >= BULLET_NOTICED_AFTER || bullet.kind == BulletKind::Returned)
                && self.is_rival(&self.view.ships[bullet.seat.index()])
                && self.me.body().meets_within(soon, bullet.body(), ship::RADIUS + px(8)).is_some()
        };
        self.view.bullets.iter().any(is_threat)
    }

    /// Whether a dash now would hit a rival, or bring one within reach of the shock wave.
    fn can_ram(&self) -> bool {
        let end = ARENA.wrap(self.me.pos + self.me.heading.vector(DASH_LENGTH));
        let wave = BlastTuning::of(BlastCause::ShockWave).radius;
        self.rivals().any(|rival| {
            self.dash_reaches(rival.body(), 2 * ship::RADIUS)
                || self.me.gadget == Some(PowerUp::ShockWave)
                    && ARENA.offset(end, rival.pos).is_shorter_than(wave)
        })
    }
}
