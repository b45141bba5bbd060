//! Reads the fields of a struct and the arguments of a step.

use super::node::{Node, spelling};
use super::syntax::Tree;
use crate::base::{Name, did_you_mean};
use crate::bestiary::Origin;
use crate::bestiary::script::Located;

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

impl<'a> Parts<'a> {
    pub fn new(node: Node<'a>, parts: &'a [Tree], what: &'a str, example: Option<&'static str>) -> Self {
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
        if let Some(value) = self.get(name).and_then(read) {
            *slot = value;
        }
    }

    /// The next part without a name, which may be left out.
    pub fn more(&mut self) -> Option<Node<'a>> {
        self.taken += 1;
        self.parts.iter().filter(|part| part.key.is_none()).nth(self.taken - 1).map(|part| self.node.child(part))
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
