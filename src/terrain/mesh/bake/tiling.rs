//! Divides a level into tiles. A quadtree keeps open ground in a few large ones, so that it does not cost by its area.

use super::columns::Lattice;
use super::open_ground;
use crate::base::plane::{FARTHEST, cell_between};
use crate::base::{Error, Rect, cells_between};
use crate::terrain::BodySize;
use crate::terrain::mesh::geometry::{Face, Geometry};
use crate::terrain::mesh::patch::Patch;
use glam::{IVec2, Vec2, Vec3Swizzles};
use rustc_hash::FxHashSet;

/// The most cells of the lattice that the triangles of one bake may cover, counting each triangle apart.
const MAX_WORK: f64 = 1e9;
/// What it costs to find a triangle for a tile, in cells of the lattice.
const FACE_WORK: f64 = 16.0;

/// The square of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Square {
    /// The square's low corner, in smallest tiles. Each coordinate is a multiple of the width.
    pub low: IVec2,
    /// The square's width, in smallest tiles. It is a power of two, or 0 for a tile that is not in use.
    pub width: i32,
}

/// A tile that is to be made. Open ground has its patches at once, and any other has none until it is baked.
pub(in crate::terrain::mesh) struct PlannedTile {
    pub square: Square,
    pub patches: Option<Vec<Patch>>,
}

impl Square {
    /// The width of the smallest tile, in metres.
    pub const SMALLEST: f32 = 24.0;
    /// The width of the largest tile, in smallest tiles.
    pub const WIDEST: i32 = 64;
    /// Tiles begin this far from round numbers, so that walls seldom lie exactly between two cells.
    const OFFSET: f32 = 5.0 / 128.0;

    /// The place of a point: the coordinates of the smallest tile that it lies in.
    #[inline]
    pub fn place_of(point: Vec2) -> IVec2 {
        cell_between((point - Self::OFFSET) / Self::SMALLEST, -FARTHEST, FARTHEST)
    }

    /// The last place that the square covers, diagonally opposite `low`.
    pub fn high(self) -> IVec2 {
        self.low + self.width - 1
    }

    /// The ground that the square covers, in metres.
    pub fn area(self) -> Rect {
        let [low, high] = [self.low, self.low + self.width].map(|it| it.as_vec2() * Self::SMALLEST + Self::OFFSET);
        Rect { low, high }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low.cmple(other.high()).all() && other.low.cmple(self.high()).all()
    }

    fn quarters(self) -> impl Iterator<Item = Self> {
        let width: i32 = self.width / 2;
        cells_between(IVec2::ZERO, IVec2::ONE).map(move |nth| Self { low: self.low + nth * width, width })
    }
}

/// Plans the tiles around an area, for one size of body. Only squares that `is_wanted` accepts are looked at, and it must
/// accept any square that holds one which it accepts.
///
/// # Errors
/// If baking them would take too long.
pub(in crate::terrain::mesh) fn plan(
    geometry: &Geometry,
    size: BodySize,
    area: Rect,
    is_wanted: impl Fn(Square) -> bool,
) -> Result<Vec<PlannedTile>, Error> {
    let [low, high] =
        [area.low, area.high].map(|corner| Square::place_of(corner).div_euclid(IVec2::splat(Square::WIDEST)));
    let mut squares: Vec<Square> =
        cells_between(low, high).map(|nth| Square { low: nth * Square::WIDEST, width: Square::WIDEST }).collect();
    let is_floor = size.floor_test();
    let mut tiles: Vec<PlannedTile> = Vec::new();
    let mut work: f64 = 0.0;
    while let Some(square) = squares.pop() {
        if !is_wanted(square) {
            continue;
        }
        let surroundings: Rect = square.area().grown(size.tile_margin());
        let most: usize = if square.width == 1 { usize::MAX } else { open_ground::MAX_FACES };
        let Some(faces) = geometry.faces_over(surroundings, most) else {
            squares.extend(square.quarters());
            continue;
        };
        work += FACE_WORK * faces.len() as f64;
        if faces.iter().any(&is_floor) {
            match open_ground::patches(&faces, square, size) {
                None if square.width > 1 => squares.extend(square.quarters()),
                None => {
                    work += faces.iter().map(|face| cells_covered(face, surroundings)).sum::<f64>();
                    tiles.push(PlannedTile { square, patches: None });
                }
                patches => tiles.push(PlannedTile { square, patches }),
            }
        }
        if work > MAX_WORK {
            return Err(Error::Invalid(
                "this level is too intricate to bake: too many large triangles overlap".to_owned(),
            ));
        }
    }
    Ok(tiles)
}

/// Checks that some squares from a file could be the tiles of a level that covers an area.
pub(in crate::terrain::mesh) fn check_squares(squares: impl Iterator<Item = Square>, area: Rect) -> Result<(), Error> {
    let [low, high] = [area.low, area.high].map(Square::place_of);
    let mut places: FxHashSet<IVec2> = FxHashSet::default();
    for square in squares {
        let is_sound: bool = (1..=Square::WIDEST).contains(&square.width)
            && square.low.cmpge(low - Square::WIDEST).all()
            && square.low.cmple(high + Square::WIDEST).all()
            && cells_between(square.low, square.high()).all(|place| places.insert(place));
        if !is_sound {
            return Err(Error::Invalid("its tiles overlap, or lie outside its level".to_owned()));
        }
    }
    Ok(())
}

/// About how many cells of the usual lattice a triangle covers within an area.
fn cells_covered(face: &Face, area: Rect) -> f64 {
    let bounds = Rect::around(face.corners.map(Vec3Swizzles::xz));
    let cells: Vec2 = (bounds.high.min(area.high) - bounds.low.max(area.low)) / Lattice::USUAL_SPACING;
    f64::from(cells.element_product() / 2.0 + cells.element_sum())
}
