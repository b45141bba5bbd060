//! One creature's components, and the changes to them that come from outside a tick.

#![expect(clippy::redundant_field_names, reason = "in what hecs derives")]

use super::assignment::{Assignment, AssignmentMut, Subject, Task};
use super::combat::Aiming;
use super::decision::Decision;
use super::goal_key::{GoalKey, KindId};
use super::intent::{IntentState, Outbox};
use super::locomotion::{Motion, Walk};
use super::perception::{Perception, Situation, Stock, appraise, recall};
use super::sleep::Sleep;
use super::temperament::Temperament;
use super::world::{BodyState, Relation, WorldState};
use crate::base::plane::in_disc;
use crate::base::{Failure, Id, Location, Team};
use crate::terrain::Terrain;
use glam::Vec2;
use rand::RngExt;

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
                $(crate::base::prefetch::fetch_ahead(&*self.$field);)+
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
    intent: IntentState,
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
            intent: IntentState { facing, steady_facing: facing, ..IntentState::idle(id) },
            outbox: Outbox::default(),
            sleep: Sleep::default(),
        }
    }
}

impl<'a> MindView<'a> {
    /// What it would go by if it thought now, without looking around. This changes nothing.
    pub fn situation(self, world: &'a WorldState, terrain: &'a dyn Terrain) -> Situation<'a> {
        let (body, stock) =
            (&world.rows[self.intent.id.row()], stock(self.temperament, self.decision, self.aiming, self.walk));
        let mut me = Situation::new(body, self.assignment, self.perception, stock, world, terrain);
        let mut known = self.perception.clone();
        recall(&me, &mut known);
        appraise(&mut me, &mut known);
        me
    }
}

#[inline(always)]
pub(super) fn stock(temperament: &Temperament, decision: &Decision, aiming: &Aiming, walk: &Walk) -> Stock {
    Stock { quirks: temperament.quirks, top: decision.top, facing: aiming.facing, destination: walk.destination }
}

impl MindMut<'_> {
    /// Forgets what it was doing and what it knew, as when a player takes its body over or gives it back.
    pub fn start_afresh(self, at: Location) {
        AssignmentMut(self.assignment).halt(at);
        (self.decision.top, *self.walk) = (GoalKey::IDLE, Walk::default());
        (*self.perception, *self.motion) =
            (Perception::new(self.perception.phase), Motion::at_rest(self.motion.course));
    }

    pub fn teleport(self, to: Location) {
        AssignmentMut(self.assignment).settle(to);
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
    pub fn change_sides(self, turncoat: Id, old: Team, world: &WorldState) -> bool {
        let body = &world.rows[self.intent.id.row()];
        let is_enemy = |id: Id| world.get(id).is_some_and(|it| world.is_enemy(body, it));
        let team_before = |body: &BodyState| if body.id == turncoat { old } else { body.team };
        let was_enemy = |id: Id| {
            let was = |it: &BodyState| world.relation(team_before(body), team_before(it)) == Relation::Enemy;
            world.get(id).is_some_and(|it| it.is_body() && was(it))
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
            let mut assignment = AssignmentMut(self.assignment);
            assignment.fail(Failure::NoTarget);
            assignment.settle(body.at);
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
