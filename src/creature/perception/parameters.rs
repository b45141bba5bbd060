//! The tuned numbers of perception. Distances are in cells, and times in seconds.

use crate::base::parameters;

parameters! {
    /// How a creature senses and sizes up what is around it.
    pub(super) const PERCEPTION: PerceptionParameters {
        /// A creature has reached the place where it last saw an enemy when its edge is this near.
        at_last_seen: f32 = 1.0,
        /// Suspicion rises this many times as fast for an enemy close by as for one at the edge of sight.
        suspicion_close_by: f32 = 4.0,
        /// An enemy that cannot move is no threat from this far beyond its reach.
        out_of_play: f32 = 4.0,
        /// An enemy that is shunned, unseen or as good as dead gets this many times less attention.
        doubt: f32 = 4.0,
        /// A creature plans with an ability, and reckons with an enemy's, from this long before it is ready.
        ability_soon: f32 = 1.5,
        /// A creature lobs a shot at where an enemy was known to be up to this long ago.
        lob_memory: f32 = 1.0,
        /// A creature reckons with a marksman from this far outside the marksman's reach.
        marksman_margin: f32 = 0.5,
        /// A crosshair points elsewhere once it is this far from the creature, and further off than the angle of
        /// `crosshair_aside_sine`.
        crosshair_aside: f32 = 2.5,
        crosshair_aside_sine: f32 = 0.25,
        /// What lies on a floor is looked at this far above the floor.
        above_the_floor: f32 = 0.3,
        /// On a look, a creature asks whether it has room to walk for this long in any direction. That covers the time
        /// until the next look, and a leg under fire.
        room_time: f32 = 0.5,
        /// The most room that a creature asks for on a look, apart from its radius.
        max_room: f32 = 4.0,
        /// Flyers steer round each other unless they are this far apart in height.
        airspace: f32 = 1.5,
        /// A biter still goes to try an enemy that seems to be this far out of its range, since bodies move.
        bite_leeway: f32 = 1.0,
        /// A creature remembers for this long where its target has landed after a hop between floors.
        hop_memory: f32 = 20.0,
        /// A creature that is this far beside the nearest floor stands on something that the terrain does not know.
        off_the_ground: f32 = 2.0,
    }
}
