//! How much of a list to give, and from where.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::IntoParams;

use super::cursor;
use crate::http::{Code, Problem};

const MAX_LIMIT: u32 = 200;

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
        let opened = |text| cursor::read(text, list).ok_or_else(|| Problem::new(Code::BadCursor, detail));
        self.cursor.as_deref().map(opened).transpose()
    }
}
