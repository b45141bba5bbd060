//! Reads records from CBOR. ciborium writes them, but its reader makes several times the code of cbor4ii's for each type.

use super::convert::Flaw;
use cbor4ii::core::dec::{self, Reference};
use cbor4ii::serde::{DecodeError, Deserializer};
use ciborium_ll::{Decoder, Encoder, Header};
use serde::de::DeserializeOwned;
use std::convert::Infallible;
use std::io::{self, BufRead, Read};

/// Levels of nesting, with room for the deepest script.
const MAX_DEPTH: usize = 1024;
/// Comes before a number of single precision.
const SINGLE: u8 = 0xfa;

/// Copies content that has been weighed. ciborium writes each number as short as it can, and cbor4ii takes only single
/// precision for an `f32`, so all are given that.
pub(super) fn widen(mut content: impl BufRead) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    while !content.fill_buf()?.is_empty() {
        let header: Header = Decoder::from(&mut content).pull().map_err(|_| io::ErrorKind::InvalidData)?;
        if let Header::Float(number) = header {
            bytes.push(SINGLE);
            bytes.extend((number as f32).to_be_bytes());
        } else {
            Encoder::from(&mut bytes).push(header)?;
        }
        if let Header::Text(Some(length)) = header {
            (&mut content).take(length as u64).read_to_end(&mut bytes)?;
        }
    }
    Ok(bytes)
}

/// A sequence of values. cbor4ii's own readers nest no more than 256 deep.
pub(super) struct Values<'a> {
    rest: &'a [u8],
    depth: usize,
}

impl<'a> Values<'a> {
    pub fn new(widened: &'a [u8]) -> Self {
        Self { rest: widened, depth: 0 }
    }

    /// The next one.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<T, Flaw> {
        T::deserialize(&mut Deserializer::new(self)).map_err(explain)
    }
}

fn explain(error: DecodeError<Infallible>) -> Flaw {
    match error {
        DecodeError::Custom(why) => Flaw::new(why),
        DecodeError::Core(dec::Error::DepthOverflow { .. }) => {
            Flaw::new(format!("it nests more than {MAX_DEPTH} deep"))
        }
        DecodeError::Core(dec::Error::Mismatch { name, .. }) => {
            Flaw::new(format!("a value is not of the type `{name}`"))
        }
        DecodeError::Core(dec::Error::CastOverflow { name }) => {
            Flaw::new(format!("a number is too large for `{name}`"))
        }
        DecodeError::Core(dec::Error::RequireLength { .. }) => Flaw::new("a list has the wrong length"),
        DecodeError::Core(dec::Error::RequireUtf8 { .. }) => Flaw::new("a text is not UTF-8"),
        DecodeError::Core(_) => Flaw::new("its content breaks off"),
    }
}

impl<'de> dec::Read<'de> for Values<'de> {
    type Error = Infallible;

    fn fill<'short>(&'short mut self, _: usize) -> Result<Reference<'de, 'short>, Infallible> {
        Ok(Reference::Long(self.rest))
    }

    fn advance(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }

    fn step_in(&mut self) -> bool {
        let has_room: bool = self.depth < MAX_DEPTH;
        self.depth += usize::from(has_room);
        has_room
    }

    fn step_out(&mut self) {
        self.depth -= 1;
    }
}
