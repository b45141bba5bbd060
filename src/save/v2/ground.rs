//! Maps. A level is stored as its triangles, and baked again when it is loaded.

use super::script::{Name, Place};
use crate::arena::ground;
use crate::save::convert::{Flaw, Restore, Store, field, records};
use crate::save::table::Table;
use crate::terrain;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Ground {
    pub map: Map,
    pub links: Vec<Link>,
}

#[derive(Serialize, Deserialize)]
pub enum Map {
    /// Rows of `.#~`.
    Grid(Vec<String>),
    Level(Level),
}

#[derive(Serialize, Deserialize)]
pub struct Level {
    /// Three corners each, with y up.
    pub triangles: Vec<[f32; 9]>,
    /// Two opposite corners of each.
    pub doors: Table<Name, (Place, Place)>,
    /// The radius, height, climb and slope of each body that it is baked for.
    pub sizes: Vec<[f32; 4]>,
}

records! {
    struct Link for terrain::Link { from: Place, to: Place, kind: Name, both_ways: bool }
}

impl Store<Ground> for ground::Ground {
    fn store(&self) -> Ground {
        let map = match self {
            Self::Grid(grid) => Map::Grid(grid.to_string().lines().map(str::to_owned).collect()),
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => Map::Level(Level {
                triangles: mesh.level().triangles().map(|it| std::array::from_fn(|nth| it[nth / 3][nth % 3])).collect(),
                doors: Table(mesh.doors().map(|(name, [low, high], _)| (name.into(), (low, high).store())).collect()),
                sizes: mesh.sizes().iter().map(|size| [size.radius, size.height, size.climb, size.slope]).collect(),
            }),
        };
        Ground { map, links: self.links().iter().map(Store::store).collect() }
    }
}

impl Restore<ground::Ground> for Ground {
    fn restore(&self) -> Result<ground::Ground, Flaw> {
        let mut ground = match &self.map {
            Map::Grid(rows) => ground::Ground::Grid(terrain::Grid::from_rows(rows)?),
            Map::Level(level) => level.bake()?,
        };
        ground.set_links(field!(self.links))?;
        Ok(ground)
    }
}

impl Level {
    #[cfg(feature = "navmesh")]
    fn bake(&self) -> Result<ground::Ground, Flaw> {
        let triangles = self.triangles.iter().map(|&[a, b, c, d, e, f, g, h, i]| [[a, b, c], [d, e, f], [g, h, i]]);
        let mut level = terrain::Level::new(triangles)?;
        for (name, (low, high)) in &self.doors.0 {
            level.add_door(name, [low.restore()?, high.restore()?])?;
        }
        let size = |&[radius, height, climb, slope]: &[f32; 4]| terrain::Size { radius, height, climb, slope };
        let sizes = Vec::from_iter(self.sizes.iter().map(size));
        Ok(ground::Ground::Level(terrain::NavMesh::bake_sizes(&level, &sizes, &mut |_| {})?))
    }

    #[cfg(not(feature = "navmesh"))]
    fn bake(&self) -> Result<ground::Ground, Flaw> {
        Err(Flaw::new("it holds a level, which needs the `navmesh` feature of critters"))
    }
}
