//! The integration tests, as one binary so that there is one link.

#[cfg(feature = "cli")]
mod cli;
mod embedding;
mod embedding_game;
mod embedding_refusals;
mod expectations;
mod files;
mod files_mutated;
mod layering;
mod maps;
mod properties;
mod reload;
mod saves;
