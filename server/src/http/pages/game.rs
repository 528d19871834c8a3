//! How the pages show a game, and link to it. A stored match may be of a game that this build lacks.

use maud::{Markup, html};
use seedcade_shared::games;

use super::files;
use crate::ranking;

/// The overall board has an icon, a colour and a name, as a game has. This takes the place of a game's id.
pub(super) const OVERALL: &str = "overall";

pub(super) fn name(id: &str) -> &str {
    ranking::known_game(id).map_or(if id == OVERALL { "Overall" } else { id }, |game| game.name)
}

/// The icon takes the game's colour from the nearest element that has `data-game`. A game that is not built
/// in gets its initial.
pub(super) fn icon(id: &str) -> Markup {
    html! {
        svg.icon width="48" height="48" viewBox="0 0 48 48" aria-hidden="true" {
            @if files::has_game_icon(id) {
                use href={ (files::GAME_ICONS) "#" (id) } {}
            } @else {
                rect x="5" y="5" width="38" height="38" rx="10" {}
                text x="24" y="32" { (name(id).chars().next().unwrap_or_default()) }
            }
        }
    }
}

/// A game that is no longer installed has none.
pub(super) fn play_address(id: &str) -> Option<String> {
    if id == OVERALL { Some("./".into()) } else { games::find(id).ok().map(|_| link_that_plays(id)) }
}

fn link_that_plays(id: &str) -> String {
    format!("./?game={id}")
}

fn play_button(id: &str) -> Markup {
    let Some(address) = play_address(id) else { return html! { span.muted { "No longer installed" } } };
    html! { a.button.primary href=(address) { "Play " (if id == OVERALL { "a game" } else { name(id) }) } }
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

/// A link that plays each game.
pub(super) fn tiles_that_play() -> Markup {
    html! { nav.games aria-label="Game" { @for game in games::all() { (tile(game.id, &link_that_plays(game.id), false)) } } }
}

/// A link for the overall board, which `address` gets as `None`, and one for each game.
pub(super) fn tiles_with_overall(current: &str, address: impl Fn(Option<&'static str>) -> String) -> Markup {
    html! {
        nav.games aria-label="Game" {
            @for game in [None].into_iter().chain(games::all().map(|game| Some(game.id))) {
                @let id = game.unwrap_or(OVERALL);
                (tile(id, &address(game), id == current))
            }
        }
    }
}

fn tile(id: &str, address: &str, is_current: bool) -> Markup {
    html! { a href=(address) data-game=(id) aria-current=[is_current.then_some("page")] { (icon(id)) (name(id)) } }
}
