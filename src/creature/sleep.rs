//! Sleep: a creature with no goal and no contact has nothing to score, so it skips ticks until something comes near.

use super::decision::Interest;
use super::perception::Situation;
use super::world::{BodyState, CompiledSpecies, Relation, WorldState};
use crate::base::Id;
use crate::bestiary::Side;
use glam::Vec2;

/// A sleeper thinks on one look in this many whatever happens, for the sake of all that goes by the clock.
const LOOKS_IN_A_NAP: u32 = 5;

/// All that a tick reads of a mind that sleeps. An order, or any other change to that one mind, wakes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sleep {
    pub id: Id,
    /// The tick on which the creature wakes at the latest, or 0 if it is awake.
    pub until: u32,
    pub next_look: u32,
    /// Where the creature fell asleep.
    pub at: Vec2,
}

impl Sleep {
    pub fn awake(id: Id) -> Self {
        Self { id, until: 0, next_look: 0, at: Vec2::ZERO }
    }

    /// Puts a creature to sleep. One that looks after friends, or can grow suspicious, wakes for every look. One with an
    /// ability for itself stays awake, to use that on the tick on which it can.
    #[inline(never)]
    pub(super) fn begin(&mut self, me: &Situation) {
        if me.species.abilities().iter().any(|ability| ability.def.target == Side::Own) {
            return;
        }
        let mut interests = me.species.reactions.iter().map(|kind| me.context.kinds.get(*kind).reacts_to(me));
        let minds_friends: bool = me.species.helps_friends || interests.any(|it| it == Interest::Friends);
        let is_light: bool = minds_friends || me.species.def.suspicion_rise > 0.0;
        let skipped: u32 = if is_light { 0 } else { (LOOKS_IN_A_NAP - 1) * me.world.look_period() };
        self.next_look = me.known.next_look;
        self.until = self.next_look.saturating_add(skipped);
        self.at = me.at.xy;
    }

    /// Returns whether the creature sleeps through this tick. It wakes at once when a hazard comes near, or when it or a
    /// body beside it moves or is hit. It wakes on a look if there may be anything to notice.
    #[inline]
    pub(super) fn goes_on(&mut self, world: &WorldState) -> bool {
        world.clock.now < self.until
            && world.rows[self.id.row()].at.xy == self.at
            && !world.indexes.bodies.commotion.is_near(self.at)
            && !world.indexes.warnings.has_any_for(self.id)
            && (world.clock.now < self.next_look || self.looks_in_vain(world))
    }

    #[inline(never)]
    fn looks_in_vain(&mut self, world: &WorldState) -> bool {
        self.next_look = world.clock.now + world.look_period();
        let body: &BodyState = &world.rows[self.id.row()];
        let species: &CompiledSpecies = world.species(body);
        let senses: f32 = species.def.sight.max(species.hearing);
        let raises_alarm = |_: Vec2, row: &u32| world.rows[*row as usize].public.alarm.is_some();
        let has_news = world.all_teams().any(|(team, index)| match world.relation(body.team, team) {
            Relation::Enemy => index.members.any_near(self.at, senses, |_, _| true),
            Relation::Allied => {
                index.is_alarmed && index.members.any_near(self.at, species.def.alert_range, raises_alarm)
            }
            Relation::Neutral => false,
        });
        let noises = &world.indexes.noises;
        !(has_news
            || noises.all.any_near(self.at, species.hearing * noises.loudest, |_, _| true)
            || world.indexes.items.any_near(self.at, species.def.sight, |_, _| true))
    }
}
