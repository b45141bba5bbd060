//! The part of `Dodge` that is about ground to keep off, such as a fire or the blast of a grenade.

use super::parameters::DODGING;
use crate::base::plane::{at_least, nearest_on_segment};
use crate::bestiary::AreaShape;
use crate::creature::decision::{LANES, Ratings};
use crate::creature::perception::Situation;
use crate::creature::world::{Hazard, Region};
use glam::Vec2;
use smallvec::SmallVec;

/// A creature minds at most this many areas, the nearest ones.
const MAX_AREAS: usize = 12;

/// Ground that the creature's centre should keep out of: a region, and a margin around it.
#[derive(Clone, Copy)]
struct Area {
    region: Region,
    margin: f32,
}

#[derive(Default)]
pub(crate) struct Areas(SmallVec<[Area; 2]>);

impl Area {
    /// How far inside the area a point lies. It is negative outside.
    #[inline]
    fn depth(&self, point: Vec2) -> f32 {
        self.region.depth(point) + self.margin
    }

    fn centre(&self) -> Vec2 {
        self.region.origin.xy
    }

    fn radius(&self) -> f32 {
        self.region.reach + self.margin
    }
}

impl Areas {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a hazard's ground, unless that is out of sight or will do no harm for a long while yet.
    pub(super) fn notice(&mut self, me: &Situation, hazard: &Hazard) {
        let area = Area { region: hazard.region(), margin: me.radius() + DODGING.area_margin };
        let is_due: bool = hazard.lasting || (hazard.left - DODGING.fuse_margin) * me.speed < area.radius();
        let nearest_part: Vec2 = area.centre().move_towards(me.at.xy, hazard.radius);
        if !is_due || !me.can_see(hazard.position.with_xy(nearest_part)) {
            return;
        }
        if self.0.len() < MAX_AREAS {
            self.0.push(area);
        } else if let Some(farthest) = self.0.iter_mut().min_by(|a, b| a.depth(me.at.xy).total_cmp(&b.depth(me.at.xy)))
            && area.depth(me.at.xy) > farthest.depth(me.at.xy)
        {
            *farthest = area;
        }
    }

    /// Whether a point lies in any of the areas.
    pub fn cover(&self, point: Vec2) -> bool {
        self.0.iter().any(|area| area.depth(point) > 0.0)
    }

    /// Whether a heading leads into any of the areas. `heading` is 1 long at full speed.
    #[inline(never)]
    pub(super) fn lie_along(&self, from: Vec2, heading: Vec2) -> bool {
        DODGING.area_probes.into_iter().any(|ahead| self.cover(from + heading * ahead))
    }

    /// Lowers the rating of each heading by how deep it leads into the areas, in legs of progress.
    #[inline(never)]
    pub(super) fn rate(&self, from: Vec2, headings: &mut Ratings) {
        for ahead in DODGING.area_probes {
            let points: [Vec2; LANES] = std::array::from_fn(|lane| from + headings.offset(lane) * ahead);
            let mut depths: [f32; LANES] = [0.0; LANES];
            for area in &self.0 {
                for (most, point) in depths.iter_mut().zip(points) {
                    *most = at_least(area.depth(point), *most);
                }
            }
            for (value, depth) in headings.values.iter_mut().zip(depths) {
                *value -= DODGING.area_cost * depth;
            }
        }
    }

    /// A point to head for in place of `guide`, if areas lie across the way. The creature keeps to the side that it is
    /// already `going` to.
    pub fn detour(&self, me: &Situation, guide: Vec2, going: Vec2) -> Option<Vec2> {
        self.blocking(me.at.xy, guide).filter(|_| !self.cover(guide))?;
        let ways = [1.0, -1.0].map(|side| self.way_round(me.at.xy, guide, side).filter(|end| me.can_step_to(*end)));
        let preferred: Vec2 = 2.0 * going + (guide - me.at.xy).normalize_or_zero();
        let liking = |end: &Vec2| (*end - me.at.xy).normalize_or_zero().dot(preferred);
        ways.into_iter().flatten().max_by(|a, b| liking(a).total_cmp(&liking(b)))
    }

    /// A circle that lies ahead, across the straight way between two points. A cone or a strip is soon gone, and is waited for.
    fn blocking(&self, from: Vec2, to: Vec2) -> Option<&Area> {
        let lies_across = |area: &&Area| {
            area.region.shape == AreaShape::Circle && area.depth(nearest_on_segment(area.centre(), from, to)) > 0.0
        };
        self.0.iter().filter(|area| (area.centre() - from).dot(to - from) > 0.0).find(lies_across)
    }

    /// Swings the way to one side, from tangent to tangent, until it is clear.
    fn way_round(&self, from: Vec2, guide: Vec2, side: f32) -> Option<Vec2> {
        let mut end: Vec2 = guide;
        for _ in 0..=self.0.len() {
            let Some(area) = self.blocking(from, end) else {
                return Some(from.move_towards(end, DODGING.clear_for / 2.0));
            };
            let (toward, distance) = (area.centre() - from).normalize_and_length();
            let sine: f32 = ((area.radius() + DODGING.area_berth) / distance).min(1.0);
            end = from + Vec2::new((1.0 - sine * sine).sqrt(), side * sine).rotate(toward) * DODGING.clear_for;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_way_round_clears_a_whole_row_of_fires() {
        let fires = Areas(
            [-2.0, 0.0, 2.0].map(|y| Area { region: Region::circle([3.0, y], 1.0), margin: 0.5 }).into_iter().collect(),
        );
        for side in [1.0, -1.0] {
            let end = fires.way_round(Vec2::ZERO, Vec2::new(10.0, 0.0), side).unwrap();
            assert!(end.y * side > 0.0 && fires.blocking(Vec2::ZERO, end * 2.0).is_none());
        }
    }
}
