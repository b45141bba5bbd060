//! The behaviour language: its syntax tree, its checks and its interpreter. Knows creatures only through two traits.

// A new step or condition must be a compile error wherever it needs handling.
#![deny(clippy::wildcard_enum_match_arm)]

mod bindings;
pub(crate) mod check;
mod conditions;
mod execution;
mod interpreter;
mod labels;
mod order;
mod performer;
mod syntax;

pub(crate) use bindings::Bindings;
pub(crate) use conditions::{Evaluator, Observer};
pub(crate) use execution::{Cast, Execution, Frame, Leash, Overrides, Rules, RunningRule, Scope, Search, StepState};
pub(crate) use interpreter::{Interpreter, Status};
pub use labels::RunningStep;
pub(crate) use labels::{mark_of, running};
pub use order::Order;
pub(crate) use performer::{ActiveStep, Outcome, Performer};
pub(crate) use syntax::{
    Behaviour, COMMANDED, Datum, Distance, GoalStep, Landmark, Op, Param, Step, Target, Test, Travel, Type, Value,
    YIELDING,
};
pub use syntax::{Condition, Formation, Stance};
