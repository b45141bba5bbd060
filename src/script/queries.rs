//! Runs the position queries of a step when the step starts, and keeps their results.

use super::bindings::ParamBindings;
use super::conditions::{ConditionEvaluator, GroupKnowledge};
use super::execution::PositionQueryResult;
use super::interpreter::Interpreter;
use super::performer::StepPerformer;
use super::syntax::StepKind;
use super::values::{
    DynamicPlace, EnemyFilter, PlaceOwner, PositionQuery, ResolvedCriterion, ResolvedPositionQuery, ScriptValue,
    ScriptValueKind, SpotCriterion,
};
use crate::base::{Location, sort_by_number};
use glam::Vec2;
use rand::RngExt;

/// A query that found nothing is not run again for this many seconds, so that a loop around it cannot use up the
/// budget.
const RETRY_AFTER: f32 = 0.5;
/// The most results that a script keeps. Reloads leave stale ones behind, and beyond this many the oldest is dropped.
const MAX_ANSWERS: usize = 256;

impl<P: StepPerformer> Interpreter<'_, P> {
    /// Runs the queries of a step that starts. Returns false if that has to wait for a later tick's budget.
    pub(super) fn answer_queries(&mut self, op: &StepKind, bindings: ParamBindings) -> bool {
        let mut may_search = None;
        self.for_each_query(op, bindings, |this, query, bindings| {
            let found_nothing_lately =
                |old: &PositionQueryResult| old.spots.is_empty() && this.clock().since(old.tick) < RETRY_AFTER;
            if !this.execution.answer(query).is_some_and(found_nothing_lately)
                && *may_search.get_or_insert(this.group.may_search())
            {
                this.answer(query, bindings);
            }
        });
        may_search != Some(false)
    }

    /// Runs the queries that an edit has added to a step that is under way.
    pub(super) fn answer_new_queries(&mut self, op: &StepKind, bindings: ParamBindings) {
        self.for_each_query(op, bindings, |this, query, bindings| {
            if this.execution.answer(query).is_none() {
                this.answer(query, bindings);
            }
        });
    }

    fn for_each_query(
        &mut self,
        op: &StepKind,
        bindings: ParamBindings,
        mut visit: impl FnMut(&mut Self, &PositionQuery, ParamBindings),
    ) {
        let behaviours = self.behaviours;
        let mut search =
            |value: &ScriptValue, bindings: ParamBindings| value.it.queries(&mut |query| visit(self, query, bindings));
        op.operands(&mut |operand| search(operand.value, bindings));
        if let StepKind::Run(name, arguments) = op {
            arguments.iter().for_each(|(_, value)| search(value, bindings));
            let params = behaviours.get(&name.it).into_iter().flat_map(|behaviour| &behaviour.params);
            let left_out = params.filter(|param| arguments.iter().all(|(given, _)| given.it != param.name));
            left_out.filter_map(|param| param.default.as_ref()).for_each(|value| search(value, ParamBindings::None));
        }
    }

    fn answer(&mut self, query: &PositionQuery, bindings: ParamBindings) {
        let luck = self.execution.rng.random();
        let mut question = self.evaluator(bindings).question(query, luck);
        // A query that lacks one of its places costs nothing, and so may be tried again at once.
        let tick = if question.is_some() { self.clock().now } else { 0 };
        let spots =
            question.as_mut().map(|it| self.group.find_spots(it, &self.execution.scope.cast)).unwrap_or_default();
        let answers = &mut self.execution.answers;
        answers.retain(|answer| answer.query != *query);
        answers.drain(..answers.len().saturating_sub(MAX_ANSWERS));
        answers.push(PositionQueryResult { query: query.clone(), question, spots: spots.into(), tick });
    }
}

impl<O: GroupKnowledge> ConditionEvaluator<'_, O> {
    /// Works out a query's values. `None` if a place that it needs is missing.
    fn question(&self, query: &PositionQuery, luck: u64) -> Option<ResolvedPositionQuery> {
        let mut requirements = Vec::new();
        for criterion in &query.criteria {
            match self.requirement(criterion) {
                None if !criterion.is_preference => return None,
                found => requirements.extend(found),
            }
        }
        sort_by_number(&mut requirements, |requirement| f32::from(requirement.quality as u8));
        let around = self.place(&query.around)?;
        Some(ResolvedPositionQuery {
            from: self.group.middle().unwrap_or(around),
            around,
            radius: self.bindings.number(&query.radius),
            requirements,
            luck,
        })
    }

    fn requirement(&self, criterion: &SpotCriterion) -> Option<ResolvedCriterion> {
        let &SpotCriterion { quality, is_preference, .. } = criterion;
        let place = self.place(&criterion.place)?;
        let toward = |other: Location| other.xy - place.xy;
        let front = match &criterion.front {
            Some(front) => toward(self.place(front)?),
            None => self.facing(&criterion.place).or_else(|| self.group.middle().map(toward)).unwrap_or_default(),
        };
        let distance = criterion.distance.as_ref().map_or(0.0, |distance| self.bindings.number(distance));
        Some(ResolvedCriterion { quality, place, distance, front: front.normalize_or(Vec2::X), is_preference })
    }

    /// The way that a place faces, if the place is an enemy or a squad.
    fn facing(&self, place: &ScriptValue) -> Option<Vec2> {
        let (datum, bindings) = self.bindings.resolve(&place.it)?;
        if let ScriptValueKind::Whereabouts(PlaceOwner::Squad, name) = datum {
            let (squad, _) = self.group.squad(bindings.datum(name)?)?;
            return squad.members().iter().filter_map(|id| squad.facing(*id)).sum::<Vec2>().try_normalize();
        }
        let enemy = (*datum == ScriptValueKind::Landmark(DynamicPlace::Enemy))
            .then(|| self.nearest_enemy(&EnemyFilter::default()));
        self.group.facing(enemy??.id)
    }
}
