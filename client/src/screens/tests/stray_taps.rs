//! A press that was meant for one screen never lands on the next.

use macroquad::prelude::{KeyCode, Vec2};

use super::driver::{Driver, VERSUS_GAME, server};

fn double_tap<'a>(driver: &'a mut Driver, label: &str) -> &'a mut Driver {
    let place = driver.wait(1000).place_of(label);
    driver.tap(place).wait(300).tap(place).settle()
}

/// Taps `place` about twice a second until the status has these words, and then twice more.
fn tap_through(driver: &mut Driver, place: Vec2, words: &str) {
    for _ in 0..1000 {
        if !driver.status.contains(words) {
            driver.tap(place).wait(400);
        }
    }
    driver.says(words).tap(place).wait(400).tap(place).wait(300);
}

#[test]
fn a_double_tap_on_back_does_not_reach_leave_but_a_later_tap_asks() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    let back = driver.press("Match options").place_of("Back");
    double_tap(&mut driver, "Back").says("Lobby.").wait(200).tap(back).settle().says("Leave the room?");
}

#[test]
fn a_double_tap_on_ready_counts_once_and_so_does_a_double_enter() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    double_tap(&mut driver, "Ready").says("Ada (you, host, ready)");
    driver
        .wait(1000)
        .strike(KeyCode::Enter)
        .wait(300)
        .press_key(KeyCode::Enter)
        .says("Ada (you, host, not ready)");
}

#[test]
fn quick_taps_on_a_control_that_stays_all_count_and_so_does_a_quick_tap_elsewhere() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    let settings = driver.place_of("Settings");
    let less = driver.tap(settings).wait(400).place_of("Music volume: less");
    driver.tap(less).tap(less).tap(less).settle().says("music 20");
}

#[test]
fn someone_who_keeps_tapping_gets_through() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    let ready = driver.wait(1000).place_of("Ready");
    let states = (0..6).map(|_| driver.tap(ready).wait(300).status.contains("host, ready"));
    assert_eq!(states.collect::<Vec<_>>(), [true, true, true, true, false, false]);
}

#[test]
fn escape_and_back_ask_before_they_leave_a_room() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    driver.press("Match options").strike(KeyCode::Escape).press_key(KeyCode::Escape).says("Leave the room?");
    driver.go_back().says("Lobby.").go_back().says("Leave the room?").press("Leave").says("Title.");
}

#[test]
fn flapping_as_the_duck_dies_presses_nothing_on_the_results() {
    let mut driver = Driver::on_title("flappy-duck");
    let places = {
        driver.press("Play offline").press("Ready").wait_for("Results.").settle();
        ["Back to lobby", "Play again"].map(|label| driver.place_of(label))
    };
    for place in places {
        driver.press("Play again").says("Match.");
        tap_through(&mut driver, place, "Results.");
        for _ in 0..8 {
            driver.tap(place).wait(200);
        }
        driver.says("Results.");
    }
    driver.wait(1000).press_key(KeyCode::Space).says("Match.");
}

#[test]
fn hurrying_a_fight_commits_no_plan_and_an_empty_plan_asks_first() {
    let mut driver = Driver::on_title("stance");
    driver.press("Play offline").press("Ready").press("Done").says("Take no cards?").press("Go on");
    let fight = driver.wait_for("Your plan").place_of("Fight");
    driver.press("Fight").says("Fight with no cards?").press("Go back").says("Place cards in order");
    driver.press("Fight").press("Go on").wait_for("Both plans are shown.");
    tap_through(&mut driver, fight, "Place cards in order");
    driver.says("Place cards in order");
}

#[test]
fn a_double_tap_on_show_my_cards_drafts_nothing() {
    let mut driver = Driver::in_room(server("stance"));
    driver.press("Add a player on this device").press("Ready");
    let show = driver.wait(1000).place_of("Show my cards") - Vec2::X * 60.0;
    driver.tap(show).wait(200).tap(show).settle().says("(0 taken)");
    driver.wait(1000).tap(show).settle().says("(1 taken)");
}

#[test]
fn two_unhurried_taps_on_back_close_two_screens() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    let back = driver.press("Settings").press("Controls").place_of("Back");
    driver.tap(back).wait(400).tap(back).settle().says("Title.");
}

#[test]
fn the_arrows_that_choose_a_game_keep_their_place() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    let next = driver.hold_upright().place_of("Next game");
    for game in crate::games::all().iter().skip(1) {
        driver.tap(next).says(&format!("Game: {}.", game.newest().name));
    }
}

#[test]
fn even_a_slow_double_tap_does_not_answer_the_question_that_it_raised() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    let leave = driver.press("Play offline").press("Ready").press("Pause").place_of("Leave");
    let yes = driver.tap(leave).wait(400).place_of("Leave");
    driver.tap(yes).settle().says("Leave the match?").tap(yes).settle().says("Title.");
}
