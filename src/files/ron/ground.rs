//! Reads a scenario's ground, which is its map and its doors.

use super::field_reader::FieldReader;
use super::map;
use super::node::RonNode;
use super::zones::MapSource;
use crate::arena::ground::ArenaTerrain;
use crate::arena::scenario::{Door, MAX_DOOR_CELLS, MAX_DOORS};
use crate::base::{Location, Name};
use crate::files::maps::{LevelOptions, MapGround, MarkerNames};
use crate::files::opener::FileOpener;
use crate::files::source::SourceFile;
use crate::terrain::{Agent, Cell, Grid};
use litemap::LiteMap;
use std::collections::BTreeMap;

/// The ground, named places and doors that were read for a scenario. The ground or a door is `None` if it has a
/// mistake.
pub(super) struct ScenarioMap {
    /// The ground with every door open.
    pub ground: Option<ArenaTerrain>,
    pub places: BTreeMap<Name, Vec<Location>>,
    /// Whether `places` has all of the map's named places. It is false if a map file could not be read.
    pub places_are_complete: bool,
    pub doors: LiteMap<Name, Option<Door>>,
}

/// Reads a scenario's `map`, `walls`, `water`, `level` and `doors`. A 3D level is baked for `agents`. The
/// map's file is returned too, if it has one.
#[cfg_attr(not(feature = "navmesh"), expect(unused_variables, clippy::bind_instead_of_map))]
pub(super) fn read(
    fields: &mut FieldReader<'_>,
    agents: &[Agent],
    source: &SourceFile,
    files: &mut FileOpener<'_>,
) -> (ScenarioMap, Option<MapSource>) {
    let mark = |node: RonNode<'_>| Some((node.name()?, node.origin().clone()));
    let [walls, water] = ["walls", "water"].map(|name| fields.get(name).map(|names| names.one_or_more(mark)));
    let marks = MarkerNames { walls, water: water.unwrap_or_default() };
    let written = fields.need("map");
    let level: Option<RonNode<'_>> = fields.get("level");
    let options: LevelOptions = level.and_then(map::level_options).unwrap_or_default();
    let (map, path) = written.map_or((None, None), |node| map::read(node, &marks, &options, source, files));
    let (mut map_ground, places) = map.map(|map| (map.ground, map.places)).unzip();
    if let Some(level) = level.filter(|_| matches!(map_ground, Some(MapGround::Grid(_)))) {
        level.error::<()>("this map is a grid, and `level` is for OBJ and glTF files", None);
    }
    let places_are_complete = map_ground.is_some() || written.and_then(RonNode::word) != Some("File");
    let mut doors: LiteMap<Name, Option<Door>> = LiteMap::new();
    for (name, node) in fields.get("doors").map(|doors| doors.few_entries(MAX_DOORS)).unwrap_or_default() {
        doors.insert(name.it.clone(), door(name.it, node, map_ground.as_mut()));
    }
    let ground = map_ground.and_then(|map_ground| match map_ground {
        MapGround::Grid(grid) => Some(ArenaTerrain::Grid(grid)),
        #[cfg(feature = "navmesh")]
        MapGround::Level(level) => match crate::files::maps::level::bake(&level, agents, files) {
            Ok(mesh) => Some(ArenaTerrain::Level(mesh)),
            Err(error) => written?.error(error.to_string(), None),
        },
    });
    let map = ScenarioMap { ground, places: places.unwrap_or_default(), places_are_complete, doors };
    (map, path.map(|path| MapSource { path, options }))
}

/// Reads a door, and cuts it into the map's ground.
fn door(name: Name, node: RonNode<'_>, map_ground: Option<&mut MapGround>) -> Option<Door> {
    let mut fields = node.fields("a door")?;
    let from = fields.need("from");
    let to = fields.get("to");
    let open = fields.get("open").and_then(RonNode::flag);
    let block = match map_ground? {
        MapGround::Grid(grid) => Some(cells(grid, node, [from?, to.or(from)?])?),
        #[cfg(feature = "navmesh")]
        MapGround::Level(level) => {
            let [a, b] = [from, fields.need("to")].map(|corner| corner.and_then(super::points::point));
            node.ok_or_report(level.add_door(&name, [a?, b?]))?;
            None
        }
    };
    Some(Door { name, block, open: open.unwrap_or(false) })
}

/// Reads the two corner cells of a door on a grid, and turns the rectangle between them into ground. Returns its low
/// and high corners.
fn cells(grid: &mut Grid, door: RonNode<'_>, corners: [RonNode<'_>; 2]) -> Option<[[u32; 2]; 2]> {
    let [a, b] = corners.map(|node| {
        let [x, y] = node.pair("a cell, like `(3, 4)`")?;
        x.whole(0..=grid.width() - 1).zip(y.whole(0..=grid.height() - 1))
    });
    let a = a?;
    let b = b?;
    let from = [a.0.min(b.0), a.1.min(b.1)];
    let to = [a.0.max(b.0), a.1.max(b.1)];
    if (to[0] - from[0] + 1) * (to[1] - from[1] + 1) > MAX_DOOR_CELLS {
        return door.error(format!("a door covers at most {MAX_DOOR_CELLS} cells"), None);
    }
    for (x, y) in (from[1]..=to[1]).flat_map(|y| (from[0]..=to[0]).map(move |x| (x, y))) {
        grid.set_cell(x, y, Cell::Ground).ok()?;
    }
    Some([from, to])
}
