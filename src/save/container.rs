//! The container of saves and replays: a header, then deflated CBOR with named fields.
//!
//! | Bytes | |
//! |---|---|
//! | 8 | `CRITTERS` |
//! | 4 | what it holds: `MIND`, `SAVE` or `PLAY` |
//! | 4 | the format's version |
//! | 8, 8 | the length and the XXH3 hash of the rest |
//!
//! Numbers are little-endian. In version 1 the content is one CBOR value. In version 2 it is three: the durable
//! records, the revision of the engine, and what only that revision needs to resume bit for bit.

use super::cbor::{Values, widen};
use super::convert::Flaw;
use super::file;
use super::memory_limit::weigh;
use super::v2::Resume;
use crate::base::Error;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{BufReader, BufWriter, Read};
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"CRITTERS";
const VERSION: u32 = 2;
const HEADER: usize = 32;
const MAX_FILE_BYTES: u64 = 1 << 30;
/// Names how this engine behaves. It is the hash of the pinned matches, so it moves whenever one of them does.
pub(super) const REVISION: u64 = 0xd194_988e_fa52_ffbd;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Ai,
    Arena,
    Replay,
}

impl Holds {
    const fn tag(self) -> &'static [u8; 4] {
        match self {
            Self::Ai => b"MIND",
            Self::Arena => b"SAVE",
            Self::Replay => b"PLAY",
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Ai => "a save of minds",
            Self::Arena => "a saved match",
            Self::Replay => "a replay",
        }
    }

    /// Whether some bytes begin as such a file does, even if they end within the header.
    pub fn matches(self, bytes: &[u8]) -> bool {
        bytes.len() >= MAGIC.len() / 2 && MAGIC.iter().chain(self.tag()).zip(bytes).all(|(a, b)| a == b)
    }

    /// Whether a file begins so. A pipe is left unread, since it could not be read again.
    pub fn matches_file(self, path: &Path) -> bool {
        let mut head = Vec::new();
        let mut read = || std::fs::File::open(path)?.take(HEADER as u64).read_to_end(&mut head);
        path.is_file() && read().is_ok() && self.matches(&head)
    }
}

/// What a file holds, not yet read.
pub(super) struct Content {
    version: u32,
    widened: Vec<u8>,
}

impl Content {
    /// The durable records, upgraded if they are old, and the resume part unless another revision wrote that.
    pub fn records<Old: DeserializeOwned, New: DeserializeOwned>(
        self,
        upgrade: fn(&Old) -> Result<New, Flaw>,
    ) -> Result<(New, Option<Resume>), Flaw> {
        let mut values: Values = Values::new(&self.widened);
        if self.version == 1 {
            return Ok((upgrade(&values.read()?)?, None));
        }
        let (durable, revision): (New, u64) = (values.read()?, values.read()?);
        Ok((durable, (revision == REVISION).then(|| values.read()).transpose()?))
    }
}

pub(super) fn pack(holds: Holds, durable: &impl Serialize, resume: &Resume) -> Vec<u8> {
    let deflate = |level: Compression| {
        let mut out = BufWriter::new(DeflateEncoder::new(Vec::new(), level));
        ciborium::into_writer(durable, &mut out).ok()?;
        ciborium::into_writer(&REVISION, &mut out).ok()?;
        ciborium::into_writer(resume, &mut out).ok()?;
        out.into_inner().ok()?.finish().ok()
    };
    // Content that shrinks so well that it would be refused is left as it is.
    let content = deflate(Compression::fast()).filter(|content| weigh(content).is_ok());
    let content = content.or_else(|| deflate(Compression::none())).expect("records are plain data");
    let (length, hash) = ((content.len() as u64).to_le_bytes(), xxh3_64(&content).to_le_bytes());
    [&MAGIC[..], holds.tag(), &VERSION.to_le_bytes(), &length, &hash, &content].concat()
}

pub(super) fn unpack(holds: Holds, bytes: &[u8]) -> Result<Content, Error> {
    let refuse = |why: String| Err(Error::Unreadable(why));
    if !holds.matches(bytes) && !MAGIC.starts_with(bytes) {
        let other = [Holds::Ai, Holds::Arena, Holds::Replay].into_iter().find(|other| other.matches(bytes));
        return refuse(other.map_or_else(
            || format!("this is not {}", holds.name()),
            |other| format!("this is {}, not {}", other.name(), holds.name()),
        ));
    }
    let Some((header, content)) = bytes.split_at_checked(HEADER) else {
        return refuse(format!("it is cut short: it ends within its header, after {} bytes", bytes.len()));
    };
    let number =
        |from: usize, to: usize| header[from..to].iter().rfold(0, |number, byte| number << 8 | u64::from(*byte));
    let (version, length, hash) = (number(12, 16), number(16, 24), number(24, 32));
    if version > VERSION.into() {
        return refuse(format!(
            "it has format version {version}, and this release reads up to {VERSION}: use a newer one"
        ));
    }
    if (content.len() as u64) < length {
        return refuse(format!("it is cut short: {} of {length} bytes follow its header", content.len()));
    }
    if version == 0 || content.len() as u64 > length || xxh3_64(content) != hash {
        return refuse("it is corrupt: its checksum does not match".to_owned());
    }
    weigh(content)?;
    let widened = widen(BufReader::new(DeflateDecoder::new(content)));
    Ok(Content { version: version as u32, widened: widened.map_err(|_| Flaw::new("its content breaks off"))? })
}

/// Reads a file, and names it in any error.
pub(super) fn read<T>(path: &Path, open: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| match file.metadata()?.len() {
        0..=MAX_FILE_BYTES => file.take(MAX_FILE_BYTES).read_to_end(&mut bytes),
        _ => Err(std::io::Error::other("it is over 1 GiB")),
    });
    read.map_err(|error| Error::Io(format!("{}: {error}", path.display())))?;
    open(&bytes).map_err(|error| Error::Unreadable(format!("{}: {error}", path.display())))
}

/// Writes a file, and names it in any error.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    file::replace(path, bytes).map_err(|error| Error::Io(format!("{}: cannot write it: {error}", path.display())))
}

#[cfg(test)]
#[test]
fn the_revision_follows_the_pinned_matches() {
    let pinned = include_str!("../../tests/suite/trajectories.txt").split_whitespace().collect::<String>();
    let revision = xxh3_64(pinned.as_bytes());
    assert!(REVISION == revision, "`REVISION` should be {revision:#018x}");
}
