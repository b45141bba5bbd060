//! Hot reload: loading a file again when it changes on disk.

use super::opener::FileStamp;
use super::{Diagnostics, Loader};
use crate::arena::Scenario;
use crate::bestiary::Bestiary;
use std::path::{Path, PathBuf};

/// Loads a file again whenever it changes on disk, or any file that it uses does.
///
/// ```no_run
/// let mut watched = critters::Watched::bestiary("data/bestiary.ron");
/// let mut bestiary = watched.load()?;
/// loop {
///     match watched.poll() {
///         Some(Ok(newer)) => bestiary = newer, // hand it to `Ai::set_bestiary`
///         Some(Err(mistakes)) => eprintln!("{mistakes}"), // the last good version plays on
///         None => {}
///     }
/// #   drop(bestiary.clone());
/// }
/// # Ok::<(), critters::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Watched<T> {
    path: PathBuf,
    read: fn(&mut Loader, &Path) -> Result<T, Diagnostics>,
    loader: Loader,
    /// The stamps of the watched files at the latest poll.
    seen: Vec<Option<FileStamp>>,
}

impl Watched<Scenario> {
    /// Watches a scenario with its includes and its map. Nothing is read yet.
    pub fn scenario(path: impl Into<PathBuf>) -> Self {
        Self::new(path.into(), |loader, path| loader.scenario(path))
    }
}

impl Watched<Bestiary> {
    /// Watches a bestiary with its includes. Nothing is read yet.
    pub fn bestiary(path: impl Into<PathBuf>) -> Self {
        Self::new(path.into(), |loader, path| loader.bestiary(path))
    }
}

impl<T> Watched<T> {
    fn new(path: PathBuf, read: fn(&mut Loader, &Path) -> Result<T, Diagnostics>) -> Self {
        Self { path, read, loader: Loader::new(), seen: Vec::new() }
    }

    /// Sets a callback for the progress of baking a level, as [`Loader::on_progress`] does.
    #[cfg(feature = "navmesh")]
    pub fn on_progress(&mut self, progress: impl FnMut(f32) + Send + 'static) -> &mut Self {
        self.loader.on_progress(progress);
        self
    }

    /// Loads the file now, whether or not it has changed.
    ///
    /// # Errors
    /// Every mistake in the files. They are still watched, so a later poll brings the mended version.
    pub fn load(&mut self) -> Result<T, Diagnostics> {
        (self.read)(&mut self.loader, &self.path)
    }

    /// Loads the file if it has never been loaded, or if it or a file that it uses has changed since. Call this every
    /// frame, or a few times a second: it only asks for each file's size and times.
    ///
    /// A change counts once two polls in a row agree on it, so a file that is still being written is left alone.
    pub fn poll(&mut self) -> Option<Result<T, Diagnostics>> {
        let requested = &self.loader.requested;
        let now: Vec<_> = requested.iter().map(|(path, _)| FileStamp::of(path)).collect();
        let changed = requested.is_empty() || !now.iter().eq(requested.iter().map(|(_, stamp)| stamp));
        let settled = now == self.seen;
        self.seen = now;
        (changed && settled).then(|| self.load())
    }

    /// The warnings of the latest load.
    pub fn warnings(&self) -> &Diagnostics {
        self.loader.warnings()
    }
}
