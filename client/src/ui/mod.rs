//! Immediate-mode menus that work by keys, gamepad, mouse, touch and screen reader alike.

mod button;
mod copy;
mod field;
mod focus;
mod hotspot;
mod icon;
mod keypad;
mod layout;
mod navigation;
mod qr;
mod rows;
mod widgets;

use std::panic::Location;

use macroquad::{
    miniquad::window::{dpi_scale, screen_size},
    prelude::{Rect, Vec2, get_frame_time},
};

pub(crate) use self::{
    button::Button,
    copy::CopyButton,
    icon::Icon,
    layout::{GAP, Layout, TARGET, around},
    qr::Qr,
};
use self::{
    focus::{Claim, Id},
    keypad::Keypad,
};
use crate::{
    audio::Cues,
    fx::{Detail, Pace},
    gfx::Canvas,
    input::{Action, Controller, Device, Input, PadReading},
    platform::{Control, Insets, PageEvent, Role},
    settings::Settings,
};

/// A frame after a long gap, as in a hidden tab, animates no further than this.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

/// A control as it was drawn.
struct Widget {
    id: Id,
    rect: Rect,
    label: String,
    role: Role,
    claim: Claim,
}

/// How the player is treating a control.
#[derive(Clone, Copy, Default)]
pub(crate) struct Touching {
    pub(crate) lit: bool,
    pub(crate) held: bool,
    pub(crate) clicked: bool,
}

/// All that a screen needs to draw itself and hear the player.
pub(crate) struct Ui {
    pub(crate) canvas: Canvas,
    pub(crate) audio: Cues,
    pub(crate) input: Input,
    pub(crate) settings: Settings,
    pub(crate) detail: Detail,
    /// The whole window.
    pub(crate) screen: Rect,
    /// The part of it that is clear of notches.
    pub(crate) safe: Rect,
    /// Seconds since the last frame.
    pub(crate) dt: f32,
    /// Seconds of animation so far.
    pub(crate) time: f32,
    pace: Pace,
    zoom: f32,
    widgets: Vec<Widget>,
    focus: Option<Id>,
    /// What had the focus before it went, as under a dialog, and gets it back if it returns.
    lost_focus: Option<Id>,
    /// The control that Enter or a screen reader activated this frame.
    activated: Option<Id>,
    /// What the page's text field was changed to this frame.
    edited: Option<String>,
    keypad: Option<Keypad>,
    locked: bool,
    arrows_are_taken: bool,
    /// The gamepads that menus listen to, a bit for each, as the last frame asked and as this one does.
    heeded_pads: [u8; 2],
}

impl Ui {
    pub(crate) fn new(device: Device, settings: Settings) -> Self {
        Self {
            canvas: Canvas::new(),
            audio: Cues::default(),
            input: Input::new(device),
            settings,
            detail: Detail::FULL,
            pace: Pace::default(),
            screen: Rect::default(),
            safe: Rect::default(),
            dt: 0.0,
            time: 0.0,
            zoom: 1.0,
            widgets: Vec::new(),
            focus: None,
            lost_focus: None,
            activated: None,
            edited: None,
            keypad: None,
            locked: false,
            arrows_are_taken: false,
            heeded_pads: [u8::MAX; 2],
        }
    }

    pub(crate) fn begin(&mut self, insets: Insets, page_events: Vec<PageEvent>, pads: Vec<PadReading>) {
        let window = Vec2::from(screen_size()) / dpi_scale();
        let Insets { left, top, right, bottom } = insets;
        let clear = window - Vec2::new(left + right, top + bottom);
        let zoom = layout::zoom(clear);
        self.zoom = zoom;
        self.screen = Rect::new(0.0, 0.0, window.x / zoom, window.y / zoom);
        self.safe = Rect::new(left / zoom, top / zoom, clear.x / zoom, clear.y / zoom);
        self.dt = get_frame_time().clamp(0.0, LONGEST_FRAME_SECONDS);
        self.time += self.dt;
        self.canvas.begin(zoom, dpi_scale());
        self.detail = self.pace.update(self.dt, &self.settings);
        self.input.gather(zoom * dpi_scale(), pads);
        self.input.thumbs.is_swapped = self.settings.swaps_thumbs;
        self.input.thumbs.update(&self.input.pointers, self.screen.center().x);
        self.heeded_pads = [self.heeded_pads[1], u8::MAX];

        (self.activated, self.edited) = (None, None);
        for event in page_events {
            self.handle_page_event(event);
        }
        self.navigate();
        self.widgets.clear();
        (self.locked, self.arrows_are_taken) = (self.keypad.as_ref().is_some_and(Keypad::is_open), false);
    }

    /// The controls drawn this frame, for the page to mirror.
    pub(crate) fn controls(&self) -> Vec<Control> {
        let describe = |Widget { id, rect, label, role, .. }: &Widget| Control {
            current: self.focus == Some(*id),
            label: label.clone(),
            rect: [rect.x, rect.y, rect.w, rect.h].map(|length| (length * self.zoom).round()),
            role: role.clone(),
        };
        self.widgets.iter().map(describe).collect()
    }

    /// Keeps a press that was meant for one screen from reaching the next.
    pub(crate) fn forget_controls(&mut self) {
        self.widgets.clear();
        self.input.pointers.clear();
        (self.focus, self.lost_focus, self.activated, self.keypad) = (None, None, None, None);
    }

    /// For the rest of this frame, controls are drawn but cannot be used.
    pub(crate) fn lock(&mut self) {
        self.locked = true;
        self.input.pointers.clear();
    }

    /// Draws something whose controls cannot be used while it `is_covered`, as by a dialog.
    pub(crate) fn under<T>(&mut self, is_covered: bool, draw: impl FnOnce(&mut Self) -> T) -> T {
        let was_locked = self.locked;
        self.locked |= is_covered;
        let outcome = draw(self);
        self.locked = was_locked;
        outcome
    }

    /// The keys or buttons for an action, such as "Space or Right Shift".
    pub(crate) fn binding(&self, controller: Controller, action: Action) -> String {
        let switches = self.settings.bindings.of(controller, action).iter();
        let labels: Vec<_> = switches.map(|switch| switch.label(&self.input.keymap)).collect();
        if labels.is_empty() { "nothing".into() } else { labels.join(" or ") }
    }

    /// The first of them alone.
    pub(crate) fn main_binding(&self, controller: Controller, action: Action) -> String {
        let first = self.settings.bindings.of(controller, action).first();
        first.map_or("nothing".into(), |switch| switch.label(&self.input.keymap))
    }

    /// That for each of [`Action::ALL`].
    pub(crate) fn main_bindings(&self, controller: Controller) -> [String; Action::ALL.len()] {
        Action::ALL.map(|action| self.main_binding(controller, action))
    }

    pub(crate) fn is_tall(&self) -> bool {
        self.safe.h >= self.safe.w
    }

    /// Where a menu goes.
    pub(crate) fn page(&self) -> Rect {
        let room = self.safe.inset(14.0, 10.0);
        if self.is_tall() { room.middle(440.0, 780.0) } else { room.middle(820.0, 460.0) }
    }

    #[track_caller]
    fn next_id(&self) -> Id {
        let site = Location::caller();
        Id { site, nth: self.widgets.iter().filter(|widget| widget.id.site == site).count() }
    }

    fn register(&mut self, widget: Widget) -> Touching {
        if self.locked {
            return Touching::default();
        }
        let Widget { id, rect, .. } = widget;
        self.widgets.push(widget);
        let pointers = &self.input.pointers;
        let pointer =
            pointers.iter().find(|pointer| rect.contains(pointer.start) && rect.contains(pointer.at));
        Touching {
            lit: match self.input.device {
                Device::Keys | Device::Pad(_) => self.focus == Some(id),
                Device::Mouse => rect.contains(self.input.mouse),
                Device::Touch => pointer.is_some(),
            },
            held: pointer.is_some(),
            clicked: self.activated == Some(id) || pointer.is_some_and(|pointer| pointer.released),
        }
    }
}
