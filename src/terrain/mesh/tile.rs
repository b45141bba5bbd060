//! `Tile`: the polygons that a tile's patches become once they are joined to their neighbours.

use super::carved_tile::CarvedTile;
use super::disjoint_sets::DisjointSets;
use super::patch::{Patch, Seam};
use super::surface::Surface;
use crate::base::Rect;
use crate::base::plane::nearest_on_segment;
use crate::terrain::BodySize;
use glam::Vec2;
use std::ops::Range;
use std::sync::Arc;

/// Sides that overlap by less than this are not joined, and a gap between two joins that is as short is no wall, in
/// metres.
const SHORTEST_EDGE: f32 = 0.003;

/// A polygon's tile, and its index in that tile. Which number a tile has depends on the changes that the mesh has been
/// through, so no answer may depend on the order of ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct PolygonId {
    pub tile: u32,
    pub index: u32,
}

/// A tile whose patches are joined to each other and to those of its neighbours.
#[derive(Default)]
pub(super) struct Tile {
    pub carved: Arc<CarvedTile>,
    /// One polygon for each patch.
    pub polygons: Vec<Polygon>,
    edges: Vec<PolygonEdge>,
    pub region_count: u32,
    /// The ways out of the tile's regions.
    pub exits: Vec<Exit>,
}

/// A patch that has been joined to its neighbours.
pub(super) struct Polygon {
    edges: Range<u32>,
    pub bounds: Rect,
    pub surface: Surface,
    /// The number of the polygon's region: the polygons of one tile between which a body can walk without leaving it.
    pub region: u32,
    /// Whether a building stands on the polygon.
    pub is_blocked: bool,
}

/// A stretch of a polygon's side that has one thing beyond it.
#[derive(Clone, Copy)]
pub(super) struct PolygonEdge {
    pub from: Vec2,
    pub to: Vec2,
    /// The unit normal that points out of the polygon.
    pub outward: Vec2,
    pub beyond: Beyond,
}

/// What lies on the other side of a polygon's edge.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beyond {
    /// A wall, a ledge or an obstacle.
    Nothing,
    Floor(PolygonId),
    /// A polygon on which a building stands.
    Building(PolygonId),
}

/// A way from a region to a polygon in another tile, or into or out of a building.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Exit {
    pub region: u32,
    pub to: PolygonId,
    pub is_blocked: bool,
}

/// A stretch over which a side meets another.
#[derive(Clone, Copy)]
struct Join<'a> {
    /// The ends of the stretch, and how far along the side they are.
    ends: [(f32, Vec2); 2],
    /// The patch that is met, and the index of its side.
    patch: &'a Patch,
    side: usize,
    /// The polygon that `patch` becomes.
    to: PolygonId,
    /// By how much the heights of the two floors differ.
    step: f32,
}

impl PolygonEdge {
    /// The signed distance of a point from the edge's line, which is positive outside the polygon.
    #[inline]
    pub fn outside(&self, point: Vec2) -> f32 {
        self.outward.dot(point - self.from)
    }

    /// The polygon that a body can walk to across the edge.
    #[inline]
    pub fn floor_beyond(&self) -> Option<PolygonId> {
        if let Beyond::Floor(polygon) = self.beyond { Some(polygon) } else { None }
    }

    #[inline]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        nearest_on_segment(point, self.from, self.to)
    }
}

impl Tile {
    /// A tile that has no polygons yet.
    pub fn unjoined(carved: CarvedTile) -> Self {
        Self { carved: Arc::new(carved), ..Self::default() }
    }

    /// This tile, which has the number `own`, with its patches joined to each other and to those of its `neighbours`.
    /// Only the polygons at its border are joined again if it has been joined before.
    pub fn joined(&self, own: u32, neighbours: &[(u32, &CarvedTile)], size: BodySize) -> Self {
        let mut tile = Self { carved: self.carved.clone(), ..Self::default() };
        tile.polygons.reserve(self.carved.patches.len());
        tile.edges.reserve(self.edges.len());
        let mut joins: Vec<Join> = Vec::new();
        for (index, patch) in (0..).zip(self.carved.patches.iter()) {
            let first: u32 = tile.edges.len() as u32;
            let is_inside: bool = patch.sides.iter().all(|side| side.seam != Seam::Border);
            match self.polygons.get(index as usize).filter(|_| is_inside) {
                Some(kept) => tile.edges.extend_from_slice(self.edges_of(kept)),
                None => {
                    for (nth, side) in patch.sides.iter().enumerate() {
                        self.join_side(PolygonId { tile: own, index }, nth, neighbours, size, &mut joins);
                        tile.add_edges(side.from, patch.end_of(nth), side.outward, &mut joins);
                    }
                }
            }
            tile.polygons.push(Polygon {
                edges: first..tile.edges.len() as u32,
                bounds: patch.bounds(),
                surface: patch.surface.clone(),
                region: 0,
                is_blocked: !patch.buildings.is_empty(),
            });
        }
        tile.find_regions(own);
        tile
    }

    /// Replaces `joins` with those of the `nth` side of the patch that becomes the polygon `own`.
    fn join_side<'a>(
        &'a self,
        own: PolygonId,
        nth: usize,
        neighbours: &[(u32, &'a CarvedTile)],
        size: BodySize,
        joins: &mut Vec<Join<'a>>,
    ) {
        let patch: &Patch = &self.carved.patches[own.index as usize];
        let side = &patch.sides[nth];
        joins.clear();
        match side.seam {
            Seam::Wall => {}
            Seam::Inner(_) => find_joins(patch, nth, own.tile, &self.carved, joins),
            Seam::Border => {
                let ahead: Rect = Rect::around([side.from, patch.end_of(nth)].map(|end| end + side.outward));
                for (number, other) in neighbours.iter().filter(|(_, it)| it.square.area().overlaps(ahead)) {
                    find_joins(patch, nth, *number, other, joins);
                }
                keep_one_floor(joins, size);
                joins.retain(|join| self.is_mutual(own, join, size));
            }
        }
    }

    /// Whether the patch beyond a join at the border also joins the polygon `own`, and not a floor above or below it.
    fn is_mutual(&self, own: PolygonId, join: &Join, size: BodySize) -> bool {
        // There is room for a body between two floors, so no other floor can be nearer than half its height.
        if join.step < size.height / 2.0 {
            return true;
        }
        let mut back: Vec<Join> = Vec::new();
        find_joins(join.patch, join.side, own.tile, &self.carved, &mut back);
        keep_one_floor(&mut back, size);
        back.iter().any(|it| it.to == own)
    }

    #[inline]
    pub fn edges_of(&self, polygon: &Polygon) -> &[PolygonEdge] {
        &self.edges[polygon.edges.start as usize..polygon.edges.end as usize]
    }

    /// Adds the edges of a side: one for each join, and one for each gap between joins.
    fn add_edges(&mut self, from: Vec2, to: Vec2, outward: Vec2, joins: &mut [Join]) {
        joins.sort_by(|a, b| a.ends[0].0.total_cmp(&b.ends[0].0));
        let mut reached: Vec2 = from;
        let is_gap = |reached: Vec2, next: Vec2| (next - reached).perp_dot(outward) > SHORTEST_EDGE;
        for join in joins.iter() {
            let [(_, start), (_, end)] = join.ends;
            let beyond =
                if join.patch.buildings.is_empty() { Beyond::Floor(join.to) } else { Beyond::Building(join.to) };
            if is_gap(reached, start) {
                self.edges.push(PolygonEdge { from: reached, to: start, outward, beyond: Beyond::Nothing });
                reached = start;
            }
            let end: Vec2 = if is_gap(end, to) { end } else { to };
            self.edges.push(PolygonEdge { from: reached, to: end, outward, beyond });
            reached = end;
        }
        if reached != to {
            self.edges.push(PolygonEdge { from: reached, to, outward, beyond: Beyond::Nothing });
        }
    }

    /// Numbers the tile's regions, and lists their exits. `own` is the tile's number.
    fn find_regions(&mut self, own: u32) {
        let mut regions = DisjointSets::new(self.polygons.len());
        let mut exits: Vec<Exit> = Vec::new();
        for (index, polygon) in (0..).zip(&self.polygons) {
            for edge in self.edges_of(polygon) {
                match edge.beyond {
                    Beyond::Nothing => {}
                    Beyond::Floor(to) if to.tile == own && !polygon.is_blocked => regions.join(index, to.index),
                    Beyond::Floor(to) => exits.push(Exit { region: index, to, is_blocked: polygon.is_blocked }),
                    Beyond::Building(to) => exits.push(Exit { region: index, to, is_blocked: true }),
                }
            }
        }
        for (index, root) in regions.roots().into_iter().enumerate() {
            let is_first: bool = root as usize == index;
            self.polygons[index].region =
                if is_first { self.region_count } else { self.polygons[root as usize].region };
            self.region_count += u32::from(is_first);
        }
        self.exits =
            exits.into_iter().map(|exit| Exit { region: self.polygons[exit.region as usize].region, ..exit }).collect();
    }
}

/// Adds the stretches over which a side of a patch meets sides of the same seam in `tile`, whose number is `number`.
fn find_joins<'a>(patch: &Patch, nth: usize, number: u32, tile: &'a CarvedTile, joins: &mut Vec<Join<'a>>) {
    /// Two sides face each other if the dot product of their normals is at most this.
    const FACING: f32 = -0.5;
    let side = &patch.sides[nth];
    let along = |point: Vec2| ((point - side.from).perp_dot(side.outward), point);
    let (start, end) = (along(side.from), along(patch.end_of(nth)));
    for (index, other_nth) in tile.sides_of(side.seam) {
        let other: &Patch = &tile.patches[index as usize];
        let other_side = &other.sides[other_nth];
        if other_side.outward.dot(side.outward) > FACING {
            continue;
        }
        let (other_start, other_end) = (along(other.end_of(other_nth)), along(other_side.from));
        let ends = [
            if other_start.0 > start.0 { other_start } else { start },
            if other_end.0 < end.0 { other_end } else { end },
        ];
        // Both sides must come to the same answer, or a route could cross one way and not the other.
        let covers_a_side: bool = ends == [start, end] || ends == [other_start, other_end];
        if ends[1].0 - ends[0].0 > SHORTEST_EDGE || covers_a_side {
            let to = PolygonId { tile: number, index };
            let middle: Vec2 = ends[0].1.midpoint(ends[1].1);
            let step = || (patch.surface.height_at(middle) - other.surface.height_at(middle)).abs();
            let step: f32 = if side.seam == Seam::Border { step() } else { 0.0 };
            joins.push(Join { ends, patch: other, side: other_nth, to, step });
        }
    }
}

/// Keeps only the joins that stay on one floor, where several floors cross a tile's border above each other.
fn keep_one_floor(joins: &mut Vec<Join>, size: BodySize) {
    /// The two floors may be measured this far from where they meet, in metres.
    const APART: f32 = 0.4;
    let step_on_a_slope: f32 = size.climb + APART * (1.0 + libm::tanf(size.slope.to_radians()));
    // A floor that is lower by the body's height may be another one, which passes underneath.
    let highest: f32 = step_on_a_slope.min(size.height.max(size.climb + APART));
    joins.sort_by(|a, b| a.step.total_cmp(&b.step));
    for join in std::mem::take(joins).into_iter().take_while(|join| join.step <= highest) {
        let shared = |other: &Join| join.ends[1].0.min(other.ends[1].0) - join.ends[0].0.max(other.ends[0].0);
        // A join that is shorter than `SHORTEST_EDGE` could otherwise lie wholly within another floor's.
        let may_share: f32 = SHORTEST_EDGE.min(shared(&join) / 2.0);
        if joins.iter().all(|other| shared(other) <= may_share) {
            joins.push(join);
        }
    }
}
