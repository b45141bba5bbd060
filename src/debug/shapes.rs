//! The shapes that the debugger asks a game to draw, as plain data for any engine.

use super::icons::GoalIcon;
use crate::base::Location;

/// One thing that the debugger asks a game to draw on the map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// The kind of shape, and its size.
    pub form: Form,
    /// Where on the ground the shape is drawn.
    pub at: Location,
    /// The shape's colour: red, green, blue and alpha, in sRGB.
    pub colour: [u8; 4],
}

/// The kinds of [`Shape`]. Lengths are in cells. A kind that has no size is best drawn at a fixed size on screen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// A filled dot.
    Dot,
    /// A small cross, which marks a point that was rejected.
    Cross,
    /// A horizontal circle of this radius.
    Circle(f32),
    /// A line from the shape's own location to this one.
    Line(Location),
    /// An icon that faces the viewer, this far above the ground.
    Icon(GoalIcon, f32),
    /// Text that faces the viewer, this far above the ground.
    Label(String, f32),
}
