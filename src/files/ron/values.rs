//! Reads the values in steps and conditions: numbers, names, places and position queries.

use super::field_reader::{FieldReader, ValueSyntax};
use super::node::RonNode;
use super::syntax::TreeKind;
use crate::script::{
    CriterionKind, DynamicPlace, PlaceOwner, PositionQuery, ScriptValue, ScriptValueKind, SpotCriterion,
};

/// The default `radius` of a `Spot` query, in cells.
const SEARCH_RADIUS: f32 = 10.0;

const LANDMARKS: &[ValueSyntax<ScriptValueKind>] = &[
    ("Here", |_| Some(ScriptValueKind::Landmark(DynamicPlace::Here))),
    ("Start", |_| Some(ScriptValueKind::Landmark(DynamicPlace::Start))),
    ("Enemy", |_| Some(ScriptValueKind::Landmark(DynamicPlace::Enemy))),
    ("Noise", |_| Some(ScriptValueKind::Landmark(DynamicPlace::Noise))),
    ("Glimpse", |_| Some(ScriptValueKind::Landmark(DynamicPlace::Glimpse))),
    ("Squad(\"name\")", |parts| whereabouts(parts, PlaceOwner::Squad)),
    ("Killer(\"squad\")", |parts| whereabouts(parts, PlaceOwner::Killer)),
    ("Sender(\"signal\")", |parts| whereabouts(parts, PlaceOwner::Sender)),
    ("Spot([criteria], around: Here, radius: 10)", |parts| {
        let criteria = parts.take().map(|list| list.one_or_more(criterion));
        let around = parts.value_or("around", ScriptValueKind::Landmark(DynamicPlace::Here));
        let radius = parts.value_or("radius", SEARCH_RADIUS);
        Some(ScriptValueKind::Query(Box::new(PositionQuery { around: around?, radius: radius?, criteria: criteria? })))
    }),
    ("ThereAndBack(places)", |parts| parts.next_value().map(Box::new).map(ScriptValueKind::ThereAndBack)),
];

const CRITERIA: &[ValueSyntax<SpotCriterion>] = &[
    ("CoverFrom(place)", |parts| about(parts, CriterionKind::CoverFrom)),
    ("LineOfFire(place)", |parts| about(parts, CriterionKind::LineOfFire)),
    ("InView(place)", |parts| about(parts, CriterionKind::InView)),
    ("OutOfView(place)", |parts| about(parts, CriterionKind::OutOfView)),
    ("HigherThan(place)", |parts| about(parts, CriterionKind::HigherThan)),
    ("Near(place)", |parts| about(parts, CriterionKind::Near)),
    ("FarFrom(place)", |parts| about(parts, CriterionKind::FarFrom)),
    ("Beside(place, front: place)", |parts| bearing(parts, CriterionKind::Beside)),
    ("Behind(place, front: place)", |parts| bearing(parts, CriterionKind::Behind)),
    ("Within(distance, of: place)", |parts| ring(parts, CriterionKind::Within)),
    ("Beyond(distance, of: place)", |parts| ring(parts, CriterionKind::Beyond)),
    ("Random", |_| Some(plain(CriterionKind::Random, ScriptValueKind::Point(Default::default()).into()))),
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

    pub fn value_or(&mut self, field: &'static str, default: impl Into<ScriptValue>) -> Option<ScriptValue> {
        Some(self.value_if(field)?.unwrap_or_else(|| self.node.located(default.into().it)))
    }

    pub fn next_value(&mut self) -> Option<ScriptValue> {
        self.take().and_then(value)
    }

    pub fn two_values<T>(&mut self, make: fn(ScriptValue, ScriptValue) -> T) -> Option<T> {
        self.next_value().zip(self.next_value()).map(|(first, second)| make(first, second))
    }
}

pub(super) fn value(node: RonNode<'_>) -> Option<ScriptValue> {
    let datum = match &node.tree.kind {
        TreeKind::Number(_) => ScriptValueKind::Number(node.number()?),
        TreeKind::Text(text) => match text.strip_prefix('$') {
            Some(param) => ScriptValueKind::Param(param.into()),
            None => ScriptValueKind::Name(node.name()?),
        },
        TreeKind::List(_) => {
            ScriptValueKind::List(node.list(|item| Some(value(item))).into_iter().collect::<Option<_>>()?)
        }
        TreeKind::Map(_) => return node.must_be("a number, a place or a name"),
        TreeKind::Form(word, parts) => match &**word {
            "" => ScriptValueKind::Point(node.location(RonNode::number)?),
            "true" | "false" => ScriptValueKind::Flag(node.flag()?),
            _ if parts.is_empty() && !word.starts_with(char::is_uppercase) => {
                return node.must_be("a value; a name goes in double quotes");
            }
            _ => node.form("landmark", LANDMARKS)?,
        },
    };
    Some(node.located(datum))
}

fn whereabouts(parts: &mut FieldReader<'_>, who: PlaceOwner) -> Option<ScriptValueKind> {
    parts.next_value().map(|name| ScriptValueKind::Whereabouts(who, Box::new(name)))
}

fn criterion(node: RonNode<'_>) -> Option<SpotCriterion> {
    node.form("criterion", CRITERIA)
}

fn plain(quality: CriterionKind, place: ScriptValue) -> SpotCriterion {
    SpotCriterion { quality, place, distance: None, front: None, is_preference: false }
}

fn about(parts: &mut FieldReader<'_>, quality: CriterionKind) -> Option<SpotCriterion> {
    parts.next_value().map(|place| plain(quality, place))
}

fn bearing(parts: &mut FieldReader<'_>, quality: CriterionKind) -> Option<SpotCriterion> {
    about(parts, quality).zip(parts.value_if("front")).map(|(criterion, front)| SpotCriterion { front, ..criterion })
}

fn ring(parts: &mut FieldReader<'_>, quality: CriterionKind) -> Option<SpotCriterion> {
    let distance = parts.next_value();
    let place = parts.value("of");
    Some(SpotCriterion { distance: Some(distance?), ..plain(quality, place?) })
}
