//! The guided random walk, which is the only thing that moves a creature.
//!
//! A leg is chosen among random points, and kept until it is reached or something changes: jitter from tick to tick
//! would average out, and dodge nothing.

use super::dodge::{self, Hazards};
use super::legs::{Leg, LegSearch, Ring};
use super::path_following::{BRAKING, Guide, Path};
use super::request::{MAX_LEG, WalkRequest};
use super::stuck::{Chase, Queue};
use super::weave::Weave;
use crate::base::plane::{at_most, in_disc};
use crate::base::{Failure, Location};
use crate::creature::decision::Band;
use crate::creature::goal_key::Source;
use crate::creature::perception::Situation;
use crate::creature::world::Timer;
use crate::terrain::Link;
use glam::Vec2;
use rand_pcg::Pcg32;
use std::f32::consts::FRAC_PI_2;

/// Legs are rated by where a target on the run will be after this many seconds.
const ONE_LEG: f32 = 0.3;
/// Seconds, of a leg at the edge of an area.
const WARY_STEP: f32 = 0.1;
/// How long it backs away from a jam, and out of a wedge, in seconds.
const BACK_OFF: f32 = 0.5;
const BACK_OUT: f32 = 0.25;
/// Friends are wedged once they have stayed below this share of their speed for this many seconds, and time to turn.
const WEDGED_SPEED: f32 = 0.15;
const WEDGED_SECONDS: f32 = 0.48;

#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    pub leg: Leg,
    pub until: u32,
    /// The side that the last leg leant to.
    pub leans_left: bool,
    pub circumstances: Circumstances,
    /// No leg gets it out of a hazard's way.
    pub cannot_dodge: bool,
    pub ring: Ring,
    pub path: Path,
    /// Where the top goal last asked to go.
    pub destination: Option<Location>,
    /// The ticks for which it has all but stood still in a queue.
    pub stalled: u16,
    pub weave: Weave,
    pub chase: Chase,
}

/// A change in any of these calls for a new leg.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Circumstances {
    pub outside_band: bool,
    pub hunted: bool,
    pub winding_up: bool,
    pub weaving: bool,
}

/// One tick of the walk.
#[derive(Default)]
pub(crate) struct Stride {
    pub velocity: Vec2,
    /// The point that the way leads to next.
    pub guide: Option<Location>,
    pub wants_link: bool,
    /// It has just turned out of the way of a hazard.
    pub dodges: bool,
    pub failure: Option<Failure>,
}

impl Walk {
    /// Forgets the leg and the destination, for a new goal.
    #[inline]
    pub(in crate::creature) fn restart(&mut self) {
        (self.leg, self.until, self.destination, self.chase) = (Leg::Stand, 0, None, Chase::default());
        self.path.restart();
    }

    /// Has the next tick choose a new leg.
    pub(super) fn interrupt(&mut self) {
        if !self.is_backing() {
            self.until = 0;
        }
    }

    /// The link that it stands at.
    pub fn link(&self) -> Option<Link> {
        self.path.route.corridor()?.link()
    }

    /// Has it go on from the far end of that.
    pub(in crate::creature) fn take_link(&mut self) {
        (self.leg, self.until) = (Leg::Stand, 0);
        self.path.take_link();
    }

    /// Has its goal fail, unless it has got to the far end of its link after all.
    pub(in crate::creature) fn give_link_up(&mut self) {
        self.path.stuck.use_up_retries();
    }

    pub fn leg_end(&self) -> Option<Vec2> {
        match self.leg {
            Leg::To(end) | Leg::Back(end) => Some(end),
            Leg::Stand | Leg::Direct => None,
        }
    }

    fn is_backing(&self) -> bool {
        matches!(self.leg, Leg::Back(_))
    }

    pub(in crate::creature) fn stride(&mut self, request: &WalkRequest, rng: &mut Pcg32) -> Stride {
        let WalkRequest { me, goal, act, speed, present, motion, .. } = *request;
        let clock = me.world.clock;
        let mut hazards = Hazards::default();
        dodge::spot(me, &mut hazards);
        // A creature that only wants to stand still may step aside, too.
        let is_sidestepping = self.leg != Leg::Stand && clock.now < self.until && self.destination.is_none();
        let here = Band { centre: me.at, near: 0.0, far: MAX_LEG };
        // It would stop at a place that is this near, so it lets a bolt go by there first.
        let must_wait =
            |it: &Band| goal.target.is_none() && here.miss(it.centre.xy) == 0.0 && hazards.will_cross(me, it.centre.xy);
        let Some(band) =
            act.band.filter(|band| !must_wait(band)).or((is_sidestepping || !hazards.is_empty()).then_some(here))
        else {
            self.restart();
            return Stride::default();
        };
        let is_beneath = |it: &Band| me.at.xy.distance(it.centre.xy) <= it.far && !me.is_on_its_floor(it.centre);
        let band = if me.at.floor_gap(band.centre) > 0.0 && is_beneath(&band) { band.out_of_reach() } else { band };
        if speed == 0.0 {
            return Stride { failure: (band.miss(me.at.xy) > 0.0).then_some(Failure::Unable), ..Stride::default() };
        }
        let swing = self.weave.advance(request, &band, rng);
        let review = self.is_due_for_review(request, &band, swing.is_some()) || swing.is_some_and(|swing| swing.is_new);

        let (mut guide, mut next_band, mut final_speed) = match self.path.guide(me, &band, review) {
            Guide::Straight => {
                let receding: f32 = speed_of_band(request, &band);
                (band.entry(me.at.xy).into(), band.moved_from(me.at.xy, receding * ONE_LEG), Some(receding))
            }
            Guide::Corner(corner) => (corner, Band::at(corner), None),
            Guide::End(end) => (end, Band::at(end), Some(0.0)),
            Guide::Link(start) => {
                // Only another who is on the link holds it up, so this is a queue that moves.
                (self.until, self.path.stuck.advanced) = (0, clock.now);
                self.path.stuck.reset_wait();
                return Stride {
                    velocity: toward(request, start.xy, Some(0.0)),
                    guide: Some(start),
                    wants_link: true,
                    ..Stride::default()
                };
            }
            Guide::Wait if self.is_backing() && !review => (me.at, here, Some(0.0)),
            Guide::Wait => {
                self.until = 0;
                return Stride::default();
            }
            Guide::Failed(why) => return Stride { failure: Some(why), ..Stride::default() },
        };
        if let Err(why) = self.judge_effort(request, &band, review) {
            return Stride { failure: Some(why), ..Stride::default() };
        }
        if let Some(detour) =
            (!hazards.areas.is_empty()).then(|| hazards.areas.detour(me, guide.xy, present / speed)).flatten()
        {
            guide = detour.into();
            next_band = Band::at(guide);
            final_speed = None;
        }
        let velocity = |leg: Leg| match leg {
            Leg::Stand => Vec2::ZERO,
            Leg::Direct => toward(request, guide.xy, final_speed),
            Leg::To(end) | Leg::Back(end) => toward(request, end, None),
        };
        let is_imperilled = |leg: Leg| !hazards.is_empty() && hazards.imperil(request, velocity(leg));
        let imperilled = is_imperilled(self.leg);
        self.cannot_dodge &= imperilled;
        let dodges = imperilled && !self.cannot_dodge;
        // If the best that it could find is still in the way, there is no use in looking again on every tick.
        if review || dodges {
            let search = LegSearch { request, band: &next_band, guide, path: &self.path, hazards: &hazards, swing };
            let next = search.choose(&mut self.leans_left, rng);
            (self.leg, self.until, self.ring) = (next.leg, clock.after(next.seconds), next.ring);
            self.cannot_dodge = is_imperilled(self.leg);
            if self.cannot_dodge && !hazards.areas.is_empty() {
                // A leg that grazes an area must not carry it on through the middle.
                self.until = self.until.min(clock.after(WARY_STEP));
            }
        }

        let mut failure = None;
        // Whoever is there, gets its shots off, or waits for a fire at its destination to go out, is not stuck.
        let is_firing = goal.conduct().fights && clock.now < me.body.ready_at && me.body.ready_at != Timer::NEVER;
        if me.at.xy.distance(band.centre.xy) <= band.far || is_firing || hazards.areas.cover(band.entry(me.at.xy)) {
            self.path.stuck.reset_wait();
        } else {
            failure = self.get_unstuck(me, band.centre, guide.xy, motion.queue, rng).err();
        }
        Stride { velocity: velocity(self.leg), guide: Some(guide), wants_link: false, dodges, failure }
    }

    /// Whether the leg has ended, or something has changed. It notes what it compares with next time.
    #[inline(always)]
    fn is_due_for_review(
        &mut self,
        &WalkRequest { me, act, speed, .. }: &WalkRequest,
        band: &Band,
        weaving: bool,
    ) -> bool {
        /// It has reached the end of a leg within this many ticks' walk.
        const NEAR_THE_END: f32 = 1.5;
        let clock = me.world.clock;
        let circumstances = Circumstances {
            outside_band: band.miss(me.at.xy) > 0.0,
            hunted: me.pressure > 0.0 && me.wander > 0.0,
            weaving,
            winding_up: clock.now < me.body.still_until,
        };
        let moved = act.band.is_some() && self.destination.is_none_or(|old| old.distance_squared(band.centre) > 1.0);
        let changed = moved || circumstances != self.circumstances;
        (self.circumstances, self.destination) = (circumstances, act.band.map(|band| band.centre));

        let step = NEAR_THE_END * speed / clock.rate;
        let reached = self.leg_end().is_some_and(|end| end.distance_squared(me.at.xy) <= step * step);
        clock.now >= self.until || reached || (changed && !self.is_backing())
    }

    /// A reaction is given up if its route leaves the leash, or if it is a chase that gains no ground.
    #[inline(always)]
    fn judge_effort(
        &mut self,
        &WalkRequest { me, goal, .. }: &WalkRequest,
        band: &Band,
        review: bool,
    ) -> Result<(), Failure> {
        /// The corners of a route are a rough guide to where it will walk.
        const LEEWAY: f32 = 1.0;
        let Some(target) = goal.target.filter(|_| goal.source == Source::Reaction) else { return Ok(()) };
        if let Some(route) = self.path.route.corridor() {
            let mut corners =
                route.ahead().take_while(|corner| band.miss(corner.xy) > 0.0 || band.centre.floor_gap(*corner) > 0.0);
            let strays = review && goal.is_leashed() && corners.any(|corner| !me.leash_allows(corner, LEEWAY));
            return if strays { Err(Failure::Unreachable) } else { Ok(()) };
        }
        let is_chasing =
            goal.conduct().fights && me.species.has_judgement() && !target.in_range && me.cooldown() == 0.0;
        if !is_chasing {
            self.chase = Chase::default();
        } else if target.memory.visible && self.chase.is_hopeless(me, target) {
            return Err(Failure::Lost);
        }
        Ok(())
    }

    /// Backs away from a jam or out of a wedge, and fails once it has tried often enough.
    #[inline(always)]
    fn get_unstuck(
        &mut self,
        me: &Situation,
        to: Location,
        guide: Vec2,
        queue: Queue,
        rng: &mut Pcg32,
    ) -> Result<(), Failure> {
        let jam = self.path.stuck.watch(me, to, guide, queue);
        let mut seconds = self.is_wedged(me, queue.is_pressed).then_some(BACK_OUT);
        if let Ok(Some(jam)) = jam {
            (self.path.jam, seconds) = (Some(jam), Some(BACK_OFF));
            self.path.replan(to);
        }
        if let Some(seconds) = seconds {
            let back = (me.at.xy - guide).normalize_or_zero() + in_disc(rng);
            (self.leg, self.until) = (Leg::Back(me.at.xy + back * MAX_LEG), me.world.clock.after(seconds));
        }
        jam.map(drop)
    }

    /// Bodies that press into a gap can lock against its corners, as grain does in a hopper, and only a shake frees them.
    fn is_wedged(&mut self, me: &Situation, is_pressed: bool) -> bool {
        let stalls = is_pressed && me.body.velocity.length() < WEDGED_SPEED * me.speed;
        self.stalled = if stalls { self.stalled.saturating_add(1) } else { 0 };
        let wedged = u32::from(self.stalled) > me.world.clock.ticks(WEDGED_SECONDS + me.species.about_turn);
        if wedged {
            self.stalled = 0;
        }
        wedged
    }
}

/// How fast a band moves away from the creature, as one does that lies around a target on the run.
fn speed_of_band(request: &WalkRequest, band: &Band) -> f32 {
    let is_behind: bool = request.me.at.xy.distance(band.centre.xy) > band.far;
    if is_behind && band.centre.xy == request.goal.point.xy { request.head_start() } else { 0.0 }
}

/// The velocity that heads for a point without overshooting it or circling it. With a `final_speed`, the creature
/// brakes so as to arrive at that speed.
#[inline(always)]
fn toward(&WalkRequest { me, speed, motion, .. }: &WalkRequest, point: Vec2, final_speed: Option<f32>) -> Vec2 {
    /// The share of its turn rate that the creature counts on.
    const TURNING: f32 = 0.7;
    // While a body that lags coasts on, so does a point that moves.
    let drift: Vec2 = (point - me.at.xy).normalize_or_zero() * final_speed.unwrap_or(0.0) * motion.lag.seconds;
    let (heading, distance) = (point + drift - motion.lag.coasts_to(me)).normalize_and_length();
    let within_a_tick: f32 = distance * me.world.clock.rate;
    let fastest: f32 = final_speed.map_or(within_a_tick, |final_speed| {
        let braking: f32 = (2.0 * BRAKING * me.species.acceleration * distance).sqrt();
        final_speed + at_most(braking, within_a_tick)
    });
    // The point lies on the turning circle of this speed.
    let turning = TURNING * FRAC_PI_2 * distance / (me.species.about_turn * motion.course.perp_dot(heading).abs());
    heading * at_most(turning, at_most(fastest, speed))
}
