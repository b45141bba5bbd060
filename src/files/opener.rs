//! Opens the files of one load, from disk or from memory, within its limits.

use super::bake_cache::BakeCache;
use super::report::DiagnosticCollector;
use super::source::{SourceFile, decode, tidy, whole_file};
use crate::base::Origin;
use crate::save::FileKind;
use litemap::LiteMap;
use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

const MEBIBYTE: u64 = 1 << 20;
/// The most bytes that one load reads, in all of its files together.
const MAX_BYTES: u64 = 128 * MEBIBYTE;
const MAX_FILES: usize = 1000;

/// Files held in memory, by their normalized paths.
pub(super) type MemoryFiles = HashMap<String, Cow<'static, [u8]>>;

/// The size and times of a file on disk, which show whether it has changed. A missing file has no stamp.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct FileStamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl FileStamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(Self { length: file.len(), modified: file.modified().ok(), created: file.created().ok() })
    }
}

/// Opens the files of one load.
pub(super) struct FileOpener<'a> {
    memory: &'a MemoryFiles,
    /// Whether files are read only from memory, and never from disk.
    is_memory_only: bool,
    pub report: &'a DiagnosticCollector,
    /// The path of every file asked for, found or not, with its stamp from just before it was read.
    pub requested: Vec<(PathBuf, Option<FileStamp>)>,
    pub baking: BakeCache,
    /// The numbers to use in place of those in the RON files, by their paths.
    pub numbers: LiteMap<String, f64>,
    /// The size of all the files read so far, toward [`MAX_BYTES`].
    bytes_read: u64,
}

impl<'a> FileOpener<'a> {
    pub fn new(memory: &'a MemoryFiles, is_memory_only: bool, report: &'a DiagnosticCollector) -> Self {
        Self {
            memory,
            is_memory_only,
            report,
            requested: Vec::new(),
            baking: BakeCache::default(),
            numbers: LiteMap::new(),
            bytes_read: 0,
        }
    }

    /// A file's canonical path, which is the same for every path that leads to that file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        let on_disk: Option<PathBuf> = if self.is_memory_only { None } else { path.canonicalize().ok() };
        on_disk.unwrap_or_else(|| tidy(path).into())
    }

    /// Reads a file. If that fails, the error points to where it was named.
    pub fn open_bytes(&mut self, path: &Path, named_at: Option<&Origin>) -> Option<Cow<'a, [u8]>> {
        let name = tidy(path);
        match (self.read(path, &name), named_at) {
            (Ok(bytes), _) if bytes.starts_with(b"version https://git-lfs") => {
                self.refuse(path, "this is only a Git LFS pointer to the file; fetch that with `git lfs pull`")
            }
            (Ok(bytes), _) => Some(bytes),
            (Err(error), Some(at)) => {
                let help = "a path is relative to the file that names it".to_owned();
                let help = (error.kind() == io::ErrorKind::NotFound).then_some(help);
                self.report.error(at, format!("cannot read `{name}`: {error}"), help)
            }
            (Err(error), None) => self.refuse(path, &format!("cannot read it: {error}")),
        }
    }

    /// Reads a file as text. If that fails, the error points to where the file was named.
    pub fn open(&mut self, path: &Path, named_at: Option<&Origin>) -> Option<SourceFile> {
        let bytes = self.open_bytes(path, named_at)?;
        self.text(path, &bytes)
    }

    /// Reads a file as text, and replaces invalid bytes. This is for OBJ files, whose names and comments may be in any
    /// code page.
    #[cfg(feature = "navmesh")]
    pub fn open_lossy(&mut self, path: &Path, named_at: Option<&Origin>) -> Option<SourceFile> {
        let bytes = self.open_bytes(path, named_at)?;
        let text = decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes));
        Some(SourceFile::new(&tidy(path), &text, self.report))
    }

    /// Decodes the bytes of a file as text, or reports why they are not text.
    pub fn text(&self, path: &Path, bytes: &[u8]) -> Option<SourceFile> {
        let text = decode(bytes);
        if text.is_err() && (FileKind::Arena.matches(bytes) || FileKind::Replay.matches(bytes)) {
            let help = "`critters run` and `critters play` open it".to_owned();
            return self.report.error(&whole_file(path), "this is a save or a replay, not a text file", Some(help));
        }
        if text.is_err() && FileKind::Ai.matches(bytes) {
            let help = "the game that saved it opens it, with `Ai::load`".to_owned();
            return self.report.error(&whole_file(path), "this is a save of minds, not a text file", Some(help));
        }
        let source = SourceFile::new(&tidy(path), text.as_ref().unwrap_or_else(|readable| readable), self.report);
        if text.is_err() {
            let help = "save it as UTF-8".to_owned();
            return self.report.error(&source.at_offset(source.text.len()), "this is not UTF-8 text", Some(help));
        }
        Some(SourceFile { path: path.to_owned(), ..source })
    }

    /// Records an error about a whole file, and returns `None`.
    pub fn refuse<T>(&self, path: &Path, message: &str) -> Option<T> {
        self.report.error(&whole_file(path), message, None)
    }

    /// Unwraps a result, or records its error as one about a whole file and returns `None`.
    #[cfg(feature = "navmesh")]
    pub fn ok_or_refuse<T>(&self, path: &Path, result: Result<T, impl ToString>) -> Option<T> {
        result.map_or_else(|error| self.refuse(path, &error.to_string()), Some)
    }

    /// Reads a file from memory, where it is held under `name`, or else from disk.
    fn read(&mut self, path: &Path, name: &str) -> io::Result<Cow<'a, [u8]>> {
        if self.requested.len() >= MAX_FILES {
            return Err(io::Error::other(format!("one load reads at most {MAX_FILES} files")));
        }
        let stamp: Option<FileStamp> = if self.is_memory_only { None } else { FileStamp::of(path) };
        self.requested.push((path.to_owned(), stamp));
        if self.is_memory_only || self.memory.contains_key(name) {
            let missing = || io::Error::new(io::ErrorKind::NotFound, "the loader holds no such file");
            let bytes = self.memory.get(name).ok_or_else(missing)?;
            self.charge(bytes.len() as u64)?;
            return Ok(Cow::Borrowed(&**bytes));
        }
        let file = fs::metadata(path)?;
        if !file.is_file() {
            return Err(io::Error::other(if file.is_dir() { "it is a folder" } else { "it is not an ordinary file" }));
        }
        self.charge(file.len())?;
        fs::read(path).map(Cow::Owned)
    }

    /// Counts the bytes of a file before it is read, and fails if the load would exceed [`MAX_BYTES`].
    fn charge(&mut self, bytes: u64) -> io::Result<()> {
        if bytes > MAX_BYTES - self.bytes_read {
            return Err(io::Error::other(format!("one load reads at most {} MiB", MAX_BYTES / MEBIBYTE)));
        }
        self.bytes_read += bytes;
        Ok(())
    }
}
