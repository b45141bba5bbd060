//! The goal icons, as drawings in a square from -1 to 1, with y down. They differ by shape as well as by colour.

use super::palette::{Colour, FROST, GREEN, GREY, RED, VIOLET, WHITE, YELLOW};
use crate::base::plane::direction;
use Stroke::{Dot, Fill, Line, Ring};
use glam::Vec2;
use std::f32::consts::TAU;

/// One line or shape in the drawing of a [`GoalIcon`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stroke {
    /// An open line through points.
    Line(&'static [[f32; 2]]),
    /// A filled polygon.
    Fill(&'static [[f32; 2]]),
    /// The outline of a circle, given by its centre and radius.
    Ring([f32; 2], f32),
    /// A filled circle, given by its centre and radius.
    Dot([f32; 2], f32),
}

impl Stroke {
    /// The points of a line that traces the stroke, for an engine that draws only lines.
    pub fn outline(self) -> Vec<[f32; 2]> {
        const SIDES: u8 = 12;
        match self {
            Line(points) => points.to_vec(),
            Fill(points) => points.iter().chain(points.first()).copied().collect(),
            Ring(centre, radius) | Dot(centre, radius) => (0..=SIDES)
                .map(|nth| (Vec2::from(centre) + direction(TAU * f32::from(nth) / f32::from(SIDES)) * radius).into())
                .collect(),
        }
    }
}

/// The picture of a kind of goal, in a square from -1 to 1, with y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalIcon(usize);

/// Each icon's goal kind, colour and strokes. The first is the star for a game's own kinds.
#[rustfmt::skip]
const ICONS: [(&str, Colour, &[Stroke]); 9] = [
    ("", WHITE, &[Fill(&[
        [0.0, -0.95], [0.25, -0.3], [0.92, -0.27], [0.4, 0.17], [0.57, 0.82],
        [0.0, 0.45], [-0.57, 0.82], [-0.4, 0.17], [-0.92, -0.27], [-0.25, -0.3],
    ])]),
    ("idle", GREY, &[Ring([0.0, 0.1], 0.38)]),
    ("move", GREEN, &[Fill(&[[-0.85, -0.25], [0.0, -0.25], [0.0, -0.75], [0.9, 0.0], [0.0, 0.75], [0.0, 0.25], [-0.85, 0.25]])]),
    ("attack", RED, &[
        Line(&[[-0.75, 0.75], [0.75, -0.75]]), Line(&[[0.75, 0.75], [-0.75, -0.75]]),
        Line(&[[-0.75, 0.2], [-0.2, 0.75]]), Line(&[[0.75, 0.2], [0.2, 0.75]]),
    ]),
    ("avoid", YELLOW, &[Fill(&[[-0.3, -0.9], [0.3, -0.9], [0.15, 0.25], [-0.15, 0.25]]), Dot([0.0, 0.7], 0.24)]),
    ("get_item", VIOLET, &[Fill(&[[-0.45, -0.65], [0.45, -0.65], [0.88, -0.15], [0.0, 0.85], [-0.88, -0.15]])]),
    ("face", WHITE, &[
        Line(&[[-0.88, 0.0], [-0.35, -0.52], [0.35, -0.52], [0.88, 0.0], [0.35, 0.52], [-0.35, 0.52], [-0.88, 0.0]]),
        Dot([0.0, 0.0], 0.25),
    ]),
    ("use_ability", FROST, &[Fill(&[
        [0.0, -0.95], [0.24, -0.24], [0.95, 0.0], [0.24, 0.24], [0.0, 0.95], [-0.24, 0.24], [-0.95, 0.0], [-0.24, -0.24],
    ])]),
    ("orbit", GREEN, &[Ring([0.0, 0.0], 0.68), Dot([0.0, 0.0], 0.2), Fill(&[[-0.1, -1.0], [0.5, -0.62], [-0.1, -0.3]])]),
];

impl GoalIcon {
    /// The icon of a goal kind, by the name that [`Ai::goal`](crate::Ai::goal) gives. A game's own kinds get a star.
    pub fn of(kind: &str) -> Self {
        Self(ICONS.iter().position(|(name, ..)| *name == kind).unwrap_or(0))
    }

    /// The name of the goal kind that the icon stands for. It is empty for the star.
    pub fn kind(self) -> &'static str {
        ICONS[self.0].0
    }

    /// The icon's colour: red, green, blue and alpha, in sRGB.
    pub fn colour(self) -> [u8; 4] {
        ICONS[self.0].1
    }

    /// The strokes that make up the icon.
    pub fn strokes(self) -> &'static [Stroke] {
        ICONS[self.0].2
    }
}
