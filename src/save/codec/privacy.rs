//! Keeps the author's folders and comments out of files that are shared with others.

use crate::base::Name;
use crate::bestiary::BestiaryData;
use std::collections::BTreeMap;
use std::collections::HashMap;

/// The folder in the names of the standard behaviours' files, which is on nobody's disk.
const STANDARD: &str = "<standard>/";
/// The RON fields and header attributes whose strings are paths, or the rows of a map that is stored anyway.
const HIDDEN_FIELDS: [&str; 5] = ["include", "map", "schema", "file", "sources"];

/// The RON files of one scenario or bestiary, as a save shows them.
///
/// A file in the folder of the scenario, or below it, is named relative to that folder. Any other file keeps only its
/// own name, with a number if two have the same.
#[derive(Default)]
pub struct RedactedRonFiles {
    /// The stored name for each real one.
    names: BTreeMap<Name, Name>,
    /// How many files have asked for each stored name.
    uses: HashMap<Name, u32>,
    /// The text of each file, by its real name.
    sources: BTreeMap<Name, Name>,
}

impl RedactedRonFiles {
    pub fn of(definitions: &BestiaryData) -> Self {
        let mut files = Self { sources: definitions.sources.clone(), ..Self::default() };
        for real in definitions.sources.keys() {
            let relative: Option<&str> = definitions.folder.as_ref().and_then(|folder| real.strip_prefix(&**folder));
            let is_below =
                |path: &&str| !path.contains([':', '\\']) && path.split('/').all(|it| !matches!(it, "" | ".."));
            if let Some(name) = relative.filter(is_below) {
                files.add(real, name);
            }
        }
        files
    }

    /// The name under which a file is stored.
    pub fn name(&mut self, real: &Name) -> Name {
        if let Some(name) = self.names.get(real) {
            return name.clone();
        }
        let own_name: &str = real.rsplit(['/', '\\']).next().unwrap_or_default();
        self.add(real, if real.strip_prefix(STANDARD) == Some(own_name) { real } else { own_name })
    }

    /// Gives a file the stored name `wanted`, with a number if another file has that name.
    fn add(&mut self, real: &Name, wanted: &str) -> Name {
        let uses: &mut u32 = self.uses.entry(wanted.into()).or_default();
        *uses += 1;
        let name: Name = if *uses == 1 { wanted.into() } else { format!("{wanted} ({uses})").into() };
        self.names.insert(real.clone(), name.clone());
        name
    }

    /// The text that is stored for each file, by its stored name.
    pub fn texts(&mut self) -> BTreeMap<Name, Name> {
        let mut texts: BTreeMap<Name, Name> = BTreeMap::new();
        for (real, text) in self.sources.clone() {
            texts.insert(self.name(&real), redact(&text).into());
        }
        texts
    }
}

/// Blanks the comments of a RON text and the strings in its `HIDDEN_FIELDS`. All else keeps its line and column.
fn redact(mut text: &str) -> String {
    let mut public = String::new();
    // Spaces are held back until something follows them on their line.
    let mut spaces: usize = 0;
    let mut depth: usize = 0;
    // The depth of the hidden field that is being passed, if any.
    let mut hidden_at: Option<usize> = None;
    let mut previous: &str = "";
    while !text.is_empty() {
        let (kind, length) = next_token(text);
        let token: &str = &text[..length];
        text = &text[length..];
        let is_blanked: bool = match kind {
            RonToken::Blank => true,
            RonToken::Text => hidden_at.is_some(),
            // The commas between hidden strings would keep a map's lines long.
            RonToken::Other => token == "," && previous.ends_with(['"', '#']) && hidden_at.is_some_and(|it| it < depth),
        };
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            ":" | "=" if hidden_at.is_none() => {
                // Below the top level, a quoted key is a name of the user's own.
                let key: &str = if depth == 1 { previous.trim_matches('"') } else { previous };
                hidden_at = HIDDEN_FIELDS.contains(&key).then_some(depth);
            }
            _ => {}
        }
        hidden_at = hidden_at.filter(|at| *at < depth || (*at == depth && token != ","));
        if kind != RonToken::Blank {
            previous = token;
        }
        if !is_blanked {
            public.extend(std::iter::repeat_n(' ', std::mem::take(&mut spaces)));
            public.push_str(token);
            continue;
        }
        for letter in token.chars() {
            spaces += 1;
            if letter == '\n' {
                public.push(letter);
                spaces = 0;
            }
        }
    }
    public
}

#[derive(Clone, Copy, PartialEq)]
enum RonToken {
    /// A comment, a space, a tab or the end of a line.
    Blank,
    /// A string, with its quotes.
    Text,
    /// A word, or one other character.
    Other,
}

/// The kind and the length in bytes of the token that a text starts with. One that is never closed takes all the rest.
fn next_token(text: &str) -> (RonToken, usize) {
    let bytes: &[u8] = text.as_bytes();
    // A raw string starts with an `r`, any number of hashes and a quote.
    let hashes: usize =
        bytes.strip_prefix(b"r").map_or(0, |rest| rest.iter().take_while(|byte| **byte == b'#').count());
    match bytes {
        [b' ' | b'\t' | b'\n', ..] => (RonToken::Blank, 1),
        [b'/', b'/', ..] => (RonToken::Blank, text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => {
            let mut open: usize = 1;
            let mut end: usize = 2;
            while open > 0 && end < bytes.len() {
                let opens: bool = bytes[end..].starts_with(b"/*");
                let closes: bool = bytes[end..].starts_with(b"*/");
                open = open + usize::from(opens) - usize::from(closes);
                end += if opens || closes { 2 } else { 1 };
            }
            (RonToken::Blank, end)
        }
        [b'"', ..] => {
            let mut end: usize = 1;
            while end < bytes.len() && bytes[end] != b'"' {
                end += if bytes[end] == b'\\' { 2 } else { 1 };
            }
            (RonToken::Text, bytes.len().min(end + 1))
        }
        [b'r', ..] if bytes.get(hashes + 1) == Some(&b'"') => {
            let close: String = format!("\"{}", "#".repeat(hashes));
            let start: usize = hashes + 2;
            (RonToken::Text, text[start..].find(&close).map_or(text.len(), |end| start + end + close.len()))
        }
        _ => {
            let word: usize = text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len());
            (RonToken::Other, word.max(text.ceil_char_boundary(1)))
        }
    }
}
