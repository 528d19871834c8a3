//! The document around an embedded board, or around its error.

use axum::http::Uri;
use maud::{DOCTYPE, html};
use serde::Deserialize;

use super::{files, page::HtmlPage};
use crate::branding;

#[derive(Deserialize)]
pub(super) struct ThemeParam {
    /// Without it, the embed follows the reader's setting.
    theme: Option<Theme>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Theme {
    Light,
    Dark,
}

/// It is true for wrong addresses under `/embed` too, so that a frame can show what is wrong with them.
pub(super) fn is_embed(uri: &Uri) -> bool {
    uri.path().split('/').nth(1) == Some("embed")
}

pub(super) fn document(uri: &Uri, root: &str, page: &HtmlPage) -> String {
    let asked = serde_urlencoded::from_str::<ThemeParam>(uri.query().unwrap_or_default());
    let theme = asked.ok().and_then(|asked| asked.theme).map(|theme| match theme {
        Theme::Light => "light",
        Theme::Dark => "dark",
    });
    let document = html! {
        (DOCTYPE)
        html lang="en" data-theme=[theme] {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (page.title) " · " (branding::name()) }
                // The other pages refuse to be framed, so every link opens in a new tab.
                base href=(root) target="_blank";
                link rel="stylesheet" href=(files::EMBED_STYLE);
                link rel="icon" href="icon.svg" type="image/svg+xml";
            }
            body { (page.main_element(&html! {})) }
        }
    };
    document.into_string()
}
