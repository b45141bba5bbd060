//! Creatures that jump and climb walls, links with a capacity and a duration, and bodies that are off the ground.

use crate::building::{Building, at};
use crate::tape::{Tape, assert_in, distance};
use critters::{
    Agent, Ai, Arena, ArenaEvent, Bestiary, Body, Command, Controls, Danger, Event, Line, Link, Location, NavMesh,
    Obstacle, Order, Outcome, Passage, Settings, Team, Terrain,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const JUMP: &str = "jump: (up: 1.5, down: 4, across: 2.5)";

fn agent(fields: &str) -> Agent {
    let bestiary: Bestiary = format!(r#"Bestiary(species: {{"it": ({fields})}})"#).parse().unwrap();
    Agent::new("it", bestiary.species("it").unwrap())
}

fn yard() -> Building {
    Building::default().floor(0.0..40.0, 0.0..20.0, 0.0)
}

/// The kinds of the links on the route between two places, if there is one.
fn kinds(mesh: &NavMesh, agent: Agent, from: Location, to: Location) -> Option<Vec<String>> {
    let route = mesh.route(Passage::new(from, to, agent.radius()).by(agent));
    route.is_found().then(|| route.links().map(|(_, kind)| kind.to_owned()).collect())
}

#[test]
fn a_jumper_keeps_to_its_limits_at_any_angle() {
    let jumper = agent(JUMP);
    for degrees in [0.0_f32, 17.0, 45.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let place = |x: f32, height: f32| at(x * cos - 10.0 * sin, x * sin + 10.0 * cos, height);
        let mesh = |building: Building| {
            NavMesh::bake(&building.turned_and_moved(degrees, [0.0; 2]).level(), [jumper]).unwrap()
        };
        for (top, up, down) in [(1.4, true, true), (1.7, false, true), (3.9, false, true), (4.2, false, false)] {
            let mesh = mesh(yard().block(20.0..40.0, 0.0..20.0, 0.0..top));
            let (low, high) = (place(10.0, 0.0), place(30.0, top));
            assert_eq!(kinds(&mesh, jumper, low, high), up.then(|| vec![Link::JUMP.to_owned()]), "{degrees} {top}");
            assert_eq!(kinds(&mesh, jumper, high, low), down.then(|| vec![Link::DROP.to_owned()]), "{degrees} {top}");
        }
        for (gap, is_crossed) in [(2.4, true), (3.0, false)] {
            let mesh =
                mesh(Building::default().floor(0.0..20.0, 0.0..20.0, 0.0).floor(20.0 + gap..40.0, 0.0..20.0, 0.0));
            assert_eq!(
                kinds(&mesh, jumper, place(10.0, 0.0), place(30.0, 0.0)).is_some(),
                is_crossed,
                "{degrees} {gap}"
            );
        }
        for (fence, is_crossed) in [(1.2, true), (1.9, false)] {
            let mesh = mesh(yard().block(20.0..20.1, 0.0..20.0, 0.0..fence));
            assert_eq!(
                kinds(&mesh, jumper, place(10.0, 0.0), place(30.0, 0.0)).is_some(),
                is_crossed,
                "{degrees} {fence}"
            );
        }
    }
}

#[test]
fn no_link_that_a_species_finds_passes_through_the_level() {
    for seed in 0..4 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut building = yard();
        for _ in 0..25 {
            let (x, y) = (rng.random_range(0.0..34.0), rng.random_range(0.0..15.0));
            let (x, y) = (x..x + rng.random_range(0.2..6.0), y..y + rng.random_range(0.2..5.0));
            let height = rng.random_range(0.6..4.0);
            building = if rng.random() { building.block(x, y, 0.0..height) } else { building.floor(x, y, height) };
        }
        for agent in [agent(JUMP), agent("climbs_walls: true")] {
            let mesh = NavMesh::bake(&building.level(), [agent]).unwrap();
            assert!(mesh.links_found_by(&agent).count() > 30);
            for link in mesh.links_found_by(&agent) {
                let point = |nth: u8| {
                    let feet = link.point_at(f32::from(nth) / 64.0);
                    Location::new(feet.position(), feet.height().unwrap() + 0.2)
                };
                assert!((0..64).all(|nth| mesh.can_see(Line::new(point(nth), point(nth + 1)))), "{link:?}");
                assert_in(link.seconds(4.0), 0.1..=5.0);
            }
        }
    }
}

#[test]
fn a_climber_needs_a_wall_and_goes_over_a_thin_one_unless_it_meets_the_roof() {
    let climber = agent("climbs_walls: true");
    let route = |building: Building, to: Location| {
        kinds(&NavMesh::bake(&building.level(), [climber]).unwrap(), climber, at(5.0, 10.0, 0.0), to)
    };
    let wall = || yard().block(20.0..20.3, 0.0..20.0, 0.0..9.0);
    assert_eq!(route(wall(), at(30.0, 10.0, 0.0)), Some(vec![Link::CLIMB.to_owned()]));
    assert_eq!(route(wall().floor(-2.0..42.0, -2.0..22.0, 9.0), at(30.0, 10.0, 0.0)), None);
    assert_eq!(route(yard().floor(20.0..30.0, 5.0..15.0, 4.0), at(25.0, 10.0, 4.0)), None);
}

#[test]
fn found_links_follow_pieces_and_obstacles_as_a_fresh_bake_would() {
    let jumper = agent(JUMP);
    let mut mesh = NavMesh::bake(&yard().floor(40.0..120.0, 0.0..20.0, 0.0).level(), [jumper]).unwrap();
    let (low, high) = (at(5.0, 10.0, 0.0), at(30.0, 10.0, 1.2));
    for (name, x) in [("far", 90.0), ("near", 22.0), ("next", 47.0)] {
        mesh.set_piece(name, &Building::default().block(x..x + 12.0, 0.0..20.0, 0.0..1.2).level()).unwrap();
    }
    mesh.remove_piece("next").unwrap();
    assert_eq!(kinds(&mesh, jumper, low, high).map(|kinds| kinds.len()), Some(1));
    for (top, links) in [(1.0, Some(2)), (3.0, None)] {
        mesh.edit(|it| it.set_obstacle("wall", Obstacle::new(at(12.0, -1.0, 0.0), at(12.5, 21.0, top)))).unwrap();
        assert_eq!(kinds(&mesh, jumper, low, high).map(|kinds| kinds.len()), links);
        let fresh = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
        let all = |mesh: &NavMesh| {
            std::collections::BTreeSet::from_iter(mesh.links_found_by(&jumper).map(|it| format!("{it:?}")))
        };
        assert_eq!(all(&mesh), all(&fresh));
    }
}

#[test]
fn a_pack_takes_a_ledge_side_by_side() {
    let fields = format!(
        r#"species: {{"it": ({JUMP})}}, squads: [(name: "all", team: "a", species: "it", count: 12, at: (10, 10, 0),
            script: [Move(to: (32, 10, 1.3)), Signal("there")])]"#
    );
    for tape in yard().block(20.0..40.0, 0.0..20.0, 0.0..1.3).tapes(12.0, &fields) {
        let in_the_air = |frame: &Vec<crate::tape::Pose>| {
            frame.iter().filter(|it| it.height.is_some_and(|it| it > 0.05 && it != 1.3)).count()
        };
        assert!(tape.frames.iter().map(in_the_air).max() >= Some(5));
        assert_in(tape.when("there"), 5.0..=9.5);
    }
}

#[test]
fn a_jumper_takes_a_ledge_where_it_lands_clear_of_a_danger() {
    let mut rng = Pcg32::seed_from_u64(7);
    for _ in 0..200 {
        let [x, y, mines_x, mines_y, to_x, to_y] =
            [14..20, 1..20, 21..26, 4..17, 24..34, 1..20].map(|range| rng.random_range(range) as f32);
        let mines = [mines_x, mines_y];
        if distance([to_x, to_y], mines) < 5.5 || distance([x, y], mines) < 5.0 {
            continue;
        }
        let fields = format!(
            r#"species: {{"it": ({JUMP})}}, squads: [(name: "it", team: "a", species: "it", at: ({x}, {y}, 0),
                script: [Wait(1), Move(to: ({to_x}, {to_y}, 1.3))])]"#
        );
        let mut tape = Tape::of(&yard().block(20.0..40.0, 0.0..20.0, 0.0..1.3).load(&fields), 1, 0.5);
        let danger = Danger::new(Location::new(mines, 1.3), 3.0, 50.0);
        tape.arena.apply(Command::danger(Team::new(0), "mines", Some(danger))).unwrap();
        tape.play(20.0);
        let mut on_top = tape.track("it").filter(|pose| pose.height > Some(1.2));
        assert!(on_top.all(|pose| distance(pose.at, mines) > 2.5), "mines at {mines:?}, {fields}");
        assert_eq!(tape.ends(), ["done"]);
    }
}

#[test]
fn a_leap_lands_on_a_ledge_and_across_a_gap() {
    let ledge = yard().block(20.0..40.0, 0.0..20.0, 0.0..1.4);
    let gap = Building::default().floor(0.0..16.0, 0.0..20.0, 0.0).floor(20.0..40.0, 0.0..20.0, 0.0);
    for (building, top) in [(ledge, 1.4), (gap, 0.0)] {
        let fields = format!(
            r#"species: {{"cat": ({JUMP}, abilities: {{"leap": (target: Enemy, min_range: 2, range: 8, cooldown: 9, effects: [Dash(speed: 14), Damage(30)])}})}},
            squads: [(name: "cat", team: "a", species: "cat", at: (14, 10, 0)), (name: "foe", team: "b", species: "stump", at: (21, 10, {top}))]"#
        );
        for tape in building.tapes(2.0, &fields) {
            let cat = tape.first("cat", |pose| tape.squad("foe", pose.time).is_empty());
            assert!(cat.time < 1.2 && cat.at[0] > 20.0 && cat.height == Some(top), "{cat:?}");
        }
    }
}

#[test]
fn a_lift_carries_its_capacity_in_its_duration_and_a_slow_one_is_walked_round() {
    let tower = yard().floor(20.0..40.0, 0.0..8.0, 4.0).ramp(36.0..40.0, 8.0..18.0, [4.0, 0.0]);
    let fields = |seconds: f32| {
        format!(
            r#"links: [(from: (18, 4, 0), to: (21, 4, 4), kind: "lift", capacity: 2, duration: {seconds})],
            species: {{"it": (links: ["lift"])}},
            squads: [(name: "all", team: "a", species: "it", count: 6, at: (14, 4, 0), script: [Move(to: (26, 4, 4)), Signal("there")])]"#
        )
    };
    let most_aboard = |tape: &mut Tape| {
        let aboard = (0..600).map(|_| {
            tape.play(1.0 / 30.0);
            tape.arena.fighters().filter(|it| tape.arena.ai().link(it.id()).is_some()).count()
        });
        aboard.max()
    };
    for mut tape in tower.tapes(0.0, &fields(3.0)).take(3) {
        assert_eq!(most_aboard(&mut tape), Some(2));
        assert_in(tape.when("there"), 10.0..=16.0);
    }
    for mut tape in tower.tapes(0.0, &fields(30.0)).take(3) {
        assert_eq!(most_aboard(&mut tape), Some(0));
    }
    let refused = yard().mesh().set_links([Link::new([1.0, 1.0], [2.0, 2.0], "lift").with_duration(f32::NAN)]);
    assert!(refused.unwrap_err().to_string().contains("duration"));
}

#[test]
fn a_body_that_is_thrown_up_or_carried_keeps_its_order_but_not_for_ever() {
    let mesh = yard().mesh();
    for (away, ticks, is_done) in
        [(at(10.0, 10.0, 4.0), 240, true), (at(10.0, 26.0, 0.0), 600, true), (at(10.0, 10.0, 4.0), 1800, false)]
    {
        let mut ai = Ai::new(r#"Bestiary(species: {"it": ()})"#.parse().unwrap(), 1);
        let mut place = at(8.0, 10.0, 0.0);
        let id = ai.add_creature("it", Team::new(0), place).unwrap();
        ai.order(&[id], Order::move_to(at(30.0, 10.0, 0.0))).unwrap();
        let end = (0..2400).find_map(|tick| {
            ai.tick(&mesh);
            let velocity = ai.intent(id).unwrap().velocity();
            let is_away = (15..15 + ticks).contains(&tick);
            assert!(!is_away || tick < 17 || velocity == [0.0; 2], "it walks off its platform");
            place = place.offset(velocity.map(|speed| speed / 30.0));
            ai.set_body(id, Body::at(if is_away { away } else { place }).moving(velocity)).unwrap();
            ai.events().iter().find_map(|event| match event {
                Event::OrderDone { .. } => Some(true),
                Event::OrderFailed { .. } => Some(false),
                _ => None,
            })
        });
        assert_eq!(end, Some(is_done), "{away} for {ticks} ticks");
    }
}

#[test]
fn a_player_who_crouches_is_hidden_by_a_low_wall_and_one_whose_legs_show_is_shot() {
    let fields = r#"species: {"man": (height: 1.8, health: 1000), "gun": (speed: 0, height: 1.2, weapon: (damage: 1, cooldown: 0.3, range: 12))},
        squads: [(name: "man", team: "a", species: "man", at: (21, 10, 0)), (name: "gun", team: "b", species: "gun", at: (12, 10, 0))]"#;
    for (wall, crouches, is_shot) in [(0.0..1.25, false, true), (0.0..1.25, true, false), (0.7..3.0, false, true)] {
        let mut tape = Tape::new(&yard().block(20.0..20.3, 0.0..20.0, wall).load(fields), 1);
        let man = tape.one("man", 0.0).id;
        tape.arena.apply(Command::control(man, Controls::new([0.0; 2], [-1.0, 0.0]).crouching(crouches))).unwrap();
        tape.play(4.0);
        assert_eq!(
            tape.deeds
                .iter()
                .any(|(time, deed)| *time > 1.0 && matches!(deed, ArenaEvent::Combat(Outcome::Hit { .. }))),
            is_shot
        );
    }
}

#[test]
fn a_player_jumps_onto_a_crate_and_bumps_a_low_roof() {
    let fields =
        r#"species: {"man": (height: 1.8)}, squads: [(name: "man", team: "a", species: "man", at: (18, 10, 0))]"#;
    let highest = |building: Building, jumps: bool| {
        let mut tape = Tape::new(&building.load(fields), 1);
        let man = tape.one("man", 0.0).id;
        tape.arena.apply(Command::control(man, Controls::new([1.0, 0.0], [1.0, 0.0]).jumping(jumps))).unwrap();
        tape.play(3.0);
        tape.track("man").filter_map(|pose| pose.height).fold(0.0, f32::max)
    };
    let ledge = |top: f32| yard().block(20.0..40.0, 0.0..20.0, 0.0..top);
    assert_eq!(highest(ledge(1.0), false), 0.0);
    assert_in(highest(ledge(1.0), true), 1.6..=1.85);
    assert_in(highest(ledge(1.7), true), 0.6..=0.85);
    assert_in(highest(yard().floor(0.0..40.0, 0.0..20.0, 2.1), true), 0.1..=0.3);
}

#[test]
fn jumpers_climbers_and_flyers_resume_from_a_save_on_any_tick() {
    let fields = format!(
        r#"species: {{"cat": (extends: "biter", {JUMP}, abilities: {{"leap": (target: Enemy, min_range: 2, range: 6, cooldown: 2, effects: [Dash(speed: 14)])}}),
            "ant": (extends: "biter", climbs_walls: true), "bat": (extends: "biter", flies: 3),
            "gun": (extends: "turret", weapon: (lag: 0.2))}},
        squads: [(name: "all", team: "a", species: {{"cat": 2, "ant": 2, "bat": 2}}, at: (12, 10, 0), script: [Attack(squad: "gun")]),
            (name: "gun", team: "b", species: "gun", at: (23, 10, 1.4))]"#
    );
    let mut arena = Arena::new(&yard().block(20.0..26.0, 6.0..14.0, 0.0..1.4).load(&fields), 1).unwrap();
    for _ in 0..24 {
        let mut loaded = Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap();
        for _ in 0..7 {
            arena.tick();
            loaded.tick();
        }
        assert_eq!(loaded.hash(), arena.hash());
    }
    assert!(arena.fighters().all(|fighter| fighter.location().height() >= Some(1.39)));
}
