//! Sorts the snapshot by place, for the searches of one tick.

use super::body::{BodyState, Noise, PublicState, Role};
use super::fixed::FixedBodies;
use super::reports::Hazard;
use super::species::CompiledSpecies;
use crate::base::plane::at_least;
use crate::base::prefetch::fetch_ahead;
use crate::base::{Id, SpatialHash, Team};
use crate::bestiary::Tactic;
use glam::Vec2;

/// Cell widths: about the distance that each hash is searched over.
const TOUCH: f32 = 2.5;
const SIGHT: f32 = 6.0;

/// What steering needs of a nearby body, copied so that a search touches no other memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub id: Id,
    pub radius: f32,
    pub heading: Vec2,
    pub rank: u32,
    pub advanced: u32,
    pub team: Team,
    /// It makes no way for anyone: a turret, an actor, or a creature that is rooted or on a link.
    pub fixed: bool,
}

/// Derived from the rest of the snapshot at the start of every tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProximityGrid {
    pub bodies: BodyIndex,
    pub teams: Vec<TeamIndex>,
    pub things: ThingIndex,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BodyIndex {
    pub all: SpatialHash<Neighbour>,
    /// The largest radius.
    pub widest: f32,
    pub fixed: FixedBodies,
    /// Every body [is simple](Presence::is_simple).
    pub are_all_simple: bool,
    /// Some body is an actor, or aims as a person does.
    pub has_marksmen: bool,
    /// Covers the ground around each body that stirs or has just been hit, as long as any mind sleeps.
    pub commotion: SpatialHash<()>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TeamIndex {
    /// Slots.
    pub members: SpatialHash<u32>,
    pub alarmed: bool,
    /// The most damage a second that any member can do.
    pub strongest: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ThingIndex {
    pub items: SpatialHash<Id>,
    /// The number of each hazard, spread over the ground that it threatens.
    pub hazards: SpatialHash<u32>,
    pub noises: SpatialHash<Noise>,
    pub loudest: f32,
}

fn bodies(rows: &[BodyState]) -> impl Iterator<Item = &BodyState> {
    rows.iter().inspect(|row| fetch_ahead(*row)).filter(|row| row.is_body())
}

impl BodyIndex {
    /// `now` is given if any mind sleeps.
    pub(super) fn rebuild(
        &mut self,
        rows: &[BodyState],
        head_counts: &[u32],
        species: &[CompiledSpecies],
        now: Option<u32>,
    ) {
        /// In radii of the widest species: nobody further off has to make way.
        const AROUND: f32 = 3.0;
        let around = AROUND * species.iter().fold(0.0, |widest, species| at_least(species.def.radius, widest));
        self.commotion.begin(at_least(2.0 * around, TOUCH), 2 * rows.len());
        self.all.begin(TOUCH, 2 * head_counts.iter().sum::<u32>() as usize);
        (self.widest, self.are_all_simple, self.has_marksmen) = (0.0, true, false);
        self.fixed.clear();
        for row in bodies(rows) {
            let species = &species[usize::from(row.species)];
            self.are_all_simple &= row.is_simple(species);
            self.has_marksmen |= row.role == Role::Actor || species.aims_by_hand;
            let species = &species.def;
            let PublicState { heading, rank, advanced, .. } = row.public;
            let (radius, fixed) =
                (species.radius, species.speed == 0.0 || row.is_rooted() || row.role == Role::Actor || row.on_link);
            self.widest = at_least(radius, self.widest);
            if species.speed == 0.0 {
                self.fixed.push(row, radius);
            }
            if now.is_some_and(|now| row.is_moving() || now < row.hurt_until) {
                self.commotion.spread(row.at.xy - around, row.at.xy + around, ());
            }
            self.all.push(row.at.xy, Neighbour { id: row.id, radius, heading, rank, advanced, team: row.team, fixed });
        }
        self.all.finish();
        self.fixed.finish();
        self.commotion.finish();
    }
}

impl TeamIndex {
    pub(super) fn rebuild_all(
        teams: &mut Vec<Self>,
        rows: &[BodyState],
        head_counts: &[u32],
        species: &[CompiledSpecies],
    ) {
        teams.resize_with(head_counts.len(), Self::default);
        for (team, count) in teams.iter_mut().zip(head_counts) {
            team.members.begin(SIGHT, *count as usize);
            (team.alarmed, team.strongest) = (false, 0.0);
        }
        for row in bodies(rows) {
            let team = &mut teams[row.team.row()];
            team.members.push(row.at.xy, row.id.row() as u32);
            team.alarmed |= row.public.alarm.is_some();
            team.strongest = at_least(species[usize::from(row.species)].most_power, team.strongest);
        }
        teams.iter_mut().for_each(|team| team.members.finish());
    }
}

impl ThingIndex {
    pub(super) fn rebuild_items<'a>(&mut self, items: impl ExactSizeIterator<Item = &'a BodyState>) {
        self.items.begin(SIGHT, items.len());
        items.for_each(|item| self.items.push(item.at.xy, item.id));
        self.items.finish();
    }

    pub(super) fn rebuild_noises(&mut self, noises: &[Noise]) {
        self.noises.begin(SIGHT, noises.len());
        noises.iter().for_each(|noise| self.noises.push(noise.at.xy, *noise));
        self.noises.finish();
        self.loudest = noises.iter().fold(0.0, |most, noise| noise.loudness.max(most));
    }

    /// Leaves out the many that are too new for anyone to have reacted to.
    pub(super) fn rebuild_hazards(&mut self, hazards: &[Hazard], species: &[CompiledSpecies]) {
        /// The cells' width, and the length of the pieces in which a path is spread, unless it is wider than that.
        const PIECE: f32 = 4.0;
        const MAX_PIECES: u32 = 24;
        let dodgers = || species.iter().filter(|species| species.uses(Tactic::Dodge)).map(|species| &species.def);
        let quickest = dodgers().fold(f32::INFINITY, |least, species| species.reaction_time.min(least));
        let widest = dodgers().fold(0.0, |most, species| species.radius.max(most));
        self.hazards.begin(PIECE, 4 * hazards.len());
        for (number, hazard) in (0..).zip(hazards).filter(|(_, hazard)| hazard.age >= quickest) {
            let (path, width) = (hazard.path(), hazard.breadth() + widest);
            let pieces = ((path.length() / width.max(PIECE)) as u32).min(MAX_PIECES - 1) + 1;
            let piece = path / pieces as f32;
            for from in (0..pieces).map(|nth| hazard.position.xy + piece * nth as f32) {
                self.hazards.spread(from.min(from + piece) - width, from.max(from + piece) + width, number);
            }
        }
        self.hazards.finish();
    }
}
