//! Tags, as hashes of their words.

use super::body::BodyState;
use super::state::WorldState;
use std::collections::BTreeMap;

pub(super) fn hash_of_tag(tag: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(tag.as_bytes())
}

#[derive(Clone, Debug)]
pub(crate) struct Tags(Vec<u64>);

impl Tags {
    pub fn of<'a>(tags: impl IntoIterator<Item = &'a str>) -> Self {
        Self(tags.into_iter().map(hash_of_tag).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a body has any of these tags.
    #[inline]
    pub fn overlap(&self, other: BodyTags) -> bool {
        self.0.iter().any(|tag| other.contains(*tag))
    }
}

/// The tags of one body: those of its species, and the names of its statuses.
#[derive(Clone, Copy)]
pub(crate) struct BodyTags<'a> {
    world: &'a WorldState,
    body: &'a BodyState,
}

impl BodyTags<'_> {
    fn contains(self, tag: u64) -> bool {
        self.world.species(self.body).tags.0.contains(&tag)
            || self
                .world
                .statuses_of(self.body)
                .is_some_and(|statuses| statuses.all.iter().any(|it| it.status.tag == tag))
    }
}

impl WorldState {
    #[inline]
    pub fn tags<'a>(&'a self, body: &'a BodyState) -> BodyTags<'a> {
        BodyTags { world: self, body }
    }
}

/// A factor for each of some tags.
#[derive(Clone, Debug)]
pub(crate) struct TagFactors(Vec<(u64, f32)>);

impl TagFactors {
    /// The product of several factors is capped at this.
    const MAX: f32 = 100.0;

    pub fn of(factors: &BTreeMap<String, f32>) -> Self {
        Self(factors.iter().map(|(tag, factor)| (hash_of_tag(tag), *factor)).collect())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The product of the factors that apply to a body with these tags.
    #[inline]
    pub fn on(&self, tags: BodyTags) -> f32 {
        let applying = self.0.iter().filter(|(tag, _)| tags.contains(*tag));
        applying.fold(1.0, |product, (_, factor)| (product * factor).min(Self::MAX))
    }

    /// The largest product that any tags can give.
    #[inline]
    pub fn most(&self) -> f32 {
        self.0.iter().fold(1.0, |product, (_, factor)| (product * factor.max(1.0)).min(Self::MAX))
    }
}
