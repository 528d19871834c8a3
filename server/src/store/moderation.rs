//! Banning a player and voiding matches.

use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId};
use sqlx::AnyConnection;

use super::{
    database::Store,
    decode::{parse, timestamp},
    error::StoreError,
    events::Change,
    players::{self, AccountStatus},
    records::RecordChanges,
    script::{Literal, Lock, Script, list},
    seasons,
    tasks::{self, Task},
};
use crate::ranking::VOIDED;

impl Store {
    /// Bans a player, or lifts their ban. A banned player is on no board. Their matches stay, so lifting the
    /// ban brings their entries back.
    pub(crate) async fn set_account_status(
        &self,
        id: PlayerId,
        status: AccountStatus,
    ) -> Result<(), StoreError> {
        let mut transaction = self.begin_long().await?;
        Script::new(&transaction).lock(Lock::Backlog).run(&mut transaction).await?;
        sqlx::query(
            "UPDATE players SET banned_ms = CASE WHEN $2 = 1 THEN COALESCE(banned_ms, $3) END WHERE id = $1",
        )
        .bind(id.to_string())
        .bind(i64::from(status == AccountStatus::Banned))
        .bind(Timestamp::now().as_millisecond())
        .execute(&mut *transaction)
        .await?;
        let player = players::lock(&mut transaction, &[id]).await?;
        player.get(&id).ok_or(StoreError::NoPlayer(id))?;
        let changes = match status {
            AccountStatus::Banned => RecordChanges::removing_rows(&mut transaction, id).await?,
            AccountStatus::Active => self.rebuild(&mut transaction, &player).await?,
        };
        changes.commit(self, transaction, vec![Change::BoardsChanged]).await
    }

    /// Makes a match unranked, and takes it off the boards. The backlog then rates the later matches again.
    pub(crate) async fn void_match(&self, id: MatchId) -> Result<(), StoreError> {
        let found = self.find_match(id).await?;
        let seated: Vec<_> = found.standings.iter().filter_map(|seat| seat.player_id).collect();
        let mut transaction = self.begin_long().await?;
        // A task that has read the match before it is voided would otherwise count as the one that undoes it.
        Script::new(&transaction).lock(Lock::Backlog).run(&mut transaction).await?;
        let accounts = players::lock(&mut transaction, &seated).await?;
        if self.mark_voided(&mut transaction, &[id]).await?.is_empty() {
            return Ok(());
        }
        let changes = self.rebuild(&mut transaction, &accounts).await?;
        let event = Change::MatchVoided { r#match: id, game: found.game, all_of: None };
        changes.commit(self, transaction, vec![event]).await
    }

    /// Takes a player off the boards, and has the backlog void every match that they have played.
    pub(crate) async fn void_matches_of(&self, id: PlayerId) -> Result<(), StoreError> {
        let mut transaction = self.begin_long().await?;
        Script::new(&transaction).lock(Lock::Backlog).run(&mut transaction).await?;
        players::lock(&mut transaction, &[id]).await?.get(&id).ok_or(StoreError::NoPlayer(id))?;
        let mut changes = RecordChanges::removing_rows(&mut transaction, id).await?;
        Task::VoidMatchesOf(id).add(changes.script());
        // This also stops a rebuild that is under way, which has read the rows that are now gone.
        Task::RebuildPlayer(id).add(changes.script());
        changes.commit(self, transaction, vec![Change::BoardsChanged]).await
    }

    /// Does one step of [`Task::VoidMatchesOf`], from the newest match to the oldest. Returns the events, of which
    /// there are none once it is done.
    pub(super) async fn void_some_matches(
        &self,
        database: &mut AnyConnection,
        player: PlayerId,
    ) -> Result<Vec<Change>, StoreError> {
        let (mut script, task) = (Script::new(database), Task::VoidMatchesOf(player).condition());
        script.add(&format!(
            "SELECT match_id, standings.ended_ms FROM standings JOIN matches ON id = match_id
             WHERE player_id = {} AND unranked IS NULL AND standings.ended_ms <= (SELECT ended_ms FROM backlog WHERE {task})
             ORDER BY standings.ended_ms DESC LIMIT {}",
            player.sql(),
            self.step_size
        ));
        let found: Vec<(String, i64)> = script.fetch(database).await?;
        let Some((_, reached_ms)) = found.last() else { return Ok(Vec::new()) };
        let ids = found.iter().map(|(id, _)| parse(id)).collect::<Result<Vec<MatchId>, _>>()?;
        let chosen = format!("match_id IN ({})", list(&ids));

        script.add(&format!(
            "SELECT DISTINCT player_id FROM standings WHERE {chosen} AND player_id IS NOT NULL"
        ));
        let seated: Vec<(String,)> = script.fetch(database).await?;
        let mut seated = seated.iter().map(|(id,)| parse(id)).collect::<Result<Vec<PlayerId>, _>>()?;
        seated.sort();
        players::lock(database, &seated).await?;
        let voided = self.mark_voided(database, &ids).await?;
        tasks::rebuild_players(&mut script, &chosen);
        script.add(&format!("UPDATE backlog SET ended_ms = {reached_ms} WHERE {task}")).run(database).await?;
        let event = |(id, game)| Change::MatchVoided { r#match: id, game, all_of: Some(player) };
        Ok(voided.into_iter().map(event).collect())
    }

    /// Makes matches unranked, and adds the tasks that undo their ratings. Returns those that were ranked, each
    /// with its game. The caller has locked their players.
    async fn mark_voided(
        &self,
        database: &mut AnyConnection,
        ids: &[MatchId],
    ) -> Result<Vec<(MatchId, String)>, StoreError> {
        let (seasons, calendar) = (seasons::lock_and_read(database, None).await?, self.calendar());
        let mut script = Script::new(database);
        script.add(&format!(
            "UPDATE matches SET unranked = {} WHERE id IN ({}) AND unranked IS NULL RETURNING id, game, ended_ms",
            VOIDED.sql(),
            list(ids)
        ));
        let mut voided = Vec::new();
        for (id, game, ended_ms) in script.fetch::<(String, String, i64)>(database).await? {
            voided.push((parse::<MatchId>(&id)?, game, calendar.day_of(timestamp(ended_ms)?)));
        }
        for season in seasons.iter().map(Some).chain([None]) {
            let covered = voided.iter().filter(|&&(.., day)| season.is_none_or(|season| season.covers(day)));
            let ids = list(covered.map(|(id, ..)| id));
            if !ids.is_empty() {
                tasks::rate_matches(&mut script, season.map(|season| season.id), &format!("id IN ({ids})"));
            }
        }
        script.add_rows(
            "UPDATE standings SET rating = NULL, rating_change = NULL WHERE match_id IN ({rows})",
            voided.iter().map(|(id, ..)| id.sql()),
        );
        script.run(database).await?;
        Ok(voided.into_iter().map(|(id, game, _)| (id, game)).collect())
    }
}
