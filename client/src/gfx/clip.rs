//! Cuts quads down to a rectangle with rounded corners. It needs no scissor, so a frame stays one batch.

use std::f32::consts::FRAC_PI_2;

use macroquad::prelude::{Rect, Vec2, Vertex};

/// The number of straight pieces in a rounded corner.
const CORNER_PIECES: u8 = 4;

/// Appends to `kept` the parts of `quads` that are inside `rect`.
pub(super) fn clip(quads: &[Vertex], rect: Rect, radius: f32, kept: &mut Vec<Vertex>) {
    let (centre, half) = (rect.center(), rect.size() / 2.0);
    let core = (half - radius).max(Vec2::ZERO);
    // Each side is its outward direction, and its distance from the centre.
    let pieces = if radius > 0.0 { CORNER_PIECES } else { 1 };
    let sides: Vec<_> = (0..4 * pieces)
        .map(|nth| Vec2::from_angle(FRAC_PI_2 * f32::from(nth) / f32::from(pieces)))
        .map(|outward| (outward, outward.abs().dot(core) + radius))
        .collect();
    let (mut crossed, mut polygon, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
    for quad in quads.chunks_exact(4) {
        let offset = |corner: &Vertex| corner.position.truncate() - centre;
        let is_well_inside = |corner| offset(corner).abs().cmple(core).all();
        if quad.iter().all(is_well_inside) {
            kept.extend_from_slice(quad);
            continue;
        }
        let corners_beyond = |&(outward, distance): &(Vec2, f32)| {
            quad.iter().filter(|corner| outward.dot(offset(corner)) > distance).count()
        };
        crossed.clear();
        crossed.extend(sides.iter().filter(|side| corners_beyond(side) > 0));
        if crossed.is_empty() {
            kept.extend_from_slice(quad);
        }
        if crossed.is_empty() || crossed.iter().any(|side| corners_beyond(side) == 4) {
            continue;
        }
        // The graphics card blends colours over each triangle, so the two are cut one by one.
        for triangle in [[0, 1, 2], [0, 2, 3]] {
            polygon.clear();
            polygon.extend(triangle.map(|corner| quad[corner]));
            for &(outward, distance) in &crossed {
                cut(&polygon, |at| outward.dot(at - centre) - distance, &mut scratch);
                std::mem::swap(&mut polygon, &mut scratch);
            }
            for first in (1..polygon.len().saturating_sub(1)).step_by(2) {
                let last = (first + 2).min(polygon.len() - 1);
                kept.extend([0, first, first + 1, last].map(|corner| polygon[corner]));
            }
        }
    }
}

/// Fills `inside` with the part of a convex polygon in which `beyond` is not positive.
fn cut(polygon: &[Vertex], beyond: impl Fn(Vec2) -> f32, inside: &mut Vec<Vertex>) {
    inside.clear();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|vertex| beyond(vertex.position.truncate()));
        if start <= 0.0 {
            inside.push(*from);
        }
        if start * end < 0.0 {
            inside.push(blend(from, to, start / (start - end)));
        }
    }
}

fn blend(from: &Vertex, to: &Vertex, share: f32) -> Vertex {
    let channel = |nth: usize| {
        let [from, to] = [from, to].map(|vertex| f32::from(vertex.color[nth]));
        (from + (to - from) * share + 0.5) as u8
    };
    Vertex {
        position: from.position + (to.position - from.position) * share,
        uv: from.uv + (to.uv - from.uv) * share,
        color: std::array::from_fn(channel),
        normal: from.normal,
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use macroquad::prelude::WHITE;

    use super::*;

    /// Clips a square, whose texture coordinates equal its positions, to a window of 100 by 60.
    fn clipped(left: f32, top: f32, side: f32, radius: f32) -> Vec<Vertex> {
        let square = [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)]
            .map(|(x, y)| Vertex::new(left + x, top + y, 0.0, left + x, top + y, WHITE));
        let mut kept = Vec::new();
        clip(&square, Rect::new(0.0, 0.0, 100.0, 60.0), radius, &mut kept);
        kept
    }

    fn area(quads: &[Vertex]) -> f32 {
        let diagonal =
            |quad: &[Vertex], from: usize| (quad[from + 2].position - quad[from].position).truncate();
        quads.chunks_exact(4).map(|quad| diagonal(quad, 0).perp_dot(diagonal(quad, 1)).abs() / 2.0).sum()
    }

    #[test]
    fn a_quad_inside_is_kept_whole_and_one_outside_is_dropped() {
        assert_eq!([clipped(20.0, 20.0, 10.0, 10.0).len(), clipped(101.0, 20.0, 10.0, 10.0).len()], [4, 0]);
    }

    #[test]
    fn a_quad_over_an_edge_is_cut_there_and_its_picture_is_not_stretched() {
        let kept = clipped(90.0, 20.0, 20.0, 0.0);
        assert!((area(&kept) - 200.0).abs() < 0.01);
        assert!(
            kept.iter().all(|it| it.position.x < 100.01 && it.uv.distance(it.position.truncate()) < 0.01)
        );
    }

    #[test]
    fn a_quad_that_covers_the_window_takes_its_rounded_shape() {
        let rounded = 100.0 * 60.0 - (4.0 - PI) * 10.0 * 10.0;
        assert!((area(&clipped(-50.0, -50.0, 300.0, 10.0)) - rounded).abs() < 5.0);
    }
}
