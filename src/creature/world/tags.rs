//! Tags, as hashes of their words.

use std::collections::BTreeMap;

fn hash(tag: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(tag.as_bytes())
}

#[derive(Clone, Debug)]
pub(crate) struct Tags(Vec<u64>);

impl Tags {
    pub fn of<'a>(tags: impl IntoIterator<Item = &'a str>) -> Self {
        Self(tags.into_iter().map(hash).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether two sets have a tag in common.
    #[inline]
    pub fn overlap(&self, other: &Self) -> bool {
        self.0.iter().any(|tag| other.0.contains(tag))
    }
}

/// A factor for each of some tags.
#[derive(Clone, Debug)]
pub(crate) struct TagFactors(Vec<(u64, f32)>);

impl TagFactors {
    /// The product of several factors is capped at this.
    const MAX: f32 = 100.0;

    pub fn of(factors: &BTreeMap<String, f32>) -> Self {
        Self(factors.iter().map(|(tag, factor)| (hash(tag), *factor)).collect())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The product of the factors that apply to a species with these tags.
    #[inline]
    pub fn on(&self, tags: &Tags) -> f32 {
        let applying = self.0.iter().filter(|(tag, _)| tags.0.contains(tag));
        applying.fold(1.0, |product, (_, factor)| (product * factor).min(Self::MAX))
    }

    /// The largest product that any tags can give.
    #[inline]
    pub fn most(&self) -> f32 {
        self.0.iter().fold(1.0, |product, (_, factor)| (product * factor.max(1.0)).min(Self::MAX))
    }
}
