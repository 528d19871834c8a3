//! The games.

pub mod five_point_five;
