//! Small pictures that stand in for a button's words.

use macroquad::prelude::{Color, Vec2, vec2};

use crate::gfx::Canvas;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Icon {
    Cross,
    Play,
    Pause,
    Again,
    Rewind,
    Forward,
    Left,
    Right,
    Up,
    Down,
    Minus,
    Plus,
    Expand,
    Sliders,
    Speech,
}

impl Icon {
    pub(crate) fn draw(self, canvas: &mut Canvas, centre: Vec2, color: Color) {
        for stroke in self.strokes() {
            let points = stroke.iter().map(|&(x, y)| centre + vec2(x.into(), y.into()));
            for (from, to) in points.clone().zip(points.skip(1)) {
                canvas.line(from, to, 1.8, color);
            }
        }
    }

    /// The icon's lines, each as a run of points relative to its centre.
    fn strokes(self) -> &'static [&'static [(i8, i8)]] {
        match self {
            Self::Cross => &[&[(-5, -5), (5, 5)], &[(-5, 5), (5, -5)]],
            Self::Play => &[&[(-4, -7), (7, 0), (-4, 7), (-4, -7)]],
            Self::Pause => &[&[(-4, -7), (-4, 7)], &[(4, -7), (4, 7)]],
            Self::Again => &[&[(-7, -7), (-7, 7)], &[(7, -7), (-4, 0), (7, 7), (7, -7)]],
            Self::Rewind => &[&[(-1, -6), (-7, 0), (-1, 6)], &[(6, -6), (0, 0), (6, 6)]],
            Self::Forward => &[&[(1, -6), (7, 0), (1, 6)], &[(-6, -6), (0, 0), (-6, 6)]],
            Self::Left => &[&[(3, -7), (-4, 0), (3, 7)]],
            Self::Right => &[&[(-3, -7), (4, 0), (-3, 7)]],
            Self::Up => &[&[(-7, 3), (0, -4), (7, 3)]],
            Self::Down => &[&[(-7, -3), (0, 4), (7, -3)]],
            Self::Minus => &[&[(-6, 0), (6, 0)]],
            Self::Plus => &[&[(-6, 0), (6, 0)], &[(0, -6), (0, 6)]],
            Self::Expand => &[
                &[(-8, -3), (-8, -8), (-3, -8)],
                &[(8, -3), (8, -8), (3, -8)],
                &[(-8, 3), (-8, 8), (-3, 8)],
                &[(8, 3), (8, 8), (3, 8)],
            ],
            Self::Sliders => {
                &[&[(-9, -5), (9, -5)], &[(-4, -9), (-4, -1)], &[(-9, 5), (9, 5)], &[(4, 1), (4, 9)]]
            }
            Self::Speech => &[&[
                (-7, -8),
                (7, -8),
                (10, -5),
                (10, 2),
                (7, 5),
                (0, 5),
                (-6, 10),
                (-5, 5),
                (-7, 5),
                (-10, 2),
                (-10, -5),
                (-7, -8),
            ]],
        }
    }
}
