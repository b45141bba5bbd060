//! Hashing, saving and restoring the minds, the rules, what a team knows, and a match.

use super::codec::{ClosureEncoder, Decode, Encode, Encoder, RedactedRonFiles};
use super::container::{self, FileKind};
use super::records::{ResumeState, read_ai, read_arena, read_rules};
use crate::ai::{Ai, Settings, TeamKnowledge};
use crate::arena::Arena;
use crate::base::Error;
use crate::rules::Rules;
use std::path::Path;

/// Stands in for the resume state in a file whose records hold everything.
const NOTHING_TO_RESUME: bool = false;

impl Ai {
    /// A hash of the whole state, the same on every platform. File names and formatting are no part of it.
    pub fn hash(&self) -> u64 {
        Encoder::hash(&(self, ResumeState(self)))
    }

    /// The whole state, bestiary included, in a versioned format that later releases will read.
    pub fn to_bytes(&self) -> Vec<u8> {
        let records = |out: &mut Encoder| {
            out.files = RedactedRonFiles::of(&self.bestiary.0);
            self.encode(out);
        };
        container::pack(FileKind::Ai, &ClosureEncoder(&records), &ResumeState(self))
    }

    /// Restores an `Ai` exactly as it was when [`to_bytes`](Self::to_bytes) was called. If another release wrote the bytes,
    /// creatures keep their orders and memories, and find their paths again. Only the goal kinds are taken from
    /// `settings`.
    ///
    /// # Errors
    /// If the bytes are cut short, corrupt or from a newer version, or a goal kind that was registered is missing.
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        container::unpack(FileKind::Ai, bytes, |value, resume, reader| read_ai(value, resume, settings, reader))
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

impl Rules {
    /// A hash of the attacks that are under way, such as windups and bolts. It is the same on every platform. Health and
    /// statuses are in [`Ai::hash`].
    pub fn hash(&self) -> u64 {
        Encoder::hash(self)
    }

    /// The attacks that are under way, in a versioned format that later releases will read. Keep the bytes with those of
    /// [`Ai::to_bytes`] from the same moment.
    pub fn to_bytes(&self) -> Vec<u8> {
        container::pack(FileKind::Rules, self, &NOTHING_TO_RESUME)
    }

    /// Restores the rules as they were when [`to_bytes`](Self::to_bytes) was called. The outcomes and forced steps of that
    /// tick are not kept.
    ///
    /// # Errors
    /// If the bytes are cut short, corrupt or from a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        container::unpack(FileKind::Rules, bytes, |value, _, reader| read_rules(value, reader))
    }
}

impl TeamKnowledge {
    /// All sightings, in a versioned format that later releases will read.
    pub fn to_bytes(&self) -> Vec<u8> {
        container::pack(FileKind::Knowledge, self, &NOTHING_TO_RESUME)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// If the bytes are cut short, corrupt or from a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        container::unpack(FileKind::Knowledge, bytes, |value, _, reader| Self::decode(value, reader))
    }
}

impl Arena {
    /// A hash of the whole state, the same on every platform. File names and formatting are no part of it.
    pub fn hash(&self) -> u64 {
        Encoder::hash(&(self, ResumeState(self.ai())))
    }

    /// The whole state, scenario included, in a versioned format that later releases will read.
    pub fn to_bytes(&self) -> Vec<u8> {
        container::pack(FileKind::Arena, self, &ResumeState(self.ai()))
    }

    /// Restores a match as it was when [`to_bytes`](Self::to_bytes) was called, as [`Ai::from_bytes`] does.
    ///
    /// # Errors
    /// As for [`Ai::from_bytes`].
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        container::unpack(FileKind::Arena, bytes, |value, resume, reader| read_arena(value, resume, settings, reader))
    }

    /// Whether a file is meant to be a save, by how its content begins. One that cannot be read is not.
    pub fn is_save(path: impl AsRef<Path>) -> bool {
        FileKind::Arena.matches_file(path.as_ref())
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
