//! Draws the arena and everything in it, from back to front.

use macroquad::prelude::Rect;
use seedcade_shared::games::five_point_five::{RockKind, View};

use super::{
    art,
    effects::{ArenaEffects, BURNING_HULL},
    grid,
    hazards::{self, HazardLook},
    labels,
    rocks::{self, DrawnRock},
    scene::{ArenaScene, SMALLEST_SHIP},
    ship_art, sky, weapons,
};
use crate::{
    gfx::{Canvas, Paint, Tint, Viewport, around, palette},
    roster::ViewMode,
    stage::{direction, px, ships},
    ui::{Layout, Ui},
};

/// How far a glow may reach beyond the thing that has it, in arena pixels.
const HALO: f32 = 24.0;
const PICKUP_RADIUS: f32 = 19.0;
const BLINKING_TICKS: u16 = 150;

/// Draws the arena. `danger` turns its edges red, from 0 while there are rocks to 1 in the duel.
pub(super) fn draw(ui: &mut Ui, scene: &ArenaScene, effects: &ArenaEffects, danger: f32) {
    let Ui { canvas, screen, .. } = ui;
    let ArenaScene { view, viewport, window, .. } = *scene;
    let color = art::arena_color(view.arena_kind);
    sky::draw(canvas, viewport, color, scene.time);
    // The red closes in on a player whose hull is nearly gone.
    let is_failing =
        scene.visible_ships().any(|it| scene.roster.solo() == Some(it.seat) && it.hull < BURNING_HULL);
    let (red, pulse) = if is_failing { (0.6, 0.12) } else { (0.26, 0.04) };
    sky::draw_red_edges(canvas, window, danger * (red + pulse * (scene.time * 3.0).sin()));
    grid::draw(canvas, scene, effects, color);
    for hazard in &view.hazards {
        let (flash, share, lag) = (effects.hazard_flash(hazard), scene.quality.share, scene.motion.lag());
        hazards::draw(canvas, hazard, viewport, HazardLook { time: scene.time, flash, share, lag });
    }
    draw_closing_ring(canvas, scene);
    effects.draw_behind(canvas, scene);
    draw_rocks(canvas, scene, effects);
    view.mines.iter().for_each(|mine| weapons::draw_mine(canvas, scene, mine));
    effects.draw_particles(canvas, viewport);
    draw_pickups(canvas, scene);
    view.bullets.iter().for_each(|bullet| weapons::draw_bullet(canvas, scene, bullet));
    let turrets = view.ships.iter().filter(|ship| ship.at_edge);
    for ship in turrets.chain(scene.visible_ships().filter(|ship| !ship.at_edge)) {
        ship_art::draw(canvas, scene, ship, effects);
        labels::draw_label(canvas, scene, ship);
    }
    effects.draw_in_front(canvas, scene);
    if !matches!(scene.roster.mode, ViewMode::Demo | ViewMode::Highlight) {
        labels::draw_pointers(canvas, scene);
    }
    if scene.roster.mode != ViewMode::Demo {
        draw_surround(canvas, *screen, window);
        canvas.border(
            window,
            6.0,
            1.2 + danger,
            Paint::neon(color.mixed(palette::RED, danger).faded(0.8), 6.0),
        );
    }
}

/// Draws a preview of a level: the hazards, the rocks, the direction of each, and the ships' starting places.
pub(super) fn draw_level(canvas: &mut Canvas, rect: Rect, view: &View) {
    let viewport = Viewport::fit(px(view.arena), rect.inset(rect.w * 0.045, rect.w * 0.045));
    let (mark, color) = (canvas.mark(), art::arena_color(view.arena_kind));
    sky::draw(canvas, viewport, color, 0.0);
    for hazard in &view.hazards {
        hazards::draw(canvas, hazard, viewport, HazardLook { share: 0.5, ..HazardLook::at(0.0) });
    }
    for rock in &view.rocks {
        let centre = viewport.to_screen(px(rock.pos));
        let course =
            viewport.direction_to_screen(px(rock.vel).normalize_or_zero()) * rock.radius.to_px() * 1.6;
        let color = rocks::color(rock.kind, view.round, rock.family);
        canvas.line(centre, centre + course * viewport.scale, 1.0, color.faded(0.6));
        let turn = viewport.direction_to_screen(direction(rock.angle)) * viewport.scale;
        DrawnRock { rock, round: view.round, centre, turn, flash: 0.0, time: 0.0 }.draw(canvas);
    }
    for ship in &view.ships {
        let nose = viewport.direction_to_screen(direction(ship.heading)) * 7.0;
        ships::ship(canvas, ship.seat, viewport.to_screen(px(ship.pos)), nose, art::ship_color(ship));
    }
    canvas.clip_since(mark, viewport.rect, 6.0);
    canvas.border(viewport.rect, 6.0, 1.0, color.faded(0.8));
}

/// Reddens all that is outside the safe circle, in each copy of the arena that is in view.
fn draw_closing_ring(canvas: &mut Canvas, ArenaScene { view, viewport, window, time, .. }: &ArenaScene) {
    let Some(radius) = view.closing_radius else { return };
    let (arena, radius) = (px(view.arena), radius.to_px() * viewport.scale);
    let size = viewport.direction_to_screen(arena).abs() * viewport.scale;
    let beyond = (size.length() / 2.0 - radius).max(1.0);
    let heat = 0.17 + 0.04 * (time * 5.0).sin();
    for centre in viewport.wrapped(arena / 2.0, arena.max_element() / 2.0) {
        let Some(shown) = around(centre, size.x, size.y).intersect(*window) else { continue };
        let mark = canvas.mark();
        canvas.ring(centre, radius + beyond / 2.0, beyond, Paint::additive(palette::RED.faded(heat), 0.0));
        canvas.ring(centre, radius, 2.5, Paint::neon(palette::RED, 18.0));
        canvas.clip_since(mark, shown, 0.0);
    }
}

fn draw_rocks(canvas: &mut Canvas, scene: &ArenaScene, effects: &ArenaEffects) {
    let ArenaScene { view, motion, viewport, time, .. } = *scene;
    // The rich rock is drawn last, so that no other rock hides it.
    let those = |is_rich| view.rocks.iter().filter(move |rock| (rock.kind == RockKind::Rich) == is_rich);
    for rock in those(false).chain(those(true)) {
        let turn = viewport.direction_to_screen(motion.spin(rock.angle, rock.spin)) * viewport.scale;
        for centre in viewport.wrapped(motion.place(rock.pos, rock.vel), rock.radius.to_px() * 1.5 + HALO) {
            DrawnRock { rock, round: view.round, centre, turn, flash: effects.rock_flash(rock.id), time }
                .draw(canvas);
        }
    }
}

fn draw_pickups(canvas: &mut Canvas, ArenaScene { view, motion, viewport, time, .. }: &ArenaScene) {
    let radius = (PICKUP_RADIUS * viewport.scale).max(SMALLEST_SHIP);
    for pickup in &view.pickups {
        let mark = canvas.mark();
        for centre in viewport.wrapped(motion.place(pickup.pos, pickup.vel), 2.0 * HALO) {
            art::power_up(canvas, pickup.power_up, centre, radius, *time);
        }
        if pickup.ticks_left < BLINKING_TICKS {
            canvas.fade_since(mark, 0.6 + 0.4 * (time * 16.0).sin());
        }
    }
}

/// Covers whatever was drawn over the arena's edges.
fn draw_surround(canvas: &mut Canvas, screen: Rect, arena: Rect) {
    let screen = screen.inset(-2.0 * HALO, -2.0 * HALO);
    for side in [
        Rect { h: arena.top() - screen.top(), ..screen },
        Rect { y: arena.bottom(), h: screen.bottom() - arena.bottom(), ..screen },
        Rect { x: screen.left(), w: arena.left() - screen.left(), ..arena },
        Rect { x: arena.right(), w: screen.right() - arena.right(), ..arena },
    ] {
        canvas.fill_rect(side, palette::NIGHT);
    }
}
