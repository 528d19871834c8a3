//! A match, played or watched.

mod menu;
mod table_bar;

use seedcade_shared::{
    MatchId, Millis,
    game::{Controls, GameInfo, Setup},
    protocol::Lobby,
    session::Session,
};

use self::{menu::MatchMenu, table_bar::TableBar};
use super::{countdown::Countdown, live_match::LiveMatch, route::Transition};
use crate::{
    api::{
        self, Http, Remote,
        boards::SCORE,
        players::{GameRecord, Profile},
    },
    bests::Bests,
    client::{Command, LocalPlayers, Recap, ServerConnection},
    gfx::{Lettering, Text, palette},
    roster::{Roster, ScoreToBeat},
    stage::{ClientGame, Ghost},
    ui::{Layout, TARGET, Ui},
};

pub(super) struct MatchScreen {
    rules: &'static GameInfo,
    live_match: LiveMatch,
    menu: MatchMenu,
    /// It runs at the end of a pause, and while the match waits for its players after a restart.
    countdown: Countdown,
    /// Whether the stage has been given the match's last events.
    has_seen_end: bool,
    /// After a break in the connection, the stage may never have been shown how the match ended.
    was_cut_off: bool,
    /// The player's profile, which has the score to beat and the ranks before the match.
    profile: Remote<Profile>,
}

impl MatchScreen {
    pub(super) fn new(game: &'static dyn ClientGame, revision: u16) -> Self {
        let rules = game.revision(revision);
        Self {
            rules,
            live_match: LiveMatch::new(game, rules),
            menu: MatchMenu::default(),
            countdown: Countdown::default(),
            has_seen_end: false,
            was_cut_off: false,
            profile: Remote::default(),
        }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        bests: &Bests,
        http: &mut Http,
        ghost: Option<&Ghost>,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let lobby = &connection.session.lobby()?.clone();
        self.countdown.follow(lobby, ui.now);
        if let Some(player) = connection
            .session
            .player()
            .filter(|_| lobby.seat.is_some() && lobby.playing.is_some() && connection.offline.is_none())
        {
            self.profile.ask(http, api::players::profile(player.id));
        }
        self.live_match.best = self.score_to_beat(connection, bests, lobby);
        let level = |setup: &Setup| (setup.revision, setup.seed);
        let own_level = connection.session.mirror().map(|mirror| level(mirror.setup()));
        if let Some(ghost) = ghost.filter(|ghost| Some(level(ghost.replay.setup())) == own_level) {
            self.live_match.set_ghost(ghost);
        }
        let is_covered = self.menu.is_open_unpaused || lobby.paused;
        let mut area = ui.safe;
        let bar = TableBar::of(&connection.session).map(|bar| (bar, area.cut_bottom(TARGET + 8.0)));
        let corner = ui.disabled_if(is_covered, |ui| {
            self.live_match.draw(ui, area, &mut connection.session, &connection.seat_names)
        });
        if let Some((bar, rect)) = bar {
            ui.disabled_if(self.menu.is_open_unpaused, |ui| bar.frame(ui, rect, &mut connection.session));
        }
        self.was_cut_off |= connection.session.is_rejoining();
        self.has_seen_end = lobby.playing.is_none();
        if self.has_seen_end {
            connection.recap = connection.session.result().map(|result| self.recap(result.id));
            return None;
        }
        if lobby.paused {
            ui.audio.music = None;
        }
        if let Some(seconds) = self.seconds_to_go_on(connection, ui.now) {
            let is_waiting = seconds > 3 && lobby.seats.iter().any(|seat| seat.away);
            let line = if is_waiting { "Waiting for the others to come back" } else { "Get ready" };
            Self::draw_wait(ui, &format!("Going on in {seconds}"), line);
        } else if lobby.is_paused_by_player() && lobby.seat.is_none() {
            Self::draw_wait(ui, "Paused", "Waiting for the player");
        }
        if self.menu.is_open(lobby) {
            // One dialog over another would look broken.
            (!ui.is_covered()).then_some(())?;
            return self.menu.open_frame(ui, lobby, self.rules, connection, commands);
        }
        self.menu.closed_frame(ui, corner, self.rules, &mut connection.session);
        None
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.has_seen_end || self.live_match.is_busy()
    }

    pub(super) fn status(&self, connection: &ServerConnection, now: Millis) -> String {
        let Some(lobby) = connection.session.lobby() else { return "Match.".into() };
        let roster = Roster::of(lobby, &connection.seat_names);
        let seats =
            lobby.couch.iter().map(|&seat| format!("{} in seat {}", roster.name(seat), seat.index() + 1));
        let role = match lobby.seat {
            Some(_) => format!("You are {}.", seats.collect::<Vec<_>>().join(" and ")),
            None if lobby.queued => "Watching until the next match.".into(),
            None => "Watching.".into(),
        };
        let pause = match self.seconds_to_go_on(connection, now) {
            Some(seconds) => format!(" Going on in {seconds}."),
            None if lobby.is_paused_by_player() => " Paused.".into(),
            None => String::new(),
        };
        let menu = if self.menu.is_open_unpaused { " Menu." } else { "" };
        let table =
            TableBar::of(&connection.session).map(|bar| format!(" {}", bar.describe())).unwrap_or_default();
        format!(
            "Match. {}. {role}{table} {}{pause}{menu}",
            connection.room_name(lobby),
            self.live_match.status()
        )
    }

    pub(super) fn controls(
        &mut self,
        ui: &Ui,
        session: &Session,
        players: &mut LocalPlayers,
    ) -> Vec<Controls> {
        let controls = self.live_match.controls(ui, session, &mut players.couch);
        if self.menu.is_open_unpaused { Vec::new() } else { controls }
    }

    /// The player's best score, in a run whose score is theirs alone.
    fn score_to_beat(
        &self,
        connection: &ServerConnection,
        bests: &Bests,
        lobby: &Lobby,
    ) -> Option<ScoreToBeat> {
        let rules = self.rules;
        let is_own_score = rules.largest_team() == 1 || lobby.seats.len() == 1;
        (rules.is_for_score() && is_own_score && lobby.seat.is_some()).then_some(())?;
        if connection.offline.is_some() {
            return Some(ScoreToBeat {
                label: "Offline best",
                score: bests.of(rules, &lobby.settings, 1).next()?.score,
            });
        }
        Some(ScoreToBeat {
            label: "Best",
            score: self.record()?.boards.get(SCORE.id)?.score_in(rules.revision)?,
        })
    }

    fn record(&self) -> Option<&GameRecord> {
        self.profile.value()?.record_of(self.rules.id)
    }

    fn recap(&self, id: MatchId) -> Recap {
        let boards = self.record().into_iter().flat_map(|record| &record.boards);
        // A rank among the scores of another revision says nothing about this one's.
        let boards =
            boards.filter(|(board, rank)| *board != SCORE.id || rank.score_in(self.rules.revision).is_some());
        let ranks_before =
            self.profile.value().map(|_| boards.map(|(board, it)| (board.clone(), it.place())).collect());
        let ending = self.live_match.ending().or((!self.was_cut_off).then_some("The match was ended early."));
        Recap { id, ending: ending.filter(|ending| !ending.is_empty()).map(String::from), ranks_before }
    }

    fn seconds_to_go_on(&self, connection: &ServerConnection, now: Millis) -> Option<u64> {
        self.countdown.seconds_left(now).filter(|_| !connection.session.is_rejoining())
    }

    /// Draws a small card high on the screen, so that players can find their ships while they wait.
    fn draw_wait(ui: &mut Ui, heading: &str, line: &str) {
        let card = ui.page().inset(0.0, ui.page().h * 0.14).cut_top(96.0).middle(300.0, 96.0);
        ui.marked_card(card, palette::GREEN);
        let mut inside = card.inset(14.0, 12.0);
        ui.canvas.letter(heading, inside.cut_top(44.0), Lettering::new(20.0, palette::GREEN).glowing());
        ui.canvas.text(line, inside, Text::SMALL.color(palette::MUTED).centred());
    }
}
