//! The terrain.

use crate::minds::Minds;
use crate::space::Plane;
use bevy::prelude::*;
use critters::{Fixtures, Grid, Link, Location, NavMesh, Terrain};

/// What creatures walk on. Insert one, or have one baked from each [`LevelMesh`](crate::prelude::LevelMesh).
#[derive(Resource)]
#[non_exhaustive]
pub enum Ground {
    /// A flat grid. Cell `(0, 0)` lies at the origin, columns run along x and rows along z. Heights are left to the
    /// game.
    Grid(Grid),
    /// A navmesh, which can have floors above floors.
    NavMesh(NavMesh),
    /// The game's own terrain. Its queries come with heights.
    Own(Box<dyn Terrain + Send>),
}

/// The jumps, drops and ladders of a grid or a navmesh. They are kept when the level is baked again.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct Links(pub Vec<Link>);

impl Ground {
    /// The ground as a [`Terrain`], for the library's functions that take one.
    pub fn terrain(&self) -> &dyn Terrain {
        match self {
            Self::Grid(grid) => grid,
            Self::NavMesh(mesh) => mesh,
            Self::Own(terrain) => &**terrain,
        }
    }

    /// Changes the obstacles and zones of a grid or a navmesh. Returns `None` for the game's own terrain.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Fixtures) -> R) -> Option<R> {
        match self {
            Self::Grid(grid) => Some(grid.edit(change)),
            Self::NavMesh(mesh) => Some(mesh.edit(change)),
            Self::Own(_) => None,
        }
    }

    /// The location of a point. On a grid, heights are left to the game.
    pub(crate) fn locate(&self, point: Vec3, plane: Plane) -> Location {
        if matches!(self, Self::Grid(_)) { plane.flat(point).into() } else { plane.location(point) }
    }

    /// How far a location lies above a navmesh's floor.
    pub(crate) fn drop_to_floor(&self, at: Location) -> f32 {
        let Self::NavMesh(mesh) = self else { return 0.0 };
        let heights: Option<(f32, f32)> = at.height().zip(mesh.floor_under(at).and_then(|floor| floor.height()));
        heights.map_or(0.0, |(own, floor)| (own - floor).max(0.0))
    }
}

/// Tells the minds if the game has replaced or changed the ground, and puts the [`Links`] on it.
pub(crate) fn update(mut minds: ResMut<Minds>, mut ground: ResMut<Ground>, links: Option<Res<Links>>) {
    let is_new: bool = minds.known_ground != Some(ground.last_changed());
    if is_new {
        minds.known_ground = Some(ground.last_changed());
        minds.ai.report_new_terrain();
    }
    if let Some(links) = links.filter(|links| links.is_changed() || is_new) {
        let set = match ground.bypass_change_detection() {
            Ground::Grid(grid) => grid.set_links(links.0.clone()),
            Ground::NavMesh(mesh) if mesh.links() != links.0 => mesh.set_links(links.0.clone()),
            _ => Ok(()),
        };
        set.unwrap_or_else(|why| error!("The links are refused: {why}"));
    }
}

/// Puts the bodies of `solid` species on the ground. The minds learn of a change from the terrain's revision,
/// so the resource is not marked as changed.
pub(crate) fn place_buildings(minds: Res<Minds>, mut ground: ResMut<Ground>) {
    let placed = ground.bypass_change_detection().edit(|fixtures| fixtures.set_buildings(minds.ai.buildings()));
    if let Some(Err(why)) = placed {
        error!("A building is left off the ground: {why}");
    }
}
