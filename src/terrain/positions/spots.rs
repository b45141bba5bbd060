//! Lists places to stand on connected ground, the nearest first. Formations, spawning, cover and refuges all use it.

use crate::base::Location;
use crate::terrain::Navigator;
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The distance between the centres of bodies that stand in a group, as a multiple of their radius.
pub(crate) const SPACING: f32 = 2.7;

/// How a search for spots goes on after it has visited one.
pub(crate) enum SearchControlFlow {
    /// Continue the search, and add this spot's neighbours to it.
    Spread,
    /// Continue the search, but do not add this spot's neighbours.
    Skip,
    /// End the search.
    Stop,
}

/// A search for places to stand, which spreads from a start over a triangular lattice. Lattice points are nudged off
/// walls, so that narrow passages get spots too.
pub(crate) struct SpotSearch<'a> {
    pub navigator: Navigator<'a>,
    /// The first spot. The body must be able to stand there.
    pub start: Location,
    /// The distance between neighbouring spots.
    pub spacing: f32,
    /// Extra walking distance that is counted for a spot beside a wall or in a doorway, and so for all spots reached
    /// through it.
    pub cramped_cost: f32,
    /// Whether a spot is occupied. The search passes through occupied spots, but does not report them.
    pub is_taken: &'a dyn Fn(Location) -> bool,
}

/// The best-rated spots that a search has found so far, up to a fixed number.
pub(crate) struct BestSpots {
    count: usize,
    /// The spots with their ratings, the best first. Among equal ratings, the spot that was found first comes first.
    rated: Vec<(f32, Location)>,
}

impl BestSpots {
    /// The rating that a spot must exceed to get on the list.
    pub fn threshold(&self) -> f32 {
        self.rated.get(self.count.saturating_sub(1)).map_or(f32::MIN, |(rating, _)| *rating)
    }

    pub fn is_full(&self) -> bool {
        self.rated.len() >= self.count
    }

    pub fn spots(self) -> impl Iterator<Item = Location> {
        self.rated.into_iter().map(|(_, spot)| spot)
    }
}

type LatticePoint = (i32, i32);

/// A lattice point that the search for spots has reached.
#[derive(Clone, Copy)]
struct LatticeNode {
    at: Location,
    walked: f32,
    /// Whether the spot was reported and accepted, so that later spots must keep their distance from it.
    kept: bool,
}

/// The memory that searches for spots on one thread reuse.
#[derive(Default)]
struct SearchBuffers {
    nodes: FxHashMap<LatticePoint, LatticeNode>,
    /// The open list, keyed by the bits of each cost. Costs are never negative, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u32, LatticePoint)>>,
}

thread_local! {
    static BUFFERS: RefCell<SearchBuffers> = RefCell::default();
}

/// The offsets of a lattice point's six neighbours.
const AROUND: [LatticePoint; 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 1), (1, -1)];
/// The distance between two rows of the lattice, as a share of the spacing.
const ROW_HEIGHT: f32 = 0.866_025_4;
/// How far a lattice point may be nudged off a wall, as a share of the spacing.
const MAX_NUDGE: f32 = 0.6;
/// The least distance between two spots once points have been nudged, as a share of the spacing.
const MIN_GAP: f32 = 0.9;
/// A spot is cramped if a wall is within this distance of the body.
const ELBOW_ROOM: f32 = 0.75;

impl<'a> SpotSearch<'a> {
    /// The spots around `at`, as close together as bodies can stand.
    pub fn packed(navigator: Navigator<'a>, at: Location, is_taken: &'a dyn Fn(Location) -> bool) -> Option<Self> {
        /// Packed bodies stand this many radii apart, which leaves a little air between them.
        const PACKED: f32 = 2.25;
        let start: Location = navigator.standing_room(at, at)?;
        Some(Self { navigator, start, spacing: PACKED * navigator.radius(), cramped_cost: 0.0, is_taken })
    }

    /// Calls `visit` with each spot, the nearest first, and the approximate walking distance to it.
    pub fn visit(&self, visit: &mut dyn FnMut(Location, f32) -> SearchControlFlow) {
        let mut buffers = BUFFERS.take();
        buffers.nodes.clear();
        buffers.open.clear();
        buffers.nodes.insert((0, 0), LatticeNode { at: self.start, walked: 0.0, kept: false });
        buffers.open.push(Reverse((0, (0, 0))));
        let mut nudged = false;
        while let Some(Reverse((_, key))) = buffers.open.pop() {
            let node = buffers.nodes[&key];
            nudged |= node.at.xy != self.lattice(key);
            if !(nudged && self.crowds_another(&buffers, key, node.at) || (self.is_taken)(node.at)) {
                match visit(node.at, node.walked) {
                    SearchControlFlow::Spread => buffers.nodes.insert(key, LatticeNode { kept: true, ..node }),
                    SearchControlFlow::Skip => continue,
                    SearchControlFlow::Stop => break,
                };
            }
            for next in AROUND.map(|(x, y)| (key.0 + x, key.1 + y)) {
                if !buffers.nodes.contains_key(&next)
                    && let Some(reached) = self.step(node, self.lattice(next))
                {
                    // Adding the straight distance rounds off the lattice's hexagonal outline.
                    let cost = reached.walked + reached.at.distance(self.start);
                    buffers.nodes.insert(next, reached);
                    buffers.open.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        BUFFERS.set(buffers);
    }

    /// Looks at up to `budget` spots, and returns the best `count` of them and how many it looked at.
    ///
    /// `rate` is given a spot, the walking distance to it and the best spots so far. It returns the spot's rating, or
    /// `None` to reject the spot, and how the search should go on.
    pub fn best(
        &self,
        count: usize,
        budget: u32,
        mut rate: impl FnMut(Location, f32, &BestSpots) -> (Option<f32>, SearchControlFlow),
    ) -> (BestSpots, u32) {
        let mut best = BestSpots { count, rated: Vec::new() };
        let mut seen = 0;
        self.visit(&mut |point, walked| {
            seen += 1;
            let (rating, next) = rate(point, walked, &best);
            if let Some(rating) = rating.filter(|rating| *rating > best.threshold()) {
                best.rated.insert(best.rated.partition_point(|(other, _)| *other >= rating), (rating, point));
                best.rated.truncate(count);
            }
            if seen < budget { next } else { SearchControlFlow::Stop }
        });
        (best, seen)
    }

    /// Appends the nearest `count` spots to `into`, or all spots if there are fewer.
    pub fn take(&self, count: usize, into: &mut Vec<Location>) {
        let full = into.len() + count;
        if count > 0 {
            self.visit(&mut |at, _| {
                into.push(at);
                if into.len() < full { SearchControlFlow::Spread } else { SearchControlFlow::Stop }
            });
        }
    }

    /// Where a lattice point lies before it is nudged off any wall.
    fn lattice(&self, (x, y): LatticePoint) -> Vec2 {
        self.start.xy + Vec2::new(x as f32 + y as f32 / 2.0, y as f32 * ROW_HEIGHT) * self.spacing
    }

    /// Walks from a node to a lattice point, or to standing room beside it. Returns `None` if the body can reach
    /// neither.
    fn step(&self, from: LatticeNode, to: Vec2) -> Option<LatticeNode> {
        let navigator = self.navigator;
        let at = navigator.walk(from.at, to.into()).or_else(|| {
            let is_near = |at: &Location| at.xy.distance(to) <= MAX_NUDGE * self.spacing;
            navigator
                .standing_room(from.at, from.at.with_xy(to))
                .filter(|at| is_near(at) && navigator.fits(from.at, *at, 0.0))
        })?;
        let cramped = self.cramped_cost > 0.0 && !navigator.fits(at, at, navigator.radius() + ELBOW_ROOM);
        let walked = from.walked + from.at.distance(at) + if cramped { self.cramped_cost } else { 0.0 };
        Some(LatticeNode { at, walked, kept: false })
    }

    /// Whether a spot is too near to one that has been kept, as a nudged spot can be.
    fn crowds_another(&self, buffers: &SearchBuffers, (x, y): LatticePoint, at: Location) -> bool {
        let near = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (x + dx, y + dy)));
        near.filter_map(|key| buffers.nodes.get(&key))
            .any(|other| other.kept && other.at.distance(at) < MIN_GAP * self.spacing)
    }
}
