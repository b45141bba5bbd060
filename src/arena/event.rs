//! What happens in the arena.

use crate::base::{Failure, Id, Location, Team};
use crate::bestiary::AbilityEffect;
use std::sync::Arc;

/// Something that happened in an [`Arena`](super::Arena) on a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ArenaEvent {
    /// A weapon went off.
    #[non_exhaustive]
    Shot {
        /// The shooter.
        by: Id,
        /// Where the shot started, which is at the shooter's eyes. On a grid it has a height only if a player aimed up
        /// or down.
        from: Location,
        /// Where an instant shot ended. `None` for a bolt, which is still in flight.
        to: Option<Location>,
    },
    /// A shot struck a body.
    #[non_exhaustive]
    Hit {
        /// The shooter, who may be dead by now.
        by: Id,
        /// The body that was hit.
        target: Id,
        /// The health that the body lost.
        damage: f32,
        /// Where the body was.
        at: Location,
    },
    /// A body died, and is gone.
    #[non_exhaustive]
    Died {
        /// The body that died.
        id: Id,
        /// The dead body's team.
        team: Team,
        /// Where the body died.
        at: Location,
    },
    /// An item was picked up.
    #[non_exhaustive]
    PickedUp {
        /// The body that picked the item up.
        by: Id,
        /// The item's name.
        item: Arc<str>,
        /// Where the item lay.
        at: Location,
    },
    /// Carried items were put down.
    #[non_exhaustive]
    Delivered {
        /// The body that carried the items.
        by: Id,
        /// How many items were delivered.
        count: u32,
    },
    /// An order from the timeline was carried out.
    #[non_exhaustive]
    OrderDone {
        /// The squad that had the order.
        squad: Arc<str>,
    },
    /// An order from the timeline failed.
    #[non_exhaustive]
    OrderFailed {
        /// The squad that had the order.
        squad: Arc<str>,
        /// Why the order failed.
        reason: Failure,
    },
    /// An ability went off, after its windup.
    #[non_exhaustive]
    Used {
        /// The body that used the ability.
        by: Id,
        /// The ability's name.
        ability: Arc<str>,
        /// The body that the ability was used on, or `None` if it was used on a place.
        target: Option<Id>,
        /// Where the user stood.
        from: Location,
        /// Where the target or the place was.
        to: Location,
    },
    /// An ability took effect over an area.
    #[non_exhaustive]
    Burst {
        /// The body that used the ability, which may be dead by now.
        by: Id,
        /// The team of the ability's user.
        team: Team,
        /// The centre of the area.
        at: Location,
        /// The radius of the area, in cells.
        radius: f32,
        /// Whether the burst affected the enemies of `team`. If not, it affected that team's friends.
        is_harmful: bool,
    },
    /// An effect other than damage or death was applied to a body. For a custom effect, this event is all that the
    /// arena does.
    #[non_exhaustive]
    Affected {
        /// The body that used the ability, which may be dead by now.
        by: Id,
        /// The body that was affected. For a dash that is the user, and for a spawn the new creature.
        target: Id,
        /// The effect that was applied.
        effect: AbilityEffect,
        /// Where the body was.
        at: Location,
    },
}
