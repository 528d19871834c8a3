//! How a view is encoded.
//!
//! The binary format has no field names, and released clients read revision 1's views. So those keep their released
//! layout, which starts with the floor's number. Any other view starts with a 0, and then has all its fields.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};

use super::{
    constants::FULL_HEALTH,
    moves::Cell,
    things::Gift,
    view::{Ending, Enemy, Item, Pack, Threat, View},
};

/// The fields of a view of revision 1, after the floor's number.
#[derive(Serialize, Deserialize)]
pub(super) struct Released {
    pub(super) map: Vec<String>,
    pub(super) you: Cell,
    pub(super) goal: Cell,
    /// Each item's cell and value.
    pub(super) items: Vec<(Cell, u8)>,
    /// Each enemy's id, cell and strength.
    pub(super) enemies: Vec<(u8, Cell, u8)>,
    pub(super) health: u8,
    pub(super) moves_left: u16,
    pub(super) steps: u16,
    pub(super) score: u32,
    pub(super) ending: Option<Ending>,
}

/// Every field of a view. The defaults let a released server's JSON be read.
#[derive(Serialize, Deserialize)]
#[serde(remote = "View")]
struct Fields {
    floor: u8,
    map: Vec<String>,
    you: Cell,
    goal: Cell,
    items: Vec<Item>,
    enemies: Vec<Enemy>,
    health: u8,
    moves_left: u16,
    steps: u16,
    score: u32,
    ending: Option<Ending>,
    #[serde(default = "released_full_health")]
    full_health: u8,
    #[serde(default)]
    doors: Vec<Cell>,
    #[serde(default)]
    threats: Vec<Threat>,
    #[serde(default)]
    frozen_for: u8,
    #[serde(default)]
    pack: Option<Pack>,
    #[serde(default)]
    offer: Option<[Gift; 3]>,
}

fn released_full_health() -> u8 {
    FULL_HEALTH
}

#[derive(Serialize, Deserialize)]
struct Whole(#[serde(with = "Fields")] View);

impl Serialize for View {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            return Fields::serialize(self, to);
        }
        if self.pack.is_some() {
            return (0_u8, Whole(self.clone())).serialize(to);
        }
        let Self { floor, you, goal, health, moves_left, steps, score, ending, .. } = *self;
        let items = self.items.iter().map(|item| (item.at, item.value)).collect();
        let enemies = self.enemies.iter().map(|enemy| (enemy.id, enemy.at, enemy.strength)).collect();
        let map = self.map.clone();
        (floor, Released { map, you, goal, items, enemies, health, moves_left, steps, score, ending })
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Fields::deserialize(from)
        } else {
            from.deserialize_tuple(2, EitherLayout)
        }
    }
}

struct EitherLayout;

impl<'de> Visitor<'de> for EitherLayout {
    type Value = View;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a view of Dungeon")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<View, A::Error> {
        let view = match parts.next_element()? {
            Some(0) => parts.next_element()?.map(|Whole(view)| view),
            Some(floor) => parts.next_element()?.map(|rest| released_view(floor, rest)),
            None => None,
        };
        view.ok_or_else(|| A::Error::invalid_length(0, &self))
    }
}

/// Fills in what revision 1 lacks.
pub(super) fn released_view(floor: u8, rest: Released) -> View {
    let Released { map, you, goal, items, enemies, health, moves_left, steps, score, ending } = rest;
    View {
        floor,
        map,
        you,
        goal,
        items: items.into_iter().map(|(at, value)| Item::healing(at, value)).collect(),
        enemies: enemies.into_iter().map(|(id, at, strength)| Enemy::walker(id, at, strength)).collect(),
        health,
        moves_left,
        steps,
        score,
        ending,
        full_health: FULL_HEALTH,
        doors: Vec::new(),
        threats: Vec::new(),
        frozen_for: 0,
        pack: None,
        offer: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{codec, game::Game, games::dungeon::r2};

    #[test]
    fn a_view_of_revision_1_keeps_its_released_bytes() {
        let bytes = [3, 1, 2, b'.', b'#', 0, 0, 1, 0, 1, 4, 5, 6, 1, 7, 8, 9, 2, 20, 11, 12, 13, 1, 1];
        let view: View = codec::decode(&bytes).unwrap();
        assert_eq!((view.floor, view.goal, view.score, view.ending), (3, [1, 0], 13, Some(Ending::Slain)));
        assert_eq!((view.items[0], view.enemies[0]), (Item::healing([4, 5], 6), Enemy::walker(7, [8, 9], 2)));
        assert_eq!(codec::encode(&view), bytes);
    }

    #[test]
    fn a_later_view_comes_back_whole_in_both_formats() {
        let info = r2::Dungeon::INFO;
        let view = r2::Dungeon::new(&info.setup(info.seed_from(1), 1)).view(None);
        assert_eq!(codec::decode(&codec::encode(&view)), Ok(view.clone()));
        assert_eq!(serde_json::from_value::<View>(serde_json::json!(view)).unwrap(), view);
    }
}
