//! A spatial index for things that cover an area and seldom change, such as buildings and zones.

use super::plane::cell_of;
use super::rect::{Rect, cells_between};
use glam::IVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The width of a bucket, in cells.
const BUCKET: f32 = 8.0;
/// A thing that covers more buckets than this is in none of them, and is tested on every search.
const MAX_BUCKETS: f32 = 64.0;
/// Up to this many things are searched one by one.
const FEW: usize = 8;

/// A list of things, each with its bounding rectangle, that can be searched by place.
#[derive(Clone, Debug)]
pub(crate) struct AreaIndex<T> {
    things: Vec<(Rect, T)>,
    /// For each bucket, the indices of the things that overlap it.
    buckets: FxHashMap<IVec2, SmallVec<[u32; 4]>>,
    /// The indices of the things that cover too many buckets to be listed in them.
    large: Vec<u32>,
}

impl<T> AreaIndex<T> {
    pub fn new(things: impl IntoIterator<Item = (Rect, T)>) -> Self {
        let mut index = Self { things: things.into_iter().collect(), buckets: FxHashMap::default(), large: Vec::new() };
        for (number, (bounds, _)) in (0..).zip(&index.things) {
            if bucket_count(*bounds) > MAX_BUCKETS {
                index.large.push(number);
                continue;
            }
            for bucket in buckets_over(*bounds) {
                index.buckets.entry(bucket).or_default().push(number);
            }
        }
        index
    }

    /// The things whose rectangles overlap an area, in the order of the list.
    pub fn over(&self, area: Rect) -> impl DoubleEndedIterator<Item = &T> + Clone {
        let overlaps = |number: &u32| self.things[*number as usize].0.overlaps(area);
        let mut found: SmallVec<[u32; 16]> = SmallVec::new();
        if self.things.len() > FEW && bucket_count(area) * (FEW as f32) < self.things.len() as f32 {
            let listed = buckets_over(area).filter_map(|bucket| self.buckets.get(&bucket)).flatten();
            found.extend(listed.chain(&self.large).copied().filter(overlaps));
            found.sort_unstable();
            found.dedup();
        } else {
            found.extend((0..self.things.len() as u32).filter(overlaps));
        }
        found.into_iter().map(|number| &self.things[number as usize].1)
    }
}

/// About how many buckets an area touches.
fn bucket_count(area: Rect) -> f32 {
    ((area.high - area.low).abs() / BUCKET + 1.0).element_product()
}

fn buckets_over(area: Rect) -> impl Iterator<Item = IVec2> {
    cells_between(cell_of(area.low / BUCKET), cell_of(area.high / BUCKET))
}
