//! Reads the entries of a scenario's `timeline`.

use super::ScenarioReader;
use crate::arena::scenario::{MAX_BODIES, MAX_LOUDNESS, TimelineAction, TimelineEntry};
use crate::base::Name;
use crate::files::ron::node::RonNode;
use crate::script::check::ScriptVocabulary;
use crate::script::{MAX_NUMBER, ParamType};

impl ScenarioReader<'_> {
    pub(super) fn timeline_entry(&mut self, node: RonNode<'_>) -> Option<TimelineEntry> {
        let mut fields = node.fields("a timeline entry")?;
        let time = fields.need("time").and_then(RonNode::seconds);
        let kinds = ["order", "reinforce", "open", "close", "signal", "noise", "set"];
        let given: Vec<_> = kinds.into_iter().filter_map(|kind| Some((kind, fields.get(kind)?))).collect();
        let action = match given[..] {
            [("order", order)] => {
                let order = self.order(Some(order));
                let queue = fields.get("queue").and_then(RonNode::flag);
                TimelineAction::Order {
                    squad: self.symbols.squad(fields.need("squad")?)?,
                    order,
                    queue: queue.unwrap_or(false),
                }
            }
            [("reinforce", count)] => {
                let squad = fields.need("squad").and_then(|squad| self.symbols.squad(squad));
                TimelineAction::Reinforce {
                    count: self.count_creatures(count.whole(1..=MAX_BODIES)?, count)?,
                    squad: squad?,
                }
            }
            [(kind @ ("open" | "close"), door)] => {
                TimelineAction::Door { name: self.symbols.door(door)?, open: kind == "open" }
            }
            [("signal", name)] => TimelineAction::Signal(name.name()?),
            [("set", fact)] => {
                let to = fields.need("to").and_then(|to| to.within(-MAX_NUMBER..=MAX_NUMBER));
                TimelineAction::Set { fact: self.fact(fact)?, to: to? }
            }
            [("noise", at)] => {
                let loudness = fields.get("loudness").and_then(|loudness| loudness.within(0.0..=MAX_LOUDNESS));
                TimelineAction::Noise { at: self.symbols.place(at)?, loudness: loudness.unwrap_or(1.0) }
            }
            _ => {
                // Ask for the other fields, so that they are not reported as unknown too.
                for name in ["squad", "queue", "loudness", "to"] {
                    fields.get(name);
                }
                return node.error(format!("a timeline entry needs exactly one of `{}`", kinds.join("`, `")), None);
            }
        };
        Some(TimelineEntry { time: time?, action })
    }

    /// Reads the name of a fact, which must be a shared fact and not one that each creature has its own copy of.
    fn fact(&self, node: RonNode<'_>) -> Option<Name> {
        let name = node.name()?;
        if let Some(fault) = self.bestiary.0.check_name(ParamType::Fact, &name) {
            node.report.fault(fault, node.origin());
        } else if self.bestiary.0.facts[&name].is_own {
            node.error::<()>(format!("each creature has its own `{name}`"), Some("give a squad a `Set` step".into()));
        }
        Some(name)
    }
}
