//! Keeps a press that was meant for one thing from working a control that has just appeared.
//!
//! Presses that follow each other closely form a *burst*, such as a double tap or the flapping of a duck. A control
//! ignores a burst that began before the player can have seen it.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::Millis;

use super::{focus::WidgetId, layout::TARGET};

/// Nobody sees a control and presses it sooner than this.
const REACTION: Millis = 300;
/// A longer pause between two presses ends a burst of play. It is longer than the time between two flaps.
const LONGEST_GAP: Millis = 700;
/// After a press that worked a control, a slower second press is no double tap.
pub(crate) const DOUBLE_TAP: Millis = 450;
/// Someone who is still pressing a control this long after it appeared means it.
const PATIENCE: Millis = 1500;
/// A player can take far longer to notice that their match is over.
const PATIENCE_AFTER_PLAY: Millis = 5000;

#[derive(Clone, Copy)]
pub(super) enum Press {
    Pointer(Vec2),
    /// A key or a gamepad's button, which acts on the control that has the focus.
    Key(Option<WidgetId>),
}

struct Burst {
    began: Millis,
    latest: Millis,
    /// The press that worked a control, if one did. Only a repeat of that press continues the burst.
    aimed: Option<Press>,
    patience: Millis,
}

struct ShownControl {
    id: WidgetId,
    rect: Rect,
    meaning: String,
    since: Millis,
    reaction: Millis,
}

#[derive(Default)]
pub(super) struct StrayGuard {
    now: Millis,
    burst: Option<Burst>,
    last_frame: Vec<ShownControl>,
    this_frame: Vec<ShownControl>,
}

impl StrayGuard {
    pub(super) fn begin_frame(&mut self, now: Millis) {
        (self.now, self.last_frame) = (now, std::mem::take(&mut self.this_frame));
    }

    /// Makes every control count as new, because the screen has changed.
    pub(super) fn forget_controls(&mut self) {
        if let Some(burst) = self.burst.as_mut().filter(|burst| burst.aimed.is_none()) {
            burst.patience = PATIENCE_AFTER_PLAY;
        }
        self.last_frame.clear();
        self.this_frame.clear();
    }

    pub(super) fn pressed(&mut self, press: Press) {
        let now = self.now;
        let mut burst = self.burst_after(press);
        let is_hit = |control: &&ShownControl| match press {
            Press::Pointer(at) => control.rect.contains(at),
            Press::Key(focus) => focus == Some(control.id),
        };
        if self.last_frame.iter().find(is_hit).is_some_and(|control| !burst.is_stray_for(control)) {
            burst = Burst { began: now, latest: now, aimed: Some(press), patience: PATIENCE };
        }
        self.burst = Some(burst);
    }

    /// Moving the focus shows that the player has seen the controls.
    pub(super) fn focus_moved(&mut self) {
        self.burst.take_if(|burst| burst.aimed.is_some());
    }

    /// Notes a control that is being drawn. It is new if it has just appeared, moved or changed its `meaning`.
    pub(super) fn shown(&mut self, id: WidgetId, rect: Rect, meaning: &str) {
        let is_same =
            |old: &&ShownControl| old.id == id && old.meaning == meaning && old.rect.contains(rect.center());
        let (since, reaction) = self
            .last_frame
            .iter()
            .find(is_same)
            .map_or((self.now, REACTION), |old| (old.since, old.reaction));
        self.this_frame.push(ShownControl { id, rect, meaning: meaning.into(), since, reaction });
    }

    /// Makes the control that was just drawn wait twice as long, because even a slow double tap must not work it.
    pub(super) fn delay_last_control(&mut self) {
        if let Some(control) = self.this_frame.last_mut() {
            control.reaction = 2 * REACTION;
        }
    }

    /// Whether the latest press was not meant for this control.
    pub(super) fn ignores_latest(&self, id: WidgetId) -> bool {
        self.burst.as_ref().zip(self.find(id)).is_some_and(|(burst, control)| burst.is_stray_for(control))
    }

    /// Whether this control would ignore a tap or a key that came now.
    pub(super) fn would_ignore(&self, id: WidgetId) -> bool {
        self.find(id).is_some_and(|control| {
            let presses = [Press::Pointer(control.rect.center()), Press::Key(Some(id))];
            presses.into_iter().any(|press| self.burst_after(press).is_stray_for(control))
        })
    }

    fn find(&self, id: WidgetId) -> Option<&ShownControl> {
        self.this_frame.iter().find(|control| control.id == id)
    }

    /// The burst that `press` would be part of, if it came now.
    fn burst_after(&self, press: Press) -> Burst {
        let goes_on = |burst: &&Burst| {
            self.now < burst.latest + if burst.aimed.is_some() { DOUBLE_TAP } else { LONGEST_GAP }
                && match (burst.aimed, press) {
                    (Some(Press::Pointer(before)), Press::Pointer(at)) => before.distance(at) < TARGET,
                    (Some(Press::Key(_)), Press::Key(_)) | (None, _) => true,
                    _ => false,
                }
        };
        let earlier = self.burst.as_ref().filter(goes_on);
        Burst {
            began: earlier.map_or(self.now, |burst| burst.began),
            latest: self.now,
            aimed: earlier.and_then(|burst| burst.aimed),
            patience: earlier.map_or(PATIENCE, |burst| burst.patience),
        }
    }
}

impl Burst {
    fn is_stray_for(&self, control: &ShownControl) -> bool {
        self.began < control.since + control.reaction && self.latest < control.since + self.patience
    }
}
