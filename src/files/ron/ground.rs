//! Reads a scenario's ground: its map with the doors in it, and where a point lies on it.

use super::map;
use super::node::Node;
use super::parts::Parts;
use crate::arena::ground::Ground;
use crate::arena::scenario::{Door, MAX_DOOR_CELLS, MAX_DOORS};
use crate::base::{Fault, Location, Name, plane};
use crate::files::maps::{Layout, Marks};
use crate::files::source::SourceFile;
use crate::files::store::Files;
use crate::terrain::{Agent, Cell, Grid};
use std::collections::BTreeMap;

/// What the map gives. The ground is missing if that has a mistake, and so is each door that has one.
pub(super) struct Survey {
    /// With every door open.
    pub ground: Option<Ground>,
    pub places: BTreeMap<Name, Vec<Location>>,
    /// Whether a map that could not be read might have had more.
    pub places_are_complete: bool,
    pub doors: BTreeMap<Name, Option<Door>>,
}

/// `agents` are those that a level is baked for.
#[cfg_attr(not(feature = "navmesh"), expect(unused_variables, clippy::bind_instead_of_map))]
pub(super) fn read(fields: &mut Parts<'_>, agents: &[Agent], source: &SourceFile, files: &mut Files<'_>) -> Survey {
    let mark = |node: Node<'_>| Some((node.name()?, node.origin().clone()));
    let [walls, water] = ["walls", "water"].map(|name| fields.get(name).map(|names| names.one_or_more(mark)));
    let (marks, written) = (Marks { walls, water: water.unwrap_or_default() }, fields.need("map"));
    let (mut layout, places) =
        written.and_then(|node| map::read(node, &marks, source, files)).map(|map| (map.layout, map.places)).unzip();
    let places_are_complete = layout.is_some() || written.and_then(Node::word) != Some("File");
    let doors = fields.get("doors").map(|doors| doors.few_entries(MAX_DOORS)).unwrap_or_default();
    let doors = doors.into_iter().map(|(name, node)| (name.it.clone(), door(name.it, node, layout.as_mut()))).collect();
    let ground = layout.and_then(|layout| match layout {
        Layout::Grid(grid) => Some(Ground::Grid(grid)),
        #[cfg(feature = "navmesh")]
        Layout::Level(level) => match crate::files::maps::level::bake(&level, agents, files) {
            Ok(mesh) => Some(Ground::Level(mesh)),
            Err(error) => written?.error(error.to_string(), None),
        },
    });
    Survey { ground, places: places.unwrap_or_default(), places_are_complete, doors }
}

fn door(name: Name, node: Node<'_>, layout: Option<&mut Layout>) -> Option<Door> {
    let mut fields = node.fields("a door")?;
    let (from, to, open) = (fields.need("from"), fields.get("to"), fields.get("open").and_then(Node::flag));
    let block = match layout? {
        Layout::Grid(grid) => Some(cells(grid, node, [from?, to.or(from)?])?),
        #[cfg(feature = "navmesh")]
        Layout::Level(level) => {
            let [a, b] = [from, fields.need("to")].map(|corner| corner.and_then(point));
            level.add_door(&name, [a?, b?]).map_or_else(|error| node.error(error.to_string(), None), Some)?;
            None
        }
    };
    Some(Door { name, block, open: open.unwrap_or(false) })
}

/// The block between two cells, which it turns into ground.
fn cells(grid: &mut Grid, door: Node<'_>, corners: [Node<'_>; 2]) -> Option<[[u32; 2]; 2]> {
    let [a, b] = corners.map(|node| {
        let [x, y] = node.pair("a cell, like `(3, 4)`")?;
        x.whole(0..=grid.width() - 1).zip(y.whole(0..=grid.height() - 1))
    });
    let (a, b) = (a?, b?);
    let (from, to) = ([a.0.min(b.0), a.1.min(b.1)], [a.0.max(b.0), a.1.max(b.1)]);
    if (to[0] - from[0] + 1) * (to[1] - from[1] + 1) > MAX_DOOR_CELLS {
        return door.error(format!("a door covers at most {MAX_DOOR_CELLS} cells"), None);
    }
    for (x, y) in (from[1]..=to[1]).flat_map(|y| (from[0]..=to[0]).map(move |x| (x, y))) {
        grid.set_cell(x, y, Cell::Ground).ok()?;
    }
    Some([from, to])
}

pub(super) fn point(node: Node<'_>) -> Option<Location> {
    node.location(|number| number.within(-plane::FARTHEST..=plane::FARTHEST))
}

/// A point on the floor that it means. One that is near no floor is left as it is.
pub(super) fn on_floor(ground: &Ground, at: Location) -> Result<Location, Fault> {
    let floors = ground.floors(at);
    let fault = |message: String, help: String| Err(Fault { help: Some(help), ..Fault::new(message) });
    match (at.height(), &floors[..]) {
        (Some(_), _) if ground.is_flat() => {
            fault(format!("{at} has a height, but this map is flat"), "write it as `(x, y)`".to_owned())
        }
        (None, [lowest, _, ..]) => fault(
            format!("there are {} floors at {at}, at the heights {}", floors.len(), listed(&floors)),
            format!("give its height too, like `{}`", Location::new(at.xy, rounded(*lowest))),
        ),
        _ => {
            let near = floors.iter().map(|floor| Location::new(at.xy, *floor)).filter(|floor| floor.rise(at) == 0.0);
            Ok(near.min_by(|a, b| a.gap_to(0.0, at, 0.0).total_cmp(&b.gap_to(0.0, at, 0.0))).unwrap_or(at))
        }
    }
}

/// Where a point is, unless it is on open ground.
pub(super) fn obstacle(ground: &Ground, at: Location) -> Option<String> {
    if !ground.is_flat() {
        let floors = ground.floors(at);
        let is_on_one = floors.iter().any(|floor| Location::new(at.xy, *floor).rise(at) == 0.0);
        return (!is_on_one).then(|| match &floors[..] {
            [] => "where the level has no floor".to_owned(),
            _ => format!("off the floor, whose height there is {}", listed(&floors).replace(" and ", " or ")),
        });
    }
    let (grid, x, y) = (ground.grid(), plane::floor(at.xy.x), plane::floor(at.xy.y));
    if !(0..grid.width() as i32).contains(&x) || !(0..grid.height() as i32).contains(&y) {
        return Some(format!("outside the map, which is {} x {}", grid.width(), grid.height()));
    }
    match grid.cell(x as u32, y as u32) {
        Cell::Ground => None,
        Cell::Wall => Some(format!("in a wall, at cell ({x}, {y})")),
        Cell::Water => Some(format!("in water, at cell ({x}, {y})")),
    }
}

fn rounded(height: f32) -> f32 {
    (height * 100.0).round() / 100.0 + 0.0
}

fn listed(heights: &[f32]) -> String {
    Vec::from_iter(heights.iter().map(|height| rounded(*height).to_string())).join(" and ")
}
