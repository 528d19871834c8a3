//! Tests of the rules and the bots.

use std::collections::BTreeSet;

use super::{
    floor::{FloorEnemy, FloorItem},
    game::Dungeon,
    layout::ENEMY_KINDS,
    solver::can_be_finished,
};
use crate::{
    Daily, Rng, Seat, Seed,
    game::{BotLevel, Game, Setup, TurnBasedGame},
    games::dungeon::{
        Ending, EnemyKind, Event, FLOORS, Gift, ItemKind, Move, Move::*, Tool, View, walls::Walls,
    },
    replay::Exhibition,
};

fn secret(number: u64) -> Setup {
    Dungeon::INFO.setup(Dungeon::INFO.seed_from(number), 1)
}

/// A run on a first floor that has these rows at its top left, and walls elsewhere. `@` is the player, `D` a door,
/// `$` gold, `k` a key and `f` frost. The enemies are `W`, `C`, `G`, `S` and `P` for the splitter. Each is awake, and has a
/// strength of 3 and 4 health.
fn scene(rows: &[&str]) -> Dungeon {
    const SIDE: u8 = 9;
    let glyph =
        |[x, y]: [u8; 2]| rows.get(usize::from(y)).and_then(|row| row.chars().nth(x.into())).unwrap_or('+');
    let cells = || (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| [x, y]));
    let places = |wanted| cells().filter(move |&cell| glyph(cell) == wanted);
    let mut game = Dungeon::new(&secret(1));
    let floor = &mut game.floor;
    floor.walls = Walls { side: SIDE, cells: cells().map(|cell| "+D".contains(glyph(cell))).collect() };
    (floor.you, floor.goal) = (places('@').next().unwrap(), places('#').next().unwrap_or([8, 8]));
    floor.open(floor.goal);
    (floor.doors, floor.moves_left) = (places('D').collect(), 50);
    let items = [('$', ItemKind::Gold, 7), ('k', ItemKind::Key, 0), ('f', ItemKind::Frost, 0)];
    floor.items = (items.into_iter())
        .flat_map(|(glyph, kind, value)| places(glyph).map(move |at| FloorItem { at, kind, value }))
        .collect();
    let enemies =
        "WCGSP".chars().zip(ENEMY_KINDS).flat_map(|(glyph, kind)| places(glyph).map(move |at| (kind, at)));
    let enemy = |(id, (kind, at))| FloorEnemy {
        id,
        kind,
        at,
        strength: 3,
        health: 4,
        is_asleep: false,
        is_pausing: false,
    };
    floor.enemies = (0..).zip(enemies).map(enemy).collect();
    game
}

impl Dungeon {
    fn play(&mut self, moves: &[Move]) -> Vec<Event> {
        let mut events = Vec::new();
        for &play in moves {
            self.act(Seat(0), play, &mut events).unwrap();
        }
        events
    }

    fn refusal(&mut self, play: Move) -> &'static str {
        self.act(Seat(0), play, &mut Vec::new()).unwrap_err()
    }
}

fn floor_of(setup: &Setup, number: u8) -> View {
    let mut game = Dungeon::new(setup);
    game.enter_floor(number);
    game.view(None)
}

#[test]
fn every_floor_of_40_seeds_can_be_finished_with_what_a_run_starts_with() {
    for (seed, number) in (0..40).flat_map(|seed| (1..=FLOORS).map(move |number| (seed, number))) {
        assert!(can_be_finished(&secret(seed), number), "seed {seed}, floor {number}");
    }
}

#[test]
fn a_floors_size_counts_and_places_are_all_drawn_and_its_size_grows_on_the_whole() {
    let mut mean_sides = Vec::new();
    for number in 1..=FLOORS {
        let views: Vec<_> = (0..30).map(|seed| floor_of(&secret(seed), number)).collect();
        let kinds = |of: fn(&View) -> usize| views.iter().map(of).collect::<BTreeSet<_>>().len();
        assert!(kinds(|view| view.map.len()) >= 3 && kinds(|view| view.items.len()) >= 3);
        assert!(kinds(|view| view.you[0].into()) >= 5 && kinds(|view| view.goal[1].into()) >= 5);
        assert!(number == 1 || kinds(|view| view.enemies.len()) >= 2);
        assert!(views.iter().all(|view| (5..=20).contains(&view.map.len()) && view.threat(view.you) == 0));
        mean_sides.push(views.iter().map(|view| view.map.len()).sum::<usize>());
    }
    assert!(mean_sides.is_sorted());
}

#[test]
fn no_item_lies_on_a_shortest_way_and_each_of_the_first_five_floors_brings_an_enemy() {
    for (seed, number) in (0..20).flat_map(|seed| (1..=FLOORS).map(move |number| (seed, number))) {
        let view = floor_of(&secret(seed), number);
        let walls = view.walls();
        let [from_you, from_goal] = [view.you, view.goal].map(|start| walls.distances(start));
        let through = |cell| Some(from_you[walls.index(cell)]? + from_goal[walls.index(cell)]?);
        assert!(view.items.iter().all(|item| through(item.at) != through(view.goal)));
        assert_eq!(view.items.iter().filter(|item| through(item.at).is_none()).count(), view.doors.len());
        let newest = view.enemies.iter().map(|enemy| enemy.kind as u8).max();
        assert!(number > 5 || newest == Some(number - 1));
    }
}

#[test]
fn a_daily_run_has_the_days_floors_whatever_its_secret_seed() {
    let daily = |seed, level| floor_of(&Setup { daily: Some(Daily { day: 9, level }), ..secret(seed) }, 6);
    assert!(daily(1, 5) == daily(2, 5) && daily(1, 5) != daily(1, 6));
}

#[test]
fn the_view_says_exactly_what_a_step_a_blow_or_a_wait_then_costs() {
    let (mut rng, mut hurts) = (Rng::new(Seed::Open(1), &[]), [0; 2]);
    for seed in 0..60 {
        let mut game = Dungeon::new(&secret(seed));
        game.enter_floor(1 + seed as u8 % FLOORS);
        while !game.is_over() && game.offer.is_none() && game.floor.moves_left > 0 {
            let (before, play) = (game.view(None), rng.pick(&game.legal(Seat(0))));
            let events = game.play(&[play]);
            let lost = events
                .iter()
                .map(|event| if let Event::Hurt { by, .. } = event { *by } else { 0 })
                .sum::<u8>();
            let cell = if play == Wait { Some(before.you) } else { before.step(before.you, play) };
            if let Some(cell) = cell
                && game.floor.number == before.floor
            {
                assert_eq!(lost, before.cost_of_step(cell), "seed {seed}");
                hurts[usize::from(cell != game.floor.you)] += u32::from(lost > 0);
            }
        }
    }
    assert!(hurts[0] > 100 && hurts[1] > 10, "steps and blows that hurt: {hurts:?}");
}

#[test]
fn the_view_warns_of_a_shooters_line_that_a_key_or_a_blow_would_clear() {
    let mut game = scene(&["S.@D."]);
    game.hero.keys = 1;
    assert_eq!(game.view(None).threat([3, 0]), 3);
    assert!(game.play(&[Right]).contains(&Event::Hurt { at: [0, 0], by: 3 }));

    let mut game = scene(&["@W.S"]);
    game.floor.enemies[0].health = 1;
    assert_eq!(game.view(None).enemies[0].cost_to_strike, 3);
    assert!(game.play(&[Right]).contains(&Event::Hurt { at: [3, 0], by: 3 }));
}

#[test]
fn a_blow_pushes_a_chaser_out_of_reach_unless_a_wall_is_behind_it() {
    let mut open = scene(&["@C.."]);
    let events = open.play(&[Right; 4]);
    assert_eq!(events.last(), Some(&Event::Killed { at: [1, 0], kind: EnemyKind::Chaser, points: 30 }));
    assert_eq!((open.hero.health, open.floor.you), (20, [0, 0]));
    let mut cornered = scene(&["@C"]);
    cornered.play(&[Right; 4]);
    assert_eq!(cornered.hero.health, 20 - 3 * 3);
}

#[test]
fn a_chaser_sleeps_until_you_are_five_steps_away_and_then_comes_round_walls() {
    let mut game = scene(&["@....+C", "++++..."]);
    game.floor.enemies[0].is_asleep = true;
    game.play(&[Right, Right, Wait]);
    assert!(game.view(None).enemies[0].is_resting);
    game.play(&[Right, Wait, Wait]);
    assert_eq!(game.floor.enemies[0].at, [5, 1]);
}

#[test]
fn a_guard_stays_put_and_strikes_whoever_stands_beside_it() {
    let mut game = scene(&["@...", "+G.."]);
    assert_eq!(game.play(&[Wait, Right, Right]), [Event::Hurt { at: [1, 1], by: 3 }]);
    game.play(&[Left, Down]);
    assert_eq!((game.floor.enemies[0].at, game.floor.enemies[0].health, game.hero.health), ([1, 1], 3, 11));
}

#[test]
fn a_shooter_fires_along_its_lines_every_other_turn_up_to_a_wall_or_five_cells() {
    let mut game = scene(&["S.@.....", ".", "+", "."]);
    let threatened: Vec<_> = game.view(None).threats.iter().map(|threat| threat.at).collect();
    assert_eq!(threatened, [[1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [0, 1]]);
    assert_eq!([(); 4].map(|()| game.play(&[Wait]).len()), [1, 0, 1, 0]);
}

#[test]
fn a_splitter_moves_every_other_turn_and_a_blow_makes_two_with_the_health_of_one() {
    let mut game = scene(&["@..P.", "+...."]);
    game.play(&[Wait, Wait]);
    assert_eq!(game.floor.enemies[0].at, [2, 0]);
    game.play(&[Wait, Right]);
    assert_eq!(game.floor.enemies.iter().map(|enemy| enemy.health).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn a_key_opens_one_door_and_programs_that_know_no_doors_see_a_wall() {
    let mut game = scene(&["k@D$D"]);
    assert_eq!((game.refusal(Right), &game.view(None).map[0][..5]), ("That door needs a key.", "*.+*+"));
    assert!(game.play(&[Left, Right, Right, Right]).contains(&Event::Opened { at: [2, 0] }));
    assert_eq!((game.score, game.refusal(Right)), (70, "That door needs a key."));
}

#[test]
fn tools_take_no_turn_and_are_used_up_and_a_full_pack_leaves_one_lying() {
    let mut game = scene(&["@fG+G", "+++++"]);
    game.hero.tools = Tool::ALL.into();
    game.play(&[Right]);
    assert_eq!((game.hero.health, game.floor.items.len()), (17, 1));
    game.play(&[Potion, Frost, Wait]);
    assert_eq!((game.hero.health, game.floor.moves_left, game.floor.frozen_for), (20, 48, 5));
    game.play(&[Bomb, Down]);
    assert_eq!(
        (game.floor.enemies.len(), game.floor.you, &game.hero.tools[..]),
        (0, [1, 1], &[Tool::Frost][..])
    );
    assert_eq!(game.refusal(Bomb), "You do not have that tool.");
}

#[test]
fn on_the_stairs_every_step_is_a_choice_so_a_program_that_only_walks_goes_on() {
    for way in Move::ALL {
        let mut game = scene(&["@#"]);
        assert_eq!(game.play(&[Right]), [Event::Cleared { floor: 1, points: 100 + 5 * (20 + 49) }]);
        let (offer, you) = (game.offer.unwrap(), game.floor.you);
        assert_eq!((game.legal(Seat(0)), game.refusal(Wait).starts_with("Choose")), (Move::ALL.into(), true));
        let gift = Move::GIFTS.iter().position(|&other| other == way).map(|nth| offer[nth]);
        assert_eq!(game.play(&[way]), [Event::Chose { gift, points: if way == Down { 100 } else { 0 } }]);
        assert_eq!((game.offer, game.floor.you), (None, you));
    }
}

#[test]
fn each_gift_changes_what_it_says() {
    let with = |gift| {
        let mut game = scene(&["$@G"]);
        (game.offer, game.hero.health, game.floor.moves_left) = (Some([gift; 3]), 10, 60);
        game.play(&[Up, Right]);
        game
    };
    assert_eq!(with(Gift::Sword).floor.enemies[0].health, 2);
    assert_eq!(
        [Gift::Sword, Gift::Shield, Gift::Heart, Gift::Feast].map(|gift| with(gift).hero.health),
        [7, 8, 13, 17]
    );
    assert_eq!((with(Gift::Lantern).floor.moves_left, with(Gift::Keys).hero.keys), (79, 2));
    assert_eq!((with(Gift::Satchel).hero.tools.len(), with(Gift::Satchel).hero.room()), (3, 5));
    let (mut fang, mut purse) = (with(Gift::Fang), with(Gift::Purse));
    fang.play(&[Bomb]);
    purse.play(&[Left]);
    assert_eq!((fang.hero.health, purse.score), (8, 105));
}

#[test]
fn each_move_beyond_the_floors_costs_one_health() {
    let mut game = scene(&["@."]);
    (game.floor.moves_left, game.hero.health) = (1, 2);
    game.play(&[Right, Left]);
    assert_eq!((game.hero.health, game.ending), (1, None));
    assert_eq!(game.play(&[Wait]).last(), Some(&Event::Ended { how: Ending::OutOfMoves }));
}

#[test]
fn a_tap_leads_round_a_guard_and_past_neither_the_goal_nor_a_door() {
    let route = |rows: &[&str], target| -> Vec<_> {
        scene(rows).view(None).route_to(target).into_iter().map(|(way, _)| way).collect()
    };
    assert_eq!(route(&["@...", ".G+.", ".++.", "...."], [3, 0]), [Right; 3]);
    assert_eq!(
        route(&[".G+..", "@....", ".+++.", "....."], [4, 1]),
        [Down, Down, Right, Right, Right, Right, Up, Up]
    );
    assert_eq!(route(&["@#.", "..."], [2, 0]), [Down, Right, Right, Up]);
    assert_eq!([route(&["@D."], [2, 0]), route(&["@."], [0, 0])], [[]; 2]);
}

#[test]
fn better_bots_get_further() {
    let total = |level| -> i64 {
        let run = |seed| Exhibition::new(secret(seed), &[level]).unwrap().finish();
        (0..30).map(|seed| run(seed).standings()[0].stats["floors"]).sum()
    };
    let totals = [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard].map(total);
    assert!(totals[0] > 60 && totals.is_sorted(), "{totals:?}");
}
