//! Parses Tiled's XML files (TMX, TSX and TX) into elements.

use super::element::{MAX_DEPTH, MAX_ELEMENTS, SHAPES, TiledElement};
use crate::base::Origin;
use crate::files::source::SourceFile;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::error::Error;

pub(super) fn parse(source: &SourceFile) -> Result<TiledElement, (Origin, String)> {
    let mut offset = 0;
    root(&source.text, &mut offset).map_err(|cause| (source.at_offset(offset), cause.to_string()))
}

/// Parses the root element. `offset` follows the part being read, so that an error can be located.
fn root(text: &str, offset: &mut usize) -> Result<TiledElement, Box<dyn Error>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<TiledElement> = Vec::new();
    let mut kept = 0;
    loop {
        *offset = reader.buffer_position() as usize;
        match reader.read_event()? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(format!("it nests more than {MAX_DEPTH} deep").into());
            }
            Event::Start(_) if kept == MAX_ELEMENTS => {
                return Err(format!("it has over {MAX_ELEMENTS} elements").into());
            }
            Event::Start(start) => open.push(element(&start, *offset)?),
            Event::Text(text) => add_text(open.last_mut(), str::from_utf8(&text)?),
            Event::CData(text) => add_text(open.last_mut(), str::from_utf8(&text)?),
            Event::End(_) => match (open.pop().unwrap_or_default(), open.last_mut()) {
                (root, None) => return Ok(root),
                (tile, Some(data)) if tile.tag == "tile" && holds_tiles(data) => {
                    data.tiles.push(if tile.get("gid").is_some() { tile.whole("gid")? } else { 0 });
                }
                (child, Some(parent)) => {
                    kept += 1;
                    adopt(parent, child);
                }
            },
            Event::Eof => return Err("the file ends too soon".into()),
            _ => {}
        }
    }
}

/// Adds text content to the open element. Only tile data and the values of properties are kept.
fn add_text(element: Option<&mut TiledElement>, text: &str) {
    match (element, text.trim()) {
        (None, _) | (_, "") => {}
        (Some(data), text) if holds_tiles(data) => data.encoded.push_str(text),
        (Some(property), text) if property.tag == "property" && property.get("value").is_none() => {
            property.attributes.push(("value".to_owned(), text.to_owned()));
        }
        _ => {}
    }
}

fn holds_tiles(element: &TiledElement) -> bool {
    matches!(&*element.tag, "data" | "chunk")
}

fn element(start: &BytesStart<'_>, offset: usize) -> Result<TiledElement, Box<dyn Error>> {
    const MAX_ATTRIBUTES: usize = 100;
    let mut element =
        TiledElement { tag: str::from_utf8(start.name().0)?.to_owned(), offset, ..TiledElement::default() };
    for attribute in start.attributes().take(MAX_ATTRIBUTES) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
        element.attributes.push((str::from_utf8(attribute.key.0)?.to_owned(), value));
    }
    Ok(element)
}

/// Adds a child to its parent. Elements that Tiled's JSON does not have, such as `properties` and `data`, are merged
/// into the parent.
fn adopt(parent: &mut TiledElement, child: TiledElement) {
    match &*child.tag {
        "property" => parent.add_property(child),
        "properties" => {
            parent.properties.extend(child.properties);
            parent.members.extend(child.members);
            parent.property_class = child.property_class;
        }
        "data" => {
            parent.attributes.extend(child.attributes);
            parent.children.extend(child.children);
            parent.encoded = child.encoded;
            parent.tiles = child.tiles;
        }
        shape if SHAPES.contains(&shape) => {
            parent.attributes.push((child.tag.clone(), child.get("points").unwrap_or("true").to_owned()));
        }
        _ => parent.children.push(child),
    }
}
