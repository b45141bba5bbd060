//! Loads a match from a scenario, a save or a replay.

use super::timeline::RewindableMatch;
use crate::viewer::error::ViewerResult;
use critters::{Arena, Loader, Replay, Scenario, Settings, Watched};
use std::path::Path;

const DEFAULT_MATCH: &str = "scenarios/skirmish.ron";

/// A match that is ready to be shown.
pub struct LoadedMatch {
    pub timeline: RewindableMatch,
    /// The watcher of the scenario's files, if the match came from files that can be edited.
    pub watched: Option<Watched<Scenario>>,
}

impl LoadedMatch {
    pub fn scenario(scenario: &Scenario, seed: u64) -> ViewerResult<Self> {
        Ok(Self { timeline: RewindableMatch::new(&Arena::new(scenario, seed)?), watched: None })
    }

    pub fn default_match(seed: u64) -> ViewerResult<Self> {
        Self::scenario(&Loader::embedded().scenario(DEFAULT_MATCH)?, seed)
    }

    /// Opens a scenario, save or replay, telling them apart by their content.
    pub fn file(path: &Path, seed: u64) -> ViewerResult<Self> {
        if Arena::is_save(path) {
            Self::save(path)
        } else if Replay::is_replay(path) {
            Ok(Self {
                timeline: RewindableMatch::from_replay(Replay::load(path, &Settings::default())?),
                watched: None,
            })
        } else {
            let mut watched = Watched::scenario(path);
            let loaded = Self::scenario(&watched.on_progress(crate::baking::progress_bar()).load()?, seed)?;
            Ok(Self { watched: Some(watched), ..loaded })
        }
    }

    pub fn save(path: &Path) -> ViewerResult<Self> {
        Ok(Self { timeline: RewindableMatch::new(&Arena::load(path, &Settings::default())?), watched: None })
    }
}

/// The scenarios that are built in.
pub fn embedded() -> Vec<Scenario> {
    Loader::embedded_scenarios().filter_map(|path| Loader::embedded().scenario(path).ok()).collect()
}
