//! Immediate-mode widgets that work with keys, gamepads, the mouse, touch and screen readers.
//!
//! [`Ui`] holds the state of a frame and needs no window. Each of the other files adds one kind of widget to it.

mod button;
mod context;
mod copy;
mod dialog;
mod field;
mod focus;
mod guard;
mod hotspot;
mod icon;
mod key_names;
mod keypad;
mod keypad_state;
mod layout;
mod qr;
mod rest;
mod rows;
mod slider;
mod widgets;

pub(crate) use self::{
    button::Button,
    context::{Interaction, Ui, WindowState},
    copy::CopyButton,
    dialog::Question,
    focus::FocusPriority,
    guard::DOUBLE_TAP,
    icon::Icon,
    layout::{GAP, Layout, TARGET},
    qr::Qr,
    slider::{Slider, SliderMove},
};
