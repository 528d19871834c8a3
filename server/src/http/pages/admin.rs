//! `/admin`. The page is empty: its script asks for the admin token, and then uses the admin's routes.

use axum::{extract::State, response::Html};
use maud::html;

use super::{files, layout};
use crate::{app::AppState, http::ApiError};

pub(super) async fn show(State(app): State<AppState>) -> Result<Html<String>, ApiError> {
    if !app.access.has_admin() {
        return Err(ApiError::not_found(
            "This server has no admin page. Start it with --admin-token to get one.",
        ));
    }
    let head = html! {
        meta name="robots" content="noindex";
        @for style in [files::FRAME_STYLE, files::PAGE_STYLE, files::ADMIN_STYLE] { link rel="stylesheet" href=(style); }
        script type="module" src=(files::ADMIN_SCRIPT) {}
    };
    let body = html! {
        header.site {
            a.logo href="./" { (layout::logo("")) }
            nav #sections aria-label="Admin" {}
            button #sign-out .button type="button" hidden { "Sign out" }
        }
        main { noscript { p.empty { "The admin page needs JavaScript." } } }
        p #notice role="status" {}
    };
    Ok(Html(layout::dark_document("Admin", "./", &head, &body)))
}
