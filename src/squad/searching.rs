//! Searching for a target that is not where it was last known to be.
//!
//! The target must be somewhere that nobody has looked at, and most likely near by. So each searcher is sent to the nearest
//! spot that cannot be seen from anywhere that a searcher has been or is bound for.

use super::party::PartyRunner;
use crate::base::{Failure, Id, Location};
use crate::creature::Source;
use crate::creature::assignment::Task;
use crate::creature::decision::Decision;
use crate::creature::world::BodyState;
use crate::script::{ActiveMembers, ActiveStep, StepPerformer, StepState, TargetSearch};
use crate::terrain::positions::Searched;

/// A search walks to at most this many spots, and [`VISITS_EACH`] more for each member.
const VISITS: u32 = 8;
/// The visits that each member adds to its party's search.
const VISITS_EACH: u32 = 4;
/// The most spots that one search hands out.
const MAX_TRIED: usize = 100;
/// A spot within this many cells of the member that is sent there does not count as a visit.
const AT_HAND: f32 = 3.0;

impl PartyRunner<'_, '_> {
    /// Sends the members who have lost a task's target to where another member has found it, or else to the next search
    /// point.
    pub(super) fn search(&mut self, task: Task, step: &mut ActiveStep) {
        let world = self.context.world;
        let cast = step.cast().clone();
        let StepState::Pursuing { search, .. } = &mut step.frame().state else { return };
        if search.is_none() && !self.cast(&cast).any(|body| self.has_lost_target(body.id)) {
            return;
        }
        let sighting = self.sighting(&cast);
        if sighting.is_some() {
            *search = None;
        }
        for body in self.cast(&cast) {
            if !self.has_lost_target(body.id) || world.species(body).def.memory == 0.0 {
                continue;
            }
            let start = || TargetSearch { centre: body.at, visits: 0, vantages: Vec::new(), tried: Vec::new() };
            if let Some(point) = sighting.or_else(|| self.next_point(search.get_or_insert_with(start), body, &cast)) {
                self.context.minds.assignment_mut(body.id).assign(Some(Task { point, ..task }));
            }
        }
    }

    fn has_lost_target(&self, id: Id) -> bool {
        self.assignment(id).failure == Some(Failure::Lost)
    }

    /// The next place for a member to look at, unless the search has made all its visits or has seen everything.
    fn next_point(&mut self, search: &mut TargetSearch, body: &BodyState, cast: &ActiveMembers) -> Option<Location> {
        let visits: u32 = VISITS + VISITS_EACH * self.cast(cast).take(MAX_TRIED).count() as u32;
        if search.visits >= visits || search.tried.len() >= MAX_TRIED {
            return None;
        }
        // A member that has to wait for a later tick's budget is sent to where it stands, and so asks again.
        if !self.may_search() {
            return Some(body.at);
        }
        search.vantages.push(body.at);
        let aim = |member: &BodyState| Some(self.assignment(member.id).task?.point);
        let aims = self.cast(cast).filter_map(aim).filter(|aim| search.tried.contains(aim));
        let vantages: Vec<Location> = search.vantages.iter().copied().chain(aims).collect();
        let world = self.context.world;
        let searched = Searched { centre: search.centre, vantages: &vantages, tried: &search.tried };
        let (unseen, work) =
            searched.find_unseen(world.navigator(body, self.context.terrain), body.at, world.species(body).def.sight);
        self.context.charge(work);
        match unseen {
            Some(spot) => search.visits += u32::from(spot.distance(body.at) > AT_HAND),
            None => search.visits = visits,
        }
        search.tried.extend(unseen);
        unseen
    }

    /// Where a member that pursues the target knows it to be.
    fn sighting(&self, cast: &ActiveMembers) -> Option<Location> {
        self.cast(cast).find_map(|body| {
            let top = self.context.minds.get::<Decision>(body.id).top;
            let task = self.assignment(body.id).task;
            task.filter(|_| top.target.is_some() && top.source != Source::Reaction).map(|task| task.point)
        })
    }
}
