//! Keys, mouse, fingers and gamepads. [`Input`] holds one frame of them, and [`Bindings`] turn that into an [`Intent`].

mod bindings;
mod couch;
mod intent;
mod pads;
mod pointer;
mod state;
mod touch;

pub(crate) use self::{
    bindings::{Action, Bindings, Controller, Device, KeyOrButton},
    couch::Couch,
    intent::{AimInput, Intent},
    pads::PadButton,
    pointer::Pointer,
    state::Input,
};
