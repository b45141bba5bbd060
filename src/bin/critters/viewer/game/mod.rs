//! `Game` holds all of the viewer's state, the match and the player's part in it, and needs no window.

mod abilities;
mod actions;
mod controls;
mod debugger;
mod orders;
mod saves;
mod sides;
#[cfg(test)]
mod tests;
mod two_players;
mod update;

pub use debugger::{DebuggerState, Poke};
pub use orders::STANCES;
pub use saves::unused_path;

use super::drawn_body::{self, DrawnBody};
use super::error::ViewerResult;
use super::input::camera::CommanderCamera;
use super::input::commander::{CommanderInput, mean_position};
use super::input::first_person_camera::FirstPersonCamera;
use super::input::gunner::GunnerInput;
use super::input::keys::{KeyBindings, KeyCode, PlayerSide};
use super::input::player_order::PlayerOrder;
use super::input::pointer::PointerContext;
use super::net::PeerStatus;
use super::playback::Playback;
use super::playback::cutaway::Cutaway;
use super::playback::loading::LoadedMatch;
use super::space::{can_see, map_corners};
use crate::reinforcements::ReinforcementWatch;
use critters::{Arena, Explanation, Id, Location, OrderId, Scenario, Team, TeamView, Watched};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;

/// The least time for which a notice is shown, in seconds.
const MIN_NOTICE_SECONDS: f64 = 4.0;
/// The reading speed by which a long notice is shown for longer.
const LETTERS_A_SECOND: f64 = 10.0;

/// The modal dialog that is open over the view.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Menu,
    Help,
    /// The gunner has died. The value is [`Game::time`] at that moment.
    GunnerDied(f64),
    /// A two-player match has ended early, for the given reason.
    PeerLost(String),
    /// A guest on another machine asks to join. `since` is [`Game::time`] when the dialog opened.
    JoinRequest {
        from: SocketAddr,
        since: f64,
    },
}

/// The keys that are held, and the state of the mouse.
#[derive(Default)]
pub struct InputState {
    pub keys: Vec<KeyCode>,
    /// The pointer's position in points, or `None` if it is outside the window.
    pub pointer: Option<Vec2>,
    /// Whether the pointer is over a panel, and not over the map.
    pub over_panel: bool,
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    /// Whether the middle button is dragging the map.
    panning: bool,
}

/// A match together with the player's camera, selection and other state.
pub struct Game {
    pub playback: Playback,
    pub camera: CommanderCamera,
    /// The storey that the commander sees, if the map is a level.
    pub cutaway: Option<Cutaway>,
    pub commander: CommanderInput,
    /// The first-person controls, while the player is the gunner.
    pub gunner: Option<GunnerInput>,
    /// The other player, in a two-player match.
    pub peer: Option<PeerStatus>,
    /// The bodies that the player can see.
    pub bodies: Vec<DrawnBody>,
    /// The player's orders, each with the tick on which it was given.
    pub orders: BTreeMap<OrderId, (u32, PlayerOrder)>,
    pub keys: KeyBindings,
    pub input_state: InputState,
    pub debugger: DebuggerState,
    pub dialog: Option<Dialog>,
    /// The error message for the scenario's files, while they have a mistake on disk.
    pub diagnostic: Option<String>,
    /// The real time since the viewer started, in seconds.
    pub time: f64,
    /// Increases whenever the map or the shown storey changes, so that cached images of the map are rebuilt.
    pub map_version: u64,
    pub wants_screenshot: bool,
    pub wants_quit: bool,
    /// The latest notice, and the time until which it is shown.
    notice: (String, f64),
    /// The player's latest order and the time at which it was given, for drawing a brief flash.
    pub flash: Option<(PlayerOrder, f64)>,
    /// The watcher of the scenario's files, if the match came from files that can be edited.
    watched: Option<Watched<Scenario>>,
    last_file_poll: f64,
    reinforcements: ReinforcementWatch,
    /// Whether the quick save was made from the current scenario.
    has_quick_save: bool,
    /// Whether the scenario's files have been edited since the quick save.
    edited_since_save: bool,
    /// The creatures whose scripts the player's orders have replaced.
    script_overridden: BTreeSet<Id>,
    /// Whether the camera still has to be placed, which needs the size of the view.
    needs_initial_view: bool,
}

impl Game {
    pub fn new(LoadedMatch { timeline, watched }: LoadedMatch, keys: KeyBindings) -> Self {
        let camera = CommanderCamera::new([Vec2::ZERO, Vec2::ONE], map_corners(timeline.arena()), Vec2::ZERO);
        let arena = timeline.arena();
        let first = arena.fighters().find(|fighter| fighter.team() == arena.scenario().commander());
        Self {
            cutaway: arena.navmesh().map(|mesh| Cutaway::showing(mesh, first.map(|fighter| fighter.location()))),
            playback: Playback::new(timeline),
            camera,
            commander: CommanderInput::default(),
            gunner: None,
            peer: None,
            bodies: Vec::new(),
            orders: BTreeMap::new(),
            keys,
            input_state: InputState::default(),
            debugger: DebuggerState::default(),
            dialog: None,
            diagnostic: None,
            time: 0.0,
            map_version: 0,
            wants_screenshot: false,
            wants_quit: false,
            notice: (String::new(), 0.0),
            flash: None,
            watched,
            last_file_poll: 0.0,
            reinforcements: ReinforcementWatch::default(),
            has_quick_save: false,
            edited_since_save: false,
            script_overridden: BTreeSet::new(),
            needs_initial_view: true,
        }
        .warn_if_inexact()
    }

    /// Warns the player if the replay was recorded by another release, and so may play differently.
    fn warn_if_inexact(mut self) -> Self {
        if !self.playback.timeline.replay().is_exact() {
            self.notify("Another release recorded this replay, so the match may go differently");
        }
        self
    }

    /// Switches to another match, keeping the key bindings and the debugger's settings.
    pub fn open(&mut self, loaded: LoadedMatch) {
        let input_state = std::mem::take(&mut self.input_state);
        let map_version = self.map_version + 1;
        let mut debugger = std::mem::take(&mut self.debugger);
        debugger.poke = None;
        debugger.inspector.breakpoints.goal_of = None;
        *self = Self { input_state, map_version, debugger, time: self.time, ..Self::new(loaded, self.keys.clone()) }
            .warn_if_inexact();
    }

    pub fn arena(&self) -> &Arena {
        self.playback.arena()
    }

    pub fn side(&self) -> PlayerSide {
        if self.gunner.is_some() { PlayerSide::Gunner } else { PlayerSide::Commander }
    }

    /// The team of the side that the player is on.
    pub fn team(&self) -> Team {
        self.gunner.as_ref().map_or(self.arena().scenario().commander(), |gunner| gunner.team)
    }

    /// Whether fog is lifted and every team's goals are shown. A gunner has that only while the debugger is open.
    pub fn reveals(&self) -> bool {
        self.debugger.reveal && (self.gunner.is_none() || self.debugger.open)
    }

    /// The view through which every goal on screen is read. It hides other teams' goals unless they are revealed.
    pub fn view(&self) -> TeamView<'_> {
        if self.reveals() { self.arena().ai().revealed_view() } else { self.arena().ai().team_view(self.team()) }
    }

    pub fn explain(&self, id: Id) -> Option<Explanation> {
        self.view().explain(id, self.arena().terrain())
    }

    /// The first-person camera, if the player is the gunner. `window` is the window's size in points.
    pub fn eye(&self, window: Vec2) -> Option<FirstPersonCamera> {
        self.gunner.as_ref()?.eye(window)
    }

    /// Whether the mouse turns the gunner. The pointer is free while a dialog is open, or the debugger is open and play
    /// is paused.
    pub fn is_aiming(&self) -> bool {
        self.gunner.is_some() && self.dialog.is_none() && !(self.debugger.open && self.playback.is_paused())
    }

    /// The selected creatures that are in sight.
    pub fn selected(&self) -> impl Iterator<Item = &DrawnBody> {
        self.bodies.iter().filter(|body| self.commander.is_selected(body.id))
    }

    /// The creature that the debugger inspects. In first person, that is the last one that the crosshair was on.
    pub fn subject(&self) -> Option<&DrawnBody> {
        self.selected().next()
    }

    /// The selected creatures that can be given orders: those that are alive and on the player's team.
    pub fn troops(&self) -> Vec<Id> {
        self.commander.troops(self.arena(), self.team())
    }

    /// The context for hit-testing the pointer, or `None` if the pointer is outside the window.
    pub fn pointer_context(&self) -> Option<PointerContext<'_>> {
        let Self { bodies, camera, input_state, time, .. } = self;
        let arena = self.arena();
        let cutaway = self.cutaway.as_ref();
        let team = self.team();
        Some(PointerContext {
            arena,
            bodies,
            camera,
            cutaway,
            team,
            pointer: input_state.pointer?,
            shift: input_state.shift,
            time: *time,
        })
    }

    /// Whether a location shows from above. On a level, it may be cut away, or covered by the storey that is shown.
    pub fn is_on_shown_storey(&self, at: Location) -> bool {
        self.cutaway.as_ref().is_none_or(|cutaway| cutaway.shows(at))
    }

    /// On a level, shows the storey that is `storeys` higher, or lower if that is negative.
    fn change_storey(&mut self, storeys: isize) {
        if let Some(cutaway) = &mut self.cutaway {
            cutaway.change_storey(storeys);
        }
        self.redraw_map();
    }

    /// Makes the next frame rebuild the images of the map and the fog.
    fn redraw_map(&mut self) {
        self.map_version += 1;
        self.playback.fog.invalidate();
    }

    /// The order that a click at the pointer would give.
    pub fn preview(&self) -> Option<PlayerOrder> {
        if self.input_state.over_panel || self.gunner.is_some() || self.debugger.poke.is_some() {
            return None;
        }
        self.commander.preview(&self.pointer_context()?)
    }

    /// The notice that is on screen, if any.
    pub fn notice(&self) -> Option<&str> {
        (self.time < self.notice.1).then_some(&self.notice.0)
    }

    /// Shows a notice for a few seconds, in place of any earlier one.
    pub fn notify(&mut self, notice: impl ToString) {
        let notice = notice.to_string();
        let until = self.time + MIN_NOTICE_SECONDS.max(notice.len() as f64 / LETTERS_A_SECOND);
        self.notice = (notice, until);
    }

    /// Runs an action, and shows its error as a notice if it fails.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Self) -> ViewerResult) {
        if let Err(error) = action(self) {
            self.notify(error);
        }
    }

    /// Sets the corners of the part of the window that shows the map.
    pub fn set_view(&mut self, view: [Vec2; 2]) {
        let arena = self.playback.arena();
        let team = self.team();
        let map = map_corners(arena);
        if std::mem::take(&mut self.needs_initial_view) {
            let first = arena.fighters().find(|fighter| fighter.team() == team);
            let centre = first.and_then(|fighter| mean_position(arena, arena.ai().squad(arena.squad_of(fighter))));
            self.camera = CommanderCamera::new(view, map, centre.unwrap_or(map[0].midpoint(map[1])));
        }
        let shrinks = view[1].x < self.camera.view()[1].x;
        self.camera.resize(view, map);
        // When the debugger's panel opens, the inspected creature must stay in view.
        if shrinks && let Some(at) = self.subject().map(|subject| subject.at) {
            self.camera.look_at(at);
        }
        let [from, to] = self.camera.ground(0.0);
        self.playback.in_view = self.camera.ground(from.distance(to) / 2.0);
    }

    /// Updates the fog and the list of bodies that the player can see.
    pub fn update_visibility(&mut self) {
        let team = self.team();
        self.playback.fog.update(self.playback.timeline.arena(), team, self.cutaway.as_ref());
        // In first person, walls hide bodies and the fog does not.
        let is_in_the_open = |id: Id| self.arena().ai().body_info(id).is_ok_and(|body| !body.is_hidden);
        let is_shown = |id: Id| self.reveals() || (self.gunner.is_some() && is_in_the_open(id));
        self.bodies = drawn_body::visible(&self.playback, team, is_shown, self.view());
        let Some(gunner) = &mut self.gunner else { return };
        gunner.body = self.bodies.iter().find(|body| body.id == gunner.id).copied().or(gunner.body);
        let me = gunner.id;
        if let Some(eye) = gunner.eye(Vec2::ONE)
            && self.debugger.open
            && self.is_aiming()
        {
            let is_seen = |body: &&DrawnBody| can_see(self.arena(), eye.at, body.at.extend(body.feet + body.height));
            let target =
                eye.target(self.bodies.iter().filter(|body| body.id != me)).filter(is_seen).map(|body| body.id);
            if let Some(id) = target {
                self.commander.select([id]);
            }
        }
    }
}
