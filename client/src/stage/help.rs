//! What a game puts on its "How to play" screen.

use macroquad::prelude::{Rect, Vec2};

use crate::gfx::Canvas;

pub(crate) enum Help {
    /// The game's poster and goal, and up to four cards.
    Cards(Vec<HelpCard>),
    /// A game with many things to name gives the whole screen to short lessons and to legends.
    Sheet { lessons: Box<[Lesson; 4]>, legends: Box<[Legend; 4]> },
}

impl Help {
    /// How many cards the screen has room for.
    pub(crate) const CARD_PLACES: usize = 4;
}

/// A heading, a few sentences, and a function that draws a picture. The function gets a centre and a time in
/// seconds, and draws within 40 units of that centre.
pub(crate) type HelpCard = (&'static str, String, fn(&mut Canvas, Vec2, f32));

/// Like a [`HelpCard`], but its picture fills a wide strip.
pub(crate) type Lesson = (&'static str, String, fn(&mut Canvas, Rect, f32));

/// A row of small pictures, each with its name.
pub(crate) struct Legend {
    pub(crate) heading: &'static str,
    /// A few words that are true of the whole row.
    pub(crate) note: &'static str,
    pub(crate) names: Vec<&'static str>,
    /// Draws the picture for an index of `names`. It also gets a centre, a radius and a time in seconds.
    pub(crate) draw: fn(&mut Canvas, usize, Vec2, f32, f32),
}
