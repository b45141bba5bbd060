//! The path queue finds routes for the creatures that asked, within a budget of counted work.
//!
//! Searches run a few at a time, on any thread, and each gets its share of the budget. Those going the same way share one.

use super::corridor::PathCorridor;
use super::parameters::PATH;
use super::path_following::RouteState;
use super::walk::Walk;
use crate::base::{Location, parallel};
use crate::creature::world::{BodyState, WorldState};
use crate::terrain::{Navigator, Disc, Route, RouteCorner, RouteHints, RouteStatus, Terrain};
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
    /// Where the creature is, and the standing room nearest to there and to its destination.
    at: Location,
    from: Location,
    to: Location,
    navigator: Navigator<'a>,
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
        self.navigator.agent.walks_as(other.navigator.agent)
            && self.jam.or(other.jam).is_none()
            && self.from.distance(other.from) < PATH.same_way
            && self.to.distance(other.to) < PATH.same_way
    }
}

impl<'a> Service<'a> {
    fn request(&self, row: u32, body: &BodyState) -> Request<'a> {
        let path = &self.walks[row as usize].path;
        let navigator: Navigator = self.world.navigator(body, self.terrain);
        let from = navigator.standing_room(body.at, body.at).unwrap_or(body.at);
        Request {
            row,
            at: body.at,
            from,
            to: navigator.standing_room(from, path.to).unwrap_or(from),
            navigator,
            jam: path.jam,
        }
    }

    /// Serves a request at once, puts it in the round, or holds it for the next. Returns whether there may be room for more.
    fn admit(&mut self, request: Request<'a>, may_search: bool) -> bool {
        self.work = self.work.saturating_add(MIN_WORK);
        if let Some(corridor) = self.shared(&request) {
            self.deliver(request.row, corridor);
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
    fn shared(&self, request @ &Request { from, to, navigator, jam, .. }: &Request) -> Option<PathCorridor> {
        let joins = |a: Location, b: Location| {
            navigator.can_move(a, b) && !self.world.indexes.bodies.fixed.bar(a, b, navigator.radius())
        };
        if jam.is_none() && from.distance(to) < PATH.same_way && joins(from, to) {
            return Some(PathCorridor::new(Arc::default(), to));
        }
        let fits = |(other, corridor): &&(Request<'a>, PathCorridor)| {
            other.is_like(request) && joins(from, corridor.point(0)) && joins(other.to, to)
        };
        let (_, corridor) = self.found.iter().find(fits)?;
        Some(PathCorridor { end: if corridor.is_stage { corridor.end } else { to }, ..corridor.clone() })
    }

    fn run_round(&mut self, budget: u32) {
        let obstacles = &self.world.indexes.bodies.fixed.all;
        parallel::for_each_job(&mut self.round, |(request, route)| *route = search(request, obstacles, budget));
        self.found.clear();
        for (request, Route { status, corners, work, .. }) in self.round.take() {
            self.work = self.work.saturating_add(work);
            let path = &mut self.walks[request.row as usize].path;
            path.jam = request.jam;
            path.put_off = if matches!(status, RouteStatus::NotYet) { path.put_off.saturating_add(1) } else { 0 };
            let corridor = match status {
                RouteStatus::NotYet if u32::from(path.put_off) < self.world.clock.ticks(PATH.search_time) => continue,
                // With no route at all, the corridor ends where the creature stands, and so its goal fails.
                RouteStatus::NotYet | RouteStatus::None => PathCorridor::new(Arc::default(), request.at),
                RouteStatus::Found | RouteStatus::Stage => {
                    let corners: Arc<[RouteCorner]> =
                        corners.into_iter().filter(|corner| corner.at.is_sane()).collect();
                    // A stage that leads nowhere is taken as a whole route, which it will then fail to follow.
                    let leads_on = |end: &Location| end.distance(request.from) > request.navigator.radius();
                    let end =
                        corners.last().filter(|_| status == RouteStatus::Stage).map(|end| end.at).filter(leads_on);
                    let corridor = PathCorridor {
                        is_stage: end.is_some(),
                        ..PathCorridor::new(corners, end.unwrap_or(request.to))
                    };
                    self.found.push((request, corridor.clone()));
                    corridor
                }
            };
            self.deliver(request.row, corridor);
        }
    }

    fn deliver(&mut self, row: u32, corridor: PathCorridor) {
        let walk = &mut self.walks[row as usize];
        walk.path.route = RouteState::Following(corridor);
        walk.path.revision = self.world.revision(self.terrain);
        walk.interrupt();
    }
}

/// Asks the terrain for a route. If there is no way round everything, the jam is left out, and then the obstacles.
fn search(request: &mut Request, mut obstacles: &[Disc], budget: u32) -> Route {
    let mut work = 0_u32;
    loop {
        let passage = request.navigator.passage(request.from, request.to).around(request.jam);
        let route = request.navigator.terrain.route_with(passage, &RouteHints { obstacles, budget, ..RouteHints::NONE });
        work = work.saturating_add(route.work);
        let is_barred = matches!(route.status, RouteStatus::None);
        if !(is_barred && (request.jam.take().is_some() || !std::mem::take(&mut obstacles).is_empty())) {
            return route.costing(work);
        }
    }
}
