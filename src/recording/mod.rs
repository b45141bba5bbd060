//! Recordings: what happened in any game, for the debugger to show later.
//!
//! A [`Recorder`] watches an [`Ai`](crate::Ai), and a [`Recording`] reads what that wrote. The other types are the content
//! of a recording, for a tool of your own. Their `time` counts the ticks since recording began, so it goes on rising when the
//! game loads a save or rolls back.

mod content;
mod file;
mod observer;
mod reading;
mod recorder;
mod survey;

pub use content::{
    Frame, Note, NoteKind, Patch, Point, RecordedBody, RecordedGoal, RecordedStep, Second, SourceLine, Text, Thought,
};
pub use reading::Recording;
pub use recorder::Recorder;
