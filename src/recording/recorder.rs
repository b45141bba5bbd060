//! `Recorder`: writes a recording second by second, to a file or to a ring in memory.

use super::content::{Additions, NoteKind, Patch, PatchKey, Second};
use super::file;
use super::observer::Observer;
use crate::ai::Ai;
use crate::base::{Error, require};
use crate::save;
use crate::terrain::Terrain;
use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Writes down what happens in a game, for `critters play` and `critters run` to show. It changes nothing in the game.
///
/// ```
/// use critters::{Ai, Cell, Grid, Recorder, Recording, Team};
///
/// let mut ai = Ai::new(r#"Bestiary(species: {"hare": ()})"#.parse()?, 1);
/// let ground = Grid::new(20, 10, |_, _| Cell::Ground)?;
/// ai.add_creature("hare", Team::new(0), [2.0, 5.0])?;
/// let mut recorder = Recorder::ring(120.0)?;
/// for _ in 0..90 {
///     ai.tick(&ground);
///     recorder.record(&ai, &ground)?;
/// }
/// assert_eq!(Recording::from_bytes(&recorder.to_bytes()?)?.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recorder {
    observer: Observer,
    /// The ticks in a second, once one has been recorded.
    tick_rate: Option<u32>,
    store: Store,
}

/// Where each finished second goes.
enum Store {
    File(File, PathBuf),
    Ring(Ring),
}

/// The latest seconds of a recording, in memory.
#[derive(Default)]
struct Ring {
    /// The most seconds that are kept.
    seconds: usize,
    /// Each second's additions and its encoded chunk. The additions are still needed once the chunk has been dropped.
    chunks: VecDeque<(Additions, Vec<u8>)>,
    /// The texts and the latest patches of the seconds that have been dropped.
    texts: Vec<String>,
    patches: BTreeMap<PatchKey, Patch>,
}

impl Ring {
    fn push(&mut self, additions: Additions, chunk: Vec<u8>) {
        self.chunks.push_back((additions, chunk));
        if self.chunks.len() > self.seconds
            && let Some((dropped, _)) = self.chunks.pop_front()
        {
            self.texts.extend(dropped.texts);
            self.patches.extend(dropped.patches.into_iter().map(|patch| (patch.key, patch)));
        }
    }
}

impl Recorder {
    /// Records to a file, in place of any that is there. Each second is written when it ends, so a crash loses at most one.
    ///
    /// # Errors
    /// If the file cannot be made.
    pub fn to_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path: &Path = path.as_ref();
        let file: File = File::create(path).map_err(save::write_error(path))?;
        Ok(Self::new(Store::File(file, path.to_owned())))
    }

    /// Keeps the latest seconds in memory, for [`save`](Self::save) to write when a bug has shown itself.
    ///
    /// # Errors
    /// If the seconds are not from 1 to 3,600.
    pub fn ring(seconds: f32) -> Result<Self, Error> {
        let seconds: usize = require("seconds", seconds, 1.0..=3600.0)?.ceil() as usize;
        Ok(Self::new(Store::Ring(Ring { seconds, ..Ring::default() })))
    }

    fn new(store: Store) -> Self {
        Self { observer: Observer::default(), tick_rate: None, store }
    }

    /// Records the tick that has just been run. Call it after each [`Ai::tick`], with the same terrain.
    ///
    /// # Errors
    /// If the file cannot be written, or the `Ai` has another tick rate than that of the first call.
    pub fn record(&mut self, ai: &Ai, terrain: &dyn Terrain) -> Result<(), Error> {
        if self.tick_rate.is_none() {
            self.write(&file::header(ai.tick_rate()))?;
        }
        let tick_rate: u32 = *self.tick_rate.get_or_insert(ai.tick_rate());
        if tick_rate != ai.tick_rate() {
            return Err(Error::Invalid(format!(
                "this recording has {tick_rate} ticks in a second, not {}",
                ai.tick_rate()
            )));
        }
        self.observer.observe(ai, terrain);
        if self.observer.time.is_multiple_of(tick_rate) { self.end_second() } else { Ok(()) }
    }

    /// Marks the present moment on the timeline, as when a tester presses a key or an assertion fails.
    pub fn mark(&mut self, words: &str) {
        let words = self.observer.text(words);
        self.observer.note(None, NoteKind::Mark(words));
    }

    /// What a [ring](Self::ring) holds now, in a versioned format that later releases will read.
    ///
    /// # Errors
    /// If this recorder writes to a file, or has not recorded a tick.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let refuse = |why: &str| Err(Error::Invalid(why.to_owned()));
        let Store::Ring(ring) = &self.store else { return refuse("this recorder writes to its file as it goes") };
        let Some(tick_rate) = self.tick_rate else { return refuse("no tick has been recorded") };
        let earlier = Additions { texts: ring.texts.clone(), patches: ring.patches.values().copied().collect() };
        let mut bytes: Vec<u8> = [file::header(tick_rate), file::chunk(&earlier, &[], &Second::default())].concat();
        for (_, chunk) in &ring.chunks {
            bytes.extend_from_slice(chunk);
        }
        bytes.extend(self.present_chunk());
        Ok(bytes)
    }

    /// Writes [`to_bytes`](Self::to_bytes) to a file, and goes on recording. If that fails, the old file is left whole.
    ///
    /// # Errors
    /// As for `to_bytes`, or if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        save::replace_file(path.as_ref(), &self.to_bytes()?).map_err(save::write_error(path.as_ref()))
    }

    /// Writes the last part of a second to the file. Dropping the recorder does so too, but ignores any error.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn finish(mut self) -> Result<(), Error> {
        self.end_second()
    }

    /// Encodes the second that is being recorded, as far as it has got.
    fn present_chunk(&self) -> Vec<u8> {
        file::chunk(&self.observer.additions, &self.observer.notes, &self.observer.second)
    }

    /// Stores the second that is being recorded, and begins the next.
    fn end_second(&mut self) -> Result<(), Error> {
        if self.tick_rate.is_none() {
            return Ok(());
        }
        let chunk: Vec<u8> = self.present_chunk();
        let additions: Additions = self.observer.begin_second();
        self.write(&chunk)?;
        if let Store::Ring(ring) = &mut self.store {
            ring.push(additions, chunk);
        }
        Ok(())
    }

    /// Appends bytes to the file, if there is one.
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let Store::File(file, path) = &mut self.store else { return Ok(()) };
        file.write_all(bytes).map_err(save::write_error(path))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        _ = self.end_second();
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Recorder").field("ticks", &self.observer.time).finish_non_exhaustive()
    }
}
