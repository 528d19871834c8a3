//! Shows games' own values in a fault's message.

use serde_json::Value;

use crate::protocol::{Format, Payload};

const LONGEST_QUOTE: usize = 80;

/// A value in JSON, cut short if it is long.
pub(super) fn quote(json: &Payload) -> String {
    shorten(&value(json))
}

/// Where two values in JSON first differ, as words to follow the name of the whole.
pub(super) fn first_difference(one: &Payload, other: &Payload) -> String {
    let (one, other) = (value(one), value(other));
    let (mut path, mut pair) = (String::new(), (&one, &other));
    while let Some((step, inner)) = differing_child(pair) {
        (path, pair) = (path + &step, inner);
    }
    format!(", where `view{path}` is {} in one and {} in the other", shorten(pair.0), shorten(pair.1))
}

fn differing_child<'a>(pair: (&'a Value, &'a Value)) -> Option<(String, (&'a Value, &'a Value))> {
    let differs = |(_, (one, other)): &(String, (&Value, &Value))| one != other;
    match pair {
        (Value::Object(one), Value::Object(other)) => one
            .iter()
            .filter_map(|(key, one)| Some((format!(".{key}"), (one, other.get(key)?))))
            .find(differs),
        (Value::Array(one), Value::Array(other)) => {
            one.iter().zip(other).enumerate().map(|(index, pair)| (format!("[{index}]"), pair)).find(differs)
        }
        _ => None,
    }
}

fn value(json: &Payload) -> Value {
    json.read(Format::Json).unwrap_or_default()
}

fn shorten(value: &Value) -> String {
    let text = value.to_string();
    let cut = text.char_indices().nth(LONGEST_QUOTE).map(|(end, _)| format!("{}...", &text[..end]));
    cut.unwrap_or(text)
}
