//! Takes the creatures, items, orders and doors of a snapshot from a world, and puts them back.

use crate::body::{Actor, BodyState, Item, Mind, Species, Squad, Team};
use crate::fixtures::Door;
use crate::ground::Ground;
use crate::interpolation::Interpolated;
use crate::minds::Minds;
use crate::orders;
use crate::population::Newcomers;
use crate::saved::{EntityBits, SavedComponents, SavedDoor, SavedEntity, SavedParent, SavedScene};
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use critters::{Ai, Error};
use std::collections::BTreeMap;

/// A door counts as a saved one if it stands within this distance of it along each axis.
const SAME_PLACE: f32 = 0.001;

impl SavedScene {
    pub fn take(world: &World) -> Result<Self, Error> {
        let minds: &Minds = world.resource();
        let mut seen: EntityHashSet = default();
        let entities = minds.entities.values().chain(&world.resource::<Newcomers>().0);
        let entities = entities.filter(|entity| seen.insert(**entity));
        Ok(Self {
            entities: entities.filter_map(|entity| SavedEntity::take(world, *entity)).collect(),
            orders: orders::save(world)?,
            doors: take_doors(world),
            crossings: minds.crossings.clone(),
            is_ground_new: world.get_resource_ref::<Ground>().map(|ground| ground.last_changed()) != minds.known_ground,
        })
    }

    /// Puts the scene back with its minds, and returns the entity that each saved one now is. `is_same_world` says whether the
    /// scene was taken from this very world, so that its entities still mean what they did.
    pub fn restore(&self, world: &mut World, ai: Ai, is_same_world: bool) -> BTreeMap<EntityBits, Entity> {
        self.despawn_strangers(world);
        let mut minds = world.resource_mut::<Minds>();
        minds.replace(ai);
        minds.crossings.clone_from(&self.crossings);

        // All are looked for before any is spawned, since a new entity may get the bits of another saved one.
        let survivors: Vec<Option<Entity>> = self.entities.iter().map(|saved| saved.survivor(world)).collect();
        let mut entities: BTreeMap<EntityBits, Entity> = BTreeMap::new();
        for (saved, survivor) in self.entities.iter().zip(survivors) {
            let entity: Entity = survivor.unwrap_or_else(|| world.spawn_empty().id());
            saved.write_components(world, entity);
            entities.insert(saved.entity, entity);
        }
        self.restore_parents(world, &entities, is_same_world);
        let newcomers = self.entities.iter().filter(|saved| saved.id.is_none());
        world.resource_mut::<Newcomers>().0 = newcomers.map(|saved| entities[&saved.entity]).collect();
        orders::restore(world, &self.orders, &entities);
        restore_doors(world, &self.doors, is_same_world);
        entities
    }

    /// Despawns the creatures and items that the scene does not have.
    fn despawn_strangers(&self, world: &mut World) {
        let survivors: EntityHashSet = self.entities.iter().filter_map(|saved| saved.survivor(world)).collect();
        let mut present = world.query_filtered::<Entity, Or<(With<Species>, With<Item>)>>();
        let strangers: Vec<Entity> = present.iter(world).filter(|entity| !survivors.contains(entity)).collect();
        for stranger in strangers {
            _ = world.try_despawn(stranger); // It may have gone with its parent.
        }
    }

    /// Puts each creature and item under the parent that it had. If that is not found, a survivor stays under its present one,
    /// and any other entity gets its saved place in the world.
    fn restore_parents(&self, world: &mut World, entities: &BTreeMap<EntityBits, Entity>, is_same_world: bool) {
        let named: BTreeMap<String, Option<Entity>> = entities_by_name(world);
        let find = |world: &World, parent: &SavedParent| -> Option<Entity> {
            let itself: Option<Entity> =
                Entity::try_from_bits(parent.entity).filter(|it| is_same_world && world.get_entity(*it).is_ok());
            entities.get(&parent.entity).copied().or(itself).or_else(|| *named.get(parent.name.as_ref()?)?)
        };
        // All leave their wrong parents first, since two may have swapped their places in the hierarchy.
        let mut orphans: Vec<(&SavedEntity, Option<Entity>)> = Vec::new();
        for saved in &self.entities {
            let entity: Entity = entities[&saved.entity];
            let present: Option<Entity> = parent_of(world, entity);
            let wanted: Option<Entity> = saved.parent.as_ref().and_then(|parent| find(world, parent).or(present));
            if present.is_none() || present != wanted {
                world.entity_mut(entity).remove::<ChildOf>();
                orphans.push((saved, wanted));
            }
        }
        for (saved, parent) in orphans {
            let entity: Entity = entities[&saved.entity];
            match parent.filter(|parent| lineage(world, *parent).all(|ancestor| ancestor != entity)) {
                Some(parent) => world.entity_mut(entity).insert(ChildOf(parent)),
                None => world.entity_mut(entity).insert(Transform::from(saved.world_transform)),
            };
        }
    }
}

impl SavedEntity {
    /// Saves an entity, unless it is gone, disabled, or neither a creature nor an item.
    fn take(world: &World, entity: Entity) -> Option<Self> {
        let source: EntityRef = world.get_entity(entity).ok().filter(|source| !source.contains::<Disabled>())?;
        let components: SavedComponents = match source.get::<Species>() {
            Some(species) => SavedComponents::Creature {
                species: species.0.clone(),
                team: source.get::<Team>()?.0,
                squad: source.get::<Squad>().map(|squad| squad.0.clone()),
                is_actor: source.contains::<Actor>(),
                state: (*source.get::<BodyState>()?).into(),
            },
            None => {
                let item: &Item = source.get()?;
                SavedComponents::Item { name: item.name.clone(), kind: item.kind.into() }
            }
        };
        let save_parent = |parent: Entity| SavedParent {
            entity: parent.to_bits(),
            name: world.get::<Name>(parent).map(|name| name.as_str().to_owned()),
        };
        Some(Self {
            entity: entity.to_bits(),
            id: source.get::<Mind>().map(|mind| **mind),
            transform: true_transform(world, entity)?.into(),
            world_transform: world_transform(world, entity).into(),
            parent: parent_of(world, entity).map(save_parent),
            components,
        })
    }

    /// The entity that was saved, if it still stands for the same creature or item.
    fn survivor(&self, world: &World) -> Option<Entity> {
        let entity: EntityRef = world.get_entity(Entity::try_from_bits(self.entity)?).ok()?;
        let is_the_same_sort: bool = match &self.components {
            SavedComponents::Creature { species, .. } => entity.get::<Species>().is_some_and(|it| it.0 == *species),
            SavedComponents::Item { name, kind } => entity.get() == Some(&Item::new(name, *kind)),
        };
        (is_the_same_sort && entity.get::<Mind>().map(|mind| **mind) == self.id).then(|| entity.id())
    }

    /// Gives an entity the saved components, and links it to its mind.
    fn write_components(&self, world: &mut World, entity: Entity) {
        if let Some(id) = self.id {
            let mind: Mind = world.resource_mut::<Minds>().link(entity, id);
            world.entity_mut(entity).insert(mind);
        }
        let transform: Transform = self.transform.into();
        let mut target: EntityWorldMut = world.entity_mut(entity);
        match &self.components {
            SavedComponents::Creature { species, team, squad, is_actor, state } => {
                target.remove::<(Squad, Actor)>();
                if *is_actor {
                    target.insert(Actor);
                }
                if let Some(squad) = squad {
                    target.insert(Squad(squad.clone()));
                }
                target.insert((Species::new(species), Team(*team), BodyState::from(*state), transform))
            }
            SavedComponents::Item { name, kind } => target.insert((Item::new(name, *kind), transform)),
        };
    }
}

fn take_doors(world: &World) -> Vec<SavedDoor> {
    let Some(mut doors) = world.try_query::<(Entity, &Door)>() else { return Vec::new() };
    let save = |(entity, door): (Entity, &Door)| SavedDoor {
        entity: entity.to_bits(),
        place: world_transform(world, entity).translation.into(),
        is_open: door.is_open,
    };
    doors.iter(world).map(save).collect()
}

/// Opens or shuts each door as it was. A door is known by its entity in the same world, and otherwise by where it stands.
fn restore_doors(world: &mut World, saved: &[SavedDoor], is_same_world: bool) {
    let doors: Vec<Entity> = world.query_filtered::<Entity, With<Door>>().iter(world).collect();
    for entity in doors {
        let place: Vec3 = world_transform(world, entity).translation;
        let itself: Option<&SavedDoor> = saved.iter().find(|door| is_same_world && door.entity == entity.to_bits());
        if let Some(saved) =
            itself.or_else(|| saved.iter().find(|door| place.abs_diff_eq(door.place.into(), SAME_PLACE)))
            && let Some(mut door) = world.get_mut::<Door>(entity)
        {
            door.set_if_neq(Door { is_open: saved.is_open });
        }
    }
}

/// The entity of each `Name`, or `None` for a name that several have.
fn entities_by_name(world: &mut World) -> BTreeMap<String, Option<Entity>> {
    let mut named: BTreeMap<String, Option<Entity>> = BTreeMap::new();
    for (entity, name) in world.query::<(Entity, &Name)>().iter(world) {
        named.entry(name.as_str().to_owned()).and_modify(|earlier| *earlier = None).or_insert(Some(entity));
    }
    named
}

fn parent_of(world: &World, entity: Entity) -> Option<Entity> {
    world.get::<ChildOf>(entity).map(ChildOf::parent)
}

/// An entity, and then its ancestors from the nearest up.
fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |child| parent_of(world, *child))
}

/// An entity's transform as of the last tick, without any interpolation.
fn true_transform(world: &World, entity: Entity) -> Option<Transform> {
    let shown: &Transform = world.get(entity)?;
    Some(world.get::<Interpolated>(entity).map_or(*shown, |interpolated| interpolated.true_transform(shown)))
}

/// An entity's transform in world space, as of the last tick. Its `GlobalTransform` may be interpolated or out of date.
fn world_transform(world: &World, entity: Entity) -> Transform {
    let transforms = lineage(world, entity).filter_map(|ancestor| true_transform(world, ancestor));
    transforms.reduce(|child, parent| parent * child).unwrap_or_default()
}
