//! Printing, error reporting and exit status for all commands.

use critters::Diagnostics;
use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// The warning for a replay that is not [exact](critters::Replay::is_exact).
pub const INEXACT_REPLAY: &str = "another release recorded this replay, so the match may go differently";

/// Why a command ends with status 1.
pub enum CliError {
    /// The command has already printed what went wrong.
    Reported,
    /// The mistakes in the files that were loaded.
    Files(Diagnostics),
    /// Any other error, as its message.
    Other(String),
}

pub type CliResult<T = ()> = Result<T, CliError>;

impl<E: Into<Box<dyn Error>>> From<E> for CliError {
    fn from(error: E) -> Self {
        error.into().downcast().map_or_else(|other| Self::Other(other.to_string()), |files| Self::Files(*files))
    }
}

/// Returns a function for `map_err` that puts a file's path before the error.
pub fn file_error<E: Display>(path: &Path) -> impl Fn(E) -> CliError {
    move |error| format!("{}: {error}", path.display()).into()
}

/// Writes to standard output. A reader that has left, as `head` does, is no error.
pub fn print(text: impl Display) -> CliResult {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot print: {error}").into()),
        _ => Ok(()),
    }
}

/// Writes a line to standard error. A failure is ignored, since there is nowhere to report it.
pub fn print_stderr(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Writes a warning about a file to standard error.
pub fn warn(path: &Path, warning: impl Display) {
    print_stderr(format_args!("warning: {}: {}", plain(path.display()), plain(warning)));
}

/// Writes the errors and warnings of loaded files to standard error.
pub fn report(diagnostics: &Diagnostics) {
    for diagnostic in diagnostics.iter() {
        print_stderr(format_args!("{diagnostic}\n"));
    }
}

/// Escapes control characters, so that text from a user's file cannot control the terminal.
pub fn plain(text: impl Display) -> String {
    let shown = |letter: char| if letter.is_control() { letter.escape_default().collect() } else { letter.to_string() };
    text.to_string().chars().map(shown).collect()
}

/// Writes a count with its noun in the right number, such as "1 error" or "3 errors".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Prints a command's error, if it has one, and gives its exit status.
pub fn exit(outcome: CliResult) -> ExitCode {
    match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(CliError::Reported) => {}
        Err(CliError::Files(diagnostics)) => report(&diagnostics),
        Err(CliError::Other(error)) => {
            print_stderr(format_args!("error: {}", error.lines().map(plain).collect::<Vec<_>>().join("\n")))
        }
    }
    ExitCode::FAILURE
}

/// Widens an `f32` for JSON by way of its decimal form, so that 0.8 does not become 0.800000011920929.
pub fn number(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}
