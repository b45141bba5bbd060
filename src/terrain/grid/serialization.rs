//! The serde form of a [`Grid`], which games store and which must therefore stay readable.
//!
//! A grid is a struct of `cells` and `revision`, and then of `links` and of `fixtures` if it has any. Formats such as
//! bincode and postcard store neither the names nor the number of fields, so their reader cannot see which of those
//! follow. The letters of the cells therefore end in a mark for each that does.

use super::{Grid, GridCells};
use crate::base::Error;
use crate::terrain::{Fixtures, Link};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// The mark after the last cell's letter which says that the grid has a `links` field.
const LINKS_FOLLOW: char = '+';
/// The mark at the very end of the letters which says that the grid has a `fixtures` field.
const FIXTURES_FOLLOW: char = '*';

/// The fields of a grid as serde writes them.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct SerializedGrid {
    cells: GridCells,
    revision: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<Link>,
    #[serde(default, skip_serializing_if = "Fixtures::is_empty")]
    fixtures: Fixtures,
}

impl SerializedGrid {
    fn into_grid(self) -> Result<Grid, Error> {
        let Self { cells: GridCells { width, height, letters }, revision, mut links, fixtures } = self;
        let mut letters: &str = letters.trim_end_matches([LINKS_FOLLOW, FIXTURES_FOLLOW]);
        // Grids that were stored before there was a `links` field have their links after the letters, as a RON list.
        if let Some(start) = letters.find('[') {
            let written: ron::error::SpannedResult<ron::Value> = letters[start..].parse();
            let read: ron::Result<Vec<Link>> = written.map_err(|error| error.code).and_then(ron::Value::into_rust);
            links = read.map_err(|error| Error::Invalid(format!("a grid's links are corrupt: {error}")))?;
            letters = &letters[..start];
        }
        let grid: Grid =
            Grid::from_rows(letters.as_bytes().chunks(width.max(1) as usize).map(String::from_utf8_lossy))?;
        if [grid.width(), grid.height()] != [width, height] {
            return Err(Error::Invalid(format!("a grid of {width} x {height} cannot have {} cells", letters.len())));
        }
        Ok(Grid { revision, links: Link::checked(links)?, fixtures, ..grid })
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut cells: GridCells = GridCells::clone(&self.cells);
        if !self.links.is_empty() {
            cells.letters.push(LINKS_FOLLOW);
        }
        if !self.fixtures.is_empty() {
            cells.letters.push(FIXTURES_FOLLOW);
        }
        SerializedGrid { cells, revision: self.revision, links: self.links.to_vec(), fixtures: self.fixtures.clone() }
            .serialize(out)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let fields: SerializedGrid =
            input.deserialize_struct("Grid", &["cells", "revision", "links", "fixtures"], GridVisitor)?;
        fields.into_grid().map_err(de::Error::custom)
    }
}

/// Reads a grid's fields by name or by position. A derived reader would always take every field by position, and so
/// read past the end of a grid that lacks one.
struct GridVisitor;

impl<'de> Visitor<'de> for GridVisitor {
    type Value = SerializedGrid;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("struct Grid")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<SerializedGrid, A::Error> {
        SerializedGrid::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<SerializedGrid, A::Error> {
        let cells: GridCells = fields.next_element()?.ok_or_else(|| de::Error::missing_field("cells"))?;
        let revision: u64 = fields.next_element()?.ok_or_else(|| de::Error::missing_field("revision"))?;
        let mut links: Vec<Link> = Vec::new();
        if cells.letters.trim_end_matches(FIXTURES_FOLLOW).ends_with(LINKS_FOLLOW) {
            links = fields.next_element()?.ok_or_else(|| de::Error::missing_field("links"))?;
        }
        let mut fixtures = Fixtures::default();
        if cells.letters.ends_with(FIXTURES_FOLLOW) {
            fixtures = fields.next_element()?.ok_or_else(|| de::Error::missing_field("fixtures"))?;
        }
        Ok(SerializedGrid { cells, revision, links, fixtures })
    }
}
