//! Getting into a members-only server, and being shut out of one.

use seedcade_shared::ErrorCode;
use serde_json::{Value, json};

use super::driver::{Driver, VERSUS_GAME, server};
use crate::platform::{WindowRequest, fake::FakeServices};

const INVITE: &str = "7K2MQ9XD4TBWR6HN0ZCF";
const ASK: &str = "Ask its host for an invite.";

fn stranger(query: &str) -> Driver {
    let mut services = server(VERSUS_GAME);
    services.token = None;
    Driver::launch(&format!("http://arcade.test/{query}"), services)
}

/// Lets the sign-up succeed, and returns the invite that it carried.
fn admit(driver: &mut Driver) -> Value {
    let request = driver.answer("POST players", 201, json!({ "name": "Ada", "token": "sct_1" }));
    serde_json::from_str::<Value>(&request.body.unwrap()).unwrap()["invite"].clone()
}

#[test]
fn an_invite_s_link_makes_a_player_even_after_a_reload_and_is_then_forgotten() {
    let mut driver = stranger("?invite=7K2M-Q9XD-4TBW-R6HN-0ZCF").reload();
    assert_eq!(admit(&mut driver), INVITE);
    assert_eq!(driver.says("Title. You are Ada.").bookmark().private, "");
}

#[test]
fn an_invite_with_a_room_leads_to_its_lobby_with_no_press() {
    let mut driver = stranger(&format!("?invite={INVITE}&room={}", FakeServices::room_code()));
    assert_eq!(admit(&mut driver), INVITE);
    driver.says("Lobby");
}

#[test]
fn a_member_spends_no_invite() {
    let mut driver = Driver::launch(&format!("http://arcade.test/?invite={INVITE}"), server(VERSUS_GAME));
    assert!(driver.says("Title. You are Ada.").services.requests.is_empty());
}

#[test]
fn a_room_s_code_is_offered_as_an_invite_only_once_the_server_asks_for_one() {
    let mut driver = stranger(&format!("?room={}", FakeServices::room_code()));
    assert_eq!(driver.answer("POST players", 401, json!({ "detail": ASK })).body.unwrap(), "{}");
    assert_eq!(admit(&mut driver), FakeServices::room_code().to_string());
    driver.says("Lobby");
}

#[test]
fn a_stranger_is_told_why_asks_no_more_and_goes_on_to_the_room_with_a_good_invite() {
    let mut driver = stranger(&format!("?room={}", FakeServices::room_code()));
    driver.refuse("POST players", 401, ASK).refuse("POST players", 403, "That is no invite.");
    assert!(
        driver.squeeze().wait(10_000).says("Members only. That is no invite.").services.requests.is_empty()
    );
    driver.press("Enter an invite").type_text("hello").press("Go").says("Paste its whole link");
    driver.type_text(&format!("Join us: http://arcade.test/?invite={INVITE}. See you!")).press("Go");
    driver.refuse("POST players", 403, "It has expired.").says("gave you. It has expired.");
    driver.type_text(" 7k2m q9xd 4tbw r6hn 0zcf ").press("Go");
    assert_eq!(admit(&mut driver), INVITE.to_lowercase());
    driver.says("Lobby");
}

#[test]
fn a_refused_invite_stays_to_be_corrected_and_a_second_press_sends_nothing() {
    let mut driver = stranger("");
    driver
        .refuse("POST players", 401, ASK)
        .press("Enter an invite")
        .type_text(INVITE)
        .press("Go")
        .press("Go");
    assert_eq!(driver.services.requests.len(), 1);
    driver.refuse("POST players", 403, "It has expired.").says("gave you. It has expired.").press("Go");
    assert_eq!(admit(&mut driver), INVITE);
    driver.says("Title. You are Ada.");
}

#[test]
fn a_stranger_can_play_offline_or_bring_their_player() {
    let mut driver = stranger("");
    driver.refuse("POST players", 401, ASK).press("Play offline").says("Lobby").press("Leave");
    if driver.offers("Stay") {
        driver.press("Leave");
    }
    driver.says("Members only.").press("Use a recovery code").type_text("AB-CD").press("Use");
    driver.answer("POST tokens", 201, json!({ "name": "Ada", "token": "sct_1" }));
    driver.says("Title. You are Ada.");
}

#[test]
fn a_read_key_stays_on_a_screen_until_an_invite_replaces_it_and_never_replaces_a_player() {
    let mut driver = stranger("?key=sck_1").reopen("http://arcade.test/");
    driver.says("Ready to watch.").press("Enter a code").type_text(&FakeServices::room_code().to_string());
    assert_eq!(driver.press("Go").client.big_screen_room(), Some(FakeServices::room_code()));

    let mut driver = driver.reopen(&format!("http://arcade.test/?invite={INVITE}"));
    assert_eq!(admit(&mut driver), INVITE);
    let driver = driver.reopen("http://arcade.test/?key=sck_1");
    assert_eq!(driver.services.token.as_deref(), Some("sct_1"));
}

#[test]
fn a_read_key_replaces_a_player_whom_the_server_no_longer_knows_and_gives_way_to_one_on_an_open_server() {
    let mut driver = Driver::launch("http://arcade.test/?key=sck_1", server(VERSUS_GAME));
    driver.services.turn_away(ErrorCode::BadToken);
    assert_eq!(driver.settle().says("Ready to watch.").services.token.as_deref(), Some("sck_1"));
    assert_eq!(admit(driver.press("Play")), Value::Null);
    driver.says("Title. You are Ada.");
}

#[test]
fn a_second_window_takes_the_player_that_the_first_has_made_with_the_invite() {
    let mut driver = stranger(&format!("?invite={INVITE}"));
    driver.services.token = Some("sct_first".into());
    assert_eq!(driver.settle().says("Title. You are Ada.").services.token.as_deref(), Some("sct_first"));
}

#[test]
fn a_player_downloads_their_data_with_their_token() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Your player").press("Download your data").press("Download your data");
    let request = driver.answer("GET players/me/data", 200, json!({ "account": [] }));
    let file =
        WindowRequest::SaveFile { name: "seedcade-data.json".into(), bytes: br#"{"account":[]}"#.into() };
    assert_eq!((request.token.as_deref(), &driver.ui.requests[..]), (Some("ada's token"), &[file][..]));
}

#[test]
fn a_banned_player_can_try_again_and_can_delete_their_player() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    driver.services.turn_away(ErrorCode::Banned);
    driver.settle().squeeze().says("Banned.").press("Try again").says("Title. You are Ada.");

    driver.services.turn_away(ErrorCode::Banned);
    assert!(driver.settle().offers("Download your data"));
    driver.press("Delete your player").press("Delete");
    assert_eq!(driver.answer("DELETE players/me", 204, json!(null)).token.as_deref(), Some("ada's token"));
    driver.refuse("POST players", 401, ASK).says("Members only.");
}
