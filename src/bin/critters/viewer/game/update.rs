//! What happens on every frame: held keys act, edited files reload, and the match goes on.

use super::Game;
use crate::viewer::input::gunner::Gunner;
use crate::viewer::input::keys::InputAction;
use crate::viewer::playback::cutaway::Cutaway;
use critters::Watched;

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
        self.playback.breakpoint =
            self.subject().filter(|it| self.debugger.pause_on_switch && it.goal.is_some()).map(|it| it.id);
        let (passing, gunner) = (if self.dialog.is_some() { 0.0 } else { seconds }, &mut self.gunner);
        if let Err(error) =
            self.playback.update(passing, |timeline| gunner.as_mut().map_or(Ok(()), |it| it.steer(timeline)))
        {
            self.playback.set_paused(true);
            self.say(error);
        }
        if self.gunner.as_ref().is_some_and(|gunner| self.arena().fighter(gunner.id).is_none()) {
            self.gunner = Gunner::of(self.arena());
            self.say(match self.gunner {
                Some(_) => "You fell, and take over the next gunner".to_owned(),
                None => {
                    format!("You fell, and are the commander again. {} restarts", self.keys.name(InputAction::Restart))
                }
            });
        }
        // The gunner's minimap shows its own storey.
        let body = self.gunner.as_ref().and_then(|gunner| self.arena().fighter(gunner.id));
        let storeys = self.cutaway.as_ref().zip(body).map_or(0, |(cutaway, body)| cutaway.storeys_to(body.location()));
        if storeys != 0 {
            self.go_up(storeys);
        }
        self.waves.news(self.playback.timeline.arena()).for_each(|news| self.say(news));
        self.look_around();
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
            let warning = self.watched.iter().flat_map(|watched| watched.warnings().iter()).next();
            self.say(warning.map_or("Reloaded".to_owned(), |it| format!("Reloaded, with a warning: {}", it.message())));
        }
    }
}
