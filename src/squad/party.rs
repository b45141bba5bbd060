//! The creatures that run one order together, and how far they have got.

use super::names::Names;
use super::orders::{News, OrderId};
use super::slots;
use crate::base::{Id, Name, plane};
use crate::bestiary::Definitions;
use crate::creature::brief::Manner;
use crate::creature::goals::Kinds;
use crate::creature::scene::Scene;
use crate::creature::{Failure, Minds};
use crate::terrain::Terrain;
use glam::Vec2;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Party {
    pub order: OrderId,
    /// Sorted.
    pub members: Vec<Id>,
    /// Some of `members` have died or been given other orders.
    pub thinned: bool,
    /// Its script or its members have changed under it, so it hands its goals out again.
    pub revised: bool,
    /// Nothing but the end of a member's task can move its script on, so until then it is passed over.
    pub asleep: bool,
    /// How many there were, where and when they began.
    pub muster: u32,
    pub start: Vec2,
    pub began: u32,
    /// The script's position: a frame for each list of steps that is under way. A rule's go on top of those it suspends.
    pub frames: Vec<Frame>,
    /// The frame whose step handed out the members' present tasks.
    pub dealer: Option<u32>,
    pub scope: Scope,
    /// The latest step that could fail did; and the first failure of all, which is the order's outcome.
    pub failed: bool,
    pub failure: Option<Failure>,
    /// Signals up to this count came before the order; and the count at which each later one was acted on.
    pub signals_before: u64,
    pub signals_taken: Vec<(Name, u64)>,
    pub rng: Pcg32,
}

/// What ends with the behaviour, rule or `Only` that set it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Scope {
    pub manner: Manner,
    /// The members whom steps apply to, if not all.
    pub cast: Option<Arc<[Id]>>,
}

/// One list of steps, and the state of its present step. It holds no reference to the steps, only a position among
/// them, so a script can be edited while it runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Frame {
    pub index: u32,
    /// The name of the step that the state below belongs to, hashed, or 0 before it starts.
    pub step: u32,
    /// Ticks for which the step has run.
    pub elapsed: u32,
    /// The step's own count: rounds done, the branch taken, targets left, or a bit for each rule that has fired.
    pub count: u32,
    pub point: Option<Vec2>,
    pub target: Option<Id>,
    /// The rule that is running, and where its frames begin.
    pub rule: Option<(u32, u32)>,
    /// What to go back to when the step, or its rule, ends.
    pub outer: Option<Scope>,
    /// The posts of those who were standing at them when the rule began.
    pub posts: Vec<(Id, Vec2)>,
}

/// Everything outside the squads that their scripts read or change.
pub(crate) struct Stage<'a> {
    pub scene: &'a Scene,
    pub minds: &'a mut Minds,
    pub terrain: &'a dyn Terrain,
    pub definitions: &'a Definitions,
    pub kinds: &'a Kinds,
}

/// A party on one tick.
pub(super) struct Turn<'a, 'b> {
    pub party: &'a mut Party,
    pub stage: &'a mut Stage<'b>,
    pub names: &'a mut Names,
    pub news: &'a mut Vec<News>,
    pub scratch: &'a mut slots::Scratch,
    /// How many more steps may start or loops go round on this tick.
    pub budget: u32,
    /// A step that is under way has to be looked at on every tick.
    pub watchful: bool,
}

impl Party {
    pub fn new(order: OrderId, members: Vec<Id>, scene: &Scene, signals_before: u64, rng: Pcg32) -> Self {
        Self {
            order,
            thinned: false,
            revised: false,
            asleep: false,
            muster: members.len() as u32,
            start: plane::centre(members.iter().map(|id| scene.rows[id.slot()].at)),
            members,
            began: scene.clock.now,
            frames: Vec::new(),
            dealer: None,
            scope: Scope::default(),
            failed: false,
            failure: None,
            signals_before,
            signals_taken: Vec::new(),
            rng,
        }
    }

    /// The members whom steps apply to. One that a player has taken over is passed by.
    pub fn cast<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Id> + Clone + 'a {
        let chosen = |id: &Id| self.scope.cast.as_ref().is_none_or(|cast| cast.binary_search(id).is_ok());
        self.members.iter().copied().filter(move |id| scene.is_steered(*id) && chosen(id))
    }
}

impl Turn<'_, '_> {
    /// Takes the members' tasks away, so that they stay where they are.
    pub fn abandon_tasks(&mut self) {
        if self.party.dealer.take().is_none() {
            return;
        }
        for id in &self.party.members {
            let mind = self.stage.minds.get_mut(*id);
            if mind.brief.task.is_some() {
                mind.assign(None);
                mind.brief.settle(self.stage.scene.rows[id.slot()].at);
            }
        }
    }

    /// Changes the manner of the cast.
    pub fn set_manner(&mut self, change: impl Fn(&mut Manner)) {
        change(&mut self.party.scope.manner);
        for id in self.party.cast(self.stage.scene) {
            change(&mut self.stage.minds.get_mut(id).brief.manner);
        }
    }

    pub fn set_scope(&mut self, scope: Scope) {
        self.party.scope.cast = scope.cast;
        self.set_manner(|manner| manner.clone_from(&scope.manner));
    }

    /// Ends the steps of all frames from `depth` up, and drops the frames.
    pub fn unwind(&mut self, depth: usize) {
        if self.party.dealer.is_some_and(|dealer| dealer as usize >= depth) {
            self.abandon_tasks();
        }
        while self.party.frames.len() > depth {
            if let Some(outer) = self.party.frames.pop().and_then(|frame| frame.outer) {
                self.set_scope(outer);
            }
        }
    }
}
