//! Reads a zone from a map's file: a layer of a Tiled map, or meshes of a level.

#[cfg(feature = "navmesh")]
use super::MapFormat;
use super::{LevelOptions, MapGround, MarkerNames};
use crate::base::{Location, Name, Origin};
use crate::files::opener::FileOpener;
use crate::terrain::{Cell, Grid, Zone};
use rustc_hash::FxHashMap;
use std::path::Path;

/// Makes a zone from the layers, properties or meshes of a map's file that have this name.
pub(in crate::files) fn zone(
    path: &Path,
    kind: &str,
    name: &(Name, Origin),
    options: &LevelOptions,
    files: &mut FileOpener<'_>,
) -> Option<Zone> {
    match super::format(path) {
        #[cfg(feature = "navmesh")]
        Some(format @ (MapFormat::Obj | MapFormat::Gltf)) => {
            Some(Zone::of_triangles(kind, super::level::named_triangles(path, format, name, options, files)?))
        }
        _ => {
            // The map is read as if this name marked its walls, so that its walls are the zone.
            let marks = MarkerNames { walls: Some(vec![name.clone()]), water: Vec::new() };
            match super::file(path, Some(&name.1), &marks, options, files)?.ground {
                MapGround::Grid(marked) => Some(Zone::of_boxes(kind, boxes_of_walls(&marked))),
                #[cfg(feature = "navmesh")]
                MapGround::Level(_) => None,
            }
        }
    }
}

/// Covers the walls of a grid with boxes. Each is a run of one row, and of the rows below that have the same run.
fn boxes_of_walls(grid: &Grid) -> Vec<[Location; 2]> {
    let corner = |x: u32, y: u32| Location::from([x as f32, y as f32]);
    let mut boxes: Vec<[Location; 2]> = Vec::new();
    let mut above: FxHashMap<(u32, u32), usize> = FxHashMap::default();
    for y in 0..grid.height() {
        let walls: Vec<u32> = (0..grid.width()).filter(|x| grid.cell(*x, y) == Cell::Wall).collect();
        let runs = walls.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1] + 1));
        let extend = |run @ (left, right): (u32, u32)| {
            let number: usize = above.get(&run).copied().unwrap_or(boxes.len());
            if number == boxes.len() {
                boxes.push([corner(left, y); 2]);
            }
            boxes[number][1] = corner(right, y + 1);
            (run, number)
        };
        above = runs.map(extend).collect();
    }
    boxes
}
