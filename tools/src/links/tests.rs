use super::*;

#[test]
fn whatever_links_do_no_hash_mismatches_and_everyone_gets_the_result() {
    std::thread::scope(|threads| {
        for seeds in [0..150, 150..300] {
            threads.spawn(|| seeds.into_iter().try_for_each(chaos).unwrap());
        }
    });
}

#[test]
fn a_stalled_join_from_a_reloaded_page_does_not_evict_its_successor() {
    chaos(3008).unwrap();
}

#[test]
fn a_corrupted_client_is_caught_and_recovers() {
    for seed in 0..5 {
        let mut world = World::new(seed, &[Device::on(TYPICAL); 2], 2, 1);
        world.run_for(8000);
        world.host.corrupts = world.clients[0].wire;
        world.run_for(3000);
        assert_eq!(world.desyncs(), (1, 1), "seed {seed}");
        let checked = world.clients[0].session.stats().hashes_checked;
        world.play_out().unwrap();
        assert_eq!(world.desyncs(), (1, 1), "seed {seed}");
        assert!(world.clients[0].session.stats().hashes_checked > checked + 5);
    }
}

#[test]
fn a_typical_link_feels_local() {
    let feel = feel(TYPICAL, 0..3).unwrap();
    assert!(feel.sent > 7000);
    assert_eq!((feel.slow_to_show, feel.presses_lost, feel.frames_held), (0, 0, 0));
    assert!(percent(feel.late, feel.sent) < 2.0);
    assert!(mean(&feel.leads_ms) <= 125.0);
    assert!(percentile(&feel.corrections_px, 95) < HALF_A_SHIP_PX);
}

#[test]
fn a_distant_or_stalling_link_loses_no_press_and_never_freezes() {
    for (link, most_late) in [(DISTANT, 2.0), (STALLING, 10.0)] {
        let feel = feel(link, 0..2).unwrap();
        assert_eq!((feel.presses_lost, feel.frames_held), (0, 0));
        assert!(percent(feel.late, feel.sent) < most_late);
    }
}

#[test]
fn one_players_bad_link_never_slows_the_others() {
    let good = Device::on(Quality { delay: 10, jitter: 2, stall: 0 });
    let awful = Device::on(Quality { delay: 300, jitter: 200, stall: 1500 });
    let (feels, _) = World::new(1, &[good, awful], 2, 5).measure(60_000).unwrap();
    assert!(feels[1].frames_held > 0 && feels[1].late > 0);
    assert_eq!((feels[0].frames_held, feels[0].slow_to_show, feels[0].repeated_shots), (0, 0, 0));
    assert!(percent(feels[0].late, feels[0].sent) < 2.0 && mean(&feels[0].leads_ms) < 30.0);
}

#[test]
fn a_clock_that_drifts_is_followed() {
    for clock_rate in [990_000, 1_010_000] {
        let (feels, _) =
            World::new(2, &[Device { clock_rate, ..Device::on(TYPICAL) }], 1, 5).measure(90_000).unwrap();
        let lead = mean(&feels[0].leads_ms);
        assert!(
            percent(feels[0].late, feels[0].sent) < 10.0 && lead < 200.0,
            "{} late, lead {lead}",
            feels[0].late
        );
    }
}
