//! The components that a game gives its entities, and how they reach the minds.

use crate::ground::Ground;
use crate::intent::Intent;
use crate::minds::Minds;
use bevy::prelude::*;
use critters::{Body, Error, Id, ItemKind, Location};

/// Makes an entity a creature of the bestiary's species of this name. Change it for an upgrade.
///
/// The entity's `Transform` must be in world space, so it has no parent that moves it.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Transform, Team, BodyState, Intent)]
pub struct Species(pub String);

impl Species {
    /// Makes the component for the species of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

/// The team that a creature is on. Different teams are enemies until [`Ai::set_relation`](critters::Ai::set_relation)
/// says otherwise.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Team(pub u8);

impl From<Team> for critters::Team {
    fn from(team: Team) -> Self {
        Self::new(team.0)
    }
}

/// Puts a creature in the squad that scripts know by this name, until it is put in another.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct Squad(pub String);

/// Marks a creature that the game controls instead of the AI, such as a player. Other creatures still see, fight and
/// avoid it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Actor;

/// Makes an entity something to pick up. Despawn it when an [`Intent`] has done so.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct Item {
    /// The name by which scripts refer to items of this sort.
    pub name: String,
    /// Why a creature would want the item.
    pub kind: ItemKind,
}

impl Item {
    /// An item of this name and kind.
    pub fn new(name: impl Into<String>, kind: ItemKind) -> Self {
        Self { name: name.into(), kind }
    }
}

/// What the AI should know of a body, besides where it is. The game keeps it up to date, and [`Body`] explains each
/// field.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// How far the entity's translation lies above its feet, as for a capsule.
    pub lift: f32,
    /// The body's health. If it is `None`, the plugin sets it to the species' full health.
    pub health: Option<f32>,
    /// The factor on the body's speed while it has a boost.
    pub boost: Option<f32>,
    /// The factor on the body's speed from anything but a boost: 0.5 for a slow, 0 for a root, and 1 for neither.
    pub speed_factor: f32,
    /// Whether the body carries an item.
    pub carrying: bool,
    /// Whether the body is stunned, and can do nothing.
    pub stunned: bool,
    /// Whether the body is disarmed, and can harm nobody.
    pub disarmed: bool,
    /// How visible the body is, from 0, cloaked, to 1, in plain view.
    pub visibility: f32,
    /// Where an [`Actor`] points its weapon.
    pub aim: Option<Dir3>,
}

impl Default for BodyState {
    fn default() -> Self {
        Self {
            lift: 0.0,
            health: None,
            boost: None,
            speed_factor: 1.0,
            carrying: false,
            stunned: false,
            disarmed: false,
            visibility: 1.0,
            aim: None,
        }
    }
}

impl BodyState {
    pub(crate) fn feet(&self, transform: &Transform) -> Vec3 {
        transform.translation - Vec3::Y * self.lift
    }

    fn body(&self, at: Location) -> Body {
        let body = Body::at(at).boosted(self.boost).carrying(self.carrying).with_visibility(self.visibility);
        let body = body.stunned(self.stunned).disarmed(self.disarmed).aiming(self.aim.map_or(Vec2::ZERO, |it| it.xz()));
        let body = body.with_speed_factor(self.speed_factor);
        self.health.map_or(body, |health| body.with_health(health))
    }
}

/// The library's id of a creature or an item. The plugin adds it on the entity's first tick.
#[derive(Component, Debug, Deref)]
#[component(immutable)]
pub struct Mind(Id);

/// Adds new creatures and items to the AI. A creature that is refused is tried again when its species or the bestiary
/// changes.
pub(crate) fn admit(
    mut commands: Commands,
    mut minds: ResMut<Minds>,
    ground: Res<Ground>,
    mut creatures: Query<(Entity, Ref<Species>, &Team, &Transform, &mut BodyState), Without<Mind>>,
    items: Query<(Entity, &Item, &Transform), (Without<Mind>, Without<Species>, Changed<Transform>)>,
    mut edition: Local<u32>,
) {
    let is_new_bestiary = std::mem::replace(&mut *edition, minds.edition) != minds.edition;
    let mut settle = |minds: &mut Minds, entity: Entity, added: Result<Id, Error>| match added {
        Ok(id) => {
            minds.link(entity, id);
            commands.entity(entity).insert(Mind(id));
        }
        Err(why) => error!("{entity} gets no mind: {why}"),
    };
    for (entity, species, team, transform, mut state) in &mut creatures {
        if species.is_changed() || is_new_bestiary {
            state.health = state.health.or(minds.ai.bestiary().species(&species.0).map(|it| it.health));
            let added = minds.ai.add_creature(&species.0, (*team).into(), ground.locate(state.feet(transform)));
            if let Ok(id) = added {
                _ = minds.ai.set_facing(id, transform.forward().xz()); // This fails only if the entity looks straight up.
            }
            settle(&mut minds, entity, added);
        }
    }
    for (entity, item, transform) in &items {
        let added = minds.ai.add_item(&item.name, item.kind, ground.locate(transform.translation));
        settle(&mut minds, entity, added);
    }
}

pub(crate) fn report(
    mut minds: ResMut<Minds>,
    ground: Res<Ground>,
    bodies: Query<(Entity, Ref<Mind>, Ref<Species>, Ref<Team>, Option<Ref<Squad>>, Has<Actor>, &Transform, &BodyState)>,
) {
    let ai = &mut minds.ai;
    for (entity, mind, species, team, squad, is_actor, transform, state) in &bodies {
        let id = mind.0;
        let is_new = mind.is_added();
        let mut tell = || -> Result<(), Error> {
            ai.set_steered(id, !is_actor)?;
            ai.set_body(id, state.body(ground.locate(state.feet(transform))))?;
            if team.is_changed() && !is_new {
                ai.set_team(id, (*team).into())?;
            }
            if let Some(squad) = squad.as_ref().filter(|squad| squad.is_changed() || is_new) {
                ai.add_to_squad(&squad.0, &[id])?;
            }
            if species.is_changed() && !is_new { ai.set_species(id, &species.0) } else { Ok(()) }
        };
        tell().unwrap_or_else(|why| error!("{entity}: {why}"));
    }
}

pub(crate) fn forget(removed: On<Remove, Mind>, mut minds: ResMut<Minds>) {
    minds.remove(removed.entity);
}

pub(crate) fn dismiss(removed: On<Remove, (Species, Item)>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<(Mind, Intent)>();
}
