//! Why a creature does what it does.

use crate::*;
use critters::{Explanation, Reason, RunningStep, ScoredGoal};
use std::ffi::c_char;

/// Why a top goal changed.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrittersReason {
    /// An order or a script said so.
    Ordered = 0,
    /// The creature noticed something.
    Noticed = 1,
    /// Another goal scored more.
    Outscored = 2,
    /// The old goal ended.
    Ended = 3,
}

impl From<Reason> for CrittersReason {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Ordered => Self::Ordered,
            Reason::Noticed => Self::Noticed,
            Reason::Outscored => Self::Outscored,
            _ => Self::Ended,
        }
    }
}

/// The state of mind of one creature.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersExplanation {
    /// What it is doing, in words.
    pub doing: *const c_char,
    /// For how long and why, in words.
    pub because: *const c_char,
    /// The kind of its last goal, or an empty text.
    pub previous_goal: *const c_char,
    /// Its stance, such as `Defensive`.
    pub stance: *const c_char,
    /// The tick on which its goal last changed.
    pub switched_on: u32,
    /// How suspicious it is, from 0 to 1.
    pub suspicion: f32,
    /// The place where it belongs.
    pub post: CrittersVec3,
    /// The nearest point that its leash is tied to.
    pub leash_anchor: CrittersSpot,
    /// The leash's length.
    pub leash: f32,
}

/// One of a creature's goals or abilities, with its score.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersScore {
    /// The body or item that it is about.
    pub target: u64,
    /// The goal's kind, or the ability's name.
    pub name: *const c_char,
    /// The factors of the score in words, or why the ability cannot be used.
    pub detail: *const c_char,
    /// The score.
    pub value: f32,
    /// Whether it is the goal that is pursued.
    pub is_top: bool,
    /// Whether it is an ability.
    pub is_ability: bool,
}

/// A step of a creature's order that is under way.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersStep {
    /// The step's name.
    pub label: *const c_char,
    /// How far it has come, and the terms of its condition, in words.
    pub state: *const c_char,
    /// The file in which it is written, or an empty text.
    pub file: *const c_char,
    /// The line on which it is written.
    pub line: u32,
}

/// An enemy that a creature has in mind.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersKnownEnemy {
    /// The enemy.
    pub id: u64,
    /// Where it was last known to be.
    pub at: CrittersVec3,
    /// Seconds since then.
    pub age: f32,
    /// Whether it is in sight.
    pub visible: bool,
}

unsafe fn explain(minds: *const CrittersMinds, terrain: *const CrittersTerrain, id: u64) -> Checked<Explanation> {
    Ok(shared("minds", minds)?.ai.explain(read_id(id)?, shared("terrain", terrain)?.terrain())?)
}

fn goal_score(goal: &ScoredGoal, texts: &mut Texts) -> CrittersScore {
    let terms: Vec<String> = goal.terms.iter().map(|(name, factor)| format!("{name} {factor:.2}")).collect();
    let detail: String = format!("{:?}: {}", goal.source, terms.join(" x "));
    CrittersScore {
        target: id_number(goal.target),
        name: texts.keep(&goal.kind),
        detail: texts.keep(&detail),
        value: goal.score,
        is_top: goal.is_top,
        is_ability: false,
    }
}

fn running_step(step: &RunningStep, texts: &mut Texts) -> CrittersStep {
    let terms: String = step
        .terms
        .iter()
        .map(|term| format!("\n{}{}: {} {}", "  ".repeat(term.depth), term.text, term.holds, term.state))
        .collect();
    let (file, line) = step.origin.as_ref().map_or(("", 0), |origin| (origin.file(), origin.line()));
    CrittersStep {
        label: texts.keep(&step.label),
        state: texts.keep(&(step.state.clone() + &terms)),
        file: texts.keep(file),
        line,
    }
}

/// Gives what a creature is doing, and why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_explain(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
    id: u64,
    result: *mut CrittersExplanation,
) -> CrittersStatus {
    guard(|| {
        let why = explain(minds, terrain, id)?;
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let [doing, because] = why.summary(ai);
        loans.value("explain", result, |texts| CrittersExplanation {
            doing: texts.keep(&doing),
            because: texts.keep(&because),
            previous_goal: texts.keep(why.last_switch.as_ref().map_or("", |switch| &switch.from)),
            stance: texts.keep(&format!("{:?}", why.stance)),
            switched_on: why.last_switch.as_ref().map_or(0, |switch| switch.tick),
            suspicion: why.suspicion,
            post: why.post.into(),
            leash_anchor: why.leash.map(|(anchor, _)| anchor).into(),
            leash: why.leash.map_or(0.0, |(_, length)| units(length)),
        })
    })
}

/// Gives a creature's goals, the highest score first, and then its abilities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_explain_scores(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
    id: u64,
    first: *mut *const CrittersScore,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let why = explain(minds, terrain, id)?;
        unique("minds", minds)?.loans.list("explain_scores", (first, count), |texts| {
            let mut scores: Vec<CrittersScore> = why.goals.iter().map(|goal| goal_score(goal, texts)).collect();
            scores.extend(why.abilities.iter().map(|it| CrittersScore {
                target: id_number(it.target),
                name: texts.keep(&it.name),
                detail: texts.keep(it.score.err().unwrap_or_default()),
                value: it.score.unwrap_or(0.0),
                is_top: false,
                is_ability: true,
            }));
            scores
        })
    })
}

/// Gives the steps of a creature's order that are under way, from the outermost inward.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_explain_script(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
    id: u64,
    first: *mut *const CrittersStep,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let why = explain(minds, terrain, id)?;
        unique("minds", minds)?.loans.list("explain_script", (first, count), |texts| {
            why.script.iter().map(|step| running_step(step, texts)).collect()
        })
    })
}

/// Gives the enemies that a creature has in mind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_explain_enemies(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
    id: u64,
    first: *mut *const CrittersKnownEnemy,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let why = explain(minds, terrain, id)?;
        unique("minds", minds)?.loans.list("explain_enemies", (first, count), |_| {
            why.enemies
                .iter()
                .map(|it| CrittersKnownEnemy {
                    id: it.id.number(),
                    at: it.location.into(),
                    age: it.age,
                    visible: it.visible,
                })
                .collect()
        })
    })
}

/// Gives the points that a creature has yet to pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_explain_route(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
    id: u64,
    first: *mut *const CrittersVec3,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let why = explain(minds, terrain, id)?;
        unique("minds", minds)?
            .loans
            .list("explain_route", (first, count), |_| why.route.into_iter().map(Into::into).collect())
    })
}

/// Rates points as a creature's top goal would. Above 0 is better than where it stands. There are no ratings if it has no goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_rate_ground(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
    id: u64,
    points: *const CrittersVec3,
    point_count: u32,
    first: *mut *const f32,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let points = Vec::from_iter(array("points", points, point_count)?.iter().map(|point| point.flat()));
        let ratings = ai.rate_ground(read_id(id)?, shared("terrain", terrain)?.terrain(), &points)?;
        loans.list("rate_ground", (first, count), |_| ratings)
    })
}
