//! What every phase may know of a goal: which one it is, and how its kind conducts itself.

use crate::base::Id;

/// A goal kind's position among those of a running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KindId(pub u8);

impl KindId {
    /// The kind by which a creature goes to a slot or back to its post. It is the first in every game.
    pub const MOVE: Self = Self(0);
    pub const ATTACK: Self = Self(1);

    #[inline]
    pub fn row(self) -> usize {
        usize::from(self.0)
    }
}

/// A goal's identity: two goals with the same key are the same goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GoalKey {
    pub kind: Option<KindId>,
    pub target: Option<Id>,
    pub source: Source,
}

impl GoalKey {
    pub const IDLE: Self = Self { kind: None, target: None, source: Source::Reaction };
    /// The way back to the creature's post.
    pub const HOME: Self = Self { kind: Some(KindId::MOVE), ..Self::IDLE };
}

/// Where a goal came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A step of an order assigned the goal.
    Order,
    /// A step of a behaviour that an order called assigned the goal.
    Script,
    /// The creature took the goal up by itself.
    Reaction,
}

/// Why a creature's top goal changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// An order or a script assigned the new goal.
    Ordered,
    /// The creature had no goal, and noticed something.
    Noticed,
    /// The new goal outscored the old one by more than the margin.
    Outscored,
    /// The old goal was met, lost its target or stopped mattering.
    Ended,
}

/// Flags that say how the rest of the AI treats a [`GoalKind`](crate::GoalKind), such as that it fights or flees. The
/// default has no flag set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Conduct {
    pub(crate) instinctive: bool,
    pub(crate) fights: bool,
    pub(crate) flees: bool,
    pub(crate) travels: bool,
    pub(crate) collects: bool,
    pub(crate) uses_abilities: bool,
}

impl Conduct {
    /// Makes the kind a reaction of every species, and not only of those that list it under `goals`.
    pub fn instinctive(self) -> Self {
        Self { instinctive: true, ..self }
    }

    /// Marks the kind as fighting. The creature fires at the goal's target whenever that is in range and scores best,
    /// even while another goal is on top. It stands its ground among friends, and a step that assigned the goal is done
    /// when the target is dead.
    pub fn fights(self) -> Self {
        Self { fights: true, ..self }
    }

    /// Marks the kind as fleeing. The creature may pass its leash, and has right of way. A step that assigned the goal
    /// is done when the target is dead.
    pub fn flees(self) -> Self {
        Self { flees: true, ..self }
    }

    /// Marks the kind as travelling. If the goal is assigned with a priority below 100, the creature's post and leash
    /// move along with it.
    pub fn travels(self) -> Self {
        Self { travels: true, ..self }
    }

    /// Marks the kind as collecting items. A step that assigns the goal sends each member to a different item, and
    /// acting on the item [picks it up](crate::Intent::pick_up).
    pub fn collects(self) -> Self {
        Self { collects: true, ..self }
    }

    /// Marks the kind as taking the creature to where it can use an ability. It is a reaction of every species that has
    /// an ability for friends, and only one member of a team sets out for each friend.
    pub fn uses_abilities(self) -> Self {
        Self { uses_abilities: true, ..self }
    }

    /// Whether the kind is about an enemy, so that the creature is not calm.
    #[inline]
    pub(crate) fn is_combat(self) -> bool {
        self.fights || self.flees
    }
}
