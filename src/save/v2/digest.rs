//! Hashes of records. They go by the order and the values of fields, and leave out what only people care about.

use serde::Serialize;
use std::cell::Cell;
use xxhash_rust::xxh3::Xxh3;

thread_local! {
    /// Whether what is being serialised is being hashed. serde has no way to pass that down.
    static HASHING: Cell<bool> = const { Cell::new(false) };
}

/// For `skip_serializing_if`, on a field that cannot change the outcome, such as the line of a step.
pub fn is_hashing<T>(_: &T) -> bool {
    HASHING.get()
}

/// A hash that is the same on every platform.
#[derive(Default)]
pub struct Digest {
    hash: Xxh3,
    /// Gathers the many small writes of one record.
    bytes: Vec<u8>,
}

impl Digest {
    pub fn of(record: &impl Serialize) -> u64 {
        Self::default().add(record).finish()
    }

    pub fn add(&mut self, record: &impl Serialize) -> &mut Self {
        HASHING.set(true);
        self.bytes = postcard::to_extend(record, std::mem::take(&mut self.bytes)).expect("records are plain data");
        HASHING.set(false);
        self.hash.update(&self.bytes);
        self.bytes.clear();
        self
    }

    pub fn finish(&self) -> u64 {
        self.hash.digest()
    }
}
