//! A snapshot as bytes, which every later release must read.
//!
//! | Bytes | |
//! |---|---|
//! | 12 | `CRITTERSBEVY` |
//! | 4 | the format's version |
//! | 8 | the XXH3 hash of the rest |
//! | the rest | `Stored`, in postcard's encoding |
//!
//! Numbers in the header are little-endian. Postcard stores no names, so any change to `Stored` or to the types of `saved` takes
//! a new version, and the old types stay to read the old one. `tests/formats` has samples, which are never written again.

use crate::minds::Minds;
use crate::saved::SavedScene;
use crate::snapshot::Snapshot;
use critters::{Ai, Error, Grid, NavMesh, Rules, TeamKnowledge};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const SIGNATURE: &[u8] = b"CRITTERSBEVY";
const VERSION: u32 = 1;

/// The content of version 1. The bytes are what the library's `to_bytes` gives, with versions of their own.
#[derive(Serialize, Deserialize)]
struct Stored {
    ai: Vec<u8>,
    rules: Option<Vec<u8>>,
    fog: Option<Vec<Vec<u8>>>,
    grid: Option<Grid>,
    navmesh: Option<Vec<u8>>,
    scene: SavedScene,
}

impl Snapshot {
    /// The snapshot, in a versioned format that later releases will read. [`critters::replace_file`] writes it safely.
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = Stored {
            ai: self.ai.to_bytes(),
            rules: self.rules.as_ref().map(Rules::to_bytes),
            fog: self.fog.as_ref().map(|fog| fog.iter().map(TeamKnowledge::to_bytes).collect()),
            grid: self.grid.clone(),
            navmesh: self.navmesh.as_ref().map(NavMesh::to_bytes),
            scene: self.scene.clone(),
        };
        let content: Vec<u8> = postcard::to_allocvec(&stored).expect("plain data with known lengths can be encoded");
        [SIGNATURE, &VERSION.to_le_bytes(), &xxh3_64(&content).to_le_bytes(), &content].concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, with the game's own goal kinds from `minds`.
    ///
    /// # Errors
    /// If the bytes are cut short, corrupt or from a newer version, or were saved at another tick rate.
    pub fn from_bytes(bytes: &[u8], minds: &Minds) -> Result<Self, Error> {
        let stored: Stored = postcard::from_bytes(checked_content(bytes)?)
            .map_err(|why| Error::Unreadable(format!("it is malformed: {why}")))?;
        let ai = Ai::from_bytes(&stored.ai, &minds.settings)?;
        let saved_rate: u32 = ai.tick_rate();
        let rate: u32 = minds.ai.tick_rate();
        if saved_rate != rate {
            return Err(Error::Unreadable(format!("it has {saved_rate} ticks in a second, and the game {rate}")));
        }
        Ok(Self {
            ai,
            rules: stored.rules.as_deref().map(Rules::from_bytes).transpose()?,
            fog: stored.fog.map(|fog| fog.iter().map(|it| TeamKnowledge::from_bytes(it)).collect()).transpose()?,
            grid: stored.grid,
            navmesh: stored.navmesh.as_deref().map(NavMesh::from_bytes).transpose()?,
            scene: stored.scene,
            source: None,
        })
    }
}

/// The bytes after a snapshot's header, if that is right.
fn checked_content(bytes: &[u8]) -> Result<&[u8], Error> {
    let refusal = |why: &str| Error::Unreadable(why.to_owned());
    let rest: &[u8] = bytes.strip_prefix(SIGNATURE).ok_or_else(|| refusal("this is not a snapshot of a Bevy game"))?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(|| refusal("it is cut short"))?;
    let version: u32 = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(refusal(&format!("it has format version {version}, and this release reads only {VERSION}")));
    }
    match rest.split_first_chunk() {
        Some((hash, content)) if u64::from_le_bytes(*hash) == xxh3_64(content) => Ok(content),
        _ => Err(refusal("it is cut short or corrupt: its checksum does not match")),
    }
}
