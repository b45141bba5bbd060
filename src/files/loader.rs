//! `Loader`: the entry point for loading bestiaries, scenarios, maps and levels.

use super::bake_cache::BakeCache;
use super::diagnostics::Diagnostics;
use super::maps::{self, LevelOptions, MapGround, MarkerNames};
use super::opener::{FileOpener, FileStamp, MemoryFiles};
use super::report::DiagnosticCollector;
use super::source::{tidy, whole_file};
use super::{embedded, ron};
use crate::arena::Scenario;
use crate::bestiary::Bestiary;
use crate::terrain::{Grid, Zone};
use litemap::LiteMap;
use std::borrow::Cow;
use std::path::{Path, PathBuf};
#[cfg(feature = "navmesh")]
use {
    super::bake_cache::ProgressCallback,
    crate::bestiary::Species,
    crate::terrain::{Agent, Level, NavMesh},
};

/// Loads files from disk or from memory, and keeps the warnings of the latest load.
///
/// ```
/// let mut loader = critters::Loader::in_memory();
/// loader.add("beasts.ron", r#"Bestiary(species: {"wolf": (speed: 6)})"#);
/// loader.add("levels/one.ron", r#"Bestiary(include: ["../beasts.ron"], species: {"pup": (extends: "wolf")})"#);
///
/// let bestiary = loader.bestiary("levels/one.ron")?;
/// assert_eq!(bestiary.species("pup").unwrap().speed, 6.0);
/// assert!(loader.warnings().is_empty());
/// # Ok::<(), critters::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    memory: MemoryFiles,
    /// Whether the loader reads only from memory, and never from disk.
    is_memory_only: bool,
    /// Whether [`without_a_game`](Self::without_a_game) has been called.
    is_without_a_game: bool,
    warnings: Diagnostics,
    baking: BakeCache,
    /// The numbers given to [`set_number`](Self::set_number), by their paths.
    numbers: LiteMap<String, f64>,
    /// Every file that the latest load asked for, with its stamp from just before it was read.
    pub(super) requested: Vec<(PathBuf, Option<FileStamp>)>,
}

impl Loader {
    /// A loader that reads from disk whatever has not been [added](Self::add).
    pub fn new() -> Self {
        Self::default()
    }

    /// A loader that knows only the files [added](Self::add) to it, for a game with its own asset system.
    pub fn in_memory() -> Self {
        Self { is_memory_only: true, ..Self::default() }
    }

    /// An in-memory loader that holds the files built into the crate, such as `bestiary.ron`.
    pub fn embedded() -> Self {
        let memory = embedded::FILES.iter().map(|(path, text)| ((*path).to_owned(), Cow::Borrowed(text.as_bytes())));
        Self { memory: memory.collect(), ..Self::in_memory() }
    }

    /// The paths of the scenarios that an [embedded](Self::embedded) loader holds, such as `scenarios/ambush.ron`.
    pub fn embedded_scenarios() -> impl Iterator<Item = &'static str> {
        embedded::FILES.iter().map(|(path, _)| *path).filter(|path| path.starts_with("scenarios/"))
    }

    /// Makes the loader also warn of custom goal kinds and effects that a file uses, since nothing performs them
    /// without a game.
    #[doc(hidden)]
    pub fn without_a_game(&mut self) -> &mut Self {
        self.is_without_a_game = true;
        self
    }

    /// Adds an in-memory file, as text or bytes. Includes and maps are found by their paths relative to the file that
    /// names them.
    pub fn add(&mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) -> &mut Self {
        self.memory.insert(tidy(path.as_ref()), Cow::Owned(content.into()));
        self
    }

    /// Makes later loads read RON files as if they had this number at a path, such as `species.wolf.weapon.damage` or
    /// `squads.pack.count`. A path that leads nowhere is an error of the load.
    pub fn set_number(&mut self, path: &str, number: f64) -> &mut Self {
        self.numbers.insert(path.to_owned(), number);
        self
    }

    /// Loads a `Bestiary(...)` file, on top of the standard behaviours.
    ///
    /// # Errors
    /// Every mistake in the file and in those that it includes.
    pub fn bestiary(&mut self, path: impl AsRef<Path>) -> Result<Bestiary, Diagnostics> {
        let mut bestiary: Bestiary = self.load(|files| ron::read_bestiary(path.as_ref(), files))?;
        note_folder(&mut bestiary, path.as_ref());
        Ok(bestiary)
    }

    /// Loads a `Scenario(...)` file.
    ///
    /// # Errors
    /// Every mistake in the file, its map and its includes.
    pub fn scenario(&mut self, path: impl AsRef<Path>) -> Result<Scenario, Diagnostics> {
        let mut scenario: Scenario = self.load(|files| ron::read_scenario(path.as_ref(), files))?;
        note_folder(&mut scenario.0.edit().bestiary, path.as_ref());
        Ok(scenario)
    }

    /// Loads a Moving AI map or, with the `tiled` feature, a Tiled map.
    ///
    /// # Errors
    /// If it is malformed, too large, or not a square grid.
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<Grid, Diagnostics> {
        self.load(|files| match plain_map(path.as_ref(), &LevelOptions::default(), files)? {
            MapGround::Grid(grid) => Some(grid),
            #[cfg(feature = "navmesh")]
            MapGround::Level(_) => files.refuse(path.as_ref(), "this is a level, and not a grid"),
        })
    }

    /// Loads a zone of a kind from a map's file. In a Tiled map, `name` is that of a layer or of a true property. In a
    /// level it is that of meshes, where `*` stands for any text, and `options` are those that the level is read with.
    ///
    /// # Errors
    /// If the file is malformed, or has nothing of this name.
    pub fn zone(
        &mut self,
        path: impl AsRef<Path>,
        kind: &str,
        name: &str,
        options: &LevelOptions,
    ) -> Result<Zone, Diagnostics> {
        let name = (name.into(), whole_file(path.as_ref()));
        self.load(|files| maps::zone(path.as_ref(), kind, &name, options, files))
    }

    /// Loads a scenario, a bestiary or a map, whichever the file is. Returns the scenario if it is one.
    ///
    /// # Errors
    /// As for each of them.
    pub fn check(&mut self, path: impl AsRef<Path>) -> Result<Option<Scenario>, Diagnostics> {
        #[cfg(feature = "navmesh")]
        if maps::is_level(path.as_ref()) {
            return self.navmesh(path, [Agent::new("", &Species::default())]).map(|_| None);
        }
        if maps::is_map(path.as_ref()) {
            return self.map(path).map(|_| None);
        }
        let mut scenario: Option<Scenario> = self.load(|files| ron::read_scenario_or_bestiary(path.as_ref(), files))?;
        if let Some(scenario) = &mut scenario {
            note_folder(&mut scenario.0.edit().bestiary, path.as_ref());
        }
        Ok(scenario)
    }

    /// The warnings of the latest load, about things that are legal but surely wrong. A load that failed has its
    /// warnings in its error.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Every file that the latest load asked for, found or not. An asset system can fetch the missing ones and try again.
    pub fn files(&self) -> impl Iterator<Item = String> {
        self.requested.iter().map(|(path, _)| tidy(path))
    }

    /// Runs one load with a fresh report, and keeps its warnings and the list of its files.
    fn load<T>(&mut self, read: impl FnOnce(&mut FileOpener<'_>) -> Option<T>) -> Result<T, Diagnostics> {
        let mut report = DiagnosticCollector::default();
        report.is_without_a_game = self.is_without_a_game;
        let mut files = FileOpener::new(&self.memory, self.is_memory_only, &report);
        files.baking = std::mem::take(&mut self.baking);
        files.numbers = self.numbers.clone();
        let read = read(&mut files);
        self.requested = files.requested;
        self.baking = files.baking;
        self.warnings = Diagnostics::default();
        let (read, warnings) = report.finish(read)?;
        self.warnings = warnings;
        Ok(read)
    }
}

/// Notes the folder of the file that was loaded, so that a save can name files relative to it.
fn note_folder(bestiary: &mut Bestiary, file: &Path) {
    let name: String = tidy(file);
    bestiary.0.edit().folder = Some(name.trim_end_matches(|letter| letter != '/').into());
}

#[cfg(feature = "navmesh")]
impl Loader {
    /// Sets a callback that is called now and then while a level is baked, with the share that is done. The last call
    /// passes 1.
    pub fn on_progress(&mut self, progress: impl FnMut(f32) + Send + 'static) -> &mut Self {
        self.baking.progress = Some(ProgressCallback::new(progress));
        self
    }

    /// Loads an OBJ or glTF file.
    ///
    /// # Errors
    /// If it is malformed, compressed or too large, or a buffer is missing.
    pub fn level(&mut self, path: impl AsRef<Path>) -> Result<Level, Diagnostics> {
        self.level_with(path, &LevelOptions::default())
    }

    /// Loads an OBJ or glTF file that has another axis up, other units, or parts to leave out.
    ///
    /// # Errors
    /// As for [`level`](Self::level), or if an option is out of range.
    pub fn level_with(&mut self, path: impl AsRef<Path>, options: &LevelOptions) -> Result<Level, Diagnostics> {
        self.load(|files| level(path.as_ref(), options, files))
    }

    /// Loads an OBJ or glTF file, and bakes it for some species.
    ///
    /// # Errors
    /// As for [`level`](Self::level) and [`NavMesh::bake`].
    pub fn navmesh(
        &mut self,
        path: impl AsRef<Path>,
        agents: impl IntoIterator<Item = Agent>,
    ) -> Result<NavMesh, Diagnostics> {
        self.load(|files| {
            let level: Level = level(path.as_ref(), &LevelOptions::default(), files)?;
            let baked = maps::level::bake(&level, &Vec::from_iter(agents), files);
            files.ok_or_refuse(path.as_ref(), baked)
        })
    }
}

/// Reads the ground of a map file by itself, with the default names for walls and water.
fn plain_map(path: &Path, options: &LevelOptions, files: &mut FileOpener<'_>) -> Option<MapGround> {
    Some(maps::file(path, None, &MarkerNames::default(), options, files)?.ground)
}

#[cfg(feature = "navmesh")]
fn level(path: &Path, options: &LevelOptions, files: &mut FileOpener<'_>) -> Option<Level> {
    match plain_map(path, options, files)? {
        MapGround::Level(level) => Some(level),
        MapGround::Grid(_) => files.refuse(path, "this is a grid, and not a level"),
    }
}
