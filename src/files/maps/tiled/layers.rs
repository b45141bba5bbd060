//! The layers of a Tiled map, flattened out of their groups.

use super::element::{ElementError, TiledElement, TiledResultExt};
use super::legend::{CellLegend, CellProperties};
use super::projection::TileProjection;
use crate::terrain::Cell;
use glam::{DVec2, I64Vec2};

/// A tile layer or object layer of a Tiled map, with the offset and properties that it inherits from its groups.
pub(super) struct TiledLayer<'e> {
    pub element: &'e TiledElement,
    /// The layer's offset, including those of its groups, in cells.
    pub shift: DVec2,
    /// The kind of cell that the layer's name gives to everything on it. It is ground if the name marks nothing.
    pub named: Cell,
    pub properties: CellProperties,
}

/// A rectangle of tiles: a whole layer, or one chunk of an infinite map.
pub(super) struct TileBlock<'e> {
    pub data: &'e TiledElement,
    pub corner: I64Vec2,
    pub size: I64Vec2,
}

/// The tile layers and object layers of a map.
pub(super) fn all<'e>(
    root: &'e TiledElement,
    map: TileProjection,
    legend: &mut CellLegend<'_>,
) -> Result<Vec<TiledLayer<'e>>, ElementError<'e>> {
    let mut layers = Vec::new();
    let top =
        TiledLayer { element: root, shift: DVec2::ZERO, named: Cell::Ground, properties: CellProperties::default() };
    top.flatten(map, legend, &mut layers)?;
    Ok(layers)
}

impl<'e> TiledLayer<'e> {
    fn flatten(
        &self,
        map: TileProjection,
        legend: &mut CellLegend<'_>,
        layers: &mut Vec<Self>,
    ) -> Result<(), ElementError<'e>> {
        for element in self.element.children.iter().filter(|it| matches!(&*it.tag, "group" | "layer" | "objectgroup")) {
            let offset = element.vector(["offsetx", "offsety"]).at(element)?;
            // On an isometric map an offset stands for height, and moves nothing on the ground.
            let shift = if map.is_isometric { self.shift } else { self.shift + offset / map.tile };
            let properties = legend.properties(element).over(&self.properties);
            let layer = Self { element, shift, named: Cell::Ground, properties };
            if element.tag == "group" {
                layer.flatten(map, legend, layers)?;
            } else {
                layers.push(Self { named: legend.layer(element), ..layer });
            }
        }
        Ok(())
    }

    /// The layer's rectangles of tiles. An object layer has none.
    pub fn blocks(&self, is_infinite: bool) -> Result<Vec<TileBlock<'e>>, ElementError<'e>> {
        let mut data: Vec<&TiledElement> = self.element.all("chunk").collect();
        if self.element.tag == "layer" && !is_infinite && data.is_empty() {
            data.push(self.element);
        }
        let block = |data: &'e TiledElement| {
            let corner = (data.vector(["x", "y"])? + self.shift).round().as_ivec2().into();
            Ok(TileBlock { data, corner, size: data.size()? })
        };
        data.into_iter().map(block).collect::<Result<_, String>>().at(self.element)
    }
}
