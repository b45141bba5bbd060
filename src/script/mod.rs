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
mod questions;
mod rules;
mod syntax;
mod values;

pub(crate) use bindings::ParamBindings;
pub(crate) use calls::ChangedBehaviours;
pub(crate) use conditions::{ConditionEvaluator, Enemy, GroupKnowledge, GroupMember};
pub(crate) use execution::{
    ActiveMembers, FormationMarch, Leash, Marcher, OverrideScope, PausedRule, PositionQueryResult, RuleStates,
    RunningRule, RunningScript, RunningSubgroup, ScriptFrame, ScriptOverrides, StepState, TargetSearch,
};
pub use inspect::{RunningStep, Term};
pub(crate) use inspect::{ScriptCursor, StepView};
pub(crate) use interpreter::{Interpreter, ScriptStatus};
pub(crate) use labels::mark_of;
pub(crate) use operands::{MAX_NUMBER, StepOperand};
pub use order::Order;
pub(crate) use order::{can_start_alone, is_a_plain_move};
pub(crate) use performer::{ActiveStep, StatusChange, StepOutcome, StepPerformer};
pub(crate) use questions::SquadMemo;
pub(crate) use syntax::{
    Behaviour, COMMANDED, ConditionExpr, FormationStep, GoalDistance, GoalStep, GoalTarget, MemberPreference, Param,
    SplitPart, SplitPartSize, Step, StepKind, YIELDING,
};
pub use syntax::{Condition, Formation, Stance};
pub(crate) use values::{
    CriterionKind, DynamicPlace, EnemyFilter, ParamType, PlaceOwner, PositionQuery, ResolvedCriterion,
    ResolvedPositionQuery, ScriptValue, ScriptValueKind, SpotCriterion,
};
