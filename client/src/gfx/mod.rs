//! Drawing. Shapes, glow and text share one shader, and so are drawn in one batch.

mod canvas;
mod glyphs;
mod ink;
mod lettering;
pub(crate) mod palette;
mod renderer;
mod script;
mod text;
mod viewport;

pub(crate) use canvas::{Canvas, Picture};
pub(crate) use ink::{Ink, Tint};
pub(crate) use lettering::Lettering;
pub(crate) use renderer::Renderer;
pub(crate) use text::{Align, Text};
pub(crate) use viewport::{Viewport, across_wrap};
