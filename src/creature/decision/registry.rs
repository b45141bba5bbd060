//! The table of goal kinds in a running game: the built-in ones, and a game's own.

use super::act::Act;
use super::goal::Goal;
use super::kind::GoalKind;
use super::scoring::Scorer;
use crate::base::{Failure, Name};
use crate::bestiary::BestiaryData;
use crate::creature::goal_key::{Conduct, KindId};
use crate::creature::goals::{Attack, Avoid, Face, GetItem, Move, Orbit, UseAbility};
use crate::creature::perception::Situation;
use litemap::LiteMap;
use std::sync::Arc;

/// A game's own kinds, by name.
pub(crate) type OwnGoalKinds = LiteMap<Name, Arc<dyn Scorer>>;

/// Every kind that a bestiary names, by number.
#[derive(Clone, Default)]
pub(crate) struct GoalKinds {
    all: Arc<[Entry]>,
    idle: Name,
}

struct Entry {
    name: Name,
    conduct: Conduct,
    kind: Arc<dyn Scorer>,
}

/// The built-in kinds. `KindId::MOVE` is the first. Of reactions that score the same, the earlier kind wins.
fn built_in_kinds() -> impl Iterator<Item = (&'static str, Arc<dyn Scorer>)> {
    let all: [(&str, Arc<dyn Scorer>); _] = [
        ("move", Arc::new(Move)),
        ("attack", Arc::new(Attack)),
        ("avoid", Arc::new(Avoid)),
        ("get_item", Arc::new(GetItem)),
        ("face", Arc::new(Face)),
        ("use_ability", Arc::new(UseAbility)),
        ("orbit", Arc::new(Orbit)),
    ];
    all.into_iter()
}

/// Stands for a kind that a file declares and no game has registered, as when a designer's tools run the file.
struct Unregistered;

impl GoalKind for Unregistered {
    fn act(&self, _me: &Situation, _goal: &Goal) -> Act {
        Act::failed(Failure::Unable)
    }
}

impl GoalKinds {
    /// What having no goal is called.
    pub const IDLE: &str = "idle";

    /// Builds the table. A game's own kind replaces a built-in one of the same name.
    pub fn new(definitions: &BestiaryData, own: &OwnGoalKinds) -> Self {
        let entry = |name: &str| {
            let built_in = || built_in_kinds().find(|(each, _)| *each == name).map(|(_, kind)| kind);
            let kind = own.get(name).cloned().or_else(built_in).unwrap_or_else(|| Arc::new(Unregistered));
            Entry { name: name.into(), conduct: kind.conduct(), kind }
        };
        Self { all: definitions.kinds().map(entry).collect(), idle: Self::IDLE.into() }
    }

    /// What every bestiary starts from.
    pub fn blank_definitions() -> BestiaryData {
        BestiaryData {
            built_in_kinds: built_in_kinds().map(|(name, _)| name.into()).collect(),
            ..BestiaryData::default()
        }
    }

    /// The conduct of a built-in kind.
    pub fn built_in_conduct(name: &str) -> Option<Conduct> {
        built_in_kinds().find(|(each, _)| *each == name).map(|(_, kind)| kind.conduct())
    }

    #[inline]
    pub fn get(&self, kind: KindId) -> &dyn Scorer {
        &*self.all[kind.row()].kind
    }

    /// What a goal has the creature do, on its floor and at the distance that it was handed out with.
    #[inline]
    pub fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let mut act: Act = self.get(goal.kind).act(me, goal);
        if let Some(band) = act.band.as_mut().filter(|band| band.centre.xy == goal.point.xy) {
            if let Some(wanted) = goal.wanted_band() {
                *band = wanted;
            } else if !act.on_any_floor {
                band.centre = band.centre.or_height_of(goal.point);
            }
        }
        act
    }

    pub fn conduct(&self, kind: KindId) -> Conduct {
        self.all[kind.row()].conduct
    }

    pub fn conducts(&self) -> impl Iterator<Item = (&str, Conduct)> {
        self.all.iter().map(|entry| (&*entry.name, entry.conduct))
    }

    pub fn name(&self, kind: Option<KindId>) -> &Name {
        kind.map_or(&self.idle, |kind| &self.all[kind.row()].name)
    }

    pub fn find(&self, name: &str) -> Option<KindId> {
        self.all.iter().position(|entry| &*entry.name == name).map(|row| KindId(row as u8))
    }
}
