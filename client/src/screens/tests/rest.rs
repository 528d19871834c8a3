//! Which screens come to rest when nobody touches them, and what wakes them.

use macroquad::prelude::{KeyCode, Vec2};
use serde_json::json;

use super::driver::{Driver, VERSUS_GAME, against_a_friend, server};

const LONG_ENOUGH: u64 = 11_000;

fn rests(driver: &mut Driver) -> bool {
    driver.wait(LONG_ENOUGH).ui.rest.is_resting()
}

#[test]
fn menus_and_lobbies_rest_but_not_what_people_watch() {
    let mut title = Driver::on_title(VERSUS_GAME);
    assert!(rests(&mut title) && rests(title.press("Settings")));
    let time = title.ui.time;
    assert!(title.wait(5000).ui.time - time < 0.001);
    assert!(rests(&mut Driver::in_room(server(VERSUS_GAME))));
    assert!(!rests(title.press("Back").press("How to play")));
    assert!(!rests(&mut against_a_friend("acorn")));
}

#[test]
fn any_touch_wakes_a_screen_in_the_same_frame() {
    let touches: [fn(&mut Driver) -> &mut Driver; 3] = [
        |it| it.strike(KeyCode::Z),
        |it| it.tap(Vec2::ONE),
        |it| it.hold_pad(0, Vec2::ZERO).hold_pad(8, Vec2::ZERO),
    ];
    for touch in touches {
        let mut driver = Driver::on_title(VERSUS_GAME);
        assert!(rests(&mut driver));
        assert_eq!(touch(&mut driver).ui.dt, 0.1);
    }
}

#[test]
fn a_list_at_rest_goes_on_refreshing_and_wakes_when_it_changes() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Join a room");
    for _ in 0..5 {
        driver.answer("GET rooms", 200, json!({"rooms": []}));
        driver.wait(3100);
    }
    assert!(driver.ui.rest.is_resting());
    assert!(!driver.refuse("GET rooms", 503, "The database is away.").ui.rest.is_resting());
}
