//! Notices when a board has a new leader.

use sqlx::AnyConnection;

use super::{
    decode::{board_key, parse},
    error::StoreError,
    events::Change,
    script::{Literal, Script, list},
};
use crate::ranking::{BoardKey, FIRST_DAY};

/// A board's series and first day, its announced leader, and the player and the negated value of its first row.
type BoardAndLeaders = (String, String, Option<String>, Option<String>, Option<i64>);

pub(super) enum LeaderCheck {
    /// The boards with these ids, unless there is a backlog. While that is worked off, the lead may pass through
    /// hands that never had it.
    Among(Vec<i64>),
    /// Every board. The end of the backlog asks for this.
    Every,
}

/// Runs the script, and then compares the first row of some boards with the leader who was last announced.
///
/// The script must hold `Lock::SharedRows`. It is left with the statements that record the new leaders.
pub(super) async fn find_new(
    database: &mut AnyConnection,
    script: &mut Script,
    check: LeaderCheck,
) -> Result<Vec<Change>, StoreError> {
    let chosen = match check {
        LeaderCheck::Among(ids) if ids.is_empty() => return Ok(Vec::new()),
        LeaderCheck::Among(ids) => format!(
            "id IN ({}) AND (SELECT kind FROM backlog WHERE due_ms = 0 OR under_way = 1 ORDER BY kind, ended_ms LIMIT 1) IS NULL",
            list(&ids)
        ),
        LeaderCheck::Every => format!("first_day = '{FIRST_DAY}'"),
    };
    let first =
        "FROM board_entries WHERE board_id = boards.id ORDER BY minus_value, at_ms, player_id LIMIT 1";
    script.add(&format!(
        "SELECT series, first_day, leader_id, (SELECT player_id {first}), (SELECT minus_value {first})
         FROM boards WHERE {chosen} ORDER BY series"
    ));
    let boards: Vec<BoardAndLeaders> = script.fetch(database).await?;
    let mut changes = Vec::new();
    for (series, first_day, previous, leader, minus_value) in boards {
        let board = board_key(&series, &first_day)?;
        if leader == previous || !board.announces_leader() {
            continue;
        }
        let player = leader.as_deref().map(parse).transpose()?;
        script.add(&format!(
            "UPDATE boards SET leader_id = {} WHERE id = {}",
            Literal::sql(&player),
            board.id()
        ));
        if let Some((player, minus_value)) = player.zip(minus_value) {
            let BoardKey { game, kind, scope, team, revision } = board;
            changes.push(Change::BoardLeader {
                game,
                board: kind,
                who: scope.who,
                team,
                revision,
                season: scope.season,
                player,
                name: None,
                previous: previous.as_deref().map(parse).transpose()?,
                value: -minus_value,
            });
        }
    }
    Ok(changes)
}
