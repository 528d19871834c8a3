//! A player's totals in one game, and how a match changes their rating.

use std::collections::BTreeMap;

use seedcade_shared::{PlayerId, Tick, game::Standing};
use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

use super::board::PlayerKind;

/// The uncertainty that is added before each match. Without it, the rating of someone who has played a lot
/// would stop moving.
const UNCERTAINTY_PER_MATCH: f64 = 25.0 / 300.0;
const POINTS_PER_SKILL: f64 = 40.0;

/// One player's totals over all their matches of one game. They are stored in the table `careers`.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct PlayerStats {
    pub(crate) played: i64,
    pub(crate) first_places: i64,
    pub(crate) ticks: i64,
    /// The sums of the game's own counts, such as kills.
    pub(crate) tallies: BTreeMap<String, i64>,
    pub(crate) skill: WengLinRating,
}

impl PlayerStats {
    /// Adds a match to the totals, whether it was ranked or not.
    pub(crate) fn count(&mut self, standing: &Standing, length: Tick) {
        self.played += 1;
        self.ticks += i64::from(length.0);
        for (name, tally) in &standing.stats {
            *self.tallies.entry(name.clone()).or_default() += tally;
        }
    }

    /// Moves the rating by exactly this much, and leaves its uncertainty alone.
    pub(crate) fn shift_rating(&mut self, by: i64) {
        self.skill.rating += by as f64 / POINTS_PER_SKILL;
    }

    /// The rating that is shown. It starts at 1000.
    fn rating(&self) -> i64 {
        (1000.0 + POINTS_PER_SKILL * conservative_skill(self.skill)).round() as i64
    }
}

/// The skill that a player almost surely has. Ratings use this, so that one lucky match does not top a board.
fn conservative_skill(skill: WengLinRating) -> f64 {
    skill.rating - 3.0 * skill.uncertainty
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RatingChange {
    /// The rating after the match.
    pub(crate) rating: i64,
    pub(crate) change: i64,
}

/// A player in the match that is being counted.
pub(crate) struct Participant<'a> {
    pub(crate) id: PlayerId,
    pub(crate) who: PlayerKind,
    pub(crate) standing: &'a Standing,
    /// Whether the player left the match, or was away when it was decided.
    pub(crate) is_leaver: bool,
    pub(crate) player_stats: PlayerStats,
    /// Set by [`rate`].
    pub(crate) rated: Option<RatingChange>,
}

/// Rates people against people, and programs against programs, if there are two or more of that kind.
///
/// Every match makes a rating more certain, and that alone would raise it. So a rating may rise only if the
/// player stayed to the end and placed ahead of a rival. Anyone else's can only fall.
pub(crate) fn rate(participants: &mut [Participant<'_>]) {
    for who in PlayerKind::EACH {
        let rivals: Vec<_> = participants.iter_mut().filter(|participant| participant.who == who).collect();
        if rivals.len() < 2 {
            continue;
        }
        let drifted = |skill: WengLinRating| {
            [WengLinRating { uncertainty: skill.uncertainty.hypot(UNCERTAINTY_PER_MATCH), ..skill }]
        };
        let seats: Vec<_> =
            rivals.iter().map(|rival| (drifted(rival.player_stats.skill), rival.standing.place)).collect();
        let outcome: Vec<_> = seats
            .iter()
            .map(|(team, place)| (team.as_slice(), MultiTeamOutcome::new((*place).into())))
            .collect();
        let skills = weng_lin_multi_team(&outcome, &WengLinConfig::new());
        for (rival, skill) in rivals.into_iter().zip(skills.into_iter().flatten()) {
            let before = rival.player_stats.rating();
            let may_rise = !rival.is_leaver && seats.iter().any(|&(_, place)| place > rival.standing.place);
            if may_rise || conservative_skill(skill) < conservative_skill(rival.player_stats.skill) {
                rival.player_stats.skill = skill;
            }
            let rating = rival.player_stats.rating();
            rival.rated = Some(RatingChange { rating, change: rating - before });
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{PlayerKind::*, *};

    /// The ratings of newcomers after one match.
    fn ratings(seats: &[(PlayerKind, u8)]) -> Vec<Option<i64>> {
        let standing = |place| json!({"seat": 0, "place": place, "score": 0, "stats": {}});
        let standings: Vec<Standing> =
            seats.iter().map(|&(_, place)| serde_json::from_value(standing(place)).unwrap()).collect();
        let newcomer = |(&(who, _), standing)| Participant {
            id: PlayerId::from_bits(0),
            who,
            standing,
            is_leaver: false,
            player_stats: PlayerStats::default(),
            rated: None,
        };
        let mut participants: Vec<_> = seats.iter().zip(&standings).map(newcomer).collect();
        rate(&mut participants);
        assert!(
            participants.iter().flat_map(|one| one.rated).all(|rated| rated.rating - rated.change == 1000)
        );
        participants.iter().map(|one| one.rated.map(|rated| rated.rating)).collect()
    }

    /// The numbers come from the Bradley-Terry update in Weng and Lin's paper: mu is 25 ± 2.635, and sigma is
    /// 8.066.
    #[test]
    fn a_first_duel_gives_the_published_update() {
        assert_eq!(ratings(&[(People, 1), (People, 2)]), [Some(1138), Some(927)]);
    }

    #[test]
    fn every_place_in_a_free_for_all_matters_and_ties_are_equal() {
        let after = ratings(&[(People, 1), (People, 2), (People, 2), (People, 4), (People, 5)]);
        assert!(after[0] > after[1] && after[1] == after[2] && after[2] > after[3] && after[3] > after[4]);
    }

    #[test]
    fn no_rating_rises_from_a_last_place_even_a_shared_one() {
        assert_eq!(ratings(&[(People, 3), (People, 3)]), [Some(1000); 2]);
        assert_eq!(ratings(&[(People, 1), (People, 1)]), [Some(1000); 2]);
    }

    #[test]
    fn people_and_programs_do_not_move_each_others_ratings() {
        let duel = ratings(&[(People, 1), (People, 2)]);
        assert_eq!(ratings(&[(Programs, 1), (People, 2), (People, 4)]), [None, duel[0], duel[1]]);
    }
}
