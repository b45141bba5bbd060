//! What the game says between ticks. Where an id is optional, `CRITTERS_NOBODY` stands for none.

use crate::*;
use critters::{Hazard, Team};
use std::ffi::c_char;

/// Something to step out of the way of, such as a bolt, a grenade or a fire.
#[repr(C)]
pub struct CrittersHazard {
    /// Where the hazard is.
    pub position: CrittersVec3,
    /// The hazard's velocity, in units a second.
    pub velocity: CrittersVec3,
    /// The radius within which the hazard does harm.
    pub radius: f32,
    /// Seconds since the hazard appeared.
    pub age: f32,
    /// Seconds until the hazard ends.
    pub left: f32,
    /// If `spares_team` is set, the hazard harms only the enemies of this team.
    pub team: u8,
    /// Whether `team` applies.
    pub spares_team: bool,
    /// Whether the hazard does harm for as long as it lasts, as fire does.
    pub lasting: bool,
}

impl CrittersHazard {
    /// Gives a hazard the times and the team of this one.
    fn complete(&self, hazard: Hazard) -> Hazard {
        let hazard: Hazard = hazard.timed(self.age, self.left);
        let hazard: Hazard = if self.spares_team { hazard.fired_by(Team::new(self.team)) } else { hazard };
        if self.lasting { hazard.lasting() } else { hazard }
    }
}

/// Says that a shot has begun, at a target or at `CRITTERS_NOBODY`. It starts the cooldown, and can be heard.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_shot(minds: *mut CrittersMinds, by: u64, target: u64) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.report_shot(read_id(by)?, optional_id(target))?))
}

/// Says that a use of an ability has begun, on a target or on `CRITTERS_NOBODY`. Its effects are the game's to apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_use(
    minds: *mut CrittersMinds,
    by: u64,
    ability: *const c_char,
    target: u64,
) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.report_use(read_id(by)?, utf8("ability", ability)?, optional_id(target))?))
}

/// Says that a body was hit, by an attacker or by `CRITTERS_NOBODY`. Its health is still the game's to set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_damage(
    minds: *mut CrittersMinds,
    target: u64,
    amount: f32,
    by: u64,
) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.report_damage(read_id(target)?, amount, optional_id(by))?))
}

/// Makes a noise. At a loudness of 1 it carries as far as a shot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_noise(
    minds: *mut CrittersMinds,
    at: CrittersVec3,
    loudness: f32,
) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        Ok(minds.ai.report_noise(minds.locate(at), loudness)?)
    })
}

/// Reports hazards for the next tick. If one is refused, those before it are still reported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_hazards(
    minds: *mut CrittersMinds,
    hazards: *const CrittersHazard,
    count: u32,
) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        for it in array("hazards", hazards, count)? {
            let hazard = Hazard::new(minds.locate(it.position), it.velocity.flat(), metres(it.radius));
            minds.ai.report_hazard(it.complete(hazard.climbing(it.velocity.up())))?;
        }
        Ok(())
    })
}

/// Says that the game has taken a creature along its link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_end_link(minds: *mut CrittersMinds, id: u64) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.end_link(read_id(id)?)?))
}

/// Reports a hazard over a cone, a line or a circle. The position, velocity and radius of `hazard` are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_hazard_over(
    minds: *mut CrittersMinds,
    region: CrittersRegion,
    hazard: CrittersHazard,
) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        Ok(minds.ai.report_hazard(hazard.complete(Hazard::over(region.read(minds)?)))?)
    })
}
