//! Cuts obstacles and zones into a tile's patches. This takes microseconds, where baking takes milliseconds.

use super::patch::{Patch, Seam};
use crate::base::{Location, Rect};
use crate::terrain::agent::KindKey;
use crate::terrain::prism::{HalfPlane, Prism};
use crate::terrain::{BodySize, Fixtures};
use arrayvec::ArrayVec;
use std::sync::Arc;

/// The outline of an obstacle reaches at most this many radii of the body beyond its bounds.
pub(super) const REACH_IN_RADII: f32 = 1.1;

/// The space within which a body's feet are stopped by an obstacle, or are in a zone.
pub(super) struct Footprint {
    sides: ArrayVec<HalfPlane, 8>,
    bounds: Rect,
    bottom: f32,
    top: f32,
}

impl Footprint {
    fn of_zone(shape: &Prism) -> Self {
        Self {
            sides: shape.sides().into_iter().collect(),
            bounds: shape.bounds(),
            bottom: shape.bottom,
            top: shape.top,
        }
    }

    /// An obstacle widened by the body's radius, with its corners cut off. A floor just under the obstacle's top is
    /// free, but no `climb` lets a body through the lower half.
    pub fn of_obstacle(shape: &Prism, size: BodySize) -> Self {
        let straight: ArrayVec<HalfPlane, 4> = shape.sides();
        let corners = straight.iter().zip(straight.iter().cycle().skip(1));
        let bevels = corners.map(|(side, next)| HalfPlane {
            outward: (side.outward + next.outward).normalize_or(next.outward),
            ..*next
        });
        let widen = |side: HalfPlane| HalfPlane { from: side.from + side.outward * size.radius, ..side };
        Self {
            sides: straight.iter().copied().chain(bevels).map(widen).collect(),
            bounds: shape.bounds().grown(REACH_IN_RADII * size.radius),
            bottom: shape.bottom - size.height,
            top: shape.top - size.climb.min((shape.top - shape.bottom) / 2.0),
        }
    }

    pub fn contains(&self, at: Location) -> bool {
        at.height().is_none_or(|height| self.bottom < height && height <= self.top)
            && self.sides.iter().all(|side| side.outside(at.xy) < 0.0)
    }

    fn is_on_floor_of(&self, patch: &Patch) -> bool {
        let heights = patch.corners().chain([patch.centre()]).map(|point| patch.surface.height_at(point));
        heights.clone().any(|height| height > self.bottom) && heights.clone().any(|height| height <= self.top)
    }
}

/// A tile's patches while they are being cut.
struct Carver {
    /// Each patch that has been cut so far, with its bounds.
    patches: Vec<(Rect, Patch)>,
    /// The number for the seam of the next cut. The numbers count down, so that they differ from those that baking gave
    /// out.
    next_seam: u32,
}

/// Cuts the fixtures in a tile's `area` into its `baked` patches, and returns what is left. The ground of `barred`
/// kinds is dropped. Patches under a building are kept and marked with it, so that a route can lead through a building
/// that is to be broken.
pub(super) fn carve(
    baked: &Arc<[Patch]>,
    area: Rect,
    fixtures: &Fixtures,
    size: BodySize,
    barred: &[KindKey],
) -> Arc<[Patch]> {
    let zones = fixtures.zones_over(area);
    let obstacles = fixtures.obstacles_over(area.grown(REACH_IN_RADII * size.radius));
    if zones.clone().next().is_none() && obstacles.clone().next().is_none() {
        return baked.clone();
    }
    let mut carver =
        Carver { patches: baked.iter().map(|it| (it.bounds(), it.clone())).collect(), next_seam: u32::MAX };
    for zone in zones {
        carver.cut_out(&Footprint::of_zone(&zone.shape), |inside| Some(Patch { kind: Some(zone.kind), ..inside }));
    }
    carver.patches.retain(|(_, patch)| patch.kind.is_none_or(|kind| !barred.contains(&kind)));
    for obstacle in obstacles {
        carver.cut_out(&Footprint::of_obstacle(&obstacle.shape, size), |mut inside| {
            inside.buildings.push(obstacle.building?);
            Some(inside)
        });
    }
    carver.patches.into_iter().map(|(_, patch)| patch).collect()
}

impl Carver {
    /// Cuts each patch along a footprint. The part inside the footprint is replaced by what `change` returns for it.
    fn cut_out(&mut self, footprint: &Footprint, change: impl Fn(Patch) -> Option<Patch>) {
        for nth in (0..self.patches.len()).rev() {
            let (bounds, patch) = &self.patches[nth];
            if !bounds.overlaps(footprint.bounds) || !footprint.sides.iter().all(|side| patch.reaches_into(side)) {
                continue;
            }
            let mut inside: Option<Patch> = Some(patch.clone());
            let mut parts: Vec<Patch> = Vec::new();
            for side in &footprint.sides {
                let Some(whole) = inside else { break };
                let (kept, cut_off) = whole.cut(*side, Seam::Inner(self.next_seam));
                self.next_seam = self.next_seam.wrapping_sub(1);
                inside = kept;
                parts.extend(cut_off);
            }
            if let Some(inside) = inside.filter(|inside| footprint.is_on_floor_of(inside)) {
                parts.extend(change(inside));
                self.patches.swap_remove(nth);
                self.patches.extend(parts.into_iter().map(|part| (part.bounds(), part)));
            }
        }
    }
}
