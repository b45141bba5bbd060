//! Where the commander may put a building.

use crate::viewer::space::to_vec2;
use critters::{Arena, Fighter, Location, Passage};
use glam::Vec2;

/// A building that the commander means to put up.
pub struct BuildingSite<'a> {
    /// The squad that the building joins.
    pub squad: &'a str,
    pub at: Location,
    pub radius: f32,
    /// Why the building cannot be put there, or `None` if it can.
    pub objection: Option<&'static str>,
}

impl<'a> BuildingSite<'a> {
    /// The site for the `nth` of the scenario's `builds` near a place. Sites lie on whole cells, so that walls meet.
    pub fn near(arena: &'a Arena, nth: usize, place: Location) -> Option<Self> {
        /// Buildings may overlap by this much, which is only rounding.
        const TOLERANCE: f32 = 0.02;
        let (squad, species, most) = arena.scenario().builds().nth(nth)?;
        let radius: f32 = species.radius;
        let half: f32 = (2.0 * radius).round().max(1.0) / 2.0;
        let at: Location = place.offset((to_vec2(place) - half).round() + half - to_vec2(place));
        let apart = |body: &Fighter| (to_vec2(body.location()) - to_vec2(at)).abs();
        let is_in_the_way = |body: &Fighter| {
            apart(body).cmplt(Vec2::splat(radius + body.radius() - TOLERANCE)).all()
                && body.location().distance_to(at) < 2.0 * (radius + body.radius())
        };
        let oversees = |body: &Fighter| {
            let sight = arena.species_of(body).filter(|(_, it)| it.speed > 0.0).map(|(_, species)| species.sight);
            body.team() == arena.scenario().commander()
                && sight.is_some_and(|sight| body.location().distance_to(at) <= sight)
        };
        // On a level, the ground beside a wall is no part of the navmesh, so only the middle is tested.
        let footing: f32 = if arena.navmesh().is_some() { 0.0 } else { half - TOLERANCE };
        let objection: Option<&str> = if arena.ai().squad(squad).len() >= most as usize {
            Some("No more of those can stand at once")
        } else if !arena.fighters().any(oversees) {
            Some("That is too far from your creatures")
        } else if !arena.terrain().can_move(Passage::new(at, at, footing)) || arena.fighters().any(is_in_the_way) {
            Some("There is no room there")
        } else {
            None
        };
        Some(Self { squad, at, radius, objection })
    }
}
