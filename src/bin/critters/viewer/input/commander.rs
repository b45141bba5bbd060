//! Selecting and ordering with the mouse.

use super::Button;
use super::camera::{Camera, is_within};
use super::player_order::PlayerOrder;
use crate::viewer::figure::Figure;
use crate::viewer::playback::cutaway::{Cutaway, Showing};
use crate::viewer::space::located;
use critters::{Arena, Id, Location, Relation, Side, Team};
use glam::Vec2;

/// A press that moves fewer points than this is a click. An order is given in haste, so it may slip farther.
const DEAD_ZONE: f32 = 6.0;
const ORDER_DEAD_ZONE: f32 = 16.0;
/// A click may miss a body or an item by this many points.
const SLACK: f32 = 7.0;
const ITEM_RADIUS: f32 = 0.4;
/// Seconds.
const DOUBLE_CLICK: f64 = 0.4;

/// An order that waits for a click to say where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    AttackMove,
    Patrol,
    Guard,
    Ambush,
    /// One that is for this side.
    Ability(Side),
}

/// What a click lands on. Bodies are where they were last drawn, so what is seen is what is hit.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub arena: &'a Arena,
    pub figures: &'a [Figure],
    pub camera: &'a Camera,
    pub cutaway: Option<&'a Cutaway>,
    pub team: Team,
    pub pointer: Vec2,
    pub shift: bool,
    /// Real seconds.
    pub time: f64,
}

impl Field<'_> {
    pub fn ground(&self) -> Location {
        self.floor_at(self.camera.on_map(self.pointer))
    }

    /// The nearest point of the map, on the floor that is shown there.
    fn floor_at(&self, point: Vec2) -> Location {
        let corner = self.camera.corner();
        let point = point.clamp(corner, (corner + self.camera.map()).map(f32::next_down));
        self.cutaway.map_or(point.into(), |cutaway| cutaway.floor_at(point))
    }

    fn shows(&self, at: Location) -> Showing {
        self.cutaway.map_or(Showing::Plain, |cutaway| cutaway.shows(at))
    }

    /// By how many points the pointer misses a circle on the map.
    fn miss(&self, at: Vec2, radius: f32) -> f32 {
        self.camera.on_screen(at).distance(self.pointer) - radius * self.camera.zoom()
    }

    pub fn figure(&self) -> Option<&Figure> {
        let shown = self.figures.iter().filter(|figure| self.shows(figure.location()) == Showing::Plain);
        let misses = shown.map(|figure| (figure, self.miss(figure.at, figure.radius)));
        misses.filter(|(_, miss)| *miss <= SLACK).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(figure, _)| figure)
    }

    fn item(&self) -> Option<PlayerOrder> {
        let shown = self.arena.pickups().iter().filter(|item| self.shows(item.location()) == Showing::Plain);
        let mut hit = shown.filter(|it| self.miss(it.position().into(), ITEM_RADIUS) <= SLACK);
        hit.find_map(|item| Some(PlayerOrder::Fetch(item.id()?, item.location())))
    }

    fn relation(&self, figure: &Figure) -> Relation {
        if figure.team == self.team { Relation::Allied } else { self.arena.ai().relation(self.team, figure.team) }
    }

    fn own_within(&self, corners: [Vec2; 2]) -> impl Iterator<Item = &Figure> {
        let shown = self.figures.iter().filter(|figure| self.shows(figure.location()) == Showing::Plain);
        shown.filter(move |it| it.team == self.team && is_within(self.camera.on_screen(it.at), corners))
    }

    fn species(&self, id: Id) -> Option<&str> {
        Some(self.arena.species_of(self.arena.fighter(id)?)?.0)
    }
}

/// A button that is down. What it means is settled as it goes down, since a creature may run from under it.
struct Press {
    button: Button,
    ground: Vec2,
    on: Option<Id>,
    order: Option<PlayerOrder>,
}

#[derive(Default)]
pub struct Commander {
    /// Sorted. It holds the player's own creatures, or one of another team's.
    selection: Vec<Id>,
    pub groups: [Vec<Id>; 10],
    /// Moves keep the selection together.
    pub together: bool,
    tool: Option<Tool>,
    /// The tool has been used, and stays armed only while Shift is down.
    is_kept: bool,
    /// The name of the ability, if that is the tool.
    ability: String,
    /// The clicks that the tool has had.
    clicks: Vec<Location>,
    press: Option<Press>,
    last_click: Option<(Id, f64)>,
}

impl Commander {
    pub fn is_selected(&self, id: Id) -> bool {
        self.selection.binary_search(&id).is_ok()
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = Id>) {
        self.selection = ids.into_iter().collect();
        self.selection.sort_unstable();
        self.selection.dedup();
        self.cancel();
    }

    /// Those of the selection who live and take the player's orders.
    pub fn troops(&self, arena: &Arena, team: Team) -> Vec<Id> {
        self.selection.iter().copied().filter(|id| arena.fighter(*id).is_some_and(|it| it.team() == team)).collect()
    }

    pub fn store_group(&mut self, number: usize) {
        self.groups[number] = self.selection.clone();
    }

    /// Selects a group, or adds it. Returns whether it was the selection already.
    pub fn recall_group(&mut self, number: usize, add: bool) -> bool {
        let (before, group) = (self.selection.clone(), self.groups[number].clone());
        if !group.is_empty() {
            self.select(before.iter().copied().filter(|_| add).chain(group));
        }
        before == self.groups[number]
    }

    pub fn tool(&self) -> Option<(Tool, usize)> {
        self.tool.map(|tool| (tool, self.clicks.len()))
    }

    pub fn arm(&mut self, tool: Tool) {
        self.cancel();
        self.tool = Some(tool);
    }

    pub fn arm_ability(&mut self, name: &str, side: Side) {
        self.arm(Tool::Ability(side));
        name.clone_into(&mut self.ability);
    }

    pub fn armed_ability(&self) -> Option<&str> {
        matches!(self.tool, Some(Tool::Ability(_))).then_some(&self.ability)
    }

    /// Drops whatever is half done, and returns whether there was a tool.
    pub fn cancel(&mut self) -> bool {
        (self.clicks, self.press, self.is_kept) = Default::default();
        self.tool.take().is_some()
    }

    pub fn release_shift(&mut self) {
        if self.is_kept {
            self.cancel();
        }
    }

    /// The corners of the box that is being dragged, on screen.
    pub fn selection_box(&self, field: &Field) -> Option<[Vec2; 2]> {
        self.dragged_from(field, Button::Left, DEAD_ZONE).map(|from| [field.camera.on_screen(from), field.pointer])
    }

    fn dragged_from(&self, field: &Field, button: Button, dead_zone: f32) -> Option<Vec2> {
        let from = self.press.as_ref().filter(|press| press.button == button)?.ground;
        (field.miss(from, 0.0) > dead_zone).then_some(from)
    }

    /// The order that the next click or release would give.
    pub fn preview(&self, field: &Field) -> Option<PlayerOrder> {
        let troops = self.troops(field.arena, field.team);
        if troops.is_empty() {
            return None;
        }
        if let Some(from) = self.dragged_from(field, Button::Right, ORDER_DEAD_ZONE) {
            return Some(PlayerOrder::Line(field.floor_at(from), field.ground()));
        }
        if let Some(press) = &self.press {
            return press.order.clone();
        }
        let ground = field.ground();
        let under = field.figure().filter(|it| !troops.contains(&it.id)).map(|it| (it.id, field.relation(it)));
        Some(match (self.tool, under) {
            (None | Some(Tool::AttackMove), Some((id, Relation::Enemy))) => PlayerOrder::Attack(id),
            (Some(Tool::AttackMove), Some((id, Relation::Neutral))) => PlayerOrder::Attack(id),
            (None | Some(Tool::Guard), Some((id, Relation::Allied))) => PlayerOrder::Escort(id),
            (None, _) => field.item().unwrap_or(PlayerOrder::Move(ground)),
            (Some(Tool::Ability(side)), _) => {
                let suits = |it: &&Figure| (field.relation(it) == Relation::Allied) == (side == Side::Friend);
                match field.figure().filter(suits) {
                    Some(figure) => PlayerOrder::UseOn(self.ability.clone(), figure.id),
                    None => PlayerOrder::UseAt(self.ability.clone(), ground),
                }
            }
            (Some(Tool::AttackMove), _) => PlayerOrder::AttackMove(ground),
            (Some(Tool::Guard), _) => PlayerOrder::Guard(ground),
            (Some(Tool::Ambush), _) => {
                PlayerOrder::Ambush { hide: *self.clicks.first().unwrap_or(&ground), zone: ground }
            }
            (Some(Tool::Patrol), _) => {
                // One click patrols between there and here; several make a route of their own.
                let height = field.arena.fighter(troops[0]).and_then(|first| first.location().height());
                let here = middle(field.arena, &troops)
                    .filter(|_| self.clicks.is_empty())
                    .map(|at| located(at.into(), height));
                PlayerOrder::Patrol(self.clicks.iter().copied().chain([ground]).chain(here).collect())
            }
        })
    }

    /// Returns an order for the selection, and whether to queue it.
    pub fn press(&mut self, button: Button, field: &Field) -> Option<(PlayerOrder, bool)> {
        self.press = None;
        match (button, self.tool) {
            (Button::Middle, _) => {}
            (Button::Right, Some(_)) => _ = self.cancel(),
            (Button::Left, Some(Tool::Patrol)) if field.shift => self.clicks.push(field.ground()),
            (Button::Left, Some(Tool::Ambush)) if self.clicks.is_empty() => self.clicks.push(field.ground()),
            (Button::Left, Some(tool)) => {
                let order = self.preview(field);
                self.cancel();
                self.tool = Some(tool).filter(|tool| *tool == Tool::AttackMove && field.shift);
                self.is_kept = self.tool.is_some();
                return Some((order?, field.shift));
            }
            (_, None) => {
                let (on, order) =
                    (field.figure().map(|it| it.id), self.preview(field).filter(|_| button == Button::Right));
                self.press = Some(Press { button, ground: field.camera.on_map(field.pointer), on, order });
            }
        }
        None
    }

    /// As [`press`](Self::press).
    pub fn release(&mut self, button: Button, field: &Field) -> Option<(PlayerOrder, bool)> {
        let (order, corners) = (self.preview(field), self.selection_box(field));
        let press = self.press.take_if(|press| press.button == button)?;
        if button == Button::Right {
            return Some((order?, field.shift));
        }
        let last_click = std::mem::replace(&mut self.last_click, press.on.map(|id| (id, field.time)));
        let again = last_click.is_some_and(|(id, time)| press.on == Some(id) && field.time - time <= DOUBLE_CLICK);
        let mut chosen = if field.shift { self.troops(field.arena, field.team) } else { Vec::new() };
        match (corners, press.on) {
            (Some(corners), _) => chosen.extend(field.own_within(corners).map(|figure| figure.id)),
            (None, None) => {}
            (None, Some(id)) if field.arena.fighter(id).is_some_and(|it| it.team() != field.team) => chosen = vec![id],
            (None, Some(id)) if again => {
                let own = field.own_within(field.camera.view()).map(|figure| figure.id);
                chosen.extend(own.filter(|other| field.species(*other) == field.species(id)));
            }
            (None, Some(id)) if chosen.contains(&id) => chosen.retain(|other| *other != id),
            (None, Some(id)) => chosen.push(id),
        }
        self.select(chosen);
        None
    }
}

/// The mean position of those who live.
pub fn middle(arena: &Arena, ids: &[Id]) -> Option<Vec2> {
    let places: Vec<Vec2> = ids.iter().filter_map(|id| Some(arena.fighter(*id)?.position().into())).collect();
    (!places.is_empty()).then(|| places.iter().sum::<Vec2>() / places.len() as f32)
}
