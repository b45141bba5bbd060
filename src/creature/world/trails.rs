//! Where bodies have lately been, for shooters who aim with a lag or by an average.

use super::body::BodyState;
use super::state::WorldState;
use crate::base::Id;
use glam::Vec3;
use std::collections::VecDeque;

/// A flyer's trail has at least this many points, which give its climb.
const OF_A_FLYER: usize = 2;

/// The position of each body's feet at the start of each past tick, the latest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trails {
    /// How many positions are kept: the most that any body in the game so far has needed for its aim.
    pub length: u32,
    /// Indexed by the row of a body.
    all: Vec<VecDeque<Vec3>>,
}

impl Trails {
    pub fn of(&self, id: Id) -> Option<&VecDeque<Vec3>> {
        self.all.get(id.row())
    }

    pub fn set(&mut self, id: Id, trail: VecDeque<Vec3>) {
        if !trail.is_empty() {
            self.all.resize(self.all.len().max(id.row() + 1), VecDeque::new());
        }
        if let Some(old) = self.all.get_mut(id.row()) {
            *old = trail;
        }
    }

    /// Where a body's feet were this many ticks ago, or their oldest position if the trail is shorter.
    pub fn position(&self, body: &BodyState, ticks_ago: u32) -> Vec3 {
        let trail: Option<&VecDeque<Vec3>> = self.of(body.id).filter(|_| ticks_ago > 0);
        let noted: Option<&Vec3> = trail.and_then(|trail| trail.get(ticks_ago as usize).or(trail.back()));
        noted.copied().unwrap_or(body.feet().to_3d())
    }
}

impl WorldState {
    /// Adds each body's present position to its trail, if anything in the game needs trails.
    pub fn extend_trails(&mut self) {
        if self.trails.length == 0 && !self.has_flying_species() {
            return;
        }
        self.trails.all.resize(self.rows.len(), VecDeque::new());
        for (body, trail) in self.rows.iter().zip(&mut self.trails.all).filter(|(row, _)| row.is_body()) {
            let length: usize = (self.trails.length as usize).max(if body.flies { OF_A_FLYER } else { 0 });
            if length > 0 {
                trail.truncate(length - 1);
                trail.push_front(body.feet().to_3d());
            }
        }
    }
}
