//! Off-mesh links: ways that are not walked.

use super::agent::link_key;
use crate::base::{Error, Location, Name};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A jump, a drop, a ladder or a vent, for the species that list its kind under `links`.
///
/// The game performs it: see [`Intent::takes_link`](crate::Intent::takes_link).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Link {
    pub(crate) from: Location,
    pub(crate) to: Location,
    pub(crate) kind: Name,
    pub(crate) both_ways: bool,
}

/// One way along a link, between two places of a terrain's own type.
#[derive(Clone, Debug)]
pub(super) struct Hop<P> {
    pub from: P,
    pub to: P,
    pub kind: Name,
    #[cfg_attr(not(feature = "navmesh"), expect(dead_code))]
    pub key: u32,
    pub cost: f32,
}

impl Link {
    /// The most that one terrain has.
    pub(crate) const MAX: usize = 1000;
    /// A body takes it from standing room that is at most this far from its end, beyond its own radius.
    pub(super) const SNAP: f32 = 1.0;
    /// In cells of walking: what taking one costs, on top of its length.
    const EFFORT: f32 = 1.0;

    /// A link that leads one way.
    pub fn new(from: impl Into<Location>, to: impl Into<Location>, kind: &str) -> Self {
        Self { from: from.into(), to: to.into(), kind: kind.into(), both_ways: false }
    }

    /// It leads back, too.
    pub fn both_ways(self) -> Self {
        Self { both_ways: true, ..self }
    }

    /// Where it starts.
    pub fn from(&self) -> Location {
        self.from
    }

    /// Where it ends.
    pub fn to(&self) -> Location {
        self.to
    }

    /// Its kind.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Whether it leads back, too.
    pub fn is_both_ways(&self) -> bool {
        self.both_ways
    }

    pub(super) fn checked(links: impl IntoIterator<Item = Self>) -> Result<Arc<[Self]>, Error> {
        let links: Arc<[Self]> = links.into_iter().take(Self::MAX + 1).collect();
        if links.len() > Self::MAX {
            return Err(Error::Invalid(format!("a map has at most {} links", Self::MAX)));
        }
        links
            .iter()
            .try_for_each(|it| Location::checked("from", it.from).and(Location::checked("to", it.to)).map(drop))?;
        Ok(links)
    }

    /// Each way along it, if `snap` finds a place for both its ends.
    pub(super) fn hops<P: Copy>(&self, snap: impl Fn(Location) -> Option<P>) -> impl Iterator<Item = Hop<P>> {
        let ways = snap(self.from).zip(snap(self.to)).into_iter().flat_map(|(from, to)| [(from, to), (to, from)]);
        let (key, cost) = (link_key(&self.kind), self.from.in_space().distance(self.to.in_space()) + Self::EFFORT);
        ways.take(1 + usize::from(self.both_ways)).map(move |(from, to)| Hop {
            from,
            to,
            kind: self.kind.clone(),
            key,
            cost,
        })
    }
}

/// The islands that can be reached from one, by links that lead from island to island.
pub(super) fn reachable(start: u32, links: impl Iterator<Item = (u32, u32)>) -> BTreeSet<u32> {
    let (links, mut reached, mut open) = (BTreeSet::from_iter(links), BTreeSet::new(), vec![start]);
    while let Some(island) = open.pop() {
        if reached.insert(island) {
            open.extend(links.range((island, 0)..=(island, u32::MAX)).map(|(_, beyond)| *beyond));
        }
    }
    reached
}
