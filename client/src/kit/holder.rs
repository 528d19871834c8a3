//! Decides whose view a shared device shows in a turn-based game, and when it must be passed on.

use seedcade_shared::{Seat, session::Session};

use super::table;

/// A player sees what their move did for this long before their view is hidden.
const LAST_LOOK_SECONDS: f32 = 1.2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Holder {
    /// Nobody has had the device yet, or it has no seats.
    Nobody,
    /// This seat's view is shown. Another seat has been waiting for the device for this many seconds.
    Held { seat: Seat, waited: f32 },
    /// The game is hidden until this seat's player says that they have the device.
    PassingTo(Seat),
}

impl Holder {
    pub(super) fn held_by(seat: Seat) -> Self {
        Self::Held { seat, waited: 0.0 }
    }

    pub(super) fn seat(self) -> Option<Seat> {
        if let Self::Held { seat, .. } = self { Some(seat) } else { None }
    }

    /// Who has the device after a frame of `dt` seconds. `own` are its seats.
    pub(super) fn after(self, session: &mut Session, own: &[Seat], dt: f32) -> Self {
        let Some(&first) = own.first() else { return Self::Nobody };
        if !table::has_arrived(session, own) {
            return self;
        }
        let awaited =
            Vec::from_iter(own.iter().copied().filter(|&seat| table::ms_left(session, seat).is_some()));
        let next = awaited.first().copied();
        match (self, next) {
            (Self::Held { seat, .. }, _) if awaited.contains(&seat) => Self::held_by(seat),
            (Self::Held { seat, .. }, None) => Self::held_by(seat),
            (Self::Held { seat, .. }, Some(next)) if table::see_alike(session, seat, next) => {
                Self::held_by(next)
            }
            (Self::Held { seat, waited }, Some(_)) if waited < LAST_LOOK_SECONDS => {
                Self::Held { seat, waited: waited + dt }
            }
            (Self::PassingTo(seat), _) if awaited.contains(&seat) => self,
            _ if own.iter().all(|&seat| table::see_alike(session, first, seat)) => {
                Self::held_by(next.unwrap_or(first))
            }
            (Self::PassingTo(_), None) => self,
            _ => Self::PassingTo(next.unwrap_or(first)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_holds_a_shared_device_until_its_views_have_come_and_can_be_compared() {
        assert_eq!(Holder::Nobody.after(&mut Session::new(""), &[Seat(0), Seat(1)], 1.0), Holder::Nobody);
    }
}
