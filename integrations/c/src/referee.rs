//! The pieces of the rules that a game can take over.

use crate::*;
use critters::{Blow, BoltPath, Id, Referee, Region, Shove, Strike};
use std::ffi::{c_char, c_void};

/// What a projectile strikes first on one tick's way.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersStrike {
    /// The body that it strikes, or nobody for a wall.
    pub id: u64,
    /// The share of the way at which it does, from 0 to 1. A negative one means that it strikes nothing.
    pub share: f32,
}

/// Decides pieces of a fight in place of the rules. Any function may be null. Each gets `user` first, and must not call the minds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CrittersRefereeCallbacks {
    /// Anything that the functions need.
    pub user: *mut c_void,
    /// Whether the rules carry out a use that a creature asks for.
    pub performs: Option<unsafe extern "C" fn(user: *mut c_void, by: u64, ability: *const c_char) -> bool>,
    /// Changes what a projectile strikes between two points. With the `threads` feature, several threads may ask at once.
    pub hit_test: Option<
        unsafe extern "C" fn(user: *mut c_void, by: u64, ends: *const CrittersVec3, strike: *mut CrittersStrike),
    >,
    /// Whether an ability affects a body that the rules have found within its reach.
    pub reaches: Option<unsafe extern "C" fn(user: *mut c_void, by: u64, ability: *const c_char, target: u64) -> bool>,
    /// The damage of a blow, given the usual one.
    pub damage:
        Option<unsafe extern "C" fn(user: *mut c_void, by: u64, target: u64, cause: *const c_char, usual: f32) -> f32>,
    /// Whether a body with no health left dies.
    pub dies: Option<unsafe extern "C" fn(user: *mut c_void, id: u64) -> bool>,
    /// Changes what walls leave of a dash's or a knock-back's velocity, given the one that is `wanted`.
    pub slide: Option<
        unsafe extern "C" fn(user: *mut c_void, id: u64, wanted: *const CrittersVec3, velocity: *mut CrittersVec3),
    >,
}

// The game vouches for its functions.
unsafe impl Sync for CrittersRefereeCallbacks {}

impl Referee for CrittersRefereeCallbacks {
    fn performs(&self, by: Id, ability: &str) -> bool {
        self.performs.is_none_or(|ask| unsafe { ask(self.user, by.number(), c_string(ability).as_ptr()) })
    }

    fn hit_test(&self, path: &BoltPath) -> Option<Strike> {
        let usual: Option<Strike> = path.usual_strike();
        let Some(ask) = self.hit_test else { return usual };
        let mut strike = CrittersStrike {
            id: id_number(usual.and_then(|it| it.struck())),
            share: usual.map_or(-1.0, |it| it.share()),
        };
        let ends: [CrittersVec3; 2] = [path.start().into(), path.end().into()];
        unsafe { ask(self.user, path.bolt().by().number(), ends.as_ptr(), &mut strike) };
        (strike.share >= 0.0)
            .then(|| optional_id(strike.id).map_or(Strike::wall(strike.share), |id| Strike::body(id, strike.share)))
    }

    fn reach(&self, by: Id, ability: &str, _: &Region, reached: &mut Vec<Id>) {
        if let Some(ask) = self.reaches {
            reached
                .retain(|target| unsafe { ask(self.user, by.number(), c_string(ability).as_ptr(), target.number()) });
        }
    }

    fn damage(&self, blow: &Blow) -> f32 {
        self.damage.map_or(blow.damage, |ask| unsafe {
            ask(self.user, blow.by.number(), blow.target.number(), c_string(blow.cause).as_ptr(), blow.damage)
        })
    }

    fn dies(&self, id: Id) -> bool {
        self.dies.is_none_or(|ask| unsafe { ask(self.user, id.number()) })
    }

    fn slide(&self, shove: &Shove) -> [f32; 2] {
        let Some(ask) = self.slide else { return shove.usual_slide() };
        let [wanted, mut velocity] = [shove.velocity(), shove.usual_slide()].map(|flat| CrittersVec3::new(flat, 0.0));
        unsafe { ask(self.user, shove.id().number(), &wanted, &mut velocity) };
        velocity.flat()
    }
}

/// Plays a tick as `critters_rules_tick` does, with some pieces decided by the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_rules_tick_with(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
    referee: *const CrittersRefereeCallbacks,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, rules, .. } = unique("minds", minds)?;
        let terrain = shared("terrain", terrain)?.terrain();
        let referee = shared("referee", referee)?;
        on_threads(|| rules.tick_with(ai, terrain, referee));
        Ok(())
    })
}
