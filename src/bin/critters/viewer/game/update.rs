//! What happens on every frame: held keys act, edited files reload, and the match goes on.

use super::Game;
use crate::viewer::error::ViewerResult;
use crate::viewer::input::keys::InputAction;
use crate::viewer::net::Peer;
use crate::viewer::playback::cutaway::Cutaway;
use critters::{Breakpoints, Watched};

/// Seconds between looks at the scenario's files.
const POLL: f64 = 0.2;
/// A frame that took more seconds than this counts as no longer.
const MAX_FRAME_TIME: f32 = 0.25;

impl Game {
    /// Lets one frame's time pass.
    pub fn update(&mut self, seconds: f32) {
        self.time += f64::from(seconds);
        let seconds = seconds.min(MAX_FRAME_TIME);
        self.follow_keys(seconds);
        self.watch_files();
        match self.hear_peer().and_then(|()| self.play(seconds)) {
            Err(why) if self.peer.is_some() => self.attempt(|game| game.part(why.to_string())),
            Err(why) => {
                self.playback.set_paused(true);
                self.say(why);
            }
            Ok(()) => self.show_breakpoint(),
        }
        self.mind_the_gunner();
        // The gunner's minimap shows its own storey.
        let body = self.gunner.as_ref().and_then(|gunner| self.arena().fighter(gunner.id));
        let storeys = self.cutaway.as_ref().zip(body).map_or(0, |(cutaway, body)| cutaway.storeys_to(body.location()));
        if storeys != 0 {
            self.go_up(storeys);
        }
        self.waves.news(self.playback.timeline.arena()).for_each(|news| self.say(news));
        self.look_around();
    }

    /// A dialog stops a match for one, and nothing stops a match for two.
    fn play(&mut self, seconds: f32) -> ViewerResult {
        let Self { playback, gunner, peer, debugger, dialog, .. } = self;
        match peer {
            None => playback.update(
                if dialog.is_some() { 0.0 } else { seconds },
                &debugger.inspector.breakpoints,
                |timeline| {
                    gunner.iter_mut().try_for_each(|gunner| gunner.steer(timeline))?;
                    Ok(timeline.play().map(|()| true)?)
                },
            ),
            Some(Peer::Playing(session)) => playback.update(seconds, &Breakpoints::default(), |timeline| {
                session.advance(timeline, || gunner.as_mut().map(|gunner| (gunner.id, gunner.controls())))
            }),
            Some(Peer::Awaited(_)) => Ok(()),
        }
    }

    fn watch_files(&mut self) {
        if self.time - self.polled < POLL {
            return;
        }
        self.polled = self.time;
        let Some(loaded) = self.watched.as_mut().and_then(Watched::poll) else { return };
        self.forget_future_orders();
        let applied = loaded.map_err(|mistakes| mistakes.to_string());
        self.diagnostic =
            applied.and_then(|it| self.playback.timeline.reload(it).map_err(|error| error.to_string())).err();
        if self.diagnostic.is_none() {
            let shown = self.cutaway.as_ref().map_or(0, |cutaway| cutaway.storey().0);
            self.cutaway = self.arena().navmesh().map(|mesh| Cutaway::new(mesh, shown));
            self.redraw_map();
            self.edited = true;
            self.say(self.reload_notice());
        }
    }

    /// It says what of an edit has to wait for a restart.
    fn reload_notice(&self) -> String {
        let (timeline, restart) = (&self.playback.timeline, self.keys.name(InputAction::Restart));
        let changed = Vec::from_iter(timeline.scenario().changed_starts(timeline.replay().start().scenario()));
        let warning = self.watched.iter().flat_map(|watched| watched.warnings().iter()).next();
        let reloaded =
            warning.map_or("Reloaded".to_owned(), |it| format!("Reloaded, with a warning: {}", it.message()));
        match changed[..] {
            [] if self.playback.has_won(self.team()).is_none() => reloaded,
            [] => format!("{reloaded}. This match is over, and {restart} plays the new one"),
            [squad] => format!("{reloaded}. The edit to how `{squad}` starts needs a restart: {restart}"),
            _ => format!("{reloaded}. The edits to how {} squads start need a restart: {restart}", changed.len()),
        }
    }
}
