//! Counts the events that expectations are about.

use crate::ai::Event;
use crate::arena::expectation::Happening;
use crate::arena::{Arena, ArenaEvent};
use crate::base::Id;
use crate::rules::Outcome;
use crate::script::Progress;
use std::collections::BTreeSet;

/// Watches a match for one kind of event.
pub(super) struct Tally<'a> {
    what: &'a Happening,
    /// Every body that has been in the squad that the event is about.
    roster: BTreeSet<Id>,
    /// Whether the event's condition held when the match was last observed.
    has_held: bool,
    /// How often the event happened on the tick that has just been played.
    pub this_tick: usize,
}

impl<'a> Tally<'a> {
    pub fn new(what: &'a Happening) -> Self {
        Self { what, roster: BTreeSet::new(), has_held: false, this_tick: 0 }
    }

    /// Counts the event on the tick that has just been played.
    pub fn observe(&mut self, arena: &Arena) {
        self.roster.extend(self.what.squad().into_iter().flat_map(|squad| arena.ai().squad(squad)));
        let events = arena.ai().events().iter();
        self.this_tick = match self.what {
            Happening::Signal(wanted) => {
                let by_scripts = events.filter(|event| matches!(event, Event::Signal { name, .. } if name == wanted));
                by_scripts.count().max(arena.ai().new_signals().filter(|name| *name == &**wanted).count())
            }
            Happening::Say(wanted) => {
                events.filter(|event| matches!(event, Event::Said { text, .. } if text == wanted)).count()
            }
            Happening::Failure(_) => {
                let failures = arena.ai().step_reports().iter().filter(|it| matches!(it.progress, Progress::Failed(_)));
                failures.filter(|it| it.member.is_some_and(|id| self.roster.contains(&id))).count()
            }
            Happening::Holds { condition, .. } => {
                let roster: Vec<Id> = self.roster.iter().copied().collect();
                let holds: bool = arena.ai().holds_on(Some(arena.terrain()), &roster, condition) == Ok(true);
                let comes_true: bool = holds && !self.has_held;
                self.has_held = holds;
                usize::from(comes_true)
            }
            _ => arena
                .events()
                .iter()
                .filter_map(|event| self.subject_of(event))
                .filter(|id| self.roster.contains(id))
                .count(),
        };
    }

    /// The body that an event of the arena is about, if the event is of the kind that is watched for.
    fn subject_of(&self, event: &ArenaEvent) -> Option<Id> {
        match (self.what, event) {
            (Happening::Shot(_), ArenaEvent::Combat(Outcome::Shot { by: id, .. }))
            | (Happening::Hit(_), ArenaEvent::Combat(Outcome::Hit { target: id, .. }))
            | (Happening::Death(_), ArenaEvent::Combat(Outcome::Died { id, .. }))
            | (Happening::PickUp(_), ArenaEvent::PickedUp { by: id, .. }) => Some(*id),
            (Happening::Use { ability: wanted, .. }, ArenaEvent::Combat(Outcome::Used { by, ability, .. })) => {
                (ability == wanted).then_some(*by)
            }
            _ => None,
        }
    }
}
