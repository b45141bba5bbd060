//! Reads the fields of a struct and the arguments of a step.

use super::node::{Node, spelling};
use super::syntax::{Tree, TreeKind};
use crate::base::{Located, Name, Origin, did_you_mean};

/// What stands in a pair of round brackets. When dropped, it reports the parts that nobody asked for,
/// so a reader asks for all of them before it gives up on any.
pub(super) struct Parts<'a> {
    pub node: Node<'a>,
    parts: &'a [Tree],
    what: &'a str,
    pub example: Option<&'static str>,
    asked: Vec<&'static str>,
    missing: Vec<&'static str>,
    /// How many parts without a name have been asked for.
    taken: usize,
    too_few: bool,
}

/// An example of how something is written, such as `Wait(seconds)`, and the reader of its parts.
pub(super) type Form<T> = (&'static str, fn(&mut Parts<'_>) -> Option<T>);

/// The ways to open a node's brackets.
impl<'a> Node<'a> {
    /// The fields of a struct. `what` says what it is, as in "a squad", and its last word is the struct's name.
    pub fn fields(self, what: &'a str) -> Option<Parts<'a>> {
        let noun = what.rsplit(' ').next().unwrap_or(what);
        let fits = |word: &str| word.is_empty() || word.to_lowercase().ends_with(noun);
        match &self.tree.kind {
            TreeKind::Form(word, parts) if fits(word) || !parts.is_empty() => {
                if !fits(word) {
                    let help =
                        format!("write `{}{}(...)`, or leave the name out", noun[..1].to_uppercase(), &noun[1..]);
                    self.report.warn(&self.word_origin(), format!("this is read as {what}, and not as `{word}`"), help);
                }
                Some(Parts::new(self, parts, what, None))
            }
            _ => self
                .error(format!("expected {what}"), Some("write its fields in round brackets: `(name: value)`".into())),
        }
    }

    /// One of several forms, such as a step.
    pub fn form<T>(self, what: &str, forms: &[Form<T>]) -> Option<T> {
        let (read, mut parts) = self.pick(what, forms)?;
        read(&mut parts)
    }

    /// Finds which of several forms it has, by their examples.
    pub fn pick<'f, R>(self, what: &str, forms: &'f [(&'static str, R)]) -> Option<(&'f R, Parts<'a>)> {
        let name = |form: &(&'static str, R)| form.0.split('(').next().unwrap_or_default();
        let (word, parts) = match &self.tree.kind {
            TreeKind::Form(word, parts) if !word.is_empty() => (word, parts),
            _ => {
                return self
                    .error(format!("expected the name of a {what}"), Some(format!("for example `{}`", forms[0].0)));
            }
        };
        let Some((example, read)) = forms.iter().find(|form| name(form) == &**word) else {
            self.report.fault(self.report.unknown(what, word, forms.iter().map(name)), &self.word_origin());
            return None;
        };
        Some((read, Parts::new(Self::new(self.tree, word, self.report), parts, word, Some(example))))
    }
}

impl<'a> Parts<'a> {
    fn new(node: Node<'a>, parts: &'a [Tree], what: &'a str, example: Option<&'static str>) -> Self {
        Self { node, parts, what, example, asked: Vec::new(), missing: Vec::new(), taken: 0, too_few: false }
    }

    /// A field that may be left out.
    pub fn get(&mut self, name: &'static str) -> Option<Node<'a>> {
        self.asked.push(name);
        self.node.peek(name)
    }

    pub fn need(&mut self, name: &'static str) -> Option<Node<'a>> {
        let field = self.get(name);
        self.missing.extend(field.is_none().then_some(name));
        field
    }

    /// The items of a list that may be left out.
    pub fn items(&mut self, name: &'static str) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.get(name).into_iter().flat_map(Node::items)
    }

    /// The entries of a map that may be left out.
    pub fn entries(&mut self, name: &'static str) -> Vec<(Located<Name>, Node<'a>)> {
        self.get(name).map(Node::entries).unwrap_or_default()
    }

    /// Overwrites `slot` if the field is there.
    pub fn set<T>(&mut self, name: &'static str, slot: &mut T, read: impl FnOnce(Node<'a>) -> Option<T>) {
        if let Some(none) = self.node.written(name).filter(|field| field.is_none() && !self.missing.contains(&name)) {
            let message = format!("`{name}` always has a value, so `None` leaves it as it is");
            self.node.report.warn(none.origin(), message, "give it one, or leave the field out");
        }
        if let Some(value) = self.get(name).and_then(read) {
            *slot = value;
        }
    }

    /// Likewise for what may be absent or empty, which `None` makes it.
    pub fn set_or_clear<T: Default, U: Into<T>>(
        &mut self,
        name: &'static str,
        slot: &mut T,
        read: impl FnOnce(Node<'a>) -> Option<U>,
    ) {
        if let Some(value) = self.get(name).and_then(read) {
            *slot = value.into();
        } else if self.node.written(name).is_some_and(Node::is_none) {
            *slot = T::default();
        }
    }

    /// The next part without a name, which may be left out.
    pub fn more(&mut self) -> Option<Node<'a>> {
        self.taken += 1;
        let part = self.parts.iter().filter(|part| part.key.is_none()).nth(self.taken - 1)?;
        Some(self.node.child(part)).filter(|part| !part.is_none())
    }

    /// A field that may also be written as the next part, without its name.
    pub fn take_or(&mut self, name: &'static str) -> Option<Node<'a>> {
        self.get(name).or_else(|| self.take())
    }

    /// The next part without a name.
    pub fn take(&mut self) -> Option<Node<'a>> {
        let part = self.more();
        self.too_few |= part.is_none();
        part
    }
}

impl Drop for Parts<'_> {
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
            let (name, key) = (spelling(key).unwrap_or_default(), node.child(key));
            if let Some((_, first)) = seen.iter().find(|(each, _)| *each == name) {
                key.repeats::<()>(name, first);
            } else if self.asked.contains(&name) {
                seen.push((name, key.origin()));
            } else {
                let help = did_you_mean(name, self.asked.iter().copied()).or_else(usage);
                // A misspelt field is one mistake, not also a missing one.
                self.missing.retain(|missing| help != did_you_mean(name, [*missing]));
                key.error::<()>(format!("{what} has no field `{name}`"), help);
            }
        }
        for name in &self.missing {
            node.report.error::<()>(&node.head(), format!("{what} needs the field `{name}`"), usage());
        }
    }
}
