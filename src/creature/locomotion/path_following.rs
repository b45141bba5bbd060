//! Path following: the way to where the top goal wants to be is straight if it can be, and otherwise along a route.

use super::corridor::PathCorridor;
use super::parameters::{PATH, STUCK, WALK};
use super::right_of_way::is_behind_an_idler;
use super::stuck::StuckDetector;
use super::way_costs::{Outlook, WayCosts};
use crate::base::plane::nearest_on_segment;
use crate::base::{Failure, Id, Location};
use crate::creature::decision::{Band, Bearing};
use crate::creature::perception::Situation;
use crate::terrain::{Disc, NEGLIGIBLE_COST};
use glam::Vec2;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    pub route: RouteState,
    /// The destination of the route that the creature follows or waits for.
    pub to: Location,
    /// The world's revision when the route was planned.
    pub revision: u64,
    /// How often in a row the terrain has answered that its search goes on.
    pub put_off: u16,
    /// Where the creature got stuck among other bodies.
    pub jam: Option<Location>,
    pub stuck: StuckDetector,
    /// Which costs the route reckons with, and the least that the dangers ahead on it have come to.
    pub outlook: Outlook,
    pub danger: f32,
    /// Whether a route has been found since the last tick that ends short of `to`.
    pub falls_short: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum RouteState {
    /// The creature needs no route.
    #[default]
    Straight,
    /// The creature has asked for a route. An old one is a fair guide meanwhile.
    Requested(Option<PathCorridor>),
    Following(PathCorridor),
}

/// What to head for next.
#[derive(Clone, Copy)]
pub(super) enum Guide {
    /// The band can be walked to in a straight line, or the creature is inside it.
    Straight,
    Corner(Location),
    /// A point to brake for, such as the last of a route.
    End(Location),
    /// The creature stands at the start of a link, and waits its turn.
    Link(Location),
    /// A route has been asked for.
    Wait,
    Failed(Failure),
}

impl RouteState {
    #[inline]
    pub fn corridor(&self) -> Option<&PathCorridor> {
        match self {
            Self::Straight => None,
            Self::Requested(old) => old.as_ref(),
            Self::Following(corridor) => Some(corridor),
        }
    }

    fn corridor_mut(&mut self) -> Option<&mut PathCorridor> {
        match self {
            Self::Straight => None,
            Self::Requested(old) => old.as_mut(),
            Self::Following(corridor) => Some(corridor),
        }
    }

    /// Whether the creature has asked for a route, and will soon have nothing to go by without one.
    pub fn is_urgent(&self) -> bool {
        matches!(self, Self::Requested(old) if old.as_ref().is_none_or(|old| old.is_stage && old.is_last()))
    }

    #[inline]
    pub fn is_requested(&self) -> bool {
        matches!(self, Self::Requested(_))
    }
}

impl Path {
    /// Starts over for a new goal. A route is kept, since the new goal may well lie the same way, unless it ends at a
    /// building that only the old goal would break.
    #[inline]
    pub(super) fn restart(&mut self) {
        if let RouteState::Requested(old) = &mut self.route {
            self.route = old.take().map_or(RouteState::Straight, RouteState::Following);
        }
        if self.route.corridor().is_some_and(|way| way.breach.is_some()) {
            self.route = RouteState::Straight;
        }
        self.jam = None;
        self.stuck = StuckDetector::default();
        self.put_off = 0;
    }

    /// Whether the creature can walk from one point to another, clear of walls, of fixed bodies and of the jam.
    pub(super) fn is_passable(&self, me: &Situation, from: Location, to: Location) -> bool {
        !self.jam.is_some_and(|at| Disc { at, radius: STUCK.jam_radius }.bars(from, to)) && me.can_walk(from, to)
    }

    /// Says what to head for. With `review` the way is checked afresh, which is too costly for every tick.
    #[inline]
    pub(super) fn guide(&mut self, me: &Situation, band: &Band, bearing: Bearing, review: bool) -> Guide {
        if matches!(self.route, RouteState::Straight) && !review {
            return Guide::Straight;
        }
        if bearing.distance <= band.far {
            self.route = RouteState::Straight;
            return Guide::Straight;
        }
        self.guide_from_afar(me, band, review)
    }

    #[inline(never)]
    fn guide_from_afar(&mut self, me: &Situation, band: &Band, review: bool) -> Guide {
        let distance: f32 = me.at.distance(band.centre);
        if review {
            self.review(me, band, distance);
        }
        if let Err(why) = self.advance(me, review, distance) {
            return Guide::Failed(why);
        }
        match self.route.corridor() {
            Some(way) if way.starts_link(way.next) => {
                let start = way.guide();
                if me.at.is_near(start, me.radius() + PATH.at_the_link) {
                    Guide::Link(start)
                } else {
                    Guide::End(start)
                }
            }
            // A creature that is this near a corner and cannot see past it is at a tight turn, which it would overshoot at full speed.
            Some(way) if !way.is_last() && is_near_corner(me, way) => Guide::End(way.guide()),
            Some(way) if !way.is_last() => Guide::Corner(way.guide()),
            Some(way) if way.breach.is_some() => Guide::End(way.end),
            Some(way) if way.is_stage => {
                let end: Location = way.end;
                let left: f32 = end.distance(me.at);
                if left < PATH.next_stage && !self.route.is_requested() {
                    self.request(Some(way.clone()), band.centre);
                }
                if left > me.radius() { Guide::End(end) } else { Guide::Wait }
            }
            Some(way) if is_inside(band, way.end) || !is_at_the_end(me, way.end) => Guide::End(way.end),
            _ if self.route.is_requested() => Guide::Wait,
            // The destination may have moved since the route was planned, and then deserves a new one.
            Some(_) if self.to.distance(band.centre) > me.radius() => {
                self.replan(band.centre);
                Guide::Wait
            }
            Some(_) => Guide::Failed(Failure::Unreachable),
            None => Guide::Straight,
        }
    }

    /// Takes the straight way if that has come clear, and asks for a route if the old one no longer serves.
    fn review(&mut self, me: &Situation, band: &Band, distance: f32) {
        let costs: Option<WayCosts> = me.way_costs();
        let serves = self.route.corridor().is_some()
            && self.revision == me.world.revision(me.terrain())
            && self.to.distance(band.centre) <= (PATH.drift * distance).max(1.0)
            && !costs.is_some_and(|costs| self.has_grown_dearer(&costs));
        if serves && distance >= PATH.short_cut {
            return;
        }
        // Only the centre tells which floor is meant.
        let end = if band.centre.height().is_some() { band.centre } else { band.entry(band.bearing(me.at.xy)).into() };
        let is_free = |costs: WayCosts| {
            let entry: Location = end.with_xy(band.entry(band.bearing(me.at.xy)));
            entry.xy.distance(me.at.xy) < PATH.not_worth_a_route || costs.surcharge(me.at, entry) <= NEGLIGIBLE_COST
        };
        let is_quickest = || costs.is_none_or(is_free) && !me.navigator().may_have_a_shortcut(me.at, end);
        if self.is_passable(me, me.at, end) && is_quickest() {
            self.route = RouteState::Straight;
        } else if !serves {
            let old = self.route.corridor().filter(|_| self.to.distance(band.centre) <= distance / 2.0).cloned();
            self.outlook = me.outlook();
            self.request(old, band.centre);
        }
    }

    /// Whether the creature's team has learnt of more danger on the route since that was planned.
    fn has_grown_dearer(&mut self, costs: &WayCosts) -> bool {
        let RouteState::Following(way) = &self.route else { return false };
        let danger: f32 = way.danger_ahead(costs);
        self.danger = self.danger.min(danger);
        danger > PATH.dearer_by * self.danger + PATH.dearer_by_cells
    }

    /// The building that the creature has come to and has to break, to go on with its route.
    pub fn breach(&self, me: &Situation) -> Option<Id> {
        let way: &PathCorridor = self.route.corridor()?;
        let is_in_range = |id: Id| me.enemies().iter().any(|enemy| enemy.id() == id && enemy.is_in_range());
        way.breach.filter(|building| way.is_last() || is_in_range(*building))
    }

    /// Advances the path past the link that the creature stands at, so that walking resumes at its far end.
    pub(super) fn take_link(&mut self) {
        if let Some(way) = self.route.corridor_mut() {
            way.head_for(way.next + 1);
        }
    }

    /// Cuts the route off where the creature stands, so that its goal fails as unreachable.
    pub(in crate::creature) fn cut_off(&mut self, at: Location) {
        self.route = RouteState::Following(PathCorridor::new(Arc::default(), at));
    }

    pub(super) fn replan(&mut self, to: Location) {
        self.request(None, to);
    }

    /// Asks for a route, and goes by an `old` one meanwhile.
    fn request(&mut self, old: Option<PathCorridor>, to: Location) {
        self.route = RouteState::Requested(old);
        self.to = to;
    }

    /// Moves on to the farthest corner in plain reach, or back to one if the creature was pushed out of sight of its own.
    fn advance(&mut self, me: &Situation, review: bool, distance: f32) -> Result<(), Failure> {
        const MAX_SKIPS: usize = 4;
        let Some(way) = self.route.corridor().filter(|way| review || is_near_corner(me, way)) else { return Ok(()) };
        let is_clear = |number: &u32| me.can_walk_between(me.at, way.point(*number));
        let ahead = (way.next + 1..=way.corners.len() as u32).take(MAX_SKIPS);
        let ahead = ahead.take_while(|number| !way.starts_link(number - 1));
        let costs: Option<WayCosts> = me.way_costs();
        let is_worth_it = |number: u32| is_a_short_cut(costs, (way.next..=number).map(|nth| way.point(nth)));
        let farthest = ahead.take_while(|it| self.is_passable(me, me.at, way.point(*it)) && is_worth_it(*it)).last();
        let is_underfoot =
            way.point(way.next).distance(me.at) < me.radius() && !way.is_last() && !way.starts_link(way.next);
        let past_this = || is_underfoot.then_some(way.next + 1).filter(is_clear);
        let behind = || (way.next.saturating_sub(1)..=way.next).rev().find(is_clear);

        let (Some(next), Some(way)) = (farthest.or_else(past_this).or_else(behind), self.route.corridor_mut()) else {
            self.replan(self.to);
            // Being jostled off a route in a crowd is not the route's fault.
            let is_jostled = me.has_neighbour(me.at.xy, me.radius(), |_| true) && me.body.velocity != Vec2::ZERO;
            return if is_jostled { Ok(()) } else { self.stuck.lose_route(distance) };
        };
        let goes_back: bool = next < way.next;
        let starts_link: bool = way.starts_link(next);
        way.head_for(next);
        if goes_back && starts_link {
            return self.stuck.lose_route(distance);
        }
        if goes_back {
            // The way back to a corner is no headway, or the creature could miss a turn for ever.
            self.stuck.gained = self.stuck.gained.min(-PATH.near_corner);
            self.stuck.lost_ground = self.stuck.lost_ground.max(PATH.near_corner);
        }
        self.slide(me);
        Ok(())
    }

    /// A stretch that threads a narrow gap can begin far before it. If all had to pass its very start and keep to its
    /// line from there, a crowd would trickle through, so each joins it as late as it can. Likewise, each takes a
    /// ledge where that is nearest.
    fn slide(&mut self, me: &Situation) {
        const MAX_CELLS: u8 = 4;
        let Some(way) = self.route.corridor_mut().filter(|way| !way.is_last()) else { return };
        if way.starts_link(way.next) {
            // An obstacle or a danger may lie between another landing and the route's own.
            let planned: Location = way.point(way.next + 1);
            let rejoins = |end: Location| {
                let is_safe = |costs: WayCosts| costs.of_dangers(end, planned) <= NEGLIGIBLE_COST;
                me.can_walk_between(end, planned) && me.way_costs().is_none_or(is_safe)
            };
            let crossing =
                way.crossing_of_ledge(me.at).filter(|&[start, end]| me.can_walk(me.at, start) && rejoins(end));
            way.slid = crossing.map(|[start, _]| start);
            return;
        }
        let from: Location = way.point(way.next);
        let to: Location = way.point(way.next + 1);
        let abreast = nearest_on_segment(me.at.xy, from.xy, to.xy).distance(from.xy).floor().max(1.0);
        let points = (0..MAX_CELLS).map(|cells| from.xy.move_towards(to.xy, abreast + f32::from(cells)).into());
        let tries = points
            .map_while(|point| if from.height().is_some() { me.navigator().walk(from, point) } else { Some(point) });
        let costs: Option<WayCosts> = me.way_costs();
        // A flyer's stretch may lead to another floor, and a point of this floor beneath it is no part of that.
        let leads_on = |point: Location| from.floor_gap(to) == 0.0 || me.can_walk_between(point, to);
        let serves = |it: &Location| self.is_passable(me, me.at, *it) && is_a_short_cut(costs, [from, *it]);
        let slid = tries.take_while(|it| serves(it) && leads_on(*it)).last();
        if let Some(way) = self.route.corridor_mut() {
            way.slid = slid;
        }
    }
}

/// Whether going straight to the last of some points costs a creature no more than going by all of them.
fn is_a_short_cut(costs: Option<WayCosts>, points: impl IntoIterator<Item = Location>) -> bool {
    let Some(costs) = costs else { return true };
    let by_all = |(at, cost): (Location, f32), next: Location| (next, cost + costs.of_way(at, next));
    let (last, cost) = points.into_iter().fold((costs.body.at, 0.0), by_all);
    costs.of_way(costs.body.at, last) <= cost + PATH.cutting_cost
}

fn is_inside(band: &Band, at: Location) -> bool {
    band.miss(at.xy) == 0.0 && band.centre.floor_gap(at) == 0.0
}

fn is_near_corner(me: &Situation, way: &PathCorridor) -> bool {
    let stopping =
        me.speed * (2.0 / me.world.clock.rate).max(me.speed / (WALK.braking * 2.0 * me.species.acceleration));
    way.guide().distance(me.at) < PATH.near_corner.max(stopping)
}

/// Whether the creature is as near as it can get to the end of a route that falls short. A crowd cannot all stand on that point.
fn is_at_the_end(me: &Situation, end: Location) -> bool {
    end.distance(me.at) <= PATH.at_the_end * me.radius() || is_behind_an_idler(me, end.xy)
}
