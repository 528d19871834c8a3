//! Several servers as one arcade. `scripts/bench cluster` does the same under load, and times it.

mod arcade;
mod club;
mod faults;
mod moving_in;

use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Row};

use crate::{
    harness::{METRICS, TestServer},
    json_client::JsonClient,
};

const AS_NODE: (&str, &str) = ("SEEDCADE_CLUSTER", "127.0.0.1:0");

async fn node(url: &str) -> TestServer {
    node_with(url, &[]).await
}

async fn node_with(url: &str, settings: &[(&str, &str)]) -> TestServer {
    TestServer::with_admin(&[&[("DATABASE_URL", url), AS_NODE, METRICS], settings].concat()).await
}

/// Starts another node, and waits until both know of each other.
async fn node_beside(first: &TestServer, url: &str, settings: &[(&str, &str)]) -> TestServer {
    let second = node_with(url, settings).await;
    first.until("two nodes", |first| first.metric("cluster_nodes") == 2.0).await;
    second
}

/// The one number that a query selects.
async fn count(server: &TestServer, query: &str) -> i64 {
    sqlx::raw_sql(AssertSqlSafe(query)).fetch_one(&mut server.database().await).await.unwrap().get(0)
}

/// Reads until the socket closes, and returns all that came.
async fn rest_of(client: &mut JsonClient) -> Vec<Value> {
    let mut messages = Vec::new();
    while let Some(frame) = client.frame().await {
        messages.push(serde_json::from_slice(&frame).unwrap());
    }
    messages
}

/// Joins as a client does: it connects again for as long as it is told that the room will be back.
async fn come_back(server: &TestServer, room: &str, token: &str) -> (JsonClient, Value) {
    for _ in 0..5 {
        let mut client = server.hello(token).await;
        client.send(json!({"join": {"room": room}})).await;
        let first: Value = serde_json::from_slice(&client.frame().await.unwrap()).unwrap();
        if first.get("error").is_none() {
            return (client, first);
        }
        assert_eq!(first["error"]["code"], "restarting", "{first}");
    }
    panic!("the room did not come back: {}", server.log());
}
