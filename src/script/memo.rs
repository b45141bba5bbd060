//! `SquadMemo`: a cache that spares a large squad repeated passes over its members.

use super::numbers::{GroupNumber, Spread};
use super::questions::GroupQuestion;
use crate::base::Location;
use arrayvec::ArrayVec;
use std::cell::RefCell;

/// The number of answers of each kind that are remembered.
const REMEMBERED: usize = 16;

/// What has been worked out about named squads on this tick. In an `Each`, every member of a squad may ask the same
/// thing about the whole of it.
#[derive(Default)]
pub(crate) struct SquadMemo {
    answers: Recent<(u32, GroupQuestion), bool>,
    numbers: Recent<(u32, GroupNumber), Spread>,
    middles: Recent<u32, Option<Location>>,
}

/// The last few values that were worked out, each with its key.
struct Recent<K, V>(RefCell<ArrayVec<(K, V), REMEMBERED>>);

impl SquadMemo {
    /// Forgets the answers, because a script has changed something that they may depend on.
    pub fn forget(&mut self) {
        self.answers.0.get_mut().clear();
        self.numbers.0.get_mut().clear();
    }

    pub(super) fn answer(&self, squad: u32, question: &GroupQuestion, work_out: impl FnOnce() -> bool) -> bool {
        self.answers.get_or((squad, question.clone()), work_out)
    }

    pub(super) fn number(&self, squad: u32, number: &GroupNumber, work_out: impl FnOnce() -> Spread) -> Spread {
        self.numbers.get_or((squad, number.clone()), work_out)
    }

    pub(super) fn middle(&self, squad: u32, work_out: impl FnOnce() -> Option<Location>) -> Option<Location> {
        self.middles.get_or(squad, work_out)
    }
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: PartialEq, V: Copy> Recent<K, V> {
    /// The remembered value of a key, or else the result of `work_out`, which is then remembered.
    fn get_or(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        if let Some((_, value)) = self.0.borrow().iter().find(|(each, _)| *each == key) {
            return *value;
        }
        let value: V = work_out();
        let mut entries = self.0.borrow_mut();
        if entries.is_full() {
            entries.clear();
        }
        entries.push((key, value));
        value
    }
}
