//! Which of its weapons and abilities a creature could use, on whom, and to what effect.

use super::appraisal::Opening;
use super::contact::Contact;
use super::memory::ContactKind;
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::Location;
use crate::bestiary::{Ability, Side};
use crate::creature::decision::Goal;
use crate::creature::goal_key::Source;
use crate::creature::world::{Application, BodyState, CompiledAbility, CompiledSpecies, PendingEffects, Timer};
use crate::script::Stance;
use crate::terrain::Lob;

/// Why an ability cannot be used, in words for an explanation.
pub(crate) type Unusable = &'static str;

/// Fails with a reason if a condition holds.
#[inline]
pub(crate) fn unless(is_so: bool, why: Unusable) -> Result<(), Unusable> {
    if is_so { Err(why) } else { Ok(()) }
}

/// Some of a species' named abilities, with a bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct AbilitySet(u8);

impl AbilitySet {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn of(self, species: &CompiledSpecies) -> impl Iterator<Item = &CompiledAbility> {
        species.abilities().iter().filter(move |ability| self.0 >> ability.number & 1 == 1)
    }
}

/// An ability that a creature means to use on a goal's target or place.
#[derive(Clone, Copy)]
pub struct AbilityPlan<'a> {
    compiled: &'a CompiledAbility,
    worth: f32,
}

impl<'a> AbilityPlan<'a> {
    /// The ability's definition.
    pub fn ability(&self) -> &'a Ability {
        &self.compiled.def
    }

    /// The least and the greatest gap between the two bodies at which the ability is best used.
    pub fn best_range(&self) -> (f32, f32) {
        self.compiled.best_range
    }

    /// What the use would be worth in health, times the ability's weight. It is 0 for a use that was ordered.
    pub fn worth(&self) -> f32 {
        self.worth
    }
}

impl<'a> Situation<'a> {
    /// Whether the creature has anything to fight with just now: it is not disarmed, and not out of ammunition for good.
    #[inline]
    pub fn is_armed(&self) -> bool {
        let has_another = || self.species.abilities().iter().any(|it| it.is_a_weapon() && self.is_able(it).is_ok());
        self.species.main.is_some() && !self.body.is_disarmed() && (self.body.ready_at != Timer::NEVER || has_another())
    }

    /// Whether a status or the game has [disarmed](crate::Body::disarmed) the creature for now.
    #[inline]
    pub fn is_disarmed(&self) -> bool {
        self.body.is_disarmed()
    }

    /// Whether the creature has an ability for friends that it would use by itself, now or soon.
    pub fn can_help(&self) -> bool {
        self.species.abilities().iter().any(|it| it.def.target == Side::Friend && self.is_willing(it).is_ok())
    }

    /// The ability that would do most to a contact, among those that the creature would use by itself, now or soon.
    #[inline]
    pub fn best_ability_on(&self, contact: &Contact) -> Option<AbilityPlan<'a>> {
        let Opening { ability, worth } = contact.record.appraisal.opening?;
        Some(AbilityPlan { compiled: self.species.ability(ability)?, worth })
    }

    /// The ability that a goal is about: the one that its step named, or else the best one on its target. `None` if that
    /// has run out for good, or cannot affect the target.
    pub fn ability_for(&self, goal: &Goal) -> Option<AbilityPlan<'a>> {
        let task = self.assignment.task.as_ref().filter(|_| goal.source != Source::Reaction);
        let plan: AbilityPlan = match task.and_then(|task| task.ability) {
            Some(key) => AbilityPlan { compiled: self.species.find(key)?, worth: 0.0 },
            None => self.best_ability_on(goal.target?)?,
        };
        let accepts = |target: &Contact| {
            target.compiled_species().is_some_and(|_| plan.compiled.accepts(self.world.tags(target.body())))
        };
        (self.timer(plan.compiled).ready_at != Timer::NEVER && goal.target.is_none_or(accepts)).then_some(plan)
    }

    /// Whether the creature knows well enough where a goal's target or place is, to use an ability on it.
    pub fn can_aim(&self, plan: &AbilityPlan, goal: &Goal) -> bool {
        match goal.target {
            Some(target) => self.is_located(plan.compiled, target),
            None => self.assignment.task.as_ref().is_some_and(|task| task.is_about_a_place()),
        }
    }

    /// Whether an ability gets from where the creature stands to a goal's target or place.
    pub fn can_use_from_here(&self, plan: &AbilityPlan, goal: &Goal) -> bool {
        self.gets_to(plan.compiled, goal.target, goal.point).is_ok()
    }

    /// Whether the creature has begun a use that it was told to make, and waits for the effects to be over.
    pub fn awaits_effects(&self) -> bool {
        self.assignment.task.is_some() && !self.assignment.has_work_left()
    }

    #[inline]
    pub(crate) fn timer(&self, ability: &CompiledAbility) -> Timer {
        self.world.timer(self.body, ability)
    }

    /// Whether the creature has to stand still to use an ability.
    #[inline]
    pub(crate) fn has_windup(&self, ability: &CompiledAbility) -> bool {
        self.world.clock.ticks(ability.def.windup) > 0
    }

    /// Whether the creature's body could use an ability, now or after the cooldown.
    pub(crate) fn is_able(&self, ability: &CompiledAbility) -> Result<(), Unusable> {
        unless(self.timer(ability).ready_at == Timer::NEVER, "no charges left")?;
        unless(self.body.is_helpless(), "stunned")?;
        unless(self.body.is_disarmed() && ability.def.target == Side::Enemy, "disarmed")
    }

    /// Whether the creature would use an ability by itself, now or soon, if it had a target.
    pub(crate) fn is_willing(&self, ability: &CompiledAbility) -> Result<(), Unusable> {
        let timers = self.world.timers.get(self.id());
        let is_set = |bits: Option<u8>| bits.is_some_and(|bits| bits >> ability.number & 1 == 1);
        let holds_fire: bool = self.stance == Stance::HoldFire && ability.def.target == Side::Enemy;
        let is_ordered: bool = self.assignment.task.as_ref().is_some_and(|task| task.ability == Some(ability.key));
        self.is_able(ability)?;
        unless(ability.def.weight == 0.0, "used only by order")?;
        unless(is_ordered, "kept for its order")?;
        unless(self.stance == Stance::Passive || holds_fire, "its stance forbids it")?;
        unless(self.world.clock.until(self.timer(ability).ready_at) > PERCEPTION.ability_soon, "cooling down")?;
        unless(is_set(timers.map(|timers| timers.unmet)), "its `when` does not hold")?;
        unless(is_set(timers.map(|timers| timers.crowded)), "its squad is full")
    }

    /// The abilities for one side that the creature [is willing](Self::is_willing) to use.
    #[inline]
    pub(super) fn usable_abilities(&self, side: Side) -> AbilitySet {
        let willing = self.species.abilities().iter().filter(|it| it.def.target == side && self.is_willing(it).is_ok());
        AbilitySet(willing.fold(0, |bits, ability| bits | 1 << ability.number))
    }

    /// What an ability would be worth on a body, wherever that stands.
    pub(crate) fn worth(&self, ability: &CompiledAbility, target: &BodyState) -> Result<f32, Unusable> {
        let application = Application { world: self.world, user: self.body, ability, target };
        let worth: f32 = application.worth(|_| PendingEffects::default());
        unless(worth <= 0.0, "it would have no effect")?;
        Ok(worth * ability.def.weight)
    }

    /// What an ability would be worth on a contact, if that is a fit target for it.
    pub(crate) fn worth_on(&self, ability: &CompiledAbility, contact: &Contact) -> Result<f32, Unusable> {
        let side: Side = if contact.kind() == ContactKind::Enemy { Side::Enemy } else { Side::Friend };
        unless(side != ability.def.target, "no target")?;
        unless(!contact.body().is_body(), "no target")?;
        let is_unwanted: bool = side == Side::Enemy && self.preference_for(contact) == 0.0;
        let is_only_a_dash: bool = ability.dash.is_some() && ability.def.effects.len() == 1;
        unless(!ability.accepts(self.world.tags(contact.body())) || is_unwanted, "no target with the right tags")?;
        unless(!self.is_located(ability, contact), "no target in sight")?;
        unless(is_only_a_dash && side == Side::Enemy && contact.is_in_range(), "in reach already")?;
        self.worth(ability, contact.body())
    }

    /// Whether the creature knows well enough where a contact is, to use an ability on it.
    fn is_located(&self, ability: &CompiledAbility, contact: &Contact) -> bool {
        let is_fresh = || self.world.clock.since(contact.record.memory.seen) <= PERCEPTION.lob_memory;
        contact.is_visible() || (ability.def.lobbed && !contact.is_missing() && is_fresh())
    }

    /// Whether an ability gets from where the creature stands to a contact, or else to a place.
    pub(crate) fn gets_to(
        &self,
        ability: &CompiledAbility,
        contact: Option<&Contact>,
        at: Location,
    ) -> Result<(), Unusable> {
        let touch: f32 = contact.map_or(self.radius(), Contact::touching_distance);
        let gap: f32 = (contact.map_or_else(|| self.at.distance(at), Contact::distance) - touch).max(0.0);
        let is_clear = || match contact {
            Some(contact) => self.can_shoot_body(self.at, contact.body()),
            None => self.can_shoot_at(self.at, at),
        };
        let can_dash = || {
            let end: Location = at.with_xy(at.xy.move_towards(self.at.xy, touch - self.radius()));
            let beside: Location = end.with_xy(end.xy.move_towards(self.at.xy, self.radius()));
            self.speed > 0.0
                && (self.can_walk_between(self.at, end) || self.navigator().leap(self.at, beside).is_some())
        };
        unless(gap > ability.def.range, "out of range")?;
        unless(gap < ability.def.min_range, "too near")?;
        unless(!ability.def.lobbed && !is_clear(), "no clear line")?;
        unless(
            ability.def.lobbed && Lob::find(self.terrain(), self.at.raised(self.body.lift), at).is_none(),
            "no clear arc",
        )?;
        unless(ability.dash.is_some() && !can_dash(), "no straight way")
    }

    /// What the creature would fight a body with: its main weapon, or else any ability that harms that body.
    #[inline]
    pub(super) fn weapon_against(&self, body: &BodyState) -> Option<&'a CompiledAbility> {
        if self.species.is_choosy { self.choose_weapon_against(body) } else { self.species.main_weapon() }
    }

    #[inline(never)]
    fn choose_weapon_against(&self, body: &BodyState) -> Option<&'a CompiledAbility> {
        let own: &CompiledSpecies = self.species;
        let serves = |ability: &&CompiledAbility| {
            let fires_blanks: bool = !ability.is_harmful();
            (fires_blanks || own.harm(ability, self.world.tags(body)) > 0.0)
                && self.timer(ability).ready_at != Timer::NEVER
        };
        let others = || own.abilities().iter().filter(|ability| ability.is_a_weapon()).find(serves);
        own.main_weapon().filter(serves).or_else(others)
    }

    /// The one among some abilities that would do most to a contact.
    #[inline(never)]
    pub(super) fn best_opening(&self, abilities: AbilitySet, contact: &Contact) -> Option<Opening> {
        let opening = |ability: &CompiledAbility| {
            self.worth_on(ability, contact).ok().map(|worth| Opening { ability: ability.number, worth })
        };
        abilities.of(self.species).filter_map(opening).max_by(|a, b| a.worth.total_cmp(&b.worth))
    }
}
