//! The map as bodies of one size find it.

use super::regions::Regions;
use super::search::{Board, search};
use crate::base::plane::floor;
use glam::{IVec2, Vec2};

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
    size: i32,
    board: Board,
    regions: Regions,
}

impl Layer {
    pub fn new(cells: Board, size: i32) -> Self {
        Self { size, regions: Regions::new(&cells.rows), board: cells }
    }

    /// A body that fits at a point can always step straight to this node's centre.
    fn node(&self, point: Vec2) -> IVec2 {
        IVec2::from((point - (self.size - 1) as f32 / 2.0).to_array().map(floor))
    }

    pub fn region(&self, point: Vec2) -> Option<u32> {
        let node = self.node(point);
        self.regions.at(node.x, node.y)
    }

    /// The point nearest to `to` where a body fits, within one region if that is given.
    pub fn nearest(&self, to: Vec2, half: f32, region: Option<u32>) -> Option<Vec2> {
        const CLEAR_OF_WALLS: f32 = 0.02;
        let (inset, size, height) = (half + CLEAR_OF_WALLS, self.size as f32, self.board.rows.height);
        let middle = self.node(to).y.clamp(0, height - 1);
        let mut best: Option<(f32, Vec2)> = None;
        for offset in 0..height {
            if best.is_some_and(|(distance, _)| distance < (offset - 1) as f32) {
                break;
            }
            for y in [middle - offset, middle + offset + 1] {
                for run in self.regions.row(y).iter().filter(|run| region.is_none_or(|region| region == run.region)) {
                    let low = Vec2::new(run.from as f32, y as f32) + inset;
                    let high = Vec2::new((run.to - 1) as f32, y as f32) + size - inset;
                    let point = to.max(low).min(high);
                    if best.is_none_or(|(distance, _)| point.distance(to) < distance) {
                        best = Some((point.distance(to), point));
                    }
                }
            }
        }
        best.map(|(_, point)| point)
    }

    /// The centres of the nodes at which a way between two points of one region turns, and the work done.
    pub fn turns(&self, from: Vec2, to: Vec2, jam: Option<Vec2>) -> (Option<Vec<Vec2>>, u32) {
        let (start, goal) = (self.node(from), self.node(to));
        let (turns, work) = match jam {
            Some(jam) => search(&self.without(self.node(jam), [start, goal]), start, goal),
            None => search(&self.board, start, goal),
        };
        let centre = |node: IVec2| node.as_vec2() + self.size as f32 / 2.0;
        (turns.map(|turns| turns.into_iter().map(centre).collect()), work)
    }

    /// The board with the nodes around `jam` closed, except for those in `kept`.
    fn without(&self, jam: IVec2, kept: [IVec2; 2]) -> Board {
        let mut board = self.board.clone();
        for node in (-1..=1).flat_map(|x| (-1..=1).map(move |y| jam.saturating_add(IVec2::new(x, y)))) {
            if board.rows.contains(node.x, node.y) && !kept.contains(&node) {
                board.rows.set(node.x, node.y, false);
                board.columns.set(node.y, node.x, false);
            }
        }
        board
    }
}
