//! A level as seen from above, with its upper floors cut away.

use critters::Recording;
use critters::recording::Patch;
use critters::{Location, NavMesh};
use glam::{UVec2, Vec2};
use std::ops::Range;

/// A storey is cut off this many metres below the floor of the next storey.
const CUT_BELOW_NEXT_STOREY: f32 = 0.5;
/// A tile counts as a wall if something blocks it this many metres above its floor.
const WALL_PROBE_HEIGHT: f32 = 0.9;

/// What a floor plan shows at one point.
#[derive(Clone, Copy, PartialEq)]
pub enum PlanTile {
    Void,
    Wall,
    /// A walkable floor at this height.
    Floor(f32),
}

/// One storey of a level as a grid of tiles.
pub struct FloorPlan {
    pub corner: Vec2,
    /// The width of one tile, in metres.
    pub step: f32,
    /// The number of columns and rows.
    pub size: UVec2,
    pub tiles: Vec<PlanTile>,
}

/// Lists a level's storeys, lowest first. Each has its floor height and the range of heights that belong to it.
pub fn storeys(mesh: &NavMesh) -> Vec<(f32, Range<f32>)> {
    let heights = mesh.storeys();
    let top = mesh.level().bounds()[1].height().unwrap_or(0.0) + 1.0;
    let cut = |nth: usize| heights.get(nth).map_or(top, |height| height - CUT_BELOW_NEXT_STOREY);
    let storey = |(nth, height): (usize, &f32)| (*height, if nth == 0 { f32::MIN } else { cut(nth) }..cut(nth + 1));
    heights.iter().enumerate().map(storey).collect()
}

/// The corners of the ground that a level covers, in whole metres.
pub fn footprint(mesh: &NavMesh) -> [Vec2; 2] {
    let [low, high] = mesh.level().bounds().map(|corner| Vec2::from(corner.position()));
    [low.floor(), high.ceil().max(low.floor() + 1.0)]
}

impl FloorPlan {
    /// Draws the storey whose floors lie in the height range `feet`, between two corners. Doors are left out.
    pub fn new(mesh: &NavMesh, feet: &Range<f32>, [corner, far]: [Vec2; 2], step: f32) -> Self {
        let mut open = mesh.clone();
        for (name, ..) in mesh.doors() {
            _ = open.set_door(name, true);
        }
        let bottom = mesh.level().bounds()[0].height().unwrap_or(0.0) - 1.0;
        let tile = |at: Vec2| {
            let cut = Location::new(at, feet.end);
            let is_filled = |down_to: f32| open.cast(cut, Location::new(at, down_to)).is_some();
            let height = match open.floor_under(cut).and_then(|floor| floor.height()) {
                Some(height) if height >= feet.start || !is_filled(feet.start) => height,
                None if !is_filled(bottom) => return PlanTile::Void,
                _ => return PlanTile::Wall,
            };
            let is_crossed = |axis: &Vec2| {
                let [from, to] =
                    [-0.5, 0.5].map(|side| Location::new(at + *axis * side * step, height + WALL_PROBE_HEIGHT));
                open.cast(from, to).is_some()
            };
            if Vec2::AXES.iter().any(is_crossed) { PlanTile::Wall } else { PlanTile::Floor(height) }
        };
        let size = ((far - corner) / step).round().as_uvec2().max(UVec2::ONE);
        let centres =
            (0..size.y).flat_map(|y| (0..size.x).map(move |x| corner + (UVec2::new(x, y).as_vec2() + 0.5) * step));
        Self { corner, step, size, tiles: centres.map(tile).collect() }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[PlanTile]> {
        self.tiles.chunks(self.size.x as usize)
    }
}

/// The lowest and highest corners of an arena's map on the ground plane, whether that is a grid or a level.
pub fn map_corners(arena: &critters::Arena) -> [Vec2; 2] {
    let far = arena.grid().map_or(Vec2::ZERO, |grid| Vec2::new(grid.width() as f32, grid.height() as f32));
    arena.navmesh().map_or([Vec2::ZERO, far], footprint)
}

/// The corners of the walkable ground that a recording has found, with a margin. Without any, those of its first bodies.
pub fn recorded_corners(recording: &Recording) -> [Vec2; 2] {
    const MARGIN: f32 = 1.0;
    let tiles = |patch: Patch| {
        let walkable = (0..Patch::TILES * Patch::TILES).map(|nth| [nth % Patch::TILES, nth / Patch::TILES]);
        let walkable = walkable.filter(move |[column, row]| patch.is_walkable(*column, *row));
        walkable
            .map(move |tile| Vec2::from(patch.corner().position()) + Vec2::from(tile.map(|it| it as f32)) * Patch::TILE)
    };
    let bodies = recording.second(0).unwrap_or_default().frames.into_iter().flat_map(|frame| frame.bodies);
    let points = recording.ground(0).into_iter().flat_map(tiles);
    let points = points.chain(bodies.map(|body| Vec2::from(body.at.location().position())));
    let [low, high] = points.map(|at| [at; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    [(low - MARGIN).floor(), (high + Patch::TILE + MARGIN).ceil()]
}
