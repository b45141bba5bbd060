//! One creature's components, and the changes to them that come from outside a tick.

#![expect(clippy::redundant_field_names, reason = "in what hecs derives")]

use super::assignment::{Assignment, AssignmentMut, Task};
use super::combat::Aiming;
use super::decision::Decision;
use super::goal_key::{GoalKey, KindId};
use super::intent::IntentState;
use super::locomotion::{Motion, Walk};
use super::perception::{Clearance, LastTick, Perception, Situation, TickContext};
use super::sleep::Sleep;
use super::temperament::Temperament;
use super::world::WorldState;
use crate::base::plane::in_disc;
use crate::base::{Failure, Id, Location};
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
    sleep: Sleep,
}

impl Mind {
    pub fn new(id: Id, at: Location, seed: u64) -> Self {
        let mut temperament = Temperament::new(id, seed);
        let facing: Vec2 = in_disc(&mut temperament.rng).normalize_or(Vec2::X);
        Self {
            perception: Perception::new(temperament.rng.random()),
            temperament,
            assignment: Assignment::new(at),
            decision: Decision::default(),
            aiming: Aiming { facing, steady: facing },
            walk: Walk::default(),
            motion: Motion::at_rest(facing),
            intent: IntentState { facing, steady_facing: facing, ..IntentState::idle(id) },
            sleep: Sleep::awake(id),
        }
    }
}

impl MindView<'_> {
    /// Reads what the creature would go by if it appraised its contacts now, without looking around. This changes nothing.
    pub fn with_situation<T>(self, context: &TickContext, read: impl FnOnce(&Situation) -> T) -> T {
        let body = &context.world.rows[self.intent.id.row()];
        let last_tick = LastTick {
            top: self.decision.top,
            facing: self.aiming.facing,
            destination: self.walk.destination,
            is_cut_off: false,
        };
        let mut known: Perception = self.perception.clone();
        let mut me =
            Situation::new(context, body, self.assignment, self.temperament.quirks, last_tick, &Clearance::NONE);
        known.recall(&me);
        me.attach(&known);
        read(&me)
    }
}

impl MindMut<'_> {
    /// Forgets what the creature was doing and what it knew, as when a player takes its body over or gives it back.
    pub fn start_afresh(self, at: Location) {
        AssignmentMut(self.assignment).halt(at);
        self.decision.top = GoalKey::IDLE;
        *self.walk = Walk::default();
        *self.perception = Perception::new(self.perception.phase);
        *self.motion = Motion::at_rest(self.motion.course);
    }

    /// Stops a creature whose body has been put in another place, and makes that place its post.
    pub fn teleport(self, to: Location) {
        AssignmentMut(self.assignment).settle(to);
        *self.walk = Walk::default();
        self.motion.velocity = Vec2::ZERO;
        self.intent.velocity = Vec2::ZERO;
        self.perception.look_again();
    }

    /// Turns the creature to look along a unit vector.
    pub fn face(self, facing: Vec2) {
        *self.aiming = Aiming { facing, steady: facing };
        self.intent.facing = facing;
        self.intent.steady_facing = facing;
        self.perception.look_again();
    }

    /// Forgets the way and the attack that the creature had planned for another body.
    pub fn change_species(self) {
        *self.walk = Walk::default();
        self.intent.fire = None;
        self.intent.ability = None;
        self.forget_appraisals();
    }

    /// Drops all that was worked out from the table of species or from the terrain, because that has changed.
    pub fn forget_appraisals(self) {
        self.perception.clearance = Clearance::NONE;
        self.perception.reappraise();
    }

    /// Forgets the contacts that have turned from friend to enemy since the last tick, or the reverse. Returns whether
    /// that has ended the creature's task.
    pub fn take_in_changes_of_team(self, world: &WorldState) -> bool {
        let own: Id = self.intent.id;
        self.perception.forget(|id| world.have_changed_sides(own, id));
        let has_ended: bool = self.assignment.subject().is_some_and(|id| world.have_changed_sides(own, id));
        if has_ended {
            let mut assignment = AssignmentMut(self.assignment);
            assignment.fail(Failure::NoTarget);
            assignment.settle(world.rows[own.row()].at);
        }
        has_ended
    }

    /// Gives goal kinds their new numbers, and drops any goal whose kind has none.
    pub fn renumber_kinds(self, renumber: impl Fn(KindId) -> Option<KindId>) {
        self.assignment.task = self.assignment.task.and_then(|task| Some(Task { kind: renumber(task.kind)?, ..task }));
        let top: Option<KindId> = self.decision.top.kind.and_then(&renumber);
        self.decision.top = if top.is_some() { GoalKey { kind: top, ..self.decision.top } } else { GoalKey::IDLE };
        if let Some(switch) = &mut self.decision.last_switch {
            switch.from = switch.from.and_then(&renumber);
        }
        self.decision.reactions.clear();
        self.intent.kind = self.intent.kind.and_then(&renumber);
    }
}
