//! Jump point search (Harabor and Grastien), scanning 64 cells at a time.
//!
//! The search needs nothing precomputed but the bitmap, so a door that opens or closes costs no rebuild of a search
//! graph.

use super::bits::{BitGrid, BitRows};
use crate::terrain::open_list::OpenList;
use glam::IVec2;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::hash_map::Entry;

/// The weight on the A* heuristic. Overestimating the remaining distance by this factor saves most of the search, and
/// makes routes a little longer.
const HEURISTIC_WEIGHT: f32 = 1.3;
/// This many scans of 64 cells count as one unit of the route budget.
const SCANS_PER_UNIT: u32 = 64;

/// A node of the search: a cell at which a shortest path may turn.
#[derive(Clone, Copy)]
struct JumpPoint {
    at: IVec2,
    /// The direction along an axis in which the search reached this point. It is zero for the start.
    heading: IVec2,
    parent: u32,
    cost: f32,
    done: bool,
}

/// The memory that jump point searches on one thread reuse.
#[derive(Default)]
struct SearchBuffers {
    nodes: Vec<JumpPoint>,
    /// The index in `nodes` of each cell that has been reached. A key has the row in its high half and the column in
    /// its low.
    numbers: FxHashMap<u32, u32>,
    open: OpenList,
}

thread_local! {
    static BUFFERS: RefCell<SearchBuffers> = RefCell::default();
}

/// The state of one jump point search.
struct JumpPointSearch<'a> {
    board: &'a BitGrid,
    goal: IVec2,
    heuristic_weight: f32,
    scans: u32,
    max_scans: u32,
    buffers: &'a mut SearchBuffers,
}

/// How a jump point search ended.
pub(super) enum SearchOutcome {
    /// A path was found. These are the cells at which it turns, with both ends included.
    Found(Vec<IVec2>),
    NoWay,
    OverBudget,
}

/// Searches for a path from `start` to `goal`, and gives up after about `budget` units of work. Adds the units that it
/// used to `work`.
pub(super) fn search(board: &BitGrid, start: IVec2, goal: IVec2, budget: u32, work: &mut u32) -> SearchOutcome {
    BUFFERS.with_borrow_mut(|buffers| {
        let max_scans = budget.saturating_mul(SCANS_PER_UNIT);
        let mut search =
            JumpPointSearch { board, goal, heuristic_weight: HEURISTIC_WEIGHT, scans: 0, max_scans, buffers };
        let mut outcome = search.run(start);
        // Jump point pruning is proven complete only for a heuristic that never overestimates, so a failure of the
        // weighted search is checked without the weight.
        if matches!(outcome, SearchOutcome::NoWay) {
            search.heuristic_weight = 1.0;
            outcome = search.run(start);
        }
        *work += search.scans / SCANS_PER_UNIT + 1;
        outcome
    })
}

/// The length of the shortest path between two cells on open ground, in straight and diagonal steps.
fn octile(a: IVec2, b: IVec2) -> f32 {
    let span = (a - b).abs();
    span.max_element() as f32 + (std::f32::consts::SQRT_2 - 1.0) * span.min_element() as f32
}

/// Scans row `y` from `x` in the direction `step`, and returns the column of the next jump point: the goal, or the
/// first cell past the end of a wall beside the row. Returns `None` if a wall blocks the row first.
#[inline]
fn scan(bits: &BitRows, x: i32, y: i32, step: i32, goal: IVec2, scans: &mut u32) -> Option<i32> {
    let mut from = x;
    let stop = loop {
        *scans += 1;
        // Bit 0 going right, or bit 63 going left, is the cell that the scan stands on.
        let left = if step > 0 { from } else { from - 63 };
        let [above, here, below] = [y - 1, y, y + 1].map(|row| bits.window(left, row));
        let ahead = if step > 0 {
            ((above & !(above << 1) | below & !(below << 1) | !here) & !1).trailing_zeros()
        } else {
            ((above & !(above >> 1) | below & !(below >> 1) | !here) & !(1 << 63)).leading_zeros()
        };
        if ahead < 64 {
            break from + step * ahead as i32;
        }
        from += step * 63;
    };
    if goal.y == y && (goal.x - x) * step > 0 && (stop - goal.x) * step >= 0 {
        return Some(goal.x);
    }
    bits.get(stop, y).then_some(stop)
}

impl JumpPointSearch<'_> {
    fn run(&mut self, start: IVec2) -> SearchOutcome {
        self.buffers.nodes.clear();
        self.buffers.numbers.clear();
        self.buffers.open.clear();
        self.reach(start, IVec2::ZERO, 0, 0.0);
        while let Some(number) = self.buffers.open.pop() {
            let node = self.buffers.nodes[number as usize];
            if node.at == self.goal {
                return SearchOutcome::Found(self.turns(node));
            }
            if self.scans > self.max_scans {
                return SearchOutcome::OverBudget;
            }
            if !node.done {
                self.buffers.nodes[number as usize].done = true;
                self.expand(number, node);
            }
        }
        SearchOutcome::NoWay
    }

    /// Scans on from a jump point, in each direction in which a shortest path can leave it.
    fn expand(&mut self, number: u32, node: JumpPoint) {
        let JumpPoint { at, heading, cost, .. } = node;
        if heading == IVec2::ZERO {
            for heading in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                self.straight(number, at, heading, cost);
                self.diagonal(number, at, heading + heading.perp(), cost);
            }
            return;
        }
        self.straight(number, at, heading, cost);
        for side in [heading.perp(), -heading.perp()] {
            if self.is_open(at + side) && !self.is_open(at + side - heading) {
                self.straight(number, at, side, cost);
                self.diagonal(number, at, heading + side, cost);
            }
        }
    }

    #[inline]
    fn is_open(&self, at: IVec2) -> bool {
        self.board.rows.get(at.x, at.y)
    }

    /// Scans along an axis, and adds the jump point that it finds to the search.
    #[inline]
    fn straight(&mut self, parent: u32, from: IVec2, heading: IVec2, cost: f32) {
        let found = if heading.y == 0 {
            scan(&self.board.rows, from.x, from.y, heading.x, self.goal, &mut self.scans).map(|x| from.with_x(x))
        } else {
            scan(&self.board.columns, from.y, from.x, heading.y, IVec2::new(self.goal.y, self.goal.x), &mut self.scans)
                .map(|y| from.with_y(y))
        };
        if let Some(at) = found {
            self.reach(at, heading, parent, cost + (at - from).abs().element_sum() as f32);
        }
    }

    /// Scans along a diagonal. Its cells never become nodes: the jump points that straight scans find from them become
    /// children of `parent` itself.
    fn diagonal(&mut self, parent: u32, mut at: IVec2, heading: IVec2, mut cost: f32) {
        let across = heading.with_y(0);
        let down = heading.with_x(0);
        while self.is_open(at + across) && self.is_open(at + down) && self.is_open(at + heading) {
            at += heading;
            cost += std::f32::consts::SQRT_2;
            if at == self.goal {
                return self.reach(at, across, parent, cost);
            }
            self.straight(parent, at, across, cost);
            self.straight(parent, at, down, cost);
        }
    }

    /// Adds a jump point to the open list, unless it has been reached as cheaply before.
    fn reach(&mut self, at: IVec2, heading: IVec2, parent: u32, cost: f32) {
        const SCANS_PER_NODE: u32 = 6;
        self.scans += SCANS_PER_NODE;
        let SearchBuffers { nodes, numbers, open } = &mut *self.buffers;
        let node = JumpPoint { at, heading, parent, cost, done: false };
        let number = match numbers.entry((at.y << 16 | at.x) as u32) {
            Entry::Vacant(entry) => {
                nodes.push(node);
                *entry.insert(nodes.len() as u32 - 1)
            }
            Entry::Occupied(entry) => {
                let known = &mut nodes[*entry.get() as usize];
                if known.done || known.cost <= cost {
                    return;
                }
                *known = node;
                *entry.get()
            }
        };
        let estimate = cost + self.heuristic_weight * octile(at, self.goal);
        open.push(number, estimate);
    }

    /// The cells at which the path from the start to a jump point turns, with both ends included.
    fn turns(&self, mut node: JumpPoint) -> Vec<IVec2> {
        let mut turns = vec![node.at];
        while node.heading != IVec2::ZERO {
            let parent = self.buffers.nodes[node.parent as usize];
            let span = node.at - parent.at;
            turns.extend([parent.at + span.signum() * span.abs().min_element(), parent.at]);
            node = parent;
        }
        turns.dedup();
        turns.reverse();
        turns
    }
}
