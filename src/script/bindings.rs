//! Parameters and their values. A value that an edit has left meaningless gives nothing, and never a panic.

use super::syntax::Param;
use super::values::{ScriptValue, ScriptValueKind};
use crate::base::{Name, WithOrigin};

/// The parameters that are in scope at a step. They live on the interpreter's call stack, and are built afresh on each
/// tick.
#[derive(Clone, Copy)]
pub(crate) enum ParamBindings<'a> {
    None,
    Call {
        params: &'a [Param],
        arguments: &'a [(WithOrigin<Name>, ScriptValue)],
        caller: &'a ParamBindings<'a>,
    },
    /// A `Let`, or one round of a `ForEach`. `is_named` says whether its place is a named one, or a point of a named route.
    Each {
        name: &'a str,
        place: &'a ScriptValueKind,
        is_named: bool,
        outer: &'a ParamBindings<'a>,
    },
}

impl<'a> ParamBindings<'a> {
    /// Replaces a parameter by its value. Also returns the bindings in which any parameters inside that value are to be
    /// read.
    pub(super) fn resolve(self, datum: &'a ScriptValueKind) -> Option<(&'a ScriptValueKind, Self)> {
        let ScriptValueKind::Param(wanted) = datum else { return Some((datum, self)) };
        match self {
            Self::None => None,
            Self::Each { name, place, .. } if name == &**wanted => Some((place, self)),
            Self::Each { outer, .. } => outer.resolve(datum),
            Self::Call { params, arguments, caller } => match arguments.iter().find(|(name, _)| name.it == *wanted) {
                Some((_, argument)) => caller.resolve(&argument.it),
                None => Self::None.resolve(&params.iter().find(|param| param.name == *wanted)?.default.as_ref()?.it),
            },
        }
    }

    pub fn datum(self, value: &'a ScriptValue) -> Option<&'a ScriptValueKind> {
        self.resolve(&value.it).map(|(datum, _)| datum)
    }

    pub fn flag(self, value: &'a ScriptValue) -> bool {
        matches!(self.datum(value), Some(ScriptValueKind::Flag(true)))
    }

    pub fn name(self, value: &'a ScriptValue) -> Option<&'a Name> {
        if let Some(ScriptValueKind::Name(name)) = self.datum(value) { Some(name) } else { None }
    }
}
