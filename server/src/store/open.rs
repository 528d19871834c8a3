//! Gets a database ready for use.

use super::{
    database::{Backend, Store},
    error::OpenError,
};

impl Store {
    /// Checks that the database is sound, and brings it up to date.
    pub(crate) async fn open(&self) -> Result<(), OpenError> {
        match &self.backend {
            Backend::Sqlite(file) => self.check_file(file).await?,
            Backend::Postgres => self.check_pooler().await?,
        }
        self.migrate().await?;
        Ok(self.add_missing_name_keys().await?)
    }
}
