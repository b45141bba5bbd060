//! `CarvedTile`: the patches of one tile, indexed by place and by seam.

use super::bake::Square;
use super::patch::{Patch, Seam};
use crate::base::plane::cell_between;
use crate::base::{Rect, cells_between};
use glam::{IVec2, Vec2};
use smallvec::SmallVec;
use std::sync::Arc;

/// A tile has this many buckets along each side.
const BUCKETS: i32 = 8;

/// The patches of a tile, with obstacles and zones cut in.
#[derive(Default)]
pub(super) struct CarvedTile {
    pub square: Square,
    /// The patches as they were baked. Each change to the fixtures is cut into these afresh.
    pub baked: Arc<[Patch]>,
    /// The patches with the present fixtures cut in.
    pub patches: Arc<[Patch]>,
    /// The sides that can be joined, sorted by their seams. Each is its seam, its patch's index, and its own index in
    /// the patch.
    seams: Vec<(Seam, u32, u32)>,
    origin: Vec2,
    buckets_per_metre: f32,
    /// Where each bucket's list begins in `listed`, row by row, and then where the last one ends.
    starts: Vec<u32>,
    /// The indices of the patches without a building in each bucket, one bucket after another.
    listed: Vec<u32>,
}

impl CarvedTile {
    pub fn new(square: Square, baked: Arc<[Patch]>, patches: Arc<[Patch]>) -> Self {
        let area: Rect = square.area();
        let buckets_per_metre: f32 = BUCKETS as f32 / (area.high.x - area.low.x);
        let mut tile = Self { square, baked, origin: area.low, buckets_per_metre, ..Self::default() };
        let mut entries: Vec<(u32, u32)> = Vec::new();
        for (index, patch) in (0..).zip(patches.iter()) {
            let joinable = (0..).zip(&patch.sides).filter(|(_, side)| side.seam != Seam::Wall);
            tile.seams.extend(joinable.map(|(nth, side)| (side.seam, index, nth)));
            if patch.buildings.is_empty() {
                entries.extend(tile.buckets_over(patch.bounds()).map(|bucket| (bucket as u32, index)));
            }
        }
        tile.seams.sort_unstable();
        entries.sort_unstable();
        let start = |bucket: i32| entries.partition_point(|(other, _)| *other < bucket as u32) as u32;
        tile.starts = (0..=BUCKETS * BUCKETS).map(start).collect();
        tile.listed = entries.into_iter().map(|(_, index)| index).collect();
        Self { patches, ..tile }
    }

    #[inline]
    fn bucket_of(&self, point: Vec2) -> IVec2 {
        cell_between((point - self.origin) * self.buckets_per_metre, 0.0, (BUCKETS - 1) as f32)
    }

    fn buckets_over(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        cells_between(self.bucket_of(area.low), self.bucket_of(area.high)).map(|at| (at.y * BUCKETS + at.x) as usize)
    }

    #[inline]
    fn in_bucket(&self, bucket: usize) -> &[u32] {
        let Some(&[start, end]) = self.starts.get(bucket..bucket + 2) else { return &[] };
        &self.listed[start as usize..end as usize]
    }

    /// The numbers of the free patches that may hold a point.
    #[inline]
    pub fn patches_at(&self, point: Vec2) -> &[u32] {
        let IVec2 { x, y } = self.bucket_of(point);
        self.in_bucket((y * BUCKETS + x) as usize)
    }

    /// The numbers of the free patches that may overlap an area, in rising order.
    pub fn patches_over(&self, area: Rect) -> SmallVec<[u32; 32]> {
        let mut found: SmallVec<[u32; 32]> =
            self.buckets_over(area).flat_map(|it| self.in_bucket(it)).copied().collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The sides that lie on a seam, each as its patch's index and its own index in the patch.
    pub fn sides_of(&self, seam: Seam) -> impl Iterator<Item = (u32, usize)> {
        let first: usize = self.seams.partition_point(|(other, ..)| *other < seam);
        self.seams[first..]
            .iter()
            .take_while(move |(other, ..)| *other == seam)
            .map(|(_, patch, nth)| (*patch, *nth as usize))
    }
}
