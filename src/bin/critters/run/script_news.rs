//! What scripts have said and written on a tick, for traces and pictures.

use critters::{Arena, Event, Id};
use std::collections::BTreeMap;

/// `by` and `of` are nobody for a director, the timeline and a shared fact.
pub enum ScriptNews<'a> {
    Signal { name: &'a str, by: Option<Id> },
    Said { text: &'a str, by: Option<Id> },
    Fact { name: &'a str, value: f32, of: Option<Id> },
}

/// Remembers the facts, to tell which have changed.
#[derive(Default)]
pub struct ScriptWatch(BTreeMap<Option<Id>, BTreeMap<String, f32>>);

impl ScriptWatch {
    /// A fact is news the first time that it is seen, and whenever it has changed.
    pub fn observe<'a>(&mut self, arena: &'a Arena) -> Vec<ScriptNews<'a>> {
        let (ai, mut news) = (arena.ai(), Vec::new());
        for event in ai.events() {
            match event {
                Event::Signal { name, from, .. } => news.push(ScriptNews::Signal { name, by: *from }),
                Event::Said { id, text, .. } => news.push(ScriptNews::Said { text, by: *id }),
                _ => {}
            }
        }
        let is_scripted = |name: &str| {
            ai.events().iter().any(|it| matches!(it, Event::Signal { name: raised, .. } if &**raised == name))
        };
        news.extend(
            ai.new_signals().filter(|name| !is_scripted(name)).map(|name| ScriptNews::Signal { name, by: None }),
        );

        self.0.retain(|owner, _| owner.is_none_or(|id| arena.fighter(id).is_some()));
        let bodies = arena.fighters().map(|it| Some(it.id())).take_while(|id| ai.facts(*id).next().is_some());
        for of in [None].into_iter().chain(bodies) {
            let known = self.0.entry(of).or_default();
            for (name, value) in ai.facts(of) {
                if known.get(name) != Some(&value) {
                    known.insert(name.to_owned(), value);
                    news.push(ScriptNews::Fact { name, value, of });
                }
            }
        }
        news
    }
}
