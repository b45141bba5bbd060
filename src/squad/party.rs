//! The creatures that run one order together.

use super::formations::FormationSlots;
use super::names::ScriptNames;
use super::news::{ActionRequest, OrderId, PendingEvent, StepReport};
use super::reservations::ReservationIndex;
use super::view::SquadView;
use super::visits::Visits;
use crate::base::{Failure, Id, Location};
use crate::bestiary::BestiaryData;
use crate::creature::assignment::{Assignment, Subject, Task};
use crate::creature::decision::GoalKinds;
use crate::creature::world::{BodyState, WorldState};
use crate::creature::{KindId, Minds, Source, Temperament};
use crate::script::{
    ActiveMembers, ActiveStep, Interpreter, RunningScript, ScriptStatus, SquadMemo, Step, StepOutcome,
};
use crate::terrain::Terrain;
use std::collections::BTreeMap;
use std::task::Poll;

pub(super) const NO_TARGET: StepOutcome = Poll::Ready(Err(Failure::NoTarget));

/// The creatures that started one order on the same tick, and so run its script together.
#[derive(Clone, Debug)]
pub(crate) struct Party {
    pub order: OrderId,
    /// The party's members, sorted.
    pub members: Vec<Id>,
    /// Some of `members` have died or been given other orders.
    pub has_lost_members: bool,
    /// The party's script or members have changed, so its step has to hand out its goals again.
    pub revised: bool,
    /// Only the end of a member's task can move the party's script on, so the script is not run until then.
    pub asleep: bool,
    /// How far the party's script has got.
    pub execution: RunningScript,
    /// Where the members have been, if the script asks that.
    pub visits: Option<Visits>,
}

impl Party {
    pub fn new(order: OrderId, members: Vec<Id>, execution: RunningScript) -> Self {
        Self { order, members, has_lost_members: false, revised: false, asleep: false, execution, visits: None }
    }

    /// How the party's script has ended, once it has finished.
    pub(super) fn outcome(&self) -> Result<(), Failure> {
        self.execution.failure.map_or(Ok(()), Err)
    }
}

/// Everything outside the squads that their scripts read or change.
pub(crate) struct ScriptContext<'a> {
    pub world: &'a WorldState,
    pub minds: &'a mut Minds,
    pub terrain: &'a dyn Terrain,
    pub definitions: &'a BestiaryData,
    pub kinds: &'a GoalKinds,
    /// What is left of the [budget](Self::budget_for) for searches.
    pub search_budget: u32,
    /// What scripts have worked out about named squads on this tick.
    pub memo: SquadMemo,
    /// What has become of steps and rules on this tick.
    pub reports: &'a mut Vec<StepReport>,
}

impl ScriptContext<'_> {
    /// What all position queries, formation slots and routes of formations may cost in one tick, in spots looked at or
    /// units of a route's work. It grows with the number of bodies, as the rest of a tick does. The search that uses it
    /// up is finished, and later ones wait.
    pub fn budget_for(bodies: usize) -> u32 {
        const LEAST: u32 = 1500;
        const BODIES_PER_UNIT: usize = 8;
        LEAST + (bodies / BODIES_PER_UNIT) as u32
    }

    /// Takes the work of a search from the budget.
    pub(super) fn charge(&mut self, work: u32) {
        self.search_budget = self.search_budget.saturating_sub(work);
    }
}

/// Carries out the steps of a script for one party, or one part of a party, during one tick.
pub(super) struct PartyRunner<'a, 'b> {
    /// The convoy number that the members' tasks get, which decides right of way.
    pub convoy: u32,
    pub members: &'a [Id],
    pub context: &'a mut ScriptContext<'b>,
    pub names: &'a mut ScriptNames,
    pub news: &'a mut Vec<PendingEvent>,
    pub actions: &'a mut BTreeMap<Id, ActionRequest>,
    pub slots: &'a mut FormationSlots,
    pub reservations: &'a mut ReservationIndex,
    /// Whether a creature has a new order, which has yet to hand it anything.
    pub is_starting: &'a dyn Fn(Id) -> bool,
    pub visits: Option<&'a Visits>,
}

impl<'a, 'b> PartyRunner<'a, 'b> {
    /// A runner for a script that has no members, such as a director's.
    pub fn without_members(
        context: &'a mut ScriptContext<'b>,
        names: &'a mut ScriptNames,
        news: &'a mut Vec<PendingEvent>,
        actions: &'a mut BTreeMap<Id, ActionRequest>,
        slots: &'a mut FormationSlots,
        reservations: &'a mut ReservationIndex,
    ) -> Self {
        let is_starting = &|_| false;
        Self { convoy: 0, members: &[], context, names, news, actions, slots, reservations, is_starting, visits: None }
    }

    /// Runs a script as far as it goes on this tick. If it `is_revised`, its present step hands out its goals again.
    pub fn run_script(self, steps: &[Step], execution: &mut RunningScript, is_revised: bool) -> ScriptStatus {
        let definitions: &BestiaryData = self.context.definitions;
        let mut interpreter = Interpreter::new(self, execution, &definitions.behaviours);
        if is_revised {
            interpreter.revise();
        }
        interpreter.run(steps)
    }

    /// What the members know, for working out the script's conditions, numbers and places.
    pub fn view(&self) -> SquadView<'_> {
        SquadView {
            members: self.members,
            world: self.context.world,
            minds: self.context.minds,
            names: self.names,
            definitions: self.context.definitions,
            kinds: self.context.kinds,
            terrain: Some(self.context.terrain),
            memo: Some(&self.context.memo),
            squad: None,
        }
    }

    /// The bodies of the members whom steps apply to. A creature that a player has taken over is left out.
    pub fn cast<'c>(&self, cast: &'c ActiveMembers) -> impl Iterator<Item = &'b BodyState> + Clone + use<'a, 'b, 'c> {
        let world = self.context.world;
        let chosen = self.members.iter().filter(move |id| world.is_steered(**id) && cast.includes(**id));
        chosen.map(|id| &world.rows[id.row()])
    }

    /// The member that needs the most room.
    pub fn widest(&self, cast: &ActiveMembers) -> Option<&'b BodyState> {
        let world: &WorldState = self.context.world;
        self.cast(cast).max_by(|a, b| world.species(a).cmp_bulk(world.species(b)))
    }

    pub fn top_speed(&self, body: &BodyState) -> f32 {
        let quirks = self.context.minds.get::<Temperament>(body.id).quirks;
        quirks.top_speed(&self.context.world.species(body).def, body)
    }

    /// The top speed of the slowest member that can move at all.
    pub fn slowest_pace(&self, cast: &ActiveMembers) -> f32 {
        self.cast(cast).map(|body| self.top_speed(body)).filter(|speed| *speed > 0.0).fold(f32::MAX, f32::min)
    }

    /// Whether a creature is about to be sent elsewhere, by this step or by a new order.
    pub fn is_leaving(&self, id: Id, cast: &ActiveMembers) -> bool {
        (self.members.binary_search(&id).is_ok() && cast.includes(id)) || (self.is_starting)(id)
    }

    /// A creature's task and post, to read.
    pub fn assignment(&self, id: Id) -> hecs::Ref<'_, Assignment> {
        self.context.minds.get(id)
    }

    /// A task about a point, with default values that each step then adjusts.
    pub fn task(&self, kind: KindId, point: Location, priority: f32, step: &ActiveStep) -> Task {
        Task {
            kind,
            subject: Subject::Place,
            point,
            band: None,
            priority,
            lasting: false,
            pace: f32::MAX,
            is_march: Task::marches(self.context.kinds.conduct(kind), priority),
            reserves: false,
            is_action: false,
            source: if step.execution.is_scoped() { Source::Script } else { Source::Order },
            convoy: self.convoy,
            ability: None,
            effects_end: None,
        }
    }

    /// `Ready` once no member has a task left, with the first failure among the members.
    pub fn all_finished(&self, cast: &ActiveMembers) -> StepOutcome {
        let assignments = || self.cast(cast).map(|body| self.assignment(body.id));
        if assignments().any(|assignment| assignment.task.is_some()) {
            return Poll::Pending;
        }
        Poll::Ready(assignments().find_map(|assignment| assignment.failure).map_or(Ok(()), Err))
    }
}
