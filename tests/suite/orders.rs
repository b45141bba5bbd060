//! A player's orders, stances, teams and formations.

use crate::tape::{Point, Tape, assert_in, distance, meets, tapes};
use critters::{Command, Formation, Id, Order, Stance};

const FIELD: &str = r#"map: Open(50, 30), items: [(at: (14, 20), effect: Carry)], squads: [
    (name: "it", team: "a", species: "biter", count: 3, at: (10, 15)),
    (name: "friend", team: "a", species: "stump", at: (18, 8)),
    (name: "foe", team: "b", species: "stump", at: (40, 15)),
]"#;

/// Every order, and whether it ends by itself.
fn all_orders(tape: &Tape) -> Vec<(Order, bool)> {
    let [friend, foe] = ["friend", "foe"].map(|squad| tape.one(squad, 0.0).id);
    vec![
        (Order::move_to([20.0, 20.0]), true),
        (Order::attack(foe), true),
        (Order::attack_move([45.0, 15.0]), true),
        (Order::get_item(tape.arena.pickups()[0].id().unwrap()), true),
        (Order::flee([8.0, 15.0], 10.0), true),
        (Order::scatter(4.0), true),
        (Order::stop(), true),
        (Order::wait(1.0), true),
        (Order::follow(friend, 3.0), false),
        (Order::escort(friend), false),
        (Order::patrol([[5.0, 5.0], [15.0, 5.0]]), false),
        (Order::guard([5.0, 5.0]), false),
        (Order::ambush([5.0, 5.0], [12.0, 5.0], 3.0), false),
        (Order::hold(), false),
    ]
}

fn give(tape: &mut Tape, command: fn(&[Id], Order) -> Command, order: Order) {
    let squad = tape.arena.ai().squad("it").to_vec();
    tape.arena.apply(command(&squad, order)).unwrap();
}

/// Plays each order from a fresh start.
fn for_each_order(check: impl Fn(Tape, Order, bool)) {
    for start in tapes(0.0, FIELD) {
        for (nth, (order, ends)) in all_orders(&start).into_iter().enumerate() {
            println!("order {nth}");
            check(Tape::new(start.arena.scenario(), start.arena.seed()), order, ends);
        }
    }
}

#[test]
fn every_order_replaces_what_runs_and_what_is_queued_and_ends_once() {
    for_each_order(|mut tape, order, ends| {
        give(&mut tape, Command::order, Order::move_to([1.0, 28.0]));
        give(&mut tape, Command::queue, Order::move_to([1.0, 1.0]));
        tape.play(0.5);
        give(&mut tape, Command::order, order);
        tape.play(16.0);
        assert_eq!(tape.ends(), ["cancelled", "cancelled", "done"][..2 + usize::from(ends)]);
        give(&mut tape, Command::order, Order::stop());
        tape.play(0.5);
        assert_eq!(tape.ends()[2..], [if ends { "done" } else { "cancelled" }, "done"]);
    });
}

#[test]
fn every_order_waits_its_turn_in_a_queue_and_ends_once() {
    for_each_order(|mut tape, order, ends| {
        give(&mut tape, Command::order, Order::wait(2.0));
        give(&mut tape, Command::queue, order);
        give(&mut tape, Command::queue, Order::move_to([3.0, 25.0]));
        tape.play(32.0);
        assert!(tape.track("it").all(|pose| pose.time > 2.0 || pose.goal == "idle"));
        assert_eq!(tape.ends(), ["done"; 3][..if ends { 3 } else { 1 }]);
        assert_eq!(tape.squad("it", 32.0).iter().all(|pose| distance(pose.at, [3.0, 25.0]) < 2.0), ends);
    });
}

#[test]
fn an_order_that_cannot_be_carried_out_says_why() {
    for (species, order, why) in [
        ("walker", "Move(to: (19, 1))", "unreachable"),
        ("biter", r#"Attack(squad: "foe")"#, "unreachable"),
        ("walker", r#"Get(item: "carry")"#, "unreachable"),
        ("walker", r#"GoTo(squad: "foe")"#, "unreachable"),
        ("walker", r#"Attack(squad: "foe")"#, "unable"),
        ("stump", "Move(to: (9, 1))", "unable"),
        ("biter", "Attack()", "no_target"),
        ("biter", "Move(to: Noise)", "no_target"),
        ("walker", "Flee(place: (9, 1), distance: 30)", "unreachable"),
    ] {
        let world = format!(
            r#"map: Rows(["..............~~.....", "..............~~....."]), items: [(at: (20, 0.5), effect: Carry)], squads: [
                (name: "it", team: "a", species: "{species}", at: (2, 1), script: [{order}]),
                (name: "foe", team: "b", species: "stump", at: (18, 1)),
            ]"#
        );
        tapes(20.0, &world).for_each(|tape| assert_eq!(tape.ends(), [why], "{species}: {order}"));
    }
}

#[test]
fn an_order_to_part_of_a_group_leaves_the_rest_to_finish() {
    for mut tape in tapes(0.0, FIELD) {
        give(&mut tape, Command::order, Order::move_to([20.0, 25.0]));
        tape.play(1.0);
        let (one, friend) = (tape.one("it", 0.0).id, tape.one("friend", 0.0).id);
        tape.arena.apply(Command::order(&[one], Order::follow(friend, 2.0))).unwrap();
        tape.play(7.0);
        assert_eq!(tape.ends(), ["done"]);
        assert_eq!(tape.squad("it", 8.0).iter().filter(|pose| pose.at[1] > 22.0).count(), 2);
    }
}

#[test]
fn scatter_parts_a_group_and_stop_halts_it() {
    for mut tape in tapes(0.0, FIELD) {
        give(&mut tape, Command::order, Order::scatter(5.0));
        tape.play(3.0);
        for (before, after) in tape.squad("it", 0.0).iter().zip(tape.squad("it", 3.0)) {
            assert_in(distance(before.at, after.at), 4.5..=5.5);
            assert!(
                tape.squad("it", 3.0).iter().all(|other| other.id == after.id || distance(other.at, after.at) > 2.0)
            );
        }
        give(&mut tape, Command::order, Order::move_to([1.0, 1.0]));
        tape.play(1.0);
        give(&mut tape, Command::order, Order::stop());
        tape.play(2.0);
        assert!(tape.track("it").all(|pose| pose.time < 4.5 || pose.speed == 0.0));
    }
}

#[test]
fn a_stance_alone_leaves_the_order_running() {
    for mut tape in tapes(0.0, FIELD) {
        give(&mut tape, Command::order, Order::attack_move([45.0, 18.0]));
        tape.play(1.0);
        give(&mut tape, Command::order, Order::stance(Stance::HoldFire));
        tape.play(14.0);
        assert_eq!((tape.ends(), tape.shots("it")), (vec!["done".to_owned(); 2], vec![]));
    }
}

#[test]
fn each_stance_answers_a_passing_enemy_in_its_own_way() {
    // Whether it fires and whether it flees, and the farthest that it goes.
    for (script, fires, flees, farthest) in [
        ("Stance(Aggressive)", true, false, 25.0..=60.0),
        ("Stance(Defensive)", true, false, 8.0..=12.5),
        ("Leash(radius: 3), Hold", true, false, 1.0..=3.5),
        ("Stance(Aggressive), Leash(radius: 3), Hold", true, false, 1.0..=3.5),
        ("Stance(HoldGround)", true, false, 0.0..=0.0),
        (r#"Run("hold")"#, true, false, 0.0..=0.0),
        ("Stance(HoldFire)", false, true, 1.0..=20.0),
        ("Stance(Passive)", false, false, 0.0..=0.0),
    ] {
        let world = format!(
            r#"map: Open(70, 21), species: {{"foe": (extends: "turret", speed: 3, wander: 0)}}, squads: [
                (name: "it", team: "a", species: "shooter", at: (12, 10), script: [{script}]),
                (name: "foe", team: "b", species: "foe", at: (17, 10), stance: Passive, script: [Wait(1), Move(to: (68, 10))]),
            ]"#
        );
        println!("{script}");
        for tape in tapes(30.0, &world) {
            assert_eq!(
                (!tape.shots("it").is_empty(), tape.track("it").any(|pose| pose.goal == "avoid")),
                (fires, flees)
            );
            assert_in(
                tape.track("it").map(|pose| distance(pose.at, [12.0, 10.0])).fold(0.0, f32::max),
                farthest.clone(),
            );
            assert!(script == "Stance(Aggressive)" || distance(tape.one("it", 30.0).at, [12.0, 10.0]) <= 0.7);
        }
    }
}

#[test]
fn a_leash_bounds_fetching_too() {
    meets(
        r#"map: Open(20, 9), items: [(at: (11, 4), effect: Heal(40))],
    squads: [(name: "it", team: "a", species: "walker", at: (3, 4), health_share: 0.3, script: [Timeout(3, [Run("guard", {"post": (3, 4), "leash": 5})])])],
    expect: [StaysIn(squad: "it", around: (3, 4), radius: 0.1, for: 3), PicksUp(squad: "it", by: 7)]"#,
    );
}

#[test]
fn allies_and_neutrals_are_left_alone_unless_an_attack_is_ordered() {
    for relation in ["allies", "neutral"] {
        meets(&format!(
            r#"map: Open(20, 9), {relation}: [("a", "b")], squads: [
                (name: "it", team: "a", species: "shooter", at: (3, 4), script: [Wait(3), Attack(squad: "other")]),
                (name: "other", team: "b", species: "walker", at: (6, 4), health_share: 0.05),
            ], expect: [
                HoldsFire(squad: "it", for: 2.9),
                StaysIn(squad: "other", around: (6, 4), radius: 0.01, for: 2.9),
                Dies(squad: "other", by: 6),
            ]"#
        ));
    }
}

/// Where nine stand after marching east to (30, 15).
fn formed(order: Order) -> impl Iterator<Item = Vec<(Point, Point)>> {
    let world =
        r#"map: Open(44, 30), squads: [(name: "it", team: "a", species: "walker", count: 9, at: (6, 15), spread: 3)]"#;
    tapes(0.0, world).map(move |mut tape| {
        give(&mut tape, Command::order, order.clone());
        tape.play(14.0);
        assert_eq!(tape.ends(), ["done"]);
        tape.squad("it", 0.0).iter().zip(tape.squad("it", 14.0)).map(|(from, to)| (from.at, to.at)).collect()
    })
}

#[test]
fn each_formation_has_its_shape() {
    let march = Order::move_to([30.0, 15.0]);
    // The extent along the march and across it.
    for (order, depth, width) in [
        (march.clone(), 1.4..=3.6, 1.4..=3.6),
        (march.clone().in_formation(Formation::Line), 0.0..=1.2, 7.0..=8.2),
        (march.clone().in_formation(Formation::Column), 7.0..=8.2, 0.0..=1.2),
        (march.clone().in_formation(Formation::Wedge), 2.2..=3.3, 4.8..=5.9),
        // Members on opposite sides may each stop a little outside their slots.
        (march.clone().in_formation(Formation::Ring), 2.2..=3.3, 2.2..=3.3),
        (march.clone().lined_up_to([30.0, 27.0]), 0.0..=0.8, 11.4..=12.6),
    ] {
        for paths in formed(order) {
            let extent = |axis: usize| {
                let along = || paths.iter().map(|(_, to)| to[axis]);
                along().fold(f32::MIN, f32::max) - along().fold(f32::MAX, f32::min)
            };
            assert_in(extent(0), depth.clone());
            assert_in(extent(1), width.clone());
        }
    }
    for paths in formed(march.in_formation(Formation::Ring)) {
        paths.iter().for_each(|(_, to)| assert_in(distance(*to, [30.0, 15.0]), 0.6..=2.1));
    }
}

#[test]
fn slots_are_dealt_so_that_straight_paths_do_not_cross() {
    let side = |a: Point, b: Point, c: Point| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let parts = |(a, b): (Point, Point), (c, d): (Point, Point)| side(a, b, c) * side(a, b, d) < 0.0;
    for formation in ["Pack", "Line", "Column", "Wedge", "Ring"] {
        let world = format!(
            r#"map: Open(60, 40), squads: [(name: "it", team: "a", species: "walker", count: 16, at: (8, 12), spread: 6,
                script: [Move(to: (42, 25), formation: {formation})])]"#
        );
        for tape in tapes(1.0 / 30.0, &world) {
            let slot =
                |id: Id| tape.arena.ai().explain(id, tape.arena.terrain()).unwrap().route.last().unwrap().position();
            let paths: Vec<_> = tape.squad("it", 0.0).iter().map(|pose| (pose.at, slot(pose.id))).collect();
            for (nth, a) in paths.iter().enumerate() {
                assert!(
                    paths[..nth].iter().all(|b| distance(a.1, b.1) >= 0.7 && !(parts(*a, *b) && parts(*b, *a))),
                    "{formation}"
                );
            }
        }
    }
}

#[test]
fn a_formation_that_does_not_fit_still_gives_everyone_a_slot() {
    meets(
        r####"map: Rows(["........................", "........................", "........................", "~##################.####", "........................"]),
    squads: [(name: "it", team: "a", species: "walker", count: 12, at: (3, 1.5), script: [Move(to: (14, 1.5), formation: Line), If(Not(Failed), [Signal("there")])])],
    expect: [Eventually(squad: "it", that: Signalled("there"), by: 8), Arrives(squad: "it", at: (14, 1.5), within: 4, by: 8)]"####,
    );
}

#[test]
fn keeping_the_slowest_ones_pace_is_opt_in() {
    let world = r#"map: Open(50, 12), species: {"slow": (speed: 2)}, squads: [
        (name: "fast", team: "a", species: "runner", at: (3, 4)), (name: "slow", team: "a", species: "slow", at: (3, 7)),
    ]"#;
    let march = Order::move_to([45.0, 6.0]);
    for (order, lead) in [(march.clone(), 20.0..=45.0), (march.together(), -3.0..=3.0)] {
        for mut tape in tapes(0.0, world) {
            let both = ["fast", "slow"].map(|squad| tape.one(squad, 0.0).id);
            tape.arena.apply(Command::order(&both, order.clone())).unwrap();
            tape.play(8.0);
            assert_in(tape.one("fast", 8.0).at[0] - tape.one("slow", 8.0).at[0], lead.clone());
        }
    }
}
