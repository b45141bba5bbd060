//! How far a script has got, and what it remembers.

use super::syntax::{Stance, Step};
use super::values::{PositionQuery, ResolvedPositionQuery, ScriptValue};
use crate::base::{Failure, Id, Location, Name, WithOrigin};
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::ops::Range;
use std::sync::Arc;

/// One run of a script by one group.
#[derive(Clone, Debug)]
pub(crate) struct RunningScript {
    /// How many members the group had at first, less those who were given other orders.
    pub initial_count: u32,
    /// The middle of the group when the script began.
    pub start: Location,
    /// The tick on which the script began.
    pub began: u32,
    /// The call stack: a frame for each list of steps that is under way. A rule's frames go on top of the frames that
    /// it interrupts.
    pub frames: Vec<ScriptFrame>,
    /// The depth of the frame whose step handed out the members' present tasks.
    pub assigning_frame: Option<u32>,
    pub scope: OverrideScope,
    /// Whether the latest step that could fail has failed.
    pub failed: bool,
    /// The first failure of all, which is the order's outcome.
    pub failure: Option<Failure>,
    /// Signals with serial numbers up to this were raised before the order was given, and do not count.
    pub signals_before: u64,
    /// For each signal that the script has acted on, the latest serial number at that time.
    pub signals_taken: Vec<(Name, u64)>,
    pub rng: Pcg32,
    /// The seed of `Chance`, which cannot use `rng` because it has to give the same answer for a second.
    pub luck: u64,
    /// Whether this is the run of one part of an `Each` or a `Split`.
    pub is_part: bool,
    /// The member that a part with `pick: InTurn` took last.
    pub last_turn: Option<Id>,
    /// The latest result of each position query that the script has run.
    pub answers: Vec<PositionQueryResult>,
}

/// The result of a position query: its spots, the best first, and the tick on which they were found.
#[derive(Clone, Debug)]
pub(crate) struct PositionQueryResult {
    pub query: PositionQuery,
    /// The query with its values worked out. `None` if a place that it needs was missing.
    pub question: Option<ResolvedPositionQuery>,
    pub spots: Arc<[Location]>,
    pub tick: u32,
}

/// One list of steps, and the state of its present step. A frame holds no reference to the steps, only a position among
/// them, so a script can be edited while it runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptFrame {
    /// The position of the present step in its list.
    pub index: u32,
    /// The hash of the label of the step that has started in this frame, or 0 if none has. A different hash at `index`
    /// shows that an edit has replaced the step.
    pub label_hash: u32,
    /// Ticks for which the step has run.
    pub elapsed: u32,
    pub state: StepState,
    /// The scope to restore when the step, or its rule, ends.
    pub outer: Option<OverrideScope>,
    /// Where the step's named places were when its members were last sent there.
    pub places: Vec<Location>,
    /// The members who had done their share of the step when it was last interrupted, sorted.
    pub finished: Vec<Id>,
    /// Seeds the random numbers among the step's values.
    pub luck: u64,
    /// The seconds of a `Wait` or a `Timeout`, or the rounds of a `Repeat`, as worked out when the step started. A
    /// literal is not stored, so that an edit of it takes effect at once.
    pub length: Option<f32>,
}

/// What a step keeps from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) enum StepState {
    /// The state in which every step starts.
    #[default]
    Blank,
    /// A move cannot reach its destination on this revision of the terrain.
    FellShort {
        revision: u64,
    },
    /// A goal was handed out about this target, when the target's squad had `left` members.
    Pursuing {
        target: Option<Id>,
        left: u32,
        search: Option<TargetSearch>,
    },
    Wandering {
        centre: Location,
    },
    /// The rounds that a loop has finished.
    Round(u32),
    /// Which of its [bodies](super::syntax::StepKind::bodies) an `If` or a `Choose` runs.
    Branch(u32),
    Rules(RuleStates),
    /// The parts of a `Split`, in the order in which they are written, or one part for each member of an `Each`.
    Parts(Vec<RunningSubgroup>),
    /// The length of a random wait, in ticks.
    Waiting(u32),
    Marching(Box<FormationMarch>),
    /// The place of a `Let`.
    Bound(Location),
    /// The `finally` that runs when this frame is dropped.
    Guarded(Box<Finale>),
}

/// The steps of a `finally`, with all that they need to run after the script around them is gone.
#[derive(Clone, Debug)]
pub(crate) struct Finale {
    pub steps: Vec<Step>,
    /// The values of the parameters that the steps use.
    pub arguments: Vec<(WithOrigin<Name>, ScriptValue)>,
    /// The members for whom the steps have yet to run, sorted.
    pub members: Vec<Id>,
}

/// A part of an `Each` or a `Split`: some members who run steps by themselves.
#[derive(Clone, Debug)]
pub(crate) struct RunningSubgroup {
    /// The part's members, sorted.
    pub members: Vec<Id>,
    pub execution: RunningScript,
    pub is_done: bool,
}

/// A formation on the move. Its members keep their places around an anchor point that moves along a route.
#[derive(Clone, Debug)]
pub(crate) struct FormationMarch {
    pub to: Location,
    /// The route's corners, starting where the group set out.
    pub way: Vec<Location>,
    /// Whether the route is only a first stage, which ends short of `to`.
    pub goes_on: bool,
    /// The terrain's revision when the route was found.
    pub revision: u64,
    /// How far along the route the anchor is, in cells.
    pub covered: f32,
    /// How many members go side by side, while the way is too narrow for the formation.
    pub files: Option<u32>,
    pub marchers: Vec<Marcher>,
}

/// One member of a formation on the move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Marcher {
    pub id: Id,
    /// The member's place in the formation: how far ahead of the anchor, and how far to its left.
    pub place: Vec2,
    /// How much further to the left the member keeps, to clear a wall.
    pub shift: f32,
}

/// A search round the place where a target was lost.
#[derive(Clone, Debug)]
pub(crate) struct TargetSearch {
    pub centre: Location,
    /// How many of the spots that were handed out took a walk to get to.
    pub visits: u32,
    /// The places from which a member has looked.
    pub vantages: Vec<Location>,
    /// The spots to which members have been sent.
    pub tried: Vec<Location>,
}

/// The state of a `With`.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleStates {
    /// A bit for each rule that has fired, and whose condition has held ever since.
    pub fired: u32,
    pub running: Option<RunningRule>,
    /// The rules that wait beneath a tentative running rule, the oldest first.
    pub paused: Vec<PausedRule>,
}

/// A rule of a `With` whose steps are under way.
#[derive(Clone, Debug)]
pub(crate) struct RunningRule {
    /// The rule's position among those of its `With`.
    pub number: u32,
    /// The depth of the rule's first frame.
    pub base: u32,
    /// The posts of the members who had no task when the rule began.
    pub posts: Vec<(Id, Location)>,
    /// Whether the rule has yet to hand out a goal or wait. Until then the members keep the tasks of the steps that it
    /// interrupted.
    pub is_tentative: bool,
}

/// A rule that a rule listed before it has interrupted. It resumes if that rule ends without taking time.
#[derive(Clone, Debug)]
pub(crate) struct PausedRule {
    pub rule: RunningRule,
    /// The scope that the rule goes on in.
    pub scope: OverrideScope,
}

/// The settings that end with the behaviour, rule, part or `Only` that made them.
#[derive(Clone, Debug, Default)]
pub(crate) struct OverrideScope {
    pub overrides: ScriptOverrides,
    pub cast: ActiveMembers,
}

/// The members whom steps apply to, sorted. `None` means all of them; only an `Only` narrows it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ActiveMembers(pub Option<Arc<[Id]>>);

/// The stance, leash and speed that a script has set for as long as it runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptOverrides {
    pub stance: Option<Stance>,
    pub leash: Option<Leash>,
    /// A share of full speed.
    pub speed: Option<f32>,
}

/// How far a script lets its members chase, and from where that is measured.
#[derive(Clone, Debug)]
pub(crate) struct Leash {
    /// The closed loop that the leash is tied to. `None` ties it to the creature's post.
    pub around: Option<Arc<[Location]>>,
    pub radius: f32,
}

impl RunningScript {
    pub fn new(initial_count: u32, start: Location, began: u32, signals_before: u64, rng: Pcg32) -> Self {
        Self {
            initial_count,
            start,
            began,
            frames: Vec::new(),
            assigning_frame: None,
            scope: OverrideScope::default(),
            failed: false,
            failure: None,
            signals_before,
            signals_taken: Vec::new(),
            luck: rng.clone().random(),
            rng,
            is_part: false,
            last_turn: None,
            answers: Vec::new(),
        }
    }

    /// The latest result of a position query, if the script has run it.
    pub fn answer(&self, query: &PositionQuery) -> Option<&PositionQueryResult> {
        self.answers.iter().find(|answer| answer.query == *query)
    }

    /// Whether the script has yet to act on a signal, which was last raised with the serial number `count`.
    pub fn is_pending(&self, signal: &Name, count: u64) -> bool {
        let taken: Option<&(Name, u64)> = self.signals_taken.iter().find(|(each, _)| each == signal);
        count > taken.map_or(self.signals_before, |(_, serial)| *serial)
    }

    /// Records that the script has acted on a signal, when the latest serial number of any signal was `count`.
    pub(super) fn take_signal(&mut self, name: &Name, count: u64) {
        match self.signals_taken.iter_mut().find(|(each, _)| each == name) {
            Some((_, taken)) => *taken = count.max(*taken),
            None => self.signals_taken.push((name.clone(), count)),
        }
    }

    /// Marks the signals that the parts of an ended step have acted on as used up for the whole group.
    pub(super) fn merge_used_signals(&mut self, ended: &ScriptFrame) {
        let StepState::Parts(parts) = &ended.state else { return };
        for RunningSubgroup { execution, .. } in parts {
            for (name, count) in &execution.signals_taken {
                self.take_signal(name, *count);
            }
            for frame in &execution.frames {
                self.merge_used_signals(frame);
            }
        }
    }

    /// Records which members had done their share of the step at frame `assigning_frame`, whose tasks have been taken back.
    /// `finished` is sorted.
    pub(super) fn note_interruption(&mut self, assigning_frame: Option<u32>, finished: &[Id]) {
        let Some(frame) = assigning_frame.and_then(|depth| self.frames.get_mut(depth as usize)) else { return };
        let StepState::Parts(parts) = &mut frame.state else {
            frame.finished = finished.to_vec();
            return;
        };
        for RunningSubgroup { members, execution, .. } in parts {
            let theirs: Vec<Id> = members.iter().copied().filter(|id| finished.binary_search(id).is_ok()).collect();
            let assigning_frame: Option<u32> = execution.assigning_frame.take();
            execution.note_interruption(assigning_frame, &theirs);
        }
    }

    /// Takes the frames of rules that were cut short out of the middle of the stack, and renumbers the frames above.
    pub(super) fn remove_frames(&mut self, depths: Range<u32>) -> Vec<ScriptFrame> {
        let removed: Vec<ScriptFrame> = self.frames.drain(depths.start as usize..depths.end as usize).collect();
        let count: u32 = removed.len() as u32;
        self.assigning_frame = self.assigning_frame.map(|depth| depth.saturating_sub(count));
        for frame in &mut self.frames[depths.start as usize..] {
            if let StepState::Rules(RuleStates { running, paused, .. }) = &mut frame.state {
                for rule in paused.iter_mut().map(|paused| &mut paused.rule).chain(running) {
                    rule.base -= count;
                }
            }
        }
        removed
    }

    /// Whether any steps of a `finally` have yet to run.
    pub fn has_a_finale(&self) -> bool {
        self.frames.iter().any(|ScriptFrame { state, .. }| {
            matches!(state, StepState::Guarded(_))
                || matches!(state, StepState::Parts(parts) if parts.iter().any(|part| part.execution.has_a_finale()))
        })
    }

    /// Whether the script is inside a behaviour, a rule, a part or an `Only`.
    pub fn is_scoped(&self) -> bool {
        self.is_part || self.frames.iter().any(|frame| frame.outer.is_some())
    }
}

impl ScriptFrame {
    /// The state of the `With` that this frame is at.
    pub(super) fn rules(&mut self) -> &mut RuleStates {
        if !matches!(self.state, StepState::Rules(_)) {
            self.state = StepState::Rules(RuleStates::default());
        }
        let StepState::Rules(rules) = &mut self.state else { unreachable!("it was just set") };
        rules
    }
}

impl RuleStates {
    /// The paused rules and then the running one, in the order of their frames.
    pub fn all(&self) -> impl Iterator<Item = &RunningRule> {
        self.paused.iter().map(|paused| &paused.rule).chain(&self.running)
    }
}

impl ActiveMembers {
    pub fn includes(&self, id: Id) -> bool {
        self.0.as_ref().is_none_or(|cast| cast.binary_search(&id).is_ok())
    }
}
