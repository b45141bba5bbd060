//! `Recording`: reads a recording, and checks all of it first.

use super::content::*;
use super::file;
use crate::base::Error;
use crate::base::plane::FARTHEST;
use crate::save::{self, FileKind};
use std::collections::BTreeMap;
use std::ops::{Index, RangeInclusive};
use std::path::Path;

/// The longest recording, which is a day.
const MAX_SECONDS: u32 = 24 * 3600;
/// The most bytes that one second takes. A million bodies take less.
const MAX_CHUNK: usize = 1 << 28;

/// What a [`Recorder`](super::Recorder) wrote. It needs neither the game nor its files.
#[derive(Clone, Debug)]
pub struct Recording {
    tick_rate: u32,
    texts: Vec<String>,
    patches: Vec<Patch>,
    notes: Vec<Note>,
    /// The time of each second's first frame, and the second still encoded, which takes far less memory.
    seconds: Vec<(u32, Box<[u8]>)>,
    /// The time of the last frame.
    end: u32,
    is_cut_short: bool,
}

impl Recording {
    /// Reads a recording. One that is cut short is read up to there.
    ///
    /// # Errors
    /// If the bytes are corrupt, from a newer version, or end before their first whole second.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (tick_rate, mut rest) = file::read_header(bytes)?;
        let mut recording = Self {
            tick_rate,
            texts: Vec::new(),
            patches: Vec::new(),
            notes: Vec::new(),
            seconds: Vec::new(),
            end: 0,
            is_cut_short: false,
        };
        while !rest.is_empty() {
            let place: usize = bytes.len() - rest.len();
            let corrupt = |why: &str| Error::Unreadable(format!("it is corrupt in the second at byte {place}: {why}"));
            let Some([content, later]) = file::split_chunk(rest).map_err(corrupt)? else { break };
            recording.append(content).map_err(corrupt)?;
            rest = later;
        }
        if recording.is_empty() {
            return Err(Error::Unreadable("it is cut short: it ends before its first second does".to_owned()));
        }
        Ok(Self { is_cut_short: !rest.is_empty(), ..recording })
    }

    /// Reads a recording from a file of at most 1 GiB.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        save::read_file(path.as_ref(), Self::from_bytes)
    }

    /// Whether a file is meant to be a recording, by how its content begins. One that cannot be read is not.
    pub fn is_recording(path: impl AsRef<Path>) -> bool {
        FileKind::Recording.matches_file(path.as_ref())
    }

    /// The number of ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// The times of the first and the last frame. The first is above 0 if a ring has dropped earlier ones.
    pub fn times(&self) -> RangeInclusive<u32> {
        self.seconds.first().map_or(0, |(start, _)| *start)..=self.end
    }

    /// Whether the file ended in the middle of a second, as after a crash.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// The number of seconds, of which the last may be short.
    pub fn len(&self) -> usize {
        self.seconds.len()
    }

    /// Whether there is no second. A recording that has been read has at least one.
    pub fn is_empty(&self) -> bool {
        self.seconds.is_empty()
    }

    /// Decodes the second with this number, from 0. It has at least one frame.
    pub fn second(&self, number: usize) -> Option<Second> {
        postcard::from_bytes(&self.seconds.get(number)?.1).ok()
    }

    /// The number of the second that a time lies in, or else of the nearest one.
    pub fn second_at(&self, time: u32) -> usize {
        self.seconds.partition_point(|(start, _)| *start <= time).saturating_sub(1)
    }

    /// All notes, in the order of their times.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The ground at a time, the lowest floors first. Ground that was probed only later is given as it was first found.
    pub fn ground(&self, time: u32) -> Vec<Patch> {
        let mut latest: BTreeMap<PatchKey, Patch> = BTreeMap::new();
        for patch in &self.patches {
            let [x, y, storey] = patch.key;
            let known: &mut Patch = latest.entry([storey, x, y]).or_insert(*patch);
            if patch.time <= time {
                *known = *patch;
            }
        }
        latest.into_values().collect()
    }

    /// The text of a line of source, which is empty if the file's text was not known.
    pub fn line(&self, line: SourceLine) -> &str {
        self[line.source].lines().nth((line.number as usize).saturating_sub(1)).unwrap_or_default()
    }

    /// Checks the content of one chunk, and adds it to the recording.
    fn append(&mut self, content: &[u8]) -> Result<(), &'static str> {
        const MALFORMED: &str = "its content is malformed";
        ensure(content.len() <= MAX_CHUNK, "it is over 256 MiB")?;
        let ((additions, notes), stored): ((Additions, Vec<Note>), &[u8]) =
            postcard::take_from_bytes(content).map_err(|_| MALFORMED)?;
        let second: Second = postcard::from_bytes(stored).map_err(|_| MALFORMED)?;
        self.texts.extend(additions.texts);
        let is_near = |patch: &Patch| patch.corner().to_3d().abs().max_element() <= 2.0 * FARTHEST;
        ensure(additions.patches.iter().all(is_near), "its ground lies too far out")?;
        self.patches.extend(additions.patches);

        let times = self.notes.last().into_iter().chain(&notes).map(|note| note.time);
        ensure(times.is_sorted() && second.thoughts.is_sorted_by_key(|it| it.time), "its times go back")?;
        ensure(texts_in(&notes, &second).all(|text| (text.0 as usize) < self.texts.len()), "it lacks a text")?;
        ensure(numbers_in(&second).all(f32::is_finite), "a number is not finite")?;
        self.notes.extend(notes);

        let Some(first) = second.frames.first() else { return Ok(()) };
        let times = (!self.is_empty()).then_some(self.end).into_iter().chain(second.frames.iter().map(|it| it.time));
        ensure(times.is_sorted_by(|a, b| a < b && b - a <= self.tick_rate), "its times go back or leave a gap")?;
        self.seconds.push((first.time, stored.into()));
        self.end = second.frames.last().unwrap_or(first).time;
        let seconds: u32 = (self.end - self.times().start()) / self.tick_rate;
        ensure(seconds <= MAX_SECONDS && self.end < u32::MAX / 2, "the recording is longer than a day")
    }
}

fn ensure(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Every text that a second and its notes refer to.
fn texts_in<'a>(notes: &'a [Note], second: &'a Second) -> impl Iterator<Item = Text> + 'a {
    let of_line = |line: SourceLine| [line.file, line.source];
    let of_note = move |note: &Note| match note.kind {
        NoteKind::Switch(to, _, reason) => [to, reason, reason],
        NoteKind::Step(line) | NoteKind::Rule(line) => [line.file, line.source, line.source],
        NoteKind::Failure(line, reason) => [line.file, line.source, reason],
        NoteKind::Signal(text) | NoteKind::Said(text) | NoteKind::Event(text, _) | NoteKind::Mark(text) => [text; 3],
    };
    let of_body =
        |it: &'a RecordedBody| [it.species, it.squad].into_iter().chain(it.goal).chain(it.statuses.iter().copied());
    let of_goal = |goal: &'a RecordedGoal| goal.terms.iter().map(|(name, _)| *name).chain([goal.kind]);
    let of_step = move |step: &RecordedStep| step.line.into_iter().flat_map(of_line).chain([step.label]);
    (notes.iter().flat_map(of_note))
        .chain(second.frames.iter().flat_map(|frame| &frame.bodies).flat_map(of_body))
        .chain(second.thoughts.iter().flat_map(|thought| &thought.goals).flat_map(of_goal))
        .chain(second.thoughts.iter().flat_map(|thought| &thought.steps).flat_map(of_step))
        .chain(second.facts.iter().map(|(name, _)| *name))
        .chain(second.landmarks.iter().map(|(name, _)| *name))
}

/// Every floating-point number in a second.
fn numbers_in(second: &Second) -> impl Iterator<Item = f32> {
    let goals = second.thoughts.iter().flat_map(|thought| &thought.goals);
    let scores = goals.flat_map(|goal| goal.terms.iter().map(|(_, factor)| *factor).chain([goal.score]));
    scores.chain(second.facts.iter().map(|(_, value)| *value))
}

/// Gives a text of this recording. One of another recording may give anything, or an empty text.
impl Index<Text> for Recording {
    type Output = str;

    fn index(&self, text: Text) -> &str {
        self.texts.get(text.0 as usize).map_or("", String::as_str)
    }
}
