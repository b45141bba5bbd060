//! Which hazards come near which creatures. Each hazard searches for the creatures on its path, because there are far
//! fewer hazards than creatures.

use super::body::BodyState;
use super::hazard::Hazard;
use super::reports::Relation;
use super::state::WorldState;
use crate::base::Id;
use crate::base::parallel::{self, BATCH};
use crate::base::plane::{at_least, nearest_on_segment};
use crate::bestiary::Tactic;
use glam::Vec2;

/// A long path is searched in pieces of about this many cells, and in at most this many pieces.
const PIECE: f32 = 8.0;
const MAX_PIECES: u32 = 24;
/// A batch of hazards starts with room for this many warnings, so that its list seldom has to grow.
const ROOM: usize = 4 * BATCH;

/// For each creature, a linked list of the hazards that it should mind on this tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct HazardWarnings {
    /// For each row, the index in `warnings` of its latest warning. It is empty if there are no warnings at all.
    latest: Vec<u32>,
    warnings: Vec<Warning>,
    /// What each batch of hazards has found on this tick: the row of a creature, and the index of the hazard.
    found: Vec<Vec<(u32, u32)>>,
}

#[derive(Clone, Copy, Debug)]
struct Warning {
    /// The index of the hazard among the world's hazards.
    hazard: u32,
    /// The index of the previous warning to the same creature.
    previous: u32,
}

/// The index that ends a list of warnings.
const NO_WARNING: u32 = u32::MAX;

impl HazardWarnings {
    /// Warns every creature that can dodge of the hazards that it has had time to see. The world's indexes of bodies
    /// and teams must be up to date.
    pub(super) fn rebuild(&mut self, world: &WorldState) {
        self.latest.clear();
        self.warnings.clear();
        if world.hazards.is_empty() {
            return;
        }
        self.latest.resize(world.rows.len(), NO_WARNING);
        let dodgers = world.species.iter().filter(|species| species.uses(Tactic::Dodge));
        let quickest: f32 = dodgers.map(|species| species.def.reaction_time).fold(f32::INFINITY, f32::min);
        let mut found: Vec<Vec<(u32, u32)>> = std::mem::take(&mut self.found);
        let count: usize = world.hazards.len().div_ceil(BATCH);
        found.resize_with(found.len().max(count.next_power_of_two()), || Vec::with_capacity(ROOM));
        let batches = (0..).step_by(BATCH).zip(world.hazards.chunks(BATCH)).zip(&mut found);
        parallel::for_each_batch(world.hazards.len(), batches, |((first, hazards), slot)| {
            // The list is filled away from its neighbours, which other threads write to.
            let mut own: Vec<(u32, u32)> = std::mem::take(slot);
            own.clear();
            for (number, hazard) in (first..).zip(hazards).filter(|(_, hazard)| hazard.age >= quickest) {
                for_each_on_path(world, hazard, |row| own.push((row, number)));
            }
            *slot = own;
        });
        for &(row, hazard) in found[..count].iter().flatten() {
            self.warn(row, hazard);
        }
        self.found = found;
    }

    fn warn(&mut self, row: u32, hazard: u32) {
        let previous: u32 = self.latest[row as usize];
        // The searches along one path overlap.
        let is_repeated: bool = self.warnings.get(previous as usize).is_some_and(|it| it.hazard == hazard);
        if !is_repeated {
            self.latest[row as usize] = self.warnings.len() as u32;
            self.warnings.push(Warning { hazard, previous });
        }
    }

    /// The indices of the hazards that a creature should mind.
    #[inline]
    pub fn to(&self, creature: Id) -> impl Iterator<Item = usize> {
        let mut next: u32 = self.latest.get(creature.row()).copied().unwrap_or(NO_WARNING);
        std::iter::from_fn(move || {
            let warning: &Warning = self.warnings.get(next as usize)?;
            next = warning.previous;
            Some(warning.hazard as usize)
        })
    }

    #[inline]
    pub fn has_any_for(&self, creature: Id) -> bool {
        self.latest.get(creature.row()).is_some_and(|latest| *latest != NO_WARNING)
    }
}

/// Visits the row of each creature that should mind a hazard. One may be visited more than once.
fn for_each_on_path(world: &WorldState, hazard: &Hazard, mut visit: impl FnMut(u32)) {
    let path: Vec2 = hazard.path();
    let length: f32 = path.length();
    let pieces: u32 = ((length / PIECE) as u32).min(MAX_PIECES - 1) + 1;
    let piece: Vec2 = path / pieces as f32;
    let radius: f32 = length / pieces as f32 / 2.0 + hazard.breadth() + world.indexes.bodies.widest;
    for (team, index) in world.all_teams() {
        if hazard.team.is_some_and(|owner| world.relation(owner, team) != Relation::Enemy) {
            continue;
        }
        for nth in 0..pieces {
            index.members.all_near(hazard.position.xy + piece * (nth as f32 + 0.5), radius, |_, row| {
                if should_mind(world, &world.rows[*row as usize], hazard, path) {
                    visit(*row);
                }
            });
        }
    }
}

/// Whether a body can dodge, has had time to see a hazard, and stands near its path.
#[inline]
fn should_mind(world: &WorldState, body: &BodyState, hazard: &Hazard, path: Vec2) -> bool {
    let species = world.species(body);
    let nearest: Vec2 = nearest_on_segment(body.at.xy, hazard.position.xy, hazard.position.xy + path);
    let limit: f32 = hazard.breadth() + species.def.radius;
    let is_a_flat_circle: bool = hazard.shape.is_none() && body.at.height().is_none();
    nearest.distance_squared(body.at.xy) <= limit * limit
        && species.uses(Tactic::Dodge)
        && hazard.age >= species.def.reaction_time + world.difficulty(body.team).reaction_time
        && (is_a_flat_circle || is_in_its_way(body, species.def.radius, hazard, nearest))
}

/// Whether a body of this radius is near to a hazard's shape, and at the height at which the hazard passes the point
/// `nearest` of its path.
#[inline(never)]
fn is_in_its_way(body: &BodyState, radius: f32, hazard: &Hazard, nearest: Vec2) -> bool {
    let is_near_its_shape = || hazard.region().touches(body.at.xy, hazard.breadth() + radius - hazard.radius);
    let comes_at_its_height = || {
        let seconds: f32 = nearest.distance(hazard.position.xy) / at_least(hazard.velocity.length(), f32::EPSILON);
        body.at.raised(body.lift).gap_to(body.height, hazard.after(seconds), 0.0) <= hazard.radius + radius
    };
    (hazard.shape.is_none() || is_near_its_shape()) && (body.at.height().is_none() || comes_at_its_height())
}

#[cfg(test)]
mod tests {
    use crate::creature::testing::Scene;
    use crate::{Hazard, Team};

    #[test]
    fn a_long_path_warns_each_enemy_on_it_once() {
        let mut scene = Scene::new(r#""hare": (), "tank": (tactics: [])"#);
        let on_the_path = [10.0, 13.0, 19.0, 25.0, 31.0].map(|x| scene.add("hare", 0, [x, 20.5]));
        let others = [scene.add("hare", 0, [20.0, 23.0]), scene.add("hare", 1, [16.0, 20.0])];
        let tank = scene.add("tank", 0, [22.0, 20.0]);
        let bolt = Hazard::new([5.0, 20.0], [40.0, 0.0], 0.1).fired_by(Team::new(1));
        scene.ai.report_hazard(bolt).unwrap();
        scene.ai.report_hazard(bolt.timed(0.1, 1.0)).unwrap();
        scene.ai.world.rebuild_indexes();

        let warnings = |id| Vec::from_iter(scene.ai.world.indexes.warnings.to(id));
        assert!(on_the_path.into_iter().all(|id| warnings(id) == [0]));
        assert!(others.into_iter().chain([tank]).all(|id| warnings(id).is_empty()));
    }
}
