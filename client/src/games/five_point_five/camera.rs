//! Pans and zooms smoothly to keep a few points in view, in an arena that wraps. It never rotates.

use macroquad::prelude::Vec2;

use crate::{
    fx::easing,
    gfx::{Viewport, across_wrap},
};

/// The scale at which ships and pickups read well. A lone player's view stays at least this close.
const READABLE_SCALE: f32 = 0.54;
/// A screen that shows the whole arena at this scale is large enough to be left at that.
const LARGE_SCALE: f32 = 0.48;
/// The camera shows the whole arena rather than zoom in by less than the first of these, and it closes in
/// again only for the second. The gap keeps it from going to and fro.
const LEAST_ZOOM: (f32, f32) = (1.06, 1.22);
/// How long a closer view must have been possible before the camera leaves the whole arena.
const PATIENCE_SECONDS: f32 = 0.7;
/// The rates, per second, at which the camera nears its goal.
const PAN_RATE: f32 = 4.5;
const DRIFT_HOME_RATE: f32 = 2.6;
const ZOOM_IN_RATE: f32 = 2.0;
const ZOOM_OUT_RATE: f32 = 4.5;
/// A point that must be seen is never nearer to the edge of the view than this, in arena pixels.
const LEAST_ROOM: f32 = 50.0;
/// A point that is further away than this share of the arena pulls less and less, so that the camera does
/// not swing when it crosses to the other side.
const FULL_PULL: f32 = 0.4;
/// A lone player's ship stays within this share of the way from the middle to the edge, clear of their thumbs.
const FURTHEST_OFF_CENTRE: f32 = 0.4;

/// A thing to keep in view.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) at: Vec2,
    /// How far ahead of it to look.
    pub(super) lead: Vec2,
}

/// What the camera is asked to show. With no subjects, it shows the whole arena.
#[derive(Default)]
pub(super) struct Framing {
    /// These are always in view.
    pub(super) required: Vec<Subject>,
    /// These are in view too, unless that would make a lone player's ship too small.
    pub(super) wanted: Vec<Subject>,
    /// How much to show round each subject, in arena pixels.
    pub(super) room: f32,
    pub(super) closest_scale: f32,
    /// Whether the camera moves only if the screen is too small to do without.
    pub(super) is_calm: bool,
    /// How much of the bottom of the screen is under the player's thumbs. A close view keeps the action above it.
    pub(super) covered: f32,
}

/// The point in the middle of the view, and the scale.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Shot {
    focus: Vec2,
    scale: f32,
}

#[derive(Default)]
pub(super) struct Camera {
    /// The first shot follows the goal and the second follows the first, so that a move starts gently.
    shots: Option<[Shot; 2]>,
    /// How much longer the camera will stay on the whole arena.
    patience: f32,
}

impl Camera {
    /// `whole` is the view of the whole `arena`.
    pub(super) fn update(&mut self, framing: &Framing, whole: Viewport, arena: Vec2, dt: f32) {
        let lift = whole.direction_to_world(Vec2::Y) * framing.covered / 2.0;
        let close =
            framing.shot(whole, arena).map(|shot| Shot { focus: shot.focus + lift / shot.scale, ..shot });
        let least_zoom = if self.patience > 0.0 { LEAST_ZOOM.1 } else { LEAST_ZOOM.0 };
        let is_needed = framing.widest_scale(whole) > whole.scale;
        let close = close.filter(|shot| is_needed || shot.scale > whole.scale * least_zoom);
        self.patience = match close {
            None => PATIENCE_SECONDS,
            Some(_) if is_needed => 0.0,
            Some(_) => self.patience - dt,
        };
        let close = close.filter(|_| self.patience <= 0.0);
        let goal = close.unwrap_or(Shot { focus: arena / 2.0, scale: whole.scale });

        let [ahead, shown] = self.shots.get_or_insert([goal; 2]);
        let pan = easing(if close.is_some() { PAN_RATE } else { DRIFT_HOME_RATE }, dt);
        let zoom = easing(if goal.scale > shown.scale { ZOOM_IN_RATE } else { ZOOM_OUT_RATE }, dt);
        ahead.focus += across_wrap(goal.focus - ahead.focus, arena) * pan;
        ahead.scale += (goal.scale - ahead.scale) * zoom;
        shown.focus += (ahead.focus - shown.focus) * pan;
        shown.scale += (ahead.scale - shown.scale) * zoom;
        // A ship that outruns the camera, or goes through a portal, widens the view at once.
        let required = framing.required.iter().map(|subject| subject.at);
        shown.scale = shown.scale.min(scale_to_show(required, shown.focus, LEAST_ROOM, whole, arena));
        shown.scale = shown.scale.max(whole.scale);
    }

    pub(super) fn viewport(&self, whole: Viewport) -> Viewport {
        self.shots.map_or(whole, |[_, shown]| whole.looking_at(shown.focus, shown.scale))
    }
}

impl Framing {
    fn widest_scale(&self, whole: Viewport) -> f32 {
        if self.required.len() == 1 && whole.scale < LARGE_SCALE { READABLE_SCALE } else { whole.scale }
    }

    /// The closest shot that shows the subjects, if there is any reason to close in.
    fn shot(&self, whole: Viewport, arena: Vec2) -> Option<Shot> {
        let points = || self.required.iter().chain(&self.wanted).map(|subject| subject.at + subject.lead);
        let (anchor, widest) = (points().next()?, self.widest_scale(whole));
        if self.is_calm {
            return (widest > whole.scale).then_some(Shot { focus: anchor, scale: widest });
        }
        let pulls = || {
            points().map(|point| {
                let offset = across_wrap(point - anchor, arena);
                let fading = (arena / 2.0 - offset.abs()) * FULL_PULL / (0.5 - FULL_PULL);
                offset.clamp(-fading.abs(), fading.abs())
            })
        };
        let middle = (pulls().fold(Vec2::ZERO, Vec2::min) + pulls().fold(Vec2::ZERO, Vec2::max)) / 2.0;
        let scale = scale_to_show(points(), anchor + middle, self.room, whole, arena);
        let scale = scale.min(self.closest_scale).max(widest);
        // When not everything fits, a lone player's ship keeps its room and the rest is left out.
        let half_view = whole.looking_at(anchor, scale).half_view();
        let slack = (half_view - self.room).clamp(Vec2::ZERO, half_view * FURTHEST_OFF_CENTRE);
        let slack = if self.required.len() == 1 { slack } else { arena };
        Some(Shot { focus: anchor + middle.clamp(-slack, slack), scale })
    }
}

/// The largest scale at which a view of `focus` shows all the points, with `room` round each.
fn scale_to_show(
    points: impl Iterator<Item = Vec2>,
    focus: Vec2,
    room: f32,
    whole: Viewport,
    arena: Vec2,
) -> f32 {
    let extent = points.map(|point| across_wrap(point - focus, arena).abs()).fold(Vec2::ZERO, Vec2::max);
    (whole.half_view() / (extent + room)).min_element() * whole.scale
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::{Rect, vec2};

    use super::*;

    const ARENA: Vec2 = vec2(1600.0, 900.0);
    const LAPTOP: Rect = Rect { x: 0.0, y: 0.0, w: 850.0, h: 478.0 };
    const PHONE: Rect = Rect { x: 0.0, y: 0.0, w: 298.0, h: 530.0 };
    const DT: f32 = 1.0 / 60.0;

    fn framing(required: &[Vec2], wanted: &[Vec2]) -> Framing {
        let subjects = |points: &[Vec2]| points.iter().map(|&at| Subject { at, lead: Vec2::ZERO }).collect();
        Framing {
            required: subjects(required),
            wanted: subjects(wanted),
            room: 200.0,
            closest_scale: 0.9,
            ..Framing::default()
        }
    }

    fn run(camera: &mut Camera, framing: &Framing, screen: Rect, frames: u32) -> Viewport {
        let whole = Viewport::fit(ARENA, screen);
        (0..frames).for_each(|_| camera.update(framing, whole, ARENA, DT));
        camera.viewport(whole)
    }

    fn settled(framing: &Framing, screen: Rect) -> Viewport {
        run(&mut Camera::default(), framing, screen, 600)
    }

    fn shows(viewport: Viewport, point: Vec2, room: f32) -> bool {
        (across_wrap(point - viewport.focus, ARENA).abs() + room).cmple(viewport.half_view() + 0.5).all()
    }

    fn is_whole(viewport: Viewport) -> bool {
        viewport.half_view().distance(ARENA / 2.0) < 1.0 && shows(viewport, ARENA / 2.0, 449.0)
    }

    #[test]
    fn ships_that_fight_across_an_edge_are_framed_together_with_room() {
        let (own, rival) = (vec2(1550.0, 880.0), vec2(120.0, 40.0));
        let viewport = settled(&framing(&[own], &[rival]), LAPTOP);
        assert!(viewport.scale > 0.8 && shows(viewport, own, 200.0) && shows(viewport, rival, 200.0));
    }

    #[test]
    fn a_large_screen_shows_the_whole_arena_when_ships_are_far_apart_and_a_phone_stays_readable() {
        let (own, rivals) = (vec2(200.0, 100.0), [vec2(1000.0, 540.0), vec2(600.0, 300.0)]);
        assert!(is_whole(settled(&framing(&[own], &rivals), LAPTOP)));
        let phone = settled(&framing(&[own], &rivals), PHONE);
        assert!(phone.scale > READABLE_SCALE - 0.01 && shows(phone, own, 200.0));
    }

    #[test]
    fn a_far_rival_does_not_push_a_lone_ship_under_the_thumbs() {
        let own = vec2(900.0, 450.0);
        let phone = settled(&framing(&[own], &[vec2(280.0, 450.0)]), PHONE);
        assert!((0.5..0.71).contains(&(phone.to_screen(own).y / PHONE.h)));
    }

    #[test]
    fn a_rival_who_follows_from_below_is_shown_above_the_thumbs() {
        let (own, rival) = (vec2(500.0, 450.0), vec2(980.0, 450.0));
        let phone = settled(&Framing { covered: 130.0, ..framing(&[own], &[rival]) }, PHONE);
        let rivals_tail = phone.to_screen(rival + Vec2::X * 25.0);
        assert!(phone.to_screen(own).y > 60.0 && rivals_tail.y < PHONE.h - 130.0);
    }

    #[test]
    fn a_spectator_and_a_couch_see_every_ship_even_on_a_phone() {
        let ships = [vec2(200.0, 100.0), vec2(950.0, 500.0), vec2(1300.0, 700.0)];
        for framing in [framing(&[], &ships), framing(&ships, &[])] {
            let viewport = settled(&framing, PHONE);
            assert!(ships.iter().all(|&ship| shows(viewport, ship, 0.0)));
        }
    }

    #[test]
    fn an_own_ship_is_in_view_in_the_very_frame_in_which_it_leaves_a_portal() {
        let mut camera = Camera::default();
        run(&mut camera, &framing(&[vec2(400.0, 200.0)], &[]), PHONE, 300);
        let exit = vec2(1100.0, 550.0);
        assert!(shows(run(&mut camera, &framing(&[exit], &[]), PHONE, 1), exit, 20.0));
    }

    #[test]
    fn the_camera_never_jumps_while_ships_fly_over_the_edges() {
        for screen in [LAPTOP, PHONE] {
            let (mut camera, mut last) = (Camera::default(), None::<Viewport>);
            for frame in 0..3000 {
                let at = |velocity: Vec2| (velocity * frame as f32).rem_euclid(ARENA);
                let now =
                    run(&mut camera, &framing(&[at(vec2(4.0, 1.0))], &[at(vec2(-3.0, 2.5))]), screen, 1);
                let last = last.replace(now).unwrap_or(now);
                assert!(now.focus.distance(last.focus) < 25.0, "frame {frame}");
                assert!((now.scale / last.scale - 1.0).abs() < 0.03, "frame {frame}");
            }
        }
    }

    #[test]
    fn ships_that_only_pass_each_other_do_not_move_the_camera() {
        let mut camera = Camera::default();
        run(&mut camera, &Framing::default(), LAPTOP, 1);
        let passing = framing(&[vec2(300.0, 300.0)], &[vec2(350.0, 300.0)]);
        assert!(is_whole(run(&mut camera, &passing, LAPTOP, 30)));
        assert!(!is_whole(run(&mut camera, &passing, LAPTOP, 60)));
    }

    #[test]
    fn a_calm_camera_stays_still_on_a_large_screen_and_never_zooms_on_a_phone() {
        let calm = Framing { is_calm: true, ..framing(&[vec2(300.0, 300.0)], &[vec2(350.0, 300.0)]) };
        assert!(is_whole(settled(&calm, LAPTOP)));
        assert_eq!(settled(&calm, PHONE).scale, READABLE_SCALE);
    }
}
