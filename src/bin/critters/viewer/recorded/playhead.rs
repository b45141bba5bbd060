//! The moment of a recording that is shown, and what was true then.

use crate::viewer::playback::MAX_FRAME_TIME;
use critters::recording::{Frame, Note, NoteKind, Patch, RecordedBody, Second, Thought};
use critters::{Id, Recording};
use glam::Vec2;
use std::collections::BTreeMap;

/// This many seconds before the present are kept decoded, for footprints and the latest thoughts.
const SECONDS_BEHIND: usize = 4;

/// A position in a recording, with the decoded seconds around it.
pub struct Playhead {
    pub recording: Recording,
    pub is_paused: bool,
    pub speed: f32,
    /// The ground as it was at the start of the present second.
    pub ground: Vec<Patch>,
    /// The moment that is shown, in the recording's ticks.
    time: f64,
    /// The decoded seconds around the moment that is shown, by their numbers.
    seconds: BTreeMap<usize, Second>,
}

impl Playhead {
    pub fn new(recording: Recording, is_paused: bool) -> Self {
        let mut playhead =
            Self { recording, is_paused, speed: 1.0, ground: Vec::new(), time: 0.0, seconds: BTreeMap::new() };
        playhead.move_to(0.0);
        playhead
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn tick_rate(&self) -> f64 {
        self.recording.tick_rate().into()
    }

    /// Pauses or resumes play. Resuming at the end starts again from the beginning.
    pub fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused;
        if !self.is_paused && self.is_at_the_end() {
            self.move_to(0.0);
        }
    }

    /// Pauses at a time, or at the nearest that is recorded.
    pub fn seek(&mut self, time: f64) {
        self.is_paused = true;
        self.move_to(time);
    }

    /// Moves on by `seconds` of real time unless play is paused, and pauses at the end.
    pub fn advance(&mut self, seconds: f32) {
        if !self.is_paused {
            self.move_to(self.time + f64::from(seconds.min(MAX_FRAME_TIME) * self.speed) * self.tick_rate());
            self.is_paused = self.is_at_the_end();
        }
    }

    fn is_at_the_end(&self) -> bool {
        self.time >= f64::from(*self.recording.times().end())
    }

    /// Sets the moment that is shown, and decodes the seconds around it.
    fn move_to(&mut self, time: f64) {
        let (start, end) = self.recording.times().into_inner();
        let before: usize = self.recording.second_at(self.time as u32);
        self.time = time.clamp(start.into(), end.into());
        let present: usize = self.recording.second_at(self.time as u32);
        if present != before || self.seconds.is_empty() {
            let wanted = present.saturating_sub(SECONDS_BEHIND)..self.recording.len().min(present + 2);
            self.seconds.retain(|number, _| wanted.contains(number));
            for number in wanted {
                self.seconds.entry(number).or_insert_with(|| self.recording.second(number).unwrap_or_default());
            }
            self.ground = self.recording.ground(self.time as u32);
        }
    }

    /// The recorded second that holds the moment that is shown.
    pub fn second(&self) -> &Second {
        &self.seconds[&self.recording.second_at(self.time as u32)]
    }

    fn frames(&self) -> impl DoubleEndedIterator<Item = &Frame> {
        self.seconds.values().flat_map(|second| &second.frames)
    }

    /// The frames of the last few seconds, the latest first.
    pub fn past_frames(&self) -> impl Iterator<Item = &Frame> {
        self.frames().rev().filter(|frame| f64::from(frame.time) <= self.time)
    }

    /// Each body, with its position between the last frame and the next.
    pub fn bodies(&self) -> impl Iterator<Item = (&RecordedBody, Vec2)> {
        let position = |body: &RecordedBody| Vec2::from(body.at.location().position());
        let last: Option<&Frame> = self.past_frames().next();
        let next: Option<&Frame> = self.frames().find(|frame| f64::from(frame.time) > self.time);
        // Bodies are not interpolated across a load or a rollback, where the game's ticks jump.
        let ends = last.zip(next).filter(|(last, next)| next.tick.wrapping_sub(last.tick) == next.time - last.time);
        let share: f64 =
            ends.map_or(0.0, |(last, next)| (self.time - f64::from(last.time)) / f64::from(next.time - last.time));
        let later: BTreeMap<Id, Vec2> =
            ends.iter().flat_map(|(_, next)| &next.bodies).map(|it| (it.id, position(it))).collect();
        last.into_iter().flat_map(|frame| &frame.bodies).map(move |body| {
            (body, later.get(&body.id).map_or(position(body), |later| position(body).lerp(*later, share as f32)))
        })
    }

    pub fn body(&self, id: Id) -> Option<&RecordedBody> {
        self.past_frames().next()?.bodies.iter().find(|body| body.id == id)
    }

    /// The kind of a body's top goal on this very tick, which may have changed since the last frame.
    pub fn goal(&self, body: &RecordedBody) -> Option<&str> {
        let since: u32 = self.past_frames().next()?.time;
        let switched = self.past_notes().take_while(|note| note.time > since).find_map(|note| match note.kind {
            NoteKind::Switch(to, ..) if note.id == Some(body.id) => Some(to),
            _ => None,
        });
        switched.or(body.goal).map(|goal| &self.recording[goal])
    }

    /// A creature's latest thought. If it has had none in the last few seconds, its next one.
    pub fn thought(&self, id: Id) -> Option<&Thought> {
        let own = || self.seconds.values().flat_map(|second| &second.thoughts).filter(|thought| thought.id == id);
        own().rfind(|thought| f64::from(thought.time) <= self.time).or_else(|| own().next())
    }

    /// The notes up to the present, the latest first.
    pub fn past_notes(&self) -> impl Iterator<Item = &Note> {
        let notes: &[Note] = self.recording.notes();
        notes[..notes.partition_point(|note| f64::from(note.time) <= self.time)].iter().rev()
    }
}
