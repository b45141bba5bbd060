//! The guided random walk, which is the only thing that moves a creature.
//!
//! A leg is chosen among random points, and kept until it is reached or something changes: jitter from tick to tick
//! would average out, and dodge nothing.

use super::flight::next_bob;
use super::legs::{Leg, LegSearch, NextLeg, Ring};
use super::parameters::{PATH, STUCK, WALK};
use super::path_following::{Guide, Path, RouteState};
use super::request::WalkRequest;
use super::review::Circumstances;
use super::stuck::Queue;
use super::weave::{Swing, Weave};
use crate::base::plane::{at_most, in_disc};
use crate::base::{Failure, Location};
use crate::creature::decision::{Band, Bearing};
use crate::creature::goal_key::Source;
use crate::creature::leash;
use crate::creature::perception::Situation;
use crate::creature::tactics::{Chase, NearbyHazards};
use crate::creature::world::Timer;
use crate::terrain::Link;
use glam::Vec2;
use rand_pcg::Pcg32;
use std::f32::consts::FRAC_PI_2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    pub leg: Leg,
    /// The tick on which the leg is over, wherever the creature has got to.
    pub until: u32,
    /// The side that the last leg leant to.
    pub leans_left: bool,
    pub circumstances: Circumstances,
    /// Whether the last search found no leg that gets the creature out of a hazard's way.
    pub cannot_dodge: bool,
    pub ring: Ring,
    pub path: Path,
    /// Where the top goal last asked to go.
    pub destination: Option<Location>,
    /// The ticks for which the creature has all but stood still in a queue.
    pub stalled: u16,
    pub weave: Weave,
    pub chase: Chase,
    /// How far above its cruising height a flyer takes the present leg.
    pub bob: f32,
    /// The first and the last tick on which the creature's goal would have failed, had it not been off the ground.
    pub aloft: [u32; 2],
}

/// One tick of the walk.
#[derive(Default)]
pub(crate) struct Stride {
    /// The unit vector along which the creature wants to go, or zero if it wants to stand.
    pub heading: Vec2,
    pub speed: f32,
    /// The point that the way leads to next.
    pub guide: Option<Location>,
    pub wants_link: bool,
    /// Whether the creature has just turned out of the way of a hazard.
    pub dodges: bool,
    /// Whether a hazard at the destination keeps the creature from going there.
    pub is_kept_off: bool,
    pub failure: Option<Failure>,
}

/// What the walk heads for on one tick.
#[derive(Clone, Copy)]
struct Course {
    /// The nearest point of the goal's band, the next corner of the route to it, or a point on a way round a hazard.
    guide: Location,
    arrival: Arrival,
}

/// How the creature means to get to the guide of its course.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    /// The guide lies in the goal's band. The creature brakes to the speed at which the band moves.
    InTheBand,
    /// The creature brakes to a stop.
    AtRest,
    /// The creature goes by at full speed.
    InPassing,
}

impl Stride {
    fn failed(why: Failure) -> Self {
        Self { failure: Some(why), ..Self::default() }
    }

    #[inline]
    fn velocity(&self) -> Vec2 {
        self.heading * self.speed
    }
}

impl Walk {
    /// Forgets the leg and the destination, for a new goal.
    #[inline]
    pub(in crate::creature) fn restart(&mut self) {
        self.leg = Leg::Stand;
        self.until = 0;
        self.destination = None;
        self.chase = Chase::default();
        self.path.restart();
    }

    /// Has the next tick choose a new leg.
    pub(super) fn interrupt(&mut self) {
        if !self.is_backing() {
            self.until = 0;
        }
    }

    /// The link that starts at the next corner of the creature's route.
    pub fn link(&self) -> Option<Link> {
        self.path.route.corridor()?.link()
    }

    /// Advances the path past the link, so that walking resumes at its far end.
    pub(in crate::creature) fn take_link(&mut self) {
        self.leg = Leg::Stand;
        self.until = 0;
        self.path.take_link();
    }

    /// Has the creature's goal fail, unless it has got to the far end of its link after all.
    pub(in crate::creature) fn give_link_up(&mut self) {
        self.path.stuck.use_up_retries();
    }

    /// Whether the creature is off the ground, and should try again instead of failing.
    #[cold]
    pub(in crate::creature) fn waits_to_land(&mut self, me: &Situation) -> bool {
        if !me.is_off_the_ground() {
            return false;
        }
        let [first, last] = self.aloft;
        let is_a_new_spell: bool = last == 0 || me.world.clock.since(last) > PATH.landed_for;
        self.aloft = [if is_a_new_spell { me.now() } else { first }, me.now().max(1)];
        self.restart();
        self.path.route = RouteState::Straight;
        me.world.clock.since(self.aloft[0]) < PATH.air_time
    }

    #[inline]
    pub fn leg_end(&self) -> Option<Vec2> {
        match self.leg {
            Leg::To(end) | Leg::Back(end) => Some(end),
            Leg::Stand | Leg::Direct => None,
        }
    }

    pub(super) fn is_backing(&self) -> bool {
        matches!(self.leg, Leg::Back(_))
    }

    /// Advances the walk by one tick.
    #[inline]
    pub(in crate::creature) fn stride(&mut self, request: &WalkRequest, rng: &mut Pcg32) -> Stride {
        let me: &Situation = request.me;
        let mut hazards = NearbyHazards::new(request.motion.velocity, request.speed);
        hazards.spot(me);
        let lets_a_bolt_by: bool = !hazards.is_empty() && must_let_a_bolt_by(request, &hazards);
        let wanted: Option<Band> = request.band().filter(|_| !lets_a_bolt_by);
        let Some(band) = wanted.or_else(|| self.room_to_step_aside(me, &hazards)) else {
            self.restart();
            return Stride::default();
        };
        let bearing: Bearing = band.bearing(me.at.xy);
        if request.speed == 0.0 {
            return if bearing.miss > 0.0 { Stride::failed(Failure::Unable) } else { Stride::default() };
        }
        let swing: Option<Swing> = self.weave.advance(request, &band, rng);
        let review: bool = self.is_due_for_review(request, &band, bearing, swing.as_ref());

        let mut course: Course = match self.path.guide(me, &band, bearing, review) {
            Guide::Straight => Course { guide: band.entry(bearing).into(), arrival: Arrival::InTheBand },
            Guide::Corner(guide) => Course { guide, arrival: Arrival::InPassing },
            Guide::End(guide) => Course { guide, arrival: Arrival::AtRest },
            Guide::Wait if self.is_backing() && !review => Course { guide: me.at, arrival: Arrival::AtRest },
            Guide::Wait => return self.wait(),
            Guide::Link(start) => return self.queue_for_link(request, start),
            Guide::Failed(why) => return Stride::failed(why),
        };
        if let Err(why) = self.judge_effort(request, &band, review) {
            return Stride::failed(why);
        }
        if !hazards.areas.is_empty()
            && let Some(detour) = hazards.areas.detour(me, course.guide.xy, request.motion.velocity / request.speed)
        {
            course = Course { guide: detour.into(), arrival: Arrival::InPassing };
        }

        let dodges: bool = self.must_dodge(request, &band, course, &hazards);
        if review || dodges {
            self.choose_leg(request, &band, course, &hazards, swing, rng);
        }
        // Whoever is there, gets its shots off, or waits for a fire at its destination to go out, is not stuck.
        let is_firing =
            || request.goal.conduct().fights && me.now() < me.body.ready_at && me.body.ready_at != Timer::NEVER;
        let is_there: bool = bearing.distance <= band.far && !request.has_yet_to_dive();
        let is_covered = || wanted.is_some() && hazards.areas.cover(band.entry(bearing));
        let is_kept_off: bool = !hazards.is_empty() && (lets_a_bolt_by || is_covered());
        let mut failure: Option<Failure> = None;
        if is_there || is_kept_off || is_firing() {
            self.path.stuck.reset_wait();
        } else {
            failure = self.get_unstuck(me, band.centre, course.guide.xy, request.motion.queue, rng).err();
        }
        Stride { guide: Some(course.guide), dodges, is_kept_off, failure, ..self.along_leg(request, &band, course) }
    }

    /// The ground on which a creature that only wants to stand may step out of harm's way, if it has to.
    #[inline]
    fn room_to_step_aside(&self, me: &Situation, hazards: &NearbyHazards) -> Option<Band> {
        let is_sidestepping: bool = self.leg != Leg::Stand && me.now() < self.until && self.destination.is_none();
        (is_sidestepping || hazards.has_seen_any(me)).then_some(Band { centre: me.at, near: 0.0, far: WALK.max_leg })
    }

    /// Stands until a route has been found.
    fn wait(&mut self) -> Stride {
        self.until = 0;
        Stride::default()
    }

    /// Waits for the creature's turn at a link. Only another who is on the link holds it up, so this is a queue that moves.
    #[cold]
    fn queue_for_link(&mut self, request: &WalkRequest, start: Location) -> Stride {
        self.until = 0;
        self.path.stuck.advanced = request.me.now();
        self.path.stuck.reset_wait();
        Stride { guide: Some(start), wants_link: true, ..toward(request, start.xy, Some(0.0)) }
    }

    /// Gives a reaction up if its route leaves the leash or has no way back, or if it is a chase that gains no ground.
    #[inline]
    fn judge_effort(&mut self, request: &WalkRequest, band: &Band, review: bool) -> Result<(), Failure> {
        let WalkRequest { me, goal, .. } = *request;
        let Some(target) = goal.target.filter(|_| goal.source == Source::Reaction) else { return Ok(()) };
        if let Some(route) = self.path.route.corridor() {
            let is_outside = |corner: &Location| band.miss(corner.xy) > 0.0 || band.centre.floor_gap(*corner) > 0.0;
            let is_a_trap =
                || route.takes_a_link() && !goal.conduct().flees && !me.navigator().can_reach(route.end, me.at);
            if review && (leash::forbids_route(me, goal, route.ahead().take_while(is_outside)) || is_a_trap()) {
                return Err(Failure::Unreachable);
            }
        } else if goal.conduct().fights && self.chase.is_hopeless(me, target) {
            return Err(Failure::Lost);
        }
        Ok(())
    }

    /// Whether the present leg runs into a hazard. If the best leg that the creature could find still does, there is no
    /// use in searching again on every tick.
    #[inline]
    fn must_dodge(&mut self, request: &WalkRequest, band: &Band, course: Course, hazards: &NearbyHazards) -> bool {
        let is_imperilled: bool = !hazards.is_empty() && self.is_imperilled(request, band, course, hazards);
        self.cannot_dodge &= is_imperilled;
        is_imperilled && !self.cannot_dodge
    }

    #[inline(never)]
    fn is_imperilled(&self, request: &WalkRequest, band: &Band, course: Course, hazards: &NearbyHazards) -> bool {
        hazards.imperil(request.me, self.along_leg(request, band, course).velocity())
    }

    #[inline(never)]
    fn choose_leg(
        &mut self,
        request: &WalkRequest,
        band: &Band,
        course: Course,
        hazards: &NearbyHazards,
        swing: Option<Swing>,
        rng: &mut Pcg32,
    ) {
        let me: &Situation = request.me;
        let lead: f32 = speed_of_band(request, band) * WALK.target_lead;
        let ahead: Band = match course.arrival {
            Arrival::InTheBand if lead > 0.0 => band.moved_from(me.at.xy, lead),
            Arrival::InTheBand => *band,
            Arrival::AtRest | Arrival::InPassing => Band::at(course.guide),
        };
        let search = LegSearch { request, band: &ahead, guide: course.guide, path: &self.path, hazards, swing };
        let NextLeg { leg, seconds, ring } = search.choose(&mut self.leans_left, rng);
        self.leg = leg;
        self.until = me.world.clock.after(seconds);
        self.ring = ring;
        if me.body.flies {
            self.bob = next_bob(me, self.bob, swing.is_some(), rng);
        }
        self.cannot_dodge = !hazards.is_empty() && self.is_imperilled(request, band, course, hazards);
        if self.cannot_dodge && !hazards.areas.is_empty() {
            // A leg that grazes an area must not carry the creature on through the middle.
            self.until = self.until.min(me.world.clock.after(WALK.wary_step));
        }
    }

    /// The heading and the speed that follow the present leg.
    #[inline]
    fn along_leg(&self, request: &WalkRequest, band: &Band, course: Course) -> Stride {
        let (point, final_speed) = match (self.leg, course.arrival) {
            (Leg::Stand, _) => return Stride::default(),
            (Leg::To(end) | Leg::Back(end), _) => (end, None),
            (Leg::Direct, Arrival::InTheBand) => (course.guide.xy, Some(speed_of_band(request, band))),
            (Leg::Direct, Arrival::AtRest) => (course.guide.xy, Some(0.0)),
            (Leg::Direct, Arrival::InPassing) => (course.guide.xy, None),
        };
        toward(request, point, final_speed)
    }

    /// Backs away from a jam or out of a wedge, and fails once the creature has tried often enough.
    #[inline(never)]
    fn get_unstuck(
        &mut self,
        me: &Situation,
        to: Location,
        guide: Vec2,
        queue: Queue,
        rng: &mut Pcg32,
    ) -> Result<(), Failure> {
        let jam: Result<Option<Location>, Failure> = self.path.stuck.watch(me, to, guide, queue);
        let mut seconds: Option<f32> = self.is_wedged(me, queue.is_pressed).then_some(STUCK.back_out);
        if let Ok(Some(jam)) = jam {
            seconds = Some(STUCK.back_off);
            self.path.jam = Some(jam);
            self.path.replan(to);
        }
        if let Some(seconds) = seconds {
            let back: Vec2 = (me.at.xy - guide).normalize_or_zero() + in_disc(rng);
            self.leg = Leg::Back(me.at.xy + back * WALK.max_leg);
            self.until = me.world.clock.after(seconds);
        }
        jam.map(drop)
    }

    /// Bodies that press into a gap can lock against its corners, as grain does in a hopper, and only a shake frees them.
    fn is_wedged(&mut self, me: &Situation, is_pressed: bool) -> bool {
        let stalls: bool = is_pressed && me.body.velocity.length() < STUCK.wedged_speed * me.speed;
        self.stalled = if stalls { self.stalled.saturating_add(1) } else { 0 };
        let is_wedged: bool =
            stalls && u32::from(self.stalled) > me.world.clock.ticks(STUCK.wedged_time + me.species.about_turn);
        if is_wedged {
            self.stalled = 0;
        }
        is_wedged
    }
}

/// Whether a bolt is about to cross a place that is so near that the creature would stop there, in its path.
fn must_let_a_bolt_by(request: &WalkRequest, hazards: &NearbyHazards) -> bool {
    let Some(band) = request.act.band.filter(|_| request.goal.target.is_none()) else { return false };
    request.me.at.xy.distance(band.centre.xy) <= WALK.max_leg && hazards.will_cross(request.me, band.centre.xy)
}

/// How fast a band moves away from the creature, as one does that lies around a target on the run.
#[inline]
fn speed_of_band(request: &WalkRequest, band: &Band) -> f32 {
    let is_behind: bool = request.me.at.xy.distance(band.centre.xy) > band.far;
    if is_behind && band.centre.xy == request.goal.point.xy { request.head_start() } else { 0.0 }
}

/// The stride that heads for a point without overshooting it or circling it. With a `final_speed`, the creature brakes so
/// as to arrive at that speed.
#[inline]
fn toward(&WalkRequest { me, speed, motion, .. }: &WalkRequest, mut point: Vec2, final_speed: Option<f32>) -> Stride {
    if let Some(final_speed) = final_speed.filter(|_| motion.lag.seconds > 0.0) {
        // While a body that lags coasts on, so does a point that moves.
        point += (point - me.at.xy).normalize_or_zero() * final_speed * motion.lag.seconds;
    }
    let way: Vec2 = point - motion.lag.coasts_to(me);
    let distance: f32 = way.length();
    if distance == 0.0 {
        return Stride::default();
    }
    let heading: Vec2 = way / distance;
    let within_a_tick: f32 = distance * me.world.clock.rate;
    let fastest: f32 = final_speed.map_or(within_a_tick, |final_speed| {
        let braking: f32 = (2.0 * WALK.braking * me.species.acceleration * distance).sqrt();
        final_speed + at_most(braking, within_a_tick)
    });
    // At this speed, the point lies on the creature's turning circle.
    let turning: f32 =
        WALK.turning * FRAC_PI_2 * distance / (me.species.about_turn * motion.course.perp_dot(heading).abs());
    Stride { heading, speed: at_most(turning, at_most(fastest, speed)), ..Stride::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Order;
    use crate::creature::testing::Scene;

    /// The number of legs that a creature walks in five seconds.
    fn legs(character: &str) -> usize {
        let mut scene = Scene::new(&format!(r#""ant": (character: ({character}))"#));
        let ant = scene.add("ant", 0, [2.0, 20.0]);
        scene.ai.order(&[ant], Order::move_to([38.0, 20.0])).unwrap();
        let mut rings = Vec::from_iter((0..150).map(|_| {
            scene.play(1);
            scene.ai.minds.get::<Walk>(ant).ring.centre
        }));
        rings.dedup();
        rings.len()
    }

    #[test]
    fn a_leg_is_kept_for_as_long_as_the_character_says() {
        assert!((8..=13).contains(&legs("")) && (25..=40).contains(&legs("leg_time: (0.15, 0.2)")));
    }
}
