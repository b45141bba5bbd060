//! The steps that hand every member one goal about one target, and wait for it to end.

use super::party::{NO_TARGET, PartyAtWork};
use super::view::items;
use crate::base::{Failure, Id, Location};
use crate::bestiary::Side;
use crate::creature::Relation;
use crate::creature::assignment::{Subject, Task};
use crate::creature::snapshot::{AbilityKey, Presence};
use crate::script::{
    ActiveStep, Bindings, COMMANDED, Datum, Distance, EnemyFilter, GoalStep, Outcome, Performer, StepState, Target,
};
use std::task::Poll;

/// A member that has failed at a lasting goal, such as following, tries again this often, in seconds.
const RETRY_EVERY: f32 = 3.0;

/// What a step's goal is about just now.
#[derive(Clone, Copy)]
struct Found {
    id: Option<Id>,
    at: Location,
}

impl PartyAtWork<'_, '_> {
    pub(super) fn deal(&mut self, goal: &GoalStep, mut step: ActiveStep) -> Outcome {
        let (snapshot, bindings, is_new) = (self.context.snapshot, step.bindings, step.must_deal());
        let Some(kind) = self.context.kinds.find(&goal.kind.it) else { return Poll::Ready(Err(Failure::Unable)) };
        let conduct = self.context.kinds.conduct(kind);
        let task = self.task(kind, Location::default(), bindings.number(&goal.priority).min(COMMANDED), &step);
        let ability = goal.ability.as_ref().map(|ability| AbilityKey::of(&ability.it));
        let task = Task { band: band(&goal.distance, bindings), lasting: goal.lasting, ability, ..task };
        // The side on which a member would use the ability, if it has it.
        let side = |body: &Presence| Some(snapshot.species(body).find(ability?)?.def.target);
        if ability.is_some() && is_new && self.cast(step.cast()).all(|body| side(body).is_none()) {
            return Poll::Ready(Err(Failure::Unable));
        } else if ability.is_some()
            && !is_new
            && let ended @ Poll::Ready(_) = self.all_finished(step.cast())
        {
            return ended;
        }
        let is_for_itself = |body: &Presence| {
            side(body).is_some_and(|side| {
                side == Side::Own
                    || (side == Side::Friend && matches!(goal.target, Target::Enemy | Target::EnemyAmong(_)))
            })
        };
        let named = match &goal.target {
            Target::Squad(value) | Target::Item(value) => bindings.datum(value),
            Target::Enemy | Target::EnemyAmong(_) | Target::Place(_) => None,
        };
        if conduct.collects {
            return self.fetch(task, named, step.cast(), is_new);
        }

        let squad = match (&goal.target, named) {
            (Target::Squad(_), Some(Datum::Name(name))) => self.names.squad(name),
            _ => None,
        };
        let (number, left) = (squad.map(|(number, _)| number), squad.map_or(0, |(_, members)| members.len() as u32));
        let elapsed = step.frame().elapsed;
        let (old_target, old_left) =
            if let StepState::Pursuing { target, left, .. } = step.frame().state { (target, left) } else { (None, 0) };
        let is_gone = old_target.is_some_and(|target| snapshot.get(target).is_none());
        let is_unchanged = !is_new && !is_gone && left == old_left;
        let is_retrying = goal.lasting && (elapsed + 1).is_multiple_of(snapshot.clock.ticks(RETRY_EVERY).max(1));
        if is_unchanged && !is_retrying {
            if let Some(target) = old_target.filter(|_| conduct.fights) {
                self.search(Task { subject: number.map_or(Subject::Thing(target), Subject::Squad), ..task }, &mut step);
            }
            return self.all_finished(step.cast());
        }

        let enemy = |filter: &EnemyFilter| {
            step.evaluator(self.view()).nearest_enemy(filter).map(|enemy| Found { id: Some(enemy.id), at: enemy.at })
        };
        let found = match (&goal.target, named, squad) {
            (Target::Place(place), ..) => step.place(place, self.view()).map(|at| Found { id: None, at }),
            (_, Some(Datum::Id(id)), _) => snapshot.get(*id).map(Found::of),
            (_, _, Some((_, members))) => {
                self.nearest(members.iter().filter(|id| !self.is_member(**id)).filter_map(|id| snapshot.get(*id)))
            }
            _ if is_gone && !goal.lasting => None,
            (Target::Enemy, ..) => enemy(&EnemyFilter::default()),
            (Target::EnemyAmong(filter), ..) => enemy(filter),
            (Target::Squad(_) | Target::Item(_), ..) => self.nearest(items(snapshot, named)),
        };
        let needs_none =
            || self.cast(step.cast()).any(is_for_itself).then(|| Found { id: None, at: self.view().centre() });
        let Some(found) = found.or_else(needs_none) else {
            // To outlive the target is the point of fighting, fleeing and following it.
            let outlived = (elapsed > 0 || named.is_some()) && (goal.lasting || conduct.is_combat());
            return if outlived { Poll::Ready(Ok(())) } else { NO_TARGET };
        };
        step.frame().state = StepState::Pursuing { target: found.id, left, search: None };
        for body in self.cast(step.cast()) {
            let is_hostile = |id: Id| snapshot.relation(body.team, snapshot.rows[id.slot()].team) == Relation::Enemy;
            let subject = match (found.id, number) {
                (Some(target), Some(number)) if is_hostile(target) => Subject::Squad(number),
                (Some(target), _) => Subject::Thing(target),
                (None, _) => Subject::Place,
            };
            let mut briefing = self.context.minds.brief(body.id);
            if ability.is_some() {
                // Each uses it once, so only those who have yet to are sent to another target.
                if side(body).is_some() && (is_new || briefing.task.is_some()) {
                    let is_own = is_for_itself(body) || found.id == Some(body.id);
                    let (subject, point) = if is_own { (Subject::Place, body.at) } else { (subject, found.at) };
                    briefing.assign(Some(Task { subject, point, ..task }));
                } else if is_new {
                    briefing.assign(None);
                }
            } else if !is_unchanged || briefing.task.is_none() {
                briefing.assign((found.id != Some(body.id)).then_some(Task { subject, point: found.at, ..task }));
            }
        }
        Poll::Pending
    }

    /// To the middle of the party.
    fn nearest<'a>(&self, things: impl Iterator<Item = &'a Presence>) -> Option<Found> {
        let centre = self.view().centre();
        things.min_by(|a, b| a.at.distance(centre).total_cmp(&b.at.distance(centre))).map(Found::of)
    }
}

impl Found {
    fn of(thing: &Presence) -> Self {
        Self { id: Some(thing.id), at: thing.at }
    }
}

/// The nearest and farthest that a distance allows.
fn band(distance: &Distance, bindings: Bindings) -> Option<(f32, f32)> {
    match distance {
        Distance::Any => None,
        Distance::Within(far) => Some((0.0, bindings.number(far))),
        Distance::Beyond(near) => Some((bindings.number(near), f32::MAX)),
        Distance::About(distance, tolerance) => {
            let (distance, tolerance) = (bindings.number(distance), bindings.number(tolerance));
            Some(((distance - tolerance).max(0.0), distance + tolerance))
        }
    }
}
