//! Making, ticking, saving and freeing the minds.

use crate::*;
use critters::{Ai, Footprints, Id, Location, Order, OrderId, Rules, Settings, Team, TeamKnowledge};
use std::collections::BTreeMap;
use std::ffi::c_char;

/// The minds of all creatures in a game, with the rules of combat and what each team knows.
pub struct CrittersMinds {
    pub(crate) ai: Ai,
    pub(crate) rules: Rules,
    pub(crate) knowledge: BTreeMap<Team, TeamKnowledge>,
    pub(crate) footprints: Footprints,
    /// Whether the last tick was on a grid, where heights are left to the game. It is not known before these minds' first tick.
    pub(crate) is_on_a_grid: Option<bool>,
    /// The orders with heights that were given before the first tick, each in the flat form that replaces it on a grid.
    pub(crate) flat_orders: Vec<(OrderId, Order)>,
    pub(crate) loans: Loans,
}

impl CrittersMinds {
    fn new(ai: Ai) -> Self {
        Self {
            ai,
            rules: Rules::new(),
            knowledge: BTreeMap::new(),
            footprints: Footprints::default(),
            is_on_a_grid: None,
            flat_orders: Vec::new(),
            loans: Loans::default(),
        }
    }

    /// The location of a point on the ground, which on a grid has the height 0.
    pub(crate) fn locate(&self, point: CrittersVec3) -> Location {
        if self.is_on_a_grid == Some(true) { Location::new(point.flat(), 0.0) } else { point.location() }
    }

    /// The location of a body's feet. A flyer keeps its height on a grid too.
    pub(crate) fn locate_body(&self, id: Id, point: CrittersVec3) -> Location {
        if point.up() != 0.0 && self.flies(id) { point.location() } else { self.locate(point) }
    }

    fn flies(&self, id: Id) -> bool {
        let species = self.ai.body_info(id).ok().and_then(|body| self.ai.bestiary().species(body.species));
        species.is_some_and(|species| species.flies.is_some())
    }

    /// Notes the kind of terrain. On coming to a grid, it brings down the orders, bodies and places that were given heights.
    fn adapt_to(&mut self, terrain: &CrittersTerrain) -> Checked {
        let is_a_grid: bool = matches!(terrain.ground, Ground::Grid(_));
        let flat_orders: Vec<(OrderId, Order)> = std::mem::take(&mut self.flat_orders);
        let was_on_a_grid: Option<bool> = self.is_on_a_grid.replace(is_a_grid);
        if was_on_a_grid == Some(true) || !is_a_grid {
            return Ok(());
        }
        for (order, steps) in flat_orders {
            self.ai.revise(order, steps)?;
        }
        let is_raised = |at: &Location| at.height().is_some_and(|height| height != 0.0);
        let lowered = |at: &Location| Location::new(at.position(), 0.0);
        for id in Vec::from_iter(self.ai.bodies().filter(|id| !self.flies(*id))) {
            let at: Location = self.ai.body_info(id)?.location;
            if is_raised(&at) {
                self.ai.teleport(id, lowered(&at))?;
            }
        }
        let raised = self.ai.places().filter(|(_, points)| points.iter().any(is_raised));
        for (name, points) in Vec::from_iter(raised.map(|(name, points)| (name.to_owned(), points.to_vec()))) {
            self.ai.set_place(&name, points.iter().map(lowered))?;
        }
        Ok(())
    }
}

/// Makes minds from the text of a `Bestiary(...)`. For one that includes files, go on to `critters_load_bestiary`. They
/// tick from 5 to 1,000 times a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_minds_new(
    bestiary: *const c_char,
    seed: u64,
    tick_rate: u32,
    made: *mut *mut CrittersMinds,
) -> CrittersStatus {
    guard(|| {
        let bestiary = utf8("bestiary", bestiary)?.parse()?;
        let settings = Settings::default().tick_rate(tick_rate);
        output("made", made)?.write(handle(CrittersMinds::new(Ai::with_settings(bestiary, seed, &settings)?)));
        Ok(())
    })
}

/// Frees the minds, and every array and text that they have given out. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_minds_free(minds: *mut CrittersMinds) {
    free(minds);
}

/// Swaps the species and behaviours, as a hot reload does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_bestiary(minds: *mut CrittersMinds, bestiary: *const c_char) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_bestiary(utf8("bestiary", bestiary)?.parse()?)?))
}

/// Lets every creature think once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_tick(minds: *mut CrittersMinds, terrain: *const CrittersTerrain) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        let terrain = shared("terrain", terrain)?;
        minds.adapt_to(terrain)?;
        let ai = &mut minds.ai;
        let terrain = terrain.terrain();
        on_threads(|| ai.tick(terrain));
        Ok(())
    })
}

/// A hash of the whole state, which is the same for the same calls on any platform and from any language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_hash(minds: *const CrittersMinds, hash: *mut u64) -> CrittersStatus {
    guard(|| {
        output("hash", hash)?.write(shared("minds", minds)?.ai.hash());
        Ok(())
    })
}

/// Saves the minds, and gives the bytes, which the library owns. A save holds the bestiary and keeps every id, but does
/// not hold the terrain, the rules or what teams know.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_save(
    minds: *mut CrittersMinds,
    first: *mut *const u8,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("save", (first, count), |_| ai.to_bytes())
    })
}

/// Makes minds from a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_load(bytes: *const u8, count: u32, made: *mut *mut CrittersMinds) -> CrittersStatus {
    guard(|| {
        let ai = Ai::from_bytes(array("bytes", bytes, count)?, &Settings::default())?;
        output("made", made)?.write(handle(CrittersMinds::new(ai)));
        Ok(())
    })
}

/// Copies the minds with their rules and what teams know, which is cheap enough for rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_minds_clone(
    minds: *const CrittersMinds,
    result: *mut *mut CrittersMinds,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, rules, knowledge, is_on_a_grid, flat_orders, .. } = shared("minds", minds)?;
        give(result, || {
            Ok(handle(CrittersMinds {
                rules: rules.clone(),
                knowledge: knowledge.clone(),
                is_on_a_grid: *is_on_a_grid,
                flat_orders: flat_orders.clone(),
                ..CrittersMinds::new(ai.clone())
            }))
        })
    })
}

/// Gives the number of ticks that have been run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_ticks(minds: *const CrittersMinds, result: *mut u32) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("minds", minds)?.ai.ticks())))
}

/// Gives the number of ticks in a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_tick_rate(minds: *const CrittersMinds, result: *mut u32) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("minds", minds)?.ai.tick_rate())))
}

/// Changes the number of ticks in a second, before the first body and the first tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_tick_rate(minds: *mut CrittersMinds, tick_rate: u32) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_tick_rate(tick_rate)?))
}

/// Gives the work that is spent on routes in one tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_route_budget(minds: *const CrittersMinds, result: *mut u32) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("minds", minds)?.ai.route_budget())))
}

/// Changes the work that is spent on routes in one tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_route_budget(minds: *mut CrittersMinds, budget: u32) -> CrittersStatus {
    guard(|| {
        unique("minds", minds)?.ai.set_route_budget(budget);
        Ok(())
    })
}

/// Makes room for this many more bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_reserve(minds: *mut CrittersMinds, additional: u32) -> CrittersStatus {
    guard(|| {
        unique("minds", minds)?.ai.reserve(additional as usize);
        Ok(())
    })
}
