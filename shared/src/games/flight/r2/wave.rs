//! What each of Hoshi's waves is made of, which follows from the seed and the wave's number alone.

use serde::{Deserialize, Serialize};

use crate::{Rng, Seed, games::flight::Breed};

/// The breed that each wave brings in. Darts are there from the start.
pub(super) const NEW_BREEDS: [Breed; 12] = [
    Breed::Mite,
    Breed::Wing,
    Breed::Splitter,
    Breed::Carrier,
    Breed::Mothership,
    Breed::Lancer,
    Breed::Mender,
    Breed::Bomber,
    Breed::Warden,
    Breed::Emitter,
    Breed::Hulk,
    Breed::Phantom,
];
pub(super) const MOST_SQUADS: usize = 16;
const WAVES_PER_MOTHERSHIP: u16 = 5;
/// The stream from which a wave's squads are drawn.
const SQUADS: u64 = 0;

/// Enemies of one breed that arrive together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Squad {
    pub(super) breed: Breed,
    /// How many there are for a lone ship.
    pub(super) size: u8,
}

pub(super) fn new_breed(level: u16) -> Option<Breed> {
    NEW_BREEDS.get(usize::from(level) - 1).copied()
}

/// A wave's squads, in the order that they arrive. A breed that is new comes first, and again in the middle.
pub(super) fn squads(seed: Seed, level: u16) -> Vec<Squad> {
    let mut rng = Rng::new(seed, &[level.into(), SQUADS]);
    let known = NEW_BREEDS.into_iter().take(level.into()).chain([Breed::Dart, Breed::Mite]);
    let mut known: Vec<_> = known.filter_map(|breed| squad(breed, level)).collect();
    rng.shuffle(&mut known);
    let is_boss_wave = level.is_multiple_of(WAVES_PER_MOTHERSHIP);
    let count = if is_boss_wave { 3 + usize::from(level) / 5 } else { 6 + usize::from(level) / 2 };
    let mut squads: Vec<_> = known.into_iter().cycle().take(count.min(MOST_SQUADS - 2)).collect();
    if is_boss_wave {
        squads.insert(0, Squad { breed: Breed::Mothership, size: 1 });
    } else if let Some(newcomers) = new_breed(level).and_then(|breed| squad(breed, level)) {
        // A mender alone would have nobody to mend, so it comes second.
        let first = usize::from(newcomers.breed == Breed::Mender);
        squads.retain(|squad| squad.breed != newcomers.breed || level == 1);
        squads.insert(squads.len() / 2 + 1, newcomers);
        squads.insert(first, newcomers);
    }
    squads
}

/// The squad in which a breed flies, unless it is the boss or a part of it.
fn squad(breed: Breed, level: u16) -> Option<Squad> {
    let (at_first, waves_per_one_more) = match breed {
        Breed::Mite => (7, 3),
        Breed::Dart => (3, 4),
        Breed::Wing => (4, 5),
        Breed::Splitter | Breed::Lancer | Breed::Phantom => (2, 5),
        Breed::Bomber | Breed::Warden => (2, 10),
        Breed::Carrier | Breed::Mender | Breed::Hulk => (1, 10),
        _ => return None,
    };
    Some(Squad { breed, size: at_first + (level / waves_per_one_more).min(5) as u8 })
}

/// The parts of a wave's mothership, in their order round it.
pub(super) fn mothership_parts(level: u16) -> &'static [Breed] {
    use Breed::{Emitter, Launcher, Turret};
    match level / WAVES_PER_MOTHERSHIP {
        0 | 1 => &[Turret, Turret, Launcher, Turret, Turret, Launcher],
        2 => &[Emitter, Turret, Launcher, Turret, Emitter, Turret, Launcher, Turret],
        _ => &[Emitter, Turret, Launcher, Emitter, Turret, Launcher, Emitter, Turret, Launcher],
    }
}
