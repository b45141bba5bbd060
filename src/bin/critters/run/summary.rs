//! What `run` prints at the end, for a person or as JSON.

use super::step_tally::StepTally;
use crate::output::{counted, plain};
use critters::{Arena, Id, Lookout, Trouble};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};
use std::time::Duration;

const MAX_SQUADS: usize = 40;
const MAX_TROUBLES: usize = 10;

/// How long each tick took, in milliseconds.
#[derive(Default)]
pub struct TickTimes(Vec<f32>);

impl TickTimes {
    pub fn add(&mut self, tick: Duration) {
        self.0.push(tick.as_secs_f32() * 1e3);
    }

    /// The mean, the 99th percentile and the maximum.
    fn figures(&mut self) -> [f64; 3] {
        self.0.sort_unstable_by(f32::total_cmp);
        let percentile = |percent: usize| {
            self.0.get((self.0.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or(0.0)
        };
        let mean = self.0.iter().copied().map(f64::from).sum::<f64>() / self.0.len().max(1) as f64;
        [mean, percentile(99).into(), percentile(100).into()].map(|figure| (figure * 1e6).round() / 1e6)
    }
}

fn winner(arena: &Arena) -> Option<&str> {
    let winner = arena.winner()?;
    arena.scenario().teams().find(|(team, _)| *team == winner).map(|(_, name)| name)
}

pub fn json(arena: &Arena, timing: &mut TickTimes) -> Value {
    let living = |team| arena.fighters().filter(|fighter| fighter.team() == team).count();
    let alive: BTreeMap<_, _> = arena.scenario().teams().map(|(team, name)| (name, living(team))).collect();
    let [mean, p99, max] = timing.figures();
    json!({
        "ticks": arena.ticks(),
        "hash": format!("{:016x}", arena.hash()),
        "winner": winner(arena),
        "alive": alive,
        "tick_ms": {"mean": mean, "p99": p99, "max": max},
    })
}

/// Who has been in one squad, and how they have spent their time.
#[derive(Default)]
pub struct SquadSummary {
    /// Everyone who has been in the squad, dead or alive.
    pub members: HashSet<Id>,
    /// For each goal kind, the sum of the ticks that members have pursued it for.
    goals: Vec<(String, u64)>,
}

/// What `run` gathers on each tick for the text that it prints at the end.
#[derive(Default)]
pub struct RunSummary {
    squads: BTreeMap<String, SquadSummary>,
    steps: StepTally,
    lookout: Lookout,
    /// The first few troubles, each with its tick. A creature is listed once for each kind of trouble.
    troubles: Vec<(u32, Trouble)>,
    /// Each creature that has been in trouble, with whether it dithered or was stuck.
    troubled: HashSet<(Id, bool)>,
}

impl SquadSummary {
    /// Adds the squad's new members. `living` is in the order of joining, so the newcomers are the last.
    fn enrol(&mut self, living: &[Id]) {
        let known = living.iter().rposition(|id| self.members.contains(id)).map_or(0, |last| last + 1);
        self.members.extend(&living[known..]);
    }

    /// Counts one tick on which one member pursued a goal of this kind.
    pub fn count(&mut self, goal: &str) {
        match self.goals.iter_mut().find(|(kind, _)| kind == goal) {
            Some((_, ticks)) => *ticks += 1,
            None => self.goals.push((goal.to_owned(), 1)),
        }
    }
}

/// The name and the living members of each squad that has any.
fn living_squads(arena: &Arena) -> impl Iterator<Item = (&str, &[Id])> {
    arena.scenario().squads().map(|name| (name, arena.ai().squad(name))).filter(|(_, living)| !living.is_empty())
}

impl RunSummary {
    pub fn new(arena: &Arena) -> Self {
        let mut summary = Self::default();
        for (name, living) in living_squads(arena) {
            summary.squads.entry(name.to_owned()).or_default().enrol(living);
        }
        summary
    }

    pub fn observe(&mut self, arena: &Arena) {
        for (name, living) in living_squads(arena) {
            let squad = self.squads.entry(name.to_owned()).or_default();
            squad.enrol(living);
            for id in living {
                squad.count(arena.ai().goal(*id).unwrap_or("idle"));
            }
        }
        self.steps.observe(arena);
        for trouble in self.lookout.observe(arena) {
            let is_new: bool = self.troubled.insert((trouble.id, trouble.dithering.is_some()));
            if is_new && self.troubles.len() < MAX_TROUBLES {
                self.troubles.push((arena.ticks(), trouble));
            }
        }
    }

    pub fn text(&self, title: &str, arena: &Arena, timing: &mut TickTimes) -> impl Display {
        let seconds = |tick: u32| f64::from(tick) / f64::from(Arena::TICK_RATE);
        let [mean, _, max] = timing.figures();
        fmt::from_fn(move |out| {
            let outcome = winner(arena)
                .map_or_else(|| "no team has won".to_owned(), |team| format!("only `{}` is left", plain(team)));
            writeln!(out, "{}: after {:.1} s, {outcome}\n", plain(title), seconds(arena.ticks()))?;
            write_squads(out, &self.squads, |name| arena.ai().squad(name).len())?;
            write!(out, "\n{}", self.steps)?;
            for (tick, trouble) in &self.troubles {
                writeln!(out, "At {:.1} s, {}.", seconds(*tick), plain(trouble))?;
            }
            match self.troubled.len() - self.troubles.len() {
                0 if self.troubles.is_empty() => writeln!(out, "Nobody dithered or was stuck.")?,
                0 => {}
                more => writeln!(out, "There were {more} more like these.")?,
            }
            writeln!(
                out,
                "A tick took {mean:.3} ms on average and {max:.3} ms at most. State hash: {:016x}",
                arena.hash()
            )
        })
    }
}

/// Writes a table of how many of each squad live, and how they spent their time.
pub fn write_squads(
    out: &mut fmt::Formatter<'_>,
    squads: &BTreeMap<String, SquadSummary>,
    living: impl Fn(&str) -> usize,
) -> fmt::Result {
    let shown = || squads.iter().take(MAX_SQUADS);
    let width = shown().map(|(name, _)| plain(name).chars().count()).fold("squad".len(), usize::max);
    writeln!(out, "{:width$}  {:>11}  time per goal", "squad", "alive")?;
    for (name, SquadSummary { members, goals }) in shown() {
        let alive = format!("{} of {}", living(name), members.len());
        let total: f64 = goals.iter().map(|(_, ticks)| ticks).sum::<u64>() as f64;
        let mut goals: Vec<(String, u64)> = goals.clone();
        goals.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        let share = |(goal, ticks): &(String, u64)| match *ticks as f64 * 100.0 / total {
            ..1.0 => format!("{} <1%", plain(goal)),
            percent => format!("{} {percent:.0}%", plain(goal)),
        };
        writeln!(
            out,
            "{:width$}  {alive:>11}  {}",
            plain(name),
            goals.iter().map(share).collect::<Vec<_>>().join(", ")
        )?;
    }
    if squads.len() > MAX_SQUADS {
        writeln!(out, "and {}", counted(squads.len() - MAX_SQUADS, "more squad"))?;
    }
    Ok(())
}
