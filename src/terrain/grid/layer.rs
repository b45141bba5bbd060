//! The map as bodies of one size find it.

use super::bits::{Bits, Board};
use super::chunk::{CHUNK, Chunk};
use super::portals::{Portals, Site};
use crate::base::plane::floor;
use glam::{IVec2, Vec2};
use std::sync::OnceLock;

/// Against walls a body is a square, so that the planner and the mover agree exactly on where it fits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Square {
    /// The narrowest gap that it passes, in cells.
    pub size: i32,
    /// From its centre to a side.
    pub half: f32,
}

impl Square {
    /// Even a line of sight has a width, or it would slip between walls that touch at a corner.
    pub const THINNEST: f32 = 0.002;
    /// The play left on each side of a body that would fill its gap exactly.
    pub const PLAY: f32 = 0.08;

    #[inline]
    pub fn of(radius: f32) -> Self {
        const ROUNDING: f32 = 0.01;
        let size = floor(2.0 * radius - ROUNDING).clamp(0, i32::MAX - 1) + 1;
        Self { size, half: radius.max(Self::THINNEST).min(size as f32 / 2.0 - Self::PLAY) }
    }
}

/// A node is the top left cell of an open square of the layer's size.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub size: i32,
    pub board: Board,
    /// Row by row. Each is worked out when first needed, and again after a change to it.
    chunks: Vec<OnceLock<Chunk>>,
    portals: OnceLock<Portals>,
}

impl Layer {
    pub fn new(board: Board, size: i32) -> Self {
        let count = chunks_in(board.rows.width) * chunks_in(board.rows.height);
        Self { size, board, chunks: vec![OnceLock::new(); count], portals: OnceLock::new() }
    }

    /// Takes in a change to one of the `walkable` cells.
    pub fn update(&mut self, walkable: &Bits, cell: IVec2) {
        let low = (cell - (self.size - 1)).max(IVec2::ZERO);
        for node in (low.y..=cell.y).flat_map(|y| (low.x..=cell.x).map(move |x| IVec2::new(x, y))) {
            self.board.set(node, walkable.fits(node.x, node.y, self.size));
        }
        // A chunk's openings depend on the line beyond each side, too.
        let (low, high) = (low - 1, cell + 1);
        for corner in [low, high, low.with_x(high.x), high.with_x(low.x)] {
            let chunk = self.chunk_of(corner.clamp(IVec2::ZERO, IVec2::new(walkable.width, walkable.height) - 1));
            self.chunks[chunk].take();
        }
        self.portals.take();
    }

    /// A body that fits at a point can always step straight to this node's centre.
    pub fn node(&self, point: Vec2) -> IVec2 {
        IVec2::from((point - (self.size - 1) as f32 / 2.0).to_array().map(floor))
    }

    pub fn centre(&self, node: IVec2) -> Vec2 {
        node.as_vec2() + self.size as f32 / 2.0
    }

    /// Nothing for a closed node.
    pub fn site(&self, at: IVec2) -> Option<Site> {
        let chunk = self.board.rows.contains(at.x, at.y).then(|| self.chunk_of(at))?;
        Some(Site { at, region: self.portals().region(chunk, self.chunk(chunk).region(at)?) })
    }

    /// The same for all open nodes that are connected.
    pub fn island(&self, node: IVec2) -> Option<u32> {
        self.site(node).map(|site| self.portals().island(site.region))
    }

    pub fn portals(&self) -> &Portals {
        self.portals.get_or_init(|| {
            let chunks: Vec<&Chunk> = (0..self.chunks.len()).map(|number| self.chunk(number)).collect();
            Portals::new(&chunks, chunks_in(self.board.rows.width))
        })
    }

    fn chunk_of(&self, node: IVec2) -> usize {
        (node.y / CHUNK) as usize * chunks_in(self.board.rows.width) + (node.x / CHUNK) as usize
    }

    fn chunk(&self, number: usize) -> &Chunk {
        self.chunks[number].get_or_init(|| {
            let across = chunks_in(self.board.rows.width);
            Chunk::new(&self.board, IVec2::new((number % across) as i32, (number / across) as i32) * CHUNK)
        })
    }

    /// The point nearest to `to` where a body fits, on an island that passes a test.
    pub fn nearest(&self, to: Vec2, half: f32, is_wanted: impl Fn(u32) -> bool) -> Option<Vec2> {
        const CLEAR_OF_WALLS: f32 = 0.02;
        let (inset, size, rows) = (half + CLEAR_OF_WALLS, self.size as f32, &self.board.rows);
        let middle = self.node(to).y.clamp(0, rows.height - 1);
        let (mut least, mut best) = (f32::MAX, None);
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
                        (least, best) = (point.distance(to), Some(point));
                    }
                }
            }
        }
        best
    }
}

fn chunks_in(cells: i32) -> usize {
    (cells as usize).div_ceil(CHUNK as usize)
}
