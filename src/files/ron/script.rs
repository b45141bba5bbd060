//! Reads steps, conditions and behaviours from RON. `script::check` validates their values later.

use super::field_reader::{FieldReader, ValueSyntax};
use super::node::RonNode;
use super::serialized;
use super::values::{PICKS, value};
use crate::base::{Name, WithOrigin};
use crate::creature::decision::GoalKinds;
use crate::script::{
    Behaviour, COMMANDED, Condition, ConditionExpr, DynamicPlace, EnemyFilter, FormationStep, GoalDistance, GoalStep,
    GoalTarget, Order, Param, Pick, Rule, ScriptValueKind, SplitPart, SplitPartSize, Step, StepKind, YIELDING,
};

/// The default `distance` of a `Follow` step.
const FOLLOW_DISTANCE: f32 = 3.0;
/// The default `distance` of a `Flee` step.
const FLEE_DISTANCE: f32 = 12.0;
/// The default `distance` of a `GoTo` step, the default `tolerance` of a `Keep` step, and the tolerance of an `Orbit`
/// step.
const NEAR_ENOUGH: f32 = 1.0;
/// The default seconds between changes of direction in a `Wander` step.
const WANDER_INTERVAL: f32 = 3.0;
/// The default `priority` of a `Goal` step. It lies among the scores of reactions, so that they compete with it.
const DEFAULT_GOAL_PRIORITY: f32 = 1.0;
/// The default `angle` of the cone in a `Watched` condition, in degrees.
const DEFAULT_WATCH_ANGLE: f32 = 90.0;

const STEPS: &[ValueSyntax<StepKind>] = &[
    ("Move(to: place)", |parts| travel(parts, false)),
    ("AttackMove(to: place)", |parts| travel(parts, true)),
    ("Attack(squad: \"name\")", |parts| {
        goal_step(parts, built_in_kind("attack"), Some(GoalDistance::Any), COMMANDED, false)
    }),
    ("Follow(squad: \"name\", distance: 3)", |parts| {
        let distance = parts.value_or("distance", FOLLOW_DISTANCE).map(GoalDistance::Within);
        goal_step(parts, built_in_kind("move"), distance, YIELDING, true)
    }),
    ("Keep(squad: \"name\", distance: 5, tolerance: 1)", |parts| {
        let about = parts.value("distance").zip(parts.value_or("tolerance", NEAR_ENOUGH));
        goal_step(
            parts,
            built_in_kind("move"),
            about.map(|(distance, slack)| GoalDistance::About(distance, slack)),
            COMMANDED,
            true,
        )
    }),
    ("Orbit(squad: \"name\", distance: 6)", |parts| {
        let distance = parts.value("distance").map(|distance| GoalDistance::About(distance, NEAR_ENOUGH.into()));
        goal_step(parts, built_in_kind("orbit"), distance, COMMANDED, true)
    }),
    ("GoTo(squad: \"name\", distance: 1)", |parts| {
        let distance = parts.value_or("distance", NEAR_ENOUGH).map(GoalDistance::Within);
        goal_step(parts, built_in_kind("move"), distance, COMMANDED, false)
    }),
    ("Flee(squad: \"name\", distance: 12)", |parts| {
        let distance = parts.value_or("distance", FLEE_DISTANCE).map(GoalDistance::Beyond);
        goal_step(parts, built_in_kind("avoid"), distance, COMMANDED, false)
    }),
    ("Face(squad: \"name\")", |parts| {
        goal_step(parts, built_in_kind("face"), Some(GoalDistance::Any), COMMANDED, false)
    }),
    ("Get(item: \"name\")", |parts| {
        let item = parts.value("item");
        let priority = parts.value_or("priority", COMMANDED);
        let kind = built_in_kind("get_item")?;
        let target = GoalTarget::Item(item?);
        let distance = GoalDistance::Any;
        Some(StepKind::Goal(Box::new(GoalStep {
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
        if let Some(WithOrigin { it, origin: Some(at) }) =
            kind.as_ref().filter(|it| GoalKinds::built_in_conduct(&it.it).is_none())
        {
            parts.node.report.warn_of_custom(at, &format!("goal kind `{it}`"));
        }
        let distance =
            parts.value_if("distance").map(|distance| distance.map_or(GoalDistance::Any, GoalDistance::Within));
        goal_step(parts, kind, distance, DEFAULT_GOAL_PRIORITY, false)
    }),
    ("Use(ability: \"name\", squad: \"name\")", |parts| {
        let ability = parts.need("ability").and_then(name);
        let target = target(parts);
        let priority = parts.value_or("priority", COMMANDED);
        Some(StepKind::Goal(Box::new(GoalStep::using(ability?, target?, priority?))))
    }),
    ("Wander(around: place, radius: 5, every: 3)", |parts| {
        let around = parts.value_or("around", ScriptValueKind::Landmark(DynamicPlace::Here));
        let radius = parts.value("radius");
        let every = parts.value_or("every", WANDER_INTERVAL);
        Some(StepKind::Wander { around: around?, radius: radius?, every: every? })
    }),
    ("Scatter(distance)", |parts| parts.next_value().map(StepKind::Scatter)),
    ("Hide(near: place, from: place)", |parts| {
        parts.value("near").zip(parts.value("from")).map(|(near, from)| StepKind::Hide { near, from })
    }),
    ("Stop", |_| Some(StepKind::Stop)),
    ("Drop", |_| Some(StepKind::Drop)),
    ("Stance(Defensive)", |parts| parts.take()?.choice("stance").map(StepKind::Stance)),
    ("Leash(around: place, radius: 8)", |parts| {
        parts.value_if("around").zip(parts.value("radius")).map(|(around, radius)| StepKind::Leash { around, radius })
    }),
    ("Speed(share)", |parts| parts.next_value().map(StepKind::Speed)),
    ("Signal(\"name\")", |parts| parts.next_value().map(StepKind::Signal)),
    ("Say(\"text\")", |parts| parts.next_value().map(StepKind::Say)),
    ("Apply(\"status\", seconds)", |parts| match (parts.next_value(), parts.take_optional().map(value)) {
        (status, Some(seconds)) => Some(StepKind::Apply(status?, Some(seconds?))),
        (status, None) => Some(StepKind::Apply(status?, None)),
    }),
    ("Remove(\"status\")", |parts| parts.next_value().map(StepKind::Remove)),
    ("Set(\"fact\", 1)", |parts| parts.two_values(StepKind::Set)),
    ("Add(\"fact\", 1)", |parts| parts.two_values(StepKind::Add)),
    ("Action(\"name\", place: place)", |parts| {
        let name = parts.next_value();
        let place = parts.value_if("place");
        let priority = parts.value_or("priority", COMMANDED);
        Some(StepKind::Action { name: name?, place: place?, priority: priority? })
    }),
    ("Spawn(squad: \"name\", count: 3, at: place)", |parts| {
        let squad = parts.value("squad");
        let count = parts.value_or("count", 1.0);
        let at = parts.value_if("at");
        Some(StepKind::Spawn { squad: squad?, count: count?, at: at? })
    }),
    ("Wait(seconds)", |parts| match (parts.next_value(), parts.take_optional().map(value)) {
        (least, Some(most)) => Some(StepKind::WaitBetween(least?, most?)),
        (seconds, None) => seconds.map(ConditionExpr::After).map(StepKind::WaitUntil),
    }),
    ("Hold", |_| Some(StepKind::WaitUntil(ConditionExpr::NEVER))),
    ("WaitUntil(condition)", |parts| parts.next_test().map(StepKind::WaitUntil)),
    ("Until(condition, [steps])", |parts| with_steps(parts.next_test(), parts, StepKind::Until)),
    ("Timeout(seconds, [steps])", |parts| {
        with_steps(parts.next_value().map(ConditionExpr::After), parts, StepKind::Until)
    }),
    ("While(condition, [steps])", |parts| with_steps(parts.next_test(), parts, StepKind::While)),
    ("Loop([steps])", |parts| with_steps(Some(ConditionExpr::ALWAYS), parts, StepKind::While)),
    ("Repeat(count, [steps])", |parts| with_steps(parts.next_value(), parts, StepKind::Repeat)),
    ("Do([steps], finally: [steps])", |parts| match (parts.take().map(steps), parts.get("finally")) {
        (first, Some(last)) => Some(StepKind::Finally(first?, steps(last))),
        (first, None) => Some(StepKind::Repeat(1.0.into(), first?)),
    }),
    ("Only(count, [steps])", |parts| with_steps(parts.next_value(), parts, StepKind::Only)),
    ("Each([steps])", |parts| parts.take().map(steps).map(StepKind::Each)),
    ("Split([(count: 2, steps: [steps]), (steps: [steps])])", |parts| Some(StepKind::Split(parts.take()?.list(part)))),
    ("If(condition, [steps], [other steps])", |parts| {
        let test = parts.next_test();
        let then = parts.take().map(steps);
        let otherwise = parts.take_optional().map(steps);
        Some(StepKind::If(test?, then?, otherwise.unwrap_or_default()))
    }),
    ("Choose([(3, [steps]), (1, [steps])])", |parts| {
        Some(StepKind::Choose(parts.take()?.list(|choice| {
            let [weight, then] = choice.pair("a list of `(weight, [steps])`")?;
            value(weight).zip(Some(steps(then)))
        })))
    }),
    ("ForEach(\"stop\", places, [steps])", |parts| {
        let head = parts.take().and_then(RonNode::name).zip(parts.next_value());
        with_steps(head, parts, |(name, places), steps| StepKind::ForEach(name, places, steps))
    }),
    ("Let(\"name\", place, [steps])", |parts| {
        let head = parts.take().and_then(RonNode::name).zip(parts.next_value());
        with_steps(head, parts, |(name, place), steps| StepKind::Let(name, place, steps))
    }),
    ("Run(\"behaviour\", {\"argument\": value})", |parts| {
        let name = parts.take().and_then(name);
        let given = parts.take_optional().map(RonNode::entries).unwrap_or_default();
        let arguments: Vec<_> = given.into_iter().map(|(name, given)| Some((name, value(given)?))).collect();
        Some(StepKind::Run(name?, arguments.into_iter().collect::<Option<_>>()?))
    }),
    ("With(rules: [(when: condition, then: [steps])], steps: [steps])", |parts| {
        let rules = parts.need("rules").map(|rules| rules.list(rule));
        let steps = parts.need("steps").map(steps);
        Some(StepKind::With(rules?, steps?))
    }),
];

const CONDITIONS: &[ValueSyntax<ConditionExpr>] = &[
    ("EnemyWithin(distance)", |parts| parts.next_value().map(ConditionExpr::EnemyWithin)),
    ("EnemyBeyond(distance)", |parts| {
        Some(ConditionExpr::Not(Box::new(ConditionExpr::EnemyWithin(parts.next_value()?))))
    }),
    ("EnemyIn(around: place, radius: 2)", |parts| {
        parts
            .value("around")
            .zip(parts.value("radius"))
            .map(|(around, radius)| ConditionExpr::EnemyIn { around, radius })
    }),
    ("At(around: place, radius: 2)", |parts| {
        parts.value("around").zip(parts.value("radius")).map(|(around, radius)| ConditionExpr::At { around, radius })
    }),
    ("ItemWithin(item: \"name\", radius: 5)", |parts| {
        parts.value("item").zip(parts.value("radius")).map(|(item, radius)| ConditionExpr::ItemWithin { item, radius })
    }),
    ("All([conditions])", |parts| Some(ConditionExpr::All(parts.take()?.list(test)))),
    ("Any([conditions])", |parts| Some(ConditionExpr::Any(parts.take()?.list(test)))),
    ("Not(condition)", |parts| parts.next_test().map(Box::new).map(ConditionExpr::Not)),
    ("Is(\"$flag\")", |parts| parts.next_value().map(ConditionExpr::Is)),
    ("HealthBelow(share)", |parts| parts.next_value().map(ConditionExpr::HealthBelow)),
    ("AtMost(count)", |parts| parts.next_value().map(ConditionExpr::AtMost)),
    ("Lost(share)", |parts| parts.next_value().map(ConditionExpr::Lost)),
    ("Hit", |_| Some(ConditionExpr::Hit)),
    ("Heard", |_| Some(ConditionExpr::Heard)),
    ("CannotAnswer", |_| Some(ConditionExpr::CannotAnswer)),
    ("Carrying", |_| Some(ConditionExpr::Carrying)),
    ("Has(\"status\")", |parts| parts.next_value().map(ConditionExpr::Has)),
    ("Failed", |_| Some(ConditionExpr::Failed)),
    ("After(seconds)", |parts| parts.next_value().map(ConditionExpr::After)),
    ("Clock(seconds)", |parts| parts.next_value().map(ConditionExpr::Clock)),
    ("Calm(seconds)", |parts| parts.next_value().map(ConditionExpr::Calm)),
    ("Signalled(\"name\")", |parts| parts.next_value().map(ConditionExpr::Signalled)),
    ("Above(number, 0)", |parts| parts.two_values(ConditionExpr::Above)),
    ("Below(number, 1)", |parts| parts.two_values(ConditionExpr::Below)),
    ("Of(\"squad\", condition)", |parts| {
        parts.next_value().zip(parts.next_test()).map(|(squad, test)| ConditionExpr::Of(squad, Box::new(test)))
    }),
    ("Sees(within: 10, tag: \"name\", alone: 6)", |parts| {
        parts.enemy_filter(true).map(Box::new).map(ConditionExpr::Knows)
    }),
    ("Knows(within: 10, tag: \"name\", alone: 6)", |parts| {
        parts.enemy_filter(false).map(Box::new).map(ConditionExpr::Knows)
    }),
    ("Watched(angle: 90)", |parts| parts.value_or("angle", DEFAULT_WATCH_ANGLE).map(ConditionExpr::Watched)),
    ("Chance(share)", |parts| parts.next_value().map(ConditionExpr::Chance)),
    ("Suspects(level)", |parts| parts.next_value().map(ConditionExpr::Suspects)),
];

impl FieldReader<'_> {
    fn next_test(&mut self) -> Option<ConditionExpr> {
        self.take().and_then(test)
    }
}

/// Reads the list of steps in a step like `Until(condition, [steps])`, and builds that step from it and `head`, the
/// argument before it.
fn with_steps<T>(head: Option<T>, parts: &mut FieldReader<'_>, make: fn(T, Vec<Step>) -> StepKind) -> Option<StepKind> {
    head.zip(parts.take().map(steps)).map(|(head, steps)| make(head, steps))
}

/// Reads a `Move`, or an `AttackMove` if `fighting` is true.
fn travel(parts: &mut FieldReader<'_>, fighting: bool) -> Option<StepKind> {
    let to = parts.value("to");
    let end = parts.value_if("end");
    let formation = parts.get("formation").and_then(|given| given.choice("formation")).unwrap_or_default();
    let together = parts.value_or("together", false);
    let within = parts.value_or("within", 0.0);
    Some(StepKind::Travel(Box::new(FormationStep {
        to: to?,
        fighting,
        formation,
        end: end?,
        together: together?,
        within: within?,
    })))
}

fn built_in_kind(name: &str) -> Option<WithOrigin<Name>> {
    Some(Name::from(name).into())
}

/// Reads the target and the priority of a step that hands out one goal. `priority` is the default. `kind` or `distance`
/// is `None` if it had a mistake, in which case the other fields are still read.
fn goal_step(
    parts: &mut FieldReader<'_>,
    kind: Option<WithOrigin<Name>>,
    distance: Option<GoalDistance>,
    priority: f32,
    lasting: bool,
) -> Option<StepKind> {
    let target = target(parts);
    let priority = parts.value_or("priority", priority)?;
    Some(StepKind::Goal(Box::new(GoalStep {
        kind: kind?,
        target: target?,
        distance: distance?,
        priority,
        lasting,
        ability: None,
    })))
}

/// Reads the one target of a goal step. With none given, the target is the nearest known enemy.
fn target(parts: &mut FieldReader<'_>) -> Option<GoalTarget> {
    let [squad, item, place] = ["squad", "item", "place"].map(|field| parts.value_if(field));
    let among = Box::new(parts.enemy_filter_with_pick()?);
    match (squad?, item?, place?, *among != EnemyFilter::default()) {
        (None, None, None, false) => Some(GoalTarget::Enemy),
        (None, None, None, true) => Some(GoalTarget::EnemyAmong(among)),
        (Some(squad), None, None, false) => Some(GoalTarget::Squad(squad)),
        (None, Some(item), None, false) => Some(GoalTarget::Item(item)),
        (None, None, Some(place), false) => Some(GoalTarget::Place(place)),
        (.., false) => {
            parts.node.error("a step has one target", Some("keep one of `squad`, `item` and `place`".into()))
        }
        (.., true) => {
            let help =
                "`within`, `tag`, `alone` and `pick` choose among enemies, and go without `squad`, `item` and `place`";
            parts.node.error("a step has one target", Some(help.into()))
        }
    }
}

/// Reads one part of a `Split`.
fn part(node: RonNode<'_>) -> Option<SplitPart> {
    let mut fields = node.fields("a part")?;
    let [count, share, tag] = ["count", "share", "tag"].map(|field| fields.value_if(field));
    let pick = fields.get("pick").map(|pick| pick.form("way to pick", PICKS));
    let steps = fields.need("steps").map(steps);
    let size = match (count?, share?) {
        (Some(count), None) => SplitPartSize::Count(count),
        (None, Some(share)) => SplitPartSize::Share(share),
        (None, None) if pick.is_none() => SplitPartSize::Rest,
        (None, None) => return node.error("a part that picks needs a size", Some("add `count` or `share`".into())),
        (Some(_), Some(_)) => return node.error("a part has one size", Some("keep one of `count` and `share`".into())),
    };
    Some(SplitPart { size, tag: tag?, pick: pick.unwrap_or(Some(Pick::Healthiest))?, steps: steps? })
}

fn name(node: RonNode<'_>) -> Option<WithOrigin<Name>> {
    node.name().map(|name| node.located(name))
}

fn rule(node: RonNode<'_>) -> Option<Rule> {
    let mut fields = node.fields("a rule")?;
    let is_while: bool = fields.get("while").is_some();
    let condition: Option<RonNode<'_>> = if is_while { fields.get("while") } else { fields.need("when") };
    let test = condition.and_then(|condition| Some(condition.located(test(condition)?)));
    let then: Option<Vec<Step>> = fields.need("then").map(steps);
    let steps: Vec<Step> = with_finally(then.unwrap_or_default(), &mut fields);
    if let Some(when) = fields.get("when").filter(|_| is_while) {
        return when.error("a rule has one condition", Some("keep one of `when` and `while`".into()));
    }
    Some(Rule { test: test?, is_while, steps })
}

/// Wraps the steps of a rule or a behaviour in a `Finally` step, if its fields have a `finally`.
fn with_finally(first: Vec<Step>, fields: &mut FieldReader<'_>) -> Vec<Step> {
    match fields.get("finally") {
        Some(last) => vec![StepKind::Finally(first, steps(last)).into()],
        None => first,
    }
}

/// Reads one step, or a list of steps.
fn steps(node: RonNode<'_>) -> Vec<Step> {
    node.one_or_more(|step| step.form("step", STEPS).map(|kind| step.located(kind)))
}

fn test(node: RonNode<'_>) -> Option<ConditionExpr> {
    node.form("condition", CONDITIONS)
}

pub(super) fn order(node: RonNode<'_>) -> Order {
    if serialized::holds::<Order>(node) {
        return serialized::read(node).unwrap_or(Order { steps: Vec::new() });
    }
    Order { steps: steps(node) }
}

pub(super) fn condition(node: RonNode<'_>) -> Option<Condition> {
    if serialized::holds::<Condition>(node) { serialized::read(node) } else { test(node).map(Condition) }
}

pub(super) fn behaviour(node: RonNode<'_>) -> Behaviour {
    const MAX_PARAMS: usize = 64;
    let Some(mut fields) = node.fields("a behaviour") else { return Behaviour::default() };
    let declared = fields.get("params").map(|params| params.few_entries(MAX_PARAMS)).unwrap_or_default();
    let param = |(name, of): &(WithOrigin<Name>, RonNode<'_>)| {
        Some(Param { name: name.it.clone(), of: of.choice("type")?, default: None })
    };
    let mut params: Vec<Param> = declared.iter().filter_map(param).collect();
    for (name, default) in fields.entries("defaults") {
        if let Some(param) = params.iter_mut().find(|param| param.name == name.it) {
            param.default = value(default);
        } else {
            let known = params.iter().map(|param| &*param.name);
            node.report.unknown_name::<()>(&default.head(), "parameter", &name.it, known);
        }
    }
    let mut steps = fields.need("steps").map(steps).unwrap_or_default();
    if let Some(rules) = fields.get("rules") {
        steps = vec![WithOrigin { it: StepKind::With(rules.list(rule), steps), origin: Some(rules.head()) }];
    }
    Behaviour { params, steps: with_finally(steps, &mut fields) }
}
