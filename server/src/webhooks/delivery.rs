//! The task that follows the feed and posts each event until it is accepted.

use std::{convert::Infallible, io, time::Duration};

use jiff::Timestamp;
use serde::Serialize;
use tokio::time;
use ureq::http::StatusCode;
use url::Url;

use super::{
    announcement::Announcement,
    backoff::Backoff,
    chat,
    endpoint::{Endpoint, PostError},
    flags::{Format, WebhookArgs},
    lease::{Lease, LeaseLost},
};
use crate::{
    feed::EventFeed,
    json_time::JsonTime,
    metrics::METRICS,
    random,
    store::{BACKGROUND_TIMEOUT, Event, EventId, Store, StoreError, with_timeout},
};

/// How long to wait when the database has failed, or another server holds the lease.
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(1);

/// Why sending has stopped for now.
enum Interruption {
    LeaseLost,
    Store(StoreError),
    Post(PostError),
}

impl From<LeaseLost> for Interruption {
    fn from(LeaseLost: LeaseLost) -> Self {
        Self::LeaseLost
    }
}

impl From<StoreError> for Interruption {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

pub(crate) struct Webhook {
    store: Store,
    lease: Lease,
    endpoint: Endpoint,
    format: Format,
    public_url: Option<Url>,
}

impl Webhook {
    /// Returns `None` if the host has set no webhook.
    pub(crate) fn new(
        args: &WebhookArgs,
        public_url: Option<Url>,
        store: Store,
        server: &str,
    ) -> io::Result<Option<Self>> {
        let Some(mut url) = args.url.clone() else {
            if args.key.is_some() || args.format.is_some() {
                tracing::warn!("there is no webhook, since --webhook-url is not set");
            }
            return Ok(None);
        };
        let format = args.format.unwrap_or_else(|| Format::usual_for(&url));
        // Without `wait`, Discord reports success even for a message that it then fails to save.
        if format == Format::Discord && !url.query_pairs().any(|(name, _)| name == "wait") {
            url.query_pairs_mut().append_pair("wait", "true");
        }
        let (lease, endpoint) =
            (Lease::new(store.clone(), server.into()), Endpoint::new(url, args.key.clone())?);
        Ok(Some(Self { store, lease, endpoint, format, public_url }))
    }

    pub(crate) async fn run(&self, feed: &EventFeed) -> Infallible {
        loop {
            self.wait_for_lease().await;
            tracing::info!("this server posts to the webhook, in the format {:?}", self.format);
            let Err(LeaseLost) = self.send_and_retry(feed).await;
            METRICS.webhook_lag.set(0);
        }
    }

    pub(crate) fn format_name(&self) -> String {
        format!("{:?}", self.format).to_lowercase()
    }

    /// Posts one message that is no event. The error says why it was not accepted.
    pub(crate) async fn test(&self) -> Result<(), String> {
        let (id, greeting) =
            (format!("test_{:016x}", random::bits()), Announcement::test(self.public_url.as_ref()));
        let body = match self.format {
            Format::Json => {
                serde_json::json!({"id": id, "type": "webhook.test", "at": JsonTime(Timestamp::now())})
            }
            Format::Discord => chat::discord(&greeting),
            Format::Slack => chat::slack(&greeting),
        };
        let endpoint = self.endpoint.on_own_thread().map_err(|why| why.to_string())?;
        endpoint.post(&id, body.to_string()).await.map_err(|why| why.to_string())
    }

    /// Saves how far the webhook has got. Call this once [`Webhook::run`] has been dropped.
    pub(crate) async fn finish(&self) -> Result<(), StoreError> {
        self.lease.release().await
    }

    async fn wait_for_lease(&self) {
        let (mut is_standing_by, mut is_failing) = (false, false);
        loop {
            match self.lease.take().await {
                Ok(true) => return,
                Ok(false) if is_standing_by => {}
                Ok(false) => {
                    tracing::info!(
                        "another server on this database posts to the webhook, so this one stands by"
                    );
                    is_standing_by = true;
                }
                Err(error) => report_once(&error, &mut is_failing),
            }
            time::sleep(ASK_AGAIN_AFTER).await;
        }
    }

    async fn send_and_retry(&self, feed: &EventFeed) -> Result<Infallible, LeaseLost> {
        let (mut backoff, mut is_failing) = (Backoff::default(), false);
        loop {
            // Each try reads its event again. So it has present names, and an event that has expired is given up.
            let Err(interruption) = self.send_events(feed, &mut backoff).await;
            let wait = match interruption {
                Interruption::LeaseLost => return Err(LeaseLost),
                Interruption::Post(error) => {
                    // This is only for the admin page, which may be served by another node.
                    let why = error.to_string();
                    let noted = self.store.note_webhook_failure(self.lease.cursor()?, &why);
                    with_timeout(ASK_AGAIN_AFTER, noted).await.ok();
                    backoff.failed(&error)
                }
                Interruption::Store(error) => {
                    match with_timeout(BACKGROUND_TIMEOUT, self.mend_cursor(self.lease.cursor()?, error))
                        .await
                    {
                        Ok(()) => continue,
                        Err(error) => report_once(&error, &mut is_failing),
                    }
                    ASK_AGAIN_AFTER
                }
            };
            self.lease.keep_during(time::sleep(wait)).await?;
        }
    }

    /// Moves a cursor that the log of events no longer has. It gives any other error back.
    async fn mend_cursor(&self, cursor: EventId, error: StoreError) -> Result<(), StoreError> {
        match error {
            StoreError::EventsExpired => {
                let start = self.store.start_of_events().await?;
                let lost = (start.number - cursor.number).unsigned_abs();
                tracing::error!("events that expired before the webhook took them: {lost}");
                METRICS.webhook_dropped.inc_by(lost);
                self.lease.advance(start);
            }
            StoreError::NoEvent => {
                self.lease.advance(self.store.end_of_events().await?);
                tracing::error!(
                    "the database lacks the webhook's last event, {cursor}, so it goes on from now"
                );
            }
            other => return Err(other),
        }
        Ok(())
    }

    async fn send_events(&self, feed: &EventFeed, backoff: &mut Backoff) -> Result<Infallible, Interruption> {
        let mut follower = feed.follow(Some(self.lease.cursor()?)).await?;
        loop {
            let event = self.lease.keep_during(follower.next()).await??;
            METRICS.webhook_lag.set(Timestamp::now().duration_since(event.at.0).as_secs().max(0));
            let was_posted = match self.format {
                Format::Json => self.post(event.id, &*event).await.map(|()| true)?,
                Format::Discord => self.announce(&event, chat::discord).await?,
                Format::Slack => self.announce(&event, chat::slack).await?,
            };
            self.lease.advance(event.id);
            METRICS.webhook_lag.set(0);
            if was_posted {
                METRICS.webhook_deliveries.inc();
                backoff.succeeded();
            }
        }
    }

    /// Returns false if the event is not worth a message.
    async fn announce(
        &self,
        event: &Event,
        body: fn(&Announcement) -> serde_json::Value,
    ) -> Result<bool, Interruption> {
        let read = Announcement::of(&event.change, &self.store, self.public_url.as_ref());
        let Some(announcement) = with_timeout(BACKGROUND_TIMEOUT, read).await? else { return Ok(false) };
        match self.post(event.id, &body(&announcement)).await {
            // The fault is the message's only if the service takes another in its place. Otherwise it is the
            // webhook's, and the message waits until the host has mended that.
            Err(Interruption::Post(PostError::Status {
                status: status @ (StatusCode::BAD_REQUEST | StatusCode::PAYLOAD_TOO_LARGE),
                ..
            })) => {
                self.post(event.id, &body(&Announcement::in_place_of(event.id))).await?;
                tracing::error!(
                    "the chat service refused the message for the event {} with {status}",
                    event.id
                );
                METRICS.webhook_dropped.inc();
            }
            outcome => outcome?,
        }
        Ok(true)
    }

    async fn post(&self, event: EventId, body: &(impl Serialize + Sync)) -> Result<(), Interruption> {
        let body = serde_json::to_string(body).expect("every field is plain");
        self.lease.keep().await?;
        self.endpoint.post(&event.to_string(), body).await.map_err(Interruption::Post)
    }
}

/// The tasks that store results and rooms report an outage, so this reports only other errors.
fn report_once(error: &StoreError, was_reported: &mut bool) {
    if !*was_reported && !error.is_transient() && !error.is_storage_fault() {
        tracing::error!("the webhook waits, since the database fails: {error}");
        *was_reported = true;
    }
}
