//! Finds routes for the creatures that asked, within a budget of counted work. Those going the same way share one.

use crate::creature::Mind;
use crate::creature::path::Course;
use crate::creature::scene::Scene;
use crate::terrain::{Answer, Passage, Terrain, room};
use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A creature takes another's route if both of its own ends are this near to that route's, and in a straight line.
const SAME_WAY: f32 = 12.0;
/// What serving a creature costs apart from any search.
const LEAST_WORK: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Router {
    budget: u32,
    /// The row to serve first, so that all get their turn when the budget is short.
    next: u32,
}

/// The routes last found on this tick, each with the radius that it was planned for.
type Recent = ArrayVec<(f32, Arc<[Vec2]>), 8>;

impl Router {
    pub fn new(budget: u32) -> Self {
        Self { budget, next: 0 }
    }

    /// `rows` are positions in `minds`, in rising order.
    pub fn serve(&mut self, rows: &[u32], minds: &mut [Mind], scene: &Scene, terrain: &dyn Terrain) {
        let (later, first) = rows.split_at(rows.partition_point(|row| *row < self.next));
        let (mut recent, mut work) = (Recent::new(), 0_u32);
        for &row in first.iter().chain(later) {
            let mind = &mut minds[row as usize];
            let body = &scene.rows[mind.id.slot()];
            let (radius, path) = (scene.breed(body).species.radius, &mut mind.walk.path);
            let from = room(terrain, body.at, body.at, radius).unwrap_or(body.at);
            let end = room(terrain, from, path.to, radius).unwrap_or(from);
            let passage = Passage::of(from, end, radius);

            let mut corners = path.jam.is_none().then(|| shared(&recent, terrain, from, end, radius)).flatten();
            if corners.is_none() {
                if work >= self.budget {
                    self.next = row;
                    return;
                }
                let mut route = terrain.route(passage.around(path.jam));
                if matches!(route.answer, Answer::None) && path.jam.take().is_some() {
                    work = work.saturating_add(route.work);
                    route = terrain.route(passage);
                }
                work = work.saturating_add(route.work);
                corners = match route.answer {
                    Answer::NotYet => continue,
                    Answer::None => None,
                    Answer::Found(points) => {
                        Some(points.into_iter().map(Vec2::from).filter(|point| point.is_finite()).collect())
                    }
                };
                if let Some(corners) = corners.as_ref().filter(|_| path.jam.is_none()) {
                    recent.truncate(recent.capacity() - 1);
                    recent.insert(0, (radius, Arc::clone(corners)));
                }
            }
            work = work.saturating_add(LEAST_WORK);
            // With no route at all, the course ends where the creature stands, and so its goal fails.
            path.course =
                Some(corners.map_or_else(|| Course::new(Arc::default(), body.at), |corners| Course::new(corners, end)));
            (path.wanted, path.revision) = (false, terrain.revision());
            mind.walk.interrupt();
        }
    }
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
