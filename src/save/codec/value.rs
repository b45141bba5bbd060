//! A file's content as a tree of untyped values, and the parser that makes the tree from CBOR.

use super::error::LoadError;
use super::memory::{self, MemoryBudget};
use cbor4ii::core::dec::{self, Decode, Reference};
use cbor4ii::core::{major, marker, types};
use std::convert::Infallible;

/// Levels of nesting, with room for the deepest script.
const MAX_DEPTH: usize = 1024;
/// No field has a longer name.
const MAX_FIELD_NAME: usize = 32;

/// One CBOR value. A record is a map from the names of its fields.
#[derive(Default)]
pub enum CborValue<'a> {
    #[default]
    Null,
    Bool(bool),
    Integer(u64),
    /// A negative integer, which no stored type has. A field that is never read may hold one.
    Negative,
    Float(f32),
    Text(&'a str),
    List(Box<[Self]>),
    Map(Box<[(Self, Self)]>),
}

impl<'a> CborValue<'a> {
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn bool(&self) -> Result<bool, LoadError> {
        if let Self::Bool(flag) = self { Ok(*flag) } else { Err(wrong_type("true or false")) }
    }

    pub fn integer(&self) -> Result<u64, LoadError> {
        if let Self::Integer(number) = self { Ok(*number) } else { Err(wrong_type("a whole number from 0")) }
    }

    pub fn float(&self) -> Result<f32, LoadError> {
        match self {
            Self::Float(number) if number.is_finite() => Ok(*number),
            Self::Float(_) => Err(LoadError::new(&"a number is not finite")),
            _ => Err(wrong_type("a floating-point number")),
        }
    }

    pub fn text(&self) -> Result<&'a str, LoadError> {
        if let Self::Text(text) = self { Ok(text) } else { Err(wrong_type("a text")) }
    }

    pub fn items(&self) -> Result<&[Self], LoadError> {
        if let Self::List(items) = self { Ok(items) } else { Err(wrong_type("a list")) }
    }

    pub fn entries(&self) -> Result<&[(Self, Self)], LoadError> {
        if let Self::Map(entries) = self { Ok(entries) } else { Err(wrong_type("a map")) }
    }

    /// The parts of a tuple, which is stored as a list. A single part is stored as itself.
    pub fn parts<const N: usize>(&self) -> Result<&[Self; N], LoadError> {
        let parts: &[Self] = if N == 1 { std::slice::from_ref(self) } else { self.items()? };
        parts.try_into().map_err(|_| LoadError::new(&"a list has the wrong length"))
    }

    /// The position of a field among a record's entries.
    #[inline(never)]
    pub fn position(&self, name: &str) -> Result<usize, LoadError> {
        let found = self.entries()?.iter().position(|(key, _)| matches!(key, Self::Text(key) if *key == name));
        found.ok_or_else(|| LoadError::new(&"it is missing").within(&name))
    }

    #[inline(never)]
    pub fn field(&self, name: &str) -> Result<&Self, LoadError> {
        Ok(&self.entries()?[self.position(name)?].1)
    }

    /// Whether this is a record that lacks a field, so that the field's default applies.
    #[inline(never)]
    pub fn lacks(&self, name: &str) -> bool {
        matches!(self, Self::Map(_)) && self.position(name).is_err()
    }

    /// The name and content of an enum's variant, which is stored as its name alone or as a map with one entry.
    pub fn variant(&self) -> Result<(&'a str, &Self), LoadError> {
        match self {
            Self::Text(name) => Ok((name, &Self::Null)),
            Self::Map(entries) if entries.len() == 1 => Ok((entries[0].0.text()?, &entries[0].1)),
            _ => Err(wrong_type("a variant")),
        }
    }
}

#[cold]
fn wrong_type(expected: &str) -> LoadError {
    LoadError::new(&format_args!("it is not {expected}"))
}

/// Parses a sequence of CBOR values, within the limits of nesting and memory.
pub struct CborParser<'a> {
    pub rest: &'a [u8],
    pub budget: MemoryBudget,
}

impl<'a> CborParser<'a> {
    pub fn next_value(&mut self) -> Result<CborValue<'a>, LoadError> {
        self.value(0, false)
    }

    fn value(&mut self, depth: usize, is_key: bool) -> Result<CborValue<'a>, LoadError> {
        if depth > MAX_DEPTH {
            return Err(LoadError::new(&format_args!("it nests more than {MAX_DEPTH} deep")));
        }
        let first: u8 = self.rest.first().copied().unwrap_or(marker::BREAK);
        Ok(match (dec::if_major(first), first) {
            (major::UNSIGNED, _) => CborValue::Integer(u64::decode(self)?),
            (major::NEGATIVE, _) => types::Negative::<u64>::decode(self).map(|_| CborValue::Negative)?,
            (major::STRING, _) => {
                let text: &str = Decode::decode(self)?;
                if !is_key || text.len() > MAX_FIELD_NAME {
                    self.budget.spend(memory::text(text.len()))?;
                }
                CborValue::Text(text)
            }
            (major::ARRAY, _) => {
                let length: Option<usize> = types::Array::len(self)?;
                CborValue::List(self.container(length, 1, |parser| parser.value(depth + 1, false))?)
            }
            (major::MAP, _) => {
                let length: Option<usize> = types::Map::len(self)?;
                let entry = |parser: &mut Self| Ok((parser.value(depth + 1, true)?, parser.value(depth + 1, false)?));
                CborValue::Map(self.container(length, 2, entry)?)
            }
            (_, marker::NULL) => types::Simple::decode(self).map(|_| CborValue::Null)?,
            (_, marker::F16) => CborValue::Float(widen(types::F16::decode(self)?)),
            (_, marker::F32) => CborValue::Float(f32::decode(self)?),
            (_, marker::F64) => CborValue::Float(f64::decode(self)? as f32),
            _ => CborValue::Bool(bool::decode(self)?),
        })
    }

    /// Parses the items of a list or map, each of `values` values. Without a length, they end at a break.
    fn container<T>(
        &mut self,
        length: Option<usize>,
        values: u64,
        item: impl Fn(&mut Self) -> Result<T, LoadError>,
    ) -> Result<Box<[T]>, LoadError> {
        let count: usize = length.unwrap_or(0);
        self.budget.spend((count as u64).saturating_mul(values * memory::ITEM).saturating_add(memory::CONTAINER))?;
        let mut items: Vec<T> = Vec::with_capacity(count.min(self.rest.len()));
        for _ in 0..count {
            items.push(item(self)?);
        }
        while length.is_none() && !dec::is_break(self)? {
            // A growing vector has room for up to twice its items.
            self.budget.spend(2 * values * memory::ITEM)?;
            items.push(item(self)?);
        }
        Ok(items.into_boxed_slice())
    }
}

/// Converts a half-precision number, which versions 1 and 2 wrote wherever it lost nothing.
fn widen(types::F16(bits): types::F16) -> f32 {
    let exponent: i32 = i32::from(bits >> 10 & 0x1f);
    let fraction: f32 = f32::from(bits & 0x3ff);
    let magnitude: f32 = match exponent {
        0 => libm::ldexpf(fraction, -24),
        31 => f32::NAN,
        _ => libm::ldexpf(fraction + 1024.0, exponent - 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

impl<'a> dec::Read<'a> for CborParser<'a> {
    type Error = Infallible;

    fn fill<'short>(&'short mut self, _: usize) -> Result<Reference<'a, 'short>, Infallible> {
        Ok(Reference::Long(self.rest))
    }

    fn advance(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }
}

impl From<dec::Error<Infallible>> for LoadError {
    fn from(error: dec::Error<Infallible>) -> Self {
        let is_bad_text: bool = matches!(error, dec::Error::RequireUtf8 { .. });
        Self::new(&if is_bad_text { "a text is not UTF-8" } else { "its content breaks off" })
    }
}
