//! How the pages show a game, and link to it. A stored match may be of a game that this build lacks.

use maud::{Markup, html};
use seedcade_shared::games;

use super::files;

pub(super) fn name(id: &str) -> &str {
    games::find(id).map_or(id, |game| game.name)
}

/// The icon takes the game's colour from the nearest element that has `data-game`.
pub(super) fn icon(id: &str) -> Markup {
    html! {
        svg.icon width="48" height="48" viewBox="0 0 48 48" aria-hidden="true" {
            use href={ (files::GAME_ICONS) "#" (id) } {}
        }
    }
}

pub(super) fn play_address(id: &str) -> String {
    format!("./?game={id}")
}

pub(super) fn play_button(id: &str) -> Markup {
    html! { a.button.primary href=(play_address(id)) { "Play " (name(id)) } }
}

/// The top of a page about one game.
pub(super) fn banner(id: &str, caption: &Markup, buttons: &Markup) -> Markup {
    html! {
        section.banner data-game=(id) {
            (icon(id))
            .titles { h1 { (name(id)) } p { (caption) } }
            .buttons { (play_button(id)) (buttons) }
        }
    }
}

/// A link for every game.
pub(super) fn tiles(current: Option<&str>, address: impl Fn(&'static str) -> String) -> Markup {
    html! {
        nav.games aria-label="Game" {
            @for game in games::all() {
                a href=(address(game.id)) data-game=(game.id) aria-current=[(current == Some(game.id)).then_some("page")] {
                    (icon(game.id)) (game.name)
                }
            }
        }
    }
}
