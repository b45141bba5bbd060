//! One tree for both of Tiled's formats, so that everything else is written once.

use glam::{DVec2, I64Vec2};
use std::str::FromStr;

/// How deep elements may nest, and how many there may be in a file.
pub(super) const MAX_DEPTH: usize = 64;
pub(super) const MAX_ELEMENTS: usize = 1_000_000;
/// The attributes that give an object another shape than a rectangle.
pub(super) const SHAPES: [&str; 6] = ["point", "polyline", "polygon", "ellipse", "capsule", "text"];

/// A map, layer, chunk, tileset, tile, template or object, with the names that TMX gives them.
#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: String,
    /// Where it starts in its file, in bytes.
    pub offset: usize,
    /// An object's shape is one too: `ellipse`, `point` and the like, or `polygon` and `polyline` with their points.
    pub attributes: Vec<(String, String)>,
    /// Its custom properties, and whether each is true.
    pub properties: Vec<(String, bool)>,
    /// Likewise the members of those that are classes, however deep.
    pub members: Vec<(String, bool)>,
    /// The class of the first such property.
    pub property_class: Option<String>,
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

    /// A whole number that must be there.
    pub fn whole(&self, name: &str) -> Result<u32, String> {
        self.need(name).map(|Whole(number)| number)
    }

    /// A number that is 0 if left out.
    pub fn number(&self, name: &str) -> Result<f64, String> {
        let number = if self.get(name).is_some() { self.need(name)? } else { 0.0_f64 };
        if number.is_finite() { Ok(number) } else { Err(format!("`{name}` cannot be {number}")) }
    }

    pub fn vector(&self, [x, y]: [&str; 2]) -> Result<DVec2, String> {
        Ok(DVec2::new(self.number(x)?, self.number(y)?))
    }

    /// That of a map, layer or chunk, in cells.
    pub fn size(&self) -> Result<I64Vec2, String> {
        Ok(I64Vec2::new(self.whole("width")?.into(), self.whole("height")?.into()))
    }

    /// Its class, or else that of a property. Only for tiles and objects is `type` a name for it.
    pub fn class(&self) -> Option<&str> {
        let old = self.get("type").filter(|_| matches!(&*self.tag, "tile" | "object"));
        [self.get("class"), old, self.property_class.as_deref()].into_iter().flatten().find(|class| !class.is_empty())
    }

    /// About how much memory its attributes and properties take.
    pub fn bytes(&self) -> usize {
        let attributes = self.attributes.iter().map(|(name, value)| name.len() + value.len());
        attributes.chain(self.properties.iter().chain(&self.members).map(|(name, _)| 1 + name.len())).sum()
    }

    /// Takes over a `property` element, whose own properties are its members.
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

/// A whole number, which some programs write as `1.0`.
#[derive(serde::Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Whole(pub u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as u32;
        if f64::from(whole) == number { Ok(Self(whole)) } else { Err(format!("`{number}` is not a tile")) }
    }
}

impl FromStr for Whole {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        text.parse::<f64>().map_err(drop)?.try_into().map_err(drop)
    }
}

/// Why reading stopped, and at which element. It has no cause if another file's error has been reported.
pub(super) type Stop<'e> = Option<(&'e Element, String)>;

pub(super) trait At<T> {
    fn at(self, element: &Element) -> Result<T, Stop<'_>>;
}

impl<T> At<T> for Result<T, String> {
    fn at(self, element: &Element) -> Result<T, Stop<'_>> {
        self.map_err(|cause| Some((element, cause)))
    }
}
