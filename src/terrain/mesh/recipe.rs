//! `MeshRecipe`: the form in which a navmesh is saved or sent, and how the navmesh is rebuilt from it.

use super::bake::{self, BakedTile};
use super::geometry::Geometry;
use super::level::Level;
use super::{NavMesh, bake_all, check_sizes};
use crate::base::{Error, Name};
use crate::terrain::{BodySize, Fixtures, Link};
use serde::{Deserialize, Serialize};

/// Everything that is needed to make a navmesh again.
#[derive(Serialize, Deserialize)]
pub(crate) struct MeshRecipe {
    pub level: Level,
    pub pieces: Vec<(Name, Level)>,
    pub sizes: Vec<BodySize>,
    pub links: Vec<Link>,
    pub fixtures: Fixtures,
    pub revision: u64,
}

impl NavMesh {
    /// Makes a navmesh again. It is baked, unless the tiles for each of its sizes are given.
    pub(crate) fn from_recipe(recipe: MeshRecipe, tiles: Option<Vec<Vec<BakedTile>>>) -> Result<Self, Error> {
        let mut geometry = Geometry::new(&recipe.level);
        for (name, piece) in &recipe.pieces {
            geometry = geometry.with_piece(name, Some(piece))?;
        }
        check_sizes(&recipe.sizes)?;
        let tiles: Vec<Vec<BakedTile>> = match tiles.filter(|tiles| tiles.len() == recipe.sizes.len()) {
            Some(tiles) => tiles,
            None => bake_all(&geometry, &recipe.sizes, &mut |_| {})?,
        };
        for (size, tiles) in recipe.sizes.iter().zip(&tiles) {
            bake::check_squares(
                tiles.iter().map(|tile| tile.square),
                geometry.bounds.on_plane().grown(size.tile_margin()),
            )?;
        }
        let mut mesh = Self::assemble(geometry, recipe.fixtures, &recipe.sizes, tiles);
        mesh.set_links(recipe.links)?;
        Ok(mesh.at_revision(recipe.revision))
    }
}

impl From<NavMesh> for MeshRecipe {
    fn from(mesh: NavMesh) -> Self {
        Self {
            level: mesh.level().clone(),
            pieces: mesh.pieces().map(|(name, piece)| (name.into(), piece.clone())).collect(),
            sizes: mesh.sizes(),
            links: mesh.links.to_vec(),
            fixtures: mesh.fixtures,
            revision: mesh.revision,
        }
    }
}

impl TryFrom<MeshRecipe> for NavMesh {
    type Error = Error;

    fn try_from(recipe: MeshRecipe) -> Result<Self, Error> {
        Self::from_recipe(recipe, None)
    }
}
