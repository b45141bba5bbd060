//! The `critters` command.

mod args;
mod baking;
mod check;
mod coverage;
mod floor_plan;
mod inputs;
mod lsp;
mod map;
mod new;
mod output;
mod output_paths;
mod reinforcements;
mod run;
mod scoring;
mod step_names;
mod svg;
mod sweep;
mod test;
#[cfg(feature = "viewer")]
mod viewer;

use args::SEED;
use clap::{CommandFactory, Parser, Subcommand};
use output::{CliError, CliResult};
use std::path::PathBuf;
use std::process::ExitCode;

/// Goal-driven creature AI for RTS squads: play, check and test scenarios written in RON.
#[derive(Parser)]
#[command(
    version,
    after_help = "With no command, it opens the built-in match.\n\
    Exit status: 0 fine, 1 a bad file or a failed expectation, 2 wrong usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(clap::Args, Default)]
struct PlayCommand {
    /// Without one, the built-in match opens
    file: Option<PathBuf>,
    /// Decides every random choice
    #[arg(long, value_name = "N", default_value_t = SEED)]
    seed: u64,
    #[cfg(feature = "viewer")]
    #[command(flatten)]
    window: viewer::ViewerOptions,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Open a scenario, save, replay or recording in a window
    #[command(after_help = "Example:\n  critters play scenario.ron --seed 7")]
    Play(PlayCommand),
    /// Write a small commented project to start from
    #[command(after_help = "Example:\n  critters new farm")]
    New {
        /// Made if need be. No file in it is overwritten
        dir: PathBuf,
    },
    /// Report every mistake in scenarios, bestiaries and maps
    #[command(after_help = "Example:\n  critters check scenario.ron levels/")]
    Check(check::CheckOptions),
    /// Judge each scenario's `expect` list on many seeds
    #[command(after_help = "Example:\n  critters test levels/ --seeds 1-200")]
    Test(test::TestOptions),
    /// Judge a scenario while some of its numbers vary, or find the value at which a rate is met
    #[command(
        after_help = "Examples:\n  critters sweep scenario.ron --set species.fox.speed=3,4,5 --plot speed.svg\n  \
        critters sweep scenario.ron --set squads.foxes.count=1..12 --find 0.5 --seeds 100"
    )]
    Sweep(sweep::SweepOptions),
    /// Play without a window, and say what happened
    #[command(after_help = "Example:\n  critters run scenario.ron --seconds 30 --picture match.svg")]
    Run(run::RunOptions),
    /// Print a map file as rows of . (ground), # (wall) and ~ (water, or a drop), storey by storey
    #[command(after_help = "Example:\n  critters map mill.tmx")]
    Map {
        /// A Moving AI .map, a Tiled .tmx, .tmj or .json, or a level in .obj, .gltf or .glb
        file: PathBuf,
    },
    /// Serve an editor with diagnostics, completion, hover and definitions, on standard input and output
    #[command(
        after_help = "Example, in Helix's languages.toml:\n  language-server.critters = { command = \"critters\", args = [\"lsp\"] }"
    )]
    Lsp {
        /// Changes nothing. Some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that lets a shell complete these commands
    #[command(after_help = "Example:\n  source <(critters completions bash)")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let built_in_match = CliCommand::Play(PlayCommand { seed: SEED, ..PlayCommand::default() });
    let outcome: CliResult = match Cli::parse().command.unwrap_or(built_in_match) {
        CliCommand::Play(options) => play(&options),
        CliCommand::New { dir } => new::write(&dir),
        CliCommand::Check(options) => check::files(&options),
        CliCommand::Test(options) => test::scenarios(&options),
        CliCommand::Sweep(options) => sweep::run(&options),
        CliCommand::Lsp { .. } => lsp::serve(),
        CliCommand::Run(options) => run::play(&options),
        CliCommand::Map { file } => map::show(&file),
        CliCommand::Completions { shell } => print_completions(shell),
    };
    output::exit(outcome)
}

fn print_completions(shell: clap_complete::Shell) -> CliResult {
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "critters", &mut script);
    output::print(String::from_utf8_lossy(&script))
}

#[cfg(feature = "viewer")]
fn play(options: &PlayCommand) -> CliResult {
    viewer::play(options.file.as_deref(), options.seed, &options.window).map_err(CliError::from)
}

#[cfg(not(feature = "viewer"))]
fn play(_: &PlayCommand) -> CliResult {
    Err(CliError::from(
        "this build has no window. Build it with the `viewer` feature, which is on by default, \
         or use `critters run FILE --seconds 60 --picture out.svg`",
    ))
}
