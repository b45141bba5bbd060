//! Reads the values in steps and conditions: numbers, names, places and position queries.

use super::field_reader::{FieldReader, Syntax};
use super::node::RonNode;
use super::syntax::TreeKind;
use crate::script::{Criterion, Datum, Landmark, Quality, Query, Value, Who};

/// The default `radius` of a `Spot` query, in cells.
const SEARCH_RADIUS: f32 = 10.0;

const LANDMARKS: &[Syntax<Datum>] = &[
    ("Here", |_| Some(Datum::Landmark(Landmark::Here))),
    ("Start", |_| Some(Datum::Landmark(Landmark::Start))),
    ("Enemy", |_| Some(Datum::Landmark(Landmark::Enemy))),
    ("Noise", |_| Some(Datum::Landmark(Landmark::Noise))),
    ("Glimpse", |_| Some(Datum::Landmark(Landmark::Glimpse))),
    ("Squad(\"name\")", |parts| whereabouts(parts, Who::Squad)),
    ("Killer(\"squad\")", |parts| whereabouts(parts, Who::Killer)),
    ("Sender(\"signal\")", |parts| whereabouts(parts, Who::Sender)),
    ("Spot([criteria], around: Here, radius: 10)", |parts| {
        let criteria = parts.take().map(|list| list.one_or_more(criterion));
        let around = parts.value_or("around", Datum::Landmark(Landmark::Here));
        let radius = parts.value_or("radius", SEARCH_RADIUS);
        Some(Datum::Query(Box::new(Query { around: around?, radius: radius?, criteria: criteria? })))
    }),
    ("ThereAndBack(places)", |parts| parts.next_value().map(Box::new).map(Datum::ThereAndBack)),
];

const CRITERIA: &[Syntax<Criterion>] = &[
    ("CoverFrom(place)", |parts| about(parts, Quality::CoverFrom)),
    ("LineOfFire(place)", |parts| about(parts, Quality::LineOfFire)),
    ("InView(place)", |parts| about(parts, Quality::InView)),
    ("OutOfView(place)", |parts| about(parts, Quality::OutOfView)),
    ("HigherThan(place)", |parts| about(parts, Quality::HigherThan)),
    ("Near(place)", |parts| about(parts, Quality::Near)),
    ("FarFrom(place)", |parts| about(parts, Quality::FarFrom)),
    ("Beside(place, front: place)", |parts| bearing(parts, Quality::Beside)),
    ("Behind(place, front: place)", |parts| bearing(parts, Quality::Behind)),
    ("Within(distance, of: place)", |parts| ring(parts, Quality::Within)),
    ("Beyond(distance, of: place)", |parts| ring(parts, Quality::Beyond)),
    ("Random", |_| Some(plain(Quality::Random, Datum::Point(Default::default()).into()))),
    ("Prefer(criterion)", |parts| Some(Criterion { is_preference: true, ..criterion(parts.take()?)? })),
];

impl FieldReader<'_> {
    /// Reads a required field as a script value.
    pub fn value(&mut self, field: &'static str) -> Option<Value> {
        self.need(field).and_then(value)
    }

    /// Reads an optional field as a script value. Returns `Some(None)` if it is missing, and `None` if it has a
    /// mistake.
    pub fn value_if(&mut self, field: &'static str) -> Option<Option<Value>> {
        self.get(field).map_or(Some(None), |given| value(given).map(Some))
    }

    pub fn value_or(&mut self, field: &'static str, default: impl Into<Value>) -> Option<Value> {
        Some(self.value_if(field)?.unwrap_or_else(|| self.node.located(default.into().it)))
    }

    pub fn next_value(&mut self) -> Option<Value> {
        self.take().and_then(value)
    }

    pub fn two_values<T>(&mut self, make: fn(Value, Value) -> T) -> Option<T> {
        self.next_value().zip(self.next_value()).map(|(first, second)| make(first, second))
    }
}

pub(super) fn value(node: RonNode<'_>) -> Option<Value> {
    let datum = match &node.tree.kind {
        TreeKind::Number(_) => Datum::Number(node.number()?),
        TreeKind::Text(text) => match text.strip_prefix('$') {
            Some(param) => Datum::Param(param.into()),
            None => Datum::Name(node.name()?),
        },
        TreeKind::List(_) => Datum::List(node.list(|item| Some(value(item))).into_iter().collect::<Option<_>>()?),
        TreeKind::Map(_) => return node.must_be("a number, a place or a name"),
        TreeKind::Form(word, parts) => match &**word {
            "" => Datum::Point(node.location(RonNode::number)?),
            "true" | "false" => Datum::Flag(node.flag()?),
            _ if parts.is_empty() && !word.starts_with(char::is_uppercase) => {
                return node.must_be("a value; a name goes in double quotes");
            }
            _ => node.form("landmark", LANDMARKS)?,
        },
    };
    Some(node.located(datum))
}

fn whereabouts(parts: &mut FieldReader<'_>, who: Who) -> Option<Datum> {
    parts.next_value().map(|name| Datum::Whereabouts(who, Box::new(name)))
}

fn criterion(node: RonNode<'_>) -> Option<Criterion> {
    node.form("criterion", CRITERIA)
}

fn plain(quality: Quality, place: Value) -> Criterion {
    Criterion { quality, place, distance: None, front: None, is_preference: false }
}

fn about(parts: &mut FieldReader<'_>, quality: Quality) -> Option<Criterion> {
    parts.next_value().map(|place| plain(quality, place))
}

fn bearing(parts: &mut FieldReader<'_>, quality: Quality) -> Option<Criterion> {
    about(parts, quality).zip(parts.value_if("front")).map(|(criterion, front)| Criterion { front, ..criterion })
}

fn ring(parts: &mut FieldReader<'_>, quality: Quality) -> Option<Criterion> {
    let distance = parts.next_value();
    let place = parts.value("of");
    Some(Criterion { distance: Some(distance?), ..plain(quality, place?) })
}
