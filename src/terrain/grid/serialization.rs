//! The serde form of a [`Grid`], which games store and which must therefore stay readable.
//!
//! A grid is a struct of `cells` and `revision`, and then `links` if it has any. Formats such as bincode and postcard
//! store neither the names nor the number of fields, so their reader cannot see whether a third field follows. The
//! letters of the cells therefore end in [`LINKS_FOLLOW`] when one does.

use super::{Grid, GridCells};
use crate::base::Error;
use crate::terrain::Link;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// The mark after the last cell's letter which says that the grid has a `links` field.
const LINKS_FOLLOW: char = '+';

/// The fields of a grid as serde writes them.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct SerializedGrid {
    cells: GridCells,
    revision: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<Link>,
}

impl SerializedGrid {
    fn into_grid(self) -> Result<Grid, Error> {
        let Self { cells: GridCells { width, height, letters }, revision, mut links } = self;
        let mut letters: &str = letters.strip_suffix(LINKS_FOLLOW).unwrap_or(&letters);
        // Grids that were stored before there was a `links` field have their links after the letters, as a RON list.
        if let Some(start) = letters.find('[') {
            links = ron::from_str(&letters[start..])
                .map_err(|error| Error::Invalid(format!("a grid's links are corrupt: {error}")))?;
            letters = &letters[..start];
        }
        let grid: Grid =
            Grid::from_rows(letters.as_bytes().chunks(width.max(1) as usize).map(String::from_utf8_lossy))?;
        if [grid.width(), grid.height()] != [width, height] {
            return Err(Error::Invalid(format!("a grid of {width} x {height} cannot have {} cells", letters.len())));
        }
        Ok(Grid { revision, links: links.into(), ..grid })
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut cells: GridCells = GridCells::clone(&self.cells);
        if !self.links.is_empty() {
            cells.letters.push(LINKS_FOLLOW);
        }
        SerializedGrid { cells, revision: self.revision, links: self.links.to_vec() }.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let fields: SerializedGrid = input.deserialize_struct("Grid", &["cells", "revision", "links"], GridVisitor)?;
        fields.into_grid().map_err(de::Error::custom)
    }
}

/// Reads a grid's fields by name or by position. A derived reader would always take a third field by position, and so
/// read past the end of a grid that has no links.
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
        if cells.letters.ends_with(LINKS_FOLLOW) {
            links = fields.next_element()?.ok_or_else(|| de::Error::missing_field("links"))?;
        }
        Ok(SerializedGrid { cells, revision, links })
    }
}
