//! `critters test`: judges each scenario's expectations on many seeds.

use crate::args::ThreadsOption;
use crate::check::as_json;
use crate::inputs::{FileKind, find};
use crate::output::{CliError, CliResult, counted, number, plain, print, print_stderr, report};
use critters::{Arena, Diagnostics, Expectation, Miss, Scenario};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::json;
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// The most failed seeds that the JSON output lists for one expectation.
const MAX_KEPT: usize = 100;
/// The most failed seeds that the text output lists for one expectation.
const MAX_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct TestOptions {
    /// Scenarios, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// FIRST-LAST, or a count that starts at 1
    #[arg(long, value_name = "RANGE", default_value = "1-20", value_parser = seeds)]
    seeds: RangeInclusive<u64>,
    #[command(flatten)]
    threads: ThreadsOption,
    /// Print the counts as one JSON object; those of several ranges add up
    #[arg(long)]
    json: bool,
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    const MAX_SEEDS: u64 = 1_000_000_000;
    let (first, last) = text.split_once('-').unwrap_or(("1", text));
    match (first.parse::<u64>(), last.parse::<u64>()) {
        (Ok(first), Ok(last)) if first <= last && last - first < MAX_SEEDS => Ok(first..=last),
        _ => Err(format!("expected a range like 101-200 or a count like 50, of 1 to {MAX_SEEDS} seeds")),
    }
}

/// How often one expectation passed, and some of the seeds on which it failed.
#[derive(Clone, Default)]
struct ExpectationScore {
    passed: u64,
    runs: u64,
    /// The lowest seeds that failed.
    misses: Vec<(u64, Miss)>,
}

impl ExpectationScore {
    fn add(mut self, other: Self) -> Self {
        self.misses.extend(other.misses);
        self.misses.sort_by_key(|(seed, _)| *seed);
        self.misses.truncate(MAX_KEPT);
        Self { passed: self.passed + other.passed, runs: self.runs + other.runs, ..self }
    }

    fn meets(&self, expectation: &Expectation) -> bool {
        (self.passed as f64 / self.runs as f64) as f32 >= expectation.rate()
    }
}

/// The score of each expectation of one scenario.
struct ScenarioResults<'a> {
    file: &'a Path,
    scores: Vec<(&'a Expectation, ExpectationScore)>,
}

pub fn scenarios(options: &TestOptions) -> CliResult {
    let mut scenarios = Vec::new();
    let mut refused = Vec::<Diagnostics>::new();
    let mut loader = crate::baking::loader();
    for file in find(&options.paths)?
        .into_iter()
        .filter(|file| FileKind::of(file) == FileKind::Ron || options.paths.contains(file))
    {
        match loader.check(&file) {
            Ok(Some(scenario)) if !scenario.expectations().is_empty() => {
                report(loader.warnings());
                scenarios.push((file, scenario));
            }
            Ok(_) if options.paths.contains(&file) => {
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

    let runs = options.seeds.end() - options.seeds.start() + 1;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} runs, {eta} left")?;
    let progress = ProgressBar::new(runs * scenarios.len() as u64).with_style(style);
    let pool = options.threads.pool()?;
    let mut all = Vec::new();
    for (file, scenario) in &scenarios {
        let scores = pool.install(|| sweep(scenario, options.seeds.clone(), &progress))?;
        let results = ScenarioResults { file, scores: scenario.expectations().iter().zip(scores).collect() };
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
        let seeds = [options.seeds.start(), options.seeds.end()];
        print(format_args!(
            "{}\n",
            json!({"version": 1, "ok": ok, "seeds": seeds, "scenarios": scenarios, "diagnostics": diagnostics})
        ))?;
    } else {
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

fn sweep(
    scenario: &Scenario,
    seeds: RangeInclusive<u64>,
    progress: &ProgressBar,
) -> Result<Vec<ExpectationScore>, critters::Error> {
    let play = |seed| {
        let verdicts = Arena::new(scenario, seed)?.judge();
        progress.inc(1);
        let score = |verdict: Result<(), Miss>| ExpectationScore {
            passed: verdict.is_ok().into(),
            runs: 1,
            misses: verdict.err().map(|miss| (seed, miss)).into_iter().collect(),
        };
        Ok(verdicts.into_iter().map(score).collect())
    };
    let nothing = || vec![ExpectationScore::default(); scenario.expectations().len()];
    seeds
        .into_par_iter()
        .map(play)
        .try_reduce(nothing, |a, b| Ok(a.into_iter().zip(b).map(|(a, b)| a.add(b)).collect()))
}

impl ScenarioResults<'_> {
    /// The command that shows one seed in the window.
    fn replay(&self, seed: u64) -> String {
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
        let failure = |(seed, miss): &(u64, Miss)| json!({"seed": seed, "time": miss.time(), "why": miss.to_string(), "replay": self.replay(*seed)});
        let expectation = |(expectation, score): &(&Expectation, ExpectationScore)| {
            json!({
                "expect": expectation.to_string(),
                "line": expectation.origin().line(),
                "rate": number(expectation.rate()),
                "passed": score.passed,
                "runs": score.runs,
                "ok": score.meets(expectation),
                "failures": score.misses.iter().map(failure).collect::<Vec<_>>(),
            })
        };
        json!({"file": self.file.to_string_lossy(), "expectations": self.scores.iter().map(expectation).collect::<Vec<_>>()})
    }
}

impl Display for ScenarioResults<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", plain(self.file.display()))?;
        for (expectation, score @ ExpectationScore { passed, runs, misses }) in &self.scores {
            let met = score.meets(expectation);
            let verdict = if met { "ok" } else { "FAILED" };
            let count = format!("{passed}/{runs}");
            writeln!(out, "  {verdict:<6} {count:>7} {:>3}%  {}", passed * 100 / runs, plain(expectation))?;
            if !met {
                writeln!(out, "         {} needs {:.0}%", plain(expectation.origin()), expectation.rate() * 100.0)?;
                for (seed, miss) in misses.iter().take(MAX_SHOWN) {
                    writeln!(out, "         seed {seed}, at {:.1} s: {}", miss.time(), plain(miss))?;
                    writeln!(out, "           {}", plain(self.replay(*seed)))?;
                }
            }
        }
        Ok(())
    }
}
