//! OBJ and glTF files as modelling programs export them.

use crate::files::assert_one;
use critters::{Diagnostics, Level, Loader};
use serde_json::{Value, json};

const ROOM: &str = "o Floor\nv 0 0 0\nv 0 0 6\nv 8 0 6\nv 8 0 0\nf 1 2 3 4\n";

fn load(name: &str, content: impl Into<Vec<u8>>) -> Result<Level, Diagnostics> {
    Loader::in_memory().add(name, content).level(name)
}

fn depot(change: fn(&mut Value)) -> String {
    let mut json = serde_json::from_str(include_str!("../../data/maps/depot.gltf")).unwrap();
    change(&mut json);
    json.to_string()
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

#[test]
fn only_the_corners_and_faces_of_an_obj_matter() {
    let clean = load("a.obj", ROOM).unwrap();
    for (plain, exported) in [
        ("o Floor", "mtllib\nusemtl\nvt 0\nvn -1.#IND00 1 0\ng C:\\"),
        ("v 0 0 6", "v 0 0 6 1 0 0"),
        ("v 0 0 6", "v\t0 0 6 # a corner"),
        ("f 1 2 3 4", "vt 0 0\nf 1/7/9 2/7 3//9 4 # a face"),
        ("f 1 2 3 4", "f 1 2 \\\n 3 4"),
        ("3 4\n", "3 4\n\0"),
    ] {
        assert_eq!(load("a.obj", ROOM.replace(plain, exported)).unwrap(), clean, "{exported}");
    }
    assert_eq!(load("a.obj", [b"# H\xf6hle\n", ROOM.as_bytes()].concat()).unwrap(), clean);
}

#[test]
fn a_fault_in_an_obj_has_its_line() {
    for (right, wrong, place, words) in [
        ("v 8 0 6", "v 8,5 0 6", "4:1", "three numbers"),
        ("f 1 2 3 4", "f 1 2 5\nf 1 2 3", "6:1", "not there"),
        ("f 1 2 3 4", "f 1 2 3\nf 0 1 2\n# end", "7:1", "not there"),
        ("o Floor", "version https://git-lfs.github.com/spec/v1", "", "git lfs pull"),
    ] {
        assert_one(&load("a.obj", ROOM.replace(right, wrong)).unwrap_err(), place, words);
    }
}

#[test]
fn only_the_geometry_of_a_gltf_matters() {
    let clean = load("a.gltf", depot(|_| {})).unwrap();
    let changes: [fn(&mut Value); 5] = [
        |it| push(&mut it["scenes"], json!({"name": "empty"})),
        |it| push(&mut it["meshes"][0]["primitives"], json!({"attributes": {}})),
        |it| it["meshes"][0]["primitives"][0]["attributes"]["BARYCENTRIC"] = json!(0),
        |it| (it["cameras"], it["nodes"][0]["camera"]) = (json!([{"type": "perspective"}]), json!(0)),
        |it| (it["images"], it["materials"]) = (json!([{"bufferView": 99}]), json!([{"emissiveFactor": [1]}])),
    ];
    for (nth, change) in changes.into_iter().enumerate() {
        assert!(load("a.gltf", depot(change)).unwrap() == clean, "change {nth}");
    }
    let text = depot(|_| {});
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let length = |more: u32| (text.len() as u32 + more).to_le_bytes();
    let padded = [&b"glTF\x02\0\0\0"[..], &length(22), &length(2), b"JSON", text.as_bytes(), b"\0\0"].concat();
    assert!(load("a.gltf", wide).unwrap() == clean && load("a.glb", padded).unwrap() == clean);
}

#[test]
fn a_gltf_is_never_misread_in_silence() {
    let unknown = depot(|it| it["extensionsRequired"] = json!(["KHR_texture_transform", "X_moves"]));
    assert_one(&load("a.gltf", unknown).unwrap_err(), "", "the extension X_moves");
    assert_one(&load("a.gltf", depot(|it| it["asset"]["minVersion"] = json!("2.1"))).unwrap_err(), "", "glTF 2.1");
    assert_one(&load("a.gltf", depot(|it| it["scenes"] = json!([]))).unwrap_err(), "", "no scene");
    assert_one(&load("a.gltf", "{\n\"ö\": 1, \"nodes\": x}").unwrap_err(), "2:18", "not valid glTF");
    assert_one(&load("a.glb", &b"glTF\x02\0\0\0\xff\0\0\0"[..]).unwrap_err(), "", "cut short, after 12 bytes");
    let twins = depot(|it| {
        let nth = it["nodes"].as_array().unwrap().len();
        push(&mut it["nodes"], json!({"name": "gate", "translation": [1, 0, 1]}));
        push(&mut it["scenes"][0]["nodes"], json!(nth));
    });
    let mut files = Loader::in_memory();
    files.add("a.gltf", twins).level("a.gltf").unwrap();
    assert_one(files.warnings(), "", "named `gate`");
}
