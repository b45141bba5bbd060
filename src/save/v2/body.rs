//! One creature or actor: its body, and what lasts of its mind.

use super::orders::{Failure, Overrides};
use super::script::{AbilityKey, Id, MAX_TICKS, Name, Place, Point, Random, Stance, Team, placed};
use crate::ai::Ai;
use crate::base::plane::MAX_MAGNITUDE;
use crate::creature::assignment::{self, Assignment};
use crate::creature::combat::Aiming;
use crate::creature::decision::{Decision, Kinds, Switched};
use crate::creature::locomotion::{Motion, Walk};
use crate::creature::perception::{self, Perception};
use crate::creature::snapshot::{self, Presence, Role, Status};
use crate::creature::{self, GoalKey, KindId, MindView, Outbox, Temperament};
use crate::save::convert::{Flaw, Limited, Restore, Store, ensure, field, records};
use crate::save::table::Table;
use crate::script::COMMANDED;
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
pub struct Body {
    pub id: Id,
    pub species: Name,
    pub team: Team,
    pub is_actor: bool,
    pub at: Place,
    pub velocity: Point,
    pub health: f32,
    pub haste: f32,
    pub boosted: bool,
    pub carrying: bool,
    /// Damage that is on its way, until a tick.
    pub incoming: (f32, u32),
    pub ready_at: u32,
    pub still_until: u32,
    pub loud_until: u32,
    pub hurt_until: u32,
    pub hurt_by: Option<Id>,
    pub stunned: bool,
    pub disarmed: bool,
    /// Those that are not as at the start, by the ability's name.
    pub timers: Table<Name, Timer>,
    pub mind: Mind,
}

/// Goal kinds are stored by name, and having no goal as none.
#[derive(Serialize, Deserialize)]
pub struct Mind {
    pub rng: Random,
    pub quirks: Quirks,
    pub phase: u16,
    pub facing: Point,
    pub steady_facing: Point,
    pub stance: Stance,
    pub overrides: Overrides,
    pub task: Option<Task>,
    pub fresh: bool,
    pub failure: Option<Failure>,
    pub post: Place,
    pub watch: Option<Point>,
    pub drop: bool,
    pub enemies: Vec<Memory>,
    pub others: Vec<Memory>,
    pub watched: Option<Id>,
    pub heard: Option<(Place, u32)>,
    pub suspicion: Option<Box<Suspicion>>,
    pub top: (Option<Name>, Option<Id>, Source),
    pub since: u32,
    pub last_switch: Option<(Option<Name>, Reason)>,
    pub disturbed: u32,
    pub intent: Intent,
}

#[derive(Serialize, Deserialize)]
pub struct Task {
    pub kind: Name,
    pub subject: Subject,
    pub point: Place,
    pub band: Option<(f32, f32)>,
    pub priority: f32,
    pub lasting: bool,
    pub pace: f32,
    pub reserves: bool,
    pub is_action: bool,
    pub source: Source,
    pub convoy: u32,
    pub ability: Option<AbilityKey>,
}

#[derive(Serialize, Deserialize)]
pub struct Intent {
    pub steered: bool,
    pub velocity: Point,
    pub facing: Point,
    pub steady_facing: Point,
    pub fire: Option<Id>,
    /// Its position among the species' abilities.
    pub ability: Option<u8>,
    pub kind: Option<Name>,
    pub target: Option<Id>,
    pub acts_at: Option<Place>,
    pub drops: bool,
    pub takes_link: bool,
}

records! {
    struct Suspicion for perception::Suspicion { level: f32 => 0.0..=1.0, glimpse: Option<Place> }

    enum Source for creature::Source { Order, Script, Reaction }

    enum Reason for creature::Reason { Ordered, Noticed, Outscored, Ended }

    enum Subject for assignment::Subject { Place, Thing(id: Id), Squad(number: u32) }

    struct Timer for snapshot::Timer { ready_at: u32, spent: u32 }

    enum Sort for perception::Sort { Enemy, Friend, Item }

    struct Quirks for creature::Quirks {
        speed: f32 => -1.0..=1.0,
        wander: f32 => -1.0..=1.0,
        boldness: f32 => -1.0..=1.0,
    }

    struct Memory for perception::Memory {
        id: Id,
        at: Place,
        seen: u32 => 0..=MAX_TICKS,
        revealed_until: u32,
        shunned_until: u32,
        sort: Sort,
        visible: bool,
        missing: bool,
    }
}

impl Body {
    pub fn of(ai: &Ai, mind: MindView) -> Self {
        let row = &ai.snapshot.rows[mind.intent.id.slot()];
        let timers = ai.snapshot.timers.get(row.id).into_iter().flat_map(|timers| timers.each);
        let timers = ai.snapshot.species(row).all_abilities.iter().zip(timers);
        let timers = timers.filter(|(_, timer)| *timer != snapshot::Timer::default());
        Self {
            id: row.id.store(),
            species: ai.snapshot.species(row).name.clone(),
            team: row.team.store(),
            is_actor: row.role == Role::Actor,
            at: row.at.store(),
            velocity: row.velocity.store(),
            health: row.health,
            haste: row.haste,
            boosted: row.boosted,
            carrying: row.carrying,
            incoming: (row.incoming, row.incoming_until),
            ready_at: row.ready_at,
            still_until: row.still_until,
            loud_until: row.loud_until,
            hurt_until: row.hurt_until,
            hurt_by: row.hurt_by.store(),
            stunned: row.status.is_stunned(),
            disarmed: row.status.is_disarmed(),
            timers: BTreeMap::from_iter(timers.map(|(ability, timer)| (ability.name.clone(), timer))).store(),
            mind: Mind::of(mind, &ai.kinds),
        }
    }

    pub fn restore(&self, ai: &mut Ai) -> Result<(Presence, creature::Mind), Flaw> {
        self.haste.limit("haste", 0.0..=100.0)?;
        let (id, role) = (field!(self.id), if self.is_actor { Role::Actor } else { Role::Creature });
        let presence = Presence {
            species: ai.snapshot.find_species(&self.species)?,
            team: field!(self.team),
            velocity: field!(self.velocity),
            health: self.health,
            haste: self.haste,
            boosted: self.boosted,
            carrying: self.carrying,
            incoming: self.incoming.0,
            incoming_until: self.incoming.1,
            ready_at: self.ready_at,
            still_until: self.still_until,
            loud_until: self.loud_until,
            hurt_until: self.hurt_until,
            hurt_by: field!(self.hurt_by),
            status: Status::new(self.stunned, self.disarmed),
            ..Presence::new(id, role, placed(self.at)?)
        };
        let (species, timers): (_, BTreeMap<Name, snapshot::Timer>) =
            (&ai.snapshot.species[usize::from(presence.species)], field!(self.timers));
        let is_known = self.mind.intent.ability.is_none_or(|number| usize::from(number) < species.abilities().len());
        ensure(is_known && id.slot() < ai.snapshot.rows.len(), "mind", "its ability or its row is beyond the last")?;
        ai.snapshot.timers.insert(id, species, |ability| timers.get(&ability.name).copied().unwrap_or_default());
        Ok((presence, self.mind.restore(id, &ai.kinds).map_err(|flaw| flaw.within("mind"))?))
    }
}

impl Mind {
    fn of(
        MindView { temperament, assignment, perception, decision, aiming, intent, .. }: MindView,
        kinds: &Kinds,
    ) -> Self {
        let name = |kind: Option<KindId>| kind.map(|_| kinds.name(kind).clone());
        Self {
            rng: temperament.rng.store(),
            quirks: temperament.quirks.store(),
            phase: perception.phase,
            facing: aiming.facing.store(),
            steady_facing: aiming.steady.store(),
            stance: assignment.stance.store(),
            overrides: assignment.overrides.store(),
            task: assignment.task.as_ref().map(|task| Task::of(task, kinds)),
            fresh: assignment.fresh,
            failure: assignment.failure.store(),
            post: assignment.post.store(),
            watch: assignment.watch.store(),
            drop: assignment.drop,
            enemies: perception.enemies.iter().map(Store::store).collect(),
            others: perception.others.iter().map(Store::store).collect(),
            watched: perception.watched.store(),
            heard: perception.heard.store(),
            suspicion: perception.suspicion.store(),
            top: (name(decision.top.kind), decision.top.target.store(), decision.top.source.store()),
            since: decision.since,
            last_switch: decision.last_switch.map(|switch| (name(switch.from), switch.reason.store())),
            disturbed: decision.disturbed,
            intent: Intent {
                steered: intent.steered,
                velocity: intent.velocity.store(),
                facing: intent.facing.store(),
                steady_facing: intent.steady_facing.store(),
                fire: intent.fire.store(),
                ability: intent.ability,
                kind: name(intent.kind),
                target: intent.target.store(),
                acts_at: intent.acts_at.store(),
                drops: intent.drops,
                takes_link: intent.takes_link,
            },
        }
    }

    /// With no leg or path, and about to look around.
    fn restore(&self, id: crate::base::Id, kinds: &Kinds) -> Result<creature::Mind, Flaw> {
        let intent = self.intent.restore(id, kinds).map_err(|flaw| flaw.within("intent"))?;
        let (facing, post) = (field!(self.facing), field!(self.post));
        let task = self.task.as_ref().map(|task| task.restore(kinds).map_err(|flaw| flaw.within("task")));
        let switch = |(from, reason): &(Option<Name>, Reason)| {
            Ok::<_, Flaw>(Switched { from: find_any(kinds, from)?, reason: reason.restore()? })
        };
        let (kind, target, source) = &self.top;
        Ok(creature::Mind {
            temperament: Temperament { rng: field!(self.rng), quirks: field!(self.quirks) },
            assignment: Assignment {
                stance: field!(self.stance),
                overrides: field!(self.overrides),
                task: task.transpose()?,
                fresh: self.fresh,
                failure: field!(self.failure),
                watch: field!(self.watch),
                drop: self.drop,
                ..Assignment::new(post)
            },
            perception: Perception {
                enemies: first_few(field!(self.enemies)),
                others: first_few(field!(self.others)),
                watched: field!(self.watched),
                heard: field!(self.heard),
                suspicion: field!(self.suspicion),
                ..Perception::new(self.phase)
            },
            decision: Decision {
                top: GoalKey { kind: find_any(kinds, kind)?, target: target.restore()?, source: source.restore()? },
                since: self.since,
                last_switch: self.last_switch.as_ref().map(switch).transpose()?,
                disturbed: self.disturbed,
            },
            aiming: Aiming { facing, steady: field!(self.steady_facing) },
            walk: Walk::default(),
            motion: Motion { velocity: intent.velocity, ..Motion::at_rest(intent.velocity.normalize_or(facing)) },
            intent,
            outbox: Outbox::default(),
            sleep: Default::default(),
        })
    }
}

/// Another engine may have kept more in mind.
fn first_few<const N: usize>(memories: Vec<perception::Memory>) -> ArrayVec<perception::Memory, N> {
    memories.into_iter().take(N).collect()
}

fn find(kinds: &Kinds, name: &str) -> Result<KindId, Flaw> {
    kinds.find(name).ok_or_else(|| Flaw::new(format!("there is no goal kind `{name}`")))
}

fn find_any(kinds: &Kinds, name: &Option<Name>) -> Result<Option<KindId>, Flaw> {
    name.as_ref().map(|name| find(kinds, name)).transpose()
}

impl Task {
    fn of(task: &assignment::Task, kinds: &Kinds) -> Self {
        let assignment::Task {
            kind,
            subject,
            point,
            band,
            priority,
            lasting,
            pace,
            is_march: _,
            reserves,
            is_action,
            source,
            convoy,
            ability,
        } = *task;
        let (kind, subject, point, source) =
            (kinds.name(Some(kind)).clone(), subject.store(), point.store(), source.store());
        Self {
            kind,
            subject,
            point,
            band,
            priority,
            lasting,
            pace,
            reserves,
            is_action,
            source,
            convoy,
            ability: ability.store(),
        }
    }

    fn restore(&self, kinds: &Kinds) -> Result<assignment::Task, Flaw> {
        let Self { band, priority, lasting, pace, reserves, is_action, convoy, .. } = *self;
        priority.limit("priority", 0.0..=COMMANDED)?;
        pace.limit("pace", 0.0..=f32::MAX)?;
        if let Some((near, far)) = band {
            near.limit("band", 0.0..=far.min(MAX_MAGNITUDE))?;
        }
        let (kind, subject, point, source) =
            (find(kinds, &self.kind)?, field!(self.subject), field!(self.point), field!(self.source));
        let is_march = assignment::Task::marches(kinds.conduct(kind), priority);
        Ok(assignment::Task {
            kind,
            subject,
            point,
            band,
            priority,
            lasting,
            pace,
            is_march,
            reserves,
            is_action,
            source,
            convoy,
            ability: field!(self.ability),
        })
    }
}

impl Intent {
    fn restore(&self, id: crate::base::Id, kinds: &Kinds) -> Result<creature::Intent, Flaw> {
        let kind = find_any(kinds, &self.kind)?;
        Ok(creature::Intent {
            id,
            steered: self.steered,
            velocity: field!(self.velocity),
            facing: field!(self.facing),
            steady_facing: field!(self.steady_facing),
            fire: field!(self.fire),
            ability: self.ability,
            kind,
            target: field!(self.target),
            acts_at: field!(self.acts_at),
            collects: kind.is_some_and(|kind| kinds.conduct(kind).collects),
            drops: self.drops,
            takes_link: self.takes_link,
        })
    }
}
