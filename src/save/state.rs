//! Hashing, saving and restoring the minds, and a match.

use super::container::{self, Holds};
use super::convert::Store;
use super::migrate::{upgrade_match, upgrade_minds};
use super::v2::{self, Digest};
use crate::ai::{Ai, Settings};
use crate::arena::Arena;
use crate::base::Error;
use std::path::Path;

impl Ai {
    /// A hash of the whole state, the same on every platform. It covers no path and no layout of a file.
    pub fn hash(&self) -> u64 {
        let bestiary = self.bestiary.0.hashed(|_| Digest::of(&Store::<v2::Bestiary>::store(&self.bestiary)));
        let mut digest = Digest::default();
        digest.add(&(bestiary, v2::Game::of(self), v2::Timers::of(self)));
        self.minds.for_each(|mind| _ = digest.add(&(v2::Body::of(self, mind), v2::MindResume::of(self, mind))));
        digest.finish()
    }

    /// The whole state, bestiary included, in a versioned format that later releases will read.
    pub fn to_bytes(&self) -> Vec<u8> {
        container::pack(Holds::Ai, &v2::Minds::of(self), &v2::Resume::of(self))
    }

    /// Goes on exactly from where [`to_bytes`](Self::to_bytes) was called. If another release wrote the bytes, creatures
    /// keep their orders and memories, and plan their ways anew. Only the goal kinds are taken from `settings`.
    ///
    /// # Errors
    /// If the bytes are cut short, corrupt or from a newer version, or a goal kind that was registered is missing.
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        let (minds, resume) = container::unpack(Holds::Ai, bytes)?.records(upgrade_minds)?;
        minds.restore(resume.as_ref(), settings)
    }

    /// Writes [`to_bytes`](Self::to_bytes) to a file. If that fails, the old file is left whole.
    ///
    /// # Errors
    /// If the file cannot be written, or is a device or a pipe.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        container::write(path.as_ref(), &self.to_bytes())
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        container::read(path.as_ref(), |bytes| Self::from_bytes(bytes, settings))
    }
}

impl Arena {
    /// A hash of the whole state, the same on every platform. It covers no path and no layout of a file.
    pub fn hash(&self) -> u64 {
        let scenario = self.scenario().0.hashed(|plan| Digest::of(&Store::<v2::Plan>::store(plan)));
        Digest::of(&(scenario, self.ai().hash(), v2::World::of(self)))
    }

    /// The whole state, scenario included, in a versioned format that later releases will read.
    pub fn to_bytes(&self) -> Vec<u8> {
        container::pack(Holds::Arena, &v2::Match::of(self), &v2::Resume::of(self.ai()))
    }

    /// Goes on from where [`to_bytes`](Self::to_bytes) was called, as [`Ai::from_bytes`] does.
    ///
    /// # Errors
    /// As for [`Ai::from_bytes`].
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        let (saved, resume) = container::unpack(Holds::Arena, bytes)?.records(upgrade_match)?;
        saved.restore(resume.as_ref(), settings)
    }

    /// Whether a file is meant to be a save, by how its content begins. One that cannot be read is not.
    pub fn is_save(path: impl AsRef<Path>) -> bool {
        Holds::Arena.matches_file(path.as_ref())
    }

    /// Writes [`to_bytes`](Self::to_bytes) to a file. If that fails, the old file is left whole.
    ///
    /// # Errors
    /// As for [`Ai::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        container::write(path.as_ref(), &self.to_bytes())
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`Ai::from_bytes`].
    pub fn load(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        container::read(path.as_ref(), |bytes| Self::from_bytes(bytes, settings))
    }
}
