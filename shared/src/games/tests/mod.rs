//! Tests that cover every revision in the registry.

mod conformance;
mod golden;
mod revisions;
