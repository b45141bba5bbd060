//! What comes out of a mind on each tick.

use super::goals::{GET_ITEM, IDLE};
use crate::base::Id;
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
    pub(crate) fire: Option<Id>,
    /// The top goal.
    pub(crate) kind: u8,
    pub(crate) target: Option<Id>,
    pub(crate) acts: bool,
    pub(crate) drops: bool,
    pub(crate) bearing: Bearing,
    /// Requests and news, which the tick deals with one creature at a time once all have thought.
    pub(crate) switched: Option<(u8, Reason)>,
    pub(crate) finished: bool,
    pub(crate) stuck: bool,
    pub(crate) wants_route: bool,
    /// The item that it wants the claim to, or to keep it.
    pub(crate) bid: Option<Id>,
}

/// What others can read from how a creature carries itself. They see it on the next tick.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[repr(C)] // `aim` is read with the front of a `Presence`.
pub(crate) struct Bearing {
    /// Whom it is after.
    pub aim: Option<Id>,
    /// Where it is trying to go, as a unit vector, or zero.
    pub heading: Vec2,
    /// The higher has right of way.
    pub rank: u32,
    pub alarm: Option<Alarm>,
}

/// Word of an enemy, for friends nearby.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Alarm {
    pub enemy: Id,
    pub at: Vec2,
    pub seen: u32,
}

/// Why a creature's top goal changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// An order or a script handed it the new goal.
    Ordered,
    /// It had no goal, and noticed something.
    Noticed,
    /// The new goal outscored the old one by more than the margin.
    Outscored,
    /// The old goal was met, lost its target or stopped mattering.
    Ended,
}

/// Why a goal or an order failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Failure {
    /// No route leads there.
    Unreachable,
    /// Other bodies blocked every way that it tried.
    Stuck,
    /// The target was not where it was last known.
    Lost,
    /// The target is dead or taken, or there never was one.
    NoTarget,
    /// The creature cannot do it: it has no weapon, say, or no legs.
    Unable,
    /// Everyone who had the order died.
    Died,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Unreachable => "unreachable",
            Self::Stuck => "stuck",
            Self::Lost => "lost",
            Self::NoTarget => "no_target",
            Self::Unable => "unable",
            Self::Died => "died",
        })
    }
}

impl Intent {
    pub(crate) fn idle(id: Id) -> Self {
        Self {
            id,
            steered: false,
            velocity: Vec2::ZERO,
            facing: Vec2::X,
            fire: None,
            kind: IDLE,
            target: None,
            acts: false,
            drops: false,
            bearing: Bearing::default(),
            switched: None,
            finished: false,
            stuck: false,
            wants_route: false,
            bid: None,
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

    /// Whom to start a shot at. The target is in range and in the clear. It is asked for on every tick until the game
    /// calls [`Ai::report_shot`](crate::Ai::report_shot).
    #[inline]
    pub fn fire_at(&self) -> Option<Id> {
        self.fire
    }

    /// The item within its reach that it wants to pick up.
    #[inline]
    pub fn pick_up(&self) -> Option<Id> {
        self.acts_on().filter(|_| self.kind == GET_ITEM)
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
        self.target.filter(|_| self.acts)
    }

    /// The creature, actor or item that its top goal is about.
    #[inline]
    pub fn target(&self) -> Option<Id> {
        self.target
    }
}
