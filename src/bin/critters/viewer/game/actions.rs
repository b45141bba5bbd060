//! Carries out the action of each key and button.

use super::{Dialog, Game, Poke};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::commander::{OrderTool, mean_position};
use crate::viewer::input::keys::InputAction;
use crate::viewer::input::player_order::PlayerOrder;
use crate::viewer::playback::{REWIND_SECONDS, faster, slower};
use critters::{Arena, Id};

const REWIND_TICKS: u32 = REWIND_SECONDS * Arena::TICK_RATE;

impl Game {
    /// Carries out the action of a key or a button. A failure is shown as a notice.
    pub fn act(&mut self, action: InputAction) {
        self.attempt(|game| game.try_action(action));
    }

    fn try_action(&mut self, action: InputAction) -> ViewerResult {
        match action {
            _ if self.peer.is_some() && action.is_for_one_player() => self.notify("That is off in a match for two"),
            InputAction::AttackMove => self.arm(OrderTool::AttackMove),
            InputAction::Patrol => self.arm(OrderTool::Patrol),
            InputAction::Guard => self.arm(OrderTool::Guard),
            InputAction::Ambush => self.arm(OrderTool::Ambush),
            InputAction::Hold => self.give(PlayerOrder::Hold, self.input_state.shift)?,
            InputAction::Stop => self.give(PlayerOrder::Stop, false)?,
            InputAction::Stance => self.cycle_stance()?,
            InputAction::Together => self.commander.together = !self.commander.together,
            InputAction::Build => {
                let next: usize = if let Some(OrderTool::Build(nth)) = self.commander.tool() { nth + 1 } else { 0 };
                self.choose_building(next);
            }
            InputAction::Ability1 => self.choose_ability(0)?,
            InputAction::Ability2 => self.choose_ability(1)?,
            InputAction::Ability3 => self.choose_ability(2)?,
            InputAction::Ability4 => self.choose_ability(3)?,
            InputAction::SelectAll => {
                let team = self.team();
                self.commander.select(self.bodies.iter().filter(|body| body.team == team).map(|body| body.id));
            }
            InputAction::Centre => {
                let seen: Vec<Id> = self.selected().map(|body| body.id).collect();
                if let Some(mean_position) = mean_position(self.arena(), &seen) {
                    self.camera.look_at(mean_position);
                }
            }
            InputAction::WholeMap => self.camera.show_whole_map(),
            InputAction::FloorUp => self.change_storey(1),
            InputAction::FloorDown => self.change_storey(-1),
            InputAction::Debugger => {
                self.debugger.open = !self.debugger.open;
                self.debugger.poke = None;
                self.camera.hold_zoom();
            }
            InputAction::Reveal => self.debugger.reveal = !self.debugger.reveal,
            InputAction::Breakpoint => self.toggle_breakpoint()?,
            InputAction::PokeKill => self.kill_subject()?,
            InputAction::PokeMove => self.arm_poke(Poke::Move),
            InputAction::PokeNoise => self.arm_poke(Poke::Noise),
            InputAction::SwitchSide => self.switch_side()?,
            InputAction::Jump => {
                if let Some(gunner) = &mut self.gunner {
                    gunner.jump();
                }
            }
            InputAction::GunnerAbility1 => self.use_gunner_ability(0),
            InputAction::GunnerAbility2 => self.use_gunner_ability(1),
            InputAction::GunnerAbility3 => self.use_gunner_ability(2),
            InputAction::GunnerAbility4 => self.use_gunner_ability(3),
            InputAction::Pause | InputAction::GunnerPause => self.playback.set_paused(!self.playback.is_paused()),
            InputAction::Step => {
                self.playback.set_paused(true);
                if let Some(gunner) = &mut self.gunner {
                    gunner.steer(&mut self.playback.timeline)?;
                }
                self.playback.tick()?;
            }
            InputAction::Rewind => self.playback.seek(self.playback.playhead().saturating_sub(REWIND_TICKS)),
            InputAction::Slower => self.playback.speed = slower(self.playback.speed),
            InputAction::Faster => self.playback.speed = faster(self.playback.speed),
            InputAction::QuickSave => self.quick_save()?,
            InputAction::QuickLoad => self.quick_load()?,
            InputAction::SaveReplay => self.save_replay()?,
            InputAction::PlayReplay => {
                self.gunner = None;
                self.dialog = None;
                self.playback.seek(0);
                self.playback.set_paused(false);
            }
            InputAction::Restart => self.restart()?,
            InputAction::Screenshot => self.wants_screenshot = true,
            InputAction::Help => self.dialog = (self.dialog != Some(Dialog::Help)).then_some(Dialog::Help),
            InputAction::Menu => self.cancel_or_toggle_menu(),
            // These actions last while their keys are down, so `follow_keys` handles them.
            InputAction::PanUp | InputAction::PanLeft | InputAction::PanDown | InputAction::PanRight => {}
            InputAction::Forward
            | InputAction::Left
            | InputAction::Back
            | InputAction::Right
            | InputAction::Crouch
            | InputAction::TurnLeft
            | InputAction::TurnRight => {}
        }
        Ok(())
    }

    /// Backs out of a question, a poke or an order that waits for a click. With none of those, closes the dialog or
    /// opens the menu.
    fn cancel_or_toggle_menu(&mut self) {
        match self.dialog {
            Some(Dialog::JoinRequest { .. }) => self.answer_join_request(false),
            Some(Dialog::GunnerDied(_)) => self.take_next_gunner(),
            _ if self.debugger.poke.is_some() => self.debugger.poke = None,
            _ => {
                let was_armed: bool = self.commander.cancel();
                if !was_armed {
                    self.dialog = self.dialog.is_none().then_some(Dialog::Menu);
                }
            }
        }
    }

    fn use_gunner_ability(&mut self, nth: u8) {
        if let Some(gunner) = &mut self.gunner {
            gunner.use_ability(nth);
        }
    }
}
