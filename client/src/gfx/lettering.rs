//! Headings, labels and numbers, in capitals drawn with the same lines as the games.

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::{Align, Canvas, Ink};

const GRID_HEIGHT: f32 = 8.0;
const GAP: f32 = 2.9;

/// A style of lettering.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lettering {
    height: f32,
    color: Color,
    align: Align,
    glowing: bool,
}

impl Lettering {
    /// Centred capitals of the given height.
    pub(crate) const fn new(height: f32, color: Color) -> Self {
        Self { height, color, align: Align::Centre, glowing: false }
    }

    pub(crate) const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub(crate) const fn glowing(self) -> Self {
        Self { glowing: true, ..self }
    }

    pub(crate) fn width(self, text: &str) -> f32 {
        let cells: f32 = text.chars().map(|character| cells_across(character) + GAP).sum();
        (cells - GAP).max(0.0) * self.height / GRID_HEIGHT
    }
}

impl Canvas {
    /// One line, midway down `rect` and shrunk if it does not fit.
    pub(crate) fn letter(&mut self, text: &str, rect: Rect, style: Lettering) {
        let style = Lettering { height: style.height * (rect.w / style.width(text)).min(1.0), ..style };
        let corner = vec2(style.align.start(rect, style.width(text)), rect.center().y - style.height / 2.0);
        let weight = 0.75 + style.height * 0.075;
        if style.glowing {
            self.trace(text, corner, style.height, weight, Ink::light(style.color, 3.0 + style.height * 0.3));
        }
        self.trace(text, corner, style.height, weight, style.color.into());
        if style.glowing && style.height > 24.0 {
            self.trace(
                text,
                corner,
                style.height,
                weight * 0.35,
                Color::new(1.0, 1.0, 1.0, style.color.a).into(),
            );
        }
    }

    fn trace(&mut self, text: &str, mut corner: Vec2, height: f32, weight: f32, ink: Ink) {
        let cell = height / GRID_HEIGHT;
        for character in text.chars() {
            for stroke in strokes(character).split(' ') {
                for (from, to) in points(stroke).zip(points(stroke).skip(1)) {
                    self.line(corner + from * cell, corner + to * cell, weight, ink);
                }
            }
            corner.x += (cells_across(character) + GAP) * cell;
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

/// Each stroke is a run of points, and each point two digits: across, then down.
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
        'O' | '0' => "105061675818070110",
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
        ':' => "0202 0707",
        '!' => "0005 0808",
        '?' => "01104051532425 2828",
        '-' => "0444",
        '+' => "0464 3137",
        '/' => "0840",
        _ => "",
    }
}
