//! `/api/v1/events`, as pages and as a stream.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, header},
    response::{
        IntoResponse, Response,
        sse::{self, KeepAlive, Sse},
    },
};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{paging::PageLimit, schema};
use crate::{
    app::AppState,
    http::{
        ApiError, ApiErrorCode,
        extract::{LAST_EVENT_ID, QueryParams, listed},
        gate::{self, Reader},
    },
    json_time::JsonTime,
    limits::{AddressSlot, ClientLimiter, ConnectionPermit, LimitExceeded},
    ranking::{BoardKind, PlayerKind},
    store::{Event, EventId},
};

/// How long a browser waits before it opens a broken stream again.
const RECONNECT_AFTER: Duration = Duration::from_secs(2);
const NOW: &str = "now";

pub(super) fn routes(app: &AppState) -> OpenApiRouter<AppState> {
    let streams = StreamSlots(Arc::new(Semaphore::new(app.limiter.limits.max_streams as usize)));
    OpenApiRouter::new().routes(routes!(list_events)).layer(Extension(streams))
}

#[derive(Clone)]
struct StreamSlots(Arc<Semaphore>);

impl StreamSlots {
    fn take(self) -> Result<OwnedSemaphorePermit, LimitExceeded> {
        let message = "The server has too many streams open. Poll instead.";
        self.0.try_acquire_owned().map_err(|_| LimitExceeded::for_server("max-streams", message.into()))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct EventParams {
    /// An event's `id`, an answer's `next`, or `now`. Without it, the list starts at the oldest event that is kept.
    after: Option<String>,
    /// The largest number of events to return. A stream has no limit.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200, default = 50)]
    limit: Option<PageLimit>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Events)]
struct EventListJson {
    /// Oldest first.
    #[schema(value_type = Vec<EventSchema>)]
    events: Vec<Event>,
    /// The `after` of the next request. It is never null.
    #[schema(value_type = String)]
    next: EventId,
}

/// Something that happened. Its type decides which of the optional fields it has.
// One flat object, rather than one for each type, lets a generated client read the types of later releases.
#[derive(ToSchema)]
#[schema(as = Event)]
#[expect(dead_code, reason = "this only describes the JSON of `Event`")]
struct EventSchema {
    /// Ids sort as text in the order of the events.
    #[schema(example = "e_000000002a4f91c3")]
    id: String,
    /// One of `match.saved`, `match.voided`, `player.renamed`, `player.deleted`, `board.leader` and
    /// `boards.changed`. Skip a type that you do not know.
    #[schema(example = "match.saved")]
    r#type: String,
    at: JsonTime,
    /// The match that was saved or voided.
    r#match: Option<schema::MatchIdSchema>,
    /// The game of the match or of the board.
    game: Option<schema::GameIdSchema>,
    /// The player who was renamed or deleted, or who now leads.
    player: Option<schema::PlayerIdSchema>,
    /// That player's present name, or null if they are deleted or banned.
    name: Option<String>,
    /// If a match was voided along with all the others of one player, that player.
    all_of: Option<schema::PlayerIdSchema>,
    /// The player who led before, if anyone did.
    previous: Option<schema::PlayerIdSchema>,
    /// The new leader's score, rating or number of wins.
    value: Option<i64>,
    /// This and the next four say which board has a new leader. It is an all-time board, or a season's.
    board: Option<BoardKind>,
    who: Option<PlayerKind>,
    team: Option<u8>,
    revision: Option<u16>,
    season: Option<schema::SeasonIdSchema>,
}

/// Follow what happens
///
/// Send each answer's `next` as `after`, and you get every event exactly once, across restarts too. Events are kept
/// for 30 days. With `Accept: text/event-stream`, the answer is a stream of server-sent events that does not end.
#[utoipa::path(
    get, path = "/api/v1/events", tag = "Events",
    params(
        EventParams,
        ("Last-Event-ID" = Option<String>, Header, nullable = false, description = "Takes the place of `after`"),
    ),
    responses(
        (status = 200, description = "The events after the cursor", content(
            (EventListJson = "application/json"), (String = "text/event-stream"),
        )),
        (status = 409, description = "The cursor is not this server's, or events after it are no longer kept"),
    ),
)]
async fn list_events(
    State(app): State<AppState>,
    Extension(streams): Extension<StreamSlots>,
    Extension(permit): Extension<Arc<ConnectionPermit>>,
    Extension(client): Extension<ClientLimiter>,
    reader: Option<Extension<Reader>>,
    QueryParams(EventParams { after, limit }): QueryParams<EventParams>,
    headers: HeaderMap,
) -> Result<Response, ApiError> {
    // A browser that reconnects repeats its first URL, and adds the header.
    let resumed =
        headers.get(LAST_EVENT_ID).filter(|id| !id.is_empty()).map(|id| id.to_str().unwrap_or_default());
    let text = resumed.or(after.as_deref()).map(str::trim);
    let after = match text {
        Some(NOW) => Some(app.store.end_of_events().await?),
        text => text.map(|text| EventId::parse(text).ok_or_else(bad_cursor)).transpose()?,
    };
    if listed(&headers, header::ACCEPT).any(|kind| kind.to_lowercase().contains("text/event-stream")) {
        // A proxy's connections do not count against its visitors, so the stream has to.
        let of_address = if permit.is_proxy() { client.connect()? } else { None };
        return open_stream(
            &app,
            (streams.take()?, of_address),
            after,
            text == Some(NOW),
            reader.map(|reader| reader.0),
        )
        .await;
    }
    let events = app.store.events(after, limit.unwrap_or_default().0).await?;
    let next = events.last().map(|last| last.id).or(after).unwrap_or(EventId::START);
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(EventListJson { events, next })).into_response())
}

fn bad_cursor() -> ApiError {
    ApiError::new(
        ApiErrorCode::BadCursor,
        "That cursor is not an event's `id`, an answer's `next`, or `now`.",
    )
}

async fn open_stream(
    app: &AppState,
    slot: (OwnedSemaphorePermit, Option<AddressSlot>),
    after: Option<EventId>,
    starts_now: bool,
    reader: Option<Reader>,
) -> Result<Response, ApiError> {
    let follower = app.feed.follow(after).await?;
    // A ban that came since the reader was let in may lie before the cursor.
    if let Some(reader) = &reader
        && !reader.may_still_read(app).await
    {
        return Err(gate::stranger());
    }
    let mut opening = sse::Event::default().retry(RECONNECT_AFTER);
    // Without this id, a browser that reconnected before its first event would skip to a later `now`.
    if let Some(start) = after.filter(|_| starts_now) {
        opening = opening.id(start.to_string());
    }
    // The stream ends if the database fails, and the client then resumes it.
    let events = stream::unfold((follower, app.clone(), reader, slot), |mut state| async {
        let (follower, app, reader, _) = &mut state;
        let event = follower.next().await.ok()?;
        if let Some(reader) = reader {
            reader.may_read_after(&event.change, app).await.then_some(())?;
        }
        Some((sse::Event::default().id(event.id.to_string()).json_data(&*event), state))
    });
    let stream = Sse::new(stream::iter([Ok(opening)]).chain(events)).keep_alive(KeepAlive::default());
    // The header keeps nginx from holding events back.
    Ok(([("x-accel-buffering", "no")], stream).into_response())
}
