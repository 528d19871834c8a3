//! Made-up players and results.

use jiff::Timestamp;
use seedcade_shared::{
    PlayerId, RoomCode,
    protocol::{Format, Player},
    room::{ConnectionId, Finished, Output, Room, RoomConfig},
};
use serde_json::json;

use super::postgres;
use crate::{
    players::PlayerRegistry,
    random,
    ranking::{BoardKey, BoardKind, BoardScope, PlayerKind, RankedRow},
    store::{BoardCursor, PageOfRows, PageStart, RoomKey, Store, StoreError},
};

pub(super) const GAME: &str = "five-point-five";

impl Store {
    pub(super) async fn save_match(
        &self,
        finished: &Finished,
        room: RoomKey,
        ended: Timestamp,
    ) -> Result<(), StoreError> {
        self.save_matches(&[(finished, room, ended)]).await
    }
}

pub(super) async fn on_both_databases(test: impl AsyncFn(Store)) {
    let folder = tempfile::Builder::new().prefix("a b+?c%41#é").tempdir().unwrap();
    for store in [Store::sqlite(folder.path()), Store::postgres(&postgres::fresh().await.url).unwrap()] {
        store.open().await.unwrap();
        test(store).await;
    }
    assert!(Store::sqlite_file(folder.path()).exists());
}

/// Queueing for a connection can time out on a busy machine. Any other error, such as a deadlock, fails the test.
pub(super) async fn after_queueing<T, F: Future<Output = Result<T, StoreError>>>(query: impl Fn() -> F) -> T {
    loop {
        match query().await {
            Ok(answer) => return answer,
            Err(error) => assert!(matches!(error, StoreError::TimedOut), "{error}"),
        }
    }
}

pub(super) async fn new_players(store: &Store, count: usize, who: PlayerKind) -> Vec<Player> {
    let (players, mut made) = (PlayerRegistry::new(store.clone()), Vec::new());
    for _ in 0..count {
        made.push(players.create(None, who, None).await.unwrap().0);
    }
    made
}

/// A ranked match in which each player has the given place and score.
pub(super) fn finished<'a>(seats: impl IntoIterator<Item = (&'a Player, u8, i64)>) -> Finished {
    let mut config = RoomConfig::new(GAME);
    // `BoardKey::new` names the boards of revision 1.
    (config.bots, config.revision) = (Some(1), Some(1));
    let mut room = Room::new(RoomCode::from_bits(0), &config, random::bytes(), 0).unwrap();
    room.join(ConnectionId(0), Player::new(PlayerId::from_bits(0), "Nobody"), Format::Json, 0).unwrap();
    ["\"ready\"", "\"leave\""]
        .iter()
        .for_each(|message| room.receive(ConnectionId(0), message.as_bytes(), 0));
    let Some(Output::Finished(finished)) =
        std::iter::from_fn(|| room.poll_output()).find(|output| matches!(output, Output::Finished(_)))
    else {
        panic!("the match did not end")
    };
    let standing = |(seat, (player, place, score)): (usize, (&Player, _, _))| {
        let stats = json!({"kills": 2});
        json!({"seat": seat, "player": player.id, "place": place, "score": score, "stats": stats})
    };
    let mut replay = json!(finished.replay);
    replay["standings"] = seats.into_iter().enumerate().map(standing).collect();
    replay["ticks"] = 600.into();
    replay["setup"]["seats"] = replay["standings"].as_array().unwrap().len().into();
    Finished::new(serde_json::from_value(replay).unwrap(), None)
}

/// A ranked match that the players finish in this order.
pub(super) fn finished_in_order<'a>(players: impl IntoIterator<Item = &'a Player>) -> Finished {
    finished(players.into_iter().zip(1..).map(|(player, place)| (player, place, 100)))
}

pub(super) fn all_time(kind: BoardKind) -> BoardKey {
    BoardKey::new(GAME, kind, BoardScope::all_time(PlayerKind::People))
}

pub(super) async fn page(store: &Store, board: &BoardKey, start: PageStart, limit: u32) -> PageOfRows {
    store.board_page(board, &start, limit).await.unwrap().unwrap()
}

pub(super) async fn entry(store: &Store, board: &BoardKey, player: &Player) -> Option<RankedRow> {
    store
        .board_entries(std::slice::from_ref(board), player)
        .await
        .unwrap()
        .remove(board)
        .map(|(entry, _)| entry)
}

pub(super) async fn finish_backlog(store: &Store) {
    while store.work_on_backlog().await.unwrap() {}
    assert!(!store.has_backlog().await.unwrap());
}

/// Reads every row of a board, page by page, and checks that the board's stored total agrees.
pub(super) async fn all_entries(store: &Store, board: &BoardKey, limit: u32) -> Vec<RankedRow> {
    let (mut entries, mut next) = (Vec::new(), Some(BoardCursor::TOP));
    while let Some(cursor) = next {
        let page = page(store, board, PageStart::At(cursor), limit).await;
        entries.extend(page.entries);
        next = page.next;
    }
    assert_eq!(
        store.board_summaries(std::slice::from_ref(board)).await.unwrap()[0].total,
        entries.len() as i64
    );
    entries
}

pub(super) fn any_room() -> RoomKey {
    RoomKey { code: RoomCode::from_bits(0), id: 0 }
}
