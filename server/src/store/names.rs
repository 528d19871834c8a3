//! Keeps names unique, and finds players by name.

use seedcade_shared::{PlayerId, protocol::Player};
use sqlx::AnyConnection;

use super::{
    batch,
    database::{Store, advisory_lock},
    decode::player_from,
    error::StoreError,
};
use crate::names::{self, keys};

/// How many players get their keys in one transaction.
const KEYS_AT_ONCE: i64 = 4096;

impl Store {
    /// Finds the players whose name starts with `start`, ignoring case and accents. An exact match comes
    /// first.
    pub(crate) async fn search_players(&self, start: &str, limit: u32) -> Result<Vec<Player>, StoreError> {
        let from = keys::search(start).into_bytes();
        // The byte 0xff never occurs in UTF-8, so this sorts after every key that has the prefix.
        let until = [from.as_slice(), &[0xff]].concat();
        let found = sqlx::query_as(
            "SELECT id, name, program FROM (
                 SELECT * FROM players WHERE name_key = $4
                 UNION ALL SELECT * FROM (
                     SELECT * FROM players WHERE search_key >= $1 AND search_key < $2 AND name_key <> $4
                     ORDER BY search_key, name_key LIMIT $3
                 ) AS others
             ) AS found ORDER BY name_key <> $4, search_key, name_key LIMIT $3",
        )
        .bind(from)
        .bind(until)
        .bind(i64::from(limit))
        .bind(keys::identity(start).into_bytes())
        .fetch_all(&self.pool)
        .await?;
        found.into_iter().map(player_from).collect()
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
