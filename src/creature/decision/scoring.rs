//! A creature's goals, and their scores.
//!
//! The goals are the creature's task or else the way home, and a reaction for each contact and each kind that cares about
//! it. A reaction's score has two parts. Its *appeal* is appraised now and then, and kept. On every tick that is
//! multiplied by the response to the fresh distance, and by the kind's quick terms.

use super::goal::{Goal, Reactions};
use super::kind::{GoalKind, Interest, Score, Terms};
use crate::base::plane::between;
use crate::base::{Id, parameters};
use crate::creature::assignment::{Subject, Task};
use crate::creature::goal_key::{GoalKey, KindId, Source};
use crate::creature::hysteresis;
use crate::creature::perception::{Contact, ContactKind, MAX_CONTACTS, Situation};
use crate::script::{COMMANDED, YIELDING};

parameters! {
    /// The bounds of scores, and when a creature heads home.
    const SCORING: ScoringParameters {
        /// No reaction scores more than this, so that none reaches an explicit order.
        max_reaction: f32 = COMMANDED / 4.0,
        /// No appeal is more than this, so that it can be saved.
        max_appeal: f32 = 1e9,
        /// The score of the way home.
        way_home: f32 = YIELDING / 2.0,
        /// A creature heads home once it has been moved this many cells from where it was resting.
        displaced: f32 = 0.7,
    }
}

/// The appeal of a goal about each of a creature's contacts, in their order. It is 0 where there is no goal.
pub(crate) type Appeals = [f32; MAX_CONTACTS];

/// A creature's reactions of one kind, as of its last appraisal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeptReactions {
    pub kind: KindId,
    pub appeals: Appeals,
}

/// A reaction that is in the running on this tick. A score of 0 stands for none.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub score: f32,
    pub kind: KindId,
    /// The index of the reaction's target among the creature's contacts.
    pub contact: u8,
}

/// The reactions that matter, out of all that have been scored on this tick. Of equals, the first is kept.
pub(crate) struct Ranking {
    pub best: Candidate,
    /// The last tick's top goal, if that was a reaction and still scores.
    pub present: Candidate,
    /// The best reaction to an item that nobody has claimed. The creature cannot go for it until it has the claim.
    pub unclaimed: Candidate,
    /// The best reaction that fights a contact in range.
    pub in_range: Candidate,
}

impl Candidate {
    const NONE: Self = Self { score: 0.0, kind: KindId::MOVE, contact: 0 };

    #[inline]
    fn keep_better(&mut self, other: Self) {
        if other.score > self.score {
            *self = other;
        }
    }

    /// The reaction's target, if there is a reaction.
    #[inline]
    pub fn target<'a>(self, me: &'a Situation<'a>) -> Option<&'a Contact<'a>> {
        if self.score > 0.0 { me.contacts.get(usize::from(self.contact)) } else { None }
    }
}

impl Ranking {
    pub const EMPTY: Self =
        Self { best: Candidate::NONE, present: Candidate::NONE, unclaimed: Candidate::NONE, in_range: Candidate::NONE };

    #[inline]
    fn enter(&mut self, me: &Situation, goal: &Goal, contact: &Contact, candidate: Candidate) {
        if contact.kind() == ContactKind::Item {
            match me.claimant(contact.id()) {
                None => return self.unclaimed.keep_better(candidate),
                Some(holder) if holder != me.id() => return,
                Some(_) => {}
            }
        }
        self.best.keep_better(candidate);
        if goal.current {
            self.present = candidate;
        }
        if goal.conduct().fights && contact.is_in_range() {
            self.in_range.keep_better(candidate);
        }
    }
}

/// Scores all of a creature's reactions of one kind in a single dynamic call.
pub(crate) trait Scorer: GoalKind {
    /// Works out the appeal of the reaction to each contact of the kind that is wanted.
    fn appraise_reactions(&self, me: &Situation, kind: KindId, wanted: ContactKind) -> KeptReactions;

    /// Scores the kept reactions, and enters them in a ranking. The creature has none to the contact that is `assigned`.
    fn rank_reactions(&self, me: &Situation, kept: &KeptReactions, assigned: Option<Id>, ranking: &mut Ranking);
}

impl<K: GoalKind> Scorer for K {
    fn appraise_reactions(&self, me: &Situation, kind: KindId, wanted: ContactKind) -> KeptReactions {
        let mut appeals: Appeals = [0.0; MAX_CONTACTS];
        let reactions = Reactions::new(me, kind);
        for (contact, kept) in me.contacts.iter().zip(&mut appeals) {
            if is_open_to_reactions(me, contact, wanted) {
                *kept = appeal(me, self, &reactions.to(contact), None);
            }
        }
        KeptReactions { kind, appeals }
    }

    fn rank_reactions(&self, me: &Situation, kept: &KeptReactions, assigned: Option<Id>, ranking: &mut Ranking) {
        let reactions = Reactions::new(me, kept.kind);
        for (nth, (contact, &appeal)) in me.contacts.iter().zip(&kept.appeals).enumerate() {
            if appeal > 0.0 && Some(contact.id()) != assigned {
                let goal: Goal = reactions.to(contact);
                let score: f32 = utility(me, self, &goal, appeal, None) * hysteresis::margin(me, &goal);
                ranking.enter(me, &goal, contact, Candidate { score, kind: kept.kind, contact: nth as u8 });
            }
        }
    }
}

/// Whether a goal kind that reacts to one kind of contact has a goal about this contact. An enemy that the creature cannot
/// get at can still be shot, or fled from.
#[inline]
pub(crate) fn is_open_to_reactions(me: &Situation, contact: &Contact, wanted: ContactKind) -> bool {
    contact.kind() == wanted && (wanted == ContactKind::Enemy || !contact.record.memory.is_shunned(me.now()))
}

/// The part of a goal's score that is kept between appraisals. A NaN from a game's own kind counts as 0.
#[inline]
pub(crate) fn appeal(me: &Situation, kind: &(impl GoalKind + ?Sized), goal: &Goal, terms: Option<&mut Terms>) -> f32 {
    let mut score = Score { value: 1.0, terms };
    score.times("weight", goal.weights.tuning.weight);
    kind.appraise(me, goal, &mut score);
    between(score.value, 0.0, SCORING.max_appeal)
}

/// The whole score of a goal that has this appeal. A NaN from a game's own kind counts as 0.
#[inline]
pub(crate) fn utility(
    me: &Situation,
    kind: &(impl GoalKind + ?Sized),
    goal: &Goal,
    appeal: f32,
    terms: Option<&mut Terms>,
) -> f32 {
    let mut score = Score { value: appeal, terms };
    score.times("nearness", goal.weights.response.at(goal.distance));
    kind.score(me, goal, &mut score);
    between(score.value, 0.0, SCORING.max_reaction)
}

/// The kind of contact that an interest is in.
#[inline]
pub(crate) fn contact_kind(interest: Interest) -> Option<ContactKind> {
    match interest {
        Interest::Nothing => None,
        Interest::Enemies => Some(ContactKind::Enemy),
        Interest::Friends => Some(ContactKind::Friend),
        Interest::Items => Some(ContactKind::Item),
    }
}

/// The one goal that is no reaction to a contact: the creature's task, or else the way home.
#[derive(Clone, Copy)]
pub(crate) struct AssignedGoal<'a> {
    /// `None` for the way home.
    pub task: Option<&'a Task>,
    pub target: Option<&'a Contact<'a>>,
    /// Whether the target is a building in the task's way, which the creature attacks in the task's place.
    pub is_a_breach: bool,
}

impl<'a> AssignedGoal<'a> {
    /// `appeals` are those of the task's possible targets, and `since` is the tick of the last change of goal.
    #[inline]
    pub fn of(me: &'a Situation<'a>, appeals: &Appeals, since: u32) -> Option<Self> {
        let Some(task) = &me.assignment.task else {
            return (me.speed > 0.0 && (me.assignment.homing || is_displaced(me))).then_some(Self {
                task: None,
                target: None,
                is_a_breach: false,
            });
        };
        if let Some(breach) = &me.assignment.breach
            && let Some(building) = me.enemies().iter().find(|enemy| enemy.id() == breach.building)
        {
            return Some(Self { task: Some(task), target: Some(building), is_a_breach: true });
        }
        let target: Option<&Contact> = match task.subject {
            Subject::Place => None,
            Subject::Thing(id) => me.contacts.iter().find(|contact| contact.id() == id),
            Subject::Squad(_) => best_of_squad(me, task, appeals, since),
        };
        Some(Self { task: Some(task), target, is_a_breach: false })
    }

    #[inline]
    pub fn key(self) -> GoalKey {
        let kind = |task: &Task| if self.is_a_breach { KindId::ATTACK } else { task.kind };
        let of_task =
            |task: &Task| GoalKey { kind: Some(kind(task)), target: self.target.map(Contact::id), source: task.source };
        self.task.map_or(GoalKey::HOME, of_task)
    }

    /// The goal's score, apart from hysteresis.
    #[inline]
    pub fn score(self) -> f32 {
        self.task.map_or(SCORING.way_home, |task| task.priority)
    }

    pub fn goal(self, me: &Situation<'a>) -> Goal<'a> {
        let Some(task) = self.task else {
            let distance: f32 = me.at.distance(me.assignment.post);
            return Goal { distance, ..Goal::new(me, KindId::MOVE, Source::Reaction, None) };
        };
        if self.is_a_breach {
            return Goal::new(me, KindId::ATTACK, task.source, self.target);
        }
        let goal =
            Goal { band: task.band, lasting: task.lasting, ..Goal::new(me, task.kind, task.source, self.target) };
        if self.target.is_some() {
            goal
        } else {
            Goal { point: task.point, distance: task.point.distance(me.at), ..goal }
        }
    }
}

/// The appeal of each member of a hostile squad as the target of the creature's task.
pub(crate) fn appraise_task(me: &Situation) -> Appeals {
    let mut appeals: Appeals = [0.0; MAX_CONTACTS];
    if let Some(task) = me.assignment.task.as_ref().filter(|task| matches!(task.subject, Subject::Squad(_))) {
        for (contact, kept) in me.contacts.iter().zip(&mut appeals).filter(|(it, _)| me.is_subject(it.body())) {
            let goal: Goal = AssignedGoal { task: Some(task), target: Some(contact), is_a_breach: false }.goal(me);
            *kept = appeal(me, me.context.kinds.get(task.kind), &goal, None);
        }
    }
    appeals
}

/// Picks a task's target among the members of a squad, as the creature would pick among reactions.
#[inline(never)]
fn best_of_squad<'a>(me: &'a Situation<'a>, task: &'a Task, appeals: &Appeals, since: u32) -> Option<&'a Contact<'a>> {
    let kind: &dyn Scorer = me.context.kinds.get(task.kind);
    let score = |(contact, appeal): (&'a Contact<'a>, &f32)| {
        let goal: Goal = AssignedGoal { task: Some(task), target: Some(contact), is_a_breach: false }.goal(me);
        let hold: f32 = if goal.current { hysteresis::hold(me, since) } else { 1.0 };
        (utility(me, kind, &goal, *appeal, None) * hysteresis::margin(me, &goal) * hold, contact)
    };
    let members = me.contacts.iter().zip(appeals).filter(|(contact, _)| me.is_subject(contact.body()));
    members.map(score).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, contact)| contact)
}

fn is_displaced(me: &Situation) -> bool {
    me.at.distance_squared(me.assignment.rest) > SCORING.displaced * SCORING.displaced
        && me.now() >= me.assignment.rests_until
}

#[cfg(test)]
mod tests {
    use crate::creature::testing::Scene;
    use crate::{Act, Goal, GoalKind, Interest, Score, Settings, Situation};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    /// Counts its appraisals and its scorings.
    struct Counting(Arc<[AtomicU32; 2]>);

    impl GoalKind for Counting {
        fn reacts_to(&self, _: &Situation) -> Interest {
            Interest::Enemies
        }

        fn appraise(&self, _: &Situation, _: &Goal, _: &mut Score) {
            self.0[0].fetch_add(1, Relaxed);
        }

        fn score(&self, _: &Situation, _: &Goal, _: &mut Score) {
            self.0[1].fetch_add(1, Relaxed);
        }

        fn act(&self, _: &Situation, _: &Goal) -> Act {
            Act::stay()
        }
    }

    #[test]
    fn every_goal_is_scored_on_every_tick_and_appraised_on_looks_and_hits() {
        let counts = Arc::new([AtomicU32::new(0), AtomicU32::new(0)]);
        let settings = Settings::default().goal_kind("attack", Counting(counts.clone()));
        let mut scene = Scene::with_settings(r#""owl": (speed: 0, goals: {"attack": ()})"#, &settings);
        let owl = scene.add("owl", 0, [20.0, 20.0]);
        let [mouse, ..] = [22.0, 24.0, 26.0].map(|x| scene.add_actor("owl", 1, [x, 20.0]));
        scene.run(60);
        let take = || [0, 1].map(|nth| counts[nth].swap(0, Relaxed));
        take();
        scene.run(30);
        assert_eq!(take(), [3 * 5, 3 * 30]);
        for _ in 0..6 {
            scene.ai.report_damage(owl, 1.0, Some(mouse)).unwrap();
            scene.tick();
        }
        assert_eq!(take(), [3 * 6, 3 * 6]);
    }
}
