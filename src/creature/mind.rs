//! One creature's components, and its tick as a list of phases.

#![expect(clippy::redundant_field_names, reason = "in what hecs derives")]

use super::assignment::{Assignment, Briefing, Progress, Pursued, Subject, Task};
use super::combat::{Aiming, Attempt, select_ability, select_target};
use super::decision::{Choice, Decision, Goal, Kinds};
use super::goal_key::{GoalKey, KindId, Source};
use super::intent::{Intent, Outbox};
use super::locomotion::{Leg, Motion, Stride, Walk, WalkRequest};
use super::perception::{Contact, Memory, Perception, Situation, Stock, perceive, recall};
use super::sleep::Sleep;
use super::snapshot::{Presence, PublicState, Relation, Role, Snapshot};
use super::temperament::Temperament;
use crate::base::plane::in_disc;
use crate::base::{Failure, Id, Location, Team};
use crate::terrain::Terrain;
use glam::Vec2;
use rand::RngExt;

/// Seconds for which it leaves an enemy alone that has outrun it.
const GIVES_UP_FOR: f32 = 20.0;

/// Declares the components of a mind once, as a bundle and as two kinds of borrow.
macro_rules! components {
    ($($field:ident: $type:ty,)+) => {
        #[derive(hecs::Bundle)]
        pub(crate) struct Mind {
            $(pub $field: $type,)+
        }

        #[derive(hecs::Query, Clone, Copy)]
        pub(crate) struct MindView<'a> {
            $(pub $field: &'a $type,)+
        }

        #[derive(hecs::Query)]
        pub(super) struct MindMut<'a> {
            $(pub $field: &'a mut $type,)+
        }

        impl MindView<'_> {
            pub fn cloned(self) -> Mind {
                Mind { $($field: Clone::clone(self.$field),)+ }
            }
        }

        impl MindMut<'_> {
            /// Starts loading the minds that come some way after this one.
            #[inline(always)]
            pub fn fetch_ahead(&self) {
                $(crate::base::cache::fetch_ahead(&*self.$field);)+
            }
        }
    };
}

components! {
    temperament: Temperament,
    assignment: Assignment,
    perception: Perception,
    decision: Decision,
    aiming: Aiming,
    walk: Walk,
    motion: Motion,
    intent: Intent,
    outbox: Outbox,
    sleep: Sleep,
}

impl Mind {
    pub fn new(id: Id, at: Location, seed: u64) -> Self {
        let mut temperament = Temperament::new(id, seed);
        let facing = in_disc(&mut temperament.rng).normalize_or(Vec2::X);
        Self {
            perception: Perception::new(temperament.rng.random()),
            temperament,
            assignment: Assignment::new(at),
            decision: Decision::IDLE,
            aiming: Aiming { facing, steady: facing },
            walk: Walk::default(),
            motion: Motion::at_rest(facing),
            intent: Intent { facing, steady_facing: facing, ..Intent::idle(id) },
            outbox: Outbox::default(),
            sleep: Sleep::default(),
        }
    }
}

impl<'a> MindView<'a> {
    /// What it would go by if it thought now, without looking around. This changes nothing.
    pub fn situation(self, snapshot: &'a Snapshot, terrain: &'a dyn Terrain) -> Situation<'a> {
        let (body, stock) =
            (&snapshot.rows[self.intent.id.slot()], stock(self.temperament, self.decision, self.aiming, self.walk));
        let mut me = Situation::new(body, self.assignment, self.perception, stock, snapshot, terrain);
        recall(&mut me, &mut self.perception.clone());
        me
    }
}

#[inline(always)]
fn stock(temperament: &Temperament, decision: &Decision, aiming: &Aiming, walk: &Walk) -> Stock {
    Stock { quirks: temperament.quirks, top: decision.top, facing: aiming.facing, destination: walk.destination }
}

impl MindMut<'_> {
    /// One tick. It reads the snapshot, and writes only to its own components.
    #[inline(always)]
    pub fn think(self, snapshot: &Snapshot, terrain: &dyn Terrain, kinds: &Kinds) {
        let Self { temperament, assignment, perception, decision, aiming, walk, motion, intent, outbox, sleep } = self;
        *sleep = Sleep::default();
        let (id, body) = (intent.id, &snapshot.rows[intent.id.slot()]);
        if body.role != Role::Creature {
            *intent = Intent::idle(id);
            return;
        }
        let stock = stock(temperament, decision, aiming, walk);
        let mut me = Situation::new(body, assignment, perception, stock, snapshot, terrain);

        perceive(&mut me, perception);
        if body.status.is_stunned() {
            (*walk, motion.velocity, *outbox) = (Walk::default(), Vec2::ZERO, Outbox::default());
            *intent =
                Intent { velocity: Vec2::ZERO, fire: None, ability: None, acts_at: None, drops: false, ..*intent };
            intent.steered = true;
            return;
        }
        let choice = decision.decide(&me, kinds, perception);
        let (goal, top) = (choice.goal.as_ref(), decision.top);
        let task = assignment.task.as_ref().filter(|_| top.source != Source::Reaction);
        let target = select_target(&me, &choice).filter(|_| !body.on_link);
        let stride = walk_on(&me, kinds, &choice, task, walk, motion, temperament);
        let ability = (me.species.is_choosy && !body.on_link).then(|| select_ability(&me, &choice, top)).flatten();
        let attempt = ability.or(target.map(|target| Attempt::shot(&me, target)));
        let begun = aiming.aim(&me, attempt, choice.act.face, stride.velocity, stride.guide.map(|guide| guide.xy));
        let used = begun.and_then(|attempt| attempt.ability);
        let winds_up = used.is_some_and(|ability| me.has_windup(ability));
        let stands_still = winds_up || snapshot.clock.now < body.still_until;
        let steering = motion.steer(&me, stride.velocity, goal, task.map_or(0, |task| task.convoy));
        if stands_still || body.on_link {
            motion.velocity = Vec2::ZERO;
        }

        let end = outcome(&me, &choice, &stride);
        if let (Some(Err(why)), None, Some(target)) = (end, task, top.target) {
            perception.shun(
                target,
                if why == Failure::Lost { snapshot.clock.after(GIVES_UP_FOR) } else { Memory::OUT_OF_REACH },
            );
        }
        let conduct = goal.map(|goal| goal.conduct()).unwrap_or_default();
        let has_asked = intent.fire.is_some() || intent.ability.is_some();
        let has_turned = intent.facing != aiming.facing || intent.steady_facing != aiming.steady;
        *intent = Intent {
            id,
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
            drops: assignment.drop,
            takes_link: body.on_link,
        };
        *outbox = Outbox {
            public: PublicState {
                target: target.map(Contact::id).or(top.target.filter(|_| conduct.fights)),
                heading: steering.heading,
                rank: steering.rank,
                advanced: steering.queue.advanced.max(walk.path.headway.advanced),
                alarm: perception.alarm(&me),
            },
            switched: decision.last_switch.filter(|_| (top.kind, top.target) != (me.top.kind, me.top.target)),
            finished: task.is_some() && end.is_some(),
            stuck: end == Some(Err(Failure::Stuck)) && top.target.is_none(),
            dodges: stride.dodges,
            sighting: perception.sighting(&me),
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
        let progress = Progress { pursued, at: me.at, subject, guide: stride.guide, end };
        let is_still = || motion.velocity == Vec2::ZERO && walk.leg == Leg::Stand && !has_turned && !body.stirs();
        if top == GoalKey::IDLE && perception.is_empty() && !intent.drops && is_still() {
            *sleep = Sleep::begin(&me, kinds, perception.next_look);
        }
        drop(me);
        assignment.review(&progress, snapshot.clock, || terrain.revision());
        if assignment.homing {
            *sleep = Sleep::default();
        }
    }

    /// Forgets what it was doing and what it knew, as when a player takes its body over or gives it back.
    pub fn start_afresh(self, at: Location) {
        Briefing(self.assignment).halt(at);
        (self.decision.top, *self.walk) = (GoalKey::IDLE, Walk::default());
        (*self.perception, *self.motion) =
            (Perception::new(self.perception.phase), Motion::at_rest(self.motion.course));
    }

    pub fn teleport(self, to: Location) {
        Briefing(self.assignment).settle(to);
        (*self.walk, self.motion.velocity, self.intent.velocity) = (Walk::default(), Vec2::ZERO, Vec2::ZERO);
        (self.perception.next_look, self.perception.anchor) = (0, None);
    }

    pub fn face(self, facing: Vec2) {
        *self.aiming = Aiming { facing, steady: facing };
        (self.intent.facing, self.intent.steady_facing, self.perception.next_look) = (facing, facing, 0);
    }

    /// Forgets the way and the use that it had planned for another body.
    pub fn change_species(self) {
        (*self.walk, self.intent.fire, self.intent.ability) = (Walk::default(), None, None);
    }

    /// Takes in that a body, which may be its own, has changed from a team. Returns whether that has ended its task.
    pub fn change_sides(self, turncoat: Id, old: Team, snapshot: &Snapshot) -> bool {
        let body = &snapshot.rows[self.intent.id.slot()];
        let is_enemy = |id: Id| snapshot.get(id).is_some_and(|it| snapshot.is_enemy(body, it));
        let team_before = |body: &Presence| if body.id == turncoat { old } else { body.team };
        let was_enemy = |id: Id| {
            let was = |it: &Presence| snapshot.relation(team_before(body), team_before(it)) == Relation::Enemy;
            snapshot.get(id).is_some_and(|it| it.is_body() && was(it))
        };
        let has_changed = |id: Id| is_enemy(id) != was_enemy(id);
        self.perception.enemies.retain(|memory| !has_changed(memory.id));
        self.perception.others.retain(|memory| !has_changed(memory.id));
        if self.intent.fire.is_some_and(has_changed) {
            (self.intent.fire, self.intent.ability) = (None, None);
        }
        let subject = self.assignment.task.map(|task| task.subject);
        let has_ended = matches!(subject, Some(Subject::Thing(id)) if has_changed(id));
        if has_ended {
            let mut briefing = Briefing(self.assignment);
            briefing.fail(Failure::NoTarget);
            briefing.settle(body.at);
        }
        has_ended
    }

    /// Gives goal kinds their new numbers, and drops any goal whose kind has none.
    pub fn renumber_kinds(self, renumber: impl Fn(KindId) -> Option<KindId>) {
        self.assignment.task = self.assignment.task.and_then(|task| Some(Task { kind: renumber(task.kind)?, ..task }));
        let (decision, top) = (self.decision, |top: GoalKey| Some(GoalKey { kind: Some(renumber(top.kind?)?), ..top }));
        decision.top = top(decision.top).unwrap_or(GoalKey::IDLE);
        decision.last_switch.iter_mut().for_each(|switch| switch.from = switch.from.and_then(&renumber));
        self.intent.kind = self.intent.kind.and_then(&renumber);
    }
}

/// The velocity that the top goal's walk wants.
#[inline(always)]
fn walk_on(
    me: &Situation,
    kinds: &Kinds,
    choice: &Choice,
    task: Option<&Task>,
    walk: &mut Walk,
    motion: &mut Motion,
    temperament: &mut Temperament,
) -> Stride {
    if choice.reason.is_some() && !is_told_again(me, choice) {
        walk.restart();
    }
    if me.body.on_link {
        return Stride::default();
    }
    motion.lag.observe(me, motion.velocity);
    // With no goal it stands, but still steps out of harm's way.
    let may_dodge = !me.snapshot.hazards.is_empty() || walk.leg != Leg::Stand;
    let standing = || may_dodge.then(|| Goal::new(me, KindId::MOVE, Source::Reaction, None));
    let Some(goal) = &choice.goal.or_else(standing) else { return Stride::default() };
    let speed = task.map_or(me.speed, |task| me.speed.min(task.pace));
    let request =
        WalkRequest { me, kind: kinds.get(goal.kind), goal, act: &choice.act, speed, present: motion.velocity, motion };
    walk.stride(&request, &mut temperament.rng)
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
