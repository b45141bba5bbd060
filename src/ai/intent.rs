//! `Intent`: everything that a creature wants, in one value.

use super::{AbilityUse, Ai};
use crate::base::{Error, Id, Location};
use crate::creature::world::CompiledSpecies;
use crate::creature::{IntentState, Region};
use crate::terrain::Link;
use std::fmt;
use std::sync::Arc;

/// What a creature wants its body to do on this tick: how to move, what to shoot or use, and which link to take.
///
/// An intent borrows nothing, so a game can report to the [`Ai`] while it holds one.
#[derive(Clone, Debug)]
pub struct Intent {
    state: IntentState,
    extras: Option<Box<Extras>>,
}

/// The large parts of an intent. They are seldom there, and every creature's intent is copied on every tick.
#[derive(Clone, Debug)]
struct Extras {
    ability: Option<WantedAbility>,
    link: Option<Link>,
}

/// The owned form of an [`AbilityUse`]. It shares the table of species.
#[derive(Clone)]
struct WantedAbility {
    all_species: Arc<[CompiledSpecies]>,
    /// The row of the user's species in `all_species`.
    species: u16,
    /// The ability's index among the abilities of that species.
    number: u8,
    target: Option<Id>,
    at: Location,
    region: Option<Region>,
}

impl WantedAbility {
    fn as_use(&self) -> AbilityUse<'_> {
        let ability = &self.all_species[usize::from(self.species)].abilities()[usize::from(self.number)];
        AbilityUse { name: &ability.name, ability: &ability.def, target: self.target, at: self.at, region: self.region }
    }
}

impl fmt::Debug for WantedAbility {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_use().fmt(out)
    }
}

impl Ai {
    /// What one creature wants, as of the last tick. An actor wants nothing.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn intent(&self, id: Id) -> Result<Intent, Error> {
        self.intent_state(id).map(|state| self.build_intent(&state))
    }

    /// What each creature wants, as of the last tick. Actors are left out.
    #[inline]
    pub fn intents(&self) -> impl Iterator<Item = (Id, Intent)> {
        self.minds.filter_map_intents(|state| state.steered.then(|| (state.id, self.build_intent(state))))
    }

    pub(super) fn intent_state(&self, id: Id) -> Result<IntentState, Error> {
        self.body(id).map(|_| *self.minds.get::<IntentState>(id))
    }

    #[inline(always)]
    fn build_intent(&self, state: &IntentState) -> Intent {
        let is_called_off: bool = state.fire.is_some_and(|target| self.world.have_changed_sides(state.id, target));
        let fire: Option<Id> = if is_called_off { None } else { state.fire };
        let ability: Option<u8> = if is_called_off { None } else { state.ability };
        let has_extras: bool = ability.is_some() || state.takes_link;
        let extras: Option<Box<Extras>> =
            if has_extras { self.extras(state.id, ability, state.takes_link) } else { None };
        Intent { state: IntentState { fire, ability, ..*state }, extras }
    }

    #[inline(never)]
    fn extras(&self, id: Id, ability: Option<u8>, takes_link: bool) -> Option<Box<Extras>> {
        let ability: Option<WantedAbility> = ability.and_then(|number| self.wanted_ability(id, number));
        let link: Option<Link> = if takes_link { self.link(id).cloned() } else { None };
        (ability.is_some() || link.is_some()).then(|| Box::new(Extras { ability, link }))
    }

    fn wanted_ability(&self, id: Id, number: u8) -> Option<WantedAbility> {
        let AbilityUse { target, at, region, .. } = self.ability_use(id)?;
        let species: u16 = self.body(id).ok()?.species;
        Some(WantedAbility { all_species: self.world.species.clone(), species, number, target, at, region })
    }
}

impl Intent {
    /// The velocity that the creature wants, in cells a second. It already keeps clear of walls and neighbours, so a
    /// game can simply add it to the position.
    #[inline]
    pub fn velocity(&self) -> [f32; 2] {
        self.state.velocity.into()
    }

    /// The upward speed that a flyer wants, in cells a second. Together with [`velocity`](Self::velocity) it keeps the body
    /// clear of floors, roofs and walls. It is 0 for any other creature.
    #[inline]
    pub fn climb(&self) -> f32 {
        self.state.climb
    }

    /// The direction in which the creature looks, as a unit vector.
    #[inline]
    pub fn facing(&self) -> [f32; 2] {
        self.state.facing.into()
    }

    /// A smoothed facing for animation, as a unit vector. It follows the creature's overall heading and not each leg of
    /// its zig-zag, or else what the creature looks at, and turns at most 270 degrees a second. Sight and shots use
    /// [`facing`](Self::facing).
    #[inline]
    pub fn steady_facing(&self) -> [f32; 2] {
        self.state.steady_facing.into()
    }

    /// The enemy that the creature wants to shoot, which is in range and in the line of fire. The creature asks on
    /// every tick until the game calls [`Ai::report_shot`].
    #[inline]
    pub fn fire_at(&self) -> Option<Id> {
        self.state.fire.filter(|_| self.state.ability.is_none())
    }

    /// Where to point the shot or the ability that the creature asks for. It leads a moving target, with the weapon's `lag`
    /// and `scatter` and the team's [accuracy](crate::Difficulty). For a lobbed one it is where that should come down.
    #[inline]
    pub fn aim_point(&self) -> Option<Location> {
        (self.state.fire.is_some() || self.state.ability.is_some()).then_some(self.state.aim)
    }

    /// The ability that the creature wants to start, with its target. The creature asks on every tick, in place of any
    /// shot, until the game calls [`Ai::report_use`].
    #[inline]
    pub fn ability(&self) -> Option<AbilityUse<'_>> {
        self.extras.as_ref()?.ability.as_ref().map(WantedAbility::as_use)
    }

    /// Whether the creature wants to start an [`ability`](Self::ability).
    #[inline]
    pub fn uses_ability(&self) -> bool {
        self.ability().is_some()
    }

    /// The link that the creature is on, oriented in its direction of travel. The game moves the body to the far end as
    /// it sees fit, and then calls [`Ai::end_link`]. Until then the creature neither walks nor shoots.
    #[inline]
    pub fn link(&self) -> Option<&Link> {
        self.extras.as_ref()?.link.as_ref()
    }

    /// Whether the creature is on a [`link`](Self::link).
    #[inline]
    pub fn takes_link(&self) -> bool {
        self.link().is_some()
    }

    /// The item within reach that the creature wants to pick up.
    #[inline]
    pub fn pick_up(&self) -> Option<Id> {
        self.acts_on().filter(|_| self.state.collects)
    }

    /// Whether the creature wants to put down what it carries.
    #[inline]
    pub fn drops(&self) -> bool {
        self.state.drops
    }

    /// The target of the creature's top goal, if that goal is [acting](crate::Act::acting) on it now. [`Ai::goal`]
    /// names the goal.
    #[inline]
    pub fn acts_on(&self) -> Option<Id> {
        self.state.target.filter(|_| self.state.acts_at.is_some())
    }

    /// Where the creature's top goal is [acting](crate::Act::acting) now, whether the goal is about a place or a target.
    #[inline]
    pub fn acting_location(&self) -> Option<Location> {
        self.state.acts_at
    }

    /// The position of [`acting_location`](Self::acting_location) on the ground plane.
    #[inline]
    pub fn acts_at(&self) -> Option<[f32; 2]> {
        self.acting_location().map(|at| at.position())
    }

    /// The creature, actor or item that the creature's top goal is about.
    #[inline]
    pub fn target(&self) -> Option<Id> {
        self.state.target
    }
}
