//! One tree for both of Tiled's formats, so that everything else is written once.

use std::str::FromStr;

/// How deep elements may nest, and how many there may be in a file.
pub(super) const MAX_DEPTH: usize = 64;
pub(super) const MAX_ELEMENTS: usize = 1_000_000;

/// A map, layer, chunk, tileset, tile, template or object, with the names that TMX gives them.
#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: String,
    /// Where it starts in its file, in bytes.
    pub offset: usize,
    /// An object's shape is one too: `ellipse`, `point`, or `polygon` and `polyline` with their points.
    pub attributes: Vec<(String, String)>,
    /// The names of the custom properties that are true.
    pub flags: Vec<String>,
    pub children: Vec<Element>,
    /// Tiles in CSV or Base64.
    pub encoded: String,
    /// Tiles that were listed one by one.
    pub tiles: Vec<u32>,
}

impl Element {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(each, _)| each == name).map(|(_, value)| &**value)
    }

    pub fn is(&self, name: &str) -> bool {
        self.get(name).is_some_and(is_true)
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// An attribute that must be there.
    pub fn need<T: FromStr>(&self, name: &str) -> Result<T, String> {
        let value = self.get(name).ok_or_else(|| format!("`{name}` is missing"))?;
        value.trim().parse().map_err(|_| format!("`{name}` cannot be `{value:.40}`"))
    }

    /// A number that is 0 if left out.
    pub fn number(&self, name: &str) -> Result<f32, String> {
        let number = if self.get(name).is_some() { self.need(name)? } else { 0.0_f32 };
        if number.is_finite() { Ok(number) } else { Err(format!("`{name}` cannot be {number}")) }
    }

    /// Takes over a `property` element.
    pub fn add_property(&mut self, property: &Self) {
        self.flags.extend(property.get("name").filter(|_| property.is("value")).map(str::to_owned));
    }
}

pub(super) fn is_true(value: &str) -> bool {
    value == "1" || value.eq_ignore_ascii_case("true")
}
