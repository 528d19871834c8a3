//! The state that every widget shares in a frame.

use std::panic::Location;

use macroquad::prelude::{KeyCode, Rect, Vec2};
use seedcade_shared::Millis;

use super::{
    Layout,
    focus::{Focus, Tab, Widget, WidgetId},
    guard::{Press, StrayGuard},
    keypad_state::Keypad,
    layout,
    rest::Rest,
};
use crate::{
    audio::{AudioQueue, ui_sounds},
    fx::{EffectQuality, FrameRateMonitor},
    gfx::Canvas,
    input::{Device, Input, PadButton},
    platform::{ControlDescription, ControlRole, FieldKey, Insets, PadReading, PageEvent, WindowRequest},
    settings::UserSettings,
};

/// Animations advance at most this far in one frame, even after a long gap such as a hidden tab.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

/// The arrow keys, in the order of [`PadButton::ARROWS`].
const ARROW_KEYS: [KeyCode; 4] = [KeyCode::Up, KeyCode::Down, KeyCode::Left, KeyCode::Right];

/// What the window reports at the start of a frame.
#[derive(Default)]
pub(crate) struct WindowState {
    /// The window's size in CSS pixels.
    pub(crate) size: Vec2,
    /// The number of device pixels in a CSS pixel.
    pub(crate) pixel_ratio: f32,
    pub(crate) insets: Insets,
    /// Whether the game fills the screen, or `None` where the game cannot change that.
    pub(crate) fullscreen: Option<bool>,
    pub(crate) can_share: bool,
    pub(crate) now: Millis,
    pub(crate) frame_seconds: f32,
    /// How long the client's own code took over the last frame.
    pub(crate) script_seconds: f32,
    pub(crate) page_events: Vec<PageEvent>,
    pub(crate) pads: Vec<PadReading>,
}

/// What the player is doing to a control in this frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Interaction {
    pub(crate) highlighted: bool,
    pub(crate) held: bool,
    pub(crate) clicked: bool,
}

/// Everything that a screen needs in order to draw itself and read the player's input.
pub(crate) struct Ui {
    pub(crate) canvas: Canvas,
    pub(crate) audio: AudioQueue,
    pub(crate) input: Input,
    pub(crate) settings: UserSettings,
    pub(crate) quality: EffectQuality,
    /// The whole window.
    pub(crate) screen: Rect,
    /// The part of the window that no notch or system bar hides.
    pub(crate) safe: Rect,
    /// Seconds of animation since the last frame.
    pub(crate) dt: f32,
    /// Seconds of animation so far.
    pub(crate) time: f32,
    /// The clock at the start of this frame. Unlike `time`, it keeps running while a tab is hidden.
    pub(crate) now: Millis,
    /// Whether the game fills the screen, or `None` where the game cannot change that.
    pub(crate) fullscreen: Option<bool>,
    /// What the window is asked to do at the end of this frame.
    pub(crate) requests: Vec<WindowRequest>,
    /// Whether the system has a share sheet.
    pub(super) can_share: bool,
    pub(crate) rest: Rest,
    /// Whether this frame has spent its time on work that will not last.
    pub(crate) is_loading: bool,
    frame_rate: FrameRateMonitor,
    zoom: f32,
    pub(super) widgets: Vec<Widget>,
    pub(super) focus: Focus,
    pub(super) guard: StrayGuard,
    /// The control that Enter or a screen reader activated this frame.
    pub(super) activated: Option<WidgetId>,
    /// A screen reader names the control that it activates, so that is never a stray press.
    is_activated_by_name: bool,
    /// What the page's text field was changed to this frame.
    pub(super) edited: Option<String>,
    /// The slider that a screen reader moved this frame, and its new value.
    pub(super) slid: Option<(WidgetId, u32)>,
    /// Whether a copy that was asked for earlier has worked, in the frame in which that becomes known.
    pub(super) copied: Option<bool>,
    pub(super) keypad: Option<Keypad>,
    pub(super) locked: bool,
    arrows_are_taken: bool,
    /// One bit for each gamepad that may work the menus: first as the last frame asked, and then as this
    /// frame asks.
    listened_pads: [u8; 2],
}

impl Ui {
    pub(crate) fn new(input: Input, settings: UserSettings) -> Self {
        Self {
            canvas: Canvas::new(),
            audio: AudioQueue::default(),
            input,
            settings,
            quality: EffectQuality::FULL,
            rest: Rest::default(),
            is_loading: false,
            frame_rate: FrameRateMonitor::default(),
            screen: Rect::default(),
            safe: Rect::default(),
            dt: 0.0,
            time: 0.0,
            now: 0,
            fullscreen: None,
            requests: Vec::new(),
            zoom: 1.0,
            widgets: Vec::new(),
            focus: Focus::default(),
            guard: StrayGuard::default(),
            activated: None,
            is_activated_by_name: false,
            edited: None,
            slid: None,
            copied: None,
            can_share: false,
            keypad: None,
            locked: false,
            arrows_are_taken: false,
            listened_pads: [u8::MAX; 2],
        }
    }

    pub(crate) fn begin(&mut self, state: WindowState) {
        let WindowState {
            size: window,
            pixel_ratio,
            insets,
            fullscreen,
            can_share,
            now,
            frame_seconds,
            script_seconds,
            page_events,
            pads,
        } = state;
        (self.now, self.fullscreen, self.can_share) = (now, fullscreen, can_share);
        let Insets { left, top, right, bottom } = insets;
        let covered = Vec2::new(left + right, top + bottom);
        let clear = (window - covered).max(layout::SMALLEST_WINDOW);
        let window = clear + covered;
        let zoom = layout::zoom(clear);
        self.zoom = zoom;
        let screen = Rect::new(0.0, 0.0, window.x / zoom, window.y / zoom);
        let is_resized = std::mem::replace(&mut self.screen, screen) != screen;
        self.safe = Rect::new(left / zoom, top / zoom, clear.x / zoom, clear.y / zoom);
        self.canvas.begin(zoom, pixel_ratio);
        self.input.begin_frame(zoom * pixel_ratio, pads);
        self.advance_time(frame_seconds, script_seconds, is_resized || !page_events.is_empty());
        self.input.touch.is_swapped = self.settings.swaps_thumbs;
        self.input.touch.update(&self.input.pointers, self.screen.center().x);
        self.listened_pads = [self.listened_pads[1], u8::MAX];

        (self.activated, self.edited, self.slid, self.copied) = (None, None, None, None);
        self.is_activated_by_name = false;
        for event in page_events {
            self.handle_page_event(event);
        }
        self.guard.begin_frame(now);
        self.navigate();
        self.note_presses();
        self.widgets.clear();
        (self.locked, self.arrows_are_taken) = (self.keypad.as_ref().is_some_and(Keypad::is_open), false);
    }

    fn advance_time(&mut self, frame_seconds: f32, script_seconds: f32, has_page_changed: bool) {
        let frame_seconds = frame_seconds.clamp(0.0, LONGEST_FRAME_SECONDS);
        // Neither the long gaps of a screen at rest nor frames that are slow on purpose say anything about the device.
        if !std::mem::take(&mut self.is_loading) && !self.rest.is_resting() {
            self.frame_rate.update(frame_seconds, script_seconds);
        }
        self.quality = self.frame_rate.quality(&self.settings);
        self.canvas.detail = self.quality.share.powf(0.75);
        if has_page_changed || self.input.is_in_use() {
            self.rest.wake();
        }
        self.dt = self.rest.advance(frame_seconds);
        self.time += self.dt;
    }

    /// Describes the controls that were drawn in this frame, so that the page can mirror them for screen
    /// readers.
    pub(crate) fn controls(&self) -> Vec<ControlDescription> {
        let describe = |Widget { id, rect, label, role, .. }: &Widget| ControlDescription {
            current: self.focus.current == Some(*id),
            guarded: self.guard.would_ignore(*id),
            label: label.clone(),
            rect: [rect.x, rect.y, rect.w, rect.h].map(|length| (length * self.zoom).round()),
            role: role.clone(),
        };
        self.widgets.iter().map(describe).collect()
    }

    /// Keeps a press that was meant for one screen from reaching the next.
    pub(crate) fn forget_controls(&mut self) {
        self.widgets.clear();
        self.guard.forget_controls();
        self.input.pointers.clear();
        (self.focus, self.activated, self.keypad) = (Focus::default(), None, None);
    }

    /// Runs `draw`, with its controls disabled if it `is_covered` by something such as a dialog.
    pub(crate) fn disabled_if<T>(&mut self, is_covered: bool, draw: impl FnOnce(&mut Self) -> T) -> T {
        let was_locked = self.locked;
        self.locked |= is_covered;
        let outcome = draw(self);
        self.locked = was_locked;
        outcome
    }

    /// Whether something such as a dialog is over what is being drawn.
    pub(crate) fn is_covered(&self) -> bool {
        self.locked
    }

    pub(crate) fn is_tall(&self) -> bool {
        self.safe.h >= self.safe.w
    }

    /// The rectangle that a menu is laid out in.
    pub(crate) fn page(&self) -> Rect {
        let room = self.safe.inset(14.0, 10.0);
        if self.is_tall() { room.middle(440.0, 780.0) } else { room.middle(820.0, 460.0) }
    }

    /// Stops the arrow keys from moving the focus, on a screen that has its own use for them. Tab and
    /// gamepads still move it.
    pub(crate) fn take_arrows(&mut self) {
        self.arrows_are_taken = true;
    }

    /// Lets only this gamepad work the menus in the next frame. With `None`, no gamepad does.
    pub(crate) fn listen_only_to_pad(&mut self, pad: Option<u8>) {
        self.listened_pads[1] = pad.map_or(0, |number| 1 << number);
    }

    /// Whether Esc, or B on a gamepad, was pressed.
    pub(crate) fn escaped(&self) -> bool {
        !self.locked
            && (self.input.was_pressed(KeyCode::Escape) || self.pad_pressed_for_menu(PadButton::BACK))
    }

    /// Whether Esc, or Start on any gamepad, was pressed. Neither can be bound, so neither is ever part of
    /// play.
    pub(crate) fn interrupted(&self) -> bool {
        let has_start = self.input.pads.start_pressed_on().is_some();
        !self.locked && (self.input.was_pressed(KeyCode::Escape) || has_start)
    }

    fn handle_page_event(&mut self, event: PageEvent) {
        match event {
            PageEvent::Activated(index) => {
                if let Some(widget) = self.widgets.get(index) {
                    (self.focus.current, self.is_activated_by_name) = (Some(widget.id), true);
                    self.activated = matches!(widget.role, ControlRole::Button { .. }).then_some(widget.id);
                }
            }
            PageEvent::Edited(text) => self.edited = Some(text),
            PageEvent::Slid { index, value } => self.slid = self.widgets.get(index).map(|it| (it.id, value)),
            PageEvent::Back => self.input.press(KeyCode::Escape),
            PageEvent::Copied(has_worked) => self.copied = Some(has_worked),
            PageEvent::Key(key) => self.input.press(match key {
                FieldKey::Enter => KeyCode::Enter,
                FieldKey::Escape => KeyCode::Escape,
                FieldKey::Tab => KeyCode::Tab,
                FieldKey::ArrowUp => KeyCode::Up,
                FieldKey::ArrowDown => KeyCode::Down,
            }),
        }
    }

    /// Moves the focus among the controls of the last frame, because those are what the player saw.
    fn navigate(&mut self) {
        let direction = if self.input.modifiers.shift { Tab::Backward } else { Tab::Forward };
        let tab = self.input.was_pressed(KeyCode::Tab).then_some(direction);
        let arrows: Vec<_> = self.arrows().collect();
        let Some(has_moved) = self.focus.navigate(&self.widgets, &arrows, tab) else { return };
        if self.confirmed() {
            self.activated = self.focus.current;
        }
        if has_moved {
            self.guard.focus_moved();
            self.audio.play(ui_sounds::MOVE);
        }
    }

    fn confirmed(&self) -> bool {
        let has_enter = self.input.was_pressed(KeyCode::Enter) || self.input.was_pressed(KeyCode::KpEnter);
        has_enter || self.pad_pressed_for_menu(PadButton::CONFIRM)
    }

    fn note_presses(&mut self) {
        let has_key = self.confirmed() || self.input.was_pressed(KeyCode::Space);
        let taps = self.input.pointers.iter().filter(|it| it.pressed).map(|it| Press::Pointer(it.start));
        taps.chain(has_key.then_some(Press::Key(self.focus.current)))
            .for_each(|press| self.guard.pressed(press));
    }

    /// Whether Space was pressed, and meant for this control.
    pub(super) fn has_space_for(&self, id: WidgetId) -> bool {
        !self.locked && self.input.was_pressed(KeyCode::Space) && !self.guard.ignores_latest(id)
    }

    /// The directions that were pressed. Key repeats are left out, or an arrow still held from a match would
    /// move the focus.
    fn arrows(&self) -> impl Iterator<Item = Vec2> {
        ARROW_KEYS.into_iter().zip(PadButton::ARROWS).filter_map(|(key, (button, direction))| {
            (self.input.was_pressed(key) && !self.arrows_are_taken || self.pad_pressed_for_menu(button))
                .then_some(direction)
        })
    }

    fn pad_pressed_for_menu(&self, button: PadButton) -> bool {
        self.input
            .pads
            .all()
            .any(|(number, pad)| self.listened_pads[0] >> number & 1 == 1 && pad.pressed_for_menu(button))
    }

    #[track_caller]
    pub(super) fn next_id(&self) -> WidgetId {
        let site = Location::caller();
        WidgetId { site, nth: self.widgets.iter().filter(|widget| widget.id.site == site).count() }
    }

    pub(super) fn register(&mut self, widget: Widget) -> Interaction {
        self.register_with_meaning(widget, "")
    }

    /// A control whose `meaning` changes counts as a new one, so that a double tap does not undo itself.
    pub(super) fn register_with_meaning(&mut self, widget: Widget, meaning: &str) -> Interaction {
        if self.locked {
            return Interaction::default();
        }
        let Widget { id, rect, .. } = widget;
        self.widgets.push(widget);
        self.guard.shown(id, rect, meaning);
        let is_meant = !self.guard.ignores_latest(id);
        self.activated.take_if(|activated| *activated == id && !is_meant && !self.is_activated_by_name);
        let mut pointers = self.input.pointers.iter();
        let pointer = pointers.find(|it| is_meant && rect.contains(it.start) && rect.contains(it.at));
        Interaction {
            highlighted: match self.input.device {
                Device::Keys | Device::Pad(_) => self.focus.current == Some(id),
                Device::Mouse => rect.contains(self.input.mouse),
                Device::Touch => pointer.is_some(),
            },
            held: pointer.is_some(),
            clicked: self.activated == Some(id) || pointer.is_some_and(|pointer| pointer.released),
        }
    }
}
