//! The bodies of flyers. Each has a height, on a grid too.

use super::Arena;
use super::controls::Controls;
use super::fighter::Fighter;
use crate::base::{Location, TickClock};
use crate::terrain::{Agent, Navigator};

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
    pub(crate) fn ground_under(&self, fighter: &Fighter) -> Location {
        if self.agent(fighter).flies().is_some() { self.terrain().ground_under(fighter.at) } else { fighter.at }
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
