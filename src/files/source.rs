//! Gets the text of files, from disk or from memory, however an editor saved them.

use super::diagnostics::whole;
use super::report::Report;
use crate::base::{Name, Origin};
use crate::save::Holds;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

const MEBIBYTE: u64 = 1 << 20;
/// The most that one load reads, in all of its files together.
const MAX_BYTES: u64 = 128 * MEBIBYTE;
const MAX_FILES: usize = 1000;

/// Files held in memory, by their tidy names.
pub(super) type MemoryFiles = BTreeMap<String, Cow<'static, [u8]>>;

/// One file as text, with `\n` for every line ending.
#[derive(Clone)]
pub(super) struct SourceFile {
    pub path: PathBuf,
    pub name: Name,
    pub text: Name,
}

impl SourceFile {
    /// A text that is not a file.
    pub fn new(name: &str, text: &str, report: &Report) -> Self {
        let text: Name =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
        let source = Self { path: name.into(), name: name.into(), text };
        report.sources.borrow_mut().insert(source.name.clone(), source.text.clone());
        source
    }

    pub fn at(&self, line: usize, column: usize, length: usize) -> Origin {
        Origin { file: self.name.clone(), line: line as u32, column: column as u32, length: length as u32 }
    }

    /// The origin of the character at a byte offset. It takes a pass over the text.
    pub fn at_offset(&self, offset: usize) -> Origin {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        self.at(before.matches('\n').count() + 1, line.chars().count() + 1, 1)
    }

    /// The path that this file means by `relative`.
    pub fn beside(&self, relative: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
    }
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

/// What tells one version of a file on disk from the next. A missing file has none.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(Self { length: file.len(), modified: file.modified().ok(), created: file.created().ok() })
    }
}

/// What a loader keeps for the baking of levels.
#[derive(Clone, Debug, Default)]
pub(super) struct Baking {
    #[cfg(feature = "navmesh")]
    pub progress: Option<fn(f32)>,
    #[cfg(feature = "navmesh")]
    pub latest: Option<crate::terrain::NavMesh>,
}

/// Opens the files of one load.
pub(super) struct Files<'a> {
    memory: &'a MemoryFiles,
    /// Files that are not in memory are not looked for on disk.
    sealed: bool,
    pub report: &'a Report,
    /// Every file asked for, found or not, as it was just before reading.
    pub used: Vec<(PathBuf, Option<Stamp>)>,
    pub baking: Baking,
    bytes: u64,
}

impl<'a> Files<'a> {
    pub fn new(memory: &'a MemoryFiles, sealed: bool, report: &'a Report) -> Self {
        Self { memory, sealed, report, used: Vec::new(), baking: Baking::default(), bytes: 0 }
    }

    /// The same for every path that leads to one file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        (!self.sealed).then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| tidy(path).into())
    }

    /// Reads a file. If that fails, the error points to where it was named.
    pub fn open_bytes(&mut self, path: &Path, named_at: Option<&Origin>) -> Option<Cow<'a, [u8]>> {
        let name = tidy(path);
        match (self.read(path, &name), named_at) {
            (Ok(bytes), _) => Some(bytes),
            (Err(error), Some(at)) => {
                let help = "a path is relative to the file that names it".to_owned();
                let help = (error.kind() == io::ErrorKind::NotFound).then_some(help);
                self.report.error(at, format!("cannot read `{name}`: {error}"), help)
            }
            (Err(error), None) => self.report.error(&whole(name.into()), format!("cannot read it: {error}"), None),
        }
    }

    /// Likewise, as text.
    pub fn open(&mut self, path: &Path, named_at: Option<&Origin>) -> Option<SourceFile> {
        let (name, bytes) = (tidy(path), self.open_bytes(path, named_at)?);
        let text = decode(&bytes);
        if text.is_err() && (Holds::Arena.matches(&bytes) || Holds::Replay.matches(&bytes)) {
            let help = "`critters run` and `critters play` open it".to_owned();
            return self.report.error(&whole(name.into()), "this is a save or a replay, not a text file", Some(help));
        }
        let source = SourceFile::new(&name, text.as_ref().unwrap_or_else(|readable| readable), self.report);
        if text.is_err() {
            let help = "save it as UTF-8".to_owned();
            return self.report.error(&source.at_offset(source.text.len()), "this is not UTF-8 text", Some(help));
        }
        Some(SourceFile { path: path.to_owned(), ..source })
    }

    fn read(&mut self, path: &Path, name: &str) -> io::Result<Cow<'a, [u8]>> {
        if self.used.len() >= MAX_FILES {
            return Err(io::Error::other(format!("one load reads at most {MAX_FILES} files")));
        }
        self.used.push((path.to_owned(), (!self.sealed).then(|| Stamp::of(path)).flatten()));
        if self.sealed || self.memory.contains_key(name) {
            let missing = || io::Error::new(io::ErrorKind::NotFound, "the loader holds no such file");
            let bytes = self.memory.get(name).ok_or_else(missing)?;
            return self.charge(bytes.len() as u64).map(|()| Cow::Borrowed(&**bytes));
        }
        let file = fs::metadata(path)?;
        if !file.is_file() {
            return Err(io::Error::other(if file.is_dir() { "it is a folder" } else { "it is not an ordinary file" }));
        }
        self.charge(file.len())?;
        fs::read(path).map(Cow::Owned)
    }

    fn charge(&mut self, bytes: u64) -> io::Result<()> {
        if bytes > MAX_BYTES - self.bytes {
            return Err(io::Error::other(format!("one load reads at most {} MiB", MAX_BYTES / MEBIBYTE)));
        }
        self.bytes += bytes;
        Ok(())
    }
}

/// UTF-8, or UTF-16 with a byte order mark. The error holds the text before the first thing that is neither.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cow<'_, str>> {
    let (body, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, body @ ..] => (body, u16::from_le_bytes),
        [0xfe, 0xff, body @ ..] => (body, u16::from_be_bytes),
        _ => {
            let body = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            let valid = body.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            // UTF-16 without its mark is full of zeros.
            let text = valid.split('\0').next().unwrap_or_default();
            return if text.len() == body.len() { Ok(text.into()) } else { Err(text.into()) };
        }
    };
    let (pairs, odd) = body.as_chunks();
    let text: String = char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok).collect();
    if odd.is_empty() && text.encode_utf16().count() == pairs.len() { Ok(text.into()) } else { Err(text.into()) }
}
