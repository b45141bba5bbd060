//! Searching for a target that is not where it was last known to be.
//!
//! The target must be somewhere that nobody has looked at, and most likely near by. So each searcher is sent to the nearest
//! spot that cannot be seen from anywhere that a searcher has been or is bound for.

use super::party::PartyRunner;
use crate::base::{Failure, Id, Location};
use crate::creature::Source;
use crate::creature::assignment::{Assignment, Task};
use crate::creature::decision::Decision;
use crate::creature::world::BodyState;
use crate::script::{ActiveMembers, ActiveStep, StepPerformer, StepState, TargetSearch};
use crate::terrain::positions::find_unseen;

/// A party visits at least this many points, and one for each member, if so many are unseen.
const MIN_VISITS: u32 = 8;
/// A party visits at most this many points.
const MAX_VISITS: u32 = 32;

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
        let visits: u32 = (self.cast(&cast).count() as u32).clamp(MIN_VISITS, MAX_VISITS);
        for body in self.cast(&cast) {
            if !has_lost_target(self, body.id) || world.species(body).def.memory == 0.0 {
                continue;
            }
            let start = || TargetSearch { centre: body.at, visits: 0, vantages: vec![body.at] };
            if let Some(point) = sighting.or_else(|| self.next_point(search.get_or_insert_with(start), body, visits)) {
                self.context.minds.assignment_mut(body.id).assign(Some(Task { point, ..task }));
            }
        }
    }

    /// The next place for a member to look at, unless the search has made its `visits` or has seen everything.
    fn next_point(&mut self, search: &mut TargetSearch, body: &BodyState, visits: u32) -> Option<Location> {
        if search.visits >= visits {
            return None;
        }
        // A member that has to wait for a later tick's budget is sent to where it stands, and so asks again.
        if !self.may_search() {
            return Some(body.at);
        }
        let navigator = self.context.world.navigator(body, self.context.terrain);
        let sight: f32 = self.context.world.species(body).def.sight;
        let (unseen, work) = find_unseen(navigator, search.centre, body.at, &search.vantages, sight);
        self.context.charge(work);
        search.visits = if unseen.is_some() { search.visits + 1 } else { visits };
        search.vantages.extend(unseen);
        unseen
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
