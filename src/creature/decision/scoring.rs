//! The set of goals, and their scores.
//!
//! The set is never stored. It is the creature's task or else the way home, and a reaction for each contact and each
//! kind that cares about it, so it is bounded by the contacts and cannot go stale.

use super::goal::Goal;
use super::kind::{GoalKind, Interest, Score, Terms};
use crate::base::plane::{between, pick};
use crate::creature::assignment::Task;
use crate::creature::goal_key::{KindId, Source};
use crate::creature::perception::{Contact, ContactKind, MAX_CONTACTS, Situation};
use crate::script::{COMMANDED, YIELDING};

/// It heads home once it has been moved this far from where it was resting.
const DISPLACED: f32 = 0.7;
/// No reaction reaches an explicit order.
const MAX_REACTION: f32 = COMMANDED / 4.0;

/// A number for each of a creature's contacts, in their order.
pub(crate) type Scores = [f32; MAX_CONTACTS];

/// A goal that scores this many times the present one does not wait for the hold.
pub(super) const URGENT: f32 = 2.0;

/// The goal that is no reaction to a contact: the task, or else the way home.
#[derive(Clone, Copy)]
pub(crate) struct AssignedGoal<'a> {
    pub goal: Goal<'a>,
    pub score: f32,
    /// The name of the score's one term.
    pub term: &'static str,
}

/// Scores all the reactions of a kind in one dynamic call.
pub(crate) trait Scorer: GoalKind {
    /// With the margin. Returns false, and leaves the scores alone, if the kind reacts to nothing just now.
    fn score_reactions(&self, me: &Situation, kind: KindId, duty: Option<&AssignedGoal>, scores: &mut Scores) -> bool;
}

impl<K: GoalKind> Scorer for K {
    fn score_reactions(&self, me: &Situation, kind: KindId, duty: Option<&AssignedGoal>, scores: &mut Scores) -> bool {
        let Some(sort) = sort_of(self.reacts_to(me)) else { return false };
        for (contact, score) in me.contacts.iter().zip(scores) {
            let goal = reaction(me, kind, sort, contact, duty);
            *score = goal.map_or(0.0, |goal| utility(me, self, &goal, None) * margin(me, &goal));
        }
        true
    }
}

/// The goal that a kind which reacts to a sort has about a contact. It has none beside the one that was handed out.
#[inline(always)]
pub(crate) fn reaction<'a>(
    me: &'a Situation,
    kind: KindId,
    sort: ContactKind,
    contact: &'a Contact<'a>,
    duty: Option<&AssignedGoal>,
) -> Option<Goal<'a>> {
    let is_handed_out =
        duty.is_some_and(|duty| duty.goal.kind == kind && duty.goal.target.is_some_and(|it| it.id() == contact.id()));
    // An enemy that it cannot get at can still be shot, or fled from.
    let is_open =
        contact.memory.sort == sort && (sort == ContactKind::Enemy || !contact.memory.is_shunned(me.world.clock.now));
    (is_open && !is_handed_out).then(|| Goal::new(me, kind, Source::Reaction, Some(contact)))
}

/// The score of a goal as a reaction. A NaN from a game's own kind counts as 0.
#[inline(always)]
pub(crate) fn utility(me: &Situation, kind: &(impl GoalKind + ?Sized), goal: &Goal, terms: Option<&mut Terms>) -> f32 {
    let mut score = Score { value: 1.0, terms };
    score.times("weight", goal.weights.tuning.weight);
    score.times("nearness", goal.weights.response.at(goal.distance));
    kind.score(me, goal, &mut score);
    between(score.value, 0.0, MAX_REACTION)
}

/// Hysteresis: what keeps the present goal on top of one that is only a little better.
#[inline(always)]
pub(super) fn margin(me: &Situation, goal: &Goal) -> f32 {
    pick(goal.current, me.species.margin, 1.0)
}

/// `kind` finds the kind of the task, and `since` is the tick of the last change of goal.
#[inline(always)]
pub(crate) fn duty<'a, 'k>(
    me: &'a Situation<'a>,
    since: u32,
    kind: impl Fn(KindId) -> &'k dyn Scorer,
) -> Option<AssignedGoal<'a>> {
    if let Some(task) = &me.assignment.task {
        return Some(AssignedGoal {
            goal: task_goal(me, since, kind(task.kind), task),
            score: task.priority,
            term: "priority",
        });
    }
    (me.speed > 0.0 && (me.assignment.homing || is_displaced(me))).then(|| {
        let distance = me.at.distance(me.assignment.post);
        let goal = Goal { distance, ..Goal::new(me, KindId::MOVE, Source::Reaction, None) };
        AssignedGoal { goal, score: YIELDING / 2.0, term: "away from its post" }
    })
}

fn is_displaced(me: &Situation) -> bool {
    me.at.distance_squared(me.assignment.rest) > DISPLACED * DISPLACED
        && me.world.clock.now >= me.assignment.rests_until
}

#[inline]
pub(crate) fn sort_of(interest: Interest) -> Option<ContactKind> {
    match interest {
        Interest::Nothing => None,
        Interest::Enemies => Some(ContactKind::Enemy),
        Interest::Friends => Some(ContactKind::Friend),
        Interest::Items => Some(ContactKind::Item),
    }
}

/// The task as a goal. Among the members of a squad, it picks as it would among reactions.
#[inline(always)]
fn task_goal<'a>(me: &'a Situation<'a>, since: u32, kind: &dyn Scorer, task: &Task) -> Goal<'a> {
    let about = |target: Option<&'a Contact<'a>>| Goal {
        band: task.band,
        lasting: task.lasting,
        ..Goal::new(me, task.kind, task.source, target)
    };
    let rate = |contact: &'a Contact<'a>| {
        let goal = about(Some(contact));
        let is_held = goal.current && me.world.clock.since(since) < me.species.def.hold;
        (utility(me, kind, &goal, None) * margin(me, &goal) * pick(is_held, URGENT, 1.0), contact)
    };
    match me.subjects().map(rate).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, contact)) => about(Some(contact)),
        None => Goal { point: task.point, distance: task.point.distance(me.at), ..about(None) },
    }
}
