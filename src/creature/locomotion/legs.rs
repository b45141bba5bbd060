//! Choosing the next leg of the walk among a ring of random points.
//!
//! Routes, crowding, danger and tactics are all terms in a point's rating. Legs lean to alternate sides, as far as
//! `wander` says.

use super::danger::is_cover;
use super::dodge::Hazards;
use super::path_following::Path;
use super::rating::{obstruction, rate};
use super::request::{MAX_LEG, WalkRequest};
use super::weave::Swing;
use crate::base::Location;
use crate::base::plane::{at_least, in_disc};
use crate::bestiary::Tactic;
use crate::creature::decision::{Band, LANES, Ratings};
use crate::creature::perception::Contact;
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

/// The lanes of a batch: the ring, then straight for the guide, then standing still.
const SAMPLES: usize = LANES - 2;
const DIRECT: usize = SAMPLES;
pub(crate) const STAND: usize = SAMPLES + 1;
/// Rotations to each point of the ring.
const RING: [Vec2; LANES] = {
    let step = Vec2::new(0.900_968_9, 0.433_883_73);
    let (mut ring, mut lane) = ([Vec2::X; LANES], 1);
    while lane < SAMPLES {
        let Vec2 { x, y } = ring[lane - 1];
        ring[lane] = Vec2::new(x * step.x - y * step.y, x * step.y + y * step.x);
        lane += 1;
    }
    ring
};

/// How long it stands before it looks for a better place again, in seconds.
const PAUSE: f32 = 0.17;
/// Under fire: the chance of leaning the same way twice, and the worth of a change of speed across the line of fire.
const FEINT: f32 = 0.2;
const JINK: f32 = 0.6;
/// The tangent of the angle by which it heads off, to come at its target from its own side.
const FLANKING: f32 = 0.6;
/// In legs of progress: the gain for which it leaves a good place, and the loss that it accepts to get round something.
const WORTH_A_STEP: f32 = 0.2;
const WORTH_A_DETOUR: f32 = 0.4;

/// How long legs take, in seconds, and the tangent of their lean at full `wander`.
#[derive(Clone, Copy)]
struct Gait {
    shortest: f32,
    longest: f32,
    lean: f32,
}

/// Long enough to carry the body sideways.
const JOURNEY: Gait = Gait { shortest: 0.35, longest: 0.75, lean: 1.0 };
const CHASE: Gait = Gait { lean: 0.3, ..JOURNEY };
/// About as long as a bolt flies.
const UNDER_FIRE: Gait = Gait { shortest: 0.21, longest: 0.28, lean: 0.75 };
const FIGHT: Gait = Gait { lean: 0.1, ..UNDER_FIRE };
/// Against an enemy who cannot miss, every inch of range counts.
const FOOTWORK: Gait = Gait { shortest: 0.07, longest: 0.1, ..FIGHT };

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

/// The last ring of points, kept in few bytes for whoever asks why.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ring {
    pub centre: Vec2,
    pub first: Vec2,
    /// A bit for each point that was rated above standing still.
    pub kept: u16,
}

impl Ring {
    /// The leg straight for the guide is kept only if it has a length.
    fn new(centre: Vec2, first: Vec2, better: u16, direct: f32) -> Self {
        Self { centre, first, kept: better & !(u16::from(direct == 0.0) << DIRECT) }
    }

    /// Each point, and whether it was kept.
    pub fn points(self) -> impl Iterator<Item = (Vec2, bool)> {
        let lanes = 0..if self.first == Vec2::ZERO { 0 } else { SAMPLES };
        lanes.map(move |lane| (self.centre + RING[lane].rotate(self.first), self.kept >> lane & 1 == 1))
    }
}

/// A bit for each lane that passes a test.
#[inline(always)]
fn mask(test: impl Fn(usize) -> bool) -> u16 {
    (0..LANES).fold(0, |mask, lane| mask | u16::from(test(lane)) << lane)
}

/// Whether an enemy's bolts, which moving about can spoil, are meant for this creature.
fn is_shooting_at_me(enemy: &&Contact) -> bool {
    enemy.hunting && enemy.shoots_bolts() && enemy.distance <= enemy.reach + 1.0
}

/// Where the next leg should lead.
pub(super) struct LegSearch<'a> {
    pub request: &'a WalkRequest<'a>,
    /// The goal's own, or the next corner of the route to that.
    pub band: &'a Band,
    /// The point of it to head for.
    pub guide: Location,
    pub path: &'a Path,
    pub hazards: &'a Hazards,
    pub swing: Option<Swing>,
}

pub(super) struct NextLeg {
    pub leg: Leg,
    pub seconds: f32,
    pub ring: Ring,
}

impl LegSearch<'_> {
    /// `leans_left` is the side of the last leg, and becomes that of this one.
    pub fn choose(&self, leans_left: &mut bool, rng: &mut Pcg32) -> NextLeg {
        let WalkRequest { me, act, speed, .. } = *self.request;
        let shooter = me.enemies().iter().find(is_shooting_at_me).filter(|_| me.wander > 0.0);
        let miss: f32 = self.band.miss(me.at.xy);
        let gait: Gait = if shooter.is_some() || self.swing.is_some() { UNDER_FIRE } else { self.gait(miss) };
        let length = (speed * (gait.shortest + (gait.longest - gait.shortest) * rng.random::<f32>())).min(MAX_LEG);
        let (forward, remaining) = (self.guide.xy - me.at.xy).normalize_and_length();
        let direct: f32 = if miss > 0.0 { remaining.min(length) } else { 0.0 };
        let restless: bool =
            act.restless || self.swing.is_some() || (shooter.is_some() && me.species.uses(Tactic::Dodge));

        // The walk straightens up before a corner or the destination.
        let room: f32 = if miss > 0.0 { (remaining / length - 1.0).clamp(0.0, 1.0) } else { f32::from(restless) };
        let room: f32 = room * self.request.room_to_lean();
        let across = if miss > 0.0 { forward } else { (self.band.centre.xy - me.at.xy).normalize_or(Vec2::X) }.perp();
        let mut sway: Vec2 = across * room * FLANKING * me.flank;
        let first: Vec2;
        if let Some(swing) = self.swing {
            sway += swing.sway(self.request, forward);
            // The ring is turned so that one of its points is the ideal swing.
            first = forward * direct / length + sway;
        } else {
            first = in_disc(rng);
            *leans_left ^= shooter.is_none() || rng.random::<f32>() >= FEINT;
            let side: f32 = if *leans_left { 1.0 } else { -1.0 };
            // A slow turner leans no further than it can swing back within a leg.
            let lean: f32 = gait.lean.min(gait.shortest / me.species.about_turn);
            sway += across * room * me.wander * lean * (0.5 + rng.random::<f32>()) * side;
        }
        let first: Vec2 = first.normalize_or(Vec2::X) * length;

        let mut legs: Ratings = self.rate_headings(first, length, forward, direct);
        legs.values[STAND] += match (miss > 0.0, restless) {
            (true, _) => -WORTH_A_DETOUR,
            (false, true) => -WORTH_A_STEP,
            (false, false) => WORTH_A_STEP,
        };
        let better: u16 = mask(|lane| legs.values[lane] > legs.values[STAND]);
        let mut ring: Ring = Ring::new(me.at.xy, first, better, direct);

        // The sway picks among the points that were kept.
        legs.charge(|heading| -sway.dot(heading));
        if let Some(shooter) = shooter.filter(|_| self.swing.is_none()) {
            self.reward_jinks(shooter, &mut legs);
        }
        let leg: Leg = match self.best_clear_leg(&legs, length, &mut ring.kept) {
            Leg::To(end) if self.swing.is_some() => Leg::To(end + self.skid(end)),
            leg => leg,
        };
        NextLeg { leg, seconds: if leg == Leg::Stand { PAUSE } else { length / speed }, ring }
    }

    /// How far inertia carries the body off a leg to this point. A swing that made up for that would be wider than meant.
    fn skid(&self, end: Vec2) -> Vec2 {
        let WalkRequest { me, speed, present, .. } = *self.request;
        let change: Vec2 = present - (end - me.at.xy).normalize_or_zero() * speed;
        change * (change.length() / me.species.acceleration).min(UNDER_FIRE.shortest) / 2.0
    }

    /// Favours headings that change the creature's speed across the path of a shooter's bolts, which spoils a lead.
    fn reward_jinks(&self, shooter: &Contact, headings: &mut Ratings) {
        let WalkRequest { me, speed, present, .. } = *self.request;
        let across_fire: Vec2 = (shooter.memory.at.xy - me.at.xy).normalize_or_zero().perp();
        let jink: Vec2 = across_fire * JINK * me.wander * self.request.room_to_lean();
        headings.charge(|heading| -(heading - present / speed).dot(jink).abs());
    }

    /// When nobody is shooting at it.
    fn gait(&self, miss: f32) -> Gait {
        /// A target is on the run above this share of the creature's speed.
        const ON_THE_RUN: f32 = 0.3;
        let me = self.request.me;
        let is_under_sure_fire = || me.enemies().iter().any(|enemy| enemy.hunting && enemy.distance < enemy.reach);
        match self.request.goal.target.filter(|target| target.species.is_some() && !self.request.act.restless) {
            None => JOURNEY,
            Some(target) if miss > MAX_LEG => {
                if target.receding_from(me.at.xy) > ON_THE_RUN * me.speed || is_under_sure_fire() {
                    CHASE
                } else {
                    JOURNEY
                }
            }
            Some(target) if target.power > 0.0 && !target.shoots_bolts() => FOOTWORK,
            Some(_) => FIGHT,
        }
    }

    /// Rates a ring of legs, one that goes `direct` cells `forward`, and standing still. In the result, offsets are
    /// headings and values are in legs of progress.
    #[inline(always)]
    fn rate_headings(&self, first: Vec2, length: f32, forward: Vec2, direct: f32) -> Ratings {
        let WalkRequest { me, kind, goal, .. } = *self.request;
        let mut legs = Ratings::new(me.at.xy, length, |lane| RING[lane].rotate(first));
        [legs.x[DIRECT], legs.y[DIRECT]] = (forward * direct).into();
        (legs.x[STAND], legs.y[STAND]) = (0.0, 0.0);
        let neighbours = me.bodies_near::<8>(me.at.xy, length + me.radius());
        rate(me, (kind, goal), self.band, &neighbours, &mut legs);

        let (here, obstruction) = (legs.values[STAND], obstruction(self.request, &neighbours, &legs));
        let mut scales = [length.recip(); LANES];
        scales[DIRECT] = if direct > 0.0 { direct.recip() } else { 0.0 };
        for (lane, scale) in scales.into_iter().enumerate() {
            legs.values[lane] = (legs.values[lane] - here) * scale - obstruction[lane];
            (legs.x[lane], legs.y[lane]) = (legs.x[lane] * scale, legs.y[lane] * scale);
        }
        self.hazards.charge(self.request, &mut legs);
        legs
    }

    /// Walls are the costly test, so they are tried last and only for the leg that would win. One that fails is no
    /// longer `kept`.
    #[inline(always)]
    fn best_clear_leg(&self, legs: &Ratings, length: f32, kept: &mut u16) -> Leg {
        let me = self.request.me;
        let approaching = me.at.xy.distance(self.band.centre.xy) > self.band.far;
        loop {
            let values: [f32; LANES] =
                std::array::from_fn(|lane| if *kept >> lane & 1 == 1 { legs.values[lane] } else { f32::MIN });
            let most = values.into_iter().fold(f32::MIN, |most, value| at_least(value, most));
            let winners = mask(|lane| values[lane] == most) & *kept;
            if winners == 0 {
                return Leg::Stand;
            }
            let lane = winners.trailing_zeros() as usize;
            let end = me.at.xy + legs.offset(lane) * length;
            if lane == DIRECT && (approaching || me.can_step_to(self.guide.xy)) {
                return Leg::Direct;
            }
            // Cover is worth a new route.
            let leads_on = |end: Location| {
                !approaching || self.path.is_passable(me, end, self.guide) || is_cover(me, self.request.goal, end.xy)
            };
            if lane != DIRECT && me.step_to(end).is_some_and(leads_on) {
                return Leg::To(end);
            }
            *kept &= !(1 << lane);
        }
    }
}
