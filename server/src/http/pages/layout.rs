//! The header and footer that every page has, error pages included.

use axum::{
    Extension,
    extract::Request,
    middleware::Next,
    response::{Html, IntoResponse, Response},
};
use maud::{DOCTYPE, Markup, html};

use crate::http::ApiError;

/// What a handler returns. [`wrap`] puts the layout around it. Its links are relative to the server's root.
#[derive(Clone)]
pub(super) struct HtmlPage {
    pub(super) title: String,
    pub(super) main: Markup,
}

impl IntoResponse for HtmlPage {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

impl From<ApiError> for HtmlPage {
    fn from(error: ApiError) -> Self {
        let main = html! {
            h1 { (error.title) }
            p.empty { (error.detail) }
            p.actions { a.button href="leaderboard" { "Back to the leaderboard" } }
        };
        Self { title: error.title.into(), main }
    }
}

/// Middleware that turns a handler's page, or its error, into a whole HTML document.
pub(super) async fn wrap(request: Request, next: Next) -> Response {
    // The path to the root is relative, so that the pages work when a proxy serves them under a sub-path.
    let root = format!("./{}", "../".repeat(request.uri().path().matches('/').count() - 1));
    let mut response = next.run(request).await;
    let extensions = response.extensions_mut();
    match extensions.remove::<HtmlPage>().or_else(|| extensions.remove::<ApiError>().map(HtmlPage::from)) {
        Some(page) => (response.status(), Html(document(&root, &page).into_string())).into_response(),
        None => response,
    }
}

fn document(root: &str, page: &HtmlPage) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="theme-color" content="#05040f";
                base href=(root);
                title { (page.title) " · Seedcade" }
                link rel="icon" href="icon.svg" type="image/svg+xml";
                link rel="stylesheet" href="leaderboard/style.css";
            }
            body {
                header {
                    a.logo href="leaderboard" { img src="leaderboard/logo.svg" alt="Seedcade" width="176" height="36"; }
                    a.button.primary href="./" { "Play" }
                    nav {
                        a href="leaderboard" { "Boards" }
                        a href="leaderboard/matches" { "Matches" }
                        a href="leaderboard/players" { "Players" }
                        a href="api/v1/docs/" { "API" }
                    }
                }
                main { (page.main) }
                footer { "Nobody can submit a score. Each one comes from a match that this server ran, and has a replay. Times are in UTC." }
            }
        }
    }
}
