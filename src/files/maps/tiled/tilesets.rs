//! Tiled's tilesets: whether each tile is wall or water, and where its image and its collision shapes appear. No image
//! file is opened.

use super::element::TiledElement;
use super::legend::{CellLegend, CellProperties};
use super::projection::TileProjection;
use super::shape::ObjectShape;
use crate::terrain::Cell;
use glam::{DAffine2, DMat2, DVec2};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The bit of a tile id that flips the tile horizontally.
const FLIPS_X: u32 = 1 << 31;
const FLIPS_Y: u32 = 1 << 30;
const SWAPS_AXES: u32 = 1 << 29;
/// All the bits of a tile id that are flags, and not part of its number.
const FLIPS: u32 = 0xf000_0000;

/// What a tileset says about one tile: its properties, its size and its collision shapes.
#[derive(Clone, Default)]
struct TileDefinition {
    properties: CellProperties,
    /// The size of the tile's image, in pixels. A side that the file does not give is 0.
    size: DVec2,
    /// The tile's shapes from the Tile Collision Editor, in the pixels of its image.
    shapes: Vec<(ObjectShape, CellProperties)>,
}

#[derive(Default)]
pub(super) struct Tileset {
    tiles: BTreeMap<u32, TileDefinition>,
    /// The definition that is used for every tile that the tileset does not list.
    plain: TileDefinition,
    /// Where a tile object's position lies within its image, as a share of the image's width and height.
    anchor: Option<DVec2>,
    offset: DVec2,
    /// Whether images on a tile layer are scaled to the size of a cell.
    fits_grid: bool,
    keeps_aspect: bool,
}

impl Tileset {
    /// Reads a tileset. The collision objects of its tiles must already be merged with their templates.
    pub fn read(element: &TiledElement, legend: &mut CellLegend<'_>) -> Result<Self, String> {
        let size = element.vector(["tilewidth", "tileheight"])?;
        let plain = TileDefinition { properties: legend.properties(element), size, shapes: Vec::new() };
        let grid = element.all("grid").find(|grid| grid.get("orientation") == Some("isometric"));
        let grid = grid.map(|grid| TileProjection::of(grid, ["width", "height"])).transpose()?;
        let mut tiles = BTreeMap::new();
        for tile in element.all("tile") {
            let id = tile.whole("id").map_err(|cause| format!("a tile: {cause}"))?;
            let definition: &mut TileDefinition = tiles.entry(id).or_insert_with(|| plain.clone());
            definition.add(tile, grid, legend).map_err(|cause| format!("tile {id}: {cause}"))?;
        }
        let offset = element.all("tileoffset").next().map_or(Ok(DVec2::ZERO), |offset| offset.vector(["x", "y"]))?;
        Ok(Self {
            tiles,
            plain,
            anchor: element.get("objectalignment").and_then(anchor),
            offset,
            fits_grid: element.get("tilerendersize") == Some("grid"),
            keeps_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
        })
    }
}

fn anchor(alignment: &str) -> Option<DVec2> {
    const ALIGNMENTS: [&str; 9] =
        ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
    let nth = ALIGNMENTS.iter().position(|each| *each == alignment)?;
    Some(DVec2::new((nth % 3) as f64, (nth / 3) as f64) / 2.0)
}

/// Returns `size`, with each side that is 0 replaced by that side of `fallback`.
fn given_or(size: DVec2, fallback: DVec2) -> DVec2 {
    DVec2::select(size.cmpeq(DVec2::ZERO), fallback, size)
}

impl TileDefinition {
    /// Adds what a `tile` element says to this definition. `grid` is the tileset's grid, if that is isometric.
    fn add(
        &mut self,
        tile: &TiledElement,
        grid: Option<TileProjection>,
        legend: &mut CellLegend<'_>,
    ) -> Result<(), String> {
        self.properties = legend.properties(tile).over(&self.properties);
        let image = tile.all("image").next();
        let image = image.map_or(tile.vector(["imagewidth", "imageheight"]), |it| it.vector(["width", "height"]))?;
        self.size = given_or(tile.vector(["width", "height"])?, given_or(image, self.size));
        // Tiled's editor draws collision shapes on a map of one cell, with the image's lower left corner at that
        // cell's.
        let projection = grid.unwrap_or(TileProjection { tile: self.size, is_isometric: false });
        let to_image = DAffine2::from_translation(self.size * DVec2::Y - projection.foot());
        for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            let shape = ObjectShape::of(object, projection)?.moved(to_image);
            if !shape.covers_nothing() {
                self.shapes.push((shape, legend.properties(object)));
            }
        }
        // Collision shapes say where the tile's walls are, so no warning about the unknown defaults of its class is
        // needed.
        self.properties.class.take_if(|_| !self.shapes.is_empty());
        Ok(())
    }
}

/// The tilesets of a map or template, by their first tile id.
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    /// Indexes tilesets by their first tile id. Ids below the first tileset count as tiles with no properties.
    pub fn new(tilesets: impl IntoIterator<Item = (u32, Rc<Tileset>)>) -> Self {
        Self([(0, Rc::default())].into_iter().chain(tilesets).collect())
    }

    pub fn tile(&self, id: u32) -> Option<PlacedTile<'_>> {
        let number = id & !FLIPS;
        let (first, tileset) = self.0.range(..=number).next_back().filter(|_| number > 0)?;
        Some(PlacedTile { id, tileset, definition: tileset.tiles.get(&(number - first)).unwrap_or(&tileset.plain) })
    }
}

/// A tile as it is placed on a map: its definition, and the id that holds its flips.
#[derive(Clone, Copy)]
pub(super) struct PlacedTile<'a> {
    id: u32,
    tileset: &'a Tileset,
    definition: &'a TileDefinition,
}

/// The rectangle on screen that a tile's image is fitted into.
#[derive(Clone, Copy)]
pub(super) struct ImageRect {
    /// The rectangle's upper left corner.
    corner: DVec2,
    size: DVec2,
}

impl<'a> PlacedTile<'a> {
    pub fn properties(self) -> &'a CellProperties {
        &self.definition.properties
    }

    pub fn has_shapes(self) -> bool {
        !self.definition.shapes.is_empty()
    }

    /// The total number of points in the tile's collision shapes.
    pub fn corners(self) -> usize {
        self.definition.shapes.iter().map(|(shape, _)| shape.points.len()).sum()
    }

    /// The rectangle that the tile's image fills when it is placed in the first cell of a tile layer.
    pub fn frame_on_layer(self, map: TileProjection) -> ImageRect {
        let size = if self.tileset.fits_grid { map.tile } else { self.size(map) };
        ImageRect { corner: map.foot() - size * DVec2::Y, size }
    }

    /// The rectangle that the tile's image fills when it is placed at the origin as an object of the given size.
    pub fn frame_as_object(self, size: DVec2, map: TileProjection) -> ImageRect {
        let size = given_or(size, self.size(map));
        let usual = DVec2::new(if map.is_isometric { 0.5 } else { 0.0 }, 1.0);
        ImageRect { corner: -self.tileset.anchor.unwrap_or(usual) * size, size }
    }

    /// The shape of the ground under the tile's image, in screen coordinates.
    pub fn footprint(self, frame: ImageRect, map: TileProjection) -> ObjectShape {
        let (scale, centre) = self.fit(frame, map);
        let size = self.size(map) * scale;
        ObjectShape::square().moved(DAffine2::from_translation(centre - size / 2.0) * map.footprint(size))
    }

    /// The tile's collision shapes that are wall or water, in screen coordinates. `outer` are the properties of the
    /// layer or object that shows the tile.
    pub fn shapes(
        self,
        frame: ImageRect,
        map: TileProjection,
        outer: &CellProperties,
        legend: &mut CellLegend<'_>,
    ) -> Vec<(ObjectShape, Cell)> {
        let (scale, mut centre) = self.fit(frame, map);
        let mut turn = DMat2::from_diagonal(scale);
        if self.id & SWAPS_AXES != 0 {
            turn = DMat2::from_cols(DVec2::Y, DVec2::X) * turn;
            // When the axes are swapped, the image's lower left corner stays where it is.
            centre += (frame.size.y - frame.size.x) / 2.0;
        }
        let flips = [FLIPS_X, FLIPS_Y].map(|bit| if self.id & bit == 0 { 1.0 } else { -1.0 });
        let to_screen = DAffine2::from_mat2_translation(DMat2::from_diagonal(flips.into()) * turn, centre)
            * DAffine2::from_translation(-self.size(map) / 2.0);
        let marked = |(shape, own): &(ObjectShape, CellProperties)| {
            let own = own.over(self.properties());
            let cell = legend.cell(Cell::Ground, outer, &own.over(&legend.collision_shape(&own)));
            (cell != Cell::Ground).then(|| (shape.moved(to_screen), cell))
        };
        self.definition.shapes.iter().filter_map(marked).collect()
    }

    fn size(self, map: TileProjection) -> DVec2 {
        given_or(self.definition.size, map.tile)
    }

    /// The scale of the tile's image when it is fitted into `frame`, and the position of the image's centre.
    fn fit(self, frame: ImageRect, map: TileProjection) -> (DVec2, DVec2) {
        let scale = frame.size / self.size(map);
        let scale = if self.tileset.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale };
        (scale, frame.corner + frame.size / 2.0 + self.tileset.offset * scale)
    }
}
