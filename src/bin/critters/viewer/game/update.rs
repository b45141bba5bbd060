//! What happens on every frame: held keys act, edited files reload, and the match goes on.

use super::Game;
use crate::viewer::error::ViewerResult;
use crate::viewer::input::keys::InputAction;
use crate::viewer::net::PeerStatus;
use crate::viewer::playback::MAX_FRAME_TIME;
use crate::viewer::playback::cutaway::Cutaway;
use critters::{Breakpoints, Watched};

/// The seconds between checks for edits to the scenario's files.
const POLL_SECONDS: f64 = 0.2;

impl Game {
    /// Advances the viewer by `seconds` of real time.
    pub fn update(&mut self, seconds: f32) {
        self.time += f64::from(seconds);
        let seconds = seconds.min(MAX_FRAME_TIME);
        self.follow_keys(seconds);
        self.watch_files();
        match self.poll_peer().and_then(|()| self.play(seconds)) {
            Err(why) if self.peer.is_some() => self.attempt(|game| game.continue_alone(why.to_string())),
            Err(why) => {
                self.playback.set_paused(true);
                self.notify(why);
            }
            Ok(()) => self.show_breakpoint(),
        }
        self.update_death_dialog();
        // The gunner's minimap shows its own storey.
        let body = self.gunner.as_ref().and_then(|gunner| self.arena().fighter(gunner.id));
        let storeys = self.cutaway.as_ref().zip(body).map_or(0, |(cutaway, body)| cutaway.storeys_to(body.location()));
        if storeys != 0 {
            self.change_storey(storeys);
        }
        for warning in self.reinforcements.new_warnings(self.playback.timeline.arena()) {
            self.notify(warning);
        }
        self.update_visibility();
    }

    /// Runs the ticks that are due. An open dialog pauses a single-player match, but nothing pauses a two-player match.
    fn play(&mut self, seconds: f32) -> ViewerResult {
        let Self { playback, gunner, peer, debugger, dialog, .. } = self;
        match peer {
            None => playback.update(
                if dialog.is_some() { 0.0 } else { seconds },
                &debugger.inspector.breakpoints,
                |timeline| {
                    if let Some(gunner) = gunner {
                        gunner.steer(timeline)?;
                    }
                    Ok(timeline.play().map(|()| true)?)
                },
            ),
            Some(PeerStatus::Playing(session)) => playback.update(seconds, &Breakpoints::default(), |timeline| {
                session.advance(timeline, || gunner.as_mut().map(|gunner| (gunner.id, gunner.controls())))
            }),
            Some(PeerStatus::Waiting(_)) => Ok(()),
        }
    }

    /// Reloads the scenario if its files have been edited, or shows their mistakes.
    fn watch_files(&mut self) {
        if self.time - self.last_file_poll < POLL_SECONDS {
            return;
        }
        self.last_file_poll = self.time;
        let Some(loaded) = self.watched.as_mut().and_then(Watched::poll) else { return };
        self.forget_future_orders();
        self.diagnostic = match loaded {
            Ok(scenario) => self.playback.timeline.reload(scenario).err().map(|error| error.to_string()),
            Err(mistakes) => Some(mistakes.to_string()),
        };
        if self.diagnostic.is_none() {
            let shown = self.cutaway.as_ref().map_or(0, |cutaway| cutaway.storey().0);
            self.cutaway = self.arena().navmesh().map(|mesh| Cutaway::new(mesh, shown));
            self.redraw_map();
            self.edited_since_save = true;
            self.notify(self.reload_notice());
        }
    }

    /// The notice after a hot reload, which says which edits take effect only after a restart.
    fn reload_notice(&self) -> String {
        let timeline = &self.playback.timeline;
        let restart = self.keys.name(InputAction::Restart);
        let changed = Vec::from_iter(timeline.scenario().changed_starts(timeline.replay().start().scenario()));
        let warning = self.watched.iter().flat_map(|watched| watched.warnings().iter()).next();
        let reloaded =
            warning.map_or("Reloaded".to_owned(), |warning| format!("Reloaded, with a warning: {}", warning.message()));
        match changed[..] {
            [] if self.playback.has_won(self.team()).is_none() => reloaded,
            [] => format!("{reloaded}. This match is over, and {restart} plays the new one"),
            [squad] => format!("{reloaded}. The edit to how `{squad}` starts needs a restart: {restart}"),
            _ => format!("{reloaded}. The edits to how {} squads start need a restart: {restart}", changed.len()),
        }
    }
}
