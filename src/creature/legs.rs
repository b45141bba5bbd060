//! Choosing the next leg of the walk among a ring of random points.
//!
//! Routes, crowding, danger and tactics are all terms in a point's rating. Legs lean to alternate sides, as far as
//! `wander` says.

use super::contact::Contact;
use super::dodge::Dangers;
use super::facts::Relation;
use super::goal::{Band, Goal, GoalKind, Source};
use super::goals::{ATTACK, AVOID};
use super::ratings::{LANES, Ratings};
use super::situation::Situation;
use super::survey::Neighbour;
use super::walk::{Aim, LONGEST_LEG, Leg, Walk};
use crate::base::plane::{at_least, between, in_disc};
use crate::bestiary::{Stance, Tactic};
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// The lanes of a batch: the ring, then straight for the guide, then standing still.
const SAMPLES: usize = LANES - 2;
const DIRECT: usize = SAMPLES;
pub(super) const STAND: usize = SAMPLES + 1;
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

/// The shortest and longest that a leg takes, in seconds. On a journey it is long enough to carry the body sideways;
/// under bolts, about their flight; and among enemies who cannot miss, short, because every inch of range counts.
const CALM_LEG: (f32, f32) = (0.35, 0.75);
const BRISK_LEG: (f32, f32) = (0.21, 0.28);
const FINE_LEG: (f32, f32) = (0.07, 0.1);
/// How long it stands before it looks for a better place again, in seconds.
const PAUSE: f32 = 0.17;
/// The tangent of the lean at full `wander`: on a journey, under fire, after a target, and once it is there.
const LEAN: f32 = 1.0;
const LEAN_UNDER_FIRE: f32 = 0.75;
const LEAN_IN_A_CHASE: f32 = 0.3;
const LEAN_IN_A_FIGHT: f32 = 0.1;
/// Under fire: the chance of leaning the same way twice, and the worth of a change of speed across the line of fire.
const FEINT: f32 = 0.2;
const JINK: f32 = 0.6;

/// In legs of progress: the gain for which it leaves a good place, the loss that it accepts to get round something,
/// and what it costs to walk into someone who goes the same way, who makes way, or who does not.
const WORTH_A_STEP: f32 = 0.2;
const WORTH_A_DETOUR: f32 = 0.4;
const INTO_A_COMPANION: f32 = 0.1;
const INTO_A_FRIEND: f32 = 0.35;
const INTO_AN_OBSTACLE: f32 = 1.5;
/// What a cell of each costs, against a cell of distance.
const BEYOND_THE_LEASH: f32 = 4.0;
const IN_AN_ENEMYS_REACH: f32 = 0.3;
/// The room that fighters leave between them, and what a cell less costs: shooters, then biters.
const SHOOTERS_ROOM: (f32, f32) = (0.4, 0.06);
const BITERS_ROOM: (f32, f32) = (0.6, 0.4);

/// The last ring of points, kept in few bytes for whoever asks why.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ring {
    centre: Vec2,
    first: Vec2,
    /// A bit for each point that was rated above standing still.
    kept: u16,
}

impl Ring {
    /// Each point, and whether it was kept.
    pub fn points(self) -> impl Iterator<Item = (Vec2, bool)> {
        let lanes = 0..if self.first == Vec2::ZERO { 0 } else { SAMPLES };
        lanes.map(move |lane| (self.centre + RING[lane].rotate(self.first), self.kept >> lane & 1 == 1))
    }
}

/// Rates points as the top goal sees them. `band` is the goal's own, or the next corner of the route to that.
#[inline]
pub(super) fn rate(
    me: &Situation,
    (kind, goal): (&dyn GoalKind, &Goal),
    band: &Band,
    neighbours: &[(Vec2, &Neighbour)],
    ratings: &mut Ratings,
) {
    ratings.attract(band.centre, band.far, 1.0);
    ratings.repel(band.centre, band.near, 1.0);
    kind.rate(me, goal, ratings);
    match goal.kind {
        // Shooters fan out, and biters work round their prey.
        ATTACK => {
            let melee = me.breed.arms.as_ref().is_some_and(|arms| arms.is_melee());
            let (tactic, (room, cost)) =
                if melee { (Tactic::Surround, BITERS_ROOM) } else { (Tactic::Spread, SHOOTERS_ROOM) };
            for (at, friend) in
                neighbours.iter().filter(|(_, other)| other.team == me.body.team && me.breed.uses(tactic))
            {
                ratings.repel(*at, me.radius() + friend.radius + room, cost);
            }
        }
        // It may flee past its leash.
        AVOID => return,
        // The goals below the top one still bend the walk.
        _ => {
            let wary = me.wander > 0.0 && me.stance != Stance::Passive;
            let deepest = me
                .enemies()
                .iter()
                .filter(|_| wary)
                .max_by(|a, b| (a.reach() - a.distance).total_cmp(&(b.reach() - b.distance)));
            deepest.into_iter().for_each(|enemy| ratings.repel(enemy.memory.at, enemy.reach(), IN_AN_ENEMYS_REACH));
        }
    }
    if let Some((anchor, radius)) = me.leash.filter(|_| goal.source == Source::Reaction && goal.target.is_some()) {
        ratings.attract(anchor, radius, BEYOND_THE_LEASH);
    }
}

/// What stands in the way of each leg, in legs of progress. One who is on the move is taken to go as far meanwhile.
#[inline]
fn obstruction(aim: &Aim, neighbours: &[(Vec2, &Neighbour)], legs: &Ratings) -> [f32; LANES] {
    let (me, mut worst) = (aim.me, [0.0; LANES]);
    let target = aim.goal.target.map(Contact::id);
    for (at, other) in neighbours.iter().filter(|(_, other)| Some(other.id) != target) {
        let solid = other.fixed || me.scene.relation(me.body.team, other.team) == Relation::Enemy;
        let holds_its_place = other.rank > 0 && other.heading == Vec2::ZERO;
        let alongside = other.heading.dot(aim.present) > 0.0;
        let cost = match (solid || holds_its_place, alongside) {
            (true, _) => INTO_AN_OBSTACLE,
            (false, false) => INTO_A_FRIEND,
            (false, true) => INTO_A_COMPANION,
        };
        let (at, drift, spacing) = (*at - me.at, other.heading * legs.extent, me.radius() + other.radius);
        for (lane, worst) in worst.iter_mut().enumerate() {
            let closing = legs.offset(lane) - drift;
            let nearest = between(at.dot(closing) / at_least(closing.length_squared(), f32::EPSILON), 0.0, 1.0);
            let depth = between(2.0 - 2.0 * at.distance(closing * nearest) / spacing, 0.0, 1.0);
            *worst = at_least(*worst, if at.dot(legs.offset(lane)) > 0.0 { depth * cost } else { 0.0 });
        }
    }
    worst
}

/// A bit for each lane that passes a test.
#[inline(always)]
fn mask(test: impl Fn(usize) -> bool) -> u16 {
    (0..LANES).fold(0, |mask, lane| mask | u16::from(test(lane)) << lane)
}

/// Whether an enemy's bolts, which moving about can spoil, are meant for this creature.
fn is_shooting_at_me(enemy: &&Contact) -> bool {
    enemy.hunting && enemy.shoots_bolts() && enemy.distance <= enemy.reach() + 1.0
}

impl Walk {
    pub(super) fn choose(&mut self, aim: &Aim, band: &Band, guide: Vec2, dangers: &Dangers, rng: &mut Pcg32) {
        let Aim { me, kind, goal, act, speed, present } = *aim;
        let shooter = me.enemies().iter().find(is_shooting_at_me).filter(|_| me.wander > 0.0);
        let (miss, approaching) = (band.miss(me.at), me.at.distance(band.centre) > band.far);
        let ((shortest, longest), lean) = match goal.target.filter(|target| target.breed.is_some() && !act.restless) {
            _ if shooter.is_some() => (BRISK_LEG, LEAN_UNDER_FIRE),
            Some(_) if miss > LONGEST_LEG => (CALM_LEG, LEAN_IN_A_CHASE),
            Some(target) if target.power() > 0.0 && !target.shoots_bolts() => (FINE_LEG, LEAN_IN_A_FIGHT),
            Some(_) => (BRISK_LEG, LEAN_IN_A_FIGHT),
            None => (CALM_LEG, LEAN),
        };
        let length = (speed * (shortest + (longest - shortest) * rng.random::<f32>())).min(LONGEST_LEG);
        let (forward, remaining) = (guide - me.at).normalize_and_length();
        let direct = if miss > 0.0 { remaining.min(length) } else { 0.0 };

        let first = in_disc(rng).normalize_or(Vec2::X) * length;
        let mut legs = Ratings::new(me.at, length, |lane| RING[lane].rotate(first));
        [legs.x[DIRECT], legs.y[DIRECT]] = (forward * direct).into();
        (legs.x[STAND], legs.y[STAND]) = (0.0, 0.0);
        let neighbours = me.bodies_near::<8>(me.at, length + me.radius());
        rate(me, (kind, goal), band, &neighbours, &mut legs);

        // From here on, values are in legs of progress, and offsets are headings.
        let (here, obstruction) = (legs.values[STAND], obstruction(aim, &neighbours, &legs));
        let mut scales = [length.recip(); LANES];
        scales[DIRECT] = if direct > 0.0 { direct.recip() } else { 0.0 };
        for (lane, scale) in scales.into_iter().enumerate() {
            legs.values[lane] = (legs.values[lane] - here) * scale - obstruction[lane];
            (legs.x[lane], legs.y[lane]) = (legs.x[lane] * scale, legs.y[lane] * scale);
        }
        dangers.iter().for_each(|danger| legs.charge(|heading| danger.peril(present, heading * speed)));
        let restless = act.restless || (shooter.is_some() && me.breed.uses(Tactic::Dodge));
        legs.values[STAND] += match (miss > 0.0, restless) {
            (true, _) => -WORTH_A_DETOUR,
            (false, true) => -WORTH_A_STEP,
            (false, false) => WORTH_A_STEP,
        };
        let kept = mask(|lane| legs.values[lane] > legs.values[STAND]);
        self.ring = Ring { centre: me.at, first, kept: kept & !(u16::from(direct == 0.0) << DIRECT) };

        // Liveliness picks among the points that were kept. It straightens up before a corner or the destination.
        self.left ^= shooter.is_none() || rng.random::<f32>() >= FEINT;
        let room = if miss > 0.0 { (remaining / length - 1.0).clamp(0.0, 1.0) } else { f32::from(u8::from(restless)) };
        let across = if miss > 0.0 { forward } else { (band.centre - me.at).normalize_or(Vec2::X) }.perp();
        let sway = across * me.wander * lean * room * (0.5 + rng.random::<f32>()) * if self.left { 1.0 } else { -1.0 };
        let across_fire = shooter.map_or(Vec2::ZERO, |enemy| (enemy.memory.at - me.at).normalize_or_zero().perp());
        let (jink, going) = (across_fire * JINK * me.wander, present / speed);
        legs.charge(|heading| -sway.dot(heading) - (heading - going).dot(jink).abs());

        // Walls are the costly test, so they are tried last and only for the point that would win.
        self.leg = loop {
            let open = |lane: usize| self.ring.kept >> lane & 1 == 1;
            let values: [f32; LANES] =
                std::array::from_fn(|lane| if open(lane) { legs.values[lane] } else { f32::MIN });
            let most = values.into_iter().fold(f32::MIN, |most, value| at_least(value, most));
            let winners = mask(|lane| values[lane] == most) & self.ring.kept;
            if winners == 0 {
                break Leg::Stand;
            }
            let lane = winners.trailing_zeros() as usize;
            let end = me.at + legs.offset(lane) * length;
            if lane == DIRECT && (approaching || me.can_walk(me.at, guide)) {
                break Leg::Direct;
            }
            if lane != DIRECT && me.can_walk(me.at, end) && (!approaching || self.path.leads_on(me, end, guide)) {
                break Leg::To(end);
            }
            self.ring.kept &= !(1 << lane);
        };
        self.until = me.scene.clock.after(if self.leg == Leg::Stand { PAUSE } else { length / speed });
    }
}
