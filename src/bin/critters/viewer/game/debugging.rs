//! Breakpoints, and the tools that poke a running match.

use super::{Game, Poke};
use crate::viewer::error::ViewerResult;
use critters::{Command, Location};

impl Game {
    /// Opens the debugger too, so that a stray key does not go unnoticed.
    pub fn arm_poke(&mut self, poke: Poke) {
        self.commander.cancel();
        (self.debugger.poke, self.debugger.open) = (Some(poke), true);
    }

    pub(super) fn poke_at(&mut self, poke: Poke, at: Location) -> ViewerResult {
        self.command(match poke {
            Poke::Spawn(squad) => Command::spawn(&squad, 1, at),
            Poke::Move => Command::teleport(self.subject().ok_or("Select a creature to move")?.id, at),
            Poke::Noise => Command::noise(at, 1.0),
        })?;
        self.playback.show_as_it_is();
        Ok(())
    }

    pub(super) fn kill_subject(&mut self) -> ViewerResult {
        let id = self.subject().filter(|_| self.debugger.open).ok_or("Open the debugger on a creature to kill it")?.id;
        self.say(format!("{} dies on the next tick", self.arena().ai().label(id)));
        self.command(Command::kill(id))
    }

    /// Sets a breakpoint on the line of the step that the subject is at, or takes it away.
    pub(super) fn toggle_breakpoint(&mut self) -> ViewerResult {
        let why = self.subject().and_then(|subject| self.explain(subject.id));
        let origin = why.and_then(|why| why.script.into_iter().rev().find_map(|step| step.origin));
        let origin = origin.ok_or("Select a creature that runs a script from a file")?;
        let (lines, line) = (&mut self.debugger.inspector.breakpoints.lines, (origin.file().to_owned(), origin.line()));
        let is_set = !lines.remove(&line) && lines.insert(line);
        self.say(format!("{} at {origin}", if is_set { "Play will pause" } else { "No more breakpoint" }));
        Ok(())
    }

    /// Says what play has paused on, and looks into whom that concerns.
    pub(super) fn show_breakpoint(&mut self) {
        let Some(hit) = self.playback.stopped_by.take() else { return };
        self.say(&hit);
        self.debugger.open = true;
        if let Some(id) = hit.id.filter(|id| !self.commander.is_selected(*id)) {
            self.commander.select([id]);
        }
    }
}
