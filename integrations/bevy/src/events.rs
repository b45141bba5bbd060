//! The library's events, for observers.

use crate::minds::Minds;
use crate::orders::{Orders, Outcome};
use crate::space::Plane;
use bevy::prelude::*;
use critters::{Event as Told, Id, Location, Reason};
use std::sync::Arc;

/// Declares an event for each of the library's, under the same name.
macro_rules! events {
    ($source:literal: $($kind:ident $name:ident { $($field:ident: $type:ty),* })+) => {$(
        #[doc = concat!("See [`critters::", $source, "::", stringify!($name), "`].")]
        #[derive($kind, Clone, Debug)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the link explains the fields")]
        pub struct $name {
            $(pub $field: $type,)*
        }
    )+};
}
pub(crate) use events;

events! {
    "Event":
    EntityEvent GoalChanged { entity: Entity, from: Arc<str>, to: Arc<str>, target: Option<Entity>, reason: Reason }
    EntityEvent Stuck { entity: Entity }
    EntityEvent Spotted { entity: Entity, enemy: Entity }
    EntityEvent LostSight { entity: Entity, enemy: Entity }
    EntityEvent BeganDodge { entity: Entity }
    EntityEvent BeganRetreat { entity: Entity, from: Option<Entity> }
    EntityEvent BeganWindup { entity: Entity, ability: Option<Arc<str>>, target: Option<Entity> }
    EntityEvent ActionAsked { entity: Entity, name: Arc<str>, at: Option<Vec3> }
    EntityEvent ActionCancelled { entity: Entity, name: Arc<str> }
    Event Signal { name: Arc<str>, from: Option<Entity> }
    Event Said { by: Option<Entity>, text: Arc<str> }
    Event SpawnAsked { squad: Arc<str>, count: u32, at: Option<Vec3> }
}

pub(crate) fn trigger(mut commands: Commands, minds: Res<Minds>, plane: Res<Plane>, mut orders: ResMut<Orders>) {
    let (of, maybe) = (|id: Id| minds.entity(id), |id: Option<Id>| minds.entity(id?));
    let place = |at: Option<Location>| at.map(|at| plane.point(at, 0.0));
    // An event about an entity that is gone is dropped.
    let mut pass_on = |event: Told| -> Option<()> {
        match event {
            Told::OrderDone { order, .. } => orders.end(&mut commands, order, Outcome::Done),
            Told::OrderFailed { order, reason, .. } => orders.end(&mut commands, order, Outcome::Failed(reason)),
            Told::OrderCancelled { order, .. } => orders.end(&mut commands, order, Outcome::Cancelled),
            Told::GoalChanged { id, from, to, target, reason, .. } => {
                commands.trigger(GoalChanged { entity: of(id)?, from, to, target: maybe(target), reason })
            }
            Told::Stuck { id, .. } => commands.trigger(Stuck { entity: of(id)? }),
            Told::Spotted { id, enemy, .. } => commands.trigger(Spotted { entity: of(id)?, enemy: of(enemy)? }),
            Told::LostSight { id, enemy, .. } => commands.trigger(LostSight { entity: of(id)?, enemy: of(enemy)? }),
            Told::BeganDodge { id, .. } => commands.trigger(BeganDodge { entity: of(id)? }),
            Told::BeganRetreat { id, from, .. } => {
                commands.trigger(BeganRetreat { entity: of(id)?, from: maybe(from) })
            }
            Told::BeganWindup { id, ability, target, .. } => {
                commands.trigger(BeganWindup { entity: of(id)?, ability, target: maybe(target) })
            }
            Told::ActionAsked { id, name, at, .. } => {
                commands.trigger(ActionAsked { entity: of(id)?, name, at: place(at) })
            }
            Told::ActionCancelled { id, name, .. } => commands.trigger(ActionCancelled { entity: of(id)?, name }),
            Told::Signal { name, from, .. } => commands.trigger(Signal { name, from: maybe(from) }),
            Told::Said { id, text, .. } => commands.trigger(Said { by: maybe(id), text }),
            Told::SpawnAsked { squad, count, at, .. } => commands.trigger(SpawnAsked { squad, count, at: place(at) }),
            _ => {}
        }
        Some(())
    };
    minds.ai.events().iter().cloned().for_each(|event| _ = pass_on(event));
}
