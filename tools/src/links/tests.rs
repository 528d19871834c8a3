use std::collections::BTreeSet;

use seedcade_shared::{Seat, Tick, games::five_point_five::Event};

use super::{history::History, *};

#[test]
fn whatever_links_do_no_hash_mismatches_and_everyone_gets_the_result() {
    let setups =
        play_each(0..100, |seed| Ok(play_disturbed(seed)?.server.replays[0].setup().clone())).unwrap();
    let (first, newest): (Vec<_>, Vec<_>) = setups.iter().partition(|setup| setup.revision == 1);
    let kinds: BTreeSet<_> = newest.iter().map(|it| (it.settings["mode"], it.settings["arena"])).collect();
    // There are three modes, and five arenas beside "any".
    assert_eq!(kinds.len(), 3 * 6);
    assert!(!first.is_empty() && newest.iter().any(|setup| setup.settings["wins"] > 1));
}

#[test]
fn every_member_of_a_party_is_at_exactly_one_table_or_on_the_bench() {
    let evenings = play_each(0..16, party::play_evening).unwrap();
    assert!(evenings.iter().map(|evening| evening.matches).sum::<usize>() > 150);
    assert!(evenings.iter().any(|evening| evening.most_tables > 6));
    assert!(evenings.iter().any(|evening| evening.had_knockout));
}

#[test]
fn a_round_that_ends_as_the_evening_does_still_reaches_every_guest() {
    assert_ne!(party::play_evening(43_525).unwrap().matches, 0);
}

#[test]
fn a_stalled_join_from_a_reloaded_page_does_not_evict_its_successor() {
    let overtaken_joins = play_disturbed(125).unwrap().server.overtaken_joins;
    assert_ne!(
        overtaken_joins, 0,
        "this seed no longer delays a join past the next one, so find another that does"
    );
}

#[test]
fn a_corrupted_client_is_caught_and_recovers() {
    for seed in 0..5 {
        let mut simulation = Simulation::new(seed, &[DeviceProfile::on(TYPICAL); 2], 2, 1);
        simulation.run_for(8000);
        simulation.server.corrupts = simulation.clients[0].socket;
        simulation.run_for(3000);
        assert_eq!(simulation.desyncs(), (1, 1), "seed {seed}");
        let checked = simulation.clients[0].session.stats().hashes_checked;
        simulation.play_out().unwrap();
        assert_eq!(simulation.desyncs(), (1, 1), "seed {seed}");
        assert!(simulation.clients[0].session.stats().hashes_checked > checked + 5);
    }
}

#[test]
fn a_typical_link_feels_local() {
    let stats = measure_link(TYPICAL, 0..3).unwrap();
    assert!(stats.sent > 7000);
    assert_eq!((stats.slow_to_show, stats.presses_lost, stats.frames_held), (0, 0, 0));
    assert!(percent(stats.late, stats.sent) < 2.0);
    assert!(mean(&stats.leads_ms) <= 125.0);
    let corrections = stats.rivals.corrections();
    assert!(percentile(&corrections.px, 95) <= CORRECTION_PX);
    assert!(percentile(&corrections.degrees, 95) <= CORRECTION_DEGREES);
    assert!(stats.rollbacks < stats.frames / 3 && stats.bytes_down_per_second() < MOST_BYTES_DOWN);
}

/// A parry or a dash's hit: its tick, its two seats, and the number of a parried shot.
type Clash = (Tick, ([Seat; 2], Option<u16>));

fn clash(&(tick, event): &(Tick, Event)) -> Option<Clash> {
    match event {
        Event::Parried { seat, by, shot, .. } => Some((tick, ([seat, by], Some(shot)))),
        Event::Rammed { seat, by, .. } => Some((tick, ([seat, by], None))),
        _ => None,
    }
}

#[test]
fn a_parry_and_a_dashs_hit_are_each_shown_exactly_once_to_both_players() {
    // Both a prediction and its confirmation come within this time, and a second dash cannot.
    const NEAR_TICKS: u32 = 60;
    let matches = play_each(0..12, |seed| {
        Simulation::new(seed, &[DeviceProfile::on(TYPICAL); 5], 0, 5).measure(MEASURED_FOR)
    });
    let (mut parries, mut hits, mut only_predicted) = (0, 0, 0);
    for (seed, (players, replay)) in matches.unwrap().iter().enumerate() {
        let history = History::of(replay).unwrap();
        for player in players {
            let [happened, shown] = [&history.events, &player.events].map(|events| {
                let clashes = events.iter().filter_map(clash);
                clashes.filter(|(_, (seats, _))| seats.contains(&player.seat.unwrap())).collect::<Vec<_>>()
            });
            // The three bullets of a spread shot share its number, so one clash can be like another.
            let count = |(tick, what): Clash, among: &[Clash]| {
                among
                    .iter()
                    .filter(|(at, other)| *other == what && at.0.abs_diff(tick.0) <= NEAR_TICKS)
                    .count()
            };
            for &clash @ (_, (_, shot)) in &happened {
                assert_eq!(count(clash, &shown), count(clash, &happened), "seed {seed}: {clash:?}");
                *(if shot.is_some() { &mut parries } else { &mut hits }) += 1;
            }
            only_predicted += shown.iter().filter(|&&clash| count(clash, &happened) == 0).count();
        }
    }
    // They are shown as soon as they are predicted, so a few are shown that the server then does not confirm.
    assert!(
        only_predicted * 10 < parries + hits,
        "{only_predicted} beside {parries} parries and {hits} hits"
    );
    assert!(parries >= 40 && hits >= 40, "only {parries} parries and {hits} hits were checked");
}

#[test]
fn a_distant_or_stalling_link_loses_no_press_and_never_freezes() {
    for (link, most_late) in [(DISTANT, 2.0), (STALLING, 10.0)] {
        let stats = measure_link(link, 0..2).unwrap();
        assert_eq!((stats.presses_lost, stats.frames_held), (0, 0));
        assert!(percent(stats.late, stats.sent) < most_late);
    }
}

#[test]
fn one_players_bad_link_never_slows_the_others() {
    let good = DeviceProfile::on(Quality { delay: 10, jitter: 2, stall: 0 });
    let awful = DeviceProfile::on(Quality { delay: 300, jitter: 200, stall: 1500 });
    let (stats, _) = Simulation::new(1, &[good, awful], 2, 5).measure(60_000).unwrap();
    assert!(stats[1].frames_held > 0 && stats[1].late > 0);
    assert_eq!((stats[0].frames_held, stats[0].slow_to_show, stats[0].repeated_shots), (0, 0, 0));
    assert!(percent(stats[0].late, stats[0].sent) < 2.0 && mean(&stats[0].leads_ms) < 30.0);
}

#[test]
fn a_clock_that_drifts_is_followed() {
    for clock_rate in [990_000, 1_010_000] {
        let (stats, _) =
            Simulation::new(2, &[DeviceProfile { clock_rate, ..DeviceProfile::on(TYPICAL) }], 1, 5)
                .measure(90_000)
                .unwrap();
        let lead = mean(&stats[0].leads_ms);
        assert!(
            percent(stats[0].late, stats[0].sent) < 10.0 && lead < 200.0,
            "{} late, lead {lead}",
            stats[0].late
        );
    }
}
