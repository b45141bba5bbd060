//! `Zone`: ground of a kind, such as mud or a road.

use super::prism::Prism;
use crate::base::{Location, Name};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Ground of a kind, such as mud or a road. A species' [`speed_on`](crate::Species::speed_on) says what the kind means
/// to it. [`Fixtures::set_zone`](crate::Fixtures::set_zone) puts it on a terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Zone {
    pub(crate) kind: Name,
    /// The zone's boxes and triangles. Each reaches [`Location::SAME_FLOOR`] above and below its ground.
    pub(crate) parts: Arc<[Prism]>,
}

impl Zone {
    /// Creates a zone of the box between two opposite corners, on the floor of those. Unless both have a height, it is
    /// on every floor.
    pub fn new(kind: &str, corner: impl Into<Location>, opposite: impl Into<Location>) -> Self {
        Self::of_boxes(kind, [[corner.into(), opposite.into()]])
    }

    /// Creates a zone of several boxes, each given as for [`new`](Self::new).
    pub fn of_boxes(kind: &str, boxes: impl IntoIterator<Item = [Location; 2]>) -> Self {
        Self::of_parts(kind, boxes.into_iter().map(|[a, b]| Prism::between(a, b)))
    }

    /// Creates a zone of the ground that some triangles lie on. They have y up, as those of a level do. Upright ones are
    /// passed over.
    pub fn of_triangles(kind: &str, triangles: impl IntoIterator<Item = [[f32; 3]; 3]>) -> Self {
        /// Twice the least area on the plane of a triangle that counts, in square metres.
        const SMALLEST: f32 = 1e-3;
        let part = |corners: [[f32; 3]; 3]| {
            let [a, b, c] = corners.map(|[x, _, y]| glam::Vec2::new(x, y));
            let [p, q, r] = corners.map(|[_, height, _]| Location::new([0.0; 2], height).height_or_zero());
            let turn: f32 = (b - a).perp_dot(c - a);
            let corners = if turn < 0.0 { [a, b, c, c] } else { [a, c, b, b] };
            let is_upright: bool = turn.abs() < SMALLEST;
            (!is_upright).then_some(Prism { corners, bottom: p.min(q).min(r), top: p.max(q).max(r) })
        };
        Self::of_parts(kind, triangles.into_iter().filter_map(part))
    }

    fn of_parts(kind: &str, parts: impl Iterator<Item = Prism>) -> Self {
        let thick =
            |it: Prism| Prism { bottom: it.bottom - Location::SAME_FLOOR, top: it.top + Location::SAME_FLOOR, ..it };
        Self { kind: kind.into(), parts: parts.map(thick).collect() }
    }

    /// Turns each of the zone's boxes about its own middle, from the x axis toward the y axis.
    pub fn turned(self, degrees: f32) -> Self {
        Self { parts: self.parts.iter().map(|part| part.turned(degrees)).collect(), ..self }
    }

    /// The zone's kind, as species name it under `speed_on`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The corners of each of the zone's parts, in their order round it and at the height of its highest ground. A
    /// triangle has its last corner twice.
    pub fn outlines(&self) -> impl Iterator<Item = [Location; 4]> {
        self.parts.iter().map(|part| Prism { bottom: part.top - Location::SAME_FLOOR, ..*part }.outline())
    }
}
