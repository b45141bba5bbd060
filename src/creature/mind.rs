//! One creature's state, and its tick: senses, then goals, then the walk, then the intent.

use super::brief::{Brief, Subject, Task};
use super::browse::browse;
use super::choice::{self, Key, Top};
use super::contact::Contact;
use super::goal::{Act, Goal, Source};
use super::goals::{ATTACK, AVOID, IDLE, Kinds};
use super::intent::{Bearing, Failure, Intent};
use super::scene::{Presence, Role, Scene};
use super::senses::Senses;
use super::situation::{Quirks, Situation};
use super::steer::{Motion, Precedence};
use super::walk::{Aim, Stride, Walk};
use crate::base::Id;
use crate::base::plane::{nearest_on_segment, turn};
use crate::terrain::Terrain;
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// It fires once it faces its target to within the angle of this cosine, which is about 20 degrees.
const ON_TARGET: f32 = 0.94;
/// Kept from its post by other bodies, it tries again after this many seconds.
const RETRY_HOME: f32 = 10.0;
/// Back at its post, it does not set off for it again for this many seconds.
const RESTS_FOR: f32 = 1.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub id: Id,
    pub rng: Pcg32,
    pub quirks: Quirks,
    /// Staggers its looking around.
    phase: u16,
    /// The task has changed since the last tick.
    fresh: bool,
    pub facing: Vec2,
    /// The last tick on which it fought, fled or was hit.
    pub disturbed: u32,
    pub top: Top,
    pub motion: Motion,
    pub brief: Brief,
    pub walk: Walk,
    pub senses: Senses,
}

/// What a tick of thought leaves to be written into the brief.
struct Report {
    handed: bool,
    /// Where the task's subject is now known to be.
    subject: Option<Vec2>,
    guide: Option<Vec2>,
    end: Option<Result<(), Failure>>,
}

impl Mind {
    pub fn new(id: Id, at: Vec2, seed: u64) -> Self {
        // PCG streams that share a state are correlated, so both come from a hash.
        let hash = |salt: u64| xxhash_rust::xxh3::xxh3_64_with_seed(&id.to_bits().to_le_bytes(), seed ^ salt);
        let mut rng = Pcg32::new(hash(0), hash(u64::MAX));
        let mut quirk = || rng.random::<f32>() * 2.0 - 1.0;
        let quirks = Quirks { speed: quirk(), wander: quirk(), boldness: quirk() };
        let facing = crate::base::plane::in_disc(&mut rng).normalize_or(Vec2::X);
        Self {
            id,
            quirks,
            phase: rng.random(),
            rng,
            fresh: false,
            facing,
            disturbed: 0,
            top: Top { key: Key::IDLE, since: 0, before: IDLE, reason: None },
            motion: Motion { velocity: Vec2::ZERO, course: facing },
            brief: Brief::new(at),
            walk: Walk::default(),
            senses: Senses::default(),
        }
    }

    /// Gives it a task, or takes its task away.
    pub fn assign(&mut self, task: Option<Task>) {
        (self.brief.task, self.brief.failure, self.fresh) = (task, None, task.is_some());
        if task.is_some() {
            self.brief.watch = None;
        }
    }

    /// Forgets what it was doing and what it knew, as when a player takes its body over or gives it back.
    pub fn start_afresh(&mut self, at: Vec2) {
        self.assign(None);
        self.brief.settle(at);
        (self.top.key, self.motion.velocity) = (Key::IDLE, Vec2::ZERO);
        (self.walk, self.senses) = Default::default();
    }

    /// Drops any goal of a kind from this number up, because those numbers are about to mean other kinds.
    pub fn forget_kinds_from(&mut self, first: u8, intent: &mut Intent) {
        self.brief.task.take_if(|task| task.kind >= first);
        if self.top.key.kind >= first {
            (self.top.key, intent.kind) = (Key::IDLE, IDLE);
        }
    }

    pub fn think(&mut self, scene: &Scene, terrain: &dyn Terrain, kinds: &Kinds, intent: &mut Intent) {
        let body = &scene.rows[self.id.slot()];
        if body.role == Role::Creature {
            let report = self.decide(scene, terrain, kinds, body, intent);
            self.debrief(&report, body.at, scene, terrain);
            intent.drops = std::mem::take(&mut self.brief.drop);
        } else {
            *intent = Intent::idle(self.id);
        }
    }

    fn decide(
        &mut self,
        scene: &Scene,
        terrain: &dyn Terrain,
        kinds: &Kinds,
        body: &Presence,
        intent: &mut Intent,
    ) -> Report {
        let now = scene.clock.now;
        let mut me = Situation::new(self, &self.brief, scene, terrain);
        me.looking = self.senses.is_time_to_look(&me, self.phase.into());
        self.senses.gather(&me);
        me.take_in(&mut self.senses);
        if me.looking {
            browse(&me, kinds, &mut self.senses);
        }

        let choice = choice::choose(&me, kinds, &self.top, std::mem::take(&mut self.fresh));
        let key = choice.goal.as_ref().map_or(Key::IDLE, Key::of);
        let before = self.top.key;
        if choice.reason.is_some() {
            self.top = Top { key, since: now, before: before.kind, reason: choice.reason };
            self.walk.restart();
        }
        let task = self.brief.task.as_ref().filter(|_| key.source != Source::Reaction);
        let (mut act, mut stride) = (Act::stay(), Stride::default());
        if let Some(goal) = &choice.goal {
            let kind = kinds.get(goal.kind);
            act = kind.act(&me, goal);
            let speed = task.map_or(me.speed, |task| me.speed.min(task.pace));
            stride = self
                .walk
                .stride(&Aim { me: &me, kind, goal, act: &act, speed, present: self.motion.velocity }, &mut self.rng);
        }
        // Shooting from where it stands is no failure to get nearer.
        let shooting =
            key.kind == ATTACK && choice.goal.is_some_and(|goal| goal.target.is_some_and(|enemy| enemy.in_reach));
        let end = act.end.or(stride.failure.filter(|_| !shooting).map(Err));
        if matches!(end, Some(Err(_))) && task.is_none() {
            self.senses.all().filter(|memory| Some(memory.id) == key.target).for_each(|memory| memory.shunned = true);
        }

        let shot = choice.shot.filter(|_| may_shoot(&me, task));
        let look_at = shot.map(|enemy| enemy.memory.at).or(act.face);
        self.facing = face(&me, look_at, stride.velocity);
        let ready = now >= body.ready_at;
        let fire = shot.filter(|enemy| ready && self.facing.dot(enemy.memory.at - me.at) >= ON_TARGET * enemy.distance);
        let winds_up =
            fire.is_some() && me.breed.arms.as_ref().is_some_and(|arms| scene.clock.ticks(arms.weapon.windup) > 0);

        let rank =
            precedence(choice.goal.as_ref(), stride.velocity).rank(task.map_or(0, |task| task.convoy), self.id.slot());
        let steering = self.motion.steer(&me, stride.velocity, rank);
        if winds_up || now < body.still_until {
            self.motion.velocity = Vec2::ZERO;
        }
        self.walk.queueing = steering.queueing;
        if matches!(key.kind, ATTACK | AVOID) || now < body.hurt_until {
            self.disturbed = now;
        }

        let aim = shot.map(Contact::id).or(key.target.filter(|_| key.kind == ATTACK));
        let fetching =
            choice.goal.and_then(|goal| goal.target).filter(|target| target.breed.is_none()).map(Contact::id);
        *intent = Intent {
            id: self.id,
            steered: true,
            velocity: self.motion.velocity,
            facing: self.facing,
            fire: fire.map(Contact::id),
            kind: key.kind,
            target: key.target,
            acts: act.acting,
            drops: false,
            bearing: Bearing { aim, heading: steering.heading, rank: steering.rank, alarm: self.senses.alarm(&me) },
            switched: choice
                .reason
                .filter(|_| (key.kind, key.target) != (before.kind, before.target))
                .map(|why| (before.kind, why)),
            finished: task.is_some() && end.is_some(),
            stuck: end == Some(Err(Failure::Stuck)) && key.target.is_none(),
            wants_route: self.walk.path.wanted && act.band.is_some(),
            bid: choice.bid.or(fetching),
        };
        let subject = me.subjects().next().map(|contact| contact.memory.at);
        Report { handed: task.is_some(), subject, guide: stride.guide, end }
    }

    /// Keeps the task, the post and the resting place up to date.
    fn debrief(&mut self, report: &Report, at: Vec2, scene: &Scene, terrain: &dyn Terrain) {
        let brief = &mut self.brief;
        if let Some(task) = &mut brief.task {
            task.point = report.subject.unwrap_or(task.point);
            if task.is_march() && task.subject != Subject::Place {
                brief.post = task.point;
            } else if report.handed {
                let along = |guide: Vec2| nearest_on_segment(at, brief.post, guide);
                brief.post = if task.is_march() { report.guide.map_or(brief.post, along) } else { at };
            }
            brief.rest = brief.post;
        }
        let changed = |(revision, retry): &mut (u64, u32)| *revision != terrain.revision() || scene.clock.now >= *retry;
        brief.homing = brief.shut_out.take_if(changed).is_some() || (self.top.key == Key::HOME && report.end.is_none());
        let Some(end) = report.end else { return };
        if report.handed {
            (brief.task, brief.failure) = (None, end.err());
            brief.settle(at);
        } else if self.top.key == Key::HOME {
            brief.rests_until = scene.clock.after(RESTS_FOR);
            let retry = |why: Failure| if why == Failure::Stuck { scene.clock.after(RETRY_HOME) } else { u32::MAX };
            (brief.rest, brief.shut_out) = (at, end.err().map(|why| (terrain.revision(), retry(why))));
        }
    }
}

/// A creature under orders to be elsewhere shoots in passing, but not if that would stop it.
fn may_shoot(me: &Situation, task: Option<&Task>) -> bool {
    let hurried = task.is_some_and(|task| task.is_commanded() && task.kind != ATTACK && !task.lasting);
    !hurried || me.breed.arms.as_ref().is_some_and(|arms| me.scene.clock.ticks(arms.weapon.windup) == 0)
}

/// Turns toward what it looks at, or else toward where it goes, or else toward what it was told to watch.
fn face(me: &Situation, look_at: Option<Vec2>, velocity: Vec2) -> Vec2 {
    let (toward, limit) = match (look_at, me.brief.watch) {
        (Some(point), _) if point.distance(me.at) <= me.breed.species.snap_range => (point - me.at, Vec2::NEG_X),
        (Some(point), _) => (point - me.at, me.breed.swing),
        (None, Some(point)) if velocity == Vec2::ZERO => (point - me.at, me.breed.swing),
        (None, _) => (velocity, me.breed.turn),
    };
    if toward == Vec2::ZERO { me.facing } else { turn(me.facing, toward.normalize_or(me.facing), limit) }
}

fn precedence(goal: Option<&Goal>, wanted: Vec2) -> Precedence {
    match (goal.map(|goal| (goal.kind, goal.source, goal.target)), wanted != Vec2::ZERO) {
        (Some((ATTACK, ..)), false) => Precedence::Holding,
        (None, _) | (_, false) => Precedence::Resting,
        (Some((AVOID, ..)), true) => Precedence::Fleeing,
        (Some((ATTACK, ..) | (_, Source::Reaction, Some(_))), true) => Precedence::Reacting,
        (Some((_, Source::Reaction, None)), true) => Precedence::Returning,
        (Some(_), true) => Precedence::Ordered,
    }
}
