//! Keeps what the boards need to know of each game, for when it is no longer installed.

use seedcade_shared::{
    game::{Contest, GameInfo},
    games,
};

use super::{
    batch,
    database::{Store, advisory_lock},
    decode::narrow,
    error::StoreError,
};
use crate::ranking;

const CONTESTS: [(Contest, &str); 3] =
    [(Contest::Versus, "versus"), (Contest::Score, "score"), (Contest::TeamScore, "team_score")];

impl Store {
    /// Stores the installed games, and makes known each other game that this database has had.
    pub(crate) async fn sync_games(&self) -> Result<(), StoreError> {
        let insert = "INSERT INTO games (id, name, contest, max_seats, revision) {rows}
                      ON CONFLICT (id) DO UPDATE SET name = excluded.name, contest = excluded.contest,
                      max_seats = excluded.max_seats, revision = excluded.revision";
        let mut transaction = self.begin_long().await?;
        advisory_lock(&mut transaction, "games").await?;
        let mut games = Vec::from_iter(games::all());
        // An earlier release stored matches of the built-in games without this table.
        for left_out in games::seedcade().games().filter(|game| games::find(game.id).is_err()) {
            let unlisted =
                "SELECT 1 FROM matches WHERE game = $1 AND $1 NOT IN (SELECT id FROM games) LIMIT 1";
            let found = sqlx::query(unlisted).bind(left_out.id).fetch_optional(&mut *transaction).await?;
            games.extend(found.map(|_| left_out));
        }
        batch::execute(&mut transaction, (insert, 5), &games, |row, game| {
            let contest = CONTESTS.iter().find(|(contest, _)| *contest == game.contest).map(|it| it.1);
            let row = row.bind(game.id).bind(game.name).bind(contest.unwrap_or_default());
            row.bind(i64::from(game.max_seats)).bind(i64::from(game.revision))
        })
        .await?;
        // A game with no match here may still have a result in the spool.
        let stored: Vec<(String, String, String, i64, i64)> =
            sqlx::query_as("SELECT id, name, contest, max_seats, revision FROM games")
                .fetch_all(&mut *transaction)
                .await?;
        for (id, name, contest, max_seats, revision) in stored {
            let contest = CONTESTS.iter().find(|(_, name)| *name == contest);
            if let (Err(_), Some(&(contest, _))) = (ranking::known_game(&id), contest) {
                tracing::info!("{name} is not installed. Its stored matches and boards can still be read");
                let game = GameInfo::turn_based(id.leak(), name.leak(), "").with_contest(contest);
                ranking::remember_uninstalled(
                    game.with_seats(1, narrow(max_seats)?).with_revision(narrow(revision)?),
                );
            }
        }
        Ok(transaction.commit().await?)
    }
}
