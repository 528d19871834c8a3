//! What the results say about a match, and which leaderboard they lead to. Nothing here draws.

use macroquad::prelude::Color;
use seedcade_shared::{
    PlayerId,
    game::{GameInfo, Standing},
    labels,
    protocol::{Absence, MatchResult, MemberStatus},
};

use crate::{
    api::boards::{BoardOption, BoardQuery, TEAMS},
    client::{Recap, ServerConnection},
    gfx::palette,
    screens::{
        room_view::{RoomView, ScoreRow, describe_status},
        standings::StandingsTable,
    },
    stage::ClientGame,
};

/// Whether the match had only one score, because one player or one team played it.
pub(super) fn is_one_score(rules: &GameInfo, standings: &[Standing]) -> bool {
    standings.len() <= rules.largest_team().into()
}

pub(super) fn headline(rules: &GameInfo, standings: &StandingsTable) -> (String, String) {
    let winners: Vec<_> = standings.rows.iter().filter(|standing| standing.place == 1).collect();
    let is_couch = standings.rows.iter().filter(|row| standings.is_own(row)).count() > 1;
    if let Some(team) = standings.winning_team() {
        let headline = if standings.has_own_team_won() { "Victory" } else { "Match over" };
        return (headline.into(), format!("{} team wins.", team.name));
    }
    let (headline, detail) = match winners[..] {
        [first, ..] if is_one_score(rules, standings.rows) => {
            let whose = if standings.rows.len() > 1 { "The team’s" } else { "Final" };
            return (first.score.to_string(), format!("{whose} score."));
        }
        [winner] if standings.is_own(winner) && is_couch => {
            ("Victory", format!("{} wins.", standings.name(winner)))
        }
        [winner] if standings.is_own(winner) => ("Victory", "You win the match.".into()),
        [winner] => ("Match over", format!("{} wins.", standings.name(winner))),
        _ => ("A tie", "First place is shared.".into()),
    };
    (headline.into(), detail)
}

/// Says why the match ended, and why anyone is placed below their points. After a reload, only the second is known.
pub(super) fn why_it_ended(
    rules: &GameInfo,
    standings: &StandingsTable,
    recap: Option<&Recap>,
) -> Option<String> {
    let explain = |row: &Standing| {
        let (_, absence) = standings.absences.iter().find(|(seat, _)| *seat == row.seat)?;
        let who = if standings.is_own(row) { labels::YOU.into() } else { standings.name(row).to_string() };
        Some(match absence {
            Absence::Away { .. } => format!("{who} lost the connection."),
            Absence::OutOfTime => format!("{who} ran out of time too often."),
            _ => format!("{who} left the match."),
        })
    };
    let mut absent: Vec<_> =
        standings.rows.iter().filter(|_| !rules.is_for_score()).filter_map(explain).collect();
    absent.dedup();
    match (&absent[..], recap) {
        ([one], _) => Some(format!("{one} Those who stay place first.")),
        ([_, ..], _) => Some(format!("{} players did not stay to the end, and place last.", absent.len())),
        (_, recap) => recap?.ending.clone(),
    }
}

pub(super) fn whether_it_counted(connection: &ServerConnection, result: &MatchResult) -> String {
    let is_unfair = connection.offline.is_none() && connection.session.was_dealt_fairly() == Some(false);
    match &result.unranked {
        _ if is_unfair => "Warning: the server did not deal what it promised at the start.".into(),
        _ if connection.offline.is_some() => "Played offline, so it is not on the leaderboard.".into(),
        Some(why) => format!("Not on the leaderboard. {why}"),
        None if connection.session.is_saved() => "Saved. It counts for the leaderboard.".into(),
        None => "Saving…".into(),
    }
}

/// What one of the match's players has done since it ended, if that is worth showing, and in which colour.
pub(super) fn next_intention(view: &RoomView, player: PlayerId) -> Option<(&'static str, Color)> {
    match view.status_of(player) {
        status @ MemberStatus::Ready => Some((describe_status(status), palette::GREEN)),
        status @ (MemberStatus::Gone | MemberStatus::Away | MemberStatus::SittingOut) => {
            Some((describe_status(status), palette::ORANGE))
        }
        _ => None,
    }
}

/// The party's leaders and the player's own place, once the round has been counted.
pub(super) fn score_line(view: &RoomView) -> Option<String> {
    const SHOWN: usize = 2;
    let mut score = view.running_score();
    let own = score.iter().position(|row| row.standing.player.is_some() && row.standing.player == view.own);
    if let Some(own) = own.filter(|&own| own >= SHOWN) {
        score.swap(SHOWN - 1, own);
    }
    let entries: Vec<_> = score.iter().take(SHOWN).map(ScoreRow::describe).collect();
    (!entries.is_empty() && !view.is_round_running()).then(|| format!("Party: {}", entries.join(" · ")))
}

pub(super) fn is_new_offline_best(connection: &ServerConnection) -> bool {
    let last_match = connection.offline.as_ref().and_then(|offline| offline.last_match.as_ref());
    last_match.is_some_and(|last_match| last_match.is_new_best)
}

/// The board that a match of `rules` with this many seats counts for.
pub(super) fn board_of_match(
    game: &dyn ClientGame,
    rules: &GameInfo,
    measure: BoardOption,
    seats: usize,
) -> BoardQuery {
    let team_size = seats.min(rules.largest_team().into()).clamp(1, TEAMS.len());
    let revision = revision_to_name(rules.revision, game.newest().revision);
    BoardQuery { team: TEAMS[team_size - 1], revision, ..BoardQuery::new(game.id(), measure) }
}

/// A game with one revision names none, because a server from before boards had revisions would refuse it.
fn revision_to_name(played: u16, newest: u16) -> Option<u16> {
    (newest > 1).then_some(played)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::boards::Rank;

    #[test]
    fn the_results_lead_to_the_board_of_the_revision_that_was_played() {
        let named = [(1, 1), (1, 2), (2, 2)].map(|(played, newest)| revision_to_name(played, newest));
        assert_eq!(named, [None, Some(1), Some(2)]);
    }

    #[test]
    fn a_best_score_belongs_to_its_own_revision() {
        let scores = |json| {
            let rank: Rank = serde_json::from_str(json).unwrap();
            [1, 2].map(|revision| rank.score_in(revision))
        };
        assert_eq!(scores(r#"{"rank": 1, "value": 900, "total": 1}"#), [Some(900), None]);
        assert_eq!(scores(r#"{"rank": 1, "value": 900, "total": 1, "revision": 2}"#), [None, Some(900)]);
    }
}
