//! The resource that holds all minds, and which entity each belongs to.

use crate::ground::Ground;
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use critters::{Ai, Bestiary, Error, Id, Settings};
use std::time::Duration;

/// The resource that holds the AI of all creatures. It exists from `Startup` on.
///
/// The methods of this resource take entities. For the rest, such as places, facts, signals and relations, use
/// [`ai`](Self::ai).
#[derive(Resource)]
pub struct Minds {
    /// The library's interface. Leave adding, removing and ticking to the plugin.
    pub ai: Ai,
    /// How many times the bestiary has been set, so that systems can notice a new one.
    pub(crate) edition: u32,
    ids: EntityHashMap<Id>,
    entities: HashMap<Id, Entity>,
}

fn rate_of(timestep: Duration) -> u32 {
    timestep.as_secs_f32().recip().round() as u32
}

impl Minds {
    pub(crate) fn new(seed: u64, settings: Settings, timestep: Duration) -> Result<Self, Error> {
        let ai = Ai::with_settings(Bestiary::standard(), seed, &settings.tick_rate(rate_of(timestep)))?;
        Ok(Self { ai, edition: 0, ids: default(), entities: default() })
    }

    /// The library's id for the entity of a creature, an actor or an item.
    ///
    /// # Errors
    /// If the entity has no [`Mind`](crate::prelude::Mind).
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
        self.ai.report_shot(self.id(by)?, self.known(target))
    }

    /// Reports that the use of an ability has begun, as [`Ai::report_use`] does, but with entities.
    ///
    /// # Errors
    /// If the user has no mind, or no such ability.
    pub fn report_use(&mut self, by: Entity, ability: &str, target: Option<Entity>) -> Result<(), Error> {
        self.ai.report_use(self.id(by)?, ability, self.known(target))
    }

    /// Reports that a body was hit, as [`Ai::report_damage`] does, but with entities.
    ///
    /// # Errors
    /// If the target has no mind, or the amount is not finite.
    pub fn report_damage(&mut self, target: Entity, amount: f32, by: Option<Entity>) -> Result<(), Error> {
        self.ai.report_damage(self.id(target)?, amount, self.known(by))
    }

    fn known(&self, entity: Option<Entity>) -> Option<Id> {
        self.ids.get(&entity?).copied()
    }

    pub(crate) fn link(&mut self, entity: Entity, id: Id) {
        self.ids.insert(entity, id);
        self.entities.insert(id, entity);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(id) = self.ids.remove(&entity) {
            self.entities.remove(&id);
            _ = self.ai.remove(id); // The game may have done so itself.
        }
    }
}

pub(crate) fn tick(mut minds: ResMut<Minds>, ground: Res<Ground>, time: Res<Time<Fixed>>) {
    let rate = minds.ai.tick_rate();
    if rate != rate_of(time.timestep()) {
        warn_once!("Critters keeps time at {rate} ticks a second. Set `Time<Fixed>` before the app starts");
    }
    minds.ai.tick(ground.terrain());
}
