//! Does the work that a voided match, a season or an upgrade leaves to be done in the background.
//!
//! The backlog is in the database, so it outlives a restart. Each transaction does one task, or one step of a
//! long one.

use std::time::Duration;

use jiff::Timestamp;
use seedcade_shared::PlayerId;
use sqlx::{Any, AnyConnection, AssertSqlSafe, Transaction};

use super::{
    database::Store,
    error::StoreError,
    events::Change,
    players::{self, LockedPlayer},
    rebuild::{Rebuild, RebuildStep},
    records::RecordChanges,
    rerating,
    script::{Lock, Script},
    seasons,
    tasks::Task,
};

/// A task that fails holds up no other for this long. Nor does another server start on one that is under way.
const POSTPONE_FOR: Duration = Duration::from_secs(60);

impl Store {
    /// Whether some boards are not up to date yet.
    pub(crate) async fn has_backlog(&self) -> Result<bool, StoreError> {
        Ok(sqlx::query("SELECT 1 FROM backlog ORDER BY kind, ended_ms LIMIT 1")
            .fetch_optional(&self.readers)
            .await?
            .is_some())
    }

    /// Does the next task. Returns `false` if none is due.
    pub(crate) async fn work_on_backlog(&self) -> Result<bool, StoreError> {
        let mut transaction = self.begin_long().await?;
        let mut script = Script::new(&transaction);
        let Some(task) = next_task(&mut transaction, script.lock(Lock::Backlog)).await? else {
            return Ok(false);
        };
        if let Err(error) = self.finish_task(transaction, task).await {
            // If this fails too, the database is at fault and not the task.
            sqlx::raw_sql(AssertSqlSafe(postpone(task, false).0)).execute(&self.pool).await?;
            tracing::error!(
                "a task that updates the boards failed, and waits for a minute: {task:?}: {error}"
            );
        }
        Ok(true)
    }

    async fn finish_task(
        &self,
        mut transaction: Transaction<'static, Any>,
        task: Task,
    ) -> Result<(), StoreError> {
        let (database, calendar) = (&mut *transaction, self.calendar());
        let (mut script, mut changes) = (Script::new(database), RecordChanges::new(database));
        match task {
            Task::VoidMatchesOf(id) => {
                let events = self.void_some_matches(database, id).await?;
                if !events.is_empty() {
                    return self.commit_with_events(transaction, script, events).await;
                }
            }
            Task::PurgeSeason(id) => seasons::purge(&mut script, id),
            Task::FillSeason(id) => seasons::fill(database, &mut script, &calendar, id).await?,
            Task::RestoreSkills(id) => rerating::restore_skills(database, &mut script, id).await?,
            Task::RateMatch(id, season) => {
                rerating::rate_again(database, &mut script, &calendar, id, season).await?;
            }
            Task::RebuildPlayer(id) => {
                if let Some(account) = players::lock(database, &[id]).await?.remove(&id) {
                    if self.has_long_history(database, id).await? {
                        return self.rebuild_in_steps(transaction, id, account).await;
                    }
                    Rebuild::read(database, &calendar, id, account).await?.add_to(&mut changes);
                }
            }
        }
        self.commit_finished(transaction, task, script, changes).await
    }

    /// The task is postponed while this runs. Whatever changes the player's stored matches adds the task again,
    /// which makes it due, and this then gives up.
    async fn rebuild_in_steps(
        &self,
        mut transaction: Transaction<'static, Any>,
        id: PlayerId,
        account: LockedPlayer,
    ) -> Result<(), StoreError> {
        let (task, mut script) = (Task::RebuildPlayer(id), Script::new(&transaction));
        let (update, due_ms) = postpone(task, true);
        script.add(&update).run(&mut transaction).await?;
        transaction.commit().await?;
        let mut rebuild =
            Rebuild::read(&mut *self.begin_snapshot().await?, &self.calendar(), id, account).await?;
        loop {
            let mut transaction = self.begin_long().await?;
            let unchanged =
                format!("SELECT kind FROM backlog WHERE {} AND due_ms = {due_ms}", task.condition());
            if script.lock(Lock::Backlog).add(&unchanged).fetch_rows(&mut transaction).await?.is_empty() {
                return Ok(());
            }
            let step = match players::lock(&mut transaction, &[id]).await?.remove(&id) {
                Some(account) => rebuild.step(&mut transaction, account, self.step_size).await?,
                None => RebuildStep::Outdated,
            };
            match step {
                RebuildStep::Part(changes) => changes.commit(self, transaction, Vec::new()).await?,
                RebuildStep::Last(changes) => {
                    return self.commit_finished(transaction, task, script, changes).await;
                }
                RebuildStep::Outdated => {
                    task.add(&mut script);
                    return self.commit_with_events(transaction, script, Vec::new()).await;
                }
            }
        }
    }

    /// Runs the script, writes the changes, and takes the task off the backlog.
    async fn commit_finished(
        &self,
        mut transaction: Transaction<'static, Any>,
        task: Task,
        mut script: Script,
        mut changes: RecordChanges,
    ) -> Result<(), StoreError> {
        script.add(&format!("DELETE FROM backlog WHERE {}", task.condition()));
        let now = Timestamp::now().as_millisecond();
        script.add(&format!(
            "SELECT kind FROM backlog WHERE due_ms <= {now} OR under_way = 1 ORDER BY kind, ended_ms LIMIT 1"
        ));
        if script.fetch_rows(&mut transaction).await?.is_empty() {
            // This announces what the whole backlog has changed.
            return changes
                .checking_every_leader()
                .commit(self, transaction, vec![Change::BoardsChanged])
                .await;
        }
        // If a crash undoes this task, it is still in the backlog. So it need not wait for the disk.
        changes.script().on_postgres("SET LOCAL synchronous_commit = off");
        changes.commit(self, transaction, Vec::new()).await
    }
}

/// A statement that postpones a task, and the time until which it does.
fn postpone(task: Task, is_under_way: bool) -> (String, i64) {
    let due_ms = (Timestamp::now() + POSTPONE_FOR).as_millisecond();
    let changes = format!("due_ms = {due_ms}, under_way = {}", i64::from(is_under_way));
    (format!("UPDATE backlog SET {changes} WHERE {}", task.condition()), due_ms)
}

/// Runs the script, and then reads the task that is next.
async fn next_task(database: &mut AnyConnection, script: &mut Script) -> Result<Option<Task>, StoreError> {
    let now = Timestamp::now().as_millisecond();
    script.add(&format!(
        "SELECT kind, season_id, subject FROM backlog WHERE due_ms <= {now} ORDER BY kind, ended_ms LIMIT 1"
    ));
    script.fetch(database).await?.pop().map(Task::from_key).transpose()
}
