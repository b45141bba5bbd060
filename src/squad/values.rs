//! Works out a script's values. A value that an edit has left meaningless gives nothing, and never a panic.

use super::names::Names;
use super::party::Party;
use crate::base::{Id, Name, plane};
use crate::bestiary::script::{Datum, Landmark, Located, Param, Value};
use crate::creature::Minds;
use crate::creature::scene::Scene;
use glam::Vec2;

/// The parameters in force. It lives on the runner's call stack, and is built afresh on each tick.
#[derive(Clone, Copy)]
pub(super) enum Bindings<'a> {
    None,
    Call { params: &'a [Param], arguments: &'a [(Located<Name>, Value)], caller: &'a Bindings<'a> },
    Each { name: &'a str, place: &'a Datum, outer: &'a Bindings<'a> },
}

impl<'a> Bindings<'a> {
    /// Follows parameters to a plain datum, which comes with the bindings that its own parts are to be read in.
    fn resolve(self, datum: &'a Datum) -> Option<(&'a Datum, Self)> {
        let Datum::Param(wanted) = datum else { return Some((datum, self)) };
        match self {
            Self::None => None,
            Self::Each { name, place, .. } if name == &**wanted => Some((place, Self::None)),
            Self::Each { outer, .. } => outer.resolve(datum),
            Self::Call { params, arguments, caller } => match arguments.iter().find(|(name, _)| name.it == *wanted) {
                Some((_, argument)) => caller.resolve(&argument.it),
                None => Self::None.resolve(&params.iter().find(|param| param.name == *wanted)?.default.as_ref()?.it),
            },
        }
    }

    pub fn datum(self, value: &'a Value) -> Option<&'a Datum> {
        self.resolve(&value.it).map(|(datum, _)| datum)
    }

    pub fn number(self, value: &'a Value) -> f32 {
        if let Some(Datum::Number(number)) = self.datum(value) { *number } else { 0.0 }
    }

    pub fn flag(self, value: &'a Value) -> bool {
        matches!(self.datum(value), Some(Datum::Flag(true)))
    }

    pub fn name(self, value: &'a Value) -> Option<&'a Name> {
        if let Some(Datum::Name(name)) = self.datum(value) { Some(name) } else { None }
    }
}

/// What a party knows.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub party: &'a Party,
    pub scene: &'a Scene,
    pub minds: &'a Minds,
    pub names: &'a Names,
}

impl Outlook<'_> {
    pub fn centre(&self) -> Vec2 {
        plane::centre(self.party.members.iter().map(|id| self.scene.rows[id.slot()].at))
    }

    /// The known enemy that is nearest to a member, and where it was last seen.
    pub fn nearest_enemy(&self) -> Option<(Id, Vec2)> {
        let mut nearest = (f32::MAX, None);
        for id in &self.party.members {
            for enemy in self.minds.get(*id).senses.enemies.iter().filter(|enemy| self.scene.get(enemy.id).is_some()) {
                let distance = enemy.at.distance(self.scene.rows[id.slot()].at);
                if distance < nearest.0 {
                    nearest = (distance, Some((enemy.id, enemy.at)));
                }
            }
        }
        nearest.1
    }

    /// The latest noise that a member heard, and its tick.
    pub fn noise(&self) -> Option<(Vec2, u32)> {
        self.party.members.iter().filter_map(|id| self.minds.get(*id).senses.heard).max_by_key(|(_, tick)| *tick)
    }

    pub fn place(&self, value: &Value, bindings: Bindings) -> Option<Vec2> {
        self.nth_place(value, bindings, 0)
    }

    /// One of a list of places. A single place is a list of one.
    pub fn nth_place(&self, value: &Value, bindings: Bindings, nth: usize) -> Option<Vec2> {
        let (mut resolved, mut there_and_back) = (bindings.resolve(&value.it)?, false);
        while let (Datum::ThereAndBack(inner), bindings) = resolved {
            (resolved, there_and_back) = (bindings.resolve(&inner.it)?, true);
        }
        let fold = |count: usize| match (nth < count, there_and_back) {
            (true, _) => Some(nth),
            (false, true) => (2 * count).checked_sub(nth + 2).filter(|back| *back > 0),
            (false, false) => None,
        };
        match resolved {
            (Datum::List(places), bindings) => self.place(&places[fold(places.len())?], bindings),
            (Datum::Name(name), _) => self.names.places.get(name).and_then(|route| Some(route[fold(route.len())?])),
            (Datum::Point(point), _) if nth == 0 => Some(Vec2::from(*point)),
            (Datum::Landmark(landmark), _) if nth == 0 => match landmark {
                Landmark::Here => Some(self.centre()),
                Landmark::Start => Some(self.party.start),
                Landmark::Enemy => self.nearest_enemy().map(|(_, at)| at),
                Landmark::Noise => self.noise().map(|(at, _)| at),
            },
            _ => None,
        }
    }
}
