//! The small values that all records use.

use crate::base::{Failure, Id, Location, Origin, Team, WithOrigin, plane};
use crate::creature::KindId;
use crate::creature::world::AbilityKey;
use crate::save::codec::*;
use crate::squad::OrderId;
use glam::Vec2;
use rand_pcg::Pcg32;
use std::num::NonZeroU32;

/// The most ticks that a save has run. This leaves room to go on, at 30 a second, for over a hundred days.
pub const MAX_TICKS: u32 = 4_000_000_000;
/// The most that a save has counted of anything else, such as orders.
pub const MAX_COUNT: u64 = 1 << 62;

records! {
    newtype OrderId {};
    newtype AbilityKey {};

    enum Failure {
        "Unreachable": Unreachable, "Stuck": Stuck, "Lost": Lost, "NoTarget": NoTarget, "Unable": Unable, "Died": Died,
    };
}

stored! {
    [] Team: |team, out| team.number().encode(out), |value, reader| u8::decode(value, reader).map(Self::new);

    [] NonZeroU32: |number, out| number.get().encode(out), |value, reader| {
        Self::new(u32::decode(value, reader)?).ok_or_else(|| LoadError::new(&"it must not be 0"))
    };

    // Version 1 stored each id plus one.
    [] Id: |id, out| out.scalar(id.to_bits()), |value, reader| {
        let bits: Option<u64> = value.integer()?.checked_sub((reader.version == 1).into());
        bits.map(Self::from_bits).ok_or_else(|| LoadError::new(&"it must not be 0"))
    };

    // A goal kind is stored by name.
    [] KindId: |kind, out| out.kinds.name(Some(*kind)).clone().encode(out), |value, reader| {
        let name: &str = value.text()?;
        reader.kinds.find(name).ok_or_else(|| LoadError::new(&format_args!("there is no goal kind `{name}`")))
    };

    [] Vec2:
        |point, out| {
            out.begin_list(2);
            out.scalar(point.x);
            out.scalar(point.y);
        },
        |value, _| {
            let [x, y] = value.parts()?;
            let point = Self::new(x.float()?, y.float()?);
            if plane::is_sane(point) { Ok(point) } else { Err(out_of_bounds(point.into())) }
        };

    // A point and an optional height. Version 1 had only the point.
    [] Location: |location, out| out.tuple(&[&location.xy, &location.height()]), |value, reader| {
        if reader.version == 1 {
            return Vec2::decode(value, reader).map(Self::from);
        }
        let (point, height): (Vec2, Option<f32>) = Decode::decode(value, reader)?;
        let location = Self::of(point, height);
        if location.is_sane() { Ok(location) } else { Err(out_of_bounds(location)) }
    };

    [] Pcg32:
        |rng, out| out.fields(&[("state", &rng.state()), ("increment", &(rng.stream() << 1 | 1))]),
        |value, reader| {
            let increment: u64 = reader.field(value, "increment")?;
            ensure(increment % 2 == 1, "increment", "it must be odd")?;
            Ok(Self::from_state(reader.field(value, "state")?, increment >> 1))
        };

    [] Origin:
        |origin, out| {
            let file = out.files.name(&origin.file);
            write_origin(origin, &[("file", &file)], out);
        },
        |value, reader| {
            let mut origin = Self { file: reader.field(value, "file")?, line: 0, column: 0, length: 0 };
            read_origin(&mut origin, value, reader)?;
            Ok(origin)
        };

    // Where something was written is no part of a hash.
    [T] WithOrigin<T>:
        |located, out| match out.is_hashing() {
            true => located.it.encode(out),
            false => out.fields(&[("it", &located.it), ("origin", &located.origin)]),
        },
        |value, reader| Ok(Self { it: reader.field(value, "it")?, origin: reader.field(value, "origin")? });
}

fields!(write_origin(Origin), read_origin(Origin) { "line": line, "column": column, "length": length });

fn out_of_bounds(location: Location) -> LoadError {
    LoadError::new(&format_args!("{location} is out of bounds"))
}
