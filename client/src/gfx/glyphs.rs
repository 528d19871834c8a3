//! The text face, rasterised on demand at the screen's real pixel size.

use std::collections::HashMap;

use ab_glyph::{Font, FontRef, PxScale, ScaleFont};
use macroquad::prelude::{Color, Image, Rect, UVec2, Vec2, uvec2, vec2};

const ATLAS_SIDE: u32 = 1024;

/// One rasterised character.
#[derive(Clone, Copy, Default)]
pub(super) struct Sprite {
    /// In pixels, from the pen on the baseline.
    pub(super) bounds: Rect,
    /// In the atlas, from 0 to 1.
    pub(super) source: Rect,
}

/// An atlas that fills in rows, and starts again when it is full.
pub(super) struct Glyphs {
    font: FontRef<'static>,
    sprites: HashMap<(char, u16), Sprite>,
    atlas: Image,
    cursor: UVec2,
    row_height: u32,
    changed: bool,
    full: bool,
}

impl Glyphs {
    pub(super) fn new() -> Self {
        let side = ATLAS_SIDE as u16;
        Self {
            font: FontRef::try_from_slice(dejavu::sans_condensed::regular()).expect("the font is built in"),
            sprites: HashMap::new(),
            atlas: Image::gen_image_color(side, side, Color::new(0.0, 0.0, 0.0, 0.0)),
            cursor: UVec2::ONE,
            row_height: 0,
            changed: true,
            full: false,
        }
    }

    /// Called between frames, when no quad refers to the atlas.
    pub(super) fn make_room(&mut self) {
        if self.full {
            *self = Self::new();
        }
    }

    pub(super) fn take_changed(&mut self) -> Option<&Image> {
        std::mem::take(&mut self.changed).then_some(&self.atlas)
    }

    /// How far `character` moves the pen, in text of the given size.
    pub(super) fn advance(&self, character: char, size: f32) -> f32 {
        self.font.as_scaled(self.scale(size)).h_advance(self.font.glyph_id(character))
    }

    pub(super) fn sprite(&mut self, character: char, pixels: u16) -> Sprite {
        if let Some(&sprite) = self.sprites.get(&(character, pixels)) {
            return sprite;
        }
        let sprite = self.rasterise(character, pixels).unwrap_or_default();
        self.sprites.insert((character, pixels), sprite);
        sprite
    }

    /// ab_glyph sizes text by its line; sizes here are of the em, as in CSS.
    fn scale(&self, size: f32) -> PxScale {
        PxScale::from(size * self.font.height_unscaled() / self.font.units_per_em().unwrap_or(2048.0))
    }

    fn rasterise(&mut self, character: char, pixels: u16) -> Option<Sprite> {
        let glyph = self.font.glyph_id(character).with_scale(self.scale(pixels.into()));
        let outline = self.font.outline_glyph(glyph)?;
        let bounds = outline.px_bounds();
        let size = vec2(bounds.width(), bounds.height());
        let corner = self.allocate(size.as_uvec2())?;
        outline.draw(|x, y, coverage| {
            // Light text on a dark ground looks thin unless its edges are lifted.
            self.atlas.set_pixel(corner.x + x, corner.y + y, Color::new(1.0, 1.0, 1.0, coverage.powf(0.75)));
        });
        self.changed = true;
        let rect = |corner: Vec2, size: Vec2| Rect::new(corner.x, corner.y, size.x, size.y);
        let side = ATLAS_SIDE as f32;
        Some(Sprite {
            bounds: rect(vec2(bounds.min.x, bounds.min.y), size),
            source: rect(corner.as_vec2() / side, size / side),
        })
    }

    fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        let padded = size + 1;
        if self.cursor.x + padded.x > ATLAS_SIDE {
            self.cursor = uvec2(1, self.cursor.y + std::mem::take(&mut self.row_height));
        }
        if (self.cursor + padded).max_element() > ATLAS_SIDE {
            self.full = true;
            return None;
        }
        let corner = self.cursor;
        self.cursor.x += padded.x;
        self.row_height = self.row_height.max(padded.y);
        Some(corner)
    }
}
