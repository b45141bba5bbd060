//! Conversions between records and live state, and between the records of two versions.

use crate::base::{Error, Fault, Id, Location, Name, Team, plane};
use crate::creature::snapshot::AbilityKey;
use crate::squad::OrderId;
use glam::Vec2;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Makes a record, of live state or of an older record.
pub trait Store<Record> {
    fn store(&self) -> Record;
}

/// Makes live state of a record, which may hold anything.
pub trait Restore<Live> {
    fn restore(&self) -> Result<Live, Flaw>;
}

/// What is wrong with a record, and where.
#[derive(Debug)]
pub struct Flaw {
    path: String,
    why: String,
}

impl Flaw {
    pub fn new(why: impl Display) -> Self {
        Self { path: String::new(), why: why.to_string() }
    }

    /// Says in which field or entry it lies.
    pub fn within(mut self, part: impl Display) -> Self {
        self.path.insert_str(0, &format!(".{part}"));
        self
    }
}

impl From<Flaw> for Error {
    fn from(Flaw { path, why }: Flaw) -> Self {
        Self::Unreadable(match path.strip_prefix('.') {
            Some(path) => format!("it is corrupt at `{path}`: {why}"),
            None => format!("it is corrupt: {why}"),
        })
    }
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

impl From<Fault> for Flaw {
    fn from(fault: Fault) -> Self {
        Self::new(fault)
    }
}

pub fn ensure(holds: bool, field: &str, why: &str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::new(why).within(field)) }
}

/// Runs `work` on each of a list, and names the one that fails.
pub fn each<T>(
    field: &str,
    list: impl IntoIterator<Item = T>,
    mut work: impl FnMut(T) -> Result<(), Flaw>,
) -> Result<(), Flaw> {
    let mut list = list.into_iter().enumerate();
    list.try_for_each(|(nth, item)| work(item).map_err(|flaw| flaw.within(nth).within(field)))
}

/// Restores one field of a record, and names it in any flaw.
macro_rules! field {
    ($record:ident.$field:ident) => {
        $crate::save::convert::Restore::restore(&$record.$field).map_err(|flaw| flaw.within(stringify!($field)))?
    };
}
pub(crate) use field;

/// A number, or an optional one, that has limits.
pub trait Limited<T> {
    fn limit(&self, field: &str, range: RangeInclusive<T>) -> Result<(), Flaw>;
}

impl<T: PartialOrd + Display> Limited<T> for T {
    fn limit(&self, field: &str, range: RangeInclusive<T>) -> Result<(), Flaw> {
        let refusal = || Flaw::new(format!("it must be from {} to {}, not {self}", range.start(), range.end()));
        if range.contains(self) { Ok(()) } else { Err(refusal().within(field)) }
    }
}

impl Limited<f32> for Option<f32> {
    fn limit(&self, field: &str, range: RangeInclusive<f32>) -> Result<(), Flaw> {
        self.map_or(Ok(()), |number| number.limit(field, range))
    }
}

/// Declares records, each with its conversions from and to a live type that has the same fields. A field may be
/// followed by its limits. A field or variant that either side lacks is a compile error.
macro_rules! records {
    ($($kind:ident $name:ident for $module:ident::$live:ident $body:tt)+) => {
        $($crate::save::convert::records!(@$kind $name $module $live $body);)+
    };
    (@struct $name:ident $module:ident $live:ident {
        $($(#[$meta:meta])* $field:ident: $type:ty $(=> $range:expr)?),+ $(,)?
    }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[$meta])* pub $field: $type,)+
        }

        impl $crate::save::convert::Store<$name> for $module::$live {
            fn store(&self) -> $name {
                $name { $($field: $crate::save::convert::Store::store(&self.$field),)+ }
            }
        }

        impl $crate::save::convert::Restore<$module::$live> for $name {
            fn restore(&self) -> Result<$module::$live, $crate::save::convert::Flaw> {
                let Self { $($field,)+ } = self;
                Ok($module::$live { $($field: $crate::save::convert::records!(@restore $field $($range)?),)+ })
            }
        }
    };
    (@enum $name:ident $module:ident $live:ident {
        $($variant:ident
            $(($($part:ident: $part_type:ty $(=> $part_range:expr)?),+))?
            $({$($field:ident: $type:ty $(=> $range:expr)?),+ $(,)?})?
        ),+ $(,)?
    }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($variant $(($($part_type),+))? $({$($field: $type),+})?,)+
        }

        impl $crate::save::convert::Store<$name> for $module::$live {
            fn store(&self) -> $name {
                match self {
                    $(Self::$variant $(($($part),+))? $({$($field),+})? => $name::$variant
                        $(($($crate::save::convert::Store::store($part)),+))?
                        $({$($field: $crate::save::convert::Store::store($field)),+})?,)+
                }
            }
        }

        impl $crate::save::convert::Restore<$module::$live> for $name {
            fn restore(&self) -> Result<$module::$live, $crate::save::convert::Flaw> {
                Ok(match self {
                    $(Self::$variant $(($($part),+))? $({$($field),+})? => $module::$live::$variant
                        $(($($crate::save::convert::records!(@restore $part $($part_range)?)),+))?
                        $({$($field: $crate::save::convert::records!(@restore $field $($range)?)),+})?,)+
                })
            }
        }
    };
    (@restore $field:ident $($range:expr)?) => {{
        $($crate::save::convert::Limited::limit($field, stringify!($field), $range)?;)?
        $crate::save::convert::Restore::restore($field).map_err(|flaw| flaw.within(stringify!($field)))?
    }};
}
pub(crate) use records;

/// Types that are stored as they are, or that map onto a plain one.
macro_rules! plain {
    ($($type:ty),+) => { $(plain!($type as $type: Clone::clone, Clone::clone);)+ };
    ($live:ty as $record:ty: $store:expr, $restore:expr) => {
        impl Store<$record> for $live {
            fn store(&self) -> $record {
                $store(self)
            }
        }

        impl Restore<$live> for $record {
            fn restore(&self) -> Result<$live, Flaw> {
                Ok($restore(self))
            }
        }
    };
}

plain!(bool, u8, u16, u32, u64, f32, [f32; 2], [[u32; 2]; 2], String, Name);
plain!(Id as u64: |id: &Id| id.to_bits(), |bits: &u64| Id::from_bits(*bits));
plain!(OrderId as u64: |id: &OrderId| id.0, |bits: &u64| OrderId(*bits));
plain!(AbilityKey as NonZeroU32: |key: &AbilityKey| key.0, |bits: &NonZeroU32| AbilityKey(*bits));
plain!(Team as u8: |team: &Team| team.number(), |number: &u8| Team::new(*number));

impl Store<[f32; 2]> for Vec2 {
    fn store(&self) -> [f32; 2] {
        self.to_array()
    }
}

impl Restore<Vec2> for [f32; 2] {
    fn restore(&self) -> Result<Vec2, Flaw> {
        Some(Vec2::from(*self))
            .filter(|point| plane::is_sane(*point))
            .ok_or_else(|| Flaw::new(format!("{self:?} is out of bounds")))
    }
}

impl Store<([f32; 2], Option<f32>)> for Location {
    fn store(&self) -> ([f32; 2], Option<f32>) {
        (self.position(), self.height())
    }
}

impl Restore<Location> for ([f32; 2], Option<f32>) {
    fn restore(&self) -> Result<Location, Flaw> {
        let location = Location::of(self.0.into(), self.1);
        if location.is_sane() { Ok(location) } else { Err(Flaw::new(format!("{location} is out of bounds"))) }
    }
}

/// Version 1 knew no heights.
impl Store<([f32; 2], Option<f32>)> for [f32; 2] {
    fn store(&self) -> ([f32; 2], Option<f32>) {
        (*self, None)
    }
}

impl<L: Store<R>, R> Store<Option<R>> for Option<L> {
    fn store(&self) -> Option<R> {
        self.as_ref().map(L::store)
    }
}

impl<R: Restore<L>, L> Restore<Option<L>> for Option<R> {
    fn restore(&self) -> Result<Option<L>, Flaw> {
        self.as_ref().map(R::restore).transpose()
    }
}

/// A `()` in a record. ciborium writes that as null, which cbor4ii does not read as one.
#[derive(Serialize, Deserialize)]
#[serde(from = "IgnoredAny")]
pub struct Done;

impl From<IgnoredAny> for Done {
    fn from(_: IgnoredAny) -> Self {
        Self
    }
}

impl<T, L: Store<R>, R> Store<Result<Done, R>> for Result<T, L> {
    fn store(&self) -> Result<Done, R> {
        self.as_ref().map(|_| Done).map_err(L::store)
    }
}

impl<R: Restore<L>, L> Restore<Result<(), L>> for Result<Done, R> {
    fn restore(&self) -> Result<Result<(), L>, Flaw> {
        self.as_ref().map_or_else(|error| error.restore().map(Err), |Done| Ok(Ok(())))
    }
}

impl<L: Store<R>, R> Store<Box<R>> for Box<L> {
    fn store(&self) -> Box<R> {
        Box::new(L::store(self))
    }
}

impl<R: Restore<L>, L> Restore<Box<L>> for Box<R> {
    fn restore(&self) -> Result<Box<L>, Flaw> {
        R::restore(self).map(Box::new)
    }
}

/// Every kind of list is stored as a `Vec`. Plain loops make a fraction of the code that `collect` does.
macro_rules! lists {
    ($($list:ty),+) => {$(
        impl<L: Store<R>, R> Store<Vec<R>> for $list {
            fn store(&self) -> Vec<R> {
                let mut records: Vec<R> = Vec::with_capacity(self.len());
                for item in self.iter() {
                    records.push(item.store());
                }
                records
            }
        }

        impl<R: Restore<L>, L> Restore<$list> for Vec<R> {
            fn restore(&self) -> Result<$list, Flaw> {
                let mut list: Vec<L> = Vec::with_capacity(self.len());
                for record in self {
                    list.push(record.restore().map_err(|flaw| flaw.within(list.len()))?);
                }
                Ok(list.into())
            }
        }
    )+};
}

lists!(Vec<L>, Arc<[L]>);

macro_rules! tuples {
    ($(($($nth:tt $live:ident $record:ident),+))+) => {$(
        impl<$($live: Store<$record>, $record),+> Store<($($record),+)> for ($($live),+) {
            fn store(&self) -> ($($record),+) {
                ($(self.$nth.store()),+)
            }
        }

        impl<$($record: Restore<$live>, $live),+> Restore<($($live),+)> for ($($record),+) {
            fn restore(&self) -> Result<($($live),+), Flaw> {
                Ok(($(self.$nth.restore()?),+))
            }
        }
    )+};
}

tuples!((0 L0 R0, 1 L1 R1) (0 L0 R0, 1 L1 R1, 2 L2 R2));
