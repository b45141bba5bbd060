//! The behaviour language: its syntax tree, its checks and its interpreter. Knows creatures only through two traits.

// A new step or condition must be a compile error wherever it needs handling.
#![deny(clippy::wildcard_enum_match_arm)]

mod bindings;
mod calls;
pub(crate) mod check;
mod conditions;
mod execution;
mod inspect;
mod interpreter;
mod labels;
mod operands;
mod order;
mod parts;
mod performer;
mod queries;
mod rules;
mod syntax;
mod values;

pub(crate) use bindings::Bindings;
pub(crate) use calls::ChangedBehaviours;
pub(crate) use conditions::{Enemy, Evaluator, Member, Observer};
pub(crate) use execution::{
    ActiveMembers, Execution, Frame, Leash, March, Marcher, Overrides, PausedRule, QueryResult, Rules, RunningPart,
    RunningRule, Scope, StepState, TargetSearch,
};
pub(crate) use inspect::{Cursor, StepInProgress};
pub use inspect::{RunningStep, Term};
pub(crate) use interpreter::{Interpreter, Status};
pub(crate) use labels::mark_of;
pub(crate) use operands::{MAX_NUMBER, Operand};
pub use order::Order;
pub(crate) use order::{can_start_alone, is_a_plain_move};
pub(crate) use performer::{ActiveStep, Outcome, Performer};
pub(crate) use syntax::{
    Behaviour, COMMANDED, Distance, GoalStep, Op, Param, Part, PartSize, Pick, Step, Target, Test, Travel, YIELDING,
};
pub use syntax::{Condition, Formation, Stance};
pub(crate) use values::{
    Criterion, Datum, EnemyFilter, Landmark, Quality, Query, Requirement, ResolvedQuery, Type, Value, Who,
};
