//! What the games say and show round their matches.

use macroquad::prelude::vec2;
use seedcade_shared::{Seat, replay::Replay};
use serde_json::json;

use super::driver::{Driver, VERSUS_GAME};
use crate::{
    games,
    input::Input,
    platform::MotionPreference,
    roster::Roster,
    settings::UserSettings,
    stage::{MatchSource, ReplayPlayer, Stage},
    ui::{Ui, WindowState},
    verifier::ReplayVerifier,
};

/// A stage that shows one of the golden replays.
struct Viewer {
    ui: Ui,
    stage: Box<dyn Stage>,
    player: ReplayPlayer,
    roster: Roster,
}

impl Viewer {
    fn of(game: &str, which: &str) -> Self {
        let path = format!("{}/../shared/golden/{game}-r1-{which}.seedcade", env!("CARGO_MANIFEST_DIR"));
        let file = std::fs::read(path).unwrap();
        let (replay, mut verifier) =
            (Replay::from_bytes(&file).unwrap(), ReplayVerifier::begin(&file).unwrap());
        assert!(verifier.resume(|| 0).unwrap());
        Self {
            ui: Ui::new(Input::default(), UserSettings::defaults(MotionPreference::Full)),
            stage: games::find(game).unwrap().stage(),
            player: ReplayPlayer::new(verifier.playback),
            roster: Roster::of_replay(replay.standings(), None),
        }
    }

    fn playing_in(mut self, seats: &[u8]) -> Self {
        self.roster.own = seats.iter().copied().map(Seat).collect();
        self
    }

    /// Plays `seconds` of the match, and draws one frame.
    fn show(&mut self, seconds: f32) -> &dyn Stage {
        self.player.run(seconds);
        let size = vec2(960.0, 540.0);
        self.ui.begin(WindowState { size, pixel_ratio: 1.0, frame_seconds: 0.1, ..WindowState::default() });
        let area = self.ui.safe;
        self.stage.draw(&mut self.ui, area, MatchSource::Replay(&mut self.player), &self.roster);
        &*self.stage
    }

    fn ending(mut self) -> Option<String> {
        assert_eq!(self.show(0.0).ending(), None);
        while !self.player.has_ended() {
            self.show(2.0);
        }
        self.stage.ending().map(Into::into)
    }
}

#[test]
fn every_game_tells_a_spectator_why_its_rules_ended_the_match() {
    let endings = [
        ("acorn", "2", "Bot Ion was first to 10 acorns."),
        ("dungeon", "1", "Escaped from all 10 floors."),
        ("dungeon", "people", "Out of moves on floor 1."),
        (VERSUS_GAME, "2", "Bot Nova was first to 2 rounds."),
        (VERSUS_GAME, "least", "Player 1 won the deciding round."),
        ("flappy-duck", "1", "Bot Ion flew into a post after 16 gaps."),
        ("flappy-duck", "people", "Player 3 lasted longest, and fell in the water before the first gap."),
        ("hoshi", "people", "The team’s last ship was destroyed in wave 2."),
        ("sector-7g", "1", "The ship was destroyed in sector 16."),
        ("squid-run", "people", "Player 2 lasted longest, and ran out of hearts after 20 seconds."),
        ("squid-run", "idle", "Everyone was out after 34 seconds."),
        ("stance", "2", "Bot Nova was first to 2 bouts."),
        ("stance", "away", "The lead was shared after 3 bouts."),
        ("whirligig", "2", "Bot Ion had the lead after 3 rounds."),
    ];
    for (game, which, ending) in endings {
        assert_eq!(Viewer::of(game, which).ending().as_deref(), Some(ending));
    }
    assert!(games::all().iter().all(|game| endings.iter().any(|ending| ending.0 == game.id())));
}

#[test]
fn a_match_that_was_cut_short_has_no_ending() {
    let abandoned = games::all().iter().map(|game| (game.id(), "abandoned"));
    for (game, which) in abandoned.chain(["acorn", "dungeon", "stance"].map(|game| (game, "left"))) {
        assert_eq!(Viewer::of(game, which).ending(), None, "{game} {which}");
    }
}

#[test]
fn an_ending_says_you_to_a_lone_player_and_names_one_on_a_couch() {
    let ending = |seats| Viewer::of(VERSUS_GAME, "2").playing_in(seats).ending().unwrap();
    assert_eq!(ending(&[1]), "You were first to 2 rounds.");
    assert_eq!(ending(&[0, 1]), "Bot Nova was first to 2 rounds.");
}

#[test]
fn one_draw_after_a_live_result_is_enough_to_know_the_ending() {
    for (game, words) in [
        ("flappy-duck", " before the first gap."),
        ("squid-run", "You ran out of hearts after"),
        ("hoshi", "Your ship was destroyed in wave"),
    ] {
        let mut driver = Driver::on_title(game);
        driver.press("Play offline").press("Ready").says("Match.");
        let roster = Roster::of(driver.client.connection.session.lobby().unwrap(), &[]);
        let Driver { ui, client, .. } = driver.wait_for("Results.");
        let (mut stage, area) = (games::find(game).unwrap().stage(), ui.safe);
        stage.draw(ui, area, MatchSource::Live(&mut client.connection.session), &roster);
        assert!(stage.ending().is_some_and(|ending| ending.contains(words)), "{:?}", stage.ending());
    }
}

#[test]
fn the_end_of_a_dungeon_run_stays_for_a_second_and_a_half() {
    let mut viewer = Viewer::of("dungeon", "1");
    viewer.player.seek(viewer.player.length());
    let frames = (0..100).take_while(|_| viewer.show(0.0).is_busy()).count();
    assert!((14..=15).contains(&frames), "{frames} tenths of a second");
}

#[test]
fn help_names_each_game_and_its_goal_and_got_it_goes_back() {
    for game in games::all() {
        let opening = format!("How to play. {}. {}", game.newest().name, game.goal());
        Driver::on_title(game.id())
            .press("How to play")
            .squeeze()
            .says(&opening)
            .press("Got it")
            .says("Title.");
    }
}

#[test]
fn the_picker_gives_a_score_of_the_newest_rules_or_else_the_wins_or_the_rating() {
    let rank = |value, revision| json!({ "rank": 1, "total": 1, "value": value, "revision": revision });
    let record = |game, boards| json!({ "game": game, "played": 9, "first_places": 1, "seconds": 60, "stats": {}, "boards": boards });
    let records = [
        record("hoshi", json!({ "score": rank(4200, 2) })),
        record("dungeon", json!({ "score": rank(777, 99) })),
        record("acorn", json!({ "score": rank(250, 1), "wins": rank(3, 1), "rating": rank(1540, 1) })),
        record("stance", json!({ "wins": rank(0, 1), "rating": rank(1460, 1) })),
    ];
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("All games").answer("GET players/", 200, json!({ "games": records }));
    driver.squeeze().says("Five Point Five, 2 to 5 players, about 3 min:");
    driver.says("your ship. Best 4200.").says("No reading needed. 3 wins.").says("rival. Rating 1460.");
    assert!(!driver.status.contains("777"));
}

#[test]
fn the_picker_gives_the_offline_best_when_the_server_has_none() {
    let mut driver = Driver::on_title("squid-run");
    driver.press("Play offline").press("Ready").wait_for("Results.").wait(2000);
    driver.press("Change game").says("jet of ink. Offline best");
}
