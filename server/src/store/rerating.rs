//! Rates one stored match again, for all time or for one season.
//!
//! A match is rated from the skills that its players had before it. If that gives a player another skill than
//! the stored one, their next match becomes a task in turn. So a change spreads only as far as it has an effect,
//! and new results can be stored meanwhile. This undoes a voided match, and also fills a new season.

use seedcade_shared::{MatchId, PlayerId};
use sqlx::AnyConnection;

use super::{
    error::StoreError,
    rated_match::{RatedMatch, RatedSeat, Role},
    script::{Literal, Script},
    seasons,
    skills::{self, Nearest},
    stats,
    tasks::{self, Task},
};
use crate::ranking::{self, Calendar, RatingChange, SeasonId, Skill};

/// A player's skill that differs from the stored one.
struct SkillChange<'a> {
    seat: &'a RatedSeat,
    before: Skill,
    /// It is `None` if the match no longer counts for the player.
    after: Option<Skill>,
    /// The player's next rated match.
    next: Option<MatchId>,
}

/// Both this and [`rate_again`] leave their last statements in `script`.
pub(super) async fn restore_skills(
    database: &mut AnyConnection,
    script: &mut Script,
    id: MatchId,
) -> Result<(), StoreError> {
    let found = RatedMatch::lock(database, id, None).await?;
    let (before, stored) =
        (found.contestants(database).await?, Vec::from_iter(found.seats.iter().map(|seat| seat.all_time)));
    let after = ranking::restore(&before, &stored);
    let skills = before.iter().map(|one| one.skill).zip(after);
    for SkillChange { seat, next, .. } in store_skills(database, &found, skills).await? {
        // Tasks go by the clock. If that stepped back, the next match has been restored from too short a history.
        next.into_iter().for_each(|next| Task::RestoreSkills(next).add(script));
        Task::RebuildPlayer(seat.player).add(script);
    }
    Ok(())
}

pub(super) async fn rate_again(
    database: &mut AnyConnection,
    script: &mut Script,
    calendar: &Calendar,
    id: MatchId,
    season: Option<SeasonId>,
) -> Result<(), StoreError> {
    let mut found = RatedMatch::lock(database, id, season).await?;
    let day = calendar.day_of(found.ended);
    if season.is_some()
        && seasons::lock_and_read(database, Some(day..=day)).await?.iter().all(|it| Some(it.id) != season)
    {
        return Ok(());
    }
    found.find_leavers(database, script).await?;
    let before = found.contestants(database).await?;
    let after = if found.is_voided { vec![None; before.len()] } else { ranking::rate(&before) };
    let skills = before.iter().map(|one| one.skill).zip(after);
    for change in store_skills(database, &found, skills).await? {
        pass_on(database, script, &found, &change).await?;
    }
    Ok(())
}

/// Stores each seat's skill after the match, given with the one before it. Returns those that have changed.
async fn store_skills<'a>(
    database: &mut AnyConnection,
    found: &'a RatedMatch,
    skills: impl Iterator<Item = (Skill, Option<Skill>)>,
) -> Result<Vec<SkillChange<'a>>, StoreError> {
    let steps = Vec::from_iter(found.seats.iter().filter_map(|seat| found.step(seat)));
    let stored = skills::read(database, Nearest::At, &steps).await?;
    let following = skills::read(database, Nearest::After, &steps).await?;
    let (mut changes, mut written) = (Vec::new(), Vec::new());
    for (seat, (before, after)) in found.seats.iter().zip(skills) {
        let (Role::Player { .. }, Some(step)) = (seat.role, found.step(seat)) else { continue };
        let history = (seat.player, found.season);
        // A voided match of an older release may have no skills stored, and still has an effect to undo.
        if after == stored.get(&history).map(|&(_, skill)| skill) && !found.is_voided {
            continue;
        }
        match after {
            Some(skill) => written.push((step, found.id, skill)),
            None => skills::delete(database, &step).await?,
        }
        changes.push(SkillChange {
            seat,
            before,
            after,
            next: following.get(&history).map(|&(next, _)| next),
        });
    }
    skills::write(database, &written).await?;
    Ok(changes)
}

/// Updates everything that follows from a player's skill after the match.
async fn pass_on(
    database: &mut AnyConnection,
    script: &mut Script,
    found: &RatedMatch,
    &SkillChange { seat, before, after, next }: &SkillChange<'_>,
) -> Result<(), StoreError> {
    if found.season.is_none() {
        show_rating(script, found.id, seat, after.map(|after| after.change_from(before)));
    }
    // Voiding has seen to the records of the match's own players.
    if !found.is_voided {
        Task::RebuildPlayer(seat.player).add(script);
    }
    if let Some(next) = next {
        Task::RateMatch(next, found.season).add(script);
        return Ok(());
    }
    // This was the player's last match, so the skill is the one that they have now.
    if found.season.is_none() {
        stats::set_skill(database, seat.player, &found.game, after.unwrap_or(before)).await?;
    }
    if seat.is_deleted {
        tasks::rate_matches(script, found.season, &played_after_deletion(seat.player, &found.game));
    }
    Ok(())
}

fn show_rating(script: &mut Script, id: MatchId, seat: &RatedSeat, shown: Option<RatingChange>) {
    let (rating, change) = shown.map(|shown| (shown.rating, shown.change)).unzip();
    script.add(&format!(
        "UPDATE standings SET rating = {}, rating_change = {} WHERE match_id = {} AND seat = {}",
        rating.sql(),
        change.sql(),
        id.sql(),
        seat.number
    ));
}

/// A condition that selects the matches in which this player has [`Role::DeletedRival`].
fn played_after_deletion(player: PlayerId, game: &str) -> String {
    format!(
        "id IN (SELECT match_id FROM standings
                WHERE player_id = {} AND game = {} AND sequence IS NULL AND left_early IS NOT NULL)",
        player.sql(),
        game.sql()
    )
}
