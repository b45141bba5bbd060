//! Tilesets: what each tile marks, and where its image and its collision shapes are shown. No image is needed.

use super::element::Element;
use super::legend::{Legend, Properties};
use super::projection::Projection;
use super::shape::Shape;
use crate::terrain::Cell;
use glam::{DAffine2, DMat2, DVec2};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The bits of a tile id that flip it, and all that are not part of its number.
const FLIPS_X: u32 = 1 << 31;
const FLIPS_Y: u32 = 1 << 30;
const SWAPS_AXES: u32 = 1 << 29;
const FLIPS: u32 = 0xf000_0000;

#[derive(Clone, Default)]
struct Definition {
    properties: Properties,
    /// Of its image. A side that is not given is 0.
    size: DVec2,
    /// From the Tile Collision Editor, in the pixels of its image.
    shapes: Vec<(Shape, Properties)>,
}

#[derive(Default)]
pub(super) struct Tileset {
    tiles: BTreeMap<u32, Definition>,
    /// Stands for every tile that is not listed.
    plain: Definition,
    /// The share of its size at which a tile object's position lies.
    anchor: Option<DVec2>,
    offset: DVec2,
    /// On a tile layer, images are scaled to the cell.
    fits_grid: bool,
    keeps_aspect: bool,
}

impl Tileset {
    /// The objects of its tiles have been joined with their templates.
    pub fn read(element: &Element, legend: &mut Legend<'_>) -> Result<Self, String> {
        let size = element.vector(["tilewidth", "tileheight"])?;
        let plain = Definition { properties: legend.properties(element), size, shapes: Vec::new() };
        let grid = element.all("grid").find(|grid| grid.get("orientation") == Some("isometric"));
        let grid = grid.map(|grid| Projection::of(grid, ["width", "height"])).transpose()?;
        let mut tiles = BTreeMap::new();
        for tile in element.all("tile") {
            let id = tile.whole("id").map_err(|cause| format!("a tile: {cause}"))?;
            let definition: &mut Definition = tiles.entry(id).or_insert_with(|| plain.clone());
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

/// Each side of `size`, or of `fallback` where it is 0.
fn given_or(size: DVec2, fallback: DVec2) -> DVec2 {
    DVec2::select(size.cmpeq(DVec2::ZERO), fallback, size)
}

impl Definition {
    /// `grid` is the tileset's, if that is isometric.
    fn add(&mut self, tile: &Element, grid: Option<Projection>, legend: &mut Legend<'_>) -> Result<(), String> {
        self.properties = legend.properties(tile).over(&self.properties);
        let image = tile.all("image").next();
        let image = image.map_or(tile.vector(["imagewidth", "imageheight"]), |it| it.vector(["width", "height"]))?;
        self.size = given_or(tile.vector(["width", "height"])?, given_or(image, self.size));
        // The shapes are drawn on a map of one cell, on whose foot the image stands.
        let projection = grid.unwrap_or(Projection { tile: self.size, is_isometric: false });
        let to_image = DAffine2::from_translation(self.size * DVec2::Y - projection.foot());
        for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            let shape = Shape::of(object, projection)?.moved(to_image);
            self.shapes.extend((!shape.covers_nothing()).then(|| (shape, legend.properties(object))));
        }
        // Shapes leave no doubt of what is meant.
        self.properties.class.take_if(|_| !self.shapes.is_empty());
        Ok(())
    }
}

/// The tilesets of a map or template, by their first tile id.
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    /// The ids below the first tileset are plain tiles.
    pub fn new(tilesets: impl IntoIterator<Item = (u32, Rc<Tileset>)>) -> Self {
        Self([(0, Rc::default())].into_iter().chain(tilesets).collect())
    }

    pub fn tile(&self, id: u32) -> Option<Tile<'_>> {
        let number = id & !FLIPS;
        let (first, tileset) = self.0.range(..=number).next_back().filter(|_| number > 0)?;
        Some(Tile { id, tileset, definition: tileset.tiles.get(&(number - first)).unwrap_or(&tileset.plain) })
    }
}

/// One use of a tile, with its flips.
#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    id: u32,
    tileset: &'a Tileset,
    definition: &'a Definition,
}

/// The box that an image is fitted into, on the screen.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Its upper left.
    corner: DVec2,
    size: DVec2,
}

impl<'a> Tile<'a> {
    pub fn properties(self) -> &'a Properties {
        &self.definition.properties
    }

    pub fn has_shapes(self) -> bool {
        !self.definition.shapes.is_empty()
    }

    /// How many corners its collision shapes have.
    pub fn corners(self) -> usize {
        self.definition.shapes.iter().map(|(shape, _)| shape.points.len()).sum()
    }

    /// In the first cell of a tile layer.
    pub fn frame_on_layer(self, map: Projection) -> Frame {
        let size = if self.tileset.fits_grid { map.tile } else { self.size(map) };
        Frame { corner: map.foot() - size * DVec2::Y, size }
    }

    /// As an object of some size at the origin.
    pub fn frame_as_object(self, size: DVec2, map: Projection) -> Frame {
        let size = given_or(size, self.size(map));
        let usual = DVec2::new(if map.is_isometric { 0.5 } else { 0.0 }, 1.0);
        Frame { corner: -self.tileset.anchor.unwrap_or(usual) * size, size }
    }

    /// The ground under its image, on the screen.
    pub fn footprint(self, frame: Frame, map: Projection) -> Shape {
        let (scale, centre) = self.fit(frame, map);
        let size = self.size(map) * scale;
        Shape::square().moved(DAffine2::from_translation(centre - size / 2.0) * map.footprint(size))
    }

    /// Its collision shapes that are wall or water, on the screen. `outer` are the properties of what shows it.
    pub fn shapes(
        self,
        frame: Frame,
        map: Projection,
        outer: &Properties,
        legend: &mut Legend<'_>,
    ) -> Vec<(Shape, Cell)> {
        let (scale, mut centre) = self.fit(frame, map);
        let mut turn = DMat2::from_diagonal(scale);
        if self.id & SWAPS_AXES != 0 {
            turn = DMat2::from_cols(DVec2::Y, DVec2::X) * turn;
            // Its lower left corner stays where it is.
            centre += (frame.size.y - frame.size.x) / 2.0;
        }
        let flips = [FLIPS_X, FLIPS_Y].map(|bit| if self.id & bit == 0 { 1.0 } else { -1.0 });
        let to_screen = DAffine2::from_mat2_translation(DMat2::from_diagonal(flips.into()) * turn, centre)
            * DAffine2::from_translation(-self.size(map) / 2.0);
        let marked = |(shape, own): &(Shape, Properties)| {
            let own = own.over(self.properties());
            let cell = legend.cell(Cell::Ground, outer, &own.over(&legend.collision_shape(&own)));
            (cell != Cell::Ground).then(|| (shape.moved(to_screen), cell))
        };
        self.definition.shapes.iter().filter_map(marked).collect()
    }

    fn size(self, map: Projection) -> DVec2 {
        given_or(self.definition.size, map.tile)
    }

    /// How its image is scaled in a frame, and where the image's centre lies.
    fn fit(self, frame: Frame, map: Projection) -> (DVec2, DVec2) {
        let scale = frame.size / self.size(map);
        let scale = if self.tileset.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale };
        (scale, frame.corner + frame.size / 2.0 + self.tileset.offset * scale)
    }
}
