//! Gives each test a database of its own, on the PostgreSQL that `scripts/test` starts.

use sqlx::{AssertSqlSafe, Connection, PgConnection};

pub(crate) struct TestDatabase {
    pub(crate) url: String,
}

impl TestDatabase {
    pub(crate) async fn run(&self, sql: &str) {
        let mut connection = PgConnection::connect(&self.url).await.expect("PostgreSQL is running");
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.expect("the statement runs");
    }
}

pub(crate) async fn fresh() -> TestDatabase {
    let url = std::env::var("SEEDCADE_TEST_POSTGRES")
        .expect("run scripts/test, which starts PostgreSQL and sets this");
    let (superuser, name) =
        (TestDatabase { url }, format!("test_{:x}", getrandom::u64().expect("there is randomness")));
    superuser.run(&format!("CREATE DATABASE {name}")).await;
    let mut url = url::Url::parse(&superuser.url).expect("it is a URL");
    url.set_path(&name);
    TestDatabase { url: url.into() }
}
