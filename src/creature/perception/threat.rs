//! The one measure of threat, by which a creature chooses whom to keep in mind, whom to fight and where to stand.

use super::memory::Memory;
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::Location;
use crate::base::plane::at_least;
use crate::creature::tactics;
use crate::creature::world::{BodyState, CompiledSpecies, Role, Timer};

/// Stands for the threat of what can do no harm, so that it can be divided by.
pub(crate) const HARMLESS: f32 = 1e-3;

/// The harm a second that a body can do to the creature, in health.
#[inline]
pub(super) fn power_of(me: &Situation, body: &BodyState, species: &CompiledSpecies) -> f32 {
    if body.is_disarmed() {
        0.0
    } else if species.has_steady_power {
        species.power
    } else {
        power_of_abilities(me, body, species)
    }
}

/// Adds up the harm a second that each of a body's attacks does to the creature.
#[inline(never)]
fn power_of_abilities(me: &Situation, body: &BodyState, species: &CompiledSpecies) -> f32 {
    let left = species.attacks().filter(|attack| me.world.timer(body, attack).ready_at != Timer::NEVER);
    left.fold(0.0, |power, attack| power + species.harm(attack, me.world.tags(me.body)) / attack.period)
}

/// The gap across which a body can harm the creature, if it has any [power](power_of).
#[inline]
pub(super) fn range_of(me: &Situation, body: &BodyState, species: &CompiledSpecies) -> f32 {
    if species.def.abilities.is_empty() { species.range } else { range_of_abilities(me, body, species) }
}

/// The longest range among a body's attacks that harm the creature or dash at it. An attack other than the main weapon
/// counts only when it is about to be ready.
#[inline(never)]
fn range_of_abilities(me: &Situation, body: &BodyState, species: &CompiledSpecies) -> f32 {
    let soon: u32 = me.world.clock.after(PERCEPTION.ability_soon);
    let tags = me.world.tags(me.body);
    let mut range: f32 = 0.0;
    for attack in species.attacks() {
        let ready_at: u32 = me.world.timer(body, attack).ready_at;
        let is_at_hand: bool = ready_at != Timer::NEVER && (attack.is_main || ready_at <= soon);
        if is_at_hand && (species.harm(attack, tags) > 0.0 || (attack.dash.is_some() && attack.accepts(tags))) {
            range = at_least(attack.def.range, range);
        }
    }
    range
}

/// The part of its `power` that an enemy at `at` can bring to bear on the creature. A turret far off has none.
#[inline]
pub(super) fn threat_of(me: &Situation, enemy: &BodyState, species: &CompiledSpecies, at: Location, power: f32) -> f32 {
    let can_come: bool = species.def.speed > 0.0 || enemy.role == Role::Actor;
    let reach = || range_of(me, enemy, species) + species.def.radius + me.radius();
    if can_come || at.distance(me.at) < reach() + PERCEPTION.out_of_play { power } else { 0.0 }
}

/// How little an enemy deserves a place in the creature's mind: its squared distance for each unit of threat. An enemy
/// that the creature was told to attack, or that has hit it, comes first. Only enemies in sight count as threats.
#[inline]
pub(super) fn remoteness(me: &Situation, memory: &Memory, enemy: &BodyState) -> f32 {
    const PRESSING: f32 = 1e15;
    let weight: f32 = if memory.is_revealed(me.now()) || me.is_subject(enemy) || me.is_breaching(enemy.id) {
        PRESSING
    } else if !memory.visible || tactics::is_dealt_with(me, enemy) {
        HARMLESS / PERCEPTION.doubt
    } else {
        let species: &CompiledSpecies = me.world.species(enemy);
        let threat: f32 = threat_of(me, enemy, species, memory.at, power_of(me, enemy, species));
        let interest: f32 = if me.species.is_choosy || !me.species.prefers.is_empty() {
            interest_by_preference(me, enemy, threat)
        } else {
            at_least(threat, HARMLESS)
        };
        let doubt: f32 = if memory.is_shunned(me.now()) { PERCEPTION.doubt } else { 1.0 };
        interest / (doubt * tactics::contest_for(me, enemy))
    };
    memory.at.distance_squared(me.at) / weight
}

/// An enemy that the creature prefers counts as the strongest of its team, and as so many times nearer. One that the
/// creature would not attack counts only by its threat.
#[inline(never)]
fn interest_by_preference(me: &Situation, enemy: &BodyState, threat: f32) -> f32 {
    const IGNORED: f32 = HARMLESS / 1000.0;
    let liking: f32 =
        if me.weapon_against(enemy).is_some() { me.species.prefers.on(me.world.tags(enemy)) } else { 0.0 };
    if liking > 1.0 {
        let strongest: f32 = me.world.indexes.teams.get(enemy.team.row()).map_or(0.0, |team| team.strongest);
        liking * liking * at_least(strongest, HARMLESS)
    } else {
        threat.max(liking * HARMLESS).max(IGNORED)
    }
}

#[cfg(test)]
mod tests {
    use crate::Body;
    use crate::creature::testing::Scene;

    #[test]
    fn a_threat_is_the_harm_a_second_that_can_reach_the_creature() {
        let mut scene = Scene::new(
            r#""hare": (), "wolf": (weapon: (damage: 6, cooldown: 0.5, range: 0.3)),
            "turret": (speed: 0, weapon: (damage: 10, cooldown: 1, range: 2))"#,
        );
        let hare = scene.add("hare", 0, [20.0, 20.0]);
        let enemies = [("wolf", 29.0), ("turret", 24.0), ("turret", 11.0), ("wolf", 13.0)]
            .map(|(species, x)| scene.add(species, 1, [x, 20.0]));
        scene.ai.set_body(enemies[3], Body::at([13.0, 20.0]).disarmed(true)).unwrap();
        scene.tick();
        let threats = enemies.map(|id| scene.contact(hare, id, |_, enemy| enemy.threat()));
        assert_eq!(threats, [12.0, 10.0, 0.0, 0.0]);
    }
}
