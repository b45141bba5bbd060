//! Reads maps made with Tiled: only which cells are wall or water, and the named points and lines.

mod element;
mod json;
mod legend;
mod shape;
mod tiles;
mod tilesets;
mod xml;

use super::{Map, Marks};
use crate::base::Name;
use crate::files::source::{Files, Source};
use crate::terrain::{Cell, Grid};
use element::Element;
use glam::{I64Vec2, IVec2, Vec2};
use legend::{Legend, stronger};
use shape::Shape;
use std::collections::BTreeMap;
use tilesets::{Shelf, Tilesets};

/// The most cells in all layers and wall objects together: eight full layers of the largest map.
const MOST_CELLS: i64 = 8 * (Grid::LONGEST_SIDE as i64).pow(2);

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

pub(super) fn read(source: &Source, marks: &Marks, files: &mut Files<'_>) -> Option<Map> {
    let report = files.report;
    let root = Element::parse(source, "map", report)?;
    let mut legend = Legend::new(marks);
    let map = draw(&root, source, &mut legend, files).map_err(|stop| {
        let (element, cause) = stop?;
        let subject = element.get("name").map_or_else(String::new, |name| format!("{} `{name:.80}`: ", element.tag));
        report.error::<()>(&source.at_offset(element.offset), format!("{subject}{cause}"), None)
    });
    let (map, has_walls) = map.ok()?;
    legend.check(report);
    if !has_walls && marks.walls.is_none() {
        let help =
            "name a layer `walls` or `collision`, give tiles a true `collides` property, or set the scenario's `walls`";
        report.warn(&source.at(0, 0, 0), "this map marks no walls", help);
    }
    Some(map)
}

/// A layer, and how far it and its groups are shifted, in cells.
type Layer<'e> = (&'e Element, Vec2);

/// A rectangle of tiles: a whole layer, or one chunk of an infinite map.
struct Block<'e> {
    layer: &'e Element,
    data: &'e Element,
    corner: I64Vec2,
    size: I64Vec2,
}

fn size_of(element: &Element) -> Result<I64Vec2, String> {
    Ok(I64Vec2::new(element.need::<u32>("width")?.into(), element.need::<u32>("height")?.into()))
}

/// Also says whether it has any wall.
fn draw<'e>(
    root: &'e Element,
    source: &Source,
    legend: &mut Legend<'_>,
    files: &mut Files<'_>,
) -> Result<(Map, bool), Stop<'e>> {
    let is_isometric = match &*root.need::<String>("orientation").at(root)? {
        "orthogonal" => false,
        "isometric" => true,
        other => {
            return Err(format!("a {other:.20} map is not a grid of squares; use an orthogonal or isometric one"))
                .at(root);
        }
    };
    let tile_side = |name| root.need::<std::num::NonZeroU16>(name).map(|pixels| f32::from(pixels.get())).at(root);
    // An isometric map measures objects in tile heights along both axes.
    let unit = Vec2::new(tile_side(if is_isometric { "tileheight" } else { "tilewidth" })?, tile_side("tileheight")?);
    let mut layers = Vec::new();
    // There, a layer's offset stands for height, and moves nothing on the ground.
    flatten(root, Vec2::ZERO, if is_isometric { Vec2::ZERO } else { unit.recip() }, &mut layers)?;
    let blocks = blocks(&layers, root.is("infinite"))?;
    let mut canvas = Canvas::new(root, &blocks).at(root)?;
    if canvas.shift != I64Vec2::ZERO {
        let message = format!(
            "tiles lie left of or above the origin, so everything is moved by ({}, {})",
            canvas.shift.x, canvas.shift.y
        );
        files.report.warn(
            &source.at(0, 0, 0),
            message,
            "named points move along; add this to coordinates read in Tiled",
        );
    }

    let mut shelf = Shelf::default();
    let tilesets = shelf.tilesets(root, source, legend, files).ok_or(None)?;
    for block in &blocks {
        let marked = legend.layer(block.layer.get("name").unwrap_or_default());
        canvas.paint_tiles(block, marked, &tilesets).at(block.layer)?;
    }

    let mut places: BTreeMap<Name, Vec<Vec2>> = BTreeMap::new();
    for &(layer, shift) in &layers {
        let marked = legend.layer(layer.get("name").unwrap_or_default());
        for written in layer.all("object") {
            let template = written
                .get("template")
                .map(|path| shelf.template(path, written, source, legend, files).ok_or(None))
                .transpose()?;
            let mut object = written.clone();
            object.attributes.extend(template.iter().flat_map(|template| template.object.attributes.iter().cloned()));
            canvas.charge(object.attributes.iter().map(|(_, value)| value.len() as i64).sum()).at(written)?;
            let tilesets = template
                .as_ref()
                .filter(|_| written.get("gid").is_none())
                .map_or(&tilesets, |template| &template.tilesets);
            let tile = object.get("gid").map(|_| object.need::<u32>("gid")).transpose().at(written)?;
            let usual_anchor = if is_isometric { Vec2::ONE } else { Vec2::Y };
            let anchor =
                tile.map_or(Vec2::ZERO, |tile| tilesets.anchor(tile).filter(|_| !is_isometric).unwrap_or(usual_anchor));
            let shape = Shape::of(&object, anchor, unit, shift + canvas.shift.as_vec2()).at(written)?;

            let cell = marked.into_iter().chain(tile.and_then(|tile| tilesets.cell(tile))).reduce(stronger);
            match (cell, &shape, object.get("name").filter(|name| !name.is_empty())) {
                (Some(cell), Shape::Polyline(_) | Shape::Polygon(_) | Shape::Area(..), _) if !object.is("text") => {
                    canvas.paint_shape(&shape, cell).at(written)?;
                }
                (_, Shape::Area(..), _) | (_, _, None) => {}
                (_, _, Some(name)) if !places.contains_key(name) => {
                    drop(places.insert(name.into(), shape.points().to_vec()))
                }
                (_, _, Some(name)) if files.report.takes_warnings() => {
                    let message = format!("another point or line is named `{name:.80}` too");
                    files.report.warn(&source.at_offset(written.offset), message, "the name stands for the first one");
                }
                _ => {}
            }
        }
    }
    let (width, height) = (canvas.size.x as u32, canvas.size.y as u32);
    let grid = Grid::new(width, height, |x, y| canvas.cells[(y * width + x) as usize])
        .map_err(|error| error.to_string())
        .at(root)?;
    Ok((Map { grid, places }, canvas.cells.contains(&Cell::Wall)))
}

fn flatten<'e>(
    group: &'e Element,
    shift: Vec2,
    cells_per_pixel: Vec2,
    layers: &mut Vec<Layer<'e>>,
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

fn blocks<'e>(layers: &[Layer<'e>], is_infinite: bool) -> Result<Vec<Block<'e>>, Stop<'e>> {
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

struct Canvas {
    size: I64Vec2,
    /// Added to Tiled's coordinates, so that none is negative.
    shift: I64Vec2,
    cells: Vec<Cell>,
    /// Toward [`MOST_CELLS`].
    work: i64,
}

impl Canvas {
    fn new(root: &Element, blocks: &[Block<'_>]) -> Result<Self, String> {
        let (mut low, mut high) = (I64Vec2::ZERO, size_of(root)?);
        if root.is("infinite") && !blocks.is_empty() {
            (low, high) = blocks
                .iter()
                .fold((low, low), |(low, high), block| (low.min(block.corner), high.max(block.corner + block.size)));
        }
        let (size, most) = (high - low, Grid::LONGEST_SIDE);
        if size.min_element() < 1 || size.max_element() > most.into() {
            return Err(format!("a map's sides must be 1 to {most} cells, not {} x {}", size.x, size.y));
        }
        let mut canvas = Self { size, shift: -low, cells: Vec::new(), work: 0 };
        for block in blocks {
            if block.size.max_element() > most.into() {
                return Err(format!("a layer's sides must be at most {most} cells"));
            }
            canvas.charge(block.size.element_product())?;
        }
        canvas.cells = vec![Cell::Ground; size.element_product() as usize];
        Ok(canvas)
    }

    fn charge(&mut self, cells: i64) -> Result<(), String> {
        self.work += cells;
        if self.work > MOST_CELLS {
            Err(format!("layers and objects cover more than {MOST_CELLS} cells together"))
        } else {
            Ok(())
        }
    }

    fn paint(&mut self, at: I64Vec2, cell: Cell) {
        if at.cmpge(I64Vec2::ZERO).all() && at.cmplt(self.size).all() {
            let slot = &mut self.cells[(at.y * self.size.x + at.x) as usize];
            *slot = stronger(*slot, cell);
        }
    }

    fn paint_tiles(&mut self, block: &Block<'_>, marked: Option<Cell>, tilesets: &Tilesets) -> Result<(), String> {
        let tiles = tiles::decode(block.layer, block.data, block.size.element_product() as usize)?;
        for (nth, tile) in (0..).zip(tiles).filter(|(_, tile)| !tilesets::is_empty(*tile)) {
            if let Some(cell) = marked.into_iter().chain(tilesets.cell(tile)).reduce(stronger) {
                self.paint(block.corner + self.shift + I64Vec2::new(nth % block.size.x, nth / block.size.x), cell);
            }
        }
        Ok(())
    }

    fn paint_shape(&mut self, shape: &Shape, cell: Cell) -> Result<(), String> {
        shape.cover(self.size.as_ivec2(), &mut |at: Option<IVec2>| {
            at.into_iter().for_each(|at| self.paint(at.into(), cell));
            self.charge(1)
        })
    }
}
