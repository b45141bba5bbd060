//! Orders, each an entity for as long as it runs.

use crate::minds::Minds;
use crate::population::Newcomers;
use crate::saved::{EntityBits, SavedOrder, SavedOrderState};
use bevy::prelude::*;
use critters::{Error, Failure, Id, Order, OrderId};
use std::collections::BTreeMap;

/// Spawn this on an entity of its own to give an order. That entity gets one [`OrderEnded`], and is then despawned.
///
/// Orders are given on the next tick, in the order of their spawning, so the creatures may be just as new. Those that
/// are gone by then are left out. Despawn the entity to cancel the order.
#[derive(Component)]
#[component(immutable)]
pub struct GroupOrder {
    creatures: Vec<Entity>,
    /// Makes the order when it is given, since its target may have no id before that.
    order: Box<dyn Fn(&Minds) -> Result<Order, Error> + Send + Sync>,
    /// The entity that the order is about, if any.
    target: Option<Entity>,
    is_queued: bool,
}

impl GroupOrder {
    /// Makes an order for some creatures, which replaces the orders that they have.
    pub fn new(creatures: impl IntoIterator<Item = Entity>, order: Order) -> Self {
        Self {
            creatures: Vec::from_iter(creatures),
            order: Box::new(move |_| Ok(order.clone())),
            target: None,
            is_queued: false,
        }
    }

    /// Makes an order about a creature, an actor or an item, as in `GroupOrder::about(pack, player, Order::attack)`.
    pub fn about(
        creatures: impl IntoIterator<Item = Entity>,
        target: Entity,
        order: impl Fn(Id) -> Order + Send + Sync + 'static,
    ) -> Self {
        Self {
            order: Box::new(move |minds| minds.id(target).map(&order)),
            target: Some(target),
            ..Self::new(creatures, Order::stop())
        }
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

/// The entities of the orders that wait for the next tick, and of those that are running.
#[derive(Resource, Default)]
pub(crate) struct Orders {
    waiting: Vec<Entity>,
    running: BTreeMap<OrderId, Entity>,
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

/// Lists a new order, to be given on the next tick.
pub(crate) fn note_added(added: On<Add, GroupOrder>, mut orders: ResMut<Orders>) {
    orders.waiting.push(added.entity);
}

/// Stops a running order whose entity is despawned.
pub(crate) fn cancel(removed: On<Remove, GroupOrder>, mut orders: ResMut<Orders>, minds: Option<ResMut<Minds>>) {
    let order: Option<OrderId> =
        orders.running.extract_if(.., |_, entity| *entity == removed.entity).map(|(order, _)| order).next();
    if let Some((order, mut minds)) = order.zip(minds) {
        _ = minds.ai.revise(order, Order::stop());
    }
}

/// Gives the waiting orders to the minds, and ends those that are refused.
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

/// The orders that run, and then those that wait. One that waits for a target that is gone is left out.
pub(crate) fn save(world: &World) -> Result<Vec<SavedOrder>, Error> {
    let orders: &Orders = world.resource();
    let minds: &Minds = world.resource();
    let running = orders.running.iter().map(|(id, entity)| (*entity, Some(*id)));
    let mut saved: Vec<SavedOrder> = Vec::new();
    for (entity, id) in running.chain(orders.waiting.iter().map(|entity| (*entity, None))) {
        let Some(group) = world.get::<GroupOrder>(entity) else { continue };
        let state: SavedOrderState = match (id, (group.order)(minds)) {
            (Some(id), _) => SavedOrderState::Running(id.to_bits()),
            (None, Ok(order)) => SavedOrderState::Waiting { order, is_queued: group.is_queued },
            (None, Err(why)) if group.target.is_some_and(|it| world.resource::<Newcomers>().0.contains(&it)) => {
                return Err(why);
            }
            (None, Err(_)) => continue,
        };
        saved.push(SavedOrder {
            entity: entity.to_bits(),
            creatures: group.creatures.iter().map(|it| it.to_bits()).collect(),
            state,
        });
    }
    Ok(saved)
}

/// Makes the orders' entities those of a snapshot, with no event. One that still runs the same order keeps its observers.
pub(crate) fn restore(world: &mut World, saved: &[SavedOrder], entities: &BTreeMap<EntityBits, Entity>) {
    let Orders { waiting, running: mut strangers } = std::mem::take(&mut *world.resource_mut::<Orders>());
    let mut restored = Orders::default();
    for SavedOrder { entity, creatures, state } in saved {
        let creatures = creatures.iter().filter_map(|bits| entities.get(bits).copied());
        match state {
            SavedOrderState::Running(bits) => {
                let id = OrderId::from_bits(*bits);
                let kept = strangers
                    .extract_if(id..=id, |_, present| present.to_bits() == *entity)
                    .map(|(_, kept)| kept)
                    .next();
                let entity: Entity = kept.unwrap_or_else(|| world.spawn_empty().id());
                world.entity_mut(entity).insert(GroupOrder::new(creatures, Order::stop()));
                restored.running.insert(id, entity);
            }
            SavedOrderState::Waiting { order, is_queued } => {
                let order = GroupOrder { is_queued: *is_queued, ..GroupOrder::new(creatures, order.clone()) };
                restored.waiting.push(world.spawn(order).id());
            }
        }
    }
    for entity in waiting.into_iter().chain(strangers.into_values()) {
        _ = world.try_despawn(entity);
    }
    *world.resource_mut::<Orders>() = restored;
}
