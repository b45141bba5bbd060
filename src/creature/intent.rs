//! What comes out of a mind on each tick.

use super::goal_key::KindId;
use crate::base::{Id, Location};
use glam::Vec2;

/// What a creature wants on this tick, in the compact form that its mind keeps. The public [`Intent`](crate::Intent) is
/// built from this on request.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IntentState {
    pub id: Id,
    /// Whether the AI controls the body. False for an actor, which the game controls.
    pub steered: bool,
    pub velocity: Vec2,
    /// A flyer's upward speed.
    pub climb: f32,
    pub facing: Vec2,
    pub steady_facing: Vec2,
    /// The target of the shot, or of `ability` if that is set. An ability without a target is used on a place.
    pub fire: Option<Id>,
    /// The index of the wanted ability among the abilities of the species.
    pub ability: Option<u8>,
    /// Where to point the shot or the ability. It means nothing if there is neither.
    pub aim: Location,
    /// The kind of the top goal.
    pub kind: Option<KindId>,
    pub target: Option<Id>,
    pub acts_at: Option<Location>,
    /// Whether acting on an item means picking it up.
    pub collects: bool,
    pub drops: bool,
    pub takes_link: bool,
}

impl IntentState {
    pub fn idle(id: Id) -> Self {
        Self {
            id,
            steered: false,
            velocity: Vec2::ZERO,
            climb: 0.0,
            facing: Vec2::X,
            steady_facing: Vec2::X,
            fire: None,
            ability: None,
            aim: Location::ORIGIN,
            kind: None,
            target: None,
            acts_at: None,
            collects: false,
            drops: false,
            takes_link: false,
        }
    }
}
