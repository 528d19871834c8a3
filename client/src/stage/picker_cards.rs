//! Draws a [`Picker`]: three cards for each of this device's seats that has an offer, and news of the others.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::TICKS_PER_SECOND;

use super::{
    picker::{Card, Offer, Picker, copies},
    ships,
};
use crate::{
    fx::ease_out,
    gfx::{Align, Lettering, Paint, Text, Tint, palette},
    input::Device,
    roster::Roster,
    ui::{FocusPriority, GAP, Layout, Ui},
};

const TITLE_HEIGHT: f32 = 22.0;
const TIMER_HEIGHT: f32 = 5.0;
const NOTE_HEIGHT: f32 = 36.0;
const NEWS_HEIGHT: f32 = 20.0;
const TALLEST_ROW: f32 = 156.0;
/// The timer's bar is full when this long is left.
const FULL_TIMER_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// With this long left, a pick still has time to reach the server.
const LAST_CALL_TICKS: u32 = 30;
const PADDING: f32 = 10.0;

/// Draws the picker in the middle of `area`, and passes it any click on a card. `news` is a line for under the
/// cards, or empty.
pub(crate) fn draw<C: Card>(
    ui: &mut Ui,
    roster: &Roster,
    area: Rect,
    picker: &mut Picker<C>,
    ticks_left: u32,
    news: &str,
) {
    let (own, others): (Vec<_>, Vec<_>) = picker.offers.iter().partition(|it| roster.is_own(it.seat));
    let note_height = if own.is_empty() { -GAP } else { NOTE_HEIGHT };
    let news_height = (NEWS_HEIGHT + GAP) * others.len() as f32;
    let fixed = 2.0 * PADDING + TITLE_HEIGHT + TIMER_HEIGHT + note_height + news_height + 2.0 * GAP + 4.0;
    let rows_height = ((TALLEST_ROW + GAP) * own.len() as f32).min(area.h - fixed);
    let panel = area.middle(if own.is_empty() { 320.0 } else { 620.0 }, fixed + rows_height);

    let mark = ui.canvas.mark();
    ui.canvas.panel(panel, 14.0, palette::NIGHT.faded(0.92));
    ui.canvas.border(panel, 14.0, 1.0, palette::EDGE);
    let mut inside = panel.inset(PADDING, PADDING + 2.0);
    let title = if own.is_empty() { C::HEADING.into() } else { format!("Pick {}", C::NOUN) };
    draw_timer(ui, &mut inside, &title, ticks_left);
    let mut click = None;
    if !own.is_empty() {
        let rows = inside.cut_top(rows_height - GAP);
        for (index, offer) in own.iter().enumerate() {
            let mark = ui.canvas.mark();
            let card = draw_offer(ui, roster, rows.cell(1, own.len(), index), offer);
            if offer.is_open() && !picker.is_listening(offer.seat) {
                ui.canvas.fade_since(mark, 0.45);
            }
            click = card.map(|card| (offer.seat, card)).or(click);
        }
        let note = inside.cut_top(NOTE_HEIGHT);
        let [upper, lower] = note.two_lines();
        ui.canvas.text(&how_to_pick(ui, roster), upper, Text::SMALL.color(palette::WHITE).centred());
        let line = if news.is_empty() { "If time runs out, you get the lit one." } else { news };
        ui.canvas.text(line, lower, Text::SMALL.centred());
    }
    for offer in others {
        draw_news(ui, roster, inside.cut_top(NEWS_HEIGHT), offer);
    }
    // Bots pick at once, so the news of others waits, rather than flash by.
    ui.canvas.fade_since(mark, ease_out(picker.age * 5.0 - if own.is_empty() { 2.0 } else { 0.0 }));
    if let Some((seat, card)) = click {
        picker.click(seat, card, &ui.input.pointers);
    }
    if ticks_left <= LAST_CALL_TICKS {
        picker.take_cursors();
    }
}

fn how_to_pick(ui: &Ui, roster: &Roster) -> String {
    let [left, right, _, _, fire, _] = ui.main_bindings(ui.input.device.controller());
    match ui.input.device {
        _ if roster.solo().is_none() => "Left and right choose, and fire picks.".into(),
        Device::Touch => "Tap one. It lasts to the end.".into(),
        Device::Pad(_) => format!("Choose with the stick, and pick with {fire}."),
        Device::Keys | Device::Mouse => format!("Choose with {left} {right}, and pick with {fire}."),
    }
}

/// Cuts the title, the seconds left and a shrinking bar off the top of `rect`.
fn draw_timer(ui: &mut Ui, rect: &mut Rect, title: &str, ticks_left: u32) {
    let seconds = ticks_left.div_ceil(TICKS_PER_SECOND);
    let color = if seconds <= 2 { palette::RED } else { palette::GOLD };
    let (row, style) = (rect.cut_top(TITLE_HEIGHT).inset(4.0, 0.0), Lettering::new(17.0, color).glowing());
    ui.canvas.letter(title, row, Lettering::new(17.0, palette::GOLD).glowing().align(Align::Left));
    ui.canvas.letter(&seconds.to_string(), row, style.align(Align::Right));
    let bar = rect.cut_top(TIMER_HEIGHT).inset(4.0, 0.0);
    let (start, share) = (vec2(bar.x, bar.center().y), ticks_left as f32 / FULL_TIMER_TICKS as f32);
    ui.canvas.line(start, start + Vec2::X * bar.w, 4.0, palette::EDGE.faded(0.6));
    ui.canvas.line(start, start + Vec2::X * bar.w * share.min(1.0), 4.0, Paint::neon(color, 6.0));
}

/// Draws a seat's three cards, and returns the one that was clicked.
fn draw_offer(ui: &mut Ui, roster: &Roster, mut row: Rect, offer: &Offer<impl Card>) -> Option<usize> {
    let color = offer.color;
    let name = roster.name(offer.seat);
    let is_shared = roster.solo().is_none();
    if is_shared {
        let mut label = if ui.is_tall() { row.cut_top(14.0) } else { row.cut_left(row.w * 0.2) };
        ships::ship(&mut ui.canvas, offer.seat, label.cut_left(16.0).center(), Vec2::NEG_Y * 7.5, color);
        ui.name(label, &name, Text::SMALL.color(color));
    }
    let mut click = None;
    for (index, (&choice, card)) in offer.cards.iter().zip(row.columns::<3>()).enumerate() {
        let look = choice.look();
        let whose = if is_shared { format!("{name}: ") } else { String::new() };
        let spoken = format!("{whose}{}: {}", look.name, look.effect);
        let touch = ui.disabled_if(!offer.is_open(), |ui| ui.hotspot(card, &spoken, FocusPriority::None));
        click = touch.clicked.then_some(index).or(click);
        let is_chosen = offer.taken.map_or(index == offer.cursor, |taken| taken == choice);
        let mark = ui.canvas.mark();
        let tint = if touch.highlighted || is_chosen { 0.2 } else { 0.0 };
        ui.canvas.panel(card, 10.0, palette::PANEL.mixed(color, tint));
        if is_chosen {
            ui.canvas.border(card, 10.0, 2.0, Paint::neon(color, 8.0));
        } else {
            ui.canvas.border(card, 10.0, 1.0, palette::EDGE);
        }
        draw_face(ui, card, choice);
        for nth in 0..copies(choice, &offer.earlier) {
            // Each dot is a copy that the seat has already.
            ui.canvas.disc(card.point() + vec2(12.0 + 10.0 * nth as f32, 12.0), 3.5, look.color);
        }
        ui.canvas.fade_since(mark, if offer.is_open() || is_chosen { 1.0 } else { 0.25 });
    }
    click
}

/// Draws a card's icon above its words, or beside them on a low card.
fn draw_face(ui: &mut Ui, card: Rect, choice: impl Card) {
    let (canvas, look) = (&mut ui.canvas, choice.look());
    let mut inside = card.inset(6.0, 4.0);
    let is_low = card.w > 1.7 * card.h;
    let align = if is_low { Align::Left } else { Align::Centre };
    let effect = if card.h < 110.0 { Text::TINY.color(palette::MUTED) } else { Text::SMALL }.align(align);
    let name = if card.h < 110.0 { Text::SMALL } else { Text::BODY }.color(look.color).align(align);
    // Narrow cards all keep room for two lines, so that their icons line up.
    let lines =
        canvas.paragraph_height(look.effect, f32::MAX, effect) * if inside.w < 140.0 { 2.0 } else { 1.0 };
    let icon = if is_low {
        inside.cut_left(inside.h.min(34.0))
    } else {
        Rect { h: inside.h - 22.0 - lines, ..inside }
    };
    choice.draw_icon(canvas, icon.center(), (icon.size().min_element() * 0.46).min(34.0));
    let height = canvas.paragraph_height(look.effect, inside.w, effect);
    let top = if is_low { inside.center().y - (18.0 + height) / 2.0 } else { icon.bottom() };
    canvas.text(look.name, Rect { y: top, h: 18.0, ..inside }, name);
    canvas.paragraph(look.effect, Rect { y: top + 18.0, h: height, ..inside }, effect);
}

/// Says that someone elsewhere is picking, or what they took.
fn draw_news(ui: &mut Ui, roster: &Roster, row: Rect, offer: &Offer<impl Card>) {
    let color = offer.color;
    let (text, style) = (offer.describe(roster), Text::SMALL.color(color.mixed(palette::WHITE, 0.5)));
    let mut row = row.middle(ui.canvas.text_width(&text, style) + 60.0, row.h);
    ships::ship(&mut ui.canvas, offer.seat, row.cut_left(20.0).center(), Vec2::NEG_Y * 8.0, color);
    let icon = row.cut_right(22.0).center();
    ui.canvas.text(&text, row, style);
    offer.taken.into_iter().for_each(|card| card.draw_icon(&mut ui.canvas, icon, 11.0));
}
