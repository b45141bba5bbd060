//! Bends a navmesh route around fixed bodies and jams. These are far smaller than a polygon, so the way round is
//! searched on a fine lattice.

use super::layer::MeshLayer;
use super::locate::MeshPoint;
use crate::base::Location;
use crate::terrain::{Disc, RouteCorner};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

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

    fn step(&self, from: MeshPoint, to: Location) -> Option<MeshPoint> {
        self.layer.walk(from, to.xy).filter(|end| end.at.floor_gap(to) == 0.0 && !self.is_barred(from.at, end.at))
    }

    /// The corners of a way round the obstacles from `start` to `goal`, without those two ends.
    fn way_round(&mut self, start: MeshPoint, goal: Location) -> Option<Vec<Location>> {
        const AROUND: [[i32; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
        // Each entry holds a point, its lattice coordinates, the distance walked to it, and the index of the point
        // before it.
        let mut points = vec![(start, IVec2::ZERO, 0.0, 0)];
        let mut seen = FxHashSet::from_iter([IVec2::ZERO]);
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut found = None;
        while let Some(Reverse((_, nth))) = open.pop().filter(|_| points.len() < MAX_POINTS) {
            let (site, key, walked, _) = points[nth];
            if self.step(site, goal).is_some() {
                found = Some(nth);
                break;
            }
            for key in AROUND.map(|offset| key + IVec2::from(offset)) {
                let point: Vec2 = start.at.xy + key.as_vec2() * SPACING;
                let is_free = |end: &MeshPoint| {
                    let depth = |at: Location, it: &Disc| it.radius - at.distance(it.at);
                    self.obstacles.iter().all(|it| depth(end.at, it) <= depth(site.at, it).max(0.0))
                };
                if !seen.contains(&key)
                    && let Some(next) = self.step(site, point.into()).filter(is_free)
                {
                    let walked = walked + point.distance(site.at.xy);
                    seen.insert(key);
                    open.push(Reverse(((walked + HEURISTIC_WEIGHT * next.at.distance(goal)).to_bits(), points.len())));
                    points.push((next, key, walked, nth));
                }
            }
        }
        self.work += (points.len() / POINTS_PER_UNIT) as u32;
        let mut corners = Vec::new();
        let mut nth = found?;
        while nth != 0 {
            let corner = points[nth].0;
            corners.push(corner.at);
            nth = points[nth].3;
            while nth != 0 && self.step(points[points[nth].3].0, corner.at).is_some() {
                nth = points[nth].3;
            }
        }
        corners.reverse();
        Some(corners)
    }
}
