//! What each creature wants.

use bevy::prelude::*;

/// What a creature wants, as of the last tick, in world space. [`critters::Intent`] explains each field.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct Intent {
    /// The velocity that the creature wants, in units a second. It already keeps clear of walls and neighbours. It has no upward
    /// part unless the creature [flies](Self::flies), so keep a walker's own, or gravity is cancelled.
    pub velocity: Vec3,
    /// Whether the creature's species flies, so that gravity should leave it alone.
    pub flies: bool,
    /// Whether `velocity` is a dash's or a knock-back's, which an [`Actor`](crate::prelude::Actor) follows too.
    pub is_forced: bool,
    /// The direction in which the creature looks and shoots.
    pub facing: Option<Dir3>,
    /// A facing to animate from, which does not follow each leg of the zig-zag.
    pub steady_facing: Option<Dir3>,
    /// The entity that the creature's top goal is about.
    pub target: Option<Entity>,
    /// The enemy that the creature wants to shoot, until the game calls [`Minds::report_shot`](crate::prelude::Minds::report_shot).
    pub fire_at: Option<Entity>,
    /// Where to point the shot or the ability.
    pub aim_point: Option<Vec3>,
    /// The ability that the creature wants to use, until the game calls [`Minds::report_use`](crate::prelude::Minds::report_use).
    pub ability: Option<AbilityUse>,
    /// The item that the creature wants to pick up.
    pub pick_up: Option<Entity>,
    /// Whether the creature wants to put down what it carries.
    pub drops: bool,
    /// The entity that a goal of the game's own is acting on. [`Minds::goal`](crate::prelude::Minds::goal) names the goal.
    pub acts_on: Option<Entity>,
    /// Where a goal of the game's own is acting.
    pub acts_at: Option<Vec3>,
    /// The far end of the link that the creature is on, until the game calls [`Ai::end_link`](critters::Ai::end_link).
    pub link_to: Option<Vec3>,
    /// The kind of that link, such as `jump`, for animation.
    pub link_kind: Option<String>,
    /// Where the body's feet are after this tick, while it leaps by an ability.
    pub leaps_to: Option<Vec3>,
}

impl Intent {
    /// Whether the body is on a link or in a leap, and so physics should leave it alone.
    pub fn is_carried(&self) -> bool {
        self.link_to.is_some() || self.leaps_to.is_some()
    }
}

/// An ability that a creature wants to start.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AbilityUse {
    /// The ability's name in the species.
    pub name: String,
    /// The entity to use the ability on, or `None` if it is used on a place.
    pub target: Option<Entity>,
    /// Where the ability's target or place is.
    pub at: Vec3,
}
