//! What to draw for debugging.

use crate::*;
use critters::{Form, GoalIcon, Overlays, Shape, Team};
use std::ffi::c_char;

/// What a shape is. A later version may add more.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrittersForm {
    /// A filled dot, best drawn at a fixed size on screen.
    Dot = 0,
    /// A small cross, best drawn at a fixed size on screen.
    Cross = 1,
    /// A horizontal circle, whose radius is `size`.
    Circle = 2,
    /// A line to `end`.
    Line = 3,
    /// The icon of the goal kind `text`, `size` above the ground. `critters_icon` gives its strokes.
    Icon = 4,
    /// The label `text`, `size` above the ground.
    Label = 5,
}

/// A debug shape for the game to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersShape {
    /// The goal kind of an icon, or the text of a label.
    pub text: *const c_char,
    /// The kind of shape, which says which other fields are set.
    pub form: CrittersForm,
    /// Where the shape is, on the ground.
    pub at: CrittersVec3,
    /// The far end of a line.
    pub end: CrittersVec3,
    /// The radius of a circle, or the height of an icon or a label above the ground.
    pub size: f32,
    /// The colour as 0xRRGGBBAA, in sRGB.
    pub colour: u32,
}

/// A line of an icon, in a square from -1 to 1, with y down.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the two ends")]
pub struct CrittersStroke {
    pub x0: f32,
    pub y0: f32,
    pub x1: f32,
    pub y1: f32,
}

fn translate(shape: Shape, texts: &mut Texts) -> Option<CrittersShape> {
    let (form, end, size, text) = match &shape.form {
        Form::Dot => (CrittersForm::Dot, shape.at, 0.0, ""),
        Form::Cross => (CrittersForm::Cross, shape.at, 0.0, ""),
        Form::Circle(radius) => (CrittersForm::Circle, shape.at, *radius, ""),
        Form::Line(end) => (CrittersForm::Line, *end, 0.0, ""),
        Form::Icon(icon, above) => (CrittersForm::Icon, shape.at, *above, icon.kind()),
        Form::Label(text, above) => (CrittersForm::Label, shape.at, *above, text.as_str()),
        _ => return None,
    };
    let text = texts.keep(text);
    let colour = u32::from_be_bytes(shape.colour);
    Some(CrittersShape { text, form, at: shape.at.into(), end: end.into(), size: units(size), colour })
}

/// Gives the debug shapes: the goal icons of one team's creatures, or with `reveal` of all; the named places; and the
/// overlays of a `subject`, unless that is `CRITTERS_NOBODY`. The library owns the array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_shapes(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
    team: u8,
    reveal: bool,
    subject: u64,
    first: *mut *const CrittersShape,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        optional_id(subject).map(|id| ai.intent(id)).transpose()?;
        let view = if reveal { ai.revealed_view() } else { ai.team_view(Team::new(team)) };
        let overlay = view.overlay(optional_id(subject), shared("terrain", terrain)?.terrain(), &Overlays::default());
        let wanted = view.icons().map(|(_, icon)| icon).chain(overlay);
        loans.list("shapes", (first, count), |texts| wanted.filter_map(|shape| translate(shape, texts)).collect())
    })
}

/// Gives the lines that trace the icon of a goal kind. The library owns the array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_icon(
    minds: *mut CrittersMinds,
    kind: *const c_char,
    first: *mut *const CrittersStroke,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let outlines = GoalIcon::of(utf8("kind", kind)?).strokes().iter().map(|stroke| stroke.outline());
        let lines = |points: Vec<[f32; 2]>| {
            Vec::from_iter(points.array_windows().map(|&[[x0, y0], [x1, y1]]| CrittersStroke { x0, y0, x1, y1 }))
        };
        unique("minds", minds)?.loans.list("icon", (first, count), |_| outlines.flat_map(lines).collect())
    })
}

/// Notes where bodies have walked, and gives the footprints of one team, or with `reveal` of all. Call it after each tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_footprints(
    minds: *mut CrittersMinds,
    team: u8,
    reveal: bool,
    first: *mut *const CrittersShape,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, footprints, loans, .. } = unique("minds", minds)?;
        footprints.observe(ai, |_| true);
        let shown = footprints.shapes(ai).filter(|(owner, _)| reveal || owner.number() == team);
        loans.list("footprints", (first, count), |texts| {
            shown.filter_map(|(_, shape)| translate(shape, texts)).collect()
        })
    })
}
