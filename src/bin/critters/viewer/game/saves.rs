//! Writes quick saves and replays, and begins a match again from the quick save or from its start.

use super::Game;
use crate::viewer::error::ViewerResult;
use crate::viewer::input::gunner::GunnerInput;
use crate::viewer::playback::loading::LoadedMatch;
use std::path::{Path, PathBuf};

const QUICK_SAVE: &str = "critters-quick.save";

/// Returns the first path of the form `critters-N.extension` that does not exist in the current folder.
pub fn unused_path(extension: &str) -> PathBuf {
    let mut paths = (1_u64..).map(|number| PathBuf::from(format!("critters-{number}.{extension}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

impl Game {
    pub(super) fn save_replay(&mut self) -> ViewerResult {
        let path: PathBuf = unused_path("replay");
        self.playback.timeline.replay().save(&path)?;
        self.notify(format!("Saved {}", path.display()));
        Ok(())
    }

    /// Starts the match again with the same seed, from the scenario as it was last edited.
    pub(super) fn restart(&mut self) -> ViewerResult {
        self.reopen(LoadedMatch::scenario(self.playback.timeline.scenario(), self.arena().seed())?);
        Ok(())
    }

    pub(super) fn quick_save(&mut self) -> ViewerResult {
        self.arena().save(QUICK_SAVE)?;
        self.has_quick_save = true;
        // A rewound match may have missed the latest edit.
        self.edited_since_save = self.playback.timeline.misses_an_edit();
        self.notify(format!("Saved {QUICK_SAVE}"));
        Ok(())
    }

    /// Loads the quick save. If it was made from this match, later edits to the files and the control groups are kept.
    /// A pause is always kept.
    pub(super) fn quick_load(&mut self) -> ViewerResult {
        let mut loaded = LoadedMatch::save(Path::new(QUICK_SAVE))?;
        let was_paused = self.playback.is_paused();
        let timeline = &self.playback.timeline;
        let was_watching = self.watched.is_some();
        if self.has_quick_save {
            if self.edited_since_save {
                loaded.timeline.reload(timeline.scenario().clone())?;
            }
            let groups = std::mem::take(&mut self.commander.groups);
            self.reopen(loaded);
            self.commander.groups = groups;
        } else {
            self.open(loaded);
        }
        self.playback.set_paused(was_paused);
        let remark = match (self.edited_since_save, was_watching && self.watched.is_none()) {
            (true, _) => ", and applied the edits made since",
            (_, true) => ". It is from an earlier sitting, so it has its own files and follows no edits",
            _ => "",
        };
        self.notify(format!("Loaded {QUICK_SAVE}{remark}"));
        Ok(())
    }

    /// Switches to another match of the same scenario, keeping the side, the camera and the watched files.
    fn reopen(&mut self, loaded: LoadedMatch) {
        let camera = self.camera;
        let has_quick_save = self.has_quick_save;
        let edited_since_save = self.edited_since_save;
        let was_gunner = self.gunner.is_some();
        let watched = self.watched.take();
        let diagnostic = self.diagnostic.take();
        self.open(LoadedMatch { watched, ..loaded });
        self.camera = camera;
        self.needs_initial_view = false;
        self.has_quick_save = has_quick_save;
        self.edited_since_save = edited_since_save;
        self.diagnostic = diagnostic;
        if was_gunner {
            self.gunner = GunnerInput::take_over(self.arena());
        }
    }
}
