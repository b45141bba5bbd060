//! The layers of a map, each with what it takes from its groups.

use super::element::{At, Element, Stop};
use super::legend::{Legend, Properties};
use super::projection::Projection;
use crate::terrain::Cell;
use glam::{DVec2, I64Vec2};

pub(super) struct Layer<'e> {
    pub element: &'e Element,
    /// How far it and its groups are shifted, in cells.
    pub shift: DVec2,
    /// What its name makes of all that is on it.
    pub named: Cell,
    pub properties: Properties,
}

/// A rectangle of tiles: a whole layer, or one chunk of an infinite map.
pub(super) struct Block<'e> {
    pub data: &'e Element,
    pub corner: I64Vec2,
    pub size: I64Vec2,
}

/// The tile layers and object layers of a map.
pub(super) fn all<'e>(root: &'e Element, map: Projection, legend: &mut Legend<'_>) -> Result<Vec<Layer<'e>>, Stop<'e>> {
    let mut layers = Vec::new();
    let top = Layer { element: root, shift: DVec2::ZERO, named: Cell::Ground, properties: Properties::default() };
    top.flatten(map, legend, &mut layers)?;
    Ok(layers)
}

impl<'e> Layer<'e> {
    fn flatten(&self, map: Projection, legend: &mut Legend<'_>, layers: &mut Vec<Self>) -> Result<(), Stop<'e>> {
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

    /// An object layer has none.
    pub fn blocks(&self, is_infinite: bool) -> Result<Vec<Block<'e>>, Stop<'e>> {
        let mut data: Vec<&Element> = self.element.all("chunk").collect();
        data.extend((self.element.tag == "layer" && !is_infinite && data.is_empty()).then_some(self.element));
        let block = |data: &'e Element| {
            let corner = (data.vector(["x", "y"])? + self.shift).round().as_ivec2().into();
            Ok(Block { data, corner, size: data.size()? })
        };
        data.into_iter().map(block).collect::<Result<_, String>>().at(self.element)
    }
}
