//! A stroke font of capitals and digits for headings, labels and numbers. It matches the games' line art.

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::{Align, Canvas, Paint, Text, Tint, palette};

const GRID_HEIGHT: f32 = 8.0;
const GAP: f32 = 2.9;
const SLANT: f32 = 0.18;
/// The height of a capital in ordinary text.
const CAPITAL_EMS: f32 = 0.73;

/// A style of lettering.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lettering {
    height: f32,
    color: Color,
    align: Align,
    glowing: bool,
}

impl Lettering {
    /// Makes a style of centred capitals of the given height.
    pub(crate) const fn new(height: f32, color: Color) -> Self {
        Self { height, color, align: Align::Centre, glowing: false }
    }

    pub(crate) const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Makes the letters look like a neon sign: slanted, with a halo and a white core.
    pub(crate) const fn glowing(self) -> Self {
        Self { glowing: true, ..self }
    }

    pub(crate) fn width(self, text: &str) -> f32 {
        let cells: f32 = text.chars().map(|character| cells_across(character) + GAP).sum();
        (cells - GAP).max(0.0) * self.height / GRID_HEIGHT
    }

    /// Lists the two ends of every stroke in `text`, relative to its top left corner.
    fn lines(self, text: &str) -> impl Iterator<Item = (Vec2, Vec2)> {
        let slant = if self.glowing { SLANT } else { 0.0 };
        let mut pen = 0.0;
        text.chars().flat_map(move |character| {
            let left = pen;
            pen += cells_across(character) + GAP;
            let place = move |point: Vec2| {
                (point + Vec2::X * (left + slant * (GRID_HEIGHT / 2.0 - point.y))) * self.height / GRID_HEIGHT
            };
            let lines =
                strokes(character).split(' ').flat_map(|stroke| points(stroke).zip(points(stroke).skip(1)));
            lines.map(move |(from, to)| (place(from), place(to)))
        })
    }
}

impl Canvas {
    /// Draws one line of lettering, centred vertically in `rect` and shrunk if it does not fit. A line with a
    /// character that has no strokes is drawn as ordinary text.
    pub(crate) fn letter(&mut self, text: &str, rect: Rect, style: Lettering) {
        if text.chars().any(|character| character != ' ' && strokes(character).is_empty()) {
            let plain = Text::BODY.sized(style.height / CAPITAL_EMS).color(style.color).align(style.align);
            return self.text(text, rect, self.fitted(text, rect.w, plain, 1.0));
        }
        let style = Lettering { height: style.height * (rect.w / style.width(text)).min(1.0), ..style };
        let corner = vec2(style.align.start(rect, style.width(text)), rect.center().y - style.height / 2.0);
        let Lettering { height, color, glowing, .. } = style;
        let weight = 0.7 + height * if glowing { 0.1 } else { 0.08 };
        let mut trace = |weight, paint| {
            for (from, to) in style.lines(text) {
                self.stroke(corner + from, corner + to, weight, paint);
            }
        };
        if glowing {
            trace(weight, Paint::additive(color, 4.0 + height * 0.4));
        }
        trace(weight, color.into());
        if glowing {
            trace(weight * 0.4, palette::WHITE.faded(color.a * 0.85).into());
        }
    }
}

fn points(stroke: &str) -> impl Iterator<Item = Vec2> {
    stroke.as_bytes().chunks_exact(2).map(|xy| vec2((xy[0] - b'0').into(), (xy[1] - b'0').into()))
}

fn cells_across(character: char) -> f32 {
    let rightmost = strokes(character).split(' ').flat_map(points).map(|point| point.x).reduce(f32::max);
    rightmost.unwrap_or(2.0)
}

/// Returns a character's strokes, separated by spaces. A stroke is a run of points, and a point is two
/// digits: across, then down.
fn strokes(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        'A' => "080220406268 0565",
        'B' => "0800405153 045465675808",
        'C' => "6150100107185867",
        'D' => "00406266480800",
        'E' => "60000868 0444",
        'F' => "600008 0444",
        'G' => "61501001071858676434",
        'H' => "0008 6068 0464",
        'I' => "0008",
        'J' => "505748180706",
        'K' => "0008 602468 0424",
        'L' => "000858",
        'M' => "0800458088",
        'N' => "08006860",
        'O' => "105061675818070110",
        '0' => "105061675818070110 2543",
        'P' => "08005061645505",
        'Q' => "105061675818070110 4679",
        'R' => "08005061645505 3568",
        'S' => "615010010314546567581807",
        'T' => "0060 3038",
        'U' => "000718586760",
        'V' => "003860",
        'W' => "0028436880",
        'X' => "0068 6008",
        'Y' => "003460 3438",
        'Z' => "00600868",
        '1' => "022028",
        '2' => "01105061635414050868",
        '3' => "01105061635424 546567581807",
        '4' => "5850050666",
        '5' => "600003536467581807",
        '6' => "50100107185867655404",
        '7' => "00606128",
        '8' => "14030110506163541405071858676554",
        '9' => "18586761501001031464",
        '.' => "0808",
        ',' => "1709",
        '\'' | '’' => "0002",
        ':' => "0202 0707",
        '!' => "0005 0808",
        '?' => "01104051532425 2828",
        '-' => "0444",
        '+' => "0464 3137",
        '×' => "0357 5307",
        '·' => "0404",
        '/' => "0840",
        _ => "",
    }
}
