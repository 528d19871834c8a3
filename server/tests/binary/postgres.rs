//! A database of its own for each test, on the PostgreSQL that `scripts/test` starts.

use sqlx::{AssertSqlSafe, Connection, PgConnection};

pub(crate) struct Database {
    pub(crate) name: String,
    pub(crate) url: String,
}

fn superuser_url() -> String {
    std::env::var("SEEDCADE_TEST_POSTGRES").expect("run scripts/test, which starts PostgreSQL and sets this")
}

pub(crate) async fn as_superuser(sql: String) {
    let mut connection = PgConnection::connect(&superuser_url()).await.expect("PostgreSQL is running");
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.expect("the statement runs");
}

pub(crate) async fn fresh() -> Database {
    let name = format!("test_{:x}", getrandom::u64().expect("there is randomness"));
    as_superuser(format!("CREATE DATABASE {name}")).await;
    let mut url = url::Url::parse(&superuser_url()).expect("it is a URL");
    url.set_path(&name);
    Database { name, url: url.into() }
}
