//! The screen that shows every game, to choose one from.

use macroquad::prelude::Rect;
use seedcade_shared::{game::GameInfo, protocol::Player};

use super::{game_picture, route::Transition};
use crate::{
    api::{self, Http, Remote, boards::SCORE, players::Profile},
    bests::Bests,
    client::ServerConnection,
    games,
    gfx::{Align, Lettering, Text, Tint, palette},
    stage::ClientGame,
    ui::{Button, Layout, Ui},
    wording::count,
};

/// The height of the two lines under a picture.
const CAPTION: f32 = 36.0;
/// The width over the height of the picture that suits the posters best.
const PICTURE_SHAPE: f32 = 1.7;
/// A card that is this wide has room for its game's tagline.
const WIDE_CARD: f32 = 290.0;

pub(super) struct GamePickerScreen {
    chosen: &'static dyn ClientGame,
    profile: Remote<Profile>,
    /// The player's best in each of [`games::all`], in words.
    bests: Vec<Option<String>>,
}

impl GamePickerScreen {
    pub(super) fn new(chosen: &'static dyn ClientGame) -> Self {
        Self { chosen, profile: Remote::default(), bests: vec![None; games::all().len()] }
    }

    /// Lets the player choose `game`, which is the one that the title offers.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        player: Option<&Player>,
        bests: &Bests,
        http: &mut Http,
        game: &mut &'static dyn ClientGame,
    ) -> Option<Transition> {
        self.find_bests(player, bests, http);
        self.offer(ui, |picked| *game = picked)
    }

    /// Lets a host choose the room's next game.
    pub(super) fn switch(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        bests: &Bests,
        http: &mut Http,
    ) -> Option<Transition> {
        // The player of an offline room is not one that the server knows.
        self.find_bests(connection.session.player().filter(|_| connection.offline.is_none()), bests, http);
        self.offer(ui, |picked| {
            connection.session.switch(picked.id());
            connection.dismiss_result();
        })
    }

    pub(super) fn status(&self) -> String {
        let mut status = String::from("Games.");
        for (game, best) in games::all().iter().zip(&self.bests) {
            let (rules, length) = (game.newest(), length(*game).to_lowercase());
            let best = best.as_ref().map(|best| format!(" {best}.")).unwrap_or_default();
            status.extend([format!(
                " {}, {}, {length}: {}{best}",
                rules.name,
                players(rules, " to "),
                game.tagline()
            )]);
        }
        status
    }

    fn find_bests(&mut self, player: Option<&Player>, offline: &Bests, http: &mut Http) {
        if let Some(player) = player {
            self.profile.ask(http, api::players::profile(player.id));
        }
        for (game, best) in games::all().iter().zip(&mut self.bests) {
            let online = self.profile.value().and_then(|profile| online_best(profile, game.newest()));
            *best = online.or_else(|| Some(format!("Offline best {}", offline.standard(game.newest())?)));
        }
    }

    fn offer(&self, ui: &mut Ui, mut pick: impl FnMut(&'static dyn ClientGame)) -> Option<Transition> {
        let mut page = ui.safe.inset(14.0, 10.0).middle(1100.0, 900.0);
        let mut is_done = ui.header(&mut page, "Games");
        for ((&game, best), card) in games::all().iter().zip(&self.bests).zip(cards(page, games::all().len()))
        {
            let button = Button::card(game.newest().name);
            if ui.button(card, if game.id() == self.chosen.id() { button.focused_first() } else { button }) {
                pick(game);
                is_done = true;
            }
            draw_card(ui, card, game, best.as_deref());
        }
        is_done.then_some(Transition::Back)
    }
}

/// A score in a game for score, and else the wins or, before the first win, the rating.
fn online_best(profile: &Profile, rules: &GameInfo) -> Option<String> {
    let boards = &profile.record_of(rules.id)?.boards;
    if rules.is_for_score() {
        return Some(format!("Best {}", boards.get(SCORE.id)?.score_in(rules.revision)?));
    }
    match boards.get("wins").filter(|wins| wins.value > 0) {
        Some(wins) => Some(count(wins.value, "win")),
        None => Some(format!("Rating {}", boards.get("rating")?.value)),
    }
}

/// Fills `page` with the grid that makes the pictures largest. The first card takes any spare cells.
fn cards(page: Rect, games: usize) -> impl Iterator<Item = Rect> {
    let cell = move |columns: usize, index| page.cell(columns, games.div_ceil(columns), index);
    let poster_height = |columns| (cell(columns, 0).w / PICTURE_SHAPE).min(cell(columns, 0).h - CAPTION);
    let columns = (1..=games).rev().max_by_key(|&columns| poster_height(columns) as i32).unwrap_or(1);
    let spare = games.next_multiple_of(columns) - games;
    let first = cell(columns, 0).combine_with(cell(columns, spare));
    [first].into_iter().chain((1..games).map(move |index| cell(columns, spare + index)))
}

fn draw_card(ui: &mut Ui, card: Rect, game: &dyn ClientGame, best: Option<&str>) {
    let (canvas, rules) = (&mut ui.canvas, game.newest());
    let picture = Rect { h: card.h - CAPTION - 3.0, ..card.inset(3.0, 3.0) };
    game_picture::draw(canvas, picture, game, ui.time);
    if let Some(best) = best {
        let style = Text::TINY.color(palette::GOLD).centred();
        let badge = picture.inset(3.0, 3.0).cut_top(17.0).cut_right(canvas.text_width(best, style) + 12.0);
        canvas.panel(badge, 6.0, palette::NIGHT.faded(0.85));
        canvas.text(best, badge, style);
    }

    let line = |down| Rect { y: picture.bottom() + down, h: 0.0, ..card.inset(9.0, 0.0) };
    let (mut upper, lower) = (line(11.0), line(25.5));
    let facts = format!("{} · {}", players(rules, "–"), length(game));
    let (name, style) =
        (Lettering::new(10.0, palette::WHITE).align(Align::Left), Text::TINY.color(palette::MUTED));
    if card.w < WIDE_CARD {
        canvas.text(&facts, lower, canvas.fitted(&facts, lower.w + 4.0, style, 9.0));
    } else {
        canvas.text(&facts, upper.cut_right(canvas.text_width(&facts, style)), style);
        canvas.text(game.tagline(), lower, Text::TINY);
    }
    canvas.letter(rules.name, upper, name);
}

fn length(game: &dyn ClientGame) -> String {
    match game.usual_minutes() {
        0 => "Under 1 min".into(),
        minutes => format!("About {minutes} min"),
    }
}

/// Says how many can play. `to` goes between the two ends of a range.
fn players(rules: &GameInfo, to: &str) -> String {
    match (rules.min_seats, rules.max_seats) {
        (least, most) if least == most => count(most, "player"),
        (least, most) => format!("{least}{to}{most} players"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cards_fill_any_page_without_overlapping_and_leave_room_for_a_picture() {
        for (width, height) in [(332.0, 568.0), (816.0, 318.0), (932.0, 468.0)] {
            let page = Rect::new(0.0, 0.0, width, height);
            let cards: Vec<_> = cards(page, 9).collect();
            assert_eq!(cards.len(), 9);
            for (index, card) in cards.iter().enumerate() {
                assert!(card.w > 150.0 && card.h - CAPTION > 70.0, "{card:?} in {page:?}");
                assert!(cards[..index].iter().all(|other| !other.overlaps(card)));
            }
            assert!((cards[8].point() + cards[8].size()).distance(page.size()) < 0.1);
        }
    }
}
