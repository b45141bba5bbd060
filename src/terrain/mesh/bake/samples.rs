//! Finds the floors in each cell of a tile that have headroom, and which of them a body can step between.

use super::SAME_HEIGHT;
use super::columns::{Columns, DIRECTIONS, Lattice};
use crate::base::cells_between;
use crate::terrain::BodySize;
use crate::terrain::mesh::geometry::Face;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// A floor in one cell, with nothing in a body's way above that cell. Any triangle that touches the cell will do, so a
/// crack or a gap in a grating is a floor too.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub cell: IVec2,
    /// The lowest and the highest height of the floor within the cell.
    pub low: f32,
    pub high: f32,
    ceiling: f32,
    /// The number of the floor's topmost triangle.
    pub face: u32,
    /// The sample that a body can step to in each of the four directions, or `NO_NEIGHBOUR`.
    neighbours: [u32; 4],
}

const NO_NEIGHBOUR: u32 = u32::MAX;

/// All samples of a tile, cell by cell and from the lowest up.
pub(super) struct Samples {
    pub all: Vec<Sample>,
    /// Where each cell's samples begin, and then where the last cell's end.
    starts: Vec<u32>,
}

/// A triangle, and two heights between which it lies in one cell.
#[derive(Clone, Copy)]
struct Span {
    low: f32,
    high: f32,
    face: u32,
}

impl Sample {
    /// The middle of the sample's cell, in cells.
    #[inline]
    pub fn middle(&self) -> Vec2 {
        self.cell.as_vec2() + 0.5
    }

    /// The number of the sample that a body can step to in one of the [`DIRECTIONS`].
    #[inline]
    pub fn neighbour(&self, direction: usize) -> Option<usize> {
        Some(self.neighbours[direction]).filter(|number| *number != NO_NEIGHBOUR).map(|number| number as usize)
    }

    /// The height of the top of a body that stands here.
    pub fn head(&self, size: BodySize) -> f32 {
        self.low.midpoint(self.high) + size.height - SAME_HEIGHT
    }

    /// The height of the highest thing that a body can step on from here.
    pub fn knee(&self, size: BodySize) -> f32 {
        self.high + size.climb + SAME_HEIGHT
    }
}

impl Samples {
    pub fn new(columns: &Columns, size: BodySize) -> Self {
        let lattice: Lattice = columns.lattice;
        let mut samples = Self { all: Vec::with_capacity(lattice.cell_count()), starts: vec![0] };
        let mut spans: Vec<Span> = Vec::new();
        let mut floors: Vec<Span> = Vec::new();
        for cell in cells_between(IVec2::ZERO, IVec2::splat(lattice.side - 1)) {
            spans.clear();
            spans.extend(columns.at(cell).map(|(face, shape)| {
                let [low, high] = shape.heights_in(cell);
                Span { low, high, face }
            }));
            spans.sort_by(|a, b| a.low.total_cmp(&b.low));
            merge_floors(spans.iter().filter(|span| columns.faces[span.face as usize].is_floor), size, &mut floors);
            let mut above: &[Span] = &spans;
            for &Span { low, high, face } in &floors {
                while above.first().is_some_and(|span| span.high <= high + SAME_HEIGHT) {
                    above = &above[1..];
                }
                let sample = Sample { cell, low, high, ceiling: f32::MAX, face, neighbours: [NO_NEIGHBOUR; 4] };
                samples.all.extend(if above.is_empty() {
                    Some(sample)
                } else {
                    with_ceiling(sample, above, columns, size)
                });
            }
            samples.starts.push(samples.all.len() as u32);
        }
        samples.connect(lattice, size);
        samples
    }

    /// The numbers of the samples in a cell.
    #[inline]
    fn in_cell(&self, index: usize) -> Range<usize> {
        self.starts[index] as usize..self.starts[index + 1] as usize
    }

    /// Connects each sample to the one of the nearest height in each neighbouring cell, if a body can step between them.
    fn connect(&mut self, lattice: Lattice, size: BodySize) {
        for number in 0..self.all.len() {
            for (direction, step) in DIRECTIONS.into_iter().enumerate().take(2) {
                let sample: &Sample = &self.all[number];
                let cell: IVec2 = sample.cell + step;
                if !lattice.contains(cell) {
                    continue;
                }
                let beside: Range<usize> = self.in_cell(lattice.index(cell));
                let first_above: usize =
                    beside.start + self.all[beside.clone()].partition_point(|it| it.high < sample.high);
                let nearest = first_above.saturating_sub(1).max(beside.start)..(first_above + 1).min(beside.end);
                let is_free = |other: &usize| self.all[*other].neighbours[direction + 2] == NO_NEIGHBOUR;
                let can_step = |other: &usize| {
                    let other: &Sample = &self.all[*other];
                    let (floor, ceiling) = (sample.low.max(other.low), sample.ceiling.min(other.ceiling));
                    floor <= sample.knee(size).min(other.knee(size)) && floor + size.height <= ceiling + SAME_HEIGHT
                };
                let rise = |other: &usize| (self.all[*other].high - sample.high).abs().to_bits();
                if let Some(other) = nearest.filter(is_free).filter(can_step).min_by_key(rise) {
                    self.all[number].neighbours[direction] = other as u32;
                    self.all[other].neighbours[direction + 2] = number as u32;
                }
            }
        }
    }
}

/// Merges the walkable spans of a cell, which are sorted by `low`, into floors. One that is only a step above another
/// takes its place.
fn merge_floors<'a>(spans: impl Iterator<Item = &'a Span>, size: BodySize, floors: &mut Vec<Span>) {
    floors.clear();
    for span in spans {
        match floors.last_mut() {
            Some(floor) if span.low <= floor.high + SAME_HEIGHT => {
                if span.high > floor.high {
                    *floor = Span { low: floor.low, ..*span };
                }
            }
            Some(floor) if span.low <= floor.high + size.climb.min(size.height) + SAME_HEIGHT => *floor = *span,
            _ => floors.push(*span),
        }
    }
}

/// The sample with its ceiling, or `None` if one of the spans `above` it is in a body's way.
fn with_ceiling(mut sample: Sample, above: &[Span], columns: &Columns, size: BodySize) -> Option<Sample> {
    /// The search for a solid around the sample looks at this many triangles above it.
    const MAX_ABOVE: usize = 64;
    let (head, knee) = (sample.head(size), sample.knee(size));
    // The top of all that stands on the floor, or that hangs into the body's height.
    let mut top: f32 = sample.high;
    for span in above.iter().filter(|span| span.high > sample.high + SAME_HEIGHT) {
        if span.low > knee + size.height {
            break;
        }
        let [low, high] = columns.faces[span.face as usize].clipped_to(sample.cell).heights();
        if low < head || low <= top + SAME_HEIGHT {
            top = top.max(high);
        } else {
            sample.ceiling = sample.ceiling.min(low);
        }
        if top > knee {
            return None;
        }
    }
    let faces = above.iter().take(MAX_ABOVE).map(|span| &columns.faces[span.face as usize].face);
    let middle = sample.middle();
    (!is_inside_a_solid(faces, Vec3::new(middle.x, sample.high, middle.y), size)).then_some(sample)
}

/// Whether a body that stands at a point is inside a closed solid: the first face of one above it is seen from behind.
pub(super) fn is_inside_a_solid<'a>(faces: impl Iterator<Item = &'a Face>, feet: Vec3, size: BodySize) -> bool {
    /// A point may be outside a triangle by this share of it, so that it slips through no seam.
    const SEAM: f32 = 1e-4;
    let mut first: (f32, bool) = (f32::MAX, false);
    for Face { corners, solid_bottom } in faces {
        let Some(bottom) = solid_bottom else { continue };
        let [a, b, c] = corners.map(|corner| corner - feet);
        let areas = Vec3::new(b.xz().perp_dot(c.xz()), c.xz().perp_dot(a.xz()), a.xz().perp_dot(b.xz()));
        let weights: Vec3 = areas / areas.element_sum();
        let above: f32 = weights.dot(Vec3::new(a.y, b.y, c.y));
        let is_the_top: bool = areas.element_sum() < 0.0 && *bottom < feet.y + size.height;
        // Where a top and an underside meet, as at the edge of a roof, the underside counts.
        let hit: (f32, bool) = (if is_the_top { above + SAME_HEIGHT } else { above }, is_the_top);
        if weights.cmpge(Vec3::splat(-SEAM)).all() && above > size.climb.min(size.height) && hit < first {
            first = hit;
        }
    }
    first.1
}
