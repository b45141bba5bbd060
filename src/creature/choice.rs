//! Which goal is on top.

use super::contact::Contact;
use super::goal::{Goal, Source};
use super::goals::{ATTACK, IDLE, Kinds, MOVE};
use super::intent::Reason;
use super::lanes::{Mask, all_if, those};
use super::scoring::{Batch, duty, goal, margin, weigh};
use super::senses::Sort;
use super::situation::Situation;
use crate::base::Id;
use crate::base::plane::at_least;
use crate::bestiary::script::COMMANDED;
use serde::{Deserialize, Serialize};

/// A goal that scores this many times the present one does not wait for the hold.
const URGENT: f32 = 2.0;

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

/// The best of some reactions that score above 0. Of equals it is the first.
#[derive(Clone, Copy, Default)]
struct Best<'a> {
    value: f32,
    kind: u8,
    target: Option<&'a Contact<'a>>,
}

impl<'a> Best<'a> {
    #[inline(always)]
    fn offer(&mut self, batch: &Batch<'a>, among: Mask) {
        let scores = among & batch.scores;
        let value = scores.fast_reduce_max();
        if value > self.value {
            let lane = scores.simd_eq(value).to_bitmask().trailing_zeros();
            *self = Self { value, kind: batch.kind, target: batch.group.contacts.get(lane as usize) };
        }
    }
}

/// Scores every goal, and picks the one to act on. `fresh` says that the task is new.
#[inline]
pub(super) fn choose<'a>(me: &'a Situation<'a>, kinds: &Kinds, top: &Top, fresh: bool) -> Choice<'a> {
    let (duty, due) = duty(me, kinds).map_or((None, 0.0), |(goal, (_, due))| (Some(goal), due * margin(me, &goal)));
    // Among all reactions, the last tick's, the attacks that are in reach, and the items that nobody has claimed.
    let [mut best, mut present, mut shot, mut bid] = [Best::default(); 4];
    let idle = me.enemies.contacts.is_empty() && me.others.contacts.is_empty();
    for &kind in if idle { &[] } else { &me.breed.reactions[..] } {
        let Some((sort, batch)) = weigh(me, kinds, kind, duty.as_ref()) else { continue };
        let mut own = all_if(true);
        if sort == Sort::Item {
            let holder = |lane: usize| batch.group.contacts.get(lane).and_then(|item| claimant(me, item.id()));
            own = those(|lane| holder(lane) == Some(me.id()));
            bid.offer(&batch, those(|lane| holder(lane).is_none()));
        }
        best.offer(&batch, own);
        present.offer(&batch, own & batch.current);
        if kind == ATTACK {
            shot.offer(&batch, batch.group.figures.in_reach);
        }
    }
    let most = at_least(due, best.value);
    let holding = me.scene.clock.since(top.since) < me.breed.species.hold && most < URGENT * present.value;
    let reaction = if holding { present } else { best };
    let reacts = due < COMMANDED && (holding || most > due);
    let goal = if reacts { Some(goal(me, reaction.kind, Source::Reaction, reaction.target)) } else { duty };

    let ordered_shot = duty.filter(|goal| goal.kind == ATTACK && due > 0.0 && due >= shot.value);
    let shot = ordered_shot.and_then(|goal| goal.target).filter(|enemy| enemy.in_reach).or(shot.target);
    let bid = bid.target.filter(|_| bid.value > most).map(Contact::id);
    let key = goal.as_ref().map_or(Key::IDLE, Key::of);
    let reason = if fresh && key.source != Source::Reaction {
        Some(Reason::Ordered)
    } else if key == top.key {
        None
    } else if top.key == Key::IDLE {
        Some(Reason::Noticed)
    } else {
        let lasts = present.target.is_some() || duty.is_some_and(|goal| goal.current);
        Some(if lasts { Reason::Outscored } else { Reason::Ended })
    };
    Choice { goal, reason, shot, bid }
}

pub(super) fn claimant(me: &Situation, item: Id) -> Option<Id> {
    me.scene.items.get(&item)?.claimant(me.body.team)
}
