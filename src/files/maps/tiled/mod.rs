//! Reads maps made with Tiled: only which cells are wall or water, and the named points and lines.

mod canvas;
mod element;
mod json;
mod layers;
mod legend;
mod painter;
mod parse;
mod projection;
mod raster;
mod shape;
mod tiles;
mod tileset_cache;
mod tilesets;
mod xml;

use super::{MapFile, MarkerNames};
use crate::files::opener::FileOpener;
use crate::files::source::SourceFile;
use canvas::CellCanvas;
use element::{ElementError, TiledElement, TiledResultExt};
use legend::CellLegend;
use painter::MapPainter;
use projection::TileProjection;
use std::collections::BTreeMap;
use tileset_cache::TilesetCache;

pub(super) fn read(source: &SourceFile, marks: &MarkerNames, files: &mut FileOpener<'_>) -> Option<MapFile> {
    let root = parse::parse(source, "map", files.report)?;
    let mut cache = TilesetCache::new(files, CellLegend::new(marks));
    match draw(&root, source, &mut cache) {
        Ok(map) => Some(map),
        Err(Some((element, cause))) => cache.refuse(element, source, &cause),
        Err(None) => None,
    }
}

/// Paints all of a map's layers onto a grid, and collects its named places.
fn draw<'e>(
    root: &'e TiledElement,
    source: &SourceFile,
    cache: &mut TilesetCache<'_, '_>,
) -> Result<MapFile, ElementError<'e>> {
    let map = TileProjection::of(root, ["tilewidth", "tileheight"]).at(root)?;
    let layers = layers::all(root, map, &mut cache.legend)?;
    let blocks: Vec<_> = layers.iter().map(|layer| layer.blocks(root.is("infinite"))).collect::<Result<_, _>>()?;
    let canvas = CellCanvas::new(root, &Vec::from_iter(blocks.iter().flatten())).at(root)?;
    let tilesets = cache.tilesets(root, source).ok_or(None)?;

    let mut painter = MapPainter { source, map, cache, canvas, places: BTreeMap::new() };
    for (layer, blocks) in layers.iter().zip(&blocks) {
        painter.paint_tiles(layer, blocks, &tilesets).at(layer.element)?;
        painter.paint_objects(layer, &tilesets)?;
    }

    let MapPainter { canvas, places, .. } = painter;
    let report = cache.files.report;
    if canvas.shift.max_element() > 0 {
        let message = format!(
            "tiles lie left of or above the origin, so everything is moved by ({}, {})",
            canvas.shift.x, canvas.shift.y
        );
        report.warn(&source.whole(), message, "named points move along; add this to coordinates read in Tiled");
    }
    cache.legend.check(&source.whole(), canvas.has_walls(), report);
    Ok(MapFile { places, ..canvas.grid().at(root)?.into() })
}
