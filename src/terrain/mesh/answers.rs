//! How a navmesh answers the questions of the `Terrain` trait.

use super::NavMesh;
use super::air::Air;
use super::bypass::ObstacleBypass;
use super::connectivity::Connectivity;
use super::cost_graph::MeshCostGraph;
use super::crossings::Crossings;
use super::layer::MeshLayer;
use super::level::point_of;
use super::locate::MeshPoint;
use super::search::PolygonSearch;
use crate::base::{Location, Rect};
use crate::terrain::cheapest::WayCosts;
use crate::terrain::fixtures::PlacedObstacle;
use crate::terrain::shortcuts::{ShortcutRouter, may_beat_the_straight_way};
use crate::terrain::{Agent, Disc, Line, Link, Navigator, Passage, Route, RouteHints, RouteStatus, Terrain};

impl Terrain for NavMesh {
    fn can_move(&self, passage: Passage) -> bool {
        self.walk(passage).is_some()
    }

    fn walk(&self, passage: Passage) -> Option<Location> {
        let layer: &MeshLayer = self.layer_for_passage(&passage)?;
        let on_foot: Option<Location> = walk_on(layer, &passage);
        if on_foot.is_none() && passage.agent.mobility.flies { self.fly(&passage) } else { on_foot }
    }

    fn can_see(&self, line: Line) -> bool {
        let Line { from, to, ref agent, .. } = line;
        if !(from.is_sane() && to.is_sane()) {
            return false;
        }
        let has_heights: bool = from.height().is_some() && to.height().is_some();
        let [from, to] = if has_heights { [from, to] } else { self.lifted(from, to, agent) };
        let meets_an_obstacle: bool =
            self.fixtures.has_obstacles() && self.first_obstacle(from, to, |it| it.stops_sight).is_some();
        !meets_an_obstacle && self.geometry.is_clear(point_of(from), point_of(to))
    }

    fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
        self.snap(passage).map(|room| room.position())
    }

    fn snap(&self, passage: Passage) -> Option<Location> {
        let layer: &MeshLayer = self.layer_for_passage(&passage)?;
        let connectivity: &Connectivity = self.connectivity(layer, &passage.agent);
        if passage.agent.mobility.flies {
            let [from, to] =
                [passage.from, passage.to].map(|end| if end.height().is_some() { self.ground_under(end) } else { end });
            let start: MeshPoint = self.landing(layer, from)?;
            if from == to {
                return Some(start.at);
            }
            return Some(layer.snap(connectivity, start, &Passage { to, ..passage })?.at);
        }
        let start = layer.standing_at(passage.from).or_else(|| layer.nearest(passage.from, passage.from, |_| true))?;
        Some(layer.snap(connectivity, start, &passage)?.at)
    }

    fn route(&self, passage: Passage) -> Route {
        self.route_with(passage, &RouteHints::NONE)
    }

    fn route_with(&self, passage: Passage, hints: &RouteHints) -> Route {
        let costs = WayCosts { navigator: Navigator { terrain: self, agent: &passage.agent }, hints };
        ShortcutRouter { links: &self.links, costs, search: &|passage| self.search(passage, costs) }.route(passage)
    }

    fn may_have_a_shortcut(&self, passage: Passage) -> bool {
        may_beat_the_straight_way(&self.links, passage)
    }

    fn speed_factor(&self, passage: Passage) -> f32 {
        self.fixtures.speed_factor(passage.from, &passage.agent)
    }

    fn delay(&self, passage: Passage) -> f32 {
        self.fixtures.delay(passage.from, passage.to.or_height_of(passage.from), &passage.agent)
    }

    fn leap(&self, passage: Passage) -> Option<Link> {
        /// The farthest that a leap lands from where it is aimed, in metres.
        const MISS: f32 = 1.0;
        let layer: &MeshLayer = self.layer_for_passage(&passage)?;
        let end: MeshPoint = layer.locate(passage.to, MISS, |_| true)?;
        let crossings = Crossings { air: self.air(layer.size), mobility: passage.agent.mobility };
        crossings.jump(layer.standing_at(passage.from)?.at, end.at)
    }

    fn ground_under(&self, at: Location) -> Location {
        if at.is_sane() { self.geometry.ground_under(at) } else { at }
    }

    fn altitude(&self, passage: Passage, wanted: f32) -> Option<f32> {
        /// A way of up to this length that has no room for level flight, as a low stair has, is flown along the floor.
        const STEP: f32 = 1.0;
        let layer: &MeshLayer = self.layer_for_passage(&passage).filter(|_| wanted.is_finite())?;
        let along_the_floor = || {
            let end: Location = walk_on(layer, &passage).filter(|end| end.xy.distance(passage.from.xy) <= STEP)?;
            Some(end.height_or_zero().max(passage.from.height_or_zero()))
        };
        let level: Option<Location> = self.air(passage.agent.size).level_flight(passage.from, passage.to, wanted);
        level.and_then(|end| end.height()).or_else(along_the_floor)
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn has_room(&self, area: Passage) -> bool {
        let Some(layer) = self.layer_for_passage(&area) else { return false };
        let on_mesh = layer.standing_at(area.from).filter(|on_mesh| on_mesh.at.xy == area.from.xy);
        on_mesh.is_some_and(|on_mesh| layer.has_room(on_mesh, area.radius - area.agent.radius()))
    }
}

/// Where a straight walk on a layer ends, if it can be walked.
#[inline]
fn walk_on(layer: &MeshLayer, passage: &Passage) -> Option<Location> {
    let end: MeshPoint = layer.walk(layer.standing_at(passage.from)?, passage.to.xy)?;
    let extra: f32 = passage.radius - layer.size.radius;
    (end.at.floor_gap(passage.to) == 0.0 && (extra <= 0.0 || layer.has_room(end, extra))).then_some(end.at)
}

impl NavMesh {
    /// The two ends of a line. One without a height is put at the eyes of a body that stands there.
    #[cold]
    fn lifted(&self, from: Location, to: Location, agent: &Agent) -> [Location; 2] {
        /// An end without a height is taken to be at least this far above its floor.
        const LOWEST: f32 = 0.5;
        let lift = |end: Location, other: Location| {
            let floor = || Some(self.layer_for(agent).nearest(end, other, |_| true)?.at);
            let on_floor = || floor().map_or(end, |floor| floor.with_xy(end.xy).raised(agent.eye_height().max(LOWEST)));
            if end.height().is_some() { end } else { on_floor() }
        };
        [lift(from, to), lift(to, from)]
    }

    /// The ground under the end of a straight flight, or `None` if the way cannot be flown. A passage that asks for
    /// more room than the body's radius is refused, because the air is tested for that radius only.
    #[inline(never)]
    fn fly(&self, &Passage { from, to, radius, ref agent, .. }: &Passage) -> Option<Location> {
        let cruise: f32 = from.height().filter(|_| radius <= agent.radius())? + agent.cruise;
        Some(self.ground_under(self.air(agent.size).level_flight(from, to, cruise)?))
    }

    /// The mesh point under a flyer, or else the nearest on any floor that it can fly straight to.
    fn landing(&self, layer: &MeshLayer, at: Location) -> Option<MeshPoint> {
        /// A point within this many metres is tested for a clear flight. A farther one is accepted untested.
        const TRIED: f32 = 12.0;
        let air: Air = self.air(layer.size);
        let can_fly_to =
            |end: Location| end.xy.distance(at.xy) > TRIED || air.level_flight(at, end, at.height_or_zero()).is_some();
        let flown = || layer.nearest(at.xy.into(), at, |id| can_fly_to(layer.nearest_in(id, at.xy).at));
        layer.standing_at(at).or_else(flown).or_else(|| layer.nearest(at, at, |_| true))
    }

    /// The layer to query for a passage, or `None` if an end of the passage is not finite or is too large.
    #[inline]
    fn layer_for_passage(&self, passage: &Passage) -> Option<&MeshLayer> {
        (passage.from.is_sane() && passage.to.is_sane()).then(|| self.layer_for(&passage.agent))
    }

    /// Where a line first meets an obstacle that `counts` accepts, from 0 at `from` to 1 at `to`.
    pub(super) fn first_obstacle(
        &self,
        from: Location,
        to: Location,
        counts: impl Fn(&PlacedObstacle) -> bool,
    ) -> Option<f32> {
        let near = self.fixtures.obstacles_over(Rect::around([from.xy, to.xy]));
        let met = near.filter_map(|obstacle| obstacle.shape.crossing(from, to, 0.0).filter(|_| counts(obstacle)));
        met.map(|[enter, _]| enter).reduce(f32::min)
    }
}

impl NavMesh {
    /// The cheapest route for a passage, with each link counted as at least the walk between its ends.
    fn search(&self, passage: Passage, costs: WayCosts) -> Route {
        let Passage { from, to, radius, agent, .. } = passage;
        let Some(layer) = self.layer_for_passage(&passage) else { return Route::none() };
        let connectivity: &Connectivity = self.connectivity(layer, &agent);
        let breaks: bool = !costs.hints.breakable.is_empty();
        let on_a_floor = || self.snap(Passage { breaks, ..passage }).map_or(to, |room| room.with_xy(to.xy));
        let goal: Location = if to.height().is_some() { to } else { on_a_floor() };
        let Some((start, goal)) = layer.standing_at(from).zip(layer.standing_at(goal)) else { return Route::none() };
        let may_connect = |ignores_buildings: bool| {
            let [own, other] = [start, goal].map(|end| connectivity.island(layer, end.polygon, ignores_buildings));
            own == other || agent.takes_links() || !agent.mobility.keeps_to_the_floor()
        };
        if !may_connect(breaks) {
            return Route::none();
        }
        let obstacles: &[Disc] = &passage.discs_to_avoid(costs.hints.obstacles, |own| own + radius);

        let mut search = PolygonSearch { layer, connectivity, agent: &agent, obstacles, work: 0 };
        let found = if may_connect(false) { search.run(start, goal) } else { None };
        let mut route =
            found.map_or_else(Route::none, |corners| Route::new(RouteStatus::Found, corners)).costing(search.work);
        if costs.can_matter() {
            let graph = MeshCostGraph { layer, connectivity, fixtures: &self.fixtures, costs };
            route = costs.cheapest(&graph, start.at, goal.at, route);
        }
        if obstacles.is_empty() || !route.is_found() {
            return route;
        }
        let mut bypass = ObstacleBypass { layer, obstacles, work: route.work };
        let corners = bypass.apply(std::mem::take(&mut route.corners));
        corners.map_or_else(Route::none, |corners| Route { corners, ..route }).costing(bypass.work)
    }
}
