//! `/`: the page that loads the browser client. An invite or a replay's link gets its own preview in it.

use std::{sync::LazyLock, time::Duration};

use axum::{
    Extension,
    extract::State,
    http::{HeaderMap, Uri, header},
    response::{Html, IntoResponse, Response},
};
use seedcade_shared::games;
use tokio::time;

use super::{game, preview::Preview};
use crate::{
    app::{AppState, DatabaseStatus},
    branding,
    http::{api::rooms, assets, extract::Links},
    limits::ClientLimiter,
    rooms::RoomDetails,
};

/// A player is waiting for the game, so a lookup that takes longer is given up.
const LONGEST_LOOKUP: Duration = Duration::from_millis(500);

/// The page's text before and after its general preview.
static AROUND_PREVIEW: LazyLock<(String, String)> = LazyLock::new(|| {
    let page = assets::page().text();
    let (before, rest) = page.split_once("<!-- preview -->").expect("the page marks its preview");
    let (_, after) = rest.split_once("<!-- /preview -->").expect("the page marks its preview's end");
    (before.into(), after.into())
});

/// Never refuses a link. The client explains a wrong code or id once it has loaded.
pub(super) async fn show(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let mut parameters = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let Some((kind, value)) = parameters.find_map(|(name, value)| {
        Some((["room", "replay", "invite"].into_iter().find(|kind| name.eq_ignore_ascii_case(kind))?, value))
    }) else {
        return assets::page().respond(&headers, assets::ALWAYS_CHECK);
    };
    let lookup = async {
        match kind {
            "invite" => {
                Some(Preview { title: format!("Your invite to {}", branding::name()), ..Preview::titled("") })
            }
            // A chat service that asks for a preview is no member.
            _ if app.access.is_members_only() => None,
            // The stored rooms are not running yet, so a right code would count as a wrong one.
            _ if *app.database_status.borrow() != DatabaseStatus::Open => None,
            "room" => invite(&app, &client, &value).await,
            _ => replay(&app, &value).await,
        }
    };
    let found = time::timeout(LONGEST_LOOKUP, lookup).await.ok().flatten();
    let address = format!("?{}", serde_urlencoded::to_string([(kind, &value)]).expect("both are text"));
    let links = Links(app.address.for_links(&headers));
    let tags = found.unwrap_or_else(|| Preview::titled(branding::name())).tags(&links, &address);
    let (before, after) = &*AROUND_PREVIEW;
    ([(header::CACHE_CONTROL, assets::ALWAYS_CHECK)], Html(format!("{before}{}{after}", tags.0)))
        .into_response()
}

/// The title tells a right code from a wrong one, so it is under the same limit as joining.
async fn invite(app: &AppState, client: &ClientLimiter, code: &str) -> Option<Preview> {
    let found = rooms::look_up_code(code, client, async |code| Ok(app.router.describe(code).await?));
    let RoomDetails { listing, party, .. } = found.await.ok()?;
    let name = game::name(&listing.game);
    let title = match (listing.host, party) {
        (Some(host), Some(_)) => format!("Join {host}'s {name} party"),
        (Some(host), None) => format!("Play {name} with {host}"),
        (None, Some(_)) => format!("Join the {name} party"),
        (None, None) => format!("Come and play {name}"),
    };
    // Chat apps keep a preview for a long time, so it does not say how many seats are free.
    let about = games::find(&listing.game).ok()?.summary;
    Some(Preview { title, description: format!("{about} Open the link to join room {}.", listing.code) })
}

async fn replay(app: &AppState, id: &str) -> Option<Preview> {
    let preview = Preview::of_match(&app.store.find_match(id.parse().ok()?).await.ok()?);
    Some(Preview { title: format!("Replay of {}", preview.title), ..preview })
}
