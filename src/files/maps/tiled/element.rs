//! The element tree into which both of Tiled's formats, XML and JSON, are parsed, so that the rest of the reader is
//! written once.

use glam::{DVec2, I64Vec2};
use std::str::FromStr;

/// How deeply the elements of a Tiled file may nest.
pub(super) const MAX_DEPTH: usize = 64;
/// The most elements that a Tiled file may have.
pub(super) const MAX_ELEMENTS: usize = 1_000_000;
/// The attributes that give a Tiled object a shape other than a rectangle.
pub(super) const SHAPES: [&str; 6] = ["point", "polyline", "polygon", "ellipse", "capsule", "text"];

/// A Tiled map, layer, chunk, tileset, tile, template or object. Its tag and attributes have the names that TMX gives
/// them.
#[derive(Clone, Debug, Default)]
pub(super) struct TiledElement {
    pub tag: String,
    /// The byte offset at which the element starts in its file.
    pub offset: usize,
    /// The element's attributes, by name. An object's shape is stored as an attribute too: `ellipse`, `point` and the
    /// like, or `polygon` and `polyline` with their points.
    pub attributes: Vec<(String, String)>,
    /// The names of the element's custom properties, each with whether its value is true.
    pub properties: Vec<(String, bool)>,
    /// The members of the custom properties that are classes, at any depth, each with whether its value is true.
    pub members: Vec<(String, bool)>,
    /// The class name of the first custom property that is a class.
    pub property_class: Option<String>,
    pub children: Vec<TiledElement>,
    /// The element's tile ids, if they were written as CSV or Base64 text.
    pub encoded: String,
    /// The element's tile ids, if they were listed one by one.
    pub tiles: Vec<u32>,
}

impl TiledElement {
    /// The value of an attribute.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(each, _)| each == name).map(|(_, value)| &**value)
    }

    /// Whether an attribute is present and true.
    pub fn is(&self, name: &str) -> bool {
        self.get(name).is_some_and(is_true)
    }

    /// The children that have this tag.
    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// Parses a required attribute.
    pub fn need<T: FromStr>(&self, name: &str) -> Result<T, String> {
        let value = self.get(name).ok_or_else(|| format!("`{name}` is missing"))?;
        value.trim().parse().map_err(|_| format!("`{name}` cannot be `{value:.40}`"))
    }

    /// Parses a required attribute as a whole number.
    pub fn whole(&self, name: &str) -> Result<u32, String> {
        self.need(name).map(|WholeNumber(number)| number)
    }

    /// Parses an attribute as a finite number. A missing attribute counts as 0.
    pub fn number(&self, name: &str) -> Result<f64, String> {
        let number = if self.get(name).is_some() { self.need(name)? } else { 0.0_f64 };
        if number.is_finite() { Ok(number) } else { Err(format!("`{name}` cannot be {number}")) }
    }

    pub fn vector(&self, [x, y]: [&str; 2]) -> Result<DVec2, String> {
        Ok(DVec2::new(self.number(x)?, self.number(y)?))
    }

    /// The width and height of a map, layer or chunk, in cells.
    pub fn size(&self) -> Result<I64Vec2, String> {
        Ok(I64Vec2::new(self.whole("width")?.into(), self.whole("height")?.into()))
    }

    /// The element's class, or else the class of one of its properties. The older attribute `type` means the class only
    /// on tiles and objects.
    pub fn class(&self) -> Option<&str> {
        let old = self.get("type").filter(|_| matches!(&*self.tag, "tile" | "object"));
        [self.get("class"), old, self.property_class.as_deref()].into_iter().flatten().find(|class| !class.is_empty())
    }

    /// About how many bytes of memory the element's attributes and properties take.
    pub fn bytes(&self) -> usize {
        let attributes = self.attributes.iter().map(|(name, value)| name.len() + value.len());
        attributes.chain(self.properties.iter().chain(&self.members).map(|(name, _)| 1 + name.len())).sum()
    }

    /// Adds a `property` element to this element's properties. The properties nested in it become members.
    pub fn add_property(&mut self, property: Self) {
        self.properties.extend(property.get("name").map(|name| (name.to_owned(), property.is("value"))));
        if self.property_class.is_none() && property.get("type") == Some("class") {
            self.property_class = property.get("propertytype").map(str::to_owned);
        }
        self.members.extend(property.properties.into_iter().chain(property.members));
    }
}

pub(super) fn is_true(value: &str) -> bool {
    value == "1" || value.eq_ignore_ascii_case("true")
}

/// A whole number in a Tiled file. Some programs write these with a fraction, as `1.0`.
#[derive(serde::Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct WholeNumber(pub u32);

impl TryFrom<f64> for WholeNumber {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as u32;
        if f64::from(whole) == number { Ok(Self(whole)) } else { Err(format!("`{number}` is not a tile")) }
    }
}

impl FromStr for WholeNumber {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        text.parse::<f64>().map_err(drop)?.try_into().map_err(drop)
    }
}

/// Why reading a Tiled map stopped: the element at fault and a message, or `None` if the error has been reported
/// already.
pub(super) type ElementError<'e> = Option<(&'e TiledElement, String)>;

/// Attaches the element at fault to an error message.
pub(super) trait TiledResultExt<T> {
    fn at(self, element: &TiledElement) -> Result<T, ElementError<'_>>;
}

impl<T> TiledResultExt<T> for Result<T, String> {
    fn at(self, element: &TiledElement) -> Result<T, ElementError<'_>> {
        self.map_err(|cause| Some((element, cause)))
    }
}
