//! What the debugger shows of running scripts: their current steps, their signals and their position queries.

use crate::ai::Ai;
use crate::base::{Id, Location, sorted_keys};
use crate::script::{ParamType, RunningStep, ScriptCursor, ScriptValue, ScriptValueKind, Step, StepKind, StepView};
use crate::squad::{OrderId, Party, SpotFinder};
use crate::terrain::Terrain;
use std::collections::BTreeSet;

impl Ai {
    /// Every signal that has been raised, or that a running script names.
    pub fn signal_names(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::from_iter(self.orders.names.signals.keys().map(|name| &**name));
        let orders: Vec<OrderId> = sorted_keys(&self.orders.records);
        let mut open: Vec<&Step> = orders.iter().flat_map(|order| &*self.orders.records[order].script).collect();
        let mut called: BTreeSet<&str> = BTreeSet::new();
        while let Some(step) = open.pop() {
            let mut values: Vec<&ScriptValue> = Vec::new();
            step.it.operands(&mut |operand| {
                if operand.of == ParamType::Signal {
                    values.push(operand.value);
                }
            });
            open.extend(step.it.bodies().into_iter().flatten());
            if let StepKind::Run(name, arguments) = &step.it
                && let Some(behaviour) = self.bestiary.0.behaviours.get(&name.it)
            {
                for param in behaviour.params.iter().filter(|param| param.of == ParamType::Signal) {
                    let given = arguments.iter().find(|(name, _)| name.it == param.name).map(|(_, value)| value);
                    values.extend(given.or(param.default.as_ref()));
                }
                if called.insert(&name.it) {
                    open.extend(&behaviour.steps);
                }
            }
            for value in values {
                if let ScriptValueKind::Name(name) = &value.it {
                    names.insert(name);
                }
            }
        }
        names
    }

    /// The signals that were raised on the last tick or just before it, by a script or by the game.
    pub fn new_signals(&self) -> impl Iterator<Item = &str> {
        let signals = self.orders.names.signals.iter();
        signals.filter(|(_, count)| self.signalled.contains(&(**count).saturating_sub(1))).map(|(name, _)| &**name)
    }

    /// Visits the steps that a party, or one member of it, has under way, from the outermost inward.
    pub(crate) fn walk(&self, party: Option<&Party>, member: Option<Id>, visit: &mut dyn FnMut(StepView)) {
        if let Some(Party { order, members, execution, .. }) = party {
            let cursor = ScriptCursor {
                member,
                members,
                execution,
                behaviours: &self.bestiary.0.behaviours,
                game: self.view(&[], None),
            };
            cursor.walk(&self.orders.records[order].script, visit);
        }
    }

    /// The steps that a party, or one member of it, has under way, each with its state and the terms of its condition.
    pub(super) fn running_steps(
        &self,
        party: Option<&Party>,
        member: Option<Id>,
        terrain: Option<&dyn Terrain>,
    ) -> Vec<RunningStep> {
        let mut steps = Vec::new();
        self.walk(party, member, &mut |step| {
            let is_in_the_party = |id: &Id| {
                self.body(*id).is_ok() && self.orders.party(*id).map(|it| it.order) == party.map(|it| it.order)
            };
            let members: Vec<Id> = step.members.iter().copied().filter(is_in_the_party).collect();
            steps.push(step.in_full(member, self.view(&members, terrain)));
        });
        steps
    }

    /// Calls `read` on the innermost script step that a creature is running, and returns its result.
    pub(super) fn read_innermost_step<T>(&self, id: Id, read: impl Fn(StepView) -> T) -> Option<T> {
        let mut last = None;
        self.walk(self.orders.party(id), Some(id), &mut |step| last = Some(read(step)));
        last
    }

    /// The signals that have been raised since a creature's order began, and that its group has yet to act on.
    pub(super) fn pending_signals(&self, id: Id) -> Vec<String> {
        let pending = |step: StepView| {
            let signals = self.orders.names.signals.iter();
            signals
                .filter(|(name, count)| step.execution.is_pending(name, **count))
                .map(|(name, _)| name.to_string())
                .collect()
        };
        self.read_innermost_step(id, pending).unwrap_or_default()
    }

    /// Runs the latest position query of a creature's group again, as if no spot were taken. Returns each spot that the
    /// query looks at, with its rating unless it is ruled out.
    pub(super) fn rate_spots(&self, id: Id, terrain: &dyn Terrain) -> Option<Vec<(Location, Option<f32>)>> {
        let question = self.read_innermost_step(id, |step| step.execution.answers.last()?.question.clone())??;
        let body = self.body(id).ok()?;
        let mut rated = Vec::new();
        let visits = self.orders.party(id)?.visits.as_ref();
        let finder = SpotFinder { world: &self.world, terrain, body, visits, is_taken: &|_| false };
        finder.find(&question, usize::MAX, &mut |spot, rating| rated.push((spot, rating)));
        Some(rated)
    }
}
