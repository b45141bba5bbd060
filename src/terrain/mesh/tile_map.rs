//! `TileMap`: which tile of a layer lies at each place.

use super::tile::Tile;
use crate::base::cells_between;
use glam::IVec2;
use std::sync::Arc;

/// The number of a tile that has no polygons, and lies wherever no other does.
pub(super) const NO_TILE: u32 = 0;

/// The number of the tile at each place. A place is a square as wide as the smallest tile.
#[derive(Default)]
pub(super) struct TileMap {
    pub low: IVec2,
    pub size: IVec2,
    numbers: Vec<u32>,
}

impl TileMap {
    pub fn new(tiles: &[Arc<Tile>]) -> Self {
        let squares =
            (0..).zip(tiles).map(|(number, tile)| (number, tile.carved.square)).filter(|(_, it)| it.width > 0);
        let Some(low) = squares.clone().map(|(_, square)| square.low).reduce(IVec2::min) else {
            return Self::default();
        };
        let size: IVec2 = squares.clone().map(|(_, square)| square.high()).fold(low, IVec2::max) - low + 1;
        let mut numbers: Vec<u32> = vec![NO_TILE; size.element_product() as usize];
        for (number, square) in squares {
            for place in cells_between(square.low - low, square.high() - low) {
                numbers[(place.y * size.x + place.x) as usize] = number;
            }
        }
        Self { low, size, numbers }
    }

    /// The number of the tile that covers a place, or [`NO_TILE`].
    #[inline]
    pub fn number_at(&self, place: IVec2) -> u32 {
        let offset = place.wrapping_sub(self.low).as_uvec2();
        let is_on_the_map: bool = offset.cmplt(self.size.as_uvec2()).all();
        if is_on_the_map { self.numbers[(offset.y * self.size.x as u32 + offset.x) as usize] } else { NO_TILE }
    }
}
