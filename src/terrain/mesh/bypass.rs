//! Bends a navmesh route around fixed bodies and jams. These are far smaller than a polygon, so the way round is
//! searched on a fine lattice.

use super::layer::MeshLayer;
use super::locate::MeshPoint;
use crate::base::Location;
use crate::terrain::open_list::OpenList;
use crate::terrain::{Disc, RouteCorner};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

/// The distance between neighbouring points of the lattice, in metres.
const SPACING: f32 = 0.5;
/// The most lattice points that the search for one way round looks at.
const MAX_POINTS: usize = 6000;
/// This many lattice points count as one unit of the route budget.
const POINTS_PER_UNIT: usize = 2;
/// The weight on the A* heuristic. Overestimating the remaining distance by this factor saves most of the search.
const HEURISTIC_WEIGHT: f32 = 1.5;

/// Bends one route around obstacles, and counts the work that it takes.
pub(super) struct ObstacleBypass<'a> {
    pub layer: &'a MeshLayer,
    pub obstacles: &'a [Disc],
    pub work: u32,
}

/// A point of the lattice that the search for a way round has reached.
#[derive(Clone, Copy)]
struct LatticePoint {
    on_mesh: MeshPoint,
    /// The point's coordinates on the lattice, counted from the start.
    cell: IVec2,
    /// The distance walked from the start to the point.
    walked: f32,
    /// The index of the previous point on the way.
    before: usize,
}

impl ObstacleBypass<'_> {
    /// Returns the route with a way round each obstacle on it, or `None` if some obstacle cannot be passed.
    pub fn apply(&mut self, route: Vec<RouteCorner>) -> Option<Vec<RouteCorner>> {
        let mut clear = Vec::<RouteCorner>::new();
        let last = route.len() - 1;
        let mut has_skipped = false;
        for (nth, corner) in route.into_iter().enumerate() {
            if let Some(before) = clear.last().filter(|before| before.link.is_none()) {
                let is_covered = self.obstacles.iter().any(|it| corner.at.is_near(it.at, it.radius));
                if is_covered && nth < last && corner.link.is_none() {
                    has_skipped = true;
                    continue;
                }
                if std::mem::take(&mut has_skipped) || self.is_barred(before.at, corner.at) {
                    let way = self.way_round(self.layer.standing_at(before.at)?, corner.at)?;
                    clear.extend(way.into_iter().map(RouteCorner::at));
                }
            }
            clear.push(corner);
        }
        Some(clear)
    }

    fn is_barred(&self, from: Location, to: Location) -> bool {
        self.obstacles.iter().any(|it| it.bars(from, to))
    }

    /// Where a straight walk ends, or `None` if a wall or an obstacle is in the way or it ends on another floor.
    fn step(&self, from: MeshPoint, to: Location) -> Option<MeshPoint> {
        self.layer.walk(from, to.xy).filter(|end| end.at.floor_gap(to) == 0.0 && !self.is_barred(from.at, end.at))
    }

    /// The corners of a way round the obstacles from `start` to `goal`, without those two ends.
    fn way_round(&mut self, start: MeshPoint, goal: Location) -> Option<Vec<Location>> {
        const AROUND: [[i32; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
        let mut points: Vec<LatticePoint> =
            vec![LatticePoint { on_mesh: start, cell: IVec2::ZERO, walked: 0.0, before: 0 }];
        let mut seen: FxHashSet<IVec2> = FxHashSet::from_iter([IVec2::ZERO]);
        let mut open = OpenList::default();
        open.push(0, 0.0);
        let mut found: Option<usize> = None;
        while let Some(number) = open.pop().filter(|_| points.len() < MAX_POINTS) {
            let nth: usize = number as usize;
            let LatticePoint { on_mesh: here, cell, walked, .. } = points[nth];
            if self.step(here, goal).is_some() {
                found = Some(nth);
                break;
            }
            for cell in AROUND.map(|offset| cell + IVec2::from(offset)) {
                let point: Vec2 = start.at.xy + cell.as_vec2() * SPACING;
                let is_free = |end: &MeshPoint| {
                    let depth = |at: Location, it: &Disc| it.radius - at.distance(it.at);
                    self.obstacles.iter().all(|it| depth(end.at, it) <= depth(here.at, it).max(0.0))
                };
                if !seen.contains(&cell)
                    && let Some(next) = self.step(here, point.into()).filter(is_free)
                {
                    let walked: f32 = walked + point.distance(here.at.xy);
                    seen.insert(cell);
                    open.push(points.len() as u32, walked + HEURISTIC_WEIGHT * next.at.distance(goal));
                    points.push(LatticePoint { on_mesh: next, cell, walked, before: nth });
                }
            }
        }
        self.work += (points.len() / POINTS_PER_UNIT) as u32;
        let mut corners = Vec::new();
        let mut nth = found?;
        while nth != 0 {
            let corner = points[nth].on_mesh;
            corners.push(corner.at);
            nth = points[nth].before;
            while nth != 0 && self.step(points[points[nth].before].on_mesh, corner.at).is_some() {
                nth = points[nth].before;
            }
        }
        corners.reverse();
        Some(corners)
    }
}
