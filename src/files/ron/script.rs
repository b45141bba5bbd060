//! Reads steps, conditions and behaviours. Whether their values make sense is for `script::check` to say.

use super::node::Node;
use super::parts::{Form, Parts};
use super::syntax::TreeKind;
use crate::base::{Located, Name};
use crate::creature::decision::Kinds;
use crate::script::{
    Behaviour, COMMANDED, Datum, Distance, GoalStep, Landmark, Op, Param, Step, Target, Test, Travel, Value, YIELDING,
};

/// What `Follow` and `Flee` take for a `distance` that is left out.
const FOLLOW_DISTANCE: f32 = 3.0;
const FLEE_DISTANCE: f32 = 12.0;
/// What `GoTo` takes for its `distance`, and `Keep` for its `tolerance`.
const NEAR_ENOUGH: f32 = 1.0;
/// Seconds between the changes of direction of `Wander`.
const WANDER_INTERVAL: f32 = 3.0;
/// The priority of `Goal`, in the midst of the reactions.
const MIDDLING: f32 = 1.0;

const STEPS: &[Form<Op>] = &[
    ("Move(to: place)", |parts| travel(parts, false)),
    ("AttackMove(to: place)", |parts| travel(parts, true)),
    ("Attack(squad: \"name\")", |parts| goal_step(parts, kind("attack"), Some(Distance::Any), COMMANDED, false)),
    ("Follow(squad: \"name\", distance: 3)", |parts| {
        let distance = parts.value_or("distance", FOLLOW_DISTANCE).map(Distance::Within);
        goal_step(parts, kind("move"), distance, YIELDING, true)
    }),
    ("Keep(squad: \"name\", distance: 5, tolerance: 1)", |parts| {
        let about = parts.value("distance").zip(parts.value_or("tolerance", NEAR_ENOUGH));
        goal_step(parts, kind("move"), about.map(|(distance, slack)| Distance::About(distance, slack)), COMMANDED, true)
    }),
    ("GoTo(squad: \"name\", distance: 1)", |parts| {
        let distance = parts.value_or("distance", NEAR_ENOUGH).map(Distance::Within);
        goal_step(parts, kind("move"), distance, COMMANDED, false)
    }),
    ("Flee(squad: \"name\", distance: 12)", |parts| {
        let distance = parts.value_or("distance", FLEE_DISTANCE).map(Distance::Beyond);
        goal_step(parts, kind("avoid"), distance, COMMANDED, false)
    }),
    ("Face(squad: \"name\")", |parts| goal_step(parts, kind("face"), Some(Distance::Any), COMMANDED, false)),
    ("Get(item: \"name\")", |parts| {
        let (item, priority) = (parts.value("item"), parts.value_or("priority", COMMANDED));
        let (kind, target, distance) = (kind("get_item")?, Target::Item(item?), Distance::Any);
        Some(Op::Goal(Box::new(GoalStep {
            kind,
            target,
            distance,
            priority: priority?,
            lasting: false,
            ability: None,
        })))
    }),
    ("Goal(kind: \"name\", squad: \"name\", priority: 1)", |parts| {
        let kind = parts.need("kind").and_then(name);
        if let Some(Located { it, origin: Some(at) }) =
            kind.as_ref().filter(|it| Kinds::built_in_conduct(&it.it).is_none())
        {
            parts.node.report.warn_of_custom(at, &format!("goal kind `{it}`"));
        }
        let distance = parts.value_if("distance").map(|distance| distance.map_or(Distance::Any, Distance::Within));
        goal_step(parts, kind, distance, MIDDLING, false)
    }),
    ("Use(ability: \"name\", squad: \"name\")", |parts| {
        let ability = parts.need("ability").and_then(name);
        let (target, priority) = (target(parts), parts.value_or("priority", COMMANDED));
        Some(Op::Goal(Box::new(GoalStep::using(ability?, target?, priority?))))
    }),
    ("Wander(around: place, radius: 5, every: 3)", |parts| {
        let around = parts.value_or("around", Datum::Landmark(Landmark::Here));
        let (radius, every) = (parts.value("radius"), parts.value_or("every", WANDER_INTERVAL));
        Some(Op::Wander { around: around?, radius: radius?, every: every? })
    }),
    ("Scatter(distance)", |parts| parts.next_value().map(Op::Scatter)),
    ("Hide(near: place, from: place)", |parts| {
        parts.value("near").zip(parts.value("from")).map(|(near, from)| Op::Hide { near, from })
    }),
    ("Stop", |_| Some(Op::Stop)),
    ("Drop", |_| Some(Op::Drop)),
    ("Stance(Defensive)", |parts| parts.take()?.choice("stance").map(Op::Stance)),
    ("Leash(around: place, radius: 8)", |parts| {
        parts.value_if("around").zip(parts.value("radius")).map(|(around, radius)| Op::Leash { around, radius })
    }),
    ("Speed(share)", |parts| parts.next_value().map(Op::Speed)),
    ("Signal(\"name\")", |parts| parts.next_value().map(Op::Signal)),
    ("Wait(seconds)", |parts| parts.next_value().map(Test::After).map(Op::WaitUntil)),
    ("Hold", |_| Some(Op::WaitUntil(Test::NEVER))),
    ("WaitUntil(condition)", |parts| parts.next_test().map(Op::WaitUntil)),
    ("Until(condition, [steps])", |parts| around(parts.next_test(), parts, Op::Until)),
    ("Timeout(seconds, [steps])", |parts| around(parts.next_value().map(Test::After), parts, Op::Until)),
    ("While(condition, [steps])", |parts| around(parts.next_test(), parts, Op::While)),
    ("Loop([steps])", |parts| around(Some(Test::ALWAYS), parts, Op::While)),
    ("Repeat(count, [steps])", |parts| around(parts.next_value(), parts, Op::Repeat)),
    ("Do([steps])", |parts| around(Some(1.0.into()), parts, Op::Repeat)),
    ("Only(count, [steps])", |parts| around(parts.next_value(), parts, Op::Only)),
    ("If(condition, [steps], [other steps])", |parts| {
        let (test, then, otherwise) = (parts.next_test(), parts.take().map(steps), parts.more().map(steps));
        Some(Op::If(test?, then?, otherwise.unwrap_or_default()))
    }),
    ("Choose([(3, [steps]), (1, [steps])])", |parts| {
        Some(Op::Choose(parts.take()?.list(|choice| {
            let [weight, then] = choice.pair("a list of `(weight, [steps])`")?;
            value(weight).zip(Some(steps(then)))
        })))
    }),
    ("ForEach(\"stop\", places, [steps])", |parts| {
        let head = parts.take().and_then(Node::name).zip(parts.next_value());
        around(head, parts, |(name, places), steps| Op::ForEach(name, places, steps))
    }),
    ("Run(\"behaviour\", {\"argument\": value})", |parts| {
        let (name, given) = (parts.take().and_then(name), parts.more().map(Node::entries).unwrap_or_default());
        let arguments: Vec<_> = given.into_iter().map(|(name, given)| Some((name, value(given)?))).collect();
        Some(Op::Run(name?, arguments.into_iter().collect::<Option<_>>()?))
    }),
    ("With(rules: [(when: condition, then: [steps])], steps: [steps])", |parts| {
        let (rules, steps) = (parts.need("rules").map(|rules| rules.list(rule)), parts.need("steps").map(steps));
        Some(Op::With(rules?, steps?))
    }),
];

const CONDITIONS: &[Form<Test>] = &[
    ("EnemyWithin(distance)", |parts| parts.next_value().map(Test::EnemyWithin)),
    ("EnemyBeyond(distance)", |parts| Some(Test::Not(Box::new(Test::EnemyWithin(parts.next_value()?))))),
    ("EnemyIn(around: place, radius: 2)", |parts| {
        parts.value("around").zip(parts.value("radius")).map(|(around, radius)| Test::EnemyIn { around, radius })
    }),
    ("At(around: place, radius: 2)", |parts| {
        parts.value("around").zip(parts.value("radius")).map(|(around, radius)| Test::At { around, radius })
    }),
    ("ItemWithin(item: \"name\", radius: 5)", |parts| {
        parts.value("item").zip(parts.value("radius")).map(|(item, radius)| Test::ItemWithin { item, radius })
    }),
    ("All([conditions])", |parts| Some(Test::All(parts.take()?.list(test)))),
    ("Any([conditions])", |parts| Some(Test::Any(parts.take()?.list(test)))),
    ("Not(condition)", |parts| parts.next_test().map(Box::new).map(Test::Not)),
    ("Is(\"$flag\")", |parts| parts.next_value().map(Test::Is)),
    ("HealthBelow(share)", |parts| parts.next_value().map(Test::HealthBelow)),
    ("AtMost(count)", |parts| parts.next_value().map(Test::AtMost)),
    ("Lost(share)", |parts| parts.next_value().map(Test::Lost)),
    ("Hit", |_| Some(Test::Hit)),
    ("Heard", |_| Some(Test::Heard)),
    ("Carrying", |_| Some(Test::Carrying)),
    ("Failed", |_| Some(Test::Failed)),
    ("After(seconds)", |parts| parts.next_value().map(Test::After)),
    ("Clock(seconds)", |parts| parts.next_value().map(Test::Clock)),
    ("Calm(seconds)", |parts| parts.next_value().map(Test::Calm)),
    ("Signalled(\"name\")", |parts| parts.next_value().map(Test::Signalled)),
];

impl Parts<'_> {
    fn value(&mut self, field: &'static str) -> Option<Value> {
        self.need(field).and_then(value)
    }

    fn value_if(&mut self, field: &'static str) -> Option<Option<Value>> {
        self.get(field).map_or(Some(None), |given| value(given).map(Some))
    }

    fn value_or(&mut self, field: &'static str, default: impl Into<Value>) -> Option<Value> {
        Some(self.value_if(field)?.unwrap_or_else(|| self.node.located(default.into().it)))
    }

    fn next_value(&mut self) -> Option<Value> {
        self.take().and_then(value)
    }

    fn next_test(&mut self) -> Option<Test> {
        self.take().and_then(test)
    }
}

/// A step that has something before its list of steps.
fn around<T>(head: Option<T>, parts: &mut Parts<'_>, op: fn(T, Vec<Step>) -> Op) -> Option<Op> {
    head.zip(parts.take().map(steps)).map(|(head, steps)| op(head, steps))
}

fn travel(parts: &mut Parts<'_>, fighting: bool) -> Option<Op> {
    let (to, end) = (parts.value("to"), parts.value_if("end"));
    let formation = parts.get("formation").and_then(|given| given.choice("formation")).unwrap_or_default();
    let (together, within) = (parts.value_or("together", false), parts.value_or("within", 0.0));
    Some(Op::Travel(Box::new(Travel { to: to?, fighting, formation, end: end?, together: together?, within: within? })))
}

fn kind(name: &str) -> Option<Located<Name>> {
    Some(Name::from(name).into())
}

fn goal_step(
    parts: &mut Parts<'_>,
    kind: Option<Located<Name>>,
    distance: Option<Distance>,
    priority: f32,
    lasting: bool,
) -> Option<Op> {
    let (target, priority) = (target(parts), parts.value_or("priority", priority)?);
    Some(Op::Goal(Box::new(GoalStep {
        kind: kind?,
        target: target?,
        distance: distance?,
        priority,
        lasting,
        ability: None,
    })))
}

fn target(parts: &mut Parts<'_>) -> Option<Target> {
    let [squad, item, place] = ["squad", "item", "place"].map(|field| parts.value_if(field));
    match (squad?, item?, place?) {
        (None, None, None) => Some(Target::Enemy),
        (Some(squad), None, None) => Some(Target::Squad(squad)),
        (None, Some(item), None) => Some(Target::Item(item)),
        (None, None, Some(place)) => Some(Target::Place(place)),
        _ => parts.node.error("a step has one target", Some("keep one of `squad`, `item` and `place`".into())),
    }
}

fn name(node: Node<'_>) -> Option<Located<Name>> {
    node.name().map(|name| node.located(name))
}

fn rule(node: Node<'_>) -> Option<(Test, Vec<Step>)> {
    let mut fields = node.fields("a rule")?;
    fields.need("when").and_then(test).zip(fields.need("then").map(steps))
}

/// One step, or a list of them.
pub(super) fn steps(node: Node<'_>) -> Vec<Step> {
    node.one_or_more(|step| step.form("step", STEPS).map(|op| step.located(op)))
}

pub(super) fn test(node: Node<'_>) -> Option<Test> {
    node.form("condition", CONDITIONS)
}

pub(super) fn value(node: Node<'_>) -> Option<Value> {
    const LANDMARKS: &[Form<Datum>] = &[
        ("Here", |_| Some(Datum::Landmark(Landmark::Here))),
        ("Start", |_| Some(Datum::Landmark(Landmark::Start))),
        ("Enemy", |_| Some(Datum::Landmark(Landmark::Enemy))),
        ("Noise", |_| Some(Datum::Landmark(Landmark::Noise))),
        ("ThereAndBack(places)", |parts| parts.next_value().map(Box::new).map(Datum::ThereAndBack)),
    ];
    let datum = match &node.tree.kind {
        TreeKind::Number(_) => Datum::Number(node.number()?),
        TreeKind::Text(text) => match text.strip_prefix('$') {
            Some(param) => Datum::Param(param.into()),
            None => Datum::Name(node.name()?),
        },
        TreeKind::List(_) => Datum::List(node.list(|item| Some(value(item))).into_iter().collect::<Option<_>>()?),
        TreeKind::Map(_) => return node.must_be("a number, a place or a name"),
        TreeKind::Form(word, parts) => match &**word {
            "" => Datum::Point(node.location(Node::number)?),
            "true" | "false" => Datum::Flag(node.flag()?),
            _ if parts.is_empty() && !word.starts_with(char::is_uppercase) => {
                return node.must_be("a value; a name goes in double quotes");
            }
            _ => node.form("landmark", LANDMARKS)?,
        },
    };
    Some(node.located(datum))
}

pub(super) fn behaviour(node: Node<'_>) -> Behaviour {
    const MAX_PARAMS: usize = 64;
    let Some(mut fields) = node.fields("a behaviour") else { return Behaviour::default() };
    let declared = fields.get("params").map(|params| params.few_entries(MAX_PARAMS)).unwrap_or_default();
    let param = |(name, of): &(Located<Name>, Node<'_>)| {
        Some(Param { name: name.it.clone(), of: of.choice("type")?, default: None })
    };
    let mut params: Vec<Param> = declared.iter().filter_map(param).collect();
    for (name, default) in fields.entries("defaults") {
        if let Some(param) = params.iter_mut().find(|param| param.name == name.it) {
            param.default = value(default);
        } else {
            let known = params.iter().map(|param| &*param.name);
            node.report.fault(node.report.unknown("parameter", &name.it, known), &default.head());
        }
    }
    let mut steps = fields.need("steps").map(steps).unwrap_or_default();
    if let Some(rules) = fields.get("rules") {
        steps = vec![rules.located(Op::With(rules.list(rule), steps))];
    }
    Behaviour { params, steps }
}
