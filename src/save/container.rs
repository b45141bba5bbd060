//! The container of saves and replays: a header, then deflated CBOR with named fields.
//!
//! | Bytes | |
//! |---|---|
//! | 8 | `CRITTERS` |
//! | 4 | what it holds: `MIND`, `SAVE`, `PLAY`, `MESH`, `RULE` or `SEEN` |
//! | 4 | the format's version |
//! | 8, 8 | the length and the XXH3 hash of the rest |
//!
//! Numbers are little-endian. The content is three CBOR values: the records that every release reads, the revision of
//! the engine, and what only that revision needs to resume bit for bit. In version 1 it was only the first.

use super::codec::{CborParser, CborValue, DecodeContext, Encode, Encoder, LoadError, MemoryBudget};
use super::{file, upgrade};
use crate::base::Error;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use std::io::Read;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"CRITTERS";
pub(super) const VERSION: u32 = 3;
const HEADER: usize = 32;
const MAX_FILE_BYTES: u64 = 1 << 30;
/// The revision of the engine: a hash of the pinned matches, which changes whenever one of them plays differently.
pub(super) const REVISION: u64 = 0x861a_65c2_dd2e_0ce3;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Ai,
    Arena,
    Replay,
    NavMesh,
    Rules,
    Knowledge,
    Recording,
}

impl FileKind {
    const fn tag(self) -> &'static [u8; 4] {
        match self {
            Self::Ai => b"MIND",
            Self::Arena => b"SAVE",
            Self::Replay => b"PLAY",
            Self::NavMesh => b"MESH",
            Self::Rules => b"RULE",
            Self::Knowledge => b"SEEN",
            Self::Recording => b"TAPE",
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Ai => "a save of minds",
            Self::Arena => "a saved match",
            Self::Replay => "a replay",
            Self::NavMesh => "a navmesh",
            Self::Rules => "a save of the rules of combat",
            Self::Knowledge => "a save of what a team knows",
            Self::Recording => "a recording",
        }
    }

    /// The bytes with which a file of this kind begins.
    pub fn signature(self) -> Vec<u8> {
        [&MAGIC[..], self.tag()].concat()
    }

    /// Refuses bytes that begin as something else does.
    pub fn check(self, bytes: &[u8]) -> Result<(), Error> {
        if self.matches(bytes) || MAGIC.starts_with(bytes) {
            return Ok(());
        }
        let all = [Self::Ai, Self::Arena, Self::Replay, Self::NavMesh, Self::Rules, Self::Knowledge, Self::Recording];
        Err(Error::Unreadable(match all.into_iter().find(|other| other.matches(bytes)) {
            Some(other) => format!("this is {}, not {}", other.name(), self.name()),
            None => format!("this is not {}", self.name()),
        }))
    }

    /// Whether some bytes begin as a file of this kind does, even if they end within the header.
    pub fn matches(self, bytes: &[u8]) -> bool {
        bytes.len() >= MAGIC.len() / 2 && MAGIC.iter().chain(self.tag()).zip(bytes).all(|(a, b)| a == b)
    }

    /// Whether a file begins as one of this kind does. A pipe is left unread, since it could not be read again.
    pub fn matches_file(self, path: &Path) -> bool {
        let mut head = Vec::new();
        let mut read = || std::fs::File::open(path)?.take(HEADER as u64).read_to_end(&mut head);
        path.is_file() && read().is_ok() && self.matches(&head)
    }
}

/// Makes a file of some records and of what only this revision of the engine needs to resume.
pub(super) fn pack(kind: FileKind, records: &dyn Encode, resume: &dyn Encode) -> Vec<u8> {
    let content: Vec<u8> = deflate(&[records, &REVISION, resume]);
    let length: [u8; 8] = (content.len() as u64).to_le_bytes();
    [&kind.signature()[..], &VERSION.to_le_bytes(), &length, &xxh3_64(&content).to_le_bytes(), &content].concat()
}

/// Writes some values as deflated CBOR.
pub(super) fn deflate(values: &[&dyn Encode]) -> Vec<u8> {
    let (content, memory) = Encoder::deflate(values, Compression::fast());
    if memory > MemoryBudget::for_file_of(content.len()).left() {
        // The content has shrunk so well that loading would refuse it.
        return Encoder::deflate(values, Compression::none()).0;
    }
    content
}

/// Gives the CBOR that [`deflate`] compressed, and the memory that is left for loading it.
pub(super) fn inflate(deflated: &[u8]) -> Result<(Vec<u8>, MemoryBudget), LoadError> {
    let mut budget = MemoryBudget::for_file_of(deflated.len());
    let mut content: Vec<u8> = Vec::new();
    let inflated = DeflateDecoder::new(deflated).take(budget.left() + 1).read_to_end(&mut content);
    budget.spend(inflated.map_err(|_| LoadError::new(&"its content breaks off"))? as u64)?;
    Ok((content, budget))
}

/// Parses a file. `read` gets its records in today's layout, and its resume part if this revision wrote that.
pub(super) fn unpack<T>(
    kind: FileKind,
    bytes: &[u8],
    read: impl FnOnce(&CborValue, Option<&CborValue>, &mut DecodeContext) -> Result<T, LoadError>,
) -> Result<T, Error> {
    let (version, deflated) = check_header(kind, bytes)?;
    let (content, budget) = inflate(deflated)?;
    let mut parser = CborParser { rest: &content, budget };
    let records: CborValue = match (version, kind) {
        (1, FileKind::Ai) => upgrade::ai(parser.next_value()?)?,
        (1, FileKind::Arena) => upgrade::arena(parser.next_value()?)?,
        (1, FileKind::Replay) => upgrade::replay(parser.next_value()?)?,
        _ => parser.next_value()?,
    };
    let can_resume: bool = version == VERSION && parser.next_value()?.integer()? == REVISION;
    let resume: Option<CborValue> = if can_resume { Some(parser.next_value()?) } else { None };
    Ok(read(&records, resume.as_ref(), &mut DecodeContext::new(version, parser.budget))?)
}

/// Gives a file's version and its deflated content, if the header is right.
fn check_header(kind: FileKind, bytes: &[u8]) -> Result<(u32, &[u8]), Error> {
    let refuse = |why: String| Err(Error::Unreadable(why));
    kind.check(bytes)?;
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
    Ok((version as u32, content))
}

/// Reads a file, and names it in any error.
pub(crate) fn read<T>(path: &Path, open: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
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
    file::replace_file(path, bytes).map_err(write_error(path))
}

/// Makes the error for a file that cannot be written.
pub(crate) fn write_error(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |error| Error::Io(format!("{}: cannot write it: {error}", path.display()))
}

#[cfg(test)]
#[test]
fn the_revision_follows_the_pinned_matches() {
    let pinned = include_str!("../../tests/trajectories/pinned.txt").split_whitespace().collect::<String>();
    let revision = xxh3_64(pinned.as_bytes());
    assert!(REVISION == revision, "`REVISION` should be {revision:#018x}");
}
