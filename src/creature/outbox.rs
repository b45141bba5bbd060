//! What minds have to say on a tick, apart from their intents. It is dealt with one creature at a time, once all have
//! thought.

use super::decision::GoalSwitch;
use super::world::PublicState;
use crate::base::Id;

/// News or a request from one mind. On most ticks a mind has none.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Notice {
    /// The creature's top goal has changed to another kind or another target.
    Switched(GoalSwitch),
    /// The creature's task has ended.
    Finished,
    Stuck,
    Spotted(Id),
    LostSight(Id),
    /// The creature sees an armed enemy stand. `harm` is that enemy's harm a second, or 0 if it has moved on.
    SawGun {
        enemy: Id,
        harm: f32,
    },
    BeganDodge,
    WantsRoute,
    /// The creature stands at the start of a link of its route.
    WantsLink,
    /// The creature wants the claim to an item or a friend, or to keep it.
    Bid(Id),
    /// The creature wants a turn at attacking this body, or to keep one.
    WantsTurn(Id),
    /// The creature's intent asks for a shot or for a use of an ability.
    Attacks {
        /// Whether the use was ordered, and so is made even if friends have seen to the target.
        is_ordered: bool,
        /// Whether a windup starts with it on this tick.
        winds_up: bool,
    },
}

/// Collects what one batch of minds has to say. Each thread fills its own, and the alignment keeps two of them out of
/// one cache line.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Outbox {
    /// The position among all minds of the one that is thinking.
    pub(super) sender: u32,
    /// Each notice, with the position of its sender.
    pub(super) notices: Vec<(u32, Notice)>,
    /// The new public state of each creature that has thought, with the row of its body.
    pub(super) public_states: Vec<(u32, PublicState)>,
}

impl Outbox {
    #[inline(never)]
    pub fn send(&mut self, notice: Notice) {
        self.notices.push((self.sender, notice));
    }

    #[inline]
    pub(super) fn publish(&mut self, id: Id, state: PublicState) {
        self.public_states.push((id.row() as u32, state));
    }
}
