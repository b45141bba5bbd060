//! The tuned numbers by which weapons, abilities and hazards are judged.

use crate::base::parameters;

parameters! {
    /// What effects are worth, in health, and where abilities are best used from.
    pub(super) const ABILITIES: AbilityParameters {
        /// The worth of a second of stun.
        stun_worth: f32 = 10.0,
        /// The worth of holding an enemy still for a second. A slow is worth its share of that.
        root_worth: f32 = 4.0,
        /// The worth of a cell of knock-back.
        knockback_worth: f32 = 3.0,
        /// The worth of spawning a creature, and of becoming another species.
        spawn_worth: f32 = 50.0,
        /// The worth of a dash, and of dying with no other effect. It is just enough for the ability to be used.
        token_worth: f32 = 1.0,
        /// An ability that can be used only once is rated as if it came this often, in seconds.
        single_use_period: f32 = 2.0,
        /// A creature stands this many cells inside its range, so that a nudge does not lose it a shot.
        range_margin: f32 = 0.11,
        /// The default `best_range` of a ranged ability begins at this share of its range.
        best_range_from: f32 = 0.75,
        /// A range of 0 reaches this many cells, because bodies stop just short of each other.
        touch_range: f32 = 0.2,
        /// A bolt is counted on to land this many cells past its range.
        bolt_carry: f32 = 0.5,
    }

    /// What statuses are worth, in health.
    pub(super) const STATUSES: StatusParameters {
        /// The worth of a second in which a body does twice the damage, or takes none.
        damage_worth: f32 = 8.0,
        /// The worth of a second in hiding.
        hiding_worth: f32 = 5.0,
        /// A status that lasts until it is removed is rated as if it lasted this many seconds.
        lasting_counts_as: f32 = 10.0,
        /// A status is worth renewing from this many seconds before it would end.
        renewal: f32 = 0.3,
    }

    /// How long a turn at attacking lasts while others wait, in seconds.
    pub(super) const TURNS: TurnParameters {
        /// The time for getting to a first attack.
        approach: f32 = 2.5,
        /// The time from the first attack in which others may start.
        length: f32 = 1.2,
    }

    /// How near a hazard has to come for a creature to mind it.
    pub(super) const HAZARDS: HazardParameters {
        /// Creatures look this many seconds along the path of a moving hazard.
        horizon: f32 = 0.7,
        /// Creatures mind a bolt that they would touch after a step of this many cells.
        bolt_distance: f32 = 0.9,
        /// Creatures plan their way round an area from this many cells off.
        area_distance: f32 = 4.0,
    }

    /// What dangers cost, and how long a team remembers them. A cost is the cells that a creature walks to avoid one.
    pub(super) const DANGERS: DangerParameters {
        /// The seconds that a creature would spend to save all its health.
        life: f32 = 60.0,
        /// The cost of a fire, of the place of one death, and the most that any known danger costs.
        fire_cost: f32 = 15.0,
        death_cost: f32 = 2.0,
        max_cost: f32 = 30.0,
        /// A way keeps this far outside a fire or a gun's reach.
        berth: f32 = 0.8,
        /// The ground within this distance of a death is suspect.
        death_radius: f32 = 3.0,
        /// A body that is removed within this long of a hit has been killed by it.
        dying_time: f32 = 1.0,
        /// How long a team remembers a death, and an enemy that could have walked off.
        death_memory: f32 = 40.0,
        gun_memory: f32 = 20.0,
        /// The longest that a team takes a fire to burn on unseen, if it has gone out.
        longest_fire: f32 = 120.0,
    }
}
