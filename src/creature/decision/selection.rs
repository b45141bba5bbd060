//! Goal selection: which goal is on top, with hysteresis.

use super::act::Act;
use super::attention::browse;
use super::claims::claimant;
use super::goal::Goal;
use super::registry::GoalKinds;
use super::scoring::{self, AssignedGoal, Scores, margin};
use crate::base::Id;
use crate::base::plane::at_least;
use crate::creature::goal_key::{GoalKey, KindId, Reason, Source};
use crate::creature::perception::{Contact, ContactKind, Perception, Situation};
use crate::script::COMMANDED;

/// The top goal, and how it got there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub top: GoalKey,
    pub since: u32,
    pub last_switch: Option<GoalSwitch>,
    /// The last tick on which it fought, fled or was hit.
    pub disturbed: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GoalSwitch {
    pub from: Option<KindId>,
    pub reason: Reason,
}

/// What a creature has decided on this tick.
pub(crate) struct Choice<'a> {
    pub goal: Option<Goal<'a>>,
    pub act: Act,
    /// Why it is not the last tick's goal, if it is not.
    pub reason: Option<Reason>,
    /// How much its reactions want to fight each contact.
    pub hostility: Scores,
    /// The target of a task that fights, and how much that matters.
    pub ordered_target: Option<(&'a Contact<'a>, f32)>,
    /// The item or friend that it wants the claim to, or to keep it.
    pub bid: Option<Id>,
}

/// The best of some reactions that score above 0. Of equals it is the first.
#[derive(Clone, Copy, Default)]
struct Best<'a> {
    score: f32,
    goal: Option<(KindId, &'a Contact<'a>)>,
}

#[derive(Default)]
struct Reactions<'a> {
    best: Best<'a>,
    /// The last tick's top goal, if that was a reaction and still scores.
    present: Best<'a>,
    /// Among the items that nobody has claimed. It cannot go for one until it has the claim.
    unclaimed: Best<'a>,
    hostility: Scores,
}

impl Decision {
    pub const IDLE: Self = Self { top: GoalKey::IDLE, since: 0, last_switch: None, disturbed: 0 };

    /// Scores every goal, and asks the best what to do.
    #[inline(always)]
    pub(in crate::creature) fn decide<'a>(
        &mut self,
        me: &'a Situation<'a>,
        kinds: &GoalKinds,
        known: &mut Perception,
    ) -> Choice<'a> {
        let clock = me.world.clock;
        if me.is_looking {
            browse(me, kinds, known);
        }
        let duty = scoring::duty(me, self.since, |kind| kinds.get(kind));
        let duty = duty.as_ref();
        let due = duty.map_or(0.0, |duty| duty.score * margin(me, &duty.goal));
        let Reactions { best, present, unclaimed, hostility } = Reactions::score(me, kinds, duty);

        let most = at_least(due, best.score);
        let is_held = clock.since(self.since) < me.species.def.hold && most < scoring::URGENT * present.score;
        let goal = match if is_held { present.goal } else { best.goal } {
            Some((kind, target)) if due < COMMANDED && (is_held || most > due) => {
                Some(Goal::new(me, kind, Source::Reaction, Some(target)))
            }
            _ => duty.map(|duty| duty.goal),
        };

        let key = goal.as_ref().map_or(GoalKey::IDLE, Goal::key);
        let old_goal_lasts = present.goal.is_some() || duty.is_some_and(|duty| duty.goal.current);
        let reason = self.reason_for(key, me.assignment.fresh, old_goal_lasts);
        if let Some(reason) = reason {
            (self.last_switch, self.top, self.since) =
                (Some(GoalSwitch { from: self.top.kind, reason }), key, clock.now);
        }
        if goal.is_some_and(|goal| goal.conduct().is_combat()) || clock.now < me.body.hurt_until {
            self.disturbed = clock.now;
        }

        let wanted_item = unclaimed.goal.filter(|_| unclaimed.score > most).map(|(_, item)| item);
        let errand = goal.and_then(|goal| goal.target.filter(|target| goal.is_an_errand(target)));
        let fight = duty.filter(|duty| duty.goal.conduct().fights);
        Choice {
            goal,
            act: goal.as_ref().map_or(Act::stay(), |goal| kinds.act(me, goal)),
            reason,
            hostility,
            ordered_target: fight.and_then(|duty| duty.goal.target).map(|target| (target, due)),
            bid: wanted_item.or(errand).map(Contact::id),
        }
    }

    #[inline]
    fn reason_for(&self, key: GoalKey, task_is_new: bool, old_goal_lasts: bool) -> Option<Reason> {
        if task_is_new && key.source != Source::Reaction {
            Some(Reason::Ordered)
        } else if key == self.top {
            None
        } else if self.top == GoalKey::IDLE {
            Some(Reason::Noticed)
        } else {
            Some(if old_goal_lasts { Reason::Outscored } else { Reason::Ended })
        }
    }
}

impl<'a> Reactions<'a> {
    #[inline(always)]
    fn score(me: &'a Situation<'a>, kinds: &GoalKinds, duty: Option<&AssignedGoal>) -> Self {
        let (mut all, mut scores) = (Self::default(), Scores::default());
        if me.contacts.is_empty() {
            return all;
        }
        for &kind in &me.species.reactions {
            if kinds.get(kind).score_reactions(me, kind, duty, &mut scores) {
                all.weigh(me, kind, &scores);
            }
        }
        all
    }

    #[inline(always)]
    fn weigh(&mut self, me: &'a Situation<'a>, kind: KindId, scores: &Scores) {
        let fights = me.species.goals[kind.row()].conduct.fights;
        let is_present_kind = me.top.kind == Some(kind) && me.top.source == Source::Reaction;
        for ((contact, &score), hostility) in me.contacts.iter().zip(scores).zip(&mut self.hostility) {
            if contact.memory.sort == ContactKind::Item {
                match claimant(me, contact.id()) {
                    Some(holder) if holder == me.id() => {}
                    Some(_) => continue,
                    None => {
                        self.unclaimed.offer(score, kind, contact);
                        continue;
                    }
                }
            }
            self.best.offer(score, kind, contact);
            if is_present_kind && me.top.target == Some(contact.id()) {
                self.present.offer(score, kind, contact);
            }
            if fights {
                *hostility = at_least(score, *hostility);
            }
        }
    }
}

impl<'a> Best<'a> {
    #[inline(always)]
    fn offer(&mut self, score: f32, kind: KindId, target: &'a Contact<'a>) {
        if score > self.score {
            *self = Self { score, goal: Some((kind, target)) };
        }
    }
}
