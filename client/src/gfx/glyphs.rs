//! An atlas that is filled on demand, with glyphs at the screen's real pixel size and with game makers' sprites.

use ab_glyph::{Font, FontRef, GlyphId, PxScale};
use macroquad::prelude::{Color, Image, ImageFormat, Rect, UVec2, Vec2, uvec2, vec2};
use rustc_hash::FxHashMap;

use crate::platform::fonts;

/// The build trims this font to characters that do not join their neighbours, such as Latin letters.
const FONT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/font.ttf"));
const GLYPH_IDS: &[(u32, u16)] = include!(concat!(env!("OUT_DIR"), "/glyphs.rs"));
pub(super) const ATLAS_SIDE: u32 = 1024;
const CLEAR: Color = Color::new(0.0, 0.0, 0.0, 0.0);
/// These three are the room round a run of text in the platform's fonts, in ems. It is generous, because
/// marks stack high in Thai and hang low in Devanagari.
const RUN_MARGIN: f32 = 0.2;
const RUN_ASCENT: f32 = 1.25;
const RUN_DESCENT: f32 = 0.5;
/// A larger run is drawn at this size and stretched, so that a screen of long names fits in the atlas.
const LARGEST_RUN_PIXELS: f32 = 40.0;
const LARGEST_PNG_SIDE: u16 = 256;

/// One rasterised character, or run of them.
#[derive(Clone, Copy, Default)]
pub(super) struct GlyphSprite {
    /// The sprite's rectangle in pixels, relative to the pen on the baseline.
    pub(super) bounds: Rect,
    /// The sprite's rectangle in the atlas, from 0 to 1.
    pub(super) source: Rect,
}

/// An atlas that fills in rows, and starts again when it is full. Its alpha is premultiplied.
pub(super) struct GlyphAtlas {
    font: FontRef<'static>,
    sprites: FxHashMap<(char, u16), GlyphSprite>,
    runs: FxHashMap<(String, u16), GlyphSprite>,
    /// The key is the address of the file.
    pngs: FxHashMap<*const u8, Result<GlyphSprite, String>>,
    /// How far each ASCII character moves the pen, in ems. Every label is measured in every frame.
    ascii_advances: [f32; 128],
    /// What the graphics card has yet to be given, and where each picture goes.
    new_pictures: Vec<(UVec2, Image)>,
    cursor: UVec2,
    row_height: u32,
    full: bool,
}

/// Finds a character's glyph. Glyph 0 stands for any character that the font lacks.
fn glyph_id(character: char) -> GlyphId {
    GlyphId(
        GLYPH_IDS
            .binary_search_by_key(&character.into(), |entry| entry.0)
            .map_or(0, |index| GLYPH_IDS[index].1),
    )
}

fn advance_in_ems(font: &FontRef, character: char) -> f32 {
    font.h_advance_unscaled(glyph_id(character)) / font.units_per_em().unwrap_or(2048.0)
}

impl GlyphAtlas {
    pub(super) fn new() -> Self {
        let font = FontRef::try_from_slice(FONT).expect("the font is built in");
        Self {
            ascii_advances: std::array::from_fn(|code| advance_in_ems(&font, char::from(code as u8))),
            font,
            sprites: FxHashMap::default(),
            runs: FxHashMap::default(),
            pngs: FxHashMap::default(),
            new_pictures: Vec::new(),
            cursor: UVec2::ONE,
            row_height: 0,
            full: false,
        }
    }

    /// Empties the atlas if it is full. Call this only between frames, when no quad refers to the atlas.
    pub(super) fn make_room(&mut self) {
        if self.full {
            *self = Self::new();
        }
    }

    pub(super) fn take_new_pictures(&mut self) -> Vec<(UVec2, Image)> {
        std::mem::take(&mut self.new_pictures)
    }

    /// Whether the built-in font draws `character` correctly, whatever stands next to it.
    pub(super) fn is_plain(&self, character: char) -> bool {
        character.is_ascii() || glyph_id(character).0 != 0
    }

    /// How far `character` moves the pen, in text of the given size.
    pub(super) fn advance(&self, character: char, size: f32) -> f32 {
        let known = self.ascii_advances.get(character as usize).copied();
        size * known.unwrap_or_else(|| advance_in_ems(&self.font, character))
    }

    pub(super) fn sprite(&mut self, character: char, pixels: u16) -> GlyphSprite {
        if let Some(&sprite) = self.sprites.get(&(character, pixels)) {
            return sprite;
        }
        let sprite = self.rasterise(character, pixels).unwrap_or_default();
        self.sprites.insert((character, pixels), sprite);
        sprite
    }

    /// Returns the sprite of a whole run of text, drawn in the platform's fonts.
    pub(super) fn run_sprite(&mut self, run: &str, pixels: u16) -> GlyphSprite {
        let key = (run.to_owned(), pixels);
        if let Some(&sprite) = self.runs.get(&key) {
            return sprite;
        }
        let sprite = self.rasterise_run(run, pixels.into()).unwrap_or_default();
        self.runs.insert(key, sprite);
        sprite
    }

    /// Returns the sprite of a PNG file, or the reason why it has none.
    pub(super) fn png_sprite(&mut self, file: &'static [u8]) -> Result<GlyphSprite, String> {
        if let Some(sprite) = self.pngs.get(&file.as_ptr()) {
            return sprite.clone();
        }
        let sprite = self.unpack(file);
        self.pngs.insert(file.as_ptr(), sprite.clone());
        sprite
    }

    /// Converts a size in ems, as CSS has it, to the line height by which ab_glyph sizes text.
    fn scale(&self, size: f32) -> PxScale {
        PxScale::from(size * self.font.height_unscaled() / self.font.units_per_em().unwrap_or(2048.0))
    }

    fn rasterise(&mut self, character: char, pixels: u16) -> Option<GlyphSprite> {
        let glyph = glyph_id(character).with_scale(self.scale(pixels.into()));
        let outline = self.font.outline_glyph(glyph)?;
        let bounds = outline.px_bounds();
        let size = vec2(bounds.width(), bounds.height());
        let (corner, picture) = self.allocate(size.as_uvec2())?;
        outline.draw(|x, y, coverage| {
            // Light text on a dark background looks thin, so its edges are brightened.
            let light = coverage.powf(0.75);
            picture.set_pixel(1 + x, 1 + y, Color::new(light, light, light, light));
        });
        Some(GlyphSprite {
            bounds: rect(vec2(bounds.min.x, bounds.min.y), size),
            source: source(corner, size),
        })
    }

    fn rasterise_run(&mut self, run: &str, pixels: f32) -> Option<GlyphSprite> {
        let ems = vec2(fonts::measure(run)? + 2.0 * RUN_MARGIN, RUN_ASCENT + RUN_DESCENT);
        let em = pixels.min(LARGEST_RUN_PIXELS).min((ATLAS_SIDE - 4) as f32 / ems.x);
        let (size, pen) = ((ems * em).ceil().max(Vec2::ONE), (vec2(RUN_MARGIN, RUN_ASCENT) * em).round());
        let mut drawn = Image::gen_image_color(size.x as u16, size.y as u16, CLEAR);
        fonts::draw(run, em, pen, &mut drawn);
        Some(GlyphSprite { bounds: rect(-pen * pixels / em, size * pixels / em), source: self.add(&drawn)? })
    }

    fn unpack(&mut self, file: &[u8]) -> Result<GlyphSprite, String> {
        let image =
            Image::from_file_with_format(file, Some(ImageFormat::Png)).or(Err("it is not a PNG file"))?;
        let Image { width, height, .. } = image;
        if width.max(height) > LARGEST_PNG_SIDE {
            return Err(format!("it is {width} by {height} pixels, and a side may have {LARGEST_PNG_SIDE}"));
        }
        let size = vec2(width.into(), height.into());
        let sprite = |source| GlyphSprite { bounds: rect(-size / 2.0, size), source };
        Ok(self.add(&image).map(sprite).unwrap_or_default())
    }

    /// Copies an image into the atlas, and returns its place there.
    fn add(&mut self, image: &Image) -> Option<Rect> {
        let size = uvec2(image.width.into(), image.height.into());
        let (corner, picture) = self.allocate(size)?;
        for (y, x) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (y, x))) {
            let Color { r, g, b, a } = image.get_pixel(x, y);
            picture.set_pixel(1 + x, 1 + y, Color::new(r * a, g * a, b * a, a));
        }
        Some(source(corner, size.as_vec2()))
    }

    /// Finds a place for a sprite. Its picture has a clear border of one pixel, which hides what was there before.
    fn allocate(&mut self, size: UVec2) -> Option<(UVec2, &mut Image)> {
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
        let picture = Image::gen_image_color(size.x as u16 + 2, size.y as u16 + 2, CLEAR);
        Some((corner, &mut self.new_pictures.push_mut((corner - 1, picture)).1))
    }
}

fn rect(corner: Vec2, size: Vec2) -> Rect {
    Rect::new(corner.x, corner.y, size.x, size.y)
}

fn source(corner: UVec2, size: Vec2) -> Rect {
    rect(corner.as_vec2() / ATLAS_SIDE as f32, size / ATLAS_SIDE as f32)
}
