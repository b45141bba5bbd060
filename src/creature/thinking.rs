//! A mind's tick, as a list of phases.
//!
//! A few minds go through each phase together. The code of a whole tick does not fit the processor's instruction cache,
//! and that of one phase does.

use super::assignment::{Assignment, Progress, Pursued, Task};
use super::combat::{Aiming, Attempt, select_ability, select_target};
use super::decision::{Choice, Decision, Goal, GoalKinds};
use super::goal_key::{GoalKey, KindId, Source};
use super::intent::{IntentState, Outbox};
use super::locomotion::{Leg, Motion, Queue, Steering, Stride, Walk, WalkRequest};
use super::mind::{MindMut, stock};
use super::perception::{Contact, Memory, Perception, Situation, appraise, perceive};
use super::sleep::Sleep;
use super::temperament::Temperament;
use super::world::{PublicState, Role, WorldState};
use crate::base::Failure;
use crate::terrain::Terrain;
use arrayvec::ArrayVec;
use glam::Vec2;

/// Seconds for which it leaves an enemy alone that has outrun it.
const GIVES_UP_FOR: f32 = 20.0;

/// One value for each of the minds that think together.
type Group<T> = ArrayVec<T, 16>;

/// The components that the phases write to, while its [`Situation`] reads its assignment.
struct Faculties<'a> {
    temperament: &'a mut Temperament,
    perception: &'a mut Perception,
    decision: &'a mut Decision,
    aiming: &'a mut Aiming,
    walk: &'a mut Walk,
    motion: &'a mut Motion,
    intent: &'a mut IntentState,
    outbox: &'a mut Outbox,
    sleep: &'a mut Sleep,
}

/// Lets minds think. Each reads the snapshot, and writes only to its own components.
pub(super) fn think<'a>(
    minds: impl Iterator<Item = MindMut<'a>>,
    world: &WorldState,
    terrain: &dyn Terrain,
    kinds: &GoalKinds,
) {
    let (mut group, mut assignments) = (Group::new(), Group::new());
    for mind in minds {
        let MindMut { temperament, assignment, perception, decision, aiming, walk, motion, intent, outbox, sleep } =
            mind;
        let mut mind = Faculties { temperament, perception, decision, aiming, walk, motion, intent, outbox, sleep };
        *mind.sleep = Sleep::default();
        let body = &world.rows[mind.intent.id.row()];
        if body.role != Role::Creature {
            *mind.intent = IntentState::idle(body.id);
        } else if body.status.is_stunned() {
            mind.reel(assignment, world, terrain);
        } else {
            group.push(mind);
            assignments.push(assignment);
        }
        if group.is_full() {
            think_together(&mut group, &mut assignments, world, terrain, kinds);
            group.clear();
            assignments.clear();
        }
    }
    think_together(&mut group, &mut assignments, world, terrain, kinds);
}

#[inline(never)]
fn think_together(
    minds: &mut [Faculties],
    assignments: &mut [&mut Assignment],
    world: &WorldState,
    terrain: &dyn Terrain,
    kinds: &GoalKinds,
) {
    let mut situations = Group::new();
    for (mind, assignment) in minds.iter().zip(&*assignments) {
        situations.push(mind.situation(assignment, world, terrain));
    }
    for (mind, me) in minds.iter_mut().zip(&mut situations) {
        perceive(me, mind.perception);
    }
    for (mind, me) in minds.iter_mut().zip(&mut situations) {
        appraise(me, mind.perception);
    }
    let mut choices = Group::new();
    for (mind, me) in minds.iter_mut().zip(&situations) {
        choices.push(mind.decision.decide(me, kinds, mind.perception));
    }
    let mut strides = Group::new();
    for (nth, mind) in minds.iter_mut().enumerate() {
        strides.push(mind.walk_on(&situations[nth], kinds, &choices[nth]));
    }
    let mut steerings = Group::new();
    for (nth, mind) in minds.iter_mut().enumerate() {
        let (me, goal) = (&situations[nth], choices[nth].goal.as_ref());
        let convoy = mind.task(me).map_or(0, |task| task.convoy);
        steerings.push(mind.motion.steer(me, strides[nth].velocity, goal, convoy));
    }
    let mut progress = Group::new();
    for (nth, mind) in minds.iter_mut().enumerate() {
        progress.push(mind.act(&situations[nth], kinds, &choices[nth], &strides[nth], &steerings[nth]));
    }
    drop(choices);
    drop(situations);
    for ((mind, assignment), progress) in minds.iter_mut().zip(assignments).zip(&progress) {
        assignment.review(progress, world.clock, || terrain.revision());
        if assignment.homing {
            *mind.sleep = Sleep::default();
        }
    }
}

impl Faculties<'_> {
    #[inline(always)]
    fn situation<'a>(
        &self,
        assignment: &'a Assignment,
        world: &'a WorldState,
        terrain: &'a dyn Terrain,
    ) -> Situation<'a> {
        let stock = stock(self.temperament, self.decision, self.aiming, self.walk);
        Situation::new(&world.rows[self.intent.id.row()], assignment, self.perception, stock, world, terrain)
    }

    /// The tick of one that is stunned, which only takes in what goes on.
    #[cold]
    fn reel(&mut self, assignment: &Assignment, world: &WorldState, terrain: &dyn Terrain) {
        let mut me = self.situation(assignment, world, terrain);
        perceive(&mut me, self.perception);
        appraise(&mut me, self.perception);
        (*self.walk, self.motion.velocity, *self.outbox) = (Walk::default(), Vec2::ZERO, Outbox::default());
        let still = IntentState { velocity: Vec2::ZERO, fire: None, ability: None, acts_at: None, ..*self.intent };
        *self.intent = IntentState { drops: false, steered: true, ..still };
    }

    /// Its task, if that is its top goal.
    #[inline(always)]
    fn task<'a>(&self, me: &Situation<'a>) -> Option<&'a Task> {
        me.assignment.task.as_ref().filter(|_| self.decision.top.source != Source::Reaction)
    }

    /// The velocity that the top goal's walk wants.
    #[inline(always)]
    fn walk_on(&mut self, me: &Situation, kinds: &GoalKinds, choice: &Choice) -> Stride {
        if choice.reason.is_some() && !is_told_again(me, choice) {
            self.walk.restart();
        }
        if me.body.on_link {
            return Stride::default();
        }
        self.motion.lag.observe(me, self.motion.velocity);
        let standing;
        let goal = match &choice.goal {
            Some(goal) => goal,
            None if me.world.hazards.is_empty() && self.walk.leg == Leg::Stand => return Stride::default(),
            // With no goal it stands, but still steps out of harm's way.
            None => {
                standing = Goal::new(me, KindId::MOVE, Source::Reaction, None);
                &standing
            }
        };
        let speed: f32 = self.task(me).map_or(me.speed, |task| me.speed.min(task.pace)) * choice.act.pace;
        let motion: &Motion = self.motion;
        let (kind, act) = (kinds.get(goal.kind), &choice.act);
        let request = WalkRequest { me, kind, goal, act, speed, present: motion.velocity, motion };
        self.walk.stride(&request, &mut self.temperament.rng)
    }

    /// Aims and fires, and says what it has come to: to the game, to other minds and to its assignment.
    #[inline(always)]
    fn act(
        &mut self,
        me: &Situation,
        kinds: &GoalKinds,
        choice: &Choice,
        stride: &Stride,
        steering: &Steering,
    ) -> Progress {
        let task = self.task(me);
        let Self { perception, decision, aiming, walk, motion, intent, outbox, sleep, .. } = self;
        let (body, clock, goal, top) = (me.body, me.world.clock, choice.goal.as_ref(), decision.top);
        let target = select_target(me, choice).filter(|_| !body.on_link);
        let ability = (me.species.has_target_rules && !body.on_link).then(|| select_ability(me, choice, top)).flatten();
        let attempt = ability.or(target.map(|target| Attempt::shot(me, target)));
        let begun = aiming.aim(me, attempt, choice.act.face, stride.velocity, stride.guide.map(|guide| guide.xy));
        let used = begun.and_then(|attempt| attempt.ability);
        let winds_up = used.is_some_and(|ability| me.has_windup(ability));
        let stands_still = winds_up || clock.now < body.still_until;
        if stands_still || body.on_link {
            motion.velocity = Vec2::ZERO;
        }

        let end = outcome(me, choice, stride);
        if let (Some(Err(why)), None, Some(target)) = (end, task, top.target) {
            perception
                .shun(target, if why == Failure::Lost { clock.after(GIVES_UP_FOR) } else { Memory::OUT_OF_REACH });
        }
        let conduct = goal.map(|goal| goal.conduct()).unwrap_or_default();
        let has_asked = intent.fire.is_some() || intent.ability.is_some();
        let has_turned = intent.facing != aiming.facing || intent.steady_facing != aiming.steady;
        **intent = IntentState {
            id: body.id,
            steered: true,
            velocity: motion.velocity,
            facing: aiming.facing,
            steady_facing: aiming.steady,
            fire: begun.and_then(|attempt| attempt.target),
            ability: used.filter(|_| ability.is_some()).map(|ability| ability.number),
            kind: top.kind,
            target: top.target,
            acts_at: goal.filter(|_| choice.act.acting).map(|goal| choice.act.acts_at.unwrap_or(goal.point)),
            collects: conduct.collects,
            drops: me.assignment.drop,
            takes_link: body.on_link,
        };
        let is_fighting: bool = conduct.fights && target.is_some();
        let fight_news: u32 = if is_fighting { Queue::behind_a_fight(clock) } else { 0 };
        **outbox = Outbox {
            public: PublicState {
                target: target.map(Contact::id).or(top.target.filter(|_| conduct.fights)),
                heading: steering.heading,
                rank: steering.rank,
                advanced: steering.queue.advanced.max(walk.path.stuck.advanced).max(fight_news),
                alarm: perception.alarm(me),
            },
            switched: decision.last_switch.filter(|_| (top.kind, top.target) != (me.top.kind, me.top.target)),
            finished: task.is_some() && end.is_some(),
            stuck: end == Some(Err(Failure::Stuck)) && top.target.is_none(),
            dodges: stride.dodges,
            sighting: perception.sighting(me),
            sees_an_enemy: perception.watched.is_some(),
            is_ordered: begun.is_some_and(|attempt| attempt.is_ordered),
            winds_up: winds_up && !has_asked,
            wants_route: walk.path.route.is_requested() && choice.act.band.is_some(),
            wants_link: stride.wants_link && !stands_still,
            bid: choice.bid,
        };

        let pursued = match task {
            Some(_) => Pursued::Task,
            None if top == GoalKey::HOME => Pursued::WayHome,
            None => Pursued::Other,
        };
        let subject = me.subjects().next().map(|contact| contact.memory.at);
        let is_still = || motion.velocity == Vec2::ZERO && walk.leg == Leg::Stand && !has_turned && !body.is_moving();
        if top == GoalKey::IDLE && perception.is_empty() && !intent.drops && is_still() {
            **sleep = Sleep::begin(me, kinds, perception.next_look);
        }
        Progress { pursued, at: me.at, subject, guide: stride.guide, end }
    }
}

/// Whether a new task is about the target that it is already after.
fn is_told_again(me: &Situation, choice: &Choice) -> bool {
    me.top.target.is_some() && choice.goal.is_some_and(|goal| goal.current)
}

/// How the top goal has ended, if it has. Neither shooting from where it stands nor being rooted is a failure to get on.
#[inline(always)]
fn outcome(me: &Situation, choice: &Choice, stride: &Stride) -> Option<Result<(), Failure>> {
    let is_shooting = |goal: &Goal| goal.conduct().fights && goal.target.is_some_and(|enemy| enemy.in_range);
    match choice.act.end {
        _ if me.body.on_link => None,
        Some(Err(Failure::Unreachable)) | None if me.body.is_rooted() => None,
        None => stride.failure.filter(|_| !choice.goal.as_ref().is_some_and(is_shooting)).map(Err),
        end => end,
    }
}
