//! The system's clipboard. miniquad has one too, but it does not say whether a copy worked.

/// Under X11 a copied text is on offer only for as long as this lives.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    /// Returns whether the text is on the clipboard.
    pub(super) fn copy(&mut self, text: &str) -> bool {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }
}
