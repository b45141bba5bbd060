//! What a picture needs from a run, in bounded memory however long or large the run is.

use super::script_news::{ScriptNews, ScriptWatch};
use critters::{Arena, ArenaEvent, Id, Location};
use std::collections::{BTreeMap, BTreeSet};

/// Later creatures are left out, and so are the later members of large squads.
const MAX_TRACKS: usize = 400;
const MAX_FOOTPRINTS: usize = 60_000;
/// Of signals, barks and shared facts.
const MAX_TOPICS: usize = 24;
const MAX_BARKS: usize = 24;
const MAX_HITS: usize = 5_000;
/// A creature's strip has room for this many goals side by side.
const STRIP_SLOTS: u32 = 2_000;
/// The distance between footprints until there are too many, in cells.
const FIRST_STRIDE: f32 = 0.3;

pub struct Footage {
    pub tracks: BTreeMap<Id, Track>,
    /// The goal kinds met, to which tracks refer by position.
    pub goals: Vec<String>,
    pub hits: Vec<Location>,
    /// When each signal was raised and each bark given, and each value that a shared fact took.
    pub topics: BTreeMap<Topic, Vec<(u32, f32)>>,
    /// Where each bark was first given.
    pub barks: BTreeMap<String, Location>,
    scripts: ScriptWatch,
    pub ticks: std::ops::Range<u32>,
    living: usize,
    deaths: usize,
    most_per_squad: usize,
    per_squad: BTreeMap<String, usize>,
    footprints: usize,
    stride: f32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Fact(String),
    Signal(String),
    Bark(String),
}

pub struct Track {
    pub squad: String,
    /// Each with its goal.
    pub footprints: Vec<(Location, usize)>,
    /// The tick at which each goal took over.
    pub spans: Vec<(u32, usize)>,
    pub last_tick: u32,
    pub last_at: Location,
    pub died: bool,
}

impl Footage {
    /// Starts with the match as it is now, which will run until tick `end`.
    pub fn new(arena: &Arena, end: u32) -> Self {
        let (tracks, goals, hits, per_squad, topics, barks, scripts) = Default::default();
        let squads: BTreeSet<_> = arena.fighters().map(|fighter| arena.squad_of(fighter)).collect();
        let (ticks, most_per_squad) = (arena.ticks()..end, (MAX_TRACKS / squads.len().max(1)).max(1));
        let mut footage = Self {
            tracks,
            goals,
            hits,
            topics,
            barks,
            scripts,
            ticks,
            deaths: 0,
            living: 0,
            most_per_squad,
            per_squad,
            footprints: 0,
            stride: FIRST_STRIDE,
        };
        footage.observe(arena);
        footage
    }

    pub fn observe(&mut self, arena: &Arena) {
        self.living = 0;
        for fighter in arena.fighters() {
            self.living += 1;
            let goal = arena.ai().goal(fighter.id()).unwrap_or("idle");
            self.see(arena.ticks(), fighter.id(), arena.squad_of(fighter), fighter.location(), goal);
        }
        self.scripts.observe(arena).into_iter().for_each(|news| self.hear(arena, news));
        for event in arena.events() {
            match event {
                ArenaEvent::Hit { target, at, height, .. }
                    if self.hits.len() < MAX_HITS && self.tracks.contains_key(target) =>
                {
                    self.hits.push(height.map_or((*at).into(), |height| Location::new(*at, height)))
                }
                ArenaEvent::Died { id, .. } => {
                    self.deaths += 1;
                    self.tracks.entry(*id).and_modify(|track| track.died = true);
                }
                _ => {}
            }
        }
    }

    /// How many there were, with a track or without.
    pub fn creatures(&self) -> usize {
        self.living + self.deaths
    }

    fn hear(&mut self, arena: &Arena, news: ScriptNews) {
        let (topic, value) = match news {
            ScriptNews::Signal { name, .. } => (Topic::Signal(name.to_owned()), 0.0),
            ScriptNews::Fact { name, value, of: None } => (Topic::Fact(name.to_owned()), value),
            ScriptNews::Fact { .. } => return,
            ScriptNews::Said { text, by } => {
                if let Some(speaker) = by.and_then(|id| arena.fighter(id)).filter(|_| self.barks.len() < MAX_BARKS) {
                    self.barks.entry(text.to_owned()).or_insert(speaker.location());
                }
                (Topic::Bark(text.to_owned()), 0.0)
            }
        };
        if self.topics.len() < MAX_TOPICS || self.topics.contains_key(&topic) {
            let (marks, slot) = (self.topics.entry(topic).or_default(), self.ticks.len() as u32 / STRIP_SLOTS);
            let tick = marks.pop_if(|(then, _)| arena.ticks() - *then <= slot).map_or(arena.ticks(), |(then, _)| then);
            marks.push((tick, value));
        }
    }

    fn see(&mut self, tick: u32, id: Id, squad: &str, at: Location, goal: &str) {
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
        let (footprints, spans) = Default::default();
        let new = || Track { squad: squad.to_owned(), footprints, spans, last_tick: tick, last_at: at, died: false };
        let track = self.tracks.entry(id).or_insert_with(new);
        (track.last_tick, track.last_at) = (tick, at);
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

    fn thin_out(&mut self) {
        self.stride *= 2.0;
        self.tracks
            .values_mut()
            .for_each(|track| track.footprints = track.footprints.iter().step_by(2).copied().collect());
        self.footprints = self.tracks.values().map(|track| track.footprints.len()).sum();
    }
}
