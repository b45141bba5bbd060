//! Storing a navmesh, so that a game need not bake it at each start.
//!
//! The records hold all that the mesh is made from. The baked tiles follow as the part that only the same revision of the
//! engine reads, so another release bakes them again.

use super::codec::*;
use super::container::{self, FileKind};
use crate::base::{Error, Location, Name};
use crate::terrain::{
    BakedTile, FloorTriangle, Level, MeshRecipe, NavMesh, Patch, PatchSide, Seam, Square, Surface, TriangleGrid,
};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

impl NavMesh {
    /// The whole navmesh, with its pieces, doors, links, obstacles and zones, in a versioned format that later releases
    /// will read.
    pub fn to_bytes(&self) -> Vec<u8> {
        container::pack(FileKind::NavMesh, &MeshRecipe::from(self.clone()), &self.baked_tiles())
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. Nothing is baked, unless another release wrote the bytes.
    ///
    /// # Errors
    /// If the bytes are cut short, corrupt or from a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        container::unpack(FileKind::NavMesh, bytes, |value, tiles, reader| {
            let tiles = tiles.map(|tiles| Decode::decode(tiles, reader)).transpose()?;
            Ok(Self::from_recipe(MeshRecipe::decode(value, reader)?, tiles)?)
        })
    }

    /// Writes [`to_bytes`](Self::to_bytes) to a file. If that fails, the old file is left whole.
    ///
    /// # Errors
    /// If the file cannot be written, or is a device or a pipe.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        container::write(path.as_ref(), &self.to_bytes())
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        container::read(path.as_ref(), Self::from_bytes)
    }
}

records! {
    struct MeshRecipe {
        "level": level, "pieces": pieces, "sizes": sizes, "links": links, "fixtures": fixtures,
        "revision": revision [0..=u64::MAX / 2],
    };

    tuple BakedTile { square, patches };
    tuple PatchSide { from, outward, seam };
    tuple FloorTriangle { sides, height, range };
    tuple TriangleGrid { origin, bucket_width, columns, rows, triangles, starts, listed };
    enum Seam { "Wall": Wall, "Border": Border, "Inner": Inner(number) };
}

stored! {
    [] Level:
        |level, out| {
            let triangles = |out: &mut Encoder| out.list(level.triangles());
            let doors = BTreeMap::from_iter(level.doors.iter().map(|(name, door)| (name, door.corners())));
            out.fields(&[("triangles", &ClosureEncoder(&triangles)), ("doors", &doors), ("places", &level.places)]);
        },
        |value, reader| {
            let mut level = Self::new(reader.field::<Vec<[[f32; 3]; 3]>>(value, "triangles")?)?;
            for (name, corners) in reader.field::<BTreeMap<Name, [Location; 2]>>(value, "doors")? {
                level.add_door(&name, corners)?;
            }
            Ok(level.with_places(reader.field(value, "places")?))
        };

    [] Square:
        |square, out| (square.low.to_array(), square.width).encode(out),
        |value, reader| <([i32; 2], i32)>::decode(value, reader).map(|(low, width)| Self { low: low.into(), width });

    [] Patch:
        |patch, out| {
            let (height, grid) = match &patch.surface {
                Surface::Flat(height) => (*height, None),
                Surface::Uneven(grid) => (0.0, Some(&**grid)),
            };
            (patch.sides.to_vec(), height, grid).encode(out);
        },
        |value, reader| {
            let (sides, height, grid): (Vec<PatchSide>, f32, Option<TriangleGrid>) = Decode::decode(value, reader)?;
            ensure(sides.len() >= 3 && grid.as_ref().is_none_or(TriangleGrid::is_sound), "patch", "it has no proper shape")?;
            Ok(Self::new(sides, grid.map_or(Surface::Flat(height), |grid| Surface::Uneven(Arc::new(grid)))))
        };
}
