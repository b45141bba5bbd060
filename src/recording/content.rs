//! What a recording holds. The order of fields and variants is the file format, so a change needs a new version.

use crate::base::{Id, Location, Team};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// A name or other text, which is stored once. Index the [`Recording`](super::Recording) with it to read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Text(pub(super) u32);

/// A location, to a hundredth of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point([i32; 3]);

impl Point {
    pub(super) fn of(at: Location) -> Self {
        Self(at.to_3d().to_array().map(|cells| (cells * 100.0 + 0.5_f32.copysign(cells)) as i32))
    }

    /// The location, which has the height 0 on flat ground.
    pub fn location(self) -> Location {
        let [x, y, height] = self.0.map(|hundredths| hundredths as f32 / 100.0);
        Location::new([x, y], height)
    }
}

/// A line of a RON file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceLine {
    /// The file's name, without the author's folders.
    pub file: Text,
    /// The whole file as it was then, without its comments.
    pub source: Text,
    /// The line's number, from 1.
    pub number: u32,
}

/// One second of a recording, without its [notes](Note).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Second {
    /// About ten frames, in order.
    pub frames: Vec<Frame>,
    /// What each creature thought whenever its goal changed, and otherwise once a second, in order.
    pub thoughts: Vec<Thought>,
    /// The shared facts at the start of the second.
    pub facts: Vec<(Text, f32)>,
    /// The items, and the points of the named places, at the start of the second.
    pub landmarks: Vec<(Text, Point)>,
}

/// All bodies at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The moment, in the recording's ticks.
    pub time: u32,
    /// The value of [`Ai::ticks`](crate::Ai::ticks) at that moment.
    pub tick: u32,
    /// The creatures and actors.
    pub bodies: Vec<RecordedBody>,
}

/// A creature or actor in a [`Frame`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordedBody {
    /// The body's id.
    pub id: Id,
    /// The body's team.
    pub team: Team,
    /// The name of the body's species.
    pub species: Text,
    /// The name of the body's squad, or else of its species.
    pub squad: Text,
    /// Where the body's feet are.
    pub at: Point,
    /// The body's radius, in hundredths of a cell.
    pub(super) radius: u16,
    /// The direction in which the body looks, in 256ths of a turn.
    pub(super) facing: u8,
    /// The body's health, in ten-thousandths of its full health.
    pub(super) health: u16,
    /// The kind of the top goal. An actor has none.
    pub goal: Option<Text>,
    /// What the top goal is about.
    pub target: Option<Id>,
    /// The names of the body's statuses.
    pub statuses: Vec<Text>,
}

impl RecordedBody {
    pub(super) const FULL_HEALTH: f32 = 10_000.0;

    /// The body's radius, in cells.
    pub fn radius(&self) -> f32 {
        f32::from(self.radius) / 100.0
    }

    /// The direction in which the body looks, as a unit vector.
    pub fn facing(&self) -> [f32; 2] {
        crate::base::plane::direction(f32::from(self.facing) / 256.0 * TAU).into()
    }

    /// The body's share of its full health.
    pub fn health(&self) -> f32 {
        f32::from(self.health) / Self::FULL_HEALTH
    }
}

/// Why one creature did what it did at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thought {
    /// The moment, in the recording's ticks.
    pub time: u32,
    /// The creature.
    pub id: Id,
    /// The goal that the creature pursued, if any, and its best other goals, the highest score first.
    pub goals: Vec<RecordedGoal>,
    /// The steps of the creature's order that were under way, from the outermost inward.
    pub steps: Vec<RecordedStep>,
}

/// A goal in a [`Thought`], as [`ScoredGoal`](crate::ScoredGoal) explains it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordedGoal {
    /// The name of the goal's kind.
    pub kind: Text,
    /// The body or item that the goal is about.
    pub target: Option<Id>,
    /// The goal's score.
    pub score: f32,
    /// Whether the creature pursued this goal.
    pub is_top: bool,
    /// The factors of the score that are not 1. Only the goal that was pursued has them.
    pub terms: Vec<(Text, f32)>,
}

/// A step in a [`Thought`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordedStep {
    /// The step's name, such as `Move`.
    pub label: Text,
    /// Where the step is written, unless it was built in code.
    pub line: Option<SourceLine>,
}

/// Something that happened on one tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The moment, in the recording's ticks.
    pub time: u32,
    /// The creature that it happened to, if any.
    pub id: Option<Id>,
    /// What happened.
    pub kind: NoteKind,
}

/// The kinds of [`Note`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NoteKind {
    /// The top goal changed: its new kind, its target, and the reason in words.
    Switch(Text, Option<Id>, Text),
    /// A step started.
    Step(SourceLine),
    /// A step failed, for this reason.
    Failure(SourceLine, Text),
    /// A rule fired.
    Rule(SourceLine),
    /// This signal was raised.
    Signal(Text),
    /// This bark was given.
    Said(Text),
    /// Any other [`Event`](crate::Event) in words, with the other body that it is about.
    Event(Text, Option<Id>),
    /// The game [marked](super::Recorder::mark) the moment with these words.
    Mark(Text),
}

/// Where bodies could stand within one square of the ground, on one floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Patch {
    /// When the ground was found to be so, in the recording's ticks.
    pub time: u32,
    pub(super) key: PatchKey,
    /// A bit for each tile on which a body can stand.
    pub(super) rows: [u16; Self::TILES],
}

/// A patch's number along each axis of the ground plane, and its floor.
pub(super) type PatchKey = [i32; 3];

impl Patch {
    /// The number of tiles along each side of a patch.
    pub const TILES: usize = 16;
    /// The width of a tile, in cells.
    pub const TILE: f32 = 0.5;
    /// The width of a patch, in cells.
    pub const WIDTH: f32 = Self::TILES as f32 * Self::TILE;
    /// Floors count as one if their heights round to the same multiple of this.
    const STOREY: f32 = 2.0;

    pub(super) fn key_of(at: Location) -> PatchKey {
        let square = (at.xy / Self::WIDTH).floor().as_ivec2();
        [square.x, square.y, (at.to_3d().z / Self::STOREY + 0.5).floor() as i32]
    }

    /// The corner with the lowest coordinates, at about the height of the floor.
    pub fn corner(&self) -> Location {
        let [x, y, storey] = self.key.map(|number| number as f32);
        Location::new(Vec2::new(x, y) * Self::WIDTH, storey * Self::STOREY)
    }

    /// Whether a body can stand on a tile, which is counted from the corner.
    pub fn is_walkable(&self, column: usize, row: usize) -> bool {
        column < Self::TILES && self.rows.get(row).is_some_and(|bits| bits >> column & 1 == 1)
    }
}

/// The texts and patches that first appear in one second. Later seconds rely on them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Additions {
    pub texts: Vec<String>,
    pub patches: Vec<Patch>,
}
