//! The statuses of one body.

use crate::base::{Id, Name};
use crate::bestiary::{MAX_FACTOR, Species};
use crate::creature::world::{ActiveStatus, BodyState, BodyStatuses, StatusFactors, StatusSummary, WorldState};
use crate::save::codec::*;
use glam::Vec2;

/// An [`ActiveStatus`] with its name in place of its definition.
struct NamedStatus {
    name: Name,
    by: Id,
    given: u32,
    ends: u32,
    next_pulse: u32,
    absorbs: f32,
    factors: Option<StatusFactors>,
}

records! {
    struct NamedStatus {
        "name": name, "by": by, "given": given, "ends": ends, "next_pulse": next_pulse,
        "absorbs": absorbs [0.0..=Species::MAX_HEALTH],
        "factors": factors,
    };

    struct StatusFactors { "speed": speed [0.0..=MAX_FACTOR], "damage_dealt": damage_dealt [0.0..=MAX_FACTOR] };
}

/// Writes where the body faces and a list of its statuses, or null if it has none.
pub fn write_statuses(statuses: Option<&BodyStatuses>, out: &mut Encoder) {
    let named = |it: &ActiveStatus| {
        let ActiveStatus { by, given, ends, next_pulse, absorbs, factors, .. } = *it;
        NamedStatus { name: it.status.name.clone(), by, given, ends, next_pulse, absorbs, factors }
    };
    statuses.map(|statuses| (statuses.facing, Vec::from_iter(statuses.all.iter().map(named)))).encode(out);
}

/// Gives a body that is not yet in the world its statuses.
pub fn read_statuses(
    world: &mut WorldState,
    body: &mut BodyState,
    value: &CborValue,
    reader: &mut DecodeContext,
) -> Result<(), LoadError> {
    let Some((facing, named)) = Option::<(Vec2, Vec<NamedStatus>)>::decode(value, reader)? else { return Ok(()) };
    let mut all: Vec<ActiveStatus> = Vec::new();
    for NamedStatus { name, by, given, ends, next_pulse, absorbs, factors } in named {
        let status =
            world.status_table.find(&name).ok_or_else(|| LoadError::new(&"there is no such status").within(&name))?;
        ensure(all.iter().all(|it| it.status.name != name), "name", "a body has it twice")?;
        all.push(ActiveStatus { status: status.clone(), by, given, ends, next_pulse, absorbs, factors });
    }
    ensure(!all.is_empty(), "statuses", "the list is empty")?;
    body.statuses = StatusSummary::of(&all);
    world.statuses.insert(body.id, BodyStatuses { all, facing });
    Ok(())
}
