//! Reads the points of a scenario, and checks where they lie on its ground.

use super::node::RonNode;
use crate::arena::ground::ArenaTerrain;
use crate::base::{DefinitionFault, Location, plane};
use crate::terrain::Cell;

/// Reads a point, with or without a height, that lies within the bounds of any world.
pub(super) fn point(node: RonNode<'_>) -> Option<Location> {
    node.location(|number| number.within(-plane::FARTHEST..=plane::FARTHEST))
}

/// Moves a point onto the floor that it refers to. A point near no floor is left as it is. Fails if several floors
/// could be meant, or if a point on a flat map has a height.
pub(super) fn on_floor(ground: &ArenaTerrain, at: Location) -> Result<Location, DefinitionFault> {
    let floors = ground.floors(at);
    let fault =
        |message: String, help: String| Err(DefinitionFault { help: Some(help), ..DefinitionFault::new(message) });
    match (at.height(), &floors[..]) {
        (Some(_), _) if ground.is_flat() => {
            fault(format!("{at} has a height, but this map is flat"), "write it as `(x, y)`".to_owned())
        }
        (None, [lowest, _, ..]) => fault(
            format!("there are {} floors at {at}, at the heights {}", floors.len(), listed(&floors)),
            format!("give its height too, like `{}`", Location::new(at.xy, rounded(*lowest))),
        ),
        _ => {
            let near =
                floors.iter().map(|floor| Location::new(at.xy, *floor)).filter(|floor| floor.floor_gap(at) == 0.0);
            Ok(near.min_by(|a, b| a.gap_to(0.0, at, 0.0).total_cmp(&b.gap_to(0.0, at, 0.0))).unwrap_or(at))
        }
    }
}

/// Describes why nothing can stand at a point, such as "in a wall", or returns `None` if the point is on open ground.
pub(super) fn why_blocked(ground: &ArenaTerrain, at: Location) -> Option<String> {
    let Some(grid) = ground.grid() else {
        let floors = ground.floors(at);
        let is_on_one = floors.iter().any(|floor| Location::new(at.xy, *floor).floor_gap(at) == 0.0);
        return (!is_on_one).then(|| match &floors[..] {
            [] => "where the level has no floor".to_owned(),
            _ => format!("off the floor, whose height there is {}", listed(&floors).replace(" and ", " or ")),
        });
    };
    let x = plane::floor(at.xy.x);
    let y = plane::floor(at.xy.y);
    if !(0..grid.width() as i32).contains(&x) || !(0..grid.height() as i32).contains(&y) {
        return Some(format!("outside the map, which is {} x {}", grid.width(), grid.height()));
    }
    match grid.cell(x as u32, y as u32) {
        Cell::Ground => None,
        Cell::Wall => Some(format!("in a wall, at cell ({x}, {y})")),
        Cell::Water => Some(format!("in water, at cell ({x}, {y})")),
    }
}

/// Rounds a height to hundredths for a message. Adding 0 turns -0 into 0.
fn rounded(height: f32) -> f32 {
    (height * 100.0).round() / 100.0 + 0.0
}

fn listed(heights: &[f32]) -> String {
    Vec::from_iter(heights.iter().map(|height| rounded(*height).to_string())).join(" and ")
}
