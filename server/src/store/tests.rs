//! One suite, run on SQLite and on PostgreSQL.

#[path = "../../tests/binary/postgres.rs"]
#[expect(dead_code, reason = "the tests of the binary use more of it")]
mod postgres;

use seedcade_shared::{
    PlayerId, RoomCode,
    protocol::{Format, Player},
    room::{ConnectionId, Finished, Output, Room, RoomConfig},
};

use super::{boards::Page, *};
use crate::{entropy, names::Name, players::Players};

async fn on_both(test: impl AsyncFn(Store)) {
    let folder = tempfile::Builder::new().prefix("a b+?c%41#é").tempdir().unwrap();
    test(Store::sqlite(folder.path()).await.unwrap()).await;
    assert!(folder.path().join(SQLITE_FILE).exists());
    test(Store::postgres(&postgres::fresh().await.url).await.unwrap()).await;
}

async fn new_players(store: &Store, count: usize) -> Vec<Player> {
    let (players, mut made) = (Players::new(store.clone()), Vec::new());
    for _ in 0..count {
        made.push(players.create(None).await.unwrap().0);
    }
    made
}

/// A ranked match that everyone leaves at once.
fn finished(players: &[Player]) -> Finished {
    let mut config = RoomConfig::new("five-point-five");
    config.seats = Some(players.len() as u8);
    let mut room = Room::new(RoomCode::from_bits(0), &config, entropy::bytes(), 0).unwrap();
    let ids = || (0..players.len() as u64).map(ConnectionId);
    ids().zip(players).for_each(|(id, player)| room.join(id, player.clone(), Format::Json, 0).unwrap());
    for message in ["\"ready\"", "\"leave\""] {
        ids().for_each(|id| room.receive(id, message.as_bytes(), 0));
    }
    let mut outputs = std::iter::from_fn(|| room.poll_output());
    outputs
        .find_map(|output| if let Output::Finished(finished) = output { Some(*finished) } else { None })
        .unwrap()
}

async fn page(store: &Store, game: &str, start: Start, limit: u32) -> Page {
    store.page(&Board::best_scores(game), start, limit).await.unwrap().unwrap()
}

#[tokio::test]
async fn a_token_finds_its_player_and_a_name_is_taken_once() {
    on_both(async |store| {
        let name = |text| Name::parse(text).unwrap();
        let players = Players::new(store.clone());
        let (player, token) = players.create(Some(name("O'Neil; --"))).await.unwrap();
        assert!(matches!(players.create(Some(name("o'neil; --"))).await, Err(StoreError::NameTaken)));
        assert_eq!(players.identify(&token).await.unwrap().player(), player);
        assert!(players.identify(&token.to_uppercase()).await.is_err());

        let other = new_players(&store, 1).await[0].id;
        assert!(matches!(store.rename_player(other, &name("O'NEIL; --")).await, Err(StoreError::NameTaken)));
        store.rename_player(player.id, &name("O'NEIL; --")).await.unwrap();
        assert_eq!(players.identify(&token).await.unwrap().player().name, "O'NEIL; --");
    })
    .await;
}

#[tokio::test]
async fn a_match_is_read_back_whole_and_counts_only_if_ranked() {
    on_both(async |store| {
        let players = new_players(&store, 2).await;
        let ended = timestamp(1_700_000_000_123).unwrap();
        for (unranked, total) in [(Some("Why.".to_owned()), 0), (None, 2)] {
            let mut finished = finished(&players);
            finished.unranked = unranked;
            store.save_match(&finished, ended).await.unwrap();
            let found = store.find_match(finished.replay.id()).await.unwrap().unwrap();
            assert_eq!(
                (found.replay, found.ended, found.unranked),
                (finished.replay, ended, finished.unranked)
            );
            assert_eq!(found.players, players);
            assert_eq!(page(&store, "five-point-five", Start::Top, 9).await.total, total);
        }
    })
    .await;
}

#[tokio::test]
async fn concurrent_and_repeated_results_each_count_once() {
    on_both(async |store| {
        let mut players = new_players(&store, 3).await;
        let mut saves = tokio::task::JoinSet::new();
        for _ in 0..12 {
            players.rotate_left(1);
            for finished in std::iter::repeat_n(finished(&players), 2) {
                let store = store.clone();
                saves.spawn(async move { store.save_match(&finished, Timestamp::now()).await.unwrap() });
            }
        }
        saves.join_all().await;
        let page = page(&store, "five-point-five", Start::Top, 9).await;
        assert_eq!((page.total, page.entries.iter().map(|entry| entry.played).collect()), (3, vec![12; 3]));
    })
    .await;
}

#[tokio::test]
async fn top_around_and_paging_both_ways_agree_with_a_plain_sort() {
    on_both(async |store| {
        let players = new_players(&store, 40).await;
        let any_match = finished(&players[..2]);
        store.save_match(&any_match, Timestamp::now()).await.unwrap();

        // Few values and few times, so that there are ties of every kind.
        let mut rng = fastrand::Rng::with_seed(55);
        let mut expected: Vec<(i64, i64, PlayerId)> = Vec::new();
        let mut database = store.pool.acquire().await.unwrap();
        for _ in 0..150 {
            let (value, at, id) = (rng.i64(0..6), rng.i64(0..4), players[rng.usize(..40)].id);
            let (board, when) = (Board::best_scores("sorted"), timestamp(at).unwrap());
            board.record(&mut database, vec![(id, value)], any_match.replay.id(), when).await.unwrap();
            expected.push((-value, at, id));
        }
        drop(database);
        expected.sort();
        let mut seen = std::collections::BTreeSet::new();
        expected.retain(|(_, _, id)| seen.insert(*id));
        let expected: Vec<_> =
            (1..).zip(expected).map(|(rank, (minus_value, _, id))| (rank, -minus_value, id)).collect();
        let rows =
            |page: &Page| page.entries.iter().map(|e| (e.rank, e.value, e.player.id)).collect::<Vec<_>>();

        let mut pages = vec![page(&store, "sorted", Start::Top, 7).await];
        while let Some(next) = pages[pages.len() - 1].next {
            pages.push(page(&store, "sorted", Start::At(next.to_string().parse().unwrap()), 7).await);
        }
        assert_eq!(pages.iter().flat_map(rows).collect::<Vec<_>>(), expected);
        assert_eq!((pages[0].total, pages[0].previous), (expected.len() as i64, None));
        for pair in pages.windows(2) {
            assert_eq!(
                page(&store, "sorted", Start::At(pair[1].previous.unwrap()), 7).await.entries,
                pair[0].entries
            );
        }
        for (index, &(_, _, id)) in expected.iter().enumerate() {
            let first = index.saturating_sub(2).min(expected.len() - 5);
            assert_eq!(rows(&page(&store, "sorted", Start::Around(id), 5).await), expected[first..first + 5]);
        }
    })
    .await;
}
