//! Shows an error as a page that says what happened and where to go next.

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderValue, StatusCode, Uri, header},
    middleware::Next,
    response::Response,
};
use maud::{Markup, html};

use super::{embed_layout::is_embed, files, game, layout, page::HtmlPage};
use crate::{
    branding,
    http::{ApiError, ApiErrorCode, extract, layers::Frameable},
};

/// Nobody is there to reload a frame on a wall, so it tries again by itself. Even "not found" can pass, as when a
/// player joins the board.
const SECONDS_UNTIL_AN_EMBED_RETRIES: i64 = 30;

/// Middleware for the pages' own routes, where an error is a page whoever asks.
pub(super) async fn explain(uri: Uri, request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    if let Some(error) = response.extensions_mut().remove::<ApiError>() {
        *response.body_mut() =
            Body::from(layout::render(&uri, &page(response.status(), &error, &uri), &html! {}, None));
        // The other headers stay, since some belong to the error, such as `Retry-After`.
        let headers = response.headers_mut();
        headers.remove(header::CONTENT_LENGTH);
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("text/html; charset=utf-8"));
    }
    response
}

/// Middleware for the whole server. Outside the API, a browser gets an error as a page, and a program gets JSON.
///
/// It also lets other sites frame the embed. Only this layer sees all of the embed's errors, a 429 included.
pub(in crate::http) async fn explain_to_browsers(uri: Uri, request: Request, next: Next) -> Response {
    if uri.path().starts_with("/api/") && !uri.path().starts_with("/api/v1/docs") {
        return next.run(request).await;
    }
    let is_browser = extract::wants_html(request.headers());
    let frameable = is_embed(&uri).then_some(Frameable);
    let mut response = if is_browser { explain(uri, request, next).await } else { next.run(request).await };
    if let Some(frameable) = frameable {
        response.extensions_mut().insert(frameable);
    }
    if response.status() >= StatusCode::BAD_REQUEST {
        response.headers_mut().append(header::VARY, HeaderValue::from_static("accept"));
    }
    response
}

fn page(status: StatusCode, error: &ApiError, uri: &Uri) -> HtmlPage {
    let is_temporary = matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE);
    let (title, advice) = match status {
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
            ("Members only", "This arcade is a private club.")
        }
        StatusCode::NOT_FOUND => ("Not found", "The link may be mistyped, or out of date."),
        StatusCode::TOO_MANY_REQUESTS => {
            ("Too many requests", "Your network has asked for a lot in a short time.")
        }
        StatusCode::SERVICE_UNAVAILABLE => {
            ("Back in a moment", "The server cannot show this page right now.")
        }
        _ => ("That link is broken", "Part of it may be mistyped or missing."),
    };
    if is_embed(uri) {
        let main = html! {
            .embed {
                .rows { .empty { h1 { (title) } p.muted {
                    @if error.code == ApiErrorCode::MembersOnly { "This board needs a read key from its arcade's host." } @else { (error.detail) }
                } } }
                footer { a href="leaderboard" { (branding::name()) "'s boards ›" } }
            }
        };
        let mut page = HtmlPage::new(title, main);
        page.live.check_in =
            (is_temporary || status == StatusCode::NOT_FOUND).then_some(SECONDS_UNTIL_AN_EMBED_RETRIES);
        return page;
    }
    if matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
        return HtmlPage::new(title, for_stranger(title, error));
    }
    let main = html! {
        section.problem {
            p.status aria-hidden="true" { (status.as_u16()) }
            h1 { (title) }
            p { (advice) }
            p.cause { (error.detail) }
            p.actions {
                @if is_temporary {
                    a.button.primary href={ "." (uri.path_and_query().map_or("/", |here| here.as_str())) } { "Try again" }
                    " "
                }
                a.button.primary[!is_temporary] href="./" { "Go to the games" }
                " "
                a.button href="leaderboard" { "Leaderboards" }
            }
        }
        @if !is_temporary {
            h2 { "Or play one of these" }
            (game::tiles_that_play())
        }
    };
    HtmlPage::new(title, main)
}

/// The script lets in a member whose browser has a player, but not the cookie for the pages.
fn for_stranger(title: &str, error: &ApiError) -> Markup {
    html! {
        section.problem {
            svg.icon.lock viewBox="0 0 32 32" aria-hidden="true" {
                path d="M10.5 14v-3.5a5.5 5.5 0 0 1 11 0v3.5" fill="none" {}
                path d="M7 14h18v13H7zM16 19v3" {}
            }
            h1 { (title) }
            p { (error.detail) }
            @if error.code != ApiErrorCode::Banned {
                p.cause { "An invite is a link. Open it in this browser, and these pages open too." }
            }
            p.actions { a.button href="./" { "Go to the game" } }
        }
        @if error.code == ApiErrorCode::MembersOnly { script type="module" src=(files::MEMBER_SCRIPT) {} }
    }
}
