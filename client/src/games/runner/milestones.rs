//! The banner that names each new zone, and the duck's medals.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::runner::{MEDAL_GAPS, Zone};

use super::{RunnerVariant, scene::RunnerScene};
use crate::{
    art::{Placement, marsh::MEDAL},
    fx::{ease_out, span},
    gfx::{Canvas, Lettering, Text, Tint, around, palette},
};

const MEDALS: [(&str, Color); MEDAL_GAPS.len()] = [
    ("Bronze", Color::from_hex(0xe09a5a)),
    ("Silver", Color::from_hex(0xdfe6ee)),
    ("Gold", Color::from_hex(0xffd23f)),
    ("Platinum", Color::from_hex(0xaef4ff)),
];
/// A zone's banner shows from when the zone is this far ahead, until it is this far behind.
const BANNER_SPAN: [f32; 2] = [290.0, -480.0];

/// The names and colours of the medals that the followed runner has.
pub(super) fn medals(scene: &RunnerScene) -> Option<&'static [(&'static str, Color)]> {
    let has_medals = scene.variant == RunnerVariant::Duck && !scene.view.zones.is_empty();
    has_medals.then(|| medals_for(scene.followed.feats))
}

pub(super) fn medals_for(gaps: u32) -> &'static [(&'static str, Color)] {
    &MEDALS[..MEDAL_GAPS.partition_point(|&least| least <= gaps)]
}

/// A zone's name, and what to expect there.
pub(super) fn words(zone: Zone) -> [&'static str; 2] {
    match zone {
        Zone::Hall => ["The fish hall", "Ink breaks crates and bins"],
        Zone::ColdStore => ["The cold store", "Ice breaks. Freezers do not"],
        Zone::Quay => ["The quay", "A barrel breaks all that is near it"],
        Zone::Tide => ["The tide", "The posts rise and fall"],
        Zone::Wind => ["The wind", "Gusts push you up or down"],
        Zone::Dusk => ["Dusk", "Follow the lanterns"],
        Zone::Storm => ["The storm", "Everything at once"],
        _ => ["Calm", ""],
    }
}

/// Draws the medals in `row`, and says how many gaps the next one takes.
pub(super) fn draw_medals(canvas: &mut Canvas, row: Rect, won: &[(&str, Color)]) {
    let next = MEDAL_GAPS
        .get(won.len())
        .map(|gaps| format!("{} at {gaps}", MEDALS[won.len()].0))
        .unwrap_or_default();
    let words = Rect { x: row.x + 8.0 + 22.0 * won.len() as f32, ..row };
    let width = words.x - row.x + canvas.text_width(&next, Text::SMALL) + 8.0;
    canvas.panel(Rect { w: width, ..row }, 10.0, palette::NIGHT.faded(0.6));
    for (nth, &(_, color)) in won.iter().enumerate() {
        let at = vec2(row.x + 16.0 + 22.0 * nth as f32, row.center().y + 3.0);
        MEDAL.draw(canvas, Placement::new(at, 0.28).tinted(color));
    }
    canvas.text(&next, words, Text::SMALL.color(palette::WHITE));
}

/// Names a zone as it begins. The banner lies under the floor, where it hides nothing.
pub(super) fn draw_banner(canvas: &mut Canvas, area: Rect, scene: &RunnerScene) {
    let mut starts = scene.view.zones.iter().skip(1).map(|start| (start.zone, start.x.to_px()));
    let Some((zone, x)) = starts.find(|(_, x)| (BANNER_SPAN[1]..BANNER_SPAN[0]).contains(x)) else { return };
    let (progress, [name, note], mark) =
        (span(x, BANNER_SPAN[0], BANNER_SPAN[1]), words(zone), canvas.mark());
    let y = (scene.camera.at(Vec2::Y * 660.0).y + 28.0).min(area.bottom() - 28.0);
    let plate = around(vec2(area.center().x, y), 300.0, 50.0);
    canvas.panel(plate, 12.0, palette::NIGHT.faded(0.8));
    let medal = medals(scene).and_then(<[_]>::last).filter(|_| !scene.followed.is_out());
    let shift = if medal.is_some() { 22.0 } else { 0.0 };
    canvas.letter(name, plate.offset(vec2(shift, -10.0)), Lettering::new(13.0, palette::GOLD));
    canvas.text(note, plate.offset(vec2(shift, 12.0)), Text::SMALL.color(palette::WHITE).centred());
    if let Some(&(_, color)) = medal {
        let size = 0.75 * ease_out(progress * 6.0);
        MEDAL.draw(canvas, Placement::new(vec2(plate.x + 34.0, y), size).tinted(color));
    }
    canvas.fade_since(mark, span(progress, 0.0, 0.06) * span(progress, 1.0, 0.9));
}
