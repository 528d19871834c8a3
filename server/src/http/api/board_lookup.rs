//! Decides which revision's board a request is about.

use std::ops::RangeInclusive;

use seedcade_shared::game::GameInfo;

use super::{board_params::BoardParams, cursor};
use crate::{
    http::ApiError,
    ranking::{BoardKey, PlayerKind},
    store::{BoardCursor, BoardSummary, Store},
};

pub(super) struct FoundBoard {
    pub(super) key: BoardKey,
    pub(super) summary: BoardSummary,
    /// The revisions that the request could have named.
    pub(super) revisions: RangeInclusive<u16>,
}

/// Finds the board that the parameters ask for.
///
/// If they name no revision, it is the first of these that exists:
///
/// 1. The revision that `cursor` belongs to. Paging then goes on even if a newer revision gets its first
///    entry meanwhile.
/// 2. The newest revision that has entries on this board.
/// 3. The newest revision that can be played.
pub(super) async fn find(
    store: &Store,
    game: &GameInfo,
    params: &BoardParams,
    who: PlayerKind,
    cursor: Option<&str>,
) -> Result<FoundBoard, ApiError> {
    let board = params.board(game, who)?;
    let revisions = store.board_revisions(game.id).await?;
    let candidates = match params.revision() {
        Some(revision) if !revisions.contains(&revision) => {
            return Err(no_such_revision(game, revision, revisions));
        }
        Some(revision) => revision..=revision,
        None if board.revision.is_some() => revisions.clone(),
        None => game.revision..=game.revision,
    };
    let mut newest_first = Vec::new();
    for key in candidates.rev().map(|revision| board.clone().for_revision(revision)) {
        let summary = store.board_summary(&key).await?;
        newest_first.push((key, summary));
    }

    let owns_cursor =
        |key: &BoardKey| cursor.is_some_and(|text| cursor::read::<BoardCursor>(text, &key.id()).is_some());
    let chosen = newest_first
        .iter()
        .position(|(key, _)| owns_cursor(key))
        .or_else(|| newest_first.iter().position(|(_, summary)| summary.total > 0))
        .or_else(|| newest_first.iter().position(|(key, _)| key.revision == Some(game.revision)))
        .unwrap_or(0);
    // The same request for another date would show whichever revision has entries then. So the nearest dates
    // with entries come from all the candidates.
    let earlier = newest_first.iter().filter_map(|(_, summary)| summary.earlier).max();
    let later = newest_first.iter().filter_map(|(_, summary)| summary.later).min();
    let (key, summary) = newest_first.swap_remove(chosen);
    Ok(FoundBoard { key, summary: BoardSummary { earlier, later, ..summary }, revisions })
}

fn no_such_revision(game: &GameInfo, revision: u16, known: RangeInclusive<u16>) -> ApiError {
    let known: Vec<_> = known.map(|revision| revision.to_string()).collect();
    ApiError::not_found(format!("{} has no revision {revision}. It has: {}.", game.name, known.join(", ")))
}
