//! What a game hears from the rules.

use crate::base::{Id, Location, Team};
use crate::bestiary::{AbilityEffect, Effect};
use crate::creature::Region;
use std::sync::Arc;

/// Something that the [`Rules`](crate::Rules) have made happen on a tick. The [`Ai`](crate::Ai) knows of it already.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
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
    /// A body lost health.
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
    /// A body's statuses kept a blow off it, or a barrier took a part of one.
    #[non_exhaustive]
    Blocked {
        /// The attacker, who may be dead by now.
        by: Id,
        /// The body that was spared.
        target: Id,
        /// The damage that a barrier took.
        absorbed: f32,
        /// Where the body was.
        at: Location,
    },
    /// A body died, and has been removed from the `Ai`.
    #[non_exhaustive]
    Died {
        /// The body that died.
        id: Id,
        /// The dead body's team.
        team: Team,
        /// Where the body died.
        at: Location,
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
    /// An ability took effect over an area or a shape.
    #[non_exhaustive]
    Burst {
        /// The body that used the ability, which may be dead by now.
        by: Id,
        /// The team of the ability's user.
        team: Team,
        /// The ground that the ability covered.
        region: Region,
        /// Whether the burst affected the enemies of `team`. If not, it affected that team's friends.
        is_harmful: bool,
    },
    /// A body was healed, thrown back or given a status, lost one, or began a dash. For a custom effect, this is all that
    /// the rules do.
    #[non_exhaustive]
    Affected {
        /// The body that used the ability, which may be dead by now.
        by: Id,
        /// The body that was affected. For a dash that is the user.
        target: Id,
        /// The effect that was applied.
        effect: AbilityEffect,
        /// Where the body was.
        at: Location,
    },
    /// A creature was spawned, and has been added to the `Ai` with no orders. The game gives it a body.
    #[non_exhaustive]
    Spawned {
        /// The body that spawned it, which may be dead by now.
        by: Id,
        /// The new creature, which has the team and the squad of `by`, and its stance if that still lives.
        id: Id,
        /// The name of the new creature's species.
        species: Arc<str>,
        /// The ground on which the new creature stands, or over which it flies.
        at: Location,
    },
    /// A body has become one of another species.
    #[non_exhaustive]
    Became {
        /// The body.
        id: Id,
        /// The name of the body's new species.
        species: Arc<str>,
    },
    /// A body has left an item. The game [adds](crate::Ai::add_item) it.
    #[non_exhaustive]
    Left {
        /// The body, which may be dead by now.
        by: Id,
        /// The item's name.
        item: Arc<str>,
        /// What the item does to whoever picks it up.
        effect: Effect,
        /// How many seconds the item lies there, if it does not stay.
        seconds: Option<f32>,
        /// Where the item lies.
        at: Location,
    },
}
