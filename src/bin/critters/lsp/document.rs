//! A file's text, and the protocol's ways of naming it and the places in it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use std::ops::Range;

/// The characters of a path that a URI has to escape.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');

#[derive(Clone)]
pub struct Document {
    pub uri: String,
    /// The name by which the loader knows the file.
    pub path: String,
    /// The text, with `\n` for every line ending and no byte order mark, as the loader has it.
    pub text: String,
}

impl Document {
    pub fn new(uri: &str, text: &str) -> Self {
        let path = percent_decode_str(uri.strip_prefix("file://").unwrap_or(uri)).decode_utf8_lossy();
        let path: &str = if cfg!(windows) { path.trim_start_matches('/') } else { &path };
        let text: String = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { uri: uri.to_owned(), path: path.to_owned(), text }
    }

    /// A file that is not open in the editor.
    pub fn on_disk(path: &str) -> Option<Self> {
        let uri: String = format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED));
        std::fs::metadata(path).ok().filter(std::fs::Metadata::is_file)?;
        Some(Self::new(&uri, &std::fs::read_to_string(path).unwrap_or_default()))
    }

    /// The byte offset that is some way into a line, both counted from 0. `width` says how far each character counts.
    fn offset_in(&self, line: usize, column: usize, width: fn(char) -> usize) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(line).map(str::len).sum();
        let mut passed: usize = 0;
        let is_before = |letter: &char| {
            passed += width(*letter);
            passed <= column && *letter != '\n'
        };
        start + self.text[start..].chars().take_while(is_before).map(char::len_utf8).sum::<usize>()
    }

    /// The byte offset of a position of the protocol, which counts columns in UTF-16 units.
    pub fn offset(&self, position: &Value) -> Option<usize> {
        let [line, column] = ["line", "character"].map(|part| position[part].as_u64().map(|it| it as usize));
        Some(self.offset_in(line?, column?, char::len_utf16))
    }

    /// The bytes that a diagnostic is about.
    pub fn span_of(&self, diagnostic: &critters::Diagnostic) -> Range<usize> {
        let Some(origin) = diagnostic.origin() else { return 0..0 };
        let [line, column] = [origin.line(), origin.column()].map(|number| number.saturating_sub(1) as usize);
        self.offset_in(line, column, |_| 1)..self.offset_in(line, column + diagnostic.length().max(1), |_| 1)
    }

    /// Converts a range of bytes to a range of the protocol.
    pub fn range(&self, span: &Range<usize>) -> Value {
        let position = |offset: usize| {
            let before: &str = &self.text[..offset];
            let line: &str = before.rsplit('\n').next().unwrap_or_default();
            json!({"line": before.matches('\n').count(), "character": line.encode_utf16().count()})
        };
        json!({"start": position(span.start), "end": position(span.end)})
    }
}
