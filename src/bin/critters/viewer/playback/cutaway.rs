//! The commander's view of a level: one storey, with all above it cut away.

use crate::floor_plan::{FloorPlan, PlanTile, footprint, storeys};
use crate::viewer::art::{Colour, INK, WALL, floor_colour};
use critters::{Location, NavMesh};
use glam::{UVec2, Vec2};
use std::cell::OnceCell;
use std::ops::Range;

/// The approximate number of tiles in a floor plan.
const TILES: f32 = 300_000.0;
/// The smallest width of a floor plan's tile, in metres.
const FINEST: f32 = 0.08;
/// A floor this many metres above its neighbour casts a shadow on it.
const LEDGE: f32 = 0.6;
/// A floor this many metres above a body's feet hides the body.
const OVERHEAD: f32 = 1.0;

/// A level seen from above, with the storeys over the shown one removed.
pub struct Cutaway {
    mesh: NavMesh,
    /// Each storey's floor height, and the range of heights that belong to it. The lowest is first.
    storeys: Vec<(f32, Range<f32>)>,
    /// The number of the storey that is shown, from 0 for the lowest.
    storey: usize,
    /// The floor plan of each storey, built when the storey is first shown.
    plans: Vec<OnceCell<FloorPlan>>,
}

/// Whether a location can be seen from above in the storey that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreyVisibility {
    Visible,
    /// The location lies under a floor that is shown.
    Covered,
    /// The location lies above the storey that is shown.
    CutAway,
}

impl Cutaway {
    pub fn new(mesh: &NavMesh, storey: usize) -> Self {
        let storeys = storeys(mesh);
        let storey = storey.min(storeys.len() - 1);
        let plans = storeys.iter().map(|_| OnceCell::new()).collect();
        Self { mesh: mesh.clone(), storeys, storey, plans }
    }

    /// Shows the storey that is `storeys` higher, or lower if that is negative. It stops at the top and the bottom.
    pub fn change_storey(&mut self, storeys: isize) {
        self.storey = self.storey.saturating_add_signed(storeys).min(self.storeys.len() - 1);
    }

    /// Makes a cutaway of the highest storey from which `at` is visible.
    pub fn showing(mesh: &NavMesh, at: Option<Location>) -> Self {
        let is_hidden = |(_, feet): &(f32, Range<f32>)| {
            at.is_some_and(|at| {
                visibility_under_cut(at, feet.end, mesh.floor_under(Location::new(at.position(), feet.end)))
                    != StoreyVisibility::Visible
            })
        };
        Self::new(mesh, storeys(mesh).iter().rposition(|storey| !is_hidden(storey)).unwrap_or(0))
    }

    /// The number of the storey that is shown, and how many there are.
    pub fn storey(&self) -> (usize, usize) {
        (self.storey, self.storeys.len())
    }

    /// The number of storeys from the shown one up to a location's. It is negative if the location is below.
    pub fn storeys_to(&self, at: Location) -> isize {
        let is_under = |(_, feet): &(f32, Range<f32>)| at.height().is_some_and(|height| height >= feet.end);
        self.storeys.partition_point(is_under).min(self.storeys.len() - 1) as isize - self.storey as isize
    }

    /// The floor that is shown at a point. Where there is no floor, the result has the storey's height.
    pub fn floor_at(&self, point: Vec2) -> Location {
        let (height, feet) = &self.storeys[self.storey];
        self.mesh.floor_under(Location::new(point, feet.end)).unwrap_or(Location::new(point, *height))
    }

    /// The floor that the plan shows at a point, if any. Coarser than [`floor_at`](Self::floor_at), and much faster.
    pub fn drawn_at(&self, point: Vec2) -> Option<Location> {
        let tile = self.tile(self.tile_under(point));
        if let PlanTile::Floor(height) = tile { Some(Location::new(point, height)) } else { None }
    }

    pub fn visibility(&self, at: Location) -> StoreyVisibility {
        visibility_under_cut(at, self.storeys[self.storey].1.end, self.drawn_at(at.position().into()))
    }

    /// Whether a location is neither cut away nor covered.
    pub fn shows(&self, at: Location) -> bool {
        self.visibility(at) == StoreyVisibility::Visible
    }

    /// The columns and rows of the floor plan.
    pub fn size(&self) -> UVec2 {
        self.plan().size
    }

    /// The colour of one tile of the plan. Only a wall has alpha, which tells the shader not to fog it.
    pub fn colour(&self, at: UVec2) -> Colour {
        let height = match self.tile(at) {
            PlanTile::Void => return INK.faded(0.0),
            PlanTile::Wall => return WALL.mixed(INK, 0.3),
            PlanTile::Floor(height) => height,
        };
        let above = |by: u32| match self.tile(at.saturating_sub(UVec2::splat(by))) {
            PlanTile::Floor(other) => other - height,
            PlanTile::Wall => f32::MAX,
            PlanTile::Void => 0.0,
        };
        let colour = floor_colour(height - self.storeys[0].0);
        let reach = (0.35 / self.plan().step).ceil() as u32;
        // Light comes from the top left: what is higher casts a shadow, and a slope is shaded by its gradient.
        let shade =
            if above(reach) > LEDGE { 0.45 } else { (0.12 + 0.15 * above(1) / self.plan().step).clamp(0.0, 0.4) };
        colour.mixed(INK, shade).faded(0.0)
    }

    /// The colour of the floor plan at a point of the map.
    pub fn colour_at(&self, point: Vec2) -> Colour {
        self.colour(self.tile_under(point))
    }

    fn plan(&self) -> &FloorPlan {
        self.plans[self.storey].get_or_init(|| {
            let corners @ [from, to] = footprint(&self.mesh);
            let step = ((to - from).element_product() / TILES).sqrt().max(FINEST);
            FloorPlan::new(&self.mesh, &self.storeys[self.storey].1, corners, step)
        })
    }

    /// The column and row of the floor plan at a point of the map.
    fn tile_under(&self, point: Vec2) -> UVec2 {
        ((point - self.plan().corner) / self.plan().step).as_uvec2()
    }

    fn tile(&self, at: UVec2) -> PlanTile {
        let at = at.min(self.plan().size - 1);
        self.plan().tiles[(at.y * self.plan().size.x + at.x) as usize]
    }
}

/// The visibility of a location when all from the height `cut` upward is removed, and `floor` is the floor shown there.
fn visibility_under_cut(at: Location, cut: f32, floor: Option<Location>) -> StoreyVisibility {
    match at.height() {
        Some(height) if height >= cut => StoreyVisibility::CutAway,
        Some(height) if floor.and_then(|floor| floor.height()).is_some_and(|floor| floor > height + OVERHEAD) => {
            StoreyVisibility::Covered
        }
        _ => StoreyVisibility::Visible,
    }
}
