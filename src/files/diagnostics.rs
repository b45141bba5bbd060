//! What is wrong with a file, for people and for editors.

use crate::base::{Choices, Name, Origin};
use std::fmt;
use unicode_width::UnicodeWidthStr;

/// One mistake in a file, or one warning. It prints with the source line underlined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(super) is_error: bool,
    /// Where the mistake is. Line 0 stands for the whole file.
    pub(super) origin: Origin,
    pub(super) message: String,
    pub(super) help: Option<String>,
    pub(super) choices: Option<Box<Choices>>,
    /// The source line in three parts: before the fault, the fault, and after it.
    pub(super) excerpt: Option<[String; 3]>,
}

impl Diagnostic {
    /// Whether this is an error, which stops the file from loading. If not, it is a warning.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// The file's path, or the name given to a text.
    pub fn file(&self) -> &str {
        self.origin.file()
    }

    /// Where in the file the mistake is, or `None` if it is about the whole file.
    pub fn origin(&self) -> Option<&Origin> {
        (self.origin.line > 0).then_some(&self.origin)
    }

    /// How many characters of the source line are underlined.
    pub fn length(&self) -> usize {
        self.excerpt.as_ref().map_or(0, |[_, fault, _]| fault.chars().count())
    }

    /// The message that says what is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Advice on how to mend the mistake, if there is any.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The names that are allowed, if the mistake is an unknown name. An editor can offer them.
    pub fn choices(&self) -> Option<&Choices> {
        self.choices.as_deref()
    }

    /// Stores the part of the source `line` around the mistake, to print later.
    pub(super) fn quote(&mut self, line: &str) {
        /// The most characters that are shown before, in and after the mistake.
        const SHOWN: usize = 100;
        let start = self.origin.column.saturating_sub(1) as usize;
        let mut letters = line.chars().skip(start.saturating_sub(SHOWN));
        let lengths = [start, self.origin.length as usize, SHOWN];
        self.excerpt = Some(lengths.map(|length| letters.by_ref().take(length.min(SHOWN)).collect()));
    }
}

/// The origin of a diagnostic that is about a whole file.
pub(super) fn whole(file: Name) -> Origin {
    Origin { file, line: 0, column: 0, length: 0 }
}

/// Makes a text safe to print, by replacing the control characters that a terminal would obey.
fn printable(text: &str) -> String {
    let mut shown = String::new();
    for letter in text.chars() {
        match letter {
            '\t' => shown.push_str("    "),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => shown.extend(letter.escape_unicode()),
            _ if letter.is_control() => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.origin().map_or_else(|| self.file().to_owned(), Origin::to_string);
        let severity = if self.is_error { "error" } else { "warning" };
        write!(out, "{}: {severity}: {}", printable(&place), printable(&self.message))?;
        if let Some(excerpt) = &self.excerpt {
            let [before, fault, after] = excerpt.each_ref().map(|part| printable(part));
            write!(out, "\n{:>5} | {before}{fault}{after}", self.origin.line)?;
            write!(out, "\n      | {}{}", " ".repeat(before.width()), "^".repeat(fault.width().max(1)))?;
        }
        self.help.iter().try_for_each(|help| write!(out, "\n      = help: {}", printable(help)))
    }
}

/// All the errors and warnings of one load, in file order. They print as a compiler's report does.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Diagnostics(pub(super) Vec<Diagnostic>);

impl Diagnostics {
    /// Each error and warning.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.0.iter()
    }

    /// Whether there is nothing to report.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (nth, diagnostic) in self.iter().enumerate() {
            if nth > 0 {
                out.write_str("\n\n")?;
            }
            diagnostic.fmt(out)?;
        }
        Ok(())
    }
}

/// Prints the readable report, since `Debug` is what `unwrap` and a `main` that returns an error use.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
