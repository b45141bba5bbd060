//! A snapshot as bytes: a header, a checksum, and its parts in postcard's encoding. The library's parts keep their own formats.

use crate::minds::Minds;
use crate::snapshot::{SavedScene, Snapshot};
use critters::{Ai, Error, Grid, NavMesh, Rules, TeamKnowledge};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const SIGNATURE: &[u8] = b"CRITTERSBEVY";
const VERSION: u32 = 1;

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
        let refusal = |why: &str| Error::Unreadable(why.to_owned());
        let rest: &[u8] =
            bytes.strip_prefix(SIGNATURE).ok_or_else(|| refusal("this is not a snapshot of a Bevy game"))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(|| refusal("it is cut short"))?;
        if u32::from_le_bytes(*version) > VERSION {
            return Err(refusal("it has a newer format than this release reads"));
        }
        let whole = rest.split_first_chunk().filter(|(hash, content)| u64::from_le_bytes(**hash) == xxh3_64(content));
        let (_, content) = whole.ok_or_else(|| refusal("it is cut short or corrupt: its checksum does not match"))?;
        let stored: Stored =
            postcard::from_bytes(content).map_err(|why| refusal(&format!("it is malformed: {why}")))?;
        let ai = Ai::from_bytes(&stored.ai, &minds.settings)?;
        if ai.tick_rate() != minds.ai.tick_rate() {
            return Err(refusal(&format!(
                "it has {} ticks in a second, and the game {}",
                ai.tick_rate(),
                minds.ai.tick_rate()
            )));
        }
        Ok(Self {
            ai,
            rules: stored.rules.as_deref().map(Rules::from_bytes).transpose()?,
            fog: stored.fog.map(|fog| fog.iter().map(|it| TeamKnowledge::from_bytes(it)).collect()).transpose()?,
            grid: stored.grid,
            navmesh: stored.navmesh.as_deref().map(NavMesh::from_bytes).transpose()?,
            scene: stored.scene,
        })
    }
}
