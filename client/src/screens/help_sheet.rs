//! Lays out the help of a game that has lessons and legends.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::Seat;

use crate::{
    gfx::{Align, Canvas, Lettering, Text, palette},
    stage::{Legend, Lesson},
    ui::{GAP, Layout, Ui},
};

const HEADING: f32 = 9.0;
const NAMES_MARGIN: f32 = 4.0;
const LEAST_PICTURE: f32 = 26.0;
/// The height of a legend's heading, with the space round it.
const LEGEND_TOP: f32 = 21.0;

pub(super) fn draw(ui: &mut Ui, page: Rect, lessons: &[Lesson; 4], legends: &[Legend; 4]) {
    let (lesson_cards, legend_cards) = cards(ui, page, legends);
    let style = lesson_style(&ui.canvas, lesson_cards[0], lessons).unwrap_or(Text::TINY);
    let words = words_height(&ui.canvas, lesson_cards[0], lessons, style);
    for (nth, ((title, text, illustrate), card)) in (0..).zip(lessons.iter().zip(lesson_cards)) {
        ui.card(card);
        let mut inside = inside_lesson(card);
        let heading = Lettering::new(HEADING, palette::seat(Seat(nth)));
        ui.canvas.letter(title, inside.cut_top(HEADING), heading);
        let (height, top) =
            (ui.canvas.paragraph_height(text, inside.w, style), inside.bottom() - words + 3.0);
        ui.canvas.paragraph(text, Rect { y: top, h: height, ..inside }, style.centred());
        let picture = Rect { y: inside.y - 4.0, h: top - inside.y + 3.0, ..inside };
        illustrate(&mut ui.canvas, picture.inset(4.0, 0.0).middle(f32::MAX, 72.0), ui.time);
    }
    for (legend, card) in legends.iter().zip(legend_cards) {
        draw_legend(ui, card, legend);
    }
}

/// Divides the page into the lessons' cards and the legends'.
fn cards(ui: &Ui, mut page: Rect, legends: &[Legend; 4]) -> ([Rect; 4], [Rect; 4]) {
    let lessons = page.cut_top(page.h * 0.41);
    let grid = |rect: Rect, columns| std::array::from_fn(|index| rect.cell(columns, 4 / columns, index));
    if !ui.is_tall() {
        return (grid(lessons, 4), grid(page, 2));
    }
    // A legend whose names take two lines gets the room for them, so that all the pictures are one size.
    let names = legends.each_ref().map(|legend| NameRow::fit(&ui.canvas, &legend.names, page.w).height);
    let rest = (page.h - 3.0 * GAP - names.iter().sum::<f32>()) / 4.0;
    (grid(lessons, 2), names.map(|height| page.cut_top(rest + height)))
}

/// The layout of a legend's names. Each is as wide as it needs to be, and they share the rest evenly.
struct NameRow {
    style: Text,
    widths: Vec<f32>,
    spare: f32,
    height: f32,
}

impl NameRow {
    /// Uses larger text if there is plenty of room, and puts each word on a line of its own if there is too little.
    fn fit(canvas: &Canvas, names: &[&str], card_width: f32) -> Self {
        let with = |style: Text, separator: char| {
            let width = |name: &&str| {
                name.split(separator).map(|line| canvas.text_width(line, style)).fold(0.0, f32::max)
            };
            let widths: Vec<_> = names.iter().map(width).collect();
            let spare = (card_width - 2.0 * NAMES_MARGIN - widths.iter().sum::<f32>()) / names.len() as f32;
            let heights = names
                .iter()
                .zip(&widths)
                .map(|(name, width)| canvas.paragraph_height(name, width + 1.0, style));
            Self { style: style.centred(), spare, height: heights.fold(0.0, f32::max), widths }
        };
        let one_line = [(Text::TINY.sized(12.0), 24.0), (Text::TINY, 4.0)].into_iter();
        let mut fitting =
            one_line.filter_map(|(style, spare)| Some(with(style, '\n')).filter(|it| it.spare >= spare));
        fitting.next().unwrap_or_else(|| with(Text::TINY, ' '))
    }
}

fn inside_lesson(card: Rect) -> Rect {
    card.inset(6.0, 8.0)
}

fn words_height(canvas: &Canvas, card: Rect, lessons: &[Lesson], style: Text) -> f32 {
    let heights =
        lessons.iter().map(|(_, text, _)| canvas.paragraph_height(text, inside_lesson(card).w, style));
    heights.fold(0.0, f32::max)
}

/// The largest text that leaves every lesson room for its picture, if any does.
fn lesson_style(canvas: &Canvas, card: Rect, lessons: &[Lesson]) -> Option<Text> {
    let room = inside_lesson(card).h - HEADING - LEAST_PICTURE;
    let fits = |&(style, spare): &(Text, f32)| words_height(canvas, card, lessons, style) + spare <= room;
    [(Text::SMALL.color(palette::WHITE), 2.0 * GAP), (Text::TINY, 0.0)]
        .into_iter()
        .find(fits)
        .map(|(style, _)| style)
}

fn draw_legend(ui: &mut Ui, card: Rect, Legend { heading, note, names, draw }: &Legend) {
    ui.card(card);
    let (canvas, lettering) = (&mut ui.canvas, Lettering::new(HEADING, palette::WHITE).align(Align::Left));
    let mut top = Rect { y: card.y + 2.0, h: LEGEND_TOP - 2.0, ..card.inset(10.0, 0.0) };
    canvas.letter(heading, top.cut_left(lettering.width(heading) + 1.0), lettering);
    canvas.text(note, top, canvas.fitted(note, top.w, Text::SMALL, 11.0).align(Align::Right));

    let row = Rect { y: card.y + LEGEND_TOP, h: card.h - LEGEND_TOP - 2.0, ..card.inset(NAMES_MARGIN, 0.0) };
    let NameRow { style, widths, spare, height } = NameRow::fit(canvas, names, card.w);
    let narrowest = widths.iter().copied().fold(f32::MAX, f32::min) + spare;
    let radius = ((row.h - height - 4.0).min(narrowest) / 2.0).clamp(6.0, 20.0);
    let (mut x, top) = (row.x + spare / 2.0, row.center().y - radius - (height + 2.0) / 2.0);
    for (index, (name, width)) in names.iter().zip(widths).enumerate() {
        draw(canvas, index, vec2(x + width / 2.0, top + radius), radius, ui.time);
        let h = canvas.paragraph_height(name, width + 1.0, style);
        canvas.paragraph(name, Rect::new(x, top + 2.0 * radius + 2.0, width + 1.0, h), style);
        x += width + spare;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        games,
        input::{Device, Input},
        platform::MotionPreference,
        settings::UserSettings,
        stage::Help,
        ui::{TARGET, WindowState},
    };

    #[test]
    fn every_lesson_and_name_fits_on_a_phone_whatever_the_device() {
        let mut ui = Ui::new(Input::default(), UserSettings::defaults(MotionPreference::Full));
        for size in [vec2(360.0, 640.0), vec2(844.0, 390.0), vec2(667.0, 375.0)] {
            for device in [Device::Keys, Device::Pad(0), Device::Touch] {
                ui.begin(WindowState { size, pixel_ratio: 1.0, ..WindowState::default() });
                ui.input.device = device;
                for game in games::all() {
                    let Help::Sheet { lessons, legends } = game.help(&ui, game.newest()) else { continue };
                    let mut page = ui.page();
                    page.h -= (TARGET + GAP) * if ui.is_tall() { 2.0 } else { 1.0 };
                    let (lesson_cards, legend_cards) = cards(&ui, page, &legends);
                    assert!(
                        lesson_style(&ui.canvas, lesson_cards[0], &*lessons).is_some(),
                        "{} {size} {device:?}",
                        game.id()
                    );
                    for Legend { heading, names, .. } in *legends {
                        assert!(
                            NameRow::fit(&ui.canvas, &names, legend_cards[0].w).spare >= 4.0,
                            "{heading} at {size}"
                        );
                    }
                }
            }
        }
    }
}
