//! The banners that announce a level, what is new in it, and what the player should do now.

use macroquad::prelude::{Color, Rect, Vec2};
use seedcade_shared::games::flight::{Breed, Event, Ship};

use crate::{
    fx::span,
    games::flight::{art, scene::FlightScene, words},
    gfx::{Canvas, Lettering, Text, Tint, around, palette},
    ui::Layout,
};

const HEADLINE_SECONDS: f32 = 2.4;
const TIP_SECONDS: f32 = 5.0;

/// A few large words, with a line under them.
struct Headline {
    title: String,
    line: String,
    color: Color,
    since: f32,
}

/// A small card that explains one thing.
struct Tip {
    title: String,
    line: &'static str,
    portrait: Option<Breed>,
    since: f32,
}

#[derive(Default)]
pub(in crate::games::flight) struct Notices {
    level: u16,
    headline: Option<Headline>,
    tip: Option<Tip>,
    has_explained_nebula: bool,
}

impl Notices {
    pub(in crate::games::flight) fn update(
        &mut self,
        scene: &FlightScene,
        events: &[Event],
        followed: &Ship,
    ) {
        let (view, since) = (scene.view, scene.time);
        let level = scene.variant.level(view.level);
        if std::mem::replace(&mut self.level, view.level) != view.level && view.ticks_left.is_some() {
            let line = view.gate.map(|gate| format!("Take {} nodes to open the gate.", gate.nodes_needed));
            let line = line.filter(|_| view.alarm == 0).unwrap_or_default();
            self.headline = Some(Headline { title: level.clone(), line, color: palette::WHITE, since });
            self.tip = view.new_breed.map(|breed| {
                let (name, line) = words::breed(breed);
                Tip {
                    title: format!("New: {name}"),
                    line,
                    portrait: Some(breed),
                    since: since + HEADLINE_SECONDS,
                }
            });
        }
        for event in events {
            let (title, line, color) = match *event {
                Event::Cleared { points, .. } => {
                    (format!("{level} clear"), format!("+{points}"), palette::GREEN)
                }
                Event::GateOpened => ("Gate open".into(), "Run for it!".into(), art::GATE),
                Event::Overtime => {
                    ("Overtime".into(), "They are faster, and worth nothing.".into(), palette::RED)
                }
                Event::Hit { seat }
                    if seat == followed.seat && followed.energy == 0 && view.ticks_left.is_some() =>
                {
                    (
                        "No shield".into(),
                        "Get a green node, or the next hit is the last.".into(),
                        palette::RED,
                    )
                }
                _ => continue,
            };
            self.headline = Some(Headline { title, line, color, since });
        }
        self.headline.take_if(|headline| since > headline.since + HEADLINE_SECONDS);
        self.tip.take_if(|tip| since > tip.since + TIP_SECONDS);
        if self.tip.is_none() && !self.has_explained_nebula && view.is_in_nebula(followed.pos) {
            self.has_explained_nebula = true;
            let line = "It hides you from them, and the lines from you.";
            self.tip = Some(Tip { title: "Nebula".into(), line, portrait: None, since });
        }
    }

    /// Draws a headline at the top of the first rectangle, or else a tip at the top of the second.
    pub(super) fn draw(&self, canvas: &mut Canvas, [mut area, tip_area]: [Rect; 2], time: f32) {
        let mark = canvas.mark();
        let (age, life) = if let Some(Headline { title, line, color, since }) = &self.headline {
            canvas.letter(title, area.cut_top(26.0), Lettering::new(22.0, *color).glowing());
            canvas.text(line, area.cut_top(18.0), Text::BODY.sized(15.0).centred());
            (time - since, HEADLINE_SECONDS)
        } else if let Some(tip) = &self.tip {
            tip.draw(canvas, tip_area, time);
            (time - tip.since, TIP_SECONDS)
        } else {
            return;
        };
        canvas.fade_since(mark, span(age, 0.0, 0.15) * span(life - age, 0.0, 0.4));
    }

    pub(super) fn describe(&self) -> String {
        let headline = self.headline.as_ref().map(|Headline { title, line, .. }| format!(" {title}. {line}"));
        let tip = self.tip.as_ref().map(|Tip { title, line, .. }| format!(" {title}. {line}"));
        headline.or(tip).unwrap_or_default().trim_end().into()
    }
}

impl Tip {
    fn draw(&self, canvas: &mut Canvas, area: Rect, time: f32) {
        let style = Text::SMALL.color(palette::WHITE);
        let width = canvas.text_width(self.line, style) + if self.portrait.is_some() { 78.0 } else { 28.0 };
        let card = around(Vec2::new(area.center().x, area.y + 24.0), width.min(area.w), 48.0);
        canvas.panel(card, 12.0, palette::NIGHT.faded(0.72));
        let mut inside = card.inset(12.0, 6.0);
        if let Some(breed) = self.portrait {
            art::portrait(canvas, breed, inside.cut_left(40.0).center(), 18.0, time);
        }
        let [upper, lower] = inside.two_lines();
        let color = self.portrait.map_or(palette::VIOLET, art::color);
        canvas.text(&self.title, upper, Text::BODY.sized(15.0).color(color.mixed(palette::WHITE, 0.3)));
        canvas.text(self.line, lower, style);
    }
}
