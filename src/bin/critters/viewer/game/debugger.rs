//! The debugger's part of a `Game`: its settings, breakpoints, and the pokes that change a running match.

use super::Game;
use crate::viewer::error::ViewerResult;
use critters::{Command, Inspector, Location};

/// Whether the debugger is open, and which of its overlays and tools are on.
#[derive(Clone, Default)]
pub struct DebuggerState {
    pub open: bool,
    /// Whether the heat map is drawn.
    pub heat: bool,
    /// Whether a level's navmesh is drawn.
    pub mesh: bool,
    /// Whether the player has asked to lift the fog and see every team's goals.
    pub reveal: bool,
    pub inspector: Inspector,
    pub poke: Option<Poke>,
}

/// A poke that is waiting for a click to say where it applies. A poke is a cheat that changes the running match.
#[derive(Clone, Debug, PartialEq)]
pub enum Poke {
    /// Spawns one more creature of the named squad.
    Spawn(String),
    /// Teleports the inspected creature.
    Move,
    /// Makes a noise that creatures can hear.
    Noise,
}

impl Game {
    /// Makes the next click apply a poke. The debugger opens too, so that a stray key press does not go unnoticed.
    pub fn arm_poke(&mut self, poke: Poke) {
        self.commander.cancel();
        self.debugger.poke = Some(poke);
        self.debugger.open = true;
    }

    pub(super) fn poke_at(&mut self, poke: Poke, at: Location) -> ViewerResult {
        self.command(match poke {
            Poke::Spawn(squad) => Command::spawn(&squad, 1, at),
            Poke::Move => Command::teleport(self.subject().ok_or("Select a creature to move")?.id, at),
            Poke::Noise => Command::noise(at, 1.0),
        })?;
        self.playback.snap_to_positions();
        Ok(())
    }

    pub(super) fn kill_subject(&mut self) -> ViewerResult {
        let id = self.subject().filter(|_| self.debugger.open).ok_or("Open the debugger on a creature to kill it")?.id;
        self.notify(format!("{} dies on the next tick", self.arena().ai().label(id)));
        self.command(Command::kill(id))
    }

    /// Sets or clears a breakpoint on the line of the inspected creature's current step.
    pub(super) fn toggle_breakpoint(&mut self) -> ViewerResult {
        let why = self.subject().and_then(|subject| self.explain(subject.id));
        let origin = why.and_then(|why| why.script.into_iter().rev().find_map(|step| step.origin));
        let origin = origin.ok_or("Select a creature that runs a script from a file")?;
        let lines = &mut self.debugger.inspector.breakpoints.lines;
        let line = (origin.file().to_owned(), origin.line());
        let is_set = !lines.remove(&line);
        if is_set {
            lines.insert(line);
        }
        self.notify(format!("{} at {origin}", if is_set { "Play will pause" } else { "No more breakpoint" }));
        Ok(())
    }

    /// If a breakpoint has just paused play, tells the player and inspects the creature that hit it.
    pub(super) fn show_breakpoint(&mut self) {
        let Some(hit) = self.playback.stopped_by.take() else { return };
        self.notify(&hit);
        self.debugger.open = true;
        if let Some(id) = hit.id.filter(|id| !self.commander.is_selected(*id)) {
            self.commander.select([id]);
        }
    }
}
