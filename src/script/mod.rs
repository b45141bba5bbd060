//! The behaviour language: its syntax tree, its checks and its interpreter. It knows creatures only through the traits
//! `GroupKnowledge`, which answers questions, and `StepPerformer`, which acts.

// A new step or condition must be a compile error wherever it needs handling.
#![deny(clippy::wildcard_enum_match_arm)]

mod bindings;
mod calls;
pub(crate) mod check;
mod conditions;
mod control;
mod execution;
mod finales;
mod group;
mod inspect;
mod instant;
mod interpreter;
mod labels;
mod memo;
mod numbers;
mod operands;
mod order;
mod parts;
mod performer;
mod places;
mod queries;
mod questions;
mod rules;
mod syntax;
mod values;

pub(crate) use bindings::ParamBindings;
pub(crate) use calls::{ChangedBehaviours, for_each_step};
pub(crate) use conditions::ConditionEvaluator;
pub(crate) use execution::{
    ActiveMembers, Finale, FormationMarch, Leash, Marcher, OverrideScope, PausedRule, PositionQueryResult, RuleStates,
    RunningRule, RunningScript, RunningSubgroup, ScriptFrame, ScriptOverrides, StepState, TargetSearch,
};
pub(crate) use group::{Enemy, GroupKnowledge, GroupMember};
pub use inspect::{RunningStep, Term};
pub(crate) use inspect::{ScriptCursor, StepView};
pub(crate) use interpreter::{Interpreter, ScriptStatus};
pub(crate) use labels::mark_of;
pub(crate) use memo::SquadMemo;
pub(crate) use numbers::MemberNumber;
pub(crate) use operands::{MAX_NUMBER, StepOperand};
pub use order::Order;
pub(crate) use order::{can_start_alone, is_a_plain_move};
pub use performer::Progress;
pub(crate) use performer::{ActiveStep, StatusChange, StepOutcome, StepPerformer};
pub(crate) use queries::asks_about_visits;
pub(crate) use syntax::{
    Behaviour, COMMANDED, ConditionExpr, FormationStep, GoalDistance, GoalStep, GoalTarget, Param, Rule, SplitPart,
    SplitPartSize, Step, StepKind, YIELDING,
};
pub use syntax::{Condition, Formation, Stance};
pub(crate) use values::{
    Census, CriterionKind, DynamicPlace, EnemyFilter, Measure, ParamType, Pick, PlaceOwner, PositionQuery,
    ResolvedCriterion, ResolvedPositionQuery, ScriptValue, ScriptValueKind, SpotCriterion,
};
