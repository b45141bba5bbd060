//! `critters sweep`: judges a scenario while some of its numbers vary.

mod axis;
mod plot;
mod results;

use crate::args::ThreadsOption;
use crate::output::{CliResult, file_error, print, report};
use crate::output_paths::{self, OutputPath};
use crate::scoring::{SeedsOption, score};
use axis::{Axis, combinations, round_value};
use critters::{Loader, Scenario};
use indicatif::ProgressBar;
use rayon::prelude::*;
use results::{Point, Search, SweepResults};
use std::path::PathBuf;

/// This many points are loaded and played at once, which keeps the cores busy even with few seeds.
const BATCH: usize = 16;
/// A search halves its range this many times.
const HALVINGS: usize = 8;

#[derive(clap::Args)]
pub struct SweepOptions {
    /// A scenario that has an `expect` list
    file: PathBuf,
    /// A number and its values: species.wolf.health=40,100 or squads.pack.count=2..10:2. Several are tried in all combinations
    #[arg(long = "set", value_name = "PATH=VALUES", required = true)]
    axes: Vec<Axis>,
    /// Search between the ends of the first --set for the value at which an expectation holds at this rate
    #[arg(long, value_name = "RATE", value_parser = rate)]
    find: Option<f64>,
    /// The expectation that --find goes by, counted from 1
    #[arg(long, value_name = "N", default_value = "1", requires = "find")]
    expectation: std::num::NonZeroUsize,
    #[command(flatten)]
    seeds: SeedsOption,
    #[command(flatten)]
    threads: ThreadsOption,
    /// Print the counts as one JSON object; those of several ranges of seeds add up
    #[arg(long)]
    json: bool,
    /// Draw each rate against the first number
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| *rate > 0.0 && *rate <= 1.0).ok_or("expected a share above 0 and up to 1, like 0.5")
}

/// Loads and plays the points of one sweep.
struct Sweep<'a> {
    options: &'a SweepOptions,
    loader: Loader,
    progress: ProgressBar,
}

pub fn run(options: &SweepOptions) -> CliResult {
    let all: Vec<Vec<f64>> = combinations(&options.axes)?;
    let mut sweep = Sweep { options, loader: crate::baking::loader(), progress: ProgressBar::hidden() };
    // A wrong value is reported before any time is spent on playing.
    let scenario: Scenario = sweep.load(&all[0])?;
    report(sweep.loader.warnings());
    for values in &all[1..] {
        sweep.load(values)?;
    }
    if scenario.expectations().len() < options.expectation.get() {
        return Err(file_error(&options.file)(format!("its `expect` list has no entry {}", options.expectation)));
    }
    let sources: Vec<PathBuf> = sweep.loader.files().map(PathBuf::from).collect();
    output_paths::check(sources.iter(), &[OutputPath::text(options.plot.as_deref())])?;

    let point_count: usize = if options.find.is_some() { 2 + HALVINGS } else { all.len() };
    sweep.progress = options.seeds.progress_bar(point_count)?;
    let (points, search) = options.threads.pool()?.install(|| match options.find {
        Some(rate) => sweep.search(rate).map(|(points, search)| (points, Some(search))),
        None => sweep.play(&all).map(|points| (points, None)),
    })?;
    sweep.progress.finish_and_clear();

    let results = SweepResults { axes: &options.axes, expectations: scenario.expectations(), points, search };
    if options.json {
        print(format_args!("{}\n", results.as_json(&options.seeds)))?
    } else {
        print(&results)?
    }
    if let Some(path) = &options.plot {
        output_paths::write_text(path, &plot::Plot(&results).to_string())?;
    }
    Ok(())
}

impl Sweep<'_> {
    /// Loads the scenario with one value for each axis.
    fn load(&mut self, values: &[f64]) -> CliResult<Scenario> {
        for (axis, value) in self.options.axes.iter().zip(values) {
            self.loader.set_number(&axis.path, *value);
        }
        Ok(self.loader.scenario(&self.options.file)?)
    }

    /// Judges the scenario with each set of values, on all seeds.
    fn play(&mut self, all: &[Vec<f64>]) -> CliResult<Vec<Point>> {
        let mut points: Vec<Point> = Vec::new();
        for batch in all.chunks(BATCH) {
            let scenarios: Vec<Scenario> = batch.iter().map(|values| self.load(values)).collect::<CliResult<_>>()?;
            let seeds: &SeedsOption = &self.options.seeds;
            let progress: &ProgressBar = &self.progress;
            let play = |(scenario, values): (&Scenario, &Vec<f64>)| {
                Ok(Point { values: values.clone(), scores: score(scenario, seeds, false, progress)?.expectations })
            };
            points.extend(scenarios.par_iter().zip(batch).map(play).collect::<Result<Vec<Point>, critters::Error>>()?);
        }
        Ok(points)
    }

    /// Halves the range of the first number again and again, and keeps the half in which the rate comes to be met.
    fn search(&mut self, rate: f64) -> CliResult<(Vec<Point>, Search)> {
        let axis: &Axis = &self.options.axes[0];
        let fixed: &[Axis] = &self.options.axes[1..];
        if axis.values.len() < 2 || fixed.iter().any(|other| other.values.len() > 1) {
            return Err("--find needs a range in the first --set, and one value in each other".into());
        }
        let nth: usize = self.options.expectation.get() - 1;
        let at = |value: f64| Vec::from_iter([value].into_iter().chain(fixed.iter().map(|other| other.values[0])));
        let is_met = |point: &Point| point.scores[nth].rate() >= rate;
        let ends: [f64; 2] = [f64::min, f64::max].map(|pick| axis.values.iter().copied().fold(axis.values[0], pick));
        let mut points: Vec<Point> = self.play(&ends.map(at))?;
        let mut bracket: Option<[f64; 2]> = match [is_met(&points[0]), is_met(&points[1])] {
            [false, true] => Some(ends),
            [true, false] => Some([ends[1], ends[0]]),
            _ => None,
        };
        for _ in 0..HALVINGS {
            let Some(missed_and_met) = &mut bracket else { break };
            let middle: f64 = round_value(missed_and_met[0].midpoint(missed_and_met[1]), axis.is_whole);
            if missed_and_met.contains(&middle) {
                break;
            }
            points.extend(self.play(&[at(middle)])?);
            missed_and_met[usize::from(points.last().is_some_and(is_met))] = middle;
        }
        points.sort_by(|a, b| a.values[0].total_cmp(&b.values[0]));
        Ok((points, Search { expectation: nth, rate, bracket }))
    }
}
