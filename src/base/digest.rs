//! State hashes.
//!
//! A hash is taken over the compact serde form of the state. A save uses the readable form, which also holds what
//! only people care about, such as the file and line of a step.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::io::{BufWriter, Write};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};
use xxhash_rust::xxh3::Xxh3;

/// A hash that is the same on every platform.
pub(crate) fn digest(value: &impl Serialize) -> u64 {
    struct Sink(Xxh3);

    impl Write for Sink {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.update(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let mut sink = BufWriter::new(Sink(Xxh3::new()));
    rmp_serde::encode::write(&mut sink, value).expect("state is plain data");
    sink.flush().expect("hashing cannot fail");
    sink.get_ref().0.digest()
}

/// Something that is saved but not hashed, because it cannot change the outcome.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Aside<T>(pub T);

impl<T: Serialize> Serialize for Aside<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() { self.0.serialize(out) } else { out.serialize_unit() }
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
        if out.is_human_readable() { self.0.0.serialize(out) } else { out.serialize_u64(self.digest()) }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        T::deserialize(input).map(Self::new)
    }
}
