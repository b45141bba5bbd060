//! Works out which scripts an edit of the behaviours affects.

use super::syntax::{Behaviour, Step, StepKind};
use crate::base::Name;
use std::collections::{BTreeMap, BTreeSet};

/// The behaviours that a reload has added, removed or edited, and all that call one of them, however indirectly.
pub(crate) struct ChangedBehaviours(BTreeSet<Name>);

impl ChangedBehaviours {
    pub fn between(old: &BTreeMap<Name, Behaviour>, new: &BTreeMap<Name, Behaviour>) -> Self {
        let differs = |name: &&Name| old.get(*name) != new.get(*name);
        let mut changed: Self = Self(old.keys().chain(new.keys()).filter(differs).cloned().collect());
        loop {
            let count: usize = changed.0.len();
            for (name, behaviour) in new {
                if changed.affect(&behaviour.steps) {
                    changed.0.insert(name.clone());
                }
            }
            if changed.0.len() == count {
                return changed;
            }
        }
    }

    /// Whether these steps call a changed behaviour.
    pub fn affect(&self, steps: &[Step]) -> bool {
        steps.iter().any(|step| {
            let calls_one: bool = matches!(&step.it, StepKind::Run(name, _) if self.0.contains(&name.it));
            calls_one || step.it.bodies().into_iter().any(|body| self.affect(body))
        })
    }
}
