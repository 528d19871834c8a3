//! The weapon picker and the shop, which show the same three rows of parts.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::whirligig::{Aim, Item, Move, Projectile, Shell, Tank, UNLIMITED, View, Weapon},
};

use super::{
    art,
    hud::{HURRY_UP_SECONDS, WhirligigLayout},
};
use crate::{
    gfx::{Align, Lettering, Text, Tint, palette},
    roster::Roster,
    ui::{Button, Layout, TARGET, Ui},
    wording::clock,
};

/// One of the three parts that make up a weapon.
#[derive(Clone, Copy, PartialEq)]
enum WeaponPart {
    Projectile(Projectile),
    Shot(u8),
    Shell(Shell),
}

const PART_ROWS: [(&str, &[(WeaponPart, &str)]); 3] = [
    (
        "Blast: its size, and the most damage that it does",
        &[
            (WeaponPart::Projectile(Projectile::Normal), "Normal"),
            (WeaponPart::Projectile(Projectile::Large), "Large"),
            (WeaponPart::Projectile(Projectile::Huge), "Huge"),
            (WeaponPart::Projectile(Projectile::Nova), "Nova"),
        ],
    ),
    (
        "In the air: splits when the fuse has burnt",
        &[
            (WeaponPart::Shot(1), "Single"),
            (WeaponPart::Shot(2), "Two"),
            (WeaponPart::Shot(3), "Three"),
            (WeaponPart::Shot(4), "Four"),
            (WeaponPart::Shot(5), "Five"),
        ],
    ),
    (
        "On the ground: bounces, or leaps up in pieces",
        &[
            (WeaponPart::Shell(Shell::Normal), "Plain"),
            (WeaponPart::Shell(Shell::Bounce), "Bounce"),
            (WeaponPart::Shell(Shell::DoubleBounce), "Bounce 2"),
            (WeaponPart::Shell(Shell::DoubleSplit), "Split 2"),
            (WeaponPart::Shell(Shell::TripleSplit), "Split 3"),
            (WeaponPart::Shell(Shell::Cluster), "Cluster"),
        ],
    ),
];

impl WeaponPart {
    fn fitted_to(self, weapon: Weapon) -> Weapon {
        match self {
            Self::Projectile(projectile) => Weapon { projectile, ..weapon },
            Self::Shot(shot) => Weapon { shot, ..weapon },
            Self::Shell(shell) => Weapon { shell, ..weapon },
        }
    }

    /// The item that this part uses up. A part that is free and unlimited has none.
    fn item(self) -> Option<Item> {
        self.fitted_to(Weapon::default()).items().next()
    }
}

/// Whether a press on a part fits it to the weapon, or buys it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum WeaponMenu {
    #[default]
    Picking,
    Buying,
}

impl WeaponMenu {
    /// Draws the menu, and changes `aim` as the player picks. Returns what they bought, and whether they
    /// closed the menu.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        layout: &WhirligigLayout,
        tank: &Tank,
        aim: &mut Aim,
        view: &View,
    ) -> (Option<Item>, bool) {
        let (rect, mut foot) =
            sheet(ui, layout, if *self == Self::Buying { "Shop" } else { "Weapons" }, view, tank);
        let picked = part_rows(ui, rect, tank, (*self == Self::Picking).then_some(aim.weapon));
        let is_closed =
            ui.button(foot.cut_right(76.0), Button::new("Close").color(palette::GREEN).marked(true));
        if view.is_shop_always_open {
            let (label, other) = match self {
                Self::Picking => ("Buy", Self::Buying),
                Self::Buying => ("Pick", Self::Picking),
            };
            if ui.button(foot.cut_right(64.0), label) {
                *self = other;
            }
        }
        let [shortest, longest] = Aim::FUSES.map(i32::from);
        let fuse = format!("{:.1} s", f32::from(aim.fuse) / 10.0);
        if aim.weapon.shot > 1 {
            aim.fuse = ui
                .stepper_showing(foot, "Fuse", &fuse, aim.fuse.into(), [shortest, 1, longest])
                .map_or(aim.fuse, |fuse| fuse as u8);
        }
        if let Some(choice) = picked.filter(|_| *self == Self::Picking) {
            aim.weapon = choice.fitted_to(aim.weapon);
        }
        (picked.filter(|_| *self == Self::Buying).and_then(WeaponPart::item), is_closed || ui.take_escape())
    }
}

/// Draws the shop between rounds, and returns the player's move.
pub(super) fn shop(
    ui: &mut Ui,
    layout: &WhirligigLayout,
    view: &View,
    seat: Seat,
    roster: &Roster,
) -> Option<Move> {
    let tank = &view.tanks[seat.index()];
    let (rect, mut foot) = sheet(ui, layout, "Shop", view, tank);
    let bought = part_rows(ui, rect, tank, None).and_then(WeaponPart::item);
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

/// Draws the menu's panel and title. Returns the place for the rows of parts, and the place for a row of
/// buttons.
fn sheet(ui: &mut Ui, layout: &WhirligigLayout, title: &str, view: &View, tank: &Tank) -> (Rect, Rect) {
    let card = layout.sheet;
    ui.dim_screen(0.45);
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
    // The menu covers the HUD's clock, so it has one of its own.
    let seconds = view.ticks_left.div_ceil(TICKS_PER_SECOND);
    let color = if seconds <= HURRY_UP_SECONDS { palette::GOLD } else { palette::WHITE };
    ui.canvas.text(&clock(seconds), head.offset(vec2(24.0, 0.0)), Text::BODY.color(color).centred());
    ui.canvas.text(&format!("${}", tank.money), head, Text::BODY.color(palette::GOLD).align(Align::Right));
    (inside, foot)
}

/// Draws the rows of parts, and returns the part that was pressed. With no `chosen` weapon, they are drawn as
/// the shop.
fn part_rows(ui: &mut Ui, rect: Rect, tank: &Tank, chosen: Option<Weapon>) -> Option<WeaponPart> {
    let mut pressed = None;
    for (row, (heading, choices)) in PART_ROWS.into_iter().enumerate() {
        let mut row_rect = rect.cell(1, PART_ROWS.len(), row);
        if row_rect.h >= 84.0 {
            ui.canvas.text(heading, row_rect.cut_top(10.0).inset(4.0, 0.0), Text::SMALL);
        }
        for (column, &(choice, name)) in choices.iter().enumerate() {
            let (place, item) = (row_rect.cell(6, 1, column).inset(-2.0, -1.0), choice.item());
            let is_open = match chosen {
                Some(_) => item.is_none_or(|item| tank.has(item) > 0),
                None => item.is_some_and(|item| tank.can_buy(item).is_ok()),
            };
            let (stock, price) = item.map_or(("∞".into(), "free".into()), |item| match tank.has(item) {
                UNLIMITED => ("∞".into(), "free".into()),
                count => (format!("×{count}"), format!("${}", item.price())),
            });
            // A price matters only where it can be paid.
            let (spoken, price) = match chosen {
                Some(_) => (format!("{name}, {stock}"), String::new()),
                None => (format!("Buy {name}, {stock}, {price}"), price),
            };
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

fn draw_choice(ui: &mut Ui, place: Rect, choice: WeaponPart, [name, stock, price]: [&str; 3]) {
    let mut inside = place.inset(4.0, 4.0);
    let (numbers, label) = (inside.cut_bottom(12.0), inside.cut_top(12.0));
    let color = palette::CYAN.mixed(palette::WHITE, 0.2);
    match choice {
        WeaponPart::Projectile(projectile) => {
            art::projectile_icon(&mut ui.canvas, inside.center(), projectile, color);
            let (damage, style) =
                (projectile.blast().1, Text::TINY.color(palette::ORANGE).align(Align::Right));
            ui.canvas.text(&damage.to_string(), Rect { h: 12.0, ..inside }, style);
        }
        WeaponPart::Shot(count) => art::shot_icon(&mut ui.canvas, inside.center(), count, color),
        WeaponPart::Shell(shell) => art::shell_icon(&mut ui.canvas, inside.center(), shell, color),
    }
    ui.canvas.text(name, label.inset(-3.0, 0.0), Text::TINY.centred());
    ui.canvas.text(
        stock,
        numbers,
        if price.is_empty() { Text::BODY.sized(14.0).centred() } else { Text::TINY },
    );
    ui.canvas.text(price, numbers, Text::TINY.color(palette::GOLD).align(Align::Right));
}
