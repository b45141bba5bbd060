//! The species on whose behalf a terrain is queried: its size, and the links that it can take.

use crate::bestiary::Species;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The species that a [`Passage`](crate::Passage) or a [`Line`](crate::Line) is about, as far as a terrain needs to
/// know it. A game's terrain can let one species fly and another through a vent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    pub(crate) size: BodySize,
    /// A hash of the species' name, so that a query is plain data and can be copied. 0 means no species.
    species: u64,
    /// The `link_key` of each kind of link that the species can take. Unused entries are 0.
    links: [u32; Species::MAX_LINKS],
}

/// The measurements of a body that decide where it can walk. A navmesh is baked once for each size.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) struct BodySize {
    pub radius: f32,
    pub height: f32,
    pub climb: f32,
    pub slope: f32,
}

impl BodySize {
    /// The height of a species that gives no `height`, as a multiple of its radius.
    const HEIGHT_BY_RADIUS: f32 = 3.0;
    /// The height of the eyes, as a share of the body's height.
    const EYES: f32 = 0.9;

    /// The height of the eyes above the feet.
    #[inline]
    pub fn eye_height(&self) -> f32 {
        Self::EYES * self.height
    }
}

/// The hash that stands for a kind of link. It is never 0.
pub(super) fn link_key(kind: &str) -> u32 {
    crate::base::name_key(kind).get()
}

impl Agent {
    /// Describes the species called `name` for questions to a terrain: its size, and the links that it can take.
    pub fn new(name: &str, species: &Species) -> Self {
        let Species { radius, height, climb, slope, .. } = *species;
        Self {
            size: BodySize { radius, height: height.unwrap_or(BodySize::HEIGHT_BY_RADIUS * radius), climb, slope },
            species: xxh3_64(name.as_bytes()),
            links: std::array::from_fn(|nth| species.links.get(nth).map_or(0, |kind| link_key(kind))),
        }
    }

    /// An agent that has only a radius: no species, no height and no links.
    #[inline]
    pub(crate) fn anonymous(radius: f32) -> Self {
        Self { size: BodySize { radius, height: 0.0, climb: f32::MAX, slope: 90.0 }, species: 0, links: [0; _] }
    }

    /// Whether the agent belongs to the species with this name.
    pub fn is(&self, species: &str) -> bool {
        self.species == xxh3_64(species.as_bytes())
    }

    /// Whether the agent can take links of this kind.
    pub fn can_take(&self, kind: &str) -> bool {
        self.takes(link_key(kind))
    }

    /// The radius of the agent's body.
    pub fn radius(&self) -> f32 {
        self.size.radius
    }

    /// The height of the agent's body.
    pub fn height(&self) -> f32 {
        self.size.height
    }

    /// The height above its feet from which the agent looks and shoots.
    pub fn eye_height(&self) -> f32 {
        self.size.eye_height()
    }

    /// The highest step that the agent can climb.
    pub fn climb(&self) -> f32 {
        self.size.climb
    }

    /// The steepest ground that the agent can walk on, in degrees.
    pub fn slope(&self) -> f32 {
        self.size.slope
    }

    /// This agent's species and links, with the body size of `other`.
    pub(crate) fn sized_as(self, other: &Self) -> Self {
        Self { size: other.size, ..self }
    }

    /// Whether two agents can share a route. They must be of one species, because a game's terrain may treat any two
    /// species differently.
    pub(crate) fn walks_as(&self, other: &Self) -> bool {
        self.species == other.species
    }

    /// Whether the agent can take links whose kind has this `link_key`.
    pub(super) fn takes(&self, key: u32) -> bool {
        self.links.contains(&key)
    }

    /// Whether the agent can take any kind of link.
    pub(super) fn takes_the_links_of(&self, other: &Self) -> bool {
        self.links == other.links
    }

    #[inline]
    pub(super) fn takes_links(&self) -> bool {
        self.links[0] != 0
    }
}
