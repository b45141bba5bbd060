//! The part of the map that a picture shows. On a level, each storey where anything happened gets its own viewport.

use super::backdrop::Backdrop;
use super::history::RunHistory;
use crate::floor_plan::{FloorPlan, PlanTile, storeys};
use critters::{Arena, Location};
use glam::{UVec2, Vec2};
use std::fmt::{self, Formatter};
use std::ops::Range;

pub const GROUND: &str = "#f6f3ea";
pub const WALL: &str = "#6b6b70";
pub const WATER: &str = "#c3dcec";
pub const VOID: &str = "white";

/// The greatest height of one viewport, in pixels.
const MAX_HEIGHT: f32 = 800.0;
/// The width of one tile of a level's floor plan, in pixels.
const TILE: f32 = 3.0;
/// A side of the map longer than this many cells is cropped to where the creatures went.
const UNCROPPED: f32 = 80.0;
/// The cells left around the creatures' tracks when the map is cropped.
const BORDER: f32 = 8.0;

/// A rectangle of the map, and the scale at which the picture draws it.
pub struct PictureViewport {
    pub corners: [Vec2; 2],
    /// The scale, in pixels per cell.
    pub scale: f32,
    /// On a level, the storey's floor height and the range of heights that belong to it.
    storey: Option<(f32, Range<f32>)>,
}

impl PictureViewport {
    /// Makes the viewports for a run, highest storey first. `width` is in pixels.
    pub fn all(backdrop: &Backdrop, history: &RunHistory, width: f32) -> Vec<Self> {
        let footprints = || history.tracks.values().flat_map(|track| &track.footprints).map(|(at, _)| *at);
        let [mut from, mut to] = backdrop.corners();
        for axis in [0, 1] {
            if !history.tracks.is_empty() && to[axis] - from[axis] > UNCROPPED {
                let along = || footprints().map(|at| at.position()[axis]);
                from[axis] = from[axis].max((along().fold(f32::MAX, f32::min) - BORDER).floor());
                to[axis] = to[axis].min((along().fold(f32::MIN, f32::max) + BORDER).ceil()).max(from[axis] + 1.0);
            }
        }
        let corners = [from, to];
        let scale = (Vec2::new(width, MAX_HEIGHT) / (to - from)).min_element();
        let Some(mesh) = backdrop.arena().and_then(Arena::navmesh) else {
            return vec![Self { corners, scale, storey: None }];
        };
        let views = storeys(mesh).into_iter().rev().map(|storey| Self { corners, scale, storey: Some(storey) });
        views.filter(|view| history.tracks.is_empty() || footprints().any(|at| view.shows(at))).collect()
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

    pub fn draw_ground(&self, backdrop: &Backdrop, out: &mut Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size();
        writeln!(out, r#"<rect width="{width:.1}" height="{height:.1}" fill="{GROUND}" stroke="{WALL}"/>"#)?;
        let (step, rows) = self.fills(backdrop);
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
        writeln!(out, r#"<text x="{width:.1}" y="-18" text-anchor="end">height {:.1}</text>"#, height + 0.01)
    }

    /// Returns the width of a tile in cells, and the colour of every tile, row by row.
    fn fills(&self, backdrop: &Backdrop) -> (f32, Vec<Vec<&'static str>>) {
        if let Some((mesh, (_, feet))) = backdrop.arena().and_then(Arena::navmesh).zip(self.storey.as_ref()) {
            let plan = FloorPlan::new(mesh, feet, self.corners, TILE / self.scale);
            let fill = |tile: &PlanTile| match tile {
                PlanTile::Floor(height) if feet.contains(height) => GROUND,
                PlanTile::Floor(_) => WATER,
                PlanTile::Wall => WALL,
                PlanTile::Void => VOID,
            };
            return (plan.step, plan.rows().map(|row| row.iter().map(fill).collect()).collect());
        }
        // Where a tile is smaller than a pixel, only one tile in each pixel is sampled.
        let step: f32 = backdrop.tile() * (self.scale * backdrop.tile()).recip().ceil();
        let [from, to] = self.corners;
        let count: UVec2 = ((to - from) / step).ceil().as_uvec2();
        let row = |y: u32| (0..count.x).map(|x| backdrop.fill(from + UVec2::new(x, y).as_vec2() * step)).collect();
        (step, (0..count.y).map(row).collect())
    }
}
