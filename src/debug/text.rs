//! The text in which the debugger describes bodies, goals and the reasons for them.

use super::explanation::{Explanation, ScoredGoal};
use crate::ai::Ai;
use crate::base::{Id, Origin};
use crate::creature::Reason;
use crate::script::RunningStep;

impl Ai {
    /// A short name for a body or an item to show to people, such as `spitter 12` or `ore`.
    pub fn label(&self, id: Id) -> String {
        match (self.body(id), self.world.items.get(&id)) {
            (Ok(body), _) => format!("{} {id:#}", self.world.species(body).name),
            (_, Some(item)) => item.name.to_string(),
            _ => format!("{id:#} (gone)"),
        }
    }
}

impl Explanation {
    /// Two lines of text: what the creature is doing, and for how long and why.
    pub fn summary(&self, ai: &Ai) -> [String; 2] {
        let top = self.goals.iter().find(|it| it.is_top).map_or("idle".to_owned(), |top| goal(ai, top));
        let since = self.last_switch.as_ref().map_or("Nothing has called for a goal yet".to_owned(), |switch| {
            let seconds = ai.ticks().saturating_sub(switch.tick) as f32 / ai.tick_rate() as f32;
            format!("For {seconds:.1} s, because {}", reason(switch.reason, &switch.from, self.script.last()))
        });
        [top, since]
    }
}

/// Describes a goal by its kind and its target or place, such as `attack wolf 3`.
pub(super) fn goal(ai: &Ai, goal: &ScoredGoal) -> String {
    format!("{} {}", goal.kind, goal.target.map_or_else(|| format!("{:.1}", goal.location), |id| ai.label(id)))
}

/// Describes why the top goal changed, in words that can follow "because". `from` is the kind of the previous goal, and
/// `step` is the script step that assigned the new one, if any.
pub(crate) fn reason(reason: Reason, from: &str, step: Option<&RunningStep>) -> String {
    match (reason, step) {
        (Reason::Ordered, Some(RunningStep { label, origin: Some(origin), .. })) => {
            format!("{label} at {}:{} said so", file_name(origin), origin.line())
        }
        (Reason::Ordered, _) => "an order said so".to_owned(),
        (Reason::Noticed, _) => "it noticed something".to_owned(),
        (Reason::Outscored, _) => format!("that outscored {from}"),
        _ => format!("its {from} goal ended"),
    }
}

/// The name of the file that something was written in, without its folder.
pub(super) fn file_name(origin: &Origin) -> &str {
    origin.file().rsplit(['/', '\\']).next().unwrap_or_default()
}
