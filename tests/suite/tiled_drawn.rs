//! Tiled maps give the walls that the editor shows.

use crate::files::{assert_one, loader};
use critters::Loader;

const COLLIDES: &str = r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;
const PASSES: &str = r#"<properties><property name="collides" type="bool" value="false"/></properties>"#;
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const SWAP: u32 = 1 << 29;

/// Five cells by four, of ten pixels each.
fn square(body: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="5" height="4" tilewidth="10" tileheight="10">{body}</map>"#)
}

/// Likewise, of 40 pixels by 20 on the screen.
fn isometric(body: &str) -> String {
    format!(r#"<map orientation="isometric" width="5" height="4" tilewidth="40" tileheight="20">{body}</map>"#)
}

fn json(tilesets: &str, layers: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "width": 5, "height": 4, "tilewidth": 10, "tileheight": 10,
        "tilesets": [{tilesets}], "layers": [{layers}]}}"#
    )
}

fn objects(name: &str, body: &str) -> String {
    format!(r#"<objectgroup name="{name}">{body}</objectgroup>"#)
}

/// It has one tile, in cell (1, 2).
fn layer(id: u32, body: &str) -> String {
    let ids = (0..20).map(|nth| if nth == 11 { id } else { 0 }.to_string()).collect::<Vec<_>>().join(",");
    format!(r#"<layer name="art" width="5" height="4">{body}<data encoding="csv">{ids}</data></layer>"#)
}

fn tileset(attributes: &str, body: &str, tile: &str) -> String {
    format!(r#"<tileset firstgid="1" {attributes}>{body}<tile id="0">{tile}</tile></tileset>"#)
}

fn read(files: &mut Loader) -> String {
    files.map("m.tmx").unwrap().to_string().trim().replace('\n', " ")
}

fn rows(map: &str) -> String {
    read(&mut loader(&[("m.tmx", map)]))
}

/// The cells that are wall, in reading order.
fn cells(rows: &str) -> Vec<(usize, usize)> {
    rows.match_indices('#').map(|(nth, _)| (nth % 6, nth / 6)).collect()
}

fn walls(map: &str) -> Vec<(usize, usize)> {
    cells(&rows(map))
}

fn drawn(kind: &str, points: &str) -> String {
    rows(&square(&objects("walls", &format!(r#"<object><{kind} points="{points}"/></object>"#))))
}

#[test]
fn a_line_on_the_grid_ends_where_it_is_drawn() {
    for (points, expected) in [
        ("0,20 20,20", "..... ..... ##... ....."),
        ("50,20 30,20 30,20", "..... ..... ...## ....."),
        ("0,19.9999 20.4,19.9999", "..... ..... ##... ....."),
        ("20,30 20,10", "..... ..#.. ..#.. ....."),
        ("0,0 50,0 50,40 0,40 0,0", "##### #...# #...# #####"),
        ("30,30 10,30 10,10 30,10 30,30", "..... .###. .#.#. .###."),
        ("0,30 30,0", "..#.. .#... #.... ....."),
    ] {
        assert_eq!(drawn("polyline", points), expected, "{points}");
    }
}

#[test]
fn the_thin_parts_of_a_polygon_are_walls() {
    for (points, expected) in [
        ("0,10 10,10 10,21 50,21 50,23 10,23 10,30 0,30", "..... #.... ##### ....."),
        ("10,0 30,0 30,10 19,10 19,40 17,40 17,10 10,10", ".##.. .#... .#... .#..."),
        ("0,21 31,21 31,0 33,0 33,23 0,23", "...#. ...#. ####. ....."),
        ("0,7 30,7 30,10 0,10", "###.. ..... ..... ....."),
        ("11,11 13,11 12,13", "..... .#... ..... ....."),
    ] {
        assert_eq!(drawn("polygon", points), expected, "{points}");
    }
}

#[test]
fn a_capsule_has_round_ends() {
    let xml = square(&objects("walls", r#"<object width="50" height="40"><capsule/></object>"#));
    let object = r#"{"width": 50, "height": 40, "capsule": true}"#;
    for map in [xml, json("", &format!(r#"{{"type": "objectgroup", "name": "walls", "objects": [{object}]}}"#))] {
        assert_eq!(rows(&map), ".###. ##### ##### .###.");
    }
}

#[test]
fn collides_counts_wherever_it_is_set_and_the_nearest_wins() {
    let class = format!(r#"<properties><property name="body" type="class">{COLLIDES}</property></properties>"#);
    let rectangle = |body: &str| format!(r#"<object x="10" y="20" width="10" height="10">{body}</object>"#);
    let tile = |body: &str| format!(r#"<object gid="1" x="10" y="30" width="10" height="10">{body}</object>"#);
    let solid = tileset("", "", COLLIDES);
    for (body, is_wall) in [
        (objects("art", &rectangle(COLLIDES)), true),
        (objects("art", &rectangle(&class)), true),
        (objects("art", &(COLLIDES.to_owned() + &rectangle(""))), true),
        (objects("art", &(COLLIDES.to_owned() + &rectangle(PASSES))), false),
        (layer(1, COLLIDES), true),
        (format!("<group>{COLLIDES}<group>{}</group></group>", layer(1, "")), true),
        (format!("<group>{COLLIDES}{}</group>", layer(1, PASSES)), false),
        (tileset("", "", &class) + &layer(1, ""), true),
        (tileset("", COLLIDES, "") + &layer(2, ""), true),
        (tileset("", COLLIDES, PASSES) + &layer(1, ""), false),
        (solid.clone() + &layer(1, PASSES), false),
        (solid.clone() + &objects("art", &tile("")), true),
        (solid.clone() + &objects("art", &tile(PASSES)), false),
        (solid.clone() + &objects("walls", &tile(PASSES)), true),
    ] {
        assert_eq!(walls(&square(&body)), Vec::from_iter(is_wall.then_some((1, 2))), "{body}");
    }
}

#[test]
fn a_json_class_may_have_members_of_any_name() {
    let value = r#"{"data": [0.5, "x"], "layers": {"data": "y"}, "inner": {"collides": true}}"#;
    let properties = format!(r#""properties": [{{"name": "body", "type": "class", "value": {value}}}]"#);
    let object = format!(r#"{{"x": 10, "y": 20, "width": 10, "height": 10, {properties}}}"#);
    assert_eq!(walls(&json("", &format!(r#"{{"type": "objectgroup", "objects": [{object}]}}"#))), [(1, 2)]);
}

#[test]
fn collision_shapes_are_walls_and_flip_with_their_tile() {
    let corner = objects("", r#"<object x="10" y="0" width="10" height="10"/>"#);
    let big = tileset(r#"tilewidth="20" tileheight="20""#, "", &corner);
    for (flips, cell) in [(0, (2, 1)), (FLIP_X, (1, 1)), (FLIP_Y, (2, 2)), (SWAP, (1, 2)), (SWAP | FLIP_X, (2, 2))] {
        assert_eq!(walls(&square(&(big.clone() + &layer(1 | flips, "")))), [cell], "{flips:x}");
    }
    let object = |more: &str| square(&(big.clone() + &objects("art", &format!(r#"<object x="10" y="40" {more}/>"#))));
    assert_eq!(walls(&object(r#"gid="1" width="40" height="20""#)), [(3, 2), (4, 2)]);
    assert_eq!(walls(&object(&format!(r#"gid="{}""#, 1 | FLIP_X))), [(1, 2)]);
    assert_eq!(
        walls(&object(r#"gid="1" rotation="-90""#).replace(r#"<object x="10" y="40""#, r#"<object x="30" y="40""#)),
        [(1, 2)]
    );

    let ledge = objects("", r#"<object y="10"><polyline points="0,0 10,0"/></object>"#);
    let small = |tile: &str| square(&(tileset(r#"tilewidth="10" tileheight="10""#, "", tile) + &layer(1, "")));
    assert_eq!(walls(&small(&ledge)), [(1, 2)]);
    assert_eq!(walls(&small(&(ledge + PASSES))), []);
    assert_eq!(walls(&small(&objects("", r#"<object x="5" y="5"><point/></object>"#))), []);
}

#[test]
fn collision_shapes_are_read_from_json_tilesets_of_any_age() {
    let shapes = r#""objectgroup": {"objects": [{"x": 10, "y": 0, "width": 10, "height": 10}]}"#;
    for tiles in [format!(r#"[{{"id": 0, {shapes}}}]"#), format!(r#"{{"0": {{{shapes}}}}}"#)] {
        let set =
            format!(r#"{{"tilewidth": 20, "tileheight": 20, "tileoffset": {{"x": 10, "y": 0}}, "tiles": {tiles}}}"#);
        let map = square(&format!(r#"<tileset firstgid="1" source="set.tsj"/>{}"#, layer(1, "")));
        assert_eq!(cells(&read(&mut loader(&[("m.tmx", &map), ("set.tsj", &set)]))), [(3, 1)]);
    }
}

#[test]
fn isometric_collision_shapes_lie_on_the_foot_of_their_tile() {
    let size = r#"tilewidth="40" tileheight="60""#;
    let on_grid = objects("", r#"<object x="20" width="20" height="20"/>"#);
    let on_image = objects("", r#"<object><polygon points="20,40 40,50 20,60 0,50"/></object>"#);
    let grid = r#"<grid orientation="isometric" width="40" height="20"/>"#;
    assert_eq!(walls(&isometric(&(tileset(size, grid, &on_grid) + &layer(1, "")))), [(2, 2)]);
    assert_eq!(walls(&isometric(&(tileset(size, "", &on_image) + &layer(1, "")))), [(1, 2)]);
}

#[test]
fn an_isometric_tile_object_covers_the_ground_that_it_stands_on() {
    for (alignment, offset, object, expected) in [
        ("unspecified", 0, r#"width="40" height="20""#, &[(2, 1)][..]),
        ("unspecified", 0, "", &[(2, 1)]),
        ("bottom", 0, r#"width="40" height="90""#, &[(2, 1)]),
        ("bottom", 0, r#"width="80" height="40""#, &[(1, 0), (2, 0), (1, 1), (2, 1)]),
        ("bottom", 0, r#"rotation="180""#, &[(3, 2)]),
        ("bottom", 40, "", &[(3, 0)]),
        ("top", 0, "", &[(3, 2)]),
        ("left", 0, "", &[(3, 1)]),
    ] {
        let attributes = format!(r#"tilewidth="40" tileheight="20" objectalignment="{alignment}""#);
        let set = tileset(&attributes, &format!(r#"<tileoffset x="{offset}" y="0"/>"#), COLLIDES);
        let body = set + &objects("art", &format!(r#"<object gid="1" x="60" y="40" {object}/>"#));
        assert_eq!(walls(&isometric(&body)), expected, "{body}");
    }
}

#[test]
fn an_isometric_object_turns_on_the_screen() {
    let line = r#"<object x="10" y="10" rotation="90"><polyline points="0,0 20,-20"/></object>"#;
    assert_eq!(walls(&isometric(&objects("walls", line))), [(0, 0), (1, 1), (2, 2)]);
}

#[test]
fn a_tile_object_takes_the_size_of_its_image_and_scales_its_offset() {
    let image = format!(r#"{COLLIDES}<image width="20" height="10"/>"#);
    let set = tileset(r#"tilewidth="99" tileheight="99""#, r#"<tileoffset x="0" y="10"/>"#, &image);
    let map = |size: &str| square(&(set.clone() + &objects("art", &format!(r#"<object gid="1" y="10" {size}/>"#))));
    assert_eq!(walls(&map("")), [(0, 1), (1, 1)]);
    assert_eq!(walls(&map(r#"width="10" height="20""#)), [(0, 1), (0, 2)]);
}

#[test]
fn an_instance_overrides_the_shape_and_properties_of_its_template() {
    let template = format!(r#"<template><object>{COLLIDES}<polyline points="0,0 20,0"/></object></template>"#);
    for (own, expected) in [
        ("", &[(1, 1), (2, 1)][..]),
        (r#"<polygon points="0,0 10,0 10,20 0,20"/>"#, &[(1, 1), (1, 2)]),
        ("<point/>", &[]),
        (PASSES, &[]),
    ] {
        let map = square(&objects("art", &format!(r#"<object template="t.tx" x="10" y="10">{own}</object>"#)));
        assert_eq!(cells(&read(&mut loader(&[("m.tmx", &map), ("t.tx", &template)]))), expected, "{own}");
    }
}

#[test]
fn tiles_may_be_in_cdata_or_have_a_decimal_point() {
    let plain = square(&(tileset("", "", COLLIDES) + &layer(1, "")));
    let cdata = plain.replace(r#""csv">"#, "\"csv\">\n<![CDATA[").replace("</data>", "]]>\n</data>");
    let decimal = plain.replace(",1,", ",1.0,").replace(r#""1""#, r#""1.0""#).replace(r#""5""#, r#""5.0""#);
    let ids: Vec<f32> = (0..20).map(|nth| f32::from(nth == 11)).collect();
    let layer = format!(r#"{{"type": "tilelayer", "name": "walls", "width": 5, "height": 4, "data": {ids:?}}}"#);
    for map in [cdata, decimal, json("", &layer)] {
        assert_eq!(walls(&map), [(1, 2)], "{map}");
    }
    let half = json("", &layer.replace("1.0", "1.5"));
    assert_one(&loader(&[("m.tmx", &half)]).map("m.tmx").unwrap_err(), "2:", "`1.5` is not a tile");
}

#[test]
fn a_class_whose_defaults_are_unknown_is_warned_of() {
    let warnings = |body: &str| {
        let mut files = loader(&[("m.tmx", &square(&(layer(9, COLLIDES) + body)))]);
        read(&mut files);
        files.warnings().clone()
    };
    let rock = |body: &str| objects("art", &format!(r#"<object type="Rock" width="9" height="9">{body}</object>"#));
    assert_one(&warnings(&rock("")), "", "count as ground: `Rock`");
    let set = r#"<tileset firstgid="1"><tile id="0" class="Tree"/><tile id="1" class="Unused"/></tileset>"#;
    assert_one(&warnings(&(set.to_owned() + &layer(1, ""))), "", "count as ground: `Tree`;");
    assert!(warnings(&rock(PASSES)).is_empty() && warnings(&rock("<point/>")).is_empty());
}
