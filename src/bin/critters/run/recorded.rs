//! `critters run` on a recording: sums it up and draws it.

use super::RunOptions;
use super::backdrop::Backdrop;
use super::history::{ChartRow, RunHistory};
use super::picture::RunPicture;
use super::summary::{SquadSummary, write_squads};
use crate::output::{CliResult, counted, file_error, plain, print, warn};
use crate::output_paths::{self, OutputPath};
use critters::recording::{Frame, Note, NoteKind, RecordedBody, Second};
use critters::{Id, Recording};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

const MAX_LISTED: usize = 60;

/// All that `run` says of a recording, up to the time `end`.
struct Digest<'a> {
    recording: &'a Recording,
    end: u32,
    history: RunHistory,
    squads: BTreeMap<String, SquadSummary>,
    /// The bodies of the latest frame.
    bodies: BTreeMap<Id, RecordedBody>,
    /// The squad of every body so far, since a note may be about one that has just died.
    squad_of: BTreeMap<Id, &'a str>,
    facts: BTreeMap<&'a str, f32>,
    /// How often each thing happened, and when it first did.
    tally: BTreeMap<String, (u64, u32)>,
}

pub fn sum_up(options: &RunOptions) -> CliResult {
    let RunOptions { file, trace, save, record, seed, picture, .. } = options;
    if trace.is_some() || save.is_some() || record.is_some() || seed.is_some() {
        return Err(file_error(file)(
            "a recording cannot be played on, so it takes no --trace, --save, --record or --seed",
        ));
    }
    output_paths::check([file].into_iter(), &[OutputPath::text(picture.as_deref())])?;
    let recording = Recording::load(file)?;
    if recording.is_cut_short() {
        warn(file, "it is cut short, and is read up to there");
    }
    let ticks: u32 = options.seconds.map_or(u32::MAX, |seconds| (seconds * f64::from(recording.tick_rate())) as u32);
    let end: u32 = recording.times().start().saturating_add(ticks).min(*recording.times().end());
    let digest = Digest::of(&recording, end);
    let title: String = file.file_name().unwrap_or_default().display().to_string();
    if let Some(path) = picture {
        let picture = RunPicture { history: &digest.history, backdrop: &Backdrop::of(&recording), title: &title };
        output_paths::write_text(path, &picture.to_string())?;
    }
    if options.json {
        print(format_args!("{}\n", digest.json()))
    } else {
        print(format_args!("{}: {digest}", plain(title)))
    }
}

impl<'a> Digest<'a> {
    fn of(recording: &'a Recording, end: u32) -> Self {
        let seconds = || (0..=recording.second_at(end)).filter_map(|number| recording.second(number));
        let first_bodies = seconds().take(1).flat_map(|second| second.frames).flat_map(|frame| frame.bodies);
        let squad_count: usize = BTreeSet::from_iter(first_bodies.map(|body| body.squad)).len();
        let history = RunHistory::empty(*recording.times().start()..end, recording.tick_rate(), squad_count);
        let mut digest = Self {
            recording,
            end,
            history,
            squads: BTreeMap::new(),
            bodies: BTreeMap::new(),
            squad_of: BTreeMap::new(),
            facts: BTreeMap::new(),
            tally: BTreeMap::new(),
        };
        let mut notes = recording.notes().iter().peekable();
        for second in seconds() {
            digest.add_facts(&second);
            for frame in second.frames.into_iter().filter(|frame| frame.time <= end) {
                let time: u32 = frame.time;
                digest.add_frame(frame);
                while let Some(note) = notes.next_if(|note| note.time <= time) {
                    digest.add_note(note);
                }
            }
        }
        // A recording may have notes after its last frame.
        if end == *recording.times().end() {
            for note in notes {
                digest.add_note(note);
            }
        }
        digest
    }

    fn add_facts(&mut self, second: &Second) {
        for (name, value) in second.facts.iter().map(|(name, value)| (&self.recording[*name], *value)) {
            if self.facts.insert(name, value) != Some(value) {
                self.history.record_fact(second.frames[0].time, name, value);
            }
        }
    }

    fn add_frame(&mut self, frame: Frame) {
        let mut gone: BTreeMap<Id, RecordedBody> = std::mem::take(&mut self.bodies);
        self.history.living = frame.bodies.len();
        for body in frame.bodies {
            let squad: &str = &self.recording[body.squad];
            let goal: &str = body.goal.map_or("actor", |goal| &self.recording[goal]);
            self.history.record_creature(frame.time, body.id, squad, body.at.location(), goal);
            if gone.remove(&body.id).is_some_and(|before| body.health() < before.health()) {
                self.history.record_hit(body.id, body.at.location());
            }
            let summary: &mut SquadSummary = self.squads.entry(squad.to_owned()).or_default();
            summary.members.insert(body.id);
            summary.count(goal);
            self.squad_of.insert(body.id, squad);
            self.bodies.insert(body.id, body);
        }
        for id in gone.into_keys() {
            self.history.record_death(id);
        }
    }

    fn add_note(&mut self, note: &Note) {
        let recording: &Recording = self.recording;
        let squad: &str = note.id.map_or("director", |id| self.squad_of.get(&id).copied().unwrap_or("a squad"));
        let (row, label, words): (Option<ChartRow>, String, String) = match note.kind {
            NoteKind::Step(line) => {
                let words: String = format!("{}:{}: a step started", &recording[line.file], line.number);
                (Some(ChartRow::Steps(squad.to_owned())), line.number.to_string(), words)
            }
            NoteKind::Rule(line) => {
                let file: &str = &recording[line.file];
                let number: u32 = line.number;
                (Some(ChartRow::Rule(file.to_owned(), number)), String::new(), format!("{file}:{number}: a rule fired"))
            }
            NoteKind::Failure(line, reason) => {
                let file: &str = &recording[line.file];
                let number: u32 = line.number;
                let reason: &str = &recording[reason];
                let words: String = format!("{file}:{number}: a step failed as {reason}");
                (Some(ChartRow::Failure(file.to_owned(), number)), reason.to_owned(), words)
            }
            NoteKind::Signal(name) => {
                let name: &str = &recording[name];
                (Some(ChartRow::Signal(name.to_owned())), String::new(), format!("signal `{name}`"))
            }
            NoteKind::Said(text) | NoteKind::Mark(text) => {
                let text: &str = &recording[text];
                (Some(ChartRow::Bark(text.to_owned())), String::new(), format!("“{text}”"))
            }
            NoteKind::Event(words, None) if note.id.is_some() => {
                (None, String::new(), format!("one of {squad} {}", &recording[words]))
            }
            NoteKind::Event(words, None) => (None, String::new(), recording[words].to_owned()),
            _ => return,
        };
        if let Some(row) = row {
            self.history.record_mark(note.time.min(self.end), row, label);
        }
        self.tally.entry(words).or_insert((0, note.time)).0 += 1;
    }

    fn living(&self, squad: &str) -> usize {
        self.bodies.values().filter(|body| &self.recording[body.squad] == squad).count()
    }

    fn seconds(&self, time: u32) -> f64 {
        f64::from(time) / f64::from(self.recording.tick_rate())
    }

    fn json(&self) -> Value {
        json!({
            "from": self.seconds(*self.recording.times().start()),
            "to": self.seconds(self.end),
            "tick_rate": self.recording.tick_rate(),
            "cut_short": self.recording.is_cut_short(),
            "alive": BTreeMap::from_iter(self.squads.keys().map(|name| (name, self.living(name)))),
            "happened": BTreeMap::from_iter(self.tally.iter().map(|(words, (times, _))| (words, times))),
        })
    }
}

impl Display for Digest<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [from, to] = [*self.recording.times().start(), self.end].map(|time| self.seconds(time));
        writeln!(out, "a recording from {from:.1} s to {to:.1} s, at {} ticks a second\n", self.recording.tick_rate())?;
        write_squads(out, &self.squads, |name| self.living(name))?;
        let mut listed: Vec<(&String, &(u64, u32))> = self.tally.iter().collect();
        listed.sort_by_key(|(_, (_, first))| *first);
        for (nth, (words, (times, first))) in listed.into_iter().take(MAX_LISTED).enumerate() {
            let gap: &str = if nth == 0 { "\n" } else { "" };
            writeln!(out, "{gap}{:7.1} s  {}, {} in all", self.seconds(*first), plain(words), counted(*times, "time"))?;
        }
        match self.tally.len().saturating_sub(MAX_LISTED) {
            0 => Ok(()),
            more => writeln!(out, "and {more} more, which --json has"),
        }
    }
}
