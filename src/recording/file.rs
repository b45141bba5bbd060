//! The bytes of a recording: a header, and then a chunk for each second.
//!
//! | Bytes of the header | |
//! |---|---|
//! | 12 | `CRITTERSTAPE` |
//! | 4, 4 | the format's version, and the ticks in a second |
//!
//! | Bytes of a chunk | |
//! |---|---|
//! | 4, 4 | the length of the content, and that length with every bit flipped |
//! | 8 | the XXH3 hash of the content |
//! | the length | `Additions`, a list of `Note`s and a `Second`, in postcard's encoding |
//!
//! Numbers are little-endian. A file needs no end, so one that a crash has cut short is whole up to its last chunk.

use super::content::{Additions, Note, Second};
use crate::base::Error;
use crate::save::FileKind;
use xxhash_rust::xxh3::xxh3_64;

const VERSION: u32 = 1;

/// The bytes with which a recording begins.
pub(super) fn header(tick_rate: u32) -> Vec<u8> {
    [&FileKind::Recording.signature()[..], &VERSION.to_le_bytes(), &tick_rate.to_le_bytes()].concat()
}

/// Gives a file's tick rate, and all that follows its header.
pub(super) fn read_header(bytes: &[u8]) -> Result<(u32, &[u8]), Error> {
    let refuse = |why: String| Err(Error::Unreadable(why));
    FileKind::Recording.check(bytes)?;
    let Some((header, chunks)) = bytes.split_first_chunk::<20>() else {
        return refuse(format!("it is cut short: it ends within its header, after {} bytes", bytes.len()));
    };
    let words: &[[u8; 4]] = header.as_chunks().0;
    match [words[3], words[4]].map(u32::from_le_bytes) {
        [VERSION, tick_rate @ 5..=1000] => Ok((tick_rate, chunks)),
        [0 | VERSION, _] => refuse("it is corrupt: its header is wrong".to_owned()),
        [newer, _] => {
            refuse(format!("it has format version {newer}, and this release reads up to {VERSION}: use a newer one"))
        }
    }
}

/// Encodes one second, with its length and its checksum.
pub(super) fn chunk(additions: &Additions, notes: &[Note], second: &Second) -> Vec<u8> {
    let content: Vec<u8> =
        postcard::to_allocvec(&(additions, notes, second)).expect("plain data with known lengths can be encoded");
    let length: u32 = content.len() as u32;
    [&length.to_le_bytes()[..], &(!length).to_le_bytes(), &xxh3_64(&content).to_le_bytes(), &content].concat()
}

/// Gives the content of the first chunk and the bytes after it, or `None` if the bytes end before the chunk does.
pub(super) fn split_chunk(bytes: &[u8]) -> Result<Option<[&[u8]; 2]>, &'static str> {
    let Some((head, rest)) = bytes.split_first_chunk::<16>() else { return Ok(None) };
    let [length, flipped] = [0, 1].map(|nth| u32::from_le_bytes(head.as_chunks().0[nth]));
    if length != !flipped {
        return Err("its length is wrong");
    }
    let Some((content, rest)) = rest.split_at_checked(length as usize) else { return Ok(None) };
    let is_whole: bool = xxh3_64(content) == u64::from_le_bytes(head.as_chunks().0[1]);
    if is_whole { Ok(Some([content, rest])) } else { Err("its checksum does not match") }
}
