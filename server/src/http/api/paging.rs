//! How much of a list to give, and from where.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};
use utoipa::IntoParams;

use crate::http::{Code, Problem};

const MAX_LIMIT: u32 = 200;
const SEAL_BYTES: usize = 6;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Limit(pub(crate) u32);

impl Default for Limit {
    fn default() -> Self {
        Self(50)
    }
}

impl TryFrom<String> for Limit {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let limit = text.parse().ok().filter(|limit| (1..=MAX_LIMIT).contains(limit));
        limit.map(Self).ok_or_else(|| format!("it goes from 1 to {MAX_LIMIT}, not {text:?}"))
    }
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Paging {
    /// The most items to give.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200, default = 50)]
    pub(crate) limit: Option<Limit>,
    /// `next` or `previous` from an earlier answer. Send it with the parameters that gave that answer.
    pub(crate) cursor: Option<String>,
}

impl Paging {
    pub(crate) fn limit(&self) -> u32 {
        self.limit.unwrap_or_default().0
    }

    /// The position that the cursor holds, if there is a cursor.
    pub(super) fn position<T: DeserializeOwned>(&self, list: &impl Serialize) -> Result<Option<T>, Problem> {
        let detail = "That cursor is altered, or belongs to another list. Use `next` or `previous` from an \
                      answer, with the parameters that gave it.";
        let opened = |cursor| open(cursor, list).ok_or_else(|| Problem::new(Code::BadCursor, detail));
        self.cursor.as_deref().map(opened).transpose()
    }
}

/// A position in one list. The seal is no secret: it catches a cursor that was cut, edited or used elsewhere.
pub(super) fn cursor(position: impl Serialize, list: &impl Serialize) -> String {
    let position = serde_json::json!(position).to_string().into_bytes();
    BASE64_URL_SAFE_NO_PAD.encode([&seal(&position, list)[..], &position].concat())
}

fn open<T: DeserializeOwned>(cursor: &str, list: &impl Serialize) -> Option<T> {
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
            let text = cursor(position, &"wins");
            assert_eq!((open(&text, &"wins"), open::<(u32, i64)>(&text, &"score")), (Some(position), None));

            let at = rng.usize(..text.len());
            let edited = format!("{}{}{}", &text[..at], rng.char(' '..='é'), &text[at + 1..]);
            assert_eq!(open(&edited, &"wins"), (edited == text).then_some(position));
            assert_eq!(open::<(u32, i64)>(&text[..at], &"wins"), None);
        }
    }
}
