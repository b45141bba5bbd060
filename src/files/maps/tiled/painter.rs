//! Turns tiles and objects into walls, water, places and routes.

use super::canvas::Canvas;
use super::element::{At, Element, Stop};
use super::layers::{Block, Layer};
use super::legend::Properties;
use super::projection::Projection;
use super::raster::{self, Window};
use super::shape::{Shape, ShapeKind};
use super::shelf::Shelf;
use super::tiles;
use super::tilesets::{Tile, Tilesets};
use crate::base::{Location, Name};
use crate::files::source::SourceFile;
use crate::terrain::Cell;
use glam::{DAffine2, I64Vec2, IVec2};
use std::collections::btree_map::{BTreeMap, Entry};

/// The cells that a tile's collision shapes cover, as seen from the tile's own.
type Patch = Vec<(IVec2, Cell)>;

pub(super) struct Painter<'p, 'a, 'f> {
    pub source: &'p SourceFile,
    pub map: Projection,
    pub shelf: &'p mut Shelf<'a, 'f>,
    pub canvas: Canvas,
    pub places: BTreeMap<Name, Vec<Location>>,
}

impl Painter<'_, '_, '_> {
    pub fn tiles(&mut self, layer: &Layer<'_>, blocks: &[Block<'_>], tilesets: &Tilesets) -> Result<(), String> {
        let mut patches: BTreeMap<u32, Patch> = BTreeMap::new();
        for block in blocks {
            let ids = tiles::decode(layer.element, block.data, block.size.element_product() as usize)?;
            for (nth, id) in (0..).zip(ids) {
                let Some(tile) = tilesets.tile(id) else { continue };
                let at = block.corner + self.canvas.shift + I64Vec2::new(nth % block.size.x, nth / block.size.x);
                self.canvas.paint(at, self.shelf.legend.cell(layer.named, &layer.properties, tile.properties()));
                if tile.has_shapes() {
                    let patch = match patches.entry(id) {
                        Entry::Occupied(patch) => patch.into_mut(),
                        Entry::Vacant(slot) => slot.insert(self.patch(tile, layer)?),
                    };
                    self.canvas.charge(patch.len().saturating_sub(1))?;
                    patch.iter().for_each(|(offset, cell)| self.canvas.paint(at + offset.as_i64vec2(), *cell));
                }
            }
        }
        Ok(())
    }

    fn patch(&mut self, tile: Tile<'_>, layer: &Layer<'_>) -> Result<Patch, String> {
        const MAX_PATCH: usize = 1 << 20;
        let mut patch = Patch::new();
        self.canvas.charge(tile.corners())?;
        let frame = tile.frame_on_layer(self.map);
        for (shape, cell) in tile.shapes(frame, self.map, &layer.properties, &mut self.shelf.legend) {
            let shape = shape.in_cells(self.map.cells_from_screen())?;
            raster::cover(&shape, Window::around([&shape, &Shape::square()]), &mut |at| {
                patch.extend(at.map(|at| (at, cell)));
                if patch.len() > MAX_PATCH {
                    return Err(format!("the collision shapes of a tile cover more than {MAX_PATCH} cells"));
                }
                self.canvas.charge(1)
            })?;
        }
        patch.sort_by_key(|(at, cell)| (at.to_array(), *cell == Cell::Wall));
        patch.dedup();
        Ok(patch)
    }

    pub fn objects<'e>(&mut self, layer: &Layer<'e>, tilesets: &Tilesets) -> Result<(), Stop<'e>> {
        for written in layer.element.all("object") {
            let (object, own_tilesets) = self.shelf.object(written, self.source).ok_or(None)?;
            self.object(&object, layer, own_tilesets.as_deref().unwrap_or(tilesets)).at(written)?;
        }
        Ok(())
    }

    fn object(&mut self, object: &Element, layer: &Layer<'_>, tilesets: &Tilesets) -> Result<(), String> {
        let (map, legend) = (self.map, &mut self.shelf.legend);
        let to_cells = DAffine2::from_translation(layer.shift + self.canvas.shift.as_dvec2()) * map.cells_from_screen();
        let shape = Shape::of(object, map)?.in_cells(to_cells)?;
        let properties = legend.properties(object).over(&layer.properties);
        let all = self.canvas.window();
        if let Some(tile) = object.get("gid").map(|_| object.whole("gid")).transpose()?.and_then(|id| tilesets.tile(id))
        {
            let frame = tile.frame_as_object(object.vector(["width", "height"])?, map);
            let to_cells = to_cells * map.pose(object)?;
            let footprint = tile.footprint(frame, map).in_cells(to_cells)?;
            self.canvas.paint_shape(&footprint, all, legend.cell(layer.named, &properties, tile.properties()))?;
            self.canvas.charge(tile.corners())?;
            for (shape, cell) in tile.shapes(frame, map, &properties, legend) {
                let shape = shape.in_cells(to_cells)?;
                self.canvas.paint_shape(&shape, Window::around([&shape, &footprint]).within(all), cell)?;
            }
        } else if !shape.covers_nothing() {
            self.canvas.paint_shape(&shape, all, legend.cell(layer.named, &properties, &Properties::default()))?;
        }
        match shape.kind {
            ShapeKind::Point => self.name(object, &shape),
            ShapeKind::Polyline | ShapeKind::Polygon if layer.named == Cell::Ground => self.name(object, &shape),
            _ => {}
        }
        Ok(())
    }

    /// Makes a place or a route of an object that has a name.
    fn name(&mut self, object: &Element, shape: &Shape) {
        let Some(name) = object.get("name").filter(|name| !name.is_empty()) else { return };
        let report = self.shelf.files.report;
        if !self.places.contains_key(name) {
            self.places.insert(name.into(), shape.points.iter().map(|at| at.as_vec2().into()).collect());
        } else if report.takes_warnings() {
            let message = format!("another point or line is named `{name:.80}` too");
            report.warn(&self.source.at_offset(object.offset), message, "the name stands for the first one");
        }
    }
}
