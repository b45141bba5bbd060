//! Map files in every form that their editors write.

use crate::files::{assert_one, loader};

const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nWOT.\n";

#[test]
fn a_moving_ai_map_has_ground_walls_and_water() {
    for text in [MOVING_AI, MOVING_AI.replace('\n', " \r\n").trim_end()] {
        assert_eq!(loader(&[("a.map", text)]).map("a.map").unwrap().to_string(), "...#\n~##.\n");
    }
}

#[test]
fn a_moving_ai_map_must_match_its_header() {
    for (right, wrong, place, words) in [
        ("height 2", "height 3", "6:5", "ends after 2 rows"),
        ("height 2", "height 1", "6:1", "more rows"),
        ("height 2", "height 99999", "2:1", "1 to 4096"),
        ("WOT.", "WOT", "6:1", "3 cells"),
        ("WOT.", "WO?.", "6:3", "not a cell"),
        ("map\n", "", "4:1", "header"),
    ] {
        assert_one(&loader(&[("a.map", &MOVING_AI.replace(right, wrong))]).map("a.map").unwrap_err(), place, words);
    }
}

#[cfg(feature = "tiled")]
mod tiled {
    use crate::files::{assert_one, loader};
    use base64::Engine;
    use std::io::Write;

    const TILESET: &str = r#"<tileset name="t">
        <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
        <tile id="2"><properties><property name="collides" value="false"/><property name="Wet" value="true"/></properties></tile>
    </tileset>"#;
    const TEMPLATE: &str =
        r#"<template><tileset firstgid="7" source="set.tsx"/><object gid="8" width="10" height="10"/></template>"#;
    const FLIPPED: u32 = 0xa000_0000;
    const TILES: [u32; 8] = [0, 1, 2 | FLIPPED, 3, 0, 0, 0, 2];

    /// Four cells by two, of ten pixels each.
    fn tmx(attributes: &str, body: &str) -> String {
        format!(
            r#"<map {attributes} width="4" height="2" tilewidth="10" tileheight="10">
            <tileset firstgid="1" source="parts\set.tsx"/>
            {body}</map>"#
        )
    }

    fn square(body: &str) -> String {
        tmx(r#"orientation="orthogonal""#, body)
    }

    fn layer(name: &str, attributes: &str, data: &str) -> String {
        format!(r#"<layer name="{name}" width="4" height="2"><data {attributes}>{data}</data></layer>"#)
    }

    fn csv(name: &str) -> String {
        layer(name, r#"encoding="csv""#, &TILES.map(|tile| tile.to_string()).join(",\n"))
    }

    fn packed(compression: &str, tiles: &[u32]) -> String {
        let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
        let mut out = Vec::new();
        match compression {
            "zlib" => flate2::write::ZlibEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
            "gzip" => flate2::write::GzEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
            "zstd" => ruzstd::encoding::compress(&bytes[..], &mut out, ruzstd::encoding::CompressionLevel::Fastest),
            _ => out = bytes,
        }
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        layer("art", &attributes, &base64::prelude::BASE64_STANDARD.encode(out))
    }

    fn files(map: &str) -> critters::Loader {
        loader(&[("m.tmx", map), ("parts/set.tsx", TILESET), ("parts/rock.tx", TEMPLATE)])
    }

    fn rows(map: &str) -> String {
        files(map).map("m.tmx").unwrap().to_string().trim().replace('\n', " ")
    }

    #[test]
    fn every_encoding_gives_the_same_walls() {
        let xml =
            layer("art", "", &TILES.map(|tile| format!(r#"<tile gid="{tile}"/>"#).replace(r#" gid="0""#, "")).concat());
        for body in ["", "zlib", "gzip", "zstd"].map(|each| packed(each, &TILES)).into_iter().chain([csv("art"), xml]) {
            assert_eq!(rows(&square(&body)), "..#. ...#", "{body}");
        }
    }

    #[test]
    fn a_layer_marks_walls_by_its_name_but_a_group_does_not() {
        assert_eq!(rows(&square(&format!(r#"<group name="a" visible="0">{}</group>"#, csv("CoLLision")))), ".### ...#");
        assert_eq!(rows(&square(&format!(r#"<group name="walls">{}</group>"#, csv("walls 2")))), "..#. ...#");
        assert_eq!(rows(&square(&format!(r#"<group offsetx="-11">{}</group>"#, csv("walls")))), "###. ..#.");
    }

    #[test]
    fn objects_cover_the_cells_under_them() {
        for (object, expected) in [
            (r#"<object x="9" y="0" width="22" height="11"/>"#, ".##. ...."),
            (r#"<object x="10" y="11" width="20" height="2"/>"#, ".... .##."),
            (r#"<object x="10" y="0" width="20" height="10" rotation="90"/>"#, "#... #..."),
            (r#"<object x="0" y="0" width="40" height="12"><ellipse/></object>"#, "#### ...."),
            (r#"<object x="0" y="0"><polygon points="0,0 38,0 0,19"/></object>"#, "###. #..."),
            (r#"<object x="5" y="5"><polyline points="0,0 20,0 20,10"/></object>"#, "###. ..#."),
            (r#"<object x="10" y="20" gid="1" width="10" height="10"/>"#, ".... .#.."),
            (r#"<object x="15" y="15"><point/></object>"#, ".... ...."),
        ] {
            assert_eq!(
                rows(&square(&format!(r#"<objectgroup name="walls">{object}</objectgroup>"#))),
                expected,
                "{object}"
            );
        }
        let rock =
            r#"<objectgroup name="art"><object template="parts/rock.tx" x="20" y="10" width="20"/></objectgroup>"#;
        assert_eq!(rows(&square(rock)), "..## ....");
    }

    #[test]
    fn an_isometric_map_measures_objects_in_tile_heights() {
        let wall = r#"<objectgroup name="walls"><object x="20" y="10" width="10" height="10"/></objectgroup>"#;
        assert_eq!(
            rows(&tmx(r#"orientation="isometric""#, wall).replace(r#"tilewidth="10""#, r#"tilewidth="20""#)),
            ".... ..#."
        );
    }

    #[test]
    fn an_infinite_map_is_moved_to_the_origin_with_a_warning() {
        let chunks = r#"<chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>"#;
        let mut files =
            files(&tmx(r#"orientation="orthogonal" infinite="1""#, &layer("walls", r#"encoding="csv""#, chunks)));
        assert_eq!(files.map("m.tmx").unwrap().to_string(), "#...\n...#\n");
        assert_one(files.warnings(), "", "moved by (2, 1)");
    }

    #[test]
    fn json_reads_like_tmx_in_its_new_and_old_forms() {
        let new = r#""tiles": [{"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]}]"#;
        let old = r#""tileproperties": {"1": {"collides": true}, "2": {"collides": false}}"#;
        for tiles in [new, old] {
            let map = format!(
                r#"{{"orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 10, "tileheight": 10,
                "tilesets": [{{"firstgid": 1, {tiles}}}],
                "layers": [{{"type": "group", "layers": [{{"type": "tilelayer", "width": 4, "height": 2, "data": {TILES:?}}}]}},
                  {{"type": "objectgroup", "name": "walls", "objects": [{{"x": 5, "y": 15, "polyline": [{{"x": 0, "y": 0}}, {{"x": 10, "y": 0}}]}}]}}]}}"#
            );
            assert_eq!(loader(&[("m.tmj", &map)]).map("m.tmj").unwrap().to_string(), "..#.\n##.#\n");
        }
    }

    #[test]
    fn a_scenario_names_its_walls_and_water_and_uses_drawn_places() {
        let places = r#"<objectgroup name="x"><object name="pond" x="35" y="5"><point/></object>
            <object name="rounds" x="5" y="15"><polyline points="0,0 10,0 10,-10"/></object></objectgroup>"#;
        let mut files = files(&square(&(csv("art") + places)));
        let mut load = |marks: &str| {
            let squad =
                r#"(name: "s", team: "t", species: "a", at: (0.5, 0.5), script: [Run("patrol", {"route": "rounds"})])"#;
            let item = r#"(at: "pond", effect: Carry)"#;
            files.add(
                "s.ron",
                format!(r#"(map: File("m.tmx"), {marks} species: {{"a": ()}}, squads: [{squad}], items: [{item}])"#),
            );
            files.scenario("s.ron").err().unwrap_or_else(|| files.warnings().clone())
        };
        assert!(load("").is_empty());
        assert_one(&load(r#"water: "wet","#), "1:", "in water, at cell (3, 0)");
        assert!(load(r#"walls: ["art"],"#).to_string().contains("cannot reach (1.5, 0.5), which is in a wall"));
        assert_one(&load(r#"walls: ["arts"],"#), "1:30", "did you mean `art`?");
    }

    #[test]
    fn a_map_is_never_misread_in_silence() {
        let mut bare = files(&square(""));
        bare.map("m.tmx").unwrap();
        assert_one(bare.warnings(), "", "marks no walls");
        for (map, place, words) in [
            (tmx(r#"orientation="hexagonal""#, ""), "1:1", "not a grid of squares"),
            (square(&packed("zlib", &TILES[1..])), "3:13", "layer `art`: it has 7 tiles"),
            (square(&packed("zlib", &vec![0; 1_000_000])), "3:13", "more than the 8 tiles"),
            (square(&layer("art", r#"encoding="csv""#, "1,x")), "3:13", "`x` is not a tile"),
            (square(&csv("art")).replace("set.tsx", "gone.tsx"), "2:13", "cannot read `parts/gone.tsx`"),
            (square(&csv("art")).replace("</map>", ""), "10:", "ends too soon"),
            (square(&"<group>".repeat(100_000)), "3:", "nests more than"),
            (square("").replace(r#"width="4""#, r#"width="4000000""#), "1:1", "1 to 4096"),
            (square(&r#"<layer width="4096" height="4096"/>"#.repeat(9)), "1:1", "cells together"),
            (TILESET.to_owned(), "1:1", "not a Tiled map"),
        ] {
            assert_one(&files(&map).map("m.tmx").unwrap_err(), place, words);
        }
    }
}

#[test]
fn a_stored_grid_with_a_link_out_of_range_is_refused() {
    let mut grid = critters::Grid::from_rows([".~.", ".~."]).unwrap();
    grid.set_links([critters::Link::new([0.5, 0.5], [2.5, 0.5], "lift").with_capacity(7)]).unwrap();
    let json = serde_json::to_string(&grid).unwrap();
    assert_eq!(serde_json::from_str::<critters::Grid>(&json).unwrap().links(), grid.links());

    let error =
        serde_json::from_str::<critters::Grid>(&json.replace(r#""capacity":7"#, r#""capacity":0"#)).unwrap_err();
    assert!(error.to_string().contains("`capacity` must be from 1"), "{error}");
}
