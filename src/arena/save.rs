//! Saving and restoring a match.

use super::setup::species_by_squad;
use super::{Arena, World};
use crate::ai::{Ai, Settings, State};
use crate::base::archive::{self, Holds};
use crate::base::{Error, digest};
use std::path::Path;

impl Arena {
    /// A hash of the whole state, the same on every platform. It covers no path and no layout of a file.
    pub fn hash(&self) -> u64 {
        digest(&self.parts())
    }

    /// The whole state, scenario included, in a versioned format that later releases will read.
    pub fn to_bytes(&self) -> Vec<u8> {
        archive::pack(Holds::Arena, &self.parts())
    }

    /// Goes on exactly from where [`to_bytes`](Self::to_bytes) was called.
    ///
    /// # Errors
    /// As for [`Ai::from_bytes`].
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        Self::revive(archive::unpack(Holds::Arena, bytes)?, settings)
    }

    /// Whether a file is meant to be a save, by how its content begins. One that cannot be read is not.
    pub fn is_save(path: impl AsRef<Path>) -> bool {
        Holds::Arena.matches_file(path.as_ref())
    }

    /// Writes [`to_bytes`](Self::to_bytes) to a file. If that fails, the old file is left whole.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        archive::write(path.as_ref(), &self.to_bytes())
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`Ai::from_bytes`].
    pub fn load(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        archive::read(path.as_ref(), |bytes| Self::from_bytes(bytes, settings))
    }

    pub(super) fn parts(&self) -> (&State, &World) {
        (&self.ai.0, &self.world)
    }

    pub(super) fn revive((minds, world): (State, World), settings: &Settings) -> Result<Self, Error> {
        Ok(Self { ai: Ai::revive(minds, settings)?, species: species_by_squad(&world.scenario)?, world })
    }
}
