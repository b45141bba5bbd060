//! The part of the map that a picture draws, and its ground. A level has one for each storey on which anything happened.

use super::footage::Footage;
use crate::floor_plan::{FloorPlan, Tile, footprint, storeys};
use critters::{Arena, Cell, Location};
use glam::{UVec2, Vec2};
use std::fmt::{self, Formatter};
use std::ops::Range;

pub const GROUND: &str = "#f6f3ea";
pub const WALL: &str = "#6b6b70";
pub const WATER: &str = "#c3dcec";
const VOID: &str = "white";

/// In pixels: the most for one map, and the width of a tile of a level.
const MAX_HEIGHT: f32 = 800.0;
const TILE: f32 = 3.0;
/// A map with a side longer than this is cropped to what happened, with this border. Both are in cells.
const UNCROPPED: f32 = 80.0;
const BORDER: f32 = 8.0;

pub struct Viewport {
    corners: [Vec2; 2],
    /// Pixels in a cell.
    pub scale: f32,
    /// Its height, and those of the feet that are on it.
    storey: Option<(f32, Range<f32>)>,
}

impl Viewport {
    /// The highest is first. `width` is in pixels.
    pub fn all(arena: &Arena, footage: &Footage, width: f32) -> Vec<Self> {
        let footprints = || footage.tracks.values().flat_map(|track| &track.footprints).map(|(at, _)| *at);
        let whole = [Vec2::ZERO, UVec2::new(arena.grid().width(), arena.grid().height()).as_vec2()];
        let [mut from, mut to] = arena.navmesh().map_or(whole, footprint);
        for axis in [0, 1].into_iter().filter(|_| !footage.tracks.is_empty()) {
            if to[axis] - from[axis] > UNCROPPED {
                let along = || footprints().map(|at| at.position()[axis]);
                from[axis] = from[axis].max((along().fold(f32::MAX, f32::min) - BORDER).floor());
                to[axis] = to[axis].min((along().fold(f32::MIN, f32::max) + BORDER).ceil()).max(from[axis] + 1.0);
            }
        }
        let (corners, scale) = ([from, to], (Vec2::new(width, MAX_HEIGHT) / (to - from)).min_element());
        let Some(mesh) = arena.navmesh() else { return vec![Self { corners, scale, storey: None }] };
        let views = storeys(mesh).into_iter().rev().map(|storey| Self { corners, scale, storey: Some(storey) });
        views.filter(|view| footage.tracks.is_empty() || footprints().any(|at| view.shows(at))).collect()
    }

    pub fn shows(&self, at: Location) -> bool {
        self.storey.as_ref().zip(at.height()).is_none_or(|((_, feet), height)| feet.contains(&height))
    }

    pub fn pixel(&self, at: Location) -> [f32; 2] {
        ((Vec2::from(at.position()) - self.corners[0]) * self.scale).into()
    }

    pub fn size(&self) -> [f32; 2] {
        self.pixel(self.corners[1].into())
    }

    pub fn draw_ground(&self, arena: &Arena, out: &mut Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size();
        writeln!(out, r#"<rect width="{width:.1}" height="{height:.1}" fill="{GROUND}" stroke="{WALL}"/>"#)?;
        let (step, rows) = self.fills(arena);
        for fill in [VOID, WATER, WALL].into_iter().filter(|fill| rows.iter().flatten().any(|each| each == fill)) {
            write!(out, r#"<path transform="scale({})" fill="{fill}" d=""#, self.scale * step)?;
            for (row, fills) in rows.iter().enumerate() {
                let mut column = 0;
                for run in fills.chunk_by(PartialEq::eq) {
                    if run[0] == fill {
                        write!(out, "M{column} {row}h{0}v1h-{0}z", run.len())?;
                    }
                    column += run.len();
                }
            }
            writeln!(out, r#""/>"#)?;
        }
        let Some((height, _)) = self.storey else { return Ok(()) };
        writeln!(out, r#"<text x="{width:.1}" y="-4" text-anchor="end">height {:.1}</text>"#, height + 0.01)
    }

    /// The width of a tile in cells, and the colours of each row of them.
    fn fills(&self, arena: &Arena) -> (f32, Vec<Vec<&'static str>>) {
        if let Some((mesh, (_, feet))) = arena.navmesh().zip(self.storey.as_ref()) {
            let plan = FloorPlan::new(mesh, feet, self.corners, TILE / self.scale);
            let fill = |tile: &Tile| match tile {
                Tile::Floor(height) if feet.contains(height) => GROUND,
                Tile::Floor(_) => WATER,
                Tile::Wall => WALL,
                Tile::Void => VOID,
            };
            return (plan.step, plan.rows().map(|row| row.iter().map(fill).collect()).collect());
        }
        // Where a cell is smaller than a pixel, one stands for its neighbours.
        let (step, [from, to]) = (self.scale.recip().ceil(), self.corners.map(|corner| corner.as_uvec2()));
        let fill = |x: u32, y: u32| match arena.grid().cell(x, y) {
            Cell::Wall => WALL,
            Cell::Water => WATER,
            _ => GROUND,
        };
        let row = |y: u32| (from.x..to.x).step_by(step as usize).map(|x| fill(x, y)).collect();
        (step, (from.y..to.y).step_by(step as usize).map(row).collect())
    }
}
