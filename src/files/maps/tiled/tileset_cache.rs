//! Finds a Tiled map's tilesets and templates, in the map or in files of their own, and reads each file once.

use super::element::{SHAPES, TiledElement};
use super::legend::CellLegend;
use super::parse::parse;
use super::tilesets::{Tileset, Tilesets};
use crate::files::opener::FileOpener;
use crate::files::source::SourceFile;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

/// A tileset or template file: its text and its root element.
type ParsedFile = Rc<(SourceFile, TiledElement)>;

/// Loads and caches the tilesets and templates of a Tiled map. A method that returns `None` has already reported the
/// error.
pub(super) struct TilesetCache<'a, 'f> {
    pub files: &'a mut FileOpener<'f>,
    pub legend: CellLegend<'a>,
    opened: BTreeMap<(PathBuf, &'static str), ParsedFile>,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    /// The tilesets that each template file refers to.
    templates: BTreeMap<PathBuf, Rc<Tilesets>>,
    /// How many more bytes objects may copy from templates, out of [`Self::MAX_COPIED`].
    allowance: usize,
}

impl<'a, 'f> TilesetCache<'a, 'f> {
    /// The most bytes that all of a map's objects together may copy from templates.
    const MAX_COPIED: usize = 1 << 28;

    pub fn new(files: &'a mut FileOpener<'f>, legend: CellLegend<'a>) -> Self {
        Self {
            files,
            legend,
            opened: BTreeMap::new(),
            tilesets: BTreeMap::new(),
            templates: BTreeMap::new(),
            allowance: Self::MAX_COPIED,
        }
    }

    /// Loads the tilesets that a map or a template refers to.
    pub fn tilesets(&mut self, root: &TiledElement, source: &SourceFile) -> Option<Tilesets> {
        let mut tilesets = Vec::new();
        for entry in root.all("tileset") {
            let first = entry.whole("firstgid").map_or_else(|cause| self.refuse(entry, source, &cause), Some)?;
            let Some(path) = entry.get("source") else {
                tilesets.push((first, self.tileset(entry, source)?));
                continue;
            };
            let (source, root) = &*self.open(path, "tileset", entry, source)?;
            let tileset = self.tilesets.get(&source.path).cloned().or_else(|| self.tileset(root, source))?;
            self.tilesets.insert(source.path.clone(), tileset.clone());
            tilesets.push((first, tileset));
        }
        Some(Tilesets::new(tilesets))
    }

    /// Merges an object with its template. Also returns the template's tilesets, unless the object names a tile of its
    /// own.
    pub fn object(
        &mut self,
        written: &TiledElement,
        source: &SourceFile,
    ) -> Option<(TiledElement, Option<Rc<Tilesets>>)> {
        let object = self.instance(written, source)?;
        let Some(path) = written.get("template").filter(|_| written.get("gid").is_none()) else {
            return Some((object, None));
        };
        let (source, root) = &*self.open(path, "template", written, source)?;
        let known = self.templates.get(&source.path).cloned();
        let tilesets = known.or_else(|| self.tilesets(root, source).map(Rc::new))?;
        self.templates.insert(source.path.clone(), tilesets.clone());
        Some((object, Some(tilesets)))
    }

    /// A copy of an object, with the attributes and properties that it inherits from its template.
    fn instance(&mut self, written: &TiledElement, source: &SourceFile) -> Option<TiledElement> {
        let mut object = written.clone();
        let Some(path) = written.get("template") else { return Some(object) };
        let template = self.open(path, "template", written, source)?;
        let Some(base) = template.1.all("object").next() else { return Some(object) };
        self.allowance = self.allowance.checked_sub(base.bytes()).or_else(|| {
            self.refuse(written, source, &format!("templates add more than {} MiB to the map", Self::MAX_COPIED >> 20))
        })?;
        let is_shape = |(name, _): &(String, String)| SHAPES.contains(&&**name);
        object.attributes.retain(|attribute| !is_shape(attribute) || attribute.1 != "false");
        let has_shape = object.attributes.iter().any(is_shape);
        // Lookups find the first entry with a name, so the object's own entries hide the template's that are appended
        // here.
        object.attributes.extend(base.attributes.iter().filter(|it| !(has_shape && is_shape(it))).cloned());
        object.properties.extend_from_slice(&base.properties);
        object.members.extend_from_slice(&base.members);
        object.property_class = object.property_class.or_else(|| base.property_class.clone());
        Some(object)
    }

    fn tileset(&mut self, written: &TiledElement, source: &SourceFile) -> Option<Rc<Tileset>> {
        let mut tileset = written.clone();
        let groups = tileset.children.iter_mut().flat_map(|tile| &mut tile.children);
        for object in groups.flat_map(|group| &mut group.children).filter(|object| object.get("template").is_some()) {
            *object = self.instance(object, source)?;
        }
        let read = Tileset::read(&tileset, &mut self.legend);
        read.map_or_else(|cause| self.refuse(written, source, &cause), |tileset| Some(Rc::new(tileset)))
    }

    fn open(
        &mut self,
        path: &str,
        tag: &'static str,
        named_by: &TiledElement,
        within: &SourceFile,
    ) -> Option<ParsedFile> {
        let key = (within.beside(path), tag);
        if !self.opened.contains_key(&key) {
            let source = self.files.open(&key.0, Some(&within.at_offset(named_by.offset)))?;
            let root = parse(&source, tag, self.files.report)?;
            self.opened.insert(key.clone(), Rc::new((source, root)));
        }
        self.opened.get(&key).cloned()
    }

    /// Reports an error at an element, and returns `None`.
    pub fn refuse<T>(&self, element: &TiledElement, source: &SourceFile, cause: &str) -> Option<T> {
        let subject = element.get("name").map_or_else(String::new, |name| format!("{} `{name:.80}`: ", element.tag));
        self.files.report.error(&source.at_offset(element.offset), format!("{subject}{cause}"), None)
    }
}
