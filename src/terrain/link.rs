//! Off-mesh links: jumps, ladders and other connections that a body does not cross by walking.

use super::agent::kind_key;
use crate::base::{Error, Location, Name};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// An off-mesh link, such as a jump, a drop, a ladder or a vent. A species can take it if it lists the link's kind
/// under `links`.
///
/// The game moves the body along the link: see [`Intent::link`](crate::Intent::link).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Link {
    pub(crate) from: Location,
    pub(crate) to: Location,
    pub(crate) kind: Name,
    pub(crate) both_ways: bool,
}

/// A link in one direction, with both ends snapped to the terrain. `P` is the terrain's own type for a place.
#[derive(Clone, Debug)]
pub(super) struct LinkHop<P> {
    pub from: P,
    pub to: P,
    pub kind: Name,
    #[cfg_attr(not(feature = "navmesh"), expect(dead_code))]
    pub key: u32,
    pub cost: f32,
}

impl Link {
    /// The most links that one terrain can have.
    pub(crate) const MAX: usize = 1000;
    /// The farthest that a link's end may be from standing room for a body to take it, not counting the body's radius.
    pub(super) const SNAP: f32 = 1.0;
    /// The cost of taking a link on top of its length, in cells of walking.
    const EFFORT: f32 = 1.0;

    /// Creates a one-way link of the given kind.
    pub fn new(from: impl Into<Location>, to: impl Into<Location>, kind: &str) -> Self {
        Self { from: from.into(), to: to.into(), kind: kind.into(), both_ways: false }
    }

    /// Makes the link usable in both directions.
    pub fn both_ways(self) -> Self {
        Self { both_ways: true, ..self }
    }

    /// Where the link starts.
    pub fn from(&self) -> Location {
        self.from
    }

    /// Where the link ends.
    pub fn to(&self) -> Location {
        self.to
    }

    /// The link's kind, as species list it under `links`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Whether the link can be taken in both directions.
    pub fn is_both_ways(&self) -> bool {
        self.both_ways
    }

    /// Collects a terrain's links. Fails if there are too many, or an end is not a valid location.
    pub(super) fn checked(links: impl IntoIterator<Item = Self>) -> Result<Arc<[Self]>, Error> {
        let links: Arc<[Self]> = links.into_iter().take(Self::MAX + 1).collect();
        if links.len() > Self::MAX {
            return Err(Error::Invalid(format!("a map has at most {} links", Self::MAX)));
        }
        for link in links.iter() {
            Location::checked("from", link.from)?;
            Location::checked("to", link.to)?;
        }
        Ok(links)
    }

    /// What it costs to take a link between two places, in cells of walking.
    pub(super) fn cost(from: Location, to: Location) -> f32 {
        from.to_3d().distance(to.to_3d()) + Self::EFFORT
    }

    /// One hop for each direction in which the link can be taken. There are none unless `snap` finds a place for both
    /// ends.
    pub(super) fn hops<P: Copy>(&self, snap: impl Fn(Location) -> Option<P>) -> impl Iterator<Item = LinkHop<P>> {
        let ways = snap(self.from).zip(snap(self.to)).into_iter().flat_map(|(from, to)| [(from, to), (to, from)]);
        let key = kind_key(&self.kind);
        let cost = Self::cost(self.from, self.to);
        ways.take(1 + usize::from(self.both_ways)).map(move |(from, to)| LinkHop {
            from,
            to,
            kind: self.kind.clone(),
            key,
            cost,
        })
    }
}

/// The islands that can be reached from the island `start`, itself included. Each of `links` leads from one island to
/// another.
pub(super) fn reachable(start: u32, links: impl Iterator<Item = (u32, u32)>) -> FxHashSet<u32> {
    let mut exits: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
    for (from, to) in links {
        exits.entry(from).or_default().push(to);
    }
    let mut reached: FxHashSet<u32> = FxHashSet::default();
    let mut open = vec![start];
    while let Some(island) = open.pop() {
        if reached.insert(island) {
            open.extend(exits.get(&island).into_iter().flatten());
        }
    }
    reached
}
