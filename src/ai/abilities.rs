//! Abilities: what a creature asks to use, what the game reports, and what is ready.

use super::Ai;
use crate::base::{DefinitionFault, Error, Id, Location};
use crate::bestiary::Ability;
use crate::creature::assignment::Assignment;
use crate::creature::combat::Shot;
use crate::creature::perception::Perception;
use crate::creature::world::{AbilityKey, BodyState, CompiledAbility, Timer};
use crate::creature::{IntentState, Region};
use crate::terrain::Terrain;

/// An ability that a creature wants to start.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AbilityUse<'a> {
    /// The ability's name.
    pub name: &'a str,
    /// The ability's definition.
    pub ability: &'a Ability,
    /// The body to use the ability on, which may be the creature itself. An order to use it at a place gives none.
    pub target: Option<Id>,
    /// The place that was ordered, or where the creature believes the target to be.
    pub at: Location,
    /// The ground that the ability covers if it starts now, if it has a shape.
    pub region: Option<Region>,
}

/// The cooldown and charges of one of a body's abilities.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AbilityState<'a> {
    /// The ability's name.
    pub name: &'a str,
    /// The ability's definition.
    pub ability: &'a Ability,
    /// Seconds until the cooldown or reload is over, or 0 if the ability is ready. `None` if it has run out for good.
    pub ready_in: Option<f32>,
    /// The charges that the ability has, or will have once it is ready. `None` if its uses are not counted.
    pub charges: Option<u32>,
}

impl Ai {
    /// The ability that a creature wants to start, as [`Intent::ability`](crate::Intent::ability) gives it. This result
    /// borrows the `Ai`, so prefer the intent's if you go on to call [`report_use`](Self::report_use).
    pub fn ability_use(&self, id: Id) -> Option<AbilityUse<'_>> {
        let body: &BodyState = self.body(id).ok()?;
        let species = self.world.species(body);
        let intent: IntentState = *self.minds.get::<IntentState>(id);
        let ability: &CompiledAbility = species.abilities().get(usize::from(intent.ability?))?;
        let at: Location = match intent.fire {
            Some(target) if self.world.have_changed_sides(id, target) => return None,
            Some(target) => self.believed_location(id, target)?,
            None => self.minds.get::<Assignment>(id).task.filter(|task| task.ability == Some(ability.key))?.point,
        };
        let region: Option<Region> = ability.region(body.at, species.def.radius, at.xy - body.at.xy);
        Some(AbilityUse { name: &ability.name, ability: &ability.def, target: intent.fire, at, region })
    }

    /// Where a creature remembers a target to be, if that is an enemy in its mind, and otherwise where the target is.
    fn believed_location(&self, id: Id, target: Id) -> Option<Location> {
        let perception = self.minds.get::<Perception>(id);
        let remembered = perception.enemies.iter().find(|enemy| enemy.memory.id == target);
        remembered.map(|enemy| enemy.memory.at).or(self.world.get(target).map(|body| body.at))
    }

    /// Says that a creature or actor has begun to use an ability, on a target if it has one. Its windup and cooldown
    /// start, a charge is spent, and friends count on its effects. The effects are the game's to apply. An order to use
    /// the ability is done once its windup is over and its projectile or dash has had time to arrive. The weapons have
    /// the names [`Ability::WEAPON`] and [`Ability::SIDEARM`].
    ///
    /// # Errors
    /// If the user's id is stale, or its species has no such ability.
    pub fn report_use(&mut self, by: Id, ability: &str, target: Option<Id>) -> Result<(), Error> {
        let number: u8 = self.find_ability(by, ability)?.number;
        self.begin_use(by, number, target);
        Ok(())
    }

    /// Begins a living body's use of the ability or the weapon with this number.
    pub(crate) fn begin_use(&mut self, by: Id, number: u8, target: Option<Id>) {
        let body: &BodyState = &self.world.rows[by.row()];
        let used: &CompiledAbility = &self.world.species(body).all_abilities[usize::from(number)];
        if used.is_named() {
            let mut assignment = self.minds.assignment_mut(by);
            if let Some(task) =
                assignment.task.filter(|task| task.ability == Some(used.key) && task.effects_end.is_none())
            {
                let aimed_at: Location = target.and_then(|id| self.world.get(id)).map_or(task.point, |body| body.at);
                assignment.await_effects(self.world.clock.after(used.delay(body.at.distance(aimed_at))));
            }
        }
        self.world.begin_use(by, number, target);
    }

    /// Where a body should point a weapon or an ability to hit a target now, with its lead, lag and scatter. Call this when
    /// a windup ends, since [`Intent::aim_point`](crate::Intent::aim_point) is of the moment when it starts.
    ///
    /// # Errors
    /// If an id is stale, or the user's species has no such ability.
    pub fn aim_point(&self, by: Id, ability: &str, target: Id, terrain: &dyn Terrain) -> Result<Location, Error> {
        let target: &BodyState = self.body(target)?;
        Ok(self.shot(self.body(by)?, self.find_ability(by, ability)?, Some(target), target.at, terrain).aim_point())
    }

    /// A use of an ability that goes off on the tick that has just been run.
    pub(crate) fn shot<'a>(
        &'a self,
        user: &'a BodyState,
        ability: &'a CompiledAbility,
        target: Option<&'a BodyState>,
        at: Location,
        terrain: &'a dyn Terrain,
    ) -> Shot<'a> {
        Shot {
            world: &self.world,
            terrain,
            user,
            ability,
            target,
            at,
            luck: (self.seed, self.world.clock_of_last_tick().now),
        }
    }

    /// A body's abilities, in the order of their names. The list is empty for a stale id.
    pub fn abilities(&self, id: Id) -> impl Iterator<Item = AbilityState<'_>> {
        let states =
            move |body| self.world.species(body).abilities().iter().map(move |ability| self.state_of(body, ability));
        self.body(id).into_iter().flat_map(states)
    }

    /// One of a body's abilities, or its [weapon](Ability::WEAPON) or [sidearm](Ability::SIDEARM), if it has that.
    pub fn ability(&self, id: Id, name: &str) -> Option<AbilityState<'_>> {
        let body: &BodyState = self.body(id).ok()?;
        Some(self.state_of(body, self.world.species(body).find(AbilityKey::of(name))?))
    }

    fn state_of<'a>(&self, body: &BodyState, ability: &'a CompiledAbility) -> AbilityState<'a> {
        let Timer { ready_at, spent } = self.world.timer(body, ability);
        AbilityState {
            name: &ability.name,
            ability: &ability.def,
            ready_in: (ready_at != Timer::NEVER).then(|| self.world.clock.until(ready_at)),
            charges: ability.def.charges.map(|charges| charges.saturating_sub(spent)),
        }
    }

    /// The ability or the weapon of this name that a body can use.
    pub(crate) fn find_ability(&self, id: Id, name: &str) -> Result<&CompiledAbility, Error> {
        let all = self.world.species(self.body(id)?).all_abilities.iter().filter(|it| &*it.name != Ability::ON_DEATH);
        let unknown = || DefinitionFault::unknown("ability", name, all.clone().map(|each| &*each.name)).into();
        all.clone().find(|each| &*each.name == name).ok_or_else(unknown)
    }

    /// Tests each ability's `when`, and whether its user's squad has room to spawn. Minds cannot see scripts or squads,
    /// so they read the results.
    pub(crate) fn check_conditions(&mut self, terrain: Option<&dyn Terrain>) {
        let has_a_condition = |ability: &CompiledAbility| ability.def.when.is_some() || ability.squad_limit.is_some();
        if !self.world.species.iter().any(|species| species.abilities().iter().any(has_a_condition)) {
            return;
        }
        for row in 0..self.world.timers.0.len() {
            if self.world.timers.0[row].is_none() {
                continue;
            }
            let body = &self.world.rows[row];
            let mut unmet = 0;
            let mut crowded = 0;
            let squad = body.squad.checked_sub(1).map_or(0, |row| self.orders.names.squads[row as usize].members.len());
            for ability in self.world.species(body).abilities() {
                let holds = |when| self.view(&[body.id], terrain).holds(when, 1, self.seed);
                unmet |= u8::from(ability.def.when.as_ref().is_some_and(|when| !holds(&when.0))) << ability.number;
                crowded |= u8::from(ability.squad_limit.is_some_and(|most| squad >= most as usize)) << ability.number;
            }
            if let Some(timers) = &mut self.world.timers.0[row] {
                timers.unmet = unmet;
                timers.crowded = crowded;
            }
        }
    }
}
