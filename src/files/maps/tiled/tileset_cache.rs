//! Finds tilesets and templates, in the map or in files of their own, and reads each file once.

use super::element::{Element, SHAPES};
use super::legend::Legend;
use super::parse::parse;
use super::tilesets::{Tileset, Tilesets};
use crate::files::source::SourceFile;
use crate::files::store::Files;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

/// A parsed file.
type Opened = Rc<(SourceFile, Element)>;

/// A method that returns nothing has reported why.
pub(super) struct Shelf<'a, 'f> {
    pub files: &'a mut Files<'f>,
    pub legend: Legend<'a>,
    opened: BTreeMap<(PathBuf, &'static str), Opened>,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    /// The tilesets of each template.
    templates: BTreeMap<PathBuf, Rc<Tilesets>>,
    /// What is left of [`Self::MAX_COPIED`].
    allowance: usize,
}

impl<'a, 'f> Shelf<'a, 'f> {
    /// The most bytes that objects take over from templates.
    const MAX_COPIED: usize = 1 << 28;

    pub fn new(files: &'a mut Files<'f>, legend: Legend<'a>) -> Self {
        let (opened, tilesets, templates) = Default::default();
        Self { files, legend, opened, tilesets, templates, allowance: Self::MAX_COPIED }
    }

    /// Those of a map or template.
    pub fn tilesets(&mut self, root: &Element, source: &SourceFile) -> Option<Tilesets> {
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

    /// An object with all that it takes from its template, and the template's tilesets if its tile comes from there.
    pub fn object(&mut self, written: &Element, source: &SourceFile) -> Option<(Element, Option<Rc<Tilesets>>)> {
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

    /// An object with all that it takes from its template.
    fn instance(&mut self, written: &Element, source: &SourceFile) -> Option<Element> {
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
        // The first of a name counts, so the object's own hide its template's.
        object.attributes.extend(base.attributes.iter().filter(|it| !(has_shape && is_shape(it))).cloned());
        object.properties.extend_from_slice(&base.properties);
        object.members.extend_from_slice(&base.members);
        object.property_class = object.property_class.or_else(|| base.property_class.clone());
        Some(object)
    }

    fn tileset(&mut self, written: &Element, source: &SourceFile) -> Option<Rc<Tileset>> {
        let mut tileset = written.clone();
        let groups = tileset.children.iter_mut().flat_map(|tile| &mut tile.children);
        for object in groups.flat_map(|group| &mut group.children).filter(|object| object.get("template").is_some()) {
            *object = self.instance(object, source)?;
        }
        let read = Tileset::read(&tileset, &mut self.legend);
        read.map_or_else(|cause| self.refuse(written, source, &cause), |tileset| Some(Rc::new(tileset)))
    }

    fn open(&mut self, path: &str, tag: &'static str, named_by: &Element, within: &SourceFile) -> Option<Opened> {
        let key = (within.beside(path), tag);
        if !self.opened.contains_key(&key) {
            let source = self.files.open(&key.0, Some(&within.at_offset(named_by.offset)))?;
            let root = parse(&source, tag, self.files.report)?;
            self.opened.insert(key.clone(), Rc::new((source, root)));
        }
        self.opened.get(&key).cloned()
    }

    /// Reports a fault of an element.
    pub fn refuse<T>(&self, element: &Element, source: &SourceFile, cause: &str) -> Option<T> {
        let subject = element.get("name").map_or_else(String::new, |name| format!("{} `{name:.80}`: ", element.tag));
        self.files.report.error(&source.at_offset(element.offset), format!("{subject}{cause}"), None)
    }
}
