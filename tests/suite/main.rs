//! The integration tests, as one binary so that there is one link.

mod files;
mod files_mutated;
mod maps;
