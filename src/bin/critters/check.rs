//! `critters check`.

use crate::output::{CliError, CliResult, about, counted, print, say};
use critters::Diagnostic;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// Files, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Print the diagnostics as one JSON object, for an editor
    #[arg(long)]
    json: bool,
}

pub fn files(options: &Options) -> CliResult {
    let mut files = find(&options.paths)?;
    // A map is checked as its scenario reads it, since that may name its walls. So maps come last.
    files.sort_by_key(|file| !is_ron(file));
    let mut used = HashSet::new();
    let mut loader = crate::baking::loader();
    loader.without_a_game();
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for file in &files {
        if !is_ron(file) && file.canonicalize().is_ok_and(|file| used.contains(&file)) {
            continue;
        }
        let diagnostics = loader.check(file).err().unwrap_or_else(|| loader.warnings().clone());
        used.extend(loader.files().flat_map(fs::canonicalize));
        // An included file is reported once, however many files include it.
        found.extend(diagnostics.iter().filter(|each| seen.insert(each.to_string())).cloned());
    }
    let errors = found.iter().filter(|each| each.is_error()).count();
    let warnings = found.len() - errors;
    if options.json {
        let diagnostics: Vec<_> = found.iter().map(as_json).collect();
        let all = json!({"version": 1, "files": files.len(), "errors": errors, "warnings": warnings, "diagnostics": diagnostics});
        print(format_args!("{all}\n"))?;
    } else {
        found.iter().for_each(|each| say(format_args!("{each}\n")));
        say(format_args!(
            "{} checked: {}, {}",
            counted(files.len(), "file"),
            counted(errors, "error"),
            counted(warnings, "warning")
        ));
    }
    if errors == 0 { Ok(()) } else { Err(CliError::Reported) }
}

pub fn as_json(diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "file": diagnostic.file(),
        "line": diagnostic.origin().map(|origin| origin.line()),
        "column": diagnostic.origin().map(|origin| origin.column()),
        "length": diagnostic.length(),
        "message": diagnostic.message(),
        "help": diagnostic.help(),
    })
}

/// Each named file, and what the folders hold of ours, in the order of their names.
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
            return Err(about(path)("this folder holds no scenario, bestiary or map"));
        }
    }
    Ok(files)
}

fn search(folder: &Path, files: &mut Vec<PathBuf>) -> CliResult {
    let mut entries: Vec<_> =
        fs::read_dir(folder).and_then(Iterator::collect::<io::Result<_>>).map_err(about(folder))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        let path = path.strip_prefix(".").unwrap_or(&path);
        // A link to a folder is not followed, so the search cannot go round in circles.
        if !entry.file_type().map_err(about(path))?.is_dir() {
            files.extend(is_ours(path).then(|| path.to_owned()));
        } else if !path.join("CACHEDIR.TAG").exists() {
            search(path, files)?;
        }
    }
    Ok(())
}

pub fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
}

/// A game's folders hold other RON files too. One is passed over if it starts with the name of another type.
fn is_ours(path: &Path) -> bool {
    const ENOUGH_BYTES: u64 = 4096;
    match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("map" | "tmx" | "tmj") => true,
        Some("ron") if path.is_file() => {
            let mut start = Vec::new();
            _ = File::open(path).and_then(|file| file.take(ENOUGH_BYTES).read_to_end(&mut start));
            let start = String::from_utf8_lossy(&start);
            let first = start.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
            let name = first.and_then(|line| line.split_once('(')).map_or("", |(name, _)| name.trim());
            let is_near = |ours| strsim::osa_distance(name, ours) <= 2;
            name.is_empty() || !name.chars().all(char::is_alphanumeric) || is_near("Scenario") || is_near("Bestiary")
        }
        _ => false,
    }
}
