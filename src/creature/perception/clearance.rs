//! The free ground around a creature. It is measured on each look, and saves most questions to the terrain until the next.

use super::memory::Perception;
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::Location;
use crate::base::plane::{at_least, at_most};
use crate::terrain::Passage;
use glam::Vec2;

/// How far around a point the terrain is known to be free.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clearance {
    pub centre: Location,
    /// Nothing stops a body whose centre is less than this far from `centre`.
    pub room: f32,
    /// Nothing stops sight or shots either, this far around, and all of that ground is one floor.
    pub open: f32,
    /// The terrain's revision when the clearance was measured.
    pub revision: u64,
}

impl Clearance {
    pub const NONE: Self = Self { centre: Location::ORIGIN, room: 0.0, open: 0.0, revision: 0 };

    /// Whether the clearance still says anything to a creature at this location.
    #[inline]
    pub fn holds(&self, at: Location, revision: u64) -> bool {
        self.revision == revision && self.centre.floor_gap(at) == 0.0
    }

    /// Whether a body can certainly walk straight from one point to another.
    #[inline]
    pub fn has_room_for(&self, from: Vec2, to: Vec2) -> bool {
        self.are_within(self.room, from, to)
    }

    /// Whether nothing at all lies between two points, or within `margin` of the line between them.
    #[inline]
    pub fn is_open_between(&self, a: Vec2, b: Vec2, margin: f32) -> bool {
        self.open > margin && self.are_within(self.open - margin, a, b)
    }

    #[inline]
    fn are_within(&self, radius: f32, a: Vec2, b: Vec2) -> bool {
        let is_within = |point: Vec2| point.distance_squared(self.centre.xy) < radius * radius;
        is_within(b) && is_within(a)
    }
}

impl Perception {
    /// Asks whether the ground is open as far as the creature's enemies, and if not, whether there is room to walk.
    pub(super) fn measure_clearance(&mut self, me: &mut Situation) {
        let room: f32 = at_most(me.speed * PERCEPTION.room_time, PERCEPTION.max_room) + me.radius();
        let distances = self.enemies.iter().map(|enemy| enemy.memory.at.xy.distance_squared(me.at.xy));
        let open: f32 = distances.fold(0.0, |most, each| at_least(each, most)).sqrt() + room + me.radius();
        let area = |radius: f32| Passage::new(me.at, me.at, radius).by(me.species.agent);
        let mut clearance = Clearance { centre: me.at, revision: me.context.terrain_revision, ..Clearance::NONE };
        if me.terrain().is_open(area(open)) {
            clearance.open = open;
            clearance.room = open - me.radius();
        } else if me.terrain().has_room(area(room + me.radius())) {
            clearance.room = room;
        }
        self.clearance = clearance;
        me.clearance = clearance;
    }
}

#[cfg(test)]
mod tests {
    use crate::creature::testing::Scene;
    use crate::{Cell, Order};

    #[test]
    fn a_wall_that_goes_up_between_two_looks_stops_the_very_next_step() {
        for ticks in 10..17 {
            let mut scene = Scene::new(r#""robot": (wander: 0, speed: 9)"#);
            let robot = scene.add("robot", 0, [10.5, 20.5]);
            scene.ai.order(&[robot], Order::move_to([35.5, 20.5])).unwrap();
            scene.play(ticks);
            let wall = (scene.position(robot).x + 0.4).ceil();
            (0..40).for_each(|y| scene.grid.set_cell(wall as u32, y, Cell::Wall).unwrap());
            scene.play(10);
            assert!(scene.position(robot).x + 0.35 <= wall);
        }
    }
}
