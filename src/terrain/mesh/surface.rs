//! One layer with its doors as they are and its links: snapping, and the walk along it.

use super::bake::doorway;
use super::layer::{Layer, OFF_MESH, Site};
use super::level::{Bounds, point_of};
use crate::base::Location;
use crate::base::plane::nearest_on_segment;
use crate::terrain::link::{Hop, reachable};
use crate::terrain::{Agent, Link};
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

/// The island of a polygon that a door has closed.
const CLOSED: u32 = u32::MAX;

/// What follows from a layer, the doors and the links.
pub(super) struct Connections {
    /// By polygon: the same number for all that a body can walk between.
    islands: Vec<u32>,
    /// Sorted by the polygon that they start from.
    hops: Vec<Hop<Site>>,
}

#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub layer: &'a Layer,
    pub connections: &'a Connections,
}

impl Connections {
    pub fn new(layer: &Layer, closed_doors: &[Bounds], links: &[Link]) -> Self {
        /// A door's polygons follow voxels, and may lie this far outside it.
        const PLAY: Vec3 = Vec3::new(0.1, 0.3, 0.1);
        const UNSEEN: u32 = CLOSED - 1;
        let first_state = |number: u32| {
            let polygon = &layer.polygons[number as usize];
            let covers = |Bounds { low, high }: Bounds| {
                let centre = point_of(layer.site(number, polygon.centre).at);
                centre.cmpge(low - PLAY).all() && centre.cmple(high + PLAY).all()
            };
            let is_closed = polygon.is_doorway && closed_doors.iter().any(|door| covers(doorway(*door, layer.size)));
            if is_closed { CLOSED } else { UNSEEN }
        };
        let (mut islands, mut open): (Vec<u32>, _) =
            ((0..layer.polygons.len() as u32).map(first_state).collect(), vec![]);
        for first in 0..islands.len() as u32 {
            open.push(first);
            while let Some(polygon) = open.pop() {
                if islands[polygon as usize] == UNSEEN {
                    islands[polygon as usize] = first;
                    open.extend(layer.polygons[polygon as usize].edges.iter().filter_map(|edge| edge.beyond));
                }
            }
        }
        // An end in a closed door is not moved to either side of it.
        let snap = |end: Location| {
            layer
                .locate(end, layer.size.radius + Link::SNAP, |_| true)
                .filter(|it| islands[it.polygon as usize] != CLOSED)
        };
        let mut hops: Vec<Hop<Site>> = links.iter().flat_map(|link| link.hops(snap)).collect();
        hops.sort_by_key(|hop| hop.from.polygon);
        Self { islands, hops }
    }
}

impl<'a> Surface<'a> {
    #[inline]
    pub fn island(self, polygon: u32) -> u32 {
        self.connections.islands[polygon as usize]
    }

    #[inline]
    pub fn is_open(self, polygon: u32) -> bool {
        self.island(polygon) != CLOSED
    }

    pub fn hop(self, number: usize) -> &'a Hop<Site> {
        &self.connections.hops[number]
    }

    /// The numbers of the hops that start in a polygon.
    pub fn hops_from(self, polygon: u32) -> std::ops::Range<usize> {
        let before = |polygon: u32| self.connections.hops.partition_point(|hop| hop.from.polygon < polygon);
        before(polygon)..before(polygon + 1)
    }

    /// Where a body at a location stands.
    #[inline]
    pub fn locate(self, at: Location) -> Option<Site> {
        self.layer.locate(at, OFF_MESH, |polygon| self.is_open(polygon))
    }

    /// The site nearest to `to` among those that can be reached from `from`.
    pub fn snap(self, from: Location, to: Location, agent: &Agent) -> Option<Site> {
        let start = self.locate(from).or_else(|| self.layer.nearest(from, from, |polygon| self.is_open(polygon)))?;
        let home = self.island(start.polygon);
        let at_home = self.layer.locate(to.or_height_of(start.at), OFF_MESH, |polygon| self.island(polygon) == home);
        at_home.filter(|site| to.height().is_some() || site.at.xy == to.xy).or_else(|| {
            let hops = self.connections.hops.iter().filter(|hop| agent.takes(hop.key));
            let islands = reachable(home, hops.map(|hop| (self.island(hop.from.polygon), self.island(hop.to.polygon))));
            self.layer.nearest(to, start.at, |polygon| islands.contains(&self.island(polygon)))
        })
    }

    /// Goes from polygon to polygon along a straight line, unless that meets a wall, a ledge or a closed door.
    pub fn walk(self, start: Site, to: Vec2) -> Option<Site> {
        const ROUNDING: f32 = 1e-4;
        let (from, mut polygon) = (start.at.xy, start.polygon);
        for _ in 0..self.layer.polygons.len() {
            // Of the edges that the end lies beyond, the line leaves by the one that it meets first.
            let (mut first, mut exit) = (f32::MAX, None);
            for edge in &self.layer.polygons[polygon as usize].edges {
                let beyond = edge.outside(to);
                if beyond > ROUNDING {
                    let within = (-edge.outside(from)).max(0.0);
                    let share = within / (within + beyond);
                    if share < first {
                        (first, exit) = (share, Some(edge));
                    }
                }
            }
            let Some(edge) = exit else { return Some(self.layer.site(polygon, to)) };
            polygon = edge.beyond.filter(|next| self.is_open(*next))?;
        }
        None
    }

    /// Whether no wall or ledge is within a distance of a site.
    pub fn has_room(self, site: Site, distance: f32) -> bool {
        let (point, mut reached) = (site.at.xy, SmallVec::<[u32; 32]>::from_slice(&[site.polygon]));
        let mut nth = 0;
        while let Some(&polygon) = reached.get(nth) {
            let edges = self.layer.polygons[polygon as usize].edges.iter();
            for edge in edges.filter(|edge| nearest_on_segment(point, edge.from, edge.to).distance(point) < distance) {
                let Some(next) = edge.beyond.filter(|next| self.is_open(*next)) else { return false };
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
            nth += 1;
        }
        true
    }
}
