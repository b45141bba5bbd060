//! State hashes.
//!
//! A hash is taken over the serde form of the state, as a save is. It leaves out what only people care about, such as
//! the file and line of a step, and takes the remembered hash of a large shared value in place of the value.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::Cell;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};
use xxhash_rust::xxh3::Xxh3;

thread_local! {
    /// Whether what is being serialised is being hashed. serde has no way to pass that down.
    static HASHING: Cell<bool> = const { Cell::new(false) };
}

/// A hash that is the same on every platform.
pub(crate) fn digest(value: &impl Serialize) -> u64 {
    let outer = HASHING.replace(true);
    let hash = postcard::serialize_with_flavor(value, Hasher(Xxh3::new(), Vec::new()));
    HASHING.set(outer);
    hash.expect("state is plain data")
}

/// Gathers the many small writes into blocks.
struct Hasher(Xxh3, Vec<u8>);

impl postcard::ser_flavors::Flavor for Hasher {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        const BLOCK: usize = 4096;
        self.1.extend_from_slice(bytes);
        if self.1.len() >= BLOCK {
            self.0.update(&self.1);
            self.1.clear();
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        self.0.update(&self.1);
        Ok(self.0.digest())
    }
}

/// Something that is saved but not hashed, because it cannot change the outcome.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Aside<T>(pub T);

impl<T: Serialize> Serialize for Aside<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if HASHING.get() { out.serialize_unit() } else { self.0.serialize(out) }
    }
}

/// A large value that seldom changes: snapshots share it, and it is hashed once.
#[derive(Debug, Default)]
pub(crate) struct Shared<T>(Arc<(T, OnceLock<u64>)>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new((value, OnceLock::new())))
    }

    /// Opens the value for a change that other holders will not see.
    pub fn edit(&mut self) -> &mut T
    where
        T: Clone,
    {
        let (value, hash) = Arc::make_mut(&mut self.0);
        hash.take();
        value
    }

    pub fn digest(&self) -> u64
    where
        T: Serialize,
    {
        *self.0.1.get_or_init(|| digest(&self.0.0))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if HASHING.get() { out.serialize_u64(self.digest()) } else { self.0.0.serialize(out) }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        T::deserialize(input).map(Self::new)
    }
}
