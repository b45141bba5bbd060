//! How far a script has got, and what it remembers.

use super::syntax::Stance;
use super::values::{Query, Question};
use crate::base::{Failure, Id, Location, Name};
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::ops::Range;
use std::sync::Arc;

/// One run of a script by one group.
#[derive(Clone, Debug)]
pub(crate) struct Execution {
    /// How many there were, where and when they began.
    pub muster: u32,
    pub start: Location,
    pub began: u32,
    /// The call stack: a frame for each list of steps that is under way. A rule's go on top of those it suspends.
    pub frames: Vec<Frame>,
    /// The frame whose step handed out the members' present tasks.
    pub dealer: Option<u32>,
    pub scope: Scope,
    /// The latest step that could fail did.
    pub failed: bool,
    /// The first failure of all, which is the order's outcome.
    pub failure: Option<Failure>,
    /// Signals up to this count came before the order.
    pub signals_before: u64,
    /// The count at which each later one was acted on.
    pub signals_taken: Vec<(Name, u64)>,
    pub rng: Pcg32,
    /// Seeds `Chance`, which has to give the same answer for a while.
    pub luck: u64,
    /// It runs a part of an `Each` or a `Split`.
    pub is_part: bool,
    /// Whom a part last picked in turn.
    pub last_turn: Option<Id>,
    pub answers: Vec<Answer>,
}

/// What a position query found, the best first, and on which tick.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub query: Query,
    /// As it was put, unless it could not be.
    pub question: Option<Question>,
    pub spots: Arc<[Location]>,
    pub tick: u32,
}

/// One list of steps, and the state of its present step. It holds no reference to the steps, only a position among
/// them, so a script can be edited while it runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub index: u32,
    /// The label of the step that the state below belongs to, hashed, or 0 before it starts.
    pub mark: u32,
    /// Ticks for which the step has run.
    pub elapsed: u32,
    pub state: StepState,
    /// What to go back to when the step, or its rule, ends.
    pub outer: Option<Scope>,
    /// Where the step's named places were when its members were last sent there.
    pub places: Vec<Location>,
    /// The members who had done their share of the step when it was last interrupted, sorted.
    pub finished: Vec<Id>,
}

/// What a step keeps from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) enum StepState {
    /// Every step starts so.
    #[default]
    Blank,
    /// A move cannot get all the way, as the terrain is at this revision.
    FellShort {
        revision: u64,
    },
    /// A goal was handed out about this target, when its squad had this many members.
    Pursuing {
        target: Option<Id>,
        left: u32,
        search: Option<Search>,
    },
    Wandering {
        centre: Location,
    },
    /// The rounds that a loop has finished.
    Round(u32),
    /// Which of the step's [bodies](super::syntax::Op::bodies) it runs.
    Branch(u32),
    Rules(Rules),
    /// In step with the parts of a `Split`, or one for each member.
    Parts(Vec<RunningPart>),
    /// The ticks that it has drawn.
    Waiting(u32),
    Marching(Box<March>),
}

/// Some members who run steps by themselves.
#[derive(Clone, Debug)]
pub(crate) struct RunningPart {
    /// Sorted.
    pub members: Vec<Id>,
    pub execution: Execution,
    pub is_done: bool,
}

/// A formation on its way. It is laid out around a point that moves along a route.
#[derive(Clone, Debug)]
pub(crate) struct March {
    pub to: Location,
    /// The route's corners, from where they set out.
    pub way: Vec<Location>,
    /// The route is only a first stage.
    pub goes_on: bool,
    /// Of the terrain, when the route was found.
    pub revision: u64,
    /// How far along it the point is.
    pub covered: f32,
    /// How many go abreast, where there is no room for the formation.
    pub files: Option<u32>,
    pub marchers: Vec<Marcher>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Marcher {
    pub id: Id,
    /// How far it is to be ahead of the point, and to the left of it.
    pub place: Vec2,
    /// How much further to the left it keeps, to clear a wall.
    pub shift: f32,
}

/// A search round the place where a target was lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub centre: Location,
    /// How many points have been handed out.
    pub visits: u32,
}

/// The state of a `With`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    /// A bit for each rule that has fired, and whose condition has held ever since.
    pub fired: u32,
    pub running: Option<RunningRule>,
    /// The rules that wait beneath a tentative running rule, the oldest first.
    pub paused: Vec<PausedRule>,
}

#[derive(Clone, Debug)]
pub(crate) struct RunningRule {
    pub number: u32,
    /// Where its frames begin.
    pub base: u32,
    /// The posts of those who were standing at them when it began.
    pub posts: Vec<(Id, Location)>,
    /// The rule has neither handed out a goal nor waited, so the members still have the tasks of what it interrupted.
    pub is_tentative: bool,
}

/// A rule that goes on if the earlier rule that has interrupted it takes no time.
#[derive(Clone, Debug)]
pub(crate) struct PausedRule {
    pub rule: RunningRule,
    /// The scope that the rule goes on in.
    pub scope: Scope,
}

/// What ends with the behaviour, rule, part or `Only` that set it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    pub overrides: Overrides,
    pub cast: Cast,
}

/// The members whom steps apply to, sorted, if that is not all of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cast(pub Option<Arc<[Id]>>);

/// What a script sets for as long as it runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub stance: Option<Stance>,
    pub leash: Option<Leash>,
    /// A share of full speed.
    pub speed: Option<f32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Leash {
    /// A closed loop, or none for the creature's post.
    pub around: Option<Arc<[Location]>>,
    pub radius: f32,
}

impl Execution {
    pub fn new(muster: u32, start: Location, began: u32, signals_before: u64, rng: Pcg32) -> Self {
        Self {
            muster,
            start,
            began,
            frames: Vec::new(),
            dealer: None,
            scope: Scope::default(),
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

    pub fn answer(&self, query: &Query) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.query == *query)
    }

    /// Whether it has yet to act on a signal, which was last raised at this count.
    pub fn is_pending(&self, signal: &Name, count: u64) -> bool {
        count
            > self
                .signals_taken
                .iter()
                .find(|(each, _)| each == signal)
                .map_or(self.signals_before, |(_, taken)| *taken)
    }

    /// Notes that a signal has been acted on, when so many had been raised in all.
    pub(super) fn take_signal(&mut self, name: &Name, count: u64) {
        match self.signals_taken.iter_mut().find(|(each, _)| each == name) {
            Some((_, taken)) => *taken = count.max(*taken),
            None => self.signals_taken.push((name.clone(), count)),
        }
    }

    /// A signal that a part has acted on is used up for the whole group, once the parts have ended.
    pub(super) fn absorb(&mut self, ended: &Frame) {
        let StepState::Parts(parts) = &ended.state else { return };
        for RunningPart { execution, .. } in parts {
            execution.signals_taken.iter().for_each(|(name, count)| self.take_signal(name, *count));
            execution.frames.iter().for_each(|frame| self.absorb(frame));
        }
    }

    /// Records which members had done their share of the step at frame `dealer`, whose tasks have been taken back.
    /// `finished` is sorted.
    pub(super) fn note_interruption(&mut self, dealer: Option<u32>, finished: &[Id]) {
        let Some(frame) = dealer.and_then(|depth| self.frames.get_mut(depth as usize)) else { return };
        let StepState::Parts(parts) = &mut frame.state else {
            frame.finished = finished.to_vec();
            return;
        };
        for RunningPart { members, execution, .. } in parts {
            let theirs: Vec<Id> = members.iter().copied().filter(|id| finished.binary_search(id).is_ok()).collect();
            let dealer: Option<u32> = execution.dealer.take();
            execution.note_interruption(dealer, &theirs);
        }
    }

    /// Takes the frames of rules that were cut short out of the middle of the stack, and renumbers the frames above.
    pub(super) fn remove_frames(&mut self, depths: Range<u32>) {
        let removed: Vec<Frame> = self.frames.drain(depths.start as usize..depths.end as usize).collect();
        for frame in &removed {
            self.absorb(frame);
        }
        let count: u32 = removed.len() as u32;
        self.dealer = self.dealer.map(|depth| depth.saturating_sub(count));
        for frame in &mut self.frames[depths.start as usize..] {
            if let StepState::Rules(Rules { running, paused, .. }) = &mut frame.state {
                for rule in paused.iter_mut().map(|paused| &mut paused.rule).chain(running) {
                    rule.base -= count;
                }
            }
        }
    }

    /// Whether it is inside a behaviour, a rule, a part or an `Only`.
    pub fn is_scoped(&self) -> bool {
        self.is_part || self.frames.iter().any(|frame| frame.outer.is_some())
    }
}

impl Frame {
    /// The state of the `With` that this frame is at.
    pub(super) fn rules(&mut self) -> &mut Rules {
        if !matches!(self.state, StepState::Rules(_)) {
            self.state = StepState::Rules(Rules::default());
        }
        let StepState::Rules(rules) = &mut self.state else { unreachable!("it was just set") };
        rules
    }
}

impl Rules {
    /// The paused rules and then the running one, in the order of their frames.
    pub fn all(&self) -> impl Iterator<Item = &RunningRule> {
        self.paused.iter().map(|paused| &paused.rule).chain(&self.running)
    }
}

impl Cast {
    pub fn includes(&self, id: Id) -> bool {
        self.0.as_ref().is_none_or(|cast| cast.binary_search(&id).is_ok())
    }
}
