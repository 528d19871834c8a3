//! Immediate-mode menus that work by keys, mouse, touch and screen reader alike.

mod button;
mod copy;
mod field;
mod focus;
mod icon;
mod layout;
mod qr;
mod widgets;

use std::panic::Location;

use macroquad::{
    miniquad::window::{dpi_scale, screen_size},
    prelude::{KeyCode, Rect, Vec2, get_frame_time},
};

use self::focus::{Claim, Id};
pub(crate) use self::{
    button::Button,
    copy::CopyButton,
    icon::Icon,
    layout::{GAP, Layout, TARGET, around},
    qr::Qr,
};
use crate::{
    gfx::Canvas,
    input::{Device, Input},
    platform::{Control, FieldKey, Insets, PageEvent, Role},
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
#[derive(Clone, Copy)]
struct Touching {
    lit: bool,
    held: bool,
    clicked: bool,
}

/// All that a screen needs to draw itself and hear the player.
pub(crate) struct Ui {
    pub(crate) canvas: Canvas,
    pub(crate) input: Input,
    /// The whole window.
    pub(crate) screen: Rect,
    /// The part of it that is clear of notches.
    pub(crate) safe: Rect,
    /// Seconds since the last frame.
    pub(crate) dt: f32,
    /// Seconds of animation so far.
    pub(crate) time: f32,
    zoom: f32,
    widgets: Vec<Widget>,
    focus: Option<Id>,
    /// The control that Enter or a screen reader activated this frame.
    activated: Option<Id>,
    /// What the page's text field was changed to this frame.
    edited: Option<String>,
    locked: bool,
    arrows_are_taken: bool,
}

impl Ui {
    pub(crate) fn new(device: Device) -> Self {
        Self {
            canvas: Canvas::new(),
            input: Input::new(device),
            screen: Rect::default(),
            safe: Rect::default(),
            dt: 0.0,
            time: 0.0,
            zoom: 1.0,
            widgets: Vec::new(),
            focus: None,
            activated: None,
            edited: None,
            locked: false,
            arrows_are_taken: false,
        }
    }

    pub(crate) fn begin(&mut self, insets: Insets, page_events: Vec<PageEvent>) {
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
        self.input.gather(zoom * dpi_scale());

        (self.activated, self.edited) = (None, None);
        for event in page_events {
            self.handle_page_event(event);
        }
        self.navigate();
        self.widgets.clear();
        (self.locked, self.arrows_are_taken) = (false, false);
    }

    /// The controls drawn this frame, for the page to mirror.
    pub(crate) fn controls(&self) -> Vec<Control> {
        let describe = |Widget { rect, label, role, .. }: &Widget| Control {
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
        (self.focus, self.activated) = (None, None);
    }

    /// For the rest of this frame, controls are drawn but cannot be used.
    pub(crate) fn lock(&mut self) {
        self.locked = true;
        self.input.pointers.clear();
    }

    /// Leaves moving the focus to Tab, on a screen that has its own use for the arrows.
    pub(crate) fn take_arrows(&mut self) {
        self.arrows_are_taken = true;
    }

    pub(crate) fn is_tall(&self) -> bool {
        self.safe.h >= self.safe.w
    }

    /// Where a menu goes.
    pub(crate) fn page(&self) -> Rect {
        let room = self.safe.inset(14.0, 10.0);
        if self.is_tall() { room.middle(440.0, 780.0) } else { room.middle(820.0, 460.0) }
    }

    pub(crate) fn escaped(&self) -> bool {
        !self.locked && self.input.was_pressed(KeyCode::Escape)
    }

    fn handle_page_event(&mut self, event: PageEvent) {
        match event {
            PageEvent::Activated(index) => {
                if let Some(widget) = self.widgets.get(index) {
                    self.focus = Some(widget.id);
                    self.activated = matches!(widget.role, Role::Button { .. }).then_some(widget.id);
                }
            }
            PageEvent::Edited(text) => self.edited = Some(text),
            PageEvent::Key(key) => self.input.press(match key {
                FieldKey::Enter => KeyCode::Enter,
                FieldKey::Escape => KeyCode::Escape,
                FieldKey::Tab => KeyCode::Tab,
                FieldKey::ArrowUp => KeyCode::Up,
                FieldKey::ArrowDown => KeyCode::Down,
            }),
        }
    }

    /// Moves the focus among the controls of the last frame, which are what the player saw.
    fn navigate(&mut self) {
        let Self { widgets, input, .. } = self;
        let focused = widgets.iter().position(|widget| Some(widget.id) == self.focus);
        let claimant = |claim| widgets.iter().position(|widget| widget.claim == claim);
        let default = claimant(Claim::First).or(claimant(Claim::Fallback));
        // With no default, as in a match, only Tab brings the focus: arrows may be steering.
        let is_summoned = !widgets.is_empty() && input.was_pressed(KeyCode::Tab);
        let Some(mut index) = focused.or(default).or(is_summoned.then(|| widgets.len() - 1)) else { return };
        for (key, direction) in [
            (KeyCode::Up, Vec2::NEG_Y),
            (KeyCode::Down, Vec2::Y),
            (KeyCode::Left, Vec2::NEG_X),
            (KeyCode::Right, Vec2::X),
        ] {
            // Repeats are left out, or an arrow still held from a match would wander off.
            if input.was_pressed(key) && !self.arrows_are_taken {
                let rects = widgets.iter().map(|widget| widget.rect);
                index = focus::neighbour(widgets[index].rect, direction, rects).unwrap_or(index);
            }
        }
        if input.was_pressed(KeyCode::Tab) {
            index = (index + if input.modifiers.shift { widgets.len() - 1 } else { 1 }) % widgets.len();
        }
        self.focus = Some(widgets[index].id);
        if input.was_pressed(KeyCode::Enter) || input.was_pressed(KeyCode::KpEnter) {
            self.activated = self.focus;
        }
    }

    #[track_caller]
    fn next_id(&self) -> Id {
        let site = Location::caller();
        Id { site, nth: self.widgets.iter().filter(|widget| widget.id.site == site).count() }
    }

    fn register(&mut self, widget: Widget) -> Touching {
        if self.locked {
            return Touching { lit: false, held: false, clicked: false };
        }
        let Widget { id, rect, .. } = widget;
        self.widgets.push(widget);
        let pointers = &self.input.pointers;
        let pointer =
            pointers.iter().find(|pointer| rect.contains(pointer.start) && rect.contains(pointer.at));
        Touching {
            lit: match self.input.device {
                Device::Keys => self.focus == Some(id),
                Device::Mouse => rect.contains(self.input.mouse),
                Device::Touch => pointer.is_some(),
            },
            held: pointer.is_some(),
            clicked: self.activated == Some(id) || pointer.is_some_and(|pointer| pointer.released),
        }
    }
}
