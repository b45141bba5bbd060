//! A match and the player at it: all of the viewer's state, with no window.

mod abilities;
mod actions;
mod controls;
#[cfg(test)]
mod tests;
mod update;

pub use actions::{STANCES, fresh_path};

use super::error::ViewerResult;
use super::figure::{self, Figure};
use super::input::camera::Camera;
use super::input::commander::{Commander, Field, middle};
use super::input::gunner::Gunner;
use super::input::keys::{KeyCode, Keys, Side};
use super::input::player_order::PlayerOrder;
use super::playback::Playback;
use super::playback::cutaway::{Cutaway, Showing};
use super::playback::fog::map_corners;
use super::playback::opening::Opened;
use crate::waves::Waves;
use critters::{Arena, Explanation, Id, Location, OrderId, Scenario, Team, Watched};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};

/// Seconds for which a notice shows.
const NOTICE: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Menu,
    Help,
}

/// The debugger's switches.
#[derive(Clone, Copy, Default)]
pub struct Debugger {
    pub open: bool,
    pub samples: bool,
    pub heat: bool,
    pub rings: bool,
    pub route: bool,
    pub memory: bool,
    pub mesh: bool,
    pub reveal: bool,
    pub pause_on_switch: bool,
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
    /// Whether the quick save is of this scenario.
    saved: bool,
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
            figures: Vec::new(),
            orders: BTreeMap::new(),
            keys,
            hands: Hands::default(),
            debugger: Debugger { samples: true, rings: true, route: true, memory: true, ..Debugger::default() },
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
        *self =
            Self { hands, edition, debugger: self.debugger, time: self.time, ..Self::new(opened, self.keys.clone()) }
                .with_warning();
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

    /// Whether fog is lifted and every team's goals are shown. A gunner never has that.
    pub fn reveals(&self) -> bool {
        self.debugger.reveal && self.gunner.is_none()
    }

    /// The team whose eyes a creature of `team` is looked into with. Every goal on screen is asked for through this.
    pub fn viewer_of(&self, team: Team) -> Team {
        if self.reveals() { team } else { self.team() }
    }

    pub fn explain(&self, id: Id) -> Option<Explanation> {
        let arena = self.arena();
        arena.ai().team_view(self.viewer_of(arena.fighter(id)?.team())).explain(id, arena.terrain())
    }

    /// The selected creatures that are in sight.
    pub fn selected(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(|figure| self.commander.is_selected(figure.id))
    }

    /// The creature that the debugger looks into.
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
        self.commander.preview(&self.field().filter(|_| !self.hands.over_panel && self.gunner.is_none())?)
    }

    pub fn notice(&self) -> Option<&str> {
        (self.time < self.notice.1).then_some(&self.notice.0)
    }

    pub fn say(&mut self, notice: impl ToString) {
        self.notice = (notice.to_string(), self.time + NOTICE);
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
        self.figures = figure::figures(&self.playback, team, sees_all, |team| self.viewer_of(team));
    }

    /// A change in the past gives the later orders' numbers to others.
    fn forget_future_orders(&mut self) {
        let (now, end) = (self.playback.timeline.now(), self.playback.timeline.end());
        self.orders.retain(|_, (tick, _)| now == end || *tick < now);
    }
}
