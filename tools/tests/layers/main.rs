//! Imports point one way: down the layers listed here, and never in a circle between files.
//!
//! To add a top-level module, put it in the lowest layer that holds everything it imports.

#![expect(clippy::unwrap_used, reason = "this is all test code")]

mod faults;
mod imports;

use std::{fs, path::Path};

use faults::{Layers, faults};
use imports::{Imports, imports};

const SHARED: Layers = &[
    &["codec", "daily", "ids", "labels", "math", "refusal", "rng", "seed", "time"],
    &["game"],
    &["early_presses", "input_queue", "log", "protocol"],
    &["sim"],
    &["replay"],
    &["conformance", "headless", "room", "session"],
    &["connection"],
    // All of the above is the engine, which names no game.
    &["games"],
    &["built_in", "lib"],
];

const SERVER: Layers = &[
    &[
        "address",
        "base64_text",
        "branding",
        "data_folder",
        "files",
        "flag_values",
        "json_time",
        "listing",
        "metrics",
        "mutex",
        "names",
        "random",
    ],
    &["ids", "ranking", "secrets"],
    &["access", "limits", "store"],
    &["persistence", "players", "transport"],
    &["backlog", "feed", "rooms", "webhooks"],
    &["cluster", "routing"],
    &["app", "connection", "database_tasks", "pruning"],
    &["http"],
    &["banner", "config", "server"],
    &["cli", "lib"],
];

const CLIENT: Layers = &[
    &["address", "local_room", "roster", "verifier", "wording"],
    &["platform", "wasm_exports"],
    &["api", "audio", "bests", "gfx"],
    &["art", "input"],
    &["fx", "settings"],
    &["ui"],
    // The stage is what every game draws on. Like all of the above, it names no game.
    &["stage", "stats_overlay"],
    &["games", "kit"],
    &["client"],
    &["screens"],
    &["app", "lib"],
];

const TOOLS: Layers = &[
    &["error", "parallel", "process", "random_input", "report"],
    &["linux", "postgres", "server"],
    &[
        "arena",
        "balance",
        "boards",
        "dungeon",
        "endurance",
        "flight",
        "links",
        "sizes",
        "stance_cards",
        "whirligig_bots",
    ],
    &["cluster"],
    &["cli", "main"],
];

fn imports_of(root_file: &str) -> Imports {
    imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(root_file))
}

fn assert_layered(root_file: &str, layers: Layers) {
    let faults = faults(&imports_of(root_file), layers);
    assert!(faults.is_empty(), "in the crate of {root_file}:\n{}", faults.join("\n"));
}

#[test]
fn the_imports_of_shared_point_one_way() {
    assert_layered("shared/src/lib.rs", SHARED);
}

#[test]
fn the_imports_of_the_server_point_one_way() {
    assert_layered("server/src/lib.rs", SERVER);
}

#[test]
fn the_imports_of_the_client_point_one_way() {
    assert_layered("client/src/lib.rs", CLIENT);
}

#[test]
fn the_imports_of_the_tools_point_one_way() {
    assert_layered("tools/src/main.rs", TOOLS);
}

#[test]
fn an_upward_import_or_a_circle_is_found_however_it_is_written() {
    const LAYERS: Layers = &[&["low"], &["high", "lib"]];
    let faults_with = |low: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("high")).unwrap();
        for (file, source) in [
            ("lib.rs", "mod high; mod low; pub use high::Thing;"),
            ("high/mod.rs", "mod thing; pub use thing::Thing;"),
            ("high/thing.rs", "pub struct Thing(crate::low::Part);"),
            ("low.rs", low),
        ] {
            fs::write(folder.path().join(file), source).unwrap();
        }
        faults(&imports(&folder.path().join("lib.rs")), LAYERS)
    };
    for low in [
        "use crate::Thing;",
        "use super::{high::{Thing as Other}};",
        "use crate::high; fn make() -> high::Thing {}",
        "fn show() { println!(\"{}\", crate::high::Thing::NAME); }",
        "mod inner { use super::super::high::Thing; }",
    ] {
        let expected = [
            "low.rs imports high/thing.rs, which is above it",
            "a circle: high/thing.rs -> low.rs -> high/thing.rs",
        ];
        assert_eq!(faults_with(low), expected, "{low}");
    }
    assert_eq!(faults_with("use std::fmt; #[cfg(test)] mod tests { use crate::Thing; }"), [""; 0]);
}
