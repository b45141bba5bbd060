//! Who asks a question of the terrain.

use crate::bestiary::Species;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The species that a [`Passage`](crate::Passage) or a [`Line`](crate::Line) is about, as far as a terrain needs to
/// know it. A game's terrain can let one species fly and another through a vent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    pub(crate) size: Size,
    /// Names are held as hashes, so that a question is plain data. 0 stands for none.
    species: u64,
    links: [u32; Species::MAX_LINKS],
}

/// All that decides where a body can walk.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) struct Size {
    pub radius: f32,
    pub height: f32,
    pub climb: f32,
    pub slope: f32,
}

impl Size {
    /// Of a species that gives no `height`.
    const HEIGHT_BY_RADIUS: f32 = 3.0;
    const EYES: f32 = 0.9;

    /// Above its feet.
    #[inline]
    pub fn eye_height(&self) -> f32 {
        Self::EYES * self.height
    }
}

pub(super) fn link_key(kind: &str) -> u32 {
    crate::base::name_key(kind).get()
}

impl Agent {
    /// For the species of this name.
    pub fn new(name: &str, species: &Species) -> Self {
        let Species { radius, height, climb, slope, .. } = *species;
        Self {
            size: Size { radius, height: height.unwrap_or(Size::HEIGHT_BY_RADIUS * radius), climb, slope },
            species: xxh3_64(name.as_bytes()),
            links: std::array::from_fn(|nth| species.links.get(nth).map_or(0, |kind| link_key(kind))),
        }
    }

    /// Of no species, with no height and no links.
    #[inline]
    pub(crate) fn anonymous(radius: f32) -> Self {
        Self { size: Size { radius, height: 0.0, climb: f32::MAX, slope: 90.0 }, species: 0, links: [0; _] }
    }

    /// Whether it is of the species of this name.
    pub fn is(&self, species: &str) -> bool {
        self.species == xxh3_64(species.as_bytes())
    }

    /// Whether it can take links of this kind.
    pub fn can_take(&self, kind: &str) -> bool {
        self.takes(link_key(kind))
    }

    /// Its species' radius.
    pub fn radius(&self) -> f32 {
        self.size.radius
    }

    /// How tall it is.
    pub fn height(&self) -> f32 {
        self.size.height
    }

    /// How far above its feet it looks and shoots from.
    pub fn eye_height(&self) -> f32 {
        self.size.eye_height()
    }

    /// The highest step that it can take.
    pub fn climb(&self) -> f32 {
        self.size.climb
    }

    /// The steepest ground that it can walk on, in degrees.
    pub fn slope(&self) -> f32 {
        self.size.slope
    }

    pub(crate) fn sized_as(self, other: &Self) -> Self {
        Self { size: other.size, ..self }
    }

    /// Whether a route for one serves the other. A game's terrain may tell any two species apart.
    pub(crate) fn walks_as(&self, other: &Self) -> bool {
        self.species == other.species
    }

    pub(super) fn takes(&self, key: u32) -> bool {
        self.links.contains(&key)
    }

    #[inline]
    pub(super) fn takes_links(&self) -> bool {
        self.links[0] != 0
    }
}
