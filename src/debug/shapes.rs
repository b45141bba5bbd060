//! What to draw, as plain data for any engine.

use super::icons::GoalIcon;
use crate::base::Location;

/// Something to draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// What it is.
    pub form: Form,
    /// Where, on the ground.
    pub at: Location,
    /// Red, green, blue and alpha, in sRGB.
    pub colour: [u8; 4],
}

/// The kinds of [`Shape`]. Lengths are in cells. One without a size is best drawn at a fixed size on screen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// A filled dot.
    Dot,
    /// A small cross, for what was ruled out.
    Cross,
    /// A level circle of this radius.
    Circle(f32),
    /// A line to here.
    Line(Location),
    /// An icon that faces the viewer, this far above the ground.
    Icon(GoalIcon, f32),
    /// Text that faces the viewer, this far above the ground.
    Label(String, f32),
}
