//! Gives the commander's orders to the match, and remembers them so that their lines can be drawn.

use super::Game;
use crate::viewer::error::ViewerResult;
use crate::viewer::input::building::BuildingSite;
use crate::viewer::input::commander::OrderTool;
use crate::viewer::input::player_order::{IssuedOrder, PlayerOrder};
use crate::viewer::net::PeerStatus;
use critters::{Command, Id, OrderId, Stance};

/// The stances and their labels, in the order in which the stance key cycles through them.
pub const STANCES: [(Stance, &str); 5] = [
    (Stance::Aggressive, "Aggressive"),
    (Stance::Defensive, "Defensive"),
    (Stance::HoldGround, "Hold ground"),
    (Stance::HoldFire, "Hold fire"),
    (Stance::Passive, "Passive"),
];
/// The most orders that are remembered. The oldest are forgotten first.
const MAX_ORDERS: usize = 2_000;

impl Game {
    /// Makes the next click give the order of `tool`, if any of the player's creatures are selected.
    pub(super) fn arm(&mut self, tool: OrderTool) {
        if !self.troops().is_empty() {
            self.debugger.poke = None;
            self.commander.arm(tool);
        }
    }

    /// Makes the next click put up the `nth` of the scenario's `builds`. If there is no `nth`, no tool stays armed.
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
                    self.note_order(id, issued);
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

    /// Applies a command and adds it to the replay. Only for a single-player match.
    pub fn command(&mut self, command: Command) -> ViewerResult {
        self.forget_future_orders();
        Ok(self.playback.timeline.command(command)?)
    }

    /// Gives the selection the stance that follows its present one in [`STANCES`].
    pub(super) fn cycle_stance(&mut self) -> ViewerResult {
        let present: Option<usize> = STANCES.iter().position(|(stance, _)| Some(*stance) == self.stance());
        let (next, _) = STANCES[present.map_or(0, |nth| (nth + 1) % STANCES.len())];
        self.set_stance(next)
    }

    /// Forgets the orders given after the current tick, since a change in the past reuses their ids.
    pub(super) fn forget_future_orders(&mut self) {
        let now = self.playback.timeline.now();
        let end = self.playback.timeline.end();
        self.orders.retain(|_, (tick, _)| now == end || *tick < now);
    }
}
