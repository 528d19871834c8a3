//! Connecting to PostgreSQL.

use std::{fs::File, io};

use sqlx::{Executor, Row, any::AnyPoolOptions, postgres::PgConnectOptions};
use url::Url;

use super::{OpenError, Store};

/// A parameter of the URL: its spellings, the usual one first, and the variable that stands in for it.
type Parameter = (&'static [&'static str], &'static str);

const MODE: Parameter = (&["sslmode", "ssl-mode"], "PGSSLMODE");
const AUTHORITY_FILE: Parameter = (&["sslrootcert", "ssl-root-cert", "ssl-ca"], "PGSSLROOTCERT");
const CERTIFICATE_FILE: Parameter = (&["sslcert", "ssl-cert"], "PGSSLCERT");
const KEY_FILE: Parameter = (&["sslkey", "ssl-key"], "PGSSLKEY");

#[derive(Debug, thiserror::Error)]
pub(crate) enum UrlError {
    #[error("the database URL must start with postgres://. Leave it unset to use SQLite.")]
    NotPostgres,
    #[error("the database URL cannot be read: {0}. In a password, write @ as %40, # as %23 and / as %2F.")]
    Unreadable(#[from] sqlx::Error),
    #[error("cannot read {1:?}, which is the database's {0}: {2}.")]
    NoFile(&'static str, String, io::Error),
}

impl Store {
    /// Nothing connects before [`Store::open`].
    pub(crate) fn postgres(url: &str) -> Result<Self, UrlError> {
        if !["postgres://", "postgresql://"].iter().any(|scheme| url.starts_with(scheme)) {
            return Err(UrlError::NotPostgres);
        }
        url.parse::<PgConnectOptions>()?;
        let mut url = Url::parse(url).map_err(sqlx::Error::config)?;
        trust_the_system_if_asked(&mut url);
        check_files(&url)?;
        // This takes the place of a ping. A session stays read-only after its database is writable again, or
        // after a failover has made another one the primary, so such a session is not used twice.
        let options = AnyPoolOptions::new().max_connections(8).test_before_acquire(false);
        let options = options.before_acquire(|database, _| {
            Box::pin(async {
                let read_only = database.fetch_all("SHOW transaction_read_only").await.unwrap_or_default();
                Ok(read_only
                    .first()
                    .is_some_and(|row| row.try_get::<String, _>(0).is_ok_and(|it| it == "off")))
            })
        });
        Ok(Self::new(url.as_str(), options, None)?)
    }

    /// Prepares a statement on each of two connections. Behind a pooler that cannot keep those apart, this fails
    /// now and not in the middle of an evening.
    pub(super) async fn check_pooler(&self) -> Result<(), OpenError> {
        let connections = tokio::try_join!(self.pool.acquire(), self.pool.acquire())?;
        for database in &mut <[_; 2]>::from(connections) {
            sqlx::query("SELECT $1").bind(1_i64).execute(&mut **database).await?;
        }
        Ok(())
    }
}

fn parameter(url: &Url, (names, variable): Parameter) -> Option<String> {
    let in_url = url.query_pairs().filter(|(name, _)| names.contains(&&**name)).last();
    in_url.map(|(_, value)| value.into_owned()).or_else(|| std::env::var(variable).ok())
}

/// To PostgreSQL's own clients, `sslrootcert=system` means the system's authorities and a full check.
/// sqlx would take it for a file, and always trusts the public authorities.
fn trust_the_system_if_asked(url: &mut Url) {
    let (names, _) = AUTHORITY_FILE;
    if parameter(url, AUTHORITY_FILE).as_deref() == Some("system") {
        let others: Vec<_> =
            url.query_pairs().into_owned().filter(|(name, _)| !names.contains(&&**name)).collect();
        let bundle = openssl_probe::probe().cert_file.map(|file| (names[0], file.display().to_string()));
        url.query_pairs_mut()
            .clear()
            .extend_pairs(others)
            .extend_pairs(bundle)
            .append_pair("sslmode", "verify-full");
    }
}

/// A missing file would otherwise look like a database that has not started yet.
fn check_files(url: &Url) -> Result<(), UrlError> {
    let is_verified = parameter(url, MODE).is_some_and(|mode| mode.to_lowercase().starts_with("verify"));
    // Only a check of the server's certificate reads the authority's.
    let authority = is_verified.then_some(AUTHORITY_FILE);
    for file @ (names, _) in authority.into_iter().chain([CERTIFICATE_FILE, KEY_FILE]) {
        // A variable may hold the certificate itself.
        if let Some(path) = parameter(url, file).filter(|value| !value.contains("-----BEGIN")) {
            File::open(&path)
                .and_then(io::read_to_string)
                .map_err(|why| UrlError::NoFile(names[0], path, why))?;
        }
    }
    Ok(())
}
