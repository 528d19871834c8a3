//! Drawing. Shapes, glow and text share one shader, and so are drawn in one batch.

mod canvas;
mod clip;
mod glyphs;
mod lettering;
mod paint;
pub(crate) mod palette;
mod renderer;
mod script;
mod text;
mod viewport;

pub(crate) use canvas::{Canvas, MOST_COLUMNS, Mark, Picture};
pub(crate) use lettering::Lettering;
pub use paint::{Paint, Tint};
pub(crate) use renderer::Renderer;
pub(crate) use text::{Align, Text};
pub(crate) use viewport::{Viewport, across_wrap, around};
