//! Works out the places in a script, and picks among bodies.

use super::bindings::ParamBindings;
use super::conditions::ConditionEvaluator;
use super::group::{Enemy, GroupKnowledge};
use super::questions::ResolvedEnemyFilter;
use super::values::{DynamicPlace, EnemyFilter, Pick, PlaceOwner, ScriptValue, ScriptValueKind};
use crate::base::{Id, Location};

/// A place of a script, looked up on the map.
#[derive(Clone, Copy)]
pub(super) struct ResolvedPlace {
    pub at: Location,
    /// Whether the place is a named one or a point of a named route, which the game can move.
    pub is_named: bool,
}

impl<'a, O: GroupKnowledge> ConditionEvaluator<'a, O> {
    /// Works out the values in a filter of enemies.
    pub(super) fn resolve_filter(&self, bindings: ParamBindings, filter: &EnemyFilter) -> ResolvedEnemyFilter {
        let number = |value: &Option<ScriptValue>| value.as_ref().map(|value| self.number_in(bindings, value));
        ResolvedEnemyFilter {
            in_sight: filter.in_sight,
            within: number(&filter.within),
            tag: filter.tag.as_ref().and_then(|tag| bindings.name(tag)).cloned(),
            alone: number(&filter.alone),
        }
    }

    /// The known enemy that passes a filter, and comes first by its pick.
    pub fn enemy(&self, filter: &EnemyFilter) -> Option<Enemy> {
        self.begin_value();
        self.enemy_in(self.bindings, filter)
    }

    /// The enemy that a filter picks, as part of another value and with that value's bindings.
    pub(super) fn enemy_in(&self, bindings: ParamBindings, filter: &EnemyFilter) -> Option<Enemy> {
        self.spend_work()?;
        let resolved: ResolvedEnemyFilter = self.resolve_filter(bindings, filter);
        let passes = |enemy: &Enemy| resolved.accepts(&self.group, enemy);
        let Some(pick) = &filter.pick else {
            let distance = |enemy: &Enemy| enemy.at.distance(enemy.seen_from);
            let by_distance = |a: &Enemy, b: &Enemy| distance(a).total_cmp(&distance(b));
            let overlooked = || self.group.enemies_overlooked(&passes).into_iter().min_by(by_distance);
            return self.group.enemies().filter(passes).min_by(by_distance).or_else(overlooked);
        };
        let rank = self.ranking(bindings, pick);
        let all = self.group.enemies().filter(passes).chain(self.group.enemies_overlooked(&passes));
        all.min_by(|a, b| rank(a.id, a.at).total_cmp(&rank(b.id, b.at)).then(a.id.cmp(&b.id)))
    }

    /// A function that ranks a body at a place by a pick. The lowest rank comes first.
    pub(super) fn ranking(&self, bindings: ParamBindings, pick: &Pick) -> impl Fn(Id, Location) -> f32 {
        let place: Option<Location> =
            if let Pick::Nearest(place) | Pick::Farthest(place) = pick { self.place_in(bindings, place) } else { None };
        let distance = move |at: Location| place.map_or(0.0, |place| place.distance(at));
        let health = |id: Id| self.group.body(id).map_or(0.0, |body| body.health_share);
        move |id: Id, at: Location| match pick {
            Pick::Healthiest => -health(id),
            Pick::Weakest => health(id),
            Pick::Nearest(_) => distance(at),
            Pick::Farthest(_) => -distance(at),
            Pick::InTurn => f32::from(Some(id) <= self.execution.last_turn),
            Pick::Random => self.steady_draw([id.to_bits(), 0]),
        }
    }

    /// The spots that a position query over the ground has found, at most one for each member. `None` for any other
    /// place.
    pub fn spots(&self, value: &ScriptValue) -> Option<&'a [Location]> {
        let ScriptValueKind::Query(query) = self.bindings.datum(value)? else { return None };
        query.among.is_none().then_some(&self.execution.answer(query)?.spots)
    }

    /// Where a place is now, or the first of a list of places. `None` if it is missing, as `Enemy` is when none is
    /// known.
    pub fn place(&self, value: &ScriptValue) -> Option<Location> {
        self.nth_place(value, 0)
    }

    /// One of a list of places. A single place is a list of one.
    pub(super) fn nth_place(&self, value: &ScriptValue, nth: usize) -> Option<Location> {
        self.locate(value, nth).map(|place| place.at)
    }

    /// Where a place is, if the game has named it. A step follows such a place, and looks any other up only once.
    pub fn named_place(&self, value: &ScriptValue) -> Option<Location> {
        self.locate(value, 0).filter(|place| place.is_named).map(|place| place.at)
    }

    /// One of a list of places, and whether the game has named it.
    pub(super) fn locate(&self, value: &ScriptValue, nth: usize) -> Option<ResolvedPlace> {
        self.begin_value();
        self.locate_in(self.bindings, value, nth)
    }

    /// Every one of a list of places.
    pub(super) fn places(&self, value: &ScriptValue) -> Vec<Location> {
        (0..).map_while(|nth| self.nth_place(value, nth)).collect()
    }

    /// Where a place is, as part of another value and with that value's bindings.
    pub(super) fn place_in(&self, bindings: ParamBindings, value: &ScriptValue) -> Option<Location> {
        self.locate_in(bindings, value, 0).map(|place| place.at)
    }

    fn locate_in(&self, bindings: ParamBindings, value: &ScriptValue, nth: usize) -> Option<ResolvedPlace> {
        let mut resolved = bindings.resolve(&value.it)?;
        let mut there_and_back = false;
        while let (ScriptValueKind::ThereAndBack(inner), bindings) = resolved {
            resolved = bindings.resolve(&inner.it)?;
            there_and_back = true;
        }
        // The index of the `nth` stop among `count` places. On the way back, both ends are left out.
        let index_among = |count: usize| match (nth < count, there_and_back) {
            (true, _) => Some(nth),
            (false, true) => (2 * count).checked_sub(nth + 2).filter(|back| *back > 0),
            (false, false) => None,
        };
        let (datum, bindings) = resolved;
        let at: Option<Location> = match datum {
            ScriptValueKind::List(places) => return self.locate_in(bindings, &places[index_among(places.len())?], 0),
            ScriptValueKind::Name(name) => {
                self.group.route(name).and_then(|route| Some(route[index_among(route.len())?]))
            }
            ScriptValueKind::Point(point) => (nth == 0).then_some(*point),
            ScriptValueKind::Landmark(landmark) => (nth == 0).then(|| self.landmark(*landmark))?,
            ScriptValueKind::Whereabouts(who, name) => (nth == 0).then(|| self.whereabouts(*who, name, bindings))?,
            ScriptValueKind::Query(query) => self.execution.answer(query)?.spots.first().copied().filter(|_| nth == 0),
            ScriptValueKind::EnemyAmong(filter) => (nth == 0).then(|| self.enemy_in(bindings, filter))?.map(|it| it.at),
            ScriptValueKind::Number(_)
            | ScriptValueKind::Measure(_)
            | ScriptValueKind::Flag(_)
            | ScriptValueKind::Id(_)
            | ScriptValueKind::Param(_)
            | ScriptValueKind::ThereAndBack(_) => None,
        };
        let is_named: bool = matches!(
            (datum, bindings),
            (ScriptValueKind::Name(_), _) | (ScriptValueKind::Point(_), ParamBindings::Place { is_named: true, .. })
        );
        Some(ResolvedPlace { at: at?, is_named })
    }

    fn whereabouts(&self, who: PlaceOwner, name: &ScriptValue, bindings: ParamBindings) -> Option<Location> {
        match who {
            PlaceOwner::Squad => self.group.squad(bindings.datum(name)?)?.0.middle(),
            PlaceOwner::Killer => self.group.killer(bindings.name(name)?),
            PlaceOwner::Sender => self.group.sender(bindings.name(name)?),
        }
    }

    fn landmark(&self, landmark: DynamicPlace) -> Option<Location> {
        match landmark {
            DynamicPlace::Here => self.group.middle(),
            DynamicPlace::Start => Some(self.execution.start),
            DynamicPlace::Enemy => self.enemy_in(ParamBindings::None, &EnemyFilter::default()).map(|enemy| enemy.at),
            DynamicPlace::Glimpse => self.group.suspicion().1,
            DynamicPlace::Noise => self.group.noise().map(|(at, _)| at),
        }
    }
}
