//! Players, their names and their secrets.

use jiff::Timestamp;

use super::support::*;
use crate::{
    names::PlayerName,
    players::PlayerRegistry,
    ranking::{BoardKind, PlayerKind},
    secrets::SecretHash,
    store::{Actor, StoreError},
};

fn name(text: &str) -> PlayerName {
    PlayerName::parse(text).unwrap()
}

#[tokio::test]
async fn a_token_finds_its_player_and_a_name_is_taken_once() {
    on_both_databases(async |store| {
        let players = PlayerRegistry::new(store.clone());
        let (player, token) =
            players.create(Some(name("O'Neil; --")), PlayerKind::Programs, None).await.unwrap();
        assert!(matches!(
            players.create(Some(name("o'neil; --")), PlayerKind::People, None).await,
            Err(StoreError::NameTaken)
        ));
        assert_eq!(players.recognise(&token).await.unwrap().unwrap().player(), player);
        assert!(players.recognise(&token.to_uppercase()).await.unwrap().is_none());

        let other = new_players(&store, 1, PlayerKind::People).await[0].id;
        assert!(matches!(
            store.rename_player(other, &name("O'NEIL; --"), Actor::Player).await,
            Err(StoreError::NameTaken)
        ));
        store.rename_player(player.id, &name("O'NEIL; --"), Actor::Player).await.unwrap();
        let renamed = players.recognise(&token).await.unwrap().unwrap().player();
        assert_eq!((renamed.name.as_str(), renamed.program), ("O'NEIL; --", true));
    })
    .await;
}

#[tokio::test]
async fn a_search_takes_the_start_of_a_name_as_plain_text() {
    on_both_databases(async |store| {
        let players = PlayerRegistry::new(store.clone());
        for text in ["Annabel", "ANN", "Anna 🚀", "Ánna", "Anna", "Joanna", "100%", "1000", "Ψυχή"] {
            players.create(Some(name(text)), PlayerKind::People, None).await.unwrap();
        }
        for (start, expected) in [
            (" ann", &["ANN", "Anna", "Ánna", "Anna 🚀", "Annabel"][..]),
            ("ánna", &["Ánna", "Anna", "Anna 🚀", "Annabel"]),
            ("100%", &["100%"]),
            ("ΨΥ", &["Ψυχή"]),
            ("_nn", &[]),
            ("\0", &[]),
        ] {
            for limit in [1, 2, 9] {
                let (mut found, mut next) =
                    store.search_players(start, Actor::Player, None, limit).await.unwrap();
                while next.is_some() {
                    let page = store.search_players(start, Actor::Player, next, limit).await.unwrap();
                    assert!(!page.0.is_empty());
                    found.extend(page.0);
                    next = page.1;
                }
                assert_eq!(found.iter().map(|player| &player.name).collect::<Vec<_>>(), expected, "{start}");
            }
        }
    })
    .await;
}

#[tokio::test]
async fn only_the_newest_recovery_code_works_and_older_tokens_stay() {
    on_both_databases(async |store| {
        let players = PlayerRegistry::new(store.clone());
        let (player, first) = players.create(None, PlayerKind::People, None).await.unwrap();
        let new_code =
            async || SecretHash::of_code(&players.new_recovery_code(player.id).await.unwrap()).unwrap();
        let (old, code) = (new_code().await, new_code().await);
        assert!(players.recover(&old).await.unwrap().is_none());
        let (recovered, second) = players.recover(&code).await.unwrap().unwrap();
        assert_eq!(recovered, player);

        let devices = [
            players.recognise(&first).await.unwrap().unwrap(),
            players.recognise(&second).await.unwrap().unwrap(),
        ];
        players.show_name(&seedcade_shared::protocol::Player::new(player.id, "Renamed"));
        assert!(devices.iter().all(|device| device.player().name == "Renamed"));

        let mut tokens = vec![first, second];
        for _ in 0..60 {
            tokens.push(players.recover(&code).await.unwrap().unwrap().1);
        }
        let mut kept = 0;
        for token in tokens {
            kept += store.player_by_token(&SecretHash::of(&token)).await.unwrap().iter().count();
        }
        assert_eq!(kept, 50);
    })
    .await;
}

#[tokio::test]
async fn a_deleted_player_leaves_the_boards_and_frees_the_name_and_the_matches_stay() {
    on_both_databases(async |store| {
        let players = PlayerRegistry::new(store.clone());
        let (leaver, token) = players.create(Some(name("Leaver")), PlayerKind::People, None).await.unwrap();
        let other = new_players(&store, 1, PlayerKind::People).await.remove(0);
        let (stored, late) = (finished_in_order([&leaver, &other]), finished_in_order([&leaver, &other]));
        store.save_match(&stored, any_room(), Timestamp::now()).await.unwrap();
        let connected = players.recognise(&token).await.unwrap().unwrap();

        players.delete(leaver.id).await.unwrap();
        store.save_match(&late, any_room(), Timestamp::now()).await.unwrap();
        assert!(connected.check().is_err() && players.recognise(&token).await.unwrap().is_none());
        assert!(store.player_by_token(&SecretHash::of(&token)).await.unwrap().is_none());
        assert!(store.stats_by_game(leaver.id).await.unwrap().is_empty());
        for (kind, total) in BoardKind::VERSUS.into_iter().zip([1, 1, 0]) {
            assert_eq!(all_entries(&store, &all_time(kind), 9).await.len(), total);
        }
        for finished in [stored, late] {
            let winner = store.find_match(finished.replay.id()).await.unwrap().standings.remove(0);
            assert_eq!((winner.player_id, winner.player), (Some(leaver.id), None));
        }
        players.create(Some(name("leaver")), PlayerKind::People, None).await.unwrap();
    })
    .await;
}

#[tokio::test]
async fn of_look_alikes_that_are_asked_for_at_once_only_one_is_given() {
    on_both_databases(async |store| {
        let players = PlayerRegistry::new(store.clone());
        let create = |text| players.create(Some(name(text)), PlayerKind::People, None);
        let made = futures_util::future::join_all(["Coco", "Сoco", "Cоco", "Coсo"].map(create)).await;
        let refused = made.iter().filter(|made| matches!(made, Err(StoreError::NameLooksTaken)));
        assert_eq!(refused.count(), 3);
    })
    .await;
}
