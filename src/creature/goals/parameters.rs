//! The tuned numbers of the built-in goals. Distances are in cells, and times in seconds.

/// How `attack` scores enemies and rates ground.
pub struct AttackParameters {
    /// The factor on an enemy that is far out of range.
    pub far_off: f32,
    /// The factor on an enemy that is only just out of range.
    pub nearly_in_range: f32,
    /// The factor on an enemy that is out of sight.
    pub unseen: f32,
    /// What an ability would do to an enemy is weighed against this long a spell of the weapon's fire.
    pub weapon_time: f32,
    /// What a point with no line of fire costs, in cells of distance.
    pub no_line_of_fire: f32,
    /// The line of fire matters once the target is this near to being in range.
    pub nearly_there: f32,
    /// A creature has found nothing when it is this near to where it was sent, apart from its own width.
    pub at_last_seen: f32,
    /// A creature that cannot leave its place keeps its eye on a target until that is this far out of range.
    pub awaited: f32,
    /// A destination that is this far from the target is a firing position, and not the target's own place.
    pub elsewhere: f32,
    /// A creature waits this near to where it expects its target to land.
    pub lies_in_wait: f32,
}

pub const ATTACK: AttackParameters = AttackParameters {
    far_off: 0.15,
    nearly_in_range: 0.4,
    unseen: 0.5,
    weapon_time: 2.0,
    no_line_of_fire: 3.0,
    nearly_there: 3.0,
    at_last_seen: 1.0,
    awaited: 1.5,
    elsewhere: 1.5,
    lies_in_wait: 2.0,
};

/// When `avoid` has a creature flee, and how far.
pub struct AvoidParameters {
    /// The factor on a flight, which outscores any attack of the same weight.
    pub fear: f32,
    /// A creature that cannot fight stays beyond the ground that an enemy covers in this time.
    pub safe_time: f32,
    /// The same for a creature that only pulls out of the fire.
    pub retreat_time: f32,
    /// The gap that such a creature leaves on top, in place of its character's `safe_gap`.
    pub retreat_gap: f32,
    /// The longest straight run that a creature plans at once.
    pub longest_run: f32,
    /// A creature runs this much further than it has to, and has reached a refuge when it is this near.
    pub overshoot: f32,
    /// A pursuer heads for where its prey is, and so cuts off only this share of the ground that it could.
    pub interception: f32,
}

pub const AVOID: AvoidParameters = AvoidParameters {
    fear: 2.5,
    safe_time: 1.5,
    retreat_time: 0.12,
    retreat_gap: 0.3,
    longest_run: 10.0,
    overshoot: 1.3,
    interception: 0.5,
};

/// How `get_item` and `use_ability` score items and friends.
pub struct ErrandParameters {
    /// A creature can pick up what is this near its edge.
    pub grasp: f32,
    /// The factor on a healing item for a creature with the slightest wound.
    pub scratched: f32,
    /// The factor on a healing item for a creature with no health left.
    pub dying: f32,
    /// The factor on an item that boosts.
    pub boost: f32,
    /// The factor on any item with an armed enemy right beside the creature.
    pub under_threat: f32,
    /// The factor on helping a friend at full health.
    pub unhurt: f32,
    /// What that factor grows by as the friend's health runs out.
    pub wounds: f32,
    /// The factor on an effect that is next to nothing. One that is worth a friend's full health has 1 more.
    pub slight: f32,
    /// The factor on helping a friend whom another has set out for. Any other patient then comes first.
    pub taken: f32,
}

pub const ERRANDS: ErrandParameters = ErrandParameters {
    grasp: 0.3,
    scratched: 0.1,
    dying: 2.5,
    boost: 0.25,
    under_threat: 0.3,
    unhurt: 0.5,
    wounds: 1.5,
    slight: 0.5,
    taken: 0.15,
};

/// How `orbit` goes round its circle.
pub struct OrbitParameters {
    /// The radius of a goal that was handed out without one.
    pub usual_radius: f32,
    /// A creature makes for the point of the circle that is this far ahead, or a radian if that is less.
    pub lead: f32,
    /// A body counts as being on the circle within this distance of it.
    pub lane: f32,
    /// The least share of its speed that a creature slows down to.
    pub slowest: f32,
}

pub const ORBIT: OrbitParameters = OrbitParameters { usual_radius: 5.0, lead: 2.0, lane: 1.5, slowest: 0.25 };
