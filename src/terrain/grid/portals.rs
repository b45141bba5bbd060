//! The abstract graph for hierarchical pathfinding: the regions of all chunks, joined by portals. It tells which cells
//! are connected, and roughly which way a long route goes.

use super::chunk::Chunk;
use crate::terrain::open_list::OpenList;
use glam::IVec2;

/// How many steps of the search count as one unit of the route budget. Looking at a portal is one step.
const STEPS_PER_UNIT: u32 = 160;
/// How many steps it counts as to take a portal from the open list.
const STEPS_PER_NODE: u32 = 6;

/// A graph of the connected regions of all chunks, joined by the portals between neighbouring chunks.
#[derive(Clone, Debug)]
pub(super) struct PortalGraph {
    all: Vec<Portal>,
    /// For each chunk, the graph's number for its first region.
    first_regions: Vec<u32>,
    /// The indices in `all` of each region's portals, one region after another.
    by_region: Vec<u32>,
    /// The index in `by_region` at which each region's portals begin.
    starts: Vec<u32>,
    /// For each region, its island: the lowest-numbered region that it is connected to.
    islands: Vec<u32>,
}

/// An entrance between two chunks, and the region on each side of it.
#[derive(Clone, Copy, Debug)]
struct Portal {
    at: IVec2,
    regions: [u32; 2],
}

/// A cell, and the region that it lies in.
#[derive(Clone, Copy)]
pub(super) struct RegionCell {
    pub at: IVec2,
    pub region: u32,
}

/// What the A* search knows about one portal.
#[derive(Clone, Copy)]
struct PortalNode {
    /// The cost of the way from the goal to the portal.
    cost: f32,
    /// The index of the previous portal on that way.
    before: u32,
    /// The region into which the way leads on.
    region: u32,
}

impl PortalGraph {
    /// Builds the graph from all chunks of a grid, given row by row with `across` chunks in each row.
    pub fn new(chunks: &[&Chunk], across: usize) -> Self {
        let mut count: u32 = 0;
        let mut first_regions: Vec<u32> = Vec::with_capacity(chunks.len());
        for chunk in chunks {
            first_regions.push(count);
            count += u32::from(chunk.regions);
        }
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
        // A counting sort lists the portals by region.
        let mut starts = vec![0; count as usize + 1];
        for region in all.iter().flat_map(|portal| portal.regions) {
            starts[region as usize] += 1;
        }
        for region in 1..starts.len() {
            starts[region] += starts[region - 1];
        }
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
        let mut islands = vec![u32::MAX; regions as usize];
        let mut open = Vec::new();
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

    /// Converts a region's number within its chunk to its number in the whole graph.
    pub fn region(&self, chunk: usize, region: u16) -> u32 {
        self.first_regions[chunk] + u32::from(region)
    }

    /// The number of the island that a region is part of.
    pub fn island(&self, region: u32) -> u32 {
        self.islands[region as usize]
    }

    /// The portals of a region, each with its index in `all`.
    fn of(&self, region: u32) -> impl Iterator<Item = (u32, &Portal)> {
        let numbers = &self.by_region[self.starts[region as usize] as usize..self.starts[region as usize + 1] as usize];
        numbers.iter().map(|number| (*number, &self.all[*number as usize]))
    }

    /// The portals on the way from `start` to `goal`, which must be connected, and the units of work that the search
    /// took.
    ///
    /// The search is A* from the goal, with an estimate that is never too high. Searching again from any portal of the
    /// way therefore finds a shorter way, so the stages of a route never lead in a circle.
    pub fn between(&self, start: RegionCell, goal: RegionCell) -> (Vec<IVec2>, u32) {
        const NONE: u32 = u32::MAX;
        let distance = |a: IVec2, b: IVec2| (a - b).as_vec2().length();
        let mut nodes: Vec<PortalNode> = vec![PortalNode { cost: f32::MAX, before: NONE, region: 0 }; self.all.len()];
        let mut open = OpenList::default();
        let mut here = NONE;
        let mut region_cell = goal;
        let mut cost = 0.0;
        let mut steps = self.all.len() as u32 / 16;
        while region_cell.region != start.region {
            for (number, portal) in self.of(region_cell.region) {
                let cost = cost + distance(region_cell.at, portal.at);
                if cost < nodes[number as usize].cost {
                    nodes[number as usize] =
                        PortalNode { cost, before: here, region: portal.beyond(region_cell.region) };
                    let estimate = cost + distance(portal.at, start.at);
                    open.push(number, estimate);
                }
                steps += 1;
            }
            let Some(next) = open.pop() else { break };
            here = next;
            steps += STEPS_PER_NODE;
            let node: PortalNode = nodes[here as usize];
            cost = node.cost;
            region_cell = RegionCell { at: self.all[here as usize].at, region: node.region };
        }
        let known = |number: u32| (number != NONE).then_some(number as usize);
        let way = std::iter::successors(known(here), |number| known(nodes[*number].before));
        (way.map(|number| self.all[number].at).collect(), steps / STEPS_PER_UNIT + 1)
    }
}

impl Portal {
    /// The region that lies on the other side of the portal from `region`.
    fn beyond(&self, region: u32) -> u32 {
        self.regions[usize::from(self.regions[0] == region)]
    }
}
