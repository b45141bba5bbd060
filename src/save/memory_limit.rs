//! A first pass over a file's content, which keeps nothing. It refuses content that would take memory out of all
//! proportion to the file, and numbers that are not finite.

use super::convert::Flaw;
use crate::base::Error;
use ciborium_ll::{Decoder, Header};
use flate2::read::DeflateDecoder;
use std::io::{self, BufRead, BufReader, Read};

const MEBIBYTE: u64 = 1 << 20;
/// A file may take this much memory, and this many times its own size more. A match takes about 30 times.
const ALLOWANCE: u64 = 256 * MEBIBYTE;
const MAX_GROWTH: u64 = 128;
/// In bytes: no value takes more, as a record and as live state together. A text may name a whole step or condition.
const NUMBER: u64 = 16;
const LIST: u64 = 64;
const TEXT: u64 = 320;
/// The bytes of a text are held this many times over.
const COPIES: u64 = 3;
/// The content itself is held while it is read, and grows by less than this factor as its numbers are widened.
const WIDENED: u64 = 2;

pub(super) fn weigh(deflated: &[u8]) -> Result<(), Error> {
    let limit = ALLOWANCE + MAX_GROWTH * deflated.len() as u64;
    let mut scale = Scale { content: BufReader::new(DeflateDecoder::new(deflated)), left: limit };
    match scale.weigh_all().and_then(|()| scale.charge(WIDENED * scale.content.get_ref().total_out())) {
        Ok(()) => Ok(()),
        Err(Refusal::TooHeavy) => Err(Error::Unreadable(format!(
            "it would take over {} MiB of memory, which is the limit for a file of its size",
            limit / MEBIBYTE
        ))),
        Err(Refusal::Broken) => Err(Flaw::new("its content breaks off").into()),
        Err(Refusal::NotFinite(field)) => Err(Flaw::new("a number is not finite").within(field).into()),
    }
}

enum Refusal {
    TooHeavy,
    Broken,
    /// With the last name before it.
    NotFinite(String),
}

struct Scale<R> {
    content: R,
    left: u64,
}

impl<R: BufRead> Scale<R> {
    fn weigh_all(&mut self) -> Result<(), Refusal> {
        /// Names of fields are no longer.
        const MAX_NAME: usize = 32;
        let (mut name, mut name_length, mut is_key) = ([0; MAX_NAME], 0, KeyTracker::default());
        while !self.content.fill_buf().map_err(|_| Refusal::Broken)?.is_empty() {
            let header = Decoder::from(&mut self.content).pull().map_err(|_| Refusal::Broken)?;
            let is_key = is_key.next(header)?;
            match header {
                // The name of a field takes nothing, and that of an entry is counted with its value.
                Header::Text(Some(length @ ..=MAX_NAME)) if is_key => {
                    self.charge(NUMBER)?;
                    self.content.read_exact(&mut name[..length]).map_err(|_| Refusal::Broken)?;
                    name_length = length;
                }
                Header::Text(Some(length)) => {
                    self.charge((length as u64).saturating_mul(COPIES).saturating_add(TEXT))?;
                    io::copy(&mut (&mut self.content).take(length as u64), &mut io::sink())
                        .map_err(|_| Refusal::Broken)?;
                }
                Header::Float(number) if !(number as f32).is_finite() => {
                    return Err(Refusal::NotFinite(String::from_utf8_lossy(&name[..name_length]).into_owned()));
                }
                Header::Positive(_) | Header::Negative(_) | Header::Float(_) | Header::Simple(_) => {
                    self.charge(NUMBER)?
                }
                Header::Array(_) | Header::Map(_) | Header::Break => self.charge(LIST)?,
                Header::Text(None) | Header::Bytes(_) | Header::Tag(_) => return Err(Refusal::Broken),
            }
        }
        Ok(())
    }

    fn charge(&mut self, bytes: u64) -> Result<(), Refusal> {
        self.left = self.left.checked_sub(bytes).ok_or(Refusal::TooHeavy)?;
        Ok(())
    }
}

/// Follows the nesting of lists and maps.
#[derive(Default)]
struct KeyTracker {
    /// Whether each that is open is a map, and how many values it has yet to hold. An open-ended one starts at the most.
    open: Vec<(bool, u64)>,
}

impl KeyTracker {
    /// Whether the value that this header begins is the key of a map.
    fn next(&mut self, header: Header) -> Result<bool, Refusal> {
        const OPEN_ENDED: u64 = u64::MAX - 1;
        while self.open.pop_if(|(_, left)| *left == 0).is_some() {}
        if header == Header::Break {
            return self.open.pop().map(|_| false).ok_or(Refusal::Broken);
        }
        let is_key = self.open.last_mut().is_some_and(|(is_map, left)| {
            *left -= 1;
            *is_map && *left % 2 == 1
        });
        match header {
            Header::Array(length) => self.open.push((false, length.map_or(OPEN_ENDED, |it| it as u64))),
            Header::Map(length) => {
                self.open.push((true, length.map_or(OPEN_ENDED, |it| (it as u64).saturating_mul(2))))
            }
            _ => {}
        }
        Ok(is_key)
    }
}
