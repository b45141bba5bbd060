//! The one measure of threat, by which a creature chooses whom to keep in mind, whom to fight and where to stand.

use super::memory::Memory;
use super::openings::SOON;
use super::situation::Situation;
use crate::base::plane::at_least;
use crate::bestiary::{Side, Tactic};
use crate::creature::world::{BodyState, CompiledSpecies, Role, Timer};

/// Stands for the threat of what can do no harm, so that it can be divided by.
pub(super) const HARMLESS: f32 = 1e-3;
/// An enemy that cannot move is no threat from this far beyond its reach.
const OUT_OF_PLAY: f32 = 4.0;

/// What a body can do to the creature: its damage a second, and from how far off.
#[derive(Clone, Copy)]
pub(super) struct AttackPower {
    pub power: f32,
    pub range: f32,
}

impl AttackPower {
    pub const NONE: Self = Self { power: 0.0, range: 0.0 };

    #[inline(always)]
    pub fn of(me: &Situation, body: &BodyState) -> Self {
        let species = me.world.species(body);
        if me.world.proximity.bodies.are_all_simple || body.is_simple(species) {
            Self::of_weapon(species)
        } else {
            Self::by_abilities(me, body)
        }
    }

    #[inline(always)]
    pub fn of_weapon(species: &CompiledSpecies) -> Self {
        Self { power: species.power, range: species.range }
    }

    /// It counts all that has charges left and can harm the creature. Of the abilities, only those that are about to be
    /// ready add to the range, and a dash does so too.
    #[inline(never)]
    fn by_abilities(me: &Situation, body: &BodyState) -> Self {
        let (species, mut might) = (me.world.species(body), Self::NONE);
        for ability in species.repertoire().iter().filter(|ability| ability.def.target == Side::Enemy) {
            let (harm, ready_at) =
                (species.harm(ability, me.species), me.world.timers.timer(body.id, ability).ready_at);
            let is_at_hand = species.main == Some(ability.number) || me.world.clock.until(ready_at) <= SOON;
            let dashes = ability.dash.is_some() && ability.accepts(&me.species.tags);
            if ready_at != Timer::NEVER && !body.status.is_disarmed() {
                might.power += harm / ability.period;
                if is_at_hand && (harm > 0.0 || dashes) {
                    might.range = at_least(ability.def.range, might.range);
                }
            }
        }
        might
    }

    /// The damage a second that an enemy with this might can bring to bear on the creature.
    #[inline(always)]
    pub fn threat(self, me: &Situation, enemy: &BodyState, species: &CompiledSpecies, distance: f32) -> f32 {
        let can_come = species.def.speed > 0.0 || enemy.role == Role::Actor;
        let is_near = || distance < self.range + species.def.radius + me.radius() + OUT_OF_PLAY;
        if can_come || is_near() { self.power } else { 0.0 }
    }
}

/// How little an enemy deserves a place in its mind: the squared distance for each unit of threat. What it was ordered
/// to attack and what has hit it come first. Only those in sight count as threats.
#[inline(always)]
pub(super) fn remoteness(me: &Situation, memory: &Memory, enemy: &BodyState) -> f32 {
    const PRESSING: f32 = 1e15;
    const IN_DOUBT: f32 = 4.0;
    let (now, squared) = (me.world.clock.now, memory.at.distance_squared(me.at));
    let is_dealt_with = me.species.uses(Tactic::FocusFire) && enemy.is_doomed(now);
    let weight = if me.is_subject(enemy) || now < memory.revealed_until {
        PRESSING
    } else if !memory.visible || is_dealt_with {
        HARMLESS / IN_DOUBT
    } else {
        let doubt = if memory.is_shunned(now) { IN_DOUBT } else { 1.0 };
        let threat = AttackPower::of(me, enemy).threat(me, enemy, me.world.species(enemy), squared.sqrt());
        let interest =
            if me.species.has_target_rules { by_taste(me, enemy, threat) } else { at_least(threat, HARMLESS) };
        interest / doubt / me.contest_for(enemy)
    };
    squared / weight
}

/// An enemy that it prefers counts as the strongest of its team, and as so many times nearer. One that it would not attack
/// counts only by its threat.
#[inline(never)]
fn by_taste(me: &Situation, enemy: &BodyState, threat: f32) -> f32 {
    const IGNORED: f32 = HARMLESS / 1000.0;
    let species = me.world.species(enemy);
    let liking = if me.arms_against(species).is_some() { me.species.prefers.on(&species.tags) } else { 0.0 };
    let strongest = me.world.proximity.teams.get(enemy.team.row()).map_or(0.0, |team| team.strongest);
    if liking > 1.0 {
        liking * liking * at_least(strongest, HARMLESS)
    } else {
        threat.max(liking * HARMLESS).max(IGNORED)
    }
}
