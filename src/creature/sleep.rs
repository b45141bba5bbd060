//! A creature with no goal and no contact has nothing to score, so it skips ticks until something comes near.

use super::decision::{GoalKinds, Interest};
use super::perception::Situation;
use super::world::{Relation, WorldState};
use crate::bestiary::Side;
use glam::Vec2;

/// It thinks on one look in this many whatever happens, for all that goes by the clock.
const LOOKS_IN_A_NAP: u32 = 5;

/// It is all that a tick reads of a mind that sleeps. An order, or any other change to this one mind, wakes it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sleep {
    /// The tick on which it wakes at the latest, or 0 if it is awake.
    pub until: u32,
    pub next_look: u32,
    pub slot: u32,
    pub at: Vec2,
    /// It has skipped this tick, and so has nothing new to say.
    pub has_skipped: bool,
}

impl Sleep {
    /// One who looks after friends, or is growing suspicious, wakes for every look. One with an ability for itself stays
    /// awake, to use that on the tick on which it can.
    #[inline(never)]
    pub(super) fn begin(me: &Situation, kinds: &GoalKinds, next_look: u32) -> Self {
        if me.species.abilities().iter().any(|ability| ability.def.target == Side::Own) {
            return Self::default();
        }
        let minds_friends = me.species.reactions.iter().any(|kind| kinds.get(*kind).reacts_to(me) == Interest::Friends);
        let is_light = minds_friends || me.species.helps || me.species.def.suspicion_rise > 0.0;
        let skipped = if is_light { 0 } else { (LOOKS_IN_A_NAP - 1) * me.world.look_period() };
        let (until, slot) = (next_look.saturating_add(skipped), me.id().row() as u32);
        Self { until, next_look, slot, at: me.at.xy, has_skipped: false }
    }

    /// Returns whether it sleeps through this tick. It wakes at once when a hazard comes near, or when it or a body
    /// beside it moves or is hit; and on a look, if there may be anything to notice.
    #[inline(always)]
    pub(super) fn goes_on(&mut self, world: &WorldState) -> bool {
        self.has_skipped = world.clock.now < self.until
            && world.rows[self.slot as usize].at.xy == self.at
            && world.proximity.bodies.commotion.over(self.at).next().is_none()
            && world.proximity.things.hazards.over(self.at).next().is_none()
            && (world.clock.now < self.next_look || self.finds_nothing(world));
        self.has_skipped
    }

    #[inline(never)]
    fn finds_nothing(&mut self, world: &WorldState) -> bool {
        self.next_look = world.clock.now + world.look_period();
        let (body, things) = (&world.rows[self.slot as usize], &world.proximity.things);
        let (species, teams) = (world.species(body), |relation: Relation| world.teams(body.team, relation));
        let senses = species.def.sight.max(species.hearing);
        let is_alarmed = |_: Vec2, slot: &u32| world.rows[*slot as usize].public.alarm.is_some();
        !(teams(Relation::Enemy).any(|team| team.members.any_near(self.at, senses, |_, _| true))
            || teams(Relation::Allied)
                .any(|team| team.alarmed && team.members.any_near(self.at, species.def.alert_range, is_alarmed))
            || things.noises.any_near(self.at, species.hearing * things.loudest, |_, _| true)
            || things.items.any_near(self.at, species.def.sight, |_, _| true))
    }
}
