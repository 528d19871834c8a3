//! Loads what the leaderboard says about a match that has just ended. Nothing here draws.

use seedcade_shared::{game::GameInfo, protocol::MatchResult};

use super::{
    achievements::{self, Achievement, EarlierRank},
    summary::board_of_match,
};
use crate::{
    api::{
        self, Http, Remote,
        boards::{Board, BoardPage, BoardQuery, DAILY, RATING, SCORE, TEAMS},
        matches::MatchRecord,
    },
    client::ServerConnection,
    stage::ClientGame,
};

/// This many entries round the player reach past the rest of their team.
const NEIGHBOURS: usize = 2 * TEAMS.len() + 1;

pub(super) struct MatchBoards {
    game: &'static dyn ClientGame,
    rules: &'static GameInfo,
    pub(super) record: Remote<MatchRecord>,
    /// The leaderboard round the player, once the match is on it.
    neighbours: Remote<Board>,
}

impl MatchBoards {
    pub(super) fn new(game: &'static dyn ClientGame, rules: &'static GameInfo) -> Self {
        Self { game, rules, record: Remote::default(), neighbours: Remote::default() }
    }

    pub(super) fn load(&mut self, connection: &ServerConnection, http: &mut Http) {
        let Some(result) = connection.session.result().filter(|_| connection.session.is_saved()) else {
            return;
        };
        self.record.ask(http, api::matches::find(result.id));
        if let (page @ BoardPage::Around(_), Some(_)) = (own_page(connection, result), self.record.value()) {
            self.neighbours.ask(http, self.news_board(connection, result).page(&page, NEIGHBOURS));
        }
    }

    /// The board of scores that the match counts for.
    pub(super) fn score_board(&self, connection: &ServerConnection, result: &MatchResult) -> BoardQuery {
        let by_lobby = connection.session.lobby().is_some_and(|lobby| lobby.daily);
        let is_daily = self.record.value().map_or(by_lobby, |record| record.daily.is_some());
        board_of_match(self.game, self.rules, if is_daily { DAILY } else { SCORE }, result.standings.len())
    }

    pub(super) fn achievements(
        &self,
        connection: &ServerConnection,
        result: &MatchResult,
    ) -> Vec<Achievement> {
        let Some((board, own)) = self.neighbours.value().zip(connection.session.player()) else {
            return Vec::new();
        };
        let query = self.news_board(connection, result);
        // A profile has no ranks of teams.
        let recap = connection.recap_of(result).filter(|_| query.team == TEAMS[0]);
        let before =
            recap.and_then(|recap| recap.ranks_before.as_ref()).map_or(EarlierRank::Unknown, |ranks| {
                ranks.get(query.measure.id).map_or(EarlierRank::Unranked, |&rank| EarlierRank::At(rank))
            });
        achievements::on_board(board, &query, own.id, result.id, before)
    }

    /// The board that the news is about: the player's rating if the match changed that, and otherwise their score.
    fn news_board(&self, connection: &ServerConnection, result: &MatchResult) -> BoardQuery {
        match self
            .record
            .value()
            .zip(connection.session.player())
            .and_then(|(record, own)| record.rating_of(own.id))
        {
            Some(_) => BoardQuery::new(self.game.id(), RATING),
            None => self.score_board(connection, result),
        }
    }
}

/// The page of a board that is round the player, if the match has put them on it.
pub(super) fn own_page(connection: &ServerConnection, result: &MatchResult) -> BoardPage {
    connection.ranked_player(result).map_or(BoardPage::Top, BoardPage::Around)
}
