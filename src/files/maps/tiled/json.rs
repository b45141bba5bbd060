//! Tiled's JSON files -> elements. It streams, since a tree of JSON values would take 32 bytes for each tile.

use super::element::{Element, MAX_ELEMENTS, Whole, is_true};
use crate::base::Origin;
use crate::files::source::SourceFile;
use serde::de::{self, Deserialize, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

pub(super) fn parse(source: &SourceFile) -> Result<Element, (Origin, String)> {
    let mut holder = Element::default();
    let mut json = serde_json::Deserializer::from_str(&source.text);
    let root = Member {
        parent: &mut holder,
        key: "",
        is_item: false,
        is_custom: false,
        text: &source.text,
        count: &Cell::new(0),
    };
    let read = root.deserialize(&mut json).and_then(|()| json.end());
    read.map_err(|error| source.locate_json(&error, error.line(), error.column()))?;
    Ok(holder.children.pop().unwrap_or_default())
}

/// Reads the value of one key into the element that has it.
struct Member<'a> {
    parent: &'a mut Element,
    key: &'a str,
    /// It is one of a list.
    is_item: bool,
    /// It lies within custom properties, where keys are the designer's and mean nothing to Tiled.
    is_custom: bool,
    text: &'a str,
    /// Keys and list items so far, apart from tiles.
    count: &'a Cell<usize>,
}

#[derive(serde::Deserialize)]
struct JsonKey<'a>(#[serde(borrow)] Cow<'a, str>);

impl Member<'_> {
    fn is_tiles(&self) -> bool {
        self.key == "data" && !self.is_custom
    }

    fn attribute<E>(self, value: impl ToString) -> Result<(), E> {
        self.parent.attributes.push((self.key.to_owned(), value.to_string()));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Member<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        // An object in Tiled has about ten keys.
        const MAX_VALUES: usize = 4 * MAX_ELEMENTS;
        if self.count.replace(self.count.get() + 1) > MAX_VALUES {
            return Err(de::Error::custom(format!("it has over {MAX_VALUES} values besides its tiles")));
        }
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Member<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.attribute(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.attribute(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.attribute(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.attribute(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<(), E> {
        if !self.is_tiles() {
            return self.attribute(value);
        }
        self.parent.encoded = value.to_owned();
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if self.is_tiles() {
            let tiles: Vec<Whole> = Vec::deserialize(de::value::SeqAccessDeserializer::new(items))?;
            self.parent.tiles = tiles.into_iter().map(|Whole(id)| id).collect();
            return Ok(());
        }
        while items.next_element_seed(Member { parent: &mut *self.parent, is_item: true, ..self })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut child = Element { tag: self.key.to_owned(), ..Element::default() };
        let is_custom = self.is_custom || matches!(self.key, "properties" | "tileproperties");
        while let Some(JsonKey(key)) = members.next_key()? {
            // A borrowed key lies in the text, which is the only position that serde gives.
            if let (0, Cow::Borrowed(key)) | (_, Cow::Borrowed(key @ "name")) = (child.offset, &key) {
                child.offset = key.as_ptr().addr().saturating_sub(self.text.as_ptr().addr() + 1);
            }
            members.next_value_seed(Member { parent: &mut child, key: &key, is_item: false, is_custom, ..self })?;
        }
        if self.is_custom {
            self.parent.children.push(child);
        } else {
            adopt(self.parent, child, self.is_item);
        }
        Ok(())
    }
}

/// An object of names and values: the members of a class, or properties as Tiled wrote them before version 1.2.
fn add_values(to: &mut Vec<(String, bool)>, values: Element) {
    to.extend(values.attributes.into_iter().map(|(name, value)| (name, is_true(&value))));
    values.children.into_iter().for_each(|inner| add_values(to, inner));
}

/// Before version 1.2, what is said of each tile stands under its id.
fn add_old_tiles(tileset: &mut Element, by_id: Element, tile: fn(Element) -> Element) {
    for old in by_id.children {
        let id = ("id".to_owned(), old.tag.clone());
        let mut tile = Element { tag: "tile".to_owned(), ..tile(old) };
        tile.attributes.push(id);
        tileset.children.push(tile);
    }
}

/// Gives the child, whose tag is its key so far, the place that it has in TMX.
fn adopt(parent: &mut Element, mut child: Element, is_item: bool) {
    let tag = match &*child.tag {
        "properties" if is_item => {
            std::mem::take(&mut child.children).into_iter().for_each(|class| add_values(&mut child.members, class));
            return parent.add_property(child);
        }
        "properties" => return add_values(&mut parent.properties, child),
        "tileproperties" => {
            return add_old_tiles(parent, child, |values| {
                let mut tile = Element::default();
                add_values(&mut tile.properties, values);
                tile
            });
        }
        "tiles" if !is_item => return add_old_tiles(parent, child, |tile| tile),
        "polygon" | "polyline" => {
            let point = format!("{},{} ", child.get("x").unwrap_or_default(), child.get("y").unwrap_or_default());
            return match parent.attributes.last_mut().filter(|(name, _)| *name == child.tag) {
                Some((_, points)) => points.push_str(&point),
                None => parent.attributes.push((child.tag, point)),
            };
        }
        "text" => return parent.attributes.push((child.tag, "true".to_owned())),
        "layers" if child.get("type") == Some("tilelayer") => "layer",
        "" | "layers" => child.get("type").unwrap_or_default(),
        "tiles" if child.get("id").is_none() => return,
        "tilesets" | "tiles" | "objects" | "chunks" => child.tag.trim_end_matches('s'),
        other => other,
    };
    child.tag = tag.to_owned();
    parent.children.push(child);
}
