//! Follows the calls from scripts to behaviours: which steps a script can reach, and which scripts an edit affects.

use super::syntax::{Behaviour, Step, StepKind};
use crate::base::Name;
use std::collections::{BTreeMap, BTreeSet};

/// The behaviours that a reload has added, removed or edited, and all that call one of them, however indirectly.
pub(crate) struct ChangedBehaviours(BTreeSet<Name>);

impl ChangedBehaviours {
    pub fn between(old: &BTreeMap<Name, Behaviour>, new: &BTreeMap<Name, Behaviour>) -> Self {
        let differs = |name: &&Name| old.get(*name) != new.get(*name);
        let mut changed = Self(BTreeSet::new());
        changed.0.extend(old.keys().chain(new.keys()).filter(differs).cloned());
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

/// Visits the steps of some scripts, those inside them, and those of each behaviour that they call, once each.
pub(crate) fn for_each_step<'a>(
    scripts: impl IntoIterator<Item = &'a [Step]>,
    behaviours: &'a BTreeMap<Name, Behaviour>,
    visit: &mut dyn FnMut(&'a Step),
) {
    let mut called: BTreeSet<&str> = BTreeSet::new();
    let mut open: Vec<&[Step]> = scripts.into_iter().collect();
    while let Some(steps) = open.pop() {
        for step in steps {
            visit(step);
            open.extend(step.it.bodies());
            if let StepKind::Run(name, _) = &step.it
                && called.insert(&name.it)
            {
                open.extend(behaviours.get(&name.it).map(|behaviour| &behaviour.steps[..]));
            }
        }
    }
}
