//! The set of goals, and their scores.
//!
//! The set is never stored. It is the creature's task or else the way home, and a reaction for each contact and each
//! kind that cares about it, so it is bounded by the contacts and cannot go stale.

use super::breed::Leaning;
use super::brief::Task;
use super::contact::{Contact, Group};
use super::goal::{Goal, GoalKind, Interest, Score, Source, Terms};
use super::goals::{Kinds, MOVE};
use super::lanes::{Lanes, Mask, all_if, those, when};
use super::senses::Sort;
use super::situation::Situation;
use crate::bestiary::script::{COMMANDED, YIELDING};

/// It heads home once it has been moved this far from where it was resting.
const DISPLACED: f32 = 0.7;
const STRONGEST_REACTION: f32 = COMMANDED / 4.0;

/// A creature's reactions of one kind, with a lane for each contact of a group.
pub struct Batch<'a> {
    pub(super) kind: u8,
    pub(super) group: &'a Group<'a>,
    /// The lane that holds the last tick's top goal.
    pub(super) current: Mask,
    /// 0 in a lane that holds no goal.
    pub(super) scores: Lanes,
}

impl Batch<'_> {
    #[inline]
    pub(super) fn one_by_one(&mut self, me: &Situation, score: impl Fn(&Goal, &mut Score)) {
        let goals = self.group.contacts.iter().zip(self.scores.as_mut_array()).filter(|(_, value)| **value > 0.0);
        for (contact, value) in goals {
            let mut scored = Score { value: *value, terms: None };
            score(&goal(me, self.kind, Source::Reaction, Some(contact)), &mut scored);
            *value = scored.value;
        }
    }
}

#[inline(always)]
pub(super) fn goal<'a>(me: &'a Situation, kind: u8, source: Source, target: Option<&'a Contact<'a>>) -> Goal<'a> {
    let (point, distance) = target.map_or((me.brief.post, 0.0), |target| (target.memory.at, target.distance));
    let current = (me.top.kind == kind) & (me.top.source == source) & (me.top.target == target.map(Contact::id));
    let leaning = &me.breed.leanings[usize::from(kind)];
    Goal { kind, source, target, point, distance, band: None, lasting: false, current, leaning }
}

/// The score of a goal as a reaction.
#[inline(always)]
pub(super) fn appeal(me: &Situation, kind: &dyn GoalKind, goal: &Goal, terms: Option<&mut Terms>) -> f32 {
    let mut score = Score { value: 1.0, terms };
    score.times("weight", goal.leaning.tuning.weight);
    score.times("nearness", goal.leaning.response.at(Lanes::splat(goal.distance)).as_array()[0]);
    kind.score(me, goal, &mut score);
    bounded(Lanes::splat(score.value)).as_array()[0]
}

/// No reaction reaches an explicit order. This also turns a NaN from a game's own kind into 0.
#[inline(always)]
fn bounded(scores: Lanes) -> Lanes {
    scores.simd_gt(0.0) & scores.fast_min(Lanes::splat(STRONGEST_REACTION))
}

/// What keeps the present goal on top of one that is only a little better.
#[inline(always)]
pub(super) fn margin(me: &Situation, goal: &Goal) -> f32 {
    [1.0, me.breed.margin][usize::from(goal.current)]
}

/// The goal that is no reaction to a contact, which is the task or else the way home, and its one term.
#[inline(always)]
pub(super) fn duty<'a>(me: &'a Situation<'a>, kinds: &Kinds) -> Option<(Goal<'a>, (&'static str, f32))> {
    match &me.brief.task {
        Some(task) => Some((task_goal(me, kinds, task), ("priority", task.priority))),
        None if me.speed > 0.0 && (me.brief.homing || is_displaced(me)) => {
            let home = Goal { distance: me.at.distance(me.brief.post), ..goal(me, MOVE, Source::Reaction, None) };
            Some((home, ("away from its post", YIELDING / 2.0)))
        }
        None => None,
    }
}

/// The contacts that a kind which reacts to a sort has a goal about. It has none beside the one that was `handed` out.
#[inline(always)]
pub(super) fn reactions(me: &Situation, kind: u8, sort: Sort, handed: Option<&Goal>) -> Mask {
    let Group { contacts, figures } = me.group_of(sort);
    let mut open = figures.filled;
    if sort != Sort::Enemy {
        open = !figures.shunned & those(|lane| contacts.get(lane).is_some_and(|it| it.memory.sort == sort));
    }
    if let Some(target) = handed.filter(|goal| goal.kind == kind).and_then(|goal| goal.target) {
        open &= those(|lane| contacts.get(lane).is_some_and(|it| it.id() != target.id()));
    }
    open
}

/// Scores the reactions of one kind, as `appeal` does one, and adds the margin.
#[inline(always)]
pub(super) fn weigh<'a>(
    me: &'a Situation<'a>,
    kinds: &Kinds,
    number: u8,
    handed: Option<&Goal>,
) -> Option<(Sort, Batch<'a>)> {
    let kind = kinds.get(number);
    let sort = sort_of(kind.reacts_to(me))?;
    let (group, Leaning { tuning, response }) = (me.group_of(sort), &me.breed.leanings[usize::from(number)]);
    let current = group.figures.targeted & all_if((me.top.kind == number) & (me.top.source == Source::Reaction));
    let near = tuning.weight * response.at(group.figures.distance);
    let scores = reactions(me, number, sort, handed) & near;
    let mut batch = Batch { kind: number, group, current, scores };
    kind.score_batch(me, &mut batch);
    batch.scores = bounded(batch.scores) * when(current, me.breed.margin);
    Some((sort, batch))
}

fn is_displaced(me: &Situation) -> bool {
    me.at.distance_squared(me.brief.rest) > DISPLACED * DISPLACED && me.scene.clock.now >= me.brief.rests_until
}

pub(super) fn sort_of(interest: Interest) -> Option<Sort> {
    match interest {
        Interest::Nothing => None,
        Interest::Enemies => Some(Sort::Enemy),
        Interest::Friends => Some(Sort::Friend),
        Interest::Items => Some(Sort::Item),
    }
}

/// The task as a goal. Among the members of a squad, it picks as it would among reactions.
#[inline(always)]
fn task_goal<'a>(me: &'a Situation<'a>, kinds: &Kinds, task: &Task) -> Goal<'a> {
    let about = |target: Option<&'a Contact<'a>>| Goal {
        band: task.band,
        lasting: task.lasting,
        ..goal(me, task.kind, task.source, target)
    };
    let rate = |contact: &'a Contact<'a>| {
        let goal = about(Some(contact));
        (appeal(me, kinds.get(task.kind), &goal, None) * margin(me, &goal), contact)
    };
    match me.subjects().map(rate).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, contact)) => about(Some(contact)),
        None => Goal { point: task.point, distance: task.point.distance(me.at), ..about(None) },
    }
}
