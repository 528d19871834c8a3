//! Says who has dropped out of a match, and what happens to their seat.

use macroquad::prelude::Rect;
use seedcade_shared::{Seat, protocol::Absence};

use crate::{
    gfx::{Text, Tint, around, palette},
    roster::Roster,
    ui::Ui,
};

/// News covers a part of the match, so it stays only this long. After that the tag beside the name says enough.
const NEWS_SECONDS: f32 = 4.0;
const LINE_HEIGHT: f32 = 26.0;

struct News {
    seat: Seat,
    text: String,
    /// The seconds until a bot takes over.
    wait: u32,
    age: f32,
}

#[derive(Default)]
pub(super) struct AbsenceNews {
    /// The latest news of each seat that has had any.
    seats: Vec<News>,
}

impl AbsenceNews {
    /// `roster` must not have the absences' tags yet.
    pub(super) fn update(&mut self, absences: &[(Seat, Absence)], roster: &Roster, dt: f32) {
        let returned =
            self.seats.iter().map(|news| news.seat).filter(|seat| absences.iter().all(|it| it.0 != *seat));
        let returned = returned.map(|seat| (seat, None));
        let states: Vec<_> =
            absences.iter().map(|&(seat, absence)| (seat, Some(absence))).chain(returned).collect();
        let news = |(seat, absence): (Seat, Option<Absence>)| {
            let name = roster.name(seat);
            let (text, wait) = match absence {
                None => (format!("{name} is back."), 0),
                Some(Absence::Away { bot_in_ms: None }) => (format!("{name} has lost the connection."), 0),
                Some(Absence::Away { bot_in_ms: Some(0) }) => (format!("A bot is playing for {name}."), 0),
                Some(Absence::Away { bot_in_ms: Some(wait) }) => {
                    (format!("{name} is away. A bot takes over"), wait.div_ceil(1000))
                }
                Some(Absence::OutOfTime) => (format!("{name} ran out of time too often."), 0),
                Some(_) => (format!("{name} has left the match."), 0),
            };
            let earlier = self.seats.iter().find(|news| news.seat == seat && news.text == text);
            News { seat, wait, age: earlier.map_or(0.0, |news| news.age + dt), text }
        };
        self.seats = states.into_iter().map(news).collect();
    }

    /// Draws the news down from the top of `area`.
    pub(super) fn draw(&self, ui: &mut Ui, area: Rect) {
        // A long wait is shown again as it runs out.
        let is_shown = |news: &&News| news.age < NEWS_SECONDS || news.wait as f32 <= NEWS_SECONDS;
        for (index, news) in self.current().filter(is_shown).enumerate() {
            let text =
                if news.wait > 0 { format!("{} in {} s.", news.text, news.wait) } else { news.text.clone() };
            let style = Text::SMALL.color(palette::WHITE).centred();
            let centre = [area.center().x, area.y + LINE_HEIGHT * (0.5 + 1.15 * index as f32)].into();
            let pill = around(centre, (ui.canvas.text_width(&text, style) + 26.0).min(area.w), LINE_HEIGHT);
            ui.canvas.panel(pill, 13.0, palette::NIGHT.faded(0.7));
            ui.canvas.border(pill, 13.0, 1.2, palette::seat(news.seat));
            ui.canvas.text(&text, pill, ui.canvas.fitted(&text, pill.w - 16.0, style, 10.0));
        }
    }

    /// The wait is left out, or a screen reader would say the news again in every second.
    pub(super) fn describe(&self) -> String {
        self.current().flat_map(|news| [" ", &news.text, if news.wait > 0 { " soon." } else { "" }]).collect()
    }

    fn current(&self) -> impl Iterator<Item = &News> {
        self.seats.iter().filter(|news| news.wait > 0 || news.age < NEWS_SECONDS)
    }
}
