//! Tests that cover every revision in the arcade.

mod conformance;
mod golden;
mod revisions;
