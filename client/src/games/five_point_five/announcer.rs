//! Announces each phase of a round, in large letters, in music and in the status line.

use macroquad::prelude::{Color, Rect, vec2};
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::five_point_five::{Phase, Status},
};

use super::{help, scene::ArenaScene};
use crate::{
    audio::{AudioQueue, music, ui_sounds},
    fx::ease_out,
    gfx::{Lettering, Paint, Tint, palette},
    roster::ViewMode,
    stage::px,
    ui::{Layout, Ui},
};

const DUEL_SECONDS: f32 = 2.0;

/// A part of a round that gets its own announcement.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum AnnouncedPhase {
    #[default]
    Countdown,
    Rocks,
    Crumbling,
    Duel,
    Closing,
    RoundOver(Option<Seat>),
}

impl AnnouncedPhase {
    fn of(ArenaScene { view, confirmed, .. }: &ArenaScene) -> Self {
        match confirmed.phase {
            // Nothing can stop a countdown, so "Go" need not wait for the server.
            Phase::Countdown if view.phase == Phase::Countdown => Self::Countdown,
            Phase::Duel if confirmed.closing_radius.is_some() => Self::Closing,
            Phase::Duel => Self::Duel,
            Phase::RoundOver { winner, .. } => Self::RoundOver(winner),
            _ if confirmed.crumbling => Self::Crumbling,
            _ => Self::Rocks,
        }
    }
}

#[derive(Default)]
pub(super) struct Announcer {
    round_phase: AnnouncedPhase,
    /// The seconds since the phase began.
    age: f32,
    danger: f32,
    /// The last number of the countdown that made a sound.
    counted: u32,
    status: String,
}

impl Announcer {
    pub(super) fn update(&mut self, scene: &ArenaScene, dt: f32, audio: &mut AudioQueue) {
        let round_phase = AnnouncedPhase::of(scene);
        audio.music = match round_phase {
            AnnouncedPhase::Duel | AnnouncedPhase::Closing => Some(&music::CLIMAX),
            AnnouncedPhase::RoundOver(_) => None,
            _ => Some(&music::ACTION),
        };
        let count = if round_phase == AnnouncedPhase::Countdown {
            scene.view.ticks_left.div_ceil(TICKS_PER_SECOND)
        } else {
            0
        };
        if std::mem::replace(&mut self.counted, count) != count && count > 0 {
            audio.play(ui_sounds::COUNT);
        }
        self.age = match (self.status.is_empty(), round_phase == self.round_phase) {
            // Whoever arrives in the middle of a phase has missed its announcement.
            (true, _) => scene.confirmed.phase_ticks as f32 / TICKS_PER_SECOND as f32,
            (false, true) => self.age + dt,
            (false, false) => 0.0,
        };
        self.round_phase = round_phase;
        let change =
            if matches!(round_phase, AnnouncedPhase::Duel | AnnouncedPhase::Closing) { 6.0 } else { -0.7 };
        // Someone who arrives in the middle of a duel sees its colour at once, with no fade.
        let seconds = if self.status.is_empty() { 1.0 } else { dt };
        self.danger = (self.danger + change * seconds).clamp(0.0, 1.0);

        let phase = match round_phase {
            AnnouncedPhase::Countdown => "countdown".into(),
            AnnouncedPhase::Rocks => "rocks".into(),
            AnnouncedPhase::Crumbling => "rocks, which are crumbling".into(),
            AnnouncedPhase::Duel => "duel".into(),
            AnnouncedPhase::Closing => "duel, and the arena is closing in".into(),
            AnnouncedPhase::RoundOver(Some(winner)) => format!("won by {}", scene.roster.name(winner)),
            AnnouncedPhase::RoundOver(None) => "drawn".into(),
        };
        self.status = format!("Round {}: {phase}.", scene.confirmed.round);
    }

    pub(super) fn status(&self) -> &str {
        &self.status
    }

    /// How red the arena is: 0 while there are rocks, and 1 in the duel.
    pub(super) fn danger(&self) -> f32 {
        self.danger
    }

    pub(super) fn draw(&self, ui: &mut Ui, scene: &ArenaScene) {
        let arena = scene.viewport.rect;
        match self.round_phase {
            AnnouncedPhase::Countdown => draw_countdown(ui, scene),
            AnnouncedPhase::Rocks => self.draw_headline(ui, arena, 0.9, ("Go!", 54.0, palette::WHITE), ""),
            AnnouncedPhase::Crumbling => {
                self.draw_headline(ui, arena, 2.2, ("The rocks crumble", 20.0, palette::GOLD), "");
            }
            AnnouncedPhase::Duel => {
                if self.age < 0.6 && scene.quality.flashes {
                    ui.canvas.panel(
                        arena,
                        6.0,
                        Paint::additive(palette::RED.faded(0.5 - self.age / 1.2), 0.0),
                    );
                }
                self.draw_hazard_tape(ui, arena);
                self.draw_headline(
                    ui,
                    arena,
                    DUEL_SECONDS,
                    ("Duel", 84.0, palette::RED),
                    "Shots hurt now. Last ship wins.",
                );
            }
            AnnouncedPhase::Closing => {
                self.draw_headline(
                    ui,
                    arena,
                    2.4,
                    ("Closing in", 28.0, palette::RED),
                    "Stay inside the ring.",
                );
            }
            AnnouncedPhase::RoundOver(winner) => self.draw_round_result(ui, scene, winner),
        }
        let own = scene.roster.solo().and_then(|seat| scene.confirmed.ships.get(seat.index()));
        let note = match (own.map(|ship| ship.status), self.round_phase) {
            (None, _) if scene.roster.own.is_empty() => match scene.roster.mode {
                ViewMode::Live => "Watching",
                ViewMode::Queued => "Watching. You play in the next match.",
                _ => return,
            },
            (Some(Status::Wrecked), _) => "Wrecked. Back in a moment…",
            (Some(Status::Destroyed), AnnouncedPhase::Duel | AnnouncedPhase::Closing) => {
                "You are out for this round."
            }
            _ => return,
        };
        ui.text_pill(note, arena.inset(8.0, 10.0).cut_bottom(30.0));
    }

    /// Two striped bands shoot across the arena from opposite sides, and run while the duel is announced.
    fn draw_hazard_tape(&self, ui: &mut Ui, arena: Rect) {
        const PITCH: f32 = 36.0;
        let paint = Paint::additive(palette::RED.faded((DUEL_SECONDS - self.age) * 1.6), 10.0);
        let reach = (arena.w - 16.0) * ease_out(self.age * 2.5);
        for side in [-1.0, 1.0].into_iter().filter(|_| self.age < DUEL_SECONDS) {
            let start = arena.center() + vec2(8.0 - arena.w / 2.0, 92.0) * side;
            let at = |along: f32, across: f32| start + vec2(along, across) * side;
            for edge in [-12.0, 12.0] {
                ui.canvas.line(at(0.0, edge), at(reach, edge), 1.5, paint);
            }
            let stripes = std::iter::successors(Some(self.age * 160.0 % PITCH), |along| Some(along + PITCH));
            for along in stripes.take_while(|along| along + 12.0 < reach) {
                ui.canvas.line(at(along, 5.0), at(along + 10.0, -5.0), 6.0, paint);
            }
        }
    }

    fn draw_round_result(&self, ui: &mut Ui, scene: &ArenaScene, winner: Option<Seat>) {
        let arena = scene.viewport.rect;
        let Some(winner) = winner else {
            return self.draw_headline(
                ui,
                arena,
                f32::MAX,
                ("Draw", 44.0, palette::WHITE),
                "Nobody wins this round.",
            );
        };
        let wins = scene.confirmed.ships.get(winner.index()).map_or(0, |ship| ship.wins);
        let prize = if wins >= scene.confirmed.wins_needed { "match" } else { "round" };
        let (headline, detail) = if scene.roster.solo() == Some(winner) {
            ("You win".into(), format!("The {prize} is yours."))
        } else {
            (format!("{prize} over"), format!("{} wins the {prize}.", scene.roster.name(winner)))
        };
        self.draw_headline(ui, arena, f32::MAX, (&headline, 44.0, palette::seat(winner)), &detail);
    }

    /// Shows a headline, given as its text, height and colour, for the first `seconds` of the phase.
    fn draw_headline(
        &self,
        ui: &mut Ui,
        arena: Rect,
        seconds: f32,
        headline: (&str, f32, Color),
        detail: &str,
    ) {
        if self.age > seconds {
            return;
        }
        let (text, height, color) = headline;
        let landing = ease_out(self.age * 4.0);
        let mark = ui.canvas.mark();
        let mut rect = arena.inset(24.0, 0.0).middle(arena.w, height + 56.0);
        let style = Lettering::new(height * (1.6 - 0.6 * landing), color).glowing();
        ui.canvas.letter(text, rect.cut_top(height + 16.0), style);
        ui.text_pill(detail, rect);
        ui.canvas.fade_since(mark, landing.min((seconds - self.age) * 2.5));
    }
}

fn draw_countdown(ui: &mut Ui, scene: &ArenaScene) {
    let arena = scene.viewport.rect;
    let seconds = scene.view.ticks_left as f32 / TICKS_PER_SECOND as f32;
    // The opacity is never quite 0, so that a replay that is paused on a whole second shows its number.
    let landing = ease_out((seconds.ceil() - seconds) * 4.0 + 0.15);
    let mut rect = arena.middle(arena.w, 110.0);
    let round = format!("Round {}", scene.view.round);
    ui.canvas.letter(&round, rect.cut_top(24.0), Lettering::new(16.0, palette::CYAN).glowing());
    let style = Lettering::new(54.0 * (1.3 - 0.3 * landing), palette::WHITE.faded(landing)).glowing();
    ui.canvas.letter(&seconds.ceil().max(1.0).to_string(), rect, style);

    if let Some(own) = scene.roster.solo().and_then(|seat| scene.view.ships.get(seat.index())) {
        // The hints go in the half of the arena that the player's ship is not in.
        let is_low = scene.viewport.to_screen(px(own.pos)).y > arena.center().y;
        let mut rest = arena.inset(8.0, if ui.is_tall() { 100.0 } else { 10.0 });
        let mut hints = if is_low { rest.cut_top(62.0) } else { rest.cut_bottom(62.0) };
        ui.text_pill("Clear the rocks, then duel.", hints.cut_top(27.0));
        ui.text_pill(&help::controls_hint(ui), hints);
    }
}
