//! Saving, loading and rollback, and a clean start.

use crate::body::{Actor, BodyState, Item, Mind, Species, Squad, Team};
use crate::combat::Combat;
use crate::fixtures::Door;
use crate::ground::Ground;
use crate::interpolation::Interpolated;
use crate::minds::Minds;
use crate::orders::{self, SavedOrder};
use crate::plain::{self, PlainTransform};
use crate::population::Newcomers;
use crate::space::ParentSpace;
use crate::watching::FogOfWar;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use critters::{Ai, Error, Grid, Id, NavMesh, Rules, TeamKnowledge};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
}

/// The part of a snapshot that the library has no format for.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedScene {
    /// Those with a mind by their ids, and then the newcomers in their order.
    entities: Vec<SavedEntity>,
    orders: Vec<SavedOrder>,
    /// Each door, by where it stands.
    doors: Vec<([f32; 3], bool)>,
    crossings: BTreeMap<Id, f32>,
    /// Whether the minds have yet to be told of the ground.
    is_ground_new: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedEntity {
    /// The bits of the entity that it was.
    entity: u64,
    id: Option<Id>,
    /// The true transform, and that of the parent.
    transforms: [PlainTransform; 2],
    parts: SavedParts,
}

#[derive(Clone, Serialize, Deserialize)]
enum SavedParts {
    Creature { species: Species, team: Team, squad: Option<Squad>, is_actor: bool, state: BodyState },
    Item(Item),
}

/// The command that forgets all of a level: minds, places, facts, directors, orders, combat and fog. Queue it when leaving a level.
/// Creatures and items that remain get new minds.
#[derive(Clone, Copy, Debug, Default)]
pub struct StartAfresh;

impl Command for StartAfresh {
    type Out = ();

    fn apply(self, world: &mut World) {
        orders::restore(world, &[], &default());
        let remaining: Vec<Entity> = world.resource::<Minds>().entities.values().copied().collect();
        for entity in &remaining {
            world.entity_mut(*entity).remove::<Mind>();
        }
        world.resource_mut::<Newcomers>().0.splice(..0, remaining);
        world.resource_mut::<Minds>().start_afresh();
        world.get_resource_mut::<Combat>().into_iter().for_each(|mut combat| combat.rules = Rules::new());
        if let Some(mut fog) = world.get_resource_mut::<FogOfWar>() {
            fog.0.iter_mut().for_each(|knowledge| *knowledge = TeamKnowledge::new(knowledge.team()));
        }
    }
}

impl Snapshot {
    /// Takes a snapshot, outside the plugin's sets. It changes nothing.
    ///
    /// # Errors
    /// If an order that has yet to be given is about an entity that has yet to get its mind. Try again after the next tick.
    pub fn take(world: &World) -> Result<Self, Error> {
        let (minds, ground) = (world.resource::<Minds>(), world.get_resource_ref::<Ground>());
        let newcomers = world.resource::<Newcomers>().0.iter().filter(|entity| minds.id(**entity).is_err());
        let mut entities: Vec<&Entity> = minds.entities.values().chain(newcomers).collect();
        let mut seen: EntityHashMap<()> = default();
        entities.retain(|entity| seen.insert(**entity, ()).is_none());
        let doors = world.try_query::<(&Transform, &Door)>();
        let doors =
            doors.map(|mut doors| doors.iter(world).map(|(at, door)| (at.translation.into(), door.is_open)).collect());
        Ok(Self {
            ai: minds.ai.clone(),
            rules: world.get_resource::<Combat>().map(|combat| combat.rules.clone()),
            fog: world.get_resource::<FogOfWar>().map(|fog| fog.0.clone()),
            grid: if let Some(Ground::Grid(grid)) = ground.as_deref() { Some(grid.clone()) } else { None },
            navmesh: if let Some(Ground::NavMesh(mesh)) = ground.as_deref() { Some(mesh.clone()) } else { None },
            scene: SavedScene {
                entities: entities
                    .into_iter()
                    .filter_map(|entity| SavedEntity::of(world.get_entity(*entity).ok()?))
                    .collect(),
                orders: orders::save(world)?,
                doors: doors.unwrap_or_default(),
                crossings: minds.crossings.clone(),
                is_ground_new: ground.map(|ground| ground.last_changed()) != minds.known_ground,
            },
        })
    }

    /// Puts the world back as it was, outside the plugin's sets.
    ///
    /// An entity that still stands for the same body is kept, with the game's own components. Other creatures and items are
    /// despawned, and those that are missing are spawned, so add their looks in an observer of `Add` for [`Species`]. Returns the
    /// entity that each saved one now is, for the game's own saved data.
    pub fn restore(&self, world: &mut World) -> EntityHashMap<Entity> {
        let present: Vec<Entity> =
            world.query_filtered::<Entity, Or<(With<Species>, With<Item>)>>().iter(world).collect();
        let is_kept = |saved: &&SavedEntity| world.get_entity(saved.entity()).is_ok_and(|entity| saved.is(entity));
        let mut entities: EntityHashMap<Entity> =
            self.scene.entities.iter().filter(is_kept).map(|it| (it.entity(), it.entity())).collect();
        for stranger in present.into_iter().filter(|entity| !entities.contains_key(entity)) {
            _ = world.try_despawn(stranger);
        }
        let mut minds = world.resource_mut::<Minds>();
        minds.replace(self.ai.clone());
        minds.crossings.clone_from(&self.scene.crossings);
        for saved in &self.scene.entities {
            // A kept entity may have gone with a parent that was not kept.
            let kept: Option<Entity> =
                entities.get(&saved.entity()).copied().filter(|kept| world.get_entity(*kept).is_ok());
            let entity: Entity = saved.restore(world, kept);
            entities.insert(saved.entity(), entity);
        }
        let newcomers = self.scene.entities.iter().filter(|saved| saved.id.is_none());
        world.resource_mut::<Newcomers>().0 = newcomers.map(|saved| entities[&saved.entity()]).collect();
        orders::restore(world, &self.scene.orders, &entities);
        self.restore_resources(world);
        entities
    }

    fn restore_resources(&self, world: &mut World) {
        if let Some(ground) = self.grid.clone().map(Ground::Grid).or_else(|| self.navmesh.clone().map(Ground::NavMesh))
        {
            world.insert_resource(ground);
        }
        let changed = world.get_resource_ref::<Ground>().map(|ground| ground.last_changed());
        world.resource_mut::<Minds>().known_ground = changed.filter(|_| !self.scene.is_ground_new);
        for (at, mut door) in world.query::<(&Transform, &mut Door)>().iter_mut(world) {
            let saved = self.scene.doors.iter().find(|(place, _)| *place == at.translation.to_array());
            saved.into_iter().for_each(|&(_, is_open)| _ = door.set_if_neq(Door { is_open }));
        }
        if let Some(mut combat) = world.get_resource_mut::<Combat>() {
            combat.rules = self.rules.clone().unwrap_or_default();
        }
        self.fog.iter().for_each(|fog| world.insert_resource(FogOfWar(fog.clone())));
    }

    /// The number of ticks that had been run.
    pub fn ticks(&self) -> u32 {
        self.ai.ticks()
    }
}

impl SavedEntity {
    fn of(entity: EntityRef) -> Option<Self> {
        let parts: SavedParts = match entity.get::<Species>() {
            Some(species) => SavedParts::Creature {
                species: species.clone(),
                team: *entity.get()?,
                squad: entity.get().cloned(),
                is_actor: entity.contains::<Actor>(),
                state: *entity.get()?,
            },
            None => SavedParts::Item(entity.get::<Item>()?.clone()),
        };
        let transform: &Transform = entity.get()?;
        let transform: Transform = entity.get::<Interpolated>().map_or(*transform, |it| it.true_transform(transform));
        let transforms =
            [transform, Transform::from_matrix((**entity.get::<ParentSpace>()?).into())].map(plain::from_transform);
        let is_disabled: bool = entity.contains::<Disabled>();
        (!is_disabled).then(|| Self {
            entity: entity.id().to_bits(),
            id: entity.get::<Mind>().map(|mind| **mind),
            transforms,
            parts,
        })
    }

    fn entity(&self) -> Entity {
        Entity::try_from_bits(self.entity).unwrap_or(Entity::PLACEHOLDER)
    }

    /// Whether an entity still stands for this body or item.
    fn is(&self, entity: EntityRef) -> bool {
        let is_the_same_sort: bool = match &self.parts {
            SavedParts::Creature { species, .. } => entity.get() == Some(species),
            SavedParts::Item(item) => entity.get() == Some(item),
        };
        is_the_same_sort && entity.get::<Mind>().map(|mind| **mind) == self.id
    }

    /// Writes the components to an entity that is kept, or else to a new one, which has no parent.
    fn restore(&self, world: &mut World, kept: Option<Entity>) -> Entity {
        let entity: Entity = kept.unwrap_or_else(|| world.spawn_empty().id());
        let mind: Option<Mind> = self.id.map(|id| world.resource_mut::<Minds>().link(entity, id));
        let [own, parent] = self.transforms.map(plain::to_transform);
        let transform: Transform = if world.get::<ChildOf>(entity).is_some() { own } else { parent * own };
        let mut target = world.entity_mut(entity);
        mind.into_iter().for_each(|mind| _ = target.insert(mind));
        match self.parts.clone() {
            SavedParts::Creature { species, team, squad, is_actor, state } => {
                target.remove::<(Squad, Actor)>();
                if is_actor {
                    target.insert(Actor);
                }
                squad.into_iter().for_each(|squad| _ = target.insert(squad));
                target.insert((species, team, state, transform))
            }
            SavedParts::Item(item) => target.insert((item, transform)),
        };
        entity
    }
}
