//! Converts between Tiled's three coordinate spaces: the pixels in which objects are stored, the screen on which they
//! are shown, and cells.

use super::element::TiledElement;
use glam::{DAffine2, DMat2, DVec2};
use std::num::NonZeroU16;

/// How Tiled shows a grid on screen: orthogonal or isometric. The corner of the first cell is the origin of every
/// coordinate space.
#[derive(Clone, Copy)]
pub(super) struct TileProjection {
    /// The size of a cell's bounding box on screen.
    pub tile: DVec2,
    pub is_isometric: bool,
}

impl TileProjection {
    /// Reads the projection of a map, or of a tileset's grid. `sides` are the attributes that give a cell's size.
    pub fn of(element: &TiledElement, sides: [&str; 2]) -> Result<Self, String> {
        let is_isometric = match &*element.need::<String>("orientation")? {
            "orthogonal" => false,
            "isometric" => true,
            other => {
                return Err(format!("a {other:.20} map is not a grid of squares; use an orthogonal or isometric one"));
            }
        };
        let side = |name: &str| {
            let pixels = element.whole(name)?.try_into().ok().and_then(NonZeroU16::new);
            pixels.map(|pixels| f64::from(pixels.get())).ok_or_else(|| format!("`{name}` must be 1 to {}", u16::MAX))
        };
        Ok(Self { tile: DVec2::new(side(sides[0])?, side(sides[1])?), is_isometric })
    }

    fn screen_from_cells(self) -> DMat2 {
        if self.is_isometric {
            DMat2::from_cols(self.tile, self.tile * DVec2::new(-1.0, 1.0)) * 0.5
        } else {
            DMat2::from_diagonal(self.tile)
        }
    }

    pub fn cells_from_screen(self) -> DAffine2 {
        DAffine2::from_mat2(self.screen_from_cells().inverse())
    }

    /// The transform from stored pixels to the screen. An isometric map measures objects in tile heights along both
    /// axes.
    pub fn screen_from_pixels(self) -> DAffine2 {
        if self.is_isometric { DAffine2::from_mat2(self.screen_from_cells() / self.tile.y) } else { DAffine2::IDENTITY }
    }

    /// The lower left corner of the first cell's bounding box, on screen.
    pub fn foot(self) -> DVec2 {
        DVec2::new(if self.is_isometric { -self.tile.x / 2.0 } else { 0.0 }, self.tile.y)
    }

    /// The transform on screen that turns an object around the origin by its rotation, and then moves it to its
    /// position.
    pub fn pose(self, object: &TiledElement) -> Result<DAffine2, String> {
        let (sine, cosine) = libm::sincos(object.number("rotation")?.to_radians());
        let at = self.screen_from_pixels().transform_point2(object.vector(["x", "y"])?);
        Ok(DAffine2::from_cols(DVec2::new(cosine, sine), DVec2::new(-sine, cosine), at))
    }

    /// The transform from the unit square to the ground under an image of `size`, whose upper left corner is the
    /// origin. An isometric image stands upright on a diamond that is as wide as the image.
    pub fn footprint(self, size: DVec2) -> DAffine2 {
        if !self.is_isometric {
            return DAffine2::from_scale(size);
        }
        let tile = DVec2::new(size.x, size.y.min(size.x * self.tile.y / self.tile.x));
        DAffine2::from_mat2_translation(Self { tile, ..self }.screen_from_cells(), size - tile * DVec2::new(0.5, 1.0))
    }
}
