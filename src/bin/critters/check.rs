//! `critters check`: reports the mistakes in scenarios, bestiaries and maps.

use crate::inputs::{FileKind, find};
use crate::output::{CliError, CliResult, counted, print, print_stderr};
use critters::Diagnostic;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct CheckOptions {
    /// Files, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Print the diagnostics as one JSON object, for an editor
    #[arg(long)]
    json: bool,
}

pub fn files(options: &CheckOptions) -> CliResult {
    let mut files = find(&options.paths)?;
    // Maps come last. A scenario can say which tiles of its map are walls, so a map that a scenario uses is checked
    // only as part of that scenario.
    files.sort_by_key(|file| FileKind::of(file) != FileKind::Ron);
    let mut used = HashSet::new();
    let mut loader = crate::baking::loader();
    loader.without_a_game();
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    for file in &files {
        if FileKind::of(file) != FileKind::Ron && file.canonicalize().is_ok_and(|file| used.contains(&file)) {
            continue;
        }
        let diagnostics = loader.check(file).err().unwrap_or_else(|| loader.warnings().clone());
        used.extend(loader.files().flat_map(fs::canonicalize));
        // An included file is reported once, however many files include it.
        for diagnostic in diagnostics.iter() {
            if seen.insert(diagnostic.to_string()) {
                found.push(diagnostic.clone());
            }
        }
    }
    let errors = found.iter().filter(|each| each.is_error()).count();
    let warnings = found.len() - errors;
    if options.json {
        let diagnostics: Vec<_> = found.iter().map(as_json).collect();
        let all = json!({"version": 1, "files": files.len(), "errors": errors, "warnings": warnings, "diagnostics": diagnostics});
        print(format_args!("{all}\n"))?;
    } else {
        for each in &found {
            print_stderr(format_args!("{each}\n"));
        }
        print_stderr(format_args!(
            "{} checked: {}, {}",
            counted(files.len(), "file"),
            counted(errors, "error"),
            counted(warnings, "warning")
        ));
    }
    if errors == 0 { Ok(()) } else { Err(CliError::Reported) }
}

/// A diagnostic as `check --json` and `test --json` print it.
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
