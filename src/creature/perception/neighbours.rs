//! The bodies around a creature.

use super::appraisal::Appraiser;
use super::contact::Contact;
use super::memory::{ContactKind, ContactRecord, Memory};
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::{Id, Location, SpatialHash};
use crate::bestiary::Side;
use crate::creature::world::{BodyState, PublicState, Relation, Role};
use arrayvec::ArrayVec;
use glam::Vec2;
use std::ops::ControlFlow;

/// A body near the creature, as steering sees it.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour<'a> {
    pub id: Id,
    pub at: Vec2,
    pub radius: f32,
    pub public: &'a PublicState,
    /// Whether the body makes way for nobody: a turret, an actor, or a creature that is rooted or on a link.
    pub is_fixed: bool,
    /// Whether the body is no enemy, and can make way.
    pub is_friend: bool,
    pub is_teammate: bool,
}

/// The few bodies that are nearest to a point.
pub(crate) type Neighbours<'a, const N: usize> = ArrayVec<Neighbour<'a>, N>;

impl<'a> Situation<'a> {
    /// Visits the members of the creature's own and allied teams that it can see within a distance. Each is sized up
    /// in full, so prefer [`for_each_moving_friend`](Self::for_each_moving_friend) where that is enough.
    pub fn for_each_friend(&self, within: f32, mut visit: impl FnMut(&Contact)) {
        let appraiser = Appraiser::new(self, Side::Friend);
        let middle = |friend: &BodyState| friend.at.raised(friend.height_at(0.5));
        self.for_each_ally(self.at.xy, within.min(self.species.give_up), |friend| {
            if friend.at.distance_squared(self.at) <= within * within && self.can_see(middle(friend)) {
                let mut record = ContactRecord::new(Memory::of(friend, ContactKind::Friend, self.now()));
                appraiser.appraise(&mut record);
                visit(&Contact::new(&record, self.world));
            }
        });
    }

    /// Visits the location of each other member of the creature's own and allied teams that is on the move within a
    /// distance of `centre`, whether it is in sight or not.
    pub fn for_each_moving_friend(&self, centre: Location, within: f32, mut visit: impl FnMut(Location)) {
        self.for_each_ally(centre.xy, within, |friend| {
            if friend.is_moving() {
                visit(friend.at);
            }
        });
    }

    /// Whether a body that makes way for nobody, such as a turret or a player, keeps the creature from standing at a
    /// location.
    pub fn is_occupied(&self, location: Location) -> bool {
        self.has_neighbour(location.xy, self.radius(), |other| other.is_fixed)
    }

    fn for_each_ally(&self, centre: Vec2, within: f32, mut visit: impl FnMut(&'a BodyState)) {
        for team in self.world.teams(self.body.team, Relation::Allied) {
            team.members.all_near(centre, within, |_, row| {
                let friend: &BodyState = &self.world.rows[*row as usize];
                if friend.is_body() && friend.id != self.id() {
                    visit(friend);
                }
            });
        }
    }

    /// Visits the things around the creature. In a dense crowd it takes several looks to get to them all, so that a look
    /// costs no more there. `visit` returns whether the thing took up any of the creature's attention.
    #[inline]
    pub(crate) fn look_over<T: Copy>(&self, things: &SpatialHash<T>, radius: f32, visit: impl FnMut(Vec2, &T) -> bool) {
        const MAX_VISITS: usize = 400;
        // A creature that fights may search on only every other look, and must not skip every other sample.
        let turn = || self.now() / self.world.look_period() / if self.top_conduct().fights { 2 } else { 1 };
        things.some_near(self.at.xy, radius, MAX_VISITS, turn, visit);
    }

    /// Visits the other bodies on the creature's floor whose edges are within `gap` of a point.
    #[inline]
    pub(crate) fn for_each_neighbour(&self, point: Vec2, gap: f32, mut visit: impl FnMut(Neighbour<'a>)) {
        /// Bodies cannot stand this densely unless they were put on one spot, and then any of them will do.
        const MAX_TOUCHING: usize = 1000;
        let bodies = &self.world.indexes.bodies;
        let mut visits: usize = 0;
        _ = bodies.all.near(point, gap + bodies.widest, |at, other| {
            if other.id != self.id()
                && at.distance_squared(point) < (gap + other.radius) * (gap + other.radius)
                && let Some(neighbour) = self.neighbour(other.id, at)
            {
                visit(neighbour);
                visits += 1;
                if visits == MAX_TOUCHING {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
    }

    /// Whether any of the bodies that [`for_each_neighbour`](Self::for_each_neighbour) visits passes a test.
    pub(crate) fn has_neighbour(&self, point: Vec2, gap: f32, test: impl Fn(&Neighbour) -> bool) -> bool {
        let mut is_found: bool = false;
        self.for_each_neighbour(point, gap, |other| is_found = is_found || test(&other));
        is_found
    }

    /// Fills `found` with the bodies whose edges are nearest to the creature's centre, and within `gap` of it.
    #[inline]
    pub(crate) fn find_neighbours<const N: usize>(&self, gap: f32, found: &mut Neighbours<'a, N>) {
        self.for_each_neighbour(self.at.xy, gap, |other| {
            if found.is_full() {
                replace_farthest(found, self.at.xy, other);
            } else {
                found.push(other);
            }
        });
    }

    /// A body as a neighbour, unless it is too high or too low to touch. Flyers rise and sink all the time, so they keep
    /// apart at greater differences of height.
    #[inline(always)]
    fn neighbour(&self, id: Id, at: Vec2) -> Option<Neighbour<'a>> {
        let body: &BodyState = &self.world.rows[id.row()];
        let species = self.world.species(body);
        let gap: f32 = if self.minds_heights { self.body.gap_to(body, body.at) } else { 0.0 };
        if gap > 0.0 && !(self.body.flies && body.flies && gap < PERCEPTION.airspace) {
            return None;
        }
        if self.minds_heights && self.world.steps_over(self.body, body) {
            return None;
        }
        let is_fixed: bool = species.def.speed == 0.0 || body.is_rooted() || body.role == Role::Actor || body.on_link;
        Some(Neighbour {
            id,
            at,
            radius: species.def.radius,
            public: &body.public,
            is_fixed,
            is_friend: !is_fixed && self.world.relation(self.body.team, body.team) != Relation::Enemy,
            is_teammate: body.team == self.body.team,
        })
    }
}

#[inline(never)]
fn replace_farthest<'a>(found: &mut [Neighbour<'a>], point: Vec2, other: Neighbour<'a>) {
    let edge = |body: &Neighbour| body.at.distance(point) - body.radius;
    let farthest = found.iter_mut().map(|each| (edge(each), each)).max_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((_, farthest)) = farthest.filter(|(farthest, _)| edge(&other) < *farthest) {
        *farthest = other;
    }
}
