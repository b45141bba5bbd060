//! Tiled's JSON files -> elements. It streams, since a tree of JSON values would take 32 bytes for each tile.

use super::element::{Element, MAX_ELEMENTS, is_true};
use crate::base::Origin;
use crate::files::source::SourceFile;
use serde::de::{self, Deserialize, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

pub(super) fn parse(source: &SourceFile) -> Result<Element, (Origin, String)> {
    let mut holder = Element::default();
    let mut json = serde_json::Deserializer::from_str(&source.text);
    let root = Member { parent: &mut holder, key: "", text: &source.text, count: &Cell::new(0) };
    root.deserialize(&mut json).and_then(|()| json.end()).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        (source.at(error.line(), error.column().max(1), 1), cause.to_owned())
    })?;
    Ok(holder.children.pop().unwrap_or_default())
}

/// Reads the value of one key into the element that has it.
struct Member<'a> {
    parent: &'a mut Element,
    key: &'a str,
    text: &'a str,
    /// Keys and list items so far, apart from tiles.
    count: &'a Cell<usize>,
}

#[derive(serde::Deserialize)]
struct JsonKey<'a>(#[serde(borrow)] Cow<'a, str>);

impl Member<'_> {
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
        if self.key != "data" {
            return self.attribute(value);
        }
        self.parent.encoded = value.to_owned();
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if self.key == "data" {
            self.parent.tiles = Vec::deserialize(de::value::SeqAccessDeserializer::new(items))?;
            return Ok(());
        }
        while items.next_element_seed(Member { parent: &mut *self.parent, ..self })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut child = Element { tag: self.key.to_owned(), ..Element::default() };
        while let Some(JsonKey(key)) = members.next_key()? {
            // A borrowed key lies in the text, which is the only position that serde gives.
            if let (0, Cow::Borrowed(key)) | (_, Cow::Borrowed(key @ "name")) = (child.offset, &key) {
                child.offset = key.as_ptr().addr().saturating_sub(self.text.as_ptr().addr() + 1);
            }
            members.next_value_seed(Member { parent: &mut child, key: &key, ..self })?;
        }
        adopt(self.parent, child);
        Ok(())
    }
}

/// The names that are true in an object of properties, as Tiled wrote them before version 1.2.
fn old_flags(properties: Element) -> Vec<String> {
    properties.attributes.into_iter().filter(|(_, value)| is_true(value)).map(|(name, _)| name).collect()
}

/// Gives the child, whose tag is its key so far, the place that it has in TMX.
fn adopt(parent: &mut Element, mut child: Element) {
    let tag = match &*child.tag {
        "properties" if child.get("value").is_some() => return parent.add_property(&child),
        "properties" => return parent.flags.extend(old_flags(child)),
        "tileproperties" => {
            let tile = |old: Element| Element {
                tag: "tile".to_owned(),
                attributes: vec![("id".to_owned(), old.tag.clone())],
                flags: old_flags(old),
                ..Element::default()
            };
            return parent.children.extend(child.children.into_iter().map(tile));
        }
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
