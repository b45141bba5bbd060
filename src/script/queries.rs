//! Runs the position queries of a step when the step starts, and keeps their results.

use super::bindings::ParamBindings;
use super::calls::for_each_step;
use super::conditions::ConditionEvaluator;
use super::execution::PositionQueryResult;
use super::group::GroupKnowledge;
use super::interpreter::Interpreter;
use super::performer::StepPerformer;
use super::syntax::{Behaviour, Step, StepKind};
use super::values::{
    CriterionKind, DynamicPlace, EnemyFilter, PlaceOwner, PositionQuery, ResolvedCriterion, ResolvedPositionQuery,
    ScriptValue, ScriptValueKind, SpotCriterion,
};
use crate::base::{Location, Name, sort_by_number};
use glam::Vec2;
use rand::RngExt;
use std::collections::BTreeMap;

/// A query that found nothing is not run again for this many seconds, so that a loop around it cannot use up the
/// budget.
const RETRY_AFTER: f32 = 0.5;
/// The most results that a script keeps. Reloads leave stale ones behind, and beyond this many the oldest is dropped.
const MAX_ANSWERS: usize = 256;

/// The most members of a squad that a criterion such as `CoverFrom(Squad(..))` tests a spot against.
const MAX_SQUAD_SAMPLE: usize = 12;
/// The radius of a query over the ground that gives none, in cells.
const DEFAULT_RADIUS: f32 = 10.0;

/// Whether a script, or a behaviour that it calls, asks where its members have been.
pub(crate) fn asks_about_visits(script: &[Step], behaviours: &BTreeMap<Name, Behaviour>) -> bool {
    let mut asks: bool = false;
    let mut note = |value: &ScriptValue| {
        value.it.queries(&mut |query| asks |= query.criteria.iter().any(|it| it.quality == CriterionKind::Unvisited));
    };
    for_each_step([script], behaviours, &mut |step| for_each_value(&step.it, behaviours, |value, _| note(value)));
    asks
}

/// Visits the values of a step. For a call, those are its arguments and the defaults of the parameters that it leaves
/// out. The second argument of `visit` says whether the value is such a default.
fn for_each_value(kind: &StepKind, behaviours: &BTreeMap<Name, Behaviour>, mut visit: impl FnMut(&ScriptValue, bool)) {
    kind.operands(&mut |operand| visit(operand.value, false));
    if let StepKind::Run(name, arguments) = kind {
        arguments.iter().for_each(|(_, value)| visit(value, false));
        let params = behaviours.get(&name.it).into_iter().flat_map(|behaviour| &behaviour.params);
        let left_out = params.filter(|param| arguments.iter().all(|(given, _)| given.it != param.name));
        left_out.filter_map(|param| param.default.as_ref()).for_each(|value| visit(value, true));
    }
}

impl<P: StepPerformer> Interpreter<'_, P> {
    /// Runs the queries of a step that starts. Returns false if that has to wait for a later tick's budget.
    pub(super) fn answer_queries(&mut self, kind: &StepKind, bindings: ParamBindings) -> bool {
        let mut may_search = None;
        self.for_each_query(kind, bindings, |this, query, bindings| {
            let found_nothing_lately =
                |old: &PositionQueryResult| old.spots.is_empty() && this.clock().since(old.tick) < RETRY_AFTER;
            if this.execution.answer(query).is_some_and(found_nothing_lately) {
                return;
            }
            // The budget is asked only once, so that a step runs either all of its queries or none.
            if *may_search.get_or_insert(this.group.may_search()) {
                this.run_query(query, bindings);
            }
        });
        may_search != Some(false)
    }

    /// Runs the queries that an edit has added to a step that is under way.
    pub(super) fn answer_new_queries(&mut self, kind: &StepKind, bindings: ParamBindings) {
        self.for_each_query(kind, bindings, |this, query, bindings| {
            if this.execution.answer(query).is_none() {
                this.run_query(query, bindings);
            }
        });
    }

    fn for_each_query(
        &mut self,
        kind: &StepKind,
        bindings: ParamBindings,
        mut visit: impl FnMut(&mut Self, &PositionQuery, ParamBindings),
    ) {
        for_each_value(kind, self.behaviours, |value, is_default| {
            let bindings: ParamBindings = if is_default { ParamBindings::None } else { bindings };
            value.it.queries(&mut |query| visit(self, query, bindings));
        });
    }

    /// Runs a position query, and stores its result in place of any earlier one.
    fn run_query(&mut self, query: &PositionQuery, bindings: ParamBindings) {
        let luck = self.execution.rng.random();
        let mut question = self.evaluator(bindings).resolve_query(query, luck);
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
    fn resolve_query(&self, query: &PositionQuery, luck: u64) -> Option<ResolvedPositionQuery> {
        let mut requirements = Vec::new();
        for criterion in &query.criteria {
            match self.resolve_criterion(criterion) {
                None if !criterion.is_preference => return None,
                found => requirements.extend(found),
            }
        }
        sort_by_number(&mut requirements, |requirement| f32::from(requirement.quality as u8));
        let around = self.place(&query.around)?;
        let from: Location = self.group.middle().unwrap_or(around);
        let radius: Option<f32> = query.radius.as_ref().map(|radius| self.number(radius));
        let mut among: Option<Vec<Location>> = query.among.as_ref().map(|places| self.places(places));
        if let Some((places, radius)) = among.as_mut().zip(radius) {
            places.retain(|place| place.is_near(around, radius));
        }
        let farthest = |places: &Vec<Location>| places.iter().map(|place| place.distance(from)).fold(1.0, f32::max);
        let radius: f32 = among.as_ref().map(farthest).or(radius).unwrap_or(DEFAULT_RADIUS);
        Some(ResolvedPositionQuery { from, around, radius, among, requirements, luck })
    }

    /// Works out a criterion's values. `None` if a place that it needs is missing.
    fn resolve_criterion(&self, criterion: &SpotCriterion) -> Option<ResolvedCriterion> {
        let &SpotCriterion { quality, is_preference, .. } = criterion;
        let place = self.place(&criterion.place)?;
        let toward = |other: Location| other.xy - place.xy;
        let front = match &criterion.front {
            Some(front) => toward(self.place(front)?),
            None => self.facing(&criterion.place).or_else(|| self.group.middle().map(toward)).unwrap_or_default(),
        };
        let distance = criterion.distance.as_ref().map_or(0.0, |distance| self.number(distance));
        let members: Vec<Location> = self.members_at(&criterion.place).unwrap_or_default();
        Some(ResolvedCriterion { quality, place, members, distance, front: front.normalize_or(Vec2::X), is_preference })
    }

    /// Where the members stand, if a place is a squad. Of a large squad, this takes those who stand farthest apart.
    fn members_at(&self, place: &ScriptValue) -> Option<Vec<Location>> {
        let (ScriptValueKind::Whereabouts(PlaceOwner::Squad, name), bindings) = self.bindings.resolve(&place.it)?
        else {
            return None;
        };
        let (squad, _) = self.group.squad(bindings.datum(name)?)?;
        let middle: Location = squad.middle()?;
        // Each member, with its distance from the nearest of those taken, or at first from the middle.
        let mut left: Vec<(Location, f32)> = squad.bodies().map(|body| (body.at, body.at.distance(middle))).collect();
        let mut taken: Vec<Location> = Vec::new();
        while taken.len() < MAX_SQUAD_SAMPLE
            && let Some(nth) = (0..left.len()).max_by(|a, b| left[*a].1.total_cmp(&left[*b].1))
        {
            let (next, _) = left.swap_remove(nth);
            for (at, gap) in &mut left {
                *gap = gap.min(at.distance(next));
            }
            taken.push(next);
        }
        Some(taken)
    }

    /// The way that a place faces, if the place is an enemy or a squad.
    fn facing(&self, place: &ScriptValue) -> Option<Vec2> {
        let enemy = match self.bindings.resolve(&place.it)? {
            (ScriptValueKind::Whereabouts(PlaceOwner::Squad, name), bindings) => {
                let (squad, _) = self.group.squad(bindings.datum(name)?)?;
                return squad.members().iter().filter_map(|id| squad.facing(*id)).sum::<Vec2>().try_normalize();
            }
            (ScriptValueKind::Landmark(DynamicPlace::Enemy), _) => self.enemy(&EnemyFilter::default()),
            (ScriptValueKind::EnemyAmong(filter), bindings) => self.enemy_in(bindings, filter),
            _ => None,
        };
        self.group.facing(enemy?.id)
    }
}
