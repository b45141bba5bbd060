//! Selecting and ordering with the mouse.

use super::Button;
use super::player_order::PlayerOrder;
use super::pointer::PointerContext;
use crate::viewer::drawn_body::DrawnBody;
use crate::viewer::space::to_location;
use critters::{Arena, Id, Location, Relation, Side, Team};
use glam::Vec2;

/// A left-button press that moves fewer points than this is a click, not a drag.
const DEAD_ZONE: f32 = 6.0;
/// A right-button press that moves fewer points than this is a click. Orders are given in haste, so it is larger.
const ORDER_DEAD_ZONE: f32 = 16.0;
/// The longest time between the two clicks of a double-click, in seconds.
const DOUBLE_CLICK_SECONDS: f64 = 0.4;

/// An order that waits for a click to say where it applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderTool {
    AttackMove,
    Patrol,
    Guard,
    Ambush,
    /// An ability whose target must be on the given side.
    Ability(Side),
    /// One of the scenario's `builds`, by its number.
    Build(usize),
}

/// A mouse button that is held. Its target is fixed at the press, since a creature may run out from under the pointer.
struct MousePress {
    button: Button,
    /// The point of the map at which the button was pressed.
    ground: Vec2,
    /// The body that was under the pointer.
    on: Option<Id>,
    /// For the right button, the order that a release without a drag gives.
    order: Option<PlayerOrder>,
}

/// The commander's selection, control groups and unfinished mouse input.
#[derive(Default)]
pub struct CommanderInput {
    /// The selected ids, sorted: any of the player's own creatures, or a single creature of another team.
    selection: Vec<Id>,
    pub groups: [Vec<Id>; 10],
    /// Whether move orders keep the selection together, at the pace of the slowest.
    pub together: bool,
    tool: Option<OrderTool>,
    /// Whether the tool has been used once with Shift, and so stays armed only until Shift is released.
    is_tool_kept: bool,
    /// The name of the armed ability, if the tool is an ability.
    ability: String,
    /// The places clicked so far, for a tool that takes several clicks.
    clicks: Vec<Location>,
    press: Option<MousePress>,
    /// The body that was last clicked and the time of that click, for detecting a double-click.
    last_click: Option<(Id, f64)>,
}

impl CommanderInput {
    pub fn is_selected(&self, id: Id) -> bool {
        self.selection.binary_search(&id).is_ok()
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = Id>) {
        self.selection = ids.into_iter().collect();
        self.selection.sort_unstable();
        self.selection.dedup();
        self.cancel();
    }

    /// The selected creatures that are alive and on the player's team.
    pub fn troops(&self, arena: &Arena, team: Team) -> Vec<Id> {
        self.selection
            .iter()
            .copied()
            .filter(|id| arena.fighter(*id).is_some_and(|fighter| fighter.team() == team))
            .collect()
    }

    pub fn store_group(&mut self, number: usize) {
        self.groups[number] = self.selection.clone();
    }

    /// Selects a control group, or with `add` adds it to the selection. Returns whether it was already the selection.
    pub fn recall_group(&mut self, number: usize, add: bool) -> bool {
        let before = self.selection.clone();
        let group = self.groups[number].clone();
        if !group.is_empty() {
            let kept: &[Id] = if add { &before } else { &[] };
            self.select(kept.iter().copied().chain(group));
        }
        before == self.groups[number]
    }

    /// The order that waits for a click, if any.
    pub fn tool(&self) -> Option<OrderTool> {
        self.tool
    }

    /// Whether a tool that takes several clicks has had its first.
    pub fn has_first_click(&self) -> bool {
        !self.clicks.is_empty()
    }

    /// Makes the next click give the order of `tool`.
    pub fn arm(&mut self, tool: OrderTool) {
        self.cancel();
        self.tool = Some(tool);
    }

    pub fn arm_ability(&mut self, name: &str, side: Side) {
        self.arm(OrderTool::Ability(side));
        name.clone_into(&mut self.ability);
    }

    pub fn armed_ability(&self) -> Option<&str> {
        matches!(self.tool, Some(OrderTool::Ability(_))).then_some(&self.ability)
    }

    /// Cancels the armed tool and any drag. Returns whether a tool was armed.
    pub fn cancel(&mut self) -> bool {
        self.clicks.clear();
        self.press = None;
        self.is_tool_kept = false;
        self.tool.take().is_some()
    }

    /// Cancels a tool that stayed armed only because Shift was held.
    pub fn release_shift(&mut self) {
        if self.is_tool_kept {
            self.cancel();
        }
    }

    /// The corners of the box that is being dragged, on screen.
    pub fn selection_box(&self, context: &PointerContext) -> Option<[Vec2; 2]> {
        self.dragged_from(context, Button::Left, DEAD_ZONE)
            .map(|from| [context.camera.on_screen(from), context.pointer])
    }

    /// The point of the map at which `button` was pressed, if the pointer has since moved beyond the dead zone.
    fn dragged_from(&self, context: &PointerContext, button: Button, dead_zone: f32) -> Option<Vec2> {
        let from = self.press.as_ref().filter(|press| press.button == button)?.ground;
        (context.miss(from, 0.0) > dead_zone).then_some(from)
    }

    /// The order that the next click or release would give.
    pub fn preview(&self, context: &PointerContext) -> Option<PlayerOrder> {
        if let Some(OrderTool::Build(nth)) = self.tool {
            return Some(PlayerOrder::Build(nth, context.ground()));
        }
        let troops = self.troops(context.arena, context.team);
        if troops.is_empty() {
            return None;
        }
        if let Some(from) = self.dragged_from(context, Button::Right, ORDER_DEAD_ZONE) {
            return Some(PlayerOrder::Line(context.floor_at(from), context.ground()));
        }
        if let Some(press) = &self.press {
            return press.order.clone();
        }
        let ground = context.ground();
        let under = context
            .pointed_body()
            .filter(|body| !troops.contains(&body.id))
            .map(|body| (body.id, context.relation(body)));
        Some(match (self.tool, under) {
            (None | Some(OrderTool::AttackMove), Some((id, Relation::Enemy))) => PlayerOrder::Attack(id),
            (Some(OrderTool::AttackMove), Some((id, Relation::Neutral))) => PlayerOrder::Attack(id),
            (None | Some(OrderTool::Guard), Some((id, Relation::Allied))) => PlayerOrder::Escort(id),
            (None, _) => context.item().unwrap_or(PlayerOrder::Move(ground)),
            (Some(OrderTool::Ability(side)), _) => {
                let suits = |body: &&DrawnBody| (context.relation(body) == Relation::Allied) == (side == Side::Friend);
                match context.pointed_body().filter(suits) {
                    Some(body) => PlayerOrder::UseOn(self.ability.clone(), body.id),
                    None => PlayerOrder::UseAt(self.ability.clone(), ground),
                }
            }
            (Some(OrderTool::AttackMove), _) => PlayerOrder::AttackMove(ground),
            (Some(OrderTool::Build(nth)), _) => PlayerOrder::Build(nth, ground),
            (Some(OrderTool::Guard), _) => PlayerOrder::Guard(ground),
            (Some(OrderTool::Ambush), _) => {
                PlayerOrder::Ambush { hide: *self.clicks.first().unwrap_or(&ground), zone: ground }
            }
            (Some(OrderTool::Patrol), _) => {
                // A single click patrols between that place and the selection. Several clicks make a route.
                let height = context.arena.fighter(troops[0]).and_then(|first| first.location().height());
                let here = mean_position(context.arena, &troops)
                    .filter(|_| self.clicks.is_empty())
                    .map(|at| to_location(at.into(), height));
                PlayerOrder::Patrol(self.clicks.iter().copied().chain([ground]).chain(here).collect())
            }
        })
    }

    /// Handles the press of a mouse button. Returns the order that it gives, if any, and whether to queue that order.
    pub fn press(&mut self, button: Button, context: &PointerContext) -> Option<(PlayerOrder, bool)> {
        self.press = None;
        match (button, self.tool) {
            (Button::Middle, _) => {}
            (Button::Right, Some(_)) => _ = self.cancel(),
            (Button::Left, Some(OrderTool::Patrol)) if context.shift => self.clicks.push(context.ground()),
            (Button::Left, Some(OrderTool::Ambush)) if self.clicks.is_empty() => self.clicks.push(context.ground()),
            (Button::Left, Some(tool)) => {
                let order = self.preview(context);
                self.cancel();
                if context.shift && matches!(tool, OrderTool::AttackMove | OrderTool::Build(_)) {
                    self.tool = Some(tool);
                    self.is_tool_kept = true;
                }
                return Some((order?, context.shift));
            }
            (_, None) => {
                let on = context.pointed_body().map(|body| body.id);
                let order = self.preview(context).filter(|_| button == Button::Right);
                self.press = Some(MousePress { button, ground: context.camera.on_map(context.pointer), on, order });
            }
        }
        None
    }

    /// Handles the release of a mouse button. Returns the order that it gives, if any, and whether to queue that order.
    pub fn release(&mut self, button: Button, context: &PointerContext) -> Option<(PlayerOrder, bool)> {
        let order = self.preview(context);
        let corners = self.selection_box(context);
        let press = self.press.take_if(|press| press.button == button)?;
        if button == Button::Right {
            return Some((order?, context.shift));
        }
        let last_click = std::mem::replace(&mut self.last_click, press.on.map(|id| (id, context.time)));
        let again =
            last_click.is_some_and(|(id, time)| press.on == Some(id) && context.time - time <= DOUBLE_CLICK_SECONDS);
        let mut chosen = if context.shift { self.troops(context.arena, context.team) } else { Vec::new() };
        match (corners, press.on) {
            (Some(corners), _) => chosen.extend(context.own_within(corners).map(|body| body.id)),
            (None, None) => {}
            (None, Some(id)) if context.arena.fighter(id).is_some_and(|fighter| fighter.team() != context.team) => {
                chosen = vec![id]
            }
            (None, Some(id)) if again => {
                let own = context.own_within(context.camera.view()).map(|body| body.id);
                chosen.extend(own.filter(|other| context.species(*other) == context.species(id)));
            }
            (None, Some(id)) if chosen.contains(&id) => chosen.retain(|other| *other != id),
            (None, Some(id)) => chosen.push(id),
        }
        self.select(chosen);
        None
    }
}

/// The mean position of the living creatures among `ids`.
pub fn mean_position(arena: &Arena, ids: &[Id]) -> Option<Vec2> {
    let places: Vec<Vec2> =
        ids.iter().filter_map(|id| Some(arena.fighter(*id)?.location().position().into())).collect();
    (!places.is_empty()).then(|| places.iter().sum::<Vec2>() / places.len() as f32)
}
