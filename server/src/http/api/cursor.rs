//! A position in one list, as text. The seal is no secret: it catches a cursor that was cut, edited or used elsewhere.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

const SEAL_BYTES: usize = 6;

pub(super) fn write(position: impl Serialize, list: &impl Serialize) -> String {
    let position = serde_json::json!(position).to_string().into_bytes();
    BASE64_URL_SAFE_NO_PAD.encode([&seal(&position, list)[..], &position].concat())
}

pub(super) fn read<T: DeserializeOwned>(cursor: &str, list: &impl Serialize) -> Option<T> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?;
    let (_, position) =
        bytes.split_first_chunk().filter(|(found, position)| **found == seal(position, list))?;
    serde_json::from_slice(position).ok()
}

fn seal(position: &[u8], list: &impl Serialize) -> [u8; SEAL_BYTES] {
    let hash = Sha256::new_with_prefix(serde_json::json!(list).to_string()).chain_update(position).finalize();
    std::array::from_fn(|index| hash[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_opens_only_whole_and_on_its_own_list() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..500 {
            let position = (rng.u32(..), rng.i64(..));
            let text = write(position, &"wins");
            assert_eq!((read(&text, &"wins"), read::<(u32, i64)>(&text, &"score")), (Some(position), None));

            let at = rng.usize(..text.len());
            let edited = format!("{}{}{}", &text[..at], rng.char(' '..='é'), &text[at + 1..]);
            assert_eq!(read(&edited, &"wins"), (edited == text).then_some(position));
            assert_eq!(read::<(u32, i64)>(&text[..at], &"wins"), None);
        }
    }
}
