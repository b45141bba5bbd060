//! How numbers, texts and collections are stored. Plain loops fill them, since `collect` compiles to several times the code.

use super::error::LoadError;
use super::macros::stored;
use super::reader::{Decode, DecodeContext};
use super::value::CborValue;
use super::writer::{Encode, Encoder};
use crate::base::sorted_keys;
use arrayvec::ArrayVec;
use litemap::LiteMap;
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

stored! {
    [] bool: |flag, out| out.scalar(*flag), |value, _| value.bool();
    [] f32: |number, out| out.scalar(*number), |value, _| value.float();
    [] u64: |number, out| out.scalar(*number), |value, _| value.integer();
    [] u32: |number, out| out.scalar(*number), |value, _| narrow(value);
    [] u16: |number, out| out.scalar(*number), |value, _| narrow(value);
    [] u8: |number, out| out.scalar(*number), |value, _| narrow(value);
    // The codec has no negative integers, so one is stored by its bits.
    [] i32: |number, out| out.scalar(number.cast_unsigned()), |value, _| narrow(value).map(u32::cast_signed);
    [] String: |text, out| out.text(text), |value, _| value.text().map(Self::from);
    [] Arc<str>: |text, out| out.text(text), |value, _| value.text().map(Self::from);

    [T] Box<T>: |boxed, out| T::encode(boxed, out), |value, reader| T::decode(value, reader).map(Box::new);
    [T] Option<T>:
        |option, out| match option {
            Some(value) => value.encode(out),
            None => out.null(),
        },
        |value, reader| if value.is_null() { Ok(None) } else { T::decode(value, reader).map(Some) };
    [E] Result<(), E>:
        |result, out| {
            out.begin_variant(if result.is_ok() { "Ok" } else { "Err" });
            result.as_ref().err().encode(out);
        },
        |value, reader| match value.variant()? {
            ("Ok", _) => Ok(Ok(())),
            ("Err", error) => Ok(Err(E::decode(error, reader)?)),
            _ => Err(LoadError::new(&"it is neither `Ok` nor `Err`")),
        };

    [A, B] (A, B): |pair, out| out.tuple(&[&pair.0, &pair.1]), |value, reader| {
        let [a, b] = value.parts()?;
        Ok((A::decode(a, reader)?, B::decode(b, reader)?))
    };
    [A, B, C] (A, B, C): |triple, out| out.tuple(&[&triple.0, &triple.1, &triple.2]), |value, reader| {
        let [a, b, c] = value.parts()?;
        Ok((A::decode(a, reader)?, B::decode(b, reader)?, C::decode(c, reader)?))
    };

    [T] Vec<T>: |list, out| list[..].encode(out), |value, reader| {
        let items: &[CborValue] = value.items()?;
        let mut list: Self = Self::with_capacity(items.len());
        for item in items {
            list.push(T::decode(item, reader).map_err(|error| error.within(&list.len()))?);
        }
        Ok(list)
    };
    [T] Arc<[T]>: |list, out| list[..].encode(out), |value, reader| Vec::decode(value, reader).map(Self::from);
    [T; N] [T; N]: |list, out| list[..].encode(out), |value, reader| {
        Vec::decode(value, reader)?.try_into().map_err(|_| LoadError::new(&"a list has the wrong length"))
    };
    [T] SmallVec<[T; 1]>: |list, out| list[..].encode(out), |value, reader| Vec::decode(value, reader).map(Self::from);
    // Another revision of the engine may have kept more items than fit.
    [T; N] ArrayVec<T, N>: |list, out| list[..].encode(out), |value, reader| {
        Ok(Vec::decode(value, reader)?.into_iter().take(N).collect())
    };
    [T] VecDeque<T>: |list, out| out.list(list.iter()), |value, reader| Vec::decode(value, reader).map(Self::from);
    [T: Ord] BTreeSet<T>: |set, out| out.list(set.iter()), |value, reader| {
        let mut set: Self = Self::new();
        set.extend(Vec::<T>::decode(value, reader)?);
        Ok(set)
    };

    [K: Ord, V] BTreeMap<K, V>:
        |map, out| out.map(map.iter()),
        |value, reader| {
            let mut map: Self = Self::new();
            for (key, value) in value.entries()? {
                map.insert(K::decode(key, reader)?, V::decode(value, reader).map_err(|error| in_entry(error, key))?);
            }
            Ok(map)
        };
}

/// A `LiteMap` is stored as a `BTreeMap` is.
impl<K: Encode, V: Encode> Encode for LiteMap<K, V> {
    fn encode(&self, out: &mut Encoder) {
        out.map(self.as_slice().iter().map(|(key, value)| (key, value)));
    }
}

impl<K: Decode + Ord, V: Decode> Decode for LiteMap<K, V> {
    fn decode(value: &CborValue, reader: &mut DecodeContext) -> Result<Self, LoadError> {
        let entries: &[(CborValue, CborValue)] = value.entries()?;
        let mut map: Self = Self::new();
        for (key, nth) in sorted_keys_of::<K>(entries, reader)? {
            let (written, value) = &entries[nth];
            map.insert(key, V::decode(value, reader).map_err(|error| in_entry(error, written))?);
        }
        Ok(map)
    }
}

/// The keys of a map, lowest first, each with the index of its entry. A `LiteMap` is slow to fill in any other order.
fn sorted_keys_of<K: Decode + Ord>(
    entries: &[(CborValue, CborValue)],
    reader: &mut DecodeContext,
) -> Result<Vec<(K, usize)>, LoadError> {
    let mut keys: Vec<(K, usize)> = Vec::new();
    for (nth, (key, _)) in entries.iter().enumerate() {
        keys.push((K::decode(key, reader)?, nth));
    }
    keys.sort_unstable();
    Ok(keys)
}

/// A hash map is stored as a `BTreeMap` is, in the order of its keys.
impl<K: Encode + Ord + Hash + Clone, V: Encode, S: BuildHasher> Encode for HashMap<K, V, S> {
    fn encode(&self, out: &mut Encoder) {
        out.map(sorted_keys(self).iter().map(|key| (key, &self[key])));
    }
}

impl<K: Decode + Eq + Hash, V: Decode, S: BuildHasher + Default> Decode for HashMap<K, V, S> {
    fn decode(value: &CborValue, reader: &mut DecodeContext) -> Result<Self, LoadError> {
        let mut map: Self = Self::default();
        for (key, value) in value.entries()? {
            map.insert(K::decode(key, reader)?, V::decode(value, reader).map_err(|error| in_entry(error, key))?);
        }
        Ok(map)
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, out: &mut Encoder) {
        out.list(self.iter());
    }
}

impl<T: Encode> Encode for &T {
    fn encode(&self, out: &mut Encoder) {
        T::encode(self, out);
    }
}

/// Reads an integer into a type that has fewer than 64 bits.
fn narrow<T: TryFrom<u64>>(value: &CborValue) -> Result<T, LoadError> {
    let too_large = |_| LoadError::new(&format_args!("a number is too large for {} bits", 8 * size_of::<T>()));
    T::try_from(value.integer()?).map_err(too_large)
}

/// Adds a map's key to the place that an error names.
fn in_entry(error: LoadError, key: &CborValue) -> LoadError {
    match key {
        CborValue::Text(name) => error.within(name),
        CborValue::Integer(number) => error.within(number),
        _ => error,
    }
}
