//! Orders built in code.

use super::syntax::{
    COMMANDED, Condition, ConditionExpr, Formation, FormationStep, GoalDistance, GoalStep, GoalTarget, Stance, Step,
    StepKind, YIELDING,
};
use super::values::{ScriptValue, ScriptValueKind};
use crate::base::{Id, Location, Name};

/// What a group of creatures is told to do: one or more steps of the behaviour language.
///
/// The constructors cover a player's orders. `str::parse` takes any step, or list of steps, as a file would have it.
/// Values and names are checked when the order is given.
///
/// ```
/// use critters::{Formation, Order};
///
/// let advance = Order::attack_move([20.0, 8.0]).in_formation(Formation::Wedge).then(Order::hold());
/// let sentry: Order = r#"Run("guard", {"post": (4, 4), "leash": 3})"#.parse()?;
/// # Ok::<(), critters::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Order {
    pub(crate) steps: Vec<Step>,
}

fn point(at: impl Into<Location>) -> ScriptValue {
    ScriptValueKind::Point(at.into()).into()
}

fn id(id: Id) -> ScriptValue {
    ScriptValueKind::Id(id).into()
}

/// Whether some steps are a single move on which each member goes at its own pace: neither `together` nor in a flock.
pub(crate) fn is_a_plain_move(steps: &[Step]) -> bool {
    let is_plain = |travel: &FormationStep| {
        travel.together.it == ScriptValueKind::Flag(false) && travel.formation != Formation::Flock
    };
    matches!(steps, [Step { it: StepKind::Travel(travel), .. }] if is_plain(travel))
}

/// Whether members can start these steps one by one, with the same result as together. That is true of a move without a
/// formation, and of one goal that is not about an item.
pub(crate) fn can_start_alone(steps: &[Step]) -> bool {
    if let [Step { it: StepKind::Travel(travel), .. }] = steps {
        return is_a_plain_move(steps) && travel.formation == Formation::Pack && travel.end.is_none();
    }
    matches!(steps, [Step { it: StepKind::Goal(goal), .. }] if !matches!(goal.target, GoalTarget::Item(_)))
}

impl Order {
    fn of(kind: StepKind) -> Self {
        Self { steps: vec![kind.into()] }
    }

    fn travel(to: ScriptValue, fighting: bool) -> Self {
        let together = false.into();
        let within = 0.0.into();
        Self::of(StepKind::Travel(Box::new(FormationStep {
            to,
            fighting,
            formation: Formation::Pack,
            end: None,
            together,
            within,
        })))
    }

    fn pursue(kind: &str, target: GoalTarget, distance: GoalDistance, priority: f32, lasting: bool) -> Self {
        let kind = Name::from(kind).into();
        let priority = priority.into();
        Self::of(StepKind::Goal(Box::new(GoalStep { kind, target, distance, priority, lasting, ability: None })))
    }

    fn using(ability: &str, target: GoalTarget) -> Self {
        Self::of(StepKind::Goal(Box::new(GoalStep::using(Name::from(ability).into(), target, COMMANDED.into()))))
    }

    fn call<const N: usize>(behaviour: &str, arguments: [(&str, ScriptValue); N]) -> Self {
        let arguments = arguments.map(|(name, value)| (Name::from(name).into(), value));
        Self::of(StepKind::Run(Name::from(behaviour).into(), arguments.into()))
    }

    /// Changes the last step, if it is a move.
    fn with_travel(mut self, change: impl FnOnce(&mut FormationStep)) -> Self {
        if let Some(Step { it: StepKind::Travel(travel), .. }) = self.steps.last_mut() {
            change(travel);
        }
        self
    }

    /// Whether the order is a single move to a point or a named place, and so would mean the same if it were given
    /// later.
    pub(crate) fn is_a_fixed_move(&self) -> bool {
        let [Step { it: StepKind::Travel(travel), .. }] = &self.steps[..] else { return false };
        let is_fixed = |place: &ScriptValue| matches!(place.it, ScriptValueKind::Point(_) | ScriptValueKind::Name(_));
        is_fixed(&travel.to) && travel.end.as_ref().is_none_or(is_fixed)
    }

    /// Go there, whatever happens on the way.
    pub fn move_to(place: impl Into<Location>) -> Self {
        Self::travel(point(place), false)
    }

    /// Go there, fighting whatever is met on the way.
    pub fn attack_move(place: impl Into<Location>) -> Self {
        Self::travel(point(place), true)
    }

    /// Kill this creature or actor.
    pub fn attack(target: Id) -> Self {
        Self::pursue("attack", GoalTarget::Squad(id(target)), GoalDistance::Any, COMMANDED, false)
    }

    /// Use an ability once: on the nearest known enemy if it is meant for enemies, and otherwise on the user. Members
    /// who lack the ability are passed over.
    pub fn use_ability(ability: &str) -> Self {
        Self::using(ability, GoalTarget::Enemy)
    }

    /// Get in range of a creature or actor, and use an ability on it once.
    pub fn use_on(ability: &str, target: Id) -> Self {
        Self::using(ability, GoalTarget::Squad(id(target)))
    }

    /// Get in range of a place, and use an ability there once.
    pub fn use_at(ability: &str, place: impl Into<Location>) -> Self {
        Self::using(ability, GoalTarget::Place(point(place)))
    }

    /// Pick this item up. The nearest member goes.
    pub fn get_item(item: Id) -> Self {
        Self::pursue("get_item", GoalTarget::Item(id(item)), GoalDistance::Any, COMMANDED, false)
    }

    /// Stay within `distance` of a creature or actor for as long as it lives, reacting as the stance allows.
    pub fn follow(leader: Id, distance: f32) -> Self {
        Self::pursue("move", GoalTarget::Squad(id(leader)), GoalDistance::Within(distance.into()), YIELDING, true)
    }

    /// Run the `escort` behaviour: follow a creature or actor, and fight what comes near it.
    pub fn escort(ward: Id) -> Self {
        Self::call("escort", [("ward", id(ward))])
    }

    /// Run the `patrol` behaviour: a closed loop through these places.
    pub fn patrol<P: Into<Location>>(route: impl IntoIterator<Item = P>) -> Self {
        Self::call("patrol", [("route", ScriptValueKind::List(route.into_iter().map(point).collect()).into())])
    }

    /// Run the `guard` behaviour.
    pub fn guard(post: impl Into<Location>) -> Self {
        Self::call("guard", [("post", point(post))])
    }

    /// Run the `ambush` behaviour: hide near one place until an enemy comes within `radius` of the other.
    pub fn ambush(hide: impl Into<Location>, zone: impl Into<Location>, radius: f32) -> Self {
        Self::call("ambush", [("hide", point(hide)), ("zone", point(zone)), ("radius", radius.into())])
    }

    /// Get at least `distance` away from a place.
    pub fn flee(from: impl Into<Location>, distance: f32) -> Self {
        Self::pursue("avoid", GoalTarget::Place(point(from)), GoalDistance::Beyond(distance.into()), COMMANDED, false)
    }

    /// Run apart, each about `distance` from where it stands.
    pub fn scatter(distance: f32) -> Self {
        Self::of(StepKind::Scatter(distance.into()))
    }

    /// Run the `hold` behaviour: stay put and fire from there, until the next order.
    pub fn hold() -> Self {
        Self::call("hold", [])
    }

    /// Stand here.
    pub fn stop() -> Self {
        Self::of(StepKind::Stop)
    }

    /// Take a stance. Given alone, this changes the stance and leaves other orders running.
    pub fn stance(stance: Stance) -> Self {
        Self::of(StepKind::Stance(stance))
    }

    /// Do nothing for a while, but still react.
    pub fn wait(seconds: f32) -> Self {
        Self::of(StepKind::WaitUntil(ConditionExpr::After(seconds.into())))
    }

    /// Pursue a goal of any kind about a creature, actor or item. The goal scores `priority`, from 0 to 100;
    /// reactions mostly score between 0.1 and 3.
    pub fn goal(kind: &str, target: Id, priority: f32) -> Self {
        Self::pursue(kind, GoalTarget::Squad(id(target)), GoalDistance::Any, priority, false)
    }

    /// Pursue a goal of any kind about a place. The goal scores `priority`, as for [`goal`](Self::goal).
    pub fn goal_at(kind: &str, place: impl Into<Location>, priority: f32) -> Self {
        Self::pursue(kind, GoalTarget::Place(point(place)), GoalDistance::Any, priority, false)
    }

    /// Run a behaviour whose parameters all have defaults. To pass arguments, parse a `Run` step.
    pub fn run(behaviour: &str) -> Self {
        Self::call(behaviour, [])
    }

    /// Ends the last move in a formation.
    pub fn in_formation(self, formation: Formation) -> Self {
        self.with_travel(|travel| travel.formation = formation)
    }

    /// Ends the last move spread along the line from its destination to `end`.
    pub fn lined_up_to(self, end: impl Into<Location>) -> Self {
        self.with_travel(|travel| travel.end = Some(point(end)))
    }

    /// Makes all members keep the slowest one's pace on the last move, and hold their formation on the way.
    pub fn together(self) -> Self {
        self.with_travel(|travel| travel.together = true.into())
    }

    /// Appends the steps of `next`, to make one longer order.
    pub fn then(mut self, next: Self) -> Self {
        self.steps.extend(next.steps);
        self
    }

    /// Repeats the order for ever.
    pub fn forever(self) -> Self {
        Self::of(StepKind::While(ConditionExpr::ALWAYS, self.steps))
    }

    /// Cuts the order short when a condition holds.
    pub fn until(self, condition: Condition) -> Self {
        Self::of(StepKind::Until(condition.0, self.steps))
    }
}
