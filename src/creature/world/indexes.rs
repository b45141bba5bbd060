//! The spatial indexes of the world, which are rebuilt at the start of every tick.

use super::body::{BodyState, Noise};
use super::commotion::CommotionMap;
use super::fixed::FixedBodies;
use super::species::CompiledSpecies;
use super::warnings::HazardWarnings;
use crate::base::plane::at_least;
use crate::base::{Id, SpatialHash};
use glam::Vec2;

/// The width of the cells of the index that is searched for bodies that touch.
const TOUCH_CELL: f32 = 2.5;
/// The width of the cells of the indexes that are searched by sight and by ear.
const SIGHT_CELL: f32 = 6.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct WorldIndexes {
    pub bodies: BodyIndex,
    /// Indexed by the team's number.
    pub teams: Vec<TeamIndex>,
    pub items: SpatialHash<Id>,
    pub noises: NoiseIndex,
    pub warnings: HazardWarnings,
    /// The greatest `detects` of any species.
    pub farthest_detection: f32,
}

/// All creatures and actors, for finding those that touch.
#[derive(Clone, Debug, Default)]
pub(crate) struct BodyIndex {
    pub all: SpatialHash<IndexedBody>,
    /// The largest radius of any body.
    pub widest: f32,
    pub fixed: FixedBodies,
    pub commotion: CommotionMap,
    /// Whether any body has a `max_attackers`.
    pub has_turns: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexedBody {
    pub id: Id,
    pub radius: f32,
}

/// The members of one team, so that a search for enemies need not pass over friends.
#[derive(Clone, Debug, Default)]
pub(crate) struct TeamIndex {
    /// The row of each member.
    pub members: SpatialHash<u32>,
    /// Whether any member is raising an alarm.
    pub is_alarmed: bool,
    /// The most damage a second that any member can do.
    pub strongest: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NoiseIndex {
    pub all: SpatialHash<Noise>,
    /// The greatest loudness of any noise.
    pub loudest: f32,
}

impl BodyIndex {
    /// Visits the bodies that reach into a circle.
    #[inline]
    pub fn for_each_near(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(Id)) {
        self.all.all_near(centre, radius + self.widest, |at, other| {
            if at.distance_squared(centre) <= (radius + other.radius) * (radius + other.radius) {
                visit(other.id);
            }
        });
    }

    pub(super) fn rebuild(&mut self, rows: &[BodyState], all_species: &[CompiledSpecies], now: u32) {
        let mut widest: f32 = 0.0;
        self.all.begin(TOUCH_CELL, rows.len());
        self.commotion.begin(all_species, rows.len());
        self.fixed.clear();
        let mut has_turns: bool = false;
        for body in rows.iter().filter(|row| row.is_body()) {
            let species = &all_species[usize::from(body.species)].def;
            widest = at_least(species.radius, widest);
            has_turns |= body.max_attackers.is_some();
            self.all.push(body.at.xy, IndexedBody { id: body.id, radius: species.radius });
            if species.speed == 0.0 {
                if species.solid { self.fixed.buildings.push(body.id) } else { self.fixed.push(body, species.radius) }
            }
            if body.is_moving() || body.was_just_hit(now) {
                self.commotion.mark(body.at.xy);
            }
        }
        self.widest = widest;
        self.has_turns = has_turns;
        self.all.finish();
        self.fixed.finish();
    }
}

impl TeamIndex {
    /// `head_counts` gives the number of bodies of each team.
    pub(super) fn rebuild_all(
        teams: &mut Vec<Self>,
        rows: &[BodyState],
        head_counts: &[u32],
        all_species: &[CompiledSpecies],
    ) {
        teams.resize_with(head_counts.len(), Self::default);
        let teams: &mut [Self] = teams;
        for (team, count) in teams.iter_mut().zip(head_counts) {
            team.members.begin(SIGHT_CELL, *count as usize);
            team.is_alarmed = false;
            team.strongest = 0.0;
        }
        for body in rows.iter().filter(|row| row.is_body()) {
            let team: &mut Self = &mut teams[body.team.row()];
            team.is_alarmed |= body.public.alarm.is_some();
            team.strongest = at_least(all_species[usize::from(body.species)].most_power, team.strongest);
            team.members.push(body.at.xy, body.id.row() as u32);
        }
        for team in teams {
            team.members.finish();
        }
    }
}

impl NoiseIndex {
    pub(super) fn rebuild(&mut self, noises: &[Noise]) {
        self.all.begin(SIGHT_CELL, noises.len());
        self.loudest = 0.0;
        for noise in noises {
            self.all.push(noise.at.xy, *noise);
            self.loudest = self.loudest.max(noise.loudness);
        }
        self.all.finish();
    }
}

pub(super) fn rebuild_items<'a>(index: &mut SpatialHash<Id>, items: impl ExactSizeIterator<Item = &'a BodyState>) {
    index.begin(SIGHT_CELL, items.len());
    for item in items {
        index.push(item.at.xy, item.id);
    }
    index.finish();
}
