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
        /// Where it stood.
        from: Location,
        /// Where an instant shot ended. A bolt has no end yet.
        to: Option<Location>,
    },
    /// A shot struck a body.
    #[non_exhaustive]
    Hit {
        /// The shooter, who may be dead by now.
        by: Id,
        /// The body.
        target: Id,
        /// The health that it took.
        damage: f32,
        /// Where the body was.
        at: Location,
    },
    /// A body died, and is gone.
    #[non_exhaustive]
    Died {
        /// Who it was.
        id: Id,
        /// Its team.
        team: Team,
        /// Where it was.
        at: Location,
    },
    /// An item was picked up.
    #[non_exhaustive]
    PickedUp {
        /// By whom.
        by: Id,
        /// The item's name.
        item: Arc<str>,
        /// Where it lay.
        at: Location,
    },
    /// Carried items were put down.
    #[non_exhaustive]
    Delivered {
        /// By whom.
        by: Id,
        /// How many.
        count: u32,
    },
    /// An order from the timeline was carried out.
    #[non_exhaustive]
    OrderDone {
        /// The squad that had it.
        squad: Arc<str>,
    },
    /// An order from the timeline failed.
    #[non_exhaustive]
    OrderFailed {
        /// The squad that had it.
        squad: Arc<str>,
        /// Why.
        reason: Failure,
    },
    /// An ability went off, after its windup.
    #[non_exhaustive]
    Used {
        /// The user.
        by: Id,
        /// Its name.
        ability: Arc<str>,
        /// On whom, unless that is a place.
        target: Option<Id>,
        /// Where the user stood.
        from: Location,
        /// Where the target or the place was.
        to: Location,
    },
    /// An ability took effect over an area.
    #[non_exhaustive]
    Burst {
        /// The user, who may be dead by now.
        by: Id,
        /// Its team.
        team: Team,
        /// The middle.
        at: Location,
        /// The radius.
        radius: f32,
        /// Whether it was for that team's enemies, and not for its friends.
        is_harmful: bool,
    },
    /// An effect other than damage or death applied to a body. A custom one does nothing else in the arena.
    #[non_exhaustive]
    Affected {
        /// The user, who may be dead by now.
        by: Id,
        /// The body: for a dash the user, and for a spawn the newcomer.
        target: Id,
        /// The effect.
        effect: AbilityEffect,
        /// Where the body was.
        at: Location,
    },
}
