//! Webhooks, posted to a receiver on this machine. `e2e/webhooks.test.js` checks signatures and TLS.

use std::{
    collections::VecDeque,
    future,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use axum::{
    Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri},
    response::IntoResponse,
};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{net::TcpListener, task::spawn_blocking};

use crate::{
    harness::{METRICS, TestServer, command, refusal_to_start},
    postgres,
};

const SECRET_PATH: &str = "/hook/hunter2";
const ADMIN_TOKEN: &str = "an-admin-token-for-tests";
/// In place of a status, this makes the receiver never answer.
const HANG: u16 = 0;

#[derive(Clone)]
struct Post {
    at: Instant,
    uri: Uri,
    headers: HeaderMap,
    body: Value,
    status: u16,
}

#[derive(Default)]
struct Inbox {
    posts: Vec<Post>,
    /// The statuses of the next answers. The last is repeated.
    statuses: VecDeque<u16>,
}

struct Receiver {
    url: String,
    inbox: Arc<Mutex<Inbox>>,
}

impl Receiver {
    async fn answering(statuses: &[u16]) -> Self {
        let (listener, inbox) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::default());
        let receiver = Self { url: format!("http://{}{SECRET_PATH}", listener.local_addr().unwrap()), inbox };
        receiver.answer(statuses);
        let router = Router::new().fallback(receive).with_state(receiver.inbox.clone());
        tokio::spawn(axum::serve(listener, router).into_future());
        receiver
    }

    fn answer(&self, statuses: &[u16]) {
        self.inbox.lock().unwrap().statuses = statuses.iter().copied().collect();
    }

    fn posts(&self) -> Vec<Post> {
        self.inbox.lock().unwrap().posts.clone()
    }

    fn accepted(&self) -> Vec<Value> {
        self.posts().into_iter().filter(|post| post.status == 200).map(|post| post.body).collect()
    }

    /// Waits until the server has seen `count` of its posts accepted, and returns all that ever were.
    async fn accepted_from(&self, server: &TestServer, count: usize) -> Vec<Value> {
        server.until("the posts", |server| server.metric("webhook_deliveries_total") >= count as f64).await;
        self.accepted()
    }
}

async fn receive(
    State(inbox): State<Arc<Mutex<Inbox>>>,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> impl IntoResponse {
    let status = {
        let Inbox { posts, statuses } = &mut *inbox.lock().unwrap();
        let status = if statuses.len() > 1 { statuses.pop_front().unwrap() } else { statuses[0] };
        let body = serde_json::from_str(&body).unwrap();
        posts.push(Post { at: Instant::now(), uri: uri.clone(), headers, body, status });
        status
    };
    if status == HANG {
        future::pending::<()>().await;
    }
    let headers = [("retry-after", if status == 429 { "1" } else { "0" }), ("location", "/elsewhere")];
    (StatusCode::from_u16(status).unwrap(), headers, format!("Cannot POST {uri}"))
}

/// One data folder and one database, on which servers are started with different webhooks.
struct Host {
    folder: TempDir,
    database_url: String,
}

impl Host {
    fn on(database_url: &str) -> Self {
        Self { folder: TempDir::new().unwrap(), database_url: database_url.into() }
    }

    async fn on_each_database() -> [Self; 2] {
        [Self::on(""), Self::on(&postgres::fresh().await.url)]
    }

    async fn start(self, url: &str, format: &str) -> TestServer {
        let environment = [
            ("DATABASE_URL", self.database_url.as_str()),
            ("SEEDCADE_WEBHOOK_URL", url),
            ("SEEDCADE_WEBHOOK_SECRET", ""),
            ("SEEDCADE_WEBHOOK_FORMAT", format),
            ("SEEDCADE_PUBLIC_URL", "https://arcade.example/"),
            ("SEEDCADE_ADMIN_TOKEN", ADMIN_TOKEN),
            ("SEEDCADE_LOG_LEVEL", "debug"),
            METRICS,
        ];
        TestServer::start_in(self.folder, &environment).await
    }
}

/// Stops a server, and starts one with another JSON webhook on its data.
async fn with_another_url(mut server: TestServer, database_url: &str, url: &str) -> TestServer {
    server.terminate().await;
    let folder = std::mem::replace(&mut server.folder, TempDir::new().unwrap());
    Host { folder, database_url: database_url.into() }.start(url, "").await
}

/// Causes one event for each name.
fn rename(server: &TestServer, names: &[&str]) {
    let token = server.token();
    for name in names {
        assert_eq!(server.write("PATCH", "/api/v1/players/me", &token, &json!({"name": name})).status, 200);
    }
}

fn feed(server: &TestServer) -> Vec<Value> {
    server.get("/api/v1/events?limit=100").json["events"].as_array().unwrap().clone()
}

#[tokio::test]
async fn a_failed_post_is_tried_again_with_its_id_and_holds_up_the_later_ones() {
    let receiver = Receiver::answering(&[429, 307, 200]).await;
    let with_login = receiver.url.replace("//", "//club:p%40ss@");
    let server = Host::on("").start(&format!("\"{with_login}\"\r"), " JSON ").await;
    let [ada, bo] = server.players();
    server.win(&ada, &bo).await;
    let events = feed(&server);
    assert_eq!(receiver.accepted_from(&server, events.len()).await, events);

    let posts = receiver.posts();
    assert!(posts[..3].iter().all(|post| post.body == events[0]));
    // The first wait is the receiver's, and the second is twice the usual first.
    assert!(posts[..3].windows(2).all(|pair| pair[1].at - pair[0].at >= Duration::from_secs(1)));
    for Post { uri, headers, body, .. } in &posts {
        assert_eq!((uri.path(), headers["webhook-id"].to_str().ok()), (SECRET_PATH, body["id"].as_str()));
        assert_eq!(headers["authorization"], "Basic Y2x1YjpwQHNz");
        assert!(!headers.contains_key("webhook-signature"));
    }
    server.wait_for_log("the webhook works again").await;
    assert_eq!(server.log().matches("the webhook fails").count(), 1);
    assert_eq!(["webhook_failures_total", "webhook_lag_seconds"].map(|name| server.metric(name)), [2.0, 0.0]);
    server.assert_not_kept("hunter2");
}

#[tokio::test]
async fn a_receiver_that_hangs_delays_no_result_and_no_stop_and_what_waits_outlives_a_kill() {
    for host in Host::on_each_database().await {
        let receiver = Receiver::answering(&[200, HANG]).await;
        let mut server = host.start(&receiver.url, "").await;
        let ([ada, bo], start) = (server.players(), Instant::now());
        server.win(&ada, &bo).await;
        server.until("a post that hangs", |_| receiver.posts().len() == 2).await;
        server.win(&bo, &ada).await;
        server.terminate().await;
        assert!(start.elapsed() < Duration::from_secs(15), "a post takes that long to time out");
        server.restart().await;
        server.until("another that hangs", |_| receiver.posts().len() == 3).await;
        receiver.answer(&[200]);
        server.restart().await;
        let events = feed(&server);
        assert_eq!(receiver.accepted_from(&server, events.len() - 1).await, events);

        // Progress is saved without a stop too, so a kill repeats nothing that is old.
        let mut database = server.database().await;
        let deadline = Instant::now() + Duration::from_secs(5);
        let saved = || sqlx::query_scalar::<_, String>("SELECT cursor_id FROM webhook");
        while events.last().unwrap()["id"] != saved().fetch_one(&mut database).await.unwrap() {
            assert!(Instant::now() < deadline);
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        server.restart().await;
        rename(&server, &["Cy"]);
        assert_eq!(receiver.accepted_from(&server, 1).await, feed(&server));
    }
}

#[tokio::test]
async fn a_new_webhook_skips_the_past_and_a_corrected_one_gets_what_was_waiting() {
    for host in Host::on_each_database().await {
        let (wrong, right) = (Receiver::answering(&[404]).await, Receiver::answering(&[200]).await);
        let database = host.database_url.clone();
        let server = host.start("", "").await;
        rename(&server, &["Before"]);
        let server = with_another_url(server, &database, &wrong.url).await;
        rename(&server, &["First", "Second"]);
        server.wait_for_log("404 Not Found").await;
        let server = with_another_url(server, &database, &right.url).await;
        assert_eq!(right.accepted_from(&server, 2).await, feed(&server)[1..]);

        right.answer(&[500]);
        rename(&server, &["Given up"]);
        let server = with_another_url(server, &database, "").await;
        assert!(server.log().contains("no longer set: 1"), "{}", server.log());
        rename(&server, &["While off"]);
        right.answer(&[200]);
        let server = with_another_url(server, &database, &right.url).await;
        rename(&server, &["On again"]);
        assert_eq!(right.accepted_from(&server, 1).await[2..], feed(&server)[5..]);
    }
}

#[tokio::test]
async fn a_new_webhook_gets_a_result_that_waited_in_the_spool() {
    let (database, receiver) = (postgres::fresh().await, Receiver::answering(&[200]).await);
    let mut server = Host::on(&database.url).start("", "").await;
    let (_, [mut winner, mut loser]) = server.duel().await;
    database.run("ALTER TABLE matches ADD CONSTRAINT refuse CHECK (false)").await;
    loser.send(json!("leave")).await;
    let id = winner.next("result").await["match"].clone();
    server.until("the refusal", |server| server.metric("results_set_aside") == 1.0).await;
    server.terminate().await;
    database.run("ALTER TABLE matches DROP CONSTRAINT refuse").await;
    let folder = std::mem::replace(&mut server.folder, TempDir::new().unwrap());
    let server = Host { folder, database_url: database.url }.start(&receiver.url, "").await;
    assert_eq!(receiver.accepted_from(&server, 1).await[0]["match"], id);
}

#[tokio::test]
async fn the_host_is_told_of_events_that_expired_or_were_lost_and_the_rest_are_sent() {
    let receiver = Receiver::answering(&[410]).await;
    let mut server = Host::on("").start(&receiver.url, "").await;
    rename(&server, &["One", "Two", "Three"]);
    server.wait_for_log("410 Gone").await;
    server.sql("DELETE FROM events WHERE number < 3").await;
    server.wait_for_log("expired before the webhook took them: 2").await;
    receiver.answer(&[200]);
    assert_eq!(receiver.accepted_from(&server, 1).await, feed(&server));
    assert_eq!(server.metric("webhook_dropped_total"), 2.0);

    server.terminate().await;
    server.sql("UPDATE events SET at_ms = at_ms + 1").await;
    server.restart().await;
    server.wait_for_log("lacks the webhook's last event").await;
    rename(&server, &["Four"]);
    assert_eq!(receiver.accepted_from(&server, 1).await[1..], feed(&server)[1..]);
}

#[tokio::test]
async fn of_two_servers_one_posts_and_the_other_takes_over() {
    let (database, receiver) = (postgres::fresh().await, Receiver::answering(&[200]).await);
    let mut first = Host::on(&database.url).start(&receiver.url, "").await;
    first.wait_for_log("this server posts").await;
    let second = Host::on(&database.url).start(&receiver.url, "").await;
    second.wait_for_log("stands by").await;
    for (server, name) in [(&first, "A"), (&second, "B"), (&first, "C"), (&second, "D")] {
        rename(server, &[name]);
    }
    receiver.accepted_from(&first, 4).await;
    first.terminate().await;
    rename(&second, &["E"]);
    assert_eq!(receiver.accepted_from(&second, 1).await, feed(&second));

    // A server that dies keeps its lease until that runs out.
    drop(second);
    first.restart().await;
    first.wait_for_log("stands by").await;
    database.run("UPDATE webhook SET lease_until_ms = lease_until_ms - 30000").await;
    rename(&first, &["F"]);
    first.until("the last event", |_| receiver.accepted().last().unwrap()["name"] == "F").await;
}

#[tokio::test]
async fn the_admin_sees_why_posts_fail_and_can_test_the_address_without_moving_the_queue() {
    for host in Host::on_each_database().await {
        let receiver = Receiver::answering(&[500]).await;
        let server = Arc::new(host.start(&receiver.url, "").await);
        let state = |server: &TestServer| server.admin("GET", "webhook", &Value::Null).json;
        // The answer waits for the receiver, which runs on this thread.
        let test = async || {
            let server = server.clone();
            let answer = spawn_blocking(move || server.admin("POST", "webhook/test", &Value::Null));
            answer.await.unwrap().json["failure"].clone()
        };
        let why = "it answered 500 Internal Server Error";
        rename(&server, &["Ada", "Ben"]);
        server
            .until("the failure", |server| {
                state(server) == json!({"format": "json", "waiting": 2, "failure": why})
            })
            .await;
        assert_eq!(test().await, why);
        receiver.answer(&[200]);
        assert_eq!(test().await, Value::Null);
        server
            .until("the posts", |server| {
                state(server) == json!({"format": "json", "waiting": 0, "failure": null})
            })
            .await;
        let (tests, events): (Vec<_>, Vec<_>) =
            receiver.accepted().into_iter().partition(|post| post["type"] == "webhook.test");
        assert_eq!((tests.len(), events), (1, feed(&server)));
    }
}

#[tokio::test]
async fn a_chat_is_not_told_of_each_match_when_all_of_a_cheat_s_are_voided() {
    let receiver = Receiver::answering(&[200]).await;
    let server = Host::on("").start(&receiver.url, "discord").await;
    let [cheat, other] = server.players();
    server.win(&cheat, &other).await;
    server.as_admin("POST", &format!("players/{}/void", cheat["id"].as_str().unwrap()));
    server.win(&other, &cheat).await;
    let is_done = |server: &TestServer| server.admin("GET", "webhook", &Value::Null).json["waiting"] == 0;
    server.until("the posts", is_done).await;
    let said = json!(receiver.accepted()).to_string();
    assert!(said.matches("Five Point Five match").count() == 2 && !said.contains("voided"), "{said}");
}

/// Plays a match in a season and voids it. Returns its id, and the posts.
async fn chat_about_a_match(format: &str) -> (String, Vec<Post>) {
    let receiver = Receiver::answering(&[200]).await;
    let server = Host::on("").start(&receiver.url, format).await;
    let season = json!({"name": "[a](http://b) <@U1> &lt; `x`", "from": "2020-01-01", "until": "2999-01-01"});
    assert_eq!(server.write("POST", "/api/v1/admin/seasons", ADMIN_TOKEN, &season).status, 201);
    let [winner, loser] =
        ["@everyone <!channel>", "**x** :smile: x.y"].map(|name| server.player(&json!({"name": name})));
    let id = server.win(&winner, &loser).await.as_str().unwrap().to_owned();
    receiver.accepted_from(&server, 3).await;
    server.as_admin("POST", &format!("matches/{id}/void"));
    receiver.accepted_from(&server, 4).await;
    for post in &receiver.posts()[1..3] {
        let body = post.body.to_string().replace("&amp;", "&");
        let page = body.split_once("https://arcade.example").unwrap().1.split(['>', '|']).next().unwrap();
        assert_eq!(server.get(page).status, 200, "{page}");
    }
    (id, receiver.posts())
}

#[tokio::test]
async fn discord_gets_names_as_text() {
    let (id, posts) = chat_about_a_match("discord").await;
    let (winner, loser) = (r"\@everyone \<!channel\>", r"\*\*x\*\* \:smile\: x\.y");
    let replay = format!("[Watch the replay](<https://arcade.example/?replay={id}>)");
    let leader = format!("**👑 New leader in Five Point Five**\n{winner} leads the");
    let expected = [
        format!("**🏁 Five Point Five match**\n🥇 {winner} · score 0 · rating "),
        format!("{leader} board of all time, with a rating of "),
        format!(r"{leader} season \[a\](http\:\/\/b) \<\@U1\> \&lt\; \`x\`, with a rating of "),
        format!("**🚫 Five Point Five result voided**\nIt no longer counts for {winner}, {loser}\n{replay}"),
    ];
    assert_eq!(posts.len(), expected.len());
    for (Post { uri, body, .. }, start) in posts.iter().zip(expected) {
        assert!(body["content"].as_str().unwrap().starts_with(&start), "{body}");
        assert_eq!((uri.query(), &body["allowed_mentions"]), (Some("wait=true"), &json!({"parse": []})));
    }
    let result = posts[0].body["content"].as_str().unwrap();
    assert!(result.contains(&format!("\n🥈 {loser} · ")) && result.ends_with(&replay), "{result}");
}

#[tokio::test]
async fn slack_gets_names_as_text() {
    let (id, posts) = chat_about_a_match("slack").await;
    let markup =
        |text: &str| json!({"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": true}});
    let names = "It no longer counts for @everyone &lt;!channel&gt;, **x** :smile: x.y";
    let voided = json!({
        "text": "🚫 Five Point Five result voided",
        "blocks": [
            markup("*🚫 Five Point Five result voided*"),
            {"type": "section", "text": {"type": "plain_text", "text": names, "emoji": false}},
            markup(&format!("<https://arcade.example/?replay={id}|Watch the replay>")),
        ],
        "unfurl_links": false,
        "unfurl_media": false,
    });
    assert_eq!(posts[3].body, voided);
    assert!(posts[2].body.to_string().contains("season [a](http://b) &lt;@U1&gt; &amp;lt; `x`,"));
    for Post { mut body, .. } in posts {
        let plain = body["blocks"][1]["text"].take();
        assert!(plain["type"] == "plain_text" && plain["text"].as_str().unwrap().contains("@everyone &lt;!"));
        assert!(!body.to_string().contains('@'), "{body}");
    }
}

#[tokio::test]
async fn a_refused_message_is_skipped_only_if_the_chat_takes_a_notice_in_its_place() {
    let receiver = Receiver::answering(&[400, 400, 400, 200]).await;
    let server = Host::on("").start(&receiver.url, "discord").await;
    let [ada, bo] = server.players();
    server.win(&ada, &bo).await;
    let (accepted, posts) = (receiver.accepted_from(&server, 2).await, receiver.posts());
    assert_eq!((&posts[0].body, &posts[1].body), (&posts[2].body, &accepted[0]));
    assert!(
        accepted[0].to_string().contains("was refused") && accepted[1].to_string().contains("New leader")
    );
    server.wait_for_log(&format!("message for the event {}", feed(&server)[0]["id"].as_str().unwrap())).await;
    assert_eq!(server.metric("webhook_dropped_total"), 1.0);
}

#[test]
fn a_bad_setting_is_explained_and_neither_the_error_nor_the_help_repeats_it() {
    for (name, value, cause) in [
        ("SEEDCADE_WEBHOOK_URL", "localhost/hunter2", "--webhook-url must look like https://"),
        ("SEEDCADE_WEBHOOK_URL", "http://localhost/hunter2 # club", "--webhook-url has a space"),
        ("SEEDCADE_WEBHOOK_SECRET", "hunter2", "--webhook-secret must be whsec_"),
        ("SEEDCADE_WEBHOOK_FORMAT", "teams", "json, discord, slack"),
        ("SEEDCADE_WEBHOOK_FORMAT", "http://localhost/hunter2", "json, discord, slack"),
        ("SEEDCADE_WEBHOOK_FORMAT", "whsec_hunter2", "json, discord, slack"),
    ] {
        let said = refusal_to_start(TempDir::new().unwrap().path(), &[(name.into(), value.into())]);
        assert!(said.contains(cause) && !said.contains("hunter2"), "{said}");
    }
    let secrets = [("SEEDCADE_WEBHOOK_URL", "hunter2"), ("SEEDCADE_WEBHOOK_SECRET", "hunter2")];
    let help = String::from_utf8(command().envs(secrets).arg("--help").output().unwrap().stdout).unwrap();
    assert!(help.contains("SEEDCADE_WEBHOOK_URL") && !help.contains("hunter2"));
}
