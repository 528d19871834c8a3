//! How each seat looks.

use seedcade_shared::Seat;

use crate::art::{Figure, fighter};

pub(super) const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

pub(super) const FIGHTERS: [&Figure; 2] = [&fighter::FOX, &fighter::PANDA];
