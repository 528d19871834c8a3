//! Turns keys, sticks, touches and the mouse into a ship's controls.

use std::{f32::consts::TAU, ops::Range};

use macroquad::prelude::Vec2;
use seedcade_shared::{
    Seat,
    game::Controls,
    games::flight::{FIRE, GENTLY, LEFT, Power, RIGHT, THRUST, TURN, View, aimed},
};

use super::FlightVariant;
use crate::{
    input::{Action, AimInput, Intent},
    stage::{ShipButtons, Steering, direction},
};

const BUTTONS: ShipButtons = ShipButtons { left: LEFT, right: RIGHT, thrust: THRUST, fire: FIRE };
/// The share of a full push at which a stick acts as an arrow key.
const LEAN: f32 = 0.35;
/// The sideways leans that turn a ship gently, in a revision that can.
const GENTLE_LEAN: Range<f32> = 0.25..0.72;
const AIM_STEPS: f32 = 128.0;

#[derive(Default)]
pub(super) struct FlightControls {
    steering: Steering,
    /// Where each of the device's ships is on the screen.
    centres: Vec<(Seat, Vec2)>,
    /// Each seat's power switch, in a revision that has one.
    switches: Vec<PowerSwitch>,
}

/// Turns each press of one button into a shift to the next system.
#[derive(Clone, Copy)]
struct PowerSwitch {
    /// Where the ship's power is.
    power: Power,
    /// Where it has been sent, until the ship shows it there.
    wanted: Option<Power>,
    was_held: bool,
}

impl PowerSwitch {
    fn button(&mut self, is_held: bool) -> Controls {
        self.wanted.take_if(|wanted| *wanted == self.power);
        if !std::mem::replace(&mut self.was_held, is_held) && is_held {
            let now = self.wanted.unwrap_or(self.power);
            self.wanted = Power::ALL.into_iter().cycle().skip_while(|&power| power != now).nth(1);
        }
        self.wanted.map_or(Controls::NONE, Power::button)
    }
}

impl FlightControls {
    pub(super) fn observe(&mut self, view: &View, centres: impl Iterator<Item = (Seat, Vec2)>) {
        let turn_rate = view.ships.first().map_or(TURN, |ship| ship.turn_rate);
        self.steering.observe(view.ships.iter().map(|ship| direction(ship.heading)), turn_rate);
        self.centres = centres.collect();
        for (index, power) in view.ships.iter().filter_map(|ship| ship.power).enumerate() {
            match self.switches.get_mut(index) {
                Some(switch) => switch.power = power,
                None => self.switches.push(PowerSwitch { power, wanted: None, was_held: false }),
            }
        }
    }

    pub(super) fn can_shift_power(&self, seat: Seat) -> bool {
        seat.index() < self.switches.len()
    }

    pub(super) fn controls(
        &mut self,
        variant: FlightVariant,
        seat: Seat,
        mut intent: Intent,
        dt: f32,
    ) -> Controls {
        // In Sector 7G the nose always points up the screen, so a stick cannot point it anywhere. There the
        // stick acts as arrow keys.
        let lean = variant.pick(intent.stick, Vec2::ZERO);
        intent.stick -= lean;
        let can_turn_gently = self.can_shift_power(seat);
        let least = if can_turn_gently { GENTLE_LEAN.start } else { LEAN };
        let leaning = (Controls::NONE.with(LEFT, lean.x < -least).with(RIGHT, lean.x > least))
            .with(GENTLY, can_turn_gently && GENTLE_LEAN.contains(&lean.x.abs()))
            .with(THRUST, lean.y < -LEAN);
        let centre =
            self.centres.iter().find(|(own, _)| *own == seat).map_or(Vec2::ZERO, |&(_, centre)| centre);
        let gun = intent.aim.map(|aim| match aim {
            AimInput::At(point) => point - centre,
            AimInput::Along(way) => way,
        });
        // The aim is measured from the top of the picture, so it stays true even if the ship turns before it
        // fires.
        let steps =
            gun.and_then(Vec2::try_normalize).map(|gun| Vec2::NEG_Y.angle_between(gun) / TAU * AIM_STEPS);
        let firing = steps.map_or(Controls::NONE, |steps| {
            aimed(steps.round().rem_euclid(AIM_STEPS) as u8).with(FIRE, true)
        });
        let shifting =
            self.switches.get_mut(seat.index()).map(|switch| switch.button(intent.holds(Action::Dash)));
        let steering = self.steering.controls(BUTTONS, seat, intent, dt);
        [leaning, firing].into_iter().chain(shifting).fold(steering, |all, more| all.with(more, true))
    }
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::{Rect, vec2};
    use seedcade_shared::{games::flight::Event, room::RoomConfig};

    use super::*;
    use crate::{
        local_room::LocalRoom,
        stage::{ClientGame, px},
    };

    const SCREEN: Rect = Rect { x: 10.0, y: 40.0, w: 390.0, h: 700.0 };

    /// Turns a full circle in a real room while firing, and returns the direction of each shot on the screen.
    fn shots_while_turning(variant: FlightVariant, aim: AimInput) -> Vec<Vec2> {
        // Revision 1 has one barrel and corrects no aim, so its shots show exactly what it was sent.
        let mut config = RoomConfig::new(variant.id());
        config.revision = Some(1);
        let (mut local, mut session) = LocalRoom::open(&config, "Ada", 0).unwrap();
        local.exchange(&mut session);
        session.set_ready(true);
        let (mut ship_controls, mut intent, mut shots) =
            (FlightControls::default(), Intent::default(), Vec::new());
        ship_controls.centres = vec![(Seat(0), SCREEN.center())];
        intent.aim = Some(aim);
        for frame in 0..600 {
            let controls = ship_controls.controls(variant, Seat(0), intent, 0.004).with(RIGHT, true);
            local.update(&mut session, &[controls], frame * 4);
            if session.take_events().contains(&Event::Fired { seat: Seat(0) }) {
                let view: View = session.mirror().unwrap().predicted().unwrap();
                let ship = view.ships[0];
                let shot = view.bullets.iter().rfind(|shot| shot.seat.is_some()).unwrap();
                let viewport = variant.viewport(&view, SCREEN, px(ship.pos), direction(ship.heading));
                let nose = viewport.direction_to_screen(direction(ship.heading));
                assert!(variant == FlightVariant::Hoshi || nose.abs_diff_eq(Vec2::NEG_Y, 1e-4));
                shots.push(viewport.to_screen(px(shot.pos)) - viewport.to_screen(px(ship.pos)));
            }
        }
        shots
    }

    #[test]
    fn the_pointer_and_a_thumb_aim_true_while_the_view_turns() {
        for way in [vec2(100.0, 0.0), vec2(-30.0, 200.0), vec2(-150.0, -90.0)] {
            for aim in [AimInput::At(SCREEN.center() + way), AimInput::Along(way)] {
                for variant in [FlightVariant::Sector7G, FlightVariant::Hoshi] {
                    let errors: Vec<_> = shots_while_turning(variant, aim)
                        .iter()
                        .map(|shot| shot.angle_between(way).to_degrees())
                        .collect();
                    // The first shot may be seen a few ticks late, as the client's clock settles.
                    assert!(
                        errors.len() > 13 && errors[1..].iter().all(|error| error.abs() < 2.0),
                        "{variant:?}: {errors:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn in_the_raid_a_stick_that_leans_a_little_turns_gently() {
        let switches = vec![PowerSwitch { power: Power::Guns, wanted: None, was_held: false }];
        let mut ship_controls = FlightControls { switches, ..FlightControls::default() };
        let turns = [0.2, 0.5, -0.9].map(|x| {
            let mut intent = Intent::default();
            intent.stick = vec2(x, 0.0);
            ship_controls.controls(FlightVariant::Sector7G, Seat(0), intent, 0.016)
        });
        assert_eq!(turns, [Controls::NONE, RIGHT.with(GENTLY, true), LEFT]);
    }

    #[test]
    fn in_sector_7g_a_stick_turns_only_while_it_leans_sideways() {
        let controls = |x, y| {
            let mut intent = Intent::default();
            intent.stick = vec2(x, y);
            FlightControls::default().controls(FlightVariant::Sector7G, Seat(0), intent, 0.016)
        };
        assert_eq!(
            [controls(0.2, -0.9), controls(-0.9, 0.0), controls(0.7, -0.7)],
            [THRUST, LEFT, RIGHT.with(THRUST, true)]
        );
    }
}
