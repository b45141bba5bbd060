//! The path queue finds routes for the creatures that asked, within a budget of counted work. Those going the same way share one.

use super::corridor::PathCorridor;
use super::path_following::{Path, RouteState};
use super::walk::Walk;
use crate::base::plane::is_sane;
use crate::terrain::{Answer, Passage, Terrain, room};
use arrayvec::ArrayVec;
use glam::Vec2;
use std::sync::Arc;

/// A creature takes another's route if both of its own ends are this near to that route's, and in a straight line.
const SAME_WAY: f32 = 12.0;
/// What serving a creature costs apart from any search.
const MIN_WORK: u32 = 1;

#[derive(Clone, Debug)]
pub(crate) struct PathQueue {
    /// The work for one tick.
    pub budget: u32,
    /// The row to serve first, so that all get their turn when the budget is short.
    pub next: u32,
}

/// The routes last found on this tick, each with the radius that it was planned for.
type Recent = ArrayVec<(f32, Arc<[Vec2]>), 8>;

impl PathQueue {
    pub fn new(budget: u32) -> Self {
        Self { budget, next: 0 }
    }

    /// `rows` are those of the `walks` that wait, in rising order. `body` gives the position and radius for one.
    pub fn serve(
        &mut self,
        rows: &[u32],
        walks: &mut [Walk],
        body: impl Fn(u32) -> (Vec2, f32),
        terrain: &dyn Terrain,
    ) {
        debug_assert!(rows.is_sorted());
        let (later, first) = rows.split_at(rows.partition_point(|row| *row < self.next));
        let (mut recent, mut work) = (Recent::new(), 0_u32);
        for &row in first.iter().chain(later) {
            let ((at, radius), walk) = (body(row), &mut walks[row as usize]);
            let path = &mut walk.path;
            let from = room(terrain, at, at, radius).unwrap_or(at);
            let end = room(terrain, from, path.to, radius).unwrap_or(from);

            let mut corners = path.jam.is_none().then(|| shared(&recent, terrain, from, end, radius)).flatten();
            if corners.is_none() {
                if work >= self.budget {
                    self.next = row;
                    return;
                }
                corners = match search(terrain, Passage::of(from, end, radius), path, &mut work) {
                    Answer::NotYet => continue,
                    Answer::None => None,
                    Answer::Found(points) => {
                        Some(points.into_iter().map(Vec2::from).filter(|at| is_sane(*at)).collect())
                    }
                };
                if let Some(corners) = corners.as_ref().filter(|_| path.jam.is_none()) {
                    recent.truncate(recent.capacity() - 1);
                    recent.insert(0, (radius, Arc::clone(corners)));
                }
            }
            work = work.saturating_add(MIN_WORK);
            // With no route at all, the corridor ends where the creature stands, and so its goal fails.
            let (corners, end) = corners.map_or_else(|| (Arc::default(), at), |corners| (corners, end));
            (path.route, path.revision) = (RouteState::Following(PathCorridor::new(corners, end)), terrain.revision());
            walk.interrupt();
        }
    }
}

/// Goes round the path's jam, or forgets that if there is no other way.
fn search(terrain: &dyn Terrain, passage: Passage, path: &mut Path, work: &mut u32) -> Answer {
    let mut route = terrain.route(passage.around(path.jam));
    if matches!(route.answer, Answer::None) && path.jam.take().is_some() {
        *work = work.saturating_add(route.work);
        route = terrain.route(passage);
    }
    *work = work.saturating_add(route.work);
    route.answer
}

fn shared(recent: &Recent, terrain: &dyn Terrain, from: Vec2, end: Vec2, radius: f32) -> Option<Arc<[Vec2]>> {
    let joins = |own: Vec2, corner: Option<&Vec2>| {
        corner.is_some_and(|corner| {
            own.distance(*corner) < SAME_WAY && terrain.can_move(Passage::of(own, *corner, radius))
        })
    };
    if from.distance(end) < SAME_WAY && terrain.can_move(Passage::of(from, end, radius)) {
        return Some(Arc::default());
    }
    let fits = |(planned, corners): &&(f32, Arc<[Vec2]>)| {
        *planned == radius && joins(from, corners.first()) && joins(end, corners.last())
    };
    recent.iter().find(fits).map(|(_, corners)| Arc::clone(corners))
}
