//! Everything that differs between a desktop window and a web page.
//!
//! Each target has its own `Platform`, with the same methods. Code that only needs the clock, the network and
//! storage takes [`Services`] instead, so that tests can run it on a fake.

#[cfg(test)]
pub(crate) mod fake;
mod gamepad;
pub(crate) mod keys;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod network;
mod page;
mod services;
mod sound;
mod storage;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::native::{AudioOutput, Platform, fonts};
#[cfg(target_arch = "wasm32")]
pub(crate) use self::web::{AudioOutput, Platform, fonts};
pub(crate) use self::{
    gamepad::{MAX_PADS, PadReading},
    keys::{Key, Keymap},
    network::{HttpRequest, HttpResponse, Network, SocketEvent},
    page::{
        Bookmark, ControlDescription, ControlRole, FieldKey, Insets, MotionPreference, PageEvent,
        ScreenDescription, WindowRequest,
    },
    services::Services,
    sound::{MusicLoop, SAMPLE_RATE, Voice},
    storage::{Storage, StorageKey},
};
