//! The sentence that floats over the screen for a few seconds.

use seedcade_shared::Millis;

const SHOWN_FOR: Millis = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NoticeKind {
    News,
    Problem,
    /// A problem that keeps the player offline. Its notice goes as soon as they are online.
    ConnectionProblem,
}

pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) kind: NoticeKind,
    pub(crate) since: Millis,
}

/// Holds one notice at a time. A new one replaces the old.
#[derive(Default)]
pub(crate) struct Notices {
    now: Millis,
    current: Option<Notice>,
}

impl Notices {
    /// Tells the player of something that went wrong.
    pub(crate) fn report(&mut self, text: impl Into<String>) {
        self.show(NoticeKind::Problem, text.into());
    }

    /// Tells the player of something that they should know.
    pub(crate) fn announce(&mut self, text: impl Into<String>) {
        self.show(NoticeKind::News, text.into());
    }

    pub(crate) fn current(&self) -> Option<&Notice> {
        self.current.as_ref()
    }

    pub(super) fn show(&mut self, kind: NoticeKind, text: String) {
        self.current = Some(Notice { text, kind, since: self.now });
    }

    pub(crate) fn advance(&mut self, now: Millis) {
        self.now = now;
        self.current.take_if(|notice| now > notice.since + SHOWN_FOR);
    }

    pub(super) fn clear(&mut self) {
        self.current = None;
    }

    pub(super) fn clear_news(&mut self) {
        self.current.take_if(|notice| notice.kind == NoticeKind::News);
    }

    pub(super) fn clear_connection_problem(&mut self) {
        self.current.take_if(|notice| notice.kind == NoticeKind::ConnectionProblem);
    }
}
