//! Parses Tiled's JSON files into elements. The parser streams, because a tree of JSON values would take 32 bytes for
//! each tile.

use super::element::{MAX_ELEMENTS, TiledElement, WholeNumber, is_true};
use crate::base::Origin;
use crate::files::source::SourceFile;
use serde::de::{self, Deserialize, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

pub(super) fn parse(source: &SourceFile) -> Result<TiledElement, (Origin, String)> {
    let mut holder = TiledElement::default();
    let mut json = serde_json::Deserializer::from_str(&source.text);
    let root = JsonValueReader {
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

/// A serde visitor that reads the value of one JSON key into the element that has the key.
struct JsonValueReader<'a> {
    parent: &'a mut TiledElement,
    key: &'a str,
    /// Whether the value is an item of a list.
    is_item: bool,
    /// Whether the value lies within custom properties, where keys are the designer's own and mean nothing to Tiled.
    is_custom: bool,
    text: &'a str,
    /// The number of values read so far in the whole file, not counting tiles.
    count: &'a Cell<usize>,
}

#[derive(serde::Deserialize)]
struct JsonKey<'a>(#[serde(borrow)] Cow<'a, str>);

impl JsonValueReader<'_> {
    fn is_tiles(&self) -> bool {
        self.key == "data" && !self.is_custom
    }

    fn attribute<E>(self, value: impl ToString) -> Result<(), E> {
        self.parent.attributes.push((self.key.to_owned(), value.to_string()));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for JsonValueReader<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        // An object in Tiled has about ten keys.
        const MAX_VALUES: usize = 4 * MAX_ELEMENTS;
        if self.count.get() > MAX_VALUES {
            return Err(de::Error::custom(format!("it has over {MAX_VALUES} values besides its tiles")));
        }
        self.count.set(self.count.get() + 1);
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for JsonValueReader<'_> {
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
            let tiles: Vec<WholeNumber> = Vec::deserialize(de::value::SeqAccessDeserializer::new(items))?;
            self.parent.tiles = tiles.into_iter().map(|WholeNumber(id)| id).collect();
            return Ok(());
        }
        while items.next_element_seed(JsonValueReader { parent: &mut *self.parent, is_item: true, ..self })?.is_some() {
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut child = TiledElement { tag: self.key.to_owned(), ..TiledElement::default() };
        let is_custom = self.is_custom || matches!(self.key, "properties" | "tileproperties");
        while let Some(JsonKey(key)) = members.next_key()? {
            // A borrowed key points into the file's text, so its address gives the element's offset. serde offers no
            // other position.
            if let (0, Cow::Borrowed(key)) | (_, Cow::Borrowed(key @ "name")) = (child.offset, &key) {
                child.offset = key.as_ptr().addr().saturating_sub(self.text.as_ptr().addr() + 1);
            }
            members.next_value_seed(JsonValueReader {
                parent: &mut child,
                key: &key,
                is_item: false,
                is_custom,
                ..self
            })?;
        }
        if self.is_custom {
            self.parent.children.push(child);
        } else {
            adopt(self.parent, child, self.is_item);
        }
        Ok(())
    }
}

/// Adds the names in a JSON object to `to`, at any depth, each with whether its value is true. The object holds the
/// members of a class, or properties as Tiled wrote them before version 1.2.
fn add_values(to: &mut Vec<(String, bool)>, values: TiledElement) {
    to.extend(values.attributes.into_iter().map(|(name, value)| (name, is_true(&value))));
    for inner in values.children {
        add_values(to, inner);
    }
}

/// Adds tiles to a tileset from the JSON of Tiled before version 1.2, which lists them in an object keyed by tile id.
fn add_old_tiles(tileset: &mut TiledElement, by_id: TiledElement, tile: fn(TiledElement) -> TiledElement) {
    for old in by_id.children {
        let id = ("id".to_owned(), old.tag.clone());
        let mut tile = TiledElement { tag: "tile".to_owned(), ..tile(old) };
        tile.attributes.push(id);
        tileset.children.push(tile);
    }
}

/// Adds a JSON object to its parent, in the shape that TMX would give it. On entry, the child's tag is its JSON key.
fn adopt(parent: &mut TiledElement, mut child: TiledElement, is_item: bool) {
    let tag = match &*child.tag {
        "properties" if is_item => {
            for class in std::mem::take(&mut child.children) {
                add_values(&mut child.members, class);
            }
            return parent.add_property(child);
        }
        "properties" => return add_values(&mut parent.properties, child),
        "tileproperties" => {
            return add_old_tiles(parent, child, |values| {
                let mut tile = TiledElement::default();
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
