//! Tests of the levels that seeds generate.

use super::*;

fn first_views(seats: u8) -> impl Iterator<Item = View> {
    (0..200).map(move |seed| Scene::new(&setup(seed, seats)).view())
}

#[test]
fn starts_are_fair() {
    for view in (2..=5).flat_map(first_views) {
        let surroundings = |ship: &Ship| {
            let mut distances: Vec<_> =
                view.ships.iter().map(|other| (other.pos - ship.pos).length()).collect();
            distances.sort_unstable();
            distances.push((ARENA.centre() - ship.pos).length());
            distances
        };
        for ship in &view.ships {
            let mut pairs = surroundings(ship).into_iter().zip(surroundings(&view.ships[0]));
            assert!(pairs.all(|(own, first)| (own - first).abs() < px(1)));
        }
    }
}

#[test]
fn no_rock_comes_near_a_start_in_the_first_three_seconds() {
    for seed in 0..200 {
        let mut setup = setup(seed, 2 + seed as u8 % 4);
        setup.settings.insert(ROCKS.name.into(), if seed < 190 { ROCKS.min } else { ROCKS.max });
        let mut scene = Scene::new(&setup);
        scene.run(ROUND.countdown);
        for _ in 0..3 * SECOND {
            scene.run(1);
            let View { ships, rocks, .. } = scene.view();
            let is_near = |ship: &Ship, rock: &Rock| {
                ARENA.offset(ship.pos, rock.pos).is_shorter_than(rock.radius.0 + FIELD.spawn_clearance)
            };
            assert!(!ships.iter().any(|ship| rocks.iter().any(|rock| is_near(ship, rock))), "seed {seed}");
        }
    }
}

#[test]
fn the_size_of_the_field_follows_the_number_of_ships() {
    let counts = |seats| first_views(seats).map(|view| view.rocks.len()).collect::<BTreeSet<_>>();
    assert_eq!((counts(2), counts(5)), ([4, 5, 6].into(), [16, 17, 18].into()));
}

#[test]
fn seeds_give_every_formation() {
    let formations: BTreeSet<_> = first_views(3).map(|view| view.formation as u8).collect();
    assert_eq!(formations.len(), 5);
}

#[test]
fn each_rock_has_an_outline_of_its_own_near_its_radius() {
    let rocks = Scene::new(&setup(1, 5)).view().rocks;
    for (rock, next) in rocks.iter().zip(&rocks[1..]) {
        let near = rock.radius.0 * 7 / 10..rock.radius.0 * 12 / 10;
        assert!(rock.outline().all(|corner| near.contains(&corner.length())));
        assert!(rock.outline().ne(next.outline()));
    }
}

#[test]
fn children_and_their_drops_do_not_depend_on_when_or_in_what_order_rocks_split() {
    let every_rock = |order_seed| {
        let mut rng = Rng::new(Seed::Open(order_seed), &[]);
        let mut field = Scene::new(&setup(7, 5)).game.round.field;
        let mut rocks = Vec::new();
        while !field.rocks.is_empty() {
            field.drift(rng.below(50) as u16);
            let id = field.rocks[rng.below(field.rocks.len() as u32) as usize].id;
            let rock = field.split(id).unwrap();
            rocks.push((rock.id, rock.body.vel, rock.radius, rock.spin, rock.shape, rock.drop));
        }
        rocks.sort_by_key(|rock| rock.0);
        rocks
    };
    assert_eq!(every_rock(1), every_rock(2));
}
