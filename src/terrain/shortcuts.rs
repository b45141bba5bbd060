//! Routes by way of shortcuts: links that are quicker than the walk between their ends, such as teleporters.
//!
//! The searches for a route estimate by distance, so they count each link as at least that walk. Shortcuts are tried on
//! top of their result.

use super::cheapest::{NEGLIGIBLE_COST, WayCosts};
use super::link::Link;
use super::navigator::Navigator;
use super::passage::Passage;
use super::route::{Route, RouteCorner, RouteStatus};
use crate::base::{Location, sort_by_number};
use std::sync::Arc;

/// The most shortcuts that are tried for one walk, the most promising first.
const MAX_TRIED: usize = 3;
/// How often the walks to and from a shortcut are split by further shortcuts.
const MAX_DEPTH: u8 = 2;

/// A shortcut in one direction.
struct Shortcut<'a> {
    link: &'a Link,
    from: Location,
    to: Location,
    /// The least that the whole way can cost, if it leads along this shortcut.
    least_cost: f32,
}

/// The shortcuts among some links that might make a passage cost less than `bound`.
fn promising(links: &[Link], passage: Passage, bound: f32) -> impl Iterator<Item = Shortcut<'_>> {
    let Passage { from: start, to: end, agent, .. } = passage;
    let is_a_shortcut = move |link: &&Link| link.saving(&agent) > 0.0 && agent.can_take(&link.kind);
    let directions = move |link| {
        let &Link { from, to, both_ways, .. } = link;
        let cost: f32 = link.cost(&agent) - link.saving(&agent);
        [(from, to), (to, from)].into_iter().take(1 + usize::from(both_ways)).map(move |(from, to)| {
            let least_cost: f32 = start.xy.distance(from.xy) + cost + to.xy.distance(end.xy);
            Shortcut { link, from, to, least_cost }
        })
    };
    let usable: &[Link] = if agent.takes_links() && !agent.mobility.flies { links } else { &[] };
    usable.iter().filter(is_a_shortcut).flat_map(directions).filter(move |it| it.least_cost + NEGLIGIBLE_COST < bound)
}

/// Whether one of some links might be quicker than the straight way of a passage.
pub(super) fn may_beat_the_straight_way(links: &[Link], passage: Passage) -> bool {
    promising(links, passage, passage.from.xy.distance(passage.to.xy)).next().is_some()
}

/// Finds routes that take shortcuts where those pay.
pub(super) struct ShortcutRouter<'a> {
    pub links: &'a [Link],
    pub costs: WayCosts<'a>,
    /// The terrain's own search, which knows nothing of shortcuts.
    pub search: &'a dyn Fn(Passage) -> Route,
}

impl ShortcutRouter<'_> {
    #[inline]
    pub fn route(&self, passage: Passage) -> Route {
        if self.links.is_empty() { (self.search)(passage) } else { self.route_within(passage, MAX_DEPTH) }
    }

    fn route_within(&self, passage: Passage, depth: u8) -> Route {
        let mut best: Route = (self.search)(passage);
        if depth == 0 || !best.is_found() {
            return best;
        }
        let mut best_cost: f32 = self.cost(&best, passage.to);
        let mut shortcuts: Vec<Shortcut> = promising(self.links, passage, best_cost).collect();
        sort_by_number(&mut shortcuts, |shortcut| shortcut.least_cost);
        let mut work: u32 = best.work;
        for shortcut in shortcuts.iter().take(MAX_TRIED) {
            if shortcut.least_cost + NEGLIGIBLE_COST >= best_cost {
                break;
            }
            if let Some((route, cost)) = self.route_along(shortcut, passage, depth - 1, &mut work)
                && cost < best_cost
            {
                best = route;
                best_cost = cost;
            }
        }
        best.costing(work)
    }

    /// The route that leads along a shortcut, and its cost. Adds what the searches take to `work`.
    fn route_along(&self, shortcut: &Shortcut, passage: Passage, depth: u8, work: &mut u32) -> Option<(Route, f32)> {
        let navigator: Navigator = self.costs.navigator;
        let room_at = |end: Location| {
            navigator.standing_room(end, end).filter(|room| room.is_near(end, passage.radius + Link::SNAP))
        };
        let entry: Location = room_at(shortcut.from)?;
        let exit: Location = room_at(shortcut.to)?;
        let [mut before, after] = [(passage.from, entry), (exit, passage.to)].map(|(from, to)| {
            let walk: Route = self.route_within(Passage { from, to, ..passage }, depth);
            *work = work.saturating_add(walk.work);
            walk
        });
        if !before.is_found() || !after.is_found() {
            return None;
        }
        let along: f32 = shortcut.link.cost(navigator.agent) - shortcut.link.saving(navigator.agent);
        let cost: f32 = self.cost(&before, entry) + along + self.cost(&after, passage.to);
        if before.status == RouteStatus::Stage {
            return Some((before, cost));
        }
        before.corners.pop();
        before.corners.push(RouteCorner { at: entry, link: Some(Arc::new(shortcut.link.clone())) });
        before.corners.push(RouteCorner::at(exit));
        before.corners.extend(after.corners.into_iter().skip_while(|it| it.at == exit && it.link.is_none()));
        Some((Route { corners: before.corners, ..after }, cost))
    }

    /// What a route to a place costs. The part beyond a first stage counts as straight.
    fn cost(&self, route: &Route, to: Location) -> f32 {
        let (length, surcharge) = self.costs.measure(&route.corners);
        let links = route.corners.iter().filter_map(|corner| corner.link.as_ref());
        let saving: f32 = links.map(|link| link.saving(self.costs.navigator.agent)).sum();
        let breach: f32 = route.breach.and_then(|building| self.costs.hints.cost_to_break(building)).unwrap_or(0.0);
        let rest: f32 = route.corners.last().map_or(0.0, |last| last.at.xy.distance(to.xy));
        length + surcharge - saving + breach + rest
    }
}
