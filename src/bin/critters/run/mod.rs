//! `critters run`: plays a match without a window, and writes its results.

mod backdrop;
mod goal_chart;
mod history;
mod landmarks;
mod picture;
mod recorded;
mod script_events;
mod step_tally;
mod style;
mod summary;
mod trace;
mod viewport;

use crate::args::{SEED, ThreadsOption};
use crate::output::{CliResult, INEXACT_REPLAY, file_error, print, print_stderr, report, warn};
use crate::output_paths::{self, OutputPath};
use crate::reinforcements::ReinforcementWatch;
use backdrop::Backdrop;
use critters::{Arena, Recording, Replay, Settings};
use history::RunHistory;
use picture::RunPicture;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Instant;
use summary::{RunSummary, TickTimes};
use trace::TraceWriter;

const DEFAULT_SECONDS: f64 = 60.0;
const MAX_SECONDS: f64 = 1e6;

#[derive(clap::Args)]
pub struct RunOptions {
    /// A scenario, a save, a replay or a recording
    file: PathBuf,
    /// How long to play [default: 60, or all of a replay or a recording]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f64>,
    /// Decides every random choice in a scenario [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadsOption,
    /// Print the outcome as one JSON object
    #[arg(long)]
    json: bool,
    /// Draw the map, the footprints and each creature's goals over time
    #[arg(long, value_name = "OUT.svg")]
    picture: Option<PathBuf>,
    /// Write the creatures and events as JSON Lines
    #[arg(long, value_name = "OUT")]
    trace: Option<PathBuf>,
    /// How often the trace gets a line
    #[arg(long, value_name = "TICKS", default_value = "1", requires = "trace")]
    every: NonZeroU32,
    /// Save the match at the end
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("expected a number from 0 to {MAX_SECONDS}"))
}

/// The match being run, and the replay that drives or records it.
struct RunningMatch {
    arena: Arena,
    /// The replay that is being played or recorded. Past its end, play goes on and is added to it.
    replay: Option<Replay>,
    /// The files that the scenario was read from. Empty if the input was a save or a replay.
    sources: Vec<PathBuf>,
}

impl RunningMatch {
    fn open(RunOptions { file, seed, .. }: &RunOptions) -> CliResult<Self> {
        let (arena, replay) = if Arena::is_save(file) {
            (Arena::load(file, &Settings::default())?, None)
        } else if Replay::is_replay(file) {
            let replay = Replay::load(file, &Settings::default())?;
            if !replay.is_exact() {
                warn(file, INEXACT_REPLAY);
            }
            (replay.start().clone(), Some(replay))
        } else {
            let mut loader = crate::baking::loader();
            let scenario = loader.scenario(file)?;
            report(loader.warnings());
            let arena = Arena::new(&scenario, seed.unwrap_or(SEED)).map_err(file_error(file))?;
            return Ok(Self { arena, replay: None, sources: loader.files().map(PathBuf::from).collect() });
        };
        if seed.is_some_and(|seed| seed != arena.seed()) {
            print_stderr(format_args!("warning: --seed is ignored, since this match began with seed {}", arena.seed()));
        }
        Ok(Self { arena, replay, sources: Vec::new() })
    }

    fn tick(&mut self) -> Result<(), critters::Error> {
        match &mut self.replay {
            Some(replay) if replay.advance(&mut self.arena)? => {}
            Some(replay) => replay.record_tick(&mut self.arena),
            None => self.arena.tick(),
        }
        Ok(())
    }
}

pub fn play(options: &RunOptions) -> CliResult {
    if Recording::is_recording(&options.file) {
        return recorded::sum_up(options);
    }
    options.threads.pool()?.install(|| run_in_pool(options))
}

fn run_in_pool(options: &RunOptions) -> CliResult {
    let mut running = RunningMatch::open(options)?;
    check_outputs(options, &running)?;
    let start = running.arena.ticks();
    let after = |seconds: f64| start.saturating_add((seconds * f64::from(Arena::TICK_RATE)).round() as u32);
    let end = options.seconds.map(after).or(running.replay.as_ref().map(Replay::end)).unwrap_or(after(DEFAULT_SECONDS));
    if options.record.is_some() && running.replay.is_none() {
        running.replay = Some(Replay::new(&running.arena));
    }

    let mut trace = options.trace.as_deref().map(|path| TraceWriter::create(path, &running.arena)).transpose()?;
    let mut history = options.picture.as_ref().map(|_| RunHistory::new(&running.arena, end));
    let mut summary = (!options.json).then(|| RunSummary::new(&running.arena));
    let mut timing = TickTimes::default();
    let mut reinforcements = ReinforcementWatch::default();
    for tick in start + 1..=end {
        let began = Instant::now();
        running.tick().map_err(file_error(&options.file))?;
        timing.add(began.elapsed());
        for warning in reinforcements.new_warnings(&running.arena) {
            warn(&options.file, warning);
        }
        let is_due = tick == end || tick.is_multiple_of(options.every.get());
        if let Some(trace) = &mut trace {
            trace.observe(&running.arena, is_due)?;
        }
        if let Some(history) = &mut history {
            history.observe(&running.arena);
        }
        if let Some(summary) = &mut summary {
            summary.observe(&running.arena);
        }
    }

    let RunningMatch { arena, replay, .. } = running;
    if let Some(trace) = trace {
        trace.finish()?;
    }
    if let Some(path) = &options.save {
        arena.save(path)?;
    }
    if let Some((path, mut replay)) = options.record.as_ref().zip(replay) {
        replay.truncate(end);
        replay.save(path)?;
    }
    let name = Some(arena.scenario().title()).filter(|title| !title.is_empty());
    let name = name.map_or_else(|| options.file.display().to_string(), str::to_owned);
    let title = format!("{name}, seed {}", arena.seed());
    if let Some((path, history)) = options.picture.as_ref().zip(history.as_ref()) {
        let picture = RunPicture { history, backdrop: &Backdrop::Arena(&arena), title: &title };
        output_paths::write_text(path, &picture.to_string())?;
    }
    match summary {
        Some(summary) => print(summary.text(&title, &arena, &mut timing)),
        None => print(format_args!("{}\n", summary::json(&arena, &mut timing))),
    }
}

fn check_outputs(options: &RunOptions, running: &RunningMatch) -> CliResult {
    // `--save` may advance a save in place. A replay is never rewritten, since the new one could hold less.
    let input_save: Option<&Path> = (running.sources.is_empty() && running.replay.is_none()).then_some(&options.file);
    let outputs: [OutputPath; 4] = [
        OutputPath::text(options.trace.as_deref()),
        OutputPath::text(options.picture.as_deref()),
        OutputPath { path: options.save.as_deref(), may_be_device: false, may_replace: input_save },
        OutputPath { path: options.record.as_deref(), may_be_device: false, may_replace: None },
    ];
    output_paths::check(running.sources.iter().chain([&options.file]), &outputs)
}
