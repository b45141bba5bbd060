//! A match and the player at it: all of the viewer's state, with no window.

mod abilities;
mod actions;
mod controls;
mod debugger;
mod debugging;
mod sides;
#[cfg(test)]
mod tests;
mod update;

pub use actions::{STANCES, fresh_path};
pub use debugger::{Debugger, Poke};

use super::error::ViewerResult;
use super::figure::{self, Figure};
use super::input::camera::Camera;
use super::input::commander::{Commander, Field, middle};
use super::input::gunner::{Eye, Gunner};
use super::input::keys::{KeyCode, Keys, Side};
use super::input::player_order::PlayerOrder;
use super::net::Peer;
use super::playback::Playback;
use super::playback::cutaway::{Cutaway, Showing};
use super::playback::opening::Opened;
use super::space::{can_see, map_corners};
use crate::waves::Waves;
use critters::{Arena, Explanation, Id, Location, OrderId, Scenario, Team, TeamView, Watched};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};

/// Seconds for which a notice shows at least.
const NOTICE: f64 = 4.0;
const LETTERS_A_SECOND: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Menu,
    Help,
    /// The gunner died at this time.
    Fallen(f64),
    /// Why a match for two is over.
    Parted(String),
}

/// What the player is doing with their hands.
#[derive(Default)]
pub struct Hands {
    pub keys: Vec<KeyCode>,
    /// Unless it has left the window.
    pub pointer: Option<Vec2>,
    pub over_panel: bool,
    pub shift: bool,
    pub control: bool,
    panning: bool,
}

pub struct Game {
    pub playback: Playback,
    pub camera: Camera,
    /// On a level.
    pub cutaway: Option<Cutaway>,
    pub commander: Commander,
    /// While the player is in first person.
    pub gunner: Option<Gunner>,
    /// In a match for two.
    pub peer: Option<Peer>,
    /// The bodies that the player can see.
    pub figures: Vec<Figure>,
    /// The player's orders, each with the tick on which it was given.
    pub orders: BTreeMap<OrderId, (u32, PlayerOrder)>,
    pub keys: Keys,
    pub hands: Hands,
    pub debugger: Debugger,
    pub dialog: Option<Dialog>,
    /// What is wrong with the scenario's files as they are on disk.
    pub diagnostic: Option<String>,
    /// Real seconds.
    pub time: f64,
    /// Counts the changes of map and of storey, which a terrain's own revision does not.
    pub edition: u64,
    pub wants_screenshot: bool,
    pub wants_quit: bool,
    notice: (String, f64),
    /// The latest order, and when it was given.
    pub flash: Option<(PlayerOrder, f64)>,
    watched: Option<Watched<Scenario>>,
    polled: f64,
    waves: Waves,
    /// Whether the quick save is of this scenario, and whether its files have been edited since.
    saved: bool,
    edited: bool,
    /// Those whose script the player has replaced.
    commandeered: BTreeSet<Id>,
    /// Whether the camera has yet to learn the size of its view.
    unframed: bool,
}

impl Game {
    pub fn new(Opened { timeline, watched }: Opened, keys: Keys) -> Self {
        let camera = Camera::opening([Vec2::ZERO, Vec2::ONE], map_corners(timeline.arena()), Vec2::ZERO);
        let arena = timeline.arena();
        let first = arena.fighters().find(|fighter| fighter.team() == arena.scenario().commander());
        Self {
            cutaway: arena.navmesh().map(|mesh| Cutaway::showing(mesh, first.map(|fighter| fighter.location()))),
            playback: Playback::new(timeline),
            camera,
            commander: Commander::default(),
            gunner: None,
            peer: None,
            figures: Vec::new(),
            orders: BTreeMap::new(),
            keys,
            hands: Hands::default(),
            debugger: Debugger::default(),
            dialog: None,
            diagnostic: None,
            time: 0.0,
            edition: 0,
            wants_screenshot: false,
            wants_quit: false,
            notice: (String::new(), 0.0),
            flash: None,
            watched,
            polled: 0.0,
            waves: Waves::default(),
            saved: false,
            edited: false,
            commandeered: BTreeSet::new(),
            unframed: true,
        }
        .with_warning()
    }

    /// Says so if it is to play a replay that may not come out as it was recorded.
    fn with_warning(mut self) -> Self {
        if !self.playback.timeline.replay().is_exact() {
            self.say("Another release recorded this replay, so the match may go differently");
        }
        self
    }

    /// Goes over to another match, with the same keys and switches.
    pub fn open(&mut self, opened: Opened) {
        let (hands, edition) = (std::mem::take(&mut self.hands), self.edition + 1);
        let mut debugger = std::mem::take(&mut self.debugger);
        (debugger.poke, debugger.inspector.breakpoints.goal_of) = (None, None);
        *self =
            Self { hands, edition, debugger, time: self.time, ..Self::new(opened, self.keys.clone()) }.with_warning();
    }

    pub fn arena(&self) -> &Arena {
        self.playback.arena()
    }

    pub fn side(&self) -> Side {
        if self.gunner.is_some() { Side::Gunner } else { Side::Commander }
    }

    /// The team that the player is on just now.
    pub fn team(&self) -> Team {
        self.gunner.as_ref().map_or(self.arena().scenario().commander(), |gunner| gunner.team)
    }

    /// Whether fog is lifted and every team's goals are shown. A gunner has that only while the debugger is open.
    pub fn reveals(&self) -> bool {
        self.debugger.reveal && (self.gunner.is_none() || self.debugger.open)
    }

    /// Every goal on screen is asked for through this.
    pub fn view(&self) -> TeamView<'_> {
        if self.reveals() { self.arena().ai().revealed_view() } else { self.arena().ai().team_view(self.team()) }
    }

    pub fn explain(&self, id: Id) -> Option<Explanation> {
        self.view().explain(id, self.arena().terrain())
    }

    /// In first person. `window` is in points.
    pub fn eye(&self, window: Vec2) -> Option<Eye> {
        self.gunner.as_ref()?.eye(window)
    }

    /// Whether the mouse turns the gunner. It is free for a dialog, and for the debugger while play is paused.
    pub fn aims(&self) -> bool {
        self.gunner.is_some() && self.dialog.is_none() && !(self.debugger.open && self.playback.is_paused())
    }

    /// The selected creatures that are in sight.
    pub fn selected(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(|figure| self.commander.is_selected(figure.id))
    }

    /// The creature that the debugger looks into. In first person, it is the last that the crosshair was on.
    pub fn subject(&self) -> Option<&Figure> {
        self.selected().next()
    }

    pub fn troops(&self) -> Vec<Id> {
        self.commander.troops(self.arena(), self.team())
    }

    /// What is under the pointer, if that is on the map.
    pub fn field(&self) -> Option<Field<'_>> {
        let Self { figures, camera, hands, time, .. } = self;
        let (arena, cutaway, team) = (self.arena(), self.cutaway.as_ref(), self.team());
        Some(Field { arena, figures, camera, cutaway, team, pointer: hands.pointer?, shift: hands.shift, time: *time })
    }

    /// How something shows from above.
    pub fn shows(&self, at: Location) -> Showing {
        self.cutaway.as_ref().map_or(Showing::Plain, |cutaway| cutaway.shows(at))
    }

    /// On a level, shows another storey.
    fn go_up(&mut self, storeys: isize) {
        self.cutaway.iter_mut().for_each(|cutaway| cutaway.go_up(storeys));
        self.redraw_map();
    }

    fn redraw_map(&mut self) {
        self.edition += 1;
        self.playback.fog.forget();
    }

    /// The order that the pointer stands for.
    pub fn preview(&self) -> Option<PlayerOrder> {
        self.commander.preview(
            &self
                .field()
                .filter(|_| !self.hands.over_panel && self.gunner.is_none() && self.debugger.poke.is_none())?,
        )
    }

    pub fn notice(&self) -> Option<&str> {
        (self.time < self.notice.1).then_some(&self.notice.0)
    }

    pub fn say(&mut self, notice: impl ToString) {
        let notice = notice.to_string();
        let until = self.time + NOTICE.max(notice.len() as f64 / LETTERS_A_SECOND);
        self.notice = (notice, until);
    }

    /// Shows what went wrong, if anything did.
    pub fn attempt(&mut self, deed: impl FnOnce(&mut Self) -> ViewerResult) {
        if let Err(error) = deed(self) {
            self.say(error);
        }
    }

    /// Says which part of the window shows the map.
    pub fn set_view(&mut self, view: [Vec2; 2]) {
        let (arena, team) = (self.playback.arena(), self.team());
        let map = map_corners(arena);
        if std::mem::take(&mut self.unframed) {
            let first = arena.fighters().find(|fighter| fighter.team() == team);
            let centre = first.and_then(|fighter| middle(arena, arena.ai().squad(arena.squad_of(fighter))));
            self.camera = Camera::opening(view, map, centre.unwrap_or(map[0].midpoint(map[1])));
        }
        let shrinks = view[1].x < self.camera.view()[1].x;
        self.camera.resize(view, map);
        // The debugger must not open over the creature that it is about.
        if let Some(at) = self.subject().filter(|_| shrinks).map(|subject| subject.at) {
            self.camera.look_at(at);
        }
        let [from, to] = self.camera.ground(0.0);
        self.playback.in_view = self.camera.ground(from.distance(to) / 2.0);
    }

    /// Works out what the player can see.
    pub fn look_around(&mut self) {
        let team = self.team();
        self.playback.fog.update(self.playback.timeline.arena(), team, self.cutaway.as_ref());
        // In first person it is walls that hide, and not the fog.
        let sees_all = self.reveals() || self.gunner.is_some();
        self.figures = figure::figures(&self.playback, team, sees_all, self.view());
        let Some(gunner) = &mut self.gunner else { return };
        gunner.body = self.figures.iter().find(|figure| figure.id == gunner.id).copied().or(gunner.body);
        let (me, eye) = (gunner.id, gunner.eye(Vec2::ONE).filter(|_| self.debugger.open));
        if let Some(eye) = eye.filter(|_| self.aims()) {
            let is_seen = |it: &&Figure| can_see(self.arena(), eye.at, it.at.extend(it.feet + it.height));
            let target = eye.target(self.figures.iter().filter(|it| it.id != me)).filter(is_seen).map(|it| it.id);
            target.into_iter().for_each(|id| self.commander.select([id]));
        }
    }

    /// A change in the past gives the later orders' numbers to others.
    fn forget_future_orders(&mut self) {
        let (now, end) = (self.playback.timeline.now(), self.playback.timeline.end());
        self.orders.retain(|_, (tick, _)| now == end || *tick < now);
    }
}
