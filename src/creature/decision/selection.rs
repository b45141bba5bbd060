//! Goal selection: which goal is on top.

use super::attention::Attention;
use super::goal::Goal;
use super::scoring::{self, Appeals, AssignedGoal, Candidate, KeptReactions, Ranking};
use crate::base::Id;
use crate::base::plane::at_least;
use crate::creature::goal_key::{GoalKey, KindId, Reason, Source};
use crate::creature::hysteresis;
use crate::creature::outbox::{Notice, Outbox};
use crate::creature::perception::{Contact, ContactKind, Situation};
use crate::script::COMMANDED;
use smallvec::SmallVec;

/// A creature's goals, which of them is on top, and how it got there.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub top: GoalKey,
    /// The tick on which `top` was taken up.
    pub since: u32,
    pub last_switch: Option<GoalSwitch>,
    /// The last tick on which the creature fought, fled or was hit.
    pub disturbed: u32,
    /// An entry for each goal kind that reacts to anything just now.
    pub reactions: SmallVec<[KeptReactions; 1]>,
    /// The appeal of each contact as the target of a task that is about a squad.
    pub task_appeals: Appeals,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GoalSwitch {
    /// The kind of the goal that was on top before.
    pub from: Option<KindId>,
    pub reason: Reason,
}

/// What a creature has decided on this tick.
pub(crate) struct Choice<'a> {
    pub goal: Option<Goal<'a>>,
    /// Whether the goal is not the last tick's, or has been assigned anew.
    pub is_new: bool,
    /// The enemy in range that the creature's goals most want to fight, and whether it was told to.
    pub target: Option<&'a Contact<'a>>,
    pub is_target_ordered: bool,
    /// The contact that the creature's task is about, whether the task is on top or not.
    pub subject: Option<&'a Contact<'a>>,
}

impl Default for Decision {
    fn default() -> Self {
        Self {
            top: GoalKey::IDLE,
            since: 0,
            last_switch: None,
            disturbed: 0,
            reactions: SmallVec::new(),
            task_appeals: Appeals::default(),
        }
    }
}

impl Decision {
    /// Makes the list of reactions anew. On a search, the friends and items that would make goals go into `attention`.
    #[inline(never)]
    pub(in crate::creature) fn appraise(&mut self, me: &Situation, attention: &mut Attention) {
        self.reactions.clear();
        for &kind in &me.species.reactions {
            let scorer = me.context.kinds.get(kind);
            let Some(wanted) = scoring::contact_kind(scorer.reacts_to(me)) else { continue };
            let is_about_enemies: bool = wanted == ContactKind::Enemy;
            let is_in_vain: bool = wanted == ContactKind::Item && me.world.items.is_empty();
            if me.is_searching && !is_about_enemies && !is_in_vain {
                attention.browse(me, kind, wanted);
            }
            let has_contacts: bool =
                if is_about_enemies { !me.enemies().is_empty() } else { !me.known.others.is_empty() };
            if has_contacts {
                self.reactions.push(scorer.appraise_reactions(me, kind, wanted));
            }
        }
        self.task_appeals = scoring::appraise_task(me);
    }

    /// Scores every goal, and puts the best on top.
    #[inline]
    pub(in crate::creature) fn decide<'a>(&mut self, me: &'a Situation<'a>, outbox: &mut Outbox) -> Choice<'a> {
        let assigned: Option<AssignedGoal> = AssignedGoal::of(me, &self.task_appeals, self.since);
        let assigned_key: GoalKey = assigned.map_or(GoalKey::IDLE, AssignedGoal::key);
        let is_assigned_on_top: bool = assigned.is_some() && assigned_key == me.top;
        let assigned_score: f32 =
            assigned.map_or(0.0, AssignedGoal::score) * hysteresis::plain_margin(me, is_assigned_on_top);
        let mut ranking = Ranking::EMPTY;
        for kept in &self.reactions {
            let target: Option<Id> = assigned_key.target.filter(|_| assigned_key.kind == Some(kept.kind));
            me.context.kinds.get(kept.kind).rank_reactions(me, kept, target, &mut ranking);
        }

        let most: f32 = at_least(assigned_score, ranking.best.score);
        let is_held: bool =
            most > ranking.present.score && most < hysteresis::hold(me, self.since) * ranking.present.score;
        let winner: Candidate = if is_held { ranking.present } else { ranking.best };
        let goal: Option<Goal> = match winner.target(me) {
            Some(target) if assigned_score < COMMANDED && (is_held || most > assigned_score) => {
                Some(Goal::new(me, winner.kind, Source::Reaction, Some(target)))
            }
            _ => assigned.map(|assigned| assigned.goal(me)),
        };
        let is_new: bool = match &goal {
            Some(goal) => !goal.current || (me.assignment.fresh && goal.source != Source::Reaction),
            None => self.top != GoalKey::IDLE,
        };
        if is_new {
            let key: GoalKey = goal.as_ref().map_or(GoalKey::IDLE, Goal::key);
            self.switch_to(key, me, ranking.present.score > 0.0 || is_assigned_on_top, outbox);
        }
        if goal.as_ref().is_some_and(|goal| goal.conduct().is_combat()) || me.body.was_just_hit(me.now()) {
            self.disturbed = me.now();
        }

        let wanted_item: Option<&Contact> =
            if ranking.unclaimed.score > most { ranking.unclaimed.target(me) } else { None };
        if let Some(item) = wanted_item {
            outbox.send(Notice::Bid(item.id()));
        }
        // The creature keeps its claim while it bids for a better one. Two who outbid each other would otherwise swap for ever.
        if let Some(errand) = goal.as_ref().and_then(Goal::errand) {
            outbox.send(Notice::Bid(errand.id()));
        }
        let subject: Option<&Contact> = assigned.and_then(|assigned| assigned.target);
        let ordered_target: Option<&Contact> = subject.filter(|target| {
            let is_the_best: bool = assigned_score > 0.0 && assigned_score >= ranking.in_range.score;
            is_the_best && target.is_in_range() && me.conduct_of(assigned_key).fights
        });
        let target: Option<&Contact> = ordered_target.or(ranking.in_range.target(me));
        Choice { goal, is_new, target, is_target_ordered: ordered_target.is_some(), subject }
    }

    /// Puts another goal on top, and says why.
    #[inline(never)]
    fn switch_to(&mut self, key: GoalKey, me: &Situation, old_goal_lasts: bool, outbox: &mut Outbox) {
        let reason: Reason = if me.assignment.fresh && key.source != Source::Reaction {
            Reason::Ordered
        } else if self.top == GoalKey::IDLE {
            Reason::Noticed
        } else if old_goal_lasts {
            Reason::Outscored
        } else {
            Reason::Ended
        };
        let switch = GoalSwitch { from: self.top.kind, reason };
        if (key.kind, key.target) != (self.top.kind, self.top.target) {
            outbox.send(Notice::Switched(switch));
        }
        self.last_switch = Some(switch);
        self.top = key;
        self.since = me.now();
    }
}
