//! Writes a run as JSON Lines, holding little of it in memory.

use super::script_events::{ScriptEvent, ScriptWatch};
use crate::output::{CliResult, file_error};
use crate::step_names::StepNames;
use critters::{Arena, ArenaEvent, Id, Outcome, Progress, StepReport};
use serde::{Serialize, Serializer};
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use tempfile::SpooledTempFile;

/// The events that wait for the next line move to a temporary file beyond this many bytes.
const MAX_HELD: usize = 8 << 20;

/// The writer of the `--trace` file.
pub struct TraceWriter<'a> {
    path: &'a Path,
    out: BufWriter<File>,
    /// The events since the last line was written, as JSON objects joined by commas.
    events: Option<BufWriter<SpooledTempFile>>,
    scripts: ScriptWatch,
    names: StepNames,
}

/// One creature in a line of the trace.
#[derive(Serialize)]
struct TracedCreature<'a> {
    id: u64,
    squad: &'a str,
    x: f32,
    y: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<f32>,
    facing: [f32; 2],
    species: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    statuses: Vec<&'a str>,
    health: f32,
    goal: &'a str,
    target: Option<u64>,
}

/// One event in a line of the trace.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum TraceEvent<'a> {
    Shot { by: u64 },
    Hit { by: u64, target: u64, damage: f32 },
    Used { by: u64, ability: &'a str, target: Option<u64> },
    Blocked { by: u64, target: u64, absorbed: f32 },
    Spawned { by: u64, id: u64, species: &'a str },
    Became { id: u64, species: &'a str },
    Died { id: u64 },
    PickedUp { by: u64, item: &'a str },
    Delivered { by: u64, count: u32 },
    OrderDone { squad: &'a str },
    OrderFailed { squad: &'a str, reason: String },
    Signal { name: &'a str, by: Option<u64> },
    Said { text: &'a str, by: Option<u64> },
    Fact { name: &'a str, value: f32, of: Option<u64> },
    Step { step: String, file: &'a str, line: u32, by: Option<u64> },
    StepFailed { step: String, file: &'a str, line: u32, by: Option<u64>, reason: String },
    Rule { file: &'a str, line: u32, by: Option<u64> },
}

fn script_event<'a>(news: ScriptEvent<'a>, arena: &Arena, names: &mut StepNames) -> TraceEvent<'a> {
    match news {
        ScriptEvent::Step(StepReport { origin, member, progress, .. }) => {
            let file: &str = origin.file();
            let line: u32 = origin.line();
            let by: Option<u64> = member.map(Id::to_bits);
            let step: String = names.at(origin, arena.scenario().bestiary()).to_owned();
            match progress {
                Progress::Fired => TraceEvent::Rule { file, line, by },
                Progress::Failed(reason) => TraceEvent::StepFailed { step, file, line, by, reason: reason.to_string() },
                _ => TraceEvent::Step { step, file, line, by },
            }
        }
        ScriptEvent::Signal { name, by } => TraceEvent::Signal { name, by: by.map(Id::to_bits) },
        ScriptEvent::Said { text, by } => TraceEvent::Said { text, by: by.map(Id::to_bits) },
        ScriptEvent::Fact { name, value, of } => TraceEvent::Fact { name, value, of: of.map(Id::to_bits) },
    }
}

fn arena_event(event: &ArenaEvent) -> Option<TraceEvent<'_>> {
    Some(match event {
        ArenaEvent::Combat(Outcome::Shot { by, .. }) => TraceEvent::Shot { by: by.to_bits() },
        ArenaEvent::Combat(Outcome::Hit { by, target, damage, .. }) => {
            TraceEvent::Hit { by: by.to_bits(), target: target.to_bits(), damage: *damage }
        }
        ArenaEvent::Combat(Outcome::Used { by, ability, target, .. }) => {
            TraceEvent::Used { by: by.to_bits(), ability, target: target.map(Id::to_bits) }
        }
        ArenaEvent::Combat(Outcome::Blocked { by, target, absorbed, .. }) => {
            TraceEvent::Blocked { by: by.to_bits(), target: target.to_bits(), absorbed: *absorbed }
        }
        ArenaEvent::Combat(Outcome::Spawned { by, id, species, .. }) => {
            TraceEvent::Spawned { by: by.to_bits(), id: id.to_bits(), species }
        }
        ArenaEvent::Combat(Outcome::Became { id, species, .. }) => TraceEvent::Became { id: id.to_bits(), species },
        ArenaEvent::Combat(Outcome::Died { id, .. }) => TraceEvent::Died { id: id.to_bits() },
        ArenaEvent::PickedUp { by, item, .. } => TraceEvent::PickedUp { by: by.to_bits(), item },
        ArenaEvent::Delivered { by, count, .. } => TraceEvent::Delivered { by: by.to_bits(), count: *count },
        ArenaEvent::OrderDone { squad, .. } => TraceEvent::OrderDone { squad },
        ArenaEvent::OrderFailed { squad, reason, .. } => TraceEvent::OrderFailed { squad, reason: reason.to_string() },
        _ => return None,
    })
}

impl<'a> TraceWriter<'a> {
    /// Creates the trace file and writes the line for the starting tick.
    pub fn create(path: &'a Path, arena: &Arena) -> CliResult<Self> {
        let out = BufWriter::new(File::create(path).map_err(file_error(path))?);
        let mut trace = Self { path, out, events: None, scripts: ScriptWatch::default(), names: StepNames::default() };
        trace.write_line(arena).map_err(file_error(path))?;
        Ok(trace)
    }

    /// Keeps the events of the tick that has just been played, and writes a line if one is due.
    pub fn observe(&mut self, arena: &Arena, line_is_due: bool) -> CliResult {
        self.hold_events(arena).map_err(file_error(self.path))?;
        if line_is_due {
            self.write_line(arena).map_err(file_error(self.path))?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> CliResult {
        self.out.flush().map_err(file_error(self.path))
    }

    fn hold_events(&mut self, arena: &Arena) -> io::Result<()> {
        let news = self.scripts.observe(arena).into_iter().map(|news| script_event(news, arena, &mut self.names));
        for event in news.chain(arena.events().iter().filter_map(arena_event)) {
            if let Some(events) = &mut self.events {
                events.write_all(b",")?;
            }
            let events = self.events.get_or_insert_with(|| BufWriter::new(SpooledTempFile::new(MAX_HELD)));
            serde_json::to_writer(events, &event)?;
        }
        Ok(())
    }

    fn write_line(&mut self, arena: &Arena) -> io::Result<()> {
        let creatures = arena.fighters().map(|fighter| {
            let id = fighter.id();
            let [x, y] = fighter.location().position();
            let ai = arena.ai();
            let target =
                ai.intent(id).ok().and_then(|intent| intent.target()).filter(|target| arena.fighter(*target).is_some());
            let squad = arena.squad_of(fighter);
            let health = fighter.health();
            let goal = ai.goal(id).unwrap_or("idle");
            TracedCreature {
                id: id.to_bits(),
                squad,
                x,
                y,
                height: fighter.location().height(),
                facing: fighter.facing(),
                species: arena.species_of(fighter).map_or("", |(name, _)| name),
                statuses: ai.statuses(id).map(|status| status.name).collect(),
                health,
                goal,
                target: target.map(Id::to_bits),
            }
        });
        write!(self.out, r#"{{"tick":{},"creatures":"#, arena.ticks())?;
        serde_json::Serializer::new(&mut self.out).collect_seq(creatures)?;
        self.out.write_all(br#","events":["#)?;
        if let Some(events) = self.events.take() {
            let mut events = events.into_inner()?;
            events.rewind()?;
            io::copy(&mut events, &mut self.out)?;
        }
        self.out.write_all(b"]}\n")
    }
}
