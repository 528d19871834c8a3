//! Collects a frame's shapes as quads, for the renderer to draw.
//!
//! A busy frame has thousands. The browser's build is optimised for size, so what runs for each vertex is inlined by hand.

use std::f32::consts::TAU;

use macroquad::{
    math::Affine2,
    prelude::{Color, Rect, Vec2, Vec3, Vec4, Vertex, vec2, vec4},
};

use super::{
    Paint,
    clip::clip,
    glyphs::{GlyphAtlas, GlyphSprite},
};

/// These two stand in for an outline's width, to tell the shader that a shape is filled or is a stroke.
const FILLED: f32 = 0.0;
const STROKE: f32 = -1.0;
/// A shape that covers every pixel of its quad.
const SOLID: Vec4 = vec4(0.0, 0.0, 1.0, FILLED);

/// The most columns that a mesh can have.
pub(crate) const MOST_COLUMNS: usize = 64;
/// A ring that reaches no further than this is one quad, since its empty middle is then too small to matter.
const SMALL_RING: f32 = 28.0;

/// All that the corners of one shape have in common.
#[derive(Clone, Copy)]
struct Brush {
    zoom: f32,
    glow: f32,
    color: [u8; 4],
    shape: Vec4,
}

impl Brush {
    /// `shape.frag` describes `point` and `shape`.
    #[inline(always)]
    fn corner(self, at: Vec2, point: Vec2) -> Vertex {
        Vertex {
            position: (at * self.zoom).extend(self.glow),
            uv: point,
            color: self.color,
            normal: self.shape,
        }
    }
}

/// Everything that is drawn in this frame. Lengths are in layout units, each of which is `zoom` CSS pixels.
pub(crate) struct Canvas {
    vertices: Vec<Vertex>,
    last_frame: Vec<Vertex>,
    pub(super) glyphs: GlyphAtlas,
    /// Whether any sprite has been drawn yet. Until then the renderer need not unpack the art atlas.
    pub(super) has_art: bool,
    /// The number of CSS pixels in a layout unit.
    zoom: f32,
    /// The number of device pixels in a layout unit.
    pub(super) density: f32,
    /// How finely soft things such as clouds are drawn, as a share of their full number of rows and columns.
    pub(crate) detail: f32,
}

/// A copy of something that was drawn earlier, kept so that it can fade out after its owner has gone.
pub(crate) struct Picture(Vec<Vertex>);

/// A point in the order of drawing. The `*_since` methods change everything that was drawn after it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark(usize);

impl Canvas {
    pub(crate) fn new() -> Self {
        Self {
            vertices: Vec::new(),
            last_frame: Vec::new(),
            glyphs: GlyphAtlas::new(),
            has_art: false,
            zoom: 1.0,
            density: 1.0,
            detail: 1.0,
        }
    }

    pub(crate) fn begin(&mut self, zoom: f32, pixel_ratio: f32) {
        std::mem::swap(&mut self.vertices, &mut self.last_frame);
        self.vertices.clear();
        self.glyphs.make_room();
        self.zoom = zoom;
        self.density = zoom * pixel_ratio;
    }

    /// How many pieces to cut a soft thing into, if it has `most` at full detail.
    pub(crate) fn pieces(&self, most: usize) -> usize {
        (most as f32 * self.detail).ceil() as usize
    }

    /// Whether to leave out lines that only sharpen a shape which shows without them.
    pub(crate) fn has_least_detail(&self) -> bool {
        self.detail < 0.5
    }

    /// The length of one device pixel.
    pub(crate) fn pixel(&self) -> f32 {
        self.density.recip()
    }

    /// Moves a point to the nearest corner of a device pixel.
    pub(crate) fn snap(&self, point: Vec2) -> Vec2 {
        (point * self.density).round() / self.density
    }

    /// Draws a line with round ends.
    pub(crate) fn line(&mut self, from: Vec2, to: Vec2, width: f32, paint: impl Into<Paint>) {
        self.capsule(from, to, width, FILLED, paint.into());
    }

    /// Draws one line of a chain. Its glow fades at its ends, so that the joints are no brighter than the
    /// rest.
    pub(crate) fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, paint: Paint) {
        self.capsule(from, to, width, STROKE, paint);
    }

    /// Draws lines through `points` and back to the first.
    pub(crate) fn polygon_outline(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        width: f32,
        paint: Paint,
    ) {
        for (from, to) in edges(points) {
            self.stroke(from, to, width, paint);
        }
    }

    /// Fills a polygon whose every corner can be seen from `hub`.
    pub(crate) fn fan(
        &mut self,
        hub: Vec2,
        points: impl IntoIterator<Item = Vec2>,
        inner: Color,
        outer: Color,
    ) {
        for (from, to) in edges(points) {
            self.gradient([(hub, inner), (from, outer), (to, outer), (to, outer)]);
        }
    }

    pub(crate) fn disc(&mut self, centre: Vec2, radius: f32, paint: impl Into<Paint>) {
        self.rounded_box(centre, Vec2::X, vec4(0.0, 0.0, radius, FILLED), paint.into());
    }

    pub(crate) fn ring(&mut self, centre: Vec2, radius: f32, width: f32, paint: impl Into<Paint>) {
        let paint = paint.into();
        if radius + width / 2.0 + paint.glow < SMALL_RING {
            self.rounded_box(centre, Vec2::X, vec4(0.0, 0.0, radius, width / 2.0), paint);
        } else {
            self.arc(centre, radius, 0.0, TAU, width, paint);
        }
    }

    /// Draws part of a ring, clockwise from the angle `start`.
    pub(crate) fn arc(
        &mut self,
        centre: Vec2,
        radius: f32,
        start: f32,
        sweep: f32,
        width: f32,
        paint: impl Into<Paint>,
    ) {
        // The arc is a band of quads, because with one square the shader would also run over all the empty
        // middle.
        let paint = paint.into();
        let steps = (sweep / TAU * (12.0 + radius / 8.0)).ceil().clamp(1.0, 48.0);
        let step = sweep / steps;
        let reach = width / 2.0 + paint.glow + self.pixel();
        let (inner, outer) = ((radius - reach).max(0.0), (radius + reach) / (step / 2.0).cos());
        let brush = self.brush(vec4(0.0, 0.0, radius, width / 2.0) * self.density, paint);
        let (mut from, turn) = (Vec2::from_angle(start), Vec2::from_angle(step));
        for _ in 0..steps as u32 {
            let to = turn.rotate(from);
            self.band(centre, [from * inner, from * outer, to * outer, to * inner], brush);
            from = to;
        }
    }

    /// Draws a filled rectangle with rounded corners.
    pub(crate) fn panel(&mut self, rect: Rect, radius: f32, paint: impl Into<Paint>) {
        let core = (rect.size() / 2.0 - radius).max(Vec2::ZERO);
        self.rounded_box(rect.center(), Vec2::X, vec4(core.x, core.y, radius, FILLED), paint.into());
    }

    /// Draws the edge of a [`panel`](Self::panel). Its glow must not exceed `radius`.
    pub(crate) fn border(&mut self, rect: Rect, radius: f32, width: f32, paint: impl Into<Paint>) {
        let paint = paint.into();
        let core = (rect.size() / 2.0 - radius).max(Vec2::ZERO);
        let outer = core + radius + width / 2.0 + paint.glow + self.pixel();
        let brush = self.brush(vec4(core.x, core.y, radius, width / 2.0) * self.density, paint);
        for (from, to) in edges(CORNERS) {
            self.band(rect.center(), [from * core, from * outer, to * outer, to * core], brush);
        }
    }

    /// Draws a filled rectangle with square corners.
    pub(crate) fn fill_rect(&mut self, rect: Rect, color: Color) {
        self.vertical_gradient(rect, color, color);
    }

    /// Draws a quad whose colour blends between its corners.
    pub(crate) fn gradient(&mut self, [a, b, c, d]: [(Vec2, Color); 4]) {
        self.quad([self.flat_corner(a), self.flat_corner(b), self.flat_corner(c), self.flat_corner(d)]);
    }

    /// Draws a sheet of such quads. `corner` gives the place and colour at a column and a row, and is asked once for each.
    pub(crate) fn mesh(
        &mut self,
        columns: usize,
        rows: usize,
        corner: impl Fn(usize, usize) -> (Vec2, Color),
    ) {
        let mut above = [self.flat_corner(Default::default()); MOST_COLUMNS + 1];
        for row in 0..=rows {
            let mut above_left = above[0];
            for column in 0..=columns.min(MOST_COLUMNS) {
                let here = self.flat_corner(corner(column, row));
                if row > 0 && column > 0 {
                    self.quad([above_left, above[column], here, above[column - 1]]);
                }
                above_left = std::mem::replace(&mut above[column], here);
            }
        }
    }

    /// Copies `source`, a part of the glyph atlas, to `rect`.
    pub(super) fn glyph(&mut self, rect: Rect, source: Rect, color: Color) {
        self.copy(corners_of(rect), source, self.brush(Vec4::ZERO, Paint::neon(color, -1.0)));
    }

    /// Copies `source`, a part of the art atlas, to wherever `transform` takes `rect`.
    pub(crate) fn sprite(&mut self, transform: Affine2, rect: Rect, source: Rect, paint: Paint) {
        self.has_art = true;
        let corners = corners_of(rect).map(|corner| transform.transform_point2(corner));
        self.copy(corners, source, self.brush(Vec4::ONE, Paint { glow: -1.0, ..paint }));
    }

    /// Draws a PNG file to wherever `transform` takes a picture of width 1 round the origin.
    pub(crate) fn png(&mut self, file: &'static [u8], transform: Affine2, tint: Color) -> Result<(), String> {
        let GlyphSprite { bounds, source } = self.glyphs.png_sprite(file)?;
        let corners = corners_of(bounds).map(|corner| transform.transform_point2(corner / bounds.w.max(1.0)));
        self.copy(corners, source, self.brush(Vec4::ZERO, Paint::neon(tint, -1.0)));
        Ok(())
    }

    /// Draws a rectangle whose colour blends from top to bottom.
    pub(crate) fn vertical_gradient(&mut self, rect: Rect, top: Color, bottom: Color) {
        let corner = |corner: Vec2| {
            (rect.center() + corner * rect.size() / 2.0, if corner.y < 0.0 { top } else { bottom })
        };
        self.gradient(CORNERS.map(corner));
    }

    pub(super) fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// How many vertices belong to the plain-coloured quads at the very back.
    pub(super) fn flat_vertices(&self) -> usize {
        // A disc with a radius of one pixel has the same shape, and differs only in its points.
        let is_flat = |vertex: &&Vertex| vertex.normal == SOLID && vertex.uv == Vec2::ZERO;
        4 * self.vertices.iter().step_by(4).take_while(is_flat).count()
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.vertices.len())
    }

    /// Makes all that was drawn since `mark` fainter.
    pub(crate) fn fade_since(&mut self, mark: Mark, opacity: f32) {
        if opacity < 1.0 {
            self.multiply_since(mark, [opacity; 4]);
        }
    }

    /// Moves all that was drawn since `mark`.
    pub(crate) fn shift_since(&mut self, mark: Mark, by: Vec2) {
        let by = (self.snap(by) * self.zoom).extend(0.0);
        if by != Vec3::ZERO {
            self.vertices[mark.0..].iter_mut().for_each(|vertex| vertex.position += by);
        }
    }

    /// Multiplies the colours of all that was drawn since `mark` by `tint`, and leaves it as opaque as it was.
    pub(crate) fn tint_since(&mut self, mark: Mark, tint: Color) {
        self.multiply_since(mark, [tint.r, tint.g, tint.b, 1.0]);
    }

    /// Cuts all that was drawn since `mark` down to `rect`, whose corners are rounded by `radius`.
    pub(crate) fn clip_since(&mut self, mark: Mark, rect: Rect, radius: f32) {
        let (drawn, zoom) = (self.vertices.split_off(mark.0), self.zoom);
        let rect = Rect::new(rect.x * zoom, rect.y * zoom, rect.w * zoom, rect.h * zoom);
        clip(&drawn, rect, radius * zoom, &mut self.vertices);
    }

    /// Copies what the frame before this one drew between two of its marks.
    pub(crate) fn picture_of_last_frame(&self, [from, to]: [Mark; 2]) -> Picture {
        Picture(self.last_frame.get(from.0..to.0).unwrap_or_default().to_vec())
    }

    pub(crate) fn picture(&mut self, picture: &Picture, opacity: f32) {
        let mark = self.mark();
        self.vertices.extend_from_slice(&picture.0);
        self.fade_since(mark, opacity);
    }

    fn multiply_since(&mut self, mark: Mark, shares: [f32; 4]) {
        let [r, g, b, a] = shares.map(|share| (256.0 * share.clamp(0.0, 1.0)) as u32);
        let times = |channel: u8, share: u32| ((u32::from(channel) * share + 128) >> 8) as u8;
        for Vertex { color, .. } in &mut self.vertices[mark.0..] {
            *color = [times(color[0], r), times(color[1], g), times(color[2], b), times(color[3], a)];
        }
    }

    fn capsule(&mut self, from: Vec2, to: Vec2, width: f32, kind: f32, paint: Paint) {
        let half = (to - from) / 2.0;
        let length = half.length();
        let axis = if length > 0.0 { half / length } else { Vec2::X };
        self.rounded_box(from + half, axis, vec4(length, 0.0, width / 2.0, kind), paint);
    }

    fn rounded_box(&mut self, centre: Vec2, axis: Vec2, shape: Vec4, paint: Paint) {
        let outline = if shape.w > 0.0 { shape.w } else { 0.0 };
        let reach = vec2(shape.x, shape.y) + shape.z + outline + paint.glow + self.pixel();
        let (along, across, Vec2 { x, y }) = (axis * reach.x, axis.perp() * reach.y, reach * self.density);
        let brush = self.brush(shape * self.density, paint);
        self.quad([
            brush.corner(centre - along - across, vec2(-x, -y)),
            brush.corner(centre + along - across, vec2(x, -y)),
            brush.corner(centre + along + across, vec2(x, y)),
            brush.corner(centre - along + across, vec2(-x, y)),
        ]);
    }

    /// Draws one piece of the outline of a shape at `centre`.
    fn band(&mut self, centre: Vec2, [a, b, c, d]: [Vec2; 4], brush: Brush) {
        let corner = |offset: Vec2| brush.corner(centre + offset, offset * self.density);
        self.quad([corner(a), corner(b), corner(c), corner(d)]);
    }

    fn copy(&mut self, to: [Vec2; 4], source: Rect, brush: Brush) {
        let from = corners_of(source);
        let corner = |nth: usize| brush.corner(to[nth], from[nth]);
        self.quad([corner(0), corner(1), corner(2), corner(3)]);
    }

    #[inline(always)]
    fn brush(&self, shape: Vec4, paint: Paint) -> Brush {
        Brush { zoom: self.zoom, glow: paint.glow * self.density, color: paint.premultiplied(), shape }
    }

    #[inline(always)]
    fn flat_corner(&self, (at, color): (Vec2, Color)) -> Vertex {
        self.brush(SOLID, color.into()).corner(at, Vec2::ZERO)
    }

    /// Each vertex is stored by itself, because the browser would copy the array with a call to its runtime.
    #[inline(always)]
    fn quad(&mut self, [a, b, c, d]: [Vertex; 4]) {
        self.vertices.reserve(4);
        self.vertices.push(a);
        self.vertices.push(b);
        self.vertices.push(c);
        self.vertices.push(d);
    }
}

fn corners_of(Rect { x, y, w, h }: Rect) -> [Vec2; 4] {
    [vec2(x, y), vec2(x + w, y), vec2(x + w, y + h), vec2(x, y + h)]
}

const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];

/// Each side of the closed polygon through `points`.
fn edges(points: impl IntoIterator<Item = Vec2>) -> impl Iterator<Item = (Vec2, Vec2)> {
    let mut points = points.into_iter();
    let first = points.next();
    let start = first.unwrap_or_default();
    points.chain(first).scan(start, |from, to| Some((std::mem::replace(from, to), to)))
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::WHITE;

    use super::*;

    #[test]
    fn a_part_of_the_last_frame_can_be_drawn_again() {
        let mut canvas = Canvas::new();
        let marks = [1.0, 2.0, 3.0].map(|left| {
            canvas.fill_rect(Rect::new(left, 0.0, 9.0, 9.0), WHITE);
            canvas.mark()
        });
        canvas.begin(1.0, 1.0);
        canvas.picture(&canvas.picture_of_last_frame([marks[0], marks[1]]), 1.0);
        let lefts: Vec<_> = canvas.vertices().iter().map(|vertex| vertex.position.x).collect();
        assert_eq!(lefts, [2.0, 11.0, 11.0, 2.0]);
    }

    #[test]
    fn a_disc_of_one_pixel_is_not_taken_for_a_flat_quad() {
        let mut canvas = Canvas::new();
        canvas.fill_rect(Rect::new(0.0, 0.0, 9.0, 9.0), WHITE);
        canvas.disc(Vec2::ONE, 1.0, Paint::additive(WHITE, 8.0));
        assert_eq!((canvas.flat_vertices(), canvas.vertices().len()), (4, 8));
    }
}
