//! What a game hears from the minds.

use crate::base::{Failure, Id, Location};
use crate::creature::Reason;
use crate::squad::OrderId;
use std::sync::Arc;

/// Something that happened on a tick. Every order ends with exactly one of the three order events.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A creature's top goal changed to another kind or another target.
    #[non_exhaustive]
    GoalChanged {
        /// The creature.
        id: Id,
        /// The kind of the old goal, or `idle`.
        from: Arc<str>,
        /// The kind of the new goal, or `idle`.
        to: Arc<str>,
        /// What the new goal is about.
        target: Option<Id>,
        /// Why the goal changed.
        reason: Reason,
    },
    /// A creature gave up on reaching a place, because other bodies blocked every way that it tried.
    #[non_exhaustive]
    Stuck {
        /// The creature.
        id: Id,
    },
    /// An order ran to its end, and no step of it failed.
    #[non_exhaustive]
    OrderDone {
        /// The order.
        order: OrderId,
    },
    /// An order ran to its end with a step that failed, or all the creatures that had it died.
    #[non_exhaustive]
    OrderFailed {
        /// The order.
        order: OrderId,
        /// The first failure.
        reason: Failure,
    },
    /// All the creatures that had an order were given another.
    #[non_exhaustive]
    OrderCancelled {
        /// The order.
        order: OrderId,
    },
    /// A script raised a signal.
    #[non_exhaustive]
    Signal {
        /// The signal's name.
        name: Arc<str>,
        /// The member that raised the signal. A director has no members.
        from: Option<Id>,
    },
    /// A creature that had no enemy in sight has one now.
    #[non_exhaustive]
    Spotted {
        /// The creature.
        id: Id,
        /// The enemy.
        enemy: Id,
    },
    /// The last enemy that a creature had in sight has gone out of it alive.
    #[non_exhaustive]
    LostSight {
        /// The creature.
        id: Id,
        /// The enemy.
        enemy: Id,
    },
    /// A creature has turned to get out of the way of a bolt or another hazard.
    #[non_exhaustive]
    BeganDodge {
        /// The creature.
        id: Id,
    },
    /// A creature has begun to flee or to pull back.
    #[non_exhaustive]
    BeganRetreat {
        /// The creature.
        id: Id,
        /// The enemy that the creature retreats from. `None` if it retreats from a place.
        from: Option<Id>,
    },
    /// A creature has stopped to wind up, and its intent asks for the shot or the ability.
    #[non_exhaustive]
    BeganWindup {
        /// The creature.
        id: Id,
        /// The ability's name. `None` for a shot of the creature's weapon.
        ability: Option<Arc<str>>,
        /// The target of the shot or ability. `None` if that is a place.
        target: Option<Id>,
    },
    /// A `Say` step has given a bark.
    #[non_exhaustive]
    Said {
        /// The member that speaks. A director has no members.
        id: Option<Id>,
        /// The text of the bark.
        text: Arc<str>,
    },
    /// An `Action` step asks the game to have a creature do something, and waits for [`Ai::answer`](crate::Ai::answer).
    #[non_exhaustive]
    ActionAsked {
        /// The creature.
        id: Id,
        /// The action's name.
        name: Arc<str>,
        /// The `place` of the `Action` step, if it has one.
        at: Option<Location>,
    },
    /// A living creature no longer waits for the answer to an action.
    #[non_exhaustive]
    ActionCancelled {
        /// The creature.
        id: Id,
        /// The action's name.
        name: Arc<str>,
    },
    /// A `Spawn` step asks the game to add members to a squad before the next tick.
    #[non_exhaustive]
    SpawnAsked {
        /// The squad's name.
        squad: Arc<str>,
        /// The number of members to add.
        count: u32,
        /// Where to add the members. `None` means where the squad starts.
        at: Option<Location>,
    },
}
