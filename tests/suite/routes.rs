//! The walk, doors, blocked ways, and the grid's routes.

use crate::tape::{Point, assert_in, distance, load, meets, tapes};
use critters::{Arena, Cell, Event, Grid, Line, Passage, Terrain};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn each_creature_walks_its_own_zig_zag() {
    let world = r#"map: Open(50, 21), squads: [(name: "it", team: "a", species: "walker", at: (3, 10), script: [Move(to: (47, 10))])]"#;
    let mut seen = Vec::new();
    for tape in tapes(15.0, world) {
        let ys: Vec<f32> = tape.track("it").map(|pose| pose.at[1]).collect();
        let mut sides: Vec<bool> =
            ys.windows(2).filter(|ys| (ys[1] - ys[0]).abs() > 0.02).map(|ys| ys[1] > ys[0]).collect();
        sides.dedup();
        assert!(sides.len() >= 8, "{} turns", sides.len());
        assert_eq!(tape.ends(), ["done"]);
        assert!(!seen.contains(&ys));
        seen.push(ys);
    }
}

#[test]
fn wander_zero_is_a_beeline() {
    let world = r#"map: Open(50, 40), squads: [(name: "it", team: "a", species: "plodder", at: (4, 3), script: [Move(to: (44, 33))])]"#;
    for tape in tapes(13.0, world) {
        tape.track("it").for_each(|pose| assert_in(pose.at[1] - 0.75 * pose.at[0], -0.15..=0.15));
        assert_eq!(tape.ends(), ["done"]);
    }
}

#[test]
fn with_no_goal_a_creature_stands_still() {
    meets(
        r#"map: Open(9, 9), squads: [(name: "it", team: "a", species: "biter", at: (4, 4))],
    expect: [StaysIn(squad: "it", around: (4, 4), radius: 0, for: 5)]"#,
    );
}

/// A short way through (10, 1), and a long one through (10, 8).
const TWO_WAYS: &str = r#"map: Rows([
    "........#####........",
    ".....................",
    "........#####........",
    "........#####........",
    "........#####........",
    "........#####........",
    "........#####........",
    "........#####........",
    ".....................",
    "........#####........",
])"#;

fn crossing(rest: &str, others: &str) -> String {
    format!(
        r#"{TWO_WAYS}, {rest} squads: [
            (name: "it", team: "a", species: "walker", count: 3, at: (2, 1.5), script: [Move(to: (18, 1.5))]), {others}
        ]"#
    )
}

#[test]
fn a_door_that_closes_sends_them_the_long_way() {
    let rest = r#"doors: {"door": (from: (12, 1), open: true)}, timeline: [(time: 1.5, close: "door")],"#;
    for tape in tapes(15.0, &crossing(rest, "")) {
        assert_eq!(tape.ends(), ["done"]);
        assert!(tape.track("it").any(|pose| pose.at[1] > 8.0));
    }
}

#[test]
fn a_door_that_opens_is_a_short_cut() {
    let rest = r#"doors: {"door": (from: (10, 1))}, timeline: [(time: 0.4, open: "door")],"#;
    for tape in tapes(8.0, &crossing(rest, "")) {
        assert_eq!(tape.ends(), ["done"]);
        assert!(tape.track("it").all(|pose| pose.at[1] < 7.0));
    }
}

#[test]
fn a_door_that_closes_the_only_way_fails_the_order_once() {
    let rest = r#"doors: {"door": (from: (12, 1), to: (12, 8), open: false), "gate": (from: (14, 0), to: (14, 9), open: true)},
        timeline: [(time: 0, open: "door"), (time: 1, close: "gate")],"#;
    for tape in tapes(25.0, &crossing(rest, "")) {
        assert_eq!(tape.ends(), ["unreachable"]);
        assert!(tape.squad("it", 25.0).iter().all(|pose| pose.goal == "idle" && pose.at[0] < 14.0));
    }
}

#[test]
fn a_door_that_opens_in_time_saves_an_order_that_was_out_of_reach() {
    let rest = r#"doors: {"gate": (from: (14, 0), to: (14, 9))}, timeline: [(time: 1, open: "gate")],"#;
    for tape in tapes(10.0, &crossing(rest, "")) {
        assert_eq!(tape.ends(), ["done"]);
        assert!(tape.squad("it", 10.0).iter().all(|pose| distance(pose.at, [18.0, 1.5]) < 1.5));
    }
}

#[test]
fn a_guard_that_was_shut_out_goes_home_when_the_door_opens() {
    for script in ["", r#"Run("guard", {"post": (2, 1.5), "leash": 12})"#] {
        meets(&format!(
            r#"map: Rows([".....#..............", "....................", ".....#.............."]),
            doors: {{"door": (from: (5, 1), open: true)}}, timeline: [(time: 2, close: "door"), (time: 9, open: "door")],
            squads: [
                (name: "it", team: "a", species: "biter", at: (2, 1.5), script: [{script}]),
                (name: "foe", team: "b", species: "stump", at: (11, 1.5)),
            ], expect: [
                StaysIn(squad: "it", around: (7, 1.5), radius: 1.5, after: 7, for: 1.5),
                Arrives(squad: "it", at: (2, 1.5), within: 0.5, after: 9, by: 15),
            ]"#
        ));
    }
}

#[test]
fn a_door_that_closes_on_a_creature_puts_it_out() {
    meets(
        r#"map: Open(12, 5), doors: {"door": (from: (5, 0), to: (5, 3), open: true)}, timeline: [(time: 1, close: "door")],
    squads: [(name: "it", team: "a", species: "walker", at: (5.5, 1.5), script: [Wait(2), Move(to: (1, 1)), Move(to: (10, 1))])],
    expect: [Visits(squad: "it", route: [(1, 1), (10, 1)], within: 0.5, by: 10)]"#,
    );
}

#[test]
fn a_blocked_pack_backs_off_and_takes_another_route() {
    // It has legs, so routes do not know that it will stay.
    let blocker = r#"(name: "foe", team: "b", species: "walker", at: (10.5, 1.5), stance: Passive)"#;
    for tape in tapes(35.0, &crossing("", blocker)) {
        assert_eq!(tape.ends(), ["done"]);
        assert!(tape.first("it", |pose| pose.at[0] > 9.0).time < tape.first("it", |pose| pose.at[1] > 8.0).time);
    }
}

#[test]
fn with_every_route_blocked_it_fails_in_the_end() {
    let rocks = r#"(name: "one", team: "a", species: "rock", at: (10.5, 1.5)), (name: "two", team: "a", species: "rock", at: (10.5, 8.5))"#;
    for tape in tapes(75.0, &crossing("", rocks)) {
        assert_eq!(tape.ends(), ["stuck"]);
        assert!(tape.events.iter().any(|(_, event)| matches!(event, Event::Stuck { .. })));
        assert!(tape.squad("it", 75.0).iter().all(|pose| pose.goal == "idle"));
    }
}

#[test]
fn a_wide_body_takes_the_gap_that_it_fits() {
    meets(
        r#"map: Rows([
        ".........#..........",
        "....................",
        ".........#..........",
        ".........#..........",
        ".........#..........",
        "....................",
        "....................",
        ".........#..........",
    ]), species: {"wide": (radius: 0.9)},
    squads: [(name: "it", team: "a", species: "wide", count: 3, at: (3, 2), script: [Move(to: (16, 2))])],
    expect: [Visits(squad: "it", route: [(9.5, 6), (16, 2)], within: 2, by: 12), NeverStuck(for: 12)]"#,
    );
}

#[test]
fn a_fast_or_clumsy_body_threads_a_gap_that_it_barely_fits() {
    let wall = r#""......####......","#.repeat(5);
    for fields in ["speed: 7", "speed: 20", "speed: 5, acceleration: 6", "speed: 4, turn_rate: 240"] {
        meets(&format!(
            r#"map: Rows([{wall} "................", {wall}]), species: {{"it": (radius: 0.48, {fields})}},
            squads: [(name: "it", team: "a", species: "it", at: (5.5, 0.5), script: [Move(to: (10.5, 10.5))])],
            expect: [Arrives(squad: "it", at: (10.5, 10.5), within: 0.5, by: 12)]"#
        ));
    }
}

#[test]
fn a_crowd_flows_through_a_door() {
    let wall = r#""...............#..............","#.repeat(7);
    for (count, radius, speed, seconds) in [(60, 0.35, 4.0, 45.0), (30, 0.48, 2.5, 60.0), (100, 0.2, 8.0, 30.0)] {
        let world = format!(
            r#"map: Rows([{wall} "..............................", {wall}]), species: {{"it": (radius: {radius}, speed: {speed})}},
            squads: [(name: "it", team: "a", species: "it", count: {count}, at: (7, 7), script: [Move(to: (23, 7))])]"#
        );
        for tape in tapes(seconds, &world) {
            assert_eq!(tape.ends(), ["done"], "{count}");
            assert!(tape.squad("it", seconds).iter().all(|pose| pose.at[0] > 16.0 && pose.speed == 0.0), "{count}");
        }
    }
}

#[test]
fn a_crowd_does_not_wedge_in_a_door_that_is_in_a_corner() {
    let wall = r#""...............#..............","#.repeat(15);
    for radius in [0.35, 0.45] {
        let scenario = load(&format!(
            r#"map: Rows(["..............................", {wall}]), species: {{"it": (radius: {radius})}},
            squads: [(name: "it", team: "a", species: "it", count: 20, at: (7, 8), spread: 4, script: [Move(to: (24, 8))])]"#
        ));
        for seed in 0..40 {
            let (mut arena, mut through, mut latest) = (Arena::new(&scenario, seed).unwrap(), 0, 0);
            while through < 20 {
                arena.tick();
                let now = arena.fighters().filter(|fighter| fighter.location().position()[0] > 15.5).count();
                if now > through {
                    (through, latest) = (now, arena.ticks());
                }
                assert!(
                    arena.ticks() < latest + 5 * Arena::TICK_RATE,
                    "radius {radius}, seed {seed}: {through} passed"
                );
            }
        }
    }
}

#[test]
fn walls_that_touch_at_a_corner_are_closed() {
    let grid = Grid::from_rows([".#", "#."]).unwrap();
    assert!(!grid.can_see(Line::new([0.5, 0.5], [1.5, 1.5])));
    for radius in [0.0, 0.05, 0.35] {
        let passage = Passage::new([0.5, 0.5], [1.5, 1.5], radius);
        assert!(!grid.can_move(passage) && !grid.route(passage).is_found());
    }
}

/// The top left cells of the blocks of `size` by `size` that a plain search reaches from one.
fn flood(grid: &Grid, size: u32, start: (u32, u32)) -> Vec<(u32, u32)> {
    let mut reached = vec![start];
    let mut seen = std::collections::BTreeSet::from([start]);
    let mut next = 0;
    while let Some(&(x, y)) = reached.get(next) {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        reached.extend(around.into_iter().filter(|block| fits(grid, size, *block) && seen.insert(*block)));
        next += 1;
    }
    reached
}

fn fits(grid: &Grid, size: u32, (x, y): (u32, u32)) -> bool {
    x < grid.width()
        && y < grid.height()
        && (0..size * size).all(|n| grid.cell(x + n % size, y + n / size) == Cell::Ground)
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_square_that_the_grid_calls_open_holds_only_ground(
        (width, height) in (1..90_u32, 1..90_u32),
        walls in prop::collection::vec((0..90_u32, 0..90_u32), 0..6),
        squares in prop::collection::vec((-2.0..92.0_f32, -2.0..92.0_f32, 0.0..20.0_f32), 200),
    ) {
        let grid = Grid::new(width, height, |x, y| if walls.contains(&(x, y)) { Cell::Water } else { Cell::Ground }).unwrap();
        for (x, y, half) in squares {
            let is_free = |half: f32| {
                let near = |wall: u32, at: f32| (wall as f32 + 0.5 - at).abs() < half + 0.5;
                let inside = x.min(y) >= half && x + half <= width as f32 && y + half <= height as f32;
                inside && !walls.iter().any(|wall| near(wall.0, x) && near(wall.1, y))
            };
            let open = grid.is_open(Passage::new([x, y], [x, y], half));
            // It may say no to a square that has less than a few blocks of cells to spare.
            prop_assert!(if open { is_free(half) } else { !is_free(half + 12.0) }, "{} around {:?}", half, (x, y));
        }
    }

    /// Maps are up to 150 wide, so that a row spans several words of bits.
    #[test]
    fn the_grid_finds_a_route_exactly_when_a_plain_search_does(
        (width, height) in prop_oneof![(2..150_u32, 2..20_u32), (2..20_u32, 2..150_u32), (2..54_u32, 2..54_u32)],
        dice in prop::collection::vec(0.0..1.0_f32, 3000),
        density in 0.0..0.45_f32,
        radius in prop_oneof![0.05..0.5_f32, 0.51..1.0_f32, 1.01..1.5_f32, Just(0.5), Just(1.0)],
        picks in prop::collection::vec((any::<prop::sample::Index>(), -0.49..0.49_f32, -0.49..0.49_f32), 9),
    ) {
        let size = (2.0 * radius).ceil() as u32;
        let grid = Grid::new(width, height, |x, y| match dice[(y * width + x) as usize] * (size * size) as f32 {
            roll if roll < density / 2.0 => Cell::Wall,
            roll if roll < density => Cell::Water,
            _ => Cell::Ground,
        }).unwrap();
        let blocks: Vec<_> = (0..width * height).map(|n| (n % width, n / width)).filter(|block| fits(&grid, size, *block)).collect();
        prop_assume!(!blocks.is_empty());
        // Off the middle of the block, where the body can stand there.
        let mut points = picks.iter().map(|(pick, dx, dy)| {
            let block = *pick.get(&blocks);
            let middle: Point = [block.0, block.1].map(|corner| corner as f32 + size as f32 / 2.0);
            let off = [middle[0] + dx, middle[1] + dy];
            (block, if grid.can_move(Passage::new(middle, off, radius)) { off } else { middle })
        });
        let (start, from) = points.next().unwrap();
        let reached = flood(&grid, size, start);
        for (block, to) in points {
            let route = grid.route(Passage::new(from, to, radius));
            prop_assert_eq!(route.is_found(), reached.contains(&block), "{:?} to {:?} on\n{}", from, to, grid);
            let mut at = from;
            for corner in route.locations().map(|corner| corner.position()) {
                prop_assert!(grid.can_move(Passage::new(at, corner, radius)), "{:?} to {:?} on\n{}", at, corner, grid);
                at = corner;
            }
            prop_assert!(!route.is_found() || at == to);
            let room = grid.standing_room(Passage::new(from, to, radius)).unwrap();
            prop_assert!(grid.route(Passage::new(from, room, radius)).is_found());
            prop_assert_eq!(room == to, reached.contains(&block));
        }
    }
}
