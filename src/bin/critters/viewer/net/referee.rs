//! Carries both players' turns out, and holds each to its own side. It does the same on both machines.

use super::turn::{Inbox, Turn};
use crate::viewer::input::player_order::IssuedOrder;
use crate::viewer::playback::timeline::Timeline;
use critters::{Command, Controls, Error, Id, OrderId};

/// What it keeps from tick to tick, which a rollback restores with the match.
#[derive(Clone, Default)]
pub struct Referee {
    inbox: Inbox,
    steering: Option<(Id, Controls)>,
}

impl Referee {
    /// Runs a tick, and returns the orders that were given. What the match refuses is passed over.
    pub fn play(
        &mut self,
        timeline: &mut Timeline,
        commander: &Turn,
        gunner: &Turn,
    ) -> Result<Vec<(OrderId, IssuedOrder)>, Error> {
        let orders = self.inbox.take(commander).into_iter();
        let given = Vec::from_iter(orders.filter_map(|it| Some((it.carry_out(timeline).ok()??, it))));

        let arena = timeline.arena();
        let gunners = arena.scenario().gunner().map_or(&[][..], |squad| arena.ai().squad(squad));
        let steering = gunner.steering.filter(|(id, _)| gunners.contains(id));
        let is_let_go = |id: &Id| arena.is_controlled(*id) && steering.is_none_or(|(steered, _)| steered != *id);
        let mut commands = Vec::from_iter(gunners.iter().copied().filter(is_let_go).map(Command::release));
        if std::mem::replace(&mut self.steering, steering) != steering {
            commands.extend(steering.map(|(id, controls)| Command::control(id, controls)));
        }
        commands.into_iter().for_each(|command| _ = timeline.command(command));
        timeline.play().map(|()| given)
    }
}
