//! Turns tiles and objects into walls, water, places and routes.

use super::canvas::CellCanvas;
use super::element::{ElementError, TiledElement, TiledResultExt};
use super::layers::{TileBlock, TiledLayer};
use super::legend::CellProperties;
use super::projection::TileProjection;
use super::raster::{self, CellRect};
use super::shape::{ObjectShape, ShapeKind};
use super::tiles;
use super::tileset_cache::TilesetCache;
use super::tilesets::{PlacedTile, Tilesets};
use crate::base::{Location, Name};
use crate::files::source::SourceFile;
use crate::terrain::Cell;
use glam::{DAffine2, I64Vec2, IVec2};
use std::collections::btree_map::{BTreeMap, Entry};

/// The cells that a tile's collision shapes cover, as offsets from the tile's own cell.
type CollisionCells = Vec<(IVec2, Cell)>;

/// Paints the tiles and objects of a Tiled map onto a canvas, and collects its named places.
pub(super) struct MapPainter<'p, 'a, 'f> {
    pub source: &'p SourceFile,
    pub map: TileProjection,
    pub cache: &'p mut TilesetCache<'a, 'f>,
    pub canvas: CellCanvas,
    pub places: BTreeMap<Name, Vec<Location>>,
}

impl MapPainter<'_, '_, '_> {
    pub fn paint_tiles(
        &mut self,
        layer: &TiledLayer<'_>,
        blocks: &[TileBlock<'_>],
        tilesets: &Tilesets,
    ) -> Result<(), String> {
        let mut patches: BTreeMap<u32, CollisionCells> = BTreeMap::new();
        for block in blocks {
            let ids = tiles::decode(layer.element, block.data, block.size.element_product() as usize)?;
            for (nth, id) in (0..).zip(ids) {
                let Some(tile) = tilesets.tile(id) else { continue };
                let at = block.corner + self.canvas.shift + I64Vec2::new(nth % block.size.x, nth / block.size.x);
                self.canvas.paint(at, self.cache.legend.cell(layer.named, &layer.properties, tile.properties()));
                if tile.has_shapes() {
                    let patch = match patches.entry(id) {
                        Entry::Occupied(patch) => patch.into_mut(),
                        Entry::Vacant(slot) => slot.insert(self.collision_cells(tile, layer)?),
                    };
                    self.canvas.charge(patch.len().saturating_sub(1))?;
                    for (offset, cell) in patch.iter() {
                        self.canvas.paint(at + offset.as_i64vec2(), *cell);
                    }
                }
            }
        }
        Ok(())
    }

    /// Rasterizes the collision shapes of a tile on a layer. The result serves every cell that has this tile.
    fn collision_cells(&mut self, tile: PlacedTile<'_>, layer: &TiledLayer<'_>) -> Result<CollisionCells, String> {
        const MAX_PATCH: usize = 1 << 20;
        let mut patch = CollisionCells::new();
        self.canvas.charge(tile.corners())?;
        let frame = tile.frame_on_layer(self.map);
        for (shape, cell) in tile.shapes(frame, self.map, &layer.properties, &mut self.cache.legend) {
            let shape = shape.in_cells(self.map.cells_from_screen())?;
            raster::cover(&shape, CellRect::around([&shape, &ObjectShape::square()]), &mut |at| {
                if let Some(at) = at {
                    patch.push((at, cell));
                }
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

    pub fn paint_objects<'e>(&mut self, layer: &TiledLayer<'e>, tilesets: &Tilesets) -> Result<(), ElementError<'e>> {
        for written in layer.element.all("object") {
            let (object, own_tilesets) = self.cache.object(written, self.source).ok_or(None)?;
            self.paint_object(&object, layer, own_tilesets.as_deref().unwrap_or(tilesets)).at(written)?;
        }
        Ok(())
    }

    /// Paints an object, which is a tile or a shape, and records it as a place or a route if it is a named point or
    /// line.
    fn paint_object(
        &mut self,
        object: &TiledElement,
        layer: &TiledLayer<'_>,
        tilesets: &Tilesets,
    ) -> Result<(), String> {
        let map = self.map;
        let legend = &mut self.cache.legend;
        let to_cells = DAffine2::from_translation(layer.shift + self.canvas.shift.as_dvec2()) * map.cells_from_screen();
        let shape = ObjectShape::of(object, map)?.in_cells(to_cells)?;
        let properties = legend.properties(object).over(&layer.properties);
        let all = self.canvas.window();
        let id: Option<u32> = object.get("gid").map(|_| object.whole("gid")).transpose()?;
        if let Some(tile) = id.and_then(|id| tilesets.tile(id)) {
            let frame = tile.frame_as_object(object.vector(["width", "height"])?, map);
            let to_cells = to_cells * map.pose(object)?;
            let footprint = tile.footprint(frame, map).in_cells(to_cells)?;
            self.canvas.paint_shape(&footprint, all, legend.cell(layer.named, &properties, tile.properties()))?;
            self.canvas.charge(tile.corners())?;
            for (shape, cell) in tile.shapes(frame, map, &properties, legend) {
                let shape = shape.in_cells(to_cells)?;
                self.canvas.paint_shape(&shape, CellRect::around([&shape, &footprint]).within(all), cell)?;
            }
        } else if !shape.covers_nothing() {
            self.canvas.paint_shape(&shape, all, legend.cell(layer.named, &properties, &CellProperties::default()))?;
        }
        match shape.kind {
            ShapeKind::Point => self.add_place(object, &shape),
            ShapeKind::Polyline | ShapeKind::Polygon if layer.named == Cell::Ground => self.add_place(object, &shape),
            _ => {}
        }
        Ok(())
    }

    /// Records a named object as a place or a route. If two objects share a name, the first keeps it.
    fn add_place(&mut self, object: &TiledElement, shape: &ObjectShape) {
        let Some(name) = object.get("name").filter(|name| !name.is_empty()) else { return };
        let report = self.cache.files.report;
        if !self.places.contains_key(name) {
            self.places.insert(name.into(), shape.points.iter().map(|at| at.as_vec2().into()).collect());
        } else if report.takes_warnings() {
            let message = format!("another point or line is named `{name:.80}` too");
            report.warn(&self.source.at_offset(object.offset), message, "the name stands for the first one");
        }
    }
}
