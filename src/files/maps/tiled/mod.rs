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
mod shelf;
mod tiles;
mod tilesets;
mod xml;

use super::{Map, Marks};
use crate::files::source::SourceFile;
use crate::files::store::Files;
use canvas::Canvas;
use element::{At, Element, Stop};
use legend::Legend;
use painter::Painter;
use projection::Projection;
use shelf::Shelf;
use std::collections::BTreeMap;

pub(super) fn read(source: &SourceFile, marks: &Marks, files: &mut Files<'_>) -> Option<Map> {
    let root = parse::parse(source, "map", files.report)?;
    let mut shelf = Shelf::new(files, Legend::new(marks));
    draw(&root, source, &mut shelf).map(Some).unwrap_or_else(|stop| {
        let (element, cause) = stop?;
        shelf.refuse(element, source, &cause)
    })
}

fn draw<'e>(root: &'e Element, source: &SourceFile, shelf: &mut Shelf<'_, '_>) -> Result<Map, Stop<'e>> {
    let map = Projection::of(root, ["tilewidth", "tileheight"]).at(root)?;
    let layers = layers::all(root, map, &mut shelf.legend)?;
    let blocks: Vec<_> = layers.iter().map(|layer| layer.blocks(root.is("infinite"))).collect::<Result<_, _>>()?;
    let canvas = Canvas::new(root, &Vec::from_iter(blocks.iter().flatten())).at(root)?;
    let tilesets = shelf.tilesets(root, source).ok_or(None)?;

    let mut painter = Painter { source, map, shelf, canvas, places: BTreeMap::new() };
    for (layer, blocks) in layers.iter().zip(&blocks) {
        painter.tiles(layer, blocks, &tilesets).at(layer.element)?;
        painter.objects(layer, &tilesets)?;
    }

    let Painter { canvas, places, .. } = painter;
    let report = shelf.files.report;
    if canvas.shift.max_element() > 0 {
        let message = format!(
            "tiles lie left of or above the origin, so everything is moved by ({}, {})",
            canvas.shift.x, canvas.shift.y
        );
        report.warn(&source.whole(), message, "named points move along; add this to coordinates read in Tiled");
    }
    shelf.legend.check(&source.whole(), canvas.has_walls(), report);
    Ok(Map { places, ..canvas.grid().at(root)?.into() })
}
