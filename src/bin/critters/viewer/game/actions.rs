//! What the keys and buttons do.

use super::{Dialog, Game};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::commander::{Tool, middle};
use crate::viewer::input::gunner::Gunner;
use crate::viewer::input::keys::InputAction;
use crate::viewer::input::player_order::PlayerOrder;
use crate::viewer::playback::SPEEDS;
use crate::viewer::playback::opening::Opened;
use critters::{Arena, Command, Id, Order, Stance};
use std::collections::BTreeMap;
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
                self.debugger.open ^= true;
                self.camera.hold_zoom();
            }
            InputAction::Reveal => self.debugger.reveal ^= true,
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
                self.saved = true;
                self.say(format!("Saved {QUICK_SAVE}"));
            }
            InputAction::QuickLoad => {
                let opened = Opened::save(Path::new(QUICK_SAVE))?;
                if self.saved {
                    self.reopen(opened)
                } else {
                    self.open(opened)
                }
                self.say(format!("Loaded {QUICK_SAVE}"));
            }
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
            InputAction::Help => self.dialog = Some(Dialog::Help).filter(|help| self.dialog != Some(*help)),
            InputAction::Menu if self.commander.cancel() => {}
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

    /// Goes over to another match of the same scenario, from the same side and with the same files watched.
    fn reopen(&mut self, opened: Opened) {
        let (camera, saved, was_gunner) = (self.camera, self.saved, self.gunner.is_some());
        let (watched, diagnostic) = (self.watched.take(), self.diagnostic.take());
        self.open(Opened { watched, ..opened });
        (self.camera, self.unframed, self.saved, self.diagnostic) = (camera, false, saved, diagnostic);
        self.gunner = Gunner::of(self.arena()).filter(|_| was_gunner);
    }

    fn arm(&mut self, tool: Tool) {
        if !self.troops().is_empty() {
            self.commander.arm(tool);
        }
    }

    /// Orders the selection.
    pub fn give(&mut self, order: PlayerOrder, queue: bool) -> ViewerResult {
        let troops = self.recipients(&order);
        let Some(&first) = troops.first() else { return Ok(()) };
        self.command(if queue { Command::queue } else { Command::order }(&troops, order.to_order()))?;
        let (now, given) = (self.playback.timeline.now(), self.arena().ai().orders(first).last());
        self.orders.extend(given.map(|id| (id, (now, order.clone()))));
        if self.orders.len() > MAX_ORDERS {
            self.orders.pop_first();
        }
        self.commandeered.extend(troops);
        self.flash = Some((order, self.time));
        Ok(())
    }

    /// The stance of the first of the selection.
    pub fn stance(&self) -> Option<Stance> {
        Some(self.explain(*self.troops().first()?)?.stance)
    }

    pub fn set_stance(&mut self, stance: Stance) -> ViewerResult {
        let troops = self.troops();
        if troops.is_empty() { Ok(()) } else { self.command(Command::order(&troops, Order::stance(stance))) }
    }

    fn command(&mut self, command: Command) -> ViewerResult {
        self.forget_future_orders();
        Ok(self.playback.timeline.command(command)?)
    }

    /// The side that the player leaves goes back to its scripts, once it has finished its orders.
    fn switch_side(&mut self) -> ViewerResult {
        self.commander.cancel();
        if let Some(gunner) = self.gunner.take() {
            // In the past, the recording says who steers.
            let is_present = self.playback.timeline.now() == self.playback.timeline.end();
            return if is_present { self.command(Command::release(gunner.id)) } else { Ok(()) };
        }
        let why_not = match self.arena().scenario().gunner() {
            Some(_) => "No gunner is left",
            None => "This scenario names no `gunner` squad",
        };
        self.gunner = Some(Gunner::of(self.arena()).ok_or(why_not)?);
        let walk = [InputAction::Forward, InputAction::Left, InputAction::Back, InputAction::Right]
            .map(|action| self.keys.name(action));
        self.say(format!("Walk with {}, and look with the mouse", walk.join(" ")));
        let (arena, mut squads) = (self.playback.arena(), BTreeMap::<_, Vec<Id>>::new());
        for fighter in std::mem::take(&mut self.commandeered).into_iter().filter_map(|id| arena.fighter(id)) {
            squads.entry(arena.squad_of(fighter)).or_default().push(fighter.id());
        }
        let resume =
            |(squad, members): (&str, Vec<Id>)| Some(Command::queue(&members, arena.scenario().script(squad)?.clone()));
        let commands: Vec<_> = squads.into_iter().filter_map(resume).collect();
        commands.into_iter().try_for_each(|command| self.command(command))
    }
}
