//! The height of the floor under any point of a polygon, from the voxels that it was baked from.

use super::bake::VOXEL_HEIGHT;
use glam::{IVec2, Vec2};
use rerecast::CompactHeightfield;

/// The heights of the floors in each column of a baked level's voxels.
pub(super) struct FloorHeights {
    origin: Vec2,
    /// The height in metres of voxel 0 in a column.
    base: f32,
    width: f32,
    size: IVec2,
    /// The index in `floors` at which each column begins, row by row, followed by the index at which the last one ends.
    starts: Vec<u32>,
    /// The region of each floor, and its height in voxels.
    floors: Vec<(u16, u16)>,
}

impl FloorHeights {
    pub fn new(voxels: &CompactHeightfield) -> Self {
        let mut starts = vec![0];
        let mut floors = Vec::new();
        for column in &voxels.cells {
            floors.extend(voxels.spans[column.index_range()].iter().map(|span| (span.region.bits(), span.y)));
            starts.push(floors.len() as u32);
        }
        let low = voxels.aabb.min;
        let size = IVec2::new(voxels.width.into(), voxels.height.into());
        // A voxel's top lies above the surface in it.
        let base = low.y - VOXEL_HEIGHT / 2.0;
        Self { origin: Vec2::new(low.x, low.z), base, width: voxels.cell_size, size, starts, floors }
    }

    /// Converts a corner of the voxel grid to a position on the plane and a height.
    pub fn corner(&self, [x, up, y]: [u16; 3]) -> (Vec2, f32) {
        (self.origin + Vec2::new(x.into(), y.into()) * self.width, self.height(up))
    }

    /// The height of a region's floor at a point. The region may have no voxel there, because a polygon can stray far
    /// from its voxels, or several, because a spiral passes over itself. In both cases this returns the floor nearest
    /// to `estimate`.
    #[inline]
    pub fn at(&self, point: Vec2, region: u16, estimate: impl Fn() -> f32) -> f32 {
        let column = ((point - self.origin) / self.width).as_ivec2();
        let mut own = self.column(column).iter().filter(|(each, _)| *each == region);
        match (own.next(), own.next()) {
            (Some((_, up)), None) => self.height(*up),
            _ => self.nearest(column, estimate()),
        }
    }

    /// The height of the floor nearest to `estimate`. At a ledge the column may lack that floor, so the columns around
    /// it are searched too.
    #[inline(never)]
    fn nearest(&self, column: IVec2, estimate: f32) -> f32 {
        /// A floor in a neighbouring column is chosen only if it is nearer to the estimate by this many metres.
        const ASIDE: f32 = 1.0;
        let mut least = f32::MAX;
        let mut best = estimate;
        for offset in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            for height in self.column(column + 2 * offset).iter().map(|(_, up)| self.height(*up)) {
                let miss = (height - estimate).abs() + if offset == IVec2::ZERO { 0.0 } else { ASIDE };
                if miss < least {
                    least = miss;
                    best = height;
                }
            }
        }
        best
    }

    #[inline]
    fn column(&self, at: IVec2) -> &[(u16, u16)] {
        let IVec2 { x, y } = at.clamp(IVec2::ZERO, self.size - 1);
        let number = (y * self.size.x + x) as usize;
        &self.floors[self.starts[number] as usize..self.starts[number + 1] as usize]
    }

    fn height(&self, voxels: u16) -> f32 {
        self.base + f32::from(voxels) * VOXEL_HEIGHT
    }
}
