//! Where each part of the lobby goes.

use macroquad::prelude::Rect;

use crate::ui::{Layout, TARGET};

pub(super) struct LobbyLayout {
    pub(super) leave: Rect,
    pub(super) heading: Rect,
    pub(super) settings: Rect,
    pub(super) help: Rect,
    /// The place of the invitation. Offline, the best scores go there.
    pub(super) card: Rect,
    pub(super) seats: Rect,
    pub(super) tools: Rect,
    pub(super) ready: Rect,
    /// The place of a few small lines of text. A very low page has none.
    pub(super) hint: Rect,
}

impl LobbyLayout {
    /// The invitation takes at most `card_height`.
    pub(super) fn tall(mut page: Rect, card_height: f32, hint_height: f32) -> Self {
        let mut heading = page.cut_top(TARGET);
        let (leave, settings, help) =
            (heading.cut_left(68.0), heading.cut_right(TARGET), heading.cut_right(TARGET));
        let card = page.cut_top((page.h - 410.0).clamp(142.0, card_height));
        let ready = page.cut_bottom(if page.h > 450.0 { 60.0 } else { TARGET });
        let hint = page.cut_bottom(hint_height);
        let tools = page.cut_bottom(TARGET);
        Self { leave, heading, settings, help, card, seats: page, tools, ready, hint }
    }

    /// Two buttons for getting ready get a row of their own, if the page is high enough.
    pub(super) fn wide(mut page: Rect, ready_buttons: usize, hint_height: f32) -> Self {
        let mut card = page.cut_left((page.w * 0.33).max(216.0));
        let mut heading = card.cut_top(TARGET);
        let (leave, settings) = (heading.cut_left(76.0), heading.cut_right(TARGET));
        let help = card.cut_bottom(TARGET);
        let is_high = page.h > 400.0;
        let mut tools = page.cut_bottom(if is_high { 54.0 } else { TARGET });
        let hint = if page.h >= 260.0 + hint_height { page.cut_bottom(hint_height) } else { Rect::default() };
        let ready = match ready_buttons {
            2 if is_high => std::mem::replace(&mut tools, page.cut_bottom(TARGET)),
            2 => tools.cut_right(tools.w * 0.42),
            _ => tools.cut_right(tools.w * 0.26),
        };
        Self { leave, heading, settings, help, card, seats: page, tools, ready, hint }
    }
}
