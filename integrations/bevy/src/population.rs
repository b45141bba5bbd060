//! Gives entities their minds, tells the minds of their bodies, and takes the minds away.

use crate::body::{Actor, BodyState, Item, Mind, Species, Squad, Team};
use crate::ground::Ground;
use crate::intent::Intent;
use crate::minds::Minds;
use crate::movement::Moves;
use crate::space::{ParentSpace, Plane};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use critters::{Agent, Ai, Error, Id, Location};

/// The entities that may need a mind, in the order of their coming. That order decides their ids, whatever their archetypes.
#[derive(Resource, Default)]
pub(crate) struct Newcomers(pub Vec<Entity>);

/// Lists a new creature or item as a newcomer.
pub(crate) fn note_added(added: On<Add, (Species, Item)>, mut newcomers: ResMut<Newcomers>) {
    newcomers.0.push(added.entity);
}

/// Lists an entity that is enabled again as a newcomer, in case it is a creature or an item.
pub(crate) fn note_enabled(enabled: On<Remove, Disabled>, mut newcomers: ResMut<Newcomers>) {
    newcomers.0.push(enabled.entity);
}

/// Takes the [`Mind`] from an entity that is disabled.
pub(crate) fn strip_disabled(disabled: On<Add, Disabled>, mut commands: Commands) {
    commands.entity(disabled.entity).try_remove::<Mind>();
}

/// Removes a creature or an item from the AI when its entity loses its [`Mind`].
pub(crate) fn remove_from_ai(removed: On<Remove, Mind>, mut minds: ResMut<Minds>) {
    minds.remove(removed.entity);
}

/// Takes the [`Mind`] and the [`Intent`] from an entity that is no longer a creature or an item.
pub(crate) fn strip_former(removed: On<Remove, (Species, Item)>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<(Mind, Intent)>();
}

/// Adds new creatures and items to the AI. One that is refused is tried again on each tick, and its reason is logged once.
pub(crate) fn admit(
    mut commands: Commands,
    (mut minds, mut newcomers): (ResMut<Minds>, ResMut<Newcomers>),
    (ground, plane, moves): (Res<Ground>, Res<Plane>, Res<Moves>),
    mut creatures: Query<(&Species, &Team, Has<Actor>, &mut Transform, &ParentSpace, &mut BodyState)>,
    items: Query<(&Item, &Transform, &ParentSpace), Without<Species>>,
    mut refusals: Local<EntityHashMap<Error>>,
) {
    let earlier: EntityHashMap<Error> = std::mem::take(&mut refusals);
    for entity in std::mem::take(&mut newcomers.0) {
        let added: Result<Id, Error> = if minds.id(entity).is_ok() || refusals.contains_key(&entity) {
            continue;
        } else if let Ok((name, team, is_actor, mut transform, space, mut state)) = creatures.get_mut(entity) {
            let species = minds.ai.bestiary().species(&name.0);
            state.health = state.health.or(species.map(|species| species.health));
            if *moves == Moves::Everywhere && !is_actor && species.is_some_and(|species| species.flies.is_none()) {
                let fall: f32 = ground.drop_to_floor(ground.locate(state.feet(&transform, space, *plane), *plane));
                transform.translation -= space.inverse().transform_vector3(plane.up() * fall);
            }
            let at: Location = ground.locate(state.feet(&transform, space, *plane), *plane);
            let facing: Vec3 = space.transform_vector3(transform.rotation * state.front(*plane));
            let added = minds.ai.add_creature(&name.0, (*team).into(), at);
            // Turning fails only if the entity looks straight up.
            added.inspect(|id| _ = minds.ai.set_facing(*id, plane.flat(facing)))
        } else if let Ok((item, transform, space)) = items.get(entity) {
            let at: Location = ground.locate(space.transform_point3(transform.translation), *plane);
            minds.ai.add_item(&item.name, item.kind.into(), at)
        } else {
            continue;
        };
        match added {
            Ok(id) => _ = commands.entity(entity).insert(minds.link(entity, id)),
            Err(why) => {
                if earlier.get(&entity) != Some(&why) {
                    error!("{entity} gets no mind: {why}");
                }
                refusals.insert(entity, why);
                newcomers.0.push(entity);
            }
        }
    }
}

/// Reports each body. A team, a squad or a species is set only when its component changes, since the game and the rules may
/// also set those on the `Ai`.
pub(crate) fn report(
    mut minds: ResMut<Minds>,
    (ground, plane): (Res<Ground>, Res<Plane>),
    bodies: Query<(
        Ref<Mind>,
        Ref<Species>,
        Ref<Team>,
        Option<Ref<Squad>>,
        Has<Actor>,
        (&Transform, &ParentSpace, Ref<BodyState>),
    )>,
) {
    let Minds { ai, entities, .. } = &mut *minds;
    for (&id, &entity) in entities.iter() {
        let Ok((mind, species, team, squad, is_actor, (transform, space, state))) = bodies.get(entity) else {
            continue;
        };
        let tell = |ai: &mut Ai| -> Result<(), Error> {
            ai.set_steered(id, !is_actor)?;
            if team.is_changed() && ai.body_info(id)?.team != (*team).into() {
                ai.set_team(id, (*team).into())?;
            }
            if let Some(squad) = squad.as_ref().filter(|squad| squad.is_changed() || mind.is_added())
                && ai.body_info(id)?.squad != Some(&squad.0)
            {
                ai.add_to_squad(&squad.0, &[id])?;
            }
            let body = state.body(ground.locate(state.feet(transform, space, *plane), *plane), *plane);
            let name: &str = ai.body_info(id)?.species;
            let usual_height = || ai.bestiary().species(name).map(|species| Agent::new(name, species).height());
            let height: Option<f32> = state.height.or_else(|| state.is_changed().then(usual_height)?);
            let is_new_species: bool = species.is_changed() && name != species.0;
            ai.set_body(id, height.map_or(body, |height| body.with_height(height)))?;
            if is_new_species { ai.set_species(id, &species.0) } else { Ok(()) }
        };
        tell(ai).unwrap_or_else(|why| error!("{entity}: {why}"));
    }
}

/// Reports where each item is, since it may fall or be carried along.
pub(crate) fn report_items(
    mut minds: ResMut<Minds>,
    (ground, plane): (Res<Ground>, Res<Plane>),
    items: Query<(Entity, &Transform, &ParentSpace), With<Item>>,
) {
    for (entity, transform, space) in &items {
        let at: Location = ground.locate(space.transform_point3(transform.translation), *plane);
        // An item that the AI has refused is logged by `admit`.
        _ = minds.id(entity).and_then(|id| minds.ai.move_item(id, at));
    }
}
