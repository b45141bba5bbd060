//! The library's events, for observers.

use crate::minds::Minds;
use crate::orders::{Orders, Outcome};
use crate::space::Plane;
use bevy::prelude::*;
use critters::{Event as LibraryEvent, Id, Location, Reason};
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

/// Triggers the events of the last tick, and ends the entities of the orders that are over.
pub(crate) fn trigger(mut commands: Commands, minds: Res<Minds>, plane: Res<Plane>, mut orders: ResMut<Orders>) {
    let entity_of = |id: Id| minds.entity(id);
    let place = |at: Option<Location>| at.map(|at| plane.point(at, 0.0));
    // An event about an entity that is gone is dropped.
    let mut pass_on = |event: LibraryEvent| -> Option<()> {
        match event {
            LibraryEvent::OrderDone { order, .. } => orders.end(&mut commands, order, Outcome::Done),
            LibraryEvent::OrderFailed { order, reason, .. } => {
                orders.end(&mut commands, order, Outcome::Failed(reason))
            }
            LibraryEvent::OrderCancelled { order, .. } => orders.end(&mut commands, order, Outcome::Cancelled),
            LibraryEvent::GoalChanged { id, from, to, target, reason, .. } => commands.trigger(GoalChanged {
                entity: entity_of(id)?,
                from,
                to,
                target: target.and_then(entity_of),
                reason,
            }),
            LibraryEvent::Stuck { id, .. } => commands.trigger(Stuck { entity: entity_of(id)? }),
            LibraryEvent::Spotted { id, enemy, .. } => {
                commands.trigger(Spotted { entity: entity_of(id)?, enemy: entity_of(enemy)? })
            }
            LibraryEvent::LostSight { id, enemy, .. } => {
                commands.trigger(LostSight { entity: entity_of(id)?, enemy: entity_of(enemy)? })
            }
            LibraryEvent::BeganDodge { id, .. } => commands.trigger(BeganDodge { entity: entity_of(id)? }),
            LibraryEvent::BeganRetreat { id, from, .. } => {
                commands.trigger(BeganRetreat { entity: entity_of(id)?, from: from.and_then(entity_of) })
            }
            LibraryEvent::BeganWindup { id, ability, target, .. } => {
                commands.trigger(BeganWindup { entity: entity_of(id)?, ability, target: target.and_then(entity_of) })
            }
            LibraryEvent::ActionAsked { id, name, at, .. } => {
                commands.trigger(ActionAsked { entity: entity_of(id)?, name, at: place(at) })
            }
            LibraryEvent::ActionCancelled { id, name, .. } => {
                commands.trigger(ActionCancelled { entity: entity_of(id)?, name })
            }
            LibraryEvent::Signal { name, from, .. } => {
                commands.trigger(Signal { name, from: from.and_then(entity_of) })
            }
            LibraryEvent::Said { id, text, .. } => commands.trigger(Said { by: id.and_then(entity_of), text }),
            LibraryEvent::SpawnAsked { squad, count, at, .. } => {
                commands.trigger(SpawnAsked { squad, count, at: place(at) })
            }
            _ => {}
        }
        Some(())
    };
    for event in minds.ai.events() {
        pass_on(event.clone());
    }
}
