//! The tuned numbers of the tactics. Distances are in cells, and times in seconds. A cost is in cells of distance to where
//! the goal wants the creature.

use crate::base::parameters;

parameters! {
    /// How a creature with `FocusFire` or `Judgement` chooses among enemies.
    pub(super) const TARGETING: TargetingParameters {
        /// For an easier target, a creature walks this long, plus `step_by_reload` of the time left to reload.
        step_time: f32 = 0.22,
        step_by_reload: f32 = 0.05,
        /// The factor on a target that takes only a little more effort than the easiest. It falls to two thirds of this
        /// for one that takes far more.
        not_easiest: f32 = 0.75,
        /// The factor on a target that friends' shots will kill anyway.
        doomed: f32 = 0.1,
        /// How strongly a gun that kills with one shot avoids a target that all the guns beside it can reach.
        max_contest: f32 = 8.0,
        /// The factor on a target that can do no harm.
        harmless: f32 = 0.35,
        /// Threats that are within this factor of each other count the same.
        alike: f32 = 4.0,
        /// The least factor on a target that is a lesser threat than another.
        least_priority: f32 = 0.1,
        /// The factor on a target that goes by faster than the creature can turn.
        untrackable: f32 = 0.1,
        /// A chase counts once both run at over this share of the chaser's speed.
        running: f32 = 0.5,
        /// A chase has gained ground if the gap has changed by this much.
        ground_gained: f32 = 0.3,
        /// The same for a target that is at least as fast as the chaser, on which a little ground means nothing.
        ground_gained_on_the_faster: f32 = 1.5,
        /// The least factor on an enemy whose statuses keep harm off it. The most on one that they expose is the inverse.
        guarded: f32 = 0.2,
        /// The factor on an enemy that a hit would wake.
        asleep: f32 = 0.05,
        /// The factor on an enemy at which the creature would have to wait for a turn.
        crowded: f32 = 0.1,
    }

    /// How a creature with `Judgement` goes round an enemy's shield. Angles are in degrees.
    pub(super) const GUARDS: GuardParameters {
        /// A shield is gone round if it lets less than this share of the damage through.
        worth_going_round: f32 = 0.75,
        /// The way round begins this far outside the creature's range.
        near: f32 = 3.0,
        /// The creature goes on until it is this far past the shield's edge.
        past_the_edge: f32 = 20.0,
        /// The next point of the way lies this much further round.
        step: f32 = 50.0,
        /// The least gap that the creature leaves on its way round.
        least_gap: f32 = 0.5,
        /// The creature tries to go round this many times as fast as the enemy turns.
        outpace: f32 = 1.8,
    }

    /// Where a creature with `Kite`, `Retreat`, `Spread` or `Surround` stands in a fight.
    pub(super) const FOOTWORK: FootworkParameters {
        /// The friends within this distance are a creature's pack.
        pack_radius: f32 = 4.5,
        /// An enemy's reach is taken to be this much longer, plus what the enemy covers in `reach_time`.
        reach_margin: f32 = 0.4,
        reach_time: f32 = 0.58,
        /// The share of the cost of exposure that is left while the enemy stands shooting at someone else.
        busy_enemy: f32 = 0.36,

        /// `Kite`: the share of a reload for which a creature may back off, after `turning_time` has been set aside.
        reload_spent: f32 = 0.93,
        turning_time: f32 = 0.12,
        /// `Kite`: the share of a pursuer's speed that is counted on to bring the two back into range.
        pursuit: f32 = 0.29,
        /// `Kite`: the cost of a cell inside the reach of an enemy who is after the creature, and of any other enemy.
        hunted_cost: f32 = 0.1,
        exposed_cost: f32 = 0.05,

        /// `Retreat`: the same two costs for a creature of full frailty.
        frail_hunted_cost: f32 = 1.4,
        frail_exposed_cost: f32 = 0.45,
        /// `Retreat`: a creature reckons with this long a spell of the fire that is on it.
        volley_time: f32 = 0.46,
        /// `Retreat`: the frailty of a creature that is as fit as its pack, and what a whole health less would add to that.
        usual_frailty: f32 = 0.25,
        frailty_by_health: f32 = 0.72,
        /// `Retreat`: the share of the cost of exposure that is left with a loaded weapon, and how long before that it
        /// begins to fall.
        loaded_caution: f32 = 0.25,
        nearly_loaded: f32 = 0.3,
        /// `Retreat`: the factors on how far a creature kites, with no frailty and with full frailty.
        fit_backing: f32 = 0.25,
        frail_backing: f32 = 2.0,
        /// `Retreat`: a creature with no boldness at all pulls out below this share of its health.
        hurt: f32 = 0.6,
        /// `Retreat`: a creature pulls back behind its friends from this frailty on.
        frail_enough: f32 = 0.9,
        /// `Retreat`: a creature can outrun enemies that have less than this share of its speed.
        outruns: f32 = 0.9,
        /// `Retreat`: a gunner looks for cover while it has this long left to reload, and comes out with this long left.
        worth_cover: f32 = 1.5,
        leaves_cover: f32 = 0.5,
        /// `Retreat`: the share of a reload that may go on the walk to cover, and the farthest that the cover may be.
        reload_spent_walking: f32 = 0.3,
        farthest_cover: f32 = 7.0,
        /// `Retreat`: the distance between the spots that are tried, and how far the cover must reach beyond the body.
        cover_spacing: f32 = 0.7,
        cover_margin: f32 = 0.3,

        /// `Judgement`: a creature fights an enemy that explodes as it dies from this far outside the blast.
        outside_the_blast: f32 = 0.5,

        /// `Spread`: a charge is met in line with the pack, give or take this distance.
        in_line: f32 = 0.45,
        /// `Spread`: the line breaks up when the charge is this near to its range.
        line_breaks: f32 = 1.0,
        /// `Spread`: the room that shooters leave between them, and the cost of a cell less.
        shooter_room: f32 = 0.4,
        shooter_crowding_cost: f32 = 0.06,
        /// `Surround`: the room that biters leave between them, and the cost of a cell less.
        biter_room: f32 = 0.6,
        biter_crowding_cost: f32 = 0.4,

        /// Flanking: the angle between two neighbours as the shooter sees them, in radians.
        flank_apart: f32 = 0.9,
        /// Flanking: the widest arc that a whole pack spreads over, in radians.
        flank_arc: f32 = 3.4,
        /// Flanking: a creature leans fully when its bearing is off by this many radians.
        flank_full_lean: f32 = 0.35,
        /// Flanking: a creature counts the friends who are up to this much further from the shooter than itself.
        flank_stragglers: f32 = 5.0,
    }

    /// How a creature with `Dodge` keeps out of the way of hazards. Here a cost is in legs of progress.
    pub(super) const DODGING: DodgingParameters {
        /// The cost of being hit by a bolt.
        hit_cost: f32 = 5.0,
        /// A creature tries to let a bolt pass by this much.
        bolt_margin: f32 = 0.09,
        /// The share of its acceleration that a creature counts on. Turning takes up the rest.
        usable_acceleration: f32 = 0.85,
        /// A creature keeps this far outside an area, and plans to pass `area_berth` further out.
        area_margin: f32 = 0.25,
        area_berth: f32 = 0.3,
        /// A creature minds a grenade from this long before it would have to run.
        fuse_margin: f32 = 2.5,
        /// The cost of a cell's depth in an area, at each of the distances `area_probes` along a leg.
        area_cost: f32 = 4.0,
        area_probes: [f32; 2] = [0.3, 0.9],
        /// A way round an area must be clear for this far.
        clear_for: f32 = 4.0,
    }
}
