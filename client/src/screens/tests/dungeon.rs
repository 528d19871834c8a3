//! Dungeon's controls, its stairs and its pack.

use macroquad::prelude::{KeyCode, Vec2, vec2};
use seedcade_shared::{
    Seat,
    games::dungeon::{Move, View},
};

use super::driver::Driver;

fn walking() -> Driver {
    let mut driver = Driver::on_title("dungeon");
    driver.press("Play offline").press("Ready").says("Floor 1 of 10.");
    driver
}

fn view(driver: &mut Driver) -> View {
    driver.client.connection.session.views().unwrap().view(Some(Seat(0))).unwrap()
}

fn on_the_stairs() -> Driver {
    let mut driver = walking();
    while let Some((way, _)) = Some(view(&mut driver))
        .filter(|view| view.floor == 1)
        .and_then(|view| view.route_to(view.goal).first().copied())
    {
        let keys = [KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down];
        driver.strike(keys[Move::ALL.iter().position(|&other| other == way).unwrap()]).wait(200);
    }
    driver.says("Take a gift");
    driver
}

#[test]
fn on_the_stairs_the_arrows_only_move_the_focus_and_enter_takes_that_gift() {
    let mut driver = on_the_stairs();
    let View { offer, you, .. } = view(&mut driver);
    driver
        .settle()
        .press_key(KeyCode::Left)
        .press_key(KeyCode::Down)
        .says("Take a gift")
        .press_key(KeyCode::Enter);
    let after = view(&mut driver);
    assert_eq!((after.pack.unwrap().gifts, after.you), (vec![offer.unwrap()[1]], you));
    assert!(!driver.offers("Close"), "the same Enter must not open the pack");
}

#[test]
fn a_key_or_the_pack_uses_a_tool_and_space_waits() {
    let ways: [fn(&mut Driver); 2] = [
        |driver| _ = driver.press_key(KeyCode::Key1),
        |driver| _ = driver.press_key(KeyCode::Enter).settle().press_key(KeyCode::Enter),
    ];
    for use_bomb in ways {
        let mut driver = walking();
        let moves = view(&mut driver).moves_left;
        use_bomb(&mut driver);
        let after = view(driver.press_key(KeyCode::Space));
        assert_eq!((after.pack.unwrap().tools, after.moves_left), (vec![], moves - 1));
    }
}

#[test]
fn a_gamepads_a_uses_a_tool_from_the_pack_and_waits_only_when_it_is_pressed_again() {
    let mut driver = walking();
    let moves = view(&mut driver).moves_left;
    let [a, x] = [1, 1 << 2];
    let after = [x, a, a].map(|button| {
        for buttons in [0, button, 0] {
            driver.hold_pad(buttons, Vec2::ZERO).wait(400);
        }
        let view = view(&mut driver);
        (view.pack.unwrap().tools.len(), view.moves_left)
    });
    assert_eq!(after, [(1, moves), (0, moves), (0, moves - 1)]);
}

#[test]
fn a_finger_beside_the_map_or_on_the_legend_costs_no_move() {
    let mut driver = walking();
    driver.hold_upright();
    for x in [20.0, 170.0, 190.0, 340.0] {
        driver.tap(vec2(x, 82.0)).tap(vec2(x, 500.0)).wait(200);
    }
    assert_eq!(view(&mut driver).steps, 0);
}

#[test]
fn a_second_tap_on_a_gift_is_no_step() {
    let mut driver = on_the_stairs();
    let (button, steps) = (driver.settle().place_of("No gift: 100 points"), view(&mut driver).steps);
    let after = view(driver.tap(button).wait(100).tap(button).wait(500));
    assert_eq!((after.offer, after.steps), (None, steps + 1));
}
