//! Lines of sight on a grid that start or end inside a building.

use super::Grid;
use super::layer::BodySquare;
use super::tables::fills;
use crate::base::Rect;
use crate::base::plane::cell_of;
use glam::Vec2;

impl Grid {
    /// Whether a line that the cells block is clear apart from the buildings in which its ends lie.
    #[cold]
    pub(super) fn is_clear_outside_its_ends(&self, from: Vec2, to: Vec2) -> bool {
        let transparent = &self.tables().transparent;
        if transparent.is_free(from) && transparent.is_free(to) {
            return false;
        }
        let start: Vec2 = self.way_out(from, to);
        let end: Vec2 = self.way_out(to, start);
        (start, end) != (from, to) && (start == end || transparent.is_clear(start, end, BodySquare::THINNEST))
    }

    /// The first point on the way from `from` to `to` that is outside the building in which `from` lies.
    fn way_out(&self, from: Vec2, to: Vec2) -> Vec2 {
        /// How exactly the point is found, in cells.
        const PRECISION: f32 = 0.05;
        let Some(obstacle) = self.obstacles_on(cell_of(from)).find(|it| it.building.is_some()) else { return from };
        let touches = |point: Vec2| {
            let corners = Rect::square(point, 2.0 * BodySquare::THINNEST).corners();
            corners.into_iter().any(|corner| fills(obstacle, cell_of(corner)))
        };
        let bounds = obstacle.shape.bounds().grown(1.0);
        let farthest: Vec2 = from.move_towards(to, bounds.low.distance(bounds.high));
        let (mut inside, mut outside) = (from, farthest);
        while inside.distance(outside) > PRECISION {
            let middle: Vec2 = inside.midpoint(outside);
            if touches(middle) { inside = middle } else { outside = middle }
        }
        outside
    }
}
