//! Parses RON text into a tree in which every value knows where it was written.
//!
//! The `ron` crate reads each literal and comment. Brackets and names are parsed here, because serde's model has no
//! positions, drops the names of variants, and stops at the first mistake.

use crate::base::{Name, Origin};
use crate::files::report::DiagnosticCollector;
use crate::files::source::SourceFile;
use serde::Deserialize;
use std::fmt;

/// How deeply brackets may nest. Each level of nested steps takes two or three levels of brackets.
const MAX_DEPTH: usize = 200;
const MAX_VALUES: usize = 2_000_000;

/// A parsed RON value, with where it was written and the values inside it.
#[derive(Debug)]
pub(super) struct RonTree {
    pub origin: Origin,
    pub kind: TreeKind,
    /// The field name or map key that is written before the value.
    pub key: Option<Box<RonTree>>,
}

#[derive(Debug)]
pub(super) enum TreeKind {
    Number(f64),
    Text(Name),
    List(Vec<RonTree>),
    Map(Vec<RonTree>),
    /// `Name(parts)`, where either the name or the brackets may be missing. This also covers tuples, structs, `true`
    /// and field names. `Some(value)` is parsed as just the value.
    Form(Name, Vec<RonTree>),
}

impl RonTree {
    /// The values inside this value's brackets, of whichever kind.
    pub fn parts(&self) -> &[Self] {
        match &self.kind {
            TreeKind::Form(_, parts) | TreeKind::Map(parts) | TreeKind::List(parts) => parts,
            TreeKind::Number(_) | TreeKind::Text(_) => &[],
        }
    }

    /// The text of a value that is a name, whether it is quoted or not, as a field name or a map key is.
    pub fn as_name(&self) -> Option<&str> {
        if let TreeKind::Form(name, _) | TreeKind::Text(name) = &self.kind { Some(name) } else { None }
    }

    /// The field name or map key that is written before this value.
    pub fn key_name(&self) -> Option<&str> {
        self.key.as_deref()?.as_name()
    }
}

/// Parses a source file, which must hold exactly one value.
pub(super) fn parse(source: &SourceFile, report: &DiagnosticCollector) -> Option<RonTree> {
    let mut parser = RonParser { source, report, rest: &source.text, line: 1, column: 1, passed: 0, values: 0 };
    if parser.peek()?.is_none() {
        return report.error(&source.at(1, 1, 0), "there is nothing here to read", None);
    }
    let tree = parser.value(0)?;
    if parser.peek()?.is_some() {
        return parser.fail("this comes after the end", "look above for a closing bracket too many");
    }
    Some(tree)
}

struct RonParser<'a> {
    source: &'a SourceFile,
    report: &'a DiagnosticCollector,
    rest: &'a str,
    line: usize,
    column: usize,
    /// The number of characters consumed so far.
    passed: usize,
    /// The number of values parsed so far, toward [`MAX_VALUES`].
    values: usize,
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Whether a character is white space. RON's grammar counts the two marks of writing direction as white space too.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}')
}

/// The name or number that a text starts with.
fn first_word(text: &str) -> &str {
    &text[..text.find(|letter| !is_in_name(letter) && !"+-.".contains(letter)).unwrap_or(text.len())]
}

/// Whether a text starts with a string literal, which may be a raw one.
fn starts_text(text: &str) -> bool {
    text.strip_prefix('r').map_or(text, |raw| raw.trim_start_matches('#')).starts_with('"')
}

fn is_number(word: &str) -> bool {
    let bare = word.strip_suffix("f32").or_else(|| word.strip_suffix("f64")).unwrap_or(word);
    matches!(bare, "NaN" | "inf") || word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
}

impl RonParser<'_> {
    fn here(&self) -> Origin {
        self.source.at(self.line, self.column, 1)
    }

    fn fail<T>(&self, message: &str, help: &str) -> Option<T> {
        self.report.error(&self.here(), message, Some(help.to_owned()))
    }

    fn advance(&mut self, bytes: usize) {
        let (passed, rest) = self.rest.split_at(bytes);
        for letter in passed.chars() {
            if letter == '\n' {
                self.line += 1;
                self.column = 1;
            } else {
                self.column += 1;
            }
            self.passed += 1;
        }
        self.rest = rest;
    }

    /// Skips white space, comments and `#![...]` attributes, and returns the next character. Returns `Some(None)` at
    /// the end of the text, and `None` after reporting an error.
    fn peek(&mut self) -> Option<Option<char>> {
        self.advance(self.rest.len() - self.rest.trim_start_matches(is_space).len());
        if self.rest.starts_with('/') || (self.values == 0 && self.rest.starts_with('#')) {
            match ron::Deserializer::from_str(self.rest) {
                Ok(ron) => self.advance(self.rest.len() - ron.remainder().len()),
                Err(error) => {
                    let help = "a comment is `// ...` or `/* ... */`, and a header is like `#![enable(implicit_some)]`";
                    let line = error.span.start.line;
                    let column = error.span.start.col;
                    let column = if line == 1 { self.column + column - 1 } else { column };
                    let at = self.source.at(self.line + line - 1, column, 1);
                    return self.report.error(&at, error.code.to_string(), Some(help.to_owned()));
                }
            }
        }
        Some(self.rest.chars().next())
    }

    /// Consumes the next character if it is `sign`, and returns whether it was.
    fn take(&mut self, sign: char) -> Option<bool> {
        let found = self.peek()? == Some(sign);
        self.advance(usize::from(found));
        Some(found)
    }

    fn value(&mut self, depth: usize) -> Option<RonTree> {
        let first = self.peek()?;
        self.values += 1;
        if self.values > MAX_VALUES {
            return self
                .fail(&format!("a file holds at most {MAX_VALUES} values"), "a squad's `count` makes many of one");
        }
        let origin = self.here();
        let start = self.passed;
        let word = first_word(self.rest);
        let kind = match first {
            Some('[') => TreeKind::List(self.parts(']', depth)?),
            Some('{') => TreeKind::Map(self.parts('}', depth)?),
            Some('(') => TreeKind::Form(Name::default(), self.parts(')', depth)?),
            _ if starts_text(self.rest) => TreeKind::Text(self.text()?),
            _ if is_number(word) => {
                let Ok(ron::Value::Number(number)) = word.parse() else {
                    return self
                        .fail(&format!("`{word}` is not a number"), "write one like `3` or `0.5`, with no unit");
                };
                self.advance(word.len());
                TreeKind::Number(number.into_f64())
            }
            Some(letter) if is_in_name(letter) => {
                let raw = self.rest.strip_prefix("r#").map(first_word).filter(|name| !name.is_empty());
                self.advance(raw.map_or(word.len(), |name| "r#".len() + name.len()));
                let word = raw.unwrap_or(word);
                let length = (self.passed - start) as u32;
                if self.peek()? != Some('(') {
                    let kind = TreeKind::Form(word.into(), Vec::new());
                    return Some(RonTree { origin: Origin { length, ..origin }, kind, key: None });
                }
                let mut parts = self.parts(')', depth)?;
                match (word, &parts[..]) {
                    ("Some", [RonTree { key: None, .. }]) => return parts.pop(),
                    // With `unwrap_variant_newtypes`, the brackets of `Some` are also those of the struct or tuple
                    // inside it.
                    ("Some", [_, ..]) => TreeKind::Form(Name::default(), parts),
                    _ => TreeKind::Form(word.into(), parts),
                }
            }
            Some('\'' | '“' | '”' | '„' | '‘') => {
                return self.fail("expected a value", "put text in plain double quotes");
            }
            Some('#') => return self.fail("expected a value", "a comment starts with `//`"),
            Some(other) => return self.report.error(&origin, format!("expected a value, but found `{other}`"), None),
            None => return self.report.error(&origin, "expected a value, but the file ends", None),
        };
        Some(RonTree { origin: Origin { length: (self.passed - start) as u32, ..origin }, kind, key: None })
    }

    fn text(&mut self) -> Option<Name> {
        let mut ron = ron::Deserializer::from_str(self.rest).ok()?;
        match String::deserialize(&mut ron) {
            Ok(text) => {
                self.advance(self.rest.len() - ron.remainder().len());
                Some(text.into())
            }
            Err(ron::Error::ExpectedStringEnd | ron::Error::Eof) => {
                self.fail("this text never ends", "close it with `\"`")
            }
            Err(error) => self
                .fail(&format!("this text is malformed: {error}"), r"write a backslash as `\\`, or use `/` in a path"),
        }
    }

    /// Parses the values from an opening bracket to its closing one.
    fn parts(&mut self, close: char, depth: usize) -> Option<Vec<RonTree>> {
        if depth >= MAX_DEPTH {
            return self.fail(&format!("brackets nest more than {MAX_DEPTH} deep"), "make the inner steps a behaviour");
        }
        let opened = self.here();
        self.advance(1);
        let mut parts: Vec<RonTree> = Vec::new();
        let mut separated = true;
        loop {
            match self.peek()? {
                Some(found) if found == close => break,
                Some(found @ (')' | ']' | '}')) => {
                    let help = format!("the bracket at line {}, column {} is still open", opened.line, opened.column);
                    return self.fail(&format!("expected `{close}`, but found `{found}`"), &help);
                }
                None => {
                    return self.report.error(&opened, "this bracket is never closed", Some(format!("add `{close}`")));
                }
                Some('=') => return self.fail("expected `:`, but found `=`", "a field is written `name: value`"),
                Some(sign @ ('*' | '<' | '>')) => {
                    return self.fail(
                        &format!("`{sign}` means nothing here"),
                        "write `Times(a, b)`, `Below(a, b)` or `Above(a, b)`",
                    );
                }
                Some(_) => {}
            }
            if let Some(last) = parts.last().filter(|_| !separated) {
                if matches!(&last.kind, TreeKind::Text(text) if text.contains('\n')) {
                    return self.report.error(
                        &last.origin,
                        "this text runs over several lines",
                        Some("close it with `\"`".into()),
                    );
                }
                let help =
                    format!("add `,` after what starts at line {}, column {}", last.origin.line, last.origin.column);
                self.report.error::<()>(&self.here(), "a comma is missing before this", Some(help));
            }
            let mut part = self.value(depth + 1)?;
            if close != ']' && self.take(':')? {
                let key = Some(Box::new(part));
                part = RonTree { key, ..self.value(depth + 1)? };
            }
            parts.push(part);
            separated = self.take(',')?;
        }
        self.advance(1);
        parts.shrink_to_fit();
        Some(parts)
    }
}

/// Prints the value as RON on one line, without comments.
impl fmt::Display for RonTree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(key) = &self.key {
            write!(out, "{key}: ")?;
        }
        self.kind.fmt(out)
    }
}

impl fmt::Display for TreeKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, [open, close], parts) = match self {
            Self::Number(number) => return write!(out, "{number}"),
            Self::Text(text) => return write!(out, "{text:?}"),
            Self::Form(word, parts) if parts.is_empty() && !word.is_empty() => return out.write_str(word),
            Self::Form(word, parts) => (&**word, ['(', ')'], parts),
            Self::List(parts) => ("", ['[', ']'], parts),
            Self::Map(parts) => ("", ['{', '}'], parts),
        };
        write!(out, "{word}{open}")?;
        for (nth, part) in parts.iter().enumerate() {
            write!(out, "{}{part}", if nth == 0 { "" } else { ", " })?;
        }
        write!(out, "{close}")
    }
}
