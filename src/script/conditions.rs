//! Evaluates conditions, by what a group senses.

use super::bindings::ParamBindings;
use super::execution::RunningScript;
use super::group::GroupKnowledge;
use super::questions::GroupQuestion;
use super::syntax::ConditionExpr;
use super::values::ScriptValue;
use crate::base::{Location, Name, TickClock};
use std::cell::Cell;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The most values that are evaluated to work one value out. Without a limit, nested calls whose arguments each use the
/// caller's twice would take exponential time.
const MAX_WORK: u32 = 1000;

/// Evaluates the conditions, numbers and places of one step in one running script.
pub(crate) struct ConditionEvaluator<'a, O> {
    pub(super) group: O,
    pub(super) execution: &'a RunningScript,
    pub(super) bindings: ParamBindings<'a>,
    /// How many members the group had at first.
    initial_count: u32,
    /// The random state that the next `Chance` draws from.
    chance_state: Cell<u64>,
    /// Seeds `Between` and `pick: Random`, which keep their draws for as long as the step runs.
    step_luck: u64,
    /// How many more values the present one may be worked out from.
    pub(super) work_left: Cell<u32>,
}

impl<'a, O: GroupKnowledge> ConditionEvaluator<'a, O> {
    pub fn new(group: O, execution: &'a RunningScript, bindings: ParamBindings<'a>) -> Self {
        Self {
            group,
            execution,
            bindings,
            initial_count: execution.initial_count,
            chance_state: Cell::new(execution.luck),
            step_luck: execution.frames.last().map_or(execution.luck, |frame| frame.luck),
            work_left: Cell::new(MAX_WORK),
        }
    }

    /// Draws `Between` and `pick: Random` from this seed, instead of from that of the innermost step.
    pub fn with_step_luck(self, step_luck: u64) -> Self {
        Self { step_luck, ..self }
    }

    /// An evaluator for the same step, with another squad as its group.
    pub(super) fn for_squad<'b>(
        &'b self,
        bindings: ParamBindings<'b>,
        squad: &'b ScriptValue,
    ) -> Option<ConditionEvaluator<'b, impl GroupKnowledge>> {
        let (group, dead) = self.group.squad(bindings.datum(squad)?)?;
        Some(ConditionEvaluator {
            initial_count: dead.saturating_add(group.members().len() as u32),
            group,
            execution: self.execution,
            bindings,
            chance_state: self.chance_state.clone(),
            step_luck: self.step_luck,
            work_left: self.work_left.clone(),
        })
    }

    /// A random number from 0 up to 1, which is the same for the same key until the step ends.
    pub(super) fn steady_draw(&self, key: [u64; 2]) -> f32 {
        share_of(xxh3_64_with_seed(key.map(u64::to_le_bytes).as_flattened(), self.step_luck))
    }

    /// Resets the budget of work, before a value that is not inside another is worked out.
    pub(super) fn begin_value(&self) {
        self.work_left.set(MAX_WORK);
    }

    /// Takes one from the budget of work. Returns `None` if the budget is used up.
    pub(super) fn spend_work(&self) -> Option<()> {
        let left: u32 = self.work_left.get().checked_sub(1)?;
        self.work_left.set(left);
        Some(())
    }

    /// Seeds `Chance` with a key. The same key gives the same draws, and another key gives independent ones.
    pub fn with_chance_key(self, key: [u32; 3]) -> Self {
        self.roll(key.map(u32::to_le_bytes).as_flattened());
        self
    }

    /// Mixes a key into the random state, and draws a number from 0 up to 1.
    fn roll(&self, key: &[u8]) -> f32 {
        self.chance_state.set(xxh3_64_with_seed(key, self.chance_state.get()));
        share_of(self.chance_state.get())
    }

    /// Whether a condition holds. `elapsed` is the ticks that `After` and `Calm` count.
    pub fn holds(&self, test: &ConditionExpr, elapsed: u32) -> bool {
        let Self { group, execution, bindings, initial_count, .. } = self;
        let clock = group.clock();
        let members = group.members().len();
        let number = |value: &ScriptValue| self.number(value);
        let ask = |question: GroupQuestion| question.answer(group);
        match test {
            ConditionExpr::All(tests) => tests.iter().all(|test| self.holds(test, elapsed)),
            ConditionExpr::Any(tests) => tests.iter().any(|test| self.holds(test, elapsed)),
            ConditionExpr::Not(test) => !self.holds(test, elapsed),
            ConditionExpr::Is(flag) => bindings.flag(flag),
            ConditionExpr::HealthBelow(share) => ask(GroupQuestion::HealthBelow(number(share))),
            ConditionExpr::AtMost(count) => members as f32 <= number(count),
            ConditionExpr::Lost(share) => {
                initial_count.saturating_sub(members as u32) as f32 / *initial_count as f32 >= number(share)
            }
            ConditionExpr::EnemyWithin(distance) => ask(GroupQuestion::EnemyWithin(number(distance))),
            ConditionExpr::EnemyIn { around, radius } => {
                self.place(around).is_some_and(|centre| ask(GroupQuestion::EnemyIn(centre, number(radius))))
            }
            ConditionExpr::ItemWithin { item, radius } => {
                let has_item_near =
                    |at: Location| group.items(bindings.datum(item)).any(|it| it.distance(at) <= number(radius));
                group.middle().is_some_and(has_item_near)
            }
            ConditionExpr::At { around, radius } => {
                self.place(around).zip(group.middle()).is_some_and(|(place, at)| at.is_near(place, number(radius)))
            }
            ConditionExpr::Hit => ask(GroupQuestion::Hit),
            ConditionExpr::Heard => ask(GroupQuestion::Heard),
            ConditionExpr::CannotAnswer => ask(GroupQuestion::CannotAnswer),
            ConditionExpr::Carrying => ask(GroupQuestion::Carrying),
            ConditionExpr::Has(status) => bindings.name(status).is_some_and(|it| ask(GroupQuestion::Has(it.clone()))),
            ConditionExpr::Failed => execution.failed,
            ConditionExpr::After(seconds) => elapsed >= clock.ticks(number(seconds)),
            ConditionExpr::Clock(seconds) => clock.now >= clock.ticks(number(seconds)),
            ConditionExpr::Calm(seconds) => {
                let ticks = clock.ticks(number(seconds));
                elapsed >= ticks && ask(GroupQuestion::Calm(ticks))
            }
            ConditionExpr::Signalled(name) => {
                bindings.name(name).is_some_and(|it| execution.is_pending(it, group.last_raised(it)))
            }
            ConditionExpr::Above(number, bar) => self.spread(number).highest > self.spread(bar).lowest,
            ConditionExpr::Below(number, bar) => self.spread(number).lowest < self.spread(bar).highest,
            ConditionExpr::Of(squad, test) => self.for_squad(*bindings, squad).is_some_and(|other| {
                self.roll(&[]);
                other.chance_state.set(self.chance_state.get());
                other.holds(test, elapsed)
            }),
            ConditionExpr::Knows(filter) => {
                self.begin_value();
                ask(GroupQuestion::Knows(self.resolve_filter(*bindings, filter)))
            }
            ConditionExpr::Watched(angle) => ask(GroupQuestion::Watched(number(angle))),
            ConditionExpr::Chance(share) => self.roll(&[]) < number(share),
            ConditionExpr::Suspects(level) => ask(GroupQuestion::Suspects(number(level))),
        }
    }
}

/// Turns random bits into a number from 0 up to 1.
fn share_of(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}

/// The [key](ConditionEvaluator::with_chance_key) for the `nth` condition that a step tests on every tick. It changes once a
/// second.
pub(super) fn polled_chance_key(clock: TickClock, elapsed: u32, depth: usize, nth: u32) -> [u32; 3] {
    [clock.now.wrapping_sub(elapsed % clock.ticks(1.0).max(1)), depth as u32, nth]
}

/// Visits the signals that a condition uses up when it passes.
pub(super) fn for_each_signal(test: &ConditionExpr, bindings: ParamBindings, visit: &mut impl FnMut(&Name)) {
    match test {
        ConditionExpr::All(tests) | ConditionExpr::Any(tests) => {
            tests.iter().for_each(|test| for_each_signal(test, bindings, visit))
        }
        ConditionExpr::Of(_, test) => for_each_signal(test, bindings, visit),
        ConditionExpr::Signalled(name) => {
            if let Some(name) = bindings.name(name) {
                visit(name);
            }
        }
        ConditionExpr::Not(_)
        | ConditionExpr::Is(_)
        | ConditionExpr::HealthBelow(_)
        | ConditionExpr::AtMost(_)
        | ConditionExpr::Lost(_)
        | ConditionExpr::EnemyWithin(_)
        | ConditionExpr::EnemyIn { .. }
        | ConditionExpr::ItemWithin { .. }
        | ConditionExpr::At { .. }
        | ConditionExpr::Hit
        | ConditionExpr::Heard
        | ConditionExpr::CannotAnswer
        | ConditionExpr::Carrying
        | ConditionExpr::Has(_)
        | ConditionExpr::Failed
        | ConditionExpr::After(_)
        | ConditionExpr::Clock(_)
        | ConditionExpr::Calm(_)
        | ConditionExpr::Above(..)
        | ConditionExpr::Below(..)
        | ConditionExpr::Knows(_)
        | ConditionExpr::Watched(_)
        | ConditionExpr::Chance(_)
        | ConditionExpr::Suspects(_) => {}
    }
}
