//! Reads the fields of a struct and the arguments of a step.

use super::node::RonNode;
use super::syntax::{RonTree, TreeKind};
use crate::base::{Choices, DefinitionFault, Name, Origin, WithOrigin, did_you_mean};

/// The named fields and positional arguments inside a pair of round brackets. When dropped, this reports the missing
/// ones and those that nobody asked for, so a reader must ask for all of them before it returns early.
pub(super) struct FieldReader<'a> {
    pub node: RonNode<'a>,
    parts: &'a [RonTree],
    /// What the brackets hold, for messages: a description such as "a squad", or a name such as `Move`.
    what: &'a str,
    /// How the value is written, such as `Wait(seconds)`, for advice. A struct has no example.
    pub example: Option<&'static str>,
    /// The names of the fields that have been asked for, which are therefore the known ones.
    asked: Vec<&'static str>,
    /// The required fields that are not given.
    missing: Vec<&'static str>,
    /// How many positional arguments have been asked for.
    taken: usize,
    /// Whether a required positional argument is not given.
    too_few: bool,
}

/// One way to write a value: an example such as `Wait(seconds)`, and the function that reads its arguments.
pub(super) type ValueSyntax<T> = (&'static str, fn(&mut FieldReader<'_>) -> Option<T>);

/// Methods that open a node's round brackets, to read the fields and arguments inside.
impl<'a> RonNode<'a> {
    /// Opens the fields of a struct. `what` describes the struct for messages, as in "a squad", and its last word is
    /// the struct's name.
    pub fn fields(self, what: &'a str) -> Option<FieldReader<'a>> {
        let noun = what.rsplit(' ').next().unwrap_or(what);
        let fits = |word: &str| word.is_empty() || word.to_lowercase().ends_with(noun);
        match &self.tree.kind {
            TreeKind::Form(word, parts) if fits(word) || !parts.is_empty() => {
                if !fits(word) {
                    let help =
                        format!("write `{}{}(...)`, or leave the name out", noun[..1].to_uppercase(), &noun[1..]);
                    self.report.warn(&self.word_origin(), format!("this is read as {what}, and not as `{word}`"), help);
                }
                Some(FieldReader::new(self, parts, what, None))
            }
            _ => self
                .error(format!("expected {what}"), Some("write its fields in round brackets: `(name: value)`".into())),
        }
    }

    /// Reads a value that is written in one of several `forms`, as a step is.
    pub fn form<T>(self, what: &str, forms: &[ValueSyntax<T>]) -> Option<T> {
        let (read, mut parts) = self.find_form(what, forms)?;
        read(&mut parts)
    }

    /// Finds the form whose example has the same name as this value. Returns that form's reader, and the value's
    /// arguments.
    pub fn find_form<'f, R>(self, what: &str, forms: &'f [(&'static str, R)]) -> Option<(&'f R, FieldReader<'a>)> {
        let name = |form: &(&'static str, R)| form.0.split('(').next().unwrap_or_default();
        let (word, parts) = match &self.tree.kind {
            TreeKind::Form(word, parts) if !word.is_empty() => (word, parts),
            _ => {
                let article: &str = if what.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
                let help: String = format!("for example `{}`", forms[0].0);
                return self.error(format!("expected the name of {article} {what}"), Some(help));
            }
        };
        let Some((example, read)) = forms.iter().find(|form| name(form) == &**word) else {
            return self.report.unknown_name(&self.word_origin(), what, word, forms.iter().map(name));
        };
        Some((read, FieldReader::new(Self::new(self.tree, word, self.report), parts, word, Some(example))))
    }
}

impl<'a> FieldReader<'a> {
    pub fn new(node: RonNode<'a>, parts: &'a [RonTree], what: &'a str, example: Option<&'static str>) -> Self {
        Self { node, parts, what, example, asked: Vec::new(), missing: Vec::new(), taken: 0, too_few: false }
    }

    /// An optional field.
    pub fn get(&mut self, name: &'static str) -> Option<RonNode<'a>> {
        self.asked.push(name);
        self.node.peek(name)
    }

    /// A required field. If it is missing, that is reported when `self` is dropped.
    pub fn need(&mut self, name: &'static str) -> Option<RonNode<'a>> {
        let field = self.get(name);
        if field.is_none() {
            self.missing.push(name);
        }
        field
    }

    /// The items of an optional field that is a list.
    pub fn items(&mut self, name: &'static str) -> impl Iterator<Item = RonNode<'a>> + use<'a> {
        self.get(name).into_iter().flat_map(RonNode::items)
    }

    /// The entries of an optional field that is a map.
    pub fn entries(&mut self, name: &'static str) -> Vec<(WithOrigin<Name>, RonNode<'a>)> {
        self.get(name).map(RonNode::entries).unwrap_or_default()
    }

    /// Overwrites `slot` with a field's value, if the field is given. Warns if it is given as `None`.
    pub fn set<T>(&mut self, name: &'static str, slot: &mut T, read: impl FnOnce(RonNode<'a>) -> Option<T>) {
        self.warn_if_none(name);
        if let Some(value) = self.get(name).and_then(read) {
            *slot = value;
        }
    }

    /// Warns if a field that always has a value is written as `None`.
    fn warn_if_none(&self, name: &'static str) {
        if let Some(none) = self.node.written(name).filter(|field| field.is_none() && !self.missing.contains(&name)) {
            let message = format!("`{name}` always has a value, so `None` leaves it as it is");
            self.node.report.warn(none.origin(), message, "give it one, or leave the field out");
        }
    }

    /// Overwrites `slot` with a field's value, if the field is given. `None` resets `slot` to absent or empty.
    pub fn set_or_clear<T: Default, U: Into<T>>(
        &mut self,
        name: &'static str,
        slot: &mut T,
        read: impl FnOnce(RonNode<'a>) -> Option<U>,
    ) {
        if let Some(value) = self.get(name).and_then(read) {
            *slot = value.into();
        } else if self.node.written(name).is_some_and(RonNode::is_none) {
            *slot = T::default();
        }
    }

    /// The next positional argument, which is optional.
    pub fn take_optional(&mut self) -> Option<RonNode<'a>> {
        self.taken += 1;
        let part = self.parts.iter().filter(|part| part.key.is_none()).nth(self.taken - 1)?;
        Some(self.node.child(part)).filter(|part| !part.is_none())
    }

    /// A required value that is written either as the field `name` or as the next positional argument.
    pub fn take_or(&mut self, name: &'static str) -> Option<RonNode<'a>> {
        self.get(name).or_else(|| self.take())
    }

    /// The next positional argument, which is required.
    pub fn take(&mut self) -> Option<RonNode<'a>> {
        let part = self.take_optional();
        self.too_few |= part.is_none();
        part
    }
}

impl Drop for FieldReader<'_> {
    fn drop(&mut self) {
        let Self { node, what, example, .. } = *self;
        let quote = if example.is_some() { "`" } else { "" };
        let what = format_args!("{quote}{what}{quote}");
        let usage = || example.map(|example| format!("write it like `{example}`"));
        let extra = self.parts.iter().filter(|part| part.key.is_none()).nth(self.taken);
        if self.too_few {
            node.error::<()>(format!("{what} lacks a value"), usage());
            return;
        }
        if let Some(extra) = extra {
            let help = usage().or_else(|| Some("write each field as `name: value`".to_owned()));
            node.child(extra).error::<()>(format!("{what} takes no such value without a name"), help);
            self.missing.clear();
        }
        let mut seen: Vec<(&str, &Origin)> = Vec::new();
        for key in self.parts.iter().filter_map(|part| part.key.as_deref()).take_while(|_| !node.report.is_full()) {
            let name = key.as_name().unwrap_or_default();
            let key = node.child(key);
            if let Some((_, first)) = seen.iter().find(|(each, _)| *each == name) {
                key.repeats::<()>(name, first);
            } else if self.asked.contains(&name) {
                seen.push((name, key.origin()));
            } else {
                let choices = Choices { are_fields: true, ..Choices::new(self.what, &mut self.asked.iter().copied()) };
                let help = choices.advice(name).or_else(usage);
                // If this looks like a misspelling of a missing field, do not also report that field as missing.
                self.missing.retain(|missing| help != did_you_mean(name, [*missing]));
                let fault = DefinitionFault::new(format!("{what} has no field `{name}`"));
                node.report.fault(DefinitionFault { help, choices: Some(choices.into()), ..fault }, key.origin());
            }
        }
        for name in &self.missing {
            node.report.error::<()>(&node.head(), format!("{what} needs the field `{name}`"), usage());
        }
    }
}
