//! Searching for a target that is not where it was last known to be.

use super::party::PartyRunner;
use crate::base::plane::direction;
use crate::base::{Failure, Id, Location};
use crate::creature::Source;
use crate::creature::assignment::{Assignment, Task};
use crate::creature::decision::Decision;
use crate::script::{ActiveMembers, ActiveStep, StepState, TargetSearch};

/// A party visits at least this many points, spread evenly on a circle of its sight, and one for each member.
const MIN_VISITS: u32 = 5;

impl PartyRunner<'_, '_> {
    /// Sends the members who have lost a task's target to where another member has found it, or else to the next search
    /// point.
    pub(super) fn search(&mut self, task: Task, step: &mut ActiveStep) {
        let world = self.context.world;
        let cast = step.cast().clone();
        let StepState::Pursuing { search, .. } = &mut step.frame().state else { return };
        let has_lost_target =
            |this: &Self, id: Id| this.context.minds.get::<Assignment>(id).failure == Some(Failure::Lost);
        if search.is_none() && !self.cast(&cast).any(|body| has_lost_target(self, body.id)) {
            return;
        }
        let sighting = self.sighting(&cast);
        search.take_if(|_| sighting.is_some());
        let visits = MIN_VISITS.max(self.cast(&cast).count() as u32);
        for body in self.cast(&cast) {
            let species = &world.species(body).def;
            if !has_lost_target(self, body.id) || species.memory == 0.0 {
                continue;
            }
            let next_point = || {
                let search = search.get_or_insert(TargetSearch { centre: body.at, visits: 0 });
                let turn = Some(search.visits as f32 / visits as f32).filter(|turn| *turn < 1.0)?;
                search.visits += 1;
                let point = search.centre.xy + direction(turn * std::f32::consts::TAU) * species.sight;
                world.navigator(body, self.context.terrain).standing_room(body.at, search.centre.with_xy(point))
            };
            if let Some(point) = sighting.or_else(next_point) {
                self.context.minds.assignment_mut(body.id).assign(Some(Task { point, ..task }));
            }
        }
    }

    /// Where a member that pursues the target knows it to be.
    fn sighting(&self, cast: &ActiveMembers) -> Option<Location> {
        self.cast(cast).find_map(|body| {
            let top = self.context.minds.get::<Decision>(body.id).top;
            let task = self.context.minds.get::<Assignment>(body.id).task;
            task.filter(|_| top.target.is_some() && top.source != Source::Reaction).map(|task| task.point)
        })
    }
}
