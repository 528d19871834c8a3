//! Games from outside the project, in an arcade of their own.

use std::{env, process::Command, thread};

use macroquad::prelude::Vec2;
use seedcade_shared::Arcade;

use super::{
    driver::{Driver, server},
    kit_games::{Dot, DotStage, Passing, PassingStage},
};
use crate::{
    games, install,
    kit::{GameStage, stage},
};

const IN_OWN_PROCESS: &str = "SEEDCADE_TEST_IN_OWN_PROCESS";

/// A process has one arcade, so the calling test runs again in a process of its own.
fn in_own_arcade(dot: fn() -> GameStage, test: impl FnOnce()) {
    if env::var_os(IN_OWN_PROCESS).is_none() {
        let mut again = Command::new(env::current_exe().unwrap());
        again.args(["--exact", thread::current().name().unwrap()]).env(IN_OWN_PROCESS, "1");
        let output = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(output.contains("ok. 1 passed"), "{output}");
    }
    let arcade = Arcade::new("den", "Ada's Den & Co").real_time::<Dot>().built_in("acorn");
    let arcade = arcade.turn_based::<Passing<true>>().turn_based::<Passing<false>>();
    install(arcade, [stage::<PassingStage<false>>(), stage::<PassingStage<true>>(), dot()]).unwrap();
    test();
}

fn sharing_a_device(game: &str) -> Driver {
    let mut driver = Driver::in_room(server(game));
    driver.press("Add a player on this device").press("Ready").settle();
    driver
}

#[test]
fn the_menus_have_only_the_arcade_s_games_in_its_order() {
    in_own_arcade(stage::<DotStage<0>>, || {
        assert_eq!(Vec::from_iter(games::all().iter().map(|it| it.id())), ["dot", "acorn", "secret", "open"]);
        let mut driver = Driver::launch("http://arcade.test/", server("dot"));
        driver.says("Game: Dot.").squeeze().press("How to play").says("Go right. Controls: Move with");
        assert!(!driver.status.contains("Space"), "{}", driver.status);
        driver.press("Got it").press("All games").squeeze().press("Passing").press("How to play");
        driver.says("Pass: That is all. Controls: Click");
    });
}

#[test]
fn a_real_time_game_is_played_offline_and_its_replay_runs_to_the_end() {
    in_own_arcade(stage::<DotStage<0>>, || {
        let mut driver = Driver::on_title("dot");
        driver.press("Play offline").press("Ready").says("At rest.").squeeze();
        driver.hold_pad(0, Vec2::ZERO).hold_pad(0, Vec2::X).settle().says("Moved.").hold_pad(0, Vec2::ZERO);
        driver.wait_for("Results.").settle().says("A new best on this device!");
        assert!(!driver.status.contains("ended early"), "{}", driver.status);
        driver.press("Watch replay").wait_for("Moved.").wait_for("Ended.");
    });
}

#[test]
fn a_turn_based_game_offers_its_moves_only_in_turn_and_words_its_ending() {
    in_own_arcade(stage::<DotStage<0>>, || {
        let mut driver = Driver::on_title("secret");
        driver.press("Play offline").press("Ready").says("Your move.").says("number Some(70), heard 0");
        driver.wait(1000).press("Pass").wait_for("turn 2").settle().says("heard 1");
        driver.press("Pass").wait_for("Results.").says("All passed.");
    });
}

#[test]
fn a_shared_device_hides_a_secret_game_until_the_next_player_has_it() {
    in_own_arcade(stage::<DotStage<0>>, || {
        let mut driver = sharing_a_device("secret");
        assert!(!driver.says("Pass the device to Ada (P1).").status.contains("number"));
        driver.press("Show my game").says("Ada (P1) to move.").says("number Some(70), heard 0");
        assert!(!driver.press("Pass").says("number Some(70), heard 1").offers("Pass"));
        assert!(!driver.wait_for("Pass the device to Ada (P2).").status.contains("number"));
        let mut driver = driver.reload();
        driver.wait_for("Pass the device to Ada (P2).").settle();
        driver.press("Show my game").says("turn 1, number Some(71), heard 0").press("Pass");
        driver.wait_for("Pass the device to Ada (P1).").settle().press("Show my game").says("heard 0");
    });
}

#[test]
fn a_shared_device_is_never_hidden_when_all_see_the_same_and_shows_each_event_once() {
    in_own_arcade(stage::<DotStage<0>>, || {
        let mut driver = sharing_a_device("open");
        driver.says("Ada (P1) to move.").press("Pass").says("Ada (P2) to move.").says("heard 1");
        driver.press("Pass").says("Ada (P1) to move.").says("heard 2");
    });
}

#[test]
fn the_replay_of_a_turn_based_game_rests_on_each_move() {
    in_own_arcade(stage::<DotStage<0>>, || {
        let mut driver = Driver::on_title("open");
        driver.press("Play offline").press("Ready").press("Pass").wait_for("turn 2").settle().press("Pass");
        driver.wait_for("Results.").settle().press("Watch replay");
        driver.wait_for("turn 2").wait(900).says("turn 2").wait_for("Ended.");
    });
}

#[test]
fn a_sprite_that_cannot_be_drawn_is_named_on_the_screen() {
    in_own_arcade(stage::<DotStage<1>>, || {
        let mut driver = Driver::on_title("dot");
        driver.press("Play offline").press("Ready").says("A sprite cannot be drawn: it is not a PNG file.");
    });
}

#[test]
fn stages_that_do_not_match_the_arcade_stop_the_start_and_say_what_to_change() {
    let arcade = || Arcade::new("den", "The Den").real_time::<Dot>();
    let dot = stage::<DotStage<0>>;
    for (arcade, stages, words) in [
        (arcade(), vec![], "the game \"Dot\" (dot) has no stage"),
        (arcade(), vec![dot(), dot()], "the game \"dot\" has two stages"),
        (arcade(), vec![dot(), stage::<PassingStage<true>>()], "a stage for the game \"secret\", but"),
        (arcade(), vec![stage::<DotStage<2>>()], "its SIZE is [0, 0]"),
        (arcade().real_time::<Dot>(), vec![dot()], "the game \"Dot\" (dot) cannot be added"),
    ] {
        let error = install(arcade, stages).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
