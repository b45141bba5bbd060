//! Fog of war: which cells and which enemies a team and its allies can see.

use super::cutaway::Cutaway;
use crate::viewer::space::{map_corners, to_location};
use critters::{Arena, Fighter, Line, Location, Relation, Sighting, Team, TeamKnowledge};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

/// Sight fades over this many cells at its edge.
const FADE: f32 = 1.5;
/// About how many cells are tested in one frame. The fog of a large army takes several frames to update.
const CELLS_PER_FRAME: usize = 25_000;
/// Friends in the same square block share one viewpoint. The blocks grow one cell wider with every this many friends.
const FRIENDS_PER_MERGE_STEP: usize = 400;
/// An enemy that comes into view shows after at most this many ticks.
const MAX_TICKS_UNSEEN: usize = 6;
/// A floor counts as seen if a point this many metres above it can be seen.
const SIGHT_TARGET_HEIGHT: f32 = 0.9;

/// The fog of war of one team.
#[derive(Default)]
pub struct FogOfWar {
    corner: Vec2,
    size: IVec2,
    /// How well each cell is seen, from 0 for unseen to 255.
    light: Vec<u8>,
    /// The viewpoints of the latest update, each with its sight range.
    viewpoints: Vec<(Location, f32)>,
    /// The next value of `light`, which is built over several frames.
    next_light: Vec<u8>,
    /// The viewpoints that have yet to be added to `next_light`.
    pending: Vec<(Location, f32)>,
    /// The team and tick for which the latest update began.
    updated_for: Option<(Team, u32)>,
    revision: u64,
    /// What the team knows of its enemies, and the tick on which that was last updated.
    knowledge: Option<(TeamKnowledge, u32)>,
}

/// Whether `other` is the same team as `team`, or its ally.
pub fn is_friend(arena: &Arena, team: Team, other: Team) -> bool {
    arena.ai().relation(team, other) == Relation::Allied
}

/// The points from which a body sees, and at which it is seen. That is the body's own location, or for a building one
/// point outside each wall.
fn outside_of(arena: &Arena, fighter: &Fighter) -> impl Iterator<Item = Location> + use<> {
    const BEFORE_THE_WALL: f32 = 0.4;
    let is_solid: bool = arena.species_of(fighter).is_some_and(|(_, species)| species.solid);
    let sides: &[Vec2] = if is_solid { &[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] } else { &[Vec2::ZERO] };
    let at: Location = fighter.location();
    let reach: f32 = fighter.radius() + BEFORE_THE_WALL;
    sides.iter().map(move |side| at.offset(*side * reach))
}

impl FogOfWar {
    pub fn light(&self) -> &[u8] {
        &self.light
    }

    /// The columns and rows of `light`.
    pub fn size(&self) -> glam::UVec2 {
        self.size.as_uvec2()
    }

    /// A number that changes whenever `light` does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the team sees a location. On a level, `light` covers only the shown floor, so line of sight is tested.
    pub fn sees(&self, arena: &Arena, at: Location) -> bool {
        let Some(height) = at.height().filter(|_| arena.navmesh().is_some()) else {
            return self.is_lit(at.position().into());
        };
        let middle = Location::new(at.position(), height + SIGHT_TARGET_HEIGHT);
        self.viewpoints.iter().any(|(eyes, sight)| {
            Vec2::from(eyes.position()).distance(at.position().into()) < sight + FADE / 2.0
                && arena.terrain().can_see(Line::new(*eyes, middle))
        })
    }

    /// Whether a team sees a body. It always sees its friends, and sees a neutral body wherever it sees the ground.
    pub fn sees_body(&self, arena: &Arena, team: Team, fighter: &Fighter) -> bool {
        match arena.ai().relation(team, fighter.team()) {
            Relation::Allied => true,
            Relation::Enemy => self.knowledge.as_ref().is_some_and(|(knowledge, _)| knowledge.sees(fighter.id())),
            _ => outside_of(arena, fighter).any(|at| self.sees(arena, at)),
        }
    }

    /// The enemies that the team sees, and the last known places of the others.
    pub fn sightings(&self) -> impl Iterator<Item = &Sighting> {
        self.knowledge.iter().flat_map(|(knowledge, _)| knowledge.sightings())
    }

    /// Whether the cell at a point of the map is at least partly out of the fog.
    pub fn is_lit(&self, at: Vec2) -> bool {
        let cell = (at - self.corner).as_ivec2().min(self.size - 1).max(IVec2::ZERO);
        self.light.get((cell.y * self.size.x + cell.x) as usize).is_some_and(|light| *light > 0)
    }

    /// Makes the next call of `update` recompute all of the fog at once.
    pub fn invalidate(&mut self) {
        self.updated_for = None;
    }

    /// Brings a team's fog up to date, or does this frame's share of that work. A new team or map is done at once.
    pub fn update(&mut self, arena: &Arena, team: Team, cutaway: Option<&Cutaway>) {
        let [corner, far] = map_corners(arena);
        let size = (far - corner).as_ivec2();
        self.corner = corner;
        let is_urgent = size != self.size || self.updated_for.is_none_or(|(last_team, _)| last_team != team);
        self.update_knowledge(arena, team, is_urgent);
        if is_urgent || self.pending.is_empty() {
            if !is_urgent && self.updated_for == Some((team, arena.ticks())) {
                return;
            }
            self.begin(arena, team, size);
        }
        let mut work = 0;
        while (is_urgent || work < CELLS_PER_FRAME)
            && let Some((at, sight)) = self.pending.pop()
        {
            work += self.light_from(arena, cutaway, at, sight);
        }
        if self.pending.is_empty() {
            std::mem::swap(&mut self.light, &mut self.next_light);
            self.revision += 1;
        }
    }

    /// Updates the team's knowledge: on every tick, or in a large war every few. It starts anew after a rewind.
    fn update_knowledge(&mut self, arena: &Arena, team: Team, is_urgent: bool) {
        let period: u32 = (1 + self.viewpoints.len() / FRIENDS_PER_MERGE_STEP).min(MAX_TICKS_UNSEEN) as u32;
        self.knowledge.take_if(|(knowledge, tick)| knowledge.team() != team || *tick > arena.ticks());
        let is_due: bool = self.knowledge.as_ref().is_none_or(|(_, tick)| arena.ticks() >= tick + period);
        if is_due || is_urgent {
            let (knowledge, tick) = self.knowledge.get_or_insert_with(|| (TeamKnowledge::new(team), 0));
            knowledge.update(arena.ai(), arena.terrain());
            *tick = arena.ticks();
        }
    }

    /// Starts an update of the fog: clears `next_light`, and lists the viewpoints to add to it.
    fn begin(&mut self, arena: &Arena, team: Team, size: IVec2) {
        self.size = size;
        self.updated_for = Some((team, arena.ticks()));
        self.next_light.clear();
        self.next_light.resize(size.element_product() as usize, 0);
        let friends = arena.fighters().filter(|fighter| is_friend(arena, team, fighter.team()));
        let eyes = |fighter: &Fighter| {
            let height: Option<f32> =
                fighter.location().height().zip(arena.agent_of(fighter)).map(|(feet, agent)| feet + agent.eye_height());
            let sight: f32 = arena.species_of(fighter).map_or(0.0, |(_, species)| species.sight);
            outside_of(arena, fighter).map(move |at| (to_location(at.position(), height), sight))
        };
        self.pending = friends.flat_map(eyes).collect();
        let block = 1 + (self.pending.len() / FRIENDS_PER_MERGE_STEP) as i32;
        let mut taken = FxHashSet::default();
        let place =
            |at: &Location| (Vec2::from(at.position()).as_ivec2() / block, at.height().map(|height| height as i32));
        self.pending.retain(|(at, sight)| taken.insert((place(at), sight.to_bits())));
        self.viewpoints.clone_from(&self.pending);
    }

    /// Lights the cells that are visible from one viewpoint, and returns the number of cells tested.
    fn light_from(&mut self, arena: &Arena, cutaway: Option<&Cutaway>, eyes: Location, sight: f32) -> usize {
        let at = Vec2::from(eyes.position()) - self.corner;
        let reach = sight + FADE / 2.0;
        let corner = self.corner;
        let is_seen = |point: Vec2| {
            let floor = cutaway.map(|cutaway| cutaway.drawn_at(point).and_then(|floor| floor.height()));
            // On a level, a cell whose middle is inside a wall has no floor, so it is tested at eye height.
            let height = floor.and_then(|floor| floor.map(|floor| floor + SIGHT_TARGET_HEIGHT).or(eyes.height()));
            arena.terrain().can_see(Line::new(eyes, to_location(point.into(), height)))
        };
        let from = (at - reach).as_ivec2().max(IVec2::ZERO);
        let to = (at + reach).as_ivec2().min(self.size - 1);
        for y in from.y..=to.y {
            for x in from.x..=to.x {
                let centre = IVec2::new(x, y).as_vec2() + 0.5;
                let light = ((reach - centre.distance(at)) / FADE * 255.0) as u8;
                let cell = &mut self.next_light[(y * self.size.x + x) as usize];
                if light > *cell && is_seen(corner + centre) {
                    *cell = light;
                }
            }
        }
        (to - from + 1).element_product() as usize
    }
}
