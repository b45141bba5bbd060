//! Collects what `--picture` draws, in bounded memory however long or large the run is.

use super::script_events::{ScriptEvent, ScriptWatch};
use crate::step_names::StepNames;
use critters::{Arena, ArenaEvent, Danger, Id, Location, Outcome, Progress, Region, StepReport};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The most creatures that are tracked. The limit is shared evenly among the squads.
const MAX_TRACKS: usize = 400;
const MAX_FOOTPRINTS: usize = 60_000;
/// The most rows of the chart for what scripts did.
const MAX_SCRIPT_ROWS: usize = 48;
const MAX_HAZARDS: usize = 200;
const MAX_BARKS: usize = 24;
const MAX_HITS: usize = 5_000;
const MAX_BUILDINGS: usize = 5_000;
const MAX_DANGERS: usize = 60;
/// Buildings and dangers are noted this often, in ticks.
const GROUND_EVERY: u32 = 15;
/// A creature's strip is divided into this many time slots, each of which shows one goal.
const STRIP_SLOTS: u32 = 2_000;
/// The initial distance between footprints, in cells. It doubles whenever there are too many footprints.
const FIRST_STRIDE: f32 = 0.3;

/// Where the creatures went and what they did during a run, for the picture.
pub struct RunHistory {
    pub tracks: BTreeMap<Id, CreatureTrack>,
    /// The names of the goal kinds seen so far. Tracks refer to a goal by its index here.
    pub goals: Vec<String>,
    pub hits: Vec<Location>,
    /// The ground that harmful abilities have covered.
    pub hazards: Vec<Region>,
    /// The chart's rows for what scripts did. Each mark in a row is a tick, and what to write beside it.
    pub script_rows: BTreeMap<ChartRow, Vec<(u32, String)>>,
    names: StepNames,
    /// Where each bark was first given.
    pub barks: BTreeMap<String, Location>,
    /// The outline of each building that has stood.
    pub buildings: BTreeMap<Id, [Location; 4]>,
    /// The dangers that the commander's team has known of.
    pub dangers: Vec<Danger>,
    scripts: ScriptWatch,
    pub ticks: Range<u32>,
    pub tick_rate: u32,
    pub living: usize,
    deaths: usize,
    most_per_squad: usize,
    /// How many creatures of each squad are tracked.
    per_squad: BTreeMap<String, usize>,
    /// The number of footprints in all tracks.
    footprints: usize,
    /// The present distance between footprints, in cells.
    stride: f32,
}

/// Something that scripts did, which has a row of its own in the picture.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum ChartRow {
    /// The steps that the members of a squad started.
    Steps(String),
    /// A rule, by its file and line.
    Rule(String, u32),
    Failure(String, u32),
    Fact(String),
    Signal(String),
    Bark(String),
}

/// One creature's path and goals over a run.
pub struct CreatureTrack {
    pub squad: String,
    /// The places where the creature walked, each with the index of the goal that it had there.
    pub footprints: Vec<(Location, usize)>,
    /// Each change of goal, as its tick and the new goal's index.
    pub spans: Vec<(u32, usize)>,
    pub last_tick: u32,
    pub last_at: Location,
    pub died: bool,
}

impl RunHistory {
    /// Starts recording from the arena's current tick. `end` is the tick on which the run will stop.
    pub fn new(arena: &Arena, end: u32) -> Self {
        let squads: BTreeSet<_> = arena.fighters().map(|fighter| arena.squad_of(fighter)).collect();
        let mut history = Self::empty(arena.ticks()..end, Arena::TICK_RATE, squads.len());
        history.observe(arena);
        history
    }

    /// A history in which nothing has happened yet. The tracks are shared out among this many `squads`.
    pub fn empty(ticks: Range<u32>, tick_rate: u32, squads: usize) -> Self {
        let most_per_squad = (MAX_TRACKS / squads.max(1)).max(1);
        Self {
            tick_rate,
            tracks: BTreeMap::new(),
            goals: Vec::new(),
            hits: Vec::new(),
            hazards: Vec::new(),
            script_rows: BTreeMap::new(),
            names: StepNames::default(),
            barks: BTreeMap::new(),
            buildings: BTreeMap::new(),
            dangers: Vec::new(),
            scripts: ScriptWatch::default(),
            ticks,
            deaths: 0,
            living: 0,
            most_per_squad,
            per_squad: BTreeMap::new(),
            footprints: 0,
            stride: FIRST_STRIDE,
        }
    }

    pub fn observe(&mut self, arena: &Arena) {
        self.living = arena.fighters().count();
        for fighter in arena.fighters() {
            let goal = arena.ai().goal(fighter.id()).unwrap_or("idle");
            self.record_creature(arena.ticks(), fighter.id(), arena.squad_of(fighter), fighter.location(), goal);
        }
        for script_event in self.scripts.observe(arena) {
            self.record_script_event(arena, script_event);
        }
        if arena.ticks().is_multiple_of(GROUND_EVERY) {
            self.record_ground(arena);
        }
        for event in arena.events() {
            match event {
                ArenaEvent::Combat(Outcome::Hit { target, at, .. }) => self.record_hit(*target, *at),
                ArenaEvent::Combat(Outcome::Burst { region, is_harmful: true, .. })
                    if self.hazards.len() < MAX_HAZARDS && !self.hazards.contains(region) =>
                {
                    self.hazards.push(*region)
                }
                ArenaEvent::Combat(Outcome::Died { id, .. }) => self.record_death(*id),
                _ => {}
            }
        }
    }

    pub fn record_hit(&mut self, target: Id, at: Location) {
        if self.hits.len() < MAX_HITS && self.tracks.contains_key(&target) {
            self.hits.push(at);
        }
    }

    pub fn record_death(&mut self, id: Id) {
        self.deaths += 1;
        self.tracks.entry(id).and_modify(|track| track.died = true);
    }

    fn record_ground(&mut self, arena: &Arena) {
        for (id, building) in arena.fixtures().buildings().take(MAX_BUILDINGS.saturating_sub(self.buildings.len())) {
            self.buildings.insert(id, building.outline());
        }
        for danger in arena.ai().dangers(arena.scenario().commander()).take(MAX_DANGERS) {
            let is_the_same = |known: &Danger| known.location().distance_to(danger.location()) < danger.radius() / 2.0;
            if self.dangers.len() < MAX_DANGERS && !self.dangers.iter().any(is_the_same) {
                self.dangers.push(danger);
            }
        }
    }

    /// The number of creatures that took part in the run, tracked or not.
    pub fn creatures(&self) -> usize {
        self.living + self.deaths
    }

    fn record_script_event(&mut self, arena: &Arena, script_event: ScriptEvent) {
        let (row, value) = match script_event {
            ScriptEvent::Signal { name, .. } => (ChartRow::Signal(name.to_owned()), String::new()),
            ScriptEvent::Fact { name, value, of: None } => return self.record_fact(arena.ticks(), name, value),
            ScriptEvent::Fact { .. } => return,
            ScriptEvent::Step(StepReport { origin, member, progress, .. }) => {
                let step: &str = self.names.at(origin, arena.scenario().bestiary());
                let squad = member.and_then(|id| arena.ai().body_info(id).ok()?.squad).unwrap_or("director");
                let file: String = origin.file().to_owned();
                let line: u32 = origin.line();
                match progress {
                    Progress::Fired => (ChartRow::Rule(file, line), String::new()),
                    Progress::Failed(reason) => (ChartRow::Failure(file, line), format!("{step}: {reason}")),
                    _ => (ChartRow::Steps(squad.to_owned()), format!("{step} {line}")),
                }
            }
            ScriptEvent::Said { text, by } => {
                if let Some(speaker) = by.and_then(|id| arena.fighter(id))
                    && self.barks.len() < MAX_BARKS
                {
                    self.barks.entry(text.to_owned()).or_insert(speaker.location());
                }
                (ChartRow::Bark(text.to_owned()), String::new())
            }
        };
        self.record_mark(arena.ticks(), row, value);
    }

    /// Marks a new value of a shared fact in the chart.
    pub fn record_fact(&mut self, tick: u32, name: &str, value: f32) {
        let rounded: f32 = (value * 100.0).round() / 100.0;
        self.record_mark(tick, ChartRow::Fact(name.to_owned()), rounded.to_string());
    }

    /// Puts a mark in a row of the chart, with a text to write beside it.
    pub fn record_mark(&mut self, tick: u32, row: ChartRow, value: String) {
        // Half the rows are kept for what is rarer than a step.
        let most: usize = if matches!(row, ChartRow::Steps(_)) { MAX_SCRIPT_ROWS / 2 } else { MAX_SCRIPT_ROWS };
        if self.script_rows.len() < most || self.script_rows.contains_key(&row) {
            let marks = self.script_rows.entry(row).or_default();
            let slot = self.ticks.len() as u32 / STRIP_SLOTS;
            // A mark replaces an earlier one in the same time slot.
            let tick = marks.pop_if(|(then, _)| tick.saturating_sub(*then) <= slot).map_or(tick, |(then, _)| then);
            marks.push((tick, value));
        }
    }

    /// Adds a creature's place and goal on one tick to its track, unless there is no room for a new track.
    pub fn record_creature(&mut self, tick: u32, id: Id, squad: &str, at: Location, goal: &str) {
        if !self.tracks.contains_key(&id) {
            if self.tracks.len() == MAX_TRACKS || self.per_squad.get(squad) == Some(&self.most_per_squad) {
                return;
            }
            *self.per_squad.entry(squad.to_owned()).or_default() += 1;
        }
        let goal = self.goals.iter().position(|known| known == goal).unwrap_or_else(|| {
            self.goals.push(goal.to_owned());
            self.goals.len() - 1
        });

        let new = || CreatureTrack {
            squad: squad.to_owned(),
            footprints: Vec::new(),
            spans: Vec::new(),
            last_tick: tick,
            last_at: at,
            died: false,
        };
        let track = self.tracks.entry(id).or_insert_with(new);
        track.last_tick = tick;
        track.last_at = at;
        let slot = self.ticks.len() as u32 / STRIP_SLOTS;
        if track.spans.last().is_none_or(|&(since, last)| last != goal && tick - since > slot) {
            track.spans.push((tick, goal));
        }
        let on_plane = |at: &Location| glam::Vec2::from(at.position());
        if track.footprints.last().is_none_or(|(last, _)| on_plane(last).distance(on_plane(&at)) >= self.stride) {
            track.footprints.push((at, goal));
            self.footprints += 1;
        }
        if self.footprints > MAX_FOOTPRINTS {
            self.thin_out();
        }
    }

    /// Drops every other footprint, and doubles the distance between later ones.
    fn thin_out(&mut self) {
        self.stride *= 2.0;
        for track in self.tracks.values_mut() {
            track.footprints = track.footprints.iter().step_by(2).copied().collect();
        }
        self.footprints = self.tracks.values().map(|track| track.footprints.len()).sum();
    }
}
