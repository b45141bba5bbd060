//! Finds the shape of the ground around the bodies, a little on each tick. It only asks where a body can stand, so it works
//! on any terrain.

use super::content::{Patch, PatchKey};
use crate::ai::Ai;
use crate::base::Location;
use crate::terrain::{Agent, Passage, Terrain};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// How many rows of a patch are probed on one tick.
const ROWS_A_TICK: usize = 4;

/// The patches of ground that have been probed, and the queue of those that have yet to be.
#[derive(Default)]
pub(super) struct Survey {
    statuses: FxHashMap<PatchKey, PatchStatus>,
    waiting: VecDeque<Job>,
}

/// What is known of one patch of ground.
#[derive(Default)]
struct PatchStatus {
    /// The patch's walkable tiles, once it has been probed.
    rows: Option<[u16; Patch::TILES]>,
    /// The revision of the terrain for which the patch was last put in the queue.
    revision: Option<u64>,
    is_waiting: bool,
    /// The revision of the terrain for which the patches around this one were last put in the queue.
    neighbours_revision: Option<u64>,
}

/// A patch to be probed, for the species and on the floor of a body that came near it.
struct Job {
    patch: Patch,
    next_row: usize,
    agent: Agent,
    floor: Location,
}

impl Survey {
    /// Queues the patches around each walker that are new, or may have changed.
    pub fn plan(&mut self, ai: &Ai, terrain: &dyn Terrain) {
        let revision: Option<u64> = Some(terrain.revision());
        let walkers = ai.world.rows.iter().filter(|row| row.is_body() && !row.flies);
        for body in walkers.filter(|body| ai.world.species(body).def.speed > 0.0) {
            let own @ [x, y, storey] = Patch::key_of(body.at);
            let status: &mut PatchStatus = self.statuses.entry(own).or_default();
            if status.neighbours_revision == revision {
                continue;
            }
            status.neighbours_revision = revision;
            for key in [0, -1, 1].map(|dx| [0, -1, 1].map(|dy| [x + dx, y + dy, storey])).concat() {
                let status: &mut PatchStatus = self.statuses.entry(key).or_default();
                let is_out_of_date: bool = status.revision != revision;
                status.revision = revision;
                if is_out_of_date && !status.is_waiting {
                    status.is_waiting = true;
                    let patch = Patch { time: 0, key, rows: [0; Patch::TILES] };
                    self.waiting.push_back(Job {
                        patch,
                        next_row: 0,
                        agent: ai.world.species(body).agent,
                        floor: body.at,
                    });
                }
            }
        }
    }

    /// Probes the next rows of the first patch in the queue. Returns the patch if it is now finished, and is new or has
    /// changed.
    pub fn probe(&mut self, terrain: &dyn Terrain, time: u32) -> Option<Patch> {
        let job: &mut Job = self.waiting.front_mut()?;
        for row in job.next_row..job.next_row + ROWS_A_TICK {
            for column in 0..Patch::TILES {
                let middle: Vec2 = job.patch.corner().xy + (Vec2::new(column as f32, row as f32) + 0.5) * Patch::TILE;
                let at: Location = job.floor.with_xy(middle);
                job.patch.rows[row] |= u16::from(terrain.can_move(Passage::new(at, at, 0.0).by(job.agent))) << column;
            }
        }
        job.next_row += ROWS_A_TICK;
        let patch: Patch = self.waiting.pop_front_if(|job| job.next_row == Patch::TILES)?.patch;
        let status: &mut PatchStatus = self.statuses.get_mut(&patch.key)?;
        status.is_waiting = false;
        let has_changed: bool = status.rows != Some(patch.rows);
        status.rows = Some(patch.rows);
        has_changed.then_some(Patch { time, ..patch })
    }
}
