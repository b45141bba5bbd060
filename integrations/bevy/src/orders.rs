//! Orders, each an entity for as long as it runs.

use crate::minds::Minds;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use critters::{Error, Failure, Id, Order, OrderId};

/// Spawn this on an entity of its own to give an order. That entity gets one [`OrderEnded`], and is then despawned.
///
/// Orders are given on the next tick, in the order of their spawning, so the creatures may be just as new. Those that
/// are gone by then are left out.
#[derive(Component)]
#[component(immutable)]
pub struct GroupOrder {
    creatures: Vec<Entity>,
    order: Box<dyn Fn(&Minds) -> Result<Order, Error> + Send + Sync>,
    is_queued: bool,
}

impl GroupOrder {
    /// Makes an order for some creatures, which replaces the orders that they have.
    pub fn new(creatures: impl IntoIterator<Item = Entity>, order: Order) -> Self {
        Self { creatures: Vec::from_iter(creatures), order: Box::new(move |_| Ok(order.clone())), is_queued: false }
    }

    /// Makes an order about a creature, an actor or an item, as in `GroupOrder::about(pack, player, Order::attack)`.
    pub fn about(
        creatures: impl IntoIterator<Item = Entity>,
        target: Entity,
        order: impl Fn(Id) -> Order + Send + Sync + 'static,
    ) -> Self {
        Self { order: Box::new(move |minds| minds.id(target).map(&order)), ..Self::new(creatures, Order::stop()) }
    }

    /// Queues the order after those that the creatures already have, instead of replacing them.
    #[must_use]
    pub fn queued(self) -> Self {
        Self { is_queued: true, ..self }
    }

    /// The creatures that the order is for.
    pub fn creatures(&self) -> &[Entity] {
        &self.creatures
    }

    fn give(&self, minds: &mut Minds) -> Result<OrderId, Error> {
        let ids = Vec::from_iter(self.creatures.iter().filter_map(|entity| minds.id(*entity).ok()));
        let order = (self.order)(minds)?;
        if self.is_queued { minds.ai.queue(&ids, order) } else { minds.ai.order(&ids, order) }
    }
}

/// The event that is triggered when a [`GroupOrder`] is over.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct OrderEnded {
    /// The order's entity.
    pub entity: Entity,
    /// How the order ended.
    pub outcome: Outcome,
}

/// How an order ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// The order ran to its end.
    Done,
    /// A step of the order failed, or all the creatures that had it died.
    Failed(Failure),
    /// All the creatures that had the order were given another.
    Cancelled,
    /// The order was never given, for this reason, which is also logged.
    Refused(String),
}

/// Keeps track of the entities of the orders that are running.
#[derive(Resource, Default)]
pub(crate) struct Orders {
    waiting: Vec<Entity>,
    running: HashMap<OrderId, Entity>,
}

impl Orders {
    /// Triggers [`OrderEnded`] on an order's entity. An order that the game gave directly to the [`Ai`](critters::Ai)
    /// has no entity.
    pub fn end(&mut self, commands: &mut Commands, order: OrderId, outcome: Outcome) {
        if let Some(entity) = self.running.remove(&order) {
            end(commands, entity, outcome);
        }
    }
}

fn end(commands: &mut Commands, entity: Entity, outcome: Outcome) {
    commands.trigger(OrderEnded { entity, outcome });
    commands.entity(entity).try_despawn();
}

pub(crate) fn enlist(added: On<Add, GroupOrder>, mut orders: ResMut<Orders>) {
    orders.waiting.push(added.entity);
}

pub(crate) fn give(
    mut commands: Commands,
    mut minds: ResMut<Minds>,
    mut orders: ResMut<Orders>,
    all: Query<&GroupOrder>,
) {
    for entity in std::mem::take(&mut orders.waiting) {
        match all.get(entity).map(|order| order.give(&mut minds)) {
            Ok(Ok(id)) => _ = orders.running.insert(id, entity),
            Ok(Err(why)) => {
                warn!("The order {entity} is refused: {why}");
                end(&mut commands, entity, Outcome::Refused(why.to_string()));
            }
            Err(_) => {}
        }
    }
}
