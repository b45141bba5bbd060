//! What the keys and buttons do.

use super::{Dialog, Game, Poke};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::commander::{Tool, middle};
use crate::viewer::input::gunner::Gunner;
use crate::viewer::input::keys::InputAction;
use crate::viewer::input::player_order::{Instruction, PlayerOrder};
use crate::viewer::net::Peer;
use crate::viewer::playback::SPEEDS;
use crate::viewer::playback::opening::Opened;
use critters::{Arena, Command, Id, OrderId, Stance};
use std::path::{Path, PathBuf};

/// In the order that the stance key goes through them.
pub const STANCES: [(Stance, &str); 5] = [
    (Stance::Aggressive, "Aggressive"),
    (Stance::Defensive, "Defensive"),
    (Stance::HoldGround, "Hold ground"),
    (Stance::HoldFire, "Hold fire"),
    (Stance::Passive, "Passive"),
];
const QUICK_SAVE: &str = "critters-quick.save";
const REWIND: u32 = 5 * Arena::TICK_RATE;
const MAX_ORDERS: usize = 2_000;

/// A name in the current folder that no file has yet.
pub fn fresh_path(extension: &str) -> PathBuf {
    let mut paths = (1_u64..).map(|number| PathBuf::from(format!("critters-{number}.{extension}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

impl Game {
    pub fn act(&mut self, action: InputAction) {
        self.attempt(|game| game.try_to(action));
    }

    fn try_to(&mut self, action: InputAction) -> ViewerResult {
        let speed = self.playback.speed;
        match action {
            _ if self.peer.is_some() && action.is_for_one_player() => self.say("That is off in a match for two"),
            InputAction::AttackMove => self.arm(Tool::AttackMove),
            InputAction::Patrol => self.arm(Tool::Patrol),
            InputAction::Guard => self.arm(Tool::Guard),
            InputAction::Ambush => self.arm(Tool::Ambush),
            InputAction::Hold => self.give(PlayerOrder::Hold, self.hands.shift)?,
            InputAction::Stop => self.give(PlayerOrder::Stop, false)?,
            InputAction::Stance => {
                let present = STANCES.iter().position(|(stance, _)| Some(*stance) == self.stance());
                self.set_stance(STANCES[present.map_or(0, |nth| (nth + 1) % STANCES.len())].0)?;
            }
            InputAction::Together => self.commander.together ^= true,
            InputAction::Ability1 => self.choose_ability(0)?,
            InputAction::Ability2 => self.choose_ability(1)?,
            InputAction::Ability3 => self.choose_ability(2)?,
            InputAction::Ability4 => self.choose_ability(3)?,
            InputAction::SelectAll => {
                let team = self.team();
                self.commander.select(self.figures.iter().filter(|it| it.team == team).map(|it| it.id));
            }
            InputAction::Centre => {
                let seen: Vec<Id> = self.selected().map(|figure| figure.id).collect();
                middle(self.arena(), &seen).into_iter().for_each(|middle| self.camera.look_at(middle));
            }
            InputAction::WholeMap => self.camera.show_whole_map(),
            InputAction::FloorUp => self.go_up(1),
            InputAction::FloorDown => self.go_up(-1),
            InputAction::Debugger => {
                (self.debugger.open, self.debugger.poke) = (!self.debugger.open, None);
                self.camera.hold_zoom();
            }
            InputAction::Reveal => self.debugger.reveal ^= true,
            InputAction::Breakpoint => self.toggle_breakpoint()?,
            InputAction::PokeKill => self.kill_subject()?,
            InputAction::PokeMove => self.arm_poke(Poke::Move),
            InputAction::PokeNoise => self.arm_poke(Poke::Noise),
            InputAction::SwitchSide => self.switch_side()?,
            InputAction::Pause => self.playback.set_paused(!self.playback.is_paused()),
            InputAction::Step => {
                self.playback.set_paused(true);
                self.gunner.iter_mut().try_for_each(|gunner| gunner.steer(&mut self.playback.timeline))?;
                self.playback.tick()?;
            }
            InputAction::Rewind => self.playback.seek(self.playback.playhead().saturating_sub(REWIND)),
            InputAction::Slower => {
                self.playback.speed = SPEEDS.into_iter().rfind(|other| *other < speed).unwrap_or(speed)
            }
            InputAction::Faster => {
                self.playback.speed = SPEEDS.into_iter().find(|other| *other > speed).unwrap_or(speed)
            }
            InputAction::QuickSave => {
                self.arena().save(QUICK_SAVE)?;
                // A rewound match may have missed the latest edit.
                (self.saved, self.edited) = (true, self.playback.timeline.misses_an_edit());
                self.say(format!("Saved {QUICK_SAVE}"));
            }
            InputAction::QuickLoad => self.quick_load()?,
            InputAction::SaveReplay => {
                let path = fresh_path("replay");
                self.playback.timeline.replay().save(&path)?;
                self.say(format!("Saved {}", path.display()));
            }
            InputAction::PlayReplay => {
                (self.gunner, self.dialog) = (None, None);
                self.playback.seek(0);
                self.playback.set_paused(false);
            }
            InputAction::Restart => {
                self.reopen(Opened::scenario(self.playback.timeline.scenario(), self.arena().seed())?)
            }
            InputAction::Screenshot => self.wants_screenshot = true,
            InputAction::Help => self.dialog = (self.dialog != Some(Dialog::Help)).then_some(Dialog::Help),
            InputAction::Menu if matches!(self.dialog, Some(Dialog::Fallen(_))) => self.fight_on(),
            InputAction::Menu if self.debugger.poke.take().is_some() || self.commander.cancel() => {}
            InputAction::Menu => self.dialog = self.dialog.is_none().then_some(Dialog::Menu),
            // These last while their keys are down.
            InputAction::PanUp | InputAction::PanLeft | InputAction::PanDown | InputAction::PanRight => {}
            InputAction::Forward
            | InputAction::Left
            | InputAction::Back
            | InputAction::Right
            | InputAction::TurnLeft
            | InputAction::TurnRight => {}
        }
        Ok(())
    }

    /// A save of this match goes on with the files as they are now, and with the control groups and the pause.
    fn quick_load(&mut self) -> ViewerResult {
        let (mut opened, was_paused) = (Opened::save(Path::new(QUICK_SAVE))?, self.playback.is_paused());
        let (timeline, was_watching) = (&self.playback.timeline, self.watched.is_some());
        if self.saved {
            if self.edited {
                opened.timeline.reload(timeline.scenario().clone())?;
            }
            let groups = std::mem::take(&mut self.commander.groups);
            self.reopen(opened);
            self.commander.groups = groups;
        } else {
            self.open(opened);
        }
        self.playback.set_paused(was_paused);
        let remark = match (self.edited, was_watching && self.watched.is_none()) {
            (true, _) => ", and applied the edits made since",
            (_, true) => ". It is from an earlier sitting, so it has its own files and follows no edits",
            _ => "",
        };
        self.say(format!("Loaded {QUICK_SAVE}{remark}"));
        Ok(())
    }

    /// Goes over to another match of the same scenario, from the same side and with the same files watched.
    fn reopen(&mut self, opened: Opened) {
        let (camera, saved, edited, was_gunner) = (self.camera, self.saved, self.edited, self.gunner.is_some());
        let (watched, diagnostic) = (self.watched.take(), self.diagnostic.take());
        self.open(Opened { watched, ..opened });
        (self.camera, self.unframed, self.saved, self.edited, self.diagnostic) =
            (camera, false, saved, edited, diagnostic);
        self.gunner = Gunner::of(self.arena()).filter(|_| was_gunner);
    }

    fn arm(&mut self, tool: Tool) {
        if !self.troops().is_empty() {
            self.debugger.poke = None;
            self.commander.arm(tool);
        }
    }

    /// Orders the selection.
    pub fn give(&mut self, order: PlayerOrder, queue: bool) -> ViewerResult {
        let troops = self.recipients(&order);
        if troops.is_empty() {
            return Ok(());
        }
        self.flash = Some((order.clone(), self.time));
        let instruction = Instruction { together: self.commander.together && troops.len() > 1, troops, order, queue };
        match &mut self.peer {
            Some(Peer::Playing(session)) => session.send(&instruction)?,
            Some(Peer::Awaited(_)) => self.say("The match begins when the other player has joined"),
            None => {
                self.forget_future_orders();
                instruction
                    .carry_out(&mut self.playback.timeline)?
                    .into_iter()
                    .for_each(|id| self.note_order(id, instruction.clone()));
            }
        }
        Ok(())
    }

    /// Of an order that has been carried out.
    pub(super) fn note_order(&mut self, id: OrderId, Instruction { troops, order, .. }: Instruction) {
        self.orders.insert(id, (self.playback.timeline.now(), order));
        if self.orders.len() > MAX_ORDERS {
            self.orders.pop_first();
        }
        let arena = self.playback.arena();
        let is_own = |id: &Id| arena.fighter(*id).is_some_and(|it| it.team() == arena.scenario().commander());
        self.commandeered.extend(troops.into_iter().filter(is_own));
    }

    /// The stance of the first of the selection.
    pub fn stance(&self) -> Option<Stance> {
        Some(self.explain(*self.troops().first()?)?.stance)
    }

    pub fn set_stance(&mut self, stance: Stance) -> ViewerResult {
        self.give(PlayerOrder::Stance(stance), false)
    }

    /// Changes a match for one player.
    pub fn command(&mut self, command: Command) -> ViewerResult {
        self.forget_future_orders();
        Ok(self.playback.timeline.command(command)?)
    }
}
