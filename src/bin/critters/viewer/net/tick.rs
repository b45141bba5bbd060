//! Applies both players' inputs to a tick, alike on both machines. Each player can command only their own side.

use crate::viewer::input::player_order::IssuedOrder;
use crate::viewer::playback::timeline::RewindableMatch;
use critters::{Arena, Command, Controls, Error, Id, OrderId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// The body that the gunner steers, and its controls.
pub type GunnerControls = Option<(Id, Controls)>;

/// One player's input for one tick. ggrs resends every unacknowledged input in each packet, so an input holds only a
/// count of orders, and the orders themselves travel on the TCP channel.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct TickInput {
    /// The gunner's input.
    pub steering: GunnerControls,
    /// The commander's input: the number of orders given since the match began.
    pub orders: u32,
}

/// The commander's orders, from their arrival until no rollback can reach their tick.
#[derive(Default)]
pub struct RollbackOrderQueue {
    /// The orders that no input has placed on a tick yet, oldest first.
    waiting: VecDeque<IssuedOrder>,
    /// The number of orders that have been placed on a tick.
    placed: u32,
    /// The placed orders by tick. A predicted input repeats the last count, so only real inputs place orders, and an
    /// order's tick never changes in a rollback.
    by_tick: BTreeMap<u32, Vec<IssuedOrder>>,
}

impl RollbackOrderQueue {
    pub fn push(&mut self, order: IssuedOrder) {
        self.waiting.push_back(order);
    }

    /// The number of orders that have not been placed on a tick.
    pub fn backlog(&self) -> usize {
        self.waiting.len()
    }

    /// The number of orders that have been pushed since the match began.
    pub fn total(&self) -> u32 {
        self.placed + self.waiting.len() as u32
    }

    /// Returns the orders of a tick on which the commander's input counts `total` orders.
    pub fn due(&mut self, tick: u32, total: u32) -> &[IssuedOrder] {
        while self.placed < total
            && let Some(order) = self.waiting.pop_front()
        {
            self.by_tick.entry(tick).or_default().push(order);
            self.placed += 1;
        }
        self.by_tick.get(&tick).map_or(&[], Vec::as_slice)
    }

    pub fn forget_before(&mut self, tick: u32) {
        self.by_tick = self.by_tick.split_off(&tick);
    }
}

/// Runs the ticks of a two-player match. A rollback restores it together with the match.
#[derive(Clone, Default)]
pub struct TickRunner {
    /// The steering that the arena was last given.
    steering: GunnerControls,
}

impl TickRunner {
    /// Runs a tick, and returns the orders that were given. Commands that the match refuses are ignored.
    pub fn play(
        &mut self,
        timeline: &mut RewindableMatch,
        orders: &[IssuedOrder],
        steering: GunnerControls,
    ) -> Result<Vec<(OrderId, IssuedOrder)>, Error> {
        let mut given: Vec<(OrderId, IssuedOrder)> = Vec::new();
        for order in orders {
            if let Ok(Some(id)) = order.carry_out(timeline) {
                given.push((id, order.clone()));
            }
        }
        for command in self.steering_commands(timeline.arena(), steering) {
            _ = timeline.command(command);
        }
        timeline.play()?;
        Ok(given)
    }

    /// The commands that release every gunner that is no longer steered, and pass on any change of controls.
    fn steering_commands(&mut self, arena: &Arena, steering: GunnerControls) -> Vec<Command> {
        let gunners: &[Id] = arena.scenario().gunner().map_or(&[], |squad| arena.ai().squad(squad));
        let steering: GunnerControls = steering.filter(|(id, _)| gunners.contains(id));
        let is_released = |id: &Id| arena.is_controlled(*id) && steering.is_none_or(|(steered, _)| steered != *id);
        let mut commands: Vec<Command> = gunners.iter().copied().filter(is_released).map(Command::release).collect();
        if steering != self.steering
            && let Some((id, controls)) = steering
        {
            commands.push(Command::control(id, controls));
        }
        self.steering = steering;
        commands
    }
}
