//! A* over any terrain's graph of costed steps, which finds the cheapest way between two points.

use super::link::Link;
use super::open_list::OpenList;
use crate::base::{Id, Location};
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::sync::Arc;

/// The most points that one search reaches. Beyond that it gives up, and the shortest route is used.
const MAX_POINTS: usize = 200_000;
/// The weight on the A* heuristic. It saves the search from trying all the ways that cost the same.
const HEURISTIC_WEIGHT: f32 = 1.05;
/// Weighing this many steps counts as one unit of the route budget.
const STEPS_PER_UNIT: u32 = 30;

/// The points of a terrain among which the cheapest way is searched, and the steps between them.
pub(super) trait CostGraph {
    type Node: Copy + Eq + Hash;

    /// The node at which a search from or to a location starts or ends, and where that node lies. Returns `None` if
    /// there is no standing room there.
    fn node_at(&self, at: Location) -> Option<(Self::Node, Location)>;

    /// Calls `visit` with each step that leads on from `node`, whose location is `at`.
    fn steps(&self, node: Self::Node, at: Location, goal: Self::Node, visit: &mut dyn FnMut(Step<Self::Node>));

    /// Whether a route may go straight from one point to another.
    fn is_clear(&self, from: Location, to: Location) -> bool;
}

/// A move to the node `to`, which lies at the location `at`.
pub(super) struct Step<N> {
    pub to: N,
    pub at: Location,
    pub cost: f32,
    pub how: Move,
}

/// How a step is taken.
#[derive(Clone, PartialEq)]
pub(super) enum Move {
    Walk,
    Link(Arc<Link>),
    /// The step leads into a building, which has to be broken first.
    Breach(Id),
}

/// A step that the search has found, with the cost of the whole way up to its end.
struct Reached<N> {
    step: Step<N>,
    /// The index of the previous point on the way.
    before: u32,
    is_done: bool,
}

/// Searches by A* for a way that costs less than about `bound`, and adds the units that this takes to `work`. Returns
/// each point of the way, with the move that leads to it.
pub(super) fn search<G: CostGraph>(
    graph: &G,
    from: Location,
    to: Location,
    bound: f32,
    work: &mut u32,
) -> Option<Vec<(Location, Move)>> {
    /// A graph's steps are coarser than a route, so a way among them may cost this much more and still be better.
    const COARSENESS: f32 = 1.1;
    let (start, at) = graph.node_at(from)?;
    let (goal, _) = graph.node_at(to)?;
    let first = Step { to: start, at, cost: 0.0, how: Move::Walk };
    let mut points: Vec<Reached<G::Node>> = vec![Reached { step: first, before: 0, is_done: false }];
    let mut numbers: FxHashMap<G::Node, u32> = FxHashMap::from_iter([(start, 0)]);
    let mut open = OpenList::default();
    open.push(0, 0.0);
    let mut steps: u32 = 0;
    let mut last: Option<u32> = None;
    while let Some(number) = open.pop().filter(|_| points.len() < MAX_POINTS) {
        let Step { to: node, at, cost, .. } = points[number as usize].step;
        if node == goal {
            last = Some(number);
            break;
        }
        if std::mem::replace(&mut points[number as usize].is_done, true) {
            continue;
        }
        graph.steps(node, at, goal, &mut |step: Step<G::Node>| {
            steps += 1;
            let step = Step { cost: cost + step.cost, ..step };
            let left: f32 = step.at.xy.distance(to.xy);
            if step.cost + left > bound * COARSENESS {
                return;
            }
            let next: u32 = *numbers.entry(step.to).or_insert(points.len() as u32);
            let estimate: f32 = step.cost + HEURISTIC_WEIGHT * left;
            let reached = Reached { step, before: number, is_done: false };
            match points.get_mut(next as usize) {
                Some(known) if known.is_done || known.step.cost <= reached.step.cost => return,
                Some(known) => *known = reached,
                None => points.push(reached),
            }
            open.push(next, estimate);
        });
    }
    *work = work.saturating_add(steps / STEPS_PER_UNIT);
    let back = std::iter::successors(Some(last?), |number| (*number != 0).then(|| points[*number as usize].before));
    let mut way: Vec<(Location, Move)> = Vec::new();
    for step in back.map(|number| &points[number as usize].step) {
        // A link may end beside its node, and the steps that lead on start from the node.
        if let Move::Link(_) = step.how
            && let Some((_, node)) = graph.node_at(step.at).filter(|(_, node)| node.xy != step.at.xy)
        {
            way.push((node, Move::Walk));
        }
        way.push((step.at, step.how.clone()));
    }
    if at.xy != from.xy {
        way.push((from, Move::Walk));
    }
    way.reverse();
    Some(way)
}
