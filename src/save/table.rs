//! The form that every map takes in a record.

use super::convert::{Flaw, Restore, Store};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use std::fmt::{self, Display};

/// Entries in the order of their keys, stored as a map. Nothing is looked up in a record, and each type of `BTreeMap`
/// takes long to compile.
#[derive(Clone)]
pub struct Table<K, V>(pub Vec<(K, V)>);

impl<K, V> Table<K, V> {
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.0.iter().map(|(_, value)| value)
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Table<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Table<K, V> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl<LK: Store<RK>, RK, L: Store<R>, R> Store<Table<RK, R>> for Table<LK, L> {
    fn store(&self) -> Table<RK, R> {
        Table(self.0.store())
    }
}

impl<LK: Store<RK>, RK, L: Store<R>, R> Store<Table<RK, R>> for BTreeMap<LK, L> {
    fn store(&self) -> Table<RK, R> {
        let mut entries: Vec<(RK, R)> = Vec::with_capacity(self.len());
        for (key, value) in self {
            entries.push((key.store(), value.store()));
        }
        Table(entries)
    }
}

impl<RK: Restore<LK> + Display, LK: Ord, R: Restore<L>, L> Restore<BTreeMap<LK, L>> for Table<RK, R> {
    fn restore(&self) -> Result<BTreeMap<LK, L>, Flaw> {
        let mut map: BTreeMap<LK, L> = BTreeMap::new();
        for (key, value) in &self.0 {
            map.insert(key.restore()?, value.restore().map_err(|flaw| flaw.within(key))?);
        }
        Ok(map)
    }
}
