//! Random taps, double taps, keys, Back, reloads, turns of the phone and outages, through each game.
//!
//! `scripts/bench monkey` runs more seeds. `e2e/monkey.test.js` does the same in a real browser.

use macroquad::{
    prelude::{KeyCode, Vec2, vec2},
    rand::RandGenerator,
};
use serde_json::json;

use super::driver::Driver;
use crate::{
    games,
    platform::{ControlDescription, HttpResponse, StorageKey, fake::FakeServices},
};

const STEPS: usize = 70;
/// Leaving the deepest screen takes fewer presses than this.
const MOST_STEPS_HOME: usize = 40;
const KEYS: [KeyCode; 7] =
    [KeyCode::Enter, KeyCode::Space, KeyCode::Escape, KeyCode::Tab, KeyCode::Left, KeyCode::Down, KeyCode::C];
/// The buttons that lead towards a match. They are pressed more often, or few walks would reach one.
const ONWARD: [&str; 8] =
    ["Play", "Make a room", "Play offline", "Got it", "Add bot", "Ready", "Stay", "Play again"];

struct Monkey {
    random: RandGenerator,
    /// What was done, and what the screen said after it.
    trail: Vec<String>,
}

impl Monkey {
    fn below(&self, count: usize) -> usize {
        self.random.gen_range(0, count)
    }

    fn target(&self, driver: &Driver) -> Vec2 {
        let all = driver.ui.controls();
        let onward: Vec<_> =
            all.iter().filter(|control| ONWARD.contains(&control.label.as_str())).cloned().collect();
        let among = if self.below(3) == 0 && !onward.is_empty() { onward } else { all };
        match among.get(self.below(among.len() + 1)) {
            Some(&ControlDescription { rect: [x, y, width, height], .. }) => {
                vec2(x + width / 2.0, y + height / 2.0)
            }
            None => vec2(self.random.gen_range(0.0, 1.0), self.random.gen_range(0.0, 1.0)) * driver.window,
        }
    }

    fn step(&mut self, mut driver: Driver) -> Driver {
        let (room, was_asked) = (room_of(&driver), driver.status.contains('?'));
        let (place, key) = (self.target(&driver), KEYS[self.below(KEYS.len())]);
        let action = self.below(21);
        match action {
            0..9 => _ = driver.tap(place),
            9..13 => _ = driver.tap(place).wait(100 * self.below(5) as u64).tap(place),
            13..15 => _ = driver.strike(key).strike(key),
            15..17 => _ = driver.go_back(),
            17 => driver = driver.reload(),
            18 => driver.window = vec2(driver.window.y, driver.window.x),
            19 => _ = driver.wait(8000),
            _ => {
                driver.services.go_down();
                let place = self.target(driver.wait(3000));
                driver.tap(place).services.come_up();
            }
        }
        answer_requests(&mut driver);
        driver.wait(100 * (2 + self.below(9) as u64));
        self.trail.push(format!("{action} {place} {key:?}: {}", driver.status));
        let has_left = room.is_some() && room_of(&driver) != room;
        assert!(was_asked || !has_left, "left a room without being asked:\n{}", self.trail.join("\n"));
        driver
    }
}

/// Whether the room that the player is in, if any, is offline.
fn room_of(driver: &Driver) -> Option<bool> {
    let connection = &driver.client.connection;
    connection.session.lobby().map(|_| connection.offline.is_some())
}

/// The server makes rooms, and fails at everything else.
fn answer_requests(driver: &mut Driver) {
    for (request, answer) in driver.services.requests.drain(..) {
        let (status, body) = match (request.method, request.path.as_str()) {
            ("POST", "api/v1/rooms") => (201, json!({ "code": FakeServices::room_code() })),
            _ => (503, json!({ "detail": "The database is down." })),
        };
        // The screen that asked may have closed.
        answer.send(HttpResponse { status, body: body.to_string().into() }).ok();
    }
}

/// Walks at random, and then back to the title. Returns the names of the screens that it saw.
fn walk(game: &str, seed: u64) -> Vec<String> {
    let mut config = seedcade_shared::room::RoomConfig::new(game);
    config.party = Some(true);
    let mut services = FakeServices::new(&config);
    services.stored.insert(StorageKey::Notes, String::new());
    let mut driver = Driver::launch(&format!("http://arcade.test/?game={game}"), services);
    let mut monkey = Monkey { random: RandGenerator::new(), trail: vec![format!("{game}, seed {seed}")] };
    monkey.random.srand(seed);
    // Offline levels come from this generator. Other tests share it, so only a run by itself repeats exactly.
    macroquad::rand::srand(seed);
    // Half of the walks begin on the way into a room, and half in an offline match.
    if seed.is_multiple_of(2) {
        driver.hold_upright().press("Make a room");
    } else {
        driver.hold_upright().press("Play offline").press("Got it").press("Ready").says("Match.");
    }

    let mut seen = Vec::new();
    for _ in 0..STEPS {
        driver = monkey.step(driver);
        seen.extend(driver.status.split(['.', '?']).next().map(String::from));
    }
    for _ in 0..MOST_STEPS_HOME {
        match driver.offers("Leave") {
            _ if driver.status.starts_with("Title.") => return seen,
            true => driver.press("Leave"),
            false => driver.go_back(),
        };
    }
    panic!("stuck at {:?}:\n{}", driver.status, monkey.trail.join("\n"));
}

#[test]
fn a_monkey_never_panics_sticks_or_leaves_a_room_without_being_asked() {
    let seeds = std::env::var("SEEDCADE_MONKEY_SEEDS").map_or(1, |count| count.parse().unwrap());
    let mut seen = Vec::new();
    // The step is odd, so that with one seed each the games take turns to begin in a room and offline.
    for (first, game) in (0..).step_by(1001).zip(games::all()) {
        seen.extend((first..first + seeds).flat_map(|seed| walk(game.id(), seed)));
    }
    for screen in ["Title", "Lobby", "Match", "How to play", "Settings", "Leave the room", "Leave the match"]
    {
        assert!(seen.iter().any(|name| name == screen), "no walk reached {screen}");
    }
}
