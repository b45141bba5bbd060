//! Standing places on connected ground, nearest first: for slots, spawns, cover and refuges.

use crate::base::Location;
use crate::terrain::Navigator;
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Those who stand together do so this many radii apart.
pub(crate) const SPACING: f32 = 2.7;

/// What to do after looking at a spot.
pub(crate) enum Next {
    /// Go on, through this spot too.
    Spread,
    /// Go on, but not through this spot.
    Skip,
    Stop,
}

/// A search over a triangular lattice, whose points are nudged off walls so that narrow passages get some too.
pub(crate) struct Spots<'a> {
    pub navigator: Navigator<'a>,
    /// Where the body can stand. It is the first spot.
    pub start: Location,
    /// Between neighbours.
    pub spacing: f32,
    /// Counts spots beside a wall or in a doorway, and all beyond them, as this much further away.
    pub cramped_cost: f32,
    /// The search passes through spots that are taken, and shows none of them.
    pub is_taken: &'a dyn Fn(Location) -> bool,
}

type LatticePoint = (i32, i32);

#[derive(Clone, Copy)]
struct Spot {
    at: Location,
    walked: f32,
    kept: bool,
}

#[derive(Default)]
struct Scratch {
    nodes: FxHashMap<LatticePoint, Spot>,
    /// Costs are not negative, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u32, LatticePoint)>>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

const AROUND: [LatticePoint; 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 1), (1, -1)];
const ROW_HEIGHT: f32 = 0.866_025_4;
/// As shares of the spacing: how far a point may be nudged, and how near to another it may then be.
const MAX_NUDGE: f32 = 0.6;
const MIN_GAP: f32 = 0.9;
/// A spot is cramped if a wall is within this distance of the body.
const ELBOW_ROOM: f32 = 0.75;

impl Spots<'_> {
    /// Shows each spot to `visit`, with about how far it is to walk there.
    pub fn visit(&self, mut visit: impl FnMut(Location, f32) -> Next) {
        let mut scratch = SCRATCH.take();
        scratch.nodes.clear();
        scratch.open.clear();
        scratch.nodes.insert((0, 0), Spot { at: self.start, walked: 0.0, kept: false });
        scratch.open.push(Reverse((0, (0, 0))));
        let mut nudged = false;
        while let Some(Reverse((_, key))) = scratch.open.pop() {
            let node = scratch.nodes[&key];
            nudged |= node.at.xy != self.lattice(key);
            if !(nudged && self.crowds_another(&scratch, key, node.at) || (self.is_taken)(node.at)) {
                match visit(node.at, node.walked) {
                    Next::Spread => scratch.nodes.insert(key, Spot { kept: true, ..node }),
                    Next::Skip => continue,
                    Next::Stop => break,
                };
            }
            for next in AROUND.map(|(x, y)| (key.0 + x, key.1 + y)) {
                if !scratch.nodes.contains_key(&next)
                    && let Some(reached) = self.step(node, self.lattice(next))
                {
                    // Adding the straight distance rounds off the lattice's hexagonal outline.
                    let cost = reached.walked + reached.at.distance(self.start);
                    scratch.nodes.insert(next, reached);
                    scratch.open.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        SCRATCH.set(scratch);
    }

    /// Appends the first `count` spots, or all if there are fewer.
    pub fn take(&self, count: usize, into: &mut Vec<Location>) {
        let full = into.len() + count;
        if count > 0 {
            self.visit(|at, _| {
                into.push(at);
                if into.len() < full { Next::Spread } else { Next::Stop }
            });
        }
    }

    fn lattice(&self, (x, y): LatticePoint) -> Vec2 {
        self.start.xy + Vec2::new(x as f32 + y as f32 / 2.0, y as f32 * ROW_HEIGHT) * self.spacing
    }

    fn step(&self, from: Spot, to: Vec2) -> Option<Spot> {
        let navigator = self.navigator;
        let at = navigator.walk(from.at, to.into()).or_else(|| {
            let is_near = |at: &Location| at.xy.distance(to) <= MAX_NUDGE * self.spacing;
            navigator.room(from.at, from.at.with_xy(to)).filter(|at| is_near(at) && navigator.fits(from.at, *at, 0.0))
        })?;
        let cramped = self.cramped_cost > 0.0 && !navigator.fits(at, at, navigator.radius() + ELBOW_ROOM);
        let walked = from.walked + from.at.distance(at) + if cramped { self.cramped_cost } else { 0.0 };
        Some(Spot { at, walked, kept: false })
    }

    fn crowds_another(&self, scratch: &Scratch, (x, y): LatticePoint, at: Location) -> bool {
        let near = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (x + dx, y + dy)));
        near.filter_map(|key| scratch.nodes.get(&key))
            .any(|other| other.kept && other.at.distance(at) < MIN_GAP * self.spacing)
    }
}
