//! The tags from which a chat app makes the preview of a link.

use maud::{Markup, html};

use super::{files, game, lineup::Lineup, widgets};
use crate::{branding, http::extract::Links, store::StoredMatch};

const PICTURE_IN_WORDS: &str =
    "Seedcade in neon letters, above a squid, a fox, a duck, a panda and a squirrel";

#[derive(Clone)]
pub(super) struct Preview {
    pub(super) title: String,
    pub(super) description: String,
}

impl Preview {
    /// The preview of a page that has nothing more to say than its title.
    pub(super) fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), description: "A multiplayer arcade. Open the link and play.".into() }
    }

    /// The title says who played what, and the description gives the result.
    pub(super) fn of_match(found: &StoredMatch) -> Self {
        let (lineup, game) = (Lineup::of(found), game::name(&found.game));
        let names: Vec<_> = found.standings.iter().map(widgets::seat_name).collect();
        let result = if lineup == Lineup::Rivals {
            let places = found.standings.iter().zip(&names).map(|(seat, name)| {
                format!("{} {name} ({})", widgets::ordinal(seat.place), widgets::number(seat.score))
            });
            places.collect::<Vec<_>>().join(", ")
        } else {
            format!("A score of {}", widgets::number(found.standings.first().map_or(0, |seat| seat.score)))
        };
        Self {
            title: format!("{game}: {}", lineup.join_text(&names)),
            description: format!(
                "{result}, in {}. Watch the replay, then play it yourself.",
                widgets::length(found.ticks)
            ),
        }
    }

    /// Chat apps need whole URLs. `address` is the page's own, relative to the server's root.
    pub(super) fn tags(&self, Links(root): &Links, address: &str) -> Markup {
        let (file, [width, height], in_words, card) = if branding::is_seedcade() {
            // Without this card, Discord shows the picture as a thumbnail.
            (files::PREVIEW.to_string(), [1200, 630], PICTURE_IN_WORDS, "summary_large_image")
        } else {
            ("icon-512.png".into(), [512, 512], "The arcade's icon", "summary")
        };
        let picture = format!("{root}{file}");
        html! {
            meta name="description" content=(self.description);
            meta property="og:type" content="website";
            meta property="og:site_name" content=(branding::name());
            meta property="og:title" content=(self.title);
            meta property="og:description" content=(self.description);
            meta property="og:url" content={ (root) (address) };
            meta property="og:image" content=(picture);
            meta property="og:image:type" content="image/png";
            meta property="og:image:width" content=(width);
            meta property="og:image:height" content=(height);
            meta property="og:image:alt" content=(in_words);
            meta name="twitter:card" content=(card);
            meta name="twitter:title" content=(self.title);
            meta name="twitter:description" content=(self.description);
            meta name="twitter:image" content=(picture);
        }
    }
}
