//! Maps. A grid is stored as rows of `.#~`, and a level as its triangles, which are baked again on loading.
//!
//! Rows or triangles that the file already holds are stored as their number, counted from 0. A replay with many reloads
//! then holds its map once.

use crate::arena::ground::ArenaTerrain;
use crate::save::codec::*;
use crate::terrain::{Course, FixtureLists, Fixtures, Grid, Link, Obstacle, ObstacleKey, Prism, Zone};

records! {
    struct Link {
        "from": from, "to": to, "kind": kind, "both_ways": both_ways,
        "capacity": capacity = None,
        "duration": duration [Link::DURATIONS] = None,
        "course": course = Course::Plain,
        "ledge": ledge = None,
    };

    enum Course { "Plain": Plain, "Arc": Arc { "top": top }, "Climb": Climb { "top": top, "level": level } };
    struct Prism { "corners": corners, "bottom": bottom, "top": top };
    struct Obstacle { "shape": shape, "stops_sight": stops_sight };
    struct Zone { "kind": kind, "parts": parts };
    enum ObstacleKey { "Named": Named(name), "Door": Door(name), "Building": Building(id) };
    struct FixtureLists { "obstacles": obstacles, "zones": zones };
}

stored! {
    [] std::sync::Arc<Link>: |link, out| Link::encode(link, out), |value, reader| Link::decode(value, reader).map(Self::new);
    [] Fixtures:
        |fixtures, out| FixtureLists::from(fixtures.clone()).encode(out),
        |value, reader| Ok(FixtureLists::decode(value, reader)?.try_into()?);

    [] ArenaTerrain:
        |ground, out| {
            let map = |out: &mut Encoder| match ground {
                Self::Grid(grid) => write_grid(grid, out),
                #[cfg(feature = "navmesh")]
                Self::Level(mesh) => level::write(mesh, out),
            };
            out.fields(&[("map", &ClosureEncoder(&map)), ("links", &ground.links().to_vec()), ("fixtures", ground.fixtures())]);
        },
        |value, reader| {
            let mut ground: Self = match value.field("map")?.variant()? {
                ("Grid", rows) => Self::Grid(read_grid(rows, reader)?),
                #[cfg(feature = "navmesh")]
                ("Level", level) => Self::Level(level::read(level, reader)?),
                #[cfg(not(feature = "navmesh"))]
                ("Level", _) => {
                    return Err(LoadError::new(&"it holds a level, which needs the `navmesh` feature of critters"));
                }
                _ => return Err(LoadError::new(&"it is neither a grid nor a level").within(&"map")),
            };
            ground.set_links(reader.field(value, "links")?)?;
            if !value.lacks("fixtures") {
                let stored: Fixtures = reader.field(value, "fixtures")?;
                ground.edit(|fixtures| *fixtures = stored);
            }
            Ok(ground)
        };
}

fn write_grid(grid: &Grid, out: &mut Encoder) {
    let rows: Vec<String> = grid.to_string().lines().map(str::to_owned).collect();
    out.begin_variant("Grid");
    out.map_once(MapKind::Grid, &rows);
}

fn read_grid(rows: &CborValue, reader: &mut DecodeContext) -> Result<Grid, LoadError> {
    if let CborValue::Integer(number) = rows {
        return earlier(&reader.grids, *number);
    }
    let grid: Grid = Grid::from_rows(Vec::<String>::decode(rows, reader)?)?;
    reader.grids.push(grid.clone());
    Ok(grid)
}

fn earlier<T: Clone>(maps: &[T], number: u64) -> Result<T, LoadError> {
    let map: Option<&T> = usize::try_from(number).ok().and_then(|number| maps.get(number));
    map.cloned().ok_or_else(|| LoadError::new(&format_args!("map {number} does not come earlier in the file")))
}

#[cfg(feature = "navmesh")]
mod level {
    use super::earlier;
    use crate::base::{Location, Name};
    use crate::save::codec::*;
    use crate::terrain::{BodySize, Level, NavMesh};
    use std::collections::BTreeMap;

    /// Estimated bytes that a baked mesh keeps for each triangle of its level.
    const BAKED_TRIANGLE: u64 = 100;

    /// Three corners, with y up.
    type Triangle = [f32; 9];
    /// Two opposite corners of each door.
    type Doors = BTreeMap<Name, [Location; 2]>;

    records! {
        tuple BodySize { radius, height, climb, slope };
    }

    pub fn write(mesh: &NavMesh, out: &mut Encoder) {
        let flatten = |corners: [[f32; 3]; 3]| -> Triangle { std::array::from_fn(|nth| corners[nth / 3][nth % 3]) };
        let triangles = |out: &mut Encoder| out.list(mesh.level().triangles().map(flatten));
        let once = |out: &mut Encoder| out.map_once(MapKind::Level, &ClosureEncoder(&triangles));
        let doors: Doors = mesh.doors().map(|(name, corners, _)| (name.into(), corners)).collect();
        out.begin_variant("Level");
        out.fields(&[("triangles", &ClosureEncoder(&once)), ("doors", &doors), ("sizes", &mesh.sizes())]);
    }

    /// Bakes a level, unless the same triangles have been baked for the same doors and sizes.
    pub fn read(value: &CborValue, reader: &mut DecodeContext) -> Result<NavMesh, LoadError> {
        let stored: &CborValue = value.field("triangles")?;
        let (mut level, hash): (Level, u64) = if let CborValue::Integer(number) = stored {
            earlier(&reader.levels, *number)?
        } else {
            let triangles: Vec<Triangle> = reader.field(value, "triangles")?;
            let corners = triangles.iter().map(|&[a, b, c, d, e, f, g, h, i]| [[a, b, c], [d, e, f], [g, h, i]]);
            let level: (Level, u64) = (Level::new(corners)?, Encoder::hash(&triangles));
            reader.levels.push(level.clone());
            level
        };
        let doors: Doors = reader.field(value, "doors")?;
        let sizes: Vec<BodySize> = reader.field(value, "sizes")?;
        let key: u64 = Encoder::hash(&(hash, &doors, &sizes));
        if let Some(mesh) = reader.meshes.get(&key) {
            return Ok(mesh.clone());
        }
        if let CborValue::Integer(_) = stored {
            // A number takes a byte of the file, however large the mesh that it asks for.
            reader.budget.spend(BAKED_TRIANGLE * level.triangles().len() as u64)?;
        }
        for (name, corners) in &doors {
            level.add_door(name, *corners)?;
        }
        let mesh: NavMesh = NavMesh::bake_sizes(&level, &sizes, &mut |_| {})?;
        reader.meshes.insert(key, mesh.clone());
        Ok(mesh)
    }
}
