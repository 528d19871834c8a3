//! The header and footer that every page has, error pages included.

use axum::{
    extract::{Request, State},
    http::Uri,
    middleware::Next,
    response::{Html, IntoResponse, Response},
};
use maud::{DOCTYPE, Markup, html};

use super::{embed_layout, files, page::HtmlPage, preview::Preview};
use crate::{
    app::{AppState, DatabaseStatus},
    branding,
    http::extract::Links,
};

/// The header's links: each one's text, and its address relative to the server's root.
const SECTIONS: [(&str, &str); 5] = [
    ("Boards", "leaderboard"),
    ("Seasons", "leaderboard/seasons"),
    ("Matches", "leaderboard/matches"),
    ("Players", "leaderboard/players"),
    ("API", "api/v1/docs/"),
];

/// Middleware that turns a handler's page into a whole HTML document.
pub(super) async fn wrap(
    State(app): State<AppState>,
    uri: Uri,
    links: Links,
    request: Request,
    next: Next,
) -> Response {
    let mut response = next.run(request).await;
    let Some(page) = response.extensions_mut().remove::<HtmlPage>() else { return response };
    let preview = page.preview.clone().unwrap_or_else(|| Preview::titled(&page.title));
    let address = uri.path_and_query().map_or("", |here| here.as_str().trim_start_matches('/'));
    // The calendar learns its zone when the database opens.
    let calendar = (*app.database_status.borrow() == DatabaseStatus::Open).then(|| app.store.calendar());
    let zone = calendar.as_ref().map(|calendar| calendar.zone_name());
    Html(render(&uri, &page, &preview.tags(&links, address), zone)).into_response()
}

/// The whole document, for a browser that asked for `uri`. `tags` go into its head.
pub(super) fn render(uri: &Uri, page: &HtmlPage, tags: &Markup, time_zone: Option<&str>) -> String {
    if embed_layout::is_embed(uri) {
        return embed_layout::document(uri, &path_to_root(uri), page);
    }
    let head = html! {
        (tags)
        base href=(path_to_root(uri));
        link rel="stylesheet" href=(files::FRAME_STYLE);
        link rel="stylesheet" href=(files::PAGE_STYLE);
    };
    document(uri, "./", &head, page, time_zone)
}

/// The path is relative, so that the pages work when a proxy serves them under a sub-path.
pub(super) fn path_to_root(uri: &Uri) -> String {
    format!("./{}", "../".repeat(uri.path().matches('/').skip(1).count()))
}

/// Puts the header and the footer around a page. `root` starts each of their links.
pub(super) fn document(
    uri: &Uri,
    root: &str,
    head: &Markup,
    page: &HtmlPage,
    time_zone: Option<&str>,
) -> String {
    let path = uri.path().trim_start_matches('/');
    let current = SECTIONS.into_iter().rfind(|(_, address)| path.starts_with(address));
    let notice = html! {
        @if page.live.is_updating { p.updating role="status" { "Updating the boards. Some numbers may still change." } }
    };
    let body = html! {
        header.site {
            a.logo href=(root) { (logo(root)) }
            nav aria-label="Site" {
                @for section @ (text, address) in SECTIONS {
                    a href={ (root) (address) } aria-current=[(current == Some(section)).then_some("true")] { (text) } " "
                }
            }
            a.play href=(root) { "Play" }
        }
        (page.main_element(&notice))
        footer.site {
            p {
                "Every score comes from a match that this server ran, and has a replay."
                @if let Some(zone) = time_zone { " Times are in " (zone) "." }
            }
            a href={ (root) "leaderboard/rules" } { "How the boards work" }
        }
    };
    dark_document(&page.title, root, head, &body)
}

/// What is round the body of every page but an embed. `head` has the page's styles and scripts.
pub(super) fn dark_document(title: &str, root: &str, head: &Markup, body: &Markup) -> String {
    let document = html! {
        (DOCTYPE)
        // The class turns on Swagger UI's dark colours.
        html.dark-mode lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="dark";
                meta name="theme-color" content="#05040f";
                title { (title) " · " (branding::name()) }
                (head)
                link rel="icon" href={ (root) "icon.svg" } type="image/svg+xml";
            }
            body { (body) }
        }
    };
    document.into_string()
}

/// `root` is the way from the page to the server's root.
pub(super) fn logo(root: &str) -> Markup {
    html! {
        @if branding::is_seedcade() {
            img src={ (root) (files::LOGO) } alt=(branding::name()) width="176" height="36";
        } @else {
            strong { (branding::name()) }
        }
    }
}
