//! Tells steps from slopes among a level's voxels.
//!
//! Recast has one number for both: the most that the floor may rise from a voxel to the next. It has to be high enough for
//! the steepest slope, so by itself it would let a body up any step of that height. So each voxel notes, as its area,
//! how steep its own floor is, and voxels are parted again where neither slope nor `climb` explains the rise between them.

use super::bake::VOXEL_HEIGHT;
use glam::{Vec3, Vec3Swizzles};
use rerecast::{AreaType, CompactHeightfield};

/// The area for the voxels of a floor with this normal. It is one more than the voxels by which that floor can rise from
/// one column to the next, since an area of 0 is no floor.
pub(super) fn area_of_floor(normal: Vec3, width: f32) -> AreaType {
    let rise: f32 = (width * normal.xz().length() / normal.y / VOXEL_HEIGHT).ceil();
    let rounding: f32 = if rise > 0.0 { 1.0 } else { 0.0 };
    AreaType((1.0 + rise + rounding) as u8)
}

/// Parts the voxels on either side of each step that is higher than `climb` voxels, and makes all floors one area.
pub(super) fn part_at_high_steps(open: &mut CompactHeightfield, climb: u16) {
    let row = open.width as isize;
    for column in 0..open.cells.len() {
        for span in open.cells[column].index_range() {
            // These are the columns in Recast's four directions.
            for (direction, offset) in (0..).zip([-1, row, 1, -row]) {
                let Some(layer) = open.spans[span].con(direction) else { continue };
                let other: usize = open.cells[column.wrapping_add_signed(offset)].index() as usize + usize::from(layer);
                let slope: u16 = open.areas[span].0.max(open.areas[other].0).saturating_sub(1).into();
                if open.spans[span].y.abs_diff(open.spans[other].y) > climb.max(slope) {
                    open.spans[span].set_con(direction, None);
                }
            }
        }
    }
    for area in open.areas.iter_mut().filter(|area| area.is_walkable()) {
        *area = AreaType::DEFAULT_WALKABLE;
    }
}
