//! The set of goals, and which one is on top.
//!
//! The set is never stored. It is the creature's task, a reaction for each contact and each kind that cares about it,
//! and the way home, so it is bounded by the contacts and cannot go stale.

use super::brief::{Subject, Task};
use super::contact::Contact;
use super::goal::{Goal, Interest, Score, Source};
use super::goals::{ATTACK, IDLE, Kinds, MOVE};
use super::intent::Reason;
use super::senses::Sort;
use super::situation::Situation;
use crate::base::Id;
use crate::bestiary::script::{COMMANDED, YIELDING};
use serde::{Deserialize, Serialize};
use std::hint::select_unpredictable;

/// It heads home once it has been moved this far from where it was resting.
const DISPLACED: f32 = 0.7;
/// A goal that scores this many times the present one does not wait for the hold.
const URGENT: f32 = 2.0;
const STRONGEST_REACTION: f32 = COMMANDED / 4.0;

/// What makes two goals the same goal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Key {
    pub kind: u8,
    pub target: Option<Id>,
    pub source: Source,
}

impl Key {
    pub const IDLE: Self = Self { kind: IDLE, target: None, source: Source::Reaction };
    pub const HOME: Self = Self { kind: MOVE, ..Self::IDLE };

    #[inline]
    pub fn of(goal: &Goal) -> Self {
        Self { kind: goal.kind, target: goal.target.map(Contact::id), source: goal.source }
    }
}

/// The top goal, and how it got there.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Top {
    pub key: Key,
    pub since: u32,
    pub before: u8,
    pub reason: Option<Reason>,
}

pub(super) struct Choice<'a> {
    pub goal: Option<Goal<'a>>,
    /// Why it is not the last tick's goal, if it is not.
    pub reason: Option<Reason>,
    /// The best enemy to shoot from here, whatever the top goal.
    pub shot: Option<&'a Contact<'a>>,
    /// An item that it would go for, if it had the claim.
    pub bid: Option<Id>,
}

#[inline(always)]
pub(super) fn goal<'a>(me: &'a Situation, kind: u8, source: Source, target: Option<&'a Contact<'a>>) -> Goal<'a> {
    let (point, distance) = target.map_or((me.brief.post, 0.0), |target| (target.memory.at, target.distance));
    let current = (me.top.kind == kind) & (me.top.source == source) & (me.top.target == target.map(Contact::id));
    let tuning = &me.breed.tunings[usize::from(kind)];
    Goal { kind, source, target, point, distance, band: None, lasting: false, current, tuning }
}

/// The score of a goal as a reaction.
#[inline(always)]
pub(super) fn appeal(me: &Situation, kinds: &Kinds, goal: &Goal, score: &mut Score) {
    score.times("weight", goal.tuning.weight);
    score.times("nearness", goal.tuning.response(goal.distance * me.breed.per_sight));
    kinds.score(me, goal, score);
    // No reaction reaches an explicit order. This also turns a NaN from a game's own kind into 0.
    score.value = if score.value > 0.0 { score.value.min(STRONGEST_REACTION) } else { 0.0 };
}

/// Scores one goal of the set.
#[inline(always)]
pub(super) fn score(me: &Situation, kinds: &Kinds, goal: &Goal, score: &mut Score) {
    match (&me.brief.task, goal.source, goal.target) {
        (_, Source::Reaction, None) => score.times("away from its post", YIELDING / 2.0),
        (Some(task), Source::Order | Source::Script, _) => score.times("priority", task.priority),
        _ => appeal(me, kinds, goal, score),
    }
}

/// Shows every goal of the set to `visit`.
#[inline(always)]
pub(super) fn each_goal<'a>(me: &'a Situation<'a>, kinds: &Kinds, mut visit: impl FnMut(&Goal<'a>)) {
    let task = me.brief.task.as_ref().map(|task| task_goal(me, kinds, task));
    match task {
        Some(goal) => visit(&goal),
        None if me.speed > 0.0 && (me.brief.homing || is_displaced(me)) => {
            visit(&Goal { distance: me.at.distance(me.brief.post), ..goal(me, MOVE, Source::Reaction, None) });
        }
        None => {}
    }
    if me.contacts.is_empty() {
        return;
    }
    let handed = task.map(|goal| (goal.kind, goal.target.map(Contact::id)));
    for &kind in &me.breed.reactions {
        let Some(sort) = sort_of(kinds.get(kind).reacts_to(me)) else { continue };
        for contact in me.contacts.iter().filter(|contact| contact.memory.sort == sort) {
            let given_up = sort != Sort::Enemy && contact.memory.shunned;
            if handed != Some((kind, Some(contact.id()))) && !given_up {
                visit(&goal(me, kind, Source::Reaction, Some(contact)));
            }
        }
    }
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
#[inline]
fn task_goal<'a>(me: &'a Situation<'a>, kinds: &Kinds, task: &Task) -> Goal<'a> {
    let about = |target: Option<&'a Contact<'a>>| Goal {
        band: task.band,
        lasting: task.lasting,
        ..goal(me, task.kind, task.source, target)
    };
    let candidates = if task.subject == Subject::Place { &[] } else { &me.contacts[..] };
    let known = candidates.iter().filter(|contact| me.is_subject(contact.body));
    let rated = known.map(|contact| {
        let (goal, mut score) = (about(Some(contact)), Score { value: 1.0, terms: None });
        appeal(me, kinds, &goal, &mut score);
        (score.value * if goal.current { 1.0 + me.breed.species.margin } else { 1.0 }, goal)
    });
    let unknown = || Goal { point: task.point, distance: task.point.distance(me.at), ..about(None) };
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(unknown, |(_, goal)| goal)
}

/// Scores every goal, and picks the one to act on. `fresh` says that the task is new.
#[inline]
pub(super) fn choose<'a>(me: &'a Situation<'a>, kinds: &Kinds, top: &Top, fresh: bool) -> Choice<'a> {
    let species = &me.breed.species;
    let margin = 1.0 + if me.breed.plain { 0.0 } else { species.margin };
    // Each with its value. Reactions to contacts are many, so they are noted by kind and target and built only once.
    let (mut other, mut reaction, mut present) = ((-1.0, None), (0.0, (IDLE, None)), None);
    let (mut shot, mut bid) = ((0.0, None), (0.0, None));
    each_goal(
        me,
        kinds,
        #[inline(always)]
        |goal| {
            let mut scored = Score { value: 1.0, terms: None };
            score(me, kinds, goal, &mut scored);
            let value = scored.value * [1.0, margin][usize::from(goal.current)];
            let in_reach = goal.kind == ATTACK && goal.target.is_some_and(|target| target.in_reach);
            shot = select_unpredictable(in_reach & (value > shot.0), (value, goal.target), shot);
            match goal.target.filter(|_| goal.source == Source::Reaction) {
                None => other = (value, Some(*goal)),
                Some(item) if item.memory.sort == Sort::Item && claimant(me, item.id()) != Some(me.id()) => {
                    if claimant(me, item.id()).is_none() && value > bid.0 {
                        bid = (value, Some(item.id()));
                    }
                    return;
                }
                Some(_) => {
                    reaction = select_unpredictable(value > reaction.0, (value, (goal.kind, goal.target)), reaction)
                }
            }
            if goal.current && (value > 0.0 || goal.source != Source::Reaction) {
                present = Some((value, goal.target));
            }
        },
    );
    let most = other.0.max(reaction.0);
    let holding = top.key.source == Source::Reaction && me.scene.clock.since(top.since) < species.hold;
    let (kind, target) = match present {
        _ if other.0 >= COMMANDED => (IDLE, None),
        Some((value, target @ Some(_))) if holding && most < URGENT * value => (top.key.kind, target),
        _ if reaction.0 > other.0 => reaction.1,
        _ => (IDLE, None),
    };
    let goal = if target.is_some() { Some(goal(me, kind, Source::Reaction, target)) } else { other.1 };
    let key = goal.as_ref().map_or(Key::IDLE, Key::of);
    let reason = if fresh && key.source != Source::Reaction {
        Some(Reason::Ordered)
    } else if key == top.key {
        None
    } else if top.key == Key::IDLE {
        Some(Reason::Noticed)
    } else {
        Some(if present.is_some() { Reason::Outscored } else { Reason::Ended })
    };
    Choice { goal, reason, shot: shot.1, bid: bid.1.filter(|_| bid.0 > most) }
}

pub(super) fn claimant(me: &Situation, item: Id) -> Option<Id> {
    me.scene.items.get(&item)?.claimant(me.body.team)
}
