//! The glyph or icon, the colour and the words of each thing in the dungeon.

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::games::dungeon::{EnemyKind, Gift, ItemKind, View};

use crate::{
    fx::{IconLines, draw_line_icon},
    gfx::{Canvas, Paint, Text, Tint, around, palette},
};

const FROST: Color = Color::from_hex(0x9fdcff);
const BRASS: Color = Color::from_hex(0xe8b86a);

/// Anything that a legend names.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Thing {
    Goal,
    Door,
    Enemy(EnemyKind),
    Item(ItemKind),
    Gift(Gift),
}

#[derive(Clone, Copy)]
enum Sign {
    Glyph(char),
    Icon(IconLines),
}

pub(super) struct Look {
    pub(super) name: &'static str,
    /// What it does, in a few words.
    pub(super) effect: &'static str,
    pub(super) color: Color,
    sign: Sign,
}

#[rustfmt::skip]
const KEY: IconLines = &[&[(-3, 0), (-5, -4), (-9, -3), (-9, 3), (-5, 4), (-3, 0), (9, 0), (9, 4)], &[(5, 0), (5, 4)]];

impl Thing {
    #[rustfmt::skip]
    pub(super) fn look(self) -> Look {
        use Sign::{Glyph, Icon};
        let (name, effect, color, sign) = match self {
            Self::Goal => ("Goal", "Leads to the next floor", palette::GOLD, Glyph('#')),
            Self::Door => ("Door", "Needs a key or a bomb", BRASS, Icon(&[&[(-2, -1), (-4, -4), (0, -8), (4, -4), (2, -1), (4, 7), (-4, 7), (-2, -1)]])),
            Self::Enemy(EnemyKind::Walker) => ("Walker", "Steps at random", palette::ORANGE, Glyph('&')),
            Self::Enemy(EnemyKind::Chaser) => ("Chaser", "Wakes, and follows you", palette::RED, Glyph('Ж')),
            Self::Enemy(EnemyKind::Guard) => ("Guard", "Stays put, and hits hard", Color::from_hex(0xffb3a0), Glyph('Ω')),
            Self::Enemy(EnemyKind::Shooter) => ("Shooter", "Fires every other turn", palette::PINK, Glyph('Ψ')),
            Self::Enemy(_) => ("Splitter", "Slow, and splits when hit", Color::from_hex(0xc98bff), Glyph('§')),
            Self::Item(ItemKind::Health) => ("Health", "Heals by its number", palette::GREEN, Glyph('*')),
            Self::Item(ItemKind::Gold) => ("Gold", "The further, the richer", Color::from_hex(0xffe98a), Glyph('$')),
            Self::Item(ItemKind::Key) => ("Key", "Opens one door", BRASS, Icon(KEY)),
            Self::Item(ItemKind::Bomb) => ("Bomb", "Hits 3 steps round, opens walls at 1", palette::WHITE, Icon(&[
                &[(-1, -3), (-5, -2), (-7, 2), (-5, 7), (-1, 8), (3, 7), (5, 2), (3, -2), (-1, -3)], &[(2, -3), (4, -7), (7, -7)], &[(8, -9), (9, -5)],
            ])),
            Self::Item(ItemKind::Frost) => ("Frost", "Stops foes for 6 turns", FROST, Icon(&[
                &[(0, -9), (0, 9)], &[(-8, -5), (8, 5)], &[(-8, 5), (8, -5)], &[(-3, -8), (0, -5), (3, -8)], &[(-3, 8), (0, 5), (3, 8)],
            ])),
            Self::Item(_) => ("Potion", "Heals 8 when drunk", palette::GREEN, Icon(&[
                &[(-2, -8), (-2, -3), (-7, 5), (-5, 8), (5, 8), (7, 5), (2, -3), (2, -8)], &[(-4, -8), (4, -8)], &[(-5, 3), (5, 3)],
            ])),
            Self::Gift(Gift::Sword) => ("Sword", "Your blows take 1 more", palette::CYAN, Icon(&[
                &[(-3, 1), (5, -8), (8, -8), (8, -5), (-1, 3)], &[(-6, -1), (1, 6)], &[(-3, 3), (-7, 7)],
            ])),
            Self::Gift(Gift::Shield) => ("Shield", "Foes hurt you 1 less", FROST, Icon(&[
                &[(-7, -7), (7, -7), (7, 1), (0, 9), (-7, 1), (-7, -7)], &[(0, -7), (0, 9)], &[(-7, -1), (7, -1)],
            ])),
            Self::Gift(Gift::Heart) => ("Heart", "6 more health, for good", palette::RED, Icon(&[
                &[(0, -3), (-3, -7), (-7, -6), (-8, -1), (0, 8), (8, -1), (7, -6), (3, -7), (0, -3)],
            ])),
            Self::Gift(Gift::Lantern) => ("Lantern", "A third more moves on each floor", palette::ORANGE, Icon(&[
                &[(-5, -3), (5, -3), (4, 8), (-4, 8), (-5, -3), (0, -8), (5, -3)], &[(0, 0), (-1, 4), (1, 4), (0, 0)],
            ])),
            Self::Gift(Gift::Fang) => ("Fang", "Each kill heals 1", palette::PINK, Icon(&[
                &[(-8, -5), (8, -5), (5, 7), (2, -2), (-2, -2), (-5, 7), (-8, -5)],
            ])),
            Self::Gift(Gift::Purse) => ("Purse", "Gold is worth 50% more", palette::GOLD, Icon(&[
                &[(-2, -4), (-7, 3), (-5, 8), (5, 8), (7, 3), (2, -4), (4, -8), (-4, -8), (-2, -4), (2, -4)],
            ])),
            Self::Gift(Gift::Satchel) => ("Satchel", "Frost, a potion, and room for them", palette::VIOLET, Icon(&[
                &[(-8, -3), (8, -3), (8, 7), (-8, 7), (-8, -3), (0, 3), (8, -3)], &[(-4, -3), (-3, -8), (3, -8), (4, -3)],
            ])),
            Self::Gift(Gift::Keys) => ("Keys", "Two, for locked gold", BRASS, Icon(KEY)),
            Self::Gift(_) => ("Feast", "Heals you in full, now", palette::GREEN, Icon(&[
                &[(-8, 0), (8, 0), (4, 7), (-4, 7), (-8, 0)], &[(-3, -3), (-2, -5), (-3, -8)], &[(2, -3), (3, -5), (2, -8)],
            ])),
        };
        Look { name, effect, color, sign }
    }

    /// Draws it in a cell whose side is `size`.
    pub(super) fn draw(self, canvas: &mut Canvas, centre: Vec2, size: f32) {
        let Look { color, sign, .. } = self.look();
        match sign {
            Sign::Glyph(glyph) => draw_glyph(canvas, glyph, centre, size, color),
            Sign::Icon(lines) => draw_line_icon(canvas, lines, centre, size * 0.38, color),
        }
    }

    /// Whether it is a gift that goes on helping after it has been taken.
    pub(super) fn is_lasting(self) -> bool {
        matches!(self, Self::Gift(gift) if !matches!(gift, Gift::Keys | Gift::Feast))
    }

    /// Each kind of thing that is on a floor, once.
    pub(super) fn all_in(view: &View) -> Vec<Self> {
        let mut enemies: Vec<_> = view.enemies.iter().map(|enemy| enemy.kind).collect();
        let mut items: Vec<_> = view.items.iter().map(|item| item.kind).collect();
        enemies.sort_by_key(|&kind| kind as u8);
        items.sort_by_key(|&kind| kind as u8);
        let mut things = vec![Self::Goal];
        things.extend(enemies.into_iter().map(Self::Enemy).chain(items.into_iter().map(Self::Item)));
        things.extend(view.doors.iter().map(|_| Self::Door));
        things.dedup();
        things
    }
}

/// Draws a glowing character in a cell whose side is `size`.
pub(super) fn draw_glyph(canvas: &mut Canvas, glyph: char, centre: Vec2, size: f32, color: Color) {
    canvas.disc(centre, 0.0, Paint::additive(color.faded(0.55), size * 0.7));
    // The font draws `*` small and high, so it is enlarged and lowered.
    let (grown, drop) = if glyph == '*' { (1.15, 0.16) } else { (0.75, 0.0) };
    let style = Text::BODY.sized((size * grown).round().max(1.0)).color(color).centred();
    // A device with no font for a character spells it as a word, which would cover other cells.
    let text = Some(glyph.to_string()).filter(|text| canvas.text_width(text, style) <= size * 1.2 + 2.0);
    canvas.text(
        text.as_deref().unwrap_or("@"),
        around(centre + Vec2::Y * size * drop, size * 3.0, size),
        style,
    );
}
