//! Gathers the mistakes of one load, so that reading goes on after each.

use super::diagnostics::{Diagnostic, Diagnostics, whole};
use crate::base::{DefinitionFault, Name, Origin};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

/// The most errors that one load reports, and the most warnings.
const MAX_DIAGNOSTICS: usize = 100;
/// The longest message, in bytes.
const MAX_MESSAGE_BYTES: usize = 600;

/// Collects the errors and warnings of one load.
#[derive(Default)]
pub(super) struct DiagnosticCollector {
    found: RefCell<Vec<Diagnostic>>,
    errors: Cell<usize>,
    warnings: Cell<usize>,
    /// Whether the files are loaded for the `critters` command, which has no game to perform custom goals and effects.
    pub is_without_a_game: bool,
    /// The text of every file read, by the name that its origins give.
    pub sources: RefCell<BTreeMap<Name, Name>>,
}

impl DiagnosticCollector {
    /// Records an error. Returns `None`, which the caller passes on in place of the value that could not be read.
    pub fn error<T>(&self, at: &Origin, message: impl Into<String>, help: Option<String>) -> Option<T> {
        self.add(true, at, DefinitionFault { help, ..DefinitionFault::new(message.into()) });
        None
    }

    pub fn warn(&self, at: &Origin, message: impl Into<String>, help: impl Into<String>) {
        self.add(false, at, DefinitionFault { help: Some(help.into()), ..DefinitionFault::new(message.into()) });
    }

    /// Warns of something that only a game can perform, such as "effect `hack`", if the load is without a game.
    pub fn warn_of_custom(&self, at: &Origin, what: &str) {
        if self.is_without_a_game {
            let message = format!("the `critters` command cannot perform the {what}");
            self.warn(at, message, "a game has to; here it does nothing");
        }
    }

    /// Records a fault as an error at its own origin, or at `fallback` if it has none.
    pub fn fault(&self, fault: DefinitionFault, fallback: &Origin) {
        self.add(true, &fault.origin.clone().unwrap_or_else(|| fallback.clone()), fault);
    }

    /// Records an error or a warning, unless it is a repeat. The first one beyond the limit becomes a note that more
    /// were dropped.
    fn add(&self, is_error: bool, at: &Origin, DefinitionFault { mut message, help, choices, .. }: DefinitionFault) {
        let count = if is_error { &self.errors } else { &self.warnings };
        shorten(&mut message);
        let mut new = Diagnostic { is_error, origin: at.clone(), message, help, choices, excerpt: None };
        let mut found = self.found.borrow_mut();
        if count.get() > MAX_DIAGNOSTICS || found.contains(&new) {
            return;
        }
        count.set(count.get() + 1);
        if count.get() > MAX_DIAGNOSTICS {
            let message = format!("only the first {MAX_DIAGNOSTICS} are shown");
            new = Diagnostic { origin: whole(at.file.clone()), message, help: None, ..new };
        }
        found.push(new);
    }

    pub fn has_errors(&self) -> bool {
        self.errors.get() > 0
    }

    /// Whether the report has so many errors that further ones are dropped, so that it is not worth looking for advice.
    pub fn is_full(&self) -> bool {
        self.errors.get() > MAX_DIAGNOSTICS
    }

    /// Whether the report has room for more warnings, so that it is worth looking for them.
    pub fn takes_warnings(&self) -> bool {
        self.warnings.get() <= MAX_DIAGNOSTICS
    }

    /// Builds the fault of an unknown name, without recording it. Once the report is full, this looks for no
    /// suggestion.
    pub fn unknown_name_fault<'a>(
        &self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> DefinitionFault {
        DefinitionFault::unknown(what, name, known.into_iter().take_while(|_| !self.is_full()))
    }

    /// Records an error about an unknown name, with the nearest of the `known` names as a suggestion, and returns `None`.
    /// `what` is the kind of name, such as "species".
    pub fn unknown_name<'a, T>(
        &self,
        at: &Origin,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Option<T> {
        self.fault(self.unknown_name_fault(what, name, known), at);
        None
    }

    /// Ends the load. Returns the value that was read with its warnings, or else the errors and warnings.
    pub fn finish<T>(self, read: Option<T>) -> Result<(T, Diagnostics), Diagnostics> {
        let read = read.filter(|_| !self.has_errors());
        let diagnostics = self.into_diagnostics();
        match read {
            Some(read) => Ok((read, diagnostics)),
            None => Err(diagnostics),
        }
    }

    /// Sorts the errors and warnings by their places in the files, and gives each its source line.
    fn into_diagnostics(self) -> Diagnostics {
        let mut found = self.found.into_inner();
        let sources = self.sources.into_inner();
        // Line 0 stands for the whole file, and wraps round so that it comes last.
        found.sort_by_key(|each| (each.origin.file.clone(), each.origin.line.wrapping_sub(1), each.origin.column));
        for same_file in found.chunk_by_mut(|a, b| a.origin.file == b.origin.file) {
            let Some(text) = sources.get(&same_file[0].origin.file) else { continue };
            let mut lines = (1..).zip(text.split('\n')).peekable();
            for diagnostic in same_file.iter_mut().filter(|each| each.origin.line > 0) {
                while lines.next_if(|(number, _)| *number < diagnostic.origin.line).is_some() {}
                if let Some((_, line)) = lines.peek() {
                    diagnostic.quote(line);
                }
            }
        }
        Diagnostics(found)
    }
}

/// Cuts the middle out of a message that is too long. A message quotes its file, in which one word can be megabytes long.
fn shorten(message: &mut String) {
    if message.len() > MAX_MESSAGE_BYTES {
        let start: usize = message.floor_char_boundary(MAX_MESSAGE_BYTES / 2);
        let end: usize = message.floor_char_boundary(message.len() - MAX_MESSAGE_BYTES / 4);
        message.replace_range(start..end, "...");
    }
}
