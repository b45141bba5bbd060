//! Routes on a grid: whole if the budget allows, and otherwise in stages.

use super::bits::Board;
use super::layer::{Layer, Square};
use super::mask::Mask;
use super::search::{Searched, search};
use crate::terrain::{Obstacle, Passage, Route, RouteHints};
use glam::{IVec2, Vec2};
use std::borrow::Cow;

/// A stage leads through this many portals, and ends at least this many cells from its start.
const STAGE_PORTALS: usize = 4;
const MIN_STAGE: i32 = 12;
/// Cells copied, and obstacles marked, to a unit of work.
const CELLS_PER_UNIT: i32 = 50_000;
const OBSTACLES_PER_UNIT: usize = 16;

pub(super) struct Router<'a> {
    pub layer: &'a Layer,
    pub walkable: &'a Mask,
    pub passage: Passage,
    pub work: u32,
}

impl<'a> Router<'a> {
    pub fn route(mut self, hints: &RouteHints) -> Route {
        let (start, goal) = (self.layer.node(self.passage.from.xy), self.layer.node(self.passage.to.xy));
        if self.layer.island(start).is_none_or(|island| self.layer.island(goal) != Some(island)) {
            return Route::none();
        }
        let closed = self.closed_by(hints.obstacles);
        let board = self.board_without(&closed, [start, goal]);
        let mut searched = search(&board, start, goal, hints.budget, &mut self.work);
        if matches!(searched, Searched::OverBudget) {
            let end = self.end_of_stage(&board, start, goal);
            searched = search(&board, start, end, u32::MAX, &mut self.work);
            // Portals know nothing of obstacles, so they may lead into a dead end.
            if matches!(searched, Searched::NoWay) && end != goal {
                searched = search(&board, start, goal, u32::MAX, &mut self.work);
            }
        }
        let Searched::Found(turns) = searched else { return Route::none().costing(self.work) };
        let corners = self.straighten(&turns, &closed).into_iter();
        let is_whole = turns.last() == Some(&goal);
        let route = if is_whole { Route::found(corners.chain([self.passage.to.xy])) } else { Route::stage(corners) };
        route.costing(self.work)
    }

    /// The ground on which obstacles close nodes. One that stands on the destination is a target, and is left out.
    fn closed_by(&self, obstacles: &[Obstacle]) -> Vec<Obstacle> {
        /// With this much more, no step between two open nodes passes between obstacles that bar the body.
        const HALF_A_STEP: f32 = 0.5;
        let Passage { to, radius, jam, .. } = self.passage;
        let widen = |it: &Obstacle| Obstacle { radius: Vec2::new(it.radius + radius, HALF_A_STEP).length(), ..*it };
        let widened = obstacles.iter().filter(|it| it.at.distance(to) > it.radius).map(widen);
        widened.chain(jam.map(|at| Obstacle { at, radius: Obstacle::JAM_RADIUS })).collect()
    }

    fn board_without(&mut self, closed: &[Obstacle], kept: [IVec2; 2]) -> Cow<'a, Board> {
        let (layer, mut board) = (self.layer, Cow::Borrowed(&self.layer.board));
        let size = IVec2::new(board.rows.width, board.rows.height);
        for (at, radius) in closed.iter().map(|it| (it.at.xy, it.radius)) {
            let (low, high) = (layer.node(at - radius).max(IVec2::ZERO), layer.node(at + radius).min(size - 1));
            for node in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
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

    /// A portal some way toward the goal, or the goal itself if that is as near.
    fn end_of_stage(&mut self, board: &Board, start: IVec2, goal: IVec2) -> IVec2 {
        let (Some(from), Some(to)) = (self.layer.site(start), self.layer.site(goal)) else { return goal };
        let (portals, work) = self.layer.portals().between(from, to);
        self.work += work;
        let serves = |at: &IVec2| (*at - start).abs().max_element() >= MIN_STAGE && board.rows.get(at.x, at.y);
        portals.into_iter().skip(STAGE_PORTALS - 1).find(serves).unwrap_or(goal)
    }

    /// Drops every turn that a straight line can skip. The line keeps a whole gap's width, so it grazes no corner.
    fn straighten(&mut self, turns: &[IVec2], closed: &[Obstacle]) -> Vec<Vec2> {
        /// Obstacles tested against a line to a unit of work.
        const TESTS_PER_UNIT: usize = 400;
        let half = self.layer.size as f32 / 2.0 - Square::PLAY / 2.0;
        let can_skip = |a: Vec2, b: Vec2| {
            self.walkable.is_clear(a, b, half) && !closed.iter().any(|it| it.bars(a.into(), b.into()))
        };
        let mut corners = vec![self.layer.centre(turns[0])];
        for pair in turns.windows(2).skip(1) {
            if !can_skip(corners[corners.len() - 1], self.layer.centre(pair[1])) {
                corners.push(self.layer.centre(pair[0]));
            }
        }
        corners.extend(turns.last().map(|last| self.layer.centre(*last)));
        self.work += (turns.len() * closed.len() / TESTS_PER_UNIT) as u32;
        corners
    }
}
