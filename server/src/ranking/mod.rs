//! What a result does to ratings, careers and boards. Nothing here touches the database.

mod board;
mod career;
mod marks;

pub(crate) use board::{Board, Kind, Period, Who};
pub(crate) use career::{Career, Contender, RatingChange, rate};
pub(crate) use marks::{Feat, Mark, Marks};
