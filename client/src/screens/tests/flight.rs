//! The controls and the words of Sector 7G and Hoshi.

use macroquad::prelude::KeyCode;
use seedcade_shared::games::flight::{Power, Ship, Upgrade, View};

use super::driver::Driver;

/// The seed is fixed, because a pilot who only spins and fires does not survive the first wave of every level.
fn flying(game: &str) -> Driver {
    let mut driver = Driver::on_title(game);
    driver.press("Play offline").press("Match options").press("Type a seed").type_text("1").press("Set");
    driver.press("Back").press("Ready").says("Match.");
    driver
}

fn own_ship(driver: &Driver) -> Ship {
    driver.client.connection.session.mirror().unwrap().predicted::<View>().unwrap().ships[0]
}

#[test]
fn each_press_shifts_the_power_one_step() {
    let mut driver = flying("sector-7g");
    driver.says("Power: Guns.").strike(KeyCode::Down).wait(200).says("Power: Shields.");
    driver.strike(KeyCode::Down).wait(100).strike(KeyCode::Down).wait(200);
    assert_eq!(own_ship(&driver).power, Some(Power::Guns));
}

#[test]
fn a_level_announces_itself_and_an_enemy_is_explained_when_it_is_first_seen() {
    flying("sector-7g").says("Take 2 nodes to open the gate.").wait_for("Station. Shoot its turrets");
    flying("hoshi").wait_for("Mite. The pack");
}

#[test]
fn a_cleared_wave_offers_three_upgrades_and_time_gives_the_one_under_the_cursor() {
    let mut driver = flying("hoshi");
    while own_ship(&driver).offer.is_none() {
        assert!(own_ship(&driver).is_flying);
        [KeyCode::Left, KeyCode::Space].into_iter().for_each(|key| _ = driver.strike(key));
    }
    let offer = own_ship(&driver).offer.unwrap();
    driver.wait(800).says("You can pick from").strike(KeyCode::Right);
    let ranks = own_ship(driver.wait_for("Wave 2")).upgrades;
    assert_eq!(
        Upgrade::ALL.into_iter().filter(|&upgrade| ranks.rank(upgrade) > 0).collect::<Vec<_>>(),
        [offer[1]]
    );
}

#[test]
fn a_replay_can_be_raced_as_a_ghost_score() {
    let mut driver = flying("hoshi");
    driver
        .wait_for("Results.")
        .press("Watch replay")
        .press("Race ghost")
        .press("Leave and race")
        .says("Racing the ghost of Ada.");
}
