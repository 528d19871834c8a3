//! The credits screen.

use super::route::Transition;
use crate::{
    fx::ease_out,
    gfx::{Lettering, Text, palette},
    ui::{Layout, Ui},
};

const CREDITS: [(&str, &str); 4] = [
    (
        "Seedcade",
        concat!(
            "Version ",
            env!("CARGO_PKG_VERSION"),
            ". Free software under the MIT licence. Its code, art, sounds and music are its own."
        ),
    ),
    ("Game ideas", "From the public development logs of hobby games."),
    ("Made with", "Rust, macroquad, kira, gilrs, tokio, axum, sqlx and many more open-source crates."),
    ("Typeface", "DejaVu Sans, which builds on Bitstream Vera. Both are under free licences."),
];

#[derive(Default)]
pub(super) struct CreditsScreen {
    age: f32,
}

impl CreditsScreen {
    pub(super) fn frame(&mut self, ui: &mut Ui) -> Option<Transition> {
        self.age += ui.dt;
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Credits");
        let (columns, rows) = if ui.is_tall() { (1, 4) } else { (2, 2) };
        for (index, (heading, text)) in CREDITS.into_iter().enumerate() {
            let (card, mark) =
                (page.middle(page.w, 140.0 * rows as f32).cell(columns, rows, index), ui.canvas.mark());
            ui.card(card);
            let mut inside = card.inset(18.0, 14.0);
            let color = palette::hue(0.52 + 0.13 * index as f32);
            ui.canvas.letter(heading, inside.cut_top(22.0), Lettering::new(14.0, color).glowing());
            ui.canvas.paragraph(text, inside, Text::BODY.centred());
            ui.canvas.fade_since(mark, ease_out(self.age * 2.5 - index as f32 * 0.25));
        }
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("Credits. {}", CREDITS.map(|(heading, text)| format!("{heading}: {text}")).join(" "))
    }
}
