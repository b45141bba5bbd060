//! Counts what became of each step and rule in a run, for the summary.

use crate::output::{counted, plain};
use crate::step_names::StepNames;
use critters::{Arena, Origin, Progress};
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

/// The most steps and rules that are listed. If there are more, failed steps are chosen first, and then rules.
const MAX_LISTED: usize = 60;

#[derive(Default)]
pub struct StepTally {
    steps: BTreeMap<Origin, StepCount>,
    names: StepNames,
}

#[derive(Default)]
struct StepCount {
    name: String,
    is_a_rule: bool,
    /// How often the step started or the rule fired.
    times: u64,
    /// For each reason, how often the step failed for it, and on which tick it first did.
    failures: BTreeMap<String, (u64, u32)>,
}

impl StepTally {
    pub fn observe(&mut self, arena: &Arena) {
        for report in arena.ai().step_reports() {
            let name = || StepCount {
                name: self.names.at(&report.origin, arena.scenario().bestiary()).to_owned(),
                ..StepCount::default()
            };
            let count: &mut StepCount = self.steps.entry(report.origin.clone()).or_insert_with(name);
            count.is_a_rule = report.progress == Progress::Fired;
            match report.progress {
                Progress::Failed(reason) => {
                    let (times, _) = count.failures.entry(reason.to_string()).or_insert((0, arena.ticks()));
                    *times += 1;
                }
                _ => count.times += 1,
            }
        }
    }
}

impl Display for StepTally {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut listed: Vec<(&Origin, &StepCount)> = self.steps.iter().collect();
        listed.sort_by_key(|(at, count)| (count.failures.is_empty(), !count.is_a_rule, at.file().starts_with('<')));
        listed.truncate(MAX_LISTED);
        listed.sort_by_key(|(at, _)| *at);
        let width: usize = listed.iter().map(|(at, _)| plain(at).chars().count()).max().unwrap_or(0);
        for (at, StepCount { name, is_a_rule, times, failures }) in &listed {
            let did: String = if *is_a_rule { format!("the rule on {name} fired") } else { format!("{name} started") };
            write!(out, "{:width$}  {did} {}", plain(at), counted(*times, "time"))?;
            for (reason, (times, first)) in failures {
                let seconds: f64 = f64::from(*first) / f64::from(Arena::TICK_RATE);
                write!(out, ", and failed {} as {reason}, first at {seconds:.1} s", counted(*times, "time"))?;
            }
            writeln!(out)?;
        }
        match self.steps.len() - listed.len() {
            0 if listed.is_empty() => Ok(()),
            0 => writeln!(out),
            more => writeln!(out, "and {}, which --trace has\n", counted(more, "more step")),
        }
    }
}
