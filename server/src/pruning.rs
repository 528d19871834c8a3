//! The task that deletes unused guests and old replays. The doc comments on the flags are the text of `--help`.

use std::{collections::HashSet, convert::Infallible, time::Duration};

use clap::Args;
use jiff::{SignedDuration, Timestamp};
use tokio::time;

use crate::{
    app::ServerState,
    flag_values,
    store::{BACKGROUND_TIMEOUT, PRUNED_AT_ONCE, StoreError, with_timeout},
};

const PRUNE_EVERY: Duration = Duration::from_hours(6);
/// After a failure, or while the server is busy with something that pruning must not overtake.
const TRY_AGAIN_AFTER: Duration = Duration::from_mins(1);
/// A search can read whole tables.
const SEARCH_TIMEOUT: Duration = Duration::from_mins(10);
const ROWS_PER_TRANSACTION: usize = 200;

#[derive(Args, Clone, Copy)]
pub(crate) struct Pruning {
    /// Deletes a player who has never played, this many days after they came [default: never]
    #[arg(long, env = "SEEDCADE_PRUNE_GUESTS_DAYS", value_name = "DAYS", value_parser = flag_values::number(1..=36_500))]
    prune_guests_days: Option<u32>,

    /// Deletes a replay that no row of a board points to, this many days after its match [default: never]
    #[arg(long, env = "SEEDCADE_PRUNE_REPLAYS_DAYS", value_name = "DAYS", value_parser = flag_values::number(1..=36_500))]
    prune_replays_days: Option<u32>,
}

impl Pruning {
    pub(crate) async fn run(self, app: &ServerState) -> Infallible {
        loop {
            let is_done = self.prune(app).await.unwrap_or_else(|error| {
                tracing::warn!("cannot prune yet: {error}");
                false
            });
            time::sleep(if is_done { PRUNE_EVERY } else { TRY_AGAIN_AFTER }).await;
        }
    }

    /// Returns whether nothing is left to prune.
    async fn prune(self, app: &ServerState) -> Result<bool, StoreError> {
        let ago = |days: u32| Timestamp::now() - SignedDuration::from_hours(24 * i64::from(days));
        let mut is_done = true;
        if let Some(days) = self.prune_guests_days {
            is_done &= prune_guests(app, ago(days)).await?;
        }
        if let Some(days) = self.prune_replays_days {
            is_done &= prune_replays(app, ago(days)).await?;
        }
        Ok(is_done)
    }
}

async fn prune_guests(app: &ServerState, before: Timestamp) -> Result<bool, StoreError> {
    if app.results.counts().set_aside > 0 {
        tracing::warn!("no guests are pruned while a result is set aside, since it may be one's first");
        return Ok(true);
    }
    let guests = with_timeout(SEARCH_TIMEOUT, app.store.unused_guests(before)).await?;
    let mut count = 0;
    for some in guests.chunks(ROWS_PER_TRANSACTION) {
        let rooms = with_timeout(BACKGROUND_TIMEOUT, app.router.all()).await?;
        let in_rooms = rooms.iter().flat_map(|room| room.named_players());
        let present: HashSet<_> = in_rooms.chain(app.players.connected()).collect();
        // A result that is on its way to the database may be a guest's first.
        let here = app.results.counts();
        if here.waiting + here.set_aside > 0
            || with_timeout(BACKGROUND_TIMEOUT, app.store.has_waiting_results()).await?
        {
            return Ok(false);
        }
        let absent = Vec::from_iter(some.iter().copied().filter(|id| !present.contains(id)));
        for id in with_timeout(BACKGROUND_TIMEOUT, app.store.delete_unused_guests(&absent)).await? {
            app.players.revoke_deleted(id);
            count += 1;
        }
    }
    if count > 0 {
        tracing::info!("guests pruned, since they never played: {count}");
    }
    Ok(guests.len() < PRUNED_AT_ONCE)
}

async fn prune_replays(app: &ServerState, before: Timestamp) -> Result<bool, StoreError> {
    // The backlog may be about to make rows that point to old matches.
    let has_backlog = || with_timeout(BACKGROUND_TIMEOUT, app.store.has_backlog());
    if has_backlog().await? {
        return Ok(false);
    }
    let replays = with_timeout(SEARCH_TIMEOUT, app.store.unused_replays(before)).await?;
    for some in replays.chunks(ROWS_PER_TRANSACTION) {
        if has_backlog().await? {
            return Ok(false);
        }
        with_timeout(SEARCH_TIMEOUT, app.store.delete_replays(some)).await?;
    }
    if !replays.is_empty() {
        tracing::info!("replays pruned, since no board points to them: {}", replays.len());
    }
    Ok(replays.len() < PRUNED_AT_ONCE)
}
