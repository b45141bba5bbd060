//! Saving and restoring the minds.

use super::{Ai, Settings, State};
use crate::base::archive::{self, Holds};
use crate::base::{Error, digest};
use std::path::Path;

impl Ai {
    /// A hash of the whole state, the same on every platform. It covers no path and no layout of a file.
    pub fn hash(&self) -> u64 {
        digest(&self.0)
    }

    /// The whole state, bestiary included, in a versioned format that later releases will read.
    pub fn to_bytes(&self) -> Vec<u8> {
        archive::pack(Holds::Ai, &self.0)
    }

    /// Goes on exactly from where [`to_bytes`](Self::to_bytes) was called. Only the goal kinds are taken from
    /// `settings`: the rest was saved.
    ///
    /// # Errors
    /// If the bytes are cut short, corrupt or from a newer version, or a goal kind that was registered is missing.
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        Self::revive(archive::unpack(Holds::Ai, bytes)?, settings)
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
    /// If the file cannot be read, and as for [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        archive::read(path.as_ref(), |bytes| Self::from_bytes(bytes, settings))
    }

    /// Makes a state that was read from a save ready to run.
    pub(crate) fn revive(mut state: State, settings: &Settings) -> Result<Self, Error> {
        for name in &state.registered {
            let missing = || Error::Invalid(format!("it needs the goal kind `{name}`, which is not registered"));
            state.own_kinds.insert(name.clone(), settings.kinds.get(name).ok_or_else(missing)?.clone());
        }
        state.derive();
        state.scene.survey();
        Ok(Self(state))
    }
}
