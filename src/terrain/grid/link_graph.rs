//! The graph of the links that one kind of body can take on a grid, and a cache of such graphs.

use crate::terrain::Passage;
use crate::terrain::link::{LinkHop, reachable};
use glam::Vec2;
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// The number of kinds of body whose graphs are kept.
const MAX_CACHED: usize = 32;

/// A point where a body can stand, and the island that it lies on.
#[derive(Clone, Copy, Debug)]
pub(super) struct IslandPoint {
    pub at: Vec2,
    pub island: u32,
}

/// The links that one kind of body can take, snapped to where that body can stand.
#[derive(Debug)]
pub(super) struct LinkGraph {
    /// The hops, sorted by the island that they start on.
    pub hops: Vec<LinkHop<IslandPoint>>,
    /// Each pair of islands that a hop leads between, once.
    bridges: Vec<(u32, u32)>,
}

/// The graphs that queries have needed since the grid last changed, each with the first passage that it was for.
#[derive(Debug, Default)]
pub(super) struct LinkGraphCache(Mutex<Vec<(Passage, Arc<LinkGraph>)>>);

impl LinkGraph {
    pub fn new(mut hops: Vec<LinkHop<IslandPoint>>) -> Self {
        hops.sort_by_cached_key(|hop| hop.from.island);
        let mut bridges: Vec<(u32, u32)> = hops.iter().map(|hop| (hop.from.island, hop.to.island)).collect();
        bridges.sort_unstable();
        bridges.dedup();
        Self { hops, bridges }
    }

    /// The indices of the hops that start on an island.
    pub fn hops_from(&self, island: u32) -> Range<usize> {
        let first: usize = self.hops.partition_point(|hop| hop.from.island < island);
        first..self.hops.partition_point(|hop| hop.from.island <= island)
    }

    /// The islands that can be reached from an island, itself included.
    pub fn islands_from(&self, start: u32) -> FxHashSet<u32> {
        reachable(start, self.bridges.iter().copied())
    }
}

impl LinkGraphCache {
    /// The graph for the body of a passage, which `build` makes unless it is cached.
    pub fn get_or_build(&self, passage: &Passage, build: impl FnOnce() -> LinkGraph) -> Arc<LinkGraph> {
        let mut graphs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_alike = |other: &Passage| {
            (other.radius, other.breaks) == (passage.radius, passage.breaks)
                && other.agent.has_same_access_as(&passage.agent)
        };
        if let Some((_, graph)) = graphs.iter().find(|(other, _)| is_alike(other)) {
            return graph.clone();
        }
        if graphs.len() == MAX_CACHED {
            graphs.remove(0);
        }
        let graph: Arc<LinkGraph> = Arc::new(build());
        graphs.push((*passage, graph.clone()));
        graph
    }
}
