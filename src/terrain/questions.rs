//! The `Terrain` trait: the questions that creatures put to the ground.

use super::line::Line;
use super::link::Link;
use super::passage::Passage;
use super::route::{Route, RouteHints};
use crate::base::Location;

/// What creatures need to know about the ground. Implement it to use any navmesh of your own. [`Grid`](crate::Grid)
/// and, with the `navmesh` feature, `NavMesh` are ready-made.
///
/// Answers must depend only on the question and on the terrain's state, or the simulation is not deterministic.
pub trait Terrain: Sync {
    /// Whether a body can go in a straight line from the passage's start to its end. If they are equal, whether it can
    /// stand there.
    ///
    /// Where there are floors above floors, the walk must also end on the floor of [`Passage::end`], if that has a
    /// height.
    fn can_move(&self, passage: Passage) -> bool;

    /// Whether nothing blocks the view along a line. By default, whatever stops a body also blocks the view.
    fn can_see(&self, line: Line) -> bool {
        self.can_move(Passage::new(line.from, line.to, 0.0).by(line.agent))
    }

    /// Whether nothing stops a shot. By default, the same as [`can_see`](Self::can_see).
    fn can_shoot(&self, line: Line) -> bool {
        self.can_see(line)
    }

    /// The point nearest to the passage's end where the body can stand. That is the end itself, if the body can stand
    /// there.
    ///
    /// A terrain that knows which of its parts are connected should return only points that can be reached from the
    /// passage's start. Creatures then get as near as they can to a place that is out of reach.
    ///
    /// The default searches nowhere: it gives the end if the body [can stand](Self::can_move) there, and otherwise
    /// `None`. A flat terrain should override this method, and a terrain with heights [`snap`](Self::snap) instead.
    fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
        self.can_move(Passage { from: passage.to, ..passage }).then(|| passage.to())
    }

    /// The point of [`standing_room`](Self::standing_room) together with its height. Creatures call this method, so a
    /// terrain that has heights should override it.
    fn snap(&self, passage: Passage) -> Option<Location> {
        self.standing_room(passage).map(|room| passage.to.with_xy(room.into()))
    }

    /// Where a body ends up if it goes in a straight line, or `None` if it [cannot](Self::can_move). A terrain that has
    /// heights gives the height of the floor at that point.
    fn walk(&self, passage: Passage) -> Option<Location> {
        self.can_move(passage).then(|| passage.to.or_height_of(passage.from))
    }

    /// Finds a route from the passage's start to its end.
    fn route(&self, passage: Passage) -> Route;

    /// Finds a route, taking the hints into account. Creatures call this method, from several threads at once with the
    /// `threads` feature. By default it calls [`route`](Self::route).
    fn route_with(&self, passage: Passage, _hints: &RouteHints) -> Route {
        self.route(passage)
    }

    /// The factor on the body's speed at the passage's start, by the kind of ground there and
    /// [`Agent::speed_on`](crate::Agent::speed_on). Creatures ask only if their species has a `speed_on`.
    fn speed_factor(&self, _passage: Passage) -> f32 {
        1.0
    }

    /// How much longer the straight way takes than it would on the species' best ground, in cells of that ground. A
    /// creature whose species has a `speed_on` asks this before it leaves out a route, or cuts a corner of one.
    fn delay(&self, _passage: Passage) -> f32 {
        0.0
    }

    /// Whether a link, such as a teleporter, might be quicker than the straight way. A creature whose species has `links`
    /// asks this before it leaves out a route.
    fn may_have_a_shortcut(&self, _passage: Passage) -> bool {
        false
    }

    /// A jump from the passage's start to the standing room nearest to its end, for a body that [can jump](crate::Agent::jump) and
    /// uses an ability to dash. It may cross a gap of any width. By default there is none.
    fn leap(&self, _passage: Passage) -> Option<Link> {
        None
    }

    /// The ground straight under a point in the air. A [flyer](crate::Agent::flies) counts as being there for its orders and
    /// passages, so [`can_move`](Self::can_move) should accept whatever it can fly over. By default the ground is flat, and
    /// at the height 0.
    fn ground_under(&self, at: Location) -> Location {
        at.xy.into()
    }

    /// The height nearest to `wanted` at which a flyer's feet can stay all the way from above the passage's start to above
    /// its end, or `None` if no one height will do. By default the air is empty.
    fn altitude(&self, _passage: Passage, wanted: f32) -> Option<f32> {
        Some(wanted.max(0.0))
    }

    /// A number that changes whenever the terrain's answers do, for example when a door closes.
    fn revision(&self) -> u64 {
        0
    }

    /// Whether the whole square that extends `radius` to each side of the passage's start is one floor, free for
    /// bodies, sight and shots. This is only a short cut that saves many other queries: `false`, the default, is always
    /// safe.
    fn is_open(&self, _area: Passage) -> bool {
        false
    }

    /// Whether nothing stops a body anywhere within `radius` of the passage's start. Sight and shots may be blocked,
    /// and the floor may slope. Like [`is_open`](Self::is_open), which it calls by default, this is only a short cut.
    fn has_room(&self, area: Passage) -> bool {
        self.is_open(area)
    }
}
