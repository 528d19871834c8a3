//! Aiming a shot: roughly by dragging, and finely by keys, a gamepad or buttons.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    Millis, Seat, TICKS_PER_SECOND,
    games::whirligig::{Aim, Move, Phase, Tank, View},
};

use super::{
    art,
    hud::{HURRY_UP_SECONDS, WhirligigLayout},
    scene::{WhirligigScene, shown_angle},
    weapon_menu::WeaponMenu,
};
use crate::{
    gfx::{Align, Lettering, Text, Viewport, palette},
    input::Action,
    stage::{direction, px},
    ui::{Button, DOUBLE_TAP, Icon, Layout, TARGET, Ui},
};

/// The length of the aiming arrow with no power.
pub(super) const SHORTEST: f32 = 26.0;
/// The length that full power adds to the arrow.
pub(super) const FULL_PULL: f32 = 130.0;
/// A drag that starts this near the tank puts the arrow's tip under the pointer. Any other drag moves the tip
/// by the distance dragged.
const GRIP: f32 = 44.0;
/// The change from one press of a button, in tenths of a degree or thousandths of full power.
const NUDGE: f32 = 5.0;
/// The change in a second from a held key, in the units of `NUDGE`: at first, and after it has been held for
/// a while.
const SWING: [f32; 2] = [40.0, 750.0];
const SECONDS_BETWEEN_REPORTS: f32 = 0.2;

#[derive(Default)]
pub(super) struct Aiming {
    /// The seat, round, turn and phase that the other fields belong to. They are reset when this changes,
    /// which a purchase does not cause.
    turn: Option<(Seat, u8, u8, Phase)>,
    began_at: Millis,
    aim: Option<Aim>,
    /// The angle and the power, before they are rounded to whole numbers.
    exact_aim: Vec2,
    /// Where the arrow's tip was when the drag began.
    grabbed: Vec2,
    held_for: f32,
    /// Fire counts only after it has been seen released, so that one press cannot fire for two players who
    /// share a device.
    was_fire_released: bool,
    reported_at: f32,
    weapon_menu: Option<WeaponMenu>,
}

pub(super) fn arrow_length(aim: Aim) -> f32 {
    SHORTEST + FULL_PULL * f32::from(aim.power) / f32::from(Aim::FULL_POWER)
}

/// Converts an arrow on the screen to an angle and a power.
fn aim_of_arrow(arrow: Vec2, viewport: Viewport) -> Vec2 {
    let way = viewport.direction_to_world(arrow);
    vec2(
        way.y.atan2(way.x).to_degrees() * 10.0,
        (arrow.length() - SHORTEST) / FULL_PULL * f32::from(Aim::FULL_POWER),
    )
}

impl Aiming {
    /// Returns the aim of the seat that is to move. A new turn starts from that seat's previous aim.
    pub(super) fn follow(&mut self, seat: Option<Seat>, view: &View, now: Millis) -> Option<Aim> {
        // In sudden death no count tells one turn from the next, so only the wait between them does.
        self.turn.take_if(|_| seat.is_none());
        let seat = seat?;
        let (turn, last) =
            (Some((seat, view.round, view.turns_left, view.phase)), view.tanks[seat.index()].aim);
        if self.turn != turn {
            let exact_aim = vec2(last.angle.into(), last.power.into());
            *self = Self { turn, began_at: now, exact_aim, ..Self::default() };
        }
        Some(*self.aim.get_or_insert(last))
    }

    /// Whether a move is the second half of a double click. Done and Fire are in the same place, so that
    /// click would end the next turn too.
    pub(super) fn is_double_click(&self, play: &Move, now: Millis) -> bool {
        matches!(play, Move::Fire(_) | Move::Done) && now < self.began_at + DOUBLE_TAP
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        layout: &WhirligigLayout,
        scene: &WhirligigScene,
        tank: &Tank,
    ) -> Option<Move> {
        let mut aim = self.aim?;
        let is_choosing = self.weapon_menu.is_some();
        let fires = ui.disabled_if(is_choosing, |ui| {
            let is_pressed = self.bar(ui, layout, scene, aim);
            self.drag(ui, layout.field, scene, tank, aim);
            self.swing(ui) || is_pressed
        });
        self.exact_aim = vec2(
            self.exact_aim.x.rem_euclid(Aim::FULL_TURN.into()),
            self.exact_aim.y.clamp(0.0, Aim::FULL_POWER.into()),
        );
        (aim.angle, aim.power) =
            (self.exact_aim.x.round() as u16 % Aim::FULL_TURN, self.exact_aim.y.round() as u16);

        let mut bought = None;
        if let Some(weapon_menu) = self.weapon_menu.as_mut().filter(|_| is_choosing) {
            let is_closed;
            (bought, is_closed) = weapon_menu.frame(ui, layout, tank, &mut aim, scene.view);
            self.weapon_menu.take_if(|_| is_closed);
            self.was_fire_released = false;
        }
        self.aim = Some(aim);
        // The aim is not reported in a turn's last second, because it might arrive too late and be refused.
        let should_report = aim != tank.aim
            && scene.time >= self.reported_at + SECONDS_BETWEEN_REPORTS
            && scene.view.ticks_left > TICKS_PER_SECOND;
        if should_report {
            self.reported_at = scene.time;
        }
        fires.then_some(Move::Fire(aim)).or(bought.map(Move::Buy)).or(should_report.then_some(Move::Aim(aim)))
    }

    fn drag(&mut self, ui: &Ui, field: Rect, scene: &WhirligigScene, tank: &Tank, aim: Aim) {
        let Some(pointer) = ui.drag(field) else { return };
        let from = scene.viewport.to_screen(px(tank.pos));
        if pointer.pressed {
            let tip = scene.viewport.direction_to_screen(direction(aim.direction())) * arrow_length(aim);
            self.grabbed = if pointer.start.distance(from) < GRIP { pointer.start - from } else { tip };
        }
        if pointer.at != pointer.start {
            self.exact_aim = aim_of_arrow(self.grabbed + pointer.at - pointer.start, scene.viewport);
        }
    }

    /// Adjusts the aim by keys and sticks, and returns whether the player fired.
    fn swing(&mut self, ui: &Ui) -> bool {
        let intent = ui.intent();
        let push = (intent.arrows() + intent.stick * intent.stick.abs()) * vec2(1.0, -1.0);
        let speed = SWING[0] + (SWING[1] - SWING[0]) * (self.held_for / 0.9).min(1.0).powi(2);
        self.exact_aim += push * if self.held_for == 0.0 { 1.0 } else { speed * ui.dt };
        self.held_for = if push == Vec2::ZERO { 0.0 } else { self.held_for + ui.dt };
        let is_down = intent.holds(Action::Fire);
        std::mem::replace(&mut self.was_fire_released, !is_down) && is_down
    }

    /// Draws the row of controls, and returns whether Fire was pressed.
    fn bar(&mut self, ui: &mut Ui, layout: &WhirligigLayout, scene: &WhirligigScene, aim: Aim) -> bool {
        let [weapon, angle, power, fire] = layout.controls;
        let color = palette::seat(scene.view.mover);
        if self.weapon_menu.is_none() {
            ui.take_arrows();
        }
        if ui.button(weapon, Button::card("Weapons")) || ui.wants_menu() {
            self.weapon_menu = Some(WeaponMenu::default());
        }
        let mut face = weapon.inset(8.0, 0.0);
        ui.canvas.text("Weapon", face.cut_left(44.0).inset(-3.0, 0.0), Text::TINY);
        let [size, shot, shell] = face.columns().map(|cell| cell.center());
        art::projectile_icon(&mut ui.canvas, size, aim.weapon.projectile, color);
        art::shot_icon(&mut ui.canvas, shot, aim.weapon.shot, color);
        art::shell_icon(&mut ui.canvas, shell, aim.weapon.shell, color);
        self.exact_aim.x += stepper(ui, angle, "Angle", format!("{:.1}°", shown_angle(aim, scene.viewport)));
        self.exact_aim.y += stepper(ui, power, "Power", format!("{:.1}%", f32::from(aim.power) / 10.0));
        let fires = ui.button(fire, Button::new("Fire").color(color).marked(true));
        let seconds = scene.view.ticks_left.div_ceil(TICKS_PER_SECOND);
        if seconds <= HURRY_UP_SECONDS {
            let style = Lettering::new(18.0, palette::GOLD).align(Align::Right).glowing();
            ui.canvas.letter(&seconds.to_string(), fire.inset(14.0, 0.0), style);
        }
        fires
    }
}

/// Draws a value between two buttons, and returns the change that the player asked for.
fn stepper(ui: &mut Ui, mut rect: Rect, label: &str, value: String) -> f32 {
    ui.card(rect);
    let is_less = ui.button(rect.cut_left(TARGET), Button::icon(Icon::Minus, &format!("{label}: less")));
    let is_more = ui.button(rect.cut_right(TARGET), Button::icon(Icon::Plus, &format!("{label}: more")));
    let [upper, lower] = rect.inset(-6.0, 0.0).two_lines();
    ui.canvas.text(label, upper, Text::TINY.color(palette::MUTED).centred());
    ui.canvas.text(&value, lower.offset(vec2(0.0, -3.0)), Text::BODY.centred());
    NUDGE * f32::from(i8::from(is_more) - i8::from(is_less))
}

#[cfg(test)]
mod tests {
    use seedcade_shared::{game::BotLevel, games::whirligig::ID, room::RoomConfig};

    use super::*;
    use crate::local_room::LocalRoom;

    fn first_view() -> View {
        let (mut local, mut session) = LocalRoom::open(&RoomConfig::new(ID), "Ada", 0).unwrap();
        local.exchange(&mut session);
        session.add_bot(BotLevel::Easy);
        session.set_ready(true);
        (0..10).for_each(|frame| local.update(&mut session, &[], frame * 16));
        session.mirror().unwrap().predicted().unwrap()
    }

    #[test]
    fn each_turn_starts_from_the_aim_that_the_rules_kept_even_if_no_count_has_changed() {
        let (mut view, mut aiming) = (first_view(), Aiming::default());
        aiming.follow(Some(Seat(0)), &view, 0);
        view.tanks[0].aim.power = 7;
        let powers =
            [Some(Seat(0)), None, Some(Seat(0))].map(|seat| Some(aiming.follow(seat, &view, 0)?.power));
        assert_eq!(powers, [Some(500), None, Some(7)]);
    }

    #[test]
    fn a_double_click_does_not_end_the_next_sharers_turn() {
        let (view, mut aiming) = (first_view(), Aiming::default());
        let mut slips = |seat, now| {
            let aim = aiming.follow(Some(Seat(seat)), &view, now).unwrap();
            [Move::Done, Move::Fire(aim), Move::Aim(aim)].map(|play| aiming.is_double_click(&play, now))
        };
        assert_eq!([slips(0, 1000), slips(0, 9000)], [[true, true, false], [false; 3]]);
        assert_eq!(
            [slips(1, 9100), slips(1, 9500), slips(1, 9600)].map(|[done, ..]| done),
            [true, true, false]
        );
    }

    #[test]
    fn a_dragged_arrow_aims_the_same_way_in_the_world_on_a_wide_screen_and_a_turned_one() {
        for axis in [Vec2::X, Vec2::Y] {
            let viewport = Viewport::camera(Rect::new(0.0, 0.0, 400.0, 400.0), Vec2::ZERO, 0.3, axis);
            let arrow = viewport.direction_to_screen(Vec2::from_angle(0.5)) * (SHORTEST + FULL_PULL / 4.0);
            assert!(aim_of_arrow(arrow, viewport).abs_diff_eq(vec2(286.48, 250.0), 0.01));
            let angle = aim_of_arrow(Vec2::NEG_Y * SHORTEST, viewport).x.rem_euclid(3600.0).round();
            let straight_up: Aim =
                serde_json::from_value(serde_json::json!({ "angle": angle as u16, "power": 0 })).unwrap();
            assert!((shown_angle(straight_up, viewport) - 270.0).abs() < 0.01);
        }
    }
}
