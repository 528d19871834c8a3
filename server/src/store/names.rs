//! Keeps names unique, and finds players by name.

use seedcade_shared::{PlayerId, protocol::Player};
use sqlx::AnyConnection;

use super::{
    batch,
    cursors::SearchCursor,
    database::{Store, advisory_lock},
    decode::player_from,
    error::StoreError,
};
use crate::names::{self, keys};

/// How many players get their keys in one transaction.
const KEYS_AT_ONCE: i64 = 4096;

/// Who does something with names. Only the admin finds a banned name, or changes a locked one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Actor {
    Player,
    Admin,
}

/// A player's id, name and `program`, and then their search key and name key.
type PlayerAndKeys = (String, String, i64, Vec<u8>, Vec<u8>);

impl Store {
    /// Finds one page of the players whose name starts with `start`, ignoring case and accents, and the cursor
    /// of the next page if there is one. An exact match comes first.
    pub(crate) async fn search_players(
        &self,
        start: &str,
        searcher: Actor,
        after: Option<SearchCursor>,
        limit: u32,
    ) -> Result<(Vec<Player>, Option<SearchCursor>), StoreError> {
        let (prefix, exact) = (keys::search(start), keys::identity(start));
        let before_all = SearchCursor(prefix.clone(), String::new());
        let SearchCursor(search_key, name_key) =
            after.clone().filter(|it| it.0 >= prefix).unwrap_or(before_all.clone());
        // The byte 0xff never occurs in UTF-8, so this sorts after every key that has the prefix.
        let until = [prefix.as_bytes(), &[0xff]].concat();
        let mut found: Vec<PlayerAndKeys> = sqlx::query_as(
            "SELECT id, name, program, search_key, name_key FROM (
                 SELECT * FROM players WHERE name_key = $4 AND $6 = 1 AND (banned_ms IS NULL OR $7 = 1)
                 UNION ALL SELECT * FROM (
                     SELECT * FROM players WHERE search_key >= $1 AND search_key < $2 AND name_key <> $4
                                                 AND (search_key > $1 OR name_key > $5) AND (banned_ms IS NULL OR $7 = 1)
                     ORDER BY search_key, name_key LIMIT $3
                 ) AS others
             ) AS found ORDER BY name_key <> $4, search_key, name_key LIMIT $3",
        )
        .bind(search_key.into_bytes())
        .bind(until)
        .bind(i64::from(limit) + 1)
        .bind(exact.as_bytes())
        .bind(name_key.into_bytes())
        .bind(i64::from(after.is_none()))
        .bind(i64::from(searcher == Actor::Admin))
        .fetch_all(&self.readers)
        .await?;
        let has_more = found.len() > limit as usize;
        found.truncate(limit as usize);
        let next = found.last().filter(|_| has_more).map(|(.., search_key, name_key)| {
            let text = |key| String::from_utf8_lossy(key).into_owned();
            // The exact match is out of order, so all the others follow it.
            if name_key == exact.as_bytes() {
                before_all
            } else {
                SearchCursor(text(search_key), text(name_key))
            }
        });
        let players = found.into_iter().map(|(id, name, program, ..)| player_from((id, name, program)));
        Ok((players.collect::<Result<_, _>>()?, next))
    }

    /// Fills in the name keys of players who were created by a release that did not store them.
    pub(super) async fn add_missing_name_keys(&self) -> Result<(), StoreError> {
        let update = "WITH made (id, search_key, skeleton) AS ({rows})
                      UPDATE players SET search_key = made.search_key, skeleton = made.skeleton
                      FROM made WHERE players.id = made.id";
        loop {
            let mut transaction = self.begin_long().await?;
            let players: Vec<(String, String)> =
                sqlx::query_as("SELECT id, name FROM players WHERE search_key IS NULL LIMIT $1")
                    .bind(KEYS_AT_ONCE)
                    .fetch_all(&mut *transaction)
                    .await?;
            batch::execute(&mut transaction, (update, 3), &players, |row, (id, name)| {
                row.bind(id).bind(keys::search(name).into_bytes()).bind(keys::skeleton(name).into_bytes())
            })
            .await?;
            transaction.commit().await?;
            if players.is_empty() {
                return Ok(());
            }
        }
    }
}

/// Fails unless this player may have this name. If two players race for it, the unique index on `name_key`
/// decides.
pub(super) async fn claim(database: &mut AnyConnection, id: PlayerId, name: &str) -> Result<(), StoreError> {
    let (identity, skeleton) = (keys::identity(name), keys::skeleton(name));
    advisory_lock(database, &skeleton).await?;
    let similar: Vec<(String, String)> =
        sqlx::query_as("SELECT id, name FROM players WHERE skeleton = $1 OR name_key = $2")
            .bind(skeleton.as_bytes())
            .bind(identity.as_bytes())
            .fetch_all(database)
            .await?;
    let (own, others): (Vec<_>, Vec<_>) =
        similar.into_iter().partition(|(owner, _)| *owner == id.to_string());
    let is_same = |other: &str| keys::identity(other) == identity;
    if own.iter().any(|(_, old)| is_same(old) && keys::skeleton(old) == skeleton) {
        // A player keeps a name that today's rules would refuse. They may change its letter case, unless that
        // imitates something new.
        Ok(())
    } else if names::is_reserved(name) {
        Err(StoreError::NameReserved)
    } else if others.iter().any(|(_, taken)| is_same(taken)) {
        Err(StoreError::NameTaken)
    } else if others.iter().any(|(_, taken)| keys::mix_scripts(name, taken)) {
        Err(StoreError::NameLooksTaken)
    } else {
        Ok(())
    }
}
