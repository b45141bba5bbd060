//! The guided random walk, which is the only thing that moves a creature.
//!
//! A leg is chosen among random points, and kept until it is reached or something changes: jitter from tick to tick
//! would average out, and dodge nothing.

use super::dodge::{self, Dangers};
use super::goal::{Act, Band, Goal, GoalKind};
use super::goals::ATTACK;
use super::intent::Failure;
use super::legs::Ring;
use super::path::{Guide, Path};
use super::situation::Situation;
use crate::base::plane::{at_most, in_disc};
use glam::Vec2;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// In cells, however fast the creature.
pub(super) const LONGEST_LEG: f32 = 3.0;
/// How long it backs away from a jam, and out of a wedge, in seconds.
const BACK_OFF: f32 = 0.5;
const BACK_OUT: f32 = 0.25;
/// Friends are wedged once they have stayed below this share of their speed for this many seconds.
const WEDGED: (f32, f32) = (0.15, 0.6);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Leg {
    #[default]
    Stand,
    /// Straight for the guide, wherever that moves.
    Direct,
    To(Vec2),
    /// Away from a jam, whatever the ratings say.
    Back(Vec2),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Walk {
    pub(super) leg: Leg,
    pub(super) until: u32,
    /// The side that the last leg leant to.
    pub(super) left: bool,
    /// Whether it was outside its band, hunted, and winding up. A change in any calls for a new leg.
    mood: [bool; 3],
    /// No leg gets it out of a hazard's way.
    resigned: bool,
    pub ring: Ring,
    pub path: Path,
    /// Where the top goal last asked to go.
    pub destination: Option<Vec2>,
    /// It is hemmed in by friends who are on their way too.
    pub queueing: bool,
    /// The ticks for which it has all but stood still in that queue.
    stalled: u16,
}

/// One tick of the walk.
#[derive(Default)]
pub(super) struct Stride {
    pub velocity: Vec2,
    /// The point that the way leads to next.
    pub guide: Option<Vec2>,
    pub failure: Option<Failure>,
}

/// The top goal, and what it wants on this tick.
pub(super) struct Aim<'a> {
    pub me: &'a Situation<'a>,
    pub kind: &'a dyn GoalKind,
    pub goal: &'a Goal<'a>,
    pub act: &'a Act,
    pub speed: f32,
    /// The velocity of the last tick.
    pub present: Vec2,
}

impl Walk {
    /// Forgets the leg and the destination, for a new goal.
    pub(super) fn restart(&mut self) {
        (self.leg, self.until, self.destination) = (Leg::Stand, 0, None);
        self.path.restart();
    }

    /// Has the next tick choose a new leg.
    pub fn interrupt(&mut self) {
        if !matches!(self.leg, Leg::Back(_)) {
            self.until = 0;
        }
    }

    pub fn leg_end(&self) -> Option<Vec2> {
        match self.leg {
            Leg::To(end) | Leg::Back(end) => Some(end),
            Leg::Stand | Leg::Direct => None,
        }
    }

    pub(super) fn stride(&mut self, aim: &Aim, rng: &mut Pcg32) -> Stride {
        let Aim { me, act, speed, .. } = *aim;
        let clock = me.scene.clock;
        let mut dangers = Dangers::new();
        dodge::spot(me, &mut dangers);
        let dodging =
            !dangers.is_empty() || (self.leg != Leg::Stand && clock.now < self.until && self.destination.is_none());
        // A creature that only wants to stand still may step aside, too.
        let here = Band { centre: me.at, near: 0.0, far: LONGEST_LEG };
        let Some(band) = act.band.or(dodging.then_some(here)) else {
            self.restart();
            return Stride::default();
        };
        let outside = band.miss(me.at) > 0.0;
        if speed == 0.0 {
            return Stride { failure: outside.then_some(Failure::Unable), ..Stride::default() };
        }
        let moved = self.destination.is_none_or(|old| old.distance_squared(band.centre) > 1.0) && act.band.is_some();
        self.destination = act.band.map(|band| band.centre);
        let stride = 1.5 * speed / clock.rate;
        let reached = self.leg_end().is_some_and(|end| end.distance_squared(me.at) <= stride * stride);
        let mood = [outside, me.pressure > 0.0 && me.wander > 0.0, clock.now < me.body.still_until];
        let changed = (std::mem::replace(&mut self.mood, mood) != mood || moved) && !matches!(self.leg, Leg::Back(_));
        let review = (clock.now >= self.until) | reached | changed;

        let (guide, aimed_at, stops) = match self.path.guide(me, &band, review) {
            Guide::Straight => (band.entry(me.at), band, true),
            Guide::Corner(corner) => (corner, Band::at(corner), false),
            Guide::End(end) => (end, Band::at(end), true),
            Guide::Wait if matches!(self.leg, Leg::Back(_)) && !review => (me.at, here, true),
            Guide::Wait => {
                self.until = 0;
                return Stride::default();
            }
            Guide::Failed(why) => return Stride { failure: Some(why), ..Stride::default() },
        };
        let velocity = |leg: Leg| match leg {
            Leg::Stand => Vec2::ZERO,
            Leg::Direct => toward(me, guide, speed, stops),
            Leg::To(end) | Leg::Back(end) => toward(me, end, speed, false),
        };
        let is_imperilled = |leg: Leg| dangers.iter().any(|danger| danger.peril(aim.present, velocity(leg)) > 0.0);
        let imperilled = is_imperilled(self.leg);
        self.resigned &= imperilled;
        // If the best that it could find is still in the way, there is no use in looking again on every tick.
        if review || (imperilled && !self.resigned) {
            self.choose(aim, &aimed_at, guide, &dangers, rng);
            self.resigned = is_imperilled(self.leg);
        }
        let mut failure = None;
        if me.at.distance(band.centre) <= band.far || (aim.goal.kind == ATTACK && clock.now < me.body.ready_at) {
            // Whoever is there, or gets its shots off, is not stuck.
            self.path.forgive();
        } else {
            let jammed = self.path.watch_headway(me, &band, guide, self.queueing);
            failure = jammed.err();
            if let Some(seconds) = (jammed == Ok(true)).then_some(BACK_OFF).or(self.is_wedged(me).then_some(BACK_OUT)) {
                let back = (me.at - guide).normalize_or_zero() + in_disc(rng);
                (self.leg, self.until) = (Leg::Back(me.at + back * LONGEST_LEG), clock.after(seconds));
            }
        }
        Stride { velocity: velocity(self.leg), guide: Some(guide), failure }
    }

    /// Bodies that press into a gap can lock against its corners, as grain does in a hopper, and only a shake frees them.
    fn is_wedged(&mut self, me: &Situation) -> bool {
        let stalls = self.queueing && me.body.velocity.length() < WEDGED.0 * me.speed;
        self.stalled = if stalls { self.stalled + 1 } else { 0 };
        let wedged = u32::from(self.stalled) > me.scene.clock.ticks(WEDGED.1);
        if wedged {
            self.stalled = 0;
        }
        wedged
    }
}

/// The velocity that heads for a point without overshooting it, and brakes for it if it `stops` there.
fn toward(me: &Situation, point: Vec2, speed: f32, stops: bool) -> Vec2 {
    let (heading, distance) = (point - me.at).normalize_and_length();
    let braking = if stops { (1.6 * me.breed.acceleration * distance).sqrt() } else { speed };
    heading * at_most(at_most(braking, speed), distance * me.scene.clock.rate)
}
