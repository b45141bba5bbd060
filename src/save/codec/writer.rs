//! Writes live values as CBOR, into a compressed file or into a hash.

use super::memory;
use super::privacy::RedactedRonFiles;
use crate::creature::decision::GoalKinds;
use cbor4ii::core::enc::{self, Encode as Cbor};
use cbor4ii::core::types;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rustc_hash::FxHashMap;
use std::convert::Infallible;
use std::io::Write;
use xxhash_rust::xxh3::Xxh3;

/// The buffer is passed on to the sink once it holds this many bytes.
const BUFFER_BYTES: usize = 1 << 14;

/// A type that can be written to a save, and hashed.
pub trait Encode {
    fn encode(&self, out: &mut Encoder);
}

/// Lets a closure write a value that has no type of its own.
pub struct ClosureEncoder<'a>(pub &'a dyn Fn(&mut Encoder));

impl Encode for ClosureEncoder<'_> {
    fn encode(&self, out: &mut Encoder) {
        self.0(out);
    }
}

/// The stored name of a field, and its value.
pub type FieldToEncode<'a> = (&'a str, &'a dyn Encode);

/// The kinds of terrain that a file stores only once. Each kind has its own series of numbers.
#[derive(Clone, Copy)]
pub enum MapKind {
    Grid,
    #[cfg(feature = "navmesh")]
    Level,
}

enum ByteSink {
    File(Box<DeflateEncoder<Vec<u8>>>),
    /// A hash leaves out the names of fields, and whatever cannot change the outcome of a match.
    Hash(Box<Xxh3>),
}

/// Takes the values of one file or one hash.
pub struct Encoder {
    sink: ByteSink,
    buffer: WriteBuffer,
    /// An estimate of the memory that loading will take, never below the parser's own.
    memory: u64,
    /// The number of each map that has been written, by kind and hash.
    maps: [FxHashMap<u64, u64>; 2],
    /// The goal kinds of the `Ai` that is being written. They are stored by name.
    pub kinds: GoalKinds,
    /// The RON files of the scenario or bestiary that is being written.
    pub files: RedactedRonFiles,
}

impl Encoder {
    /// A hash of a value that is the same on every platform.
    pub fn hash(value: &dyn Encode) -> u64 {
        let out: Self = Self::run(ByteSink::Hash(Box::default()), &[value]);
        let ByteSink::Hash(hash) = out.sink else { unreachable!("an encoder keeps its sink") };
        hash.digest()
    }

    /// Some values as deflated CBOR, and the memory that loading them will take.
    pub fn deflate(values: &[&dyn Encode], level: Compression) -> (Vec<u8>, u64) {
        let out: Self = Self::run(ByteSink::File(Box::new(DeflateEncoder::new(Vec::new(), level))), values);
        let ByteSink::File(file) = out.sink else { unreachable!("an encoder keeps its sink") };
        (file.finish().expect("writing to memory cannot fail"), out.memory)
    }

    fn run(sink: ByteSink, values: &[&dyn Encode]) -> Self {
        let buffer = WriteBuffer(Vec::with_capacity(2 * BUFFER_BYTES));
        let mut out = Self {
            sink,
            buffer,
            memory: 0,
            maps: Default::default(),
            kinds: GoalKinds::default(),
            files: Default::default(),
        };
        for value in values {
            value.encode(&mut out);
        }
        out.flush();
        out
    }

    fn flush(&mut self) {
        match &mut self.sink {
            ByteSink::File(file) => file.write_all(&self.buffer.0).expect("writing to memory cannot fail"),
            ByteSink::Hash(hash) => hash.update(&self.buffer.0),
        }
        self.memory += self.buffer.0.len() as u64;
        self.buffer.0.clear();
    }

    /// Whether the values go into a hash, and not into a file.
    pub fn is_hashing(&self) -> bool {
        matches!(self.sink, ByteSink::Hash(_))
    }

    /// Writes a number, a flag or a null.
    #[inline]
    pub fn scalar(&mut self, value: impl Cbor) {
        _ = value.encode(&mut self.buffer);
    }

    #[inline(never)]
    pub fn null(&mut self) {
        self.scalar(types::Null);
    }

    #[inline(never)]
    pub fn text(&mut self, text: &str) {
        self.scalar(text);
        self.account_for(memory::text(text.len()));
    }

    /// Begins a list. Exactly `length` values must follow.
    #[inline(never)]
    pub fn begin_list(&mut self, length: usize) {
        _ = types::Array::bounded(length, &mut self.buffer);
        self.account_for(memory::CONTAINER + length as u64 * memory::ITEM);
    }

    pub fn list(&mut self, items: impl ExactSizeIterator<Item = impl Encode>) {
        self.begin_list(items.len());
        for item in items {
            item.encode(self);
        }
    }

    /// Writes a map, with its entries in the order given.
    pub fn map(&mut self, entries: impl ExactSizeIterator<Item = (impl Encode, impl Encode)>) {
        self.begin_map(entries.len());
        for (key, value) in entries {
            key.encode(self);
            value.encode(self);
        }
    }

    /// Begins a map. Exactly `length` keys must follow, each with its value.
    #[inline(never)]
    pub fn begin_map(&mut self, length: usize) {
        _ = types::Map::bounded(length, &mut self.buffer);
        self.account_for(memory::CONTAINER + length as u64 * 2 * memory::ITEM);
    }

    /// Adds to the estimate of the memory that loading will take, and passes the buffer on if it is full.
    fn account_for(&mut self, memory: u64) {
        self.memory += memory;
        if self.buffer.0.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    /// Begins an enum's variant that has content, which must follow.
    #[inline(never)]
    pub fn begin_variant(&mut self, name: &str) {
        self.begin_map(1);
        self.scalar(name);
    }

    /// Writes a tuple as a list, or a single part as itself.
    #[inline(never)]
    pub fn tuple(&mut self, parts: &[&dyn Encode]) {
        if parts.len() != 1 {
            self.begin_list(parts.len());
        }
        for part in parts {
            part.encode(self);
        }
    }

    /// Writes a record of the fields that have these `names` and `values`, and of `more`.
    #[inline(never)]
    pub fn record(&mut self, names: &[&str], values: &[&dyn Encode], more: &[FieldToEncode]) {
        self.begin_map(names.len() + more.len());
        for (name, value) in names.iter().zip(values) {
            self.field(name, *value);
        }
        for (name, value) in more {
            self.field(name, *value);
        }
    }

    /// Writes a record that no macro describes.
    pub fn fields(&mut self, fields: &[FieldToEncode]) {
        self.record(&[], &[], fields);
    }

    #[inline]
    fn field(&mut self, name: &str, value: &dyn Encode) {
        if !self.is_hashing() {
            self.scalar(name);
        }
        value.encode(self);
    }

    /// Writes a grid's rows or a level's triangles, or only their number if the file already holds them.
    pub fn map_once(&mut self, kind: MapKind, content: &dyn Encode) {
        if !self.is_hashing() {
            let written: &mut FxHashMap<u64, u64> = &mut self.maps[kind as usize];
            let next: u64 = written.len() as u64;
            let number: u64 = *written.entry(Self::hash(content)).or_insert(next);
            if number != next {
                return self.scalar(number);
            }
        }
        content.encode(self);
    }
}

/// Bytes on their way to the sink. Writing to the buffer cannot fail.
struct WriteBuffer(Vec<u8>);

impl enc::Write for WriteBuffer {
    type Error = Infallible;

    #[inline]
    fn push(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}
