//! Level files, the navmesh, and what a game's own terrain is told.

use crate::building::{Building, agent, at};
use crate::embedding_game::{BLUE, RED, beasts};
use critters::{Agent, Ai, Bestiary, Level, Line, Loader, Location, NavMesh, Order, Passage, Route, Terrain};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Mutex;

const DEPOT: &str = include_str!("../../data/maps/depot.gltf");

fn refusal(name: &str, content: impl Into<Vec<u8>>) -> String {
    Loader::in_memory().add(name, content).check(name).expect_err("it is refused").to_string()
}

fn depot(change: impl FnOnce(&mut Value)) -> String {
    let mut json = serde_json::from_str(DEPOT).unwrap();
    change(&mut json);
    json.to_string()
}

#[test]
fn gltf_nodes_are_placed_by_all_their_parents_and_named_ones_are_places() {
    let text = depot(|json| {
        json["scenes"][0]["nodes"] = json!([0]);
        json["nodes"] = json!([
            {"translation": [100, 5, 0], "rotation": [0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2], "children": [1, 2]},
            {"mesh": 0, "scale": [-10, 1, 20]},
            {"name": "flag", "translation": [-4, 1, 6]},
        ]);
    });
    let mesh = Loader::in_memory().add("a.gltf", text).navmesh("a.gltf", [agent(&[])]).unwrap();
    let [(name, flag)] = mesh.level().places().collect::<Vec<_>>()[..] else { panic!("it has one place") };
    assert_eq!(
        (name, flag.position().map(f32::round), flag.height().map(f32::round)),
        ("flag", [106.0, 4.0], Some(6.0))
    );
    assert_eq!(mesh.floors(flag.position()), [6.0], "a mirrored floor still faces up");
}

#[test]
fn a_gltf_reads_the_same_with_its_buffer_inside_beside_or_in_a_glb() {
    use base64::Engine;
    let (mut bytes, mut loader) = (Vec::new(), Loader::in_memory());
    let binary = depot(|json| {
        let uri = json["buffers"][0].as_object_mut().unwrap().remove("uri").unwrap();
        bytes = base64::prelude::BASE64_STANDARD.decode(uri.as_str().unwrap().split_once(',').unwrap().1).unwrap();
    });
    let chunk = |tag: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), tag, data].concat();
    let chunks = [chunk(b"JSON", binary.as_bytes()), chunk(b"BIN\0", &bytes)].concat();
    loader.add("c.glb", [&b"glTF\x02\0\0\0"[..], &(chunks.len() as u32 + 12).to_le_bytes(), &chunks].concat());
    loader
        .add("in/b.GLTF", depot(|json| json["buffers"][0]["uri"] = json!("my%20data.bin")))
        .add("in/my data.bin", bytes);
    loader.add("a.gltf", format!("\u{feff}{}", DEPOT.replace('\n', "\r\n")));
    let [a, b, c] = ["a.gltf", "in/b.GLTF", "c.glb"].map(|name| loader.level(name).unwrap());
    assert!(a == b && b == c && a.triangles().len() > 300);
}

#[test]
fn a_concave_obj_face_keeps_its_shape() {
    let text = "mtllib gone.mtl\r\nusemtl stone\r\nv 12 0 4\r\nv 12 0 0\r\nv 0 0 0\r\nv 0 0 12\r\nv 4 0 12\r\nv 4 0 4\r\nl 1 2\r\nf 1 2 3 4 5 6\r\n";
    let mesh = Loader::in_memory().add("l.obj", text).navmesh("l.obj", [agent(&[])]).unwrap();
    assert_eq!([[2.0, 10.0], [10.0, 2.0], [5.5, 5.5]].map(|point| mesh.floors(point).len()), [1, 1, 0]);
}

#[test]
fn a_bad_level_is_refused_with_its_cause() {
    let square = |side: f32| Building::default().floor(0.0..side, 0.0..side, 0.0).obj();
    let cases = [
        (refusal("a.obj", square(9.0).replace("-4 -3 -2 -1", "4 3 2 1")), "no walkable floor"),
        (refusal("a.obj", square(40_000.0)), "centimetres"),
        (refusal("a.obj", "# nothing\n"), "no triangles"),
        (refusal("a.obj", "v 0 0 0\nv 1 x 0\nv 2 2 2\n"), "a.obj:2:1"),
        (refusal("a.obj", square(9.0) + "f 1 2 9\n"), "a corner that is not there"),
        (refusal("a.obj", square(9.0).replacen("v 0", "v NaN", 1)), "not finite"),
        (refusal("a.obj", square(900.0).repeat(100)), "overlap"),
        (refusal("a.glb", &b"glTF\x02\0\0\0\0\0\0\0"[..]), "not valid glTF"),
        (refusal("a.gltf", &DEPOT[..900]), "a.gltf:17:"),
        (refusal("a.gltf", depot(|it| it["buffers"][0]["uri"] = json!("gone.bin"))), "gone.bin"),
        (refusal("a.gltf", depot(|it| it["buffers"][0]["byteLength"] = json!(9999))), "cut short"),
        (refusal("a.gltf", depot(|it| it["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]))), "compressed"),
        (refusal("a.gltf", depot(|it| it["nodes"][0]["children"] = json!([0]))), "its own ancestor"),
        (refusal("a.gltf", depot(|it| it["accessors"][0]["count"] = json!(4_000_000_000_u64))), "limit"),
    ];
    for (message, cause) in cases {
        assert!(message.contains(cause), "`{cause}` is not in: {message}");
    }
    assert!(Level::new(std::iter::repeat([[0.0; 3]; 3])).unwrap_err().to_string().contains("1000000 triangles"));
    let mut loader = Loader::in_memory();
    loader.add("a.obj", Building::default().block(0.0..60.0, 0.0..60.0, 0.0..300.0).obj()).level("a.obj").unwrap();
    assert!(loader.warnings().to_string().contains("centimetres"));
}

#[test]
fn no_edit_of_a_gltf_number_panics() {
    let numbers = DEPOT.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at);
    let tables = DEPOT.find("\"meshes\"").unwrap()..DEPOT.find("\"uri\"").unwrap();
    let mut refused = 0;
    for at in numbers.filter(|at| tables.contains(at)) {
        for digits in ["0", "3", "77", "18446744073709551615"] {
            let text = [&DEPOT[..at], digits, &DEPOT[at + 1..]].concat();
            refused += usize::from(Loader::in_memory().add("a.gltf", text).level("a.gltf").is_err());
        }
    }
    assert!(refused > 100);
}

#[test]
fn a_place_names_its_floor() {
    let squad = |place: &str, step: &str| {
        format!(r#"squads: [(name: "a", team: "a", species: "walker", at: {place}, script: [{step}])]"#)
    };
    let error = |fields: String| Building::bridge().try_load(&fields).unwrap_err().to_string();
    for fields in [
        squad("(20, 6)", ""),
        squad("(20, 20)", "Move(to: (20, 6))"),
        squad("(20, 20)", "Run(\"patrol\", {\"route\": [(20, 6)]})"),
    ] {
        assert!(error(fields).contains("at the heights 0 and 2.5"));
    }
    assert!(error(squad("(20, 6, 4)", "")).contains("off the floor, whose height there is 0 or 2.5"));
    let arena = critters::Arena::new(&Building::bridge().load(&squad("(20, 6, 3.4)", "")), 1).unwrap();
    assert_eq!(arena.fighters().next().unwrap().location(), at(20.0, 6.0, 2.5));
    let flat = crate::tape::loader(&format!("map: Open(9, 9), {}", squad("(2, 2, 1)", ""))).scenario("case.ron");
    assert!(flat.unwrap_err().to_string().contains("this map is flat"));
}

#[test]
fn each_size_of_body_has_its_own_mesh() {
    let wall = Building::default().floor(0.0..20.0, 0.0..30.0, 0.0).block(9.0..11.0, 0.0..3.0, 0.0..3.0).block(
        9.0..11.0,
        6.0..26.0,
        0.0..3.0,
    );
    wall.block(9.0..11.0, 3.0..6.0, 1.0..3.0).meets(
        r#"species: {"rat": (height: 0.5), "ogre": (height: 2.4, radius: 0.7)},
        squads: [(name: "rat", team: "a", species: "rat", at: (4, 4), script: [Move(to: (16, 4))]),
            (name: "ogre", team: "a", species: "ogre", at: (4, 7), script: [Move(to: (16, 7))])],
        expect: [Arrives(squad: "rat", at: (16, 4), within: 0.5, by: 4), Visits(squad: "ogre", route: [(10, 28), (16, 7)], by: 16)]"#,
    );
}

#[test]
fn baking_reports_its_progress_and_gives_the_same_mesh_through_serde() {
    let (mut level, mut shares) = (Building::bridge().level(), Vec::new());
    level.add_door("hatch", [at(6.0, 12.0, 0.0), at(9.0, 12.2, 4.0)]).unwrap();
    let mut mesh = NavMesh::bake_with_progress(&level, [agent(&[])], |share| shares.push(share)).unwrap();
    assert!(shares.len() > 1 && shares.is_sorted() && shares.last() == Some(&1.0));
    let up = Passage::new(at(20.0, 20.0, 0.0), at(20.0, 6.0, 2.5), 0.35);
    assert!(mesh.route(up).is_found());
    mesh.set_door("hatch", false).unwrap();
    let copy: NavMesh = serde_json::from_str(&serde_json::to_string(&mesh).unwrap()).unwrap();
    assert!(copy.polygons(&agent(&[])).eq(mesh.polygons(&agent(&[]))) && !copy.route(up).is_found());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_route_can_be_walked_and_meets_no_wall(
        parts in prop::collection::vec((0.0..26.0_f32, 0.0..26.0_f32, 0.2..8.0_f32, 0.2..8.0_f32, 0.0..4.0_f32, 0..3), 5..30),
        trips in prop::collection::vec([0.0..30.0_f32, 0.0..30.0, 0.0..4.0, 0.0..30.0, 0.0..30.0, 0.0..4.0], 30),
    ) {
        let add = |it: Building, &(x, y, wide, deep, high, kind): &(f32, f32, f32, f32, f32, i32)| match kind {
            0 => it.block(x..x + wide / 4.0, y..y + deep / 4.0, 0.0..high + 1.0),
            1 => it.floor(x..x + wide, y..y + deep, high),
            _ => it.ramp(x..x + wide, y..y + deep, [0.0, high]),
        };
        let mesh = parts.iter().fold(Building::default().floor(0.0..30.0, 0.0..30.0, 0.0), add).mesh();
        let passage = |from, to| Passage::new(from, to, 0.35).by(agent(&[]));
        for [x, y, height, to_x, to_y, to_height] in trips {
            let from = mesh.snap(passage(at(x, y, height), at(x, y, height))).unwrap();
            let to = mesh.snap(passage(from, at(to_x, to_y, to_height))).unwrap();
            let way: Vec<Location> = mesh.route(passage(from, to)).locations().collect();
            prop_assert_eq!(way.last().map(Location::position), Some(to.position()));
            for pair in way.windows(2) {
                prop_assert!(mesh.can_move(passage(pair[0], pair[1])), "{:?} of {:?}", pair, way);
                let chest = |it: Location| Location::new(it.position(), 0.8);
                let is_level = (0..=20).all(|nth| {
                    let point = glam::Vec2::from(pair[0].position()).lerp(pair[1].position().into(), nth as f32 / 20.0);
                    mesh.walk(passage(pair[0], point.into())).is_some_and(|it| it.height() < Some(0.15))
                });
                prop_assert!(!is_level || mesh.can_see(Line::new(chest(pair[0]), chest(pair[1]))), "{:?}", pair);
            }
        }
    }
}

#[test]
fn a_games_terrain_is_told_who_asks_from_how_high_and_at_whom() {
    #[derive(Default)]
    struct Chasm(Mutex<Vec<Line>>);
    impl Terrain for Chasm {
        fn can_move(&self, passage: Passage) -> bool {
            passage.agent().is("hare") || passage.to()[0] < 5.0
        }
        fn can_see(&self, line: Line) -> bool {
            self.0.lock().unwrap().push(line);
            true
        }
        fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
            Some(if self.can_move(passage) { passage.to() } else { passage.from() })
        }
        fn route(&self, passage: Passage) -> Route {
            Route::found([passage.end()])
        }
    }
    let (chasm, mut ai) = (Chasm::default(), Ai::new(beasts(), 1));
    let [hare, nurse] =
        [("hare", 0.0), ("nurse", 3.0)].map(|(species, y)| ai.add_creature(species, RED, at(4.0, y, 7.0)).unwrap());
    let foe = ai.add_actor("nurse", BLUE, at(0.0, 0.0, 9.0)).unwrap();
    [hare, nurse].into_iter().for_each(|id| _ = ai.order(&[id], Order::move_to([9.0, 0.0])).unwrap());
    (0..3).for_each(|_| ai.tick(&chasm));
    assert_eq!([hare, nurse].map(|id| ai.intent(id).unwrap().velocity()[0] > 0.0), [true, false]);
    let lines = chasm.0.into_inner().unwrap();
    let look = lines.iter().find(|line| line.agent().is("hare") && line.target() == Some(foe)).unwrap();
    assert_eq!((look.start().height(), look.end().height() > Some(9.5)), (Some(7.0 + look.agent().eye_height()), true));
    assert!(ai.add_creature("hare", RED, at(0.0, 0.0, f32::NAN)).unwrap_err().to_string().contains("height"));
}

/// Whether a body of this species has a route from one side of a level of 20 by 20 to a place on the other.
fn gets_across(level: &Level, species: &str, height: f32) -> bool {
    let bestiary: Bestiary = format!(r#"Bestiary(species: {{"it": ({species})}})"#).parse().unwrap();
    let agent = Agent::new("it", bestiary.species("it").unwrap());
    let mut mesh = NavMesh::bake(level, [agent]).unwrap();
    _ = mesh.set_door("door", false);
    mesh.route(Passage::new(at(2.0, 3.0, 0.0), at(10.0, 12.0, height), agent.radius()).by(agent)).is_found()
}

#[test]
fn climb_is_the_highest_step_whatever_the_slope() {
    let step = |top: f32| Building::default().floor(0.0..20.0, 0.0..20.0, 0.0).block(4.0..16.0, 9.0..18.0, 0.0..top);
    for (species, climb) in [("climb: 0", 0.0), ("climb: 0.3, slope: 70", 0.3), ("slope: 80", 0.5), ("climb: 1", 1.0)] {
        let gets_up = |top: f32| gets_across(&step(top).level(), species, top);
        assert!(gets_up(climb) && !gets_up(climb + 0.1) && !gets_up(climb + 0.4), "{species}");
    }
    for (top, species) in
        [(0.3, "climb: 0"), (3.0, "climb: 0"), (5.0, "climb: 0.1, slope: 60"), (9.0, "climb: 0, slope: 75")]
    {
        assert!(gets_across(&step(top).ramp(8.0..12.0, 6.0..9.0, [0.0, top]).level(), species, top), "{top} {species}");
    }
}

#[test]
fn stairs_with_narrow_treads_can_be_walked() {
    for (rise, tread) in [(0.18, 0.28), (0.3, 0.3), (0.4, 0.3), (0.45, 0.5)] {
        let landing = Building::default().floor(0.0..20.0, 0.0..20.0, 0.0).block(4.0..16.0, 9.0..18.0, 0.0..8.0 * rise);
        let stairs = (1..8_u8).map(f32::from).fold(landing, |stairs, nth| {
            stairs.block(9.0..10.4, 9.0 - (8.0 - nth) * tread..9.0 - (7.0 - nth) * tread, 0.0..nth * rise)
        });
        assert!(gets_across(&stairs.level(), "", 8.0 * rise), "{rise} by {tread}");
    }
}

#[test]
fn no_climb_gets_through_a_closed_door_and_a_giant_gets_a_mesh() {
    let wall = Building::default().floor(0.0..20.0, 0.0..20.0, 0.0).block(0.0..8.0, 8.0..9.0, 0.0..9.0);
    let mut level = wall.block(11.0..20.0, 8.0..9.0, 0.0..9.0).block(8.0..11.0, 8.0..9.0, 2.2..9.0).level();
    assert!(gets_across(&level, "climb: 2.3", 0.0) && !gets_across(&level, "height: 40", 0.0));
    level.add_door("door", [at(8.0, 8.0, 0.0), at(11.0, 9.0, 2.2)]).unwrap();
    assert!(!gets_across(&level, "climb: 2.3", 0.0));
    assert!(gets_across(&Building::default().floor(0.0..20.0, 0.0..20.0, 0.0).level(), "height: 40", 0.0));
}
