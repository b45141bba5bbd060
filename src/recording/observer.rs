//! Turns the state of an `Ai` into the content of a recording.

use super::content::*;
use super::survey::Survey;
use crate::ai::{Ai, Event};
use crate::base::{Id, Name, Origin, sort_by_number};
use crate::bestiary::Bestiary;
use crate::creature::IntentState;
use crate::creature::world::BodyState;
use crate::debug::{ScoredGoal, reason_in_words};
use crate::save::RedactedRonFiles;
use crate::script::{Progress, StepView};
use crate::terrain::Terrain;
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::f32::consts::TAU;

const FRAMES_A_SECOND: u32 = 10;
/// A thought has this many of the best goals, and the one that is pursued.
const BEST_GOALS: usize = 3;
const MAX_LANDMARKS: usize = 500;

/// Collects the second that is being recorded.
#[derive(Default)]
pub(super) struct Observer {
    /// How many ticks have been observed.
    pub time: u32,
    pub additions: Additions,
    pub notes: Vec<Note>,
    pub second: Second,
    texts: FxHashMap<Box<str>, Text>,
    sources: Option<Sources>,
    /// Each step of the present bestiary that has been recorded, by its file and its place in that.
    steps: FxHashMap<(Name, [u32; 2]), RecordedStep>,
    /// When the latest thought of each row's creature was recorded.
    thought_at: Vec<Option<u32>>,
    survey: Survey,
}

/// The RON files of one bestiary, as a recording shows them.
struct Sources {
    bestiary: Bestiary,
    files: RedactedRonFiles,
    texts: BTreeMap<Name, Name>,
    /// A line of each file that has been recorded, by the file's real name.
    known: FxHashMap<Name, SourceLine>,
}

impl Observer {
    /// Adds the tick that has just been run to the present second.
    pub fn observe(&mut self, ai: &Ai, terrain: &dyn Terrain) {
        let tick_rate: u32 = ai.tick_rate();
        let is_reloaded: bool = self.sources.as_ref().is_some_and(|it| !std::ptr::eq(&*it.bestiary.0, &*ai.bestiary.0));
        if is_reloaded {
            self.sources = None;
            self.steps.clear();
        }
        self.thought_at.resize(ai.world.rows.len(), None);
        if self.second.frames.is_empty() {
            self.observe_facts_and_landmarks(ai);
            self.survey.plan(ai, terrain);
        }
        if (self.time % tick_rate).is_multiple_of(tick_rate.div_ceil(FRAMES_A_SECOND)) {
            self.observe_bodies(ai);
        }
        // The creatures take turns, so that no tick is much longer than another.
        let due = ai.world.rows.iter().skip((self.time % tick_rate) as usize).step_by(tick_rate as usize);
        for body in due.filter(|row| row.is_body()) {
            if self.thought_at[body.id.row()].is_none_or(|then| self.time - then >= tick_rate) {
                self.observe_thought(ai, body.id, terrain);
            }
        }
        self.observe_events(ai, terrain);
        self.observe_scripts(ai);
        self.additions.patches.extend(self.survey.probe(terrain, self.time));
        self.time = self.time.saturating_add(1);
    }

    /// Forgets the second that has been written, and returns its additions.
    pub fn begin_second(&mut self) -> Additions {
        self.notes.clear();
        self.second = Second::default();
        std::mem::take(&mut self.additions)
    }

    /// Interns a text, so that the recording stores it only once.
    pub fn text(&mut self, text: &str) -> Text {
        if let Some(known) = self.texts.get(text) {
            return *known;
        }
        let new = Text(self.texts.len() as u32);
        self.texts.insert(text.into(), new);
        self.additions.texts.push(text.to_owned());
        new
    }

    /// Adds a note at the present time, about a creature or about nobody.
    pub fn note(&mut self, id: Option<Id>, kind: NoteKind) {
        self.notes.push(Note { time: self.time, id, kind });
    }

    /// The line at which something is written. The first line of a file adds that file's text to the recording.
    fn line(&mut self, ai: &Ai, origin: &Origin) -> SourceLine {
        let mut sources: Sources = self.sources.take().unwrap_or_else(|| {
            let mut files = RedactedRonFiles::of(&ai.bestiary.0);
            Sources { bestiary: ai.bestiary.clone(), texts: files.texts(), files, known: FxHashMap::default() }
        });
        let line: SourceLine = *sources.known.entry(origin.file.clone()).or_insert_with(|| {
            let name: Name = sources.files.name(&origin.file);
            let source: &str = sources.texts.get(&name).map_or("", |text| text);
            SourceLine { file: self.text(&name), source: self.text(source), number: 0 }
        });
        self.sources = Some(sources);
        SourceLine { number: origin.line, ..line }
    }

    fn observe_facts_and_landmarks(&mut self, ai: &Ai) {
        self.second.facts = ai.facts(None).map(|(name, value)| (self.text(name), value)).collect();
        let places = ai.places().flat_map(|(name, points)| points.iter().map(move |at| (name, *at)));
        let items = ai.world.items.iter().map(|(id, item)| (&*item.name, ai.world.rows[id.row()].at));
        let landmarks = places.chain(items).take(MAX_LANDMARKS);
        self.second.landmarks = landmarks.map(|(name, at)| (self.text(name), Point::of(at))).collect();
    }

    fn observe_bodies(&mut self, ai: &Ai) {
        let mut bodies: Vec<RecordedBody> = Vec::with_capacity(ai.world.rows.len());
        bodies.extend(ai.minds.intents().map(|intent| self.body(ai, &intent)));
        self.second.frames.push(Frame { time: self.time, tick: ai.ticks(), bodies });
    }

    fn body(&mut self, ai: &Ai, intent: &IntentState) -> RecordedBody {
        let body: &BodyState = &ai.world.rows[intent.id.row()];
        let species = ai.world.species(body);
        let name: Text = self.text(&species.name);
        let facing: Vec2 = if intent.steered { intent.facing } else { ai.facing(body.id) };
        let statuses = ai.world.statuses_of(body).into_iter().flat_map(|statuses| &statuses.all);
        RecordedBody {
            id: body.id,
            team: body.team,
            species: name,
            squad: body.squad.checked_sub(1).map_or(name, |row| self.text(&ai.orders.names.squads[row as usize].name)),
            at: Point::of(body.location()),
            radius: (species.def.radius * 100.0) as u16,
            facing: (libm::atan2f(facing.y, facing.x) / TAU * 256.0 + 256.5) as u32 as u8,
            health: (body.health / species.def.health * RecordedBody::FULL_HEALTH) as u16,
            goal: intent.steered.then(|| self.text(ai.kinds.name(intent.kind))),
            target: intent.target,
            statuses: statuses.map(|it| self.text(&it.status.name)).collect(),
        }
    }

    fn observe_thought(&mut self, ai: &Ai, id: Id, terrain: &dyn Terrain) {
        let mut scored: Vec<ScoredGoal> = ai.scored_goals(id, terrain);
        sort_by_number(&mut scored, |goal| -goal.score);
        let kept = scored.iter().enumerate().filter(|(rank, goal)| *rank < BEST_GOALS || goal.is_top);
        let goals: Vec<RecordedGoal> = kept.map(|(_, goal)| self.goal(goal)).collect();
        let mut steps: Vec<RecordedStep> = Vec::new();
        ai.walk(ai.orders.party(id), Some(id), &mut |view| steps.push(self.step(ai, &view)));
        self.thought_at[id.row()] = Some(self.time);
        self.second.thoughts.push(Thought { time: self.time, id, goals, steps });
    }

    fn step(&mut self, ai: &Ai, view: &StepView) -> RecordedStep {
        let Some(origin) = &view.step.origin else {
            return RecordedStep { label: self.text(&view.outline().label), line: None };
        };
        let key: (Name, [u32; 2]) = (origin.file.clone(), [origin.line, origin.column]);
        // Only the bestiary's steps can be told apart by their place. Orders parsed from text all share one file name.
        let is_unique: bool = ai.bestiary.0.sources.contains_key(&origin.file);
        if let Some(known) = self.steps.get(&key).filter(|_| is_unique) {
            return *known;
        }
        let step = RecordedStep { label: self.text(&view.outline().label), line: Some(self.line(ai, origin)) };
        self.steps.insert(key, step);
        step
    }

    fn goal(&mut self, goal: &ScoredGoal) -> RecordedGoal {
        // A game's own goal kind may give any score, but a recording holds only finite numbers.
        let finite = |number: f32| if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) };
        let terms = goal.terms.iter().filter(|(_, factor)| goal.is_top && *factor != 1.0);
        RecordedGoal {
            kind: self.text(&goal.kind),
            target: goal.target,
            score: finite(goal.score),
            is_top: goal.is_top,
            terms: terms.map(|(name, factor)| (self.text(name), finite(*factor))).collect(),
        }
    }

    fn observe_events(&mut self, ai: &Ai, terrain: &dyn Terrain) {
        for event in ai.events() {
            let mut told = |words: &str, other: Option<Id>| NoteKind::Event(self.text(words), other);
            let (id, kind): (Option<Id>, NoteKind) = match event {
                Event::GoalChanged { id, from, to, target, reason } => {
                    if ai.body(*id).is_ok() {
                        self.observe_thought(ai, *id, terrain);
                    }
                    let reason: Text = self.text(&reason_in_words(*reason, from, None));
                    (Some(*id), NoteKind::Switch(self.text(to), *target, reason))
                }
                Event::Signal { name, from } => (*from, NoteKind::Signal(self.text(name))),
                Event::Said { id, text } => (*id, NoteKind::Said(self.text(text))),
                Event::Stuck { id } => (Some(*id), told("is stuck", None)),
                Event::Spotted { id, enemy } => (Some(*id), told("spots", Some(*enemy))),
                Event::LostSight { id, enemy } => (Some(*id), told("loses sight of", Some(*enemy))),
                Event::BeganDodge { id } => (Some(*id), told("dodges", None)),
                Event::BeganRetreat { id, from } => (Some(*id), told("retreats", *from)),
                Event::BeganWindup { id, ability, target } => {
                    (Some(*id), told(&format!("winds up {}", ability.as_deref().unwrap_or("a shot")), *target))
                }
                Event::ActionAsked { id, name, .. } => (Some(*id), told(&format!("is asked to {name}"), None)),
                Event::ActionCancelled { id, name } => (Some(*id), told(&format!("is no longer to {name}"), None)),
                Event::SpawnAsked { squad, .. } => (None, told(&format!("a script asks for more of {squad}"), None)),
                Event::OrderDone { .. } => (None, told("an order is done", None)),
                Event::OrderFailed { reason, .. } => (None, told(&format!("an order fails as {reason}"), None)),
                Event::OrderCancelled { .. } => (None, told("an order is cancelled", None)),
            };
            self.note(id, kind);
        }
    }

    fn observe_scripts(&mut self, ai: &Ai) {
        for report in ai.step_reports() {
            let line: SourceLine = self.line(ai, &report.origin);
            let kind: NoteKind = match report.progress {
                Progress::Started => NoteKind::Step(line),
                Progress::Failed(reason) => NoteKind::Failure(line, self.text(&reason.to_string())),
                Progress::Fired => NoteKind::Rule(line),
            };
            self.note(report.member, kind);
        }
        let is_from_a_script = |signal: &str| {
            ai.events().iter().any(|event| matches!(event, Event::Signal { name, .. } if &**name == signal))
        };
        for signal in ai.new_signals().filter(|signal| !is_from_a_script(signal)) {
            let signal: Text = self.text(signal);
            self.note(None, NoteKind::Signal(signal));
        }
    }
}
