//! Finds walking routes on a grid: the whole route if the budget allows, and otherwise its first stage.

use super::bits::BitGrid;
use super::layer::{BodySquare, ClearanceLayer};
use super::mask::ObstacleMask;
use super::search::{SearchOutcome, search};
use crate::base::cells_between;
use crate::terrain::{Disc, Passage, Route, RouteHints};
use glam::{IVec2, Vec2};
use std::borrow::Cow;

/// A stage of a route leads through at least this many portals.
const STAGE_PORTALS: usize = 4;
/// A stage of a route ends at least this many cells from its start.
const MIN_STAGE: i32 = 12;
/// Copying this many cells counts as one unit of the route budget.
const CELLS_PER_UNIT: i32 = 50_000;
/// Marking this many obstacles counts as one unit of the route budget.
const OBSTACLES_PER_UNIT: usize = 16;

/// Finds one route on a grid that uses no links, and counts the work that it takes.
pub(super) struct WalkRouter<'a> {
    pub layer: &'a ClearanceLayer,
    pub walkable: &'a ObstacleMask,
    pub passage: Passage,
    pub work: u32,
}

impl<'a> WalkRouter<'a> {
    /// The shortest walk for the passage, or its first stage if the whole would exceed the budget.
    pub fn route(mut self, hints: &RouteHints) -> Route {
        let start = self.layer.node(self.passage.from.xy);
        let goal = self.layer.node(self.passage.to.xy);
        if self.layer.island(start).is_none_or(|island| self.layer.island(goal) != Some(island)) {
            return Route::none();
        }
        let closed = self.closed_by(hints.obstacles);
        let board = self.board_without(&closed, [start, goal]);
        let mut outcome = search(&board, start, goal, hints.budget, &mut self.work);
        if matches!(outcome, SearchOutcome::OverBudget) {
            let end = self.end_of_stage(&board, start, goal);
            outcome = search(&board, start, end, u32::MAX, &mut self.work);
            // Portals know nothing of obstacles, so they may lead into a dead end.
            if matches!(outcome, SearchOutcome::NoWay) && end != goal {
                outcome = search(&board, start, goal, u32::MAX, &mut self.work);
            }
        }
        let SearchOutcome::Found(turns) = outcome else { return Route::none().costing(self.work) };
        let corners = self.straighten(&turns, &closed).into_iter();
        let is_whole = turns.last() == Some(&goal);
        let route = if is_whole { Route::found(corners.chain([self.passage.to.xy])) } else { Route::stage(corners) };
        route.costing(self.work)
    }

    /// The discs within which nodes are closed: each obstacle widened by the body's radius, and the jam if there is one.
    pub fn closed_by(&self, obstacles: &[Disc]) -> Vec<Disc> {
        /// Discs are widened by half a step too, so that no step between two open nodes passes between obstacles that
        /// are too close together for the body.
        const HALF_A_STEP: f32 = 0.5;
        self.passage.discs_to_avoid(obstacles, |radius| Vec2::new(radius + self.passage.radius, HALF_A_STEP).length())
    }

    /// The layer's open nodes, less those inside the `closed` discs. The `kept` nodes stay open, so that a route can
    /// start and end inside a disc.
    pub fn board_without(&mut self, closed: &[Disc], kept: [IVec2; 2]) -> Cow<'a, BitGrid> {
        let layer = self.layer;
        let mut board = Cow::Borrowed(&self.layer.board);
        let size = IVec2::new(board.rows.width, board.rows.height);
        for (at, radius) in closed.iter().map(|it| (it.at.xy, it.radius)) {
            let low = layer.node(at - radius).max(IVec2::ZERO);
            let high = layer.node(at + radius).min(size - 1);
            for node in cells_between(low, high) {
                if layer.centre(node).distance(at) < radius && !kept.contains(&node) {
                    board.to_mut().set(node, false);
                }
            }
        }
        if matches!(board, Cow::Owned(_)) {
            self.work += (size.element_product() / CELLS_PER_UNIT) as u32 + (closed.len() / OBSTACLES_PER_UNIT) as u32;
        }
        board
    }

    /// Where the first stage of a route ends: at a portal some way toward the goal, or at the goal itself if that is as
    /// near.
    fn end_of_stage(&mut self, board: &BitGrid, start: IVec2, goal: IVec2) -> IVec2 {
        let (Some(from), Some(to)) = (self.layer.region_cell(start), self.layer.region_cell(goal)) else { return goal };
        let (portals, work) = self.layer.portals().between(from, to);
        self.work += work;
        let serves = |at: &IVec2| (*at - start).abs().max_element() >= MIN_STAGE && board.rows.get(at.x, at.y);
        portals.into_iter().skip(STAGE_PORTALS - 1).find(serves).unwrap_or(goal)
    }

    /// Whether a route may go straight from one point to another. The line is tested at the full width of the layer's
    /// gaps, so it grazes no corner.
    pub fn can_skip(&self, from: Vec2, to: Vec2, closed: &[Disc]) -> bool {
        let half = self.layer.size as f32 / 2.0 - BodySquare::CLEARANCE / 2.0;
        self.walkable.is_clear(from, to, half) && !closed.iter().any(|it| it.bars(from.into(), to.into()))
    }

    /// Smooths a path by dropping every turn that a straight line can skip.
    fn straighten(&mut self, turns: &[IVec2], closed: &[Disc]) -> Vec<Vec2> {
        /// Testing this many obstacles against a line counts as one unit of the route budget.
        const TESTS_PER_UNIT: usize = 400;
        let mut corners = vec![self.layer.centre(turns[0])];
        for pair in turns.windows(2).skip(1) {
            if !self.can_skip(corners[corners.len() - 1], self.layer.centre(pair[1]), closed) {
                corners.push(self.layer.centre(pair[0]));
            }
        }
        corners.extend(turns.last().map(|last| self.layer.centre(*last)));
        self.work += (turns.len() * closed.len() / TESTS_PER_UNIT) as u32;
        corners
    }
}
