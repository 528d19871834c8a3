//! The banners that announce a level, what is new in it, and what the player should do now.

use macroquad::prelude::{Color, Rect, Vec2};
use seedcade_shared::{
    Seat,
    games::flight::{Breed, Event, Power, SPACE_SIZE, Ship, View},
};

use crate::{
    fx::span,
    games::flight::{art, scene::FlightScene, words},
    gfx::{Canvas, Lettering, Text, Tint, across_wrap, around, palette},
    stage::px,
    ui::Layout,
};

const HEADLINE_SECONDS: f32 = 2.4;

/// A few large words, with a line under them.
struct Headline {
    title: String,
    line: String,
    color: Color,
    since: f32,
}

/// A small card that explains one thing.
struct Tip {
    topic: Topic,
    since: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Breed(Breed),
    Power(Power),
    Nebula,
    Prize,
    Multiplier,
}

#[derive(Default)]
pub(in crate::games::flight) struct Notices {
    level: u16,
    headline: Option<Headline>,
    tip: Option<Tip>,
    explained: Vec<Topic>,
    /// Says what the last level was worth.
    pub(in crate::games::flight) reward: String,
}

impl Notices {
    pub(in crate::games::flight) fn update(
        &mut self,
        scene: &FlightScene,
        events: &[Event],
        followed: &Ship,
    ) {
        let (view, since) = (scene.view, scene.time);
        if std::mem::replace(&mut self.level, view.level) != view.level && view.ticks_left.is_some() {
            let line = view.gate.map(|gate| format!("Take {} nodes to open the gate.", gate.nodes_needed));
            let line = line.filter(|_| view.alarm == 0).unwrap_or_default();
            self.headline =
                Some(Headline { title: scene.variant.level(view.level), line, color: palette::WHITE, since });
        }
        events.iter().for_each(|&event| self.follow(scene, event));
        self.headline.take_if(|headline| since > headline.since + HEADLINE_SECONDS);
        self.tip.take_if(|tip| since > tip.since + tip.topic.seconds());
        if self.tip.is_none() && view.ticks_left.is_some() && view.lull == 0 {
            let topic = topics_in_sight(view, followed).find(|topic| !self.explained.contains(topic));
            self.explained.extend(topic);
            self.tip = topic.map(|topic| Tip { topic, since });
        }
    }

    fn follow(&mut self, scene: &FlightScene, event: Event) {
        let (view, since) = (scene.view, scene.time);
        let is_emptied = |seat: Seat| view.ticks_left.is_some() && view.ships[seat.index()].energy == 0;
        let (title, line, color) = match event {
            Event::Cleared { level, points } => {
                let title = format!("{} clear", scene.variant.level(level));
                self.reward = format!("{title}: +{points}");
                (title, format!("+{points}"), palette::GREEN)
            }
            Event::GateOpened => ("Gate open".into(), "Run for it!".into(), art::GATE),
            Event::Overtime => {
                ("Overtime".into(), "No recharge, and no points for kills.".into(), palette::RED)
            }
            Event::Hit { seat } if scene.roster.is_own(seat) && is_emptied(seat) => {
                let line = format!("{} will not survive another hit.", scene.roster.subject(seat));
                ("No shield".into(), line, palette::RED)
            }
            Event::Shifted { seat, power } if scene.roster.solo() == Some(seat) => {
                return self.tip = Some(Tip { topic: Topic::Power(power), since });
            }
            // Someone who shoots at the first sector's station and not at its turrets has missed the tip.
            Event::Blocked { .. } if view.level == 1 => {
                return self.explained.retain(|&topic| topic != Topic::Breed(Breed::Station));
            }
            _ => return,
        };
        self.headline = Some(Headline { title, line, color, since });
    }

    /// Draws the headline at the top of the first rectangle, and the tip at the top of the second.
    pub(super) fn draw(&self, canvas: &mut Canvas, [mut area, tip_area]: [Rect; 2], time: f32) {
        let opacity = |age: f32, life: f32| span(age, 0.0, 0.15) * span(life - age, 0.0, 0.4);
        if let Some(Headline { title, line, color, since }) = &self.headline {
            let mark = canvas.mark();
            canvas.letter(title, area.cut_top(26.0), Lettering::new(22.0, *color).glowing());
            canvas.text(line, area.cut_top(18.0), Text::BODY.sized(15.0).centred());
            canvas.fade_since(mark, opacity(time - since, HEADLINE_SECONDS));
        }
        if let Some(Tip { topic, since }) = self.tip {
            let mark = canvas.mark();
            topic.draw(canvas, tip_area, time);
            canvas.fade_since(mark, opacity(time - since, topic.seconds()));
        }
    }

    pub(super) fn describe(&self) -> String {
        let headline =
            self.headline.as_ref().map(|Headline { title, line, .. }| (title.as_str(), line.as_str()));
        let notices = headline.into_iter().chain(self.tip.as_ref().map(|tip| tip.topic.words()));
        notices.fold(String::new(), |all, (title, line)| format!("{all} {title}. {line}").trim_end().into())
    }
}

/// What a player might wonder about now, with the most pressing first.
fn topics_in_sight<'a>(view: &'a View, ship: &'a Ship) -> impl Iterator<Item = Topic> + 'a {
    let is_near = |pos, reach| across_wrap(px(pos) - px(ship.pos), px(SPACE_SIZE)).length() < reach;
    // A station's tip covers its turrets.
    let breeds =
        view.enemies.iter().filter(move |enemy| is_near(enemy.pos, 620.0) && enemy.breed != Breed::Turret);
    let is_prize_near = view.nodes.iter().any(|node| node.is_prize && is_near(node.pos, 750.0));
    (ship.multiplier.filter(|multiplier| multiplier.is_rising).map(|_| Topic::Multiplier).into_iter())
        .chain(view.is_in_nebula(ship.pos).then_some(Topic::Nebula))
        .chain(
            breeds
                .clone()
                .filter(|enemy| Some(enemy.breed) == view.new_breed)
                .chain(breeds)
                .map(|enemy| Topic::Breed(enemy.breed)),
        )
        .chain(is_prize_near.then_some(Topic::Prize))
}

impl Topic {
    fn seconds(self) -> f32 {
        if matches!(self, Self::Power(_)) { 2.0 } else { 4.5 }
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Breed(breed) => words::breed(breed),
            Self::Power(power) => words::power(power),
            Self::Nebula => ("Nebula", "It hides you, and it hides the lines."),
            Self::Prize => ("The gold prize", "1,500 points, but it is well guarded."),
            Self::Multiplier => ("Close", "Enemies in your ring raise your multiplier."),
        }
    }

    fn draw(self, canvas: &mut Canvas, area: Rect, time: f32) {
        let ((title, line), style) = (self.words(), Text::SMALL.color(palette::WHITE));
        let has_picture = matches!(self, Self::Breed(_) | Self::Power(_) | Self::Prize);
        let width = canvas.text_width(line, style) + if has_picture { 78.0 } else { 28.0 };
        let card = around(Vec2::new(area.center().x, area.y + 24.0), width.min(area.w), 48.0);
        canvas.panel(card, 12.0, palette::NIGHT.faded(0.6));
        let mut inside = card.inset(12.0, 6.0);
        let centre = if has_picture { inside.cut_left(40.0).center() } else { Vec2::ZERO };
        let color = match self {
            Self::Breed(breed) => {
                art::portrait(canvas, breed, centre, 18.0, time);
                art::color(breed)
            }
            Self::Power(power) => {
                art::power_icon(canvas, power, centre, 16.0);
                art::power_color(power)
            }
            Self::Prize => {
                art::node(canvas, centre, 12.0, true, time);
                palette::GOLD
            }
            Self::Nebula | Self::Multiplier => palette::VIOLET,
        };
        let [upper, lower] = inside.two_lines();
        canvas.text(title, upper, Text::BODY.sized(15.0).color(color.mixed(palette::WHITE, 0.3)));
        canvas.text(line, lower, style);
    }
}
