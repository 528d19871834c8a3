use super::*;

#[test]
fn whatever_links_do_no_hash_mismatches_and_everyone_gets_the_result() {
    std::thread::scope(|threads| {
        for seeds in [0..150, 150..300] {
            threads.spawn(|| seeds.into_iter().try_for_each(|seed| play_disturbed(seed).map(drop)).unwrap());
        }
    });
}

#[test]
fn every_member_of_a_party_is_at_exactly_one_table_or_on_the_bench() {
    let evenings: Vec<_> =
        (0..16).map(|seed| with_seed(seed, || party::play_evening(seed)).unwrap()).collect();
    assert!(evenings.iter().map(|evening| evening.matches).sum::<usize>() > 150);
    assert!(evenings.iter().any(|evening| evening.most_tables > 6));
    assert!(evenings.iter().any(|evening| evening.had_knockout));
}

#[test]
fn a_stalled_join_from_a_reloaded_page_does_not_evict_its_successor() {
    let overtaken_joins = play_disturbed(3705).unwrap().server.overtaken_joins;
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
    assert!(percentile(&stats.corrections_px, 95) < HALF_A_SHIP_PX);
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
