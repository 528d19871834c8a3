//! A list of up to a few dozen names, in as many columns as keep it easiest to read.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::{PlayerId, protocol::MemberStatus};

use super::room_view::{RoomView, ScoreRow};
use crate::{
    gfx::{Align, Canvas, Paint, Text, Tint, palette},
    roster::Name,
    ui::{Layout, Ui},
};

const SPACING: f32 = 4.0;
/// A cell is this many times as high as its text, and needs about this many times its size in width.
const CELL_SHAPE: Vec2 = vec2(12.5, 1.55);

/// One name, with what is shown on each side of it.
pub(super) struct NameCell {
    pub(super) player: Option<PlayerId>,
    pub(super) place: Option<u8>,
    pub(super) name: Name,
    pub(super) points: Option<u32>,
    pub(super) status: Option<MemberStatus>,
    /// The colour in which the cell stands out, if it does.
    pub(super) highlight: Option<Color>,
}

impl NameCell {
    pub(super) fn of_score(view: &RoomView, ScoreRow { name, standing }: ScoreRow) -> Self {
        Self {
            player: standing.player,
            place: (standing.played > 0).then_some(standing.place),
            name,
            points: Some(standing.points),
            status: None,
            highlight: (standing.player.is_some() && standing.player == view.own).then_some(palette::CYAN),
        }
    }

    /// Everyone in the room, with their status. Once there is a score, they are in its order and have their points.
    pub(super) fn of_members(view: &RoomView) -> Vec<Self> {
        let highlight = |player| match view.own {
            Some(own) if own == player => Some(palette::CYAN),
            _ => (view.lobby.seat.is_some() && view.is_at_own_table(player)).then_some(palette::VIOLET),
        };
        let score = view.running_score();
        let unscored =
            view.present().filter(|it| score.iter().all(|row| row.standing.player != Some(it.player.id)));
        let unscored: Vec<_> = unscored
            .map(|person| Self {
                player: Some(person.player.id),
                place: None,
                name: Name::of(&person.player),
                points: None,
                status: Some(person.status),
                highlight: highlight(person.player.id),
            })
            .collect();
        let scored = score.into_iter().map(|row| {
            let player = row.standing.player;
            let status = Some(player.map_or(MemberStatus::Ready, |player| view.status_of(player)));
            Self { status, highlight: player.and_then(highlight), ..Self::of_score(view, row) }
        });
        scored.chain(unscored).collect()
    }

    /// `has_places` keeps room for a place, so that the names of a column line up.
    fn draw(&self, ui: &mut Ui, cell: Rect, size: f32, has_places: bool) {
        let is_absent =
            matches!(self.status, Some(MemberStatus::Gone | MemberStatus::Away | MemberStatus::SittingOut));
        let (mark, rounding) = (ui.canvas.mark(), (cell.h * 0.25).min(10.0));
        let wash = self.highlight.map_or(palette::PANEL, |color| palette::PANEL.mixed(color, 0.2));
        ui.canvas.panel(cell, rounding, wash.faded(0.94));
        ui.canvas.border(cell, rounding, 1.0, self.highlight.unwrap_or(palette::EDGE).faded(0.5));
        let (mut inside, text) = (cell.inset(size * 0.45, 0.0), Text::BODY.sized(size));
        if has_places {
            let (place, color) = self
                .place
                .map_or((String::new(), palette::MUTED), |it| (it.to_string(), palette::medal(it.into())));
            ui.canvas.text(&place, Rect { w: size * 1.3, ..inside }, text.color(color).centred());
            inside = Rect { x: inside.x + size * 1.6, w: inside.w - size * 1.6, ..inside };
        }
        if let Some(status) = self.status {
            inside.w -= size * 1.3;
            draw_status(
                &mut ui.canvas,
                vec2(inside.right() + size * 0.8, cell.center().y),
                size * 0.4,
                status,
            );
        }
        if let Some(points) = self.points.map(|points| points.to_string()) {
            ui.canvas.text(&points, inside, text.color(palette::GOLD).align(Align::Right));
            inside.w -= ui.canvas.text_width(&points, text) + size * 0.4;
        }
        ui.name(inside, &self.name, text);
        ui.canvas.fade_since(mark, if is_absent { 0.55 } else { 1.0 });
    }
}

/// Draws the cells down each column from the top of `rect`, with text of at most `largest`. Returns their places.
pub(super) fn draw(ui: &mut Ui, rect: Rect, cells: &[NameCell], largest: f32) -> Vec<Rect> {
    let arrangement = |columns: usize| {
        let rows = cells.len().div_ceil(columns).max(1);
        let pitch = (rect.size() + SPACING) / vec2(columns as f32, rows as f32);
        (((pitch - SPACING) / CELL_SHAPE).min_element().min(largest), rows, pitch)
    };
    let larger = |best: (f32, _, _), next: (f32, _, _)| if next.0 > best.0 { next } else { best };
    let (size, rows, pitch) = (2..=4).map(arrangement).fold(arrangement(1), larger);
    let pitch = vec2(pitch.x, pitch.y.min(size * 2.6 + SPACING));
    let has_places = cells.iter().any(|cell| cell.place.is_some());
    let draw_cell = |(index, cell): (usize, &NameCell)| {
        let corner = rect.point() + pitch * vec2((index / rows) as f32, (index % rows) as f32);
        let place = Rect::new(corner.x, corner.y, pitch.x - SPACING, pitch.y - SPACING);
        cell.draw(ui, place, size, has_places);
        place
    };
    cells.iter().enumerate().map(draw_cell).collect()
}

/// Draws a small sign for a status. Each has a shape of its own, so none depends on colour.
pub(super) fn draw_status(canvas: &mut Canvas, centre: Vec2, radius: f32, status: MemberStatus) {
    let mut line = |from: (f32, f32), to: (f32, f32), paint: Paint| {
        canvas.line(
            centre + Vec2::from(from) * radius,
            centre + Vec2::from(to) * radius,
            radius * 0.32,
            paint,
        );
    };
    match status {
        MemberStatus::Ready => {
            for arm in [(-0.95, 0.05), (0.95, -0.7)] {
                line((-0.3, 0.7), arm, Paint::neon(palette::GREEN, radius));
            }
        }
        MemberStatus::SittingOut | MemberStatus::NotDrawn => {
            line((-0.7, 0.0), (0.7, 0.0), palette::MUTED.into());
        }
        MemberStatus::Away | MemberStatus::Gone => {
            for slope in [-0.6, 0.6] {
                line((-0.6, -slope), (0.6, slope), palette::ORANGE.into());
            }
        }
        MemberStatus::Playing => canvas.disc(centre, radius * 0.6, Paint::neon(palette::CYAN, radius)),
        _ => canvas.ring(centre, radius, 1.5, palette::EDGE.mixed(palette::MUTED, 0.3)),
    }
}
