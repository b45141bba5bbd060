//! The order that never ends, and the queue that must not give up: blocked corridors, buildings and lifts.

use crate::host::{Host, RATE, ground};
use crate::tape::{SEEDS, Tape, assert_in, list, load, rows, tapes};
use critters::{Arena, Body, Event, Id, Link, Lookout, Team};

/// A corridor from x = 22 to 34, with a row of `foes` of this species across it.
fn corridor(width: u32, foes: &str, squads: &str) -> String {
    let map = rows(52, 30, |x, y| if (22..34).contains(&x) && !(14..14 + width).contains(&y) { '#' } else { '.' });
    let foe =
        |n: u32| format!(r#"(name: "f{n}", team: "b", species: "{foes}", at: (29, {}.5), stance: Passive)"#, 14 + n);
    format!(
        r#"{map}, species: {{"ox": (health: 1000000, radius: 0.45), "calf": (health: 1500, radius: 0.45)}},
        squads: [{squads}, {}]"#,
        list(width, foe)
    )
}

fn crowd(count: u32, species: &str, step: &str) -> String {
    format!(r#"(name: "it", team: "a", species: "{species}", count: {count}, at: (11, 15), script: [{step}])"#)
}

fn time_of_failure(tape: &Tape) -> f32 {
    let failures = tape.events.iter().filter(|(_, event)| matches!(event, Event::OrderFailed { .. }));
    failures.map(|(time, _)| *time).next_back().unwrap_or(f32::INFINITY)
}

#[test]
fn a_move_into_a_blocked_corridor_fails_however_many_queue() {
    let mut late = Vec::new();
    for (count, width) in [(1, 2), (8, 1), (24, 2), (24, 4), (45, 1), (45, 3), (90, 3)] {
        for tape in tapes(45.0, &corridor(width, "ox", &crowd(count, "walker", "Move(to: (45, 15))"))).take(4) {
            if tape.ends() != ["stuck"] || time_of_failure(&tape) > if count < 90 { 36.0 } else { 44.0 } {
                late.push((count, width, time_of_failure(&tape)));
            }
        }
    }
    assert_eq!(late, []);
}

#[test]
fn a_formation_and_separate_orders_fail_at_a_blocked_corridor_too() {
    let single = |n: u32| {
        let at = (6 + n % 6, 12 + n / 6);
        format!(r#"(name: "s{n}", team: "a", species: "walker", at: {at:?}, script: [Move(to: (45, 15))])"#)
    };
    let march = crowd(12, "walker", "Move(to: (45, 15), formation: Block, together: true)");
    for (squads, orders, seconds) in [(list(30, single), 30, 40.0), (march, 1, 40.0)] {
        for tape in tapes(seconds, &corridor(2, "ox", &squads)).take(4) {
            assert_eq!(tape.ends(), vec!["stuck"; orders]);
        }
    }
}

#[test]
fn a_queue_behind_a_long_fight_waits_for_its_end() {
    let world = corridor(1, "calf", &crowd(20, "biter", "AttackMove(to: (45, 15))"));
    for tape in tapes(110.0, &world).take(3) {
        assert!(tape.squad("f0", 25.0).len() == 1 && tape.squad("f0", 110.0).is_empty());
        assert_eq!(tape.ends(), ["done"]);
    }
}

#[test]
fn a_slow_queue_through_a_narrow_door_never_gives_up() {
    let map = rows(60, 40, |x, y| if (28..31).contains(&x) && y != 20 { '#' } else { '.' });
    for (count, speed, seconds) in [(150, 4.0, 110.0), (40, 0.8, 170.0)] {
        let world = format!(
            r#"{map}, species: {{"it": (speed: {speed}, radius: 0.42)}},
            squads: [(name: "it", team: "a", species: "it", count: {count}, at: (16, 20), script: [Move(to: (44, 20))])]"#
        );
        for tape in tapes(seconds, &world).take(2) {
            assert_eq!(tape.ends(), ["done"], "{count} at {speed}");
        }
    }
}

/// What the lookout says of a match, each with its time.
fn troubles(world: &str, seed: u64, seconds: u32) -> Vec<(f32, String)> {
    let mut arena = Arena::new(&load(world), seed).unwrap();
    let mut lookout = Lookout::default();
    let mut troubles = Vec::new();
    for tick in 0..seconds * RATE {
        arena.tick();
        troubles.extend(lookout.observe(&arena).iter().map(|it| (tick as f32 / RATE as f32, it.to_string())));
    }
    troubles
}

#[test]
fn the_lookout_reports_a_blocked_crowd() {
    for seed in SEEDS {
        let troubles = troubles(&corridor(3, "ox", &crowd(30, "walker", "Move(to: (45, 15))")), seed, 40);
        assert!(troubles.iter().filter(|(_, it)| it.contains("of `it` is stuck at")).count() >= 30);
    }
}

#[test]
fn the_lookout_reports_an_attacker_that_never_fires_and_no_slow_gun() {
    let world = |gun: &str| {
        format!(
            r#"map: Open(30, 12), species: {{"gun": (speed: 0, {gun})}}, squads: [
                (name: "gun", team: "a", species: "gun", at: (5, 6), facing: (0, 6), script: [Attack(squad: "foe")]),
                (name: "foe", team: "b", species: "rock", at: (11, 6)),
            ]"#
        )
    };
    for seed in SEEDS {
        let stiff = troubles(&world("retarget_speed: 1, weapon: (damage: 1, cooldown: 1, range: 8)"), seed, 20);
        assert_eq!(stiff.len(), 1);
        assert_in(stiff[0].0, 15.0..=16.0);
        assert!(stiff[0].1.contains("of `gun` is stuck in `attack` with no shot"), "{stiff:?}");
        assert_eq!(troubles(&world("weapon: (damage: 1, cooldown: 25, range: 8)"), seed, 60), []);
    }
}

const TOWN: &str = r#"Bestiary(species: {"wolf": (links: ["lift"]), "house": (speed: 0, radius: 1.5)})"#;

#[test]
fn routes_go_round_a_building_that_is_an_actor_wherever_the_game_puts_it() {
    for seed in SEEDS {
        for (team, is_moved_there) in [(0, false), (1, false), (0, true)] {
            let streets = ground(50, 24, |x, y| (15..35).contains(&x) && (3..20).contains(&y));
            let mut host = Host::new(TOWN, streets, 12, [3.0, 1.0], seed);
            let site = [26.0, 1.5];
            let house = host.ai.add_actor("house", Team::new(team), if is_moved_there { [47.0, 21.0] } else { site });
            let house = house.unwrap();
            host.order("Move(to: (44, 3))");
            let end = host.play(24.0, |host| {
                if host.ai.ticks() == 10 {
                    host.ai.set_body(house, Body::at(site)).unwrap();
                }
                assert!(
                    host.pack.values().all(|[x, y]| !(18.0..26.0).contains(x) || *y > 10.0),
                    "one tried the street"
                );
            });
            assert_eq!(end, "done");
        }
    }
}

/// A pack whose only way is a lift. Every `period` seconds until `until`, it takes up to `seats` of those on its link.
fn ride(count: u32, period: u32, seats: usize, until: f32, seed: u64) -> (String, Host) {
    let mut shaft = ground(50, 20, |x, _| (24..26).contains(&x));
    shaft.set_links([Link::new([22.5, 7.5], [27.5, 7.5], "lift")]).unwrap();
    let mut host = Host::new(TOWN, shaft, count, [10.0, 5.0], seed);
    host.order("Move(to: (42, 10))");
    let end = host.play(900.0, |host| {
        if host.ai.ticks().is_multiple_of(period * RATE) && host.now() < until {
            let aboard: Vec<Id> = host.ids().into_iter().filter(|id| host.ai.link(*id).is_some()).collect();
            for (seat, id) in aboard.into_iter().take(seats).enumerate() {
                host.put(id, [27.5, 7.5 + seat as f32 * 0.8]);
                host.ai.end_link(id).unwrap();
            }
        }
    });
    (end, host)
}

#[test]
fn a_queue_waits_for_a_lift_as_long_as_that_keeps_coming() {
    for seed in 1..=4 {
        for (count, period, seats) in [(10, 7, 9), (25, 14, 9), (12, 27, 9), (12, 18, 1)] {
            let (end, host) = ride(count, period, seats, f32::MAX, seed);
            assert_eq!(end, "done", "{count} for {seats} seats every {period} s, at {} s", host.now());
            assert!(host.pack.values().all(|at| at[0] > 36.0));
        }
    }
}

#[test]
fn the_whole_queue_gives_up_on_a_lift_that_stops_coming() {
    for seed in SEEDS {
        let (end, host) = ride(25, 8, 2, 20.0, seed);
        assert_eq!(end, "unreachable");
        assert_in(host.now(), 46.0..=60.0);
    }
}
