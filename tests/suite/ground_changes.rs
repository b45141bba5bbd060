//! Obstacles, zones, buildings and pieces of a level that come and go while a game runs.

use crate::building::{Building, agent, at};
use crate::tape::{Tape, load, meets, rows, tapes};
use critters::{
    Agent, Arena, Cell, Command, Controls, Fixtures, Grid, Line, Location, NavMesh, Obstacle, Passage, Settings,
    Species, Terrain, Zone,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// A body that is slow in mud, and cannot enter lava.
fn choosy() -> Agent {
    let mut species = Species::default();
    species.speed_on = [("mud".to_owned(), 0.4), ("lava".to_owned(), 0.0)].into();
    Agent::new("choosy", &species)
}

/// Changes something in the square of 80 that begins at `origin` on both axes.
fn change_at_random(fixtures: &mut Fixtures, origin: f32, rng: &mut Pcg32) {
    let name = rng.random_range(0..25).to_string();
    let low = at(rng.random_range(0.0..70.0), rng.random_range(0.0..70.0), [0.0, 3.0][rng.random_range(0..2)]);
    let low = low.offset([origin; 2]);
    let high =
        Location::new(low.offset([(); 2].map(|()| rng.random_range(0.0..9.0))).position(), low.height().unwrap() + 1.5);
    let degrees = [0.0, rng.random_range(0.0..90.0)][rng.random_range(0..2)];
    match rng.random_range(0..8) {
        0 => _ = fixtures.remove_obstacle(&name),
        1 => _ = fixtures.remove_zone(&name),
        2 => fixtures.set_zone(&name, Zone::new("mud", low, high).turned(degrees)).unwrap(),
        3 => fixtures.set_zone(&name, Zone::new("lava", low, high).turned(degrees)).unwrap(),
        _ => fixtures.set_obstacle(&name, Obstacle::new(low, high).turned(degrees)).unwrap(),
    }
}

/// What a terrain answers about some trips. Each route is checked to be one that the body can walk.
fn answers(terrain: &dyn Terrain, origin: f32, seed: u64) -> Vec<String> {
    let mut rng = Pcg32::seed_from_u64(seed);
    let trip = |nth: usize| {
        let agent = [agent(&[]), choosy()][nth % 2];
        let passage = |from, to| Passage::new(from, to, 0.35).by(agent);
        let [a, b] =
            [(); 2].map(|()| at(rng.random_range(0.0..80.0), rng.random_range(0.0..80.0), rng.random_range(0.0..3.0)));
        let [a, b] = [a, b].map(|point| point.offset([origin; 2]));
        let from = terrain.snap(passage(a, a)).unwrap();
        let to = terrain.snap(passage(from, b)).unwrap();
        let way = Vec::from_iter(terrain.route(passage(from, to)).locations());
        assert!(!way.is_empty(), "from {from} to {to}");
        let blocked = way.windows(2).find(|pair| !terrain.can_move(passage(pair[0], pair[1])));
        assert_eq!(blocked, None, "trip {nth}: {way:?}");
        format!("{way:?} {:?} {}", terrain.walk(passage(from, b)), terrain.can_see(Line::new(a, b)))
    };
    (0..40).map(trip).collect()
}

fn field_with_a_deck() -> Building {
    let ground = Building::default().floor(-30.0..200.0, -30.0..200.0, 0.0);
    ground.floor(10.0..60.0, 10.0..30.0, 3.0).ramp(20.0..26.0, 30.0..40.0, [3.0, 0.0])
}

#[test]
fn routes_among_many_turned_obstacles_can_be_walked_near_the_origin_and_far_from_it() {
    for (origin, seed) in [0.0, 2500.0].into_iter().flat_map(|origin| [0, 2, 11, 65].map(|seed| (origin, seed))) {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut mesh = field_with_a_deck().turned_and_moved(0.0, [origin; 2]).mesh();
        for step in 0..100 {
            mesh.edit(|fixtures| change_at_random(fixtures, origin, &mut rng));
            assert_eq!(answers(&mesh, origin, 1000 * seed + step).len(), 40);
        }
    }
}

#[test]
fn a_mesh_after_many_changes_answers_as_one_that_is_baked_afresh() {
    for seed in 0..4 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut mesh = field_with_a_deck().mesh();
        for step in 0..60 {
            mesh.edit(|fixtures| change_at_random(fixtures, 0.0, &mut rng));
            let (name, [x, y]) = (rng.random_range(0..3).to_string(), [(); 2].map(|()| rng.random_range(0.0..110.0)));
            match rng.random_range(0..8) {
                0 => {
                    mesh.set_piece(&name, &Building::default().block(x..x + 7.0, y..y + 3.0, 0.0..2.0).level()).unwrap()
                }
                1 => mesh
                    .set_piece(&name, &Building::default().ramp(x..x + 4.0, y..y + 9.0, [0.0, 3.0]).level())
                    .unwrap(),
                2 => _ = mesh.remove_piece(&name),
                _ => {}
            }
            if step % 10 == 9 {
                let afresh: NavMesh = serde_json::from_str(&serde_json::to_string(&mesh).unwrap()).unwrap();
                let stored = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
                for other in [afresh, stored] {
                    assert!(mesh.polygons(&choosy()).eq(other.polygons(&choosy())), "seed {seed}, step {step}");
                    assert_eq!(
                        (answers(&mesh, 0.0, step), mesh.revision()),
                        (answers(&other, 0.0, step), other.revision())
                    );
                }
            }
        }
    }
}

#[test]
fn a_grid_after_many_changes_answers_as_one_that_is_made_afresh() {
    for seed in 0..4 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut grid = Grid::new(80, 80, |x, y| if x == 40 && y % 20 > 3 { Cell::Wall } else { Cell::Ground }).unwrap();
        for step in 0..60 {
            grid.edit(|fixtures| change_at_random(fixtures, 0.0, &mut rng));
            grid.set_cell(rng.random_range(0..80), rng.random_range(0..80), Cell::Water).unwrap();
            if step % 10 == 9 {
                let mut bytes = [0; 20_000];
                let afresh: Grid = postcard::from_bytes(postcard::to_slice(&grid, &mut bytes).unwrap()).unwrap();
                assert_eq!(answers(&grid, 0.0, step), answers(&afresh, 0.0, step));
            }
        }
    }
}

#[test]
fn an_obstacle_stops_bodies_and_sight_on_its_own_floor_until_it_is_removed() {
    let mut mesh = Building::bridge().mesh();
    let passes = |mesh: &NavMesh, height: f32| {
        let line = Line::new(at(12.0, 6.0, height + 1.0), at(28.0, 6.0, height + 1.0));
        [mesh.can_move(Passage::new(at(12.0, 6.0, height), at(28.0, 6.0, height), 0.35)), mesh.can_see(line)]
    };
    let wall = Obstacle::new(at(20.0, 2.0, 2.5), at(20.0, 10.0, 5.0));
    mesh.edit(|it| it.set_obstacle("wall", wall)).unwrap();
    assert_eq!([passes(&mesh, 0.0), passes(&mesh, 2.5)], [[true, true], [false, false]]);
    mesh.edit(|it| it.set_obstacle("wall", wall.see_through())).unwrap();
    assert_eq!(passes(&mesh, 2.5), [false, true]);
    let revision = mesh.revision();
    assert!(mesh.edit(|it| it.set_obstacle("wall", Obstacle::new([f32::NAN, 0.0], [1.0, 1.0]))).is_err());
    assert_eq!(mesh.revision(), revision);
    assert!(mesh.edit(|it| it.remove_obstacle("wall")));
    assert!(mesh.polygons(&agent(&[])).eq(Building::bridge().mesh().polygons(&agent(&[]))));
}

#[test]
fn a_thin_obstacle_leaves_no_gap_in_a_grid_at_any_angle() {
    for degrees in (0..180).step_by(7) {
        let mut grid = Grid::new(20, 20, |_, _| Cell::Ground).unwrap();
        grid.edit(|it| it.set_obstacle("fence", Obstacle::new([-20.0, 10.0], [40.0, 10.0]).turned(degrees as f32)))
            .unwrap();
        let across = glam::Vec2::from_angle((degrees as f32).to_radians()).perp() * 6.0;
        assert!(!grid.route(Passage::new(across + 10.0, -across + 10.0, 0.3)).is_found(), "{degrees}");
    }
}

#[test]
fn a_piece_that_streams_in_joins_the_level_beside_it() {
    let mut mesh = Building::default().floor(0.0..50.0, 0.0..50.0, 0.0).mesh();
    let trip = Passage::new(at(5.0, 5.0, 0.0), at(95.0, 45.0, 0.0), 0.35);
    mesh.set_piece("east", &Building::default().floor(50.0..100.0, 0.0..50.0, 0.0).level()).unwrap();
    assert!(mesh.can_move(trip));
    let far = Building::default().floor(20_000.0..20_010.0, 0.0..10.0, 0.0).level();
    assert!(mesh.set_piece("far", &far).unwrap_err().to_string().contains("10000 metres"));
    assert!(mesh.remove_piece("eats").unwrap_err().to_string().contains("east"));
    mesh.remove_piece("east").unwrap();
    assert!(!mesh.route(trip).is_found());
}

#[test]
fn no_edit_of_a_stored_mesh_panics() {
    let bytes = Building::bridge().mesh().to_bytes();
    assert!(NavMesh::from_bytes(&bytes[..bytes.len() - 1]).unwrap_err().to_string().contains("cut short"));
    assert!(Arena::from_bytes(&bytes, &Settings::default()).unwrap_err().to_string().contains("a navmesh"));
    let mut content = Vec::new();
    std::io::Read::read_to_end(&mut flate2::read::DeflateDecoder::new(&bytes[32..]), &mut content).unwrap();
    let mut rng = Pcg32::seed_from_u64(1);
    let opened = (0..600).filter(|_| {
        let mut forged = content.clone();
        forged[rng.random_range(400..content.len())] = rng.random();
        let mut packed = Vec::new();
        let mut packer = flate2::read::DeflateEncoder::new(&forged[..], flate2::Compression::fast());
        std::io::Read::read_to_end(&mut packer, &mut packed).unwrap();
        let sums = [packed.len() as u64, xxhash_rust::xxh3::xxh3_64(&packed)].map(u64::to_le_bytes);
        let Ok(mut mesh) = NavMesh::from_bytes(&[&bytes[..16], sums.as_flattened(), &packed].concat()) else {
            return false;
        };
        mesh.edit(|it| it.set_obstacle("box", Obstacle::new([7.0, 7.0], [22.0, 12.0]))).unwrap();
        let trip = Passage::new(at(20.0, 20.0, 0.0), at(20.0, 4.0, 2.5), 0.35).by(choosy());
        _ = (mesh.route(trip), mesh.snap(trip), mesh.walk(trip), mesh.storeys());
        true
    });
    assert!(opened.count() > 100);
}

const BUILDINGS: &str = r#"species: {
    "hut": (speed: 0, radius: 1, height: 3, solid: true, health: 60),
    "keep": (extends: "hut", health: 100000),
    "tower": (extends: "keep", weapon: (damage: 10, cooldown: 0.5, range: 8, projectile_speed: 20)),
    "archer": (weapon: (damage: 10, cooldown: 0.5, range: 6, projectile_speed: 20)),
}"#;

/// A wall with doors at y 5 to 7 and 15 to 17, as a grid's `map` and as a level.
fn on_both_grounds(fields: &str, check: impl Fn(Tape)) {
    let walls = rows(40, 24, |x, y| if (19..21).contains(&x) && ![5, 6, 15, 16].contains(&y) { '#' } else { '.' });
    tapes(30.0, &format!("{walls}, {BUILDINGS}, {fields}")).take(3).for_each(&check);
    let ground = Building::default().floor(0.0..40.0, 0.0..24.0, 0.0);
    let level = [0.0..5.0, 7.0..15.0, 17.0..24.0].into_iter().fold(ground, |it, y| it.block(19.0..21.0, y, 0.0..4.0));
    level.tapes(30.0, &format!("{BUILDINGS}, {fields}")).take(3).for_each(check);
}

fn barricades(pack: &str, near: (&str, &str), far: (&str, &str)) -> String {
    format!(
        r#"squads: [(name: "pack", team: "a", species: "{pack}", count: 4, at: (6, 6), script: [Move(to: (34, 6))]),
            (name: "near", team: "{}", species: "{}", at: (20, 6)), (name: "far", team: "{}", species: "{}", at: (20, 16))]"#,
        near.0, near.1, far.0, far.1
    )
}

#[test]
fn a_pack_breaks_the_enemy_building_that_is_quickest_and_never_its_own() {
    for pack in ["biter", "archer"] {
        for (near, far, left) in [
            (("b", "hut"), ("b", "keep"), [0, 1]),
            (("b", "keep"), ("b", "hut"), [1, 0]),
            (("a", "hut"), ("b", "hut"), [1, 0]),
        ] {
            on_both_grounds(&barricades(pack, near, far), |tape| {
                assert_eq!(["near", "far"].map(|squad| tape.squad(squad, 30.0).len()), left, "{pack} {near:?} {far:?}");
                assert_eq!(tape.ends(), ["done"], "{pack} {near:?} {far:?}");
            });
        }
    }
}

#[test]
fn a_pack_that_cannot_break_through_goes_as_near_as_it_can_and_fails_once() {
    for (pack, team) in [("walker", "b"), ("biter", "a")] {
        let bait = r#"(name: "bait", team: "b", species: "hut", at: (37, 21)),"#;
        let fields = barricades(pack, (team, "hut"), (team, "hut")).replace("squads: [", &format!("squads: [{bait}"));
        on_both_grounds(&fields, |tape| {
            assert_eq!(tape.ends(), ["unreachable"]);
            assert!(tape.squad("pack", 30.0).iter().all(|pose| (14.0..19.5).contains(&pose.at[0])));
        });
    }
}

#[test]
fn a_pack_goes_round_a_building_that_would_take_longer_to_break() {
    let fields = barricades("biter", ("b", "keep"), ("b", "hut")).replace("at: (20, 16)", "at: (3, 21)");
    on_both_grounds(&fields, |tape| assert_eq!(tape.ends(), ["done"]));
}

#[test]
fn a_building_shoots_out_and_is_shot_but_shields_what_is_behind_it() {
    on_both_grounds(
        r#"squads: [(name: "tower", team: "a", species: "tower", at: (8, 8)), (name: "hut", team: "b", species: "hut", at: (12, 12)),
            (name: "keep", team: "a", species: "keep", at: (8, 4)), (name: "safe", team: "b", species: "stump", at: (8, 1.5))]"#,
        |tape| assert_eq!([tape.squad("hut", 6.0).len(), tape.squad("safe", 30.0).len()], [0, 1]),
    );
}

#[test]
fn a_wall_that_goes_up_turns_a_march_and_is_in_saves() {
    let fields = r#"squads: [(name: "pack", team: "a", species: "walker", count: 6, at: (4, 10), script: [Move(to: (34, 10))]),
        (name: "huts", team: "a", species: "hut", count: 0, at: (30, 20))]"#;
    let level = Building::default().floor(0.0..40.0, 0.0..24.0, 0.0).load(&format!("{BUILDINGS}, {fields}"));
    for scenario in [load(&format!("map: Open(40, 24), {BUILDINGS}, {fields}")), level] {
        let mut tape = Tape::of(&scenario, 1, 1.0);
        let underfoot = tape.arena.fighters().next().unwrap().location();
        tape.arena.apply(Command::spawn("huts", 1, underfoot.offset([3.0, 0.0]))).unwrap();
        tape.arena
            .apply(Command::obstacle(
                "crate",
                Some(Obstacle::new(underfoot.position(), underfoot.offset([1.0, 1.0]).position())),
            ))
            .unwrap();
        tape.arena.apply(Command::obstacle("wall", Some(Obstacle::new([20.0, 0.0], [21.0, 18.0])))).unwrap();
        tape.arena.apply(Command::zone("bog", Some(Zone::new("mud", [0.0, 0.0], [3.0, 3.0])))).unwrap();
        assert!(tape.arena.apply(Command::obstacle("wal", None)).unwrap_err().to_string().contains("wall"));
        for _ in 0..15 {
            let mut resumed = Arena::from_bytes(&tape.arena.to_bytes(), &Settings::default()).unwrap();
            tape.play(1.0);
            (0..30).for_each(|_| resumed.tick());
            assert_eq!(resumed.hash(), tape.arena.hash());
        }
        assert!(tape.squad("pack", 16.0).iter().all(|pose| pose.at[0] > 30.0));
        assert!(tape.track("pack").all(|pose| !(19.8..21.2).contains(&pose.at[0]) || pose.at[1] > 18.0));
        tape.arena.apply(Command::reload(scenario)).unwrap();
        assert_eq!([tape.arena.fixtures().obstacles().count(), tape.arena.fixtures().buildings().count()], [2, 1]);
    }
}

#[test]
fn a_building_that_falls_opens_the_way_home() {
    meets(&format!(
        r#"{}, species: {{"hut": (speed: 0, radius: 1, solid: true, abilities: {{"fall": (target: Own, cooldown: 1, weight: 0, effects: [Die])}})}},
        squads: [(name: "me", team: "a", species: "walker", at: (3, 2), script: [Wait(3), Move(to: (17, 2))]),
            (name: "hut", team: "a", species: "hut", at: (10, 2), script: [Wait(2), Use(ability: "fall")])],
        expect: [Arrives(squad: "me", at: (17, 2), by: 9)]"#,
        rows(20, 4, |_, y| if y == 0 || y == 3 { '#' } else { '.' })
    ));
}

#[test]
fn a_building_that_a_player_tells_to_jump_stays_on_the_ground() {
    let fields = format!(r#"{BUILDINGS}, squads: [(name: "tower", team: "a", species: "tower", at: (8, 8, 0))]"#);
    let mut tape = Tape::new(&Building::default().floor(0.0..20.0, 0.0..20.0, 0.0).load(&fields), 1);
    let tower = tape.one("tower", 0.0).id;
    tape.arena.apply(Command::control(tower, Controls::new([0.0, 0.0], [1.0, 0.0]).jumping(true))).unwrap();
    tape.play(2.0);
    assert!(tape.track("tower").all(|pose| pose.height == Some(0.0)));
}

#[test]
fn a_save_made_while_a_building_drops_resumes_to_the_same_hash() {
    let tower_at = |height: f32| {
        format!(r#"{BUILDINGS}, squads: [(name: "tower", team: "a", species: "tower", at: (8, 8, {height}))]"#)
    };
    let ground = || Building::default().floor(0.0..20.0, 0.0..20.0, 0.0);
    let mut tape = Tape::new(&ground().floor(5.0..11.0, 5.0..11.0, 4.0).load(&tower_at(4.0)), 1);
    let tower = tape.one("tower", 0.0).id;
    let arena = &mut tape.arena;
    arena.apply(Command::control(tower, Controls::new([0.0, 0.0], [1.0, 0.0]))).unwrap();
    arena.apply(Command::reload(ground().load(&tower_at(0.0)))).unwrap();
    for tick in 0..45 {
        let mut resumed = Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap();
        arena.tick();
        resumed.tick();
        assert_eq!(resumed.hash(), arena.hash(), "tick {tick}");
    }
    assert_eq!(arena.fighter(tower).unwrap().location().height(), Some(0.0));
}

#[test]
fn a_building_that_pokes_through_a_catwalk_is_stepped_over() {
    let catwalk = Building::default().floor(0.0..40.0, 0.0..20.0, 0.0).floor(2.0..38.0, 9.0..11.0, 2.8);
    let fields = format!(
        r#"{BUILDINGS}, squads: [(name: "hut", team: "a", species: "hut", at: (20, 10, 0)),
        (name: "me", team: "a", species: "walker", at: (5, 10, 2.8), script: [Move(to: (35, 10, 2.8)), Signal("there")])]"#
    );
    catwalk.tapes(12.0, &fields).for_each(|tape| assert_eq!(tape.words(), "there"));
}

#[test]
fn a_building_on_a_bodys_own_floor_is_in_its_way_whatever_its_climb() {
    for (height, climb) in [(0.4, 0.5), (1.5, 2.0)] {
        let text = format!(
            r#"Bestiary(species: {{"it": (climb: {climb}), "wall": (speed: 0, solid: true, radius: 0.5, height: {height})}})"#
        );
        let mut ai = critters::Ai::new(text.parse().unwrap(), 1);
        let [body, _] = [("it", 5.0), ("wall", 5.85)]
            .map(|(species, x)| ai.add_creature(species, critters::Team::new(0), [x, 5.0]).unwrap());
        ai.tick(&Grid::new(10, 10, |_, _| Cell::Ground).unwrap());
        let [forward, _] = ai.keep_clear(body, [4.0, 0.0], |velocity| velocity).unwrap();
        assert!(forward < 0.1, "{forward} into a building of {height}, with a climb of {climb}");
    }
}
