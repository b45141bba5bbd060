//! The one measure of threat, by which a creature chooses whom to keep in mind, whom to fight and where to stand.

use super::memory::Memory;
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::Location;
use crate::base::plane::at_least;
use crate::bestiary::Side;
use crate::creature::tactics;
use crate::creature::world::{BodyState, CompiledSpecies, Role, Timer};

/// Stands for the threat of what can do no harm, so that it can be divided by.
pub(crate) const HARMLESS: f32 = 1e-3;

/// What a body can do to the creature.
#[derive(Clone, Copy)]
pub(super) struct AttackPower {
    /// The harm a second, in health.
    pub power: f32,
    /// The gap between the two bodies across which the harm can be done.
    pub range: f32,
}

impl AttackPower {
    pub const NONE: Self = Self { power: 0.0, range: 0.0 };

    #[inline]
    pub fn of(me: &Situation, body: &BodyState, species: &CompiledSpecies) -> Self {
        if body.is_disarmed() {
            Self::NONE
        } else if species.has_target_rules || species.needs_timers {
            Self::by_abilities(me, body, species)
        } else {
            Self { power: species.power, range: species.range }
        }
    }

    /// Counts every weapon and ability that has charges left and can harm the creature. An ability adds to the range
    /// only when it is about to be ready, and a dash does so too.
    #[inline(never)]
    fn by_abilities(me: &Situation, body: &BodyState, species: &CompiledSpecies) -> Self {
        let soon: u32 = me.world.clock.after(PERCEPTION.ability_soon);
        let mut all: Self = Self::NONE;
        for ability in species.abilities_and_weapon().iter().filter(|ability| ability.def.target == Side::Enemy) {
            let ready_at: u32 = me.world.timer(body, ability).ready_at;
            if ready_at == Timer::NEVER {
                continue;
            }
            let harm: f32 = species.harm(ability, me.world.tags(me.body));
            all.power += harm / ability.period;
            let is_at_hand: bool = ready_at <= soon || ability.is_main;
            if is_at_hand && (harm > 0.0 || (ability.dash.is_some() && ability.accepts(me.world.tags(me.body)))) {
                all.range = at_least(ability.def.range, all.range);
            }
        }
        all
    }

    /// The harm a second that an enemy at `at` can bring to bear on the creature. A turret far off has none.
    #[inline]
    pub fn threat(self, me: &Situation, enemy: &BodyState, species: &CompiledSpecies, at: Location) -> f32 {
        let can_come: bool = species.def.speed > 0.0 || enemy.role == Role::Actor;
        let is_near = || at.distance(me.at) < self.range + species.def.radius + me.radius() + PERCEPTION.out_of_play;
        if can_come || is_near() { self.power } else { 0.0 }
    }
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
        let threat: f32 = AttackPower::of(me, enemy, species).threat(me, enemy, species, memory.at);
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
