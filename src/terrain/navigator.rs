//! Terrain queries on behalf of one species.

use super::agent::Agent;
use super::link::Link;
use super::passage::Passage;
use super::questions::Terrain;
use crate::base::Location;
use crate::base::plane::{MAX_MAGNITUDE, between};

/// A terrain paired with the species that queries it, so that callers need not build each `Passage` themselves.
#[derive(Clone, Copy)]
pub(crate) struct Navigator<'a> {
    pub terrain: &'a dyn Terrain,
    pub agent: &'a Agent,
}

impl Navigator<'_> {
    #[inline]
    pub fn radius(self) -> f32 {
        self.agent.size.radius
    }

    #[inline]
    pub fn passage(self, from: Location, to: Location) -> Passage {
        Passage { from, to, radius: self.radius(), jam: None, agent: *self.agent, breaks: false }
    }

    #[inline]
    pub fn can_move(self, from: Location, to: Location) -> bool {
        self.terrain.can_move(self.passage(from, to))
    }

    /// Calls [`Terrain::walk`], and discards an answer that is not finite or is too large.
    #[inline]
    pub fn walk(self, from: Location, to: Location) -> Option<Location> {
        self.terrain.walk(self.passage(from, to)).filter(|end| end.is_sane())
    }

    /// Whether a body with the given radius, in place of the species' own, could go straight from one point to another.
    pub fn fits(self, from: Location, to: Location, radius: f32) -> bool {
        self.terrain.can_move(Passage { radius, ..self.passage(from, to) })
    }

    /// The standing room nearest to `to`, by [`Terrain::snap`]. An answer that is not finite or is too large is
    /// discarded.
    pub fn standing_room(self, from: Location, to: Location) -> Option<Location> {
        self.terrain.snap(self.passage(from, to)).filter(|room| room.is_sane())
    }

    /// The standing room nearest to `to`, for a body that will break the buildings in its way.
    pub fn standing_room_past_buildings(self, from: Location, to: Location) -> Option<Location> {
        let room: Location = self.terrain.snap(Passage { breaks: true, ..self.passage(from, to) })?;
        // The room that was found may lie under a building, where the body cannot stand yet.
        self.standing_room(room, room)
    }

    /// The factor on the species' speed at a place, by [`Terrain::speed_factor`].
    #[inline]
    pub fn speed_factor(self, at: Location) -> f32 {
        const MOST: f32 = 10.0;
        if self.agent.speeds.is_empty() {
            1.0
        } else {
            between(self.terrain.speed_factor(self.passage(at, at)), 0.0, MOST)
        }
    }

    /// The time that slow ground adds to a straight way, by [`Terrain::delay`].
    #[inline]
    pub fn delay(self, from: Location, to: Location) -> f32 {
        if self.agent.speeds.is_empty() {
            0.0
        } else {
            between(self.terrain.delay(self.passage(from, to)), 0.0, MAX_MAGNITUDE)
        }
    }

    /// Calls [`Terrain::may_have_a_shortcut`] for a species that takes links.
    #[inline]
    pub fn may_have_a_shortcut(self, from: Location, to: Location) -> bool {
        self.agent.takes_links() && self.terrain.may_have_a_shortcut(self.passage(from, to))
    }

    /// Calls [`Terrain::ground_under`], and takes the ground to be flat if the answer is not finite.
    pub fn ground_under(self, at: Location) -> Location {
        Some(self.terrain.ground_under(at).with_xy(at.xy)).filter(|ground| ground.is_sane()).unwrap_or(at.xy.into())
    }

    /// Calls [`Terrain::altitude`], and discards an answer that is not finite or is too large.
    pub fn altitude(self, from: Location, to: Location, wanted: f32) -> Option<f32> {
        self.terrain.altitude(self.passage(from, to), wanted).filter(|height| height.abs() <= MAX_MAGNITUDE)
    }

    /// Whether a flyer can go from above one point of the ground to above another at exactly this height.
    pub fn can_fly_at(self, from: Location, to: Location, height: f32) -> bool {
        const ROUNDING: f32 = 0.01;
        self.altitude(from, to, height).is_some_and(|nearest| (nearest - height).abs() < ROUNDING)
    }

    /// Calls [`Terrain::leap`] for a species that can jump.
    pub fn leap(self, from: Location, to: Location) -> Option<Link> {
        self.agent.jump()?;
        self.terrain.leap(self.passage(from, to)).filter(|link| link.to.is_sane())
    }

    /// Whether standing at `room` counts as having reached `wanted`, which may be too near a wall for the body.
    pub fn reaches(self, room: Location, wanted: Location) -> bool {
        /// How far beyond its radius a body on a grid may stand from a point, and still have reached it.
        const SLACK: f32 = 0.05;
        /// The slack on a level is larger, because a navmesh follows walls less closely than a grid does.
        const SLACK_ON_A_LEVEL: f32 = 0.55;
        let slack = if room.height().is_some() { SLACK_ON_A_LEVEL } else { SLACK };
        let is_above_it = || self.agent.mobility.flies && room.floor_gap(self.ground_under(wanted)) == 0.0;
        (room.xy - wanted.xy).abs().max_element() <= self.radius() + slack
            && (room.floor_gap(wanted) == 0.0 || is_above_it())
    }

    /// Whether the species can get from one point to another, as far as the terrain can tell without searching for a
    /// route.
    pub fn can_reach(self, from: Location, to: Location) -> bool {
        self.standing_room(from, to).is_some_and(|room| self.reaches(room, to))
    }
}
