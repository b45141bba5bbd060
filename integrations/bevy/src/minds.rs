//! The resource that holds all minds, and which entity each belongs to.

use crate::body::Mind;
use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use critters::{Ai, Bestiary, Error, Id, Settings};
use std::collections::BTreeMap;
use std::time::Duration;

/// The resource that holds the AI of all creatures. It exists before any system of the game runs.
///
/// The methods of this resource take entities. For the rest, such as places, facts, signals and relations, use
/// [`ai`](Self::ai).
#[derive(Resource)]
pub struct Minds {
    /// The library's interface. Leave adding, removing and ticking to the plugin.
    pub ai: Ai,
    /// Whether the game's bestiary has been loaded.
    pub(crate) has_bestiary: bool,
    pub(crate) settings: Settings,
    seed: u64,
    ids: EntityHashMap<Id>,
    pub(crate) entities: BTreeMap<Id, Entity>,
    /// For each creature that the plugin carries along a link, the share of the link that it has crossed.
    pub(crate) crossings: BTreeMap<Id, f32>,
    /// The change tick that the `Ground` had when the minds were last told of it.
    pub(crate) known_ground: Option<Tick>,
}

fn rate_of(timestep: Duration) -> f64 {
    timestep.as_secs_f64().recip()
}

impl Minds {
    pub(crate) fn new(seed: u64, settings: Settings, timestep: Duration) -> Result<Self, Error> {
        let ai = Ai::with_settings(
            Bestiary::standard(),
            seed,
            &settings.clone().tick_rate(rate_of(timestep).round() as u32),
        )?;
        Ok(Self {
            ai,
            has_bestiary: false,
            settings,
            seed,
            ids: default(),
            entities: default(),
            crossings: default(),
            known_ground: None,
        })
    }

    /// Replaces the `Ai`, and forgets which entity each id belonged to.
    pub(crate) fn replace(&mut self, ai: Ai) {
        self.ai = ai;
        self.ids.clear();
        self.entities.clear();
        self.crossings.clear();
    }

    /// Replaces the `Ai` with an empty one of the same bestiary, seed and tick rate.
    pub(crate) fn start_afresh(&mut self) {
        let settings: Settings = self.settings.clone().tick_rate(self.ai.tick_rate());
        self.replace(
            Ai::with_settings(self.ai.bestiary().clone(), self.seed, &settings).expect("these were accepted before"),
        );
    }

    /// The kind of a creature's top goal, as from [`Ai::goal`].
    pub fn goal(&self, entity: Entity) -> Option<&str> {
        self.ai.goal(self.id(entity).ok()?).ok()
    }

    /// The name and the definition of a body's species.
    pub fn species(&self, id: Id) -> Option<(&str, &critters::Species)> {
        let name: &str = self.ai.body_info(id).ok()?.species;
        Some((name, self.ai.bestiary().species(name)?))
    }

    /// The library's id for the entity of a creature, an actor or an item.
    ///
    /// # Errors
    /// If the entity has no [`Mind`].
    pub fn id(&self, entity: Entity) -> Result<Id, Error> {
        self.ids.get(&entity).copied().ok_or_else(|| Error::Invalid(format!("the entity {entity} has no mind")))
    }

    /// The entity of an id, unless it is gone.
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// Reports that a shot has begun, as [`Ai::report_shot`] does, but with entities.
    ///
    /// # Errors
    /// If the shooter has no mind.
    pub fn report_shot(&mut self, by: Entity, target: Option<Entity>) -> Result<(), Error> {
        self.ai.report_shot(self.id(by)?, self.optional_id(target))
    }

    /// Reports that the use of an ability has begun, as [`Ai::report_use`] does, but with entities.
    ///
    /// # Errors
    /// If the user has no mind, or no such ability.
    pub fn report_use(&mut self, by: Entity, ability: &str, target: Option<Entity>) -> Result<(), Error> {
        self.ai.report_use(self.id(by)?, ability, self.optional_id(target))
    }

    /// Reports that a body was hit, as [`Ai::report_damage`] does, but with entities.
    ///
    /// # Errors
    /// If the target has no mind, or the amount is not finite.
    pub fn report_damage(&mut self, target: Entity, amount: f32, by: Option<Entity>) -> Result<(), Error> {
        self.ai.report_damage(self.id(target)?, amount, self.optional_id(by))
    }

    fn optional_id(&self, entity: Option<Entity>) -> Option<Id> {
        self.ids.get(&entity?).copied()
    }

    /// Records that an entity stands for an id, and returns the component to insert on it.
    pub(crate) fn link(&mut self, entity: Entity, id: Id) -> Mind {
        self.ids.insert(entity, id);
        self.entities.insert(id, entity);
        Mind(id)
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(id) = self.ids.remove(&entity) {
            self.entities.remove(&id);
            _ = self.ai.remove(id); // The game may have done so itself.
        }
    }
}

/// Gives the minds the rate of `Time<Fixed>`. They refuse a change after their first body or tick, and then this warns.
pub(crate) fn keep_time(mut minds: ResMut<Minds>, time: Res<Time<Fixed>>) {
    let wanted: f64 = rate_of(time.timestep());
    if minds.ai.tick_rate() != wanted.round() as u32 {
        _ = minds.ai.set_tick_rate(wanted.round() as u32);
    }
    let rate: u32 = minds.ai.tick_rate();
    if (f64::from(rate) - wanted).abs() > 0.01 {
        warn_once!(
            "Critters keeps time at {rate} ticks a second, not {wanted:.2}. Give `Time<Fixed>` a whole rate from 5 to 1,000 before the first tick"
        );
    }
}
