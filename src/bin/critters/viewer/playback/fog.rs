//! Fog of war: which cells a team and its allies can see.

use critters::{Arena, Line, Relation, Team, Terrain};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

/// Sight fades over this many cells at its edge.
const FADE: f32 = 1.5;
/// About how many cells one frame looks at. An army's fog takes several frames to renew.
const WORK: usize = 25_000;
/// For every so many friends, those within one more cell of each other share a pair of eyes.
const CROWD: usize = 400;

#[derive(Default)]
pub struct Fog {
    size: IVec2,
    /// For each cell, from 0 for unseen to 255.
    light: Vec<u8>,
    /// The next `light`, and the positions and sight ranges that have yet to be added to it.
    next: Vec<u8>,
    eyes: Vec<(Vec2, f32)>,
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

    /// Changes whenever `light` does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn sees(&self, at: Vec2) -> bool {
        let cell = at.as_ivec2().min(self.size - 1).max(IVec2::ZERO);
        self.light.get((cell.y * self.size.x + cell.x) as usize).is_some_and(|light| *light > 0)
    }

    /// Has the next update start afresh, and finish.
    pub fn forget(&mut self) {
        self.swept = None;
    }

    pub fn update(&mut self, arena: &Arena, team: Team) {
        let size = IVec2::new(arena.grid().width() as i32, arena.grid().height() as i32);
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
            work += self.look(arena, at, sight);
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
        self.eyes = friends.filter_map(|it| Some((it.position().into(), arena.species_of(it)?.1.sight))).collect();
        let (block, mut taken) = (1 + (self.eyes.len() / CROWD) as i32, FxHashSet::default());
        self.eyes.retain(|(at, sight)| taken.insert((at.as_ivec2() / block, sight.to_bits())));
    }

    /// Lights what one pair of eyes sees, and returns how many cells that took.
    fn look(&mut self, arena: &Arena, at: Vec2, sight: f32) -> usize {
        let reach = sight + FADE / 2.0;
        let (from, to) = ((at - reach).as_ivec2().max(IVec2::ZERO), (at + reach).as_ivec2().min(self.size - 1));
        for y in from.y..=to.y {
            for x in from.x..=to.x {
                let centre = IVec2::new(x, y).as_vec2() + 0.5;
                let light = ((reach - centre.distance(at)) / FADE * 255.0) as u8;
                let cell = &mut self.next[(y * self.size.x + x) as usize];
                if light > *cell && arena.grid().can_see(Line::new(at, centre)) {
                    *cell = light;
                }
            }
        }
        (to - from + 1).element_product() as usize
    }
}
