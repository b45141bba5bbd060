//! `critters test`: judges each scenario's expectations on many seeds.

use crate::args::ThreadsOption;
use crate::check::as_json;
use crate::coverage::Coverage;
use crate::inputs::{FileKind, find};
use crate::output::{CliError, CliResult, counted, number, plain, print, print_stderr, report};
use crate::scoring::{ExpectationScore, SeedsOption, score};
use critters::{Diagnostics, Expectation, Miss, Scenario};
use serde_json::json;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

/// The most failed seeds that the text output lists for one expectation.
const MAX_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct TestOptions {
    /// Scenarios, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    seeds: SeedsOption,
    #[command(flatten)]
    threads: ThreadsOption,
    /// Print the counts as one JSON object; those of several ranges add up
    #[arg(long)]
    json: bool,
    /// Name each step that ran on no seed
    #[arg(long)]
    coverage: bool,
}

/// The score of each expectation of one scenario.
struct ScenarioResults<'a> {
    file: &'a Path,
    scores: Vec<(&'a Expectation, ExpectationScore)>,
}

/// What came of loading the files to test.
struct LoadedFiles {
    /// The scenarios that have expectations, each with its file.
    scenarios: Vec<(PathBuf, Scenario)>,
    /// The errors of each file that did not load.
    refused: Vec<Diagnostics>,
}

/// Loads the scenarios in some files and folders, and reports their warnings and errors.
fn load(paths: &[PathBuf]) -> CliResult<LoadedFiles> {
    let mut scenarios = Vec::new();
    let mut refused = Vec::<Diagnostics>::new();
    let mut loader = crate::baking::loader();
    let may_be_scenario = |file: &PathBuf| FileKind::of(file) == FileKind::Ron || paths.contains(file);
    for file in find(paths)?.into_iter().filter(may_be_scenario) {
        match loader.check(&file) {
            Ok(Some(scenario)) if !scenario.expectations().is_empty() => {
                report(loader.warnings());
                scenarios.push((file, scenario));
            }
            Ok(_) if paths.contains(&file) => {
                print_stderr(format_args!("warning: {} has no `expect` list", plain(file.display())))
            }
            Ok(_) => {}
            Err(errors) if refused.contains(&errors) => {}
            Err(errors) => refused.push(errors),
        }
    }
    for errors in &refused {
        report(errors);
    }
    if scenarios.is_empty() && refused.is_empty() {
        return Err("nothing to test: no scenario here has an `expect` list".into());
    }
    Ok(LoadedFiles { scenarios, refused })
}

pub fn scenarios(options: &TestOptions) -> CliResult {
    let LoadedFiles { scenarios, refused } = load(&options.paths)?;
    let runs: u64 = options.seeds.count();
    let progress = options.seeds.progress_bar(scenarios.len())?;
    let mut coverage: Option<Coverage> = options.coverage.then(Coverage::default);
    let pool = options.threads.pool()?;
    let mut all = Vec::new();
    for (file, scenario) in &scenarios {
        let scores = pool.install(|| score(scenario, &options.seeds, options.coverage, &progress))?;
        if let Some(coverage) = &mut coverage {
            coverage.add(scenario, &scores.started);
        }
        let results =
            ScenarioResults { file, scores: scenario.expectations().iter().zip(scores.expectations).collect() };
        if !options.json {
            progress.suspend(|| print(&results))?;
        }
        all.push(results);
    }
    progress.finish_and_clear();

    let scores = all.iter().flat_map(|results| &results.scores);
    let total = scores.clone().count();
    let met = scores.filter(|(expectation, score)| score.meets(expectation)).count();
    let ok = met == total && refused.is_empty();
    if options.json {
        let scenarios: Vec<_> = all.iter().map(ScenarioResults::as_json).collect();
        let diagnostics: Vec<_> = refused.iter().flatten().map(as_json).collect();
        let seeds = options.seeds.as_json();
        let mut all =
            json!({"version": 1, "ok": ok, "seeds": seeds, "scenarios": scenarios, "diagnostics": diagnostics});
        if let Some(coverage) = coverage {
            all["coverage"] = coverage.as_json();
        }
        print(format_args!("{all}\n"))?;
    } else {
        if let Some(coverage) = coverage {
            print(coverage)?;
        }
        let unloaded = if refused.is_empty() {
            String::new()
        } else {
            format!("; {} did not load", counted(refused.len(), "file"))
        };
        print(format_args!(
            "{met} of {} met, on {}{unloaded}\n",
            counted(total, "expectation"),
            counted(runs, "seed")
        ))?;
    }
    if ok { Ok(()) } else { Err(CliError::Reported) }
}

impl ScenarioResults<'_> {
    /// The command that shows one seed in the window.
    fn play_command(&self, seed: u64) -> String {
        let file = self.file.display().to_string();
        let file = if file.starts_with('-') { format!("./{file}") } else { file };
        let is_plain = file.chars().all(|letter| letter.is_alphanumeric() || "._-/".contains(letter));
        let file = match is_plain {
            true => file,
            false if cfg!(windows) => format!("\"{file}\""),
            false => format!("'{}'", file.replace('\'', r"'\''")),
        };
        format!("critters play {file} --seed {seed}")
    }

    fn as_json(&self) -> serde_json::Value {
        let failure = |(seed, miss): &(u64, Miss)| json!({"seed": seed, "time": miss.time(), "why": miss.to_string(), "replay": self.play_command(*seed)});
        let expectation = |(expectation, score): &(&Expectation, ExpectationScore)| {
            let mut entry = score.as_json(expectation);
            entry["rate"] = number(expectation.rate()).into();
            entry["highest_rate"] = number(expectation.highest_rate()).into();
            entry["ok"] = score.meets(expectation).into();
            entry["failures"] = score.misses.iter().map(failure).collect();
            entry
        };
        let expectations: Vec<serde_json::Value> = self.scores.iter().map(expectation).collect();
        json!({"file": self.file.to_string_lossy(), "expectations": expectations})
    }
}

impl Display for ScenarioResults<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", plain(self.file.display()))?;
        for (expectation, score @ ExpectationScore { passed, runs, misses }) in &self.scores {
            let met = score.meets(expectation);
            let verdict = if met { "ok" } else { "FAILED" };
            let count = format!("{passed}/{runs}");
            writeln!(out, "  {verdict:<6} {count:>7} {}  {}", score.in_percent(), plain(expectation))?;
            if !met {
                let [least, most] = [expectation.rate(), expectation.highest_rate()].map(|rate| rate * 100.0);
                let up_to: String = if most < 100.0 { format!(" to {most:.0}%") } else { String::new() };
                writeln!(out, "         {} needs {least:.0}%{up_to}", plain(expectation.origin()))?;
                for (seed, miss) in misses.iter().take(MAX_SHOWN) {
                    writeln!(out, "         seed {seed}, at {:.1} s: {}", miss.time(), plain(miss))?;
                    writeln!(out, "           {}", plain(self.play_command(*seed)))?;
                }
            }
        }
        Ok(())
    }
}
