//! The terrain, and how Bevy's space maps onto it.

use crate::minds::Minds;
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

/// Converts a point of Bevy's space to a location, for an [`Order`](critters::Order) or a [`Link`]. On a grid,
/// `point.xz()` will do.
pub fn location(point: Vec3) -> Location {
    Location::new(point.xz(), point.y)
}

/// Converts a location to a point of Bevy's space. `height` is used if the location has none.
pub(crate) fn point(at: Location, height: f32) -> Vec3 {
    let [x, z] = at.position();
    Vec3::new(x, at.height().unwrap_or(height), z)
}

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

    pub(crate) fn locate(&self, point: Vec3) -> Location {
        if matches!(self, Self::Grid(_)) { point.xz().into() } else { location(point) }
    }
}

pub(crate) fn update(mut minds: ResMut<Minds>, mut ground: ResMut<Ground>, links: Option<Res<Links>>) {
    if ground.is_changed() {
        minds.ai.report_new_terrain();
    }
    if let Some(links) = links.filter(|links| links.is_changed() || ground.is_changed()) {
        let set = match &mut *ground {
            Ground::Grid(grid) => grid.set_links(links.0.clone()),
            Ground::NavMesh(mesh) => mesh.set_links(links.0.clone()),
            Ground::Own(_) => Ok(()),
        };
        set.unwrap_or_else(|why| error!("The links are refused: {why}"));
    }
}

/// Puts the bodies of `solid` species on the ground. The ground's own revision tells the minds of that.
pub(crate) fn place_buildings(minds: Res<Minds>, mut ground: ResMut<Ground>) {
    let placed = ground.bypass_change_detection().edit(|fixtures| fixtures.set_buildings(minds.ai.buildings()));
    if let Some(Err(why)) = placed {
        error!("A building is left off the ground: {why}");
    }
}
