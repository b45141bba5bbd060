//! Off-mesh links: jumps, ladders and other connections that a body does not cross by walking.

use super::agent::{Agent, KindKey, kind_key};
use super::course::Course;
use crate::base::plane::share_along;
use crate::base::{Error, Location, Name, require};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// An off-mesh link, such as a jump, a drop, a ladder or a vent. A species can take it if it lists the link's kind
/// under `links`. A species that can jump or climb walls also finds links by itself, of the kinds [`JUMP`](Self::JUMP),
/// [`DROP`](Self::DROP) and [`CLIMB`](Self::CLIMB).
///
/// The game moves the body along the link: see [`Intent::link`](crate::Intent::link).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Link {
    pub(crate) from: Location,
    pub(crate) to: Location,
    pub(crate) kind: Name,
    pub(crate) both_ways: bool,
    #[serde(default)]
    pub(crate) capacity: Option<u32>,
    #[serde(default)]
    pub(crate) duration: Option<f32>,
    #[serde(skip)]
    pub(crate) course: Course,
    /// If the link can be taken anywhere along a ledge: the link's start and end at one end of the ledge, and its start
    /// and end at the other.
    #[serde(skip)]
    pub(crate) ledge: Option<Box<[[Location; 2]; 2]>>,
}

/// A link in one direction, with both ends snapped to the terrain. `P` is the terrain's own type for a place.
#[derive(Clone, Debug)]
pub(super) struct LinkHop<P> {
    pub from: P,
    pub to: P,
    pub link: Arc<Link>,
    /// The kind of link that a species must list to take the hop, or `None` if the species has found the link by
    /// itself.
    #[cfg_attr(not(feature = "navmesh"), expect(dead_code))]
    pub required_kind: Option<KindKey>,
    /// The length of the link's course.
    length: f32,
}

impl<P> LinkHop<P> {
    pub fn new(from: P, to: P, link: Arc<Link>, required_kind: Option<KindKey>) -> Self {
        Self { from, to, required_kind, length: link.course.length(link.from, link.to), link }
    }

    /// What it costs an agent to take the hop, in cells of walking.
    #[inline]
    pub fn cost(&self, agent: &Agent) -> f32 {
        if self.link.duration.is_some() { self.link.cost(agent) } else { self.length + Link::EFFORT }
    }
}

impl Link {
    /// The kind of a jump that a species has found, up or across.
    pub const JUMP: &str = "jump";
    /// The kind of a jump down that a species has found.
    pub const DROP: &str = "drop";
    /// The kind of a way up, down or over a wall that a species has found.
    pub const CLIMB: &str = "climb";
    pub(crate) const CAPACITIES: RangeInclusive<u32> = 1..=1_000_000;
    pub(crate) const DURATIONS: RangeInclusive<f32> = 0.0..=3600.0;
    /// The most links that one terrain can have.
    pub(crate) const MAX: usize = 1000;
    /// The farthest that a link's end may be from standing room for a body to take it, not counting the body's radius.
    pub(super) const SNAP: f32 = 1.0;
    /// The cost of taking a link on top of its length, in cells of walking.
    const EFFORT: f32 = 1.0;

    /// Creates a one-way link of the given kind.
    pub fn new(from: impl Into<Location>, to: impl Into<Location>, kind: &str) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            kind: kind.into(),
            both_ways: false,
            capacity: None,
            duration: None,
            course: Course::Plain,
            ledge: None,
        }
    }

    /// Makes the link usable in both directions.
    pub fn both_ways(self) -> Self {
        Self { both_ways: true, ..self }
    }

    /// Lets no more than this many bodies be on the link at once, as a lift does: 1 to 1,000,000.
    pub fn with_capacity(self, bodies: u32) -> Self {
        Self { capacity: Some(bodies), ..self }
    }

    /// Says that the link takes this many seconds, whatever a body's speed: 0 to 3,600. Routes count that time.
    pub fn with_duration(self, seconds: f32) -> Self {
        Self { duration: Some(seconds), ..self }
    }

    /// How many bodies can be on the link at once, if that is limited.
    pub fn capacity(&self) -> Option<u32> {
        self.capacity
    }

    /// The seconds that the link takes a body of this speed.
    pub fn seconds(&self, speed: f32) -> f32 {
        self.duration.unwrap_or_else(|| self.course.length(self.from, self.to) / speed)
    }

    /// Where a body's feet are after a share of the link's [`seconds`](Self::seconds), from 0 to 1. For a link that a
    /// species has found by itself, this is an arc or a climb that is clear of the level.
    pub fn point_at(&self, share: f32) -> Location {
        self.course.point_at(self.from, self.to, share.max(0.0))
    }

    /// A one-way copy of this link that has other ends.
    pub(crate) fn between(&self, from: Location, to: Location) -> Self {
        let top = |a: Location, b: Location| a.height_or_zero().max(b.height_or_zero());
        let course: Course = self.course.raised(top(from, to) - top(self.from, self.to));
        Self { from, to, course, kind: self.kind.clone(), both_ways: false, ledge: None, ..*self }
    }

    /// The start and the end of the link when it is taken from the point of its ledge that is nearest to a location.
    /// Returns `None` if the link has no ledge.
    pub(crate) fn abreast_of(&self, at: Location) -> Option<[Location; 2]> {
        let [one, other] = **self.ledge.as_ref()?;
        let share: f32 = share_along(at.xy, one[0].xy, other[0].xy);
        let ends = [0, 1].map(|end| one[end].to_3d().lerp(other[end].to_3d(), share));
        Some(ends.map(Location::from_3d))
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

    /// Collects a terrain's links. Fails if there are too many, or a number of one is out of range.
    pub(super) fn checked(links: impl IntoIterator<Item = Self>) -> Result<Arc<[Self]>, Error> {
        let links: Arc<[Self]> = links.into_iter().take(Self::MAX + 1).collect();
        if links.len() > Self::MAX {
            return Err(Error::Invalid(format!("a map has at most {} links", Self::MAX)));
        }
        for link in links.iter() {
            Location::checked("from", link.from)?;
            Location::checked("to", link.to)?;
            require("duration", link.duration.unwrap_or(0.0), Self::DURATIONS)?;
            if link.capacity.is_some_and(|bodies| !Self::CAPACITIES.contains(&bodies)) {
                return Err(Error::Invalid("a link's `capacity` must be from 1 to 1,000,000".to_owned()));
            }
        }
        Ok(links)
    }

    /// What it costs an agent to take the link, in cells of walking. The cost is never less than the distance on the
    /// plane, because searches use that distance as their estimate.
    pub(crate) fn cost(&self, agent: &Agent) -> f32 {
        let timed = |seconds: f32| (seconds * agent.speed).max(self.from.xy.distance(self.to.xy));
        self.duration.map_or_else(|| self.course.length(self.from, self.to), timed) + Self::EFFORT
    }

    /// How much less the link really costs an agent than [`cost`](Self::cost) says. It is 0 for all but a shortcut.
    pub(crate) fn saving(&self, agent: &Agent) -> f32 {
        self.duration.map_or(0.0, |seconds| (self.from.xy.distance(self.to.xy) - seconds * agent.speed).max(0.0))
    }

    /// One hop for each direction in which the link can be taken. There are none unless `snap` finds a place for both
    /// ends.
    pub(super) fn hops<P: Copy>(&self, snap: impl Fn(Location) -> Option<P>) -> impl Iterator<Item = LinkHop<P>> {
        let ways = snap(self.from).zip(snap(self.to)).into_iter().flat_map(|(from, to)| [(from, to), (to, from)]);
        let link: Arc<Self> = Arc::new(self.clone());
        let kind: Option<KindKey> = Some(kind_key(&self.kind));
        ways.take(1 + usize::from(self.both_ways)).map(move |(from, to)| LinkHop::new(from, to, link.clone(), kind))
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
