//! Generates a round's planets and starting places from the seed.

use crate::{
    Rng, Seed,
    games::whirligig::{Circle, FIELD},
    math::{Angle, Length, Vec2, px},
};

/// The least gap between two planets.
pub(super) const SPACING: i32 = px(170);
/// The least gap between a planet and the edge of the field.
const MARGIN: i32 = px(70);
/// The least and greatest radius of a planet in pixels, for one to five planets.
const RADII: [[i32; 2]; 5] = [[170, 210], [115, 160], [90, 135], [80, 120], [72, 108]];

/// The starting state of a round.
pub(super) struct Level {
    pub(super) planets: Vec<Circle>,
    /// For each seat, the index of its planet and its direction from that planet's centre.
    pub(super) places: Vec<(u8, Angle)>,
}

pub(super) fn generate(seed: Seed, round: u8, planets: usize, seats: usize) -> Level {
    let mut rng = Rng::new(seed, &[round.into()]);
    let planets =
        std::iter::repeat_with(|| try_planets(&mut rng, planets)).flatten().next().unwrap_or_default();
    let mut places = Vec::new();
    for planet in 0..planets.len() {
        let sharers = (planet..seats).step_by(planets.len()).count() as i32;
        // The tanks are spaced evenly round the planet. Each then moves at random, but stays a quarter turn
        // from the next if there is room.
        let (start, slack) = (Angle::random(&mut rng), (360 / sharers.max(1) - 91).max(0));
        let angle = |nth| start + Angle::turns(nth, sharers) + Angle::degrees(rng.between(0, slack));
        places.extend((0..sharers).map(angle).map(|angle| (planet as u8, angle)));
    }
    rng.shuffle(&mut places);
    Level { planets, places }
}

/// Places planets at random. Returns `None` if one lands too near another, and the caller tries again.
fn try_planets(rng: &mut Rng, count: usize) -> Option<Vec<Circle>> {
    let mut planets: Vec<Circle> = Vec::new();
    for _ in 0..count {
        let radius = px(rng.between(RADII[count - 1][0], RADII[count - 1][1]));
        let [x, y] =
            [FIELD.x, FIELD.y].map(|side| side / 2 - MARGIN - radius).map(|reach| rng.between(-reach, reach));
        let pos = if count == 1 { Vec2::ZERO } else { Vec2::new(x, y) };
        if planets.iter().any(|other| (other.pos - pos).is_shorter_than(other.radius.0 + radius + SPACING)) {
            return None;
        }
        planets.push(Circle { pos, radius: Length(radius) });
    }
    Some(planets)
}
