//! Tilesets and templates, in the map or in files of their own. No image is needed.

use super::element::Element;
use super::legend::Legend;
use super::parse::parse;
use crate::files::source::{Files, SourceFile};
use crate::terrain::Cell;
use glam::Vec2;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

/// The bits of a tile id that flip and turn it.
const FLIPS: u32 = 0xf000_0000;

struct Tileset {
    /// The tiles that a property makes wall or water.
    marked: BTreeMap<u32, Cell>,
    anchor: Option<Vec2>,
}

/// The tilesets of a map or template, by their first tile id.
#[derive(Default)]
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    fn of(&self, tile: u32) -> Option<(u32, &Tileset)> {
        let tile = tile & !FLIPS;
        self.0.range(..=tile).next_back().filter(|_| tile > 0).map(|(first, tileset)| (tile - first, &**tileset))
    }

    /// What its properties make of a tile.
    pub fn cell(&self, tile: u32) -> Option<Cell> {
        self.of(tile).and_then(|(id, tileset)| tileset.marked.get(&id).copied())
    }

    /// The share of its size at which a tile object's position lies, if its tileset says.
    pub fn anchor(&self, tile: u32) -> Option<Vec2> {
        self.of(tile)?.1.anchor
    }
}

pub(super) fn is_empty(tile: u32) -> bool {
    tile & !FLIPS == 0
}

pub(super) struct Template {
    pub object: Element,
    pub tilesets: Tilesets,
}

/// Reads each file once.
#[derive(Default)]
pub(super) struct Shelf {
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
}

fn open(
    path: &str,
    tag: &str,
    named_by: &Element,
    within: &SourceFile,
    files: &mut Files<'_>,
) -> Option<(SourceFile, Element)> {
    let source = files.open(&within.beside(path), Some(&within.at_offset(named_by.offset)))?;
    let root = parse(&source, tag, files.report)?;
    Some((source, root))
}

impl Shelf {
    pub fn tilesets(
        &mut self,
        root: &Element,
        source: &SourceFile,
        legend: &mut Legend<'_>,
        files: &mut Files<'_>,
    ) -> Option<Tilesets> {
        let mut tilesets = Tilesets::default();
        for entry in root.all("tileset") {
            let report = files.report;
            let refuse = |source: &SourceFile, cause| {
                report.error::<()>(&source.at_offset(entry.offset), format!("a tileset: {cause}"), None)
            };
            let tileset = match entry.get("source").map(|path| (path, source.beside(path))) {
                Some((_, path)) if self.tilesets.contains_key(&path) => Ok(self.tilesets[&path].clone()),
                Some((written, path)) => {
                    tileset(&open(written, "tileset", entry, source, files)?.1, legend).inspect(|tileset| {
                        self.tilesets.insert(path, tileset.clone());
                    })
                }
                None => tileset(entry, legend),
            };
            let (first, tileset) = tileset
                .and_then(|tileset| Ok((entry.need("firstgid")?, tileset)))
                .map_err(|cause| refuse(source, cause))
                .ok()?;
            tilesets.0.insert(first, tileset);
        }
        Some(tilesets)
    }

    /// The template that an object names as `path`.
    pub fn template(
        &mut self,
        path: &str,
        object: &Element,
        within: &SourceFile,
        legend: &mut Legend<'_>,
        files: &mut Files<'_>,
    ) -> Option<Rc<Template>> {
        if !self.templates.contains_key(&within.beside(path)) {
            let (source, root) = open(path, "template", object, within, files)?;
            let tilesets = self.tilesets(&root, &source, legend, files)?;
            let object = root.all("object").next().cloned().unwrap_or_default();
            self.templates.insert(source.path, Rc::new(Template { object, tilesets }));
        }
        self.templates.get(&within.beside(path)).cloned()
    }
}

fn tileset(element: &Element, legend: &mut Legend<'_>) -> Result<Rc<Tileset>, String> {
    let mut marked = BTreeMap::new();
    for tile in element.all("tile") {
        if let Some(cell) = legend.tile(&tile.flags) {
            marked.insert(tile.need("id")?, cell);
        }
    }
    let anchor = element.get("objectalignment").filter(|alignment| *alignment != "unspecified").map(|alignment| {
        let along = |low, high| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        Vec2::new(along("left", "right"), along("top", "bottom"))
    });
    Ok(Rc::new(Tileset { marked, anchor }))
}
