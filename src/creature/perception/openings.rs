//! Which of its abilities a creature could use, on whom, and to what effect.

use super::contact::{Contact, Opening};
use super::memory::ContactKind;
use super::situation::Situation;
use crate::base::Location;
use crate::bestiary::Side;
use crate::creature::world::{BodyState, CompiledAbility, CompiledSpecies, PendingEffects, Timer, Use};
use crate::script::Stance;

/// It plans with an ability, and reckons with an enemy's, from this many seconds before that is ready.
pub(super) const SOON: f32 = 1.5;
/// It lobs a shot at where an enemy was known to be up to this many seconds ago.
const FRESH: f32 = 1.0;

/// Why an ability cannot be used, in words for an explanation.
pub(crate) type Unusable = &'static str;

pub(crate) fn unless(is_so: bool, why: Unusable) -> Result<(), Unusable> {
    if is_so { Err(why) } else { Ok(()) }
}

impl<'a> Situation<'a> {
    pub(crate) fn timer(&self, ability: &CompiledAbility) -> Timer {
        self.world.timers.timer(self.id(), ability)
    }

    /// Whether its body could use an ability, now or after the cooldown.
    pub(crate) fn is_able(&self, ability: &CompiledAbility) -> Result<(), Unusable> {
        unless(self.timer(ability).ready_at == Timer::NEVER, "no charges left")?;
        unless(self.body.status.is_stunned(), "stunned")?;
        unless(self.body.status.is_disarmed() && ability.def.target == Side::Enemy, "disarmed")
    }

    /// Whether it would use an ability by itself, given a target.
    pub(crate) fn is_willing(&self, ability: &CompiledAbility) -> Result<(), Unusable> {
        let timers = self.world.timers.get(self.id());
        let is_set = |bits: Option<u8>| bits.is_some_and(|bits| bits >> ability.number & 1 == 1);
        let holds_fire = self.stance == Stance::HoldFire && ability.def.target == Side::Enemy;
        self.is_able(ability)?;
        unless(ability.def.weight == 0.0, "used only by order")?;
        unless(self.assignment.task.is_some_and(|task| task.ability == Some(ability.key)), "kept for its order")?;
        unless(self.stance == Stance::Passive || holds_fire, "its stance forbids it")?;
        unless(self.world.clock.until(self.timer(ability).ready_at) > SOON, "cooling down")?;
        unless(is_set(timers.map(|timers| timers.unmet)), "its `when` does not hold")?;
        unless(is_set(timers.map(|timers| timers.crowded)), "its squad is full")
    }

    /// A bit for each ability that it is [willing](Self::is_willing) to use.
    #[inline(never)]
    pub(super) fn find_usable(&self) -> u8 {
        let willing = self.species.abilities().iter().filter(|ability| self.is_willing(ability).is_ok());
        willing.fold(0, |bits, ability| bits | 1 << ability.number)
    }

    pub(crate) fn usable_abilities(&self) -> impl Iterator<Item = &'a CompiledAbility> + use<'a> {
        let bits = self.usable;
        self.species.abilities().iter().filter(move |ability| bits >> ability.number & 1 == 1)
    }

    /// What an ability would be worth on a body, wherever that stands.
    pub(crate) fn worth(&self, ability: &CompiledAbility, target: &BodyState) -> Result<f32, Unusable> {
        let worth = Use { world: self.world, user: self.body, ability, target }.worth(|_| PendingEffects::default());
        unless(worth <= 0.0, "it would have no effect").map(|()| worth * ability.def.weight)
    }

    /// The same, for a contact that is a fit target.
    pub(crate) fn worth_on(&self, ability: &CompiledAbility, contact: &Contact) -> Result<f32, Unusable> {
        let side = if contact.memory.sort == ContactKind::Enemy { Side::Enemy } else { Side::Friend };
        let species = contact.species.filter(|_| side == ability.def.target).ok_or("no target")?;
        let is_unwanted = side == Side::Enemy && (self.species.prefers.on(&species.tags) == 0.0);
        let is_only_a_dash = ability.dash.is_some() && ability.def.effects.len() == 1;
        unless(!ability.accepts(&species.tags) || is_unwanted, "no target with the right tags")?;
        unless(!self.is_located(ability, contact), "no target in sight")?;
        unless(is_only_a_dash && side == Side::Enemy && contact.in_range, "in reach already")?;
        self.worth(ability, contact.body)
    }

    /// Whether it knows well enough where a contact is.
    pub(crate) fn is_located(&self, ability: &CompiledAbility, contact: &Contact) -> bool {
        let is_fresh = !contact.memory.missing && self.world.clock.since(contact.memory.seen) <= FRESH;
        contact.memory.visible || (ability.def.lobbed && is_fresh)
    }

    /// Whether an ability gets from where the creature stands to a contact, or else to a place.
    pub(crate) fn gets_to(
        &self,
        ability: &CompiledAbility,
        contact: Option<&Contact>,
        at: Location,
    ) -> Result<(), Unusable> {
        let gap = contact.map_or(self.at.distance(at) - self.radius(), |it| it.distance - it.touch).max(0.0);
        let is_clear =
            || contact.map_or_else(|| self.can_shoot_place(self.at, at), |it| self.can_shoot_body(self.at, it.body));
        let can_dash = || {
            let short = contact.map_or(0.0, |contact| contact.touch - self.radius());
            self.speed > 0.0 && self.can_walk(self.at, at.with_xy(at.xy.move_towards(self.at.xy, short)))
        };
        unless(gap > ability.def.range, "out of range")?;
        unless(gap < ability.def.min_range, "too near")?;
        unless(!ability.def.lobbed && !is_clear(), "no clear line")?;
        unless(ability.dash.is_some() && !can_dash(), "no straight way")
    }

    /// What it would fight another species with: its main weapon, or else any that does harm.
    pub(super) fn arms_against(&self, species: &CompiledSpecies) -> Option<&'a CompiledAbility> {
        let own = self.species;
        let serves = |ability: &&CompiledAbility| {
            let is_a_blank = !ability.is_harmful();
            (is_a_blank || own.harm(ability, species) > 0.0) && self.timer(ability).ready_at != Timer::NEVER
        };
        own.main_weapon().into_iter().chain(own.abilities().iter().filter(|ability| ability.is_a_weapon())).find(serves)
    }

    #[inline(never)]
    pub(super) fn opening(&self, contact: &Contact) -> Option<Opening> {
        let opening = |ability: &CompiledAbility| {
            self.worth_on(ability, contact).ok().map(|worth| Opening { ability: ability.number, worth })
        };
        self.usable_abilities().filter_map(opening).max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    /// Whether it has anything to fight with just now.
    #[inline]
    pub(crate) fn is_armed(&self) -> bool {
        let has_another = || self.species.abilities().iter().any(|it| it.is_a_weapon() && self.is_able(it).is_ok());
        self.species.main.is_some()
            && !self.body.status.is_disarmed()
            && (self.body.ready_at != Timer::NEVER || has_another())
    }
}
