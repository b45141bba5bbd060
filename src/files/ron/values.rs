//! Reads the values in steps and conditions: numbers, names, places and position queries.

use super::field_reader::{FieldReader, ValueSyntax};
use super::node::RonNode;
use super::syntax::TreeKind;
use crate::script::{
    Census, CriterionKind, DynamicPlace, EnemyFilter, Measure, Pick, PlaceOwner, PositionQuery, ScriptValue,
    ScriptValueKind, SpotCriterion,
};

/// The places and the numbers that are worked out during a match.
const LANDMARKS_AND_MEASURES: &[ValueSyntax<ScriptValueKind>] = &[
    ("Here", |_| Some(ScriptValueKind::Landmark(DynamicPlace::Here))),
    ("Start", |_| Some(ScriptValueKind::Landmark(DynamicPlace::Start))),
    ("Enemy(within: 10, tag: \"name\", pick: Weakest)", |parts| match parts.enemy_filter_with_pick()? {
        filter if filter == EnemyFilter::default() => Some(ScriptValueKind::Landmark(DynamicPlace::Enemy)),
        filter => Some(ScriptValueKind::EnemyAmong(Box::new(filter))),
    }),
    ("Noise", |_| Some(ScriptValueKind::Landmark(DynamicPlace::Noise))),
    ("Glimpse", |_| Some(ScriptValueKind::Landmark(DynamicPlace::Glimpse))),
    ("Squad(\"name\")", |parts| whereabouts(parts, PlaceOwner::Squad)),
    ("Killer(\"squad\")", |parts| whereabouts(parts, PlaceOwner::Killer)),
    ("Sender(\"signal\")", |parts| whereabouts(parts, PlaceOwner::Sender)),
    ("Spot([criteria], around: Here, radius: 10)", |parts| {
        let criteria = parts.take().map(|list| list.one_or_more(criterion));
        let around = parts.value_or("around", ScriptValueKind::Landmark(DynamicPlace::Here));
        let [radius, among] = ["radius", "among"].map(|field| parts.value_if(field));
        let query = PositionQuery { around: around?, radius: radius?, among: among?, criteria: criteria? };
        Some(ScriptValueKind::Query(Box::new(query)))
    }),
    ("ThereAndBack(places)", |parts| parts.next_value().map(Box::new).map(ScriptValueKind::ThereAndBack)),
    ("Health", |_| measure(Measure::Health)),
    ("Ammo(\"ability\")", |parts| match parts.take_optional() {
        Some(ability) => measure(Measure::Ammo(Some(ability.located(ability.name()?)))),
        None => measure(Measure::Ammo(None)),
    }),
    ("Members", |_| measure(Measure::Members)),
    ("Count(around: place, radius: 8, tag: \"name\")", |parts| measure(Measure::Enemies(census(parts)?))),
    ("Friends(around: place, radius: 8, tag: \"name\")", |parts| measure(Measure::Friends(census(parts)?))),
    ("Distance(to: place, from: Here)", |parts| {
        let to = parts.take_or("to").and_then(value);
        let from = parts.value_or("from", ScriptValueKind::Landmark(DynamicPlace::Here));
        measure(Measure::Distance { from: from?, to: to? })
    }),
    ("Still(within: 10, tag: \"name\")", |parts| measure(Measure::Still(parts.enemy_filter_with_pick()?))),
    ("Between(2, 5)", |parts| measure(parts.two_values(Measure::Between)?)),
    ("Times(number, 2)", |parts| measure(parts.two_values(Measure::Times)?)),
    ("PerSecond(2)", |parts| measure(Measure::PerSecond(parts.next_value()?))),
    ("Of(\"squad\", number)", |parts| measure(parts.two_values(Measure::Of)?)),
];

pub(super) const PICKS: &[ValueSyntax<Pick>] = &[
    ("Nearest(place)", |parts| parts.next_value().map(Pick::Nearest)),
    ("Farthest(place)", |parts| parts.next_value().map(Pick::Farthest)),
    ("Healthiest", |_| Some(Pick::Healthiest)),
    ("Weakest", |_| Some(Pick::Weakest)),
    ("InTurn", |_| Some(Pick::InTurn)),
    ("Random", |_| Some(Pick::Random)),
];

const CRITERIA: &[ValueSyntax<SpotCriterion>] = &[
    ("CoverFrom(place)", |parts| criterion_about_place(parts, CriterionKind::CoverFrom)),
    ("LineOfFire(place)", |parts| criterion_about_place(parts, CriterionKind::LineOfFire)),
    ("InView(place)", |parts| criterion_about_place(parts, CriterionKind::InView)),
    ("OutOfView(place)", |parts| criterion_about_place(parts, CriterionKind::OutOfView)),
    ("HigherThan(place)", |parts| criterion_about_place(parts, CriterionKind::HigherThan)),
    ("Near(place)", |parts| criterion_about_place(parts, CriterionKind::Near)),
    ("FarFrom(place)", |parts| criterion_about_place(parts, CriterionKind::FarFrom)),
    ("Beside(place, front: place)", |parts| criterion_with_front(parts, CriterionKind::Beside)),
    ("Behind(place, front: place)", |parts| criterion_with_front(parts, CriterionKind::Behind)),
    ("Within(distance, of: place)", |parts| criterion_with_distance(parts, CriterionKind::Within)),
    ("Beyond(distance, of: place)", |parts| criterion_with_distance(parts, CriterionKind::Beyond)),
    ("Random", |_| Some(criterion_without_place(CriterionKind::Random))),
    ("Unvisited(seconds)", |parts| {
        Some(SpotCriterion { distance: Some(parts.next_value()?), ..criterion_without_place(CriterionKind::Unvisited) })
    }),
    ("Prefer(criterion)", |parts| Some(SpotCriterion { is_preference: true, ..criterion(parts.take()?)? })),
];

impl FieldReader<'_> {
    /// Reads a required field as a script value.
    pub fn value(&mut self, field: &'static str) -> Option<ScriptValue> {
        self.need(field).and_then(value)
    }

    /// Reads an optional field as a script value. Returns `Some(None)` if it is missing, and `None` if it has a
    /// mistake.
    pub fn value_if(&mut self, field: &'static str) -> Option<Option<ScriptValue>> {
        self.get(field).map_or(Some(None), |given| value(given).map(Some))
    }

    /// Reads an optional field as a script value, with a default for when it is missing.
    pub fn value_or(&mut self, field: &'static str, default: impl Into<ScriptValue>) -> Option<ScriptValue> {
        Some(self.value_if(field)?.unwrap_or_else(|| self.node.located(default.into().it)))
    }

    /// Reads the next positional argument as a script value.
    pub fn next_value(&mut self) -> Option<ScriptValue> {
        self.take().and_then(value)
    }

    /// Reads the fields that narrow the known enemies down.
    pub fn enemy_filter(&mut self, in_sight: bool) -> Option<EnemyFilter> {
        let [within, tag, alone] = ["within", "tag", "alone"].map(|field| self.value_if(field));
        Some(EnemyFilter { in_sight, within: within?, tag: tag?, alone: alone?, pick: None })
    }

    /// Reads the fields that narrow the known enemies down, and the one that picks among them.
    pub fn enemy_filter_with_pick(&mut self) -> Option<EnemyFilter> {
        let filter: Option<EnemyFilter> = self.enemy_filter(false);
        let Some(written) = self.get("pick") else { return filter };
        match written.form("way to pick", PICKS)? {
            Pick::InTurn => written.error("only members are picked `InTurn`", Some("`Random` picks any enemy".into())),
            pick => Some(EnemyFilter { pick: Some(pick), ..filter? }),
        }
    }

    /// Reads the next two positional arguments as script values, and passes them to `make`.
    pub fn two_values<T>(&mut self, make: fn(ScriptValue, ScriptValue) -> T) -> Option<T> {
        self.next_value().zip(self.next_value()).map(|(first, second)| make(first, second))
    }
}

/// Reads any value that a step or a condition can take. Its type is checked later.
pub(super) fn value(node: RonNode<'_>) -> Option<ScriptValue> {
    let kind = match &node.tree.kind {
        TreeKind::Number(_) => ScriptValueKind::Number(node.number()?),
        TreeKind::Text(text) => match text.strip_prefix('$') {
            Some(param) => ScriptValueKind::Param(param.into()),
            None => ScriptValueKind::Name(node.name()?),
        },
        TreeKind::List(_) => ScriptValueKind::List(node.all_or_none(value)?),
        TreeKind::Map(_) => return node.must_be("a number, a place or a name"),
        TreeKind::Form(word, parts) => match &**word {
            "" => ScriptValueKind::Point(node.location(RonNode::number)?),
            "true" | "false" => ScriptValueKind::Flag(node.flag()?),
            _ if parts.is_empty() && !word.starts_with(char::is_uppercase) => {
                return node.must_be("a value; a name goes in double quotes");
            }
            _ => node.form("landmark or measure", LANDMARKS_AND_MEASURES)?,
        },
    };
    Some(node.located(kind))
}

fn measure(measure: Measure) -> Option<ScriptValueKind> {
    Some(ScriptValueKind::Measure(Box::new(measure)))
}

/// Reads the fields of a `Count` or a `Friends`. One that gives `around` needs a `radius` too.
fn census(parts: &mut FieldReader<'_>) -> Option<Census> {
    let around = parts.value_or("around", ScriptValueKind::Landmark(DynamicPlace::Here));
    let [radius, tag] = ["radius", "tag"].map(|field| parts.value_if(field));
    if parts.node.peek("around").is_some() {
        parts.need("radius")?;
    }
    Some(Census { around: around?, radius: radius?, tag: tag? })
}

fn whereabouts(parts: &mut FieldReader<'_>, who: PlaceOwner) -> Option<ScriptValueKind> {
    parts.next_value().map(|name| ScriptValueKind::Whereabouts(who, Box::new(name)))
}

fn criterion(node: RonNode<'_>) -> Option<SpotCriterion> {
    node.form("criterion", CRITERIA)
}

fn plain_criterion(quality: CriterionKind, place: ScriptValue) -> SpotCriterion {
    SpotCriterion { quality, place, distance: None, front: None, is_preference: false }
}

fn criterion_without_place(quality: CriterionKind) -> SpotCriterion {
    plain_criterion(quality, ScriptValueKind::Point(Default::default()).into())
}

fn criterion_about_place(parts: &mut FieldReader<'_>, quality: CriterionKind) -> Option<SpotCriterion> {
    parts.next_value().map(|place| plain_criterion(quality, place))
}

fn criterion_with_front(parts: &mut FieldReader<'_>, quality: CriterionKind) -> Option<SpotCriterion> {
    criterion_about_place(parts, quality)
        .zip(parts.value_if("front"))
        .map(|(criterion, front)| SpotCriterion { front, ..criterion })
}

fn criterion_with_distance(parts: &mut FieldReader<'_>, quality: CriterionKind) -> Option<SpotCriterion> {
    let distance = parts.next_value();
    let place = parts.value("of");
    Some(SpotCriterion { distance: Some(distance?), ..plain_criterion(quality, place?) })
}
