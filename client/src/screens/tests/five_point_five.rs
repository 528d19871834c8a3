//! The dash, the perks and the modes of Five Point Five, played through the real screens.

use macroquad::prelude::{KeyCode, Vec2, vec2};
use seedcade_shared::{
    Seat, Seed,
    game::BotLevel,
    games::five_point_five::{DASH, FIRE, Perk, Ship, View},
    room::RoomConfig,
};

use super::driver::{Driver, VERSUS_GAME};
use crate::{games, platform::fake::FakeServices};

const PAD_A: u32 = 1;
const PAD_B: u32 = 1 << 1;

/// Ada is the host of a room with these settings, and one hard bot.
fn lobby(revision: u16, settings: &[(&str, i32)]) -> Driver {
    let mut config = RoomConfig::new(VERSUS_GAME);
    (config.revision, config.flexible, config.seed) = (Some(revision), Some(true), Some(Seed::Open(5)));
    config.settings = Some(settings.iter().map(|&(name, value)| (name.into(), value)).collect());
    let mut driver = Driver::in_room(FakeServices::new(&config));
    driver.client.connection.session.add_bot(BotLevel::Hard);
    driver.settle();
    driver
}

fn flying(revision: u16) -> Driver {
    let mut driver = lobby(revision, &[]);
    driver.press("Ready").wait_for("Round 1: rocks.");
    driver
}

/// Ada has sat out the first round, and the cards have just appeared.
fn behind() -> Driver {
    let mut driver = flying(2);
    driver.wait_for("You can pick from");
    driver
}

impl Driver {
    fn ship(&self, seat: u8) -> Ship {
        let view: View = self.client.connection.session.mirror().unwrap().predicted().unwrap();
        view.ships[Seat(seat).index()].clone()
    }

    /// The middle of one of the perk cards on the screen.
    fn card(&self, nth: usize) -> Vec2 {
        let cards: Vec<_> = self.buttons().into_iter().filter(|label| label.contains(": ")).collect();
        self.place_of(&cards[nth])
    }

    fn perks_in_next_round(&mut self, seat: u8) -> Vec<Perk> {
        self.wait_for("Round 2: countdown.").ship(seat).perks
    }
}

#[test]
fn down_shift_and_a_gamepads_b_dash_only_in_revision_2() {
    for (revision, can_dash) in [(1, false), (2, true)] {
        let mut driver = flying(revision);
        for key in [KeyCode::Down, KeyCode::LeftShift] {
            assert_eq!(driver.strike(key).ship(0).controls.has(DASH), can_dash);
            assert!(!driver.settle().ship(0).controls.has(DASH));
        }
        assert_eq!(driver.hold_pad(PAD_B, Vec2::ZERO).ship(0).controls.has(DASH), can_dash);
        assert!(!driver.hold_pad(0, Vec2::Y).wait(300).ship(0).controls.has(DASH));
    }
}

#[test]
fn the_place_of_the_dash_button_fires_in_revision_1() {
    for (revision, expected) in [(1, FIRE), (2, DASH)] {
        let mut driver = flying(revision);
        driver.hold_upright().tap(vec2(200.0, 300.0)).settle();
        assert_eq!(driver.tap(vec2(311.0, 477.0)).ship(0).controls, expected);
    }
}

#[test]
fn only_revision_2_teaches_the_dash() {
    let mut old = lobby(1, &[]);
    assert!(!old.press("How to play").says("Power up:").status.to_lowercase().contains("dash"));
    lobby(2, &[]).press("How to play").says("Dash: Press ↓").says("Mines and Shock wave.").says("Perks: ");
}

#[test]
fn the_dash_can_be_rebound_and_other_games_do_not_list_it() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Settings").press("Controls").press("Dash: ↓").press_key(KeyCode::X).says("Dash: X");
    driver.reload().says("Dash: X");
    assert!(!Driver::on_title("hoshi").press("Settings").press("Controls").status.contains("Dash"));
}

#[test]
fn keys_pick_a_perk() {
    let mut driver = behind();
    let offer = driver.settle().ship(0).offer.unwrap();
    for key in [KeyCode::Right, KeyCode::Right, KeyCode::Right, KeyCode::Left, KeyCode::Space] {
        driver.strike(key).wait(100);
    }
    assert_eq!(driver.perks_in_next_round(0), [offer[1]]);
    driver.says("You took ");
}

#[test]
fn a_gamepad_picks_a_perk_and_one_lean_moves_one_card() {
    let mut driver = behind();
    let offer = driver.hold_pad(0, Vec2::ZERO).settle().ship(0).offer.unwrap();
    driver.hold_pad(0, Vec2::X).hold_pad(0, Vec2::X * 0.5).hold_pad(0, Vec2::X).hold_pad(PAD_A, Vec2::ZERO);
    assert_eq!(driver.perks_in_next_round(0), [offer[1]]);
}

#[test]
fn a_tap_picks_a_perk() {
    let mut driver = behind();
    let offer = driver.hold_upright().ship(0).offer.unwrap();
    driver.tap(driver.card(2));
    assert_eq!(driver.perks_in_next_round(0), [offer[2]]);
}

#[test]
fn fire_that_is_held_or_mashed_picks_nothing_and_time_gives_the_first() {
    let presses: [fn(&mut Driver); 3] = [
        |driver| _ = driver.hold_pad(PAD_A, Vec2::ZERO).wait(200),
        |driver| _ = driver.strike(KeyCode::Space).wait(200),
        |driver| _ = driver.tap(vec2(680.0, 260.0)).wait(200),
    ];
    for press in presses {
        let mut driver = flying(2);
        driver.wait_for("Round 1: won by");
        (0..25).for_each(|_| press(&mut driver));
        let offer = driver.says("You can pick from").ship(0).offer.unwrap();
        assert!(driver.card(2).distance(vec2(680.0, 260.0)) < 90.0);
        assert_eq!(driver.perks_in_next_round(0), [offer[0]]);
    }
}

#[test]
fn keys_that_work_the_menu_pick_no_perk() {
    let mut driver = behind();
    let first = format!("{:?}", driver.settle().ship(0).offer.unwrap()[0]);
    driver.press_key(KeyCode::Escape).says("Paused.").press_key(KeyCode::Right).press_key(KeyCode::Space);
    driver.says("You can pick from").says(&format!("The cursor is on {}", &first[..3]));
}

#[test]
fn each_player_on_a_couch_picks_with_their_own_keys() {
    let mut driver = lobby(2, &[]);
    driver.press_key(KeyCode::Space).press_key(KeyCode::C).press("Ready").wait_for("can pick from").settle();
    let seats: Vec<_> =
        driver.client.connection.session.lobby().unwrap().couch.iter().map(|it| it.0).collect();
    let offers = [0, 1].map(|nth| driver.ship(seats[nth]).offer.unwrap());
    for key in [KeyCode::D, KeyCode::Right, KeyCode::D, KeyCode::C, KeyCode::Space] {
        driver.strike(key).wait(100);
    }
    assert_eq!([0, 1].map(|nth| driver.perks_in_next_round(seats[nth])), [[offers[0][1]], [offers[1][2]]]);
}

#[test]
fn everyone_is_told_who_is_picking_and_what_they_took() {
    let mut driver = lobby(2, &[]);
    driver.services.add_friend("Bo");
    driver.settle().services.friends[0].set_ready(true);
    driver.press("Ready").wait_for("Bo is picking a perk.").wait_for("Round 2: countdown.").says("Bo took ");
}

#[test]
fn the_countdown_names_the_arena() {
    lobby(2, &[("arena", 1)]).press("Ready").says("Round 1: countdown. Black hole. It pulls everything in.");
}

#[test]
fn teams_are_named_from_the_lobby_to_the_results() {
    let mut driver = lobby(2, &[("mode", 1), ("wins", 1)]);
    for _ in 0..2 {
        driver.client.connection.session.add_bot(BotLevel::Hard);
    }
    driver.settle().says("Blue team: Ada and Bot ").says("Orange team: Bot ");
    driver.press("Ready").says("You fly for the Blue team.");
    driver.wait_for("Round 1: won by ").says(" team.");
    driver.wait_for("Results.").says(" team won the deciding round.");
}

#[test]
fn a_destroyed_player_is_told_about_the_edge_while_the_duel_goes_on() {
    let mut driver = lobby(2, &[("wins", 5)]);
    for _ in 0..3 {
        driver.client.connection.session.add_bot(BotLevel::Hard);
    }
    driver.settle().press("Ready").wait_for("Out! Fire from the edge to push ships.").says(": duel");
}

#[test]
fn a_race_says_its_goal_and_who_reached_it() {
    let mut driver = lobby(2, &[("mode", 2), ("goal", 5)]);
    driver.press("Ready").says("First to 5000 points wins.");
    driver.wait_for("Results.").says(" reached 5000 points first.");
}

#[test]
fn the_stats_count_parries_and_leave_out_rounds_if_none_was_won() {
    let summary = |rounds| {
        let stats = [("rounds", rounds), ("kills", 1), ("parries", 2), ("rocks", 3)];
        games::find(VERSUS_GAME).unwrap().summarise(&stats.map(|(stat, count)| (stat.into(), count)).into())
    };
    assert_eq!(
        [0, 2].map(summary),
        ["1 kill · 2 parries · 3 rocks", "2 rounds · 1 kill · 2 parries · 3 rocks"]
    );
}

#[test]
fn the_options_show_only_the_settings_that_the_mode_uses_and_reset_the_others() {
    let mut driver = lobby(2, &[("wins", 4)]);
    let settings = |driver: &Driver| driver.client.connection.session.lobby().unwrap().settings.clone();
    assert!(!driver.press("Match options").says("Rounds to win: 4.").status.contains("Race to"));
    driver.press("Mode: more").press("Mode: more").says("Mode: Points race.").says("Race to: 5,000.");
    assert!(!driver.status.contains("Rounds to win"));
    assert_eq!(settings(&driver)["wins"], settings(&lobby(2, &[]))["wins"]);
}
