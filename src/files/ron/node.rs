//! Reads typed values from a RON tree. A method that returns `None` has already reported the error, unless it says
//! otherwise.

use super::syntax::{RonTree, TreeKind};
use crate::arena::scenario::MAX_SECONDS;
use crate::base::{Choices, Error, Location, Name, Origin, WithOrigin, require};
use crate::files::report::DiagnosticCollector;
use serde::de::{self, DeserializeOwned, value::StrDeserializer};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// One value in a RON file, with the report to which its mistakes go.
#[derive(Clone, Copy)]
pub(super) struct RonNode<'a> {
    pub tree: &'a RonTree,
    pub report: &'a DiagnosticCollector,
    /// The name of the field or step that the value belongs to, for error messages.
    pub label: &'a str,
}

impl<'a> RonNode<'a> {
    pub fn new(tree: &'a RonTree, label: &'a str, report: &'a DiagnosticCollector) -> Self {
        Self { tree, report, label }
    }

    /// The node of a value inside this one. It takes its label from its own key, or else from this node.
    pub fn child(self, tree: &'a RonTree) -> Self {
        Self { tree, label: tree.key_name().unwrap_or(self.label), ..self }
    }

    pub fn origin(self) -> &'a Origin {
        &self.tree.origin
    }

    /// Where to report a mistake that concerns the whole value: at its field name or map key, or else at its start.
    pub fn head(self) -> Origin {
        self.tree.key.as_ref().map_or_else(|| self.word_origin(), |key| key.origin.clone())
    }

    /// The source position of the name before the value's brackets, or of the whole value if it has no such name.
    pub fn word_origin(self) -> Origin {
        let length = self.word().filter(|word| !word.is_empty()).map(|word| word.chars().count() as u32);
        Origin { length: length.unwrap_or(self.origin().length), ..self.origin().clone() }
    }

    /// Attaches this value's place in the file to what was read from it.
    pub fn located<T>(self, it: T) -> WithOrigin<T> {
        WithOrigin { it, origin: Some(self.origin().clone()) }
    }

    pub fn error<T>(self, message: impl Into<String>, help: Option<String>) -> Option<T> {
        self.report.error(self.origin(), message, help)
    }

    /// Unwraps a result, or reports its error at this value and returns `None`.
    pub fn ok_or_report<T>(self, result: Result<T, Error>) -> Option<T> {
        result.map_or_else(|error| self.error(error.to_string(), None), Some)
    }

    /// Reports that the value has the wrong type. `wanted` describes the right one, as in "a number".
    pub fn must_be<T>(self, wanted: &str) -> Option<T> {
        self.report_wrong_type(wanted);
        None
    }

    fn report_wrong_type(self, wanted: &str) {
        let help = match &self.tree.kind {
            TreeKind::Form(word, parts) if !self.is_none() && parts.is_empty() && wanted.contains("quotes") => {
                Some(format!("write `\"{word}\"`"))
            }
            TreeKind::Text(text) if text.parse::<f32>().is_ok() => Some("leave the quotes out".to_owned()),
            _ => None,
        };
        self.error::<()>(format!("`{}` must be {wanted}", self.label), help);
    }

    /// The name before the value's round brackets, such as `Move`. It is empty for a tuple, and `None` for a number,
    /// text, list or map.
    pub fn word(self) -> Option<&'a str> {
        if let TreeKind::Form(word, _) = &self.tree.kind { Some(word) } else { None }
    }

    /// Whether the value is written as `None`.
    pub fn is_none(self) -> bool {
        self.word() == Some("None")
    }

    /// The values inside this value's brackets, of whichever kind. This reports no errors.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.tree.parts().iter().map(move |part| self.child(part))
    }

    /// Looks up a field or map key without reporting errors. A field whose value is `None` counts as missing.
    pub fn peek(self, name: &str) -> Option<Self> {
        self.written(name).filter(|field| !field.is_none())
    }

    /// Looks up a field or map key without reporting errors, and finds it even if its value is `None`.
    pub fn written(self, name: &str) -> Option<Self> {
        let (TreeKind::Form(_, parts) | TreeKind::Map(parts)) = &self.tree.kind else { return None };
        parts.iter().find(|part| part.key_name() == Some(name)).map(|part| self.child(part))
    }

    pub fn number(self) -> Option<f32> {
        if let TreeKind::Number(number) = self.tree.kind { Some(number as f32) } else { self.must_be("a number") }
    }

    /// Reads a number that must lie in a range.
    pub fn within(self, range: RangeInclusive<f32>) -> Option<f32> {
        self.ok_or_report(require(self.label, self.number()?, range))
    }

    /// Reads a time in seconds, from 0 up to the longest that a scenario allows.
    pub fn seconds(self) -> Option<f32> {
        self.within(0.0..=MAX_SECONDS)
    }

    /// Reads a whole number that must lie in a range.
    pub fn whole(self, range: RangeInclusive<u32>) -> Option<u32> {
        match self.tree.kind {
            TreeKind::Number(number) if f64::from(number as u32) == number && range.contains(&(number as u32)) => {
                Some(number as u32)
            }
            _ => self.must_be(&format!("a whole number from {} to {}", range.start(), range.end())),
        }
    }

    pub fn flag(self) -> Option<bool> {
        self.word().and_then(|word| word.parse().ok()).or_else(|| self.must_be("true or false"))
    }

    pub fn text(self) -> Option<Name> {
        if let TreeKind::Text(text) = &self.tree.kind {
            Some(text.clone())
        } else {
            self.must_be("text in double quotes")
        }
    }

    /// Reads text that is a valid name: not empty, not too long, and not starting with `$`.
    pub fn name(self) -> Option<Name> {
        const MAX_BYTES: usize = 200;
        let name = self.text()?;
        if name.is_empty() || name.len() > MAX_BYTES || name.starts_with('$') {
            return self.error(format!("a name has 1 to {MAX_BYTES} bytes, and does not start with `$`"), None);
        }
        Some(name)
    }

    /// Reads a name that must be one of `known`, and returns what `find` finds under it. `what` is the kind of name, for
    /// the error message.
    pub fn one_of<'m, T>(
        self,
        what: &str,
        known: impl Iterator<Item = &'m Name>,
        find: impl FnOnce(&str) -> Option<T>,
    ) -> Option<(Name, T)> {
        let name: Name = self.text()?;
        match find(&name) {
            Some(found) => Some((name, found)),
            None => self.report.unknown_name(self.origin(), what, &name, known.map(|each| &**each)),
        }
    }

    /// The values of a tuple of `N`, written either with no name or with `name`. This reports no errors.
    fn tuple<const N: usize>(self, name: &str) -> Option<[Self; N]> {
        let TreeKind::Form(word, parts) = &self.tree.kind else { return None };
        let is_tuple = (word.is_empty() || **word == *name) && parts.iter().all(|part| part.key.is_none());
        Some(parts.as_array().filter(|_| is_tuple)?.each_ref().map(|part| self.child(part)))
    }

    /// Reads a tuple of two values. `wanted` describes it for the error message.
    pub fn pair(self, wanted: &str) -> Option<[Self; 2]> {
        self.tuple("").or_else(|| self.must_be(wanted))
    }

    pub fn two_numbers(self) -> Option<(f32, f32)> {
        let [a, b] = self.pair("two numbers, like `(4, 6)`")?.map(Self::number);
        a.zip(b)
    }

    /// Reads a location: `(x, y)`, `(x, y, height)`, or `((x, y), height)` as serde writes it. `number` reads each
    /// coordinate.
    pub fn location(self, number: impl Fn(Self) -> Option<f32>) -> Option<Location> {
        let nested = self.tuple("").and_then(|[point, height]| point.tuple("Vec2").map(|[x, y]| [x, y, height]));
        let (point, height) = match nested.or_else(|| self.tuple("")) {
            Some([x, y, height]) => ([x, y], Some(height).filter(|height| !height.is_none())),
            None => (self.pair("a point, like `(3.5, 4.5)`, or `(3.5, 4.5, 2)` with a height")?, None),
        };
        let [x, y] = point.map(&number);
        let height = height.map(&number);
        Some(match height {
            Some(height) => Location::new([x?, y?], height?),
            None => [x?, y?].into(),
        })
    }

    pub fn is_list(self) -> bool {
        matches!(self.tree.kind, TreeKind::List(_))
    }

    /// The items of a list. Reports an error if the value is not a list.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let items = if let TreeKind::List(items) = &self.tree.kind {
            Some(&items[..])
        } else {
            self.must_be("a list in `[ ]`")
        };
        items.unwrap_or_default().iter().map(move |item| self.child(item))
    }

    /// Reads each item of a list with `read`, and leaves out the items for which it fails.
    pub fn list<T>(self, read: impl FnMut(Self) -> Option<T>) -> Vec<T> {
        self.items().filter_map(read).collect()
    }

    /// Reads each item of a list with `read`. A value that is not a list counts as a list of one.
    pub fn one_or_more<T>(self, mut read: impl FnMut(Self) -> Option<T>) -> Vec<T> {
        if self.is_list() { self.list(read) } else { read(self).into_iter().collect() }
    }

    /// Reads one value or a list of them, as [`one_or_more`](Self::one_or_more) does, but fails if any item does. Every
    /// item is read all the same, so that all of their mistakes are reported.
    pub fn all_or_none<T>(self, mut read: impl FnMut(Self) -> Option<T>) -> Option<Vec<T>> {
        self.one_or_more(|item| Some(read(item))).into_iter().collect()
    }

    /// The entries of a map whose keys are names.
    pub fn entries(self) -> Vec<(WithOrigin<Name>, Self)> {
        let entries = match &self.tree.kind {
            TreeKind::Map(entries) => Some(&entries[..]),
            _ => self.must_be("a map, like `{\"name\": value}`"),
        };
        let mut seen: BTreeMap<Name, Origin> = BTreeMap::new();
        let entry = |entry: &'a RonTree| {
            let Some(key) = &entry.key else { return self.child(entry).must_be("a map, like `{\"name\": value}`") };
            let key = Self { tree: key, label: "key", ..self };
            let name = key.name()?;
            match seen.insert(name.clone(), key.origin().clone()) {
                Some(first) => key.repeats(&name, &first),
                None => Some((key.located(name), self.child(entry))),
            }
        };
        entries.unwrap_or_default().iter().filter_map(entry).collect()
    }

    /// The entries of a map whose keys are names. If there are more than `most`, this reports an error and drops the
    /// rest.
    pub fn few_entries(self, most: usize) -> Vec<(WithOrigin<Name>, Self)> {
        let mut entries = self.entries();
        if let Some((_, extra)) = entries.get(most) {
            self.report.error::<()>(&extra.head(), format!("`{}` has at most {most} entries", self.label), None);
        }
        entries.truncate(most);
        entries
    }

    /// Reports that this value repeats a name that was already given at `first`.
    pub fn repeats<T>(self, name: &str, first: &Origin) -> Option<T> {
        self.error(format!("`{name}` appears twice"), Some(format!("the other is at line {}", first.line)))
    }

    /// Reads a variant of an enum whose variants hold no data. `what` names the enum for the error message.
    pub fn choice<T: DeserializeOwned>(self, what: &str) -> Option<T> {
        let word = match &self.tree.kind {
            TreeKind::Form(word, parts) if parts.is_empty() => word,
            _ => "",
        };
        match T::deserialize(StrDeserializer::new(word)) {
            Ok(variant) => Some(variant),
            Err(UnknownVariant(known)) if word.is_empty() => {
                let names: Vec<String> = Choices::new(what, &mut known.iter().copied()).names;
                self.must_be(&format!("one of `{}`", names.join("`, `")))
            }
            Err(UnknownVariant(known)) => self.report.unknown_name(self.origin(), what, word, known.iter().copied()),
        }
    }
}

/// A serde error that captures the names of an enum's variants, which serde passes on when it meets an unknown one.
#[derive(Debug, thiserror::Error)]
#[error("unknown variant")]
struct UnknownVariant(&'static [&'static str]);

impl de::Error for UnknownVariant {
    fn custom<T>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, known: &'static [&'static str]) -> Self {
        Self(known)
    }
}
