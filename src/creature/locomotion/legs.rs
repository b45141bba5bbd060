//! Choosing the next leg of the walk among a ring of random points.
//!
//! Routes, crowding, danger and tactics are all terms in a point's rating. Legs lean to alternate sides, as far as
//! `wander` says.

use super::danger::is_cover;
use super::flight::dives_at;
use super::parameters::WALK;
use super::path_following::Path;
use super::rating::{obstruction, rate, rate_ground};
use super::request::WalkRequest;
use super::weave::Swing;
use crate::base::Location;
use crate::base::plane::{at_most, between, in_disc};
use crate::bestiary::Tactic;
use crate::creature::decision::{Band, Bearing, LANES, Ratings};
use crate::creature::perception::{Contact, Neighbours, Situation};
use crate::creature::tactics::NearbyHazards;
use crate::creature::world::BodyState;
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

/// The lanes of a batch: the points of the ring, then the leg straight for the guide, then standing still.
pub(super) const SAMPLES: usize = LANES - 2;
pub(super) const DIRECT: usize = SAMPLES;
pub(crate) const STAND: usize = SAMPLES + 1;

/// The rotation to each point of the ring from its first one. The last two lanes have none.
const RING: [Vec2; LANES] = {
    let step = Vec2::new(0.900_968_9, 0.433_883_73);
    let mut ring: [Vec2; LANES] = [Vec2::ZERO; LANES];
    ring[0] = Vec2::X;
    let mut lane: usize = 1;
    while lane < SAMPLES {
        let Vec2 { x, y } = ring[lane - 1];
        ring[lane] = Vec2::new(x * step.x - y * step.y, x * step.y + y * step.x);
        lane += 1;
    }
    ring
};

/// The rating of a leg that is out of the running.
const DROPPED: f32 = f32::MIN;
/// A leg is rated against this many of the nearest bodies.
const MAX_NEIGHBOURS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Leg {
    #[default]
    Stand,
    /// Straight for the guide, wherever that moves.
    Direct,
    To(Vec2),
    /// Away from a jam, whatever the ratings say.
    Back(Vec2),
}

/// The last ring of points, kept in few bytes for an explanation.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ring {
    pub centre: Vec2,
    /// The first point, as an offset from the centre.
    pub first: Vec2,
    /// A bit for each point that was rated above standing still, and was not found to be blocked.
    pub kept: u16,
}

impl Ring {
    /// Each point, and whether it was kept.
    pub fn points(self) -> impl Iterator<Item = (Vec2, bool)> {
        let lanes = 0..if self.first == Vec2::ZERO { 0 } else { SAMPLES };
        lanes.map(move |lane| (self.centre + RING[lane].rotate(self.first), self.kept >> lane & 1 == 1))
    }
}

/// A manner of walking.
#[derive(Clone, Copy)]
struct Gait {
    /// The shortest and the longest time of a leg, in seconds.
    seconds: (f32, f32),
    /// The tangent of a leg's lean at full `wander`.
    lean: f32,
}

/// One search for the next leg.
pub(super) struct LegSearch<'a> {
    pub request: &'a WalkRequest<'a>,
    /// The goal's own band, or the next corner of the route to that.
    pub band: &'a Band,
    /// The point of the band to head for.
    pub guide: Location,
    pub path: &'a Path,
    pub hazards: &'a NearbyHazards,
    pub swing: Option<Swing>,
}

pub(super) struct NextLeg {
    pub leg: Leg,
    pub seconds: f32,
    pub ring: Ring,
}

/// The legs that are in the running. Their offsets are headings, and their values are in legs of progress.
struct Candidates {
    ratings: Ratings,
    /// How much better than standing still each leg is, before the sway has had its say.
    gains: [f32; LANES],
    /// The length of each leg of the ring, and of the one straight for the guide.
    length: f32,
    direct_length: f32,
}

impl LegSearch<'_> {
    /// `leans_left` is the side of the last leg, and becomes that of this one.
    #[inline]
    pub fn choose(&self, leans_left: &mut bool, rng: &mut Pcg32) -> NextLeg {
        let WalkRequest { me, act, speed, .. } = *self.request;
        let shooter: Option<&Contact> =
            if me.wander > 0.0 { me.enemies().iter().find(is_shooting_at_me) } else { None };
        let bearing: Bearing = self.band.bearing(me.at.xy);
        let is_outside: bool = bearing.miss > 0.0;
        let gait: Gait = self.gait(bearing.miss, shooter.is_some() || self.swing.is_some());
        let (shortest, longest) = gait.seconds;
        // A flyer circles while it is above its target, and so also gets off whatever is in the way of a dive.
        let is_circling: bool = me.body.flies && dives_at(self.request.goal).is_some_and(|it| it.height_gap() > 0.0);
        let mut length: f32 = at_most(speed * (shortest + (longest - shortest) * rng.random::<f32>()), WALK.max_leg);
        if is_circling && !is_outside {
            // A fast flyer's usual legs would all end outside a narrow band, and it would hover instead of circling.
            length = at_most(length, self.band.far + me.radius());
        }
        let (forward, remaining) = (self.guide.xy - me.at.xy).normalize_and_length();
        let direct_length: f32 = if is_outside { at_most(remaining, length) } else { 0.0 };
        let is_dodging: bool = self.swing.is_some() || (shooter.is_some() && me.species.uses(Tactic::Dodge));
        let is_restless: bool = act.restless || is_dodging || is_circling;

        // The walk straightens up before a corner or the destination.
        let room: f32 = if is_outside { between(remaining / length - 1.0, 0.0, 1.0) } else { f32::from(is_restless) };
        let room_to_lean: f32 = self.request.room_to_lean();
        let across: Vec2 =
            if is_outside { forward } else { (-bearing.offset).normalize_or(Vec2::X) }.perp() * room * room_to_lean;
        let mut sway: Vec2 = across * WALK.lean_to_flank * me.known.overview.flank;
        let first: Vec2;
        if let Some(swing) = &self.swing {
            sway += swing.sway(self.request, forward);
            // The ring is turned so that one of its points is the ideal swing.
            first = forward * direct_length / length + sway;
        } else {
            first = in_disc(rng);
            *leans_left ^= shooter.is_none() || rng.random::<f32>() >= WALK.feint;
            let side: f32 = if *leans_left { 1.0 } else { -1.0 };
            // A slow turner leans no further than it can swing back within a leg.
            let lean: f32 = at_most(gait.lean, shortest / me.species.about_turn);
            sway += across * (me.wander * lean * (0.5 + rng.random::<f32>()) * side);
        }
        let first: Vec2 = first.normalize_or(Vec2::X) * length;

        let worth_of_standing: f32 = match (is_outside, is_restless) {
            (true, _) => -WALK.worth_a_detour,
            (false, true) => -WALK.worth_a_step,
            (false, false) => WALK.worth_a_step,
        };
        let ratings = Ratings::new(me.at.xy, length, |lane| RING[lane].rotate(first));
        let mut legs = Candidates { ratings, gains: [0.0; LANES], length, direct_length };
        self.rate_legs(&mut legs, forward, worth_of_standing);
        // The sway and the jinks pick among the legs that are better than standing.
        legs.ratings.charge(|heading| -sway.dot(heading));
        if let Some(shooter) = shooter.filter(|_| self.swing.is_none()) {
            self.reward_jinks(shooter, room_to_lean, &mut legs.ratings);
        }
        let leg: Leg = match self.best_clear_leg(&mut legs) {
            Leg::To(end) if self.swing.is_some() => Leg::To(end + self.skid(end)),
            leg => leg,
        };
        let ring = Ring { centre: me.at.xy, first, kept: legs.ratings.lanes_above(DROPPED) };
        NextLeg { leg, seconds: if leg == Leg::Stand { WALK.pause } else { length / speed }, ring }
    }

    /// The gait for a creature that is `miss` cells outside its band.
    fn gait(&self, miss: f32, is_under_fire: bool) -> Gait {
        if is_under_fire {
            return Gait { seconds: WALK.leg_under_fire, lean: WALK.lean_under_fire };
        }
        let me: &Situation = self.request.me;
        let journey = Gait { seconds: me.species.def.character.leg_time, lean: WALK.lean_on_a_journey };
        let target = self.request.goal.target.filter(|target| target.body().is_body() && !self.request.act.restless);
        let Some(target) = target else { return journey };
        if miss <= WALK.max_leg {
            let cannot_miss: bool = target.power() > 0.0 && !target.shoots_bolts();
            let seconds: (f32, f32) = if cannot_miss { WALK.leg_in_footwork } else { WALK.leg_under_fire };
            return Gait { seconds, lean: WALK.lean_in_a_fight };
        }
        let is_under_sure_fire: bool = me.enemies().iter().any(|it| it.is_hunting_me() && it.distance() < it.reach());
        let is_a_chase: bool = target.receding_speed(me.at.xy) > WALK.on_the_run * me.speed || is_under_sure_fire;
        if is_a_chase { Gait { lean: WALK.lean_in_a_chase, ..journey } } else { journey }
    }

    /// Rates the ends of the legs, and turns each into a heading and its progress. Legs that are no better than standing
    /// still are dropped.
    #[inline]
    fn rate_legs(&self, legs: &mut Candidates, forward: Vec2, worth_of_standing: f32) {
        let WalkRequest { me, goal, .. } = *self.request;
        let Candidates { ratings, gains, length, direct_length } = legs;
        ratings.x[DIRECT] = forward.x * *direct_length;
        ratings.y[DIRECT] = forward.y * *direct_length;
        let mut neighbours = Neighbours::<MAX_NEIGHBOURS>::new();
        me.find_neighbours(*length + me.radius(), &mut neighbours);
        rate(me, goal, self.band, &neighbours, ratings);

        let here: f32 = ratings.values[STAND];
        let obstruction: [f32; LANES] = obstruction(self.request, &neighbours, ratings);
        let mut scales: [f32; LANES] = [length.recip(); LANES];
        scales[DIRECT] = if *direct_length > 0.0 { direct_length.recip() } else { 0.0 };
        for lane in 0..LANES {
            ratings.values[lane] = (ratings.values[lane] - here) * scales[lane] - obstruction[lane];
            ratings.x[lane] *= scales[lane];
            ratings.y[lane] *= scales[lane];
        }
        if !self.hazards.is_empty() {
            self.hazards.rate(me, ratings);
        }
        if let Some(costs) = me.way_costs() {
            rate_ground(&costs, *length, *direct_length, ratings);
        }

        let standing: f32 = ratings.values[STAND] + worth_of_standing;
        for (value, gain) in ratings.values.iter_mut().zip(gains) {
            *gain = *value - standing;
            *value = if *gain > 0.0 { *value } else { DROPPED };
        }
        ratings.values[STAND] = DROPPED;
        if *direct_length == 0.0 {
            ratings.values[DIRECT] = DROPPED;
        }
    }

    /// Favours headings that change the creature's speed across the path of a shooter's bolts, which spoils a lead.
    #[inline]
    fn reward_jinks(&self, shooter: &Contact, room_to_lean: f32, headings: &mut Ratings) {
        let WalkRequest { me, speed, motion, .. } = *self.request;
        let across_fire: Vec2 = (shooter.location().xy - me.at.xy).normalize_or_zero().perp();
        let jink: Vec2 = across_fire * (WALK.jink * me.wander * room_to_lean);
        let present: f32 = (motion.velocity / speed).dot(jink);
        headings.charge(|heading| -(heading.dot(jink) - present).abs());
    }

    /// Walls and the line of fire are the costly tests, so they are tried last, and only for the leg that would win.
    #[inline]
    fn best_clear_leg(&self, legs: &mut Candidates) -> Leg {
        let me: &Situation = self.request.me;
        let mut line_of_fire: Option<(&BodyState, f32)> =
            legs.ratings.line_of_fire.and_then(|(id, cost)| Some((me.world.get(id)?, cost)));
        let mut is_charged: [bool; LANES] = [false; LANES];
        // Each round drops a leg, or charges it for its line of fire.
        for _ in 0..2 * LANES {
            let lane: usize = legs.ratings.best_lane();
            if legs.ratings.values[lane] == DROPPED {
                break;
            }
            let length: f32 = if lane == DIRECT { legs.direct_length } else { legs.length };
            let end: Vec2 = me.at.xy + legs.ratings.offset(lane) * length;
            if let Some((target, cost)) = line_of_fire.filter(|_| !is_charged[lane])
                && !me.can_shoot_body(me.at.with_xy(end), target)
            {
                // The term compares a leg with standing still, and so says nothing if that has no line either.
                if !is_charged.contains(&true) && !me.can_shoot_body(me.at, target) {
                    line_of_fire = None;
                } else {
                    is_charged[lane] = true;
                    let is_still_a_gain: bool = legs.gains[lane] > cost / length;
                    legs.ratings.values[lane] =
                        if is_still_a_gain { legs.ratings.values[lane] - cost / length } else { DROPPED };
                }
            } else if self.is_clear(lane, end) {
                return if lane == DIRECT { Leg::Direct } else { Leg::To(end) };
            } else {
                legs.ratings.values[lane] = DROPPED;
            }
        }
        Leg::Stand
    }

    /// Whether the creature can walk a leg, and go on to the guide from its end.
    #[inline]
    fn is_clear(&self, lane: usize, end: Vec2) -> bool {
        let me: &Situation = self.request.me;
        if me.at.xy.distance(self.band.centre.xy) <= self.band.far {
            return me.can_step_to(if lane == DIRECT { self.guide.xy } else { end });
        }
        // Cover is worth a new route.
        let leads_on =
            |end: Location| self.path.is_passable(me, end, self.guide) || is_cover(me, self.request.goal, end.xy);
        lane == DIRECT || me.walk_to(end).is_some_and(leads_on)
    }

    /// How far inertia carries the body off a leg to this point. A swing that made up for that would be wider than meant.
    fn skid(&self, end: Vec2) -> Vec2 {
        let WalkRequest { me, speed, motion, .. } = *self.request;
        let change: Vec2 = motion.velocity - (end - me.at.xy).normalize_or_zero() * speed;
        change * (change.length() / me.species.acceleration).min(WALK.leg_under_fire.0) / 2.0
    }
}

/// Whether an enemy's bolts, which moving about can spoil, are meant for this creature.
#[inline]
fn is_shooting_at_me(enemy: &&Contact) -> bool {
    enemy.is_hunting_me() && enemy.distance() <= enemy.reach() + WALK.bolt_margin && enemy.shoots_bolts()
}
