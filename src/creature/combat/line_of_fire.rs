//! What stops a shot that is really fired.

use crate::base::Location;
use crate::creature::world::{BodyState, WorldState};
use crate::terrain::{BodySize, Line, Terrain};
use glam::Vec2;

#[derive(Clone, Copy)]
pub(crate) struct LinesOfFire<'a> {
    pub world: &'a WorldState,
    pub terrain: &'a dyn Terrain,
    /// Whether the ground has no heights. A line that has one can then pass over the walls.
    pub is_flat: bool,
}

impl LinesOfFire<'_> {
    /// Whether nothing stops a shot along a line.
    #[inline(always)]
    pub fn is_clear(self, mut line: Line) -> bool {
        /// The height of an end that has none, in cells.
        const CHEST: f32 = 1.0;
        if self.is_flat && line.from.or_height_of(line.to).height().is_some() {
            let heights: [f32; 2] = [line.from, line.to].map(|end| end.height().unwrap_or(CHEST));
            let Some(low_part) = line.under_the_wall_tops(heights) else { return true };
            line = low_part;
        }
        self.terrain.can_shoot(line)
    }

    /// Whether nothing stops a shot along a line, apart from the buildings that it starts and ends in.
    pub fn is_clear_between(self, line: Line, ends: [Option<&BodyState>; 2]) -> bool {
        self.is_clear(line.between_buildings(ends.map(|body| self.radius_if_solid(body?))))
    }

    /// Whether one body has a line of fire to any part of another.
    pub fn can_hit(self, user: &BodyState, target: &BodyState) -> bool {
        let part = |body: &BodyState, share: f32| body.location().raised(share * body.height);
        let line = |share: f32| Line {
            from: part(user, BodySize::EYES),
            to: part(target, share),
            agent: self.world.species(user).agent,
            target: Some(target.id),
        };
        let mut shares = [BodySize::EYES].into_iter().chain(BodySize::CHEST_AND_LEGS);
        shares.any(|share| self.is_clear_between(line(share), [Some(user), Some(target)]))
    }

    /// The radius of a body, if it is a building.
    #[inline]
    pub fn radius_if_solid(self, body: &BodyState) -> Option<f32> {
        let species = &self.world.species(body).def;
        species.solid.then_some(species.radius)
    }

    /// Whether a shot that a wall has stopped at a point has hit this body.
    pub fn is_a_wall_of(self, body: &BodyState, at: Location) -> bool {
        /// A building's cells may reach this far beyond its square.
        const EAVES: f32 = 0.3;
        let eaves: f32 = if self.is_flat { EAVES } else { EAVES / 10.0 };
        let is_within = |radius: f32| (at.xy - body.at.xy).abs().cmple(Vec2::splat(radius + eaves)).all();
        self.radius_if_solid(body).is_some_and(is_within) && body.at.gap_to(body.height, at, 0.0) <= EAVES
    }
}
