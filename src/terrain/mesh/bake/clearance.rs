//! Measures how far each sample is from the nearest wall or ledge.
//!
//! The lattice tells only where there is one. The distance is to the triangles themselves, so a doorway is as wide as it
//! was modelled, at any angle and however coarse the lattice is.

use super::SAME_HEIGHT;
use super::columns::{Columns, DIRECTIONS, Lattice};
use super::samples::{Sample, Samples};
use crate::base::plane::nearest_on_segment;
use crate::terrain::BodySize;
use crate::terrain::mesh::clipping::Clipped;
use glam::{IVec2, Vec2, Vec3Swizzles};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// A short stretch of a wall or a ledge, on the plane.
type Barrier = [Vec2; 2];

/// The nearest barrier to each sample that has one near enough to matter.
pub(super) struct Clearances {
    /// The body's radius, in cells.
    pub radius: f32,
    barriers: Vec<Barrier>,
    /// For each sample, the square of the distance to its nearest barrier, and that barrier's number.
    nearest: Vec<(f32, Option<u32>)>,
}

impl Clearances {
    pub fn new(columns: &Columns, samples: &Samples, size: BodySize) -> Self {
        /// A barrier matters up to this many cells beyond the radius, for the outline between a sample and the next.
        const BEYOND: f32 = 1.5;
        let radius: f32 = Lattice::radius_of(size);
        let far: f32 = (radius + BEYOND) * (radius + BEYOND);
        let mut this = Self { radius, barriers: Vec::new(), nearest: vec![(far, None); samples.all.len()] };
        let mut changed: VecDeque<usize> = VecDeque::new();
        for (number, sample) in samples.all.iter().enumerate() {
            let first: usize = this.barriers.len();
            for (direction, step) in DIRECTIONS.into_iter().enumerate() {
                if sample.neighbour(direction).is_none() && columns.lattice.contains(sample.cell + step) {
                    add_barriers(columns, sample, step, size, &mut this.barriers);
                }
            }
            // The corner of a wall can be nearest to no sample beside it, and yet to some that are further off.
            if this.barriers.len() > first {
                for other in neighbourhood(samples, number) {
                    for barrier in first..this.barriers.len() {
                        this.offer(samples, other, barrier as u32, &mut changed);
                    }
                }
            }
        }
        while let Some(number) = changed.pop_front() {
            let Some(barrier) = this.nearest[number].1 else { continue };
            for other in (0..4).filter_map(|direction| samples.all[number].neighbour(direction)) {
                this.offer(samples, other, barrier, &mut changed);
            }
        }
        this
    }

    /// Makes a barrier a sample's nearest, and adds the sample to `changed`, if the barrier is nearer than its nearest
    /// so far.
    #[inline]
    fn offer(&mut self, samples: &Samples, number: usize, barrier: u32, changed: &mut VecDeque<usize>) {
        let distance: f32 = self.distance_squared(samples.all[number].middle(), barrier);
        if distance < self.nearest[number].0 {
            self.nearest[number] = (distance, Some(barrier));
            if changed.back() != Some(&number) {
                changed.push_back(number);
            }
        }
    }

    #[inline]
    fn distance_squared(&self, point: Vec2, barrier: u32) -> f32 {
        let [from, to] = self.barriers[barrier as usize];
        nearest_on_segment(point, from, to).distance_squared(point)
    }

    /// Whether the body fits at the middle of a sample's cell.
    #[inline]
    pub fn has_room(&self, sample: usize) -> bool {
        self.nearest[sample].0 >= self.radius * self.radius
    }

    /// How far the body can go from the middle of a sample's cell, toward a neighbour that has no room for it, in cells.
    pub fn room_toward(&self, samples: &Samples, number: usize, direction: usize) -> f32 {
        /// The limits on the result keep an outline from touching itself. Without a neighbour, nothing is known of the
        /// next cell.
        const LEAST: f32 = 0.05;
        const MOST: f32 = 0.95;
        const MOST_WITHOUT_A_NEIGHBOUR: f32 = 0.45;
        const HALVINGS: u8 = 5;
        let sample: &Sample = &samples.all[number];
        let beyond: Option<usize> = sample.neighbour(direction);
        let barriers = [Some(number), beyond].map(|it| it.and_then(|it| self.nearest[it].1));
        let mut free: f32 = LEAST;
        let mut blocked: f32 = if beyond.is_some() { MOST } else { MOST_WITHOUT_A_NEIGHBOUR };
        for _ in 0..HALVINGS {
            let middle: f32 = free.midpoint(blocked);
            let point: Vec2 = sample.middle() + DIRECTIONS[direction].as_vec2() * middle;
            let fits =
                barriers.iter().flatten().all(|it| self.distance_squared(point, *it) >= self.radius * self.radius);
            if fits { free = middle } else { blocked = middle }
        }
        free.midpoint(blocked)
    }
}

/// A sample, and those that are a step away from it along an axis or a diagonal.
fn neighbourhood(samples: &Samples, number: usize) -> SmallVec<[usize; 9]> {
    let mut found: SmallVec<[usize; 9]> = SmallVec::from_slice(&[number]);
    for direction in 0..4 {
        if let Some(next) = samples.all[number].neighbour(direction) {
            found.push(next);
            found.extend(samples.all[next].neighbour((direction + 1) % 4));
        }
    }
    found
}

/// Adds what stops a body that stands on a sample from taking a `step`: the walls in the next cell, or its floor's end.
fn add_barriers(columns: &Columns, sample: &Sample, step: IVec2, size: BodySize, barriers: &mut Vec<Barrier>) {
    /// A floor that ends this near to the edge of its cell goes on into the next, in cells.
    const AT_THE_EDGE: f32 = 0.01;
    let first: usize = barriers.len();
    let head: f32 = sample.head(size);
    let knee: f32 = sample.knee(size).min(head - SAME_HEIGHT);
    for (_, face) in columns.at(sample.cell + step) {
        let [low, high] = face.heights_in(sample.cell + step);
        if high < knee || low > head {
            continue;
        }
        let Clipped(corners) = face.clipped_to(sample.cell + step).between_heights(knee, head);
        let points = corners.iter().map(|corner| corner.xz());
        if face.is_upright {
            barriers.extend(longest_stretch(points));
        } else {
            barriers.extend(points.clone().zip(points.cycle().skip(1)).map(Barrier::from));
        }
    }

    let ahead = |point: Vec2| (point - sample.middle()).dot(step.as_vec2());
    let mut floor: SmallVec<[Vec2; 16]> = SmallVec::new();
    for (_, face) in columns.at(sample.cell).filter(|(_, face)| face.is_floor) {
        let [low, high] = face.heights_in(sample.cell);
        if high >= sample.low - size.climb && low <= sample.high {
            floor.extend(face.clipped_to(sample.cell).0.iter().map(|corner| corner.xz()));
        }
    }
    if floor.is_empty() {
        floor.push(sample.middle());
    }
    let end: f32 = floor.iter().map(|point| ahead(*point)).fold(f32::MIN, f32::max);
    if barriers.len() == first || end < 0.5 - AT_THE_EDGE {
        barriers.extend(longest_stretch(floor.into_iter().filter(|point| ahead(*point) >= end - AT_THE_EDGE)));
    }
}

/// The two ends of some points that lie on one line.
fn longest_stretch(points: impl Iterator<Item = Vec2> + Clone) -> Option<Barrier> {
    let farthest_from = |from: Vec2| points.clone().max_by_key(|point| point.distance_squared(from).to_bits());
    let end: Vec2 = farthest_from(points.clone().next()?)?;
    Some([farthest_from(end)?, end])
}
