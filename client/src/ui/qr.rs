//! A link as a QR code.

use macroquad::prelude::{Rect, Vec2, vec2};
use qrcode::{Color, EcLevel, QrCode};

use crate::gfx::{Canvas, around, palette};

/// Blank modules on each side, which a scanner needs to find the code.
const QUIET_ZONE: f32 = 3.0;

pub(crate) struct Qr {
    side: usize,
    modules: Vec<Color>,
}

impl Qr {
    /// None if the link is too long for any code.
    pub(crate) fn new(link: &str) -> Option<Self> {
        // A screen does not get smudged, and less correction gives larger modules.
        let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
        Some(Self { side: code.width(), modules: code.into_colors() })
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let across = self.side as f32 + 2.0 * QUIET_ZONE;
        // Modules of whole pixels scan best.
        let module = (rect.size().min_element() / across / canvas.pixel()).floor().max(1.0) * canvas.pixel();
        canvas.panel(around(rect.center(), module * across, module * across), 6.0, palette::WHITE);
        let origin = canvas.snap(rect.center() - Vec2::splat(module * self.side as f32 / 2.0));
        for (index, _) in self.modules.iter().enumerate().filter(|(_, color)| **color == Color::Dark) {
            let corner = origin + vec2((index % self.side) as f32, (index / self.side) as f32) * module;
            canvas.fill_rect(Rect::new(corner.x, corner.y, module, module), palette::NIGHT);
        }
    }
}
