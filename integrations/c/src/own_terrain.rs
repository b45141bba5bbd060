//! A terrain that the game answers for, such as its engine's navmesh.

use crate::*;
use critters::{Agent, Danger, Line, Location, Passage, Route, RouteHints, Terrain};
use std::ffi::{c_char, c_void};

/// The species that a question is about. It lasts for the callback that is given it.
pub struct CrittersAgent(Agent);

/// A route that a callback is building. It lasts for that callback.
pub struct CrittersRoute {
    corners: Vec<(Location, Option<String>)>,
    work: u32,
    dangers: Vec<CrittersDanger>,
}

/// A body's move or a line of sight, which a terrain is asked about.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersQuestion {
    /// The species that moves or looks.
    pub agent: *const CrittersAgent,
    /// The body that is looked at, which must not block the line.
    pub target: u64,
    /// Where the move starts, at the feet, or the line, at the eyes.
    pub start: CrittersVec3,
    /// Where it ends.
    pub end: CrittersVec3,
    /// The radius that the body needs.
    pub radius: f32,
    /// The body's height.
    pub height: f32,
    /// The highest step that the body takes.
    pub climb: f32,
    /// A spot where the body got stuck among others, which a route should go round if it can.
    pub jam: CrittersSpot,
    /// Whether the end has no height of its own, so that any floor will do.
    pub any_floor: bool,
    /// Whether the species flies.
    pub flies: bool,
}

/// What a search for a route has come to.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrittersRouteKind {
    /// There is no way.
    None = 0,
    /// The corners lead to the end.
    Found = 1,
    /// The corners lead a part of the way, and the rest is asked for later.
    Stage = 2,
    /// The search goes on, and is asked about again.
    NotYet = 3,
}

/// The game's answers about its ground. Only `can_move` and `route` are needed. Each gets `user` first, and must not call the
/// minds. With the `threads` feature, several threads may ask at once.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CrittersTerrainCallbacks {
    /// Anything that the functions need. It must outlast the terrain.
    pub user: *mut c_void,
    /// Whether a body can go straight from the start to the end. If they are equal, whether it can stand there.
    pub can_move: Option<unsafe extern "C" fn(user: *mut c_void, question: *const CrittersQuestion) -> bool>,
    /// Gives the corners after the start to `critters_route_add`, and returns a `CrittersRouteKind`.
    pub route: Option<
        unsafe extern "C" fn(user: *mut c_void, question: *const CrittersQuestion, route: *mut CrittersRoute) -> u32,
    >,
    /// Whether nothing blocks the view. By default, what stops a body does.
    pub can_see: Option<unsafe extern "C" fn(user: *mut c_void, question: *const CrittersQuestion) -> bool>,
    /// Whether nothing stops a shot. By default, what blocks the view does.
    pub can_shoot: Option<unsafe extern "C" fn(user: *mut c_void, question: *const CrittersQuestion) -> bool>,
    /// Moves `at` from the end to the nearest point where the body can stand, or returns false.
    pub snap: Option<
        unsafe extern "C" fn(user: *mut c_void, question: *const CrittersQuestion, at: *mut CrittersVec3) -> bool,
    >,
    /// Moves `at` from the end to the floor on which a straight walk ends, or returns false. By default the ground is flat.
    pub walk: Option<
        unsafe extern "C" fn(user: *mut c_void, question: *const CrittersQuestion, at: *mut CrittersVec3) -> bool,
    >,
    /// Moves `at` down to the ground under it, for flyers. By default that is at the height 0.
    pub ground_under: Option<unsafe extern "C" fn(user: *mut c_void, at: *mut CrittersVec3)>,
    /// Moves `height` to the nearest at which a flyer can stay all the way, or returns false. By default the air is empty.
    pub altitude:
        Option<unsafe extern "C" fn(user: *mut c_void, question: *const CrittersQuestion, height: *mut f32) -> bool>,
    /// The factor on the body's speed at the start. By default it is 1.
    pub speed_factor: Option<unsafe extern "C" fn(user: *mut c_void, question: *const CrittersQuestion) -> f32>,
    /// A number that changes whenever the answers do.
    pub revision: Option<unsafe extern "C" fn(user: *mut c_void) -> u64>,
}

// The game vouches for its functions.
unsafe impl Sync for CrittersTerrainCallbacks {}

impl CrittersQuestion {
    fn new(agent: &CrittersAgent, [start, end]: [Location; 2], radius: f32) -> Self {
        Self {
            agent,
            target: CRITTERS_NOBODY,
            start: start.into(),
            end: CrittersVec3::new(end.position(), end.height().or(start.height()).unwrap_or(0.0)),
            radius: units(radius),
            height: units(agent.0.height()),
            climb: units(agent.0.climb()),
            jam: None.into(),
            any_floor: end.height().is_none(),
            flies: agent.0.flies().is_some(),
        }
    }
}

fn ask_about<T>(passage: Passage, ask: impl FnOnce(&CrittersQuestion) -> T) -> T {
    let agent = CrittersAgent(*passage.agent());
    ask(&CrittersQuestion {
        jam: passage.jam().into(),
        ..CrittersQuestion::new(&agent, [passage.start(), passage.end()], passage.radius())
    })
}

/// A point that the game has given, unless it is not finite.
fn finite(point: CrittersVec3) -> Option<Location> {
    [point.x, point.y, point.z].iter().all(|it| it.is_finite()).then(|| point.location())
}

type Test = unsafe extern "C" fn(*mut c_void, *const CrittersQuestion) -> bool;
type Search = unsafe extern "C" fn(*mut c_void, *const CrittersQuestion, *mut CrittersVec3) -> bool;

impl CrittersTerrainCallbacks {
    fn test_line(&self, test: Option<Test>, line: Line) -> bool {
        let agent = CrittersAgent(*line.agent());
        let question = CrittersQuestion {
            target: id_number(line.target()),
            ..CrittersQuestion::new(&agent, [line.start(), line.end()], 0.0)
        };
        test.or(self.can_see).or(self.can_move).is_some_and(|test| unsafe { test(self.user, &question) })
    }

    fn search(&self, search: Search, passage: Passage) -> Option<Location> {
        ask_about(passage, |question| {
            let mut at: CrittersVec3 = question.end;
            unsafe { search(self.user, question, &mut at) }.then_some(at).and_then(finite)
        })
    }

    fn find_route(&self, passage: Passage, dangers: Vec<CrittersDanger>) -> Route {
        let mut built = CrittersRoute { corners: Vec::new(), work: 0, dangers };
        let kind: u32 = ask_about(passage, |question| {
            self.route.map_or(0, |route| unsafe { route(self.user, question, &mut built) })
        });
        let corners = built.corners.iter().map(|(at, _)| *at);
        let route: Route = match kind {
            _ if kind == CrittersRouteKind::Found as u32 => Route::found(corners),
            _ if kind == CrittersRouteKind::Stage as u32 => Route::stage(corners),
            _ if kind == CrittersRouteKind::NotYet as u32 => Route::not_yet(),
            _ => Route::none(),
        };
        let links = built.corners.iter().enumerate().filter_map(|(nth, (_, kind))| Some((nth, kind.as_ref()?)));
        let route: Route = links.fold(route, |route, (nth, kind)| route.with_link(nth, kind));
        if built.work > 0 { route.costing(built.work) } else { route }
    }
}

impl Terrain for CrittersTerrainCallbacks {
    fn can_move(&self, passage: Passage) -> bool {
        ask_about(passage, |question| self.can_move.is_some_and(|test| unsafe { test(self.user, question) }))
    }

    fn can_see(&self, line: Line) -> bool {
        self.test_line(self.can_see, line)
    }

    fn can_shoot(&self, line: Line) -> bool {
        self.test_line(self.can_shoot, line)
    }

    fn snap(&self, passage: Passage) -> Option<Location> {
        match self.snap {
            Some(snap) => self.search(snap, passage),
            None => self.standing_room(passage).map(|_| passage.end()),
        }
    }

    fn walk(&self, passage: Passage) -> Option<Location> {
        let height: Option<f32> = passage.end().height().or(passage.start().height());
        match self.walk {
            Some(walk) => self.search(walk, passage),
            None => self
                .can_move(passage)
                .then(|| height.map_or(passage.end(), |height| Location::new(passage.to(), height))),
        }
    }

    fn route(&self, passage: Passage) -> Route {
        self.find_route(passage, Vec::new())
    }

    fn route_with(&self, passage: Passage, hints: &RouteHints) -> Route {
        let obstacles = hints.obstacles().map(|(at, radius)| Danger::new(at, radius, f32::INFINITY));
        self.find_route(passage, hints.dangers().iter().copied().chain(obstacles).map(Into::into).collect())
    }

    fn speed_factor(&self, passage: Passage) -> f32 {
        self.speed_factor.map_or(1.0, |ask| ask_about(passage, |question| unsafe { ask(self.user, question) }))
    }

    fn ground_under(&self, at: Location) -> Location {
        let Some(ask) = self.ground_under else { return at.position().into() };
        let mut point: CrittersVec3 = at.into();
        unsafe { ask(self.user, &mut point) };
        finite(point).unwrap_or(at)
    }

    fn altitude(&self, passage: Passage, wanted: f32) -> Option<f32> {
        let Some(ask) = self.altitude else { return Some(wanted.max(0.0)) };
        let mut height: f32 = units(wanted);
        let is_clear: bool = ask_about(passage, |question| unsafe { ask(self.user, question, &mut height) });
        (is_clear && height.is_finite()).then(|| metres(height))
    }

    fn revision(&self) -> u64 {
        self.revision.map_or(0, |ask| unsafe { ask(self.user) })
    }
}

/// Makes a terrain that asks the game's functions. The struct is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_terrain_new(
    callbacks: *const CrittersTerrainCallbacks,
    result: *mut *mut CrittersTerrain,
) -> CrittersStatus {
    guard(|| {
        let callbacks = *shared("callbacks", callbacks)?;
        if callbacks.can_move.is_none() || callbacks.route.is_none() {
            return invalid("a terrain needs `can_move` and `route`".to_owned());
        }
        give(result, || Ok(Ground::Own(callbacks).into_handle()))
    })
}

/// Adds a corner to a route. `link` is the kind of the link from it to the next corner, or null for a walk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_route_add(
    route: *mut CrittersRoute,
    corner: CrittersVec3,
    link: *const c_char,
) -> CrittersStatus {
    guard(|| {
        let Some(corner) = finite(corner) else { return invalid("`corner` must be finite".to_owned()) };
        let link: Option<String> = if link.is_null() { None } else { Some(utf8("link", link)?.to_owned()) };
        unique("route", route)?.corners.push((corner, link));
        Ok(())
    })
}

/// Says how much of the tick's budget for routes the search has taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_route_set_work(route: *mut CrittersRoute, work: u32) -> CrittersStatus {
    guard(|| {
        unique("route", route)?.work = work;
        Ok(())
    })
}

/// Gives the circles that a route should keep out of. One with an infinite cost is a body that stands still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_route_dangers(
    route: *mut CrittersRoute,
    first: *mut *const CrittersDanger,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let dangers: &[CrittersDanger] = &shared("route", route)?.dangers;
        give(count, || Ok(dangers.len() as u32))?;
        give(first, || Ok(dangers.as_ptr()))
    })
}

/// Gives whether a question is about the species of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_agent_is(
    agent: *const CrittersAgent,
    species: *const c_char,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("agent", agent)?.0.is(utf8("species", species)?))))
}

/// Gives whether the species takes links of a kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_agent_can_take(
    agent: *const CrittersAgent,
    kind: *const c_char,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("agent", agent)?.0.can_take(utf8("kind", kind)?))))
}

/// Gives the factor on the species' speed on a kind of ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_agent_speed_on(
    agent: *const CrittersAgent,
    kind: *const c_char,
    result: *mut f32,
) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("agent", agent)?.0.speed_on(utf8("kind", kind)?))))
}
