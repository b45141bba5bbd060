//! Traces the outlines of a sheet, and simplifies them.

use super::columns::DIRECTIONS;
use super::sheets::Sheets;
use crate::base::plane::nearest_on_segment;
use crate::terrain::mesh::patch::Seam;
use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

/// A side of a sample's cell at which its sheet ends.
#[derive(Clone, Copy)]
pub(super) struct SheetEdge {
    sample: usize,
    direction: usize,
    seam: Seam,
}

/// A corner of an outline, in cells. The sheet lies toward the `perp` of the side that begins here.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: Vec2,
    /// The seam of the side that begins here.
    pub seam: Seam,
    /// A sample of the sheet beside the corner.
    pub sample: usize,
}

/// Gives out the numbers of a tile's inner seams.
#[derive(Default)]
pub(super) struct SeamNumbers {
    count: u32,
    /// The numbers of the seams between sheets. A key is the lower row, the sheet in that row, and the sheet in the
    /// next row.
    between_sheets: FxHashMap<(i32, u32, u32), u32>,
}

impl SeamNumbers {
    /// Reserves some numbers, and returns the first.
    pub fn take(&mut self, count: usize) -> u32 {
        let first: u32 = self.count;
        self.count += count as u32;
        first
    }
}

/// How far a simplified outline may stray from the true one, in cells.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    pub toward_walls: f32,
    pub toward_the_floor: f32,
}

impl Sheets<'_> {
    /// The closed loops of edges that bound a sheet: one round the outside, and one round each hole.
    pub fn boundaries(&self, sheet: u32, seams: &mut SeamNumbers) -> Vec<Vec<SheetEdge>> {
        let inner = |sample: usize, direction: usize| {
            self.samples.all[sample].neighbour(direction).filter(|next| self.sheet_of[*next] == Some(sheet))
        };
        let mut traced: FxHashSet<(usize, usize)> = FxHashSet::default();
        let mut loops: Vec<Vec<SheetEdge>> = Vec::new();
        /// The direction of the edge at which tracing starts. Every loop has an edge that faces this way.
        const START: usize = 0;
        for &first in self.members[sheet as usize].iter().filter(|sample| inner(**sample, START).is_none()) {
            let (mut sample, mut direction) = (first, START);
            let mut edges: Vec<SheetEdge> = Vec::new();
            loop {
                if let Some(next) = inner(sample, direction) {
                    sample = next;
                    direction = (direction + 3) % 4;
                } else if direction != START || traced.insert((sample, direction)) {
                    edges.push(SheetEdge { sample, direction, seam: self.seam(sheet, sample, direction, seams) });
                    direction = (direction + 1) % 4;
                } else {
                    break;
                }
            }
            if !edges.is_empty() {
                loops.push(edges);
            }
        }
        loops
    }

    /// The sample beyond a side of a cell, if the body can go there.
    fn beyond(&self, sample: usize, direction: usize) -> Option<usize> {
        self.samples.all[sample].neighbour(direction).filter(|next| self.clearances.has_room(*next))
    }

    /// What the side of a sample's cell at which its sheet ends is joined to.
    fn seam(&self, sheet: u32, sample: usize, direction: usize, seams: &mut SeamNumbers) -> Seam {
        let Some(next) = self.beyond(sample, direction) else { return Seam::Wall };
        let Some(other) = self.sheet_of[next] else { return Seam::Border };
        let [row, next_row] = [sample, next].map(|it| self.samples.all[it].cell.y);
        let key = if row < next_row { (row, sheet, other) } else { (next_row, other, sheet) };
        let number: u32 = seams.between_sheets.get(&key).copied().unwrap_or_else(|| seams.take(1));
        seams.between_sheets.insert(key, number);
        Seam::Inner(number)
    }

    /// The corners of a loop of edges. With `is_exact` they lie at the body's radius from the walls. Otherwise they keep
    /// to the lattice, where no two sides can cross.
    pub fn outline(&self, edges: &[SheetEdge], is_exact: bool) -> Vec<Corner> {
        const NEARLY_HALF: f32 = 0.45;
        let room = |sample: usize, direction: usize| {
            if is_exact { self.clearances.room_toward(self.samples, sample, direction) } else { NEARLY_HALF }
        };
        let mut corners: Vec<Corner> = Vec::new();
        for (nth, &SheetEdge { sample, direction, seam }) in edges.iter().enumerate() {
            let toward = |direction: usize| DIRECTIONS[direction].as_vec2();
            let mut add = |offset: Vec2, seam: Seam| {
                let at: Vec2 = self.lattice.clamp_to_the_tile(self.samples.all[sample].middle() + offset);
                corners.push(Corner { at, seam, sample });
            };
            let after: SheetEdge = edges[(nth + 1) % edges.len()];
            // On the lattice, a side that cut across an inner corner could cross another side.
            let keeps_the_corner: bool = !is_exact && after.direction == (direction + 3) % 4;
            let inner_corner: Vec2 =
                toward(direction) * NEARLY_HALF + toward((direction + 1) % 4) * (1.0 - NEARLY_HALF);
            let Some(across) = self.beyond(sample, direction) else {
                add(toward(direction) * room(sample, direction), Seam::Wall);
                if keeps_the_corner {
                    add(inner_corner, Seam::Wall);
                }
                continue;
            };
            // The sheets on both sides of a seam must agree on where it ends.
            let end = |side: usize| {
                let is_at_a_wall: bool = self.beyond(sample, side).or(self.beyond(across, side)).is_none();
                let reach: f32 = if is_at_a_wall { room(sample, side).midpoint(room(across, side)) } else { 0.5 };
                toward(direction) / 2.0 + toward(side) * reach
            };
            let before: SheetEdge = edges[(nth + edges.len() - 1) % edges.len()];
            if (before.seam, before.direction) != (seam, direction) {
                add(end((direction + 3) % 4), seam);
            }
            if after.seam == Seam::Wall {
                add(end((direction + 1) % 4), Seam::Wall);
                if keeps_the_corner {
                    add(inner_corner, Seam::Wall);
                }
            }
        }
        corners
    }
}

/// Drops the corners along walls that an outline can do without, by Douglas and Peucker's method. The ends of seams stay.
pub(super) fn simplify(corners: &[Corner], tolerance: Tolerance) -> Vec<Corner> {
    let count: usize = corners.len();
    let point = |nth: usize| corners[nth % count].at;
    let ends_a_seam =
        |nth: &usize| corners[*nth].seam != Seam::Wall || corners[(nth + count - 1) % count].seam != Seam::Wall;
    let mut kept: Vec<usize> = (0..count).filter(ends_a_seam).collect();
    if kept.is_empty() {
        let by_diagonal = |a: &usize, b: &usize| point(*a).element_sum().total_cmp(&point(*b).element_sum());
        kept.extend((0..count).min_by(by_diagonal).into_iter().chain((0..count).max_by(by_diagonal)));
        kept.sort_unstable();
    }
    let mut stretches: Vec<(usize, usize)> = kept.windows(2).map(|pair| (pair[0], pair[1])).collect();
    stretches.push((kept[kept.len() - 1], kept[0] + count));
    // A tiny floor or hole must not shrink to a line.
    let mut must_split: usize = if kept.len() < 3 { stretches.len() } else { 0 };
    let mut next: usize = 0;
    while let Some(&(first, last)) = stretches.get(next) {
        next += 1;
        let (from, to) = (point(first), point(last));
        let error = |nth: usize| {
            let is_toward_the_floor: bool = (to - from).perp_dot(point(nth) - from) < 0.0;
            let allowed: f32 = if is_toward_the_floor { tolerance.toward_the_floor } else { tolerance.toward_walls };
            (nearest_on_segment(point(nth), from, to).distance(point(nth)) / allowed, nth)
        };
        let worst: Option<(f32, usize)> = (first + 1..last).map(error).max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, nth)) = worst.filter(|(error, _)| *error > 1.0 || must_split > 0) {
            kept.push(nth % count);
            stretches.extend([(first, nth), (nth, last)]);
        }
        must_split = must_split.saturating_sub(1);
    }
    kept.sort_unstable();
    kept.into_iter().map(|nth| corners[nth]).collect()
}
