//! Reads any text as a cursor. Also wraps any JSON in a cursor with a valid checksum, since anyone can make
//! one.

#![no_main]

#[path = "../../../server/src/http/api/cursor.rs"]
mod cursor;

use seedcade_shared::{MatchId, PlayerId};

/// The JSON of a position on a board, and of a position in a history.
type OnBoard = (String, u32, i64, i64, PlayerId);
type InHistory = (i64, MatchId);

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert!(cursor::read::<OnBoard>(text, &0).is_none_or(|position| cursor::write(position, &0) == text));
    let Ok(held) = serde_json::from_str::<serde_json::Value>(text) else { return };
    let cursor_text = cursor::write(&held, &0);
    assert_eq!(cursor::read::<serde_json::Value>(&cursor_text, &1), None);
    _ = cursor::read::<InHistory>(&cursor_text, &0);
    if let Some(position) = cursor::read::<OnBoard>(&cursor_text, &0) {
        assert_eq!(cursor::read(&cursor::write(&position, &0), &0), Some(position));
    }
});
