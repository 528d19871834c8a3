//! What the others are told when a player drops out of a match.

use super::driver::{Driver, VERSUS_GAME, against_a_friend};

#[test]
fn a_dropped_rival_is_waited_for_then_replaced_by_a_marked_bot_and_welcomed_back() {
    let mut driver = against_a_friend("acorn");
    driver.services.drop_friend(0);
    driver.settle().says("Bo (away)").says("Bo is away. A bot takes over soon.");
    // The wait is the room's own, so a reload does not start it again.
    driver.wait(50_000);
    let mut driver = driver.reload();
    driver.says("Bo (away)").wait(10_000).says("Bo (bot)").says("A bot is playing for Bo.");
    assert!(!driver.wait(6000).says("Bo (bot)").status.contains("A bot is"));
    driver.services.bring_friend_back(0);
    assert!(!driver.settle().says("Bo is back.").status.contains("(bot)"));
}

#[test]
fn a_score_game_promises_no_bot() {
    let mut driver = against_a_friend("hoshi");
    driver.services.drop_friend(0);
    driver.settle().says("Bo has lost the connection.");
}

#[test]
fn a_win_over_someone_who_left_says_so_even_after_a_reload() {
    let mut driver = against_a_friend(VERSUS_GAME);
    driver.wait(4000).services.friends[0].leave();
    let explains = |driver: &mut Driver| {
        driver
            .wait_for("Results.")
            .says("2. Bo (left)")
            .says("Bo left the match. Those who stay place first.");
    };
    explains(&mut driver);
    explains(&mut driver.reload());
}

#[test]
fn a_rival_who_lets_every_turn_run_out_is_not_said_to_have_left() {
    let mut driver = against_a_friend("acorn");
    for _ in 0..600 {
        if driver.status.starts_with("Match.") && driver.status.contains("Your turn") {
            let choice = if driver.offers("Keep") { "Keep".into() } else { driver.buttons().remove(0) };
            driver.press(&choice);
        }
        driver.wait(if driver.status.starts_with("Match.") { 1000 } else { 0 });
    }
    driver.says("Bo (timed out)").says("Bo ran out of time too often.");
}
