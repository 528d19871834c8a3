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
    Menu,
    Help,
    Trophy,
    Device,
    Folder,
    Pencil,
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
            Self::Menu => &[&[(-8, -6), (8, -6)], &[(-8, 0), (8, 0)], &[(-8, 6), (8, 6)]],
            Self::Help => &[
                &[(-5, -4), (-4, -7), (0, -9), (4, -7), (5, -4), (3, -1), (0, 1), (0, 3)],
                &[(0, 7), (0, 8)],
            ],
            Self::Trophy => &[
                &[(-5, -8), (5, -8), (5, -2), (0, 3), (-5, -2), (-5, -8)],
                &[(-5, -6), (-9, -6), (-8, -2), (-4, 0)],
                &[(5, -6), (9, -6), (8, -2), (4, 0)],
                &[(0, 3), (0, 8)],
                &[(-4, 8), (4, 8)],
            ],
            Self::Device => &[&[(-6, -9), (6, -9), (6, 8), (-6, 8), (-6, -9)], &[(-1, 4), (1, 4)]],
            Self::Folder => &[&[(-9, -7), (-3, -7), (-1, -4), (9, -4), (9, 7), (-9, 7), (-9, -7)]],
            Self::Pencil => &[&[(-7, 7), (-6, 2), (4, -8), (8, -4), (-2, 6), (-7, 7)], &[(1, -5), (5, -1)]],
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
