//! `/admin`. The page is empty: its script asks for the admin token, and then uses the admin's routes.

use axum::{extract::State, response::Html};
use maud::{DOCTYPE, html};

use super::files;
use crate::{app::AppState, http::ApiError};

pub(super) async fn show(State(app): State<AppState>) -> Result<Html<String>, ApiError> {
    if !app.access.has_admin() {
        return Err(ApiError::not_found(
            "This server has no admin page. Start it with --admin-token to get one.",
        ));
    }
    let document = html! {
        (DOCTYPE)
        html.dark-mode lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="dark";
                meta name="theme-color" content="#05040f";
                meta name="robots" content="noindex";
                title { "Admin · Seedcade" }
                @for style in [files::FRAME_STYLE, files::PAGE_STYLE, files::ADMIN_STYLE] { link rel="stylesheet" href=(style); }
                link rel="icon" href="icon.svg" type="image/svg+xml";
                script type="module" src=(files::ADMIN_SCRIPT) {}
            }
            body {
                header.site {
                    a.logo href="./" { img src=(files::LOGO) alt="Seedcade" width="176" height="36"; }
                    nav #sections aria-label="Admin" {}
                    button #sign-out .button type="button" hidden { "Sign out" }
                }
                main { noscript { p.empty { "The admin page needs JavaScript." } } }
                p #notice role="status" {}
            }
        }
    };
    Ok(Html(document.into_string()))
}
