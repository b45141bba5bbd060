//! The bodies of flyers. Each has a height, on a grid too.

use super::Arena;
use super::controls::Controls;
use super::fighter::Fighter;
use crate::base::{Location, TickClock};
use crate::terrain::{Agent, Navigator};
use glam::Vec2;

/// A player's flyer rises and sinks at this share of its speed.
const CLIMB_BY_HAND: f32 = 0.6;

impl Arena {
    /// Where a body is that comes into the match at a place on the ground: in the air above that, if it flies.
    pub(super) fn aloft(&self, agent: &Agent, ground: Location) -> Location {
        let Some(cruise) = agent.flies() else { return ground };
        let (navigator, floor) = (Navigator { terrain: self.terrain(), agent }, ground.to_3d().z);
        Location::new(ground.xy, navigator.altitude(ground, ground, floor + cruise).unwrap_or(floor))
    }

    /// The ground that a body stands on or flies over.
    pub(super) fn ground_under(&self, fighter: &Fighter) -> Location {
        if self.agent(fighter).flies().is_some() { self.terrain().ground_under(fighter.at) } else { fighter.at }
    }

    /// Whether a flyer can go straight to a point at its present height.
    pub(super) fn can_fly_to(&self, fighter: &Fighter, to: Vec2) -> bool {
        let (navigator, ground) = (self.navigator(fighter), self.ground_under(fighter));
        navigator.can_move(ground, to.into()) && navigator.can_fly_at(ground, to.into(), fighter.at.to_3d().z)
    }

    /// The upward speed of a flyer whose player holds the controls to jump or to crouch.
    pub(super) fn climb_by_hand(&self, fighter: &Fighter, controls: &Controls, speed: f32, clock: TickClock) -> f32 {
        let (ground, feet) = (self.ground_under(fighter), fighter.at.to_3d().z);
        let step: f32 = CLIMB_BY_HAND * speed / clock.rate;
        let wanted: f32 = feet + step * (f32::from(controls.jumps) - f32::from(controls.crouches));
        let height: f32 = self.navigator(fighter).altitude(ground, ground, wanted).unwrap_or(feet);
        (height - feet).clamp(-step, step) * clock.rate
    }
}
