//! Frames whatever matters now: the shooter, then the shot, and then what it hit.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::games::whirligig::{Event, Phase, View};

use crate::{fx::easing, gfx::Viewport, stage::px};

/// The room that is kept round a planet, when they are all shown.
const PLANET_MARGIN: f32 = 60.0;
/// The room round a tank that is aiming, which its arrow needs, and round any other.
const TANK_MARGINS: [f32; 2] = [190.0, 70.0];
/// The room that is kept round a shot, to see where it is going.
const SHOT_MARGIN: f32 = 130.0;
/// The room round a blast, and round a tank that has just been destroyed.
const BLAST_MARGINS: [f32; 2] = [170.0, 110.0];
const LARGEST_SCALE: f32 = 1.5;

/// A circle of the world that must be in the picture.
type Subject = (Vec2, f32);

#[derive(Default)]
pub(super) struct PlanetCamera {
    /// The two corners of the part of the world that is in view.
    corners: Option<[Vec2; 2]>,
    /// Where this turn's shot has exploded, or the tanks that it has destroyed.
    blasts: Vec<Subject>,
    kills: Vec<Subject>,
}

impl PlanetCamera {
    /// `is_own_turn` says whether someone at this device is to move. `clear` is the part of `field` that no words
    /// cover.
    pub(super) fn follow(
        &mut self,
        view: &View,
        events: &[Event],
        is_own_turn: bool,
        [field, clear]: [Rect; 2],
        dt: f32,
    ) -> Viewport {
        for &event in events {
            match event {
                Event::Exploded { pos, .. } => self.blasts.push((px(pos), BLAST_MARGINS[0])),
                Event::Destroyed { seat, .. } | Event::Burnt { seat, health: 0, .. } => {
                    self.kills.push((px(view.tanks[seat.index()].pos), BLAST_MARGINS[1]));
                }
                Event::TurnBegan { .. } => (self.blasts, self.kills) = Default::default(),
                _ => {}
            }
        }
        let wanted = bounds(self.subjects(view, is_own_turn));
        let rate = if view.shots.is_empty() { 3.0 } else { 5.0 };
        let corners = self.corners.get_or_insert(wanted);
        corners
            .iter_mut()
            .zip(wanted)
            .for_each(|(corner, goal)| *corner += (goal - *corner) * easing(rate, dt));
        frame(*corners, clear, is_turned(view, field))
    }

    fn subjects(&self, view: &View, is_own_turn: bool) -> Vec<Subject> {
        let shooter = px(view.tanks[view.mover.index()].pos);
        let rivals = view
            .tanks
            .iter()
            .filter(|tank| tank.health > 0)
            .map(|tank| px(tank.pos))
            .filter(|&pos| pos != shooter);
        let nearest_to = |point: Vec2| {
            let nearest =
                rivals.clone().min_by(|one, other| one.distance(point).total_cmp(&other.distance(point)));
            nearest.map(|pos| (pos, TANK_MARGINS[1]))
        };
        let aiming = [(shooter, TANK_MARGINS[0])].into_iter();
        match view.phase {
            // Whoever aims needs to see every target.
            Phase::Aiming if is_own_turn => {
                aiming.chain(rivals.clone().map(|pos| (pos, TANK_MARGINS[1]))).collect()
            }
            Phase::Flight if !view.shots.is_empty() => {
                let shots =
                    view.shots.iter().map(|shot| (px(shot.pos) + px(shot.velocity()) * 18.0, SHOT_MARGIN));
                shots.chain(nearest_to(px(view.shots[0].pos))).collect()
            }
            Phase::Flight | Phase::RoundOver if !self.kills.is_empty() => self.kills.clone(),
            Phase::Flight if !self.blasts.is_empty() => self.blasts.clone(),
            Phase::Aiming | Phase::Flight => aiming.chain(nearest_to(shooter)).collect(),
            _ => planets(view).collect(),
        }
    }
}

/// Shows all the planets.
pub(super) fn overview(view: &View, area: Rect) -> Viewport {
    frame(bounds(planets(view)), area, is_turned(view, area))
}

fn planets(view: &View) -> impl Iterator<Item = Subject> {
    view.sky.planets.iter().map(|planet| (px(planet.pos), planet.radius.to_px() + PLANET_MARGIN))
}

/// On a tall screen the world is turned on its side if that makes the planets larger. Only the planets and the whole
/// field decide that, so that the picture never turns within a round.
fn is_turned(view: &View, field: Rect) -> bool {
    let home = bounds(planets(view));
    field.h > field.w && fit(home, field, true) > fit(home, field, false)
}

/// The scale at which all between two corners shows in `area`.
fn fit([least, most]: [Vec2; 2], area: Rect, is_turned: bool) -> f32 {
    let size = most - least;
    (area.size() / if is_turned { Vec2::new(size.y, size.x) } else { size }).min_element()
}

fn frame([least, most]: [Vec2; 2], area: Rect, is_turned: bool) -> Viewport {
    let scale = fit([least, most], area, is_turned).min(LARGEST_SCALE);
    Viewport::camera(area, least.midpoint(most), scale, if is_turned { Vec2::Y } else { Vec2::X })
}

fn bounds(subjects: impl IntoIterator<Item = Subject>) -> [Vec2; 2] {
    subjects.into_iter().fold([Vec2::MAX, Vec2::MIN], |[least, most], (centre, radius)| {
        [least.min(centre - radius), most.max(centre + radius)]
    })
}
