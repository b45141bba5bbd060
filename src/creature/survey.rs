//! Sorts the scene by place, for the searches of one tick.

use super::breed::Breed;
use super::facts::{Hazard, Relation};
use super::intent::Bearing;
use super::scene::{Role, Scene};
use crate::base::cache::fetch_ahead;
use crate::base::index::Index;
use crate::base::{Id, Team, parallel};
use crate::bestiary::Tactic;
use glam::Vec2;

/// What steering needs of a nearby body, copied so that a search touches no other memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub id: Id,
    pub radius: f32,
    pub heading: Vec2,
    pub rank: u32,
    pub team: Team,
    /// It makes no way for anyone: a turret or an actor.
    pub fixed: bool,
}

/// Derived from the rest of the scene at the start of every tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    pub bodies: Index<Neighbour>,
    pub widest_body: f32,
    pub teams: Vec<TeamIndex>,
    pub items: Index<Id>,
    /// The number of each hazard, spread over the ground that it threatens.
    pub hazards: Index<u32>,
    pub noises: Index<f32>,
    pub loudest: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TeamIndex {
    /// Slots.
    pub members: Index<u32>,
    pub alarmed: bool,
}

impl Scene {
    /// The teams that stand in this relation to `team`.
    pub fn teams(&self, team: Team, relation: Relation) -> impl Iterator<Item = &TeamIndex> {
        let all = (0..=u8::MAX).map(Team::new).zip(&self.around.teams);
        all.filter(move |(other, _)| self.relation(team, *other) == relation).map(|(_, index)| index)
    }

    pub fn survey(&mut self) {
        /// Cell widths: about the distance that each index is searched over.
        const TOUCH: f32 = 2.5;
        const SIGHT: f32 = 6.0;

        let Surroundings { bodies, widest_body, teams, items, hazards, noises, loudest } = &mut self.around;
        let all = || self.rows.iter().inspect(|row| fetch_ahead(*row)).filter(|row| row.is_body());
        let by_touch = || {
            bodies.begin(TOUCH, 2 * self.head_counts.iter().sum::<u32>() as usize);
            *widest_body = 0.0;
            for row in all() {
                let species = &self.breeds[usize::from(row.breed)].species;
                let Bearing { heading, rank, .. } = row.bearing;
                let (radius, fixed) = (species.radius, species.speed == 0.0 || row.role == Role::Actor);
                *widest_body = widest_body.max(radius);
                bodies.push(row.at, Neighbour { id: row.id, radius, heading, rank, team: row.team, fixed });
            }
            bodies.finish();
        };
        let by_sight = || {
            teams.resize_with(self.head_counts.len(), TeamIndex::default);
            for (team, count) in teams.iter_mut().zip(&self.head_counts) {
                team.members.begin(SIGHT, *count as usize);
                team.alarmed = false;
            }
            for row in all() {
                let team = &mut teams[row.team.row()];
                team.members.push(row.at, row.id.slot() as u32);
                team.alarmed |= row.bearing.alarm.is_some();
            }
            teams.iter_mut().for_each(|team| team.members.finish());

            spread_hazards(hazards, &self.hazards, &self.breeds);

            items.begin(SIGHT, self.items.len());
            self.items.keys().for_each(|id| items.push(self.rows[id.slot()].at, *id));
            items.finish();

            noises.begin(SIGHT, self.noises.len());
            self.noises.iter().for_each(|noise| noises.push(noise.at, noise.loudness));
            noises.finish();
            *loudest = self.noises.iter().fold(0.0, |most, noise| noise.loudness.max(most));
        };
        parallel::both(self.rows.len(), by_touch, by_sight);
    }
}

/// Leaves out the many that are too new for anyone to have reacted to.
fn spread_hazards(index: &mut Index<u32>, hazards: &[Hazard], breeds: &[Breed]) {
    /// The cells' width, and the length of the pieces in which a path is spread, unless it is wider than that.
    const PIECE: f32 = 4.0;
    const MOST_PIECES: u32 = 24;
    let dodgers = || breeds.iter().filter(|breed| breed.uses(Tactic::Dodge)).map(|breed| &breed.species);
    let quickest = dodgers().fold(f32::INFINITY, |least, species| species.reaction_time.min(least));
    let widest = dodgers().fold(0.0, |most, species| species.radius.max(most));
    index.begin(PIECE, 4 * hazards.len());
    for (number, hazard) in (0..).zip(hazards).filter(|(_, hazard)| hazard.age >= quickest) {
        let (path, width) = (hazard.path(), hazard.breadth() + widest);
        let pieces = ((path.length() / width.max(PIECE)) as u32 + 1).min(MOST_PIECES);
        let piece = path / pieces as f32;
        for from in (0..pieces).map(|nth| hazard.position + piece * nth as f32) {
            index.spread(from.min(from + piece) - width, from.max(from + piece) + width, number);
        }
    }
    index.finish();
}
