//! Fog of war: which cells a team and its allies can see.

use super::cutaway::Cutaway;
use crate::viewer::space::{located, map_corners};
use critters::{Arena, Fighter, Line, Location, Relation, Team};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

/// Sight fades over this many cells at its edge.
const FADE: f32 = 1.5;
/// About how many cells one frame looks at. An army's fog takes several frames to renew.
const WORK: usize = 25_000;
/// For every so many friends, those within one more cell of each other share a pair of eyes.
const CROWD: usize = 400;
/// A floor is seen if a point this far above it is.
const LOOKED_AT: f32 = 0.9;

#[derive(Default)]
pub struct Fog {
    corner: Vec2,
    size: IVec2,
    /// For each cell, from 0 for unseen to 255.
    light: Vec<u8>,
    /// The eyes of the latest sweep, each with its sight range.
    watchers: Vec<(Location, f32)>,
    /// The next `light`, and the eyes that have yet to be added to it.
    next: Vec<u8>,
    eyes: Vec<(Location, f32)>,
    /// The team and the tick of the latest sweep.
    swept: Option<(Team, u32)>,
    revision: u64,
}

pub fn is_friend(arena: &Arena, team: Team, other: Team) -> bool {
    team == other || arena.ai().relation(team, other) == Relation::Allied
}

impl Fog {
    pub fn light(&self) -> &[u8] {
        &self.light
    }

    /// The columns and rows of `light`.
    pub fn size(&self) -> glam::UVec2 {
        self.size.as_uvec2()
    }

    /// Changes whenever `light` does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// On a level, the light is that of the floor that is shown, so what may be on another is looked at by itself.
    pub fn sees(&self, arena: &Arena, at: Location) -> bool {
        let Some(height) = at.height().filter(|_| arena.navmesh().is_some()) else {
            return self.is_lit(at.position().into());
        };
        let middle = Location::new(at.position(), height + LOOKED_AT);
        self.watchers.iter().any(|(eyes, sight)| {
            Vec2::from(eyes.position()).distance(at.position().into()) < sight + FADE / 2.0
                && arena.terrain().can_see(Line::new(*eyes, middle))
        })
    }

    pub fn is_lit(&self, at: Vec2) -> bool {
        let cell = (at - self.corner).as_ivec2().min(self.size - 1).max(IVec2::ZERO);
        self.light.get((cell.y * self.size.x + cell.x) as usize).is_some_and(|light| *light > 0)
    }

    /// Has the next update start afresh, and finish.
    pub fn forget(&mut self) {
        self.swept = None;
    }

    pub fn update(&mut self, arena: &Arena, team: Team, cutaway: Option<&Cutaway>) {
        let [corner, far] = map_corners(arena);
        let size = (far - corner).as_ivec2();
        self.corner = corner;
        let urgent = size != self.size || self.swept.is_none_or(|(swept, _)| swept != team);
        if urgent || self.eyes.is_empty() {
            if !urgent && self.swept == Some((team, arena.ticks())) {
                return;
            }
            self.begin(arena, team, size);
        }
        let mut work = 0;
        while (urgent || work < WORK)
            && let Some((at, sight)) = self.eyes.pop()
        {
            work += self.look(arena, cutaway, at, sight);
        }
        if self.eyes.is_empty() {
            std::mem::swap(&mut self.light, &mut self.next);
            self.revision += 1;
        }
    }

    fn begin(&mut self, arena: &Arena, team: Team, size: IVec2) {
        (self.size, self.swept) = (size, Some((team, arena.ticks())));
        self.next.clear();
        self.next.resize(size.element_product() as usize, 0);
        let friends = arena.fighters().filter(|fighter| is_friend(arena, team, fighter.team()));
        let eyes = |it: &Fighter| {
            let height = it.location().height().zip(arena.agent_of(it)).map(|(feet, agent)| feet + agent.eye_height());
            Some((located(it.position(), height), arena.species_of(it)?.1.sight))
        };
        self.eyes = friends.filter_map(eyes).collect();
        let (block, mut taken) = (1 + (self.eyes.len() / CROWD) as i32, FxHashSet::default());
        let place =
            |at: &Location| (Vec2::from(at.position()).as_ivec2() / block, at.height().map(|height| height as i32));
        self.eyes.retain(|(at, sight)| taken.insert((place(at), sight.to_bits())));
        self.watchers.clone_from(&self.eyes);
    }

    /// Lights what one pair of eyes sees, and returns how many cells that took.
    fn look(&mut self, arena: &Arena, cutaway: Option<&Cutaway>, eyes: Location, sight: f32) -> usize {
        let (at, reach, corner) = (Vec2::from(eyes.position()) - self.corner, sight + FADE / 2.0, self.corner);
        let is_seen = |point: Vec2| {
            let floor = cutaway.map(|cutaway| cutaway.drawn_at(point).and_then(|floor| floor.height()));
            // A cell whose middle is in a wall of a level is looked at from the side.
            let height = floor.and_then(|floor| floor.map(|floor| floor + LOOKED_AT).or(eyes.height()));
            arena.terrain().can_see(Line::new(eyes, located(point.into(), height)))
        };
        let (from, to) = ((at - reach).as_ivec2().max(IVec2::ZERO), (at + reach).as_ivec2().min(self.size - 1));
        for y in from.y..=to.y {
            for x in from.x..=to.x {
                let centre = IVec2::new(x, y).as_vec2() + 0.5;
                let light = ((reach - centre.distance(at)) / FADE * 255.0) as u8;
                let cell = &mut self.next[(y * self.size.x + x) as usize];
                if light > *cell && is_seen(corner + centre) {
                    *cell = light;
                }
            }
        }
        (to - from + 1).element_product() as usize
    }
}
