//! The query parameters that choose one page of a list.

use jiff::civil::Date;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::IntoParams;

use super::cursor;
use crate::http::{ApiError, ApiErrorCode};

const MAX_LIMIT: u32 = 200;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct PageLimit(pub(crate) u32);

impl Default for PageLimit {
    fn default() -> Self {
        Self(50)
    }
}

impl TryFrom<String> for PageLimit {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let limit = text.parse().ok().filter(|limit| (1..=MAX_LIMIT).contains(limit));
        limit.map(Self).ok_or_else(|| format!("it goes from 1 to {MAX_LIMIT}, not {text:?}"))
    }
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct PagingParams {
    /// The largest number of items to return.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200, default = 50)]
    pub(crate) limit: Option<PageLimit>,
    /// The `next` or `previous` value from an earlier answer. Send it with the same parameters as that
    /// request.
    pub(crate) cursor: Option<String>,
}

impl PagingParams {
    pub(crate) fn limit(&self) -> u32 {
        self.limit.unwrap_or_default().0
    }

    /// Reads the position in the cursor, if there is a cursor. `list` identifies the list that it must belong
    /// to.
    pub(super) fn position<T: DeserializeOwned>(&self, list: &impl Serialize) -> Result<Option<T>, ApiError> {
        position(self.cursor.as_deref(), list)
    }

    /// Cuts `items` down to one page. If that leaves some out, it returns the cursor that follows the page's last.
    pub(super) fn cut<T, P: Serialize>(
        &self,
        items: &mut Vec<T>,
        list: &impl Serialize,
        position: impl FnOnce(&T) -> P,
    ) -> Option<String> {
        let has_more = items.len() > self.limit() as usize;
        items.truncate(self.limit() as usize);
        items.last().filter(|_| has_more).map(|last| cursor::write(position(last), list))
    }

    /// The day of the board that the cursor belongs to, if it has one.
    pub(super) fn day(&self) -> Option<Date> {
        split_day(self.cursor.as_deref()?).1
    }
}

pub(super) fn position<T: DeserializeOwned>(
    text: Option<&str>,
    list: &impl Serialize,
) -> Result<Option<T>, ApiError> {
    let detail = "That cursor is altered, or belongs to another list. Use `next` or `previous` from an \
                  answer, with the parameters that gave it.";
    let opened =
        |text| cursor::read(text, list).ok_or_else(|| ApiError::new(ApiErrorCode::BadCursor, detail));
    text.map(opened).transpose()
}

/// Puts the day of a board after its cursor. A request for today's board can then go on after midnight.
pub(super) fn add_day(cursor: String, day: Option<Date>) -> String {
    day.into_iter().fold(cursor, |cursor, day| format!("{cursor}.{day}"))
}

/// The opposite of [`add_day`].
pub(super) fn split_day(text: &str) -> (&str, Option<Date>) {
    let split = text.split_once('.').and_then(|(cursor, day)| Some((cursor, Some(day.parse().ok()?))));
    split.unwrap_or((text, None))
}
