//! Reads maps made with Tiled: only which cells are wall or water, and the named points and lines.

mod canvas;
mod element;
mod json;
mod legend;
mod parse;
mod shape;
mod tiles;
mod tilesets;
mod xml;

use super::{Map, Marks};
use crate::base::Name;
use crate::files::report::Report;
use crate::files::source::{Files, SourceFile};
use crate::terrain::Cell;
use canvas::{Block, Canvas, size_of};
use element::Element;
use glam::Vec2;
use legend::{Legend, stronger};
use parse::parse;
use shape::Shape;
use std::collections::BTreeMap;
use std::num::NonZeroU16;
use tilesets::{Shelf, Template, Tilesets};

/// Why reading stopped, and at which element. It has no cause if another file's error has been reported.
type Stop<'e> = Option<(&'e Element, String)>;

trait At<T> {
    fn at(self, element: &Element) -> Result<T, Stop<'_>>;
}

impl<T> At<T> for Result<T, String> {
    fn at(self, element: &Element) -> Result<T, Stop<'_>> {
        self.map_err(|cause| Some((element, cause)))
    }
}

pub(super) fn read(source: &SourceFile, marks: &Marks, files: &mut Files<'_>) -> Option<Map> {
    let report = files.report;
    let root = parse(source, "map", report)?;
    draw(&root, source, marks, files).map(Some).unwrap_or_else(|stop| {
        let (element, cause) = stop?;
        let subject = element.get("name").map_or_else(String::new, |name| format!("{} `{name:.80}`: ", element.tag));
        report.error(&source.at_offset(element.offset), format!("{subject}{cause}"), None)
    })
}

/// A layer, and how far it and its groups are shifted, in cells.
type ShiftedLayer<'e> = (&'e Element, Vec2);

fn draw<'e>(root: &'e Element, source: &SourceFile, marks: &Marks, files: &mut Files<'_>) -> Result<Map, Stop<'e>> {
    let is_isometric = match &*root.need::<String>("orientation").at(root)? {
        "orthogonal" => false,
        "isometric" => true,
        other => {
            return Err(format!("a {other:.20} map is not a grid of squares; use an orthogonal or isometric one"))
                .at(root);
        }
    };
    let tile_side = |name| root.need::<NonZeroU16>(name).map(|pixels| f32::from(pixels.get())).at(root);
    // An isometric map measures objects in tile heights along both axes.
    let unit = Vec2::new(tile_side(if is_isometric { "tileheight" } else { "tilewidth" })?, tile_side("tileheight")?);
    let mut layers = Vec::new();
    // There, a layer's offset stands for height, and moves nothing on the ground.
    flatten(root, Vec2::ZERO, if is_isometric { Vec2::ZERO } else { unit.recip() }, &mut layers)?;
    let blocks = blocks(&layers, root.is("infinite"))?;
    let mut canvas = Canvas::new(root, &blocks).at(root)?;

    let (mut shelf, mut legend) = (Shelf::default(), Legend::new(marks));
    let tilesets = shelf.tilesets(root, source, &mut legend, files).ok_or(None)?;
    for block in &blocks {
        let marked = legend.layer(block.layer.get("name").unwrap_or_default());
        canvas.paint_tiles(block, marked, &tilesets).at(block.layer)?;
    }
    let mut objects = Objects { source, is_isometric, unit, tilesets, canvas, places: BTreeMap::new() };
    for &(layer, shift) in &layers {
        let marked = legend.layer(layer.get("name").unwrap_or_default());
        for object in layer.all("object") {
            let template =
                object.get("template").map(|path| shelf.template(path, object, source, &mut legend, files).ok_or(None));
            objects.add(object, template.transpose()?.as_deref(), marked, shift, files.report).at(object)?;
        }
    }

    let (Objects { canvas, places, .. }, whole) = (objects, source.at(0, 0, 0));
    legend.check(files.report);
    if canvas.shift.max_element() > 0 {
        let message = format!(
            "tiles lie left of or above the origin, so everything is moved by ({}, {})",
            canvas.shift.x, canvas.shift.y
        );
        files.report.warn(&whole, message, "named points move along; add this to coordinates read in Tiled");
    }
    if !canvas.has_walls() && marks.walls.is_none() {
        let help =
            "name a layer `walls` or `collision`, give tiles a true `collides` property, or set the scenario's `walls`";
        files.report.warn(&whole, "this map marks no walls", help);
    }
    let places = places.into_iter().map(|(name, points)| (name, points.into_iter().map(Into::into).collect()));
    Ok(Map { places: places.collect(), ..canvas.grid().at(root)?.into() })
}

/// Turns objects into walls, water, places and routes.
struct Objects<'a> {
    source: &'a SourceFile,
    is_isometric: bool,
    /// A cell, in pixels.
    unit: Vec2,
    tilesets: Tilesets,
    canvas: Canvas,
    places: BTreeMap<Name, Vec<Vec2>>,
}

impl Objects<'_> {
    /// `marked` and `shift` are its layer's.
    fn add(
        &mut self,
        written: &Element,
        template: Option<&Template>,
        marked: Option<Cell>,
        shift: Vec2,
        report: &Report,
    ) -> Result<(), String> {
        // The first attribute of a name counts, so the object's own hide its template's.
        let mut object = written.clone();
        object.attributes.extend(template.iter().flat_map(|template| template.object.attributes.iter().cloned()));
        self.canvas.charge(object.attributes.iter().map(|(name, value)| (name.len() + value.len()) as i64).sum())?;

        let tilesets =
            template.filter(|_| written.get("gid").is_none()).map_or(&self.tilesets, |template| &template.tilesets);
        let tile = object.get("gid").map(|_| object.need::<u32>("gid")).transpose()?;
        let anchor = match tile {
            None => Vec2::ZERO,
            Some(_) if self.is_isometric => Vec2::ONE,
            Some(tile) => tilesets.anchor(tile).unwrap_or(Vec2::Y),
        };
        let shape = Shape::of(&object, anchor, self.unit, shift + self.canvas.shift.as_vec2())?;

        let cell = marked.into_iter().chain(tile.and_then(|tile| tilesets.cell(tile))).reduce(stronger);
        match (cell, &shape, object.get("name").filter(|name| !name.is_empty())) {
            (Some(cell), Shape::Polyline(_) | Shape::Polygon(_) | Shape::Area(..), _) if !object.is("text") => {
                self.canvas.paint_shape(&shape, cell)?;
            }
            (_, Shape::Area(..), _) | (_, _, None) => {}
            (_, _, Some(name)) if !self.places.contains_key(name) => {
                _ = self.places.insert(name.into(), shape.points().to_vec())
            }
            (_, _, Some(name)) if report.takes_warnings() => {
                let message = format!("another point or line is named `{name:.80}` too");
                report.warn(&self.source.at_offset(written.offset), message, "the name stands for the first one");
            }
            _ => {}
        }
        Ok(())
    }
}

fn flatten<'e>(
    group: &'e Element,
    shift: Vec2,
    cells_per_pixel: Vec2,
    layers: &mut Vec<ShiftedLayer<'e>>,
) -> Result<(), Stop<'e>> {
    for child in group.children.iter().filter(|child| matches!(&*child.tag, "group" | "layer" | "objectgroup")) {
        let offset = Vec2::new(child.number("offsetx").at(child)?, child.number("offsety").at(child)?);
        let shift = shift + offset * cells_per_pixel;
        match &*child.tag {
            "group" => flatten(child, shift, cells_per_pixel, layers)?,
            _ => layers.push((child, shift)),
        }
    }
    Ok(())
}

fn blocks<'e>(layers: &[ShiftedLayer<'e>], is_infinite: bool) -> Result<Vec<Block<'e>>, Stop<'e>> {
    let mut blocks = Vec::new();
    for &(layer, shift) in layers.iter().filter(|(layer, _)| layer.tag == "layer") {
        let chunks: Vec<_> = layer.all("chunk").collect();
        for data in if is_infinite || !chunks.is_empty() { chunks } else { vec![layer] } {
            let corner = Vec2::new(data.number("x").at(layer)?, data.number("y").at(layer)?) + shift;
            blocks.push(Block {
                layer,
                data,
                corner: corner.round().as_ivec2().into(),
                size: size_of(data).at(layer)?,
            });
        }
    }
    Ok(blocks)
}
