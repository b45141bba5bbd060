//! Actions: what a script has asked the game to have a creature do.

use super::news::{ActionRequest, PendingEvent};
use super::orders::OrderBook;
use super::party::{NO_TARGET, PartyRunner};
use crate::base::{Failure, Id, Location};
use crate::creature::assignment::{Assignment, Task};
use crate::creature::combat::Aiming;
use crate::creature::{KindId, Minds};
use crate::script::{ActiveStep, ScriptValue, StepOutcome};
use std::task::Poll;

impl PartyRunner<'_, '_> {
    /// Runs an `Action` step for one tick. Each member stands, facing the place if there is one, until the game has answered.
    pub(super) fn request_action(
        &mut self,
        action: &ScriptValue,
        place: Option<&ScriptValue>,
        priority: f32,
        mut step: ActiveStep,
    ) -> StepOutcome {
        if !step.start_assigning() {
            if let Some(at) = place.and_then(|place| self.follow_place(place, &mut step)) {
                for body in self.cast(step.cast()) {
                    self.actions.entry(body.id).and_modify(|asked| asked.at = Some(at));
                }
            }
            return self.all_finished(step.cast());
        }
        let Some(name) = step.bindings.name(action) else { return Poll::Ready(Err(Failure::Unable)) };
        let at: Option<Location> = place.and_then(|place| step.place(place, self.view()));
        if place.is_some() && at.is_none() {
            return NO_TARGET;
        }
        let resumes: bool = step.frame().elapsed > 0;
        for body in self.cast(step.cast()) {
            if step.has_finished(body.id) {
                self.context.minds.assignment_mut(body.id).assign(None);
                continue;
            }
            let toward = at.map_or(body.at.xy + self.context.minds.get::<Aiming>(body.id).facing, |at| at.xy);
            let task = self.task(KindId::MOVE, body.at.with_xy(toward), priority, &step);
            let task = Task { band: Some((0.0, f32::MAX)), lasting: true, is_action: true, ..task };
            self.context.minds.assignment_mut(body.id).assign(Some(task));
            // After a reload, an action that the game is still performing goes on.
            if let Some(asked) = self.actions.get_mut(&body.id).filter(|asked| resumes && asked.name == *name) {
                asked.at = at;
                continue;
            }
            let asked = ActionRequest { name: name.clone(), at, since: self.context.world.clock.now };
            if let Some(old) = self.actions.insert(body.id, asked) {
                self.news.push(PendingEvent::ActionCancelled(body.id, old.name));
            }
            self.news.push(PendingEvent::ActionAsked(body.id, name.clone(), at));
        }
        Poll::Pending
    }
}

impl OrderBook {
    /// Cancels the actions of creatures whose tasks a rule, a new order or a reload has taken away.
    pub(super) fn cancel_dropped_actions(&mut self, minds: &Minds) {
        let is_dropped = |id: &Id| !minds.get::<Assignment>(*id).task.is_some_and(|task| task.is_action);
        for id in Vec::from_iter(self.actions.keys().copied().filter(is_dropped)) {
            self.news.extend(self.actions.remove(&id).map(|asked| PendingEvent::ActionCancelled(id, asked.name)));
        }
    }
}
