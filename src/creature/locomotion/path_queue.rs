//! The path queue finds routes for the creatures that asked, within a budget of counted work.
//!
//! Searches run a few at a time, on any thread, and each gets its share of the budget. Those going the same way share one.

use super::corridor::PathCorridor;
use super::parameters::PATH;
use super::path_following::RouteState;
use super::walk::Walk;
use super::way_costs::WayCosts;
use crate::base::{Id, Location, parallel};
use crate::creature::world::{BodyState, WorldState};
use crate::terrain::{Danger, Disc, NEGLIGIBLE_COST, Navigator, Route, RouteCorner, RouteHints, RouteStatus, Terrain};
use arrayvec::ArrayVec;
use std::sync::Arc;

/// The searches that run side by side. It does not depend on the threads, so neither does the result.
const ROUND: usize = 8;
/// What serving a creature costs apart from any search, and the least share that a search gets.
const MIN_WORK: u32 = 1;
const MIN_SHARE: u32 = 24;

#[derive(Clone, Debug)]
pub(crate) struct PathQueue {
    /// The work for one tick.
    pub budget: u32,
    /// The row to serve first, so that all get their turn when the budget is short.
    pub next: u32,
}

#[derive(Clone, Copy)]
struct Request<'a> {
    row: u32,
    /// The standing room nearest to the creature, and to its destination.
    from: Location,
    to: Location,
    costs: WayCosts<'a>,
    jam: Option<Location>,
}

/// The state of the path queue while it serves one tick's requests.
struct Service<'a> {
    walks: &'a mut [Walk],
    world: &'a WorldState,
    terrain: &'a dyn Terrain,
    work: u32,
    /// The searches of the next round, and then their answers.
    round: ArrayVec<(Request<'a>, Route), ROUND>,
    /// What the last round found.
    found: ArrayVec<(Request<'a>, PathCorridor), ROUND>,
    /// The requests that wait for the next round, and may share a route of it.
    held: Vec<Request<'a>>,
}

impl PathQueue {
    pub fn new(budget: u32) -> Self {
        Self { budget, next: 0 }
    }

    /// `rows` are those of the `walks` that wait, in rising order. `body` gives the body of one.
    pub fn serve<'a>(
        &mut self,
        rows: &mut [u32],
        walks: &mut [Walk],
        body: impl Fn(u32) -> &'a BodyState,
        world: &WorldState,
        terrain: &dyn Terrain,
    ) {
        rows.sort_unstable_by_key(|row| (!walks[*row as usize].path.route.is_urgent(), *row < self.next, *row));
        let mut service = Service {
            walks,
            world,
            terrain,
            work: 0,
            round: ArrayVec::new(),
            found: ArrayVec::new(),
            held: Vec::new(),
        };
        let mut rest: &[u32] = rows;
        let mut searches: usize = 0;
        loop {
            let may_search = service.work < self.budget;
            let mut is_open = true;
            for request in std::mem::take(&mut service.held) {
                is_open &= service.admit(request, may_search);
            }
            while is_open && let Some(&row) = rest.split_off_first() {
                is_open = service.admit(service.request(row, body(row)), may_search);
            }
            if service.round.is_empty() {
                break;
            }
            searches += service.round.len();
            let expected = searches as u64 * rows.len() as u64 / (rows.len() - rest.len()) as u64;
            service.run_round((self.budget / expected as u32).max(MIN_SHARE));
        }
        self.next = service.held.first().map_or(self.next, |request| request.row);
    }
}

impl Request<'_> {
    fn is_like(&self, other: &Self) -> bool {
        self.costs.navigator.agent.walks_as(other.costs.navigator.agent)
            && (self.costs.body.team, self.costs.outlook) == (other.costs.body.team, other.costs.outlook)
            && self.jam.or(other.jam).is_none()
            && self.from.distance(other.from) < PATH.same_way
            && self.to.distance(other.to) < PATH.same_way
    }
}

impl<'a> Service<'a> {
    fn request(&self, row: u32, body: &'a BodyState) -> Request<'a> {
        let path = &self.walks[row as usize].path;
        let costs = WayCosts::new(self.world, body, self.terrain, path.outlook);
        let from: Location = costs.navigator.standing_room(body.at, body.at).unwrap_or(body.at);
        Request { row, from, to: costs.standing_room(from, path.to).unwrap_or(from), costs, jam: path.jam }
    }

    /// Serves a request at once, puts it in the round, or holds it for the next. Returns whether there may be room for more.
    fn admit(&mut self, request: Request<'a>, may_search: bool) -> bool {
        self.work = self.work.saturating_add(MIN_WORK);
        if let Some(corridor) = self.shared(&request) {
            self.deliver(&request, corridor);
            return true;
        }
        let has_a_leader = self.round.iter().any(|(other, _)| other.is_like(&request));
        let is_taken = !has_a_leader && may_search && self.round.try_push((request, Route::none())).is_ok();
        if !is_taken {
            self.held.push(request);
        }
        has_a_leader || is_taken
    }

    /// The straight way, or a route that has just been found for another.
    fn shared(&self, request @ &Request { from, to, costs, jam, .. }: &Request) -> Option<PathCorridor> {
        let navigator: Navigator = costs.navigator;
        let joins = |a: Location, b: Location| {
            navigator.can_move(a, b) && !self.world.indexes.bodies.fixed.bar(a, b, navigator.radius())
        };
        let is_free = |a: Location, b: Location| costs.surcharge(a, b) <= NEGLIGIBLE_COST;
        // A flyer can be some way from the standing room `from`, and only a route of its own leads there first.
        let start: Location = costs.body.at;
        if jam.is_none() && from.distance(to) < PATH.same_way && joins(start, to) && is_free(start, to) {
            return Some(PathCorridor::new(Arc::default(), to));
        }
        let fits = |(other, corridor): &&(Request<'a>, PathCorridor)| {
            let is_fair = |a: Location, b: Location| a.xy.distance(b.xy) < PATH.beside || is_free(a, b);
            let ends: [(Location, Location); 2] = [(start, corridor.point(0)), (other.to, to)];
            other.is_like(request) && ends.into_iter().all(|(a, b)| joins(a, b) && is_fair(a, b))
        };
        let (_, corridor) = self.found.iter().find(fits)?;
        Some(PathCorridor {
            end: if corridor.is_stage || corridor.breach.is_some() { corridor.end } else { to },
            ..corridor.clone()
        })
    }

    fn run_round(&mut self, budget: u32) {
        let obstacles = &self.world.indexes.bodies.fixed.all;
        parallel::for_each_job(&mut self.round, |(request, route)| *route = search(request, obstacles, budget));
        self.found.clear();
        for (request, Route { status, corners, breach, work }) in self.round.take() {
            self.work = self.work.saturating_add(work);
            let path = &mut self.walks[request.row as usize].path;
            path.jam = request.jam;
            path.put_off = if matches!(status, RouteStatus::NotYet) { path.put_off.saturating_add(1) } else { 0 };
            let corridor = match status {
                RouteStatus::NotYet if u32::from(path.put_off) < self.world.clock.ticks(PATH.search_time) => continue,
                // With no route at all, the corridor ends where the creature stands, and so its goal fails.
                RouteStatus::NotYet | RouteStatus::None => PathCorridor::new(Arc::default(), request.costs.body.at),
                RouteStatus::Found | RouteStatus::Stage => {
                    let corners: Arc<[RouteCorner]> =
                        corners.into_iter().filter(|corner| corner.at.is_sane()).collect();
                    // A stage that leads nowhere is taken as a whole route, which it will then fail to follow.
                    let leads_on = |end: &Location| {
                        breach.is_some() || end.distance(request.from) > request.costs.navigator.radius()
                    };
                    let end =
                        corners.last().filter(|_| status == RouteStatus::Stage).map(|end| end.at).filter(leads_on);
                    let corridor = PathCorridor {
                        is_stage: end.is_some() && breach.is_none(),
                        breach,
                        ..PathCorridor::new(corners, end.unwrap_or(request.to))
                    };
                    self.found.push((request, corridor.clone()));
                    corridor
                }
            };
            self.deliver(&request, corridor);
        }
    }

    fn deliver(&mut self, request: &Request, corridor: PathCorridor) {
        let walk = &mut self.walks[request.row as usize];
        walk.path.danger = corridor.danger_ahead(&request.costs);
        walk.path.falls_short = !corridor.is_stage
            && corridor.breach.is_none()
            && !request.costs.navigator.reaches(corridor.end, walk.path.to);
        walk.path.route = RouteState::Following(corridor);
        walk.path.revision = self.world.revision(self.terrain);
        walk.interrupt();
    }
}

/// Asks the terrain for a route. If there is no way round everything, the jam is left out, and then the obstacles. If no
/// way can be broken either, the route leads as near as the creature can get.
fn search(request: &mut Request, mut obstacles: &[Disc], budget: u32) -> Route {
    let navigator: Navigator = request.costs.navigator;
    let dangers: &[Danger] = &request.costs.dangers_between(request.from, request.to);
    let mut breakable: Vec<(Id, f32)> = request.costs.breakable();
    let mut work = 0_u32;
    loop {
        let passage = navigator.passage(request.from, request.to).around(request.jam);
        let route =
            navigator.terrain.route_with(passage, &RouteHints { obstacles, dangers, breakable: &breakable, budget });
        work = work.saturating_add(route.work);
        if route.status != RouteStatus::None {
            return route.costing(work);
        }
        if request.jam.take().is_none() && std::mem::take(&mut obstacles).is_empty() {
            if std::mem::take(&mut breakable).is_empty() {
                return route.costing(work);
            }
            request.to = navigator.standing_room(request.from, request.to).unwrap_or(request.from);
        }
    }
}
