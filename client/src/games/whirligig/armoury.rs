//! The weapon picker and the shop, which are the same three shelves.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::whirligig::{Aim, Item, Move, Projectile, Shell, Tank, View, Weapon},
};

use super::{art, hud::Plan};
use crate::{
    gfx::{Align, Lettering, Text, Tint, palette},
    roster::Roster,
    ui::{Button, Layout, TARGET, Ui},
    words::clock,
};

/// One of a weapon's three choices.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Projectile(Projectile),
    Shot(u8),
    Shell(Shell),
}

const SHELVES: [(&str, &[(Choice, &str)]); 3] = [
    (
        "Projectile: the size of the blast",
        &[
            (Choice::Projectile(Projectile::Normal), "Normal"),
            (Choice::Projectile(Projectile::Large), "Large"),
            (Choice::Projectile(Projectile::Huge), "Huge"),
            (Choice::Projectile(Projectile::Nova), "Nova"),
        ],
    ),
    (
        "Shot: splits when the fuse has burnt",
        &[
            (Choice::Shot(1), "Single"),
            (Choice::Shot(2), "Two"),
            (Choice::Shot(3), "Three"),
            (Choice::Shot(4), "Four"),
            (Choice::Shot(5), "Five"),
        ],
    ),
    (
        "Shell: what it does on the ground",
        &[
            (Choice::Shell(Shell::Normal), "Plain"),
            (Choice::Shell(Shell::Bounce), "Bounce"),
            (Choice::Shell(Shell::DoubleBounce), "Bounce 2"),
            (Choice::Shell(Shell::DoubleSplit), "Split 2"),
            (Choice::Shell(Shell::TripleSplit), "Split 3"),
            (Choice::Shell(Shell::Cluster), "Cluster"),
        ],
    ),
];

impl Choice {
    fn fitted_to(self, weapon: Weapon) -> Weapon {
        match self {
            Self::Projectile(projectile) => Weapon { projectile, ..weapon },
            Self::Shot(shot) => Weapon { shot, ..weapon },
            Self::Shell(shell) => Weapon { shell, ..weapon },
        }
    }

    /// None for what is free and unlimited.
    fn item(self) -> Option<Item> {
        self.fitted_to(Weapon::default()).items().next()
    }
}

#[derive(Default)]
pub(super) struct Armoury {
    is_buying: bool,
}

impl Armoury {
    /// Changes `aim` as the player picks. Gives what they bought, and whether they closed it.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        plan: &Plan,
        tank: &Tank,
        aim: &mut Aim,
        may_buy: bool,
    ) -> (Option<Item>, bool) {
        let (rect, mut foot) = sheet(ui, plan, if self.is_buying { "Shop" } else { "Weapons" }, "", tank);
        let picked = shelves(ui, rect, tank, (!self.is_buying).then_some(aim.weapon));
        let is_closed =
            ui.button(foot.cut_right(76.0), Button::new("Close").color(palette::GREEN).marked(true));
        if may_buy {
            self.is_buying ^= ui.button(foot.cut_right(64.0), if self.is_buying { "Pick" } else { "Buy" });
        }
        let [shortest, longest] = Aim::FUSES.map(i32::from);
        let fuse = format!("{:.1} s", f32::from(aim.fuse) / 10.0);
        if aim.weapon.shot > 1 {
            aim.fuse = ui
                .stepper_showing(foot, "Fuse", &fuse, aim.fuse.into(), [shortest, 1, longest])
                .map_or(aim.fuse, |fuse| fuse as u8);
        }
        if let Some(choice) = picked.filter(|_| !self.is_buying) {
            aim.weapon = choice.fitted_to(aim.weapon);
        }
        (picked.filter(|_| self.is_buying).and_then(Choice::item), is_closed || ui.take_escape())
    }
}

/// The shop between rounds.
pub(super) fn shop(ui: &mut Ui, plan: &Plan, view: &View, seat: Seat, roster: &Roster) -> Option<Move> {
    let tank = &view.tanks[seat.index()];
    let (rect, mut foot) = sheet(ui, plan, "Shop", &clock(view.ticks_left.div_ceil(TICKS_PER_SECOND)), tank);
    let bought = shelves(ui, rect, tank, None).and_then(Choice::item);
    let is_done = ui.button(foot.cut_right(130.0), Button::new("Done").color(palette::GREEN).marked(true));
    art::tank(
        &mut ui.canvas,
        seat,
        foot.cut_left(32.0).center() + vec2(4.0, 3.0),
        vec2(0.0, -12.0),
        vec2(0.8, -0.6),
    );
    ui.name(foot, &roster.name(seat), Text::BODY.color(palette::seat(seat)));
    bought.map(Move::Buy).or(is_done.then_some(Move::Done))
}

/// Gives the place of the shelves, and of a row under them.
fn sheet(ui: &mut Ui, plan: &Plan, title: &str, note: &str, tank: &Tank) -> (Rect, Rect) {
    let card = plan.sheet;
    ui.veil(0.45);
    ui.marked_card(card, palette::VIOLET);
    let mut inside = card.inset(8.0, 8.0);
    // On a low screen the title shares the last row.
    let (head, foot) = if card.h < 330.0 {
        let mut foot = inside.cut_bottom(TARGET);
        (foot.cut_left(210.0).inset(6.0, 0.0), foot)
    } else {
        (inside.cut_top(24.0).inset(6.0, 0.0), inside.cut_bottom(TARGET))
    };
    ui.canvas.letter(title, head, Lettering::new(14.0, palette::WHITE).align(Align::Left));
    ui.canvas.text(note, head, Text::SMALL.centred());
    ui.canvas.text(&format!("${}", tank.money), head, Text::BODY.color(palette::GOLD).align(Align::Right));
    (inside, foot)
}

/// Gives the choice that was pressed. With no `chosen` weapon, the shelves are the shop's.
fn shelves(ui: &mut Ui, rect: Rect, tank: &Tank, chosen: Option<Weapon>) -> Option<Choice> {
    let mut pressed = None;
    for (row, (heading, choices)) in SHELVES.into_iter().enumerate() {
        let mut shelf = rect.cell(1, SHELVES.len(), row);
        if shelf.h >= 84.0 {
            ui.canvas.text(heading, shelf.cut_top(10.0).inset(4.0, 0.0), Text::SMALL);
        }
        for (column, &(choice, name)) in choices.iter().enumerate() {
            let (place, item) = (shelf.cell(6, 1, column).inset(-2.0, -1.0), choice.item());
            let is_open = match chosen {
                Some(_) => item.is_none_or(|item| tank.has(item) > 0),
                None => item.is_some_and(|item| tank.can_buy(item).is_ok()),
            };
            let (stock, price) = item.map_or(("∞".into(), "free".into()), |item| {
                (format!("×{}", tank.has(item)), format!("${}", item.price()))
            });
            let spoken = format!("{}{name}, {stock}, {price}", if chosen.is_none() { "Buy " } else { "" });
            let is_chosen = chosen.is_some_and(|weapon| choice.fitted_to(weapon) == weapon);
            let button = Button::card(&spoken).marked(is_chosen).enabled(is_open);
            pressed = pressed.or(ui
                .button(place, if row == 0 && column == 1 { button.fallback() } else { button })
                .then_some(choice));
            let mark = ui.canvas.mark();
            draw_choice(ui, place, choice, [name, &stock, &price]);
            ui.canvas.fade_since(mark, if is_open { 1.0 } else { 0.4 });
        }
    }
    pressed
}

fn draw_choice(ui: &mut Ui, place: Rect, choice: Choice, [name, stock, price]: [&str; 3]) {
    let mut inside = place.inset(4.0, 4.0);
    let (numbers, label) = (inside.cut_bottom(12.0), inside.cut_top(12.0));
    let color = palette::CYAN.mixed(palette::WHITE, 0.2);
    match choice {
        Choice::Projectile(projectile) => {
            art::projectile_icon(&mut ui.canvas, inside.center(), projectile, color);
        }
        Choice::Shot(count) => art::shot_icon(&mut ui.canvas, inside.center(), count, color),
        Choice::Shell(shell) => art::shell_icon(&mut ui.canvas, inside.center(), shell, color),
    }
    ui.canvas.text(name, label.inset(-3.0, 0.0), Text::TINY.centred());
    ui.canvas.text(stock, numbers, Text::TINY);
    ui.canvas.text(price, numbers, Text::TINY.color(palette::GOLD).align(Align::Right));
}
