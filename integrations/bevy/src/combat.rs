//! The library's rules of combat, and their outcomes as events.

use crate::body::{BodyState, Mind, Species, Squad, Team};
use crate::events::events;
use crate::ground::Ground;
use crate::intent::Intent;
use crate::minds::Minds;
use crate::plugin::CrittersSystems;
use crate::space::Plane;
use bevy::prelude::*;
use critters::{AbilityEffect, Effect, Error, Id, Location, Outcome as LibraryOutcome, Referee, Region, Rules, Toward};
use std::sync::Arc;

/// Carries out the shots and abilities that creatures ask for, as the arena does. It writes [`BodyState::health`], spawns and
/// despawns entities, and triggers events such as [`Hit`] and [`Died`].
#[derive(Default)]
#[non_exhaustive]
pub struct CrittersCombatPlugin {
    leaves_corpses: bool,
}

impl CrittersCombatPlugin {
    /// Makes a plugin that takes only the [`Species`] from a dead entity, and leaves the rest to the game.
    pub fn leaving_corpses() -> Self {
        Self { leaves_corpses: true }
    }
}

impl Plugin for CrittersCombatPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Combat { rules: Rules::new(), referee: None, leaves_corpses: self.leaves_corpses })
            .add_systems(
                FixedUpdate,
                (tick, update_bodies, spawn_bodies, trigger_outcomes).chain().in_set(CrittersSystems::Fight),
            );
    }
}

/// The resource that holds all that is under way in combat.
#[derive(Resource)]
pub struct Combat {
    /// The library's interface, with the bolts, areas and telegraphs to draw. Leave ticking to the plugin.
    pub rules: Rules,
    /// Decides pieces of a fight in place of the rules.
    pub referee: Option<Box<dyn Referee + Send>>,
    leaves_corpses: bool,
}

impl Combat {
    /// Starts a player's shot or ability, as [`Rules::start`] does. Call it in [`CrittersSystems::Act`].
    ///
    /// # Errors
    /// If the entity has no mind, or no such ability.
    pub fn start(&mut self, minds: &mut Minds, by: Entity, ability: &str, toward: Toward) -> Result<bool, Error> {
        let by: Id = minds.id(by)?;
        self.rules.start(&mut minds.ai, by, ability, toward)
    }
}

events! {
    "Outcome":
    Event Shot { by: Option<Entity>, from: Vec3, to: Option<Vec3> }
    EntityEvent Hit { entity: Entity, by: Option<Entity>, damage: f32, at: Vec3 }
    EntityEvent Blocked { entity: Entity, by: Option<Entity>, absorbed: f32, at: Vec3 }
    EntityEvent Died { entity: Entity, team: Team, at: Vec3 }
    EntityEvent Used { entity: Entity, ability: Arc<str>, target: Option<Entity>, from: Vec3, to: Vec3 }
    Event Burst { by: Option<Entity>, team: Team, region: Region, is_harmful: bool }
    EntityEvent Affected { entity: Entity, by: Option<Entity>, effect: AbilityEffect, at: Vec3 }
    EntityEvent Spawned { entity: Entity, by: Option<Entity> }
    EntityEvent Became { entity: Entity, species: Arc<str> }
    Event Left { by: Option<Entity>, item: Arc<str>, effect: Effect, seconds: Option<f32>, at: Vec3 }
}

fn tick(mut combat: ResMut<Combat>, mut minds: ResMut<Minds>, ground: Res<Ground>) {
    match &mut *combat {
        Combat { rules, referee: Some(referee), .. } => rules.tick_with(&mut minds.ai, ground.terrain(), &**referee),
        Combat { rules, .. } => rules.tick(&mut minds.ai, ground.terrain()),
    }
}

/// Writes each body's health, and puts a dash or a knock-back in place of its intent.
fn update_bodies(
    (combat, minds, plane): (Res<Combat>, Res<Minds>, Res<Plane>),
    mut bodies: Query<(&Mind, &mut BodyState, &mut Intent)>,
) {
    for (&Mind(id), mut state, mut intent) in &mut bodies {
        let health: f32 = minds.ai.body_info(id).map_or(0.0, |body| body.health);
        state.reborrow().map_unchanged(|state| &mut state.health).set_if_neq(Some(health));
        if let Some(step) = combat.rules.forced_step(id) {
            intent.velocity = plane.vector(step.velocity, 0.0);
            intent.is_forced = true;
            intent.leaps_to = step.leaps_to.map(|to| plane.point(to, 0.0));
        }
    }
}

/// Gives an entity to each body that an ability has spawned.
fn spawn_bodies(mut commands: Commands, mut minds: ResMut<Minds>, (combat, plane): (Res<Combat>, Res<Plane>)) {
    for outcome in combat.rules.outcomes() {
        let LibraryOutcome::Spawned { id, species, at, .. } = outcome else { continue };
        let mut spawned: EntityCommands = commands.spawn_empty();
        let body = minds.ai.body_info(*id).ok();
        if let Some(squad) = body.and_then(|body| body.squad) {
            spawned.insert(Squad(squad.to_owned()));
        }
        let team: Team = body.map(|body| body.team.into()).unwrap_or_default();
        let state = BodyState { health: body.map(|body| body.health), ..default() };
        let transform = Transform::from_translation(plane.point(*at, 0.0));
        let mind: Mind = minds.link(spawned.id(), *id);
        spawned.insert((Species::new(&**species), team, state, transform, mind));
    }
}

fn trigger_outcomes(mut commands: Commands, (combat, minds, plane): (Res<Combat>, Res<Minds>, Res<Plane>)) {
    let point = |at: Location| plane.point(at, 0.0);
    let entity_of = |id: Id| minds.entity(id);
    // An event about an entity that is gone is dropped.
    let mut pass_on = |outcome: LibraryOutcome| -> Option<()> {
        match outcome {
            LibraryOutcome::Shot { by, from, to, .. } => {
                commands.trigger(Shot { by: entity_of(by), from: point(from), to: to.map(point) })
            }
            LibraryOutcome::Hit { by, target, damage, at, .. } => {
                commands.trigger(Hit { entity: entity_of(target)?, by: entity_of(by), damage, at: point(at) })
            }
            LibraryOutcome::Blocked { by, target, absorbed, at, .. } => {
                commands.trigger(Blocked { entity: entity_of(target)?, by: entity_of(by), absorbed, at: point(at) })
            }
            LibraryOutcome::Died { id, team, at, .. } => {
                commands.trigger(Died { entity: entity_of(id)?, team: team.into(), at: point(at) })
            }
            LibraryOutcome::Used { by, ability, target, from, to, .. } => commands.trigger(Used {
                entity: entity_of(by)?,
                ability,
                target: target.and_then(entity_of),
                from: point(from),
                to: point(to),
            }),
            LibraryOutcome::Burst { by, team, region, is_harmful, .. } => {
                commands.trigger(Burst { by: entity_of(by), team: team.into(), region, is_harmful })
            }
            LibraryOutcome::Affected { by, target, effect, at, .. } => {
                commands.trigger(Affected { entity: entity_of(target)?, by: entity_of(by), effect, at: point(at) })
            }
            LibraryOutcome::Spawned { by, id, .. } => {
                commands.trigger(Spawned { entity: entity_of(id)?, by: entity_of(by) })
            }
            LibraryOutcome::Became { id, species, .. } => {
                commands.entity(entity_of(id)?).try_insert(Species::new(&*species));
                commands.trigger(Became { entity: entity_of(id)?, species })
            }
            LibraryOutcome::Left { by, item, effect, seconds, at, .. } => {
                commands.trigger(Left { by: entity_of(by), item, effect, seconds, at: point(at) })
            }
            _ => {}
        }
        Some(())
    };
    for outcome in combat.rules.outcomes() {
        pass_on(outcome.clone());
    }
    remove_dead(&mut commands, &combat, &minds);
}

/// Despawns the dead, or leaves their corpses, once the observers of `Died` have seen them.
fn remove_dead(commands: &mut Commands, combat: &Combat, minds: &Minds) {
    for outcome in combat.rules.outcomes() {
        let LibraryOutcome::Died { id, .. } = outcome else { continue };
        let Some(entity) = minds.entity(*id) else { continue };
        if combat.leaves_corpses {
            commands.entity(entity).try_remove::<Species>();
        } else {
            commands.entity(entity).try_despawn();
        }
    }
}
