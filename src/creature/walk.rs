//! The guided random walk, which is the only thing that moves a creature.
//!
//! A leg is chosen among a ring of random points, and kept until it is reached: jitter from tick to tick would average
//! out, and dodge nothing. Legs lean to alternate sides, as far as `wander` says.

use super::goal::{Act, Band, Goal, GoalKind};
use super::intent::Failure;
use super::knob;
use super::path::{Guide, Path};
use super::rating::{self, Hazards, Rater};
use super::situation::Situation;
use crate::base::plane::in_disc;
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

pub(crate) const SAMPLES: usize = 12;
/// The rotation from one sample to the next.
const SAMPLE_STEP: Vec2 = Vec2::new(0.866_025_4, 0.5);
/// How long a leg takes, in seconds: on a journey, and when it fights or is under fire.
const CALM_LEG: (f32, f32) = (0.35, 0.75);
const BRISK_LEG: (f32, f32) = (0.2, 0.3);
/// The longest leg in cells, however fast the creature.
const LONGEST_LEG: f32 = 3.0;
/// The tangent of the lean at full `wander`.
const LEAN: f32 = 1.0;
/// As shares of a leg: the gain for which it leaves a good place, and the loss that it accepts to get round something.
const WORTH_A_STEP: f32 = 0.2;
const WORTH_A_DETOUR: f32 = 0.4;
const BACK_OFF_SECONDS: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Leg {
    #[default]
    Stand,
    /// Straight for the guide, wherever that moves.
    Direct,
    To(Vec2),
    /// Away from a jam, whatever the ratings say.
    Back(Vec2),
}

/// The last ring of points, kept in few bytes for whoever asks why.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ring {
    centre: Vec2,
    first: Vec2,
    /// A bit for each point that was rated above standing still.
    pub kept: u16,
}

impl Ring {
    pub fn points(self) -> impl Iterator<Item = Vec2> {
        let offsets = std::iter::successors(Some(self.first), |offset| Some(SAMPLE_STEP.rotate(*offset)));
        offsets.take(if self.first == Vec2::ZERO { 0 } else { SAMPLES }).map(move |offset| self.centre + offset)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Walk {
    leg: Leg,
    until: u32,
    /// The side that the last leg leant to.
    left: bool,
    /// Whether it was outside its band, hunted, and winding up. A change in any calls for a new leg.
    mood: [bool; 3],
    pub ring: Ring,
    pub path: Path,
    /// Where the top goal last asked to go.
    pub destination: Option<Vec2>,
    /// It is hemmed in by friends who are on their way too.
    pub queueing: bool,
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
        let hazards = rating::hazards(me);
        let dodging =
            !hazards.is_empty() || (self.leg != Leg::Stand && clock.now < self.until && self.destination.is_none());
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
        let reached = self.leg_end().is_some_and(|end| end.distance(me.at) <= 1.5 * speed / clock.rate);
        let mood = [outside, me.pressure > 0.0 && me.wander > 0.0, clock.now < me.body.still_until];
        let changed = (std::mem::replace(&mut self.mood, mood) != mood || moved) && !matches!(self.leg, Leg::Back(_));
        let review = clock.now >= self.until || reached || changed;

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
        let imperilled = !hazards.is_empty() && rating::peril(me, &hazards, aim.present, velocity(self.leg)) > 0.0;
        if review || imperilled {
            self.choose(aim, aimed_at, guide, &hazards, rng);
        }
        let mut failure = None;
        if me.at.distance(band.centre) > band.far && clock.now >= me.body.still_until {
            match self.path.watch_headway(me, &band, guide, self.queueing) {
                Ok(false) => {}
                Ok(true) => {
                    let back = (me.at - guide).normalize_or_zero() + in_disc(rng);
                    (self.leg, self.until) = (Leg::Back(me.at + back * LONGEST_LEG), clock.after(BACK_OFF_SECONDS));
                }
                Err(why) => failure = Some(why),
            }
        }
        Stride { velocity: velocity(self.leg), guide: Some(guide), failure }
    }

    fn choose(&mut self, aim: &Aim, band: Band, guide: Vec2, hazards: &Hazards, rng: &mut Pcg32) {
        let Aim { me, kind, goal, act, speed, present } = *aim;
        let under_fire = me.wander > 0.0 && me.enemies().iter().any(is_shooting_at_me);
        let (shortest, longest) = if under_fire {
            (knob(22, BRISK_LEG.0), knob(23, BRISK_LEG.1))
        } else if goal.target.is_some_and(|target| target.breed.is_some() && band.miss(me.at) < LONGEST_LEG) {
            (knob(31, 0.2), knob(31, 0.2) * 1.5)
        } else {
            CALM_LEG
        };
        let seconds = shortest + (longest - shortest) * rng.random::<f32>();
        let length = (speed * seconds).min(LONGEST_LEG);
        let (forward, remaining) = (guide - me.at).normalize_and_length();
        let outside = band.miss(me.at) > 0.0;

        let neighbours = me.bodies_near::<8>(me.at, length + me.radius());
        let rater = Rater { me, kind, goal, band, neighbours: &neighbours };
        let here = rater.point(me.at);
        let peril = |velocity: Vec2| if hazards.is_empty() { 0.0 } else { rating::peril(me, hazards, present, velocity) };
        let gain = |end: Vec2, length: f32| (rater.point(end) - here) / length - rater.obstruction(end);

        self.left = if under_fire && rng.random::<f32>() < knob(24, 0.0) { self.left } else { !self.left };
        let restless = act.restless || (under_fire && !outside && me.breed.uses(crate::bestiary::Tactic::Dodge));
        let across = if outside { forward.perp() } else { (band.centre - me.at).normalize_or(Vec2::X).perp() };
        let lean = if outside || restless { self.lean(aim, under_fire, remaining / length) } else { 0.0 };
        let sway = across * lean * (0.5 + rng.random::<f32>());

        let line = me.enemies().iter().find(|enemy| under_fire && is_shooting_at_me(enemy));
        let across_fire = line.map_or(Vec2::ZERO, |enemy| (enemy.memory.at - me.at).normalize_or_zero().perp() * knob(27, 0.0) * me.wander);
        let juke = |heading: Vec2| (heading - present / speed).dot(across_fire).abs();
        let standing = if outside {
            -WORTH_A_DETOUR
        } else if restless {
            -WORTH_A_STEP
        } else { knob(33, WORTH_A_STEP) };
        let mut best = (standing - peril(Vec2::ZERO), Leg::Stand);
        let floor = best.0;
        if outside && remaining > 0.0 {
            let step = remaining.min(length);
            let value = gain(me.at + forward * step, step) - peril(forward * speed);
            if value > best.0 && (me.at.distance(band.centre) > band.far || me.can_walk(me.at, guide)) {
                best = (value, Leg::Direct);
            }
        }
        self.ring = Ring { centre: me.at, first: in_disc(rng).normalize_or(Vec2::X) * length, kept: 0 };
        let mut values = [(f32::MIN, Vec2::ZERO); SAMPLES];
        for (number, end) in self.ring.points().enumerate() {
            let heading = (end - me.at) / length;
            let value = gain(end, length) - peril(heading * speed);
            self.ring.kept |= u16::from(value > floor) << number;
            if value > floor {
                values[number] = (value + sway.dot(heading) + juke(heading), end);
            }
        }
        // Walls are the costly test, so they are tried last and only for points that would win.
        let approaching = me.at.distance(band.centre) > band.far;
        while let Some((number, &(value, end))) = values.iter().enumerate().max_by(|a, b| a.1.0.total_cmp(&b.1.0))
            && value > best.0
        {
            if me.can_walk(me.at, end) && (!approaching || self.path.leads_on(me, end, guide)) {
                best = (value, Leg::To(end));
                break;
            }
            values[number].0 = f32::MIN;
            self.ring.kept &= !(1 << number);
        }
        self.leg = best.1;
        self.until = me.scene.clock.after(if best.1 == Leg::Stand { knob(32, BRISK_LEG.0) } else { length / speed });
    }

    /// How far the next leg leans to its side. `legs_left` is the distance to the guide.
    fn lean(&self, aim: &Aim, under_fire: bool, legs_left: f32) -> f32 {
        const IN_A_CHASE: f32 = 0.4;
        let urge = if under_fire {
            knob(25, 2.0)
        } else if aim.goal.target.is_some() && !aim.act.restless {
            knob(34, IN_A_CHASE)
        } else {
            1.0
        };
        // It straightens up before a corner, a doorway or the destination.
        let room = if legs_left > 0.0 { (legs_left - 1.0).clamp(0.0, 1.0) } else { 1.0 };
        knob(26, LEAN) * aim.me.wander * urge * room * if self.left { 1.0 } else { -1.0 }
    }
}

/// Whether an enemy's bolts, which moving about can spoil, are meant for this creature.
fn is_shooting_at_me(enemy: &super::situation::Contact) -> bool {
    let weapon = enemy.breed.and_then(|breed| breed.arms.as_ref()).map(|arms| &arms.weapon);
    enemy.hunting
        && enemy.distance <= enemy.reach + 1.0
        && weapon.is_some_and(|weapon| weapon.projectile_speed.is_some())
}

/// The velocity that heads for a point without overshooting it, and brakes for it if it `stops` there.
fn toward(me: &Situation, point: Vec2, speed: f32, stops: bool) -> Vec2 {
    let (heading, distance) = (point - me.at).normalize_and_length();
    let braking = if stops { (1.6 * me.breed.acceleration * distance).sqrt() } else { speed };
    heading * speed.min(braking).min(distance * me.scene.clock.rate)
}
