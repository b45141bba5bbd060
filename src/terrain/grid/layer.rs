//! Clearance layers: for each width of body, where on the grid it fits and which of those places are connected.

use super::bits::{BitGrid, BitRows};
use super::chunk::{CHUNK_SIZE, Chunk};
use super::portals::{PortalGraph, RegionCell};
use crate::base::cells_between;
use crate::base::plane::floor;
use glam::{IVec2, Vec2};
use std::sync::OnceLock;

/// The square that stands for a body when it is tested against walls. Pathfinding and movement both use it, so they
/// agree exactly on where the body fits.
#[derive(Clone, Copy, Debug)]
pub(super) struct BodySquare {
    /// The width of the narrowest gap that the body passes through, in cells.
    pub size: i32,
    /// The distance from the square's centre to a side.
    pub half: f32,
}

impl BodySquare {
    /// The least half-width of a square. Even a line of sight needs a width, or it would slip between walls that touch
    /// at a corner.
    pub const THINNEST: f32 = 0.002;
    /// The clearance left on each side of a body that would otherwise fill a gap exactly.
    pub const CLEARANCE: f32 = 0.08;

    #[inline]
    pub fn of(radius: f32) -> Self {
        const ROUNDING: f32 = 0.01;
        let size = floor(2.0 * radius - ROUNDING).clamp(0, i32::MAX - 1) + 1;
        Self { size, half: radius.max(Self::THINNEST).min(size as f32 / 2.0 - Self::CLEARANCE) }
    }
}

/// Where bodies of one width fit on the grid. Pathfinding runs on the layer's nodes: a node is open if it is the top
/// left cell of an open square that is `size` cells wide.
#[derive(Clone, Debug)]
pub(super) struct ClearanceLayer {
    pub size: i32,
    /// Which nodes are open.
    pub board: BitGrid,
    /// The chunks, row by row. Each is computed when first needed, and again after one of its cells changes.
    chunks: Vec<OnceLock<Chunk>>,
    portals: OnceLock<PortalGraph>,
}

impl ClearanceLayer {
    pub fn new(board: BitGrid, size: i32) -> Self {
        let count = chunks_in(board.rows.width) * chunks_in(board.rows.height);
        Self { size, board, chunks: vec![OnceLock::new(); count], portals: OnceLock::new() }
    }

    /// Updates the layer after one cell of `walkable` has changed.
    pub fn update(&mut self, walkable: &BitRows, cell: IVec2) {
        let low = (cell - (self.size - 1)).max(IVec2::ZERO);
        for node in cells_between(low, cell) {
            self.board.set(node, walkable.fits(node.x, node.y, self.size));
        }
        // A chunk's entrances also depend on the cells just outside it, so neighbouring chunks may be out of date too.
        let low = low - 1;
        let high = cell + 1;
        for corner in [low, high, low.with_x(high.x), high.with_x(low.x)] {
            let chunk = self.chunk_of(corner.clamp(IVec2::ZERO, IVec2::new(walkable.width, walkable.height) - 1));
            self.chunks[chunk].take();
        }
        self.portals.take();
    }

    /// The node for a body centred at `point`. If the body fits at `point`, it can always step straight to the node's
    /// centre.
    pub fn node(&self, point: Vec2) -> IVec2 {
        IVec2::from((point - (self.size - 1) as f32 / 2.0).to_array().map(floor))
    }

    /// Where the centre of a body is when it stands on a node.
    pub fn centre(&self, node: IVec2) -> Vec2 {
        node.as_vec2() + self.size as f32 / 2.0
    }

    /// A node together with its region, or `None` if the node is closed.
    pub fn region_cell(&self, at: IVec2) -> Option<RegionCell> {
        let chunk = self.board.rows.contains(at.x, at.y).then(|| self.chunk_of(at))?;
        Some(RegionCell { at, region: self.portals().region(chunk, self.chunk(chunk).region(at)?) })
    }

    /// The number of the island that contains a node, or `None` if the node is closed. A body can walk between any two
    /// nodes of one island.
    pub fn island(&self, node: IVec2) -> Option<u32> {
        self.region_cell(node).map(|region_cell| self.portals().island(region_cell.region))
    }

    pub fn portals(&self) -> &PortalGraph {
        self.portals.get_or_init(|| {
            let chunks: Vec<&Chunk> = (0..self.chunks.len()).map(|number| self.chunk(number)).collect();
            PortalGraph::new(&chunks, chunks_in(self.board.rows.width))
        })
    }

    fn chunk_of(&self, node: IVec2) -> usize {
        (node.y / CHUNK_SIZE) as usize * chunks_in(self.board.rows.width) + (node.x / CHUNK_SIZE) as usize
    }

    fn chunk(&self, number: usize) -> &Chunk {
        self.chunks[number].get_or_init(|| {
            let across = chunks_in(self.board.rows.width);
            Chunk::new(&self.board, IVec2::new((number % across) as i32, (number / across) as i32) * CHUNK_SIZE)
        })
    }

    /// The point nearest to `to` at which a body of half-width `half` fits, on an island that `is_wanted` accepts.
    pub fn nearest(&self, to: Vec2, half: f32, is_wanted: impl Fn(u32) -> bool) -> Option<Vec2> {
        const CLEAR_OF_WALLS: f32 = 0.02;
        let inset = half + CLEAR_OF_WALLS;
        let size = self.size as f32;
        let rows = &self.board.rows;
        let middle = self.node(to).y.clamp(0, rows.height - 1);
        let mut least = f32::MAX;
        let mut best = None;
        for offset in 0..rows.height {
            if least < (offset - 1) as f32 {
                break;
            }
            for y in [middle - offset, middle + offset + 1].into_iter().filter(|y| rows.contains(0, *y)) {
                let reach = least + size + 1.0;
                for run in rows.runs(y, floor(to.x - reach)..floor(to.x + reach)) {
                    let low = Vec2::new(run.start as f32, y as f32) + inset;
                    let high = Vec2::new((run.end - 1) as f32, y as f32) + size - inset;
                    let point = to.max(low).min(high);
                    let is_connected = || self.island(IVec2::new(run.start, y)).is_some_and(&is_wanted);
                    if point.distance(to) < least && is_connected() {
                        least = point.distance(to);
                        best = Some(point);
                    }
                }
            }
        }
        best
    }
}

fn chunks_in(cells: i32) -> usize {
    (cells as usize).div_ceil(CHUNK_SIZE as usize)
}
