//! What the keys and buttons do.

use super::{Dialog, Game, Poke};
use crate::viewer::error::ViewerResult;
use crate::viewer::input::building::BuildingSite;
use crate::viewer::input::commander::{OrderTool, mean_position};
use crate::viewer::input::gunner::GunnerInput;
use crate::viewer::input::keys::InputAction;
use crate::viewer::input::player_order::{IssuedOrder, PlayerOrder};
use crate::viewer::net::PeerStatus;
use crate::viewer::playback::SPEEDS;
use crate::viewer::playback::loading::LoadedMatch;
use critters::{Arena, Command, Id, OrderId, Stance};
use std::path::{Path, PathBuf};

/// The stances and their labels, in the order in which the stance key cycles through them.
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

/// Returns the first path of the form `critters-N.extension` that does not exist in the current folder.
pub fn unused_path(extension: &str) -> PathBuf {
    let mut paths = (1_u64..).map(|number| PathBuf::from(format!("critters-{number}.{extension}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

impl Game {
    pub fn act(&mut self, action: InputAction) {
        self.attempt(|game| game.try_action(action));
    }

    fn try_action(&mut self, action: InputAction) -> ViewerResult {
        let speed = self.playback.speed;
        match action {
            _ if self.peer.is_some() && action.is_for_one_player() => self.notify("That is off in a match for two"),
            InputAction::AttackMove => self.arm(OrderTool::AttackMove),
            InputAction::Patrol => self.arm(OrderTool::Patrol),
            InputAction::Guard => self.arm(OrderTool::Guard),
            InputAction::Ambush => self.arm(OrderTool::Ambush),
            InputAction::Hold => self.give(PlayerOrder::Hold, self.input_state.shift)?,
            InputAction::Stop => self.give(PlayerOrder::Stop, false)?,
            InputAction::Stance => {
                let present = STANCES.iter().position(|(stance, _)| Some(*stance) == self.stance());
                self.set_stance(STANCES[present.map_or(0, |nth| (nth + 1) % STANCES.len())].0)?;
            }
            InputAction::Together => self.commander.together = !self.commander.together,
            InputAction::Build => {
                let next: usize =
                    if let Some((OrderTool::Build(nth), _)) = self.commander.tool() { nth + 1 } else { 0 };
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
            InputAction::Jump => self.gunner.iter_mut().for_each(GunnerInput::jump),
            InputAction::GunnerAbility1 => self.gunner.iter_mut().for_each(|gunner| gunner.use_ability(0)),
            InputAction::GunnerAbility2 => self.gunner.iter_mut().for_each(|gunner| gunner.use_ability(1)),
            InputAction::GunnerAbility3 => self.gunner.iter_mut().for_each(|gunner| gunner.use_ability(2)),
            InputAction::GunnerAbility4 => self.gunner.iter_mut().for_each(|gunner| gunner.use_ability(3)),
            InputAction::Pause | InputAction::GunnerPause => self.playback.set_paused(!self.playback.is_paused()),
            InputAction::Step => {
                self.playback.set_paused(true);
                if let Some(gunner) = &mut self.gunner {
                    gunner.steer(&mut self.playback.timeline)?;
                }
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
                self.has_quick_save = true;
                self.edited_since_save = self.playback.timeline.misses_an_edit();
                self.notify(format!("Saved {QUICK_SAVE}"));
            }
            InputAction::QuickLoad => self.quick_load()?,
            InputAction::SaveReplay => {
                let path = unused_path("replay");
                self.playback.timeline.replay().save(&path)?;
                self.notify(format!("Saved {}", path.display()));
            }
            InputAction::PlayReplay => {
                self.gunner = None;
                self.dialog = None;
                self.playback.seek(0);
                self.playback.set_paused(false);
            }
            InputAction::Restart => {
                self.reopen(LoadedMatch::scenario(self.playback.timeline.scenario(), self.arena().seed())?)
            }
            InputAction::Screenshot => self.wants_screenshot = true,
            InputAction::Help => self.dialog = (self.dialog != Some(Dialog::Help)).then_some(Dialog::Help),
            InputAction::Menu if matches!(self.dialog, Some(Dialog::JoinRequest { .. })) => {
                self.answer_join_request(false)
            }
            InputAction::Menu if matches!(self.dialog, Some(Dialog::GunnerDied(_))) => self.take_next_gunner(),
            InputAction::Menu if self.debugger.poke.take().is_some() || self.commander.cancel() => {}
            InputAction::Menu => self.dialog = self.dialog.is_none().then_some(Dialog::Menu),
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

    /// Loads the quick save. If it was made from this match, later edits to the files and the control groups are kept.
    /// A pause is always kept.
    fn quick_load(&mut self) -> ViewerResult {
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

    fn arm(&mut self, tool: OrderTool) {
        if !self.troops().is_empty() {
            self.debugger.poke = None;
            self.commander.arm(tool);
        }
    }

    /// Arms the tool for one of the scenario's `builds`. Past the last, the tool is put away.
    pub fn choose_building(&mut self, nth: usize) {
        self.debugger.poke = None;
        self.commander.cancel();
        match self.arena().scenario().builds().count() {
            0 => self.notify("This scenario has nothing to build"),
            count if nth < count => self.commander.arm(OrderTool::Build(nth)),
            _ => {}
        }
    }

    /// Gives an order to the selected creatures.
    pub fn give(&mut self, order: PlayerOrder, queue: bool) -> ViewerResult {
        let troops = self.recipients(&order);
        if let PlayerOrder::Build(nth, place) = order {
            if let Some(objection) = BuildingSite::near(self.arena(), nth, place).and_then(|site| site.objection) {
                self.notify(objection);
                return Ok(());
            }
        } else if troops.is_empty() {
            return Ok(());
        }
        self.flash = Some((order.clone(), self.time));
        let issued = IssuedOrder { together: self.commander.together && troops.len() > 1, troops, order, queue };
        match &mut self.peer {
            Some(PeerStatus::Playing(session)) => session.send(issued)?,
            Some(PeerStatus::Waiting(_)) => self.notify("The match begins when the other player has joined"),
            None => {
                self.forget_future_orders();
                if let Some(id) = issued.carry_out(&mut self.playback.timeline)? {
                    self.note_order(id, issued.clone());
                }
            }
        }
        Ok(())
    }

    /// Records an order that has been given, so that its line can be drawn and the scripts can be resumed later.
    pub(super) fn note_order(&mut self, id: OrderId, IssuedOrder { troops, order, .. }: IssuedOrder) {
        self.orders.insert(id, (self.playback.timeline.now(), order));
        if self.orders.len() > MAX_ORDERS {
            self.orders.pop_first();
        }
        let arena = self.playback.arena();
        let is_own = |id: &Id| arena.fighter(*id).is_some_and(|fighter| fighter.team() == arena.scenario().commander());
        self.script_overridden.extend(troops.into_iter().filter(is_own));
    }

    /// The stance of the first selected creature.
    pub fn stance(&self) -> Option<Stance> {
        Some(self.explain(*self.troops().first()?)?.stance)
    }

    pub fn set_stance(&mut self, stance: Stance) -> ViewerResult {
        self.give(PlayerOrder::Stance(stance), false)
    }

    /// Applies and records a command. Only for a single-player match.
    pub fn command(&mut self, command: Command) -> ViewerResult {
        self.forget_future_orders();
        Ok(self.playback.timeline.command(command)?)
    }
}
