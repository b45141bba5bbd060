//! Saving, loading and rollback.

use crate::combat::Combat;
use crate::ground::Ground;
use crate::minds::Minds;
use crate::saved::SavedScene;
use crate::watching::FogOfWar;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::world::WorldId;
use bevy::prelude::*;
use critters::{Ai, Error, Grid, NavMesh, Rules, TeamKnowledge};

/// All that the plugin knows at one moment between ticks: the minds, the rules, the ground, the fog of war, doors, orders, and
/// its own components of each creature and item. Keep it for a rollback, or store its [bytes](Self::to_bytes) for a save.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) ai: Ai,
    pub(crate) rules: Option<Rules>,
    pub(crate) fog: Option<Vec<TeamKnowledge>>,
    pub(crate) grid: Option<Grid>,
    pub(crate) navmesh: Option<NavMesh>,
    pub(crate) scene: SavedScene,
    /// The world that the snapshot was taken from, unless it has been read from bytes.
    pub(crate) source: Option<WorldId>,
}

impl Snapshot {
    /// Takes a snapshot, outside the plugin's sets. It changes nothing.
    ///
    /// # Errors
    /// If an order that has yet to be given is about an entity that has yet to get its mind. Try again after the next tick.
    pub fn take(world: &World) -> Result<Self, Error> {
        let ground: Option<&Ground> = world.get_resource();
        Ok(Self {
            ai: world.resource::<Minds>().ai.clone(),
            rules: world.get_resource::<Combat>().map(|combat| combat.rules.clone()),
            fog: world.get_resource::<FogOfWar>().map(|fog| fog.0.clone()),
            grid: if let Some(Ground::Grid(grid)) = ground { Some(grid.clone()) } else { None },
            navmesh: if let Some(Ground::NavMesh(mesh)) = ground { Some(mesh.clone()) } else { None },
            scene: SavedScene::take(world)?,
            source: Some(world.id()),
        })
    }

    /// Puts the world back as it was, outside the plugin's sets.
    ///
    /// An entity that still stands for the same body is kept, with the game's own components. Other creatures and items are
    /// despawned, and those that are missing are spawned, so add their looks in an observer of `Add` for
    /// [`Species`](crate::prelude::Species). Returns the entity that each saved one now is, for the game's own saved data.
    ///
    /// Each gets its parent back. If the snapshot has been read from bytes, that parent must be a creature or an item, or have a
    /// `Name` that no other entity has. An entity whose parent is not found is spawned at its saved place in the world.
    pub fn restore(&self, world: &mut World) -> EntityHashMap<Entity> {
        let is_same_world: bool = self.source == Some(world.id());
        let entities = self.scene.restore(world, self.ai.clone(), is_same_world);
        self.restore_ground(world);
        if let Some(mut combat) = world.get_resource_mut::<Combat>() {
            combat.rules = self.rules.clone().unwrap_or_default();
        }
        if let Some(fog) = &self.fog {
            world.insert_resource(FogOfWar(fog.clone()));
        }
        entities.into_iter().filter_map(|(saved, entity)| Some((Entity::try_from_bits(saved)?, entity))).collect()
    }

    fn restore_ground(&self, world: &mut World) {
        if let Some(grid) = &self.grid {
            world.insert_resource(Ground::Grid(grid.clone()));
        }
        if let Some(mesh) = &self.navmesh {
            world.insert_resource(Ground::NavMesh(mesh.clone()));
        }
        let changed = world.get_resource_ref::<Ground>().map(|ground| ground.last_changed());
        world.resource_mut::<Minds>().known_ground = changed.filter(|_| !self.scene.is_ground_new);
    }

    /// The number of ticks that had been run.
    pub fn ticks(&self) -> u32 {
        self.ai.ticks()
    }
}
