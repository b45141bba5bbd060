//! Keeps the bodies out of walls that no mind steers: those of players, and those in a dash or a knock-back.

use super::ArenaSpecies;
use super::fighter::{Fighter, FighterTable, TICK_RATE};
use super::ground::ArenaTerrain;
#[cfg(feature = "navmesh")]
use super::level_walker::LevelWalker;
use crate::base::Location;
use crate::base::plane::slide;
use crate::terrain::{Agent, Grid, Navigator, Passage, Terrain};
use glam::Vec2;

/// The map, and the bodies that may run into its walls.
pub(super) struct Walls<'a> {
    pub ground: &'a ArenaTerrain,
    pub fighters: &'a FighterTable,
    pub species: &'a [ArenaSpecies],
}

impl Walls<'_> {
    /// The part of a body's velocity that the walls leave.
    pub fn along(&self, fighter: &Fighter, velocity: Vec2) -> Vec2 {
        let navigator = Navigator { terrain: self.ground.terrain(), agent: &self.species[fighter.species_row()].agent };
        let end = |velocity: Vec2| fighter.at.xy + velocity / TICK_RATE as f32;
        match self.ground {
            _ if navigator.agent.flies().is_some() => {
                let (ground, height) = (navigator.ground_under(fighter.at), fighter.at.to_3d().z);
                let can_fly_to =
                    |to: Location| navigator.can_move(ground, to) && navigator.can_fly_at(ground, to, height);
                slide(velocity, |it| can_fly_to(end(it).into()))
            }
            ArenaTerrain::Grid(grid) => along_cells(grid, navigator.agent, fighter, velocity),
            #[cfg(feature = "navmesh")]
            ArenaTerrain::Level(mesh) => {
                slide(velocity, |it| LevelWalker { mesh, agent: navigator.agent }.fits(fighter, end(it)))
            }
        }
    }
}

/// Slides a body along the walls of a grid. Returns the velocity if its step is clear, or else the part of it that runs
/// along the wall.
#[inline]
fn along_cells(grid: &Grid, agent: &Agent, fighter: &Fighter, velocity: Vec2) -> Vec2 {
    let fits = |velocity: Vec2, radius: f32| {
        grid.can_move(Passage::new(fighter.at, fighter.at.xy + velocity / TICK_RATE as f32, radius).by(*agent))
    };
    if velocity == Vec2::ZERO || fits(velocity, fighter.radius) {
        return velocity;
    }
    // A body that starts half in a wall may move out of it.
    let radius = if fits(Vec2::ZERO, fighter.radius) { fighter.radius } else { 0.0 };
    let across = velocity.with_y(0.0);
    let down = velocity.with_x(0.0);
    let slides = if velocity.x.abs() > velocity.y.abs() { [velocity, across, down] } else { [velocity, down, across] };
    slides.into_iter().find(|slide| fits(*slide, radius)).unwrap_or(Vec2::ZERO)
}
