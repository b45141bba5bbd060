//! Makes live values from a tree of untyped ones.

use super::error::LoadError;
use super::memory::MemoryBudget;
use super::value::CborValue;
use crate::creature::decision::GoalKinds;
use crate::terrain::Grid;
#[cfg(feature = "navmesh")]
use crate::terrain::{Level, NavMesh};

/// A type that can be read from a save. The value may hold anything, so `decode` validates it.
pub trait Decode: Sized {
    fn decode(value: &CborValue, reader: &mut DecodeContext) -> Result<Self, LoadError>;
}

/// What reading one part of a file needs to know of the rest.
pub struct DecodeContext {
    /// The format's version.
    pub version: u32,
    /// The goal kinds of the `Ai` that is being read. They are stored by name.
    pub kinds: GoalKinds,
    /// The grids that have been read. A later scenario may refer to one by its position here.
    pub grids: Vec<Grid>,
    /// The levels that have been read, each with the hash of its triangles. A later scenario may refer to one by its position.
    #[cfg(feature = "navmesh")]
    pub levels: Vec<(Level, u64)>,
    /// The meshes that have been baked, by the hash of all that they were baked from.
    #[cfg(feature = "navmesh")]
    pub meshes: std::collections::BTreeMap<u64, NavMesh>,
    /// The memory that is left for loading the file.
    #[cfg_attr(not(feature = "navmesh"), expect(dead_code))]
    pub budget: MemoryBudget,
}

impl DecodeContext {
    pub fn new(version: u32, budget: MemoryBudget) -> Self {
        Self {
            version,
            kinds: empty(),
            grids: empty(),
            #[cfg(feature = "navmesh")]
            levels: empty(),
            #[cfg(feature = "navmesh")]
            meshes: empty(),
            budget,
        }
    }

    /// Reads one field of a record.
    #[inline(never)]
    pub fn field<T: Decode>(&mut self, record: &CborValue, name: &str) -> Result<T, LoadError> {
        T::decode(record.field(name)?, self).map_err(|error| error.within(&name))
    }

    /// Reads a value, which an error calls `name`.
    #[inline(never)]
    pub fn part<T: Decode>(&mut self, value: &CborValue, name: &str) -> Result<T, LoadError> {
        T::decode(value, self).map_err(|error| error.within(&name))
    }
}

/// Short for `Default::default()`, as the default of a field that holds a collection.
pub fn empty<T: Default>() -> T {
    T::default()
}
