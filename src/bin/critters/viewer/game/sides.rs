//! Switching between commander and gunner, and the gunner's death.

use super::{Dialog, Game};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::gunner::GunnerInput;
use crate::viewer::input::keys::InputAction;
use critters::{Command, Id, Order};
use std::collections::BTreeMap;

impl Game {
    /// Switches between commander and gunner. The side that is left returns to its scripts after finishing its orders.
    pub(super) fn switch_side(&mut self) -> ViewerResult {
        self.commander.cancel();
        self.close_death_dialog();
        if let Some(gunner) = self.gunner.take() {
            // After a rewind the replay controls the gunner, so there is nothing to release.
            let is_present = self.playback.timeline.now() == self.playback.timeline.end();
            let is_steered = is_present && self.arena().fighter(gunner.id).is_some();
            return if is_steered { self.command(Command::release(gunner.id)) } else { Ok(()) };
        }
        let why_not = match self.arena().scenario().gunner() {
            Some(_) => "No gunner is left",
            None => "This scenario names no `gunner` squad",
        };
        self.gunner = Some(GunnerInput::take_over(self.arena()).ok_or(why_not)?);
        let walk = [InputAction::Forward, InputAction::Left, InputAction::Back, InputAction::Right];
        self.notify(format!(
            "Walk with {}, crouch with {}, and look with the mouse. {} pauses",
            walk.map(|action| self.keys.name(action)).join(" "),
            self.keys.name(InputAction::Crouch),
            self.keys.name(InputAction::GunnerPause),
        ));
        self.resume_scripts(Command::queue)
    }

    /// Gives the squads' scripts back to the creatures that the player has ordered, as a new or a queued order.
    pub(super) fn resume_scripts(&mut self, give: fn(&[Id], Order) -> Command) -> ViewerResult {
        let arena = self.playback.arena();
        let mut squads = BTreeMap::<&str, Vec<Id>>::new();
        for fighter in std::mem::take(&mut self.script_overridden).into_iter().filter_map(|id| arena.fighter(id)) {
            squads.entry(arena.squad_of(fighter)).or_default().push(fighter.id());
        }
        let resume = |(squad, members): (&str, Vec<Id>)| Some(give(&members, arena.scenario().script(squad)?.clone()));
        let commands: Vec<Command> = squads.into_iter().filter_map(resume).collect();
        for command in commands {
            self.command(command)?;
        }
        Ok(())
    }

    /// Opens a dialog when the gunner dies, and closes it if a rewind or a rollback undoes the death.
    pub(super) fn update_death_dialog(&mut self) {
        let Some(gunner) = &mut self.gunner else { return };
        let is_alive = self.playback.timeline.arena().fighter(gunner.id).is_some();
        let was_alive = std::mem::replace(&mut gunner.is_alive, is_alive);
        if was_alive && !is_alive {
            self.dialog = Some(Dialog::GunnerDied(self.time));
        } else if is_alive {
            self.close_death_dialog();
        }
    }

    fn close_death_dialog(&mut self) {
        if matches!(self.dialog, Some(Dialog::GunnerDied(_))) {
            self.dialog = None;
        }
    }

    /// Closes the death dialog and takes over the next gunner. If none is left, the player watches from where the last
    /// one died.
    pub fn take_next_gunner(&mut self) {
        self.dialog = None;
        self.gunner = GunnerInput::take_over(self.arena()).or(self.gunner.take());
    }
}
