//! Plays a match, and checks it against its scenario's expectations.

use super::tally::Tally;
use super::{Lookout, Trouble};
use crate::arena::expectation::{Assertion, Expectation, Happening};
use crate::arena::{Arena, ArenaEvent, Fighter};
use crate::base::{Id, Location, Name};
use crate::bestiary::Side;
use crate::rules::Outcome;
use crate::script::{Condition, ParamType, ScriptValueKind};
use std::collections::BTreeSet;

/// How an expectation failed in one match. It prints as a description of what happened instead.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{why}")]
pub struct Miss {
    time: f32,
    why: String,
}

impl Miss {
    /// When the expectation failed, in seconds since the match began.
    pub fn time(&self) -> f32 {
        self.time
    }
}

impl Arena {
    /// Plays on until each of the scenario's [expectations](crate::Scenario::expectations) has been met or missed,
    /// and says which, in their order.
    ///
    /// ```
    /// let mut loader = critters::Loader::in_memory();
    /// loader.add("walk.ron", r#"Scenario(
    ///     map: Open(12, 3),
    ///     species: {"ant": ()},
    ///     squads: [(name: "ants", team: "a", species: "ant", at: (1, 1), script: [Move(to: (10, 1))])],
    ///     expect: [Arrives(squad: "ants", at: (10, 1), by: 9), Arrives(squad: "ants", at: (10, 1), by: 1)],
    /// )"#);
    /// let verdicts = critters::Arena::new(&loader.scenario("walk.ron")?, 1)?.judge();
    /// assert!(verdicts[0].is_ok() && verdicts[1].is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn judge(&mut self) -> Vec<Result<(), Miss>> {
        self.judge_with(|_| ())
    }

    /// Judges as [`judge`](Self::judge) does, and shows the match to `observe` after each tick.
    pub fn judge_with(&mut self, mut observe: impl FnMut(&Self)) -> Vec<Result<(), Miss>> {
        let scenario = self.scenario().clone();
        let mut checks: Vec<_> = scenario.expectations().iter().map(ExpectationCheck::new).collect();
        let mut lookout = Lookout::default();
        let mut troubles = Vec::new();
        loop {
            for check in checks.iter_mut().filter(|check| check.verdict.is_none()) {
                check.verdict = check.check_tick(self, &troubles);
            }
            if checks.iter().all(|check| check.verdict.is_some()) {
                return checks.into_iter().filter_map(|check| check.verdict).collect();
            }
            self.tick();
            observe(self);
            troubles = lookout.observe(self);
        }
    }
}

/// The state of checking one expectation during one match.
struct ExpectationCheck<'a> {
    expectation: &'a Expectation,
    /// Every body that has been in the expectation's squad, dead or alive.
    roster: BTreeSet<Id>,
    /// How many places the squad has visited or items it has picked up, or how many events have happened.
    count: usize,
    /// A tally for each event that the expectation names, in their order.
    tallies: Vec<Tally<'a>>,
    /// Whether nothing can change the verdict any more, as when a squad that had to hold its fire is free to shoot.
    is_settled: bool,
    verdict: Option<Result<(), Miss>>,
}

/// The living members of a squad.
fn members<'a>(arena: &'a Arena, squad: &str) -> impl Iterator<Item = &'a Fighter> + use<'a> {
    arena.ai().squad(squad).iter().filter_map(|id| arena.fighter(*id))
}

/// Returns `Ok` if `holds` is true, and otherwise an error with the message from `why`.
fn require_that(holds: bool, why: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(why()) }
}

/// Whether every member is within a distance of the closed loop through some points.
fn all_near(arena: &Arena, squad: &str, route: &[Location], within: f32) -> Result<(), String> {
    members(arena, squad).try_for_each(|member: &Fighter| {
        let at: Location = arena.ground_under(member);
        let legs = route.iter().zip(route.iter().cycle().skip(1));
        let nearest = legs.map(|(a, b)| at.nearest_on(*a, *b));
        require_that(nearest.clone().any(|point| point.is_near(at, within)), || {
            let distance = nearest.map(|point| point.distance(at)).fold(f32::MAX, f32::min);
            format!("creature {:#} is {distance:.1} away, at {at:.1}", member.id)
        })
    })
}

/// Describes the values of the shared facts that a condition tests, as text to append to a failure message.
fn facts_in(arena: &Arena, condition: &Condition) -> String {
    let mut names: BTreeSet<&str> = BTreeSet::new();
    condition.0.operands(&mut |operand| {
        if let (ParamType::Number, ScriptValueKind::Name(name)) = (operand.of, &operand.value.it) {
            names.insert(name);
        }
    });
    names.into_iter().filter_map(|name| Some(format!(", and `{name}` is {}", arena.ai.fact(name).ok()?))).collect()
}

/// An event as a scenario spells it, for a failure message. The condition of a `Holds` is left out.
fn as_written(event: &Happening) -> String {
    match event {
        Happening::Signal(name) => format!("`Signal({name:?})`"),
        Happening::Say(text) => format!("`Say({text:?})`"),
        Happening::Shot(squad) => format!("`Shot({squad:?})`"),
        Happening::Hit(squad) => format!("`Hit({squad:?})`"),
        Happening::Death(squad) => format!("`Death({squad:?})`"),
        Happening::PickUp(squad) => format!("`PickUp({squad:?})`"),
        Happening::Failure(squad) => format!("`Failure({squad:?})`"),
        Happening::Use { squad, ability } => format!("`Use({squad:?}, {ability:?})`"),
        Happening::Holds { squad, .. } => format!("`Holds({squad:?}, ..)`"),
    }
}

impl<'a> ExpectationCheck<'a> {
    fn new(expectation: &'a Expectation) -> Self {
        let tallies: Vec<Tally> = match &expectation.fact {
            Assertion::Counted { what, .. } => vec![Tally::new(what)],
            Assertion::InOrder(all) => all.iter().map(Tally::new).collect(),
            _ => Vec::new(),
        };
        Self { expectation, roster: BTreeSet::new(), count: 0, tallies, is_settled: false, verdict: None }
    }

    /// Checks the expectation on the current tick. Returns the verdict if this tick decides it.
    fn check_tick(&mut self, arena: &Arena, troubles: &[Trouble]) -> Option<Result<(), Miss>> {
        let Expectation { after, end, lasting, fact, .. } = self.expectation;
        let clock = arena.clock();
        if let Assertion::HeldFire { squad, .. } | Assertion::PickedUp { squad, .. } | Assertion::Holds { squad, .. } =
            fact
        {
            self.roster.extend(arena.ai().squad(squad));
        }
        for tally in &mut self.tallies {
            tally.observe(arena);
        }
        if clock.now < clock.ticks(*after) {
            return None;
        }
        let found = self.examine(arena, troubles);
        let may_go_over: bool = matches!(fact, Assertion::Counted { at_most: Some(_), .. });
        // One failure decides an assertion that has to last, and one success decides any other.
        let is_decisive: bool = found.is_ok() != *lasting && !may_go_over;
        let is_decided: bool = is_decisive || clock.now >= clock.ticks(*end) || self.is_settled;
        is_decided.then(|| found.map_err(|why| Miss { time: clock.now as f32 / clock.rate, why }))
    }

    /// Whether a condition holds for the squad, with its dead counted as losses.
    fn holds(&self, arena: &Arena, condition: &Condition) -> Result<bool, String> {
        let roster: Vec<Id> = self.roster.iter().copied().collect();
        arena.ai().holds_on(Some(arena.terrain()), &roster, condition).map_err(|error| error.to_string())
    }

    /// Tests whether the expectation's assertion is true now. The error says what is true instead.
    fn examine(&mut self, arena: &Arena, troubles: &[Trouble]) -> Result<(), String> {
        let living = |squad: &Name| members(arena, squad).count();
        let census = |squad: &Name| format!("{} of `{squad}` live", living(squad));
        let untroubled = |squad: &Option<Name>, dithering: bool| {
            let mut troubles = troubles.iter().filter(|trouble| trouble.dithering.is_some() == dithering);
            let trouble = troubles.find(|trouble| squad.as_ref().is_none_or(|squad| **squad == trouble.squad));
            trouble.map_or(Ok(()), |trouble| Err(trouble.to_string()))
        };
        match &self.expectation.fact {
            Assertion::Wins(team) => require_that(arena.has_won(*team), || {
                let ours = arena.fighters().filter(|fighter| fighter.team == *team).count();
                format!("{ours} of the team live, and {} of others", arena.fighters().count() - ours)
            }),
            Assertion::Lives { squad, at_least } => require_that(living(squad) >= *at_least as usize, || census(squad)),
            Assertion::Dead(squad) => {
                let has_lost = arena.ai.orders.names.squads.iter().any(|it| it.name == *squad && it.dead > 0);
                require_that(living(squad) == 0, || census(squad))?;
                require_that(has_lost, || format!("`{squad}` has had no members"))
            }
            Assertion::Near { squad, at, within } => {
                require_that(living(squad) > 0, || census(squad)).and_then(|()| all_near(arena, squad, &[*at], *within))
            }
            Assertion::Inside { squad, route, within } => all_near(arena, squad, route, *within),
            Assertion::Visited { squad, route, within } => {
                let middle = (living(squad) > 0)
                    .then(|| Location::centre(members(arena, squad).map(|member| arena.ground_under(member))));
                let is_near = |place: &Location| middle.is_some_and(|middle| middle.is_near(*place, *within));
                self.count += usize::from(route.get(self.count).is_some_and(is_near));
                require_that(self.count == route.len(), || {
                    format!("it has been to {} of {} places", self.count, route.len())
                })
            }
            Assertion::HeldFire { until, .. } => {
                self.is_settled = until.as_ref().map_or(Ok(false), |until| self.holds(arena, until))?;
                if self.is_settled { Ok(()) } else { self.holds_fire(arena) }
            }
            Assertion::Pursues { squad, goal } => {
                let pursues = members(arena, squad).any(|member| arena.ai().goal(member.id) == Ok(goal));
                require_that(pursues, || format!("no member has had `{goal}` as its top goal"))
            }
            Assertion::PickedUp { count, .. } => {
                let is_ours =
                    |event: &&ArenaEvent| matches!(event, ArenaEvent::PickedUp { by, .. } if self.roster.contains(by));
                self.count += arena.events().iter().filter(is_ours).count();
                require_that(self.count >= *count as usize, || format!("it has picked up {}", self.count))
            }
            Assertion::Holds { condition, wanted, .. } => {
                let why = if *wanted { "the condition has not held" } else { "the condition holds" };
                require_that(self.holds(arena, condition)? == *wanted, || why.to_owned() + &facts_in(arena, condition))
            }
            Assertion::Steady(squad) => untroubled(squad, true),
            Assertion::Unstuck(squad) => untroubled(squad, false),
            Assertion::Counted { at_least, at_most, .. } => {
                self.count += self.tallies[0].this_tick;
                self.is_settled = at_most.is_some_and(|most| self.count > most as usize);
                let times: &str = if self.count == 1 { "time" } else { "times" };
                require_that(self.count >= *at_least as usize && !self.is_settled, || {
                    format!("it has happened {} {times}", self.count)
                })
            }
            Assertion::InOrder(all) => self.follow_order(all),
        }
    }

    /// Fails if a member has shot, or used an ability against an enemy, on this tick.
    fn holds_fire(&self, arena: &Arena) -> Result<(), String> {
        arena.events().iter().try_for_each(|event| match event {
            ArenaEvent::Combat(Outcome::Shot { by, .. }) if self.roster.contains(by) => {
                Err(format!("creature {by:#} fired"))
            }
            ArenaEvent::Combat(Outcome::Used { by, ability, .. }) if self.roster.contains(by) => {
                let is_peaceful: bool =
                    arena.ai().abilities(*by).any(|it| it.name == &**ability && it.ability.target != Side::Enemy);
                require_that(is_peaceful, || format!("creature {by:#} used `{ability}`"))
            }
            _ => Ok(()),
        })
    }

    /// Advances an `InOrder` list past the events that have happened in turn on this tick. Fails for good if an event
    /// happens that is listed only further on.
    fn follow_order(&mut self, all: &[Happening]) -> Result<(), String> {
        let first: usize = self.count;
        let is_due =
            |nth: usize| self.tallies[nth].this_tick > all[first..nth].iter().filter(|it| **it == all[nth]).count();
        self.count = (first..all.len()).find(|nth| !is_due(*nth)).unwrap_or(all.len());
        let is_early = |nth: &usize| self.tallies[*nth].this_tick > 0 && !all[..=self.count].contains(&all[*nth]);
        if let Some(early) = (self.count + 1..all.len()).find(is_early) {
            self.is_settled = true;
            return Err(format!(
                "event {} came before event {}: {} before {}",
                early + 1,
                self.count + 1,
                as_written(&all[early]),
                as_written(&all[self.count])
            ));
        }
        require_that(self.count == all.len(), || {
            format!("{} of {} events have come, and {} is next", self.count, all.len(), as_written(&all[self.count]))
        })
    }
}
