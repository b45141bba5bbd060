//! The integration tests, as one binary so that there is one link.

#[cfg(feature = "cli")]
mod cli;
mod expectations;
mod files;
mod files_mutated;
mod maps;
mod reload;
