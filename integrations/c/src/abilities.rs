//! What the bestiary says of species, abilities and statuses, and the state of a body's abilities.

use crate::*;
use critters::{AbilityState, Ai, Species};
use serde_json::Value;
use std::ffi::c_char;

/// The state of one of a body's abilities.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersAbility {
    /// The ability's name.
    pub name: *const c_char,
    /// Seconds until it is ready, which is infinite if it has run out for good.
    pub ready_in: f32,
    /// Its charges, or -1 if its uses are not counted.
    pub charges: i32,
}

fn translate(state: AbilityState, texts: &mut Texts) -> CrittersAbility {
    CrittersAbility {
        name: texts.keep(state.name),
        ready_in: state.ready_in.unwrap_or(f32::INFINITY),
        charges: state.charges.map_or(-1, |charges| charges as i32),
    }
}

pub(crate) fn species_of<'a>(ai: &'a Ai, name: &str) -> Checked<&'a Species> {
    ai.bestiary().species(name).map_or_else(|| invalid(format!("there is no species `{name}`")), Ok)
}

/// The value at a path such as `species.wolf.weapon.damage` or `statuses.poisoned`.
fn look_up(ai: &Ai, path: &str) -> Checked<Value> {
    // A name may have dots in it.
    let after = |section: &str, name: &str| {
        path.strip_prefix(section)?.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let species = ai
        .bestiary()
        .all_species()
        .filter_map(|(name, it)| Some((after("species.", name)?, serde_json::to_value(it).ok()?)));
    let statuses = ai
        .bestiary()
        .all_statuses()
        .filter_map(|(name, it)| Some((after("statuses.", name)?, serde_json::to_value(it).ok()?)));
    let found: Option<Value> =
        species.chain(statuses).find_map(|(rest, whole)| whole.pointer(&rest.replace('.', "/")).cloned());
    found.map_or_else(
        || invalid(format!("the bestiary has nothing at `{path}`; a path is like `species.wolf.weapon.damage`")),
        Ok,
    )
}

/// Gives the names of all species, each with its full health.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_species(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersNamed,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("species", (first, count), |texts| {
            ai.bestiary()
                .all_species()
                .map(|(name, it)| CrittersNamed { name: texts.keep(name), value: it.health })
                .collect()
        })
    })
}

/// Gives a number of the bestiary by its path, such as `species.wolf.weapon.damage`, `species.medic.abilities.mend.effects.0.Heal`
/// or `statuses.poisoned.speed`. Lengths are in metres. True is 1, and false or a value that is left out is 0. This is slow, so ask once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_bestiary_number(
    minds: *const CrittersMinds,
    path: *const c_char,
    result: *mut f32,
) -> CrittersStatus {
    guard(|| {
        let path: &str = utf8("path", path)?;
        give(result, || match look_up(&shared("minds", minds)?.ai, path)? {
            Value::Null => Ok(0.0),
            Value::Bool(flag) => Ok(flag.into()),
            other => other
                .as_f64()
                .map_or_else(|| invalid(format!("`{path}` is no number, but {other}")), |number| Ok(number as f32)),
        })
    })
}

/// Gives any part of a species or a status as JSON, by a path such as `species.wolf` or `species.wolf.abilities`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_bestiary_json(
    minds: *mut CrittersMinds,
    path: *const c_char,
    result: *mut *const c_char,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let json: String = look_up(ai, utf8("path", path)?)?.to_string();
        loans.value("bestiary_json", result, |texts| texts.keep(&json))
    })
}

/// Gives the state of a body's abilities, in the order of their names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_abilities(
    minds: *mut CrittersMinds,
    id: u64,
    first: *mut *const CrittersAbility,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let states = ai.abilities(read_id(id)?);
        loans.list("abilities", (first, count), |texts| states.map(|state| translate(state, texts)).collect())
    })
}

/// Gives the state of one ability of a body, or of its `$weapon` or `$sidearm`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_ability(
    minds: *mut CrittersMinds,
    id: u64,
    name: *const c_char,
    result: *mut CrittersAbility,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let id = read_id(id)?;
        let name = utf8("name", name)?;
        ai.body_info(id)?;
        let Some(state) = ai.ability(id, name) else { return invalid(format!("there is no ability `{name}`")) };
        loans.value("ability", result, |texts| translate(state, texts))
    })
}

/// Gives where a body should point an ability, or its `$weapon`, to hit a target now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_aim_point(
    minds: *const CrittersMinds,
    terrain: *const CrittersTerrain,
    by: u64,
    ability: *const c_char,
    target: u64,
    result: *mut CrittersVec3,
) -> CrittersStatus {
    guard(|| {
        give(result, || {
            let ai: &Ai = &shared("minds", minds)?.ai;
            let terrain = shared("terrain", terrain)?.terrain();
            Ok(ai.aim_point(read_id(by)?, utf8("ability", ability)?, read_id(target)?, terrain)?.into())
        })
    })
}
