//! What comes out of a mind on each tick.

use super::decision::Switched;
use super::goal_key::KindId;
use super::snapshot::PublicState;
use crate::base::{Id, Location};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a creature wants its body to do on this tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Intent {
    pub(crate) id: Id,
    /// It comes from a creature, and not an actor.
    pub(crate) steered: bool,
    pub(crate) velocity: Vec2,
    pub(crate) facing: Vec2,
    #[serde(default)]
    pub(crate) steady_facing: Vec2,
    /// On whom it uses its weapon, or else the ability of this number. An ability without a target is for a place.
    pub(crate) fire: Option<Id>,
    #[serde(default)]
    pub(crate) ability: Option<u8>,
    /// The top goal.
    pub(crate) kind: Option<KindId>,
    pub(crate) target: Option<Id>,
    pub(crate) acts_at: Option<Location>,
    /// To act on an item is to pick it up.
    pub(crate) collects: bool,
    pub(crate) drops: bool,
    #[serde(default)]
    pub(crate) takes_link: bool,
}

/// News and requests, which the tick deals with one creature at a time once all have thought.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outbox {
    pub public: PublicState,
    /// Its top goal has changed to another kind or another target.
    pub switched: Option<Switched>,
    /// Its task has ended.
    pub finished: bool,
    pub stuck: bool,
    pub dodges: bool,
    /// The enemy that it has spotted, or else lost sight of.
    pub sighting: Option<Id>,
    pub sees_an_enemy: bool,
    /// Of what it asks to use: that was ordered, and it begins with a windup and was not asked for on the last tick.
    pub is_ordered: bool,
    pub winds_up: bool,
    pub wants_route: bool,
    /// It stands at the start of a link of its route.
    pub wants_link: bool,
    /// The item or friend that it wants the claim to, or to keep it.
    pub bid: Option<Id>,
}

impl Intent {
    pub(crate) fn idle(id: Id) -> Self {
        Self {
            id,
            steered: false,
            velocity: Vec2::ZERO,
            facing: Vec2::X,
            steady_facing: Vec2::X,
            fire: None,
            ability: None,
            kind: None,
            target: None,
            acts_at: None,
            collects: false,
            drops: false,
            takes_link: false,
        }
    }

    /// In cells a second. It already keeps clear of walls and neighbours, so a game can simply add it to the position.
    #[inline]
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    /// Where it looks, as a unit vector.
    #[inline]
    pub fn facing(&self) -> [f32; 2] {
        self.facing.into()
    }

    /// A facing to animate from, as a unit vector. It follows the way and not each leg of the zig-zag, or else what the
    /// creature looks at, and turns at most 270 degrees a second. Sight and shots go by [`facing`](Self::facing).
    #[inline]
    pub fn steady_facing(&self) -> [f32; 2] {
        self.steady_facing.into()
    }

    /// Whom to start a shot at. The target is in range and in the clear. It is asked for on every tick until the game
    /// calls [`Ai::report_shot`](crate::Ai::report_shot).
    #[inline]
    pub fn fire_at(&self) -> Option<Id> {
        self.fire.filter(|_| self.ability.is_none())
    }

    /// Whether it wants to start an ability, which [`Ai::ability_use`](crate::Ai::ability_use) names with its target. It
    /// asks on every tick, in place of any shot, until the game calls [`Ai::report_use`](crate::Ai::report_use).
    #[inline]
    pub fn uses_ability(&self) -> bool {
        self.ability.is_some()
    }

    /// The item within its reach that it wants to pick up.
    #[inline]
    pub fn pick_up(&self) -> Option<Id> {
        self.acts_on().filter(|_| self.collects)
    }

    /// Whether it puts down what it carries.
    #[inline]
    pub fn drops(&self) -> bool {
        self.drops
    }

    /// The target of its top goal, if that goal is [acting](crate::Act::acting) on it now.
    /// [`Ai::goal`](crate::Ai::goal) names the goal.
    #[inline]
    pub fn acts_on(&self) -> Option<Id> {
        self.target.filter(|_| self.acts_at.is_some())
    }

    /// Where its top goal is [acting](crate::Act::acting) now, whether that is about a place or a target.
    #[inline]
    pub fn acts_at(&self) -> Option<[f32; 2]> {
        self.acts_at.map(|at| at.position())
    }

    /// The same, with its height.
    #[inline]
    pub fn acting_location(&self) -> Option<Location> {
        self.acts_at
    }

    /// Whether it is on a link, which [`Ai::link`](crate::Ai::link) names. The game takes its body to the far end as it
    /// sees fit, and then calls [`Ai::end_link`](crate::Ai::end_link). Until then it neither walks nor shoots.
    #[inline]
    pub fn takes_link(&self) -> bool {
        self.takes_link
    }

    /// The creature, actor or item that its top goal is about.
    #[inline]
    pub fn target(&self) -> Option<Id> {
        self.target
    }
}
