//! One row of a leaderboard, as both JSON and CSV give it.

use jiff::Timestamp;
use seedcade_shared::MatchId;
use serde::Serialize;
use utoipa::ToSchema;

use super::schema::{self, PlayerJson};
use crate::{http::extract::Links, ranking::BoardRow, store};

/// One player's row on a leaderboard.
#[derive(Serialize, ToSchema)]
#[schema(as = Entry)]
pub(crate) struct EntryJson {
    /// The best rank is 1. Of two equal values, the one that was reached first ranks higher.
    pub(crate) rank: i64,
    pub(crate) player: PlayerJson,
    /// The score, the rating or the number of wins.
    pub(crate) value: i64,
    /// How many of the player's matches counted for this board.
    pub(crate) played: i64,
    /// When the player reached this value.
    pub(crate) at: Timestamp,
    /// The match in which the player reached this value.
    #[serde(rename = "match")]
    #[schema(value_type = schema::MatchIdSchema)]
    pub(crate) match_id: MatchId,
    /// The URL of that match's replay file.
    pub(crate) replay: String,
    /// The URL that plays that match in a browser.
    pub(crate) watch: String,
}

impl EntryJson {
    pub(super) fn new(store::RankedRow { rank, player, row }: store::RankedRow, links: &Links) -> Self {
        let BoardRow { value, at, match_id, played } = row;
        let (replay, watch) = (links.replay(match_id), links.watch(match_id));
        Self { rank, player: player.into(), value, played, at, match_id, replay, watch }
    }
}
