//! Finds the files that a command is given, and tells their kinds apart.

use crate::output::{CliResult, file_error};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The kinds of file that the commands tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Ron,
    Grid,
    Level,
    Other,
}

impl FileKind {
    /// Tells a file's kind by its extension. `.json` is too common to be taken for a Tiled map.
    pub fn of(path: &Path) -> Self {
        match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("ron") => Self::Ron,
            Some("map" | "tmx" | "tmj") => Self::Grid,
            Some("obj" | "gltf" | "glb") => Self::Level,
            _ => Self::Other,
        }
    }
}

/// Lists each named file, and the scenarios, bestiaries and maps in each named folder, sorted by name.
pub fn find(paths: &[PathBuf]) -> CliResult<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        if path.is_dir() {
            search(path, &mut files)?
        } else {
            files.push(path.clone())
        }
        if files.len() == before {
            return Err(file_error(path)("this folder holds no scenario, bestiary or map"));
        }
    }
    Ok(files)
}

/// Adds the scenarios, bestiaries and maps in a folder and below it. Hidden entries and folders of caches are skipped.
fn search(folder: &Path, files: &mut Vec<PathBuf>) -> CliResult {
    let mut entries: Vec<_> =
        fs::read_dir(folder).and_then(Iterator::collect::<io::Result<_>>).map_err(file_error(folder))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        let path = path.strip_prefix(".").unwrap_or(&path);
        // A link to a folder is not followed, so the search cannot go round in circles.
        if !entry.file_type().map_err(file_error(path))?.is_dir() {
            if is_critters_file(path) {
                files.push(path.to_owned());
            }
        } else if !path.join("CACHEDIR.TAG").exists() {
            search(path, files)?;
        }
    }
    Ok(())
}

/// Whether a file found in a folder is a scenario, bestiary or grid map. A game's folders hold other RON files too,
/// so one that starts with another type's name is skipped. Models are skipped as well, since most are not levels.
fn is_critters_file(path: &Path) -> bool {
    const ENOUGH_BYTES: u64 = 4096;
    match FileKind::of(path) {
        FileKind::Grid => true,
        FileKind::Ron if path.is_file() => {
            let mut start = Vec::new();
            _ = File::open(path).and_then(|file| file.take(ENOUGH_BYTES).read_to_end(&mut start));
            is_critters_text(&String::from_utf8_lossy(&start))
        }
        FileKind::Ron | FileKind::Level | FileKind::Other => false,
    }
}

/// Whether a RON text is meant as a scenario or a bestiary, which it is unless it starts with the name of another type.
pub fn is_critters_text(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
    let name = first.and_then(|line| line.split_once('(')).map_or("", |(name, _)| name.trim());
    let is_near = |ours| strsim::osa_distance(name, ours) <= 2;
    name.is_empty() || !name.chars().all(char::is_alphanumeric) || is_near("Scenario") || is_near("Bestiary")
}
