//! Level files mean what their editors show: sides, hidden nodes, names, instances, colliders, axes and units.

use crate::files::assert_one;
use base64::Engine;
use critters::{Agent, Level, LevelOptions, Line, Loader, Location, NavMesh, Species, Terrain, UpAxis};
use serde_json::{Value, json};

type Triangle = [[f32; 3]; 3];

/// A glTF file in the making. Each accessor has a buffer of its own.
#[derive(Clone)]
struct Gltf(Value);

impl Gltf {
    fn new() -> Self {
        Self(json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "nodes": [], "meshes": [], "accessors": [],
            "bufferViews": [], "buffers": [], "materials": [{}, {"doubleSided": true}, {"alphaMode": "MASK"}],
        }))
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.0.pointer_mut(list).unwrap().as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let uri = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
        let buffer = self.push("/buffers", json!({"uri": uri, "byteLength": bytes.len()}));
        self.push("/bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}))
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, kind: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push("/accessors", json!({"bufferView": view, "componentType": component, "type": kind, "count": count}))
    }

    fn floats<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let bytes = Vec::from_iter(vectors.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        self.accessor(&bytes, 5126, &format!("VEC{N}"), vectors.len())
    }

    /// Adds a root node with one primitive.
    fn node(mut self, primitive: Value, mut node: Value) -> Self {
        node["mesh"] = self.push("/meshes", json!({"primitives": [primitive]})).into();
        let number = self.push("/nodes", node);
        self.push("/scenes/0/nodes", number.into());
        self
    }

    fn with(mut self, triangles: &[Triangle], material: usize, node: Value) -> Self {
        let corners = self.floats(triangles.as_flattened());
        self.node(json!({"attributes": {"POSITION": corners}, "material": material}), node)
    }

    fn named(self, name: &str, triangles: &[Triangle]) -> Self {
        self.with(triangles, 0, json!({"name": name}))
    }

    fn loader(&self) -> Loader {
        Loader::in_memory().add("a.gltf", self.0.to_string()).clone()
    }

    fn triangles(&self) -> Vec<Triangle> {
        self.loader().level("a.gltf").unwrap().triangles().collect()
    }
}

fn floor(height: f32) -> Vec<Triangle> {
    let [a, b, c, d] = [[0.0, 0.0], [0.0, 8.0], [8.0, 8.0], [8.0, 0.0]].map(|[x, z]| [x, height, z]);
    vec![[a, b, c], [a, c, d]]
}

fn turned_over(triangles: Vec<Triangle>) -> Vec<Triangle> {
    triangles.into_iter().map(|[a, b, c]| [a, c, b]).collect()
}

fn bake(level: &Level) -> NavMesh {
    NavMesh::bake(level, [Agent::new("ant", &Species::default())]).unwrap()
}

#[test]
fn a_double_sided_sheet_is_a_floor_and_the_underside_of_a_solid_is_none() {
    let sheet = |material| Gltf::new().with(&turned_over(floor(0.0)), material, json!({})).triangles();
    assert_eq!((sheet(0), sheet(1)), (turned_over(floor(0.0)), floor(0.0)));
    let block = [turned_over(floor(2.0)), floor(6.0)].concat();
    assert_eq!(Gltf::new().with(&block, 1, json!({})).triangles(), block);
    let mirrored = Gltf::new().with(&block, 1, json!({"scale": [1, -1, 1]})).loader().level("a.gltf").unwrap();
    assert_eq!(bake(&mirrored).floors([4.0, 4.0]), [-2.0]);
}

#[test]
fn what_an_editor_hides_or_an_engine_drops_is_left_out_with_what_it_holds() {
    let hidden = json!({"KHR_node_visibility": {"visible": false}});
    let nodes = [
        json!({"extensions": hidden}),
        json!({"scale": [0, 0, 0]}),
        json!({"name": "Blockout-noimp"}),
        json!({"name": "Blockout_NoImp.001"}),
    ];
    for mut node in nodes {
        node["children"] = json!([1]);
        let mut file = Gltf::new().named("Floor", &floor(0.0)).named("Child", &floor(6.0)).with(&floor(3.0), 0, node);
        file.0["scenes"][0]["nodes"] = json!([0, 2]);
        assert_eq!(file.triangles(), floor(0.0), "{}", file.0["nodes"][2]);
    }
    let with = |name| Gltf::new().named("Floor", &floor(0.0)).named(name, &floor(3.0)).triangles().len();
    assert_eq!(["Hill-occonly", "Hill-occ", "noimp", "Hill-col"].map(with), [2, 4, 4, 4]);
}

#[test]
fn a_collision_mesh_stands_in_for_its_own_art_alone() {
    let art = Gltf::new().named("Rock", &floor(1.0)).named("Rock_01", &floor(2.0));
    for (hull, kept) in [("UCX_Rock", 2.0), ("UBX_Rock_00", 2.0), ("UCX_Rock_01", 1.0), ("Rock-colonly.002", 2.0)] {
        let node = json!({"name": hull, "extensions": {"KHR_node_visibility": {"visible": false}}});
        assert_eq!(art.clone().with(&floor(9.0), 0, node).triangles(), [floor(kept), floor(9.0)].concat(), "{hull}");
    }
    let obj = "v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\no Rock\nf 1 2\nf 1 2 3 4\no UCX_Rock\ng Shell\nf 1 3 4\n";
    let level = Loader::in_memory().add("a.obj", obj).level("a.obj").unwrap();
    assert_eq!(Vec::from_iter(level.triangles()), floor(0.0)[1..]);
}

#[test]
fn a_collision_mesh_leaves_namesakes_and_other_copies_alone() {
    let copies = Gltf::new().named("Rock", &floor(1.0)).named("Rock.001", &floor(2.0));
    for hull in ["Rock-colonly.001", "UCX_Rock_00.001"] {
        assert_eq!(copies.clone().named(hull, &floor(9.0)).triangles(), [floor(1.0), floor(9.0)].concat(), "{hull}");
    }
    let mut file = Gltf::new().named("Wall", &floor(1.0)).named("Wall", &floor(2.0)).named("Wall-colonly", &floor(9.0));
    let mut as_child = file.clone();
    as_child.0["nodes"][1]["children"] = json!([2]);
    as_child.0["scenes"][0]["nodes"] = json!([0, 1]);
    file.push("/nodes", json!({"children": [1, 2]}));
    file.0["scenes"][0]["nodes"] = json!([0, 3]);
    assert_eq!([file.triangles(), as_child.triangles()], [(); 2].map(|()| [floor(1.0), floor(9.0)].concat()));

    let obj =
        "v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\no All\ng Rock\nf 1 2 3\ng UCX_Rock\nf 1 3 4\ng Fern Props\nf 2 3 4\n";
    let level = Loader::in_memory().add("a.obj", obj).level_with("a.obj", &LevelOptions::default().skip(["Props"]));
    assert_eq!(Vec::from_iter(level.unwrap().triangles()), floor(0.0)[1..]);
}

#[test]
fn every_way_to_store_corners_gives_the_same_floor() {
    let corners = floor(0.0).concat();
    let stored = |store: &dyn Fn(&mut Gltf) -> (Value, Value)| {
        let mut file = Gltf::new();
        let (primitive, node) = store(&mut file);
        file.push("/accessors", json!({"componentType": 5126, "type": "VEC3", "count": 6}));
        file.node(primitive, node).triangles()
    };
    let quantised = stored(&|file| {
        let padded = corners.iter().flat_map(|[x, _, z]| [*x, 0.0, *z, 0.0].map(|it| (it / 8.0 * 65535.0) as u16));
        let number = file.accessor(&Vec::from_iter(padded.flat_map(u16::to_le_bytes)), 5123, "VEC3", 6);
        file.0["bufferViews"][0]["byteStride"] = json!(8);
        file.0["accessors"][0]["normalized"] = json!(true);
        file.0["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
        (json!({"attributes": {"POSITION": number}}), json!({"scale": [8, 8, 8]}))
    });
    let morphed = stored(&|file| {
        let raised = file.floats(&[corners[0], [0.0, 4.0, 8.0], corners[2], corners[3], corners[4], corners[5]]);
        let (indices, values) = (file.view(&[1]), file.view(&[0.0_f32, -8.0, 0.0].map(f32::to_le_bytes).concat()));
        let sparse = json!({"count": 1, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}});
        let target =
            file.push("/accessors", json!({"componentType": 5126, "type": "VEC3", "count": 6, "sparse": sparse}));
        (json!({"attributes": {"POSITION": raised}, "targets": [{"POSITION": target}]}), json!({"weights": [0.5]}))
    });
    let restarted = stored(&|file| {
        let (number, indices) = (file.floats(&corners), file.accessor(&[0, 1, 2, 255, 0, 2, 5], 5121, "SCALAR", 7));
        (json!({"attributes": {"POSITION": number}, "indices": indices, "mode": 5}), json!({}))
    });
    let skinned = stored(&|file| {
        (json!({"attributes": {"POSITION": file.floats(&corners)}}), json!({"skin": 0, "translation": [0, 5, 0]}))
    });
    assert_eq!([quantised, morphed, restarted, skinned], [(); 4].map(|()| floor(0.0)));
}

#[test]
fn a_whole_number_may_be_written_with_a_fraction_of_zero() {
    fn with_fractions(value: &mut Value) {
        match value {
            Value::Number(number) => *value = number.as_f64().into(),
            Value::Array(items) => items.iter_mut().for_each(with_fractions),
            Value::Object(fields) => fields.values_mut().for_each(with_fractions),
            _ => {}
        }
    }
    let mut file = Gltf::new().named("floor", &floor(0.0)).named("deck", &floor(3.0));
    with_fractions(&mut file.0);
    assert!(file.0.to_string().contains(r#""mesh":1.0"#));
    assert_eq!(file.triangles(), [floor(0.0), floor(3.0)].concat());
    file.0["nodes"][1]["mesh"] = json!(0.5);
    let refusal = file.loader().level("a.gltf").unwrap_err().to_string();
    assert!(refusal.contains("a.gltf:1:") && refusal.contains("0.5"), "{refusal}");
}

#[test]
fn instances_are_placed_within_their_node_and_count_toward_the_limit() {
    let mut file = Gltf::new();
    let places = file.floats(&[[0.0, 1.0, 0.0], [0.0, 2.0, 0.0], [0.0, 3.0, 0.0]]);
    let scales = file.floats(&[[1.0; 3], [0.0; 3], [1.0; 3]]);
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places, "SCALE": scales}}});
    let mut file = file.with(&floor(0.0), 0, json!({"scale": [1, 2, 1], "extensions": instancing}));
    assert_eq!(file.triangles(), [floor(2.0), floor(6.0)].concat());
    file.0["accessors"][0] = json!({"componentType": 5126, "type": "VEC3", "count": 3_000_000});
    assert_one(&file.loader().level("a.gltf").unwrap_err(), "", "limit");
}

#[test]
fn a_collider_is_solid_and_a_trigger_is_not() {
    let shapes = [
        json!({"type": "box", "box": {"size": [3, 2, 3]}}),
        json!({"type": "cylinder", "cylinder": {"radiusTop": 2, "radiusBottom": 2}}),
        json!({"type": "capsule", "capsule": {"radius": 1, "height": 2}}),
        json!({"type": "sphere", "sphere": {"radius": 1}}),
    ];
    for (shape, role) in shapes.iter().flat_map(|shape| [(shape, "collider"), (shape, "trigger")]) {
        let mut file = Gltf::new().named("Floor", &floor(0.0));
        file.0["extensions"] = json!({"OMI_physics_shape": {"shapes": [shape]}});
        let node = json!({"translation": [4, 1, 4], "extensions": {"OMI_physics_body": {role: {"shape": 0}}}});
        let number = file.push("/nodes", node);
        file.push("/scenes/0/nodes", number.into());
        let mesh = bake(&file.loader().level("a.gltf").unwrap());
        let sees =
            |height| mesh.can_see(Line::new(Location::new([0.5, 4.1], height), Location::new([7.5, 4.1], height)));
        assert_eq!([sees(1.9), sees(2.1)], [role == "trigger", true], "{shape} {role}");
    }
}

#[test]
fn thousands_of_triangles_on_one_spot_bake() {
    let speck = [[4.0, 3.0, 4.0], [4.0, 3.0, 4.01], [4.01, 3.0, 4.0]];
    let level = Level::new(floor(0.0).into_iter().chain(vec![speck; 80_000])).unwrap();
    assert_eq!(bake(&level).floors([2.0, 2.0]), [0.0]);
}

/// A hall of 24 by 12 with two walls 3 high, and a bush in it.
fn hall(convert: fn([f32; 3]) -> [f32; 3]) -> Loader {
    let quad = |corners: [[f32; 3]; 4]| {
        corners.map(convert).map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n"
    };
    let wall = |z: f32| quad([[0.0, 0.0, z], [24.0, 0.0, z], [24.0, 3.0, z], [0.0, 3.0, z]]);
    let ground = quad([[0.0, 0.0, 0.0], [0.0, 0.0, 12.0], [24.0, 0.0, 12.0], [24.0, 0.0, 0.0]]);
    Loader::in_memory().add("a.obj", [ground, wall(0.0), wall(12.0), "g Bush 2\n".into(), wall(6.0)].concat()).clone()
}

#[test]
fn other_axes_and_units_are_warned_of_until_they_are_set() {
    let mut right = hall(|corner| corner);
    let level = right.level("a.obj").unwrap();
    assert_eq!(right.warnings().to_string(), "");
    let options = LevelOptions::default;
    for (mut files, words, mend, confirm) in [
        (hall(|[x, y, z]| [x, -z, y]), "z up", options().up(UpAxis::Z), options().up(UpAxis::Y)),
        (hall(|corner| corner.map(|it| 32.0 * it)), "scale", options().scale(1.0 / 32.0), options().scale(1.0)),
    ] {
        files.level("a.obj").unwrap();
        assert_one(files.warnings(), "", words);
        assert_eq!(files.level_with("a.obj", &mend).unwrap().bounds(), level.bounds());
        files.level_with("a.obj", &confirm).unwrap();
        assert_eq!(files.warnings().to_string(), "");
    }
    assert_one(&right.level_with("a.obj", &options().scale(0.0)).unwrap_err(), "", "`scale` must be");
}

#[test]
fn a_scenario_says_how_to_read_its_level() {
    let mut files = hall(|[x, y, z]| [100.0 * x, -100.0 * z, 100.0 * y]);
    let scenario = |map: &str, skip: &str| {
        format!(
            r#"Scenario(map: {map}, level: (up: Z, scale: 0.01, skip: [{skip}]), species: {{"ant": ()}},
            squads: [(name: "ant", team: "a", species: "ant", at: (4, 2), script: [Move(to: (4, 10))])],
            expect: [Arrives(squad: "ant", at: (4, 10), by: 10)])"#
        )
    };
    let mut arrives = |skip: &str| {
        let scenario = files.add("a.ron", scenario(r#"File("a.obj")"#, skip)).scenario("a.ron").unwrap();
        critters::Arena::new(&scenario, 1).unwrap().judge()[0].is_ok()
    };
    assert_eq!([arrives(r#""Bush*""#), arrives(r#""bush*""#)], [true, false]);
    assert!(files.warnings().to_string().contains("a name like `bush*`"));
    assert_one(&files.add("a.ron", scenario("Open(9, 12)", "")).scenario("a.ron").unwrap_err(), "1:35", "is a grid");
}

#[test]
fn what_may_not_be_solid_is_warned_of_and_a_skipped_node_is_still_a_place() {
    let grass = json!({"name": "Grass.001", "translation": [1, 2, 3]});
    let mut file = Gltf::new().named("Floor", &floor(0.0)).with(&floor(1.0), 2, grass);
    let mut files = file.loader();
    files.level("a.gltf").unwrap();
    assert_one(files.warnings(), "", "`Grass.001` has a material with holes");
    let level = files.level_with("a.gltf", &LevelOptions::default().scale(2.0).skip(["Grass.???"])).unwrap();
    assert_eq!((level.triangles().len(), files.warnings().to_string()), (2, String::new()));
    assert!(level.places().any(|place| place == ("Grass.001", Location::new([2.0, 6.0], 4.0))));

    file.0["extensionsUsed"] = json!(["KHR_physics_rigid_bodies"]);
    let mut files = file.loader();
    files.level_with("a.gltf", &LevelOptions::default().skip(["Grass*"])).unwrap();
    assert_one(files.warnings(), "", "colliders of KHR_physics_rigid_bodies");
}
