//! What a sweep has found, as a table or as JSON.

use super::axis::Axis;
use crate::output::plain;
use crate::scoring::{ExpectationScore, SeedsOption};
use critters::Expectation;
use serde_json::{Map, Value, json};
use std::fmt::{self, Display, Formatter};

/// A value for each axis, and the score of each expectation with those.
pub struct Point {
    pub values: Vec<f64>,
    pub scores: Vec<ExpectationScore>,
}

/// The outcome of `--find`.
pub struct Search {
    /// The index of the expectation.
    pub expectation: usize,
    pub rate: f64,
    /// The nearest values at which the rate is missed and met. `None` if it is met at both ends of the range, or at neither.
    pub bracket: Option<[f64; 2]>,
}

pub struct SweepResults<'a> {
    pub axes: &'a [Axis],
    pub expectations: &'a [Expectation],
    pub points: Vec<Point>,
    pub search: Option<Search>,
}

/// A number for JSON, with no decimal point if it is whole.
fn json_number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}

impl SweepResults<'_> {
    pub fn as_json(&self, seeds: &SeedsOption) -> Value {
        let point = |point: &Point| {
            let set = Map::from_iter(
                self.axes.iter().zip(&point.values).map(|(axis, it)| (axis.path.clone(), json_number(*it))),
            );
            let scores =
                point.scores.iter().zip(self.expectations).map(|(score, expectation)| score.as_json(expectation));
            json!({"set": set, "expectations": Vec::from_iter(scores)})
        };
        let mut all =
            json!({"version": 1, "seeds": seeds.as_json(), "points": Vec::from_iter(self.points.iter().map(point))});
        if let Some(search) = &self.search {
            all["found"] = search.bracket.map(|[_, met]| json_number(met)).into();
        }
        all
    }
}

impl Display for SweepResults<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (nth, expectation) in (1..).zip(self.expectations) {
            writeln!(out, "#{nth}  {}", plain(expectation))?;
        }
        let paths: Vec<String> = self.axes.iter().map(|axis| plain(&axis.path)).collect();
        let numbers = (1..=self.expectations.len()).map(|nth| format!("{:>4}{:10}", format!("#{nth}"), ""));
        writeln!(out, "\n{}", Vec::from_iter(paths.iter().cloned().chain(numbers)).join("  ").trim_end())?;
        for Point { values, scores } in &self.points {
            let values = values.iter().zip(&paths).map(|(value, path)| format!("{value:>0$}", path.chars().count()));
            let cells: Vec<String> = values.chain(scores.iter().map(ExpectationScore::in_percent)).collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        writeln!(out, "\nIn brackets is the range in which the true rate lies, with 95% confidence.")?;
        let Some(Search { expectation, rate, bracket }) = self.search else { return Ok(()) };
        let number: usize = expectation + 1;
        let percent: f64 = crate::output::number((rate * 100.0) as f32);
        match bracket {
            Some([missed, met]) => {
                writeln!(out, "#{number} reaches {percent}% at {} = {met}, and not at {missed}.", paths[0])
            }
            None => writeln!(out, "#{number} is on the same side of {percent}% at both ends. Try a wider range."),
        }
    }
}
