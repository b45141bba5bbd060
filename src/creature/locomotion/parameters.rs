//! The tuned numbers of movement. Distances are in cells, and times in seconds.

use crate::base::parameters;
use crate::terrain::Disc;

parameters! {
    /// How legs are chosen and walked. Here a worth or a cost is in legs of progress.
    pub(super) const WALK: WalkParameters {
        /// The longest leg, however fast the creature.
        max_leg: f32 = 3.0,
        /// How long a creature stands before it looks for a better place again.
        pause: f32 = 0.17,
        /// The shortest and the longest time of a leg in a fight, which is about as long as a bolt flies.
        leg_under_fire: (f32, f32) = (0.21, 0.28),
        /// The same against an enemy who cannot miss, where every inch of range counts.
        leg_in_footwork: (f32, f32) = (0.07, 0.1),
        /// The tangent of a leg's lean at full `wander`: on a journey, in a chase, under bolts and in other fights.
        lean_on_a_journey: f32 = 1.0,
        lean_in_a_chase: f32 = 0.3,
        lean_under_fire: f32 = 0.75,
        lean_in_a_fight: f32 = 0.1,
        /// The tangent of the angle by which a creature heads off, to come at its target from its own side.
        lean_to_flank: f32 = 0.6,
        /// A target is on the run above this share of the creature's speed.
        on_the_run: f32 = 0.3,
        /// An enemy's bolts count as a threat from this far outside its reach.
        bolt_margin: f32 = 1.0,
        /// Under fire: the chance of leaning the same way twice.
        feint: f32 = 0.2,
        /// Under fire: the worth of a change of speed across the line of fire.
        jink: f32 = 0.6,
        /// The cost of a leg on ground that costs twice as much as the way straight ahead.
        onto_costly_ground: f32 = 2.0,
        /// The gain for which a creature leaves a good place.
        worth_a_step: f32 = 0.2,
        /// The loss that a creature accepts to get round something.
        worth_a_detour: f32 = 0.4,
        /// The cost of walking into a friend who goes the same way, into one who makes way, and into anything else.
        into_a_companion: f32 = 0.1,
        into_a_friend: f32 = 0.35,
        into_an_obstacle: f32 = 1.5,
        /// Legs are rated by where a target on the run will be after this long.
        target_lead: f32 = 0.3,
        /// The longest time of a leg at the edge of a dangerous area.
        wary_step: f32 = 0.1,
        /// A creature has reached the end of a leg within this many ticks' walk.
        leg_end_ticks: f32 = 1.5,
        /// A destination that moves by this much in one tick calls for a new leg.
        destination_moved: f32 = 1.0,
        /// The share of its acceleration that a creature counts on for braking.
        braking: f32 = 0.8,
        /// The share of its turn rate that a creature counts on.
        turning: f32 = 0.7,
    }

    /// How ground within the reach of threats is rated.
    /// A cost is for a cell inside the reach of all threats together, against a cell of distance.
    pub(super) const DANGER: DangerParameters {
        /// The cost in flight, and on any other way. Each is below 1, so that danger bends a way and never bars it.
        in_flight: f32 = 0.4,
        in_passing: f32 = 0.3,
        /// The cost on a way past a marksman, who hits a body that crosses in front whatever that does.
        past_a_marksman: f32 = 0.55,
        /// In flight, a creature keeps this far beyond a threat's reach.
        berth_in_flight: f32 = 2.0,
        /// In a fight, the cost for an enemy who is not in it: once the creature is where it wants to be, and until
        /// then.
        bystander: f32 = 2.5,
        bystander_in_passing: f32 = 0.6,
        /// A creature keeps this far beyond such an enemy's reach.
        bystander_berth: f32 = 0.6,
        /// The worth of ground that a marksman cannot see, in legs of progress. It is below 1, so that a creature
        /// always leaves its cover in the end.
        cover: f32 = 0.8,
        /// Cover counts only if the way goes on in it for this far. Less would not pay for going round what gives it.
        covered_run: f32 = 2.0,
    }

    /// How a creature weaves before a marksman.
    pub(super) const WEAVE: WeaveParameters {
        /// The lag of a person, which is assumed of a marksman whose weapon states none.
        usual_lag: f32 = 0.2,
        /// A swing lasts this many lags, plus an exponentially distributed time whose mean is the lag. Such a time has
        /// no memory, so how long a swing has lasted says nothing of when it will end.
        shortest_swing: f32 = 0.35,
        /// The tangent of the angle between a swing and the way. A wider one costs more time under fire than it saves
        /// hits.
        lean: f32 = 0.85,
        /// A weave pays if turning back moves the body by this share of its own width within the lag.
        break_even: f32 = 0.85,
        /// A creature runs straight for this last time of its way.
        arriving: f32 = 0.15,
        /// The share of shots that a creature expects to be hit by at first, and the weight of each new shot in that
        /// average.
        usual_hit_share: f32 = 0.45,
        weight_of_a_shot: f32 = 0.13,
        /// A marksman who hits more than this share is too quick to be fooled.
        too_quick: f32 = 0.82,
        /// How fast a swing runs out while a reported crosshair trails the body, and once the crosshair has caught up.
        pace_while_ahead: f32 = 0.05,
        pace_while_covered: f32 = 6.0,
        /// For this many lags after a turn, the crosshair's place says nothing yet about the new swing.
        settling: f32 = 0.7,
    }

    /// How bodies keep apart. A spacing is a share of the distance at which two bodies touch.
    pub(super) const AVOIDANCE: AvoidanceParameters {
        /// Only a game puts bodies nearer than this spacing. They then push each other and bar nothing, or a heap could
        /// never part.
        inside: f32 = 0.4,
        /// The least spacing that friends squeeze to.
        squeeze: f32 = 0.5,
        /// The spacing at which the one of two friends that gives way starts to back off.
        crush: f32 = 0.62,
        /// The spacing below which two bodies count as overlapping.
        overlap: f32 = 0.97,
        /// The spacing at which a creature with no room aside backs off.
        make_way: f32 = 1.15,
        /// The spacing at which bodies start to sidestep each other.
        anticipate: f32 = 1.4,
        /// A shooter is in the line of a biter that wants to pass within this spacing.
        in_line: f32 = 0.4,
        /// The cosine between two headings that are as good as the same.
        aligned: f32 = 0.99,
        /// The speed of a sidestep, as a share of full speed.
        sidestep: f32 = 0.7,
        /// An idle body stays still if it would go slower than this share of full speed, so that a crowd comes fully to
        /// rest.
        creep: f32 = 0.03,
        /// A shooter makes room for those behind it until the gap to its target is this small.
        room_in_front: f32 = 1.0,
        /// Two bodies count as touching across a gap this wide.
        touching: f32 = 0.15,
        /// The longest time by which a body is taken to lag its intent.
        max_lag: f32 = 1.0,
        /// How long the estimate of that lag takes to forget a change of velocity.
        lag_memory: f32 = 0.4,
        /// A change of velocity below this share of full speed says little about the lag.
        slight_change: f32 = 0.3,
    }

    /// How routes are followed, and links taken.
    pub(super) const PATH: PathParameters {
        /// On a route, a creature tries the straight way again once the destination is this near.
        short_cut: f32 = 24.0,
        /// A creature plans anew once the dangers on its route cost this factor, and this many cells, more than they did.
        dearer_by: f32 = 1.25,
        dearer_by_cells: f32 = 3.0,
        /// A creature cuts a corner of its route, if that costs no more than this many cells extra.
        cutting_cost: f32 = 0.2,
        /// A way that is shorter than this is walked straight, whatever it costs.
        not_worth_a_route: f32 = 2.0,
        /// A route still serves a destination that has moved by this share of its distance, or by one cell.
        drift: f32 = 0.2,
        /// Within this distance of a corner, or the distance that it needs to stop, a creature looks past the corner on
        /// every tick.
        near_corner: f32 = 1.0,
        /// A creature has got to the end of a route that falls short when it is within this many of its radii.
        at_the_end: f32 = 1.5,
        /// A creature asks for the next stage of a route this far from the end of one.
        next_stage: f32 = 6.0,
        /// A creature takes another's route if both of its own ends are this near to that route's, and in a straight
        /// line.
        same_way: f32 = 12.0,
        /// Over costly ground, it joins another's route only from this near.
        beside: f32 = 4.0,
        /// A search that goes on for this long has found no way.
        search_time: f32 = 30.0,
        /// A creature can take a link from this far beyond its radius.
        at_the_link: f32 = 0.15,
        /// Bodies of different sizes take one link from points that are up to this far apart.
        same_link_end: f32 = 0.75,
        /// A game has this long to take a body along a link, and as long again as it would take to walk the link.
        link_time: f32 = 30.0,
        /// A creature that is off the ground keeps its goal for this long. Two spells in the air are one if they are less
        /// than `landed_for` apart.
        air_time: f32 = 30.0,
        landed_for: f32 = 12.0,
        /// Creatures that are bound for a link and this near to its start are queueing for it.
        link_queue_length: f32 = 12.0,
    }

    /// How a flyer chooses its height.
    pub(super) const FLIGHT: FlightParameters {
        /// A leg is flown up to this share of the cruising height above or below that, and no more than `max_bob`.
        bob_share: f32 = 0.35,
        max_bob: f32 = 1.2,
        /// The share of its speed at which a flyer rises or sinks when it has to, and when it is only cruising.
        steepest: f32 = 0.8,
        steepest_by_choice: f32 = 0.55,
        /// A flyer is at a height when it is this near to it.
        near_enough: f32 = 0.002,
        /// A flyer takes the height that its next stretch of this long needs.
        look_ahead: f32 = 0.5,
        /// A flyer that has this far yet to rise or sink before a wall is not stuck.
        worth_a_wait: f32 = 0.5,
        /// A flyer changes its height for another that is this long a flight away, unless the cosine between their headings
        /// is above `same_way`.
        passing_time: f32 = 0.25,
        same_way: f32 = 0.3,
        /// The cells that a dive loses for each cell that it gets nearer.
        glide_slope: f32 = 0.7,
        /// The share of its weapon's range that a flyer spends on height.
        range_in_height: f32 = 0.6,
        /// At the bottom of a dive, this share of a flyer's height is level with its target.
        overlap: f32 = 0.4,
    }

    /// When a creature counts as stuck, and what it does then. A stride is the unit of headway and progress.
    pub(super) const STUCK: StuckParameters {
        /// A stride is a walk of this long, but no more than `max_stride`.
        stride_time: f32 = 0.25,
        max_stride: f32 = 0.5,
        /// The time without headway before a creature tries another way, when it is pressed among friends and when it
        /// is in a queue that moves. Alone, it has its character's `patience`.
        patience_in_a_crush: f32 = 7.0,
        patience_in_a_queue: f32 = 600.0,
        /// A queue moves if anyone in it has made progress within this long.
        queue_moves: f32 = 3.0,
        /// Everyone in a queue gives up when it has stood for this much longer.
        queue_is_blocked: f32 = 13.0,
        /// Without getting nearer, a creature tries this many other ways round a jam, and this many routes that it
        /// cannot follow.
        max_attempts: u8 = 5,
        max_wrong_routes: u8 = 40,
        /// This many strides of new ground are progress. The count falls by `creeping` a second, so that creeping adds
        /// up to none.
        progress_strides: f32 = 4.0,
        creeping: f32 = 0.5,
        /// A creature in a standing queue looks this many strides around it for a friend who has got through.
        watched_strides: f32 = 6.0,
        /// The strides at the start of a way round a jam that are not progress, since they may only lead to the same
        /// jam.
        detour_strides: f32 = 6.0,
        /// However far a creature has been pushed back, it has to make up at most this many strides.
        max_lost_strides: f32 = 16.0,
        /// A creature waits for a friend who is on a link this near its edge, unless it goes faster than the share
        /// `walking` of its speed.
        behind_a_link: f32 = 0.5,
        walking: f32 = 0.5,
        /// A walk keeps this far from a jam. That is a little less than a route does, so that a route round the jam can
        /// be walked.
        jam_radius: f32 = Disc::JAM_RADIUS - 0.1,
        /// How long a creature backs away from a jam, and out of a wedge.
        back_off: f32 = 0.5,
        back_out: f32 = 0.25,
        /// Friends are wedged once they have stayed below this share of their speed for `wedged_time`, plus time to
        /// turn.
        wedged_speed: f32 = 0.15,
        wedged_time: f32 = 0.48,
    }
}
