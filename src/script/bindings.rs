//! Looks up the values of parameters. A parameter that a reload has removed or retyped gives `None`, and never a panic.

use super::syntax::Param;
use super::values::{ScriptValue, ScriptValueKind};
use crate::base::{Name, WithOrigin};

/// The parameters that are in scope at a step. They live on the interpreter's call stack, and are built afresh on each
/// tick.
#[derive(Clone, Copy)]
pub(crate) enum ParamBindings<'a> {
    /// No parameter is in scope, as at the top of a script.
    None,
    /// The parameters of a called behaviour. Its `arguments` are read in the bindings of the `caller`.
    Call { params: &'a [Param], arguments: &'a [(WithOrigin<Name>, ScriptValue)], caller: &'a ParamBindings<'a> },
    /// The place that a `Let`, or one round of a `ForEach`, adds to the `outer` bindings. `is_named` says whether it is
    /// a named place or a point of a named route, which the game can move.
    Place { name: &'a str, place: &'a ScriptValueKind, is_named: bool, outer: &'a ParamBindings<'a> },
}

impl<'a> ParamBindings<'a> {
    /// Replaces a parameter by its value. Also returns the bindings in which any parameters inside that value are to be
    /// read.
    pub(super) fn resolve(self, datum: &'a ScriptValueKind) -> Option<(&'a ScriptValueKind, Self)> {
        let ScriptValueKind::Param(wanted) = datum else { return Some((datum, self)) };
        match self {
            Self::None => None,
            Self::Place { name, place, .. } if name == &**wanted => Some((place, self)),
            Self::Place { outer, .. } => outer.resolve(datum),
            Self::Call { params, arguments, caller } => match arguments.iter().find(|(name, _)| name.it == *wanted) {
                Some((_, argument)) => caller.resolve(&argument.it),
                None => Self::None.resolve(&params.iter().find(|param| param.name == *wanted)?.default.as_ref()?.it),
            },
        }
    }

    /// What a value stands for: itself, or the value of the parameter that it names.
    pub fn datum(self, value: &'a ScriptValue) -> Option<&'a ScriptValueKind> {
        self.resolve(&value.it).map(|(datum, _)| datum)
    }

    /// Whether a value stands for `true`.
    pub fn flag(self, value: &'a ScriptValue) -> bool {
        matches!(self.datum(value), Some(ScriptValueKind::Flag(true)))
    }

    /// The name that a value stands for, if it stands for one.
    pub fn name(self, value: &'a ScriptValue) -> Option<&'a Name> {
        if let Some(ScriptValueKind::Name(name)) = self.datum(value) { Some(name) } else { None }
    }
}
