//! The arguments that several commands share.

use crate::output::CliResult;

/// The seed of a match when none is given.
pub const SEED: u64 = 1;

#[derive(clap::Args)]
pub struct ThreadsOption {
    /// The result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsOption {
    pub fn pool(&self) -> CliResult<rayon::ThreadPool> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build()?)
    }
}
