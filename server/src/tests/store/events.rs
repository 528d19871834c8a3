//! The log of events, and following it.

use std::sync::Arc;

use jiff::{Timestamp, ToSpan};
use tokio::task::JoinSet;

use super::support::*;
use crate::{
    feed::{EventFeed, Follower},
    names::PlayerName,
    ranking::PlayerKind,
    store::{Actor, Change, EventId, StoreError},
};

#[tokio::test]
async fn a_poller_and_a_follower_get_every_event_once_while_many_write() {
    on_both_databases(async |store| {
        const WRITERS: usize = 4;
        const EACH: usize = 70;
        let (feed, mut tasks) = (Arc::new(EventFeed::new(store.clone())), JoinSet::new());
        let running = tokio::spawn({
            let feed = feed.clone();
            async move { feed.run().await }
        });
        let mut follower = feed.follow(None).await.unwrap();
        for (writer, player) in new_players(&store, WRITERS, PlayerKind::People).await.into_iter().enumerate()
        {
            let store = store.clone();
            tasks.spawn(async move {
                for turn in 0..EACH {
                    let name = PlayerName::parse(&format!("Name {writer} {turn}")).unwrap();
                    after_queueing(|| store.rename_player(player.id, &name, Actor::Player)).await;
                }
            });
        }
        let poll = async {
            let mut ids: Vec<EventId> = Vec::new();
            while ids.len() < WRITERS * EACH {
                let events = after_queueing(|| store.events(ids.last().copied(), 7)).await;
                ids.extend(events.iter().map(|event| event.id));
            }
            ids
        };
        let follow = async |follower: &mut Follower| {
            let mut ids = Vec::new();
            while ids.len() < WRITERS * EACH {
                match follower.next().await {
                    Ok(event) => ids.push(event.id),
                    Err(error) => assert!(matches!(error, StoreError::TimedOut), "{error}"),
                }
            }
            ids
        };
        let (polled, followed, _) = tokio::join!(poll, follow(&mut follower), tasks.join_all());
        assert!(polled.iter().map(|id| id.number).eq(1..=(WRITERS * EACH) as i64));
        assert_eq!(followed, polled);
        // This one has more to catch up on than one query reads.
        assert_eq!(follow(&mut feed.follow(Some(EventId::START)).await.unwrap()).await, polled);
        running.abort();
    })
    .await;
}

#[tokio::test]
async fn a_cursor_that_would_miss_events_is_refused() {
    on_both_databases(async |store| {
        assert_eq!(store.events(Some(EventId::START), 9).await.unwrap(), []);
        let players = new_players(&store, 4, PlayerKind::People).await;
        for player in &players[..3] {
            store.delete_player(player.id).await.unwrap();
        }
        let all = store.events(None, 9).await.unwrap();
        store.delete_old_events(Timestamp::now() + (29 * 24).hours()).await.unwrap();
        assert_eq!(store.events(Some(EventId::START), 9).await.unwrap(), all);

        store.delete_old_events(Timestamp::now() + (31 * 24).hours()).await.unwrap();
        assert!(matches!(store.events(Some(all[0].id), 9).await, Err(StoreError::EventsExpired)));
        assert_eq!(store.events(Some(all[1].id), 9).await.unwrap(), all[2..]);

        // A restored backup has another event, or none, under a number that a reader has seen.
        store.delete_player(players[3].id).await.unwrap();
        let lost = store.end_of_events().await.unwrap();
        for restore in ["UPDATE events SET at_ms = at_ms + 1", "DELETE FROM events WHERE number = 4"] {
            store.run_sql(restore).await;
            assert!(matches!(store.events(Some(lost), 9).await, Err(StoreError::NoEvent)));
        }
    })
    .await;
}

#[tokio::test]
async fn an_event_forgets_the_name_of_a_deleted_player() {
    on_both_databases(async |store| {
        let player = new_players(&store, 1, PlayerKind::People).await[0].id;
        store.rename_player(player, &PlayerName::parse("O'Neil").unwrap(), Actor::Player).await.unwrap();
        let first = async || store.events(None, 1).await.unwrap().remove(0).change;
        assert_eq!(first().await, Change::PlayerRenamed { player, name: Some("O'Neil".into()) });
        store.delete_player(player).await.unwrap();
        assert_eq!(first().await, Change::PlayerRenamed { player, name: None });
    })
    .await;
}
