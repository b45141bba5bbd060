//! Where a creature points a weapon or an ability, with its lead, its lag and its scatter.

use super::line_of_fire::LinesOfFire;
use crate::base::Location;
use crate::base::plane::direction;
use crate::bestiary::{Ability, Aim, Side};
use crate::creature::world::{BodyState, CompiledAbility, Role, WorldState};
use crate::terrain::{BodySize, Line, Navigator, Terrain};
use glam::{Vec2, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// A shot at a place is aimed this far above the floor.
const KNEE: f32 = 0.3;

/// One use of a weapon or an ability, at the moment when it goes off.
#[derive(Clone, Copy)]
pub(crate) struct Shot<'a> {
    pub world: &'a WorldState,
    pub terrain: &'a dyn Terrain,
    pub user: &'a BodyState,
    pub ability: &'a CompiledAbility,
    pub target: Option<&'a BodyState>,
    /// The place to aim at if there is no target, or that cannot be hit.
    pub at: Location,
    /// The game's seed and the tick, which decide how the shot strays. So asking twice gives one answer.
    pub luck: (u64, u32),
}

impl<'a> Shot<'a> {
    /// Where the shot starts. Over flat ground it has a height only if one of the two bodies flies.
    pub fn muzzle(self) -> Location {
        let has_height: bool = self.user.location().height().is_some() || self.target.is_some_and(|it| it.flies);
        if has_height { self.user.feet().raised(BodySize::EYES * self.user.height) } else { self.user.at }
    }

    /// The target, if the user has a line of fire to it, and it has not got far out of range during the windup.
    pub fn target_within_reach(self) -> Option<&'a BodyState> {
        let Self { world, terrain, user, .. } = self;
        let is_in_reach = |body: &BodyState| {
            let apart: f32 = (body.at.xy - user.at.xy).extend(user.gap_to(body, body.at)).length();
            let gap: f32 = apart - world.species(user).def.radius - world.species(body).def.radius;
            self.ability.def.windup == 0.0 || gap <= self.ability.def.range + Ability::LUNGE
        };
        let lines = LinesOfFire { world, terrain, is_flat: user.at.height().is_none() };
        self.target.filter(|body| body.id == user.id || (is_in_reach(body) && lines.can_hit(user, body)))
    }

    /// Whether the shot is meant to miss, because the user's team is held to a lower accuracy.
    #[inline]
    pub fn is_wide(self) -> bool {
        let (accuracy, def) = (self.world.difficulty(self.user.team).accuracy, &self.ability.def);
        accuracy < 1.0
            && self.user.role == Role::Creature
            && def.target == Side::Enemy
            && def.shape.is_none()
            && self.rng(0).random::<f32>() >= accuracy
    }

    /// The point to send the shot toward, or for a lobbed one the point where it should come down.
    pub fn aim_point(self) -> Location {
        let point: Location = match self.target {
            _ if self.ability.def.shape.is_some() => return self.at,
            _ if self.ability.def.lobbed => self.target_within_reach().map_or(self.at, |target| self.landing(target)),
            Some(target) if self.ability.is_a_bolt() => self.point_ahead_of(target),
            Some(target) => self.part_to_hit(target),
            None if self.ability.is_a_bolt() => self.at.raised(KNEE),
            None => self.at,
        };
        let offset: Vec2 = point.xy - self.user.at.xy;
        match self.stray(offset.length()) {
            0.0 => point,
            radians => point.with_xy(self.user.at.xy + direction(radians).rotate(offset)),
        }
    }

    fn rng(self, stream: u64) -> Pcg32 {
        let (seed, tick) = self.luck;
        let key: [[u8; 8]; 3] = [self.user.id.to_bits(), tick.into(), stream].map(u64::to_le_bytes);
        Pcg32::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(key.as_flattened(), seed))
    }

    /// The angle by which the shot strays from a point at this distance, in radians.
    fn stray(self, distance: f32) -> f32 {
        /// A shot that is meant to miss passes between this many cells from its target, and twice as many.
        const WIDE_BY: f32 = 0.5;
        if self.is_wide() {
            let mut rng: Pcg32 = self.rng(1);
            let size: f32 = self.target.map_or(0.0, |target| self.world.species(target).def.radius);
            let aside: f32 = size + self.ability.def.area.unwrap_or(0.0) + WIDE_BY * (1.0 + rng.random::<f32>());
            return libm::asinf((aside / distance).min(1.0)) * if rng.random() { 1.0 } else { -1.0 };
        }
        if self.ability.def.scatter == 0.0 {
            return 0.0;
        }
        // The sum of three uniform random numbers is roughly normal, with a standard deviation of a half.
        let mut rng: Pcg32 = self.rng(1);
        let bell: f32 = (0..3).map(|_| rng.random::<f32>() - 0.5).sum();
        (2.0 * bell * self.ability.def.scatter).to_radians()
    }

    /// Where the user believes a target's feet to be by now, and how it believes them to move.
    fn estimate(self, target: &BodyState) -> (Vec3, Vec3) {
        let (clock, trails) = (self.world.clock, &self.world.trails);
        let (lag, glance) = (clock.ticks(self.ability.def.lag), clock.ticks(self.ability.glance()));
        let seen: Vec3 = trails.position(target, lag);
        let over = |ticks: u32| (seen - trails.position(target, lag + ticks)) * clock.rate / ticks as f32;
        let drift: Vec3 = match self.ability.def.aim {
            Aim::Direct => Vec3::ZERO,
            _ if glance == 0 => target.velocity.extend(if target.flies { over(1).z } else { 0.0 }),
            _ => over(glance),
        };
        (seen + drift * lag as f32 / clock.rate, drift)
    }

    /// The seconds of a projectile's flight to a target that the user allows for.
    fn flight_to(self, target: &BodyState) -> f32 {
        let speed: Option<f32> = self.ability.def.projectile_speed.filter(|_| self.ability.def.aim != Aim::Direct);
        speed.map_or(0.0, |speed| self.user.location().distance(target.location()) / speed)
    }

    /// The point at which a bolt meets a target that keeps moving as the user believes.
    fn point_ahead_of(self, target: &BodyState) -> Location {
        /// The point is at least this far off, so that it gives a direction.
        const NEAREST: f32 = 0.01;
        let (believed, drift) = self.estimate(target);
        let straight: Vec2 = (believed.truncate() - self.user.at.xy).normalize_or(Vec2::X);
        let heading: Vec2 =
            self.ability.def.projectile_speed.map_or(straight, |speed| lead(straight, drift.truncate(), speed));
        let distance: f32 = self.user.at.xy.distance(target.at.xy + target.velocity * self.flight_to(target));
        self.part_to_hit(target).with_xy(self.user.at.xy + heading * distance.max(NEAREST))
    }

    /// The middle of a target, at the height of the floor where the shot will meet it, or else the part of it that shows.
    fn part_to_hit(self, target: &BodyState) -> Location {
        let muzzle: Location = self.muzzle();
        if muzzle.height().is_none() {
            return target.at;
        }
        let flight: f32 = self.flight_to(target);
        let ahead: Vec2 = target.at.xy + target.velocity * flight;
        let feet: Location = if target.flies {
            let (believed, drift) = self.estimate(target);
            Location::new(ahead, believed.z + drift.z * flight)
        } else {
            let navigator: Navigator = self.world.navigator(target, self.terrain);
            let moved: Option<Location> =
                if ahead == target.at.xy { None } else { navigator.walk(target.at, ahead.into()) };
            moved.unwrap_or(target.at).or_height_of(target.feet())
        };
        let [chest, legs] = BodySize::CHEST_AND_LEGS;
        let parts: [Location; 3] = [chest, BodySize::EYES, legs].map(|share| feet.raised(share * target.height));
        let line = |to: Location| Line {
            from: muzzle,
            to,
            agent: self.world.species(self.user).agent,
            target: Some(target.id),
        };
        let shown: Option<Location> = parts.into_iter().find(|part| self.terrain.can_shoot(line(*part)));
        shown.unwrap_or(parts[usize::from(!target.flies)])
    }

    /// Where a lobbed shot is sent, to come down on a target that keeps going.
    fn landing(self, target: &BodyState) -> Location {
        let radius = |body: &BodyState| self.world.species(body).def.radius;
        let farthest: f32 = radius(self.user) + self.ability.def.range + radius(target);
        let ahead: Vec2 = target.at.xy + target.velocity * self.flight_to(target);
        let most: f32 = farthest.max(self.user.location().distance(target.location()));
        target.location().with_xy(self.user.at.xy.move_towards(ahead, most))
    }
}

/// The direction that leads a moving target: the bolt matches the target's sideways speed, and spends the rest on
/// closing in.
fn lead(straight: Vec2, drift: Vec2, speed: f32) -> Vec2 {
    let sideways: Vec2 = drift.reject_from_normalized(straight);
    let closing: f32 = speed * speed - sideways.length_squared();
    if closing > 0.0 { (sideways + straight * closing.sqrt()) / speed } else { straight }
}

/// The upward angle from one point to another, as a unit vector whose x is along the ground and whose y is up.
pub(crate) fn pitch_to(from: Location, to: Location) -> Vec2 {
    Vec2::new(from.xy.distance(to.xy), to.to_3d().z - from.to_3d().z).normalize_or(Vec2::X)
}
