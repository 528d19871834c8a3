//! Announces each phase of a round, in large letters and in the status line.

use macroquad::prelude::{Color, Rect, vec2};
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::five_point_five::{Event, Mode, Phase, Status, View},
};

use super::{art, countdown, framing::Kill, modes, outcome, perk_picker::PerkPicker, scene::ArenaScene};
use crate::{
    audio::{AudioQueue, ui_sounds},
    fx::ease_out,
    gfx::{Lettering, Paint, Tint, palette},
    roster::{Roster, ViewMode},
    ui::{Layout, Ui},
};

const DUEL_SECONDS: f32 = 1.6;
const DUEL_HEIGHT: f32 = 38.0;
/// A destroyed player is told about the edge for this long.
const EDGE_HINT_SECONDS: f32 = 6.0;
/// A headline and its sentence cover this much of the top of the arena, with room for a ship.
const HEADLINE_REACH: f32 = 160.0;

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
    /// The last number of the countdown that made a sound.
    counted: u32,
    /// The seconds for which the hint about the edge has applied.
    seconds_out: f32,
    /// The latest loss of a ship at this device.
    loss: Option<Kill>,
    /// Whether this phase's headline stands low, because the player's ship was where it usually goes.
    is_headline_low: bool,
    status: String,
}

impl Announcer {
    pub(super) fn update(
        &mut self,
        scene: &ArenaScene,
        picker: &PerkPicker,
        events: &[Event],
        dt: f32,
        audio: &mut AudioQueue,
    ) {
        let round_phase = AnnouncedPhase::of(scene);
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
        if std::mem::replace(&mut self.round_phase, round_phase) != round_phase {
            let own = scene.roster.solo().and_then(|seat| scene.ship(seat));
            let height = |ship| scene.viewport.to_screen(scene.motion.pose(ship).0).y - scene.window.y;
            self.is_headline_low = own.is_some_and(|ship| height(ship) < HEADLINE_REACH);
        }
        if let Some(loss) = events.iter().filter_map(Kill::of).find(|it| scene.roster.is_own(it.victim)) {
            (self.loss, self.seconds_out) = (Some(loss), 0.0);
        }
        let is_out = self.edge_hint(scene.confirmed, scene.roster).is_some();
        self.seconds_out = if is_out { self.seconds_out + dt } else { 0.0 };
        self.status = self.describe(scene, picker);
    }

    fn describe(&self, ArenaScene { confirmed, roster, .. }: &ArenaScene, picker: &PerkPicker) -> String {
        let phase = match self.round_phase {
            AnnouncedPhase::Countdown => "countdown".into(),
            AnnouncedPhase::Rocks => "rocks".into(),
            AnnouncedPhase::Crumbling => "rocks, which are crumbling".into(),
            AnnouncedPhase::Duel => "duel".into(),
            AnnouncedPhase::Closing => "duel, and the arena is closing in".into(),
            AnnouncedPhase::RoundOver(winner) => match winner
                .and_then(|seat| confirmed.ships.get(seat.index()))
            {
                Some(ship) if confirmed.mode == Mode::Race => format!("led by {}", roster.name(ship.seat)),
                Some(ship) => format!("won by {}", outcome::side_name(roster, ship)),
                None => "drawn".into(),
            },
        };
        let mut sentences = vec![format!("Round {}: {phase}.", confirmed.round)];
        if self.round_phase == AnnouncedPhase::Countdown {
            let arena = confirmed.arena_kind.map(modes::arena_words);
            sentences.extend(arena.map(|(name, effect)| format!("{name}. {effect}")));
            let own = roster.solo().filter(|_| confirmed.mode != Mode::Classic);
            sentences.extend(own.map(|seat| modes::goal(confirmed, seat)));
        }
        sentences.extend(self.edge_hint(confirmed, roster).map(String::from));
        sentences.extend(picker.describe(roster));
        sentences.join(" ")
    }

    /// Tells the destroyed players at this device what they can still do. Revision 1 has no dash, and no edge.
    fn edge_hint(&self, view: &View, roster: &Roster) -> Option<&'static str> {
        let mut own = view.ships.iter().filter(|ship| roster.is_own(ship.seat));
        let is_out = own.any(|ship| ship.status == Status::Destroyed && ship.dash.is_some());
        (is_out && view.phase == Phase::Duel).then_some("Out! Fire from the edge to push ships.")
    }

    pub(super) fn status(&self) -> &str {
        &self.status
    }

    pub(super) fn draw(&self, ui: &mut Ui, scene: &ArenaScene) {
        let window = scene.window;
        // Headlines keep to the top, because the camera holds the fight in the middle.
        let drop = if self.is_headline_low { HEADLINE_REACH + 50.0 } else { (window.h * 0.04).max(10.0) };
        let top = Rect { y: window.y + drop, ..window };
        match self.round_phase {
            AnnouncedPhase::Countdown => countdown::draw(ui, scene.view, scene.roster, window),
            AnnouncedPhase::Rocks => self.draw_headline(ui, top, 0.7, ("Go!", 38.0, palette::WHITE), ""),
            AnnouncedPhase::Crumbling => {
                self.draw_headline(ui, top, 1.8, ("The rocks crumble", 16.0, palette::GOLD), "");
            }
            AnnouncedPhase::Duel => {
                if self.age < 0.6 && scene.quality.flashes {
                    ui.canvas.panel(
                        window,
                        6.0,
                        Paint::additive(palette::RED.faded(0.24 - self.age / 2.5), 0.0),
                    );
                }
                self.draw_hazard_tape(ui, Rect { h: DUEL_HEIGHT + 16.0, ..top });
                let rule = modes::duel_rule(scene.confirmed.mode);
                self.draw_headline(ui, top, DUEL_SECONDS, ("Duel", DUEL_HEIGHT, palette::RED), rule);
            }
            AnnouncedPhase::Closing => {
                self.draw_headline(ui, top, 2.0, ("Closing in", 22.0, palette::RED), "Stay inside the ring.");
            }
            AnnouncedPhase::RoundOver(winner) => self.draw_round_result(ui, scene, winner),
        }
        let mut area = window.inset(8.0, 10.0);
        // On an upright phone, the thumbs are over the bottom of the arena.
        let is_tall = ui.is_tall() && !scene.roster.own.is_empty();
        let row = if is_tall { Rect { y: window.y + 24.0, h: 30.0, ..area } } else { area.cut_bottom(30.0) };
        ui.text_pill(&self.describe_loss(scene).unwrap_or_else(|| self.note(scene).into()), row);
    }

    /// Says who has just been destroyed at this device, and by whom, until they are back or at the edge.
    fn describe_loss(&self, ArenaScene { confirmed, roster, .. }: &ArenaScene) -> Option<String> {
        let Kill { victim, by, .. } = self.loss?;
        let ship = confirmed.ships.get(victim.index())?;
        let is_gone = confirmed.phase == Phase::Duel && !ship.status.is_in_play() && !ship.at_edge;
        let who = match roster.name(victim).tag.filter(|_| roster.solo().is_none()) {
            Some(tag) => format!("{} was destroyed", tag.label()),
            None => "Destroyed".into(),
        };
        let by = by.map(|by| format!(" by {}", roster.name(by))).unwrap_or_default();
        (is_gone && ship.dash.is_some()).then(|| format!("{who}{by}."))
    }

    /// Says why the player is not flying, if they are not.
    fn note(&self, ArenaScene { confirmed, roster, .. }: &ArenaScene) -> &'static str {
        if let Some(hint) = self.edge_hint(confirmed, roster) {
            return if self.seconds_out < EDGE_HINT_SECONDS { hint } else { "" };
        }
        let own = roster.solo().and_then(|seat| confirmed.ships.get(seat.index()));
        match (own.map(|ship| ship.status), confirmed.phase) {
            (None, _) if roster.own.is_empty() => match roster.mode {
                ViewMode::Live => "Watching",
                ViewMode::Queued => "Watching. You play in the next match.",
                _ => "",
            },
            (Some(Status::Wrecked), Phase::Rocks | Phase::Duel) => "Wrecked. Back in a moment…",
            (Some(Status::Destroyed), Phase::Duel) => "You are out for this round.",
            _ => "",
        }
    }

    /// Two striped bands shoot towards the headline from the two ends of `row`.
    fn draw_hazard_tape(&self, ui: &mut Ui, row: Rect) {
        const PITCH: f32 = 36.0;
        let paint = Paint::additive(palette::RED.faded((DUEL_SECONDS - self.age) * 1.6), 10.0);
        let reach = (row.w / 2.0 - 2.4 * DUEL_HEIGHT) * ease_out(self.age * 2.5);
        for side in [-1.0, 1.0].into_iter().filter(|_| self.age < DUEL_SECONDS) {
            let start = row.center() + vec2(8.0 - row.w / 2.0, 0.0) * side;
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
        let ((headline, detail), color) =
            match winner.and_then(|seat| scene.confirmed.ships.get(seat.index())) {
                Some(ship) => (outcome::of_round(scene.confirmed, scene.roster, ship), art::ship_color(ship)),
                None => (("Draw".into(), "Nobody wins this round.".into()), palette::WHITE),
            };
        let area = scene.window.inset(0.0, scene.window.h * 0.12);
        self.draw_headline(ui, area, f32::MAX, (&headline, 40.0, color), &detail);
    }

    /// Shows a headline, given as its text, height and colour, at the top of `area` for the first `seconds`
    /// of the phase.
    fn draw_headline(
        &self,
        ui: &mut Ui,
        area: Rect,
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
        let mut rect = Rect { h: height + 54.0, ..area.inset(24.0, 0.0) };
        let style = Lettering::new(height * (1.6 - 0.6 * landing), color).glowing();
        ui.canvas.letter(text, rect.cut_top(height + 16.0), style);
        ui.text_pill(detail, rect);
        ui.canvas.fade_since(mark, landing.min((seconds - self.age) * 2.5));
    }
}
