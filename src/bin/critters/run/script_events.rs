//! The steps, rules, signals, barks and fact changes of each tick, for traces and pictures.

use critters::{Arena, Event, Id, StepReport};
use std::collections::BTreeMap;

/// Something that a script did. `by` is `None` for a director or the timeline, and `of` is `None` for a shared fact.
pub enum ScriptEvent<'a> {
    Signal { name: &'a str, by: Option<Id> },
    Said { text: &'a str, by: Option<Id> },
    Fact { name: &'a str, value: f32, of: Option<Id> },
    Step(&'a StepReport),
}

/// Remembers each fact's last value, in order to report only changes.
#[derive(Default)]
pub struct ScriptWatch(BTreeMap<Option<Id>, BTreeMap<String, f32>>);

impl ScriptWatch {
    /// Returns the script events of the latest tick. A fact is reported when first seen and whenever it changes, or
    /// if it has a rate, whenever it has changed by a second's worth.
    pub fn observe<'a>(&mut self, arena: &'a Arena) -> Vec<ScriptEvent<'a>> {
        let ai = arena.ai();
        let mut events: Vec<ScriptEvent> = ai.step_reports().iter().map(ScriptEvent::Step).collect();
        for event in ai.events() {
            match event {
                Event::Signal { name, from, .. } => events.push(ScriptEvent::Signal { name, by: *from }),
                Event::Said { id, text, .. } => events.push(ScriptEvent::Said { text, by: *id }),
                _ => {}
            }
        }
        let is_scripted = |name: &str| {
            ai.events().iter().any(|event| matches!(event, Event::Signal { name: raised, .. } if &**raised == name))
        };
        events.extend(
            ai.new_signals().filter(|name| !is_scripted(name)).map(|name| ScriptEvent::Signal { name, by: None }),
        );

        self.0.retain(|owner, _| owner.is_none_or(|id| arena.fighter(id).is_some()));
        let bodies = arena.fighters().map(|fighter| Some(fighter.id())).take_while(|id| ai.facts(*id).next().is_some());
        for of in [None].into_iter().chain(bodies) {
            let known = self.0.entry(of).or_default();
            for (name, value) in ai.facts(of) {
                let least: f32 = ai.bestiary().fact_rate(name).unwrap_or(0.0).abs();
                if known.get(name).is_none_or(|old| *old != value && (value - old).abs() >= least) {
                    known.insert(name.to_owned(), value);
                    events.push(ScriptEvent::Fact { name, value, of });
                }
            }
        }
        events
    }
}
