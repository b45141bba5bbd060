//! The container of saves and replays: a header, then deflated CBOR with named fields.
//!
//! | Bytes | |
//! |---|---|
//! | 8 | `CRITTERS` |
//! | 4 | what it holds: `MIND`, `SAVE` or `PLAY` |
//! | 4 | the format's version |
//! | 8, 8 | the length and the XXH3 hash of the rest |
//!
//! Numbers are little-endian. Since fields are named, a later version can add one with a default and still read this.

use super::Error;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"CRITTERS";
const VERSION: u32 = 1;
const HEADER: usize = 32;
/// The most bytes that a file may hold, and that it may inflate to.
const LARGEST_FILE: u64 = 1 << 30;
const LARGEST_CONTENT: u64 = 4 << 30;
/// Levels of nesting, with room for the deepest script.
const DEEPEST: usize = 1024;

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

pub(crate) fn pack(holds: Holds, value: &impl Serialize) -> Vec<u8> {
    let mut deflated = BufWriter::new(DeflateEncoder::new(Vec::new(), Compression::fast()));
    ciborium::into_writer(value, &mut deflated).expect("state is plain data");
    let content = deflated.into_inner().ok().and_then(|encoder| encoder.finish().ok()).expect("memory takes any write");
    let (length, hash) = ((content.len() as u64).to_le_bytes(), xxh3_64(&content).to_le_bytes());
    [&MAGIC[..], holds.tag(), &VERSION.to_le_bytes(), &length, &hash, &content].concat()
}

pub(crate) fn unpack<T: DeserializeOwned>(holds: Holds, bytes: &[u8]) -> Result<T, Error> {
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
    let inflated = BufReader::new(DeflateDecoder::new(content).take(LARGEST_CONTENT));
    ciborium::de::from_reader_with_recursion_limit(inflated, DEEPEST)
        .or_else(|error| refuse(format!("it is corrupt: {error}")))
}

/// Reads a file, and names it in any error.
pub(crate) fn read<T>(path: &Path, open: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| match file.metadata()?.len() {
        0..=LARGEST_FILE => file.take(LARGEST_FILE).read_to_end(&mut bytes),
        _ => Err(std::io::Error::other("it is over 1 GiB")),
    });
    read.map_err(|error| Error::Io(format!("{}: {error}", path.display())))?;
    open(&bytes).map_err(|error| Error::Unreadable(format!("{}: {error}", path.display())))
}

/// Writes beside the file and then renames, so that a failure leaves the old file whole.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let attempt = || {
        // Made as any file is, and not with the private permissions of a temporary one.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    attempt().map_err(|error| Error::Io(format!("{}: cannot write it: {error}", path.display())))
}
