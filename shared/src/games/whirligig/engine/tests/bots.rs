//! Tests of how well the bots shoot.

use super::*;

/// Whether a plain shot with this aim would hurt the mover's rival and not the mover.
fn hits(view: &View, aim: Aim) -> bool {
    let mut shot = Shot::fired(view.tanks[view.mover.index()].pos, aim);
    let explodes = (0..LIFE_TICKS).find_map(|_| shot.fly(&view.sky, &view.tanks)).is_some();
    let hurts = |seat: Seat| blast_damage(aim, shot.pos, view.tanks[seat.index()].pos) > 0;
    explodes && hurts(view.mover.rival()) && !hurts(view.mover)
}

#[test]
fn the_hard_bot_does_not_miss_where_a_sweep_of_every_degree_finds_a_hit() {
    let mut possible = 0;
    for seed in 0..200 {
        let view = Whirligig::new(&setup(seed, 2, &[("stock", 0), ("planets", 1 + seed as i32 % 5)])).world;
        let mut bot = <WhirligigBot as Bot<Whirligig>>::new(
            view.mover,
            BotLevel::Hard,
            Rng::new(Seed::Open(seed), &[]),
        );
        let Some(Move::Aim(chosen)) =
            (0..TURN_TICKS).find_map(|_| Bot::<Whirligig>::think(&mut bot, &view).choice)
        else {
            panic!()
        };
        let mut every = (0..360).flat_map(|degrees| (1..=50).map(move |power| aim(degrees, power * 20)));
        let has_hit = hits(&view, chosen);
        assert!(has_hit || !every.any(|aim| hits(&view, aim)), "seed {seed}");
        possible += u32::from(has_hit);
    }
    assert!(possible >= 190);
}

/// This plays 30 matches for each pair of levels. `scripts/bench gunners` plays 400.
#[test]
fn each_level_wins_at_least_60_percent_of_its_matches_against_the_one_below() {
    for pair in [[BotLevel::Medium, BotLevel::Easy], [BotLevel::Hard, BotLevel::Medium]] {
        let has_won = |&seed: &u64| {
            let levels = if seed % 2 == 0 { pair } else { [pair[1], pair[0]] };
            let replay = Exhibition::new(setup(seed, 2, &[]), &levels).unwrap().finish();
            replay.standings()[0].bot == Some(pair[0]) && replay.standings()[1].place == 2
        };
        let wins = (0..30).filter(has_won).count();
        assert!(wins >= 18, "{pair:?}: {wins} of 30");
    }
}
