//! Source files: decoding their text, tidying their paths, and finding lines and columns in them.

use super::diagnostics::whole;
use super::report::DiagnosticCollector;
use crate::base::{Name, Origin};
use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

/// One file as text, with `\n` for every line ending.
#[derive(Clone)]
pub(super) struct SourceFile {
    /// The path by which the file was opened. Paths written in the file are relative to it.
    pub path: PathBuf,
    /// The name by which diagnostics refer to the file.
    pub name: Name,
    pub text: Name,
}

impl SourceFile {
    /// Makes a source from a text that need not be a file on disk. Errors refer to it by `name`.
    pub fn new(name: &str, text: &str, report: &DiagnosticCollector) -> Self {
        let text: Name =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
        let source = Self { path: name.into(), name: name.into(), text };
        report.sources.borrow_mut().insert(source.name.clone(), source.text.clone());
        source
    }

    /// The origin of `length` characters at a line and a column, which both count from 1.
    pub fn at(&self, line: usize, column: usize, length: usize) -> Origin {
        Origin { file: self.name.clone(), line: line as u32, column: column as u32, length: length as u32 }
    }

    /// The origin of a diagnostic that is about this whole file.
    #[cfg(any(feature = "tiled", feature = "navmesh"))]
    pub fn whole(&self) -> Origin {
        whole(self.name.clone())
    }

    /// The origin of the character at a byte offset. It takes a pass over the text.
    pub fn at_offset(&self, offset: usize) -> Origin {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        self.at(before.matches('\n').count() + 1, line.chars().count() + 1, 1)
    }

    /// Splits a serde_json error into its origin and its message. serde_json counts columns in bytes, and origins in
    /// characters.
    #[cfg(any(feature = "tiled", feature = "navmesh"))]
    pub fn locate_json(&self, error: &impl ToString, line: usize, column: usize) -> (Origin, String) {
        let before: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        (self.at_offset(before + column.saturating_sub(1)), cause.to_owned())
    }

    /// Resolves a path that is written in this file, relative to the file's folder.
    pub fn beside(&self, relative: &str) -> PathBuf {
        beside(&self.path, relative)
    }
}

/// Resolves a path that is written in `file`, relative to that file's folder.
pub(super) fn beside(file: &Path, relative: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
}

/// A path without needless `.` and `..`, and with `/` between its parts.
pub(super) fn tidy(path: &Path) -> String {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy.to_string_lossy().replace('\\', "/")
}

/// The origin of a diagnostic that is about the whole file at a path.
pub(super) fn whole_file(path: &Path) -> Origin {
    whole(tidy(path).into())
}

/// Decodes UTF-8, or UTF-16 with a byte order mark. The error holds the text before the first invalid byte.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cow<'_, str>> {
    let (body, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, body @ ..] => (body, u16::from_le_bytes),
        [0xfe, 0xff, body @ ..] => (body, u16::from_be_bytes),
        _ => {
            let body = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            let valid = body.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            // UTF-16 without a byte order mark passes as UTF-8 that is full of zeros.
            let text = valid.split('\0').next().unwrap_or_default();
            return if text.len() == body.len() { Ok(text.into()) } else { Err(text.into()) };
        }
    };
    let (pairs, odd) = body.as_chunks();
    let text: String = char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok).collect();
    if odd.is_empty() && text.encode_utf16().count() == pairs.len() { Ok(text.into()) } else { Err(text.into()) }
}
