//! Creature silhouettes. Each is a few tapered 3D capsules, drawn from above for the commander and in perspective for
//! the gunner.
//!
//! Coordinates are in body radii: x ahead, y to the right and z up.

use super::{Colour, INK, STEEL, WARNING, WHITE};
use critters::Species;
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::PI;

/// A weapon with at most this range counts as a bite when a silhouette is chosen.
const MAX_BITE_RANGE: f32 = 1.5;
/// A biter slower than this many cells a second is drawn as a beetle.
const BEETLE_SPEED: f32 = 3.5;
const SKIN: Colour = Colour::hex(0xe8c39e);

/// The built-in silhouettes, of which a species' `look` picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silhouette {
    Spider,
    Beetle,
    Wolf,
    Hare,
    Human,
    Turret,
    Bat,
    /// A building without a weapon, which is only its walls.
    Wall,
}

/// A tapered capsule: two spheres and the surface that joins them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
    pub colour: Colour,
}

impl Capsule {
    pub fn rod(from: Vec3, to: Vec3, radii: [f32; 2], colour: Colour) -> Self {
        Self { ends: [from, to], radii, colour }
    }

    pub fn ball(at: Vec3, radius: f32, colour: Colour) -> Self {
        Self::rod(at, at, [radius; 2], colour)
    }

    /// A round patch just above the ground. A capsule whose second radius is 0 is drawn flat.
    pub fn stain(at: Vec3, radius: f32, colour: Colour) -> Self {
        Self { ends: [at + Vec3::Z * 0.01; 2], radii: [radius, 0.0], colour }
    }
}

/// The state of a body's walking and attacking animations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    /// The position in the walk cycle, in radians.
    pub phase: f32,
    /// How far the legs swing, from 0 when standing to 1.
    pub stride: f32,
    /// The attack animation: 1 at the moment of a shot or bite, then fading to 0.
    pub strike: f32,
    /// Whether the legs are stretched out, as in a jump.
    pub is_leaping: bool,
    /// For a flyer, how far its wings are raised, from -1 to 1.
    pub wingbeat: Option<f32>,
}

impl Silhouette {
    /// Returns the silhouette that a species names, or else one that suits its speed and weapons.
    pub fn of(species: &Species) -> Self {
        match (species.look.as_str(), &species.weapon) {
            ("spider", _) => Self::Spider,
            ("beetle", _) => Self::Beetle,
            ("wolf", _) => Self::Wolf,
            ("hare", _) => Self::Hare,
            ("human", _) => Self::Human,
            ("turret", _) => Self::Turret,
            ("bat", _) => Self::Bat,
            _ if species.flies.is_some() => Self::Bat,
            (_, None) if species.solid => Self::Wall,
            _ if species.speed == 0.0 => Self::Turret,
            _ if species.sidearm.is_some() => Self::Human,
            (_, None) => Self::Hare,
            (_, Some(weapon)) if weapon.range > MAX_BITE_RANGE && weapon.projectile_speed.is_none() => Self::Human,
            (_, Some(weapon)) if weapon.range > MAX_BITE_RANGE => Self::Spider,
            _ if species.speed < BEETLE_SPEED => Self::Beetle,
            _ => Self::Wolf,
        }
    }

    /// The silhouette's height, in body radii.
    pub fn height(self) -> f32 {
        match self {
            Self::Spider | Self::Beetle | Self::Bat => 1.7,
            Self::Wolf | Self::Hare | Self::Turret | Self::Wall => 2.3,
            Self::Human => 3.3,
        }
    }

    /// Calls `part` with each capsule of the silhouette, lowest first.
    pub fn parts(self, colour: Colour, pose: Pose, part: &mut dyn FnMut(Capsule)) {
        let mut body = SilhouetteBuilder {
            part,
            pose,
            coat: colour,
            dark: colour.mixed(INK, 0.4),
            pale: colour.mixed(WHITE, 0.5),
        };
        match self {
            Self::Spider => body.spider(),
            Self::Beetle => body.beetle(),
            Self::Wolf => body.wolf(),
            Self::Hare => body.hare(),
            Self::Human => body.human(),
            Self::Turret => body.turret(),
            Self::Bat => body.bat(),
            Self::Wall => {}
        }
        if let Some(raised) = pose.wingbeat.or((self == Self::Bat).then_some(0.0)) {
            body.wings(0.6 * self.height(), raised);
        }
    }
}

/// Emits the capsules of one silhouette in a given pose and colours.
struct SilhouetteBuilder<'a> {
    part: &'a mut dyn FnMut(Capsule),
    pose: Pose,
    coat: Colour,
    dark: Colour,
    pale: Colour,
}

impl SilhouetteBuilder<'_> {
    fn limb(&mut self, from: Vec3, to: Vec3, radii: [f32; 2], colour: Colour) {
        (self.part)(Capsule::rod(from, to, radii, colour));
    }

    fn ball(&mut self, at: Vec3, radius: f32, colour: Colour) {
        self.limb(at, at, [radius; 2], colour);
    }

    /// Adds a limb on the right and its mirror image on the left.
    fn pair(&mut self, from: Vec3, to: Vec3, radii: [f32; 2], colour: Colour) {
        for side in [Vec3::ONE, vec3(1.0, -1.0, 1.0)] {
            self.limb(from * side, to * side, radii, colour);
        }
    }

    fn eyes(&mut self, at: Vec3, radius: f32, colour: Colour) {
        self.pair(at, at, [radius; 2], colour);
    }

    /// The offset of a foot from its resting place. Feet with neighbouring `beat` numbers move in opposite directions.
    fn footfall(&self, beat: usize) -> Vec3 {
        if self.pose.is_leaping {
            return vec3(if beat < 2 { 1.2 } else { -1.2 }, 0.0, 0.9);
        }
        let (ahead, lift) = (self.pose.phase + beat as f32 * PI).sin_cos();
        vec3(ahead, 0.0, 0.5 * lift.max(0.0)) * self.pose.stride
    }

    /// Adds pairs of jointed legs that fan out at the given angles from straight ahead.
    fn splayed_legs(&mut self, angles: &[f32], span: f32, knee_height: f32, width: f32) {
        for (nth, angle) in angles.iter().enumerate() {
            for (beat, angle) in [(nth, *angle), (nth + 1, -angle)] {
                let out = Vec2::from_angle(angle);
                let swing = self.footfall(beat) * 0.42;
                let knee = (out * span * 0.62 + Vec2::X * 0.22).extend(knee_height) + swing * 0.5;
                self.limb((out * span).extend(0.0) + swing, knee, [width * 0.5, width], self.dark);
                self.limb(knee, (out * 0.3).extend(0.6), [width; 2], self.dark);
            }
        }
    }

    /// Adds a pair of wings at a height, each a few fingers that fan out from a wrist.
    fn wings(&mut self, height: f32, raised: f32) {
        let wrist = vec3(0.45, 1.25, height + 0.55 * raised);
        self.pair(vec3(0.1, 0.3, height), wrist, [0.22, 0.16], self.dark);
        for (back, out) in [(0.2, 2.7), (-0.55, 2.3), (-0.9, 1.55), (-0.85, 0.8)] {
            self.pair(wrist, vec3(back, out, height + 0.42 * out * raised), [0.26, 0.1], self.coat);
        }
    }

    fn bat(&mut self) {
        let head = vec3(0.65 + 0.35 * self.pose.strike, 0.0, 1.0);
        self.pair(vec3(-0.6, 0.2, 0.7), vec3(-1.1, 0.3, 0.3), [0.12, 0.05], self.dark);
        self.limb(vec3(-0.55, 0.0, 0.8), vec3(0.15, 0.0, 0.9), [0.38, 0.55], self.dark);
        self.pair(head + vec3(0.3, 0.12, -0.2), head + vec3(0.4, 0.12, -0.55), [0.08, 0.03], WHITE);
        self.ball(head, 0.42, self.coat);
        self.pair(head + vec3(-0.05, 0.22, 0.25), head + vec3(-0.1, 0.42, 0.7), [0.17, 0.04], self.pale);
        self.eyes(head + vec3(0.33, 0.17, 0.12), 0.09, WARNING);
    }

    fn spider(&mut self) {
        self.splayed_legs(&[0.62, 1.25, 1.9, 2.5], 1.9, 1.25, 0.12);
        let head = vec3(0.45 - 0.25 * self.pose.strike, 0.0, 0.75);
        self.pair(head + vec3(0.3, 0.16, -0.1), head + vec3(0.72, 0.12, -0.35), [0.13, 0.05], WHITE);
        self.ball(head, 0.48, self.coat);
        self.limb(vec3(-0.75, 0.0, 1.0), vec3(-0.45, 0.0, 0.9), [0.62, 0.58], self.coat);
        self.limb(vec3(-0.95, 0.0, 1.46), vec3(-0.45, 0.0, 1.42), [0.16, 0.1], self.pale);
        self.eyes(head + vec3(0.33, 0.18, 0.22), 0.12, WARNING);
    }

    fn beetle(&mut self) {
        self.splayed_legs(&[0.85, 1.6, 2.35], 1.45, 0.65, 0.13);
        let jaw = 0.5 - 0.35 * self.pose.strike;
        self.pair(vec3(1.0, 0.22, 0.5), vec3(1.4, jaw, 0.5), [0.15, 0.12], self.pale);
        self.pair(vec3(1.4, jaw, 0.5), vec3(1.7, jaw - 0.35, 0.5), [0.12, 0.04], self.pale);
        self.ball(vec3(0.82, 0.0, 0.6), 0.42, self.dark);
        self.pair(vec3(-0.5, 0.2, 0.7), vec3(-0.05, 0.26, 0.8), [0.56, 0.62], self.coat);
        self.limb(vec3(0.4, -0.22, 0.85), vec3(0.4, 0.22, 0.85), [0.42; 2], self.coat);
        self.limb(vec3(-0.8, 0.0, 1.15), vec3(-0.1, 0.0, 1.38), [0.04; 2], self.dark);
        self.eyes(vec3(1.08, 0.23, 0.8), 0.1, WARNING);
    }

    fn wolf(&mut self) {
        for (beat, [x, y]) in [[0.45, 0.42], [0.45, -0.42], [-0.75, -0.38], [-0.75, 0.38]].into_iter().enumerate() {
            self.limb(
                vec3(x, y * 1.15, 0.1) + self.footfall(beat) * 0.6,
                vec3(x, y * 0.7, 1.05),
                [0.14, 0.22],
                self.dark,
            );
        }
        let wag = self.footfall(0).x * 0.3;
        let head = vec3(0.9 + 0.45 * self.pose.strike, 0.0, 1.5);
        self.limb(vec3(-1.0, 0.0, 1.25), vec3(-1.5, wag, 1.15), [0.12, 0.22], self.coat);
        self.limb(vec3(-1.5, wag, 1.15), vec3(-1.95, wag * 1.6, 1.0), [0.2, 0.05], self.pale);
        self.limb(vec3(-0.7, 0.0, 1.1), vec3(0.3, 0.0, 1.2), [0.4, 0.56], self.coat);
        self.limb(head, head + vec3(0.7, 0.0, -0.15), [0.3, 0.14], self.pale);
        self.ball(head + vec3(0.8, 0.0, -0.1), 0.09, INK);
        self.ball(head, 0.42, self.coat);
        self.pair(head + vec3(-0.1, 0.25, 0.25), head + vec3(-0.35, 0.45, 0.7), [0.16, 0.04], self.dark);
        self.eyes(head + vec3(0.3, 0.18, 0.17), 0.08, WARNING);
    }

    fn hare(&mut self) {
        let front = self.footfall(0) * 0.4;
        let hind = self.footfall(1) * 0.5;
        let hop = Vec3::Z * front.z * 2.0;
        self.pair(vec3(-0.65, 0.58, 0.15) + hind, vec3(-0.1, 0.62, 0.12) + hind, [0.2, 0.16], self.dark);
        self.pair(vec3(0.7, 0.36, 0.1) + front, vec3(0.35, 0.25, 0.7) + hop, [0.13, 0.16], self.dark);
        self.ball(vec3(-1.05, 0.0, 0.8) + hop, 0.28, WHITE);
        self.limb(vec3(-0.35, 0.0, 0.7) + hop, vec3(0.2, 0.0, 0.8) + hop, [0.66, 0.48], self.coat);
        self.limb(vec3(0.65, 0.0, 1.25) + hop, vec3(1.0, 0.0, 1.15) + hop, [0.4, 0.24], self.coat);
        self.pair(vec3(0.55, 0.16, 1.5) + hop, vec3(-0.25, 0.45, 2.15) + hop, [0.1, 0.19], self.pale);
        self.eyes(vec3(0.88, 0.23, 1.42) + hop, 0.08, INK);
    }

    fn human(&mut self) {
        for (beat, y) in [0.3, -0.3].into_iter().enumerate() {
            self.limb(vec3(0.0, y, 0.2) + self.footfall(beat) * 0.8, vec3(0.0, y * 0.8, 1.35), [0.21, 0.26], self.dark);
        }
        let gun = vec3(0.45 - 0.25 * self.pose.strike, 0.25, 2.0);
        self.limb(vec3(-0.45, 0.0, 1.7), vec3(-0.45, 0.0, 2.1), [0.36; 2], self.dark);
        self.limb(vec3(0.0, 0.0, 1.5), vec3(0.0, 0.0, 2.0), [0.42, 0.5], self.coat);
        self.limb(vec3(0.0, 0.65, 2.15), gun + vec3(0.1, 0.1, -0.15), [0.22, 0.16], self.coat);
        self.limb(vec3(0.0, -0.65, 2.15), gun + vec3(0.55, -0.1, -0.1), [0.22, 0.15], self.coat);
        self.limb(gun, gun + Vec3::X * 1.35, [0.16, 0.09], STEEL);
        self.limb(vec3(0.0, -0.55, 2.2), vec3(0.0, 0.55, 2.2), [0.32; 2], self.coat);
        self.ball(vec3(0.14, 0.0, 2.72), 0.32, SKIN);
        self.ball(vec3(0.0, 0.0, 2.86), 0.38, self.pale);
    }

    fn turret(&mut self) {
        for angle in [0.25, 0.75, -0.25, -0.75] {
            self.limb((Vec2::from_angle(angle * PI) * 1.2).extend(0.1), Vec3::Z * 0.8, [0.2, 0.3], STEEL);
        }
        let kick = 0.3 * self.pose.strike;
        self.ball(Vec3::Z * 0.7, 0.8, self.dark);
        self.pair(vec3(0.0, 0.22, 1.5), vec3(1.65 - kick, 0.22, 1.5), [0.16, 0.12], STEEL.mixed(WHITE, 0.3));
        self.limb(vec3(-0.25, 0.0, 1.45), vec3(0.1, 0.0, 1.45), [0.58, 0.55], self.coat);
        self.ball(vec3(0.35, 0.0, 1.88), 0.14, WARNING);
    }
}
