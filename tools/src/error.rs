//! A benchmark only reports an error and stops, so any error will do.

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
