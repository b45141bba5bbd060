//! Plays a scenario on many seeds, and counts how often each expectation holds.

use crate::output::CliResult;
use critters::{Arena, Expectation, Miss, Origin, Progress, Scenario};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The most failed seeds that are kept for one expectation.
const MAX_KEPT: usize = 100;

#[derive(clap::Args)]
pub struct SeedsOption {
    /// FIRST-LAST, or a count that starts at 1
    #[arg(long = "seeds", value_name = "RANGE", default_value = "1-20", value_parser = seeds)]
    pub range: RangeInclusive<u64>,
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    const MAX_SEEDS: u64 = 1_000_000_000;
    let (first, last) = text.split_once('-').unwrap_or(("1", text));
    match (first.parse::<u64>(), last.parse::<u64>()) {
        (Ok(first), Ok(last)) if first <= last && last - first < MAX_SEEDS => Ok(first..=last),
        _ => Err(format!("expected a range like 101-200 or a count like 50, of 1 to {MAX_SEEDS} seeds")),
    }
}

impl SeedsOption {
    pub fn count(&self) -> u64 {
        self.range.end() - self.range.start() + 1
    }

    pub fn as_json(&self) -> Value {
        json!([self.range.start(), self.range.end()])
    }

    /// A progress bar for playing this many scenarios on all the seeds.
    pub fn progress_bar(&self, scenarios: usize) -> CliResult<ProgressBar> {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} runs, {eta} left")?;
        Ok(ProgressBar::new(self.count() * scenarios as u64).with_style(style))
    }
}

/// How often one expectation passed, and some of the seeds on which it failed.
#[derive(Clone, Default)]
pub struct ExpectationScore {
    pub passed: u64,
    pub runs: u64,
    /// The lowest seeds that failed.
    pub misses: Vec<(u64, Miss)>,
}

impl ExpectationScore {
    fn add(mut self, other: Self) -> Self {
        self.misses.extend(other.misses);
        self.misses.sort_by_key(|(seed, _)| *seed);
        self.misses.truncate(MAX_KEPT);
        Self { passed: self.passed + other.passed, runs: self.runs + other.runs, ..self }
    }

    pub fn rate(&self) -> f64 {
        self.passed as f64 / self.runs as f64
    }

    /// Whether the share of seeds that passed lies in the range that an expectation asks for.
    pub fn meets(&self, expectation: &Expectation) -> bool {
        (expectation.rate()..=expectation.highest_rate()).contains(&(self.rate() as f32))
    }

    /// The range in which the true rate lies with 95% confidence, by Wilson's score interval.
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.96;
        let rate: f64 = self.rate();
        let spread: f64 = Z * Z / self.runs as f64;
        let half: f64 = (spread * rate * (1.0 - rate) + spread * spread / 4.0).sqrt();
        [-half, half].map(|side| ((rate + spread / 2.0 + side) / (1.0 + spread) * 1e4).round().abs() / 1e4)
    }

    /// The rate and its interval as text of a fixed width, such as ` 85% (64-95%)  `.
    pub fn in_percent(&self) -> String {
        let [low, high] = self.interval().map(|end| (end * 100.0).round());
        format!("{:>3}% {:<9}", self.passed * 100 / self.runs, format!("({low}-{high}%)"))
    }

    pub fn as_json(&self, expectation: &Expectation) -> Value {
        json!({
            "expect": expectation.to_string(),
            "line": expectation.origin().line(),
            "passed": self.passed,
            "runs": self.runs,
            "interval": self.interval(),
        })
    }
}

/// What came of one scenario on some seeds.
pub struct Scores {
    /// A score for each expectation.
    pub expectations: Vec<ExpectationScore>,
    /// The steps that started on any seed, if that was asked for.
    pub started: BTreeSet<Origin>,
}

/// Judges a scenario on each seed, on all threads of the current pool. With `notes_steps`, it plays each match up to
/// the last deadline, and notes which steps started.
pub fn score(
    scenario: &Scenario,
    seeds: &SeedsOption,
    notes_steps: bool,
    progress: &ProgressBar,
) -> Result<Scores, critters::Error> {
    let last_deadline: f32 = scenario.expectations().iter().map(Expectation::deadline).fold(0.0, f32::max);
    let play = |seed: u64| {
        let mut started: BTreeSet<Origin> = BTreeSet::new();
        let mut note_steps = |arena: &Arena| {
            if notes_steps {
                let reports = arena.ai().step_reports().iter();
                started.extend(reports.filter(|it| it.progress == Progress::Started).map(|it| it.origin.clone()));
            }
        };
        let mut arena = Arena::new(scenario, seed)?;
        let verdicts = arena.judge_with(&mut note_steps);
        while notes_steps && (arena.ticks() as f32) < last_deadline * Arena::TICK_RATE as f32 {
            arena.tick();
            note_steps(&arena);
        }
        progress.inc(1);
        let score = |verdict: Result<(), Miss>| ExpectationScore {
            passed: verdict.is_ok().into(),
            runs: 1,
            misses: verdict.err().map(|miss| (seed, miss)).into_iter().collect(),
        };
        Ok(Scores { expectations: verdicts.into_iter().map(score).collect(), started })
    };
    let nothing = || Scores {
        expectations: vec![ExpectationScore::default(); scenario.expectations().len()],
        started: BTreeSet::new(),
    };
    seeds.range.clone().into_par_iter().map(play).try_reduce(nothing, |a, b| {
        let expectations = a.expectations.into_iter().zip(b.expectations).map(|(a, b)| a.add(b)).collect();
        Ok(Scores { expectations, started: &a.started | &b.started })
    })
}
