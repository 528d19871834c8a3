//! The cards under the arena: the player's own plan while they make it, and both plans while they are played.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{
    Seat,
    games::stance::{Card, Move, Phase, Private, SLOTS, Stance, View},
};

use super::{
    card,
    card_input::CardInput,
    card_text,
    draft::{self, Draft},
    fight::Fight,
    fighters::SEATS,
    guide::Tip,
    hand::Hand,
    layout::{StanceLayout, card_place},
    look_back::LookBack,
    played_turn::PlayedTurn,
};
use crate::{
    gfx::{Text, Tint, palette},
    roster::Roster,
    stage::side_of,
    ui::{Button, FocusPriority, Layout, Question, Ui},
};

#[derive(Default)]
pub(super) struct CardTable {
    /// The seat, bout and turn that the other fields belong to. They are reset when this changes.
    turn: Option<(Seat, u8, u8)>,
    /// Whether the seat's cards may be shown. On a shared device they are hidden until their owner has it.
    is_uncovered: bool,
    /// The empty slot that the player has chosen for the next card.
    chosen: Option<usize>,
    /// The card that the player last pointed at, whose rules are written above the table.
    inspected: Option<Card>,
    draft: Draft,
    hand: Hand,
    look_back: Option<LookBack>,
    /// Whether the player is being asked if they really mean to commit to nothing.
    is_asking: bool,
}

impl CardTable {
    /// Returns the stance that the player's fighter will be in when the next empty slot is played.
    pub(super) fn preview(&self, view: &View) -> Option<(Seat, Stance)> {
        let own = self.shown_cards(view).filter(|_| self.looked_at(view).is_none())?;
        Some((own.seat, own.preview[self.cursor(own).unwrap_or(SLOTS)]))
    }

    /// The slot of the last turn that the player is looking back at.
    pub(super) fn looked_at(&self, view: &View) -> Option<usize> {
        self.shown_cards(view).and(self.look_back.as_ref())?.slot
    }

    /// The player's cards, if they are on the table.
    fn shown_cards<'a>(&self, view: &'a View) -> Option<&'a Private> {
        view.own
            .as_ref()
            .filter(|own| self.is_uncovered && self.turn == Some((own.seat, view.bout, view.turn)))
    }

    /// Draws the table. Returns the player's move if they made one, and a description of the table.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        layout: &StanceLayout,
        view: &View,
        last_turn: Option<&PlayedTurn>,
        roster: &Roster,
    ) -> (Option<Move>, String) {
        let Some(own) = &view.own else { return (None, draw_waiting(ui, layout, view, roster)) };
        let turn = Some((own.seat, view.bout, view.turn));
        if self.turn != turn {
            *self = Self { turn, is_uncovered: roster.own.len() == 1, ..Self::default() };
        }
        if !self.is_uncovered {
            return (None, self.pass_device_prompt(ui, layout, own.seat, roster));
        }
        if let Some(page) = &mut self.look_back {
            let words = page.frame(ui, layout, view, last_turn, own.seat, roster);
            self.look_back.take_if(|_| words.is_none());
            return (None, words.unwrap_or_default());
        }
        let [is_committed, rival_is_ready] =
            [own.seat, own.seat.rival()].map(|seat| view.fighters[side_of(seat)].committed);
        let (cursor, mut chosen) = (self.cursor(own), None);
        let mut input = CardInput { seat: own.seat, choice: None, inspected: &mut self.inspected };
        let was_asking = self.is_asking;
        let tip =
            (ui.settings.guides_stance && !is_committed && !was_asking).then(|| Tip::of(view, own, cursor));
        let task = ui.disabled_if(is_committed || was_asking, |ui| match view.phase {
            Phase::Draft => self.draft.frame(ui, layout, own, &mut input),
            _ => {
                chosen = slots(ui, layout, own, cursor.filter(|_| !is_committed), &mut input);
                self.hand.frame(ui, layout, own, cursor, tip.as_ref().and_then(|tip| tip.card), &mut input);
                "Place cards in order, then fight.".into()
            }
        });
        if view.phase == Phase::Plan
            && ui.disabled_if(was_asking, |ui| ui.button(layout.buttons[1], "Look back"))
        {
            self.look_back = Some(LookBack::new(last_turn));
        }
        let label = if view.phase == Phase::Draft { "Done" } else { "Fight" };
        let button =
            Button::new(if is_committed { "Waiting" } else { label }).color(palette::GREEN).marked(true);
        let is_pressed = ui.disabled_if(was_asking, |ui| {
            ui.button(layout.buttons[0], button.fallback().enabled(!is_committed))
        });
        let question = empty_turn_question(view, own);
        self.is_asking = (was_asking || is_pressed) && question.is_some() && !is_committed;
        let choice = (is_pressed && !self.is_asking).then_some(Move::Commit).or(input.choice);
        self.chosen = chosen.or(self.chosen.filter(|&slot| own.slots[slot].is_none()));

        let rival = roster.name(own.seat.rival());
        let task = match (is_committed, rival_is_ready) {
            (true, _) => format!("Waiting for {rival}."),
            (_, true) => format!("{task} {rival} is ready."),
            _ => task,
        };
        layout.say(ui, &task);
        if let Some(card) = self.inspected.filter(|_| !is_committed) {
            layout.explain(ui, &card_text::card(card));
        }
        ui.settings.guides_stance &= !tip.as_ref().is_some_and(|tip| tip.draw(ui, layout.arena));
        let task = tip.map_or_else(|| task.clone(), |tip| format!("{task} Tip: {}", tip.text));
        if let Some(question) = question.filter(|_| was_asking) {
            let answer = ui.ask(&question);
            self.is_asking &= answer.is_none();
            return ((answer == Some(true)).then_some(Move::Commit), question.describe());
        }
        let names = own.slots.map(|card| card.map_or("nothing", |card| card.face().name));
        (
            choice,
            if view.phase == Phase::Draft {
                task
            } else {
                format!("Your plan: {}. {task}", names.join(", "))
            },
        )
    }

    fn cursor(&self, own: &Private) -> Option<usize> {
        self.chosen.into_iter().chain(0..SLOTS).find(|&slot| own.slots[slot].is_none())
    }

    fn pass_device_prompt(
        &mut self,
        ui: &mut Ui,
        layout: &StanceLayout,
        seat: Seat,
        roster: &Roster,
    ) -> String {
        let mut room = layout.table.middle(420.0, 130.0);
        let call =
            format!("Pass the device to {}. {}, look away.", roster.name(seat), roster.name(seat.rival()));
        let button = room.cut_bottom(56.0).middle(260.0, 56.0);
        ui.canvas.paragraph(&call, room, Text::BODY.centred());
        self.is_uncovered = ui.button(button, Button::primary("Show my cards").color(palette::seat(seat)));
        call
    }
}

/// What to ask a player who is about to waste their turn, if they are.
fn empty_turn_question(view: &View, own: &Private) -> Option<Question> {
    let (is_empty, heading, text) = match view.phase {
        Phase::Draft => {
            let is_empty = own.cut.is_none() && draft::taken(own).is_empty();
            (is_empty, "Take no cards?", "Your deck will stay as it is for this bout.")
        }
        _ => {
            let is_empty = !own.hand.is_empty() && own.slots.iter().all(Option::is_none);
            (is_empty, "Fight with no cards?", "Your fighter will stand still for this turn.")
        }
    };
    is_empty.then(|| Question { heading, text: text.into(), answers: ["Go back", "Go on"] })
}

/// Draws the five slots, and returns the empty one that was pressed, if any.
fn slots(
    ui: &mut Ui,
    layout: &StanceLayout,
    own: &Private,
    cursor: Option<usize>,
    input: &mut CardInput,
) -> Option<usize> {
    let mut chosen = None;
    for (slot, held) in own.slots.into_iter().enumerate() {
        let rect = card_place(layout.upper, SLOTS, SLOTS, slot);
        let spoken = held.map_or(String::new(), |card| format!(": take back {}", card.face().name));
        let touch = ui.hotspot(rect, &format!("Slot {}{spoken}", slot + 1), FocusPriority::None);
        if let Some(card) = held {
            input.card(ui, rect, card, touch, Some(Move::TakeBack(slot as u8)));
            if !card.face().from.contains(&own.preview[slot]) {
                card::draw_stamp(&mut ui.canvas, rect, card_text::need(card), palette::RED);
            }
        } else {
            card::draw_slot(&mut ui.canvas, rect, slot);
            chosen = chosen.or(touch.clicked.then_some(slot));
            if touch.highlighted || cursor == Some(slot) {
                card::draw_glow(
                    &mut ui.canvas,
                    rect,
                    if touch.highlighted { palette::WHITE } else { palette::seat(own.seat) },
                );
            }
        }
        // A badge shows the stance that the fighter will be in when this slot is played.
        let badge = rect.point() + vec2(3.0, 1.0);
        ui.canvas.disc(badge, 8.0, palette::NIGHT);
        card::draw_stance(&mut ui.canvas, badge, 4.5, own.preview[slot], palette::GREEN);
    }
    chosen
}

fn draw_piles(ui: &mut Ui, rect: Rect, view: &View) {
    let rect = rect.middle(150.0, 48.0);
    let line = |row: f32| Rect { y: rect.y + 16.0 * row, h: 16.0, ..rect };
    let rows = SEATS.map(|seat| {
        let piles = &view.fighters[side_of(seat)];
        (
            [piles.deck, piles.hand, piles.discard, piles.removed].map(|cards| cards.to_string()),
            palette::seat(seat),
        )
    });
    let heading = (["deck", "hand", "used", "out"].map(String::from), palette::MUTED);
    for (row, (cells, color)) in [heading].into_iter().chain(rows).enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let place = line(row as f32).cell(4, 1, column).inset(-5.0, 0.0);
            ui.canvas.text(cell, place, Text::TINY.color(color).centred());
        }
    }
}

/// Draws what a spectator sees while both players plan, and returns a description of it.
fn draw_waiting(ui: &mut Ui, layout: &StanceLayout, view: &View, roster: &Roster) -> String {
    let doing = if view.phase == Phase::Draft { "drafting" } else { "planning" };
    for (seat, row) in layout.rows_of(roster.solo().unwrap_or(Seat(0))) {
        let mark = ui.canvas.mark();
        (0..SLOTS)
            .for_each(|slot| card::draw_back(&mut ui.canvas, card_place(row, SLOTS, SLOTS, slot), seat));
        ui.canvas.fade_since(mark, if view.fighters[side_of(seat)].committed { 1.0 } else { 0.4 });
    }
    draw_piles(ui, layout.buttons[1], view);
    let state = |seat: Seat| if view.fighters[side_of(seat)].committed { "ready" } else { doing };
    let news = SEATS.map(|seat| format!("{} is {}.", roster.name(seat), state(seat))).join(" ");
    layout.say(ui, &news);
    news
}

/// Draws both plans, as far as they have been played. Returns the commentary on the latest slot.
pub(super) fn draw_plans(ui: &mut Ui, layout: &StanceLayout, fight: &Fight, roster: &Roster) -> String {
    for (seat, row) in layout.rows_of(roster.solo().unwrap_or(Seat(0))) {
        for slot in 0..SLOTS {
            let (rect, canvas) = (card_place(row, SLOTS, SLOTS, slot), &mut ui.canvas);
            fight.turn.unwrap_or_default().draw_slot(canvas, rect, seat, slot);
            if fight.slot == Some(slot) {
                card::draw_glow(canvas, rect, palette::seat(seat));
            }
        }
    }
    layout.say(ui, &fight.commentary);
    ui.canvas.text("Tap to hurry", layout.buttons[0], Text::SMALL.color(palette::MUTED.faded(0.7)).centred());
    fight.commentary.clone()
}
