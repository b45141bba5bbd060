//! The serde form of the public types whose insides are private.
//!
//! Each value is written as a save would store it, and handed to serde as one opaque piece: bytes for a binary format,
//! and a string such as `"critters:Order:a1b2..."` for a human-readable one. Only the same build is sure to read it.

use super::codec::{CborParser, Decode, DecodeContext, Encode, LoadError};
use super::container::{self, VERSION};
use crate::arena::{Command, Expectation, Scenario};
use crate::base::Error;
use crate::bestiary::Bestiary;
use crate::script::{Condition, Order};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt::{self, Write};
use std::marker::PhantomData;

/// A public type that serde writes as one opaque value.
pub(crate) trait Opaque: Encode + Decode {
    /// The start of the type's string form. Hexadecimal digits follow.
    const PREFIX: &str;

    /// Reads a value from its string form, and validates it as a save's content is.
    fn from_text(text: &str) -> Result<Self, Error> {
        from_bytes(&text_to_bytes(Self::PREFIX, text)?)
    }
}

macro_rules! opaque {
    ($($type:ident),+) => {$(
        impl Opaque for $type {
            const PREFIX: &str = concat!("critters:", stringify!($type), ":");
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let bytes: Vec<u8> = container::deflate(&[self]);
                if out.is_human_readable() {
                    out.serialize_str(&bytes_to_text(Self::PREFIX, &bytes))
                } else {
                    out.serialize_bytes(&bytes)
                }
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                if input.is_human_readable() {
                    input.deserialize_string(OpaqueVisitor(PhantomData))
                } else {
                    input.deserialize_byte_buf(OpaqueVisitor(PhantomData))
                }
            }
        }
    )+};
}
opaque!(Order, Condition, Bestiary, Scenario, Expectation, Command);

/// Reads a `T` from either its string or its bytes.
struct OpaqueVisitor<T>(PhantomData<T>);

impl<T: Opaque> Visitor<'_> for OpaqueVisitor<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "bytes, or a string that starts with `{}`", T::PREFIX)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        T::from_text(text).map_err(E::custom)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<T, E> {
        from_bytes(bytes).map_err(E::custom)
    }
}

fn from_bytes<T: Decode>(bytes: &[u8]) -> Result<T, Error> {
    let (content, budget) = container::inflate(bytes)?;
    let mut parser = CborParser { rest: &content, budget };
    let value = parser.next_value()?;
    Ok(T::decode(&value, &mut DecodeContext::new(VERSION, parser.budget))?)
}

fn bytes_to_text(prefix: &str, bytes: &[u8]) -> String {
    let mut text: String = prefix.to_owned();
    for byte in bytes {
        _ = write!(text, "{byte:02x}");
    }
    text
}

fn text_to_bytes(prefix: &str, text: &str) -> Result<Vec<u8>, LoadError> {
    let Some(digits) = text.strip_prefix(prefix) else {
        return Err(LoadError::new(&format_args!("it does not start with `{prefix}`")));
    };
    let mut bytes: Vec<u8> = Vec::with_capacity(digits.len() / 2);
    for pair in digits.as_bytes().chunks(2) {
        let digit = |nth: usize| char::from(*pair.get(nth)?).to_digit(16);
        let (Some(high), Some(low)) = (digit(0), digit(1)) else {
            return Err(LoadError::new(&"it is not pairs of hexadecimal digits"));
        };
        bytes.push((high * 16 + low) as u8);
    }
    Ok(bytes)
}
