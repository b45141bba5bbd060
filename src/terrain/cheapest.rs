//! Turns the shortest route into the cheapest one, where slow ground, dangers or buildings make them differ.
//!
//! A cost is a time, measured in cells of walking on the species' best ground. No cell costs less than 1, so a shortest
//! route that meets nothing costly is the cheapest too, and needs no second search.

use super::cost_search::{CostGraph, Move, search};
use super::navigator::Navigator;
use super::route::{Route, RouteCorner, RouteHints, RouteStatus};
use crate::base::{Id, Location};

/// A way whose cost exceeds its length by no more than this many cells is not worth a search for a cheaper one.
pub(crate) const NEGLIGIBLE_COST: f32 = 0.5;
/// A route that is longer than this many cells is made cheaper one stage at a time.
const STAGE: f32 = 120.0;

/// The costs of slow ground, dangers and buildings to one body.
#[derive(Clone, Copy)]
pub(super) struct WayCosts<'a> {
    pub navigator: Navigator<'a>,
    pub hints: &'a RouteHints<'a>,
}

impl WayCosts<'_> {
    /// Whether any way can cost more or less than its length.
    #[inline]
    pub fn can_matter(&self) -> bool {
        !(self.hints.dangers.is_empty() && self.hints.breakable.is_empty() && self.navigator.agent.speeds.is_empty())
    }

    /// What a straight walk costs on top of its length.
    fn surcharge(&self, from: Location, to: Location) -> f32 {
        let dangers = self.hints.dangers.iter().map(|danger| danger.cost_along(self.navigator, from, to));
        self.navigator.delay(from, to) + dangers.sum::<f32>()
    }

    /// The whole cost of a straight walk: its length and its surcharge.
    fn cost_of_walk(&self, from: Location, to: Location) -> f32 {
        from.xy.distance(to.xy) + self.surcharge(from, to)
    }

    /// The cost of the buildings that a step breaks into, and how that step is taken. `left` are the buildings at the
    /// step's start, and `entered` those at its end. Returns `None` if one of them cannot be broken.
    pub fn cost_of_entering(&self, left: &[Id], entered: &[Id]) -> Option<(f32, Move)> {
        let mut new = entered.iter().filter(|id| !left.contains(id));
        let cost: f32 = new.clone().map(|id| self.hints.cost_to_break(*id)).sum::<Option<f32>>()?;
        Some((cost, new.next().map_or(Move::Walk, |id| Move::Breach(*id))))
    }

    /// The cheapest route between two points. `shortest` is the result of the search for the shortest route, which may
    /// have found none.
    pub fn cheapest(&self, graph: &impl CostGraph, from: Location, to: Location, shortest: Route) -> Route {
        let mut stage: Route = self.first_stage(from, shortest.clone());
        let (length, surcharge) = if stage.is_found() { self.measure(&stage.corners) } else { (f32::MAX, 0.0) };
        let end: Location = stage.corners.last().map_or(to, |corner| corner.at);
        let least_breach: f32 = self.hints.breakable.iter().map(|(_, cost)| *cost).fold(f32::INFINITY, f32::min);
        if surcharge <= NEGLIGIBLE_COST && length <= from.xy.distance(end.xy) + least_breach {
            let is_free_beyond = || self.measure(&shortest.corners).1 <= NEGLIGIBLE_COST;
            return if is_free_beyond() { shortest } else { stage };
        }
        let Some(mut way) = search(graph, from, end, length + surcharge, &mut stage.work) else { return stage };
        let is_a_stage: bool = stage.status == RouteStatus::Stage;
        if is_a_stage {
            drop_the_approach(&mut way);
        }
        let breach = way.iter().enumerate().find_map(|(nth, (_, how))| match how {
            Move::Breach(building) => Some((nth, *building)),
            Move::Walk | Move::Link(_) => None,
        });
        let mut corners: Vec<RouteCorner> = self.straighten(graph, &way[..breach.map_or(way.len(), |(nth, _)| nth)]);
        // Rounding can make the terrain refuse a step of the cost graph. The shortest route is taken then.
        let can_be_taken =
            |pair: &[RouteCorner]| pair[0].link.is_some() || self.navigator.can_move(pair[0].at, pair[1].at);
        if breach.is_none() && stage.is_found() && !corners.windows(2).all(can_be_taken) {
            return stage;
        }
        let is_whole: bool = breach.is_none() && !is_a_stage;
        if is_whole && corners.last().is_some_and(|last| last.at.xy != end.xy) {
            corners.push(RouteCorner::at(end));
        }
        let status: RouteStatus = if is_whole { RouteStatus::Found } else { RouteStatus::Stage };
        Route { status, corners, breach: breach.map(|(_, building)| building), work: stage.work }
    }

    /// The length of a route, and what the route costs on top of its length.
    pub fn measure(&self, corners: &[RouteCorner]) -> (f32, f32) {
        let mut length: f32 = 0.0;
        let mut surcharge: f32 = 0.0;
        for pair in corners.windows(2) {
            let (from, to) = (pair[0].at, pair[1].at);
            if let Some(link) = &pair[0].link {
                length += link.cost(self.navigator.agent);
            } else {
                length += from.xy.distance(to.xy);
                surcharge += self.surcharge(from, to);
            }
        }
        (length, surcharge)
    }

    /// Cuts a long route down to its first stage. The stage ends on ground that costs little, so that it forces nobody
    /// into a swamp, or else after four times the usual length.
    fn first_stage(&self, start: Location, mut route: Route) -> Route {
        /// The distance between the points at which a stage may end, in cells.
        const STEP: f32 = 8.0;
        let usual: f32 = self.navigator.agent.speeds.delay(None);
        let mut walked: f32 = 0.0;
        let mut at: Location = route.corners.first().map_or(start, |corner| corner.at);
        for nth in 1..route.corners.len() {
            let corner: Location = route.corners[nth].at;
            while route.corners[nth - 1].link.is_none() && at.xy != corner.xy {
                let Some(next) = self.navigator.walk(at, at.xy.move_towards(corner.xy, STEP).into()) else { break };
                let step: f32 = at.xy.distance(next.xy);
                if step == 0.0 {
                    break;
                }
                walked += step;
                let is_cheap = || self.surcharge(at, next) <= usual * step + NEGLIGIBLE_COST;
                if walked > STAGE && next.xy != corner.xy && (walked > 4.0 * STAGE || is_cheap()) {
                    route.corners.truncate(nth);
                    route.corners.push(RouteCorner::at(next));
                    return Route { status: RouteStatus::Stage, ..route };
                }
                at = next;
            }
            at = corner;
        }
        route
    }

    /// Turns the points of a way into a route's corners, and drops each point that a straight line can skip at no
    /// greater cost.
    fn straighten(&self, graph: &impl CostGraph, way: &[(Location, Move)]) -> Vec<RouteCorner> {
        const ROUNDING: f32 = 0.01;
        let mut corners: Vec<RouteCorner> = Vec::new();
        for (at, how) in way {
            if let (Move::Link(link), Some(start)) = (how, corners.last_mut()) {
                start.link = Some(link.clone());
            }
            while let [.., before, last] = &corners[..]
                && before.link.is_none()
                && last.link.is_none()
                && graph.is_clear(before.at, *at)
                && self.cost_of_walk(before.at, *at)
                    <= self.cost_of_walk(before.at, last.at) + self.cost_of_walk(last.at, *at) + ROUNDING
            {
                corners.pop();
            }
            corners.push(RouteCorner::at(*at));
        }
        corners
    }
}

/// Drops the last part of the way to a stage's end. That end lies on the shortest route, and a body should not leave a
/// road only to get there.
fn drop_the_approach(way: &mut Vec<(Location, Move)>) {
    const APPROACH: f32 = STAGE / 4.0;
    let end: Location = way[way.len() - 1].0;
    let start: Location = way[0].0;
    let is_worth_ending_at =
        |(at, _): &(Location, Move)| at.distance(end) >= APPROACH && at.distance(start) >= APPROACH;
    if let Some(last) = way.iter().rposition(is_worth_ending_at) {
        way.truncate(last + 1);
    }
}
