//! A bot's tactics while there are rocks, in order of urgency.

use super::senses::{SAFETY_GAP, Senses};
use crate::{
    games::five_point_five::{
        BlastCause, BulletKind, Rock, RockKind, Ship,
        body::{HasBody, MovingBody},
        buttons::BotIntent,
        r2::tuning::{BlastTuning, BulletTuning, ship},
    },
    math::{Angle, px},
};

const SHOVE_RANGE: i32 = px(380);
/// How many ticks ahead the bot predicts the path of a rival that it might shove.
const SHOVE_TICKS: u16 = 40;
/// The bot flies this much further for the rich rock than for another.
const RICH_ROCK_WORTH: i32 = px(260);

impl Senses<'_> {
    pub(super) fn play_rocks(&self) -> Option<BotIntent> {
        self.avoid_hazards()
            .or_else(|| self.avoid_a_rock())
            .or_else(|| self.shove_a_rival())
            .or_else(|| self.collect(self.skill.pickup_range))
            .or_else(|| self.shoot_a_rock())
    }

    pub(super) fn shoot_a_rock(&self) -> Option<BotIntent> {
        let effort = |rock: &&Rock| {
            let is_prized = self.skill.is_cunning && rock.kind == RockKind::Rich;
            self.effort(rock.body()) - if is_prized { RICH_ROCK_WORTH } else { 0 }
        };
        let rocks = self.view.rocks.iter().filter(|rock| !rock.lit && !self.would_blast_me(rock));
        Some(self.attack(rocks.min_by_key(effort)?.body()))
    }

    /// Dashes through the rock that is about to hit the ship, or shoots it, or dodges it if that takes a smaller turn.
    fn avoid_a_rock(&self) -> Option<BotIntent> {
        let contact = |rock: &Rock| {
            let reach = rock.radius.0 + ship::RADIUS + SAFETY_GAP;
            self.me.body().meets_within(self.skill.lookahead_ticks, rock.body(), reach)
        };
        let threats = self.view.rocks.iter().filter_map(|rock| Some((contact(rock)?, rock)));
        let (_, rock) = threats.min_by_key(|&(moment, _)| moment)?;
        let (aim, aside) = (self.aim_at(rock.body()), self.way_out_of(rock.body()));
        let is_hard_to_shoot = rock.hits_left > 1 || self.would_blast_me(rock);
        Some(if is_hard_to_shoot || self.turn_to(aside) < self.turn_to(aim) {
            BotIntent { fire: false, ..self.escape(aside) }
        } else {
            BotIntent { heading: Some(aim), thrust: false, fire: true, dash: false }
        })
    }

    /// Rams a rival who is just ahead, or shoots one whom the push would send into a rock.
    fn shove_a_rival(&self) -> Option<BotIntent> {
        if self.can_dash() && self.rivals().any(|rival| self.dash_reaches(rival.body(), 2 * ship::RADIUS)) {
            return Some(BotIntent { dash: true, ..BotIntent::default() });
        }
        let is_worth_it = |rival: &&Ship| {
            let offset = self.offset_to(rival.pos);
            let push = offset.with_length(BulletTuning::of(BulletKind::Plain).push);
            let shoved = MovingBody { pos: rival.pos, vel: rival.vel + push };
            let would_hit =
                |rock: &Rock| shoved.meets_within(SHOVE_TICKS, rock.body(), rock.radius.0).is_some();
            self.skill.is_cunning
                && offset.is_shorter_than(SHOVE_RANGE)
                && self.turn_to(Angle::of(offset)) < Angle::degrees(45).signed()
                && self.view.rocks.iter().any(would_hit)
        };
        self.rivals().find(is_worth_it).map(|rival| self.attack(rival.body()))
    }

    fn would_blast_me(&self, rock: &Rock) -> bool {
        let reach = BlastTuning::of(BlastCause::Rock).radius + ship::RADIUS;
        self.skill.is_cunning
            && rock.kind == RockKind::Explosive
            && self.offset_to(rock.pos).is_shorter_than(reach)
    }
}
