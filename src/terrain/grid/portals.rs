//! The coarse map: regions of chunks, joined by portals. It tells what is connected, and which way a long route leads.

use super::chunk::Chunk;
use glam::IVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Portals looked at to a unit of work, and the work of taking one from the open list, in those.
const STEPS_PER_UNIT: u32 = 160;
const STEPS_PER_NODE: u32 = 6;

#[derive(Clone, Debug)]
pub(super) struct Portals {
    all: Vec<Portal>,
    /// The number of each chunk's first region.
    first_regions: Vec<u32>,
    /// The numbers of each region's portals, one region after another, and where each region's begin.
    by_region: Vec<u32>,
    starts: Vec<u32>,
    /// For each region, the first one that it is connected to.
    islands: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Portal {
    at: IVec2,
    regions: [u32; 2],
}

/// A cell, and the region that it lies in.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub at: IVec2,
    pub region: u32,
}

impl Portals {
    /// `chunks` are row by row, `across` in each.
    pub fn new(chunks: &[&Chunk], across: usize) -> Self {
        let mut count = 0;
        let mut number = |chunk: &&Chunk| {
            count += u32::from(chunk.regions);
            count - u32::from(chunk.regions)
        };
        let first_regions: Vec<u32> = chunks.iter().map(&mut number).collect();
        let mut all = Vec::new();
        for (this, chunk) in chunks.iter().enumerate() {
            for (axis, next) in [this + 1, this + across].into_iter().enumerate() {
                let beyond = chunks.get(next).into_iter().flat_map(|next| &next.near_sides[axis]);
                all.extend(chunk.far_sides[axis].iter().zip(beyond).map(|(own, other)| Portal {
                    at: own.at,
                    regions: [
                        first_regions[this] + u32::from(own.region),
                        first_regions[next] + u32::from(other.region),
                    ],
                }));
            }
        }
        let mut starts = vec![0; count as usize + 1];
        all.iter().flat_map(|portal| portal.regions).for_each(|region| starts[region as usize] += 1);
        (1..starts.len()).for_each(|region| starts[region] += starts[region - 1]);
        let mut by_region = vec![0; 2 * all.len()];
        for (number, region) in (0..).zip(&all).flat_map(|(number, portal)| portal.regions.map(|it| (number, it))) {
            starts[region as usize] -= 1;
            by_region[starts[region as usize] as usize] = number;
        }
        let mut portals = Self { all, first_regions, by_region, starts, islands: Vec::new() };
        portals.islands = portals.find_islands(count);
        portals
    }

    fn find_islands(&self, regions: u32) -> Vec<u32> {
        let (mut islands, mut open) = (vec![u32::MAX; regions as usize], Vec::new());
        for first in 0..regions {
            open.push(first);
            while let Some(region) = open.pop() {
                if islands[region as usize] == u32::MAX {
                    islands[region as usize] = first;
                    open.extend(self.of(region).map(|(_, portal)| portal.beyond(region)));
                }
            }
        }
        islands
    }

    /// The number of one of a chunk's regions among all.
    pub fn region(&self, chunk: usize, region: u16) -> u32 {
        self.first_regions[chunk] + u32::from(region)
    }

    pub fn island(&self, region: u32) -> u32 {
        self.islands[region as usize]
    }

    fn of(&self, region: u32) -> impl Iterator<Item = (u32, &Portal)> {
        let numbers = &self.by_region[self.starts[region as usize] as usize..self.starts[region as usize + 1] as usize];
        numbers.iter().map(|number| (*number, &self.all[*number as usize]))
    }

    /// The portals on the way between two connected sites, and the work done.
    ///
    /// It is A* from the goal, with an honest estimate: from any portal of the way it finds a shorter one, so stages
    /// never lead in a circle.
    pub fn between(&self, start: Site, goal: Site) -> (Vec<IVec2>, u32) {
        const NONE: u32 = u32::MAX;
        let distance = |a: IVec2, b: IVec2| (a - b).as_vec2().length();
        // For each portal: the cost from the goal, the portal before, and the region that it leads on to.
        let mut nodes: Vec<(f32, u32, u32)> = vec![(f32::MAX, NONE, 0); self.all.len()];
        let mut open = BinaryHeap::<Reverse<u64>>::new();
        let (mut here, mut site, mut cost, mut steps) = (NONE, goal, 0.0, self.all.len() as u32 / 16);
        while site.region != start.region {
            for (number, portal) in self.of(site.region) {
                let cost = cost + distance(site.at, portal.at);
                if cost < nodes[number as usize].0 {
                    nodes[number as usize] = (cost, here, portal.beyond(site.region));
                    let estimate = cost + distance(portal.at, start.at);
                    open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(number)));
                }
                steps += 1;
            }
            let Some(Reverse(entry)) = open.pop() else { break };
            (here, steps) = (entry as u32, steps + STEPS_PER_NODE);
            (cost, _, site.region) = nodes[here as usize];
            site.at = self.all[here as usize].at;
        }
        let known = |number: u32| (number != NONE).then_some(number as usize);
        let way = std::iter::successors(known(here), |number| known(nodes[*number].1));
        (way.map(|number| self.all[number].at).collect(), steps / STEPS_PER_UNIT + 1)
    }
}

impl Portal {
    fn beyond(&self, region: u32) -> u32 {
        self.regions[usize::from(self.regions[0] == region)]
    }
}
