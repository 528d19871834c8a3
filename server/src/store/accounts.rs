//! Players as the admin sees them, with the banned ones and with how each came in.

use jiff::Timestamp;
use seedcade_shared::{PlayerId, RoomCode, protocol::Player};
use serde::Serialize;
use sqlx::{AssertSqlSafe, Row, any::AnyRow};

use super::{
    cursors::TimeCursor,
    database::Store,
    decode::{optional_column, optional_time, player, player_from, timestamp},
    error::StoreError,
    script::{Literal, Script, list},
};
use crate::ids::InviteId;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Account {
    pub(crate) player: Player,
    pub(crate) created: Timestamp,
    pub(crate) banned: Option<Timestamp>,
    pub(crate) is_name_locked: bool,
    pub(crate) played: i64,
    /// The invite that let the player in, and its name.
    pub(crate) invite: Option<(InviteId, Option<String>)>,
    /// The room whose link let the player in, and its host unless they are deleted.
    pub(crate) room: Option<(RoomCode, Option<Player>)>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) enum AccountList {
    Newest,
    NewestOf(InviteId),
    LatestBans,
}

impl AccountList {
    pub(crate) fn position_of(self, account: &Account) -> TimeCursor {
        let banned = account.banned.filter(|_| matches!(self, Self::LatestBans));
        TimeCursor::after(banned.unwrap_or(account.created), account.player.id)
    }
}

/// The sub-queries keep PostgreSQL from reading all the players for a join.
const SELECT: &str = "
    SELECT id AS player_id, name, program, created_ms, banned_ms, name_locked_ms, invite_id, invite_room, inviter_id,
           (SELECT CAST(COALESCE(SUM(played), 0) AS BIGINT) FROM careers WHERE player_id = own.id) AS played,
           (SELECT name FROM invites WHERE id = own.invite_id) AS invite_name,
           (SELECT name FROM players WHERE id = own.inviter_id) AS inviter_name,
           (SELECT program FROM players WHERE id = own.inviter_id) AS inviter_program
    FROM players AS own";

impl Store {
    pub(crate) async fn account(&self, id: PlayerId) -> Result<Account, StoreError> {
        self.accounts(&[id]).await?.pop().ok_or(StoreError::NoPlayer(id))
    }

    /// Those of these players who are not deleted, in the same order.
    pub(crate) async fn accounts(&self, ids: &[PlayerId]) -> Result<Vec<Account>, StoreError> {
        let mut database = self.readers.acquire().await?;
        let mut script = Script::new(&database);
        script.add_rows(&format!("{SELECT} WHERE id IN ({{rows}})"), [list(ids)]);
        let mut accounts =
            script.fetch_rows(&mut database).await?.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        accounts.sort_by_key(|account| ids.iter().position(|&id| id == account.player.id));
        Ok(accounts)
    }

    pub(crate) async fn list_accounts(
        &self,
        list: AccountList,
        before: TimeCursor,
        limit: u32,
    ) -> Result<Vec<Account>, StoreError> {
        let (time, chosen) = match list {
            AccountList::Newest => ("created_ms", "TRUE".into()),
            AccountList::NewestOf(invite) => {
                ("created_ms", format!("invite_id = {}", invite.to_string().sql()))
            }
            AccountList::LatestBans => ("banned_ms", "banned_ms IS NOT NULL".into()),
        };
        let select = sqlx::query(AssertSqlSafe(format!(
            "{SELECT} WHERE {chosen} AND ({time}, id) < ($1, $2) ORDER BY {time} DESC, id DESC LIMIT $3"
        )));
        before.bind(select).bind(i64::from(limit)).fetch_all(&self.readers).await?.iter().map(read).collect()
    }
}

fn read(row: &AnyRow) -> Result<Account, StoreError> {
    let inviter = match (row.try_get("inviter_id")?, row.try_get("inviter_name")?) {
        (Some(id), Some(name)) => Some(player_from((id, name, row.try_get("inviter_program")?))?),
        _ => None,
    };
    Ok(Account {
        player: player(row)?,
        created: timestamp(row.try_get("created_ms")?)?,
        banned: optional_time(row, "banned_ms")?,
        is_name_locked: optional_time(row, "name_locked_ms")?.is_some(),
        played: row.try_get("played")?,
        invite: optional_column(row, "invite_id")?.zip(Some(row.try_get("invite_name")?)),
        room: optional_column(row, "invite_room")?.zip(Some(inviter)),
    })
}
