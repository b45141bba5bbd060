//! Icons, as strokes in a square from -1 to 1. They are drawn from a distance field, so they are sharp at any size.

use super::{Colour, DANGER, FROST, GOOD, VIOLET, WARNING, WHITE};
use critters::Stroke::{self, Dot, Fill, Line, Ring};
use critters::{AbilityEffect, Bestiary, Effect, GoalIcon, Status};
use glam::Vec2;

/// Half the width of an icon's lines, in icon coordinates.
const PEN: f32 = 0.13;
/// An icon's image extends this far from its centre, to leave room for the dark rim.
pub const REACH: f32 = 1.25;

/// Declares `Icon`: first the goal icons that the library draws, each with its goal kind, and then the viewer's own.
macro_rules! icons {
    ([$($goal:ident $kind:literal,)*] $($icon:ident $colour:ident $strokes:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Icon { $($goal,)* $($icon,)* }

        impl Icon {
            pub const ALL: &[Self] = &[$(Self::$goal,)* $(Self::$icon,)*];

            pub fn of_goal(kind: &str) -> Self {
                match kind { $($kind => Self::$goal,)* _ => Self::Other }
            }

            pub fn colour(self) -> Colour {
                match self { $(Self::$goal => Colour(GoalIcon::of($kind).colour()),)* $(Self::$icon => $colour,)* }
            }

            fn strokes(self) -> &'static [Stroke] {
                match self { $(Self::$goal => GoalIcon::of($kind).strokes(),)* $(Self::$icon => &$strokes,)* }
            }
        }
    };
}

icons! {
    [Idle "idle", Move "move", Attack "attack", Avoid "avoid", GetItem "get_item", Face "face", Ability "use_ability", Orbit "orbit", Other "",]
    AttackMove DANGER [Ring([0.0, 0.0], 0.58), Dot([0.0, 0.0], 0.17), Line(&[[0.0, -0.88], [0.0, -0.6]]),
        Line(&[[0.0, 0.88], [0.0, 0.6]]), Line(&[[-0.88, 0.0], [-0.6, 0.0]]), Line(&[[0.88, 0.0], [0.6, 0.0]])],
    Patrol WARNING [
        Line(&[[-0.75, -0.1], [-0.6, -0.45], [0.4, -0.45]]), Fill(&[[0.3, -0.88], [0.92, -0.45], [0.3, -0.02]]),
        Line(&[[0.75, 0.1], [0.6, 0.45], [-0.4, 0.45]]), Fill(&[[-0.3, 0.88], [-0.92, 0.45], [-0.3, 0.02]]),
    ],
    Guard WHITE [Fill(&[[0.0, -0.9], [0.72, -0.62], [0.68, 0.15], [0.4, 0.6], [0.0, 0.92], [-0.4, 0.6], [-0.68, 0.15], [-0.72, -0.62]])],
    Ambush VIOLET [Fill(&[[-0.85, -0.65], [0.85, -0.65], [0.52, 0.85], [0.25, -0.2], [0.0, 0.2], [-0.25, -0.2], [-0.52, 0.85]])],
    Hold WHITE [Line(&[[-0.55, 0.85], [-0.55, -0.8]]), Fill(&[[-0.55, -0.88], [0.85, -0.38], [-0.55, 0.12]])],
    Stop WHITE [Fill(&[[-0.6, -0.6], [0.6, -0.6], [0.6, 0.6], [-0.6, 0.6]])],
    Build WARNING [Fill(&[[-0.8, 0.75], [-0.8, -0.7], [-0.45, -0.7], [-0.45, -0.3], [-0.18, -0.3], [-0.18, -0.7], [0.18, -0.7],
        [0.18, -0.3], [0.45, -0.3], [0.45, -0.7], [0.8, -0.7], [0.8, 0.75]])],
    Heal GOOD [Fill(&[[-0.27, -0.8], [0.27, -0.8], [0.27, -0.27], [0.8, -0.27], [0.8, 0.27], [0.27, 0.27],
        [0.27, 0.8], [-0.27, 0.8], [-0.27, 0.27], [-0.8, 0.27], [-0.8, -0.27], [-0.27, -0.27]])],
    Boost WARNING [Fill(&[[0.35, -0.95], [0.15, -0.2], [0.65, -0.2], [-0.35, 0.95], [-0.15, 0.2], [-0.65, 0.2]])],
    Stun WARNING [Ring([0.0, 0.0], 0.5), Dot([0.0, -0.62], 0.28), Dot([0.54, 0.31], 0.28), Dot([-0.54, 0.31], 0.28)],
    Slow FROST [Fill(&[[-0.6, -0.8], [0.6, -0.8], [0.1, 0.0], [0.6, 0.8], [-0.6, 0.8], [-0.1, 0.0]])],
    Knockback WHITE [Line(&[[-0.7, -0.6], [-0.1, 0.0], [-0.7, 0.6]]), Line(&[[0.1, -0.6], [0.7, 0.0], [0.1, 0.6]])],
    Spawn VIOLET [Dot([0.0, 0.25], 0.6), Dot([0.0, -0.3], 0.45)],
    Poison GOOD [Dot([0.0, 0.3], 0.58), Fill(&[[0.0, -0.95], [0.5, 0.02], [-0.5, 0.02]])],
    Hidden VIOLET [Line(&[[-0.85, -0.2], [-0.45, 0.2], [0.0, 0.32], [0.45, 0.2], [0.85, -0.2]]), Line(&[[0.0, 0.32], [0.0, 0.7]]),
        Line(&[[-0.45, 0.2], [-0.68, 0.55]]), Line(&[[0.45, 0.2], [0.68, 0.55]])],
    Barrier FROST [Ring([0.0, 0.0], 0.72), Dot([0.0, 0.0], 0.3)],
    Weakened DANGER [Line(&[[-0.6, -0.7], [0.0, -0.1], [0.6, -0.7]]), Line(&[[-0.6, 0.1], [0.0, 0.7], [0.6, 0.1]])],
    Play WHITE [Fill(&[[-0.55, -0.75], [0.75, 0.0], [-0.55, 0.75]])],
    Pause WHITE [
        Fill(&[[-0.6, -0.7], [-0.17, -0.7], [-0.17, 0.7], [-0.6, 0.7]]), Fill(&[[0.6, -0.7], [0.17, -0.7], [0.17, 0.7], [0.6, 0.7]]),
    ],
    Step WHITE [Fill(&[[-0.7, -0.7], [0.35, 0.0], [-0.7, 0.7]]), Line(&[[0.58, -0.6], [0.58, 0.6]])],
    Rewind WHITE [Fill(&[[0.0, -0.65], [-0.9, 0.0], [0.0, 0.65]]), Fill(&[[0.85, -0.65], [-0.05, 0.0], [0.85, 0.65]])],
}

impl Icon {
    /// The icon for an ability's effect. An effect that applies a status has that status's icon.
    pub fn of_effect(effect: &AbilityEffect, bestiary: &Bestiary) -> Self {
        match effect {
            AbilityEffect::Damage(_) | AbilityEffect::Die => Self::Attack,
            AbilityEffect::Heal(_) => Self::Heal,
            AbilityEffect::Stun(_) => Self::Stun,
            AbilityEffect::Slow { .. } => Self::Slow,
            AbilityEffect::Knockback(_) => Self::Knockback,
            AbilityEffect::Dash { .. } => Self::Move,
            AbilityEffect::Spawn { .. } | AbilityEffect::Become(_) => Self::Spawn,
            AbilityEffect::Apply { status, .. } => bestiary
                .all_statuses()
                .find(|(name, _)| name == status)
                .map_or(Self::Other, |(_, it)| Self::of_status(it)),
            AbilityEffect::Remove(_) => Self::Heal,
            _ => Self::Other,
        }
    }

    /// The icon for what a status chiefly does.
    pub fn of_status(status: &Status) -> Self {
        let has = |test: fn(&AbilityEffect) -> bool| status.effects.iter().any(test);
        match status {
            _ if status.stunned => Self::Stun,
            _ if status.hidden => Self::Hidden,
            _ if status.absorbs.is_some() => Self::Barrier,
            _ if has(|it| matches!(it, AbilityEffect::Damage(_))) => Self::Poison,
            _ if has(|it| matches!(it, AbilityEffect::Heal(_))) => Self::Heal,
            _ if status.damage_taken < 1.0 => Self::Guard,
            _ if status.disarmed || status.damage_taken > 1.0 || status.damage_dealt < 1.0 => Self::Weakened,
            _ if status.speed > 1.0 || status.damage_dealt > 1.0 => Self::Boost,
            _ if status.speed < 1.0 => Self::Slow,
            _ => Self::Other,
        }
    }

    /// The icon of an item that has this effect.
    pub fn of_item(effect: Effect) -> Self {
        match effect {
            Effect::Heal(_) => Self::Heal,
            Effect::Boost { .. } => Self::Boost,
            _ => Self::GetItem,
        }
    }

    /// Renders all icons side by side, each `side` pixels square, as a signed distance field that is negative inside.
    pub fn sheet(side: usize) -> impl Iterator<Item = f32> {
        let along = move |pixel: usize| ((pixel as f32 + 0.5) / side as f32 * 2.0 - 1.0) * REACH;
        (0..side).flat_map(move |y| {
            Self::ALL.iter().flat_map(move |icon| (0..side).map(move |x| icon.distance(Vec2::new(along(x), along(y)))))
        })
    }

    /// The signed distance from a point to the icon's strokes, which is negative inside them.
    fn distance(self, point: Vec2) -> f32 {
        let to_edge = |(a, b): (Vec2, Vec2)| {
            point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
        };
        let edges = |corners: &'static [[f32; 2]]| {
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| (Vec2::from(*a), Vec2::from(*b)))
        };
        let crosses = |(a, b): &(Vec2, Vec2)| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        let distances = self.strokes().iter().map(|stroke| match *stroke {
            Line(corners) => edges(corners).take(corners.len() - 1).map(to_edge).fold(f32::MAX, f32::min) - PEN,
            Fill(corners) => {
                let distance = edges(corners).map(to_edge).fold(f32::MAX, f32::min);
                if edges(corners).filter(crosses).count() % 2 == 1 { -distance } else { distance }
            }
            Ring(centre, radius) => (point.distance(centre.into()) - radius).abs() - PEN,
            Dot(centre, radius) => point.distance(centre.into()) - radius,
            _ => f32::MAX,
        });
        distances.fold(f32::MAX, f32::min)
    }
}
